"""What every reader needs to know about the file it is reading."""

import posixpath
import re
from collections.abc import Collection
from dataclasses import dataclass, field

from pipeline.source.assets import ABSENT, Asset, AssetFinder
from pipeline.source.words import ENGLISH, Words
from pipeline.support.diagnostics import Place, Report


@dataclass
class Source:
    """The file that is being read, and the report to which its problems go."""

    file: str
    report: Report
    finder: AssetFinder | None = None
    notes: Collection[str] = ()  # labels of the footnotes that this file defines
    called: set[str] = field(default_factory=set)
    language: str = "en"  # of the article, by which its numbers are read
    words: Words = ENGLISH  # of that language, with its quotes

    @property
    def folder(self) -> str:
        return posixpath.dirname(self.file)

    def at(self, line: int) -> Place:
        return Place(self.file, line)

    def error(self, code: str, line: int, message: str, hint: str) -> None:
        self.report.error(code, self.at(line), message, hint)

    def warning(self, code: str, line: int, message: str, hint: str) -> None:
        self.report.warning(code, self.at(line), message, hint)

    def find(
        self,
        name: str,
        line: int,
        *also_in: str,
        endings: tuple[str, ...] = (),
        in_use: bool = False,
    ) -> Asset | None:
        """Find a file that this one names, beside it or in `also_in`. A failure is reported."""
        if self.finder is None:
            hint = "Put the picture in the text of the article."
            self.error("misplaced-file", line, f'"{name}" cannot be shown here', hint)
            return None
        folders = [self.folder, *also_in]
        return self.finder.find(name, folders, self.at(line), self.report, endings, in_use)

    def absent(self, name: str, line: int) -> Asset | None:
        """In a draft, what stands for a file that was not found. Nothing is at its path."""
        if not (self.finder and self.report.draft):
            return None
        file = posixpath.join(ABSENT, re.sub(r".*[/\\]|[\x00-\x1f]", "", name.strip())[-80:] or "?")
        return Asset(self.finder.root / file, file, self.at(line))


def excerpt(text: str, length: int = 60) -> str:
    """Enough of the author's words to recognise them in a message."""
    text = " ".join(text.split())
    return text if len(text) <= length else text[: length - 1] + "…"
