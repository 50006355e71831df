"""A chart as the sources describe it.

Its type is read first, then the keys of that type, then any numbers typed in the chart itself.
"""

from typing import Annotated

from pydantic import SkipValidation

from pipeline.components.charts.model.numbers import number, parse_number
from pipeline.components.tables.model import keys
from pipeline.components.tables.model.keys import Names
from pipeline.components.tables.model.read import read_table
from pipeline.components.tables.model.table import Table
from pipeline.components.winloss.model.results import RatedResults, Results
from pipeline.source import readers
from pipeline.source.context import Source, excerpt
from pipeline.source.floats import Float
from pipeline.source.model import Key, ReportedError, attempt, fold, is_blank, value_of
from pipeline.source.plain_numbers import read_signed
from pipeline.source.prose import Prose
from pipeline.source.readers import AsTyped, Later, as_typed
from pipeline.source.spreadsheet.files import check_sheet_key
from pipeline.source.yaml_tree import Mapping, Scalar, Sequence, Value
from pipeline.support.diagnostics import Report
from pipeline.wargame.dice import Dice
from pipeline.wargame.winloss import ENOUGH

_sort = readers.one_of(
    "none", "descending", "ascending", "name", no="none", yes="descending", value="descending"
)
_direction = readers.one_of("horizontal", "vertical", across="horizontal", up="vertical")
_log = readers.one_of("x", "y", "both", "no", yes="y", true="y", false="no")
_cumulative = readers.one_of(
    "at-least", "at-most", "no", yes="at-most", true="at-most", false="no", or_more="at-least"
)
_view = readers.one_of("bars", "trend", "funnel", "most-played", diverging="bars", full="bars")
_ranking = readers.one_of("balance", "even", "games", "name", "none", no="none", percent="balance")


def _dice(value: Value, source: Source) -> list[tuple[str, Dice]]:
    """Each with the name that was typed for it."""
    return [(name.text, keys.dice(name, source)) for name in keys.names(value, source)]


class Chart(Float):
    # Read first, since it decides which keys there are.
    type: Annotated[str, Key(lambda value, source: None, "kind")]
    subtitle: Annotated[Prose | None, Key(readers.prose)] = None
    notes: Annotated[list[Prose], Key(keys.notes, "note")] = []
    alt: Annotated[str, Key(readers.text)] = ""
    text_size: Annotated[float | None, Key(readers.length(3, 12))] = None
    height: Annotated[float | None, Key(readers.length(50, 1000))] = None
    table: Annotated[str | None, Key(readers.word)] = None
    own: SkipValidation[Table | None] = None  # in place of that, the table that its keys describe


class TableChart(Chart):
    """With the keys of a table of its own."""

    data: Later = None
    sheet: Later = None
    columns: Later = None
    rows: Later = None
    header_rows: Later = None
    where: Later = None


class SeriesChart(TableChart):
    """Bars, lines and scattered points."""

    labels: Annotated[AsTyped, Key(as_typed, "categories")] = None
    values: Later = None
    series: Later = None
    x: Annotated[Names, Key(keys.names)] = []
    y: Annotated[Names, Key(keys.names)] = []
    label: Annotated[Names, Key(keys.names)] = []
    names: Annotated[bool, Key(readers.flag)] = True
    transpose: Annotated[bool, Key(readers.flag)] = False

    x_title: Annotated[Prose | None, Key(readers.prose, "x_label")] = None
    y_title: Annotated[Prose | None, Key(readers.prose, "y_label")] = None
    min: Annotated[float | None, Key(number)] = None
    max: Annotated[float | None, Key(number)] = None
    log: Annotated[str, Key(_log)] = "no"
    sort: Annotated[str, Key(_sort)] = "none"
    direction: Annotated[str | None, Key(_direction, "orientation")] = None
    stacked: Annotated[bool, Key(readers.flag)] = False
    percent: Annotated[bool, Key(readers.flag)] = False
    highlight: Annotated[Names, Key(keys.names)] = []


