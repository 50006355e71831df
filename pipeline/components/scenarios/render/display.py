"""`::scenario[name]`: a card that floats, or sections that run in the text."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial
from math import sqrt
from typing import Any, NamedTuple

from markupsafe import Markup

from pipeline.components.maps import render as maps
from pipeline.components.scenarios.model import Scenario
from pipeline.components.scenarios.render.ground import PlayingArea
from pipeline.components.scenarios.render.rules import cited_within
from pipeline.components.scenarios.render.views import (
    face_each_other,
    figures,
    in_single_ranks,
    view,
)
from pipeline.model.copy import Exhibit
from pipeline.model.grid import Grid
from pipeline.render.display import PLACING, Display, Trial, check_options, placing
from pipeline.render.front_matter import ProseSetter, in_file, not_within_itself
from pipeline.render.labels import Label
from pipeline.render.text import Text
from pipeline.source import Node

NARROW = 400  # points: a narrower card stacks its parts
WIDEST = 0.26  # of the card: with its north arrow, a diagram fills one of three columns
PART_PAGE = 0.78  # a deeper card would leave only a ribbon of text on its page
SPARE_ROW = 0.015  # of the page's depth: what the diagram gains when two sides share a row
MAP_ROOM = 1.18  # a map is given this much more depth than boards that are only numbers
BESIDE = (0.34, 0.18)  # the room for a map beside the armies, of the card and of the page's depth
ARMIES = 0.6  # of the card: what such a map and its north arrow leave to them
AIR = 0.012  # of the page's depth: one step of padding for each band of a card


class Size(NamedTuple):
    type: float  # about what the stylesheet sets, in points
    width: float  # the room for the diagram, as a share of the card's width
    depth: float  # and of the page's depth


SIZES = {
    "grand": Size(9.2, WIDEST, 0.2),
    "large": Size(8.3, 0.25, 0.118),
    "regular": Size(7.6, 0.22, 0.085),
    "compact": Size(6.9, 0.19, 0.08),
}


class CardContent(NamedTuple):
    """How much a card holds, from which its depth is estimated."""

    characters: int
    rows: int  # of armies
    counters: bool
    diagram: bool
    leaves_room: bool  # for its map to stand beside the armies

    def least_depth(self, fit: "CardFit", width: float, page: float) -> float:
        """A low estimate of the card's depth, so that hopeless sizes need not be typeset."""
        points = SIZES[fit.size].type
        words = 0.57 * points**2 * self.characters / width
        if fit.beside:
            return points * 13 + 1.6 * words + BESIDE[1] * page
        pictured = 0.8 * SIZES[fit.size].depth * page * self.diagram
        return points * (10 + (8 if self.counters else 5.5) * self.rows) + max(
            words, pictured + words / 2
        )


class CardFit(NamedTuple):
    """One way to set a card: a size of type, its padding, and its least and greatest depth."""

    size: str
    air: float  # points of extra padding for each band
    least: float
    most: float  # or 0, for a card that may run over several pages
    beside: bool = False  # the map stands beside the armies


def fits(
    grid: Grid, width: float, content: CardContent, wanted: str | None, alone: bool
) -> Iterator[CardFit]:
    """List the ways to try setting a card, from the roomiest to the tightest.

    Half a page is tried first, with less padding and then smaller type; then part of a page; then a
    whole page; and last a card that runs over several. One that is `alone`, with no text beside it,
    takes half a page or all of one. Ways too small by `least_depth` are skipped.
    """
    *others, last = _fits(grid, width, wanted, alone)
    # A readable map is worth more than the largest type.
    if content.leaves_room and wanted != "full":
        half, air = _half(grid), AIR * grid.depth
        sizes = (("large", 1.2), ("large", 0.6), ("regular", 1), ("regular", 0.6), ("regular", 0))
        others[:0] = [CardFit(size, steps * air, half, half, beside=True) for size, steps in sizes]
    for fit in others:
        if content.least_depth(fit, width, grid.depth) + fit.air * (content.rows + 2) <= fit.most:
            yield fit
    yield last


def _half(grid: Grid) -> float:
    """The depth of a half-page card. Two fill a page, with a line between."""
    return (grid.lines - 1) // 2 * grid.leading


def _fits(grid: Grid, width: float, wanted: str | None, alone: bool) -> Iterator[CardFit]:
    page, half, air = grid.depth, _half(grid), AIR * grid.depth
    if wanted == "half" or not (wanted or width < NARROW):
        yield CardFit("large", 1.2 * air, half, half)
        sizes = ("large", "regular", "compact")
        yield from (CardFit(size, steps * air, half, half) for size in sizes for steps in (0.6, 0))
    if wanted == "half":
        return
    if not wanted and width < NARROW and not alone:
        yield from (CardFit(size, 0, 0, page) for size in ("regular", "compact"))
        yield CardFit("regular", 0, 0, 0)
        return
    if not wanted and not alone:
        yield from (CardFit(size, 0, 0, PART_PAGE * page) for size in ("large", "regular"))
    yield CardFit("grand", 4 * air, page, page)
    yield from (CardFit(size, steps * air, page, page) for size in SIZES for steps in (2, 0))
    yield CardFit("large", 0, 0, 0)


@not_within_itself
def named(text: Text, node: Node, scenario: Scenario) -> str:
    check_options(text, node, PLACING if scenario.is_card else ())
    if scenario.is_card:
        return text.show(node, partial(_card, node=node, scenario=scenario))
    return _rulebook(text, node, scenario)


