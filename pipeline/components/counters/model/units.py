"""A list of units, in any of the ways that authors write one."""

import re
from decimal import Decimal
from typing import Annotated

from pipeline.source import readers
from pipeline.source.context import Source, excerpt
from pipeline.source.model import BadValueError, Key, Model, attempt, fold, is_blank
from pipeline.source.plain_numbers import read_points, split_count
from pipeline.source.prose import Prose
from pipeline.source.yaml_tree import Mapping, Scalar, Value

MOST_TURNS = 200
_KEYS = ("counter", "unit", "text", "count", "at", "note", "points", "enters")
read_count = readers.whole(1, 9999)


def read_turns(value: Value, source: Source) -> list[int]:
    """`3`, `Turn 3`, `[3, 5]`, `3 and 5` or `3-5`."""
    found: set[int] = set()
    for typed, _ in readers.placed_words(value, source):
        for part in filter(None, re.split(r" ?(?:\band\b|&) ?", typed.lower())):
            run = re.fullmatch(r"(?:on )?(?:turns? )?(\d{1,4})(?: ?(?:-|–|to) ?(\d{1,4}))?", part)
            if not run or not 1 <= int(run[1]) <= int(run[2] or run[1]) <= MOST_TURNS:
                message = f'must be turns from 1 to {MOST_TURNS}, not "{excerpt(typed)}"'
                raise BadValueError(message, "Write 3, or [3, 5], or 3-5.")
            found.update(range(int(run[1]), int(run[2] or run[1]) + 1))
    return sorted(found)


def read_hexes(value: Value, source: Source) -> list[str]:
    return [part for part, _ in readers.placed_words(value, source)]


class Unit(Model):
    counter: Annotated[str | None, Key(readers.word, "unit")] = None
    text: Annotated[Prose | None, Key(readers.prose, "name")] = None
    count: Annotated[int | None, Key(read_count, "quantity", "qty")] = None
    at: Annotated[list[str], Key(read_hexes, "hex", "hexes")] = []
    note: Annotated[Prose | None, Key(readers.prose)] = None
    points: Annotated[Decimal | None, Key(read_points, "cost")] = None  # of one
    enters: Annotated[list[int], Key(read_turns, "turn")] = []
    # Typed bare, so `text` is the name of a counter if one is so called.
    bare: bool = False


def read_units(value: Value, source: Source) -> list[Unit]:
    """`[{counter: a, count: 2}, b, 3 x c, Two trucks]`, `{a: 2, b: 1}` or `{0303: [a, b]}`."""
    found = (attempt(_entry, item, source, "units") for item in readers.items(value))
    return [unit for units in found for unit in units or ()]


def _entry(value: Value, source: Source) -> list[Unit]:
    if isinstance(value, Scalar):
        return [_bare(value, source)]
    if not isinstance(value, Mapping):
        return read_units(value, source)
    if not any(fold(key.text) in _KEYS for key, _ in value.pairs):
        return [unit for key, item in value.pairs for unit in _pair(key, item, source)]
    unit = Unit.read(value, source)
    if not {"counter", "text"} & unit.places.keys():
        raise BadValueError(
            "must name a counter or give text", 'Add "counter: ..." or "text: ...".'
        )
    return [unit] if unit.counter or unit.text else []


def _bare(value: Scalar, source: Source) -> Unit:
    place = source.at(value.line)
    name, count = split_count(value.text.strip())
    # "2 x 88mm guns" is a phrase, and prints as it is typed.
    if 0 < len(count) <= 4 and int(count) and len(name.split()) == 1:
        text = readers.prose(Scalar(value.line, name), source)
        return Unit(place=place, text=text, count=int(count), bare=True)
    return Unit(place=place, text=readers.prose(value, source), bare=True)


def _pair(key: Scalar, value: Value, source: Source) -> list[Unit]:
    """Read a name with its count or its keys, or else a hex or a place with its units."""
    place = source.at(key.line)
    name = Unit(place=place, text=readers.prose(key, source), bare=True)
    if " " not in key.text:
        name = Unit(place=place, counter=key.text)
    if is_blank(value):
        return [name]
    if isinstance(value, Mapping) and any(fold(k.text) in _KEYS[3:] for k, _ in value.pairs):
        return [Unit.read(value, source, counter=name.counter, text=name.text, bare=name.bare)]
    counted = isinstance(value, Scalar) and re.fullmatch(r"[-+\d.]+", value.text.strip())
    # A place's name has a capital, or a list after it. `rifles: two` is a count that is mistyped.
    is_place = not key.text.islower() or not isinstance(value, Scalar)
    if not counted and (is_place or re.fullmatch(r"\d*[A-Za-z]{0,3}-?\d+", key.text)):
        units = read_units(value, source)
        return [unit.model_copy(update={"at": [key.text]}) for unit in units]
    name.count = attempt(read_count, value, source, key.text)
    return [name]
