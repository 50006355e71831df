"""A win-loss table's rows and columns, before its width is known."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from pipeline.components.winloss.names import Names
from pipeline.source.markdown.typography import curl_quotes
from pipeline.source.things.results.showing import WinLossTable
from pipeline.wargame.winloss import Ledger, Record, Result, distinct_titles

FEW_EVENTS = 6  # more would bury the most-played table's totals


@dataclass(frozen=True, slots=True)
class Line:
    module: str
    id: str
    title: str
    sides: tuple[str, str]
    records: dict[str, Record]  # by the head of its column
    total: Record


class Grid(NamedTuple):
    heads: list[str]  # of events or years; empty for the results that have none
    lines: list[Line]
    foot: Line


def grid_of(table: WinLossTable, names: Names) -> Grid:
    ledger, is_full = table.ledger, table.view == "full"
    heads, head_of = _heads(table)
    columns: dict[str, Record] = {}
    printed: dict[str, str] = {}
    if heads:
        places = {head_of(result): result.place for result in reversed(ledger.results)}
        printed = {head: names(head, places[head]) for head in heads}
        columns = {printed[head]: record for head, record in ledger.by(head_of).items()}
    totals, parts = ledger.by_scenario() if is_full else ledger.most_even(), ledger.each()
    titles = distinct_titles(scenario for scenario in totals if not (is_full or scenario.id))
    lines = []
    for scenario, total in totals.items():
        place, title = scenario.place, titles.get(scenario, scenario.title)
        records = parts[scenario].by(head_of) if heads else {}
        lines.append(
            Line(
                names(scenario.module, place) if is_full else "",
                names(scenario.id, place),
                names(title, place) if title != scenario.id else "",
                (names(scenario.sides[0], place), names(scenario.sides[1], place)),
                {printed[head]: record for head, record in records.items() if record.games},
                total,
            )
        )
    first, second = map(curl_quotes, _shared_sides(ledger))
    foot = Line("", "", "", (first, second), columns, ledger.total)
    return Grid(list(printed.values()), lines, foot)


def _shared_sides(ledger: Ledger) -> tuple[str, str]:
    """A name that every scenario has in that place."""
    pairs = {result.scenario.sides for result in ledger.results}
    first, second = ({pair[n] for pair in pairs} for n in (0, 1))
    return first.pop() if len(first) == 1 else "", second.pop() if len(second) == 1 else ""


def _heads(table: WinLossTable) -> tuple[list[str], Callable[[Result], str]]:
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
