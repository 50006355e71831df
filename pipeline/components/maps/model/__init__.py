"""A map of hexes, squares or named places, or a detail of one."""

from typing import Annotated

from pydantic import SkipValidation

from pipeline.components.maps.model import marks
from pipeline.components.maps.model.grid import read_grid
from pipeline.components.maps.model.marks import MapArrow, MapLabel, MapUnit, Scan, Terrain, Typed
from pipeline.components.maps.model.places import MapPlace, read_links, read_places, read_ratio
from pipeline.source import readers
from pipeline.source.context import Source
from pipeline.source.floats import Width, Wrappable, read_width
from pipeline.source.model import BadValueError, Key, ReportedError, is_blank, value_of
from pipeline.source.prose import Prose
from pipeline.source.yaml_tree import Value
from pipeline.wargame.grids import Grid

Routes = list[list[Typed]]
MOST = {"terrain": 50, "zones": 50, "labels": 1000, "units": 3000, "arrows": 500, "callouts": 50}
NO_CENTRE = 'without "around"', 'Name the hex at the centre with "around", or take it out.'


class HexMap(Wrappable):
    grid: Annotated[SkipValidation[Grid | None], Key(read_grid)] = None
    sites: Annotated[dict[str, MapPlace] | None, Key(read_places, name="places")] = None
    areas: Annotated[bool | None, Key(readers.flag)] = None
    ratio: Annotated[float, Key(read_ratio)] = 4 / 3
    links: Annotated[Routes | None, Key(read_links, "link", "connections")] = None
    of: Annotated[Typed | None, Key(marks.placed, "map", "detail_of")] = None
    first: Annotated[Typed | None, Key(marks.placed, name="from")] = None
    to: Annotated[Typed | None, Key(marks.placed)] = None
    around: Annotated[Typed | None, Key(marks.placed)] = None
    radius: Annotated[int, Key(readers.whole(1, 99))] = 2
    image: Annotated[Scan | None, Key(marks.read_scan, "scan", "background")] = None

    terrain: Annotated[dict[str, Terrain], Key(marks.terrain)] = {}
    levels: Annotated[dict[int, list[Typed]], Key(marks.levels, "elevations")] = {}
    buildings: Annotated[dict[str, Routes], Key(marks.buildings)] = {}
    gullies: Annotated[Routes | None, Key(marks.routes, "gully")] = None
    cliffs: Annotated[Routes | None, Key(marks.routes, "cliff")] = None
    hedges: Annotated[Routes | None, Key(marks.routes, "hedge")] = None
    streams: Annotated[Routes | None, Key(marks.routes, "stream")] = None
    rivers: Annotated[Routes | None, Key(marks.routes, "river")] = None
    ridges: Annotated[Routes | None, Key(marks.routes, "ridge")] = None
    walls: Annotated[Routes | None, Key(marks.routes, "wall")] = None
    trails: Annotated[Routes | None, Key(marks.routes, "trail", "tracks")] = None
    roads: Annotated[Routes | None, Key(marks.routes, "road")] = None
    railways: Annotated[Routes | None, Key(marks.routes, "railway", "railroads", "rail")] = None
    borders: Annotated[Routes | None, Key(marks.routes, "border")] = None
    fronts: Annotated[Routes | None, Key(marks.routes, "front")] = None
    bridges: Annotated[list[Typed] | None, Key(marks.hex_list, "bridge")] = None

    labels: Annotated[list[MapLabel], Key(marks.labels)] = []
    zones: Annotated[list[marks.Zone] | None, Key(marks.zones, "highlight")] = None
    units: Annotated[list[MapUnit] | None, Key(marks.units)] = None
    arrows: Annotated[list[MapArrow] | None, Key(marks.arrows)] = None
    callouts: Annotated[list[MapLabel] | None, Key(marks.labels, "callout")] = None
    fan: Annotated[bool | list[Typed] | None, Key(marks.fan, "fanned")] = None

    legend: Annotated[bool | dict[str, Prose] | None, Key(marks.legend, "key")] = None
    dots: Annotated[bool | None, Key(readers.flag, "centre_dots", "center_dots")] = None
    numbers: Annotated[bool | None, Key(readers.flag, "names")] = None
    counters: Annotated[str | None, Key(readers.one_of("faces", "blocks"))] = None
    north: Annotated[float | None, Key(marks.read_north)] = None
    scale: Annotated[Prose | None, Key(readers.prose)] = None
    width: Annotated[Width | None, Key(read_width)] = None
    alt: Annotated[str, Key(readers.text)] = ""


def read_hexmap(value: Value, source: Source) -> HexMap:
    hexmap = HexMap.read(value, source)
    bases = {"grid": hexmap.grid, "places": hexmap.sites, "of": hexmap.of}
    if len(given := [key for key, base in bases.items() if base]) > 1:
        hint = 'A detail takes the grid of its map. Crop it with "from" and "to".'
        hint = hint if hexmap.of else 'To name places on a grid, use "labels".'
        raise BadValueError(f'cannot have both "{given[0]}" and "{given[1]}"', hint)
    if not given:
        if any((base := value_of(value, key)) and not is_blank(base) for key in ("grid", "places")):
            raise ReportedError
        hint = 'Add "grid: {from: 0101, to: 0806}", "places", or "of: name" for a detail of a map.'
        raise BadValueError("needs a grid", hint, "missing-key")
    _warn_of_unused(hexmap, source)
    if "around" not in hexmap.places and "radius" in hexmap.places:
        source.report.no_effect(hexmap.place_of("radius"), "radius", *NO_CENTRE)
    for key, most in MOST.items():
        if (count := len(getattr(hexmap, key) or ())) > most:
            message = f"has {count:,} {key}, and may have {most:,} at most"
            raise BadValueError(message, "Share them among details of the map.", "too-large")
    return hexmap


def _warn_of_unused(hexmap: HexMap, source: Source) -> None:
    """Warn of the keys for places that this map cannot use."""
    report, hint = source.report, "Take it out."
    if not hexmap.sites:
        hexmap.warn_ignored(report, "areas", "ratio", where='without "places"', hint=hint)
        return
    if hexmap.image:
        hexmap.warn_ignored(report, "ratio", where="on a picture, which has its own", hint=hint)
        hexmap.image.warn_ignored(report, "hexes", where='on a map of "places"', hint=hint)
    outlined = [bool(site.outline) for site in hexmap.sites.values()]
    if any(outlined) and not (hexmap.areas and all(outlined)):
        hint = "Take it out, or take out the outlines."
        hexmap.warn_ignored(report, "areas", where="where places have outlines", hint=hint)
