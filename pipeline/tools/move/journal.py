"""The record from which a move is undone if its process is killed.

A move works in `issues/.moving-…`. It holds `lock` there for as long as it runs, writes `journal`
before it changes the magazine, and deletes that once it has made the last change.
"""

import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import msgspec

from pipeline.support.files import is_held
from pipeline.support.resources import digest

LOCK, JOURNAL = "lock", "journal"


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
