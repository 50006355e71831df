"""Names that are spelt two ways: merged if only case or spacing differs, else queried."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from pipeline.diagnostics import Place, Report
from pipeline.source.context import excerpt
from pipeline.wargame.winloss import same

SHORTEST = 5  # letters, below which one letter makes another name
LONGEST = 60  # letters that are compared

_WORD = re.compile(r"[^\W\d_]+|\d+")
_SERIAL = re.compile(r"\d+|[^\W\d]|[ivx]{2,4}")  # tells Part II from Part III
_SMALL = ("the", "an", "and", "of")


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


def near_matches(names: Iterable[str]) -> Iterator[tuple[int, int]]:
    """The index of each name that is nearly an earlier one, with that one's.

    Names meet in an index of their likenesses, so no pair is compared and the work is linear.
    """
    index: dict[tuple[str, str], int] = {}
    for number, name in enumerate(names):
        earliest = min((index.setdefault(key, number) for key in _likenesses(name)), default=number)
        if earliest < number:
            yield number, earliest


def _likenesses(name: str) -> Iterator[tuple[str, str]]:
    """Without accents, stops and small words; in any order; and with any one letter left out."""
    bare = re.sub("['’.\u0300-\u036f]", "", unicodedata.normalize("NFKD", name.casefold()))
    words = [word for word in _WORD.findall(bare.removeprefix("a ")) if word not in _SMALL]
    serial = " ".join(word.lstrip("0") for word in words if _SERIAL.fullmatch(word))
    words = [word for word in words if not _SERIAL.fullmatch(word)]
    letters = re.sub(r"(.)\1+", r"\1", "".join(words))[:LONGEST]
    if words:
        yield serial, letters
        yield serial, " ".join(sorted(words))
    if len(letters) >= SHORTEST:
        yield from ((serial, letters[:n] + letters[n + 1 :]) for n in range(len(letters)))
