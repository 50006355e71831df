"""Directions on the page, in degrees clockwise from its top."""

import re

from pipeline.source import readers
from pipeline.source.context import Source, excerpt
from pipeline.source.model import BadValueError, fold
from pipeline.source.yaml_tree import Value

_POINTS = ("n", "ne", "e", "se", "s", "sw", "w", "nw")
_WAYS = ("up", "up_right", "right", "down_right", "down", "down_left", "left", "up_left")


def read_angle(value: Value, source: Source) -> float:
    angle = readers.word(value, source).replace("−", "-").rstrip("°")
    if not re.fullmatch(r"[+-]?\d{1,3}(\.\d+)?", angle):
        hint = "Write degrees clockwise, such as 30 or -45."
        raise BadValueError(f'must be an angle, not "{excerpt(angle)}"', hint)
    return float(angle)


def read_north(value: Value, source: Source) -> float:
    typed = readers.word(value, source)
    way = fold(typed).replace("top", "up").replace("bottom", "down")
    for names in (_WAYS, _POINTS):
        if way in names:
            return 45 * names.index(way)
    try:
        return read_angle(value, source) % 360
    except BadValueError:
        hint = "Write up, right, down, left, up-left and so on, or degrees clockwise."
        raise BadValueError(f'cannot be "{excerpt(typed)}"', hint) from None