class OddsChart(TableChart):
    die: Annotated[SkipValidation[Dice | None], Key(keys.dice, "dice")] = None
    modifier: Annotated[int, Key(read_signed, "drm")] = 0


class DiceChart(Chart):
    dice: Annotated[SkipValidation[list[tuple[str, Dice]]], Key(_dice, "die")] = []
    cumulative: Annotated[str, Key(_cumulative)] = "no"
    highlight: Annotated[str, Key(lambda v, source: ", ".join(readers.words(v, source)))] = ""


class BalanceChart(Chart, Results):
    """Win-loss records."""

    view: Annotated[str | None, Key(_view)] = None
    by: Annotated[str | None, Key(readers.one_of("scenario", "year", "event"))] = None
    pool: Annotated[bool, Key(readers.flag)] = False
    sort: Annotated[str | None, Key(_ranking)] = None


class RatingsChart(Chart, RatedResults):
    """Players' ratings over time."""

    players: Annotated[Names, Key(keys.names, "player")] = []
    highlight: Annotated[Names, Key(keys.names)] = []


BARS = ("bar", "stacked-bar", "grouped-bar", "column", "stacked-column", "grouped-column")
MODELS: dict[str, type[Chart]] = {
    **dict.fromkeys((*BARS, "line", "scatter"), SeriesChart),
    "dice": DiceChart,
    "crt-odds": OddsChart,
    **dict.fromkeys(("win-loss", "funnel"), BalanceChart),
    "ratings": RatingsChart,
}
MAX_DICE = 5

_WITH_TABLE = 'with "table"', "Give it to the table itself."
_type = readers.one_of(
    *MODELS, stacked="stacked-bar", grouped="grouped-bar", dice_distribution="dice", elo="ratings"
)


def read_chart(value: Value, source: Source) -> Chart:
    typed = value_of(value, "type") or value_of(value, "kind")
    if typed is None or is_blank(typed):
        hint = f'Add "type:" and one of: {", ".join(MODELS)}.'
        source.error("missing-key", value.line, '"type" is needed', hint)
        raise ReportedError
    if (kind := attempt(_type, typed, source, "type")) is None:
        raise ReportedError
    chart = MODELS[kind].read(value, source, type=kind)
    if not chart.table:
        check_sheet_key(value, source)
    if isinstance(chart, SeriesChart):
        _warn_of_ignored_keys(chart, source.report)
        _settle_series(chart, source)
    if isinstance(chart, TableChart):
        _read_own(chart, source)
    elif isinstance(chart, DiceChart):
        _check_dice(chart, source)
    elif isinstance(chart, BalanceChart) and not chart.table:
        chart.gather(source, _least_games(chart))
        _settle_balance(chart, source)
    elif isinstance(chart, RatingsChart) and not chart.table:
        chart.gather(source)
    return chart


def _refuse(chart: Chart, key: str, message: str, hint: str, source: Source) -> Exception:
    code = "bad-value" if key in chart.places else "missing-key"
    source.error(code, chart.place_of(key).line, message, hint)
    return ReportedError()


def _refuse_any(chart: Chart, keys: tuple[str, ...], when: str, hint: str, source: Source) -> None:
    given = [key for key in keys if key in chart.places]
    for key in given:
        source.error("bad-value", chart.place_of(key).line, f'"{key}" cannot be used {when}', hint)
    if given:
        raise ReportedError


def _warn_of_ignored_keys(chart: SeriesChart, report: Report) -> None:
    def ignored(*keys: str, where: str, hint: str = "Take it out.") -> None:
        chart.warn_ignored(report, *keys, where=where, hint=hint)

    if chart.type != "scatter":
        ignored("names", where="except in a scatter chart")
        if chart.label and [n.text for n in chart.label] != [n.text for n in chart.x]:
            ignored("x", where='beside "label"', hint="Both name the labels. Keep one.")
    for key in ("x", "label"):
        if len(getattr(chart, key)) > 1:
            ignored(key, where="beyond its first column", hint='Name one. The rest go under "y".')
    is_stacked = chart.percent or chart.type.startswith("stacked")
    if is_stacked and "stacked" in chart.places and not chart.stacked:
        hint = 'For bars side by side, write "type: bar" without "percent".'
        report.no_effect(chart.place_of("stacked"), "stacked: no", "on these bars", hint)
    # Numbers may be typed in several ways, of which table_keys takes one.
    series = [] if isinstance(chart.series, Scalar) else ["series"]
    is_listed = chart.values or (series and chart.series)
    where, hint = "where the numbers are given in another way", "Keep one of the two."
    if chart.data and is_file(chart.data):
        ignored("labels", *series, where=where, hint=hint)
    elif is_listed and chart.labels:
        unread = series if chart.values else ["rows", "data"]
        ignored(*unread, "columns", where=where, hint=hint)
    else:
        ignored("labels", *(series if chart.values else ()), where=where, hint=hint)


