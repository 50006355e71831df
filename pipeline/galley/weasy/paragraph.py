"""A paragraph's inline boxes, flattened to runs of text and the places where lines may end."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from weasyprint.formatting_structure.boxes import (
    Box,
    InlineBlockBox,
    InlineBox,
    InlineReplacedBox,
    TextBox,
)

from pipeline.galley.hyphenation import HYPHENS, BreakKind
from pipeline.galley.line_breaking import Break
from pipeline.galley.weasy.fonts import HANGS_LEFT, HANGS_RIGHT, FontCache, SizedFont

OBJECT = "\ufffc"
RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\u200f\u202b\u202e\ufb1d-\ufdff\ufe70-\ufefc]")
_break = partial(tuple.__new__, Break)  # in half the time of Break(), for each of every word's


class UnsupportedError(Exception):
    """This paragraph needs something that only WeasyPrint's own line breaker does."""


@dataclass(slots=True)
class TextRun:
    """Text in one style; or, with a width of its own, an object, a field or a bare space."""

    start: int
    text: str
    box: Box
    font: SizedFont
    rise: float
    width: float | None = None
    wraps: bool = True


def decorated(box: Box) -> bool:
    """Whether a box has a background, shadow or border to paint."""
    style = box.style
    known: bool | None = getattr(style, "decorated", None)
    if known is None:
        colour = style["background_color"]
        known = style.decorated = bool(
            colour == "currentcolor"
            or colour.alpha
            or style["background_image"][0][0] != "none"
            or style["box_shadow"]
            or any(style[f"border_{side}_width"] for side in ("top", "right", "bottom", "left"))
        )
    return known


class Paragraph:
    """The runs of a paragraph. It raises UnsupportedError for what we cannot set."""

    def __init__(
        self, children: Sequence[Box], font_cache: FontCache, lay_out: Callable[[Box], Box] | None
    ) -> None:
        """`lay_out` sizes an inline picture or block; without it they are unsupported."""
        self.runs: list[TextRun] = []
        self.has_objects = False
        self._font_cache, self._lay_out = font_cache, lay_out
        self._length = 0
        self._gather(children, 0.0)
        self._lay_out = None  # it refers to the box that keeps this, and cycles are slow to free
        self.text = "".join(run.text for run in self.runs)
        if RIGHT_TO_LEFT.search(self.text):
            raise UnsupportedError

    def _add(self, text: str, box: Box, rise: float, width: float | None = None) -> None:
        wraps = box.style["white_space"] != "nowrap"
        font = self._font_cache.font(box.style)
        self.runs.append(TextRun(self._length, text, box, font, rise, width, wraps))
        self._length += len(text)

    def _gather(self, children: Sequence[Box], rise: float) -> None:
        """Flatten inline boxes into runs. `rise` is how far they stand above the baseline."""
        for child in children:
            style = child.style
            if isinstance(child, TextBox):
                if style["white_space"] not in ("normal", "nowrap", "pre-line"):
                    raise UnsupportedError
                if not style["font_size"]:
                    continue
                if child.element.get("data-field"):
                    width = self._font_cache.font(style).word(child.text).width
                    self._add(OBJECT, child, rise, width)
                elif child.text:
                    self._add(child.text, child, rise)
                continue
            shift = 0 if style["vertical_align"] == "baseline" else style["vertical_align"]
            if isinstance(shift, str) or not child.is_in_normal_flow() or child.is_leader:
                raise UnsupportedError
            if isinstance(child, InlineBox):
                if decorated(child) or style["position"] != "static" or style["opacity"] < 1:
                    raise UnsupportedError
                self._pad(child, "left")
                self._gather(child.children, rise + shift)
                self._pad(child, "right")
            elif self._lay_out and isinstance(child, InlineReplacedBox | InlineBlockBox):
                self.has_objects = True
                sized = self._lay_out(child)
                self._add(OBJECT, sized, rise + shift, sized.margin_width())
            else:
                raise UnsupportedError

    def _pad(self, box: Box, side: str) -> None:
        """Add an inline box's margin and padding on one side, as runs with only a width."""
        for length in (box.style[f"margin_{side}"], box.style[f"padding_{side}"]):
            if getattr(length, "unit", None) != "px":
                raise UnsupportedError
            if length.value:
                self._add(OBJECT, box, 0, length.value)

    def segments(self, hang: bool, widest: float = 1e9) -> Iterator[list[Break]]:
        """The possible breaks, with a start and an end, of each part between forced line ends.

        With `hang`, lengths leave out punctuation that may hang outside the measure. A word wider
        than `widest` may be cut anywhere.
        """
        x = spaces = 0.0
        breaks = [Break(0, 0, 0, 0, 0, 0, BreakKind.SPACE)]
        overhang, plain = 0.0, BreakKind.SPACE
        for run in self.runs:
            offset, font = run.start, run.font
            if run.width is not None:
                x, overhang = x + run.width, 0.0
                continue
            for segment, text in enumerate(run.text.split("\n")):
                if segment:
                    yield _closed(breaks, offset, x - overhang, spaces)
                    offset += 1
                    breaks = [Break(offset, offset, x, x, spaces, spaces, BreakKind.SPACE)]
                for count, word in enumerate(text.split(" ")):
                    if count:
                        space = font.space
                        end, x_end, spaces_end = offset, x - overhang, spaces
                        if doubled := breaks[-1].resume == offset:
                            end, _, x_end, _, spaces_end, _, _ = breaks.pop()
                        offset, x, spaces = offset + 1, x + space, spaces + space
                        if run.wraps or doubled:
                            breaks.append(
                                _break((end, offset, x_end, x, spaces_end, spaces, plain))
                            )
                    if not word:
                        continue
                    if hang and word[0] in HANGS_LEFT and breaks[-1].resume == offset:
                        inset = font.hang(word[0], HANGS_LEFT)
                        breaks[-1] = breaks[-1]._replace(x_resume=x + inset)
                    width = font.word(word).width
                    points = font.divisions(word) if run.wraps else []
                    if width > widest:
                        natural = {at: kind for at, _, _, kind in points}
                        anywhere = dict.fromkeys(range(1, len(word)), BreakKind.FORCED)
                        points = font.divide(word, sorted((anywhere | natural).items()))
                    for at, before, after, kind in points:
                        if hang and kind in HYPHENS:
                            before -= font.hang("-", HANGS_RIGHT)
                        at += offset
                        breaks.append(_break((at, at, x + before, x + after, spaces, spaces, kind)))
                    offset, x = offset + len(word), x + width
                    hangs = hang and word[-1] in HANGS_RIGHT
                    overhang = font.hang(word[-1], HANGS_RIGHT) if hangs else 0.0
        if breaks[0].resume < len(self.text):
            yield _closed(breaks, len(self.text), x - overhang, spaces)

    def widths(self, narrowest: bool, anywhere: bool) -> Iterator[float]:
        """The width of each line if none were broken, or if all that cleanly can be were."""
        for breaks in self.segments(hang=False, widest=0 if anywhere else 1e9):
            inner = [
                point for point in breaks[1:-1] if narrowest and point.kind != BreakKind.HYPHEN
            ]
            for start, end in pairwise([breaks[0], *inner, breaks[-1]]):
                yield end.x_end - start.x_resume


def _closed(breaks: list[Break], offset: int, x: float, spaces: float) -> list[Break]:
    """The breaks, with one at the end of the segment."""
    if len(breaks) > 1 and breaks[-1].resume == offset:  # it ends in a space
        return breaks
    return [*breaks, Break(offset, offset, x, x, spaces, spaces, BreakKind.SPACE)]
