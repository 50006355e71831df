"""A scenario and its special rules: one model for the tactical card and the rulebook style."""

import re
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Annotated, Literal

from pipeline.components.counters.model.units import MOST_TURNS, Unit, read_turns, read_units
from pipeline.components.maps.model.marks import read_north
from pipeline.components.winloss.model.results import CardRecord, read_card_record
from pipeline.source import readers
from pipeline.source.context import Source, excerpt
from pipeline.source.dates import parse_date
from pipeline.source.figure import Figure, read_figure
from pipeline.source.model import BadValueError, Key, Model, attempt, fold, is_blank
from pipeline.source.plain_numbers import read_points
from pipeline.source.prose import BlockProse, Node, Prose
from pipeline.source.yaml_tree import Mapping, Scalar, Sequence, Value
from pipeline.support.diagnostics import Place
from pipeline.wargame.grids import row_number

_KEYS = ("name", "number", "title", "text", "rule")


class Rule(Model):
    """A special rule, which several scenarios may share."""

    name: Annotated[str | None, Key(readers.word)] = None
    number: Annotated[str | None, Key(readers.word)] = None
    title: Annotated[Prose | None, Key(readers.prose)] = None
    text: Annotated[BlockProse | None, Key(readers.block_prose)] = None
    rule: Annotated[str | None, Key(readers.word, "use")] = None  # the shared one that it is


def read_rule(value: Value, source: Source) -> Rule:
    """A shared rule: its text alone, or its keys."""
    rule = _rule(value, source)
    if rule.rule:
        raise BadValueError("cannot stand for another rule", 'Give it "text" of its own.')
    return rule


def read_rules(value: Value, source: Source) -> list[Rule]:
    """A scenario's rules: a list, names with their rules, or Markdown that is numbered already."""
    if isinstance(value, Sequence):
        return readers.many(_listed, "rule")(value, source)
    if isinstance(value, Mapping):
        if _has_keys(value):
            return [_rule(value, source)]
        found = (_called(key, item, source) for key, item in value.pairs)
        return [rule for rule in found if rule]
    text = readers.block_prose(value, source)
    if [node.kind for node in text.nodes] != ["ordered_list"]:
        return [_listed(value, source) if _is_name(value) else Rule(number="", text=text)]
    return [
        Rule(
            place=source.at(item.line),
            number=item.attrs["marker"].rstrip(".)"),
            text=BlockProse(text.text, source.at(item.line), item.children),
        )
        for item in text.nodes[0].children
    ]


def _is_name(value: Value) -> bool:
    """Whether a value is one lower-case word, and so the name of a rule and not its text."""
    word = value.text.strip() if isinstance(value, Scalar) else ""
    return word[:1].islower() and word[-1].isalnum() and len(word.split()) == 1


def _has_keys(value: Value) -> bool:
    return isinstance(value, Mapping) and any(
        fold(key.text) in (*_KEYS, "use") for key, _ in value.pairs
    )


def _listed(value: Value, source: Source) -> Rule:
    if _is_name(value):
        return Rule(place=source.at(value.line), rule=readers.word(value, source))
    return _rule(value, source)


def _rule(value: Value, source: Source) -> Rule:
    if isinstance(value, Mapping) and (_has_keys(value) or not value.typed):
        rule = Rule.read(value, source)
        if ("text" in rule.places and rule.text is not None) == bool(rule.rule):
            hint = 'Give "text: ...", or name a shared rule with "rule: ...".'
            raise BadValueError('must have either "text" or "rule"', hint)
        return rule
    if is_blank(value):
        raise BadValueError("has no text", "Write the rule after its name.")
    return Rule(place=source.at(value.line), text=readers.block_prose(value, source))


def _called(key: Scalar, value: Value, source: Source) -> Rule | None:
    """`fog: ...` names a rule, `Fog: ...` also heads it, and `4.1: ...` numbers it."""
    if rule := attempt(_rule, value, source, key.text):
        rule.name = rule.name or key.text
        if any(map(str.isdigit, key.text[:2])) and " " not in key.text:
            rule.number = rule.number or key.text.rstrip(".")
        elif not _is_name(key):
            rule.title = rule.title or readers.prose(key, source)
    return rule


MOST_BOARDS = 8  # each way
_RANGE = re.compile(r"\b(([A-Z])\2{0,2}) ?(?:-|–|to|through) ?(([A-Z])\4{0,2})\b")

Rows = tuple[int, int]


