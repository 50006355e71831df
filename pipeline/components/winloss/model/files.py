"""Gathers rows of results from wherever they were typed."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated

from pipeline.components.winloss.model.columns import KNOWN
from pipeline.components.winloss.model.sides import Pair, read_pair
from pipeline.source import readers, spreadsheet
from pipeline.source.context import Source
from pipeline.source.decoding import read_text
from pipeline.source.deferred import AsTyped, Later, as_typed
from pipeline.source.markdown.tables import is_ruling, split_row
from pipeline.source.model import BadValueError, Key, Model, ReportedError, attempt, fold, value_of
from pipeline.source.spreadsheet import Cell, NamedRow, Worksheet
from pipeline.source.spreadsheet.cells import UnreadableError, tidy
from pipeline.source.spreadsheet.delimited import read_delimited
from pipeline.source.spreadsheet.records import head_of, header_of
from pipeline.source.yaml_tree import Mapping, Scalar, Sequence, Value, parse_yaml
from pipeline.support.diagnostics import Place, Report

YAML = (".yaml", ".yml")
ROWS = ("results", "rows", "games", "tallies")

_EXAMPLE = 'Name a file, or write rows such as "- {scenario: Dawn, record: 10-9}".'


class Heading(Model):
    """A file or some rows, with what holds for each row that does not say otherwise."""

    file: Later = None
    sheet: Later = None
    results: Annotated[AsTyped, Key(as_typed, *ROWS[1:])] = None
    scenario: Annotated[str, Key(readers.text)] = ""
    module: Annotated[str, Key(readers.text)] = ""
    event: Annotated[str, Key(readers.text)] = ""
    year: Annotated[str, Key(readers.word)] = ""
    date: Annotated[str, Key(readers.word)] = ""
    sides: Annotated[Pair | None, Key(read_pair)] = None


@dataclass
class Batch:
    """Rows under one header. `heads` gives each folded head as it was typed."""

    place: Place
    heads: dict[str, str]
    rows: list[NamedRow]
    shared: dict[str, Cell] = field(default_factory=dict)  # by column
    sides: Pair | None = None

    def under(self, heading: Heading) -> "Batch":
        """A copy whose rows take what they do not say from a heading."""
        shared = {
            column: Cell(text, heading.place.file, heading.place_of(column).line)
            for column in ("scenario", "module", "event", "year", "date")
            if (text := getattr(heading, column))
        }
        return replace(self, shared=shared | self.shared, sides=self.sides or heading.sides)


def read_data(value: Value, source: Source, sheet: Value | None = None) -> list[Batch]:
    """Read `data`: one file, several, or the rows themselves."""
    if isinstance(value, Scalar) and "\n" in value.text.strip():
        return _typed_rows(value, source)
    batches: list[Batch] = []
    rows: list[Value] = []
    named: set[tuple[str, str]] = set()
    for item in readers.items(value):
        if isinstance(item, Scalar) or value_of(item, "file"):
            batches += attempt(lambda v, s: _named(v, s, sheet, named), item, source, "data") or []
        elif item is value:
            return _typed_rows(value, source)
        else:
            rows.append(item)
    return batches + (_typed_rows(Sequence(value.line, rows), source) if rows else [])


def _named(
    value: Value, source: Source, sheet: Value | None, named: set[tuple[str, str]]
) -> list[Batch]:
    heading = Heading(file=value) if isinstance(value, Scalar) else Heading.read(value, source)
    file, sheet = heading.file or value, heading.sheet or sheet
    asset = source.find(readers.file_name(file, source), file.line)
    if asset is None:
        raise ReportedError
    if not asset.file.lower().endswith((*spreadsheet.ENDINGS, *YAML)):
        hint = "Name a file that ends in .csv, .xlsx, .ods or .yaml."
        raise BadValueError(f"cannot be the file {asset.file}", hint, "file-kind")
    name = readers.word(sheet, source) if sheet else ""
    if (asset.file, fold(name)) in named:
        report_repeat(asset.file, asset.place, source.report)
        return []
    named.add((asset.file, fold(name)))
    batches = read_file(asset.path, asset.file, source.report, name, asset.place)
    return [batch.under(heading) for batch in batches]


def report_repeat(file: str, place: Place, report: Report) -> None:
    message = f"{file} is named twice, and is counted once"
    report.warning("duplicate-file", place, message, "Name it once.")


def read_file(
    path: Path, file: str, report: Report, sheet: str = "", asked: Place | None = None
) -> list[Batch]:
    """Read a spreadsheet or YAML file of results. `file` is its name in messages."""
    if not file.lower().endswith(YAML):
        worksheet = spreadsheet.read_worksheet(path, file, report, sheet, asked)
        return [_of_worksheet(worksheet, report)] if worksheet else []
    source = Source(file, report)
    text = read_text(path, source)
    tree = None if text is None else parse_yaml(text, 1, source)
    return (attempt(_typed_rows, tree, source, path.name) if tree else None) or []


def _of_worksheet(sheet: Worksheet, report: Report) -> Batch:
    columns = dict.fromkeys(KNOWN, ())
    header = header_of(sheet, columns)
    heads = {head_of(cell): cell.text for cell in header if cell.text}
    rows = spreadsheet.records(sheet, report, columns, is_unused=_is_remark)
    return Batch(header[0].place, heads, rows)


def _is_remark(head: str, cells: list[Cell]) -> bool:
    """Whether a column is unused. An unknown one with figures may hold wins or records."""
    return head not in KNOWN and not any(cell.text[:1].isdigit() for cell in cells)


def _typed_rows(value: Value, source: Source) -> list[Batch]:
    if isinstance(value, Scalar):
        return [_of_cells(_block(value, source), source)]
    if isinstance(value, Mapping):
        if not value.pairs:
            raise BadValueError("holds no results", _EXAMPLE, "no-results")
        if _is_heading(value):
            heading = Heading.read(value, source)
            inner = _typed_rows(heading.results or Sequence(value.line), source)
            return [batch.under(heading) for batch in inner]
        is_row = any(fold(key.text) in KNOWN for key, _ in value.pairs)
        return [_of_mappings([value] if is_row else list(map(_titled, value.pairs)), source)]
    items = readers.items(value)
    lists = [item for item in items if isinstance(item, Sequence)]
    if len(lists) == len(items):
        cells = [[_cell(item, source) for item in row.items] for row in lists]
        return [_of_cells(cells, source)]
    batches, rows = [], []
    for item in items:
        if not isinstance(item, Mapping):
            source.error("bad-value", item.line, "a result must be keys with values", _EXAMPLE)
        elif _is_heading(item):
            batches += _typed_rows(item, source)
        else:
            is_titled = len(item.pairs) == 1 and fold(item.pairs[0][0].text) not in KNOWN
            rows.append(_titled(item.pairs[0]) if is_titled else item)
    return batches + ([_of_mappings(rows, source)] if rows else [])


def _is_heading(value: Mapping) -> bool:
    """Whether a mapping holds rows. `games` may be a list of them, or one row's count."""
    found = (value_of(value, key) for key in ROWS)
    return any(
        rows and (not isinstance(rows, Scalar) or "\n" in rows.text.strip()) for rows in found
    )


