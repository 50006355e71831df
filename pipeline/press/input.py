"""All that press needs in order to write an edition."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import date

from pipeline.caching.store import Cache
from pipeline.model.copy import HouseStyle, Take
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
    takes: Mapping[str, Take] = field(default_factory=dict)  # whose exhibits name their pictures

    def place_of(self, take: str, line: int = 0) -> Place:
        place = self.places.get(take, Place(take))
        return Place(place.file, line) if line and take not in QUOTING else place

    def place_of_picture(self, take: str, files: Collection[str], line: int = 0) -> Place:
        """Where one of these pictures was asked for, if only one was; or else the take's line.

        An opener's art or an author's portrait is not typed where its take or its slug starts.
        """
        specs = self.takes[take].specs if take in self.takes else ()
        places = {each.place for spec in specs for each in spec.exhibits if each.source in files}
        return places.pop() if len(places) == 1 else self.place_of(take, line)
