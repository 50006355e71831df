"""A counter: its side, what is printed on its front and back, and the markup of its legends."""

import re
from itertools import chain, groupby
from typing import Annotated, Any, NamedTuple

from pipeline.components.cutouts.model import Size, size_of
from pipeline.source import readers
from pipeline.source.assets import PICTURES, Asset
from pipeline.source.context import Source
from pipeline.source.floats import Wrappable
from pipeline.source.model import BadValueError, Key, Model, fold
from pipeline.source.plain_numbers import read_points
from pipeline.source.yaml_tree import Scalar, Sequence, Value


def name_or_picture(value: Value, source: Source) -> str | Asset:
    """One of the theme's drawings, or the author's own."""
    name = readers.word(value, source)
    return readers.picture(value, source) if name.lower().endswith(PICTURES) else name


class Side(Model):
    colour: Annotated[str | None, Key(readers.colour, "color")] = None
    ink: Annotated[str | None, Key(readers.colour, "text_colour", "text_color")] = None
    name: Annotated[str, Key(readers.text)] = ""
    mark: Annotated[str | Asset | None, Key(name_or_picture, "symbol", "flag")] = None


def read_side(value: Value, source: Source) -> Side:
    if isinstance(value, Scalar):
        return Side(place=source.at(value.line), colour=readers.colour(value, source))
    return Side.read(value, source)


LONGEST = 80  # characters
LEVEL = "0123456789+−"
RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻"
LOWERED = "₀₁₂₃₄₅₆₇₈₉₊₋"
_MARKED = re.compile(
    r"<(?P<tag>u|sup|sub)>(?P<tagged>.+?)</(?P=tag)>"
    r"|(?<![^\W_])_(?P<u>[^_ ][^_]*)_"
    r"|\^(?P<sup>[^\^ -]+)\^|\^(?P<last>[^\W_]+|\*+)",
    re.IGNORECASE,
)


class LegendRun(NamedTuple):
    """A stretch of a legend, which is any text on a counter, in one style."""

    text: str
    rise: int = 0  # 1 for a superscript, -1 for a subscript
    underlined: bool = False


def runs(legend: str, rise: int = 0, underlined: bool = False) -> list[LegendRun]:
    """Parse a legend's markup. It is not Markdown, where the stars of `4*-6*` would be italics."""
    found, start = [], 0
    for marked in _MARKED.finditer(legend):
        found += _unmarked(legend[start : marked.start()], rise, underlined)
        tag = (marked["tag"] or ("u" if marked["u"] else "sup")).lower()
        inner = marked["tagged"] or marked["u"] or marked["sup"] or marked["last"]
        found += runs(inner, {"sup": 1, "sub": -1}.get(tag, rise), underlined or tag == "u")
        start = marked.end()
    return found + _unmarked(legend[start:], rise, underlined)


def _unmarked(text: str, rise: int, underlined: bool) -> list[LegendRun]:
    level = str.maketrans(RAISED + LOWERED, 2 * LEVEL)
    groups = groupby(text, lambda letter: (letter in RAISED) - (letter in LOWERED))
    return [
        LegendRun("".join(part).translate(level), own or rise, underlined) for own, part in groups
    ]


def plain(legend: str) -> str:
    """A legend as running text can show it: without underlines, and with `4¹` for `4^1`."""
    shifted = {1: str.maketrans(LEVEL, RAISED), -1: str.maketrans(LEVEL, LOWERED), 0: {}}
    return "".join(run.text.translate(shifted[run.rise]) for run in runs(legend))


def legend(value: Value, source: Source) -> str:
    typed = re.sub(r"(?i) ?<br ?/?> ?", "\n", readers.text(value, source))
    typed = "".join(letter for letter in typed if letter == "\n" or letter >= " ")
    if len(plain(typed[: 20 * LONGEST])) > LONGEST or len(typed) > 20 * LONGEST:
        hint = "Shorten it, and say the rest in the caption or the text."
        raise BadValueError(f"has more than the {LONGEST} characters that a counter holds", hint)
    return typed


def read_factors(value: Value, source: Source) -> str:
    """`4-6-7`, or the list `[4, 6, 7]`. A lone `[4]` is a factor in brackets."""
    if isinstance(value, Sequence) and (len(value.items) > 1 or not value.typed):
        return "-".join(legend(item, source) for item in value.items[:LONGEST])
    return legend(value, source)


LEAST_SIZE, GREATEST_SIZE = 14, 216  # points
MOST_COPIES = 2000
# Each with its mark as it is typed, and its short forms.
ECHELONS = {
    "team": ("ø",),
    "squad": ("•", "."),
    "section": ("••", ".."),
    "platoon": ("•••", "...", "plt"),
    "company": ("i", "coy", "co"),
    "battalion": ("ii", "bn"),
    "regiment": ("iii", "rgt", "regt"),
    "brigade": ("x", "bde"),
    "division": ("xx", "div"),
    "corps": ("xxx",),
    "army": ("xxxx",),
    "army-group": ("xxxxx",),
    "theater": ("xxxxxx",),
}
# What some arms and nations call them. A counter keeps the word, and takes the echelon's mark.
EQUIVALENTS = {
    **dict.fromkeys(("crew", "fireteam"), "team"),
    **dict.fromkeys(("battery", "troop"), "company"),
    "squadron": "battalion",
    "group": "regiment",
    "front": "army-group",
    "theatre": "theater",
}

