"""The turn record track."""

from dataclasses import dataclass

from markupsafe import Markup

from pipeline.components.counters.render.sides import SideView
from pipeline.components.scenarios.model.scenario import Length
from pipeline.components.scenarios.render.forces import Army
from pipeline.render.front_matter import ProseSetter


@dataclass(frozen=True)
class TurnSpace:
    """One turn on the track."""

    number: int
    name: Markup
    sides: list[SideView]  # that have forces entering
    half: bool


def spaces(setter: ProseSetter, length: Length | None, armies: list[Army]) -> list[TurnSpace]:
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
