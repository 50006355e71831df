"""The model of a submission as its author typed it, the same whatever program saved it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from pipeline.source.context import excerpt
from pipeline.tools.importer import limits

# The text of a `verbatim` run is the house's own Markdown, and is written as it is.
Mark = Literal["strong", "em", "underline", "strike", "sup", "sub", "smallcaps", "code", "verbatim"]
Role = Literal[
    "text",
    "title",
    "deck",
    "byline",
    "heading",
    "caption",
    "quotation",
    "listing",
    "label",
    "table caption",
]

BULLET = "•"
UNTICKED, TICKED = "☐", "☒"
# Controls, and the marks of direction and of joining. Only Arabic and Indic scripts need joiners.
INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u034f\u061c\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f"
    "\ud800-\udfff\ufe00-\ufe0f\ufeff\ufff9-\ufffc\ufffe\uffff\U000e0000-\U000e01ef]"
    "|(?<![\u0600-\u0dff])[\u200c\u200d]"
)

# Word files keep the English names of the built-in styles, in every language.
_ROLES: dict[Role, str] = {
    "title": r"(?:article )?title|headline",
    "deck": r"subtitle|deck|standfirst",
    "byline": r"authors?|by-?line",
    "caption": r"(?:image |table |figure )?caption",
    "quotation": r"(?:intense |block ?)?quot(?:e|ations?)|block text",
    "listing": r"source code|code|html preformatted|preformatted text",
}


@dataclass
class Picture:
    data: bytes
    suffix: str
    description: str = ""
    is_small: bool = False  # no taller than a couple of lines, as a counter in a sentence is
    caption: list["Run"] = field(default_factory=list)
    name: str = ""  # by which the text refers to it
    options: dict[str, str] = field(default_factory=dict)  # those that it has as a figure
    spare_caption: list["Run"] = field(default_factory=list)  # for want of any other


@dataclass(frozen=True)
class Run:
    """A stretch of text in one style, or else one picture or note call. A new line is a break."""

    text: str = ""
    marks: frozenset[Mark] = frozenset()
    href: str = ""
    call: str = ""  # the key of a note
    picture: Picture | None = None
    refers_to: str = ""  # the name of the figure or table that `text` speaks of


@dataclass
class Paragraph:
    runs: list[Run] = field(default_factory=list)
    role: Role = "text"
    level: int = 0  # of a heading, from 1; of a list item, from 0
    marker: str = ""  # a list item's bullet, or its number as printed
    continues: bool = False  # it is a later paragraph of the list item at `level`

    @property
    def text(self) -> str:
        return text_of(self.runs)

    @property
    def is_blank(self) -> bool:
        return not any(run.text.strip() or run.call or run.picture for run in self.runs)

    @property
    def is_plain(self) -> bool:
        return self.role == "text" and not (self.marker or self.continues)


@dataclass
class Cell:
    """A place on a table's grid. If another cell covers it, `merged` says from which side."""

    blocks: list["Block"] = field(default_factory=list)
    merged: Literal["", "left", "up"] = ""


@dataclass
class Table:
    rows: list[list[Cell]]  # all of one length
    tiers: int = 0  # how many rows the author marked as its header
    is_headless: bool = False  # the author said that it has none
    caption: list[Run] = field(default_factory=list)
    name: str = ""


@dataclass
class Box:
    """Text that is set apart: a text box, an `<aside>` or a table of one cell.

    If it opens with a paragraph whose role is `label`, that is its title.
    """

    blocks: list["Block"]


@dataclass
class Rule:
    """A line across the page, or a row of stars, between sections."""


@dataclass
class Verbatim:
    """Lines of the house's own Markdown, which are written as they are."""

    markdown: str


Block = Paragraph | Table | Box | Picture | Rule | Verbatim


@dataclass(frozen=True)
class Remark:
    """A line of the report.

    What is `left out` is not in the article. What is `changed` is there in another form. `check`
    marks a guess, and `comment` is a comment that was made in the original.
    """

    kind: Literal["left out", "changed", "check", "comment"]
    text: str


