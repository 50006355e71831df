"""What the theme says about the look of maps."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple
from weakref import WeakKeyDictionary

from pipeline.components.maps.render.curves import scatter
from pipeline.render.theme import Theme, art_url

if TYPE_CHECKING:
    from pipeline.render.context import RenderContext


class Looks(NamedTuple):
    kinds: dict[str, dict[str, Any]]  # of terrain, in the order in which they are painted
    labels: dict[str, dict[str, Any]]
    tile: Callable[..., str]  # the address of a texture or motif, which is drawn only once


_looks: WeakKeyDictionary["RenderContext", Looks] = WeakKeyDictionary()
# Each article has a desk of its own, but they share the theme.
_tiles: WeakKeyDictionary[Theme, dict[Hashable, str]] = WeakKeyDictionary()


def looks(context: "RenderContext") -> Looks:
    if context not in _looks:
        tables, tile = context.theme.module("maps/kinds.html"), partial(_tile, context.theme)
        _looks[context] = Looks(getattr(tables, "kinds", {}), getattr(tables, "labels", {}), tile)
    return _looks[context]


def _tile(
    theme: Theme, name: str, ink: str, ground: str, line: float, variant: int | None = None
) -> str:
    drawn, key = _tiles.setdefault(theme, {}), (name, ink, ground, line, variant)
    if key not in drawn:
        values = {"name": name, "ink": ink, "ground": ground, "line": line, "variant": variant}
        drawn[key] = art_url(theme.render("maps/tile.html", scatter=scatter, **values))
    return drawn[key]
