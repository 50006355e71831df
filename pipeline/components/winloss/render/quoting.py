"""One scenario's record, for `:record[...]` or for its card."""

from collections import Counter
from collections.abc import Hashable
from typing import NamedTuple

from pipeline.components.winloss.model.results import OWN, CardRecord, Results, narrow
from pipeline.components.winloss.model.sides import is_reversed
from pipeline.components.winloss.render.table import PrintedNames
from pipeline.render.context import ScopedMemo
from pipeline.render.display import check_options
from pipeline.render.inline import Inline
from pipeline.source import Node
from pipeline.source.assets import AssetFinder
from pipeline.source.context import Source, excerpt
from pipeline.source.model import ReportedError
from pipeline.source.privacy import PlainRows
from pipeline.support.diagnostics import Place, Report, did_you_mean
from pipeline.wargame.names import same
from pipeline.wargame.winloss import Ledger, Record, Result, Scenario

COUNTS = ("record", "games", "wins", "losses", "draws", "verdict")
SHARES = ("percent", "balance", "interval")
CHOICES = ("event", "year", "player")


class QuotedRecord(NamedTuple):
    record: Record
    sides: tuple[str, str]


class Index:
    """A ledger's scenarios by id and by title."""

    def __init__(self, ledger: Ledger) -> None:
        self.parts = ledger.each()
        self.named: dict[str, list[Scenario]] = {}
        for scenario in self.parts:
            for name in {same(scenario.id), same(scenario.title)} - {""}:
                self.named.setdefault(name, []).append(scenario)

    def find(self, name: str, module: str = "") -> list[Scenario]:
        found = self.named.get(same(name), [])
        return [each for each in found if not module or same(each.module) == same(module)]


_indexes: ScopedMemo[str, list[Index] | None] = ScopedMemo()


def phrase(inline: Inline, node: Node) -> str:
    check_options(inline, node, (*CHOICES, "module", "from", "show"))
    place, report, name = inline.at(node), inline.context.report, node.text.strip()
    show = node.attrs.get("show", "record").lower()
    if show not in (known := (*COUNTS, *SHARES)):
        hint = did_you_mean(show, known, f"Write one of: {', '.join(known)}.")
        report.error("bad-option", place, f'show cannot be "{excerpt(show)}"', hint)
        return ""
    try:
        indexes = _of_thing(inline, node) if "from" in node.attrs else _of_article(inline, place)
        ledger = _find(indexes, [name], node.attrs.get("module", ""), place, report)
        for column in (column for column in CHOICES if column in node.attrs):
            ledger = narrow(ledger, column, [node.attrs[column]], place, report, name)
    except ReportedError:
        return ""
    if show in SHARES and not ledger.total.decided:
        message = f'"{excerpt(name)}" has no {show}, because no game of it was won or lost'
        report.error("no-rows", place, message, "Use show=record or show=games.")
        return ""
    values = _quoted(inline, ledger)._asdict()
    return inline.context.theme.render("winloss/record.html", show=show, **values)


def of_card(
    inline: Inline, wanted: CardRecord, place: Place, names: list[str]
) -> QuotedRecord | None:
    """The record for a scenario card, which the results may know by any of `names`."""
    report = inline.context.report
    names = [wanted.scenario] if wanted.scenario else [*names, OWN]
    try:
        indexes = [Index(wanted.ledger)] if wanted.data else _of_article(inline, place)
        ledger = _find(indexes, names, "", place, report)
        return _quoted(inline, ledger if wanted.data else wanted.narrowed(ledger, report))
    except ReportedError:
        return None


def _quoted(inline: Inline, ledger: Ledger) -> QuotedRecord:
    scenario, names = ledger.results[0].scenario, PrintedNames(inline.context, 0)
    first, second = (names(side, scenario.place) for side in scenario.sides)
    names.close()
    return QuotedRecord(ledger.total, (first, second))


def _results_in(thing: object) -> Results | None:
    results = getattr(thing, "results", thing)
    if not isinstance(results, Results) or results.is_rated:
        return None
    return results if results.whole.results else None