def _settle_series(chart: SeriesChart, source: Source) -> None:
    """Check the keys of a bar, line or scatter chart. Every kind of bar becomes type "bar"."""
    if chart.type in BARS:
        chart.stacked |= chart.percent or chart.type.startswith("stacked")
        chart.direction = chart.direction or ("vertical" if "column" in chart.type else None)
        chart.type = "bar"
    idle: tuple[str, ...] = (
        ("log",) if chart.type == "bar" else ("direction", "stacked", "percent", "sort")
    )
    idle += ("min", "max") if chart.percent else ()
    _refuse_any(chart, idle, "in this kind of chart", "Remove it.", source)
    if chart.type == "line" and chart.log in ("x", "both"):
        message = "only a line chart's y can be logarithmic"
        raise _refuse(chart, "log", message, 'Write "log: y".', source)
    if chart.min is not None and chart.max is not None and chart.min >= chart.max:
        raise _refuse(chart, "max", '"max" must be more than "min"', "Change one.", source)
    if chart.log in ("y", "both") and chart.min is not None and chart.min <= 0:
        message = '"min" must be more than zero on a logarithmic axis'
        raise _refuse(chart, "min", message, "Raise it, or remove it.", source)
    if chart.type == "bar" and (chart.min or 0) > 0:
        message = "bars must start at zero, or their lengths would mislead"
        raise _refuse(chart, "min", message, 'Remove "min", or use a line chart.', source)


def _read_own(chart: TableChart, source: Source) -> None:
    """Read the chart's own numbers, if it names no table, into `chart.own`."""
    given = [key for key in ("table", "data", "rows", "values") if getattr(chart, key, None)]
    keys = table_keys(chart, source)
    if len(given) > 1 or (chart.table and keys):
        message = "a chart takes its numbers from one place only"
        hint = 'Keep one of "table", "data", "rows" and "values".'
        raise _refuse(chart, given[-1], message, hint, source)
    if chart.table:
        _refuse_any(chart, ("where", "sheet", "columns", "header_rows"), *_WITH_TABLE, source)
        return
    if not keys:
        hint = 'Add "table:" and the name of one, "data:" and a spreadsheet, or "rows:".'
        raise _refuse(chart, "", "the chart has no numbers", hint, source)
    keys |= {"where": chart.where, "header_rows": chart.header_rows}
    pairs = [(Scalar(value.line, key), value) for key, value in keys.items() if value]
    chart.own = table = read_table(Mapping(chart.place.line, pairs), source)
    heads = table.columns if "data" in keys and not (chart.header_rows or chart.columns) else []
    if len(heads) == 2 and parse_number(heads[1].bare):
        message = f'"{heads[0].plain}, {heads[1].plain}" is taken as the header, and is not drawn'
        hint = 'Write "header_rows: 0" if it is a row, or "header_rows: 1" if it is the header.'
        source.report.warning("no-header", heads[1].place, message, hint)


def _check_dice(chart: DiceChart, source: Source) -> None:
    if "dice" in chart.places and not chart.dice:
        raise ReportedError
    if bool(chart.dice) == bool(chart.table):
        message = 'a dice chart takes either "dice" or "table"'
        raise _refuse(chart, "table", message, 'Write "dice: 2d6", or name a dice table.', source)
    if len(chart.dice) > MAX_DICE:
        message = f"{MAX_DICE} kinds of dice at most can be compared"
        raise _refuse(chart, "dice", message, "Make a second chart.", source)


