"""Opens a port on the loopback, and serves a preview on it until it is interrupted."""

import asyncio
import socket
from pathlib import Path

import uvicorn

from pipeline.tools.preview.session import Session, Teller
from pipeline.tools.preview.web import application

HOST = "127.0.0.1"
FIRST_PORT, PORTS_TRIED = 8642, 100


def listen(port: int | None) -> socket.socket:
    """On the port that was named, or else the first that is free. OSError if that cannot be."""
    *others, last = range(FIRST_PORT, FIRST_PORT + PORTS_TRIED) if port is None else [port]
    for candidate in others:
        try:
            return socket.create_server((HOST, candidate))
        except OSError:
            continue
    return socket.create_server((HOST, last))


def serve(target: Path, listener: socket.socket, tell: Teller) -> None:
    """Ends by raising KeyboardInterrupt, once its workers have gone."""
    asyncio.run(_Server(Session(target, tell)).serve([listener]))


class _Server(uvicorn.Server):
    def __init__(self, session: Session) -> None:
        self._session = session
        config = uvicorn.Config(
            application(session),
            log_level="error",
            lifespan="off",
            ws="none",
            proxy_headers=False,
            timeout_graceful_shutdown=1,
        )
        super().__init__(config)

    async def main_loop(self) -> None:
        """The session ends first, so that no request is left waiting on it."""
        running = asyncio.create_task(self._session.run())
        running.add_done_callback(lambda _: setattr(self, "should_exit", True))
        await super().main_loop()
        running.cancel()
        await asyncio.wait([running])
        if not running.cancelled():
            running.result()
