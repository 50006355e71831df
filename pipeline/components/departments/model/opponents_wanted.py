"""`opponents-wanted`: small ads, by state and then city, with those from abroad last."""

from dataclasses import dataclass
from itertools import groupby

from pipeline.components.departments.model.data import DataRow, Shape
from pipeline.components.departments.model.input import DepartmentInput
from pipeline.components.departments.model.regions import USA, checked_region_of, home_of
from pipeline.source.privacy import EVERYTHING
from pipeline.source.prose import Prose
from pipeline.wargame.names import filed

WORDS = 25
SHAPE = Shape(
    {
        "text": "ad copy message wanted body advert",
        "name": "from player",
        "address": "street street_address",
        "city": "town",
        "state": "province region st",
        "zip": "zip_code postcode postal_code",
        "country": "",
        "phone": "telephone tel",
        "email": "e_mail",
        "contact": "",
    },
    required=("text",),
    settings=("words", "home"),
    lists=("ads",),
)
PRIVATE = EVERYTHING  # every line says who lives where


@dataclass(frozen=True)
class Ad:
    text: Prose | None
    name: Prose | None
    address: Prose | None
    city: Prose | None
    state: Prose | None
    zip: Prose | None
    contacts: list[Prose]


@dataclass(frozen=True)
class AdArea:
    name: Prose | None
    is_abroad: bool
    ads: list[Ad]


@dataclass(frozen=True)
class OpponentsWanted:
    regions: list[AdArea]
    words: int


def read(inputs: DepartmentInput) -> OpponentsWanted:
    settings = inputs.data.settings
    limit, home = settings.whole("words") or WORDS, home_of(settings)
    placed = []
    for row in inputs.data.rows:
        region, state = checked_region_of(row, "state", home)
        if home == USA and not region.is_abroad:
            _check_zip(row)
        placed.append((region, filed(state), filed(row.text("city")), _ad(row, limit)))
    placed.sort(key=lambda entry: (entry[0].order, *entry[1:3]))
    groups = (list(group) for _, group in groupby(placed, lambda entry: entry[0].order))
    areas = [AdArea(g[0][0].name, g[0][0].is_abroad, [entry[3] for entry in g]) for g in groups]
    return OpponentsWanted(areas, limit)


def _check_zip(row: DataRow) -> None:
    if (code := row.text("zip")).isdecimal() and len(code) in (3, 4):
        message = f"the ZIP code {code} is short: a spreadsheet drops the zeros in front"
        row.warning("short-zip", message, f"Format the column as text, and type {code:0>5}.", "zip")


def _ad(row: DataRow, limit: int) -> Ad:
    """Read an ad and check its length. The name, address and lone punctuation do not count."""
    text = row.prose("text")
    words = [word for word in (text.plain if text else "").split() if any(map(str.isalnum, word))]
    if len(words) > limit:
        message = f"an ad may have {limit} words at most, and this has {len(words)}"
        hint = f'Cut {len(words) - limit}, or raise "words" under "data".'
        row.error("word-limit", message, hint, "text")
    name, address, city, state, code = map(row.prose, ("name", "address", "city", "state", "zip"))
    contacts = list(filter(None, map(row.prose, ("phone", "email", "contact"))))
    if not contacts:
        row.needs("name")
    return Ad(text, name, address, city, state, code, contacts)
