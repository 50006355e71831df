"""Cuts a laid-out galley into slugs: the lines, rows and boxes that make-up may part.

`Cutter` walks the boxes in reading order. It makes a `Cut` of each line of a paragraph, each row of
a table, and each box whose children cannot be painted apart from it. A very tall row is cut between
its lines. A cut is marked `keep` if no column may end after it: because of widows and orphans, a
`break-*: avoid`, or a float or spanning cell that reaches past it.

Cuts are gathered in blocks, between which make-up may change the space. A paragraph is one block,
and brings its alternative settings. A table or a box with a tint or border is one block whatever it
holds, and its decoration is a backdrop, painted apart so that it can be divided too. Floats and
list markers go with the next cut. A run-round and the paragraphs beside it are one block, so that
nothing can come between them. Lengths here are still CSS pixels.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeGuard

from weasyprint.formatting_structure.boxes import (
    BlockBox,
    Box,
    LineBox,
    ParentBox,
    TableBox,
    TableRowBox,
    TableRowGroupBox,
    TextBox,
)

from pipeline.galley.weasy import run_rounds
from pipeline.galley.weasy.fonts import switched_on
from pipeline.galley.weasy.paragraph import decorated

HAIR = 0.01
TALL_ROW = 0.2  # of the page's depth: such a row may be cut between its lines
TALL_HEADER = 0.3  # of the page's depth: such a header is not repeated


@dataclass(slots=True)
class RowBackground:
    """The tints and rules of a table row, without its text."""

    table: TableBox
    group: TableRowGroupBox
    row: TableRowBox
    number: int


@dataclass(slots=True)
class Cut:
    """A slug before it is painted. Its `leaves` are what to paint, in order."""

    top: float
    bottom: float
    leaves: list[Box | RowBackground]
    keep: bool = False
    header: int = -1


@dataclass(slots=True)
class CutBlock:
    """A block of slugs before it is painted. With `give`, a line of space may be added above."""

    cuts: list[Cut] = field(default_factory=list)
    backdrops: list[ParentBox | RowBackground] = field(default_factory=list)
    alternatives: list[tuple[float, list[Cut]]] = field(default_factory=list)
    give: bool = False


def _separable(box: Box) -> TypeGuard[BlockBox]:
    """Whether a box's children can be painted apart from it."""
    style = box.style
    return (
        isinstance(box, BlockBox)
        and box.is_in_normal_flow()
        and not (style["break_inside"] == "avoid" and switched_on(style, "whole"))
        and style["opacity"] == 1
        and not style["transform"]
        and style["overflow"] == "visible"
        and style["column_count"] == style["column_width"] == "auto"
        and (
            style["position"] == "static"
            or not any(map(_placed_by_ancestor, box.descendants(True)))
        )
    )


def _placed_by_ancestor(box: Box) -> bool:
    """Whether a box is placed by the top or foot of an ancestor, which so cannot be cut."""
    return (
        bool(box.is_absolutely_positioned())
        and not box.style["top"] == box.style["bottom"] == "auto"
    )


def _is_plain(box: Box) -> bool:
    """Whether a box is a paragraph or subhead that is nothing but lines of our own breaking."""
    return bool(run_rounds.lines_of(box)) and _separable(box) and not decorated(box)


def _is_beside(box: Box, wrap: Box) -> bool:
    """Whether a box that follows a run-round starts before it ends, and does not clear it."""
    clears = box.is_in_normal_flow() and box.style["clear"] != "none"
    return not clears and box.position_y < run_rounds.foot(wrap) - HAIR


def _edges(box: Box) -> tuple[float, float]:
    top = box.border_box_y()
    return top, top + box.border_height()


