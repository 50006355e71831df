"""Readers for the values of a table's keys."""

import re
from itertools import pairwise

from pipeline.components.tables.model.cells import NOTE_MARKS, Row, read_cell
from pipeline.source import readers
from pipeline.source.context import Source, excerpt
from pipeline.source.markdown.tables import MAX_CELLS, is_ruling, split_row
from pipeline.source.model import BadValueError, attempt, fold, is_blank
from pipeline.source.prose import Prose
from pipeline.source.yaml_tree import Mapping, Scalar, Sequence, Value
from pipeline.wargame.dice import MAX_ROLLS, Dice, parse_dice

QUOTE_IT = 'Between [ ] every comma starts a cell. Quote a cell that holds one: "{}".'
SHORT_LINE = 40  # characters: lines no longer were broken on purpose, not to fit the editor

_THOUSANDS = re.compile(r"(?<![\d.])\d{1,3}(?:,\d{3})+(?!\d)")
_SHIFT = re.compile(r"([-+−–±×x÷] ?[\d½¼¾][\d./]*[LR]?|\d[LR]|[LR]\d|0)(?:[:\s]+(.+))?", re.DOTALL)
_ALIGN = readers.one_of("left", "center", "right", "decimal", "auto", centre="center")

Names = list[Scalar]


def _split_number(row: Sequence) -> str | None:
    """Find a number such as 1,200 that YAML has split: its comma alone has no space after it."""
    cells = [cell for cell in row.items if isinstance(cell, Scalar)]
    if all(cell.tight for cell in cells[1:]):
        return None
    joined = (f"{left.text},{right.text}" for left, right in pairwise(cells) if right.tight)
    return next(filter(_THOUSANDS.search, joined), None)


def _row(value: Value, source: Source) -> Row:
    if isinstance(value, Sequence):
        if number := _split_number(value):
            message = f"has {number} split over two cells"
            raise BadValueError(message, QUOTE_IT.format(number), "table-cells")
        texts = [(_with_breaks(readers.typed(cell, source)), cell.line) for cell in value.items]
        return [read_cell(text, line, source) for text, line in texts]
    if isinstance(value, Mapping) and value.typed[:1] in ("", "{"):
        raise BadValueError("must list its cells", 'Write "[Armor, 4]" or "Armor | 4".')
    return [read_cell(cell, value.line, source) for cell in split_row(readers.typed(value, source))]


def _with_breaks(text: str) -> str:
    lines = [line.strip().removesuffix("\\") for line in text.strip().split("\n")]
    return "<br>".join(lines) if len(lines) > 1 and max(map(len, lines)) <= SHORT_LINE else text


def check_size(cells: int) -> None:
    if cells > MAX_CELLS:
        raise BadValueError(f"may have {MAX_CELLS:,} cells at most", "Split it.", "too-large")


def _lines(block: Scalar) -> list[Value]:
    check_size(block.text.count("|") - block.text.count("\n") - 1)  # at the least
    lines = enumerate(block.text.split("\n"), block.line)
    return [Scalar(number, line) for number, line in lines if line.strip() and not is_ruling(line)]


def header(value: Value, source: Source) -> list[Row]:
    """Read one tier, a list of tiers, or heads among which `{Odds: [1:1, 2:1]}` spans its own."""
    if isinstance(value, Scalar):
        if re.search(r"[|\t]", value.text):
            return [_row(line, source) for line in _lines(value)]
        return [[read_cell(head, value.line, source) for head in value.text.split(",")]]
    heads: list[Value] = value.items if isinstance(value, Sequence) else [value]
    if all(isinstance(head, Sequence) for head in heads):
        return [tier for head in heads if (tier := _row(head, source))]
    return _tiers(heads, source) if any(map(_is_nest, heads)) else [_row(value, source)]


def _is_nest(value: Value) -> bool:
    return isinstance(value, Mapping) and all(
        isinstance(under, Sequence) and readers.items(under) for _, under in value.pairs
    )


def _tiers(heads: list[Value], source: Source) -> list[Row]:
    blocks = []
    for head in heads:
        if isinstance(head, Mapping) and _is_nest(head):
            for title, under in head.pairs:
                lower = _tiers(readers.items(under), source)
                marks = [title.text, *["<<"] * (len(lower[0]) - 1)]
                blocks.append([[read_cell(mark, title.line, source) for mark in marks], *lower])
        else:
            blocks.append([_row(Sequence(head.line, [head]), source)])
    depth = max(map(len, blocks))
    for block in blocks:
        while len(block) < depth:
            block.append([read_cell("^^", cell.place.line, source) for cell in block[-1]])
    return [[cell for block in blocks for cell in block[y]] for y in range(depth)]


def rows(value: Value, source: Source) -> list[Row]:
    found: list[Row] = []
    for row in _lines(value) if isinstance(value, Scalar) else readers.items(value):
        if isinstance(row, Mapping) and all(_is_group(*pair) for pair in row.pairs):
            for name, under in row.pairs:
                is_title = fold(name.text) == "group" and isinstance(under, Scalar)
                if fold(name.text) != "rows":
                    title = readers.typed(under, source) if is_title else name.text
                    found.append([read_cell(f"## {title}", name.line, source)])
                found += [] if is_title else rows(under, source)
        elif cells := attempt(_row, row, source, "rows"):
            found.append(cells)
    return found


