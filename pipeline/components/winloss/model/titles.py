"""Decides which rows speak of one scenario."""

from collections import defaultdict
from dataclasses import dataclass

from pipeline.components.winloss.model.spellings import Spellings, report_near
from pipeline.source.context import excerpt
from pipeline.support.diagnostics import Place, Report
from pipeline.wargame.names import near_matches, same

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
    """Scenarios that ids or modules tell apart may have any titles."""
    for later, earlier in near_matches(entry.title for entry in entries):
        one, other = entries[later], entries[earlier]
        if not (one.id and other.id) and len({one.module, other.module} - {""}) < 2:
            report_near("scenario", (one.title, one.place), (other.title, other.place), report)
