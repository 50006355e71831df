"""Builds a paragraph's line boxes from the breaks that `line_breaking` chooses.

A line's text goes in one text box, however many styles it has, and only an inline picture or block
starts another. The box carries a `SetText`, with the words and justification, to `text_painting`.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from weasyprint.formatting_structure.boxes import (
    Box,
    InlineBox,
    LineBox,
    TextBox,
)
from weasyprint.layout import LayoutContext
from weasyprint.layout.inline import atomic_box
from weasyprint.layout.percent import resolve_one_percentage, resolve_percentages

from pipeline.galley import line_breaking
from pipeline.galley.hyphenation import BreakKind
from pipeline.galley.line_breaking import Break
from pipeline.galley.weasy import run_rounds
from pipeline.galley.weasy.fonts import HANGS_LEFT, HANGS_RIGHT, FontCache, switched_on
from pipeline.galley.weasy.paragraph import Paragraph, TextRun, UnsupportedError

TYPED_HYPHEN = re.compile(r"[-‐](?!\S)")
GAPING = 3.2  # word spaces: a line beside a run-round is left short, if each would be wider
ALIGNMENTS = {"center": 0.5, "right": 1.0, "end": 1.0}
NO_EDGES = {
    name.format(side): 0
    for name in ("margin_{}", "padding_{}", "border_{}_width")
    for side in ("top", "right", "bottom", "left")
}


class RunOnLine(NamedTuple):
    """The part of a run that falls on one line."""

    run: TextRun
    words: list[str]
    x: float
    width: float


@dataclass(slots=True)
class SetText:
    """Runs that follow one another on a line, and how they are justified."""

    pieces: list[RunOnLine]
    flex: float = 0  # the share by which letters are widened
    slack: float = 1  # what word spaces are multiplied by
    word_ends: bool = True
    initial: tuple[TextBox, float, float] | None = None  # a drop cap's text box, and its offset


class Surroundings(NamedTuple):
    """What WeasyPrint passes along while it lays out a block."""

    context: LayoutContext
    block: Box
    absolute: list[Box]
    fixed: list[Box]


def paragraph_of(box: LineBox, font_cache: FontCache, around: Surroundings | None) -> Paragraph:
    """The `Paragraph` of a line box. It is kept, unless it has objects that must be sized again."""

    def lay_out(child: Box) -> Box:
        assert around
        child.position_x = child.position_y = 0
        resolve_percentages(child, around.block)
        context, block, absolute, fixed = around
        sized: Box = atomic_box(context, child, 0, None, block, absolute, fixed)
        return sized

    paragraph: Paragraph | None = getattr(box, "paragraph", None)
    if paragraph is None or paragraph.has_objects:
        paragraph = box.paragraph = Paragraph(box.children, font_cache, lay_out if around else None)
    return paragraph


def set_lines(box: LineBox, y: float, font_cache: FontCache, around: Surroundings) -> list[LineBox]:
    """The paragraph's lines. The first carries any other settings as `alternatives`."""
    style = box.style
    if style["direction"] != "ltr" or not style["font_size"]:
        raise UnsupportedError
    paragraph = paragraph_of(box, font_cache, around)
    if not paragraph.text.strip(" "):
        raise UnsupportedError
    box.__dict__.update(NO_EDGES)
    resolve_one_percentage(box, "text_indent", around.block.width)
    floats = [each for each in around.context.excluded_shapes if run_rounds.foot(each) > y]
    set_beside = partial(_set_beside, box, paragraph, font_cache, around.block)
    lines = set_beside(floats, y)
    for setting in (lines, *(other for _, other in lines[0].alternatives)):
        _attach_drop_cap(setting[0], around.context)
    if any(map(run_rounds.is_wrap, floats)):
        _move_marker(box, lines[0], floats, around)
    if not paragraph.has_objects and all(map(run_rounds.is_wrap, floats)):
        lines[0].set_beside = set_beside
    return lines