def _is_group(name: Scalar, under: Value) -> bool:
    """Whether a pair starts a group: `group: Armor`, or `Armor:` over rows of its own."""
    if isinstance(under, Scalar):
        return fold(name.text) == "group" or ("|" in under.text and under.line > name.line)
    return isinstance(under, Sequence) and all(
        not isinstance(row, Scalar) or "|" in row.text for row in under.items
    )


def key(value: Value, source: Source) -> list[tuple[Prose, Prose]]:
    pairs = readers.pairs(value, "AE: Attacker eliminated")
    return [(readers.prose(sign, source), readers.prose(sense, source)) for sign, sense in pairs]


def notes(value: Value, source: Source) -> list[Prose]:
    texts: list[tuple[int, str]] = []
    for note in readers.items(value):
        pairs = note.pairs if isinstance(note, Mapping) else []
        if pairs and not any(mark.text.strip(NOTE_MARKS) for mark, _ in pairs):
            texts += [(mark.line, f"{mark.text} {readers.typed(on, source)}") for mark, on in pairs]
        elif (text := attempt(readers.typed, note, source, "notes")) is not None:
            # In a block of text, each mark at the start of a line begins a note.
            line = note.line
            for part in re.split(r"\n(?= *(?:[†‡§¶]|\*+[^*\n]*$))", text, flags=re.MULTILINE):
                texts.append((line, part))
                line += part.count("\n") + 1
    return [readers.prose(Scalar(line, text), source) for line, text in texts if text.strip()]


def modifiers(value: Value, source: Source) -> list[tuple[Prose, Prose]]:
    """Read each modifier as its amount and its reason, whichever was typed first."""
    found = []
    for item in _lines(value) if isinstance(value, Scalar) else readers.items(value):
        if isinstance(item, Mapping):
            pairs = [(name.line, name.text, readers.typed(to, source)) for name, to in item.pairs]
        elif len(cells := _row(item, source)) == 2:
            pairs = [(item.line, cells[0].text, cells[1].text)]
        else:
            text = readers.typed(item, source).strip()
            shift = _SHIFT.fullmatch(text)
            pairs = [
                (item.line, shift[1], shift[2]) if shift and shift[2] else (item.line, "", text)
            ]
        for line, first, second in pairs:
            if first and not _SHIFT.fullmatch(first) and len(second) < len(first):
                first, second = second, first
            amount, reason = (readers.prose(Scalar(line, part), source) for part in (first, second))
            found.append((amount, reason))
    return found


def dice(value: Value, source: Source) -> Dice:
    text = readers.text(value, source)
    if found := parse_dice(text):
        return found
    hint = f"Write 1d6, 2d6+1, 1d10 (0-9), 1d100, or d6d8 for digits; up to {MAX_ROLLS} rolls."
    raise BadValueError(f'must be dice, not "{excerpt(text)}"', hint)


def names(value: Value, source: Source) -> Names:
    """`[A, B]` or `A, B`."""
    if isinstance(value, Scalar):
        return [Scalar(line, name) for name, line in readers.placed_words(value, source)]
    return [Scalar(item.line, readers.text(item, source)) for item in readers.items(value)]


def switch_or_names(value: Value, source: Source) -> bool | Names:
    try:
        return readers.flag(value, source)
    except BadValueError:
        return names(value, source)


def kinds(value: Value, source: Source) -> bool | list[Names]:
    """Read `tints`: a switch, or results in order, where an inner list is one kind."""
    if isinstance(value, Mapping):
        return [names(results, source) for _, results in value.pairs]
    if isinstance(value, Sequence):
        return [names(kind, source) for kind in readers.items(value)]
    found = switch_or_names(value, source)
    return found if isinstance(found, bool) else [[name] for name in found]


def aligns(value: Value, source: Source) -> list[tuple[Scalar | None, str]]:
    """Read alignments by head, or else in the order of the columns."""
    if isinstance(value, Mapping):
        return [(column, _ALIGN(side, source)) for column, side in value.pairs]
    return [(None, _ALIGN(side, source)) for side in names(value, source)]


def totals(value: Value, source: Source) -> list[tuple[Scalar | None, Value]]:
    """Read totals by head. A bare `sum` stands for every column of numbers."""
    if not isinstance(value, Scalar):
        pairs = readers.pairs(value, "Points: sum")
        return [(column, total) for column, total in pairs if not is_blank(total)]
    try:
        is_wanted = fold(value.text) == "sum" or readers.flag(value, source)
    except BadValueError:
        hint = 'Write "sum", or name the columns: "{Count: sum, Points: 92}".'
        raise BadValueError(f'cannot be "{excerpt(value.text)}"', hint) from None
    return [(None, Scalar(value.line, "sum"))] if is_wanted else []
