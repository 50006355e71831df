"""The room that floats leave for lines, and the other places at which a run-round may stand.

A run-round is a float with `data-wrap`. It and the lines beside it cannot be parted, so one that
falls at the foot of a column would leave a hole as deep as itself. Its text is therefore also set
with the picture two lines lower, three lines lower, and so on. Make-up takes one of those settings
when that fills the column, and the picture then heads the next.
"""

from collections.abc import Iterator, Sequence
from math import ceil, floor

from weasyprint.formatting_structure.boxes import BlockReplacedBox, Box, LineBox

HAIR = 1e-3
LOWERED_STRAIN, STRAIN_A_LINE = 1.2, 0.02
MOST_LOWERED = 24  # lines
Slot = tuple[float, float]  # a line's left edge and width


def is_wrap(box: Box) -> bool:
    return bool(box.is_floated() and box.element.get("data-wrap"))


def foot(box: Box) -> float:
    return box.position_y + box.margin_height()


def slot(block: Box, floats: Sequence[Box], top: float, bottom: float) -> Slot:
    """The part of a block's measure that floats leave free between two heights.

    A run-round takes its width off the line, so that a list or quotation keeps its indent. Lines
    may use the margin over it, which parts it from one at the other side.
    """
    left = start = block.content_box_x()
    right = end = left + block.width
    for box in floats:
        head = box.border_box_y() if is_wrap(box) else box.position_y
        if head < bottom - HAIR and foot(box) > top + HAIR:
            if box.style["float"] in ("left", "inline-start"):
                edge = box.position_x + box.margin_width()
                left = max(left, start + _reach(box, top, bottom) if is_wrap(box) else edge)
            else:
                edge = box.position_x
                right = min(right, end - _reach(box, top, bottom) if is_wrap(box) else edge)
    return left, right - left


def _reach(wrap: Box, top: float, bottom: float) -> float:
    """How far into the column a run-round reaches between two heights, with its stand-off."""
    contour, stand_off = wrap.element.get("data-contour"), wrap.margin_width() - wrap.width
    pictures = (box for box in wrap.descendants() if isinstance(box, BlockReplacedBox))
    if not contour or not (picture := next(pictures, None)) or not picture.height:
        return wrap.margin_width()
    under = picture.content_box_y() + picture.height
    has_caption = wrap.content_box_y() + wrap.height > under + 1
    if has_caption and bottom > under:
        return wrap.margin_width()
    shares = list(map(float, contour.split()))
    first, last = (
        (y - picture.content_box_y()) / picture.height * len(shares)
        for y in (top - stand_off / 3, bottom + stand_off / 3)
    )
    share = max(shares[max(floor(first), 0) : max(ceil(last), 0)], default=0)
    return share * wrap.width + stand_off if share else 0


def lines_of(box: Box) -> list[LineBox]:
    """The lines of a plain paragraph that can be set again, or none if the box is anything else."""
    lines = getattr(box, "children", ())
    return list(lines) if lines and hasattr(lines[0], "set_beside") else []


def lowered(
    wrap: Box, paragraphs: Sequence[Box]
) -> Iterator[tuple[float, Box, list[list[LineBox]]]]:
    """Settings of these paragraphs with the run-round lower: a strain, the float and the lines.

    None is offered that would leave more blank lines beside the picture than the first setting did.
    """
    first, last = lines_of(paragraphs[0])[0], lines_of(paragraphs[-1])[-1]
    blank = max(foot(wrap) - last.position_y - last.height, 0)
    for count in range(1, min(ceil(wrap.margin_height() / first.height) + 2, MOST_LOWERED) + 1):
        moved = wrap.deepcopy()
        moved.translate(0, count * first.height)
        settings, y = [], first.position_y
        for paragraph in paragraphs:
            settings.append(lines := lines_of(paragraph)[0].set_beside([moved], y))
            y = lines[-1].position_y + lines[-1].height
        if foot(moved) > y + blank + HAIR or moved.position_y > y - first.height:
            return
        yield LOWERED_STRAIN + STRAIN_A_LINE * count, moved, settings
