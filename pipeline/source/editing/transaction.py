"""Moves and rewrites files wholly or not at all, and undoes that if the process was killed.

Everything new is first written to a staging folder, `issues/.moving-…`. The magazine is then
changed by renames alone, which a full disk cannot stop from being undone. Nothing is deleted until
the last has succeeded.

The command holds `lock` in that folder while it runs. It writes `journal` there before it changes
the magazine, and deletes it after the last change. If the next command finds a journal whose lock
is free, it undoes the renames.
"""

import errno
import os
import shutil
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from uuid import uuid4

import msgspec

from pipeline.support.files import holding, is_held, patiently, write_atomically
from pipeline.support.reads import lasting_digest

STOPS = [stop for stop in signal.Signals if stop.name[3:] in ("INT", "TERM", "HUP", "BREAK")]
LOCK, JOURNAL = "lock", "journal"


@dataclass(frozen=True)
class Transfer:
    origin: str
    target: str
    content: bytes | None = None  # if its paths were mended
    is_there: bool = False  # the target already has the same content
    kept_for: str = ""  # a file that still needs the original


@dataclass
class Changes:
    """What is to be done to some files, which are named by their paths from `root`."""

    root: Path
    transfers: list[Transfer] = field(default_factory=list)
    edits: dict[str, bytes] = field(default_factory=dict)  # of files that stay where they are
    additions: dict[str, bytes | Path] = field(default_factory=dict)  # or a file to copy
    removals: list[str] = field(default_factory=list)
    name: str = ""  # by which to speak of them, if they are cut short

    @property
    def departures(self) -> list[str]:
        return [*(each.origin for each in self.transfers if not each.kept_for), *self.removals]


class RollbackError(Exception):
    """Failed changes could not be undone. Its argument is the folder that has the originals."""


def carry_out(plan: Changes, last_look: Callable[[], None] = lambda: None) -> None:
    """Make the changes. If anything stops them, put everything back and raise that error.

    `last_look` is called once the slow part is over, just before the magazine is changed.
    """
    executor = _Executor(plan)
    with _on_signals(executor.note_stop), ExitStack() as lock:
        try:
            executor.staging.mkdir(parents=True)
            lock.enter_context(holding(executor.staging / LOCK))
            executor.run(last_look)
        except BaseException as error:
            if not executor.roll_back():
                raise RollbackError(executor.staging / "old") from error
            with suppress(OSError):
                (executor.staging / JOURNAL).unlink()
            lock.close()
            clear(executor.staging)
            raise
        lock.close()
        executor.tidy()


@contextmanager
def _on_signals(handler: Callable[..., None]) -> Iterator[None]:
    """Send Ctrl-C and the like to `handler`, so that none falls within a step or the rollback."""
    earlier: dict[int, Any] = {}
    if threading.current_thread() is threading.main_thread():
        earlier = {stop: signal.signal(stop, handler) for stop in STOPS}
    try:
        yield
    finally:
        for stop, usual in earlier.items():
            signal.signal(stop, usual)


class _Executor:
    """Makes the changes one by one, noting how to undo each."""

    def __init__(self, plan: Changes) -> None:
        self.plan, self.root = plan, plan.root
        within = "issues" if (plan.root / "issues").is_dir() else "build"  # as for a lone article
        self.staging = plan.root / within / f".moving-{uuid4().hex[:8]}"
        self._undo_steps: list[Callable[[], object]] = []
        self._is_stopped = False

    def note_stop(self, *_: object) -> None:
        self._is_stopped = True

    def run(self, last_look: Callable[[], None]) -> None:
        plan, root = self.plan, self.root
        moving = [transfer for transfer in plan.transfers if not transfer.is_there]
        for transfer in moving:
            origin = root / transfer.origin
            content = origin if transfer.content is None else transfer.content
            self._stage("new", transfer.target, content, origin)
        for file, content in plan.additions.items():
            self._stage("new", file, content)
        for file, content in plan.edits.items():
            self._stage("new", file, content, root / file)
            self._stage("old", file, root / file)
        arriving = [*(transfer.target for transfer in moving), *plan.additions]
        self._write_journal(arriving)
        last_look()
        for file in arriving:
            self._make_folder((root / file).parent)
            self._rename(self.staging / "new" / file, root / file)
        for file in plan.edits:
            self._replace(file)
        for file in plan.departures:
            held = self.staging / "old" / file
            held.parent.mkdir(parents=True, exist_ok=True)
            self._rename(root / file, held)
        self._stop_if_asked()
        (self.staging / JOURNAL).unlink()

    def _write_journal(self, arriving: list[str]) -> None:
        def digests(files: Iterable[str]) -> dict[str, str]:
            return {
                file: lasting_digest((self.staging / "new" / file).read_bytes()) for file in files
            }

        plan = self.plan
        parents = {folder.as_posix() for file in arriving for folder in Path(file).parents}
        journal = Journal(
            plan.transfers[0].origin if plan.transfers else "",
            digests(arriving),
            digests(plan.edits),
            plan.departures,
            sorted((at for at in parents if not os.path.lexists(self.root / at)), reverse=True),
            plan.name,
        )
        write_atomically(self.staging / JOURNAL, msgspec.json.encode(journal))

    def roll_back(self) -> bool:
        """Undo the steps, the last first. Returns whether all were undone."""
        is_whole = True
        for undo in reversed(self._undo_steps):
            try:
                undo()
            except OSError:
                is_whole = False
        return is_whole

    def tidy(self) -> None:
        """Remove the staging folder and any emptied ones. This never fails the move."""
        clear(self.staging)
        if self.staging.parent.name == "build":
            with suppress(OSError):
                self.staging.parent.rmdir()
        for transfer in self.plan.transfers:
            with suppress(OSError):
                for folder in Path(transfer.origin).parents[:-3]:  # below the issue's own
                    if self.root / folder != Path.cwd():
                        (self.root / folder).rmdir()

    def _stop_if_asked(self) -> None:
        if self._is_stopped:
            raise KeyboardInterrupt

    def _stage(self, part: str, name: str, content: bytes | Path, like: Path | None = None) -> None:
        """Write bytes with the permissions of `like`, or copy a file with its own and its dates."""
        self._stop_if_asked()
        staged = self.staging / part / name
        staged.parent.mkdir(parents=True, exist_ok=True)
        with staged.open("xb") as file:
            if isinstance(content, Path):
                with content.open("rb") as original:
                    shutil.copyfileobj(original, file)
            else:
                file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if isinstance(content, Path):
            shutil.copystat(content, staged)
        elif like:
            shutil.copymode(like, staged)

    def _make_folder(self, folder: Path) -> None:
        if not os.path.lexists(folder):
            self._make_folder(folder.parent)
            self._undo_steps.append(lambda: folder.rmdir() if folder.is_dir() else None)
            folder.mkdir()

    def _rename(self, origin: Path, target: Path) -> None:
        if os.path.lexists(target):
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(target))
        self._undo_steps.append(lambda: os.path.lexists(origin) or patiently(target.rename, origin))
        patiently(origin.rename, target)

    def _replace(self, file: str) -> None:
        path = (self.root / file).resolve()
        old, new = self.staging / "old" / file, self.staging / "new" / file
        self._undo_steps.append(lambda: new.exists() or patiently(old.replace, path))
        patiently(new.replace, path)