class Cutter:
    """Cuts one galley, for pages of the given depth."""

    def __init__(self, depth: float) -> None:
        self.depth = depth
        self.cut_blocks: list[CutBlock] = []
        self.headers: list[list[Cut]] = []
        self.cues: dict[str, int] = {}
        self.wraps: list[tuple[float, int]] = []  # each run-round's depth and source line
        self._cuts: list[Cut] = []
        self._joined = False  # the next cuts go in the block of a run-round
        self._wrap_top: float | None = None  # of the run-round that text is now passing
        self._rigid = False  # within a box or table, whose parts cannot move apart
        self._floor = 0.0  # the foot of a float or a spanning cell: no cut may pass through it
        self._pending: list[Box] = []  # floats and markers waiting for their slug
        self._continued: Cut | None = None

    def cut(self, root: Box) -> None:
        self._walk(root)
        if self._pending:
            top = min(box.position_y for box in self._pending)
            self._open()
            self._add(Cut(top, top, []))
        if self._cuts:
            self._cuts[-1].bottom = max(self._cuts[-1].bottom, self._floor)

    def _open(self) -> CutBlock:
        """The block that the next cuts go in: a new one, unless this is within a box or table."""
        is_held = self._rigid or self._joined
        if not is_held and (not self.cut_blocks or self.cut_blocks[-1].cuts):
            self.cut_blocks.append(CutBlock())
        return self.cut_blocks[-1]

    def _add(self, cut: Cut) -> None:
        cut.leaves = [*self._pending, *cut.leaves]
        cut.keep |= cut.bottom < self._floor - HAIR
        self._pending = []
        self._cuts.append(cut)
        self.cut_blocks[-1].cuts.append(cut)
        if self._wrap_top is not None:
            self._joined = cut.bottom < self._floor - HAIR

    def _walk(self, box: Box) -> None:
        first = len(self._cuts)
        if not box.is_in_normal_flow():
            self._out_of_flow(box)
            return
        if isinstance(box, TableBox):
            self._table(box)
        elif not _separable(box):
            self._open()
            self._add(Cut(*_edges(box), [box]))
            self._note_cues(box)
        elif not box.children and not decorated(box):
            if self._wrap_top is not None and box.style["clear"] != "none":
                self._clear()
            self._note_cues(box)
        else:
            self._block(box)
        cuts = self._cuts[first:]
        if cuts and box.style["break_inside"] == "avoid":
            for cut in cuts[:-1]:
                cut.keep = True
        if cuts and box.style["break_after"] == "avoid":
            cuts[-1].keep = True
            for _, other in self.cut_blocks[-1].alternatives:
                other[-1].keep = True
        if cuts and first and box.style["break_before"] == "avoid":
            self._cuts[first - 1].keep = True

    def _note_cues(self, box: Box) -> None:
        """Record the number of the block at which each `data-cue` within the box falls."""
        for element in box.element.iter() if box.element is not None else ():
            if cue := element.get("data-cue"):
                self.cues.setdefault(
                    cue, sum(bool(cut_block.cuts) for cut_block in self.cut_blocks)
                )

    def _out_of_flow(self, box: Box) -> None:
        """Hold a float or positioned box for the next cut, or a "continued" line for its table."""
        if box.element.get("data-continued"):
            self._continued = Cut(box.position_y, box.position_y + box.margin_height(), [box])
            return
        self._pending.append(box)
        if box.is_floated():
            self._floor = max(self._floor, box.position_y + box.margin_height())
        if run_rounds.is_wrap(box):
            self._wrap_top = next(filter(run_rounds.is_wrap, self._pending)).position_y
            self.wraps.append((self._floor - self._wrap_top, int(box.element.get("data-line", 0))))

    def _clear(self) -> None:
        """End a run-round. If its text has ended first, the last cut takes the rest of it."""
        if self._pending and self._wrap_top is not None:
            self._open()
            self._add(Cut(self._wrap_top, self._floor, []))
        if (last := self._cuts[-1]).bottom < self._floor - HAIR:
            last.bottom, last.keep = self._floor, False
        self._wrap_top, self._joined = None, False

    def _children(self, children: Sequence[Box]) -> None:
        index = 0
        while index < len(children):
            if self._rigid or self._pending or not (taken := self._run_round(children, index)):
                self._walk(children[index])
                taken = 1
            index += taken

    def _run_round(self, boxes: Sequence[Box], start: int) -> int:
        """If a run-round is at `start`, cut it with its text, and offer it at lower places too.

        Returns how many boxes that took, or 0 if they must be cut one by one. The block has the
        paragraphs that the picture may come to stand beside, and any subhead that is kept with it.
        """
        wrap = boxes[start]
        if not run_rounds.is_wrap(wrap):
            return 0
        paragraphs: list[Box] = []
        stop, reach = start + 1, run_rounds.foot(wrap) + wrap.margin_height()
        for index in range(start + 1, len(boxes)):
            box = boxes[index]
            if _is_plain(box) and box.position_y < reach and not box.margin_top:
                paragraphs.append(box)
                stop = index + 1
            elif box.element is None or not box.element.get("data-cue"):
                break
        if not paragraphs or (stop < len(boxes) and _is_beside(boxes[stop], wrap)):
            return 0
        above = boxes[start - 1] if start else wrap
        lines, leading = run_rounds.lines_of(above), paragraphs[0].children[0].height
        is_headed = _is_plain(above) and above.style["break_after"] == "avoid"
        self._joined = (
            is_headed and abs(wrap.position_y - lines[0].position_y - len(lines) * leading) < HAIR
        )
        cut_block = self._open()
        head = list(cut_block.cuts)
        for box in boxes[start:stop]:
            self._joined = True
            self._walk(box)
        self._joined = False
        for strain, moved, settings in run_rounds.lowered(wrap, paragraphs):
            pairs = zip(settings, paragraphs, strict=True)
            cuts = [cut for lines, box in pairs for cut in self._lines(lines, box, floor=0)]
            beside = [cut for cut in cuts if cut.bottom > moved.position_y + HAIR]
            beside[0].leaves.insert(0, moved)
            for cut in beside:
                cut.keep |= cut.bottom < run_rounds.foot(moved) - HAIR
            cuts[-1].bottom = max(cuts[-1].bottom, run_rounds.foot(moved))
            cut_block.alternatives.append((strain, head + cuts))
        return stop - start

    def _block(self, box: BlockBox) -> None:
        was_rigid, first = self._rigid, len(self._cuts)
        boxed = decorated(box)
        if boxed or box.is_table_wrapper:
            cut_block = self._open()
            self._rigid = True
            if boxed:
                cut_block.backdrops.append(box)
        if box.children and isinstance(box.children[0], LineBox):
            self._paragraph(box)
        else:
            self._children(box.children)
        if boxed:
            top, bottom = _edges(box)
            if len(self._cuts) == first:
                self._add(Cut(top, bottom, []))
            self._cuts[first].top = min(self._cuts[first].top, top)
            self._cuts[-1].bottom = max(self._cuts[-1].bottom, bottom)
        self._rigid = was_rigid
        if not was_rigid and len(self._cuts) > first and switched_on(box.style, "give"):
            self.cut_blocks[-1].give = True

    def _paragraph(self, box: Box) -> None:
        cut_block = self._open()
        lines = [line for line in box.children if line.height or line.children]
        if not lines:
            return
        markers, floor = self._pending, self._floor
        earlier, cut_block.alternatives = list(cut_block.cuts), []  # beside the same run-round
        for child in lines[0].children:
            if not isinstance(child, TextBox) and child.is_floated():
                self._floor = max(self._floor, child.position_y + child.margin_height())
        for cut in self._lines(lines, box, self._floor):
            self._add(cut)
        if not self._rigid:
            for strain, other in getattr(lines[0], "alternatives", ()):
                # They stayed where they were set, while the block may have been moved since.
                drop = lines[0].position_y - other[0].position_y
                for line in other:
                    line.position_y += drop
                    for child in line.children:
                        if hasattr(child, "set_text"):
                            child.position_y += drop
                cuts = self._lines(other, box, self._floor)
                cuts[0].leaves[:0] = markers
                if min(cuts[-1].bottom, self._cuts[-1].bottom) >= floor - HAIR:  # clear of floats
                    cut_block.alternatives.append((strain, earlier + cuts))

    def _lines(self, lines: Sequence[Box], box: Box, floor: float) -> list[Cut]:
        orphans, widows = box.style["orphans"], box.style["widows"]
        cuts = []
        for count, line in enumerate(lines, 1):
            bottom = line.position_y + line.height
            stranded = count < orphans or len(lines) - count < widows or bottom < floor - HAIR
            cuts.append(Cut(line.position_y, bottom, [line], stranded and count < len(lines)))
        return cuts

    def _table(self, table: TableBox) -> None:
        """Cut a table by rows, and record its header for repeating if that is short enough."""
        cut_block, first = self._open(), len(self._cuts)
        if decorated(table) and table.style["border_collapse"] != "collapse":
            cut_block.backdrops.append(table)
        header, number = -1, 0
        for group in table.children:
            start = len(self._cuts)
            for row in group.children:
                background = RowBackground(table, group, row, number)
                number += 1
                spanning = [_edges(cell)[1] for cell in row.children if cell.rowspan > 1]
                self._floor = max([self._floor, *spanning])
                cuts = self._row(row)
                if len(cuts) == 1:
                    cuts[0].leaves.insert(0, background)
                else:
                    cut_block.backdrops.append(background)
                cuts[-1].keep = row.style["break_after"] == "avoid"
                for cut in cuts:
                    cut.header = header
                    self._add(cut)
            cuts = self._cuts[start:]
            if not group.is_header:
                if len(cuts) > 3:  # a lone row is a widow too
                    cuts[0].keep = cuts[-2].keep = True
            elif (
                cuts
                and len(cuts) == len(group.children)
                and group.height < TALL_HEADER * self.depth
            ):
                for cut in cuts:
                    cut.keep = True
                header = len(self.headers)
                self.headers.append([self._continued, *cuts] if self._continued else cuts)
        self._continued = None
        if len(self._cuts) > first:
            self._cuts[first].top = min(self._cuts[first].top, _edges(table)[0])
            self._cuts[-1].bottom = max(self._cuts[-1].bottom, _edges(table)[1])
            self._cuts[-1].keep = False

    def _row(self, row: TableRowBox) -> list[Cut]:
        """One cut for a row or, if it is tall, one for each band between its cells' lines."""
        top, bottom = row.position_y, row.position_y + row.height
        leaves = [leaf for cell in row.children for leaf in _contents(cell)]
        if row.height <= TALL_ROW * self.depth:
            return [Cut(top, bottom, [*leaves])]
        bands: list[list[Box]] = [[]]
        edges = [top, top]
        for leaf in sorted(leaves, key=lambda leaf: leaf.position_y):
            if bands[-1] and leaf.position_y >= edges[-1] - HAIR:
                bands.append([])
                edges.append(edges[-1])
            bands[-1].append(leaf)
            edges[-1] = max(edges[-1], leaf.position_y + leaf.margin_height())
        edges[-1] = bottom
        for band in bands:  # back into reading order
            band.sort(key=lambda leaf: leaf.position_x)
        return [Cut(edges[i], edges[i + 1], [*band]) for i, band in enumerate(bands)]


def _contents(parent: Box) -> list[Box]:
    """The lines and indivisible boxes within a cell."""
    found = []
    for child in parent.children:
        opens = _separable(child) and not decorated(child) and not child.is_table_wrapper
        found += _contents(child) if opens else [child]
    return found
