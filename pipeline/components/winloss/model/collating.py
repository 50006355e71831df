"""Makes one ledger of many rows: one spelling for each name, one order for each pair of sides."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, replace

from pipeline.components.winloss.model.files import Batch
from pipeline.components.winloss.model.players import rateable
from pipeline.components.winloss.model.rows import LOSS, WIN, ResultRow, RowReader
from pipeline.components.winloss.model.sides import Pair, Sides, filled, is_reversed, side_index
from pipeline.source.context import excerpt
from pipeline.support.diagnostics import Diagnostic, Place, Report, did_you_mean
from pipeline.wargame.names import near_matches, same
from pipeline.wargame.winloss import Ledger, Record, Result, Scenario


class Spellings:
    """Gives names that differ only in case or spacing the spelling that came first."""

    def __init__(self) -> None:
        self._first: dict[str, str] = {"": ""}
        self.places: dict[str, Place] = {}

    def __call__(self, name: str, place: Place) -> str:
        if (alike := same(name)) not in self._first:
            self._first[alike], self.places[name] = name, place
        return self._first[alike]

    def query(self, what: str, report: Report, distinct: Collection[str] = ()) -> None:
        """Warn of each pair of names that are nearly alike, unless one is known to be distinct."""
        settled = set(map(same, distinct))
        names = [name for name in self.places if same(name) not in settled]
        for later, earlier in near_matches(names):
            one, other = names[later], names[earlier]
            report_near(what, (one, self.places[one]), (other, self.places[other]), report)


def report_near(
    what: str, later: tuple[str, Place], earlier: tuple[str, Place], report: Report
) -> None:
    one, other = excerpt(later[0]), excerpt(earlier[0])
    message = f'the {what} "{one}" is counted apart from "{other}" ({earlier[1]})'
    remedies = {"scenario": ", or give each an id", "player": ', or list one under "distinct"'}
    apart = remedies.get(what, "")
    report.warning(
        "near-match", later[1], message, f'Did you mean "{other}"? Spell them alike{apart}.'
    )


Name = tuple[str, str, str]  # module, id and title


@dataclass(eq=False)
class ScenarioName:
    module: str
    id: str
    title: str
    place: Place

    def __str__(self) -> str:
        return " ".join(filter(None, (self.module, self.id))) or self.title


def identify(names: dict[Name, Place], report: Report) -> dict[Name, ScenarioName]:
    """A scenario is known by its module and id where they are given, else by its title.

    The fullest names are entered first, so that a row with less finds its scenario in any file.
    """
    modules = Spellings()
    by_id: dict[str, dict[str, ScenarioName]] = defaultdict(dict)  # then by module
    by_title: dict[tuple[str | None, str], dict[ScenarioName, None]] = defaultdict(dict)
    entries = {}
    for name, place in names.items():
        modules(name[0], place)
    for name in sorted(names, key=lambda name: (not name[1], not name[0])):
        place = names[name]
        module, id_, title = modules(name[0], place), name[1], name[2]
        if id_:
            found = _of_id(by_id[same(id_)], module, title)
        else:
            titled = by_title[module or None, same(title)] or by_title["", same(title)]
            found = list(titled or ({} if module else by_id[same(title)].values()))
            title = "" if found and not titled else title
        if len(found) > 1:
            message = f'"{excerpt(id_ or title)}" may be {found[0]} or {found[1]}'
            report.error("ambiguous-scenario", place, message, "Give the row its module and id.")
            continue
        entry = entries[name] = found[0] if found else ScenarioName(module, id_, title, place)
        if not entry.module and module:
            by_title["", same(title)].pop(entry, None)
        entry.module, entry.title = entry.module or module, entry.title or title
        if id_:
            by_id[same(id_)][entry.module] = entry
        if title:
            by_title[None, same(title)][entry] = by_title[entry.module, same(title)][entry] = None
            _check_title(entry, title, place, report)
    modules.query("module", report)
    _query_titles(list(dict.fromkeys(entries[name] for name in names if name in entries)), report)
    return entries


def _of_id(by_module: dict[str, ScenarioName], module: str, title: str) -> list[ScenarioName]:
    if module:
        return [by_module[module]] if module in by_module else []
    found = list(by_module.values())
    return [entry for entry in found if same(entry.title) == same(title)] or found


def _check_title(entry: ScenarioName, title: str, place: Place, report: Report) -> None:
    if same(title) != same(entry.title):
        first = excerpt(entry.title)
        message = f'{entry.id} is "{excerpt(title)}" here, but "{first}" at {entry.place}'
        hint = f'Both are counted as "{first}". Correct the title, or the id.'
        report.warning("two-titles", place, message, hint)


def _query_titles(entries: list[ScenarioName], report: Report) -> None:
    """Warn of titles that are nearly alike, unless ids or modules tell their scenarios apart."""
    for later, earlier in near_matches(entry.title for entry in entries):
        one, other = entries[later], entries[earlier]
        if not (one.id and other.id) and len({one.module, other.module} - {""}) < 2:
            report_near("scenario", (one.title, one.place), (other.title, other.place), report)


MOST_SAID = 100  # messages of one kind: a wrong column would give one for every row


def collate(
    batches: list[Batch],
    sides: Sides,
    asked: Place,
    report: Report,
    rated: bool = False,
    distinct: Collection[str] = (),
) -> Ledger | None:
    """Make one ledger of all the rows, or return None after an error.

    Each row is parsed alone. Then rows are matched to scenarios by id, module and title; each
    scenario's two sides are settled from all its rows; and every record is turned to put the first
    side first. `asked` is where the results, and their sides, were named. A ledger to be
    `rated` holds only games between two players. `distinct` players are not taken for slips.
    """
    found = Report()
    rows = [row for batch in batches for row in RowReader(batch, sides.names, found, rated).rows()]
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
        for entry, pair in settle_sides(played, sides, asked, found).items()
    }
    events, players = Spellings(), Spellings()
    results = []
    for row in rows:
        scenario, place = scenarios[entries[row.name]], row.place
        if record := in_order(row, scenario, found):
            who = tuple([players(player, place) for player in row.players])
            if rated and row.sides and is_reversed(row.sides, scenario.sides):
                who = who[::-1]
            facts = events(row.event, place), row.year, who, row.others, place, row.date, row.sided
            results.append(Result(scenario, record, *facts))
    events.query("event", found)
    players.query("player", found, distinct)
    if rated:
        results = rateable(results, asked, found)
    report.extend(_abridged(found))
    return None if found.failed else Ledger(tuple(results))


def _abridged(report: Report) -> list[Diagnostic]:
    """A report's messages, with those past `MOST_SAID` of a kind only counted."""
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


