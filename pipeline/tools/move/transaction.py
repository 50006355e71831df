"""Carries out a plan wholly, or not at all.

Everything new is first written aside. The magazine is then changed by renames alone, which a
full disk cannot stop from being undone. Nothing is deleted until the last has succeeded.
If the process is killed, the next command undoes the renames from the journal.
"""

import errno
import os
import shutil
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any
from uuid import uuid4

import msgspec

from pipeline.support.files import holding, is_held, write_atomically
from pipeline.support.resources import digest
from pipeline.tools.move.plan import Plan

STOPS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
LOCK, JOURNAL = "lock", "journal"


class StrandedError(Exception):
    """A failed move could not be undone. Its argument is the folder that has the originals."""


def carry_out(plan: Plan) -> None:
    """Raises what stopped it, once everything is back where it was."""
    carrier = _Executor(plan)
    with _on_signals(carrier.note_stop), ExitStack() as lock:
        try:
            carrier.aside.mkdir()
            lock.enter_context(holding(carrier.aside / LOCK))
            carrier.carry()
        except BaseException as error:
            if not carrier.go_back():
                raise StrandedError(carrier.aside / "old") from error
            with suppress(OSError):
                (carrier.aside / JOURNAL).unlink()
            lock.close()
            clear(carrier.aside)
            raise
        lock.close()
        carrier.tidy()


@contextmanager
def _on_signals(handler: Callable[..., None]) -> Iterator[None]:
    """Ctrl-C is only noted, so that it cannot fall within a step, or within the undoing."""
    earlier: dict[int, Any] = {}
    if threading.current_thread() is threading.main_thread():
        earlier = {stop: signal.signal(stop, handler) for stop in STOPS}
    try:
        yield
    finally:
        for stop, usual in earlier.items():
            signal.signal(stop, usual)


class _Executor:
    def __init__(self, plan: Plan) -> None:
        self.plan, self.root = plan, plan.root
        self.aside = plan.root / "issues" / f".moving-{uuid4().hex[:8]}"
        self._undoing: list[Callable[[], object]] = []
        self._is_stopped = False

    def note_stop(self, *_: object) -> None:
        self._is_stopped = True

    def carry(self) -> None:
        plan, root = self.plan, self.root
        arriving = [transfer for transfer in plan.transfers if not transfer.is_there]
        for transfer in arriving:
            self._stage("new", transfer.target, transfer.origin, transfer.content)
        for file, content in plan.edits.items():
            self._stage("new", file, file, content)
            self._stage("old", file, file, None)
        self._write_journal([transfer.target for transfer in arriving])
        for transfer in arriving:
            self._make_folder((root / transfer.target).parent)
            self._rename(self.aside / "new" / transfer.target, root / transfer.target)
        for file in plan.edits:
            self._replace(file)
        for transfer in plan.transfers:
            if not transfer.kept_for:
                held = self.aside / "old" / transfer.origin
                held.parent.mkdir(parents=True, exist_ok=True)
                self._rename(root / transfer.origin, held)
        self._stop_if_asked()
        (self.aside / JOURNAL).unlink()

    def _write_journal(self, arriving: list[str]) -> None:
        def digests(files: Iterable[str]) -> dict[str, str]:
            return {file: digest((self.aside / "new" / file).read_bytes()) for file in files}

        plan = self.plan
        parents = {folder.as_posix() for file in arriving for folder in Path(file).parents}
        journal = Journal(
            plan.transfers[0].origin,
            digests(arriving),
            digests(plan.edits),
            [transfer.origin for transfer in plan.transfers if not transfer.kept_for],
            sorted((at for at in parents if not os.path.lexists(self.root / at)), reverse=True),
        )
        write_atomically(self.aside / JOURNAL, msgspec.json.encode(journal))

    def go_back(self) -> bool:
        is_whole = True
        for undo in reversed(self._undoing):
            try:
                undo()
            except OSError:
                is_whole = False
        return is_whole

    def tidy(self) -> None:
        """The move is made, so nothing here can fail it."""
        clear(self.aside)
        for transfer in self.plan.transfers:
            with suppress(OSError):
                for folder in Path(transfer.origin).parents[:-3]:  # below the issue's own
                    if self.root / folder != Path.cwd():
                        (self.root / folder).rmdir()

    def _stop_if_asked(self) -> None:
        if self._is_stopped:
            raise KeyboardInterrupt

    def _stage(self, part: str, name: str, origin: str, content: bytes | None) -> None:
        self._stop_if_asked()
        staged = self.aside / part / name
        staged.parent.mkdir(parents=True, exist_ok=True)
        with staged.open("xb") as file, (self.root / origin).open("rb") as original:
            shutil.copyfileobj(original, file) if content is None else file.write(content)
            file.flush()
            os.fsync(file.fileno())
        (shutil.copystat if content is None else shutil.copymode)(self.root / origin, staged)

    def _make_folder(self, folder: Path) -> None:
        if not os.path.lexists(folder):
            self._make_folder(folder.parent)
            self._undoing.append(lambda: folder.rmdir() if folder.is_dir() else None)
            folder.mkdir()

    def _rename(self, origin: Path, target: Path) -> None:
        if os.path.lexists(target):
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(target))
        self._undoing.append(lambda: os.path.lexists(origin) or target.rename(origin))
        origin.rename(target)

    def _replace(self, file: str) -> None:
        path = (self.root / file).resolve()
        old, new = self.aside / "old" / file, self.aside / "new" / file
        self._undoing.append(lambda: new.exists() or old.replace(path))
        new.replace(path)