_echelon = readers.one_of(
    *ECHELONS,
    *EQUIVALENTS,
    **{other: name for name, others in ECHELONS.items() for other in others},
)
_style = readers.one_of(
    "operational", "tactical", "naval", "air", "marker", ship="naval", aircraft="air"
)
_shape = readers.one_of("square", "round", circle="round", disc="round")
copies = readers.whole(0, MOST_COPIES)


def read_extent(value: Value, source: Source) -> Size:
    """Read a counter's edge, or its width and depth: `5/8in`, `½"`, `1in x 0.5in`."""
    typed = readers.word(value, source)
    if fold(typed) in (*map(fold, ECHELONS), *chain(*ECHELONS.values()), *EQUIVALENTS):
        raise BadValueError("is the length of a counter's edge", f"Write echelon: {typed}.")
    return size_of(typed, LEAST_SIZE, GREATEST_SIZE, "5mm to 3in", "0.5in, 5/8in or 15mm")


def read_size(value: Value, source: Source) -> float:
    """Read the length at which counters' longer edges are printed, whatever their shapes."""
    width, depth = read_extent(value, source)
    if width != depth:
        raise BadValueError("must be one length", "Give each oblong counter its own size.")
    return width


def _points(value: Value, source: Source) -> float:
    return float(read_points(value, source))


def _symbol(value: Value, source: Source) -> str | Asset:
    """Read a symbol or a picture. A list means symbols drawn over each other."""
    if isinstance(value, Scalar):
        return name_or_picture(value, source)
    return " ".join(readers.words(value, source))


class Face(Model):
    side: Annotated[str, Key(readers.word, "nation", "nationality")] = ""
    style: Annotated[str | None, Key(_style)] = None
    symbol: Annotated[
        str | Asset | None, Key(_symbol, "type", "silhouette", "art", "image", "picture")
    ] = None
    echelon: Annotated[str | None, Key(_echelon, "size_mark")] = None
    id: Annotated[str, Key(legend, "designation", "left")] = ""
    parent: Annotated[str, Key(legend, "right", "formation")] = ""
    name: Annotated[str, Key(legend, "text", "label")] = ""
    factors: Annotated[str, Key(read_factors)] = ""
    top_left: Annotated[str, Key(legend)] = ""
    top_right: Annotated[str, Key(legend)] = ""
    bottom_left: Annotated[str, Key(legend)] = ""
    bottom_right: Annotated[str, Key(legend)] = ""
    colour: Annotated[str | None, Key(readers.colour, "color")] = None
    ink: Annotated[str | None, Key(readers.colour, "text_colour", "text_color")] = None
    fill: Annotated[str | None, Key(readers.colour)] = None
    stripe: Annotated[bool | None, Key(readers.flag, "reduced")] = None

    def stated(self) -> dict[str, Any]:
        """The keys that were typed. One left blank is stated too, as nothing."""
        return {key: getattr(self, key) for key in self.places if key in type(self).model_fields}


def _back(value: Value, source: Source) -> Face | str:
    return legend(value, source) if isinstance(value, Scalar) else Face.read(value, source)


class Counter(Face, Wrappable):
    back: Annotated[Face | str | None, Key(_back, "reverse")] = None
    size: Annotated[Size | None, Key(read_extent)] = None
    shape: Annotated[str, Key(_shape)] = "square"
    points: Annotated[float | None, Key(_points, "cost", "bpv")] = None
    count: Annotated[int, Key(copies, "quantity", "qty", "copies")] = 1
    alt: Annotated[str, Key(readers.text)] = ""

    def over(self, defaults: "Counter | None") -> "Counter":
        """A copy that takes whatever it does not state from `defaults`."""
        if defaults is None:
            return self
        places = defaults.places | self.places
        return defaults.model_copy(update=self.stated() | {"place": self.place, "places": places})

    def reverse(self) -> "Counter | None":
        """The back: the front, but for what `back` states. Bare text replaces the main line."""
        back = self.back
        if back is None:
            return None
        if isinstance(back, str):
            key = "factors" if self.factors and self.style != "marker" else "name"
            stated, places = {key: back}, {key: self.place_of("back")}
        else:
            stated, places = back.stated(), back.places
        return self.model_copy(update=stated | {"places": self.places | places})


def read_counter(value: Value, source: Source) -> Counter:
    """Read a counter. A word or two alone is a marker, and a picture alone is a whole face."""
    if not isinstance(value, Scalar) or re.match(r"\{.*:", value.text):
        counter = Counter.read(value, source)
        symbols = (face.symbol for face in (counter, counter.reverse()) if face)
        if not any(isinstance(symbol, str) and fold(symbol) != "mark" for symbol in symbols):
            where, hint = "without a unit symbol or silhouette", 'The ground is its "colour".'
            counter.warn_ignored(source.report, "fill", where=where, hint=hint)
        return counter
    if value.text.strip().lower().endswith(PICTURES):
        return Counter(place=source.at(value.line), symbol=readers.picture(value, source))
    return Counter(place=source.at(value.line), style="marker", name=legend(value, source))