def settle_sides(
    played: dict[ScenarioName, list[ResultRow]], sides: Sides, asked: Place, report: Report
) -> dict[ScenarioName, Pair]:
    """Give each scenario its sides: from `sides`, or as its rows name them, or from the winners."""
    _check_names(played, sides, asked, report)
    own = {same(key.text): pair for key, pair in sides.own}
    spelt = Spellings()
    for name in sides.names:
        spelt(name, asked)
    pairs: dict[ScenarioName, Pair] = {}
    unsettled: dict[ScenarioName, Counter[str]] = {}
    for entry, rows in played.items():
        stated = own.get(same(entry.id)) or own.get(same(entry.title))
        names = Counter(spelt(name, row.place) for row in rows for name in _side_names(row) if name)
        first, second = stated or _as_named(rows, names, sides.usual) or sides.usual
        if not (first or second):
            unsettled[entry] = names
            continue
        pair = pairs[entry] = filled((spelt(first, asked), spelt(second, asked)), names)
        is_guessed = not (stated or any(sides.usual))
        if is_guessed and any(is_reversed(row.sides or pair, pair) for row in rows):
            _query_tallies(entry, rows, pair, report)
    indexes = {name: n for pair in reversed(pairs.values()) for n, name in enumerate(pair) if name}
    # Those with both sides go first, to show where a side belongs that alone has won another.
    for entry in sorted(unsettled, key=lambda entry: len(unsettled[entry]) < 2):
        first, second = filled(("", ""), unsettled[entry])
        is_turned = indexes.get(first) == 1 or indexes.get(second) == 0
        pair = pairs[entry] = (second, first) if is_turned else (first, second)
        indexes.update({name: n for n, name in enumerate(pair) if name and name not in indexes})
        _query_tallies(entry, played[entry], pair, report)
    # A name that is no side has an error of its own.
    for name in set(spelt.places) - {name for pair in pairs.values() for name in pair}:
        del spelt.places[name]
    spelt.query("side", report)
    return pairs