class Journal(msgspec.Struct):
    """What is about to change. Files are named by their paths from the magazine's folder."""

    article: str  # that is being moved, if one is
    arrivals: dict[str, str]  # each with the digest of what the move writes
    edits: dict[str, str]
    departures: list[str]
    folders: list[str]  # that it makes, the deepest first
    name: str = ""


def clear(staging: Path) -> None:
    """Delete a staging folder, originals first, so that a remnant is not taken for lost work."""
    for part in ("old", "new"):
        shutil.rmtree(staging / part, ignore_errors=True)
    shutil.rmtree(staging, ignore_errors=True)


def recover(staging: Path) -> Iterator[str]:
    """Undo a move that was cut short, or tidy up after one that was made. Yields what to say."""
    root, name = staging.parent.parent, f"{staging.parent.name}/{staging.name}"
    if staging.is_symlink() or is_held(staging / LOCK):
        return
    if not (staging / JOURNAL).exists():
        if (staging / LOCK).exists() or not any(_originals_only_in(staging)):
            clear(staging)
        else:  # an earlier release kept no journal, so nothing tells its edits from the user's
            yield f"A move was cut short. Put back what you need from {name}/old, and delete it."
        return
    try:
        journal = msgspec.json.decode((staging / JOURNAL).read_bytes(), type=Journal)
        changed = _undo(journal, staging)
        kept = staging.with_name(staging.name.replace(".moving-", ".unmoved-"))
        if changed:
            (staging / "old").mkdir(exist_ok=True)
            (staging / "old").rename(kept)
        (staging / JOURNAL).unlink()
    except (OSError, ValueError, msgspec.DecodeError) as error:
        yield f"A move was cut short, and cannot be undone: {error}. The originals are in {name}."
        return
    clear(staging)
    what = f"The move of {journal.article}" if journal.article else "The making of corrections"
    yield f"{journal.name or what} was cut short, and has been undone. Run it again."
    for file in changed:
        where = kept.relative_to(root).as_posix()
        yield f"{file} has been changed since, and is left as it is. Any original is in {where}."


def _undo(journal: Journal, staging: Path) -> list[str]:
    """Undo whichever steps were made. Returns the files that someone has changed since."""
    root, old, changed = staging.parent.parent, staging / "old", []
    for file in (*journal.arrivals, *journal.edits, *journal.departures, *journal.folders):
        if not all((at / file).resolve().is_relative_to(at) for at in (root, old)):
            raise ValueError(f"{file} is outside the magazine")
    for file in journal.departures:
        if (old / file).exists() and (root / file).exists():
            changed.append(file)
        elif (old / file).exists():
            (root / file).parent.mkdir(parents=True, exist_ok=True)
            (old / file).rename(root / file)
    for file, written in journal.edits.items():
        if (old / file).exists() and not (staging / "new" / file).exists():
            if _digest(root / file) == written:
                (old / file).replace((root / file).resolve())
            else:
                changed.append(file)
    for file, written in journal.arrivals.items():
        if (root / file).exists() and not (staging / "new" / file).exists():
            if _digest(root / file) == written:
                (root / file).unlink()
            else:
                changed.append(file)
    for folder in journal.folders:
        with suppress(OSError):
            (root / folder).rmdir()
    return changed


def _digest(path: Path) -> str:
    return lasting_digest(path.read_bytes()) if path.is_file() else ""


def _originals_only_in(staging: Path) -> Iterator[Path]:
    root, old = staging.parent.parent, staging / "old"
    held = (path for path in old.rglob("*") if path.is_file())
    return (path for path in held if _digest(path) != _digest(root / path.relative_to(old)))