def _prepare(text: Text, scenario: Scenario) -> tuple[ProseSetter, PlayingArea, dict[str, Any]]:
    home = in_file(text, scenario.place.file)
    known = home.context.labels.things("scenarios", home.article)
    name = next(name for name, other in known.items() if other is scenario)
    setter, ground = ProseSetter(home, partial(cited_within, name)), PlayingArea(home, scenario)
    points = partial(figures, language=setter.text.language)
    return setter, ground, {"scenario": view(setter, scenario, ground), "figures": points}


def _rulebook(text: Text, node: Node, scenario: Scenario) -> str:
    _, ground, values = _prepare(text, scenario)
    context, board = text.context, ground.map
    measure = context.grid.measure(text.columns)
    diagram, cue = Markup(), ""
    if not board:
        diagram = ground.diagram(0.8 * measure, 0.5 * measure)
        text.exhibits += getattr(diagram, "exhibits", ())
    elif ground.set_up or not context.labels.find(board.name, text.article):
        north = scenario.north if "north" in scenario.places else board.model.north
        caption = Markup(context.theme.render("scenarios/map-caption.html", **values))

        def figure(own: Text) -> Display:
            return replace(maps.display(node, ground.scene(own, north), caption), label=Label(""))

        cue = text.show(node, figure)
    elif "north" in scenario.places and scenario.north != (board.model.north or 0):
        where, hint = "where the article shows the map itself", 'Give the map its "north".'
        context.report.no_effect(scenario.place_of("north"), "north", where, hint)
    values |= {"label": context.labels.of(node), "diagram": diagram, "map": Markup(cue)}
    lining = context.job.defaults >= 2
    return context.theme.render("scenarios/rulebook.html", lining=lining, **values)


def _warn_of_map_keys(text: Text, scenario: Scenario) -> None:
    """Warn of a map's keys that do nothing, since a card sizes its map and has nothing under it."""
    article = text.article
    model = article.things("maps").get(scenario.map or "") if article else None
    if not article or not model or article.things("replays"):
        return
    users = [other.of.text for other in article.things("maps").values() if other.of]
    users += (
        other.map or "" for other in article.things("scenarios").values() if not other.is_card
    )
    if scenario.map not in users and not text.context.labels.showing(model, article):
        keys = ["scale", "credit"] + ["legend"] * bool(model.legend)
        where = "on a card, which prints nothing under its map"
        hint = f"Show the whole map too, with ::map[{scenario.map}]; or take this out."
        model.warn_ignored(text.context.report, *keys, where=where, hint=hint)
        where = "on a card, which sizes and places its map"
        model.warn_ignored(text.context.report, "width", "wrap", where=where, hint=hint)


def _card(text: Text, node: Node, scenario: Scenario) -> Display:
    earlier = len(text.passages)
    setter, ground, values = _prepare(text, scenario)
    words = tuple(text.passages[earlier:])
    _warn_of_map_keys(setter.text, scenario)
    grid, wishes = text.context.grid, placing(text, node, scenario)
    wanted = "full" if wishes["span"] == "full-page" else scenario.size
    alone = bool(text.article and (text.article.layout or "").lower() == "cards")
    armies = values["scenario"].armies
    drawn = any(unit.counter for army in armies for force in army.forces for unit in force.units)
    # A layout of many boards is given more room, so that their numbers can be read.
    many = sqrt(max([2, len(scenario.layout), *map(len, scenario.layout)]) / 2)
    deeper = MAP_ROOM if ground.map else many

    diagram = cache(ground.diagram)

    def room(fit: CardFit, width: float, facing: bool) -> tuple[float, float]:
        """The width and depth allowed for the diagram."""
        if fit.beside:
            return BESIDE[0] * width, BESIDE[1] * grid.depth
        paged = fit.most in (0, grid.depth) and fit.size != "compact"
        size = SIZES["grand" if paged else fit.size]
        across = 0.75 if width < NARROW else min(size.width * many, WIDEST)
        return across * width, (size.depth * deeper + SPARE_ROW * facing) * grid.depth

    def trials(span: int | None, columns: int) -> Iterator[Trial]:
        width = grid.measure(columns, span or columns)
        facing = face_each_other(armies, width)
        roomy = bool(ground.map) and width >= NARROW and in_single_ranks(armies, ARMIES * width)
        pictured = bool(ground.map or scenario.layout)
        content = CardContent(setter.length, len(armies) - facing, drawn, pictured, roomy)
        for fit in fits(grid, width, content, wanted, alone):
            shape = {"size": fit.size, "air": fit.air, "depth": fit.least, "whole": bool(fit.most)}
            shape |= {"width": width, "narrow": width < NARROW, "facing": facing and not fit.beside}
            shape |= {"diagram": diagram(*room(fit, width, facing))}
            shape |= {"beside": fit.beside * ARMIES * width}
            yield Trial(span or columns, shape, fit.most / grid.depth or None)

    def shown(trial: Trial, half: str | None) -> Iterator[Exhibit]:
        yield Exhibit("the card", text.at(node), None, caption=words)
        yield from getattr(trial.values["diagram"], "exhibits", ())
        units = (unit for army in armies for force in army.forces for unit in force.units)
        for counter in filter(None, (unit.counter for unit in units)):
            name = f'the counter "{counter.name}" of the card'
            yield Exhibit(name, text.at(node), counter.front.key, repeats=True)

    return Display("scenarios/card.html", values, trials, exhibits=shown, **wishes)