def _check_names(
    played: dict[ScenarioName, list[ResultRow]], sides: Sides, asked: Place, report: Report
) -> None:
    known = {same(name): name for entry in played for name in (entry.title, entry.id) if name}
    for key in [key for key, _ in sides.own if same(key.text) not in known and not report.failed]:
        hint = did_you_mean(key.text, known.values(), "Name a scenario by its id or title.")
        message = f'there are no results for "{excerpt(key.text)}"'
        report.error("unknown-scenario", Place(asked.file, key.line), message, hint)


def _side_names(row: ResultRow) -> tuple[str, ...]:
    if row.record or (row.sides and all(row.sides)):
        return row.sides or ()
    return *(row.sides or ()), row.winner, row.loser


def _as_named(rows: list[ResultRow], names: Counter[str], usual: Pair) -> Pair | None:
    """The two commonest sides, in the first row's order, so that a slip is not taken for one."""
    commonest = filled(("", ""), names)
    named = dict.fromkeys(row.sides for row in rows if row.sides)
    sound = (
        p for p in named if all(not name or side_index(name, commonest) is not None for name in p)
    )
    if not (pair := next(sound, None) or next(iter(named), None)):
        return None
    first, second = filled(pair, names)
    return (second, first) if is_reversed((first, second), usual) else (first, second)


def _query_tallies(entry: ScenarioName, rows: list[ResultRow], pair: Pair, report: Report) -> None:
    """Warn that the order of the sides is a guess, if a row gives wins without naming them."""
    tally = next((row for row in rows if row.record and row.record.decided and not row.sides), None)
    if tally and any(pair):
        whose = f"the {pair[0]} side's" if pair[0] else f"those against the {pair[1]} side"
        message = f'the wins of "{excerpt(entry.title or entry.id)}" are taken to be {whose}'
        hint = 'Say which side is first: add "sides: [First, Second]", or --sides to the command.'
        report.warning("sides-guessed", tally.place, message, hint)


def in_order(row: ResultRow, scenario: Scenario, report: Report) -> Record | None:
    """The row's record with the scenario's first side first, or None and an error."""
    pair = scenario.sides
    if row.sides and row.sides != pair:
        for name in (name for name in row.sides if name and side_index(name, pair) is None):
            _refuse(f'the side "{excerpt(name)}"', name, row, scenario, report)
            return None
    if row.record:
        is_turned = row.sides and row.sides != pair and is_reversed(row.sides, pair)
        return row.record.reversed if is_turned else row.record
    if (winner := side_index(row.winner, pair)) is None:
        _refuse(f'the winner "{excerpt(row.winner)}"', row.winner, row, scenario, report)
        return None
    if row.loser and side_index(row.loser, pair) is None:
        _refuse(f'the loser "{excerpt(row.loser)}"', row.loser, row, scenario, report)
        return None
    return LOSS if winner else WIN


def _refuse(what: str, name: str, row: ResultRow, scenario: Scenario, report: Report) -> None:
    first, second = map(excerpt, scenario.sides)
    message = f'{what} is neither side of "{excerpt(scenario.title)}": {first} and {second}'
    otherwise = 'Name one of the two sides, or write "draw" for a drawn game.'
    hint = did_you_mean(name, [*scenario.sides, *row.players, "draw"], otherwise)
    report.error("unknown-side", row.place, message, hint)
