"""Watches what a build read, and waits for any of it to change.

The system's notices only say when to look; the record of reads says what has changed. So a save
is not missed while the watch is being moved, or on a disk that sends no notices.
"""

import asyncio
import os
from contextlib import suppress
from pathlib import Path

from watchfiles import awatch

from pipeline.source import root_for
from pipeline.source.assets import ARTICLES, DATA, PICTURES
from pipeline.support import reads, resources

PATIENCE = 1.0  # seconds between looks when no notice comes
SETTLE_MS = 10  # of quiet, since one save is several writes


def changed(record: reads.Record, checker: reads.Checker) -> set[str]:
    """The paths that are no longer as the record has them."""
    return {read.subject for read in record if checker.again(read).answer != read.answer}


def suspects(target: Path) -> reads.Record:
    """A guess at what a build will read, since one that crashes or hangs returns no record."""
    with reads.recording() as record:
        root = root_for(target)
        folder = target if reads.is_folder(target) else target.parent
        names = reads.Folder(folder).entries()
        paths = [folder / n for n in names if n.lower().endswith((*ARTICLES, *DATA, *PICTURES))]
        for own in ("templates", "fonts"):
            paths += (path for _, path in resources.files_in(root, root / own))
    return record.union(map(reads.stamp, paths))


class Watcher:
    def __init__(self) -> None:
        self._notice = asyncio.Event()
        self._stop = asyncio.Event()
        self._folders: set[str] = set()
        self._tasks: set[asyncio.Task[None]] = set()

    async def change(self, record: reads.Record) -> reads.Checker:
        """Wait until the record is no longer valid, and return the checker that found it so."""
        self._cover(record)
        while True:
            self._notice.clear()
            if changed(record, checker := reads.Checker()):
                return checker
            with suppress(TimeoutError):
                async with asyncio.timeout(PATIENCE):
                    await self._notice.wait()

    def _cover(self, record: reads.Record) -> None:
        """Folders are watched one by one: an article may lie in a home folder, above everything."""
        files = {read.subject for read in record if read.kind in reads.FILE_KINDS}
        listed = {read.subject for read in record if read.kind in reads.FOLDER_KINDS}
        folders = set(filter(os.path.isdir, listed.union(map(os.path.dirname, files))))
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