class Journal(msgspec.Struct):
    """Files are named by their paths from the magazine's folder."""

    article: str
    arrivals: dict[str, str]  # each with the digest of what the move writes
    edits: dict[str, str]
    departures: list[str]
    folders: list[str]  # that it makes, the deepest first


def clear(aside: Path) -> None:
    """The originals go first, so that what is left of it can still be told for what it is."""
    for part in ("old", "new"):
        shutil.rmtree(aside / part, ignore_errors=True)
    shutil.rmtree(aside, ignore_errors=True)


def recover(aside: Path) -> Iterator[str]:
    """Undo a move that was cut short, or tidy up after one that was made. Yields what to say."""
    root, name = aside.parent.parent, f"issues/{aside.name}"
    if aside.is_symlink() or is_held(aside / LOCK):
        return
    if not (aside / JOURNAL).exists():
        if (aside / LOCK).exists() or not any(_originals_only_in(aside)):
            clear(aside)
        else:  # an earlier release kept no journal, so nothing tells its edits from the user's
            yield f"A move was cut short. Put back what you need from {name}/old, and delete it."
        return
    try:
        journal = msgspec.json.decode((aside / JOURNAL).read_bytes(), type=Journal)
        changed = _undo(journal, aside)
        kept = aside.with_name(aside.name.replace(".moving-", ".unmoved-"))
        if changed:
            (aside / "old").mkdir(exist_ok=True)
            (aside / "old").rename(kept)
        (aside / JOURNAL).unlink()
    except (OSError, ValueError, msgspec.DecodeError) as error:
        yield f"A move was cut short, and cannot be undone: {error}. The originals are in {name}."
        return
    clear(aside)
    yield f"The move of {journal.article} was cut short, and has been undone. Run it again."
    for file in changed:
        where = kept.relative_to(root).as_posix()
        yield f"{file} has been changed since, and is left as it is. Any original is in {where}."


def _undo(journal: Journal, aside: Path) -> list[str]:
    """Any step may already be undone. Returns the files that someone has changed since."""
    root, old, changed = aside.parent.parent, aside / "old", []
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
        if (old / file).exists() and not (aside / "new" / file).exists():
            if _digest(root / file) == written:
                (old / file).replace((root / file).resolve())
            else:
                changed.append(file)
    for file, written in journal.arrivals.items():
        if (root / file).exists() and not (aside / "new" / file).exists():
            if _digest(root / file) == written:
                (root / file).unlink()
            else:
                changed.append(file)
    for folder in journal.folders:
        with suppress(OSError):
            (root / folder).rmdir()
    return changed


def _digest(path: Path) -> str:
    return digest(path.read_bytes()) if path.is_file() else ""


def _originals_only_in(aside: Path) -> Iterator[Path]:
    root, old = aside.parent.parent, aside / "old"
    held = (path for path in old.rglob("*") if path.is_file())
    return (path for path in held if _digest(path) != _digest(root / path.relative_to(old)))
