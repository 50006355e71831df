"""The two sides of each scenario, and which of them is listed first."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache

from pipeline.source import readers
from pipeline.source.context import Source
from pipeline.source.model import BadValueError, attempt, fold
from pipeline.source.yaml_tree import Mapping, Scalar, Value
from pipeline.wargame.names import same

Pair = tuple[str, str]  # a side that is not known is empty

_PARTINGS = (r"(?i) (?:vs?\.?|versus|against) ", "[,;]", "/", " [-–] ", " and ", "[-–]")


def split_pair(text: str) -> list[str]:
    """Split at the plainest separator, so that "Anglo-French vs German" is two names."""
    splits = ([name.strip() for name in re.split(mark, text)] for mark in _PARTINGS)
    return next((names for names in splits if len(names) > 1), [text])


def read_pair(value: Value, source: Source) -> Pair:
    """Read the names of two sides, or only of the first."""
    names = [readers.text(item, source) for item in readers.items(value)]
    if isinstance(value, Scalar) and not re.fullmatch(r"\w+-\w+", value.text.strip()):
        names = split_pair(names[0]) if names else []
    if len(names) not in (1, 2) or len(set(map(same, names))) < len(names):
        hint = 'Write "[German, Russian]", with the side whose wins are listed first in front.'
        raise BadValueError("must be two different sides", hint, "bad-sides")
    return names[0], "".join(names[1:])


@dataclass
class Sides:
    """What `sides` says: of all the scenarios, and of some by id or title."""

    usual: Pair = ("", "")
    own: list[tuple[Scalar, Pair]] = field(default_factory=list)

    @property
    def names(self) -> list[str]:
        return [name for pair in (self.usual, *(pair for _, pair in self.own)) for name in pair]


def read_sides(value: Value, source: Source) -> Sides:
    if not isinstance(value, Mapping):
        return Sides(read_pair(value, source))
    sides = Sides()
    for key, item in value.pairs:
        if pair := attempt(read_pair, item, source, key.text):
            match fold(key.text):
                case "first":
                    sides.usual = pair[0], sides.usual[1]
                case "second":
                    sides.usual = sides.usual[0], pair[0]
                case "default" | "all":
                    sides.usual = pair
                case _:
                    sides.own.append((key, pair))
    return sides


@lru_cache(maxsize=1024)
def side_index(name: str, pair: Pair) -> int | None:
    """The name's index in the pair, or None."""
    alike = same(name)
    return next((n for n in (0, 1) if alike and same(pair[n]) == alike), None)


def is_reversed(pair: Pair, order: Pair) -> bool:
    indexes = side_index(pair[0], order), side_index(pair[1], order)
    return indexes[0] == 1 or indexes[1] == 0


def filled(pair: Pair, names: Counter[str]) -> Pair:
    """Fill a pair's gaps with the commonest of the names, in the order of their first rows."""
    spare = [name for name, _ in names.most_common() if side_index(name, pair) is None]
    chosen = spare[: pair.count("")]
    waiting = [name for name in names if name in chosen]
    first, second = (name or (waiting.pop(0) if waiting else "") for name in pair)
    return first, second
