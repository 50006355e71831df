"""The named places of a map that has no grid."""

import re
from typing import Annotated

from pipeline.components.maps.model.marks import (
    Measures,
    Typed,
    hex_list,
    read_measures,
    read_position,
    routes,
)
from pipeline.source import readers
from pipeline.source.context import Source, excerpt
from pipeline.source.model import BadValueError, Key, Model, ReportedError, attempt
from pipeline.source.prose import Prose
from pipeline.source.yaml_tree import Mapping, Sequence, Value
from pipeline.wargame.places import LONGEST_NAME, spelling

MOST_PLACES, MOST_CORNERS = 300, 3000
_style = readers.one_of("town", "city", "area", "water", "region", sea="water")


def _outline(value: Value, source: Source) -> list[Measures]:
    if len(corners := readers.items(value)) < 3:
        hint = 'List its corners: "[[10%, 5%], [40%, 8%], [30%, 45%]]".'
        raise BadValueError("needs three corners at least", hint)
    return [read_measures(corner, source) for corner in corners]


class MapPlace(Model):
    at: Annotated[Measures | None, Key(read_measures, "centre", "center")] = None
    outline: Annotated[list[Measures], Key(_outline, "area", "polygon")] = []
    name: Annotated[Prose | None, Key(readers.prose, "label", "text")] = None
    style: Annotated[str | None, Key(_style, "kind")] = None
    position: Annotated[str | None, Key(read_position)] = None


def _place(value: Value, source: Source) -> MapPlace:
    """A point, an outline, or a place's keys."""
    if isinstance(value, Mapping):
        place = MapPlace.read(value, source)
        if not place.places.keys() & {"at", "outline"}:
            raise BadValueError("is nowhere", 'Add "at: [20%, 30%]", or its "outline".')
        if not (place.at or place.outline):
            raise ReportedError
        return place
    if any(isinstance(item, Sequence) for item in readers.items(value)):
        return MapPlace(place=source.at(value.line), outline=_outline(value, source))
    return MapPlace(place=source.at(value.line), at=read_measures(value, source))


def read_places(value: Value, source: Source) -> dict[str, MapPlace]:
    listed, hint = readers.pairs(value, "Aldmark: [20%, 30%]"), "Map only the part that is needed."
    if not listed:
        raise BadValueError("must name a place", 'Write lines such as "Aldmark: [20%, 30%]".')
    if len(listed) > MOST_PLACES:
        message = f"has {len(listed):,} places, and may have {MOST_PLACES} at most"
        raise BadValueError(message, hint, "too-large")
    found: dict[str, MapPlace] = {}
    spelt: dict[str, str] = {}
    for key, item in listed:
        name = " ".join(key.text.split())
        if not 0 < len(name) <= LONGEST_NAME or re.search("[,;]", name):
            message = f'a place cannot be called "{excerpt(name)}"'
            advice = f'Use 1 to {LONGEST_NAME} characters and no commas. "name" can print another.'
            source.error("bad-value", key.line, message, advice)
        elif spelling(name) in spelt:
            message = f'"{name}" cannot be told from "{spelt[spelling(name)]}"'
            advice = "Case, accents, spaces and punctuation do not count. Rename one of them."
            source.error("duplicate-key", key.line, message, advice)
        elif place := attempt(_place, item, source, name):
            place.name, place.place = place.name or readers.prose(key, source), source.at(key.line)
            found[name], spelt[spelling(name)] = place, name
    if (corners := sum(len(place.outline) for place in found.values())) > MOST_CORNERS:
        message = f"has {corners:,} corners, and may have {MOST_CORNERS:,} at most"
        raise BadValueError(message, hint, "too-large")
    if len(found) < len(listed):  # or each use of the missing one would be reported too
        raise ReportedError
    return found


def read_links(value: Value, source: Source) -> list[list[Typed]]:
    """Routes, or each place with those that it is joined to: `Aldmark: [Brenn, Corve]`."""
    if not any(isinstance(item, Mapping) for item in readers.items(value)):
        return routes(value, source)
    return [
        [*hex_list(start, source), Typed(end, source.at(line), end)]
        for start, ends in readers.pairs(value, "Aldmark: [Brenn, Corve]")
        for end, line in readers.placed_words(ends, source)
    ]


def read_ratio(value: Value, source: Source) -> float:
    """Read `3:2`, `3 x 2` or `1.5`, as width over depth."""
    typed, number = readers.word(value, source), r"(\d{1,5}(?:\.\d{1,4})?)"
    found = re.fullmatch(rf"{number}(?: ?(?:[:x×/]|by) ?{number})?", typed)
    wide, deep = (float(found[1]), float(found[2] or 1)) if found else (0, 0)
    if not (deep and 0.2 <= wide / deep <= 5):
        hint = "Write its width and then its depth, such as 3:2."
        raise BadValueError(f'must be from 1:5 to 5:1, not "{excerpt(typed)}"', hint)
    return wide / deep