def rows_in(text: str) -> Rows | None:
    """The rows that `A-P` stands for, if the text is that and no more."""
    found = _RANGE.fullmatch(text.strip())
    ends = sorted(row_number(found[end]) for end in (1, 3)) if found else None
    return (ends[0], ends[1]) if ends else None


def rows(value: Value, source: Source) -> Rows:
    typed = readers.word(value, source)
    if not (found := rows_in(typed.upper().replace(" TO ", "-"))):
        raise BadValueError(f'cannot be "{excerpt(typed)}"', "Write two rows, such as R-GG.")
    return found


MOST_OVERLAYS = 12  # on one board
QUARTERS = {"right": 90, "90": 90, "180": 180, "left": 270, "270": 270, "-90": 270}
_TURNED = re.compile(r" \(?(?:inverted|turned(?: (right|left|90|180|270))?)°?\)?$")
_BOARD_HEX = re.compile(r"(([A-Z])\2?)(10|[0-9])")


def _turn(value: Value, source: Source) -> int:
    """How far a board is turned, in degrees clockwise."""
    typed = readers.word(value, source).lower().rstrip("°")
    if typed not in (*QUARTERS, *readers.YES, *readers.NO):
        hint = "Write yes to turn it about, or left or right to stand it on end."
        raise BadValueError(f'cannot be "{excerpt(typed)}"', hint)
    return QUARTERS.get(typed, 180 * (typed in readers.YES))


def _overlay(value: Value, source: Source) -> list[tuple[int, int]]:
    """The row and number of each hex that an overlay is laid on: `K5`, or `K5-L5`."""
    typed = " ".join(readers.word(item, source) for item in readers.items(value))
    found = [_BOARD_HEX.fullmatch(name) for name in re.split("[-–/, ]+", typed.upper())]
    cells = [(row_number(cell[1]), int(cell[3])) for cell in found if cell]
    if len(cells) < len(found) or max(cells)[0] > row_number("GG"):
        hint = "Write a hex from A1 to GG10, or two at its corners, such as K5-M6."
        raise BadValueError(f'cannot lie on "{excerpt(typed)}"', hint)
    return cells


def _overlays(value: Value, source: Source) -> dict[str, list[tuple[int, int]]]:
    found = readers.named(_overlay, "X5: K5-L5")(value, source)
    if len(found) > MOST_OVERLAYS or any(len(name) > 6 for name in found):
        message = f"may be {MOST_OVERLAYS} at most, with names of up to 6 characters"
        raise BadValueError(message, "Say the rest in a special rule.")
    return found


class Board(Model):
    """One board of the layout."""

    required = ("id",)

    id: Annotated[str, Key(readers.text, "board", "number")]
    turned: Annotated[int, Key(_turn, "inverted")] = 0
    overlays: Annotated[dict[str, list[tuple[int, int]]], Key(_overlays, "overlay")] = {}
    playable: Annotated[Rows | None, Key(rows, "rows")] = None


def _boards(value: Value, source: Source) -> list[Board]:
    if isinstance(value, Mapping):
        return [Board.read(value, source)]
    if not isinstance(value, Scalar):
        return [
            board for boards in readers.many(_boards, "board")(value, source) for board in boards
        ]
    found = []
    for typed in filter(None, map(str.strip, re.split("[|,]", readers.text(value, source)))):
        turned = QUARTERS[way[1] or "180"] if (way := _TURNED.search(typed)) else 0
        found.append(Board(place=source.at(value.line), id=_TURNED.sub("", typed), turned=turned))
    return found


def read_layout(value: Value, source: Source) -> list[list[Board]]:
    """Read the boards. Each entry of a list, or line of a block, is a row of them."""
    lines = readers.items(value)
    if isinstance(value, Scalar):
        lines = [Scalar(value.line + n, line) for n, line in enumerate(value.text.split("\n"))]
    layout = [row for line in lines if (row := _boards(line, source))]
    if max([len(layout), *map(len, layout)]) > MOST_BOARDS:
        message = f"may be at most {MOST_BOARDS} boards each way"
        raise BadValueError(message, "Show a larger layout as a picture.")
    return layout


SIMULTANEOUS = "simultaneous"


@dataclass
class Clause:
    """Words that apply to one side, or without a side to the whole game."""

    side: str | None
    place: Place
    text: BlockProse


@dataclass
class Length:
    turns: int
    half: bool = False  # the last turn ends after the first player's part
    names: list[Prose] = field(default_factory=list)


