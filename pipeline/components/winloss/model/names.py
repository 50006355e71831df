"""Decides which rows mean one scenario, and warns of names that seem to be spelt two ways."""

from collections import defaultdict
from dataclasses import dataclass

from pipeline.source.context import excerpt
from pipeline.support.diagnostics import Place, Report
from pipeline.wargame.names import near_matches, same


class Spellings:
    """Gives names that differ only in case or spacing the spelling that came first."""

    def __init__(self) -> None:
        self._first: dict[str, str] = {"": ""}
        self.places: dict[str, Place] = {}

    def __call__(self, name: str, place: Place) -> str:
        if (alike := same(name)) not in self._first:
            self._first[alike], self.places[name] = name, place
        return self._first[alike]

    def query(self, what: str, report: Report) -> None:
        """Warn of each pair of names that are nearly alike."""
        names = list(self.places)
        for later, earlier in near_matches(names):
            one, other = names[later], names[earlier]
            report_near(what, (one, self.places[one]), (other, self.places[other]), report)


def report_near(
    what: str, later: tuple[str, Place], earlier: tuple[str, Place], report: Report
) -> None:
    one, other = excerpt(later[0]), excerpt(earlier[0])
    message = f'the {what} "{one}" is counted apart from "{other}" ({earlier[1]})'
    apart = ", or give each an id" if what == "scenario" else ""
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
