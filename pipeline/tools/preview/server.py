"""The preview's web server: its port, its routes and its same-origin middleware.

It listens only on the loopback, and no route names a file.
"""

import asyncio
import re
import socket
from contextlib import suppress
from math import isfinite, sqrt
from urllib.parse import quote

import msgspec
import uvicorn
from starlette.applications import Starlette
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pipeline.support.resources import BUNDLED
from pipeline.tools.preview.session import Session, unless
from pipeline.tools.preview.worker import WorkerError

HOST = "127.0.0.1"
FIRST_PORT, PORTS_TRIED = 8642, 100
LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?", re.IGNORECASE)
LONGEST_WAIT = 25  # seconds that a request for the next state is held
MOST_PIXELS = 24_000_000  # in the picture of a page
MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
STATIC_FILES = {
    "/": ("templates/web/preview/window.html", "text/html"),
    **{
        f"/preview/{file.name}": (f"templates/web/preview/{file.name}", kind)
        for ending, kind in MEDIA_TYPES.items()
        for file in (BUNDLED / "templates/web/preview").glob(f"*{ending}")
    },
    "/label.ttf": ("fonts/SourceSans3-Regular.ttf", "font/ttf"),
    "/label-bold.ttf": ("fonts/SourceSans3-Semibold.ttf", "font/ttf"),
    "/code.ttf": ("fonts/SourceCodePro-Regular.ttf", "font/ttf"),
}
SECURITY_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def listen(port: int | None) -> socket.socket:
    """Open the named port, or else the first that is free. Raises OSError if it cannot."""
    *others, last = range(FIRST_PORT, FIRST_PORT + PORTS_TRIED) if port is None else [port]
    for candidate in others:
        try:
            return socket.create_server((HOST, candidate))
        except OSError:
            continue
    return socket.create_server((HOST, last))


def serve(app: Starlette, listener: socket.socket) -> None:
    """Serve an `application` until interrupted. Raises KeyboardInterrupt once the workers end."""
    # Or an answer's body would wait 40 ms behind its head. Each connection inherits this.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    asyncio.run(_Server(app).serve([listener]))


class _Server(uvicorn.Server):
    def __init__(self, app: Starlette) -> None:
        self._session: Session = app.state.session
        config = uvicorn.Config(
            app,
            log_level="error",
            lifespan="off",
            ws="none",
            proxy_headers=False,
            timeout_graceful_shutdown=1,
        )
        super().__init__(config)

    async def main_loop(self) -> None:
        """Run the session beside the server. It ends first, so no request is left waiting."""
        running = asyncio.create_task(self._session.run())
        running.add_done_callback(lambda _: setattr(self, "should_exit", True))
        await super().main_loop()
        running.cancel()
        await asyncio.wait([running])
        if not running.cancelled():
            running.result()


class SameOriginMiddleware:
    """Refuses requests that come from other sites, and adds the security headers.

    Any site can send a browser to the loopback, or point a name of its own at it.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                for name, value in SECURITY_HEADERS.items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        refusal = PlainTextResponse("The preview answers only its own page.", 403)
        await (self._app if _is_ours(scope) else refusal)(scope, receive, guarded)


def _is_ours(scope: Scope) -> bool:
    headers = Headers(scope=scope)
    host = headers.get("host", "")
    # A link from elsewhere may open the page, which tells the other site nothing.
    direct = scope["path"] == "/" or headers.get("sec-fetch-site") in (None, "none", "same-origin")
    own_origin = headers.get("origin") in (None, f"http://{host}")
    return bool(LOOPBACK.fullmatch(host)) and own_origin and direct


def application(session: Session) -> Starlette:
    routes = [
        *(Route(path, _static_file) for path in STATIC_FILES),
        Route("/state", _state),
        Route("/pages/{key}/{width:int}.jpg", _picture),
        Route("/pages/{key}/origin", _origin),
        Route("/pages/{key}/words", _words),
        Route("/cut", _cut),
        Route("/pdf", _pdf),
    ]
    app = Starlette(
        routes=routes,
        middleware=[Middleware(SameOriginMiddleware)],
        exception_handlers={WorkerError: _failed},
    )
    app.state.session = session
    return app


def _session(request: Request) -> Session:
    session: Session = request.app.state.session
    return session


def _json(value: object) -> Response:
    return Response(msgspec.json.encode(value), media_type="application/json")


async def _static_file(request: Request) -> Response:
    file, kind = STATIC_FILES[request.scope["path"]]
    return Response((BUNDLED / file).read_bytes(), media_type=kind)


async def _state(request: Request) -> Response:
    """A long poll: if the browser has this version already, the answer waits for the next."""
    session = _session(request)
    if request.query_params.get("after") == session.version:
        with suppress(TimeoutError):
            await asyncio.wait_for(session.updated.wait(), LONGEST_WAIT)
    return _json(session.state())


async def _picture(request: Request) -> Response:
    session, key, width = _session(request), *request.path_params.values()
    if not (outline := session.outline) or not width:
        raise HTTPException(404)
    width = min(width, int(sqrt(MOST_PIXELS * outline.width / outline.height)))
    if not (data := await session.picture(key, width)):
        raise HTTPException(404)
    # The key is a digest of the page, so the picture never goes stale.
    return Response(data, 200, {"Cache-Control": "private, max-age=3600, immutable"}, "image/jpeg")


async def _origin(request: Request) -> Response:
    with suppress(KeyError, ValueError):
        x, y = (float(request.query_params[axis]) for axis in "xy")
        if isfinite(x) and isfinite(y):
            return _json(await _session(request).origin(request.path_params["key"], x, y))
    raise HTTPException(400, "x and y are numbers of points from the top left of the page.")


async def _words(request: Request) -> Response:
    if (words := await _session(request).words(request.path_params["key"])) is None:
        raise HTTPException(404)
    return _json(words)


async def _cut(request: Request) -> Response:
    """The search ends if the browser stops waiting, as it does when another story is in view."""

    async def given_up() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass

    story = request.query_params.get("story", "")
    return _json(await unless(_session(request).cut(story), given_up()))


async def _pdf(request: Request) -> Response:
    session = _session(request)
    if not session.outline or not (data := await session.pdf()):
        raise HTTPException(409, "There is no PDF until the problems are mended.")
    name = quote(f"{session.outline.name}.pdf", errors="replace")
    saving = {"Content-Disposition": f"attachment; filename*=utf-8''{name}"}
    return Response(data, 200, saving, "application/pdf")


async def _failed(request: Request, error: Exception) -> Response:
    return PlainTextResponse(f"That could not be done: {error}", 503)