def _titled(pair: tuple[Scalar, Value]) -> Mapping:
    """Expand `Dawn: 10-9` or `Dawn: {wins: 10, losses: 9}` into a row."""
    title, rest = pair
    own = rest.pairs if isinstance(rest, Mapping) else [(Scalar(title.line, "record"), rest)]
    return Mapping(title.line, [(Scalar(title.line, "scenario"), title), *own])


def _block(value: Scalar, source: Source) -> list[list[Cell]]:
    lines = enumerate(value.text.split("\n"), value.line)
    if "|" in value.text:
        rows = [(number, split_row(line)) for number, line in lines if not is_ruling(line)]
    else:
        try:
            cells = read_delimited(value.text, source.file)
        except UnreadableError as error:
            source.error(error.code, value.line + error.line - 1, error.message, error.hint)
            raise ReportedError from None
        rows = [(value.line + row[0].line - 1, [c.text for c in row]) for row in cells if row]
    return [[Cell(text, source.file, number) for text in row] for number, row in rows]


def _of_cells(rows: list[list[Cell]], source: Source) -> Batch:
    sheet = tidy(source.file, rows)
    if not sheet.rows:
        raise BadValueError("holds no results", _EXAMPLE, "no-results")
    return _of_worksheet(sheet, source.report)


def _of_mappings(rows: list[Mapping], source: Source) -> Batch:
    heads: dict[str, str] = {}
    records = []
    for row in rows:
        cells = {}
        for key, value in row.pairs:
            heads.setdefault(fold(key.text), key.text)
            if (cell := _cell(value, source)).text:
                cells[fold(key.text)] = cell
        records.append(NamedRow(source.at(row.line), cells))
    return Batch(records[0].place if records else source.at(1), heads, records)


def _cell(value: Value, source: Source) -> Cell:
    """Make a cell of a value. A list, as of sides or players, is joined with `vs`."""
    parts = value.items if isinstance(value, Sequence) else [value]
    texts = (attempt(readers.text, part, source, "result") or "" for part in parts)
    return Cell(" vs ".join(texts), source.file, value.line)