@dataclass
class ImportedDocument:
    """A whole submission, with the remarks made while reading it.

    The readers fill `blocks`, `notes` and `properties`, and `editing` finds the title, deck and
    authors. In each remark, `near` is some words by which to find the place in the original.
    """

    blocks: list[Block] = field(default_factory=list)
    notes: dict[str, list[Block]] = field(default_factory=dict)
    properties: dict[str, str] = field(default_factory=dict)  # title and author
    title: list[Run] = field(default_factory=list)
    deck: list[Run] = field(default_factory=list)
    authors: list[list[Run]] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    # Words that the proof is not to miss: the layout supplies them, or a remark tells of them.
    accounted: list[str] = field(default_factory=list)
    # The rest are Markdown's. If a file is the house's own, nothing about it need be guessed.
    is_own: bool = False
    front: list[str] = field(default_factory=list)  # lines of front matter, as they are to be
    labels: dict[str, str] = field(default_factory=dict)  # of notes that are not renumbered
    files: dict[str, bytes] = field(default_factory=dict)  # that verbatim text names, by path

    def all_blocks(self) -> list[Block]:
        return [*self.blocks, *(block for note in self.notes.values() for block in note)]

    def leave_out(self, what: str, near: str = "") -> None:
        self.remarks.append(Remark("left out", what + _near(near)))

    def changed(self, what: str, near: str = "") -> None:
        self.remarks.append(Remark("changed", what + _near(near)))

    def check(self, what: str, near: str = "") -> None:
        self.remarks.append(Remark("check", what + _near(near)))

    def comment(self, author: str, words: str, near: str = "") -> None:
        said = f'"{excerpt(words, 2000)}"{_near(near)}'
        self.remarks.append(Remark("comment", f"{excerpt(author)}: {said}" if author else said))


def _near(words: str) -> str:
    return f', near "{excerpt(words[:200], 40)}"' if words.strip() else ""


def role_of(name: str) -> Role | None:
    """The role that a Word style or a CSS class stands for, by its name in lower case."""
    return next((role for role, names in _ROLES.items() if re.fullmatch(names, name)), None)


def text_of(runs: Iterable[Run]) -> str:
    return "".join(run.text for run in runs)


def cut(runs: list[Run], start: int, end: int | None = None) -> list[Run]:
    """The runs between two offsets of their text. A call goes with the words before it."""
    kept, at = [], 0
    for run in runs:
        if not run.text:
            if (at > start or not start) and (end is None or at <= end):
                kept.append(run)
        elif text := run.text[max(start - at, 0) : None if end is None else max(end - at, 0)]:
            kept.append(replace(run, text=text))
        at += len(run.text)
    return kept


def split(runs: list[Run], separator: str) -> list[list[Run]]:
    parts: list[list[Run]] = [[]]
    for run in runs:
        first, *others = run.text.split(separator)
        parts[-1].append(replace(run, text=first))
        parts += ([replace(run, text=text)] for text in others)
    return [[run for run in part if run.text or run.call or run.picture] for part in parts]


def on_one_line(runs: list[Run]) -> list[Run]:
    return [replace(run, text=run.text.replace("\n", " ")) for run in runs]


def is_all(runs: list[Run], mark: Mark) -> bool:
    worded = [run for run in runs if any(map(str.isalnum, run.text))]
    return bool(worded) and all(mark in run.marks for run in worded)


def unmarked(runs: list[Run], *marks: Mark) -> list[Run]:
    """Take off those of `marks` that cover every word, and so emphasize none."""
    whole = {mark for mark in marks if is_all(runs, mark)}
    return [replace(run, marks=run.marks - whole) for run in runs]


def walk(blocks: Iterable[Block]) -> Iterator[Block]:
    """Yield every block, and those within boxes and tables, in reading order."""
    for block in blocks:
        yield block
        if isinstance(block, Box):
            yield from walk(block.blocks)
        elif isinstance(block, Table):
            yield from walk(inner for row in block.rows for cell in row for inner in cell.blocks)


def paragraphs(blocks: Iterable[Block]) -> list[Paragraph]:
    return [block for block in walk(blocks) if isinstance(block, Paragraph)]


def words_in(blocks: Iterable[Block]) -> str:
    return " ".join(paragraph.text for paragraph in paragraphs(blocks))


@dataclass
class SpanningCell:
    """A cell as a reader finds it, with the columns and rows that it spans."""

    blocks: list[Block]
    across: int = 1
    down: int = 1


class TableBuilder:
    """Lays spanning cells out on plain grids, and holds all its tables to one limit of cells."""

    def __init__(self) -> None:
        self._cells = 0

    def table(self, rows: list[list[SpanningCell]], tiers: int = 0) -> Table:
        """Put each cell at the first free place in its row, and mark the places that it covers."""
        placed: dict[tuple[int, int], Cell] = {}
        width = 0
        for y, row in enumerate(rows):
            x = 0
            for cell in row:
                while (y, x) in placed:
                    x += 1
                width = max(width, x + cell.across)
                limits.at_most(self._cells + width * len(rows), limits.CELLS, "table cells")
                for below in range(y, min(y + cell.down, len(rows))):
                    for beside in range(x, x + cell.across):
                        placed[below, beside] = Cell(merged="left" if beside > x else "up")
                placed[y, x] = Cell(cell.blocks)
        self._cells += width * len(rows)
        grid = [[placed.get((y, x), Cell()) for x in range(width)] for y in range(len(rows))]
        return Table(grid, tiers)