def with_results(chart: BalanceChart, table: Results, report: Report) -> BalanceChart | None:
    """Copy a chart, filled with a win-loss table's results. Return None after an error."""
    source = Source(chart.place.file, report)
    least = _least_games(chart)
    try:
        ledger = chart.narrowed(table.ledger, report).at_least(least)
        chart = chart.model_copy(update={"ledger": ledger})
        _refuse_any(chart, ("sides",), *_WITH_TABLE, source)
        chart.warn_ignored(report, "data", "sheet", where=_WITH_TABLE[0], hint=_WITH_TABLE[1])
        if not chart.ledger.results:
            message = f"no scenario has {least} games"
            raise _refuse(chart, "min_games", message, 'Lower "min_games".', source)
        _settle_balance(chart, source)
    except ReportedError:
        return None
    return chart


def with_ratings(chart: RatingsChart, table: RatedResults, report: Report) -> RatingsChart:
    """Copy a chart, filled with the games and the rule of a table of players."""
    idle = ("data", "sheet", "sides", "where", "distinct", "start", "k")
    chart.warn_ignored(report, *idle, where=_WITH_TABLE[0], hint=_WITH_TABLE[1])
    least = table.min_games if chart.min_games is None else chart.min_games
    lent = {"ledger": table.ledger, "start": table.start, "k": table.k, "min_games": least}
    return chart.model_copy(update=lent)


def _least_games(chart: BalanceChart) -> int:
    usual = ENOUGH if chart.view == "most-played" else 0
    return usual if chart.min_games is None else chart.min_games


def _settle_balance(chart: BalanceChart, source: Source) -> None:
    """Check a win-loss chart. `view` ends as bars, trend or funnel; `by` as None or a column."""
    if chart.view == "most-played":
        chart.view, chart.sort = "bars", chart.sort or "even"
    chart.by = None if chart.by == "scenario" else chart.by
    usual = "trend" if chart.by == "year" else "bars"
    chart.view = chart.view or (usual if chart.type == "win-loss" else chart.type)
    results = chart.ledger.results
    if chart.view == "trend" and not chart.by:
        chart.by = "year" if any(result.year for result in results) else "event"
    if chart.view == "funnel" and chart.by:
        message = "a funnel plot has one point for each scenario"
        raise _refuse(chart, "by", message, 'Remove "by", or choose with "where".', source)
    sort = ["sort"] * (chart.sort != "none")
    if chart.view == "funnel":
        where, hint = "in a funnel plot, which has a point for each scenario", 'Use "view: bars".'
        chart.warn_ignored(source.report, "pool", *sort, where=where, hint=hint)
    elif chart.pool:
        where, hint = 'with "pool", which leaves no scenarios to sort', "Take it out."
        chart.warn_ignored(source.report, *sort, where=where, hint=hint)
    undated = [result for result in results if chart.by and not getattr(result, chart.by)]
    if len(undated) == len(results):
        hint = f'Add a column "{chart.by}" to the data.'
        raise _refuse(chart, "by", f"the results do not give their {chart.by}", hint, source)
    if games := sum(result.record.games for result in undated):
        message = f"games with no {chart.by} are left out of the chart: {games}, the first here"
        source.report.warning("left-out", undated[0].place, message, f"Give each its {chart.by}.")


Keys = dict[str, Value | None]


def is_file(data: Value) -> bool:
    if isinstance(data, Scalar):
        return "|" not in data.text and "\t" not in data.text
    return value_of(data, "file") is not None


def table_keys(chart: TableChart, source: Source) -> Keys:
    """Turn the short ways of typing a chart's numbers into a table's keys. Empty if it has none."""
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
    """Convert `labels: [A, B]` with `values: [1, 2]`, or with `series: {German: [1, 2]}`."""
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
    """Convert a table's rows, `{Armor: 4}`, `{Armor: [4, 32]}`, or a mapping for each row."""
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
    """Whether a value holds rows, so that its key is the head of a group."""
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
