"""A map's grid: the shape of its hexes, their numbering, and its corners or boards."""

import re
from dataclasses import replace
from typing import Annotated, cast

from pipeline.source import readers
from pipeline.source.context import Source, excerpt
from pipeline.source.model import BadValueError, Key, Model, ReportedError, value_of
from pipeline.source.yaml_tree import Sequence, Value
from pipeline.wargame.grids import (
    Figures,
    Geomorphic,
    Grid,
    Letters,
    Notation,
    Pair,
    Panel,
    Sheet,
    Stagger,
)
from pipeline.wargame.hexes import Lie
from pipeline.wargame.squares import Squares

MAX_HEXES = 12_000
_BOARD = re.compile(r"([^\W_]{1,8})(?: \(?(inverted|turned|upside[- ]down)\)?)?", re.IGNORECASE)
_numbering = readers.one_of(
    *("XXYY", "YYXX", "letters", "slanted", "geomorphic"),
    **dict.fromkeys(("xxxyyy", "ccrr", "figures", "numbers"), "XXYY"),
    **dict.fromkeys(("yyyxxx", "rrcc"), "YYXX"),
    **dict.fromkeys(("lettered", "letter_rows", "a1"), "letters"),
    **dict.fromkeys(("boards", "lettered_boards"), "geomorphic"),
    diagonal="slanted",
)
_hexes = readers.one_of("flat", "pointed", pointy="pointed", flat_top="flat", pointy_top="pointed")
_cells = readers.one_of("hex", "square", hexes="hex", squares="square")


def _panels(value: Value, source: Source) -> list[Panel]:
    """Read the boards' layout: `[4, 2]` lie side by side, and `[[4], [2]]` one above the other."""
    rows = readers.items(value)
    if not any(isinstance(row, Sequence) for row in rows):
        rows = [value]
    panels: dict[str, Panel] = {}
    for row, boards in enumerate(rows):
        for column, (board, _) in enumerate(readers.placed_words(boards, source)):
            if board == "-":
                continue
            if not (found := _BOARD.fullmatch(board)):
                hint = 'Write its number, such as "4" or "4 inverted"; "-" leaves a gap.'
                raise BadValueError(f'cannot hold "{excerpt(board)}"', hint)
            if found[1].casefold() in panels:
                hint = f'Its hexes would share their names. Call one of them "{found[1]}b".'
                raise BadValueError(f"has board {found[1]} twice", hint)
            panels[found[1].casefold()] = Panel(found[1], column, row, bool(found[2]))
    if not panels:
        raise BadValueError("must name a board", 'Write "boards: [4, 2]".')
    return list(panels.values())


class GridKeys(Model):
    cells: Annotated[str, Key(_cells)] = "hex"
    numbering: Annotated[str | None, Key(_numbering)] = None
    first: Annotated[str | None, Key(readers.word, name="from")] = None
    to: Annotated[str | None, Key(readers.word, "last")] = None
    hexes: Annotated[str | None, Key(_hexes, "orientation")] = None
    stagger: Annotated[str, Key(readers.one_of("even", "odd"))] = "even"
    slant: Annotated[str | None, Key(readers.one_of("back", "forward"))] = None
    shape: Annotated[str, Key(readers.one_of("parallelogram", "rectangle"))] = "parallelogram"
    boards: Annotated[list[Panel] | None, Key(_panels, "board")] = None

    def corner(self, key: str, name: str, notation: Notation, source: Source) -> Pair:
        if pair := notation.read(name):
            return pair
        message = f'"{excerpt(name)}" is not a {self.cells} in this numbering'
        hint = f"Write it like {notation.write(8, 6)}, or change the numbering."
        source.error("bad-hex", self.place_of(key).line, message, hint)
        raise ReportedError


