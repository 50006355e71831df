"""Turns the short ways of typing a chart's numbers into the keys of a table."""

from pipeline.components.charts.model.chart import SeriesChart, TableChart
from pipeline.components.tables.model import keys
from pipeline.source import readers
from pipeline.source.context import Source, excerpt
from pipeline.source.model import ReportedError, fold, value_of
from pipeline.source.yaml_tree import Mapping, Scalar, Sequence, Value

Keys = dict[str, Value | None]


def is_file(data: Value) -> bool:
    if isinstance(data, Scalar):
        return "|" not in data.text and "\t" not in data.text
    return value_of(data, "file") is not None


def table_keys(chart: TableChart, source: Source) -> Keys:
    """Empty if the chart has no numbers of its own."""
    if chart.data and is_file(chart.data):
        return {"data": chart.data, "sheet": chart.sheet, "columns": chart.columns}
    typed = chart.rows or chart.data
    if isinstance(chart, SeriesChart):
        listed = chart.values or (None if isinstance(chart.series, Scalar) else chart.series)
        if listed and chart.labels:
            return _by_series(chart.labels, listed, source)
        if listed and listed is chart.series:
            hint = 'Add "labels: [1941, 1942]", one for each number of a series.'
            source.error("missing-key", listed.line, '"labels" is needed', hint)
            raise ReportedError
        typed = typed or listed
    if typed is None:
        return {}
    found = _by_row(typed)
    return found | {"columns": chart.columns or found.get("columns")}


def _by_series(labels: Value, listed: Value, source: Source) -> Keys:
    """`labels: [A, B]` with `values: [1, 2]`, or with `series: {German: [1, 2]}`."""
    names = keys.names(labels, source)
    blank = Scalar(labels.line, "")
    series: list[tuple[Value, Value]] = [(blank, listed)]
    if all(isinstance(item, Mapping) for item in readers.items(listed)):
        series = [pair for item in readers.items(listed) for pair in _named(item)]
    columns = [_cells(numbers) for _, numbers in series]
    wrong = [pair for pair, cells in zip(series, columns, strict=True) if len(cells) != len(names)]
    for name, numbers in wrong:
        what = excerpt(readers.typed(name, source)) or "values"
        message = f'"{what}" has {len(_cells(numbers))} numbers for {len(names)} labels'
        hint = 'Give one for each, with "-" for a gap. Quote a number with a comma: "1,200".'
        source.error("table-cells", numbers.line, message, hint)
    if wrong:
        raise ReportedError
    rows: list[Value] = [
        Sequence(row[0].line, list(row)) for row in zip(names, *columns, strict=True)
    ]
    heads = Sequence(listed.line, [blank, *(name for name, _ in series)])
    return {"columns": heads, "rows": Sequence(listed.line, rows)}


def _named(item: Value) -> list[tuple[Value, Value]]:
    name, numbers = value_of(item, "name"), value_of(item, "values") or value_of(item, "data")
    if name and numbers and isinstance(item, Mapping) and len(item.pairs) == 2:
        return [(name, numbers)]
    return list(item.pairs) if isinstance(item, Mapping) else []


def _cells(value: Value) -> list[Value]:
    if isinstance(value, Sequence):
        return [Scalar(v.line, v.text) if isinstance(v, Scalar) else v for v in value.items]
    if isinstance(value, Scalar):
        return [Scalar(value.line, part) for part in value.text.split(", ")]
    return [value]


def _by_row(typed: Value) -> Keys:
    """Rows as a table has them; `{Armor: 4}`; `{Armor: [4, 32]}`; or a mapping for each row."""
    items = readers.items(typed)
    mappings = [item for item in items if isinstance(item, Mapping)]
    if not mappings or len(mappings) < len(items):
        return {"rows": typed}
    if isinstance(typed, Sequence) and any(len(item.pairs) > 1 for item in mappings):
        return _records([item.pairs for item in mappings], typed.line)
    pairs = [pair for item in mappings for pair in item.pairs]
    if any(_has_rows(numbers) for _, numbers in pairs):
        return {"rows": typed}
    if all(isinstance(numbers, Mapping) for _, numbers in pairs):
        named = [
            [(Scalar(name.line, ""), name), *numbers.pairs]
            for name, numbers in pairs
            if isinstance(numbers, Mapping)
        ]
        return _records(named, typed.line)
    rows: list[Value] = [
        Sequence(name.line, [name, *(to.items if isinstance(to, Sequence) else [to])])
        for name, to in pairs
    ]
    return {"rows": Sequence(typed.line, rows)}


def _has_rows(value: Value) -> bool:
    """Whether its key heads a group."""
    if isinstance(value, Scalar):
        return "|" in value.text
    return isinstance(value, Sequence) and any(isinstance(row, Sequence) for row in value.items)


def _records(records: list[list[tuple[Scalar, Value]]], line: int) -> Keys:
    heads: dict[str, Value] = {}
    for head, _ in (pair for record in records for pair in record):
        heads.setdefault(fold(head.text), head)
    rows: list[Value] = []
    for record in filter(None, records):
        cells, own = {fold(head.text): cell for head, cell in record}, record[0][0].line
        rows.append(Sequence(own, [cells.get(head, Scalar(own, "")) for head in heads]))
    return {"columns": Sequence(line, list(heads.values())), "rows": Sequence(line, rows)}
