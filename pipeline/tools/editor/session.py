"""One run of the editor: a preview's session, with a secret, a history and a movable target."""

import asyncio
import os
from collections.abc import Callable
from pathlib import Path
from secrets import token_urlsafe
from time import monotonic

from pipeline.source import root_for
from pipeline.source.assets import is_article
from pipeline.source.locate import ISSUE, find_root
from pipeline.support import reads
from pipeline.tools.editor.actions import Change
from pipeline.tools.editor.history import Digests, History, Step
from pipeline.tools.editor.sources import Sources, is_source_name
from pipeline.tools.editor.upload_store import UploadStore
from pipeline.tools.preview.records import Outcome, TextHit
from pipeline.tools.preview.session import OnBuild, Session


class EditorSession(Session):
    def __init__(self, target: Path, on_build: OnBuild) -> None:
        super().__init__(target, on_build)
        self.secret = token_urlsafe(24)
        # A browser is started with this, which serves once: other users can read its command line.
        self.ticket = token_urlsafe(24)
        self.files_read: list[str] = []  # by the last build, even if it failed
        self.uploads = UploadStore()
        self._digests: Digests = {}  # of the files from which the pages were made
        self._histories: dict[Path, History] = {}  # by root
        self._writing = asyncio.Lock()
        self._written = monotonic()  # by which a window knows a state that a write has overtaken
        self._moved = asyncio.Event()

    @property
    def sources(self) -> Sources:
        return Sources(self.target, self.uploads.by_id)

    @property
    def history(self) -> History:
        if (root := root_for(self.target)) not in self._histories:
            self._histories[root] = History()
        return self._histories[root]

    @property
    def is_empty(self) -> bool:
        """Whether the target is a folder that is no magazine's or issue's yet."""
        has_issue = find_root(self.target) or reads.exists(self.target / ISSUE)
        return not has_issue and not is_article(self.target.name)

    def state(self) -> dict[str, object]:
        editor = {
            "magazine": reads.digest(bytes(root_for(self.target))),
            "empty": self.is_empty,
            "digests": self._digests,
            "written": self._written,
            "undo": _last(self.history.done),
            "redo": _last(self.history.undone),
        }
        return super().state() | {"editor": editor}

    async def perform(self, make: Callable[[Sources], Change], seen: Digests) -> Step:
        """Make a change that can be undone. `make` runs in a thread, with no other writer."""
        return await self._write(lambda: self.history.perform(self.sources, make, seen))

    async def reverse(self, is_redo: bool, step_id: str, skip: bool) -> Step:
        return await self._write(lambda: self.history.reverse(self.sources, is_redo, step_id, skip))

    async def _write(self, write: Callable[[], Step]) -> Step:
        async with self._writing:
            root = root_for(self.target)
            if folder := self.sources.issue_folder:  # which stays in view, if a newer one is made
                self.target = root / folder
            step = await asyncio.to_thread(write)
            self._written = monotonic()
            if step.change.shows and (root / step.change.shows).exists():
                self.retarget(root / step.change.shows)
            elif not self.target.exists():  # its making was undone
                self.retarget(root)
        self._new_version()
        return step

    def retarget(self, target: Path) -> None:
        """Show another issue or article from now on, or the same one afresh."""
        self.target, self.building = target, True
        self.outline, self.problems, self._digests = None, [], {}
        self._moved.set()
        self._new_version()

    async def run(self) -> None:
        try:
            await super().run()
        finally:
            async with self._writing:
                for history in self._histories.values():
                    history.close()
                await self.uploads.close()

    async def _follow(self) -> None:
        while True:
            self._moved.clear()
            async with asyncio.TaskGroup() as group:
                following = group.create_task(super()._follow())
                await self._moved.wait()
                following.cancel()

    def _show(self, outcome: Outcome) -> None:
        root = root_for(self.target)
        whole = (each for each in outcome.record if each.kind == "bytes" and not each.detail)
        read = {
            path.relative_to(root).as_posix(): each.answer
            for each in whole
            if is_source_name(os.path.basename(each.subject))  # noqa: PTH119
            and (path := Path(each.subject)).is_relative_to(root)
        }
        self.files_read = [file for file, digest in read.items() if digest]
        self._digests = read if outcome.outline else self._digests
        super()._show(outcome)

    async def text_at(self, key: str, x: float, y: float) -> TextHit | None:
        page = self._pages.get(key)
        return await self._rasteriser.ask(lambda r: r.hit_test(*page, x, y)) if page else None


def _last(steps: list[Step]) -> dict[str, str] | None:
    return {"id": steps[-1].id, "label": steps[-1].change.label} if steps else None
