"""Paints each cut, and makes a slug of what was recorded."""

from collections.abc import Sequence
from typing import TypeGuard

from msgspec.structs import replace
from weasyprint.anchors import gather_anchors
from weasyprint.draw import draw_background, draw_inline_level, draw_stacking_context, draw_table
from weasyprint.draw.border import draw_border
from weasyprint.formatting_structure.boxes import Box, LineBox, ParentBox, TextBox
from weasyprint.layout import LayoutContext
from weasyprint.layout.background import layout_box_backgrounds
from weasyprint.stacking import StackingContext

from pipeline.galley.hyphenation import HYPHENS, BreakKind
from pipeline.galley.weasy.cutting import Cut, CutBlock, RowBackground
from pipeline.galley.weasy.fonts import switched_on
from pipeline.galley.weasy.paint_log import in_points
from pipeline.galley.weasy.paragraph import decorated
from pipeline.galley.weasy.recording import Recording, RecordingStream
from pipeline.galley.weasy.run_rounds import foot, is_wrap
from pipeline.galley.weasy.text_painting import paint_text
from pipeline.model.galley import (
    Anchor,
    Area,
    Art,
    Backdrop,
    Block,
    Setting,
    Slug,
)
from pipeline.support.lengths import POINTS_PER_PIXEL

BASELINE = 0.75  # how far down its grid line every gridded baseline sits, whatever the face
OVERHANG = 4  # points that hanging punctuation may take


def _points(pixels: float) -> float:
    return round(pixels * POINTS_PER_PIXEL, 3)


def _all_set_text(boxes: Sequence[Box]) -> TypeGuard[Sequence[TextBox]]:
    return all(hasattr(box, "set_text") for box in boxes)


