"""Maps of hexes, squares or named places."""

from typing import TYPE_CHECKING

from pipeline.components.declaration import Component, Drawn, Reading, ThingDisplay, Things

if TYPE_CHECKING:
    from pipeline.components.maps.model import HexMap
    from pipeline.source.schema import SchemaDefinitions


def _reading() -> Reading["HexMap"]:
    from pipeline.components.maps.model import HexMap, read_hexmap
    from pipeline.source.readers import named

    return HexMap, named(read_hexmap, "river: {grid: ...}")


def _named() -> ThingDisplay["HexMap"]:
    from pipeline.components.maps.render import named

    return named


def _schema(definitions: "SchemaDefinitions") -> None:
    from pipeline.components.maps.model.grid import GridKeys, read_grid

    definitions.typed_as[read_grid] = GridKeys


MAPS = Component(
    Things(
        "maps", "map", _reading, display=_named, series="figure", synonyms=("boards",), shared=True
    ),
    # A narrower one would leave out detail that zooming could show.
    Drawn("maps/", ("text",)),
    schema=_schema,
)
