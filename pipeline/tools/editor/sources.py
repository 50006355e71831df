"""The files that the editor may read and write: a magazine's sources, and nothing else.

`templates/` and `fonts/` are out of reach however they are named, since their files can run code.
"""

import os
import posixpath
import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from pipeline.source import ArticleEntry, Magazine, lock, root_for
from pipeline.source.assets import ARTICLES, DATA, PICTURES, YAML, AssetFinder, natural
from pipeline.source.context import Source
from pipeline.source.editing import MOST, EditableFile, RefusedError
from pipeline.source.editing.yaml_edits import YamlEditor
from pipeline.source.issue import read_issue
from pipeline.source.locate import ISSUE, default_issue, is_issue
from pipeline.source.reading import settings_in
from pipeline.support import reads
from pipeline.support.diagnostics import Report
from pipeline.support.resources import MAGAZINE
from pipeline.tools.editor.uploads import Kind, Upload

CODE = ("templates", "fonts")
CLOSED = (*CODE, "build")
TEXTS = (*ARTICLES, *YAML, ".csv", ".tsv", ".tab", ".txt")
PROFILES = (".icc", ".icm")
SUFFIXES = (*ARTICLES, *DATA, *PICTURES, *PROFILES)
# An empty or hidden part, or what Windows would read as another name, a drive or a stream.
_ODD_NAME = re.compile(r"(?:^|/)(?:[./]|$)|[. ](?:/|$)|[\\\x00-\x1f\ud800-\udfff]|^.:|:[^/]*\$")
_ONLY = "The editor opens only the magazine's articles, settings, data and pictures."


def _folded(name: str) -> str:
    """A name as the most forgiving disk compares it. Apple's ignores invisible characters."""
    if name.isascii():
        return name.lower()
    plain = unicodedata.normalize("NFKC", name).casefold()
    return "".join(char for char in plain if unicodedata.category(char) != "Cf")


def is_source_name(name: str) -> bool:
    return _folded(name).endswith(SUFFIXES) or _folded(name) == lock.NAME