def _set_beside(
    box: LineBox,
    paragraph: Paragraph,
    font_cache: FontCache,
    block: Box,
    floats: list[Box],
    y: float,
) -> list[LineBox]:
    """A paragraph's lines from `y` down, in the room that these floats leave."""
    style = box.style
    font = font_cache.font(style)
    slots = _line_slots(box, y, font.height, block, floats)
    justify = style["text_align_all"] == "justify"
    segments = list(paragraph.segments(justify, min(width for _, width in slots) + 0.01))
    rules = font_cache.justification if justify else line_breaking.FREE_HYPHENS
    if rules.counts_all and TYPED_HYPHEN.search(paragraph.text):
        segments = [_with_typed_hyphens(breaks, paragraph.text) for breaks in segments]
    builder = _LineBuilder(box, paragraph, font.height, font.baseline, justify, rules.shrink, slots)
    if any(map(run_rounds.is_wrap, floats)):
        builder.narrow = block.width - box.text_indent - 1
    lines: list[LineBox] = []
    alternatives = []
    for breaks in segments:
        widths = [width for _, width in slots[min(len(lines), len(slots) - 1) :]]
        switches = (switched_on(style, name) for name in ("balance", "fit"))
        measure = line_breaking.Measure(widths, font.size, justify, rules, *switches)
        best, *others = line_breaking.fit(breaks, measure)
        if justify and len(segments) == 1 and not paragraph.has_objects:
            alternatives = [
                (other.strain, list(builder.lines([breaks[i] for i in other.breaks], 0, y)))
                for other in others
                if len(other.breaks) > len(slots) or len(slots) <= 2
            ]
        top = lines[-1].position_y + lines[-1].height if lines else y
        lines += builder.lines([breaks[i] for i in best.breaks], len(lines), top)
    lines[0].alternatives = alternatives
    return lines


def _with_typed_hyphens(breaks: list[Break], text: str) -> list[Break]:
    """The breaks, with those after a word like "pre-" marked as ending in a hyphen."""
    return [
        point._replace(kind=BreakKind.OWN_HYPHEN)
        if point.kind == BreakKind.SPACE and TYPED_HYPHEN.match(text, max(point.end - 1, 0))
        else point
        for point in breaks
    ]


def _attach_drop_cap(line: Box, context: LayoutContext) -> None:
    """Have a line paint the drop cap that floats beside it, so that its word reads whole."""
    first = getattr(line.children[0], "set_text", None) if line.children else None
    cap = context.excluded_shapes[-1] if context.excluded_shapes else None
    if not (first and cap and cap.element.get("data-initial")):
        return
    if line.element is None or cap.element not in line.element or first.pieces[0].run.width:
        return
    for letter in cap.descendants():
        if isinstance(letter, TextBox) and hasattr(letter, "set_text"):
            letter.painted_with_word = True
            drop = letter.position_y + letter.baseline - line.position_y - line.baseline
            first.initial = (letter, letter.position_x - line.children[0].position_x, drop)


def _move_marker(box: LineBox, line: LineBox, floats: list[Box], around: Surroundings) -> None:
    """Move a list item's marker aside with its first line, where a run-round has moved that."""
    block, marker = around.block, around.absolute[-1] if around.absolute else None
    if marker and box.element is not None and marker.element in box.element:
        x, _ = run_rounds.slot(block, floats, line.position_y, line.position_y + line.height)
        marker.translate(x - block.content_box_x(), 0)


def _line_slots(
    box: LineBox, y: float, height: float, block: Box, floats: list[Box]
) -> list[tuple[float, float]]:
    """The left edge and width of each line, as far as floats and the indent make them differ."""
    left, floor = block.content_box_x(), max(map(run_rounds.foot, floats), default=y)
    slots = []
    while height and y + 1e-3 < floor:
        slots.append(run_rounds.slot(block, floats, y, y + height))
        y += height
    slots += [(left, block.width)] * (1 if slots else 2)
    slots[0] = (slots[0][0] + box.text_indent, slots[0][1] - box.text_indent)
    return slots


