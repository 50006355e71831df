"""How a scenario's geomorphic boards are laid out."""

import re
from typing import Annotated

from pipeline.source import readers
from pipeline.source.context import Source, excerpt
from pipeline.source.model import BadValueError, Key, Model
from pipeline.source.yaml_tree import Mapping, Scalar, Value
from pipeline.wargame.numbering import row_number

MOST_BOARDS = 8  # each way
_RANGE = re.compile(r"\b(([A-Z])\2{0,2}) ?(?:-|–|to|through) ?(([A-Z])\4{0,2})\b")

Rows = tuple[int, int]


def rows_in(text: str) -> Rows | None:
    """The rows that `A-P` stands for, if the text is that and no more."""
    found = _RANGE.fullmatch(text.strip())
    ends = sorted(row_number(found[end]) for end in (1, 3)) if found else None
    return (ends[0], ends[1]) if ends else None


def rows(value: Value, source: Source) -> Rows:
    typed = readers.word(value, source)
    if not (found := rows_in(typed.upper().replace(" TO ", "-"))):
        raise BadValueError(f'cannot be "{excerpt(typed)}"', "Write two rows, such as R-GG.")
    return found


class Board(Model):
    """One board of the layout."""

    required = ("id",)

    id: Annotated[str, Key(readers.text, "board", "number")]
    turned: Annotated[bool, Key(readers.flag, "inverted")] = False
    playable: Annotated[Rows | None, Key(rows, "rows")] = None


def _boards(value: Value, source: Source) -> list[Board]:
    if isinstance(value, Mapping):
        return [Board.read(value, source)]
    if not isinstance(value, Scalar):
        return [
            board for boards in readers.many(_boards, "board")(value, source) for board in boards
        ]
    found = []
    for typed in filter(None, map(str.strip, re.split("[|,]", readers.text(value, source)))):
        name = re.sub(r" \(?(turned|inverted)\)?$", "", typed)
        found.append(Board(place=source.at(value.line), id=name, turned=name != typed))
    return found


def read_layout(value: Value, source: Source) -> list[list[Board]]:
    """Each entry of the list, or line of a block, is a row of boards that lie end to end."""
    lines = readers.items(value)
    if isinstance(value, Scalar):
        lines = [Scalar(value.line + n, line) for n, line in enumerate(value.text.split("\n"))]
    layout = [row for line in lines if (row := _boards(line, source))]
    if max([len(layout), *map(len, layout)]) > MOST_BOARDS:
        message = f"may be at most {MOST_BOARDS} boards each way"
        raise BadValueError(message, "Show a larger layout as a picture.")
    return layout
