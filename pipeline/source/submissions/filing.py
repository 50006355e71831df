"""Writes an import's files: all of them or none, and over nothing."""

import errno
import os
from contextlib import suppress
from pathlib import Path


def file_away(files: dict[str, bytes], folder: Path) -> None:
    """In the order given. Raises OSError, which is FileExistsError if a name is taken."""
    for name in reversed(files):
        if os.path.lexists(folder / name):
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(folder / name))
    folders = [path for path in (folder, *folder.parents) if not os.path.lexists(path)]
    written: list[Path] = []
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, data in files.items():
            # "x" fails, and follows no link, if another program has taken the name meanwhile.
            with (folder / name).open("xb") as file:
                written.append(folder / name)
                file.write(data)
    except BaseException:
        for path in written:
            path.unlink(missing_ok=True)
        for path in folders:
            with suppress(OSError):
                path.rmdir()
        raise