def _of_thing(inline: Inline, node: Node) -> list[Index]:
    """Index the results of the table or chart that `from` names, in any article."""
    name, place = node.attrs["from"], inline.at(node)
    file, _, inner = name.partition("/")
    others = (a for a in inline.context.job.articles.values() if a.stem == file.removesuffix(".md"))
    owner = next(others, None) if inner else inline.article
    key = "charts" if owner and (inner or name) in owner.things("charts") else "tables"
    if not (thing := inline.thing(key, name, place)):
        raise ReportedError
    if not (results := _results_in(thing)):
        message, hint = f'"{excerpt(name)}" has no results', 'Name one with "type: win-loss".'
        inline.context.report.error("no-results", place, message, hint)
        raise ReportedError
    return [Index(results.ledger)]


def _of_article(inline: Inline, place: Place) -> list[Index]:
    known = _indexes.of(inline.context)
    if inline.file not in known:
        known[inline.file] = _gather(inline)
    if (indexes := known[inline.file]) is None:
        raise ReportedError
    if not indexes:
        hint = 'Add "data: results.csv" to the front matter, or a win-loss table or chart.'
        inline.context.report.error("no-results", place, "this article has no results", hint)
        raise ReportedError
    return indexes


def _gather(inline: Inline) -> list[Index] | None:
    """Index all the article's results. None if errors, already reported, may have lost some."""
    if not (article := inline.article):
        return []
    things: list[object] = [*article.things("tables").values(), *article.things("charts").values()]
    things += (card.record for card in article.things("scenarios").values())
    found = [results for thing in things if (results := _results_in(thing))]
    is_shared = any(results.data is article.data for results in found)
    listing = inline.context.job.listings.get(article.file)
    if article.data and not is_shared and (not listing or isinstance(listing, PlainRows)):
        inline.context.note_use(article.file, "data", "")
        found.append(own := Results(place=article.place_of("data"), data=article.data))
        job = inline.context.job
        try:
            own.gather(Source(article.file, inline.context.report, AssetFinder(job.root)))
        except ReportedError:
            return None
    if article.unread and not found:
        return None
    return [Index(results.whole) for results in found]


def _find(
    indexes: list[Index], names: list[str], module: str, place: Place, report: Report
) -> Ledger:
    """The results under the first of the names that has any."""
    name = next((n for n in names if any(index.find(n, module) for index in indexes)), None)
    if name is None:
        name = next(name for name in reversed(names) if name != OWN)
        known = (text for index in indexes for s in index.parts for text in (s.title, s.id))
        hint = did_you_mean(name, known, "Name a scenario by its id or title in the results.")
        message = f'there are no results for "{excerpt(name)}"' + f" in {module}" * bool(module)
        report.error("unknown-scenario", place, message, hint)
        raise ReportedError
    matches = [(index, each) for index in indexes for each in index.find(name, module)]
    labels = dict.fromkeys(f"{each.module} {each.id}".strip() for _, each in matches)
    ids, modules = ({same(getattr(s, key)) for _, s in matches} - {""} for key in ("id", "module"))
    if len(ids) > 1 or len(modules) > 1:
        message = f'"{excerpt(name)}" may be {" or ".join(list(filter(None, labels))[:4])}'
        report.error("ambiguous-scenario", place, message, "Use its id, or add {module=...}.")
        raise ReportedError
    # One file may give only the title of a scenario that was asked for by its id.
    title, seen = matches[0][1].title, {index for index, _ in matches}
    matches += [(i, s) for i in indexes if i not in seen for s in i.find(title) if not s.id]
    return _united([index.parts[scenario] for index, scenario in matches])


def _united(ledgers: list[Ledger]) -> Ledger:
    """Join ledgers, counting once the rows that a table and a chart have both read."""
    scenarios = [ledger.results[0].scenario for ledger in ledgers]
    scenario = next((each for each in scenarios if any(each.sides)), scenarios[0])
    results: list[Result] = []
    counted: Counter[Hashable] = Counter()
    for ledger in ledgers:
        own: Counter[Hashable] = Counter()
        for result in ledger.results:
            is_turned = is_reversed(result.scenario.sides, scenario.sides)
            record = result.record.reversed if is_turned else result.record
            counts = frozenset((record.wins, record.losses)), record.draws
            key = (result.place.file, same(result.event), result.year, counts)
            own[key] += 1
            if own[key] > counted[key]:
                results.append(result._replace(scenario=scenario, record=record))
        counted |= own
    return Ledger(tuple(results))
