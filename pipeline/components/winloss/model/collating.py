"""Makes one ledger of many rows: one spelling for each name, one order for each pair of sides."""

from collections import defaultdict
from dataclasses import replace

from pipeline.components.winloss.model.files import Batch
from pipeline.components.winloss.model.rows import ResultRow, RowReader
from pipeline.components.winloss.model.seating import in_order, seat_sides
from pipeline.components.winloss.model.sides import Sides
from pipeline.components.winloss.model.spellings import Spellings
from pipeline.components.winloss.model.titles import Name, ScenarioName, identify
from pipeline.support.diagnostics import Diagnostic, Place, Report
from pipeline.wargame.winloss import Ledger, Result, Scenario

MOST_SAID = 100  # messages of one kind: a wrong column would give one for every row


def collate(batches: list[Batch], sides: Sides, asked: Place, report: Report) -> Ledger | None:
    """None after an error. `asked` is where the results, and their sides, were named."""
    found = Report()
    rows = [row for batch in batches for row in RowReader(batch, sides.names, found).rows()]
    if not rows and not found.failed:
        place = batches[0].place if batches else asked
        found.error("no-results", place, "there are no results", "Add a row under the header.")
    names: dict[Name, Place] = {}
    for row in rows:
        names.setdefault(row.name, row.place)
    entries = identify(names, found)
    rows = [row for row in rows if row.name in entries]
    played: dict[ScenarioName, list[ResultRow]] = defaultdict(list)
    for row in rows:
        played[entries[row.name]].append(row)
    scenarios = {
        entry: Scenario(entry.title or entry.id, entry.id, entry.module, pair, entry.place)
        for entry, pair in seat_sides(played, sides, asked, found).items()
    }
    events, players = Spellings(), Spellings()
    results = []
    for row in rows:
        scenario, place = scenarios[entries[row.name]], row.place
        if record := in_order(row, scenario, found):
            who = tuple([players(player, place) for player in row.players])
            event = events(row.event, place)
            results.append(Result(scenario, record, event, row.year, who, row.others, place))
    events.query("event", found)
    players.query("player", found)
    report.extend(_abridged(found))
    return None if found.failed else Ledger(tuple(results))


def _abridged(report: Report) -> list[Diagnostic]:
    kinds: dict[str, list[Diagnostic]] = defaultdict(list)
    for found in report.diagnostics:
        kinds[found.code].append(found)
    said = []
    for alike in kinds.values():
        said += alike[:MOST_SAID]
        for found in alike[MOST_SAID : MOST_SAID + 1]:
            rest = len(alike) - MOST_SAID - 1
            more = f" (and {rest:,} more of this kind)" if rest else ""
            said.append(replace(found, message=found.message + more))
    return said