def _identity(path: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        return (status := path.stat()).st_dev, status.st_ino
    return None


class Sources:
    """The magazine that `target` is in, for the length of one request.

    A file is named by its path from `root`, with forward slashes, as problems name it.
    """

    def __init__(self, target: Path, uploads: Mapping[str, Upload] | None = None) -> None:
        self.target, self.root, self._uploads = target, root_for(target), uploads or {}

    def path(self, file: str) -> Path:
        """Where a source is, or would be. Raises RefusedError if the name is not a source's."""
        if not self.is_allowed(file):
            raise RefusedError(f'"{file}" is not one of the magazine\'s sources', _ONLY)
        return self.root / file

    def is_allowed(self, file: str) -> bool:
        """Whether a name, and wherever its links lead, is one that a source may have."""
        if not self._is_plain(file):
            return False
        real = Path(os.path.realpath(path := self.root / file))
        try:
            within = real.relative_to(self._real_root)
        except ValueError:
            return False
        if not self._is_plain(within.as_posix()):
            return False
        is_special = os.path.lexists(path) and not os.path.isfile(real)  # noqa: PTH113
        above = real.parents[: len(within.parts)]
        return not is_special and self._closed.isdisjoint(map(_identity, (real, *above)))

    @cached_property
    def _real_root(self) -> Path:
        return Path(os.path.realpath(self.root))

    def _is_plain(self, file: str) -> bool:
        parts = file.split("/")
        if _ODD_NAME.search(file) or not is_source_name(parts[-1]):
            return False
        # A magazine within this one has templates of its own.
        return not any(
            _folded(part) in CLOSED
            and (not depth or os.path.lexists(self.root.joinpath(*parts[:depth], MAGAZINE)))
            for depth, part in enumerate(parts[:-1])
        )

    @cached_property
    def _closed(self) -> set[tuple[int, int]]:
        """The closed folders and the files of code as the disk knows them, by any link or alias."""
        paths = [self.root / name for name in CLOSED]
        for name in CODE:
            paths += (self.root / name).rglob("*")
        return set(filter(None, map(_identity, paths)))

    def exists(self, file: str) -> bool:
        return reads.is_file(self.path(file))

    def digest(self, file: str) -> str:
        """What the window knows a version of a file by. It is empty if there is no file."""
        return reads.digest_of(path) if reads.is_file(path := self.path(file)) else ""

    def text(self, file: str) -> EditableFile:
        """Read a text file. Raises RefusedError if there is none."""
        if not reads.is_file(path := self.path(file)):
            raise RefusedError(f"there is no {file}", "It may have been moved or renamed.")
        if not (found := EditableFile.of(file, reads.read_bytes(path, MOST + 1))):
            raise RefusedError(f"{file} is not plain text", "Open it in the program that made it.")
        return found

    def upload(self, id_: str, kind: Kind) -> Upload:
        """A file that the window has sent. Raises RefusedError unless it is of this kind."""
        if not (upload := self._uploads.get(id_)):
            raise RefusedError("the editor no longer has that file", "Drop it on the window again.")
        if upload.kind != kind:
            raise RefusedError(f"{upload.name} is not a {kind}", "Choose another file.")
        return upload

    def settings(self) -> Magazine:
        """The magazine's settings, as far as they can be read."""
        return settings_in(self.root)

    @cached_property
    def issue_folder(self) -> str | None:
        """The folder of the issue in the window, or None if it shows none."""
        folder = "/".join(self.target.relative_to(self.root).parts)
        finder = AssetFinder(self.root)
        is_magazine = reads.exists(self.root / MAGAZINE) and folder in ("", "issues")
        if is_magazine and not reads.exists(self.target / ISSUE):
            return default_issue(finder, self.settings(), Report())
        return folder if reads.is_folder(self.target) and is_issue(finder, folder) else None

    @property
    def folder(self) -> Path:
        """The folder of the issue or article in the window, or the one that is still empty."""
        if self.issue_folder is not None:
            return self.root / self.issue_folder
        return self.target if reads.is_folder(self.target) else self.target.parent

    @property
    def issue(self) -> str:
        """As `issue_folder`, for an action that needs an issue. Raises RefusedError."""
        if self.issue_folder is None:
            hint = "Open an issue, or start a magazine."
            raise RefusedError("that needs an issue, and the window shows none", hint)
        return self.issue_folder

    def issue_file(self, with_order: bool = False) -> YamlEditor:
        """The issue's issue.yaml, open for editing. It is empty if there is none yet.

        `with_order` writes out the running order of an issue that has left it to the default.
        """
        file = posixpath.join(self.issue, ISSUE)
        issue = YamlEditor(self.text(file) if self.exists(file) else EditableFile(file, ""))
        if not with_order or issue.find("running_order"):
            return issue
        read = read_issue(issue.tree, "", Source(file, Report(), AssetFinder(self.root)))
        text, end = issue.editable.text, issue.editable.line_end
        text += (
            end * (text[-1:] not in "\r\n") + f"running_order:{end}  - cover{end}  - contents{end}"
        )
        issue = YamlEditor(issue.editable.saying(text))
        if not (order := issue.find("running_order")):
            raise RefusedError(f"a running order cannot be added to {file}", "Type one in it.")
        for entry in read.running_order:
            if isinstance(entry, ArticleEntry):
                issue.append(order, entry.file.path.name, "")
        return issue

    def texts_in(self, folder: Path) -> list[str]:
        """The text files of one folder."""
        names = sorted(reads.Folder(folder).entries(), key=natural)
        files = ((folder / name).relative_to(self.root).as_posix() for name in names)
        return [file for file in files if file.lower().endswith(TEXTS) and self.is_allowed(file)]
