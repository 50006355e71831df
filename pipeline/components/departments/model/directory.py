"""`directory`: clubs or shops, by region and then city."""

from dataclasses import dataclass

from pipeline.components.departments.model.data import Shape
from pipeline.components.departments.model.input import DepartmentInput
from pipeline.components.departments.model.regions import home_of, region_of
from pipeline.source import readers
from pipeline.source.privacy import EVERYTHING
from pipeline.source.prose import Prose
from pipeline.wargame.names import filed, same

_DETAILS = ("address", "meets", "contact", "phone", "email", "web")
SHAPE = Shape(
    {
        "region": "state province area",
        "city": "town",
        "name": "club shop store title",
        "text": "entry entries details description notes note",
        "country": "",
        "address": "street venue site",
        "meets": "hours when meetings",
        "contact": "",
        "phone": "telephone tel",
        "email": "e_mail",
        "web": "url website",
    },
    settings=("home", "sort"),
    lists=("regions", "cities", "clubs", "shops"),
    groups=("region", "city"),
    bare=("text",),
)
PRIVATE = EVERYTHING  # every line says who lives where


@dataclass(frozen=True)
class Listed:
    name: Prose | None
    text: Prose | None
    details: list[Prose]


@dataclass(frozen=True)
class City:
    name: Prose | None
    state: Prose | None  # only abroad, where the heading is the country
    entries: list[Listed]


@dataclass(frozen=True)
class DirectoryArea:
    name: Prose | None
    is_abroad: bool
    cities: list[City]


@dataclass(frozen=True)
class Directory:
    regions: list[DirectoryArea]


def read(inputs: DepartmentInput) -> Directory:
    settings = inputs.data.settings
    home = home_of(settings)
    rows = [row for row in inputs.data.rows if "text" in row or row.needs("name")]
    placed = [(*region_of(row, "region", home), row) for row in rows]
    if settings.get("sort", readers.flag) is not False:
        placed.sort(key=lambda at: (at[0].order, filed(at[1]), filed(at[2].text("city"))))
    areas: dict[str, DirectoryArea] = {}
    cities: dict[tuple[str, ...], City] = {}
    for region, state, row in placed:
        heading = same(region.name.text) if region.name else ""
        area = areas.setdefault(heading, DirectoryArea(region.name, region.is_abroad, []))
        if (key := (heading, same(state), same(row.text("city")))) not in cities:
            cities[key] = City(
                row.prose("city"), row.prose("region") if area.is_abroad else None, []
            )
            area.cities.append(cities[key])
        details = list(filter(None, map(row.prose, _DETAILS)))
        cities[key].entries.append(Listed(row.prose("name"), row.prose("text"), details))
    return Directory(list(areas.values()))
