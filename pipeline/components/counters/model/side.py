"""A side in a game: its name, the colour of its counters and its national mark."""

import re
from typing import Annotated

from pipeline.source import readers
from pipeline.source.assets import PICTURES, Asset
from pipeline.source.context import Source, excerpt
from pipeline.source.model import BadValueError, Key, Model
from pipeline.source.yaml_tree import Scalar, Value


def read_colour(value: Value, source: Source) -> str:
    """`#rrggbb`, or a name that the theme's palette or CSS may know."""
    typed = readers.word(value, source).lower()
    if found := re.fullmatch(r"#?([0-9a-f]{6})|#([0-9a-f]{3})", typed):
        return "#" + (found[1] or "".join(2 * digit for digit in found[2]))
    if not re.fullmatch(r"[a-z][\w -]{0,40}", typed):
        hint = 'Write it in quotes, as "#8fa3b0", or name it: olive.'
        raise BadValueError(f'must be a colour, not "{excerpt(typed)}"', hint)
    return typed


def name_or_picture(value: Value, source: Source) -> str | Asset:
    """One of the theme's drawings, or the author's own."""
    name = readers.word(value, source)
    return readers.picture(value, source) if name.lower().endswith(PICTURES) else name


class Side(Model):
    colour: Annotated[str | None, Key(read_colour, "color")] = None
    ink: Annotated[str | None, Key(read_colour, "text_colour", "text_color")] = None
    name: Annotated[str, Key(readers.text)] = ""
    mark: Annotated[str | Asset | None, Key(name_or_picture, "symbol", "flag")] = None


def read_side(value: Value, source: Source) -> Side:
    if isinstance(value, Scalar):
        return Side(place=source.at(value.line), colour=read_colour(value, source))
    return Side.read(value, source)
