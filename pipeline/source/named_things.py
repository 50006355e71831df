"""The kinds of named thing, as fields for `Article` and `Magazine`. A new kind is a line here.

Making a model's class takes milliseconds, so each kind is imported with the first thing of it.
"""

from dataclasses import dataclass
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Annotated, Any

from pipeline.source import readers
from pipeline.source.context import Source
from pipeline.source.model import Key, Model
from pipeline.source.yaml_tree import Value

if TYPE_CHECKING:
    from pipeline.components.charts.model import Chart
    from pipeline.components.counters.model.counter import Counter
    from pipeline.components.counters.model.side import Side
    from pipeline.components.maps.model import HexMap
    from pipeline.components.replays.model import Replay
    from pipeline.components.scenarios.model.rule import Rule
    from pipeline.components.scenarios.model.scenario import Scenario
    from pipeline.components.sheets.model import Sheet
    from pipeline.components.tables.model import Table
else:
    Chart = Counter = HexMap = Replay = Rule = Scenario = Sheet = Side = Table = Model


@dataclass(frozen=True)
class Named:
    """Reads names with their things. Without an `example`, `reader` reads them all itself."""

    module: str
    model: str
    reader: str
    example: str = ""

    def find(self, name: str) -> Any:
        return resolve_name(f"pipeline.components.{self.module}:{name}")

    def __call__(self, value: Value, source: Source) -> object:
        read = self.find(self.reader)
        return (readers.named(read, self.example) if self.example else read)(value, source)


_charts = Named("charts.model", "Chart", "read_chart", "odds: {type: ...}")
_counters = Named("counters.model.roster", "Counter", "read_counters")
_maps = Named("maps.model", "HexMap", "read_hexmap", "river: {grid: ...}")
_replays = Named("replays.model", "Replay", "read_replay", "game: {turns: ...}")
_rules = Named("scenarios.model.rule", "Rule", "read_rule", "fog: {text: ...}")
_scenarios = Named("scenarios.model.scenario", "Scenario", "read_scenario", "dawn: {title: ...}")
_sheets = Named("sheets.model", "Sheet", "read_sheet", "variant: {counters: ...}")
_sides = Named("counters.model.side", "Side", "read_side", "german: {colour: ...}")
_tables = Named("tables.model", "Table", "read_table", "crt: {rows: ...}")

Charts = Annotated[dict[str, Chart], Key(_charts)]
Counters = Annotated[dict[str, Counter], Key(_counters)]
Maps = Annotated[dict[str, HexMap], Key(_maps, "boards")]
Replays = Annotated[dict[str, Replay], Key(_replays)]
Rules = Annotated[dict[str, Rule], Key(_rules)]
Scenarios = Annotated[dict[str, Scenario], Key(_scenarios)]
Sheets = Annotated[dict[str, Sheet], Key(_sheets)]
Sides = Annotated[dict[str, Side], Key(_sides)]
Tables = Annotated[dict[str, Table], Key(_tables)]
