"""All that press needs in order to write an edition."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date

from pipeline.caching.store import Cache
from pipeline.model.copy import HouseStyle
from pipeline.model.flatplan import Flatplan, Galleys
from pipeline.support.diagnostics import Place

# PDF/X wants a date, and the clock's would change the bytes of every build.
UNDATED = date(2000, 1, 1)
QUOTING = ("cover", "contents")  # takes whose lines are those of many files


@dataclass(frozen=True)
class Imprint:
    """What the file says about itself."""

    title: str
    language: str
    author: str = ""
    subject: str = ""
    date: date = UNDATED
    link: str = "{page}"  # what a screen reader says of a link within it


@dataclass(frozen=True)
class PressInput:
    flatplan: Flatplan
    galleys: Galleys
    style: HouseStyle
    imprint: Imprint
    places: Mapping[str, Place] = field(default_factory=dict)  # where each take comes from
    cache: Cache = field(default_factory=lambda: Cache(None))
    jobs: int = 1

    def place_of(self, take: str, line: int = 0) -> Place:
        place = self.places.get(take, Place(take))
        return Place(place.file, line) if line and take not in QUOTING else place
