"""`::scenario[name]`: a card that floats, or sections that run in the text."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial
from typing import TYPE_CHECKING, Any, NamedTuple

from markupsafe import Markup

from pipeline.components import maps
from pipeline.components.display import PLACING, Display, Trial, check_options, placing
from pipeline.components.front_matter import Setter, in_file, not_within_itself
from pipeline.components.labels import Label
from pipeline.components.scenarios.forces import figures
from pipeline.components.scenarios.ground import Ground
from pipeline.components.scenarios.rules import cited_within
from pipeline.components.scenarios.views import view
from pipeline.source import Node
from pipeline.source.things.scenario import Scenario

if TYPE_CHECKING:
    from pipeline.components.text import Text

NARROW = 400  # points: a narrower card stacks its parts
LEAST_AREA = 26  # square points that a character takes at the smallest size
PART_PAGE = 0.78  # a deeper card would leave only a ribbon of text on its page


class Size(NamedTuple):
    """The room for the board diagram, as shares of the card's width and the page's depth."""

    width: float
    depth: float


SIZES = {"grand": Size(0.34, 0.24), "regular": Size(0.22, 0.125), "compact": Size(0.19, 0.1)}


@not_within_itself
def named(text: "Text", node: Node, scenario: Scenario) -> str:
    check_options(text, node, PLACING if scenario.is_card else ())
    if scenario.is_card:
        return text.show(node, partial(_card, node=node, scenario=scenario))
    return _rulebook(text, node, scenario)


def _prepare(text: "Text", scenario: Scenario) -> tuple[Setter, Ground, dict[str, Any]]:
    home = in_file(text, scenario.place.file)
    known = home.desk.labels.things("scenarios", home.article)
    name = next(name for name, other in known.items() if other is scenario)
    setter, ground = Setter(home, partial(cited_within, name)), Ground(home, scenario)
    return setter, ground, {"scenario": view(setter, scenario, ground), "figures": figures}


def _rulebook(text: "Text", node: Node, scenario: Scenario) -> str:
    _, ground, values = _prepare(text, scenario)
    desk, board = text.desk, ground.map
    measure = desk.grid.measure((text.article and text.article.columns) or desk.grid.columns)
    diagram, cue = Markup(), ""
    if not board:
        diagram = ground.diagram(0.8 * measure, 0.5 * measure)
    elif ground.set_up or not desk.labels.find(board.name, text.article):
        caption = Markup(desk.theme.render("scenarios/map-caption.html", **values))
        shown: dict[str, Any] = {"units": ground.set_up, "arrows": [], "caption": caption}
        cue = text.show(
            node, lambda own: maps.display(own, replace(node), board, label=Label(""), **shown)
        )
    values |= {"label": desk.labels.of(node), "diagram": diagram, "map": Markup(cue)}
    return desk.theme.render("scenarios/rulebook.html", **values)


def _card(text: "Text", node: Node, scenario: Scenario) -> Display:
    setter, ground, values = _prepare(text, scenario)
    grid, wishes = text.desk.grid, placing(text, node, scenario)
    wanted = "full" if wishes["span"] == "full-page" else scenario.size
    alone = bool(text.article and (text.article.layout or "").lower() == "cards")
    half = (grid.lines - 1) // 2 * grid.leading  # two of them, with a line between

    @cache
    def diagram(size: str, width: float) -> Markup:
        room = SIZES[size]
        across = 0.7 * width if width < NARROW else room.width * width
        # A layout of many boards is given more room, so that their numbers can be read.
        many = max([2, len(scenario.layout), *map(len, scenario.layout)]) / 2
        across = min(across * many**0.5, max(across, 0.4 * width))
        return ground.diagram(across, room.depth * grid.depth * many**0.5)

    def trials(span: int | None, columns: int) -> Iterator[Trial]:
        width = grid.measure(columns, span or columns)
        for size, least, most in _depths(wanted, alone, width < NARROW, half, grid.depth):
            if most and wanted != "half" and setter.length * LEAST_AREA > width * most:
                continue
            shape = {"size": size, "width": width, "depth": least, "whole": bool(most)}
            shape |= {"narrow": width < NARROW, "diagram": diagram(size, width)}
            yield Trial(span or columns, shape, most / grid.depth or None)

    return Display("scenarios/card.html", values, trials, **wishes)


def _depths(
    wanted: str | None, alone: bool, narrow: bool, half: float, page: float
) -> Iterator[tuple[str, float, float]]:
    """Each size of type to try, with the card's least and greatest depth. 0 is no limit."""
    if wanted == "half" or not (wanted or narrow):
        yield from (("regular", half, half), ("compact", half, half))
    if wanted == "half":
        return
    if not wanted and not alone:
        yield "regular", 0, PART_PAGE * page
    yield from ((size, page, page) for size in SIZES)
    yield "regular", 0, 0
