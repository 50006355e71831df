"""What the theme says about the look of maps."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple
from weakref import WeakKeyDictionary

from pipeline.components.maps.curves import scatter
from pipeline.components.theme import art_url

if TYPE_CHECKING:
    from pipeline.components.desk import Desk


class Looks(NamedTuple):
    kinds: dict[str, dict[str, Any]]  # of terrain, in the order in which they are painted
    labels: dict[str, dict[str, Any]]
    tile: Callable[..., str]  # the address of a texture or motif, which is drawn only once


_looks: WeakKeyDictionary["Desk", Looks] = WeakKeyDictionary()


def looks(desk: "Desk") -> Looks:
    if desk not in _looks:
        theme = desk.theme

        @cache
        def tile(name: str, ink: str, ground: str, line: float, variant: int | None = None) -> str:
            values = {"name": name, "ink": ink, "ground": ground, "line": line, "variant": variant}
            return art_url(theme.render("maps/tile.html", scatter=scatter, **values))

        tables = theme.module("maps/kinds.html")
        _looks[desk] = Looks(getattr(tables, "kinds", {}), getattr(tables, "labels", {}), tile)
    return _looks[desk]
