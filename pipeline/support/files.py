"""Names new files, and writes them: all of them or none, and over nothing.

It also tells the work of a running command from what a killed one left.
"""

import os
import re
import shutil
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

LONGEST_STEM = 60


class TakenError(FileExistsError):
    """Its argument is the path."""


def stem_of(words: str) -> str:
    """A name that needs no quoting, in Markdown, YAML or a shell. It may be empty."""
    bare = re.sub("[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", words.lower()))
    stem = "-".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", bare)))
    return stem[:LONGEST_STEM].rstrip("-")


def is_taken(path: Path) -> bool:
    return bool(_taken([path]))


def _taken(paths: list[Path]) -> list[Path]:
    """In any letter case, since the magazine may be moved to a system that ignores it."""
    there: set[tuple[Path, str]] = set()
    for folder in {path.parent for path in paths}:
        with suppress(OSError):
            there |= {(folder, entry.name.casefold()) for entry in folder.iterdir()}
    return [path for path in paths if (path.parent, path.name.casefold()) in there]


def file_away(files: dict[Path, bytes]) -> None:
    """In the order given. Raises OSError, which is TakenError if a name is in use."""
    if taken := _taken(list(files)):
        raise TakenError(taken[-1])
    folders = {folder for path in files for folder in path.parents if not os.path.lexists(folder)}
    written: list[Path] = []
    try:
        for path, data in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            # "x" fails, and follows no link, if another program has taken the name meanwhile.
            with path.open("xb") as file:
                written.append(path)
                file.write(data)
    except BaseException:
        for path in written:
            path.unlink(missing_ok=True)
        for folder in sorted(folders, reverse=True):
            with suppress(OSError):
                folder.rmdir()
        raise


@contextmanager
def holding(lock: Path) -> Iterator[None]:
    """Make a file, and hold it. The system lets go of it however the process ends."""
    with lock.open("ab") as file:
        if sys.platform != "win32":
            import fcntl

            with suppress(OSError):  # some network disks have no locks
                fcntl.flock(file, fcntl.LOCK_EX)
        yield


def is_held(lock: Path) -> bool:
    try:
        if sys.platform == "win32":
            lock.rename(lock)  # refused while it is open
        else:
            import fcntl

            with lock.open("rb") as file:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        return isinstance(error, BlockingIOError | PermissionError)
    return False


def clear_part(part: Path) -> None:
    """Delete an unfinished file or folder. Whoever is still writing a file begins it again."""
    with suppress(OSError):
        if part.is_symlink() or not part.is_dir():
            part.unlink()
        elif not is_held(lock := part.with_suffix(".lock")):
            # A site is swapped by two renames, and the earlier one is aside between them.
            earlier, site = (
                part.with_suffix(".old"),
                part.with_name(part.stem[1:].rpartition(".")[0]),
            )
            if earlier.is_dir() and not os.path.lexists(site):
                earlier.rename(site)
            shutil.rmtree(part)
            lock.unlink(missing_ok=True)
