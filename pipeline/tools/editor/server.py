"""The editor's routes, which it adds to the preview's, and the secret that guards them all.

The secret is in the query of every request, and never in a cookie, which a browser would also send
to any other program that listens on the loopback.
"""

import re
from functools import reduce
from hmac import compare_digest
from operator import or_
from pathlib import Path
from typing import Any

import msgspec
from starlette.applications import Starlette
from starlette.datastructures import QueryParams
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from pipeline.source.editing import EditableFile, EncodingError, RefusedError
from pipeline.source.editing.retyping import shown
from pipeline.support.resources import BUNDLED
from pipeline.tools.editor import (
    adding,
    arrangement,
    editions,
    locks,
    marks,
    overview,
    settings,
    starting,
    text,
    unsaved,
)
from pipeline.tools.editor.history import ConflictError
from pipeline.tools.editor.session import EditorSession
from pipeline.tools.editor.sources import TEXTS
from pipeline.tools.editor.web import TooLargeError, answer, body, decoded, session_of, written
from pipeline.tools.preview import server

# Each has its ACTIONS and its ROUTES.
PARTS = (adding, arrangement, editions, locks, marks, overview, settings, starting, text, unsaved)
ANY_ACTION: Any = reduce(or_, (action for part in PARTS for action in part.ACTIONS))
MODULES = {
    path.name: path
    for path in (BUNDLED / "templates/web/editor").iterdir()
    if path.suffix in server.MEDIA_TYPES
}
# These need no secret. A page's key is a digest of the page, which only the state gives away.
_OPEN = re.compile(r"/open|/editor/[\w.-]+|/pages/\w+/\d+\.jpg")


def application(session: EditorSession) -> Starlette:
    app = server.application(session)
    app.router.routes += [
        Route("/open", _open),
        Route("/editor/{name}", _module),
        Route("/edit/act", _act, methods=["POST"]),
        Route("/edit/reverse", _reverse, methods=["POST"]),
        *(route for part in PARTS for route in part.ROUTES),
    ]
    app.user_middleware.append(Middleware(SecretMiddleware, session.secret))
    for error in (RefusedError, OSError, ClientDisconnect):
        app.add_exception_handler(error, _refused)
    app.add_exception_handler(ConflictError, _conflict)
    return app


class SecretMiddleware:
    """Refuses requests without this run's secret: other users of the machine share its loopback."""

    def __init__(self, app: ASGIApp, secret: str) -> None:
        self._app, self._secret = app, secret.encode()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path, given = scope["path"], QueryParams(scope["query_string"]).get("secret", "")
        is_open = scope["method"] == "GET" and (
            path in server.STATIC_FILES or _OPEN.fullmatch(path)
        )
        if is_open or compare_digest(given.encode(errors="replace"), self._secret):
            return await self._app(scope, receive, send)
        message = "this window's address lacks the editor's secret"
        hint = "Open the whole address that hexpress edit printed when it last started."
        return await answer({"message": message, "hint": hint}, 403)(scope, receive, send)


async def _open(request: Request) -> Response:
    """Trade the ticket for the secret, once."""
    session, given = session_of(request), request.query_params.get("ticket", "")
    if not (session.ticket and compare_digest(given.encode(), session.ticket.encode())):
        raise HTTPException(403, "Open the address that hexpress edit printed.")
    session.ticket = ""
    return RedirectResponse(f"/?secret={session.secret}")


async def _module(request: Request) -> Response:
    if not (path := MODULES.get(request.path_params["name"])):
        raise HTTPException(404)
    return Response(path.read_bytes(), media_type=server.MEDIA_TYPES[path.suffix])


class _Acting(msgspec.Struct):
    request: msgspec.Raw
    seen: dict[str, str]


async def _act(request: Request) -> Response:
    acting = await body(request, _Acting)
    action = decoded(bytes(acting.request), ANY_ACTION)
    return written(request, await session_of(request).perform(action.change, acting.seen))


class _Reversing(msgspec.Struct):
    id: str
    redo: bool = False
    skip: bool = False


async def _reverse(request: Request) -> Response:
    asked = await body(request, _Reversing)
    return written(request, await session_of(request).reverse(asked.redo, asked.id, asked.skip))


async def _refused(request: Request, error: Exception) -> Response:
    if isinstance(error, RefusedError):
        message, hint = error.args
    else:
        message = f"the files could not be read or written: {getattr(error, 'strerror', error)}"
        hint = (
            "Nothing was changed. Close any program that has them open, and see that there is room."
        )
    refusal: dict[str, object] = {"message": message, "hint": hint}
    if isinstance(error, EncodingError):
        digest = session_of(request).sources.digest(error.file)
        refusal["encoding"] = {"file": error.file, "character": error.character, "digest": digest}
    return answer(refusal, 413 if isinstance(error, TooLargeError) else 422)


async def _conflict(request: Request, error: Exception) -> Response:
    """Give the window both versions of the file, where they are text."""
    assert isinstance(error, ConflictError)
    sources, file = session_of(request).sources, error.file

    def text_of(content: bytes | Path | None) -> str | None:
        if content is None or not file.lower().endswith(TEXTS):
            return None
        found = EditableFile.of(
            file, content.read_bytes() if isinstance(content, Path) else content
        )
        return shown(found.text) if found else None

    digest = sources.digest(file)
    versions = {
        "theirs": text_of(sources.path(file) if digest else None),
        "mine": text_of(error.wanted),
    }
    message = f"{file} has changed since this window last saw it"
    conflict = {"file": file, "digest": digest, **versions}
    return answer({"message": message, "hint": "Nothing was written.", "conflict": conflict}, 409)
