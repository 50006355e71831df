"""Makes one ledger of many rows: one spelling for each name, one order for each pair of sides."""

from collections import Counter, defaultdict

from pipeline.diagnostics import Diagnostic, Place, Report, did_you_mean
from pipeline.source.context import excerpt
from pipeline.source.spreadsheet.cells import uncollected
from pipeline.source.things.results.files import Batch
from pipeline.source.things.results.rows import LOSS, WIN, Row, RowReader
from pipeline.source.things.results.sides import Pair, Sides, filled, is_reversed, seat
from pipeline.source.things.results.spellings import Spellings
from pipeline.source.things.results.titles import Entry, Name, identify
from pipeline.wargame.winloss import Ledger, Record, Result, Scenario, same

MOST_SAID = 100  # messages of one kind: a wrong column would give one for every row


@uncollected()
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
    played: dict[Entry, list[Row]] = defaultdict(list)
    for row in rows:
        played[entries[row.name]].append(row)
    scenarios = {
        entry: Scenario(entry.title or entry.id, entry.id, entry.module, pair, entry.place)
        for entry, pair in _seat_sides(played, sides, asked, found).items()
    }
    events, players = Spellings(), Spellings()
    results = []
    for row in rows:
        scenario, place = scenarios[entries[row.name]], row.place
        if record := _in_order(row, scenario, found):
            who = tuple([players(player, place) for player in row.players])
            event = events(row.event, place)
            results.append(Result(scenario, record, event, row.year, who, row.others, place))
    events.query("event", found)
    players.query("player", found)
    report.extend(_abridged(found))
    return None if found.failed else Ledger(tuple(results))


def _seat_sides(
    played: dict[Entry, list[Row]], sides: Sides, asked: Place, report: Report
) -> dict[Entry, Pair]:
    """As `sides` says; else as the first row to name them does; else from the winners' names."""
    own = {same(key.text): pair for key, pair in sides.own}
    known = {same(name): name for entry in played for name in (entry.title, entry.id) if name}
    for key, _ in sides.own:
        if same(key.text) not in known and not report.failed:
            hint = did_you_mean(key.text, known.values(), "Name a scenario by its id or title.")
            message = f'there are no results for "{excerpt(key.text)}"'
            report.error("unknown-scenario", Place(asked.file, key.line), message, hint)
    spelt = Spellings()
    for name in sides.names:
        spelt(name, asked)
    pairs: dict[Entry, Pair] = {}
    unseated: dict[Entry, Counter[str]] = {}
    for entry, rows in played.items():
        stated = own.get(same(entry.id)) or own.get(same(entry.title))
        named = [row for row in rows if row.sides]
        first = next((row.sides for row in named if all(row.sides or ())), None)
        first = first or (named[0].sides if named else None)
        if first and is_reversed(first, stated or sides.usual):
            first = first[1], first[0]
        pair = stated or first or sides.usual
        names = Counter(spelt(name, row.place) for row in rows for name in _side_names(row) if name)
        if any(pair):
            pairs[entry] = filled((spelt(pair[0], entry.place), spelt(pair[1], entry.place)), names)
        else:
            unseated[entry] = names
    seats: dict[str, int] = {}
    for pair in pairs.values():
        seats = seats if all(name in seats for name in pair) else _seated(pair, seats)
    # Those with both sides go first, to show where a side belongs that alone has won another.
    for entry in sorted(unseated, key=lambda entry: len(unseated[entry]) < 2):
        pair = filled(("", ""), unseated[entry])
        is_turned = seats.get(pair[0]) == 1 or seats.get(pair[1]) == 0
        pairs[entry] = (pair[1], pair[0]) if is_turned else pair
        _seated(pairs[entry], seats)
        _check_guess(entry, played[entry], pairs[entry], report)
    for name in set(spelt.places) - {name for pair in pairs.values() for name in pair}:
        del spelt.places[name]
    spelt.query("side", report)
    return pairs


def _seated(pair: Pair, seats: dict[str, int]) -> dict[str, int]:
    for number, name in enumerate(pair):
        if name:
            seats.setdefault(name, number)
    return seats


def _side_names(row: Row) -> Pair:
    return row.sides or ((row.winner, row.loser) if row.record is None else ("", ""))


def _check_guess(entry: Entry, rows: list[Row], pair: Pair, report: Report) -> None:
    """Tallies that name no side can only be guessed to agree with games that name the winner."""
    tally = next((row for row in rows if row.record and row.record.decided), None)
    if tally and any(pair):
        whose = f"the {pair[0]} side's" if pair[0] else f"those against the {pair[1]} side"
        message = f'the wins of "{excerpt(entry.title or entry.id)}" are taken to be {whose}'
        hint = 'Say which side is first: add "sides: [First, Second]", or --sides to the command.'
        report.warning("sides-guessed", tally.place, message, hint)


def _in_order(row: Row, scenario: Scenario, report: Report) -> Record | None:
    """The row's record with the scenario's first side first, or None and an error."""
    pair = scenario.sides
    if row.sides and row.sides != pair:
        for name in (name for name in row.sides if name and seat(name, pair) is None):
            _refuse(f'the side "{excerpt(name)}"', name, row, scenario, report)
            return None
    if row.record:
        is_turned = row.sides and row.sides != pair and is_reversed(row.sides, pair)
        return row.record.reversed if is_turned else row.record
    if (winner := seat(row.winner, pair)) is None:
        _refuse(f'the winner "{excerpt(row.winner)}"', row.winner, row, scenario, report)
        return None
    return LOSS if winner else WIN


def _refuse(what: str, name: str, row: Row, scenario: Scenario, report: Report) -> None:
    first, second = map(excerpt, scenario.sides)
    message = f'{what} is neither side of "{excerpt(scenario.title)}": {first} and {second}'
    otherwise = 'Name one of the two sides, or write "draw" for a drawn game.'
    hint = did_you_mean(name, [*scenario.sides, *row.players, "draw"], otherwise)
    report.error("unknown-side", row.place, message, hint)


def _abridged(report: Report) -> list[Diagnostic]:
    kinds: dict[str, list[Diagnostic]] = defaultdict(list)
    for found in report.diagnostics:
        kinds[found.code].append(found)
    said = []
    for alike in kinds.values():
        said += alike[:MOST_SAID]
        for found in alike[MOST_SAID : MOST_SAID + 1]:
            message = f"{found.message} (and {len(alike) - MOST_SAID - 1:,} more of this kind)"
            said.append(Diagnostic(found.severity, found.code, found.place, message, found.hint))
    return said
