"""A scenario as its templates see it. docs/scenarios.md lists the names."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from markupsafe import Markup

from pipeline.components.counters.render import sides
from pipeline.components.counters.render.sides import SideView
from pipeline.components.scenarios.model.scenario import (
    SIMULTANEOUS,
    Clause,
    Length,
    Scenario,
    Section,
    rows_in,
)
from pipeline.components.scenarios.render import rules
from pipeline.components.scenarios.render.forces import Army, ForceView, ForceViews, least_scale
from pipeline.components.scenarios.render.ground import PlayingArea
from pipeline.components.winloss import render as winloss
from pipeline.render.front_matter import Blocks, Illustration, ProseSetter
from pipeline.source import Prose


@dataclass(frozen=True)
class TurnSpace:
    """One turn on the track."""

    number: int
    name: Markup
    sides: list[SideView]  # that have forces entering
    half: bool


def spaces(setter: ProseSetter, length: Length | None, armies: list[Army]) -> list[TurnSpace]:
    """The spaces of the turn record track."""
    if not length:
        return []
    arrivals = {
        army.side: {turn for force in army.forces for turn in force.arrivals}
        for army in armies
        if army.side
    }
    return [
        TurnSpace(
            turn,
            setter.line(length.names[turn - 1] if length.names else None),
            [side for side, turns in arrivals.items() if turn in turns],
            length.half and turn == length.turns,
        )
        for turn in range(1, length.turns + 1)
    ]


Pairs = list[tuple[Markup, Markup]]


class ClauseView(NamedTuple):
    side: SideView | None
    heading: str  # what stood in place of a side, such as "Decisive victory"
    text: Blocks


class First(NamedTuple):
    """Who sets up or moves first. No side means both at once."""

    side: SideView | None


@dataclass(frozen=True)
class SectionView:
    number: str
    title: Markup
    text: Blocks
    forces: list[ForceView]
    rules: list[rules.RuleView]
    victory_points: Pairs


@dataclass(frozen=True)
class ScenarioView:
    id: Markup
    title: Markup
    plain_title: str
    place: Markup
    date: Markup
    introduction: Blocks
    picture: Illustration | None
    north: float
    has_north: bool  # the scenario or its map says where north is
    playable: Markup
    playable_is_range: bool
    turns: list[TurnSpace]
    sets_up_first: First | None
    moves_first: First | None
    victory: list[ClauseView]
    victory_points: Pairs
    balance: list[ClauseView]
    forces: list[ForceView]  # those outside any section
    armies: list[Army]  # all of them, by side
    least_scale: float
    sections: list[SectionView]
    rules: list[rules.RuleView]
    aftermath: Blocks
    designer: Markup
    record: winloss.QuotedRecord | None


def view(setter: ProseSetter, scenario: Scenario, ground: PlayingArea) -> ScenarioView:
    text, line, force_views = setter.text, setter.line, ForceViews(setter, ground)
    rules.check_names(text, scenario)
    numbered = (rules.view(setter, *pair) for pair in rules.numbered(text, scenario))
    forces = [force_views.force(force) for force in (*scenario.forces, *scenario.reinforcements)]
    sections = [_section(setter, force_views, section, numbered) for section in scenario.sections]
    within = (force for section in sections for force in section.forces)
    armies = force_views.armies(scenario, [*forces, *within])
    return ScenarioView(
        id=line(scenario.id),
        title=line(scenario.title),
        plain_title=scenario.title.plain,
        place=line(scenario.location),
        date=line(scenario.date),
        introduction=setter.blocks(scenario.introduction),
        picture=setter.illustration(scenario.picture),
        north=ground.north,
        has_north="north" in scenario.model_fields_set
        or bool(ground.map and ground.map.model.north is not None),
        playable=line(scenario.playable),
        playable_is_range=bool(scenario.playable and rows_in(scenario.playable.plain)),
        turns=spaces(setter, scenario.turns, armies),
        sets_up_first=_first(setter, scenario, "sets_up_first"),
        moves_first=_first(setter, scenario, "moves_first"),
        victory=[_clause(setter, clause, headed=True) for clause in scenario.victory],
        victory_points=_pairs(setter, scenario.victory_points),
        balance=[_clause(setter, clause) for clause in scenario.balance],
        forces=forces,
        armies=armies,
        least_scale=least_scale(force for army in armies for force in army.forces),
        sections=sections,
        rules=list(numbered),
        aftermath=setter.blocks(scenario.aftermath),
        designer=line(scenario.designer),
        record=_record(setter, scenario),
    )


def _record(setter: ProseSetter, scenario: Scenario) -> winloss.QuotedRecord | None:
    if scenario.record is None:
        return None
    names = [name.plain for name in (scenario.id, scenario.title) if name]
    return winloss.of_card(setter.text, scenario.record, scenario.place_of("record"), names)


def _section(
    setter: ProseSetter,
    force_views: ForceViews,
    section: Section,
    numbered: Iterator[rules.RuleView],
) -> SectionView:
    return SectionView(
        (section.number or "").strip("[]"),
        setter.line(section.title),
        setter.blocks(section.text),
        [force_views.force(force) for force in section.forces],
        list(islice(numbered, len(section.rules))),
        _pairs(setter, section.victory_points),
    )


def _pairs(setter: ProseSetter, pairs: list[tuple[Prose, Prose]]) -> Pairs:
    return [(setter.line(name), setter.line(value)) for name, value in pairs]


def _first(setter: ProseSetter, scenario: Scenario, key: str) -> First | None:
    if not (name := getattr(scenario, key)):
        return None
    if name == SIMULTANEOUS:
        return First(None)
    return First(sides.find(setter.text, name, scenario.place_of(key)))


def _clause(setter: ProseSetter, clause: Clause, headed: bool = False) -> ClauseView:
    """A clause's view. If `headed`, a capitalised key that is no side prints as a heading."""
    name, words = clause.side, setter.blocks(clause.text)
    if not name:
        return ClauseView(None, "", words)
    if headed and (name.lower() == "draw" or not name[0].islower()):
        side = sides.lookup(setter.text, name)
        return ClauseView(side, "" if side else name[0].upper() + name[1:], words)
    return ClauseView(sides.find(setter.text, name, clause.place), "", words)
