"""A scenario's order of battle, with its points added up."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from math import inf

from markupsafe import Markup

from pipeline.components.counters import render as counters
from pipeline.components.counters.model.units import Unit
from pipeline.components.counters.render import CounterView, sides
from pipeline.components.counters.render.sides import SideView
from pipeline.components.counters.render.views import counter_name
from pipeline.components.scenarios.model.scenario import Force, Scenario
from pipeline.components.scenarios.render.ground import PlayingArea
from pipeline.render.front_matter import ProseSetter
from pipeline.render.legibility import LEAST_TYPE
from pipeline.source.numbers import notation_of
from pipeline.support.diagnostics import Place

# In points, at true size.
PLAIN_PIECE = 36
PIECE_GAP = 8
CHARACTER = 3.8
LEAST_BREADTH = 100
COLOURS = 60  # the panel with the side's mark


def figures(points: Decimal | None, language: str = "en") -> str:
    english = "" if points is None else f"{points.normalize():,f}".replace("-", "−")
    return notation_of(language).write(english)


def _sum(points: Iterable[Decimal | None]) -> Decimal | None:
    known = [each for each in points if each is not None]
    return sum(known, Decimal()) if known else None


@dataclass(frozen=True)
class UnitView:
    counter: CounterView | None
    text: Markup
    count: int | None
    at: list[str]
    note: Markup
    enters: list[int]
    each: Decimal | None

    @property
    def points(self) -> Decimal | None:
        return None if self.each is None else self.each * (self.count or 1)

    def edge(self, scale: float) -> float:
        return scale * (self.counter.size if self.counter else PLAIN_PIECE)


@dataclass(frozen=True)
class ForceView:
    side: SideView | None
    formation: Markup
    setup: Markup
    enters: list[int]
    ratings: list[tuple[Markup, Markup]]
    units: list[UnitView]
    replacements: Markup
    note: Markup
    points: Decimal | None

    @property
    def arrivals(self) -> set[int]:
        return {*self.enters, *(turn for unit in self.units for turn in unit.enters)}

    def breadth(self, scale: float) -> float:
        """About how wide it would be, with its counters in a row under three lines of text."""
        words = sum(len(part.striptags()) for part in (self.formation, self.setup, self.note))
        pieces = sum(unit.edge(scale) + PIECE_GAP * scale for unit in self.units)
        return max(pieces + 2 * PIECE_GAP, words * CHARACTER * scale / 3, LEAST_BREADTH)


@dataclass(frozen=True)
class Army:
    """All the forces of one side."""

    side: SideView | None
    forces: list[ForceView]
    points: Decimal | None

    def ranks(self, width: float, scale: float) -> list[list[tuple[ForceView, float]]]:
        """Its forces in rows, as many abreast as fit, each with its share of the width."""
        rows: list[list[tuple[ForceView, float]]] = []
        for force in self.forces:
            breadth = force.breadth(scale)
            if not rows or breadth + sum(taken for _, taken in rows[-1]) > width - COLOURS * scale:
                rows.append([])
            rows[-1].append((force, breadth))
        return [[(force, own / sum(b for _, b in row)) for force, own in row] for row in rows]


def face_each_other(armies: list[Army], width: float) -> bool:
    """Whether two sides are so small that one row of a card holds both."""
    small = (
        len(army.forces) == 1 and army.forces[0].breadth(1) < width / 2 - COLOURS for army in armies
    )
    return len(armies) == 2 and all(small)


def in_single_ranks(armies: list[Army], width: float) -> bool:
    """Whether there are two sides, and all the forces of each can stand abreast in this width."""
    room = width - COLOURS
    return len(armies) == 2 and all(
        sum(force.breadth(1) for force in army.forces) <= room for army in armies
    )


def least_scale(forces: Iterable[ForceView]) -> float:
    """How far the counters may be reduced, all alike, before type on one of them is too small."""
    pieces = (unit.counter for force in forces for unit in force.units)
    sizes = (piece.smallest * piece.size for piece in pieces if piece and piece.smallest)
    return min(LEAST_TYPE / min(sizes, default=inf), 1)


class ForceViews:
    """Makes the views of forces and armies, checking their points and set-up hexes."""

    def __init__(self, setter: ProseSetter, ground: PlayingArea) -> None:
        self.setter, self.text, self.ground = setter, setter.text, ground

    def force(self, force: Force) -> ForceView:
        line = self.setter.line
        units = [self._unit(unit, force) for unit in force.units]
        side = sides.find(self.text, force.side, force.place_of("side")) if force.side else None
        if not force.side:
            owners = {unit.counter.side for unit in units if unit.counter} - {None}
            side = owners.pop() if len(owners) == 1 else None
        total = _sum(unit.points for unit in units)
        return ForceView(
            side,
            line(force.formation),
            line(force.setup),
            force.enters,
            [(line(name), line(value)) for name, value in force.ratings],
            units,
            line(force.replacements),
            line(force.note),
            self._checked(total, force.points, force.place_of("points"), "the units"),
        )

    def armies(self, scenario: Scenario, forces: list[ForceView]) -> list[Army]:
        grouped: dict[SideView | None, list[ForceView]] = {}
        for force in forces:
            grouped.setdefault(force.side, []).append(force)
        place = scenario.place_of("points")
        stated = {sides.find(self.text, name, place): n for name, n in scenario.points.items()}
        grouped |= {side: [] for side in stated if side and side not in grouped}
        armies = []
        for side, own in grouped.items():
            total = _sum(force.points for force in own)
            if side:
                total = self._checked(total, stated.get(side), place, f"the {side.name} forces")
            armies.append(Army(side, own, total))
        return armies

    def _checked(
        self, total: Decimal | None, stated: Decimal | None, place: Place, what: str
    ) -> Decimal | None:
        if total is not None and stated is not None and total != stated:
            right, given = (figures(points, self.text.language) for points in (total, stated))
            message = f"{what} come to {right} points, not {given}"
            hint = "Check each unit's count and points, or leave the total out to have it computed."
            self.text.context.report.error("wrong-total", place, message, hint)
        return stated if total is None else total

    def _unit(self, unit: Unit, force: Force) -> UnitView:
        name = counter_name(self.text, unit)
        counter = counters.find(self.text, name, unit.place_of("counter")) if name else None
        each = unit.points
        if counter:
            counter.check_type(self.text.context, counter.size)
            if each is None and counter.points is not None:
                each = Decimal(str(counter.points))
        at_start = None if unit.enters or force.enters else counter
        for at in unit.at:
            share = max((unit.count or 1) // len(unit.at), 1)
            self.ground.place(at, unit.place_of("at"), at_start, share)
        words = self.setter.line(None if name and unit.bare else unit.text)
        note = self.setter.line(unit.note)
        return UnitView(counter, words, unit.count, unit.at, note, unit.enters, each)