class SlugPainter:
    """Paints the cuts of one galley, each with its own top as the origin, and notes misfits."""

    def __init__(
        self, stream: RecordingStream, page: Box, context: LayoutContext, leading: float
    ) -> None:
        self.stream, self.page, self.context = stream, page, context
        self.leading = leading / POINTS_PER_PIXEL
        self.overset: list[int] = []  # source lines whose text leaves its frame
        self.missing: list[tuple[int, str]] = []
        self.forced = False  # a word was cut because it is wider than its line
        self._anchored: set[Anchor] = set()
        self._columns: list[Area] = []  # those that a style makes in the slug being painted
        self._backdrop_art: list[Art] = []  # in the backdrops of the block being painted

    def blocks(self, cut_blocks: list[CutBlock]) -> tuple[Block, ...]:
        """Paint each block in all its settings. A named anchor goes to the first slug with it."""
        blocks = []
        end = 0.0
        for cut_block in cut_blocks:
            if not (cuts := cut_block.cuts):
                continue
            top = cuts[0].top
            seen = self._anchored
            settings = []
            for strain, other in cut_block.alternatives:
                other[-1].keep = cuts[-1].keep
                self._anchored = set(seen)
                settings.append(Setting(self._slugs(other), strain=strain))
            self._anchored = seen
            backdrops = tuple(self._backdrop(box, top) for box in cut_block.backdrops)
            settings.insert(0, Setting(self._slugs(cuts), backdrops))
            gridded = (leaf for cut in cuts for leaf in cut.leaves if self._on_grid(leaf))
            grid = next((_points(line.position_y - top) for line in gridded), None)
            blocks.append(Block(tuple(settings), _points(max(top - end, 0)), grid, cut_block.give))
            end = cuts[-1].bottom
        return tuple(blocks)

    def header(self, cuts: list[Cut]) -> Slug:
        """The rows to repeat, as one slug. A repeat is no part of the text or its structure."""
        height = 0.0
        for cut in cuts:
            self._paint(cut, cut.top - height)
            height += cut.bottom - cut.top
        return Slug(0, _points(height), marks=tuple(self.stream.flush().marks))

    def _slugs(self, cuts: list[Cut]) -> tuple[Slug, ...]:
        slugs = []
        for cut in cuts:
            self._columns = []
            self._paint(cut, cut.top)
            seen = self.stream.flush()
            art, self._backdrop_art = (*self._backdrop_art, *seen.art), []
            wraps = (box for box in cut.leaves if isinstance(box, Box) and is_wrap(box))
            self._inspect(seen, _points(max([cut.bottom, *map(foot, wraps)]) - cut.top))
            if cut.leaves and cut.leaves[0] is self.page.children[0]:  # even if it prints nothing
                elements = self.stream.elements.values()
                seen.anchors = {anchor: None for within in elements for anchor in within.anchors}
            anchors = tuple(anchor for anchor in seen.anchors if anchor not in self._anchored)
            self._anchored.update(anchor for anchor in anchors if anchor.name)
            ending = getattr(cut.leaves[-1], "ends_in", None) if cut.leaves else None
            slugs.append(
                Slug(
                    top=_points(cut.top - cuts[0].top),
                    bottom=_points(cut.bottom - cuts[0].top),
                    keep=cut.keep,
                    hyphen=ending in HYPHENS,
                    header=cut.header,
                    calls=seen.calls,
                    right=round(max([box[2] for box in seen.reach], default=0), 2),
                    line=next((line for line, _ in seen.text if line), 0),
                    text=tuple(seen.text),
                    anchors=anchors,
                    links=tuple(seen.links),
                    marks=tuple(seen.marks),
                    art=art,
                    areas=tuple(Area(*box[:4]) for box in seen.reach) if art else (),
                    columns=tuple(self._columns) if art else (),
                )
            )
        return tuple(slugs)

    def _inspect(self, seen: Recording, height: float) -> None:
        """Note missing glyphs, and text that lies outside its slug."""
        width = _points(self.page.width)
        self.missing += seen.missing
        for left, top, right, bottom, line in seen.reach:
            if left < -OVERHANG or right > width + OVERHANG or top > height or bottom < 0:
                self.overset.append(line)

    def _on_grid(self, leaf: Box | RowBackground) -> TypeGuard[LineBox]:
        return isinstance(leaf, LineBox) and switched_on(leaf.style, "grid")

    def _paint(self, cut: Cut, origin: float) -> None:
        """Paint a cut: lines of plain text directly, and anything else through WeasyPrint."""
        for leaf in cut.leaves:
            if isinstance(leaf, RowBackground):
                self._paint_row(leaf, origin)
                continue
            rise = origin
            if self._on_grid(leaf):
                rise += leaf.baseline - leaf.height + (1 - BASELINE) * self.leading
                if not _all_set_text(leaf.children):  # an object may hang whole lines below it
                    rise += (leaf.height - leaf.baseline) // self.leading * self.leading
            self.forced |= getattr(leaf, "ends_in", None) == BreakKind.FORCED
            if isinstance(leaf, LineBox) and _all_set_text(leaf.children):
                for child in leaf.children:
                    baseline = child.position_y + child.baseline - rise
                    paint_text(self.stream, child.set_text, child.position_x, baseline)
            else:
                leaf.translate(0, -rise)
                self._paint_box(leaf)
                leaf.translate(0, rise)

    def _paint_box(self, box: Box) -> None:
        layout_box_backgrounds(self.page, box, self.context.get_image_from_uri)
        gather_anchors(box, {}, [], [], {None: []})  # it also works out transforms
        for inner in box.descendants(placeholders=True):
            self.forced |= getattr(inner, "ends_in", None) == BreakKind.FORCED
            if inner.style["overflow"] != "visible":
                self._check_clip(inner)
            if inner.is_column:
                x, y = inner.position_x, inner.position_y
                self._columns.append(in_points((x, y, x + inner.width, y + inner.height)))
        stack = StackingContext.from_box(box, self.page)
        draw_stacking_context(self.stream, stack)
        if isinstance(box, LineBox):
            draw_inline_level(self.stream, self.page, stack.box)

    def _check_clip(self, box: Box) -> None:
        """Note text that a box clips, which is as lost as text that was never painted."""
        right = box.padding_box_x() + box.padding_width()
        bottom = box.padding_box_y() + box.padding_height()
        for text in box.descendants(placeholders=True):
            if isinstance(text, TextBox) and (
                text.position_x + text.width > right + OVERHANG
                or text.position_y + text.baseline > bottom
            ):
                self.overset.append(self.stream.elements[text.element].line)

    def _paint_row(self, background: RowBackground, origin: float) -> None:
        """Paint a row's tints and rules, by drawing a table of that row alone, emptied."""
        table, row = background.table, background.row
        ruled = table.style["border_collapse"] == "collapse"
        if not (ruled or any(map(decorated, (background.group, row, *row.children)))):
            return
        row = row.copy_with_children([cell.copy_with_children([]) for cell in row.children])
        group = background.group.copy_with_children([row])
        group.is_header = group.is_footer = False
        table = table.copy_with_children([group])
        table.column_groups, table.skipped_rows = (), background.number
        table.translate(0, -origin)
        if not ruled:  # its own tint and border are a backdrop
            table.border_top_width = table.border_bottom_width = 0
            table.border_left_width = table.border_right_width = 0
        layout_box_backgrounds(self.page, table, self.context.get_image_from_uri)
        table.background = None
        draw_table(self.stream, table)

    def _backdrop(self, box: ParentBox | RowBackground, block_top: float) -> Backdrop:
        """Paint the background and border of a box or row, without what it holds."""
        if isinstance(box, RowBackground):
            top, height = box.row.position_y, box.row.height
            self._paint_row(box, top)
        else:
            top, height = box.border_box_y(), box.border_height()
            bare = box.copy_with_children([])
            bare.position_y -= top
            layout_box_backgrounds(self.page, bare, self.context.get_image_from_uri, False)
            draw_background(self.stream, bare.background)
            draw_border(self.stream, bare)
        seen, drop = self.stream.flush(), _points(top - block_top)
        self._backdrop_art += [
            replace(art, seen=art.seen.shifted(0, drop), room=art.room.shifted(0, drop))
            for art in seen.art
        ]
        ops = b"\n".join(mark.ops for mark in seen.marks)
        return Backdrop(drop, _points(top + height - block_top), ops)
