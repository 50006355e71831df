"""Counters from a spreadsheet, one to a row, under the keys that front matter uses."""

import re
from functools import cache
from typing import NamedTuple

from pipeline.components.counters.model.counter import (
    MOST_COPIES,
    Counter,
    Face,
    plain,
    read_counter,
)
from pipeline.source import readers
from pipeline.source.context import Source, excerpt
from pipeline.source.model import Model, attempt
from pipeline.source.spreadsheet import ENDINGS, NamedRow, data_file, records
from pipeline.source.spreadsheet.cells import header_of
from pipeline.source.yaml_tree import Mapping, Scalar, Sequence, Value
from pipeline.support.diagnostics import did_you_mean

# Columns of one factor each, which are joined in this order.
FACTORS = {
    "combat": ("strength", "combat factor", "cf"),
    "attack": ("att", "attack factor"),
    "defense": ("defence", "def", "defense factor", "defence factor"),
    "firepower": ("fp",),
    "range": (),
    "morale": (),
    "movement": ("move", "movement factor", "movement allowance", "mf", "ma"),
}
PLACING = {"counter": ("key",), "row": (), "col": ("column",), "notes": ("note", "comment")}
EXAMPLE = "rifles: {side: ...}"


class RosterRow(NamedTuple):
    name: str
    counter: Counter
    keyed: bool  # it was given its name, which is not made from what is printed on it
    cell: tuple[int, int] | None  # its row and column on a sheet, from 0


@cache
def _spellings(model: type[Model]) -> dict[str, tuple[str, ...]]:
    """The keys that may be columns. A column of "number" would mean something else."""
    return {name: key.synonyms for name, key in model.yaml_keys().items() if name != "number"}


def _columns() -> dict[str, tuple[str, ...]]:
    backs = {
        f"back_{name}": tuple(f"{side} {word}" for side in ("back", "reduced") for word in words)
        for name, others in (_spellings(Face) | FACTORS).items()
        for words in [(name, *others)]
    }
    return _spellings(Counter) | FACTORS | PLACING | backs


def is_spreadsheet(value: Value) -> bool:
    return isinstance(value, Scalar) and value.text.strip().lower().endswith(ENDINGS)


def read_rows(value: Value, source: Source) -> list[RosterRow]:
    worksheet, columns = data_file(value, source), _columns()
    inner = Source(worksheet.file, source.report, source.finder, words=source.words)
    undated = ("factors", "back", "back_factors", "id", "parent", *FACTORS)
    found = records(worksheet, source.report, columns, undated=undated)
    if len(found) > MOST_COPIES:
        message = f"a spreadsheet may describe {MOST_COPIES} counters at most, not {len(found)}"
        source.error("too-large", value.line, message, "Split it, or use a count column.")
        return []
    if not found:
        source.error("no-counters", value.line, f"{worksheet.file} has no counters", "Add a row.")
    for head in dict.fromkeys(head for record in found for head in record.cells):
        if head not in columns:
            hint = did_you_mean(head, columns, "docs/counters.md lists the columns that are.")
            message = f'the column "{excerpt(head)}" is not printed'
            inner.warning("unknown-column", header_of(worksheet, columns)[0].line, message, hint)
    return [_row(record, inner) for record in found]


def _row(record: NamedRow, source: Source) -> RosterRow:
    line = record.place.line
    texts = {head: _legend(cell.text) for head, cell in record.cells.items()}
    backs = {head[5:]: text for head, text in texts.items() if head.startswith("back_")}
    front = _mapping(texts, Counter, line)
    if (back := _mapping(backs, Face, line, texts)).pairs:
        front.pairs.append((Scalar(line, "back"), back))
    counter = Counter.read(front, source)
    row, col = (
        attempt(readers.whole(1, MOST_COPIES), Scalar(line, texts[head]), source, head)
        if head in texts
        else None
        for head in ("row", "col")
    )
    if ("row" in texts) != ("col" in texts):
        hint = "Fill in both, or neither."
        source.error("missing-key", line, 'a place on a sheet needs a "row" and a "col"', hint)
    legend = " ".join(plain(counter.name or counter.id or counter.factors).split())
    name = texts.get("counter") or legend or f"row {line}"
    return RosterRow(name, counter, "counter" in texts, (row - 1, col - 1) if row and col else None)


def _legend(text: str) -> str:
    """A cell's text as a legend. Programs that write spreadsheets give `5.0` for 5."""
    return re.sub(r"^([-+]?\d+)\.0+$", r"\1", text).replace("\n", "<br>")


def _mapping(
    texts: dict[str, str], model: type[Model], line: int, front: dict[str, str] | None = None
) -> Mapping:
    """Turn cells into a face's keys. A back that changes one factor keeps its `front`'s others."""
    pairs = [(head, text) for head, text in texts.items() if head in _spellings(model)]
    if any(head in FACTORS for head in texts):
        known = (front or {}) | texts
        pairs.append(("factors", "-".join(known[head] for head in FACTORS if head in known)))
    return Mapping(line, [(Scalar(line, head), Scalar(line, text)) for head, text in pairs])


def distinct(name: str, taken: set[str]) -> str:
    """Make a name unique, as in "51 1 (2)", and add it to `taken`."""
    numbered = (f"{name} ({number})" for number in range(2, len(taken) + 3))
    name = next(n for n in numbered if n not in taken) if name in taken else name
    taken.add(name)
    return name


def read_counters(value: Value, source: Source) -> dict[str, Counter]:
    """Named counters, the names of spreadsheets, or a list of both."""
    listed = readers.items(value)
    typed = Sequence(value.line, [item for item in listed if not is_spreadsheet(item)])
    counters = readers.named(read_counter, EXAMPLE)(typed, source)
    taken = set(counters)
    for item in filter(is_spreadsheet, listed):
        for row in attempt(read_rows, item, source, "counters") or ():
            if row.keyed and row.name in taken:
                message = f'two counters are called "{excerpt(row.name)}"'
                hint = "Give each a name of its own."
                source.report.error("duplicate-key", row.counter.place, message, hint)
            else:
                counters[distinct(row.name, taken)] = row.counter
    return counters
