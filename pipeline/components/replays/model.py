"""A game told turn by turn: its voices, moves, attacks and losses."""

import re
from fractions import Fraction
from typing import Annotated

from pipeline.components.counters.model.units import Unit, read_count, read_hexes, read_units
from pipeline.components.maps.model.marks import read_number
from pipeline.source import readers
from pipeline.source.context import Source, excerpt
from pipeline.source.figure import Figure, read_figure
from pipeline.source.model import BadValueError, Key, Model, is_blank
from pipeline.source.plain_numbers import read_signed
from pipeline.source.prose import BlockProse, Prose
from pipeline.source.yaml_tree import Mapping, Scalar, Value

FACES = ("roman", "sans", "bold", "sans-bold", "italic", "sans-italic")
_STRENGTH = r"([0-9]{1,6}(?:\.[0-9]{1,3})?)"
# Between the hexes of a path, but not within the name of a place such as "12 Grain Elevator".
_STEP = re.compile(r" ?(?:->|→|>) ?| [-–] |(?<=\d)[-– ]+(?=[^\W_]{0,14}[-. ]?\d|$)")


class Voice(Model):
    name: Annotated[Prose | None, Key(readers.prose)] = None
    side: Annotated[str | None, Key(readers.word)] = None
    neutral: Annotated[bool | None, Key(readers.flag)] = None
    face: Annotated[str | None, Key(readers.one_of(*FACES))] = None


def _voice(value: Value, source: Source) -> Voice:
    if isinstance(value, Mapping):
        return Voice.read(value, source)
    name = None if is_blank(value) else readers.prose(value, source)
    return Voice(place=source.at(value.line), name=name)


def _voices(value: Value, source: Source) -> dict[str, Voice]:
    """Keys with their names, or keys alone."""
    if all(isinstance(item, Scalar) for item in readers.items(value)):
        return {
            key: Voice(place=source.at(line)) for key, line in readers.placed_words(value, source)
        }
    return readers.named(_voice, "judge: The Commentator")(value, source)


def _path(value: Value, source: Source) -> list[str]:
    steps = read_hexes(value, source)
    return [at for step in steps for at in _STEP.split(step) if at]


class Move(Model):
    required = ("counter",)

    counter: Annotated[str, Key(readers.word, "unit", "text")]
    count: Annotated[int, Key(read_count)] = 1
    start: Annotated[str | None, Key(readers.word, name="from")] = None
    path: Annotated[list[str], Key(_path, "via")] = []
    to: Annotated[str | None, Key(readers.word)] = None
    enters: Annotated[bool, Key(readers.flag)] = False
    exits: Annotated[bool, Key(readers.flag)] = False
    note: Annotated[Prose | None, Key(readers.prose)] = None

    @property
    def hexes(self) -> list[str]:
        steps = [at for at in (self.start, *self.path, self.to) if at]
        return [at for index, at in enumerate(steps) if at not in steps[index - 1 : index]]


def _move(value: Value, source: Source) -> Move:
    move = Move.read(value, source)
    if not (move.places.keys() & {"path", "to", "exits"}):
        raise BadValueError("goes nowhere", 'Add "path: [0303, 0403]" or "to: 0403".')
    return move


def _factors(value: Value, source: Source) -> tuple[Fraction, Fraction]:
    typed = ":".join(readers.word(item, source) for item in readers.items(value))
    found = re.fullmatch(
        rf"{_STRENGTH} ?(?:[-–:/]|to|vs?\.?) ?{_STRENGTH}", typed.replace("½", ".5")
    )
    if not found or not (Fraction(found[1]) and Fraction(found[2])):
        hint = "Write the attacker's total, then the defender's, both above 0: 17:5."
        raise BadValueError(f'must be two strengths, not "{excerpt(typed)}"', hint)
    return Fraction(found[1]), Fraction(found[2])


class Attack(Model):
    number: Annotated[str, Key(read_number)] = ""
    attackers: Annotated[list[Unit], Key(read_units, "attacker")] = []
    defenders: Annotated[list[Unit], Key(read_units, "defender")] = []
    origins: Annotated[list[str], Key(read_hexes, name="from")] = []
    at: Annotated[str | None, Key(readers.word, "hex")] = None
    factors: Annotated[tuple[Fraction, Fraction] | None, Key(_factors)] = None
    odds: Annotated[Prose | None, Key(readers.prose, "column")] = None
    shift: Annotated[int, Key(read_signed)] = 0
    roll: Annotated[Prose | None, Key(readers.prose, "die")] = None
    modifier: Annotated[int, Key(read_signed, "drm")] = 0
    table: Annotated[str | None, Key(readers.word)] = None
    result: Annotated[Prose | None, Key(readers.prose)] = None
    disposition: Annotated[Prose | None, Key(readers.prose, "note")] = None
    losses: Annotated[list[Unit], Key(read_units, "eliminated")] = []
    reduced: Annotated[list[Unit], Key(read_units)] = []


class Turn(Model):
    label: Annotated[Prose | None, Key(readers.prose, "title")] = None
    number: Annotated[int | None, Key(readers.whole(0, 9999), name="turn")] = None
    side: Annotated[str | None, Key(readers.word)] = None
    text: Annotated[BlockProse | None, Key(readers.block_prose)] = None
    caption: Annotated[Prose | None, Key(readers.prose)] = None
    picture: Annotated[Figure | None, Key(read_figure, "image", "figure")] = None
    map: Annotated[str | None, Key(readers.word)] = None
    position: Annotated[list[Unit] | None, Key(read_units, "positions", "units")] = None
    moves: Annotated[list[Move], Key(readers.many(_move, "move"))] = []
    attacks: Annotated[list[Attack], Key(readers.many(Attack.read, "attack"))] = []
    losses: Annotated[list[Unit], Key(read_units, "eliminated")] = []
    reduced: Annotated[list[Unit], Key(read_units)] = []
    retreats: Annotated[list[Move], Key(readers.many(_move, "retreat"))] = []
    advances: Annotated[list[Move], Key(readers.many(_move, "advance"))] = []


def _turn(value: Value, source: Source) -> Turn:
    if isinstance(value, Scalar):
        return Turn(place=source.at(value.line), label=readers.prose(value, source))
    return Turn.read(value, source)


class Replay(Model):
    map: Annotated[str | None, Key(readers.word)] = None
    table: Annotated[str | None, Key(readers.word)] = None
    voices: Annotated[dict[str, Voice], Key(_voices)] = {}
    position: Annotated[list[Unit] | None, Key(read_units, "positions", "units", "start")] = None
    turns: Annotated[list[Turn], Key(readers.many(_turn, "turn"))] = []


def read_replay(value: Value, source: Source) -> Replay:
    replay = Replay.read(value, source)
    has_map = bool(replay.map)
    stages: list[Replay | Turn] = [replay, *replay.turns]
    for stage in stages:
        has_map |= bool(stage.map)
        if not (has_map or any(turn.picture for turn in replay.turns)):
            hint = 'Give the replay a "map" to draw it on.'
            stage.warn_ignored(source.report, "position", where="without a map", hint=hint)
        for unit in stage.position or ():
            hint = 'Bring it on with a move that has "enters: yes".'
            unit.warn_ignored(source.report, "enters", where="in a position", hint=hint)
    return replay
