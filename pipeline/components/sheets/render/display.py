"""A sheet as displays: one for each page, or for each leaf if its counters have backs."""

from collections import Counter
from dataclasses import replace
from functools import partial
from math import ceil
from typing import TYPE_CHECKING, Any

from pipeline.components.counters.render import at_home
from pipeline.components.sheets.model import Sheet
from pipeline.components.sheets.render.imposition import Leaf, Room, impose
from pipeline.components.sheets.render.pieces import SheetCounter, pieces_of
from pipeline.model.copy import Exhibit
from pipeline.render import exhibits, wording
from pipeline.render.display import PLACING, Display, Trial, check_options, placing
from pipeline.source import Node, plain_text

if TYPE_CHECKING:
    from pipeline.render.text import Text

SQUAT = 1.3  # a sheet takes more columns until its depth is no more than this times its width
HEAD_LINES = 3  # kept for the heading and the line of advice, besides those of a long caption
ALT_DESIGNS = 12


def named(text: "Text", node: Node, sheet: Sheet) -> str:
    check_options(text, node, PLACING)
    context, wishes = text.context, placing(text, node, sheet)
    owner = at_home(text, "sheets", node.text.strip())
    if not (pieces := pieces_of(owner, sheet)):
        return ""
    if not text.set_apart:
        message, hint = "a counter sheet cannot go in a box or a note", "Put it in the text."
        context.report.error("misplaced-sheet", text.at(node), message, hint)
        return ""
    if not (imposed := _imposed(text, node, sheet, pieces, wishes["span"])):
        message = "the sheet cannot be printed at its true size on this page"
        hint = "Use smaller counters, or fewer in a row."
        context.report.error("sheet-too-wide", sheet.place, message, hint)
        return ""
    span, leaves = imposed
    # A number of columns has been seen to, and may have been overruled.
    wishes["span"] = wishes["span"] if wishes["span"] in ("full-page", "spread") else None
    return "".join(
        text.show(node, partial(_display, node, sheet, leaves, index, span, wishes))
        for index in range(len(leaves))
    )


def _has_backs(sheet: Sheet, pieces: list[SheetCounter]) -> bool:
    return sheet.backs and any(piece.counter.back for piece in pieces)


def _imposed(
    text: "Text", node: Node, sheet: Sheet, pieces: list[SheetCounter], asked: str | None
) -> tuple[int, list[Leaf]] | None:
    """The span and the leaves. Only the whole type area is sure to mirror itself overleaf."""
    grid = text.context.grid
    columns = (text.article and text.article.columns) or grid.columns
    least = min(int(asked), columns) if asked and asked.isdigit() else columns if asked else 1
    backs, sizes = _has_backs(sheet, pieces), Counter(piece.size for piece in pieces)
    for span in range(columns if backs else least, columns + 1):
        width = grid.measure(columns, span)
        depth = grid.depth - _head_depth(text, sheet, width)
        room = Room(width, depth, sheet.bleed, sheet.backs, sheet.columns)
        if not (leaves := impose(pieces, room)):
            continue
        needed = max(min(sheet.columns or 1, count) * size for size, count in sizes.items())
        fits = needed + 2 * room.margin <= width
        if span < columns and not (fits and len(leaves) == 1):
            continue
        if span < columns and not asked and leaves[0].depth > SQUAT * width:
            continue
        if not fits:
            message = f"{sheet.columns} counters do not fit in a row, so the rows are shorter"
            place = sheet.place_of("columns")
            text.context.report.warning("sheet-columns", place, message, "Ask for fewer.")
        if asked and span > least:
            why = "its backs can register" if backs else "its counters keep their size"
            message = f"the sheet spans {span} columns, not {least}, so that {why}"
            text.context.report.warning("span", text.at(node), message, "Leave out its span.")
        return span, leaves
    return None


def _head_depth(text: "Text", sheet: Sheet, width: float) -> float:
    """Room enough for whatever is printed with the counters, measured as if it were all bold."""
    context, prose = text.context, list(filter(None, (sheet.caption, sheet.credit)))
    calls = (n.text for p in prose for top in p.nodes for n in top.walk() if n.kind == "note_call")
    notes = [plain_text(text.article.notes[call]) for call in calls if text.article]
    head = " ".join(["Figure 00 (leaf 00 of 00)", *(part.plain for part in prose)])
    size = context.job.magazine.text_size * 1.2
    lines = [ceil(context.theme.text_width(w, "text", 700) * size / width) for w in (head, *notes)]
    return (HEAD_LINES + sum(lines)) * context.grid.leading


def _display(
    node: Node,
    sheet: Sheet,
    leaves: list[Leaf],
    index: int,
    span: int,
    wishes: dict[str, Any],
    text: "Text",
) -> Display:
    leaf, label = leaves[index], text.context.labels.of(node)
    pieces = [cell.piece for block in leaf.blocks for cell in block.cells]
    values = {
        "front": leaf,
        "back": leaf.overleaf(),
        "counter_bleed": sheet.bleed,
        "caption": text.prose(sheet.caption),
        "credit": text.prose(sheet.credit),
        "number": index + 1,
        "leaves": len(leaves),
        "total": len(pieces),
        "sizes": sorted({piece.size for piece in pieces}),
        "alt": sheet.alt or _alt(pieces),
    }

    def wanted(trial: Trial, half: str | None) -> list[Exhibit]:
        faces = (piece.counter.back if half == "back" else piece.counter.front for piece in pieces)
        inner, words = tuple(face.key for face in faces if face), exhibits.caption(sheet.caption)
        return [Exhibit("the counter sheet", text.at(node), caption=words, inner=inner)]

    return Display(
        "components/sheet.html",
        values,
        lambda asked, columns: [Trial(span, {})],
        passages=list(wording.of_prose(sheet.caption, sheet.credit)),
        whole=True,
        exhibits=wanted,
        leaf=_has_backs(sheet, pieces),
        label=replace(label, anchor="") if index else label,
        **wishes,
    )


def _alt(pieces: list[SheetCounter]) -> str:
    counts = Counter(piece.counter.alt for piece in pieces)
    listed = [f"{count} × {alt}" for alt, count in counts.items()]
    rest = sum(list(counts.values())[ALT_DESIGNS:])
    return "; ".join(listed[:ALT_DESIGNS] + [f"and {rest} more"] * bool(rest))