@dataclass(slots=True)
class _LineBuilder:
    """Builds the line boxes of one paragraph, for any choice of breaks."""

    box: LineBox
    paragraph: Paragraph
    height: float
    baseline: float
    justify: bool
    shrink: float
    slots: list[tuple[float, float]]
    narrow: float = 0  # a line of less than this width is beside a run-round

    def lines(self, breaks: list[Break], number: int, y: float) -> Iterator[LineBox]:
        """The lines between these breaks. The first is line `number`, with its top at `y`."""
        for count, (start, end) in enumerate(pairwise(breaks), number):
            x, width = self.slots[min(count, len(self.slots) - 1)]
            line = self._line(start, end, x, width, last=end is breaks[-1])
            line.translate(0, y)
            y += line.height
            yield line

    def _parts(self, start: int, end: Break) -> list[tuple[TextRun, list[str], float, float]]:
        """Each run's words on this line, with the widths of their letters and their spaces."""
        parts: list[tuple[TextRun, list[str], float, float]] = []
        for run in self.paragraph.runs:
            stop = run.start + len(run.text)
            if run.start >= end.end:
                break
            if stop <= start:
                continue
            if run.width is not None:
                parts.append((run, [], run.width, 0.0))
                continue
            words = run.text[max(start - run.start, 0) : end.end - run.start].split(" ")
            if end.kind == BreakKind.HYPHEN and stop >= end.end:
                words[-1] += run.font.hyphen
            letters = sum([word.width for word in map(run.font.word, words)])
            parts.append((run, words, letters, run.font.space * (len(words) - 1)))
        return parts

    def _line(self, start: Break, end: Break, x: float, width: float, last: bool) -> LineBox:
        """One line, justified or aligned, with its top at 0."""
        parts = self._parts(start.resume, end)
        letters = sum([natural for _, words, natural, _ in parts if words])
        spaces = sum([part[3] for part in parts])
        is_narrow = width < self.narrow
        if self.justify and parts:
            (opening, first, _, _), (closing, final, _, _) = parts[0], parts[-1]
            left = opening.font.hang(first[0][:1], HANGS_LEFT) if first else 0
            right = closing.font.hang(final[-1][-1:], HANGS_RIGHT) if final else 0
            x, width = x - left, width + left + right
        gap = width - spaces - sum([part[2] for part in parts])
        flex, slack = 0.0, 1.0
        if self.justify and (gap < 0 or not last):
            flex = line_breaking.adjust(gap, spaces, letters, self.shrink)
            slack = max(1 + (gap - flex * letters) / spaces, 0.6) if spaces else 1
            if is_narrow and slack > GAPING:
                slack = 1.5
        else:
            x += max(gap, 0) * ALIGNMENTS.get(self.box.style["text_align_all"], 0)

        above, below = self._extent([part[0] for part in parts])
        children: list[Box] = []
        text = None
        origin = x
        for run, words, natural, spacing in parts:
            advance = natural * (1 + flex) + spacing * slack if words else natural
            if isinstance(run.box, TextBox):
                if text is None:
                    text = self._text_box(SetText([], flex, slack, end.end < end.resume or last))
                    text.position_x, text.baseline, text.height = x, above, above + below
                    children.append(text)
                text.set_text.pieces.append(RunOnLine(run, words, x - text.position_x, advance))
                text.width = x + advance - text.position_x
            elif not isinstance(run.box, InlineBox):
                text = None
                run.box.translate(
                    x - run.box.position_x, above - run.rise - run.box.baseline - run.box.position_y
                )
                children.append(run.box)
            x += advance
        line = self.box.copy_with_children(children)
        line.position_x, line.position_y = origin, 0
        line.width, line.height, line.baseline = x - origin, above + below, above
        line.margin_top = line.margin_bottom = 0
        line.ends_in = None if last else end.kind
        return line

    def _extent(self, runs: list[TextRun]) -> tuple[float, float]:
        """A line's height above and below its baseline.

        Only taller leading or a tall object deepens a line: a change of face never does.
        """
        above, below = self.baseline, self.height - self.baseline
        for run in runs:
            if isinstance(run.box, TextBox | InlineBox):
                if run.font.height <= self.height + 1e-3:
                    continue
                height, baseline = run.font.height, run.font.baseline
            else:
                height, baseline = run.box.margin_height(), run.box.baseline
            above = max(above, baseline + run.rise)
            below = max(below, height - baseline - run.rise)
        return above, below

    def _text_box(self, set_text: SetText) -> TextBox:
        box = self.box
        text = TextBox(box.element_tag, box.style, box.element, " ")
        text.__dict__.update(NO_EDGES, position_y=0, set_text=set_text)
        return text
