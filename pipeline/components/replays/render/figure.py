"""A turn's figure: its map as drawn from the moves, or a picture in its place."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from pipeline.components.figures import render as figures
from pipeline.components.maps import render as maps
from pipeline.components.maps.render.frame import bounds
from pipeline.components.replays.model import Turn
from pipeline.components.replays.render.play import TurnState
from pipeline.model.copy import Exhibit
from pipeline.render import exhibits
from pipeline.render.display import PLACING, Display, Trial
from pipeline.render.front_matter import ProseSetter
from pipeline.render.labels import Label
from pipeline.source import Node

if TYPE_CHECKING:
    from pipeline.render.text import Text

LEAST_HEX = 22  # points: a hex that still shows its number and its counter's factors
UNNUMBERED = Label("")


def illustrate(
    text: "Text", node: Node, turn: Turn, scene: TurnState | None, name: dict[str, Any]
) -> Display | None:
    """One that a column holds stays in the text, under its turn's heading."""
    placed = replace(node, attrs={key: node.attrs[key] for key in PLACING if key in node.attrs})
    own = turn.picture or (scene.board.model if scene and turn.map else None)
    fields = (turn.label, turn.caption, own.caption if own else None)
    title, *words = map(ProseSetter(text).line, fields)
    caption = Markup(
        text.context.theme.render("replays/caption.html", title=title, words=words, **name)
    )
    if turn.picture:
        alt = turn.picture.alt or caption.striptags()
        uncaptioned = turn.picture.model_copy(update={"caption": None, "alt": alt})
        display = figures.named(text, placed, uncaptioned)
    else:
        assert scene
        display = _map(text, placed, scene, caption)
    if not display:
        return None
    values = display.values | {"caption": caption}
    shown, passages = display.exhibits, exhibits.caption(*fields)

    def wanted(trial: Trial, half: str | None) -> list[Exhibit]:
        return [replace(exhibit, caption=passages) for exhibit in shown(trial, half)]

    return replace(display, values=values, label=UNNUMBERED, stays=True, exhibits=wanted)


def _map(text: "Text", node: Node, scene: TurnState, caption: Markup) -> Display:
    grid, board = text.context.grid, scene.board
    measure = grid.measure((text.article and text.article.columns) or grid.columns)
    # There is a map for every turn, so a small one takes no more room than it needs.
    if not board.model.span and bounds(board.grid, board.hexes).width * LEAST_HEX <= measure:
        node = replace(node, attrs={"span": "1"} | node.attrs)
    return maps.display(
        text,
        node,
        board,
        units=scene.units,
        arrows=scene.arrows,
        losses=scene.losses,
        caption=caption,
    )
