"""The keys of each family of charts."""

from typing import Annotated

from pydantic import SkipValidation

from pipeline.components.charts.model.numbers import number
from pipeline.components.tables.model import Table, keys
from pipeline.components.tables.model.keys import Names
from pipeline.components.winloss.model import Results
from pipeline.source import readers
from pipeline.source.context import Source
from pipeline.source.floats import Float
from pipeline.source.model import Key
from pipeline.source.plain_numbers import read_signed
from pipeline.source.prose import Prose
from pipeline.source.readers import AsTyped, Later, as_typed
from pipeline.source.yaml_tree import Value
from pipeline.wargame.dice import Dice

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