def _clauses(value: Value, source: Source) -> list[Clause]:
    found = []
    for item in readers.items(value):
        # In a list, "- The Germans win if: ..." is a sentence that only looks like a key.
        listed = item is not value and isinstance(item, Mapping) and item.typed
        if isinstance(item, Mapping) and not (listed and any(" " in k.text for k, _ in item.pairs)):
            for key, words in item.pairs:
                if text := attempt(readers.block_prose, words, source, key.text):
                    found.append(Clause(key.text, source.at(key.line), text))
        elif text := attempt(readers.block_prose, item, source, "text"):
            found.append(Clause(None, source.at(item.line), text))
    return found


def _length(value: Value, source: Source) -> Length:
    typed = ""
    if isinstance(value, Sequence):
        names = readers.many(readers.prose, "turn")(value, source)
        length = Length(len(names), names=names)
    else:
        typed = readers.word(value, source)
        found = re.fullmatch(r"([0-9]{1,4})(?:\.0|( ?½|[.,]5|[ -]1/2))?(?: turns?)?", typed.lower())
        length = Length(int(found[1]) + bool(found[2]), bool(found[2])) if found else Length(0)
    if not 1 <= length.turns <= MOST_TURNS:
        given = f', not "{excerpt(typed)}"' if typed else ""
        message = f"must be from 1 to {MOST_TURNS} turns{given}"
        raise BadValueError(message, "Write 6, or 6½, or a list of the turns' names.")
    return length


def _date(value: Value, source: Source) -> Prose:
    """Read a date. Figures are spelt out; words print as typed, since history may be vague."""
    date = readers.prose(value, source)
    if figures := re.fullmatch(
        r"(\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|\d{4}-(?:0\d|1[0-2]))(.*)", date.text
    ):
        hour = re.sub(r"^[T ,]+(?:00:00(?::00)?$)?", " ", figures[2]).strip()
        label = ", ".join(filter(None, (source.words.date(parse_date(figures[1])), hour)))
        return Prose(label, date.place, [Node("text", value.line, text=label)])
    try:
        parse_date(date.text)
    except BadValueError as error:
        if "exists" in error.message and any(map(str.isalpha, date.text)):
            raise
    return date


def _pairs(value: Value, source: Source) -> list[tuple[Prose, Prose]]:
    return [
        (readers.prose(key, source), readers.prose(item, source))
        for key, item in readers.pairs(value, "ELR: 3")
    ]


def _first(value: Value, source: Source) -> str:
    side = readers.word(value, source)
    return SIMULTANEOUS if fold(side) in (SIMULTANEOUS, "simultaneously", "both") else side


class Force(Model):
    side: Annotated[str | None, Key(readers.word)] = None
    formation: Annotated[Prose | None, Key(readers.prose, "name", "title")] = None
    setup: Annotated[Prose | None, Key(readers.prose, "set_up", "deployment", "text")] = None
    enters: Annotated[list[int], Key(read_turns, "turn", "turns")] = []
    ratings: Annotated[list[tuple[Prose, Prose]], Key(_pairs)] = []
    units: Annotated[list[Unit], Key(read_units)] = []
    replacements: Annotated[Prose | None, Key(readers.prose)] = None
    note: Annotated[Prose | None, Key(readers.prose, "notes")] = None
    points: Annotated[Decimal | None, Key(read_points, "total")] = None


def _forces(value: Value, source: Source) -> list[Force]:
    """A list of forces, or sides with their forces or just their units."""
    found: list[Force | None] = []
    for item in readers.items(value):
        if isinstance(item, Scalar):
            found.append(Force(place=source.at(item.line), setup=readers.prose(item, source)))
        elif not isinstance(item, Mapping) or _is_force(item):
            found.append(attempt(Force.read, item, source, "force"))
        else:
            found += (force for key, own in item.pairs for force in _forces_of(key, own, source))
    return [force for force in found if force]


def _is_force(value: Value) -> bool:
    keys = ("side", "formation", "setup", "units", "ratings")
    return isinstance(value, Mapping) and any(fold(key.text) in keys for key, _ in value.pairs)


def _forces_of(side: Scalar, value: Value, source: Source) -> list[Force]:
    place = source.at(side.line)
    if not is_blank(value) and any(map(_is_force, readers.items(value))):
        forces = readers.many(Force.read, side.text)(value, source)
    else:
        forces = [Force(place=place, units=read_units(value, source))]
    for force in forces:
        force.side = force.side or side.text
        force.places.setdefault("side", place)
    return forces