def read_grid(value: Value, source: Source) -> Grid:
    keys = GridKeys.read(value, source)
    if value_of(value, "boards") and not keys.boards:
        raise ReportedError
    if keys.cells == "square":
        return _squares(keys, source)
    if keys.boards and keys.numbering in ("XXYY", "YYXX", "slanted"):
        hint = 'Butted boards are lettered: write "numbering: geomorphic".'
        raise BadValueError(f"cannot have both boards and {keys.numbering} numbering", hint)
    is_geomorphic = bool(keys.boards) or keys.numbering == "geomorphic"
    is_slanted = not is_geomorphic and bool(keys.slant or keys.numbering == "slanted")
    report, hint = source.report, "Take it out, or change the numbering."
    if is_geomorphic:
        keys.warn_ignored(report, "stagger", "slant", where="on geomorphic boards", hint=hint)
    elif is_slanted:
        keys.warn_ignored(report, "stagger", where="on a slanted grid", hint='Use "slant".')
    if not is_slanted and "shape" in keys.places and keys.shape != "rectangle":
        report.no_effect(keys.place_of("shape"), "shape", "unless the grid is slanted", hint)
    return _geomorphic(keys, source) if is_geomorphic else _sheet(keys, source)


def _limit(hexes: int) -> None:
    if hexes > MAX_HEXES:
        message = f"has {hexes:,} hexes, and may have {MAX_HEXES:,} at most"
        raise BadValueError(message, "Map only the part that is needed.", "too-large")


def _sheet(keys: GridKeys, source: Source) -> Sheet:
    """Build a one-piece grid. Whatever the keys leave unsaid is inferred from its last hex."""
    if not keys.to:
        hint = 'Give its top left and bottom right hexes: "{from: 0101, to: 0806}".'
        raise BadValueError('needs "to", its last hex', hint, "missing-key")
    in_figures = keys.numbering in ("XXYY", "YYXX") or (
        keys.numbering != "letters" and keys.to[0].isdigit()
    )
    notation: Notation = Letters("-" if "-" in keys.to else "")
    if in_figures:
        notation = Figures(3 if len(keys.to) > 5 else 2)
    first = keys.corner("from", keys.first, notation, source) if keys.first else (1, 1)
    last = keys.corner("to", keys.to, notation, source)
    _limit((abs(last[0] - first[0]) + 1) * (abs(last[1] - first[1]) + 1))
    slant = keys.slant or ("back" if keys.numbering == "slanted" else None)
    pointed = keys.hexes == "pointed" if keys.hexes else not in_figures
    file_first = keys.numbering == "slanted" or not in_figures
    return Sheet(
        Lie(pointed),
        notation,
        first,
        last,
        cast(Stagger, slant or keys.stagger),
        file_first or pointed == (keys.numbering == "YYXX"),
        keys.shape == "rectangle",
    )


def _squares(keys: GridKeys, source: Source) -> Sheet:
    """Build a grid of squares, in which a letter names a column."""
    if keys.boards or keys.numbering in ("slanted", "geomorphic"):
        hint = 'Number them with letters, XXYY or YYXX: "{cells: square, from: A1, to: H8}".'
        raise BadValueError("cannot have squares that are slanted or on geomorphic boards", hint)
    unused = ("hexes", "stagger", "slant", "shape")
    keys.warn_ignored(source.report, *unused, where="on a grid of squares", hint="Take it out.")
    sheet = _sheet(keys.model_copy(update={"hexes": "flat", "slant": None}), source)
    return replace(sheet, lie=Squares(), stagger="odd", file_first=keys.numbering != "YYXX")


def _geomorphic(keys: GridKeys, source: Source) -> Geomorphic:
    panels = keys.boards
    if not panels:  # the corners may name the one board, as in 4A1 to 4GG10
        panels = [Panel(re.split("[^0-9]", keys.to or "")[0])]
    first, to = ((name or "").lstrip("0123456789") for name in (keys.first, keys.to))
    last = keys.corner("to", to or "GG10", Letters(), source)
    if first.upper() not in ("", "A1") or last[0] % 2 == 0 or last[0] < 3 or last[1] < 1:
        message = "must run from A1 to a hex of an odd letter, such as Q10 or GG10"
        raise BadValueError(
            message, 'Boards butt only so. To show a part, make a detail with "of".'
        )
    columns, rows = max(panel.column for panel in panels), max(panel.row for panel in panels)
    _limit((columns + 1) * (rows + 1) * last[0] * last[1])
    return Geomorphic(Lie(keys.hexes == "pointed"), tuple(panels), last)
