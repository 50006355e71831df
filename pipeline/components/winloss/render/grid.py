"""A win-loss table's rows and columns, before its width is known."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from pipeline.components.winloss.model.keys import WinLossTable
from pipeline.render.context import RenderContext
from pipeline.render.wording import Passage
from pipeline.source.assets import natural
from pipeline.source.markdown.typography import curl_quotes
from pipeline.support.diagnostics import Place
from pipeline.wargame.names import same, title_order
from pipeline.wargame.winloss import Ledger, Record, Result, Scenario, distinct_titles


class PrintedNames:
    """Prepares names for print, and records them for the proof under the `line` of `data:`."""

    def __init__(self, context: RenderContext, line: int) -> None:
        self._context, self._line = context, line
        self._places: dict[str, Place] = {}

    def __call__(self, name: str, place: Place) -> str:
        printed = curl_quotes(name)
        if printed:
            self._places.setdefault(printed, place)
        return printed

    def close(self) -> list[Passage]:
        """Return all that was printed. Its glyphs are checked at their own rows."""
        files: dict[str, list[Passage]] = {}
        for name, place in self._places.items():
            files.setdefault(place.file, []).append((place.line, name))
        for file, passages in files.items():
            self._context.note_text(file, passages)
        return [(self._line, name) for name in self._places]


FEW_EVENTS = 6  # more would bury the most-played table's totals
ORDERS: dict[str, Callable[[Scenario, Record], Any]] = {
    "given": lambda scenario, record: 0,
    "id": lambda scenario, record: (not scenario.id, natural(scenario.id.replace(" ", ""))),
    "title": lambda scenario, record: title_order(scenario.title),
    "balance": lambda scenario, record: record.lean,
    "games": lambda scenario, record: -record.games,
}


@dataclass(frozen=True, slots=True)
class RecordRow:
    module: str
    id: str
    title: str
    sides: tuple[str, str]
    records: dict[str, Record]  # by the head of its column
    total: Record


class RecordGrid(NamedTuple):
    heads: list[str]  # of events or years; empty for the results that have none
    lines: list[RecordRow]
    foot: RecordRow


def grid_of(table: WinLossTable, names: PrintedNames) -> RecordGrid:
    ledger, is_full = table.ledger, table.view == "full"
    heads, head_of = _heads(table)
    columns: dict[str, Record] = {}
    printed: dict[str, str] = {}
    if heads:
        places = {head_of(result): result.place for result in reversed(ledger.results)}
        printed = {head: names(head, places[head]) for head in heads}
        columns = {printed[head]: record for head, record in ledger.by(head_of).items()}
    totals, parts = _in_order(table), ledger.each()
    titles = {} if is_full else _titles_apart(list(totals))
    lines = []
    for scenario, total in totals.items():
        place, title = scenario.place, titles.get(scenario, scenario.title)
        records = parts[scenario].by(head_of) if heads else {}
        lines.append(
            RecordRow(
                names(scenario.module, place) if is_full else "",
                names(scenario.id, place),
                names(title, place) if title != scenario.id else "",
                (names(scenario.sides[0], place), names(scenario.sides[1], place)),
                {printed[head]: record for head, record in records.items() if record.games},
                total,
            )
        )
    first, second = map(curl_quotes, _shared_sides(ledger))
    foot = RecordRow("", "", "", (first, second), columns, ledger.total)
    return RecordGrid(list(printed.values()), lines, foot)


def _titles_apart(scenarios: list[Scenario]) -> dict[Scenario, str]:
    """Titles for a view without modules, with the module added where two would read alike."""
    titles = distinct_titles(scenario for scenario in scenarios if not scenario.id)
    rows = Counter((same(scenario.id), same(scenario.title)) for scenario in scenarios)
    return titles | {
        scenario: f"{scenario.title} ({scenario.module})"
        for scenario in scenarios
        if scenario.id and scenario.module and rows[same(scenario.id), same(scenario.title)] > 1
    }


def _in_order(table: WinLossTable) -> dict[Scenario, Record]:
    """Sort the scenarios, within each module in the full view. Ties keep their order."""
    totals = table.ledger.by(lambda result: result.scenario)
    is_full = table.view == "full"
    key = ORDERS[table.sort or ("given" if is_full else "balance")]
    modules = {name: n for n, name in enumerate(dict.fromkeys(s.module for s in totals))}
    order = sorted(totals, key=lambda s: (modules[s.module] * is_full, key(s, totals[s])))
    return {scenario: totals[scenario] for scenario in order}


def _shared_sides(ledger: Ledger) -> tuple[str, str]:
    """The name of each side, if every scenario has the same; otherwise empty."""
    pairs = {result.scenario.sides for result in ledger.results}
    first, second = ({pair[n] for pair in pairs} for n in (0, 1))
    return first.pop() if len(first) == 1 else "", second.pop() if len(second) == 1 else ""


def _heads(table: WinLossTable) -> tuple[list[str], Callable[[Result], str]]:
    """The heads of the columns of events or years, and a function that gives a result's head."""
    ledger = table.ledger
    events = ledger.events()
    by = table.by or ("event" if events else "year")

    def head_of(result: Result) -> str:
        if by == "year":
            return str(result.year or "")
        return events.get((result.event, result.year), "")

    heads = list(map(str, ledger.by_year()) if by == "year" else dict.fromkeys(events.values()))
    is_brief = table.view == "most-played" and not table.by
    if by == "none" or not heads or (is_brief and len(heads) > FEW_EVENTS):
        return [], head_of
    return heads + [""] * any(not head_of(result) for result in ledger.results), head_of
