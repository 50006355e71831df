"""Waits for a save.

The system's notices only say when to look; the stamps say what has changed. So a save is not
missed while the watch is being moved, or on a disk that sends no notices.
"""

import asyncio
import os
from contextlib import suppress

from watchfiles import awatch

from pipeline.tools.preview.records import Stamps
from pipeline.tools.preview.stamps import changed

PATIENCE = 1.0  # seconds between looks when no notice comes
SETTLE_MS = 10  # of quiet, since one save is several writes


class Watcher:
    def __init__(self) -> None:
        self._notice = asyncio.Event()
        self._stop = asyncio.Event()
        self._folders: set[str] = set()
        self._tasks: set[asyncio.Task[None]] = set()

    async def change(self, stamps: Stamps) -> list[str]:
        """The paths that are no longer as they were stamped, once there are any."""
        self._cover(stamps)
        while True:
            self._notice.clear()
            if paths := changed(stamps):
                return paths
            with suppress(TimeoutError):
                async with asyncio.timeout(PATIENCE):
                    await self._notice.wait()

    def _cover(self, stamps: Stamps) -> None:
        """Folders are watched one by one: an article may lie in a home folder, above everything."""
        folders = {
            path if isinstance(was, dict) else os.path.dirname(path)  # noqa: PTH120
            for path, was in stamps.items()
            if was is not None
        }
        if folders != self._folders:
            self._stop.set()
            self._folders, self._stop = folders, asyncio.Event()
            self._tasks.add(task := asyncio.create_task(self._listen(folders, self._stop)))
            task.add_done_callback(self._tasks.discard)

    async def _listen(self, folders: set[str], stop: asyncio.Event) -> None:
        # A folder may have gone, or the system be out of watches; then looking has to do.
        with suppress(OSError, RuntimeError):
            async for _ in awatch(
                *folders,
                watch_filter=None,
                debounce=20 * SETTLE_MS,
                step=SETTLE_MS,
                stop_event=stop,
                recursive=False,
            ):
                self._notice.set()

    async def close(self) -> None:
        self._stop.set()
        await asyncio.gather(*self._tasks)
