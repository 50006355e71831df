"""Pictures with captions.

The model is in `source`, since an article's `art` and other components' pictures are figures too.
"""

from typing import TYPE_CHECKING

from pipeline.components.declaration import (
    Block,
    BlockDisplay,
    Component,
    Reading,
    ThingDisplay,
    Things,
)

if TYPE_CHECKING:
    from pipeline.source.figure import Figure


def _reading() -> Reading["Figure"]:
    from pipeline.source.figure import Figure, read_figure
    from pipeline.source.readers import named

    return Figure, named(read_figure, "map: map.png")


def _named() -> ThingDisplay["Figure"]:
    from pipeline.components.figures.render import named

    return named


def _in_text() -> BlockDisplay:
    from pipeline.components.figures.render import in_text

    return in_text


FIGURES = Component(
    Things("figures", "figure", _reading, display=_named, series="figure"),
    Block("figure", display=_in_text),
)
