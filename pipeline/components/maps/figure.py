"""A map on the page: alone within a given space, or as a figure that chooses its span."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from markupsafe import Markup

from pipeline.components import wording
from pipeline.components.display import PLACING, Display, Trial, check_options, placing
from pipeline.components.labels import Label
from pipeline.components.maps.board import Arrow, Board, Unit
from pipeline.components.maps.frame import bounds
from pipeline.components.maps.survey import survey
from pipeline.source import Node, Prose
from pipeline.source.things.hexmap import HexMap
from pipeline.wargame.hexes import Hex

if TYPE_CHECKING:
    from pipeline.components.inline import Inline
    from pipeline.components.text import Text


def draw(
    text: "Inline",
    board: Board,
    width: float,
    depth: float,
    *,
    units: Sequence[Unit] | None = None,
    arrows: Sequence[Arrow] | None = None,
    losses: Iterable[Hex] = (),
    thumbnail: bool = False,
) -> Markup:
    box, lie = bounds(board.grid, board.hexes), board.grid.lie
    size = min(width / box.width, depth / box.height)
    from pipeline.wargame.hexes import corners

    d = "".join(
        "M" + " ".join("%.2f %.2f" % lie.corner(c) for c in corners(h)) + "z" for h in board.hexes
    )
    return Markup(
        '<svg aria-label="Map" style="display:block;width:{}pt;height:{}pt" viewBox="{} {} {} {}">'
        '<path d="{}" fill="#f2ebd9" stroke="#888" stroke-width="0.02"/></svg>'
    ).format(size * box.width, size * box.height, box.left, box.top, box.width, box.height, d)


def display(
    text: "Text",
    node: Node,
    board: Board,
    *,
    units: Sequence[Unit] | None = None,
    arrows: Sequence[Arrow] | None = None,
    losses: Iterable[Hex] = (),
    caption: Prose | Markup | str | None = None,
    label: Label | None = None,
) -> Display:
    """A caption that is prose is registered for the proof here."""
    grid = text.desk.grid

    def trials(span: int | None, columns: int) -> Iterator[Trial]:
        span = span or min(2, columns)
        yield Trial(span, {"art": draw(text, board, grid.measure(columns, span), grid.depth * 0.7)})

    prose = caption if isinstance(caption, Prose) else None
    values = {"caption": text.prose(prose) if prose else caption or ""}
    passages = list(wording.of_prose(prose))
    return Display(
        "maps/figure.html",
        values,
        trials,
        passages=passages,
        whole=True,
        label=label,
        **placing(text, node, board.model),
    )


def named(text: "Text", node: Node, model: HexMap) -> Display | None:
    check_options(text, node, PLACING)
    board = survey(text, node.text.strip(), model)
    return display(text, node, board, caption=model.caption) if board else None
