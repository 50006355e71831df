"""Names that are spelt two ways: merged if only case or spacing differs, else queried."""

from pipeline.source.context import excerpt
from pipeline.support.diagnostics import Place, Report
from pipeline.wargame.names import near_matches, same


class Spellings:
    """Gives each name the spelling that it first had."""

    def __init__(self) -> None:
        self._first: dict[str, str] = {"": ""}
        self.places: dict[str, Place] = {}

    def __call__(self, name: str, place: Place) -> str:
        if (alike := same(name)) not in self._first:
            self._first[alike], self.places[name] = name, place
        return self._first[alike]

    def query(self, what: str, report: Report) -> None:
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
