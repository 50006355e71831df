"""The size of a thing to cut out, and the text that its drawing can hold."""

import re
from fractions import Fraction
from unicodedata import normalize

from pipeline.source import readers
from pipeline.source.context import Source, excerpt
from pipeline.source.model import BadValueError
from pipeline.source.prose import Prose
from pipeline.source.yaml_tree import Value

Size = tuple[float, float]  # width and depth, in points
LONGEST = 2000  # characters
_FRACTION = re.compile(r"(?:(\d{1,2})[ -])?(\d{1,2})/([1-9]\d?)[ -]?(\D*)")
_UNIT = re.compile(r"[^\d\s./¼-¾⅐-⅞]*$")


def _length(typed: str) -> float:
    spelt = re.sub("[¼-¾⅐-⅞]", lambda part: " " + normalize("NFKC", part[0]), typed)
    if found := _FRACTION.fullmatch(" ".join(spelt.replace("⁄", "/").split())):
        units = int(found[1] or 0) + Fraction(int(found[2]), int(found[3]))
        return float(units) * readers.points("1" + found[4], "in")
    return readers.points(typed)


def size_of(typed: str, least: float, most: float, limits: str, examples: str) -> Size:
    """Parse `5/8in`, `½" x 1"` or `63 x 88mm`. One length is both the width and the depth."""
    first, *others = re.split(r" ?[x×X] ?(?=[\d.¼-¾⅐-⅞])", typed[:80], maxsplit=1)
    last = others[0] if others else first
    width, depth = (
        _length(part if _UNIT.findall(part)[0] else part + _UNIT.findall(last)[0])
        for part in (first, last)
    )
    if not least <= min(width, depth) <= max(width, depth) <= most:
        message = f'must be from {limits}, not "{excerpt(typed)}"'
        raise BadValueError(message, f"Give its unit, as in {examples}.")
    return width, depth


def _short(value: Value, source: Source) -> Value:
    if len(readers.typed(value, source)) > LONGEST:
        hint = "Shorten it, and say the rest in the text of the article."
        raise BadValueError(f"has more than {LONGEST:,} characters", hint)
    return value


def phrase(value: Value, source: Source) -> Prose:
    return readers.prose(_short(value, source), source)


def paragraphs(value: Value, source: Source) -> Prose:
    return readers.block_prose(_short(value, source), source)