class Section(Model):
    number: Annotated[str | None, Key(readers.text)] = None
    name: Annotated[str | None, Key(readers.word)] = None
    title: Annotated[Prose | None, Key(readers.prose)] = None
    text: Annotated[BlockProse | None, Key(readers.block_prose)] = None
    forces: Annotated[list[Force], Key(_forces)] = []
    rules: Annotated[list[Rule], Key(read_rules, "special_rules")] = []
    victory_points: Annotated[list[tuple[Prose, Prose]], Key(_pairs)] = []


_style = readers.one_of("card", "rulebook", tactical="card", tactical_card="card")
_size = readers.one_of("half", "full", half_page="half", full_page="full")


class Scenario(Model):
    required = ("title",)

    title: Annotated[Prose, Key(readers.prose)]
    id: Annotated[Prose | None, Key(readers.prose, "number")] = None
    style: Annotated[Literal["card", "rulebook"] | None, Key(_style)] = None
    size: Annotated[Literal["half", "full"] | None, Key(_size)] = None
    at: Annotated[str | None, Key(readers.one_of("here", "top", "bottom"))] = None
    location: Annotated[Prose | None, Key(readers.prose, name="place")] = None
    date: Annotated[Prose | None, Key(_date)] = None
    introduction: Annotated[BlockProse | None, Key(readers.block_prose, "intro")] = None
    picture: Annotated[Figure | None, Key(read_figure, "art")] = None
    map: Annotated[str | None, Key(readers.word)] = None
    layout: Annotated[list[list[Board]], Key(read_layout, "board", name="boards")] = []
    north: Annotated[float, Key(read_north)] = 0
    playable: Annotated[Prose | None, Key(readers.prose, "playable_rows")] = None
    turns: Annotated[Length | None, Key(_length)] = None
    sets_up_first: Annotated[str | None, Key(_first, "setup", "set_up")] = None
    moves_first: Annotated[str | None, Key(_first)] = None
    victory: Annotated[list[Clause], Key(_clauses, "victory_conditions")] = []
    victory_points: Annotated[list[tuple[Prose, Prose]], Key(_pairs)] = []
    balance: Annotated[list[Clause], Key(_clauses)] = []
    forces: Annotated[list[Force], Key(_forces)] = []
    reinforcements: Annotated[list[Force], Key(_forces)] = []
    points: Annotated[dict[str, Decimal], Key(readers.named(read_points, "german: 120"))] = {}
    special_rules: Annotated[list[Rule], Key(read_rules, "rules")] = []
    sections: Annotated[list[Section], Key(readers.many(Section.read, "section"))] = []
    aftermath: Annotated[BlockProse | None, Key(readers.block_prose)] = None
    record: Annotated[CardRecord | None, Key(read_card_record)] = None
    designer: Annotated[Prose | None, Key(readers.prose, "author")] = None

    @property
    def is_card(self) -> bool:
        return self.style == "card" if self.style else not self.sections

    @property
    def all_forces(self) -> list[Force]:
        within = (force for section in self.sections for force in section.forces)
        return [*self.forces, *self.reinforcements, *within]


def read_scenario(value: Value, source: Source) -> Scenario:
    scenario = Scenario.read(value, source)
    if scenario.map and scenario.layout:
        message, hint = 'a scenario has a "map" or "boards", not both', "Take out one."
        source.error("bad-value", scenario.place_of("boards").line, message, hint)
    if not scenario.is_card:
        keys = ["size"] + ["at"] * (scenario.at != "here")
        where, hint = "in the rulebook style, which runs in the text", 'Write "style: card".'
        scenario.warn_ignored(source.report, *keys, where=where, hint=hint)
    if not {"map", "layout"} & scenario.places.keys():
        hint = 'Add "map" or "boards", or take it out.'
        scenario.warn_ignored(source.report, "north", where="without a diagram", hint=hint)
    if scenario.turns:
        _check_entries(scenario, scenario.turns.turns, source)
    return scenario


def _check_entries(scenario: Scenario, last: int, source: Source) -> None:
    """Report forces and units that enter after the last turn."""
    arrivals: list[Force | Unit] = [*scenario.all_forces]
    arrivals += (unit for force in scenario.all_forces for unit in force.units)
    for arrival in arrivals:
        if (turn := max(arrival.enters, default=0)) > last:
            what = "force" if isinstance(arrival, Force) else "unit"
            message = f"this {what} enters on turn {turn}, but the last turn is {last}"
            hint = 'Bring it on sooner, or raise the scenario\'s "turns".'
            source.error("late-entry", arrival.place_of("enters").line, message, hint)
