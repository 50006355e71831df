"""The marks of a chart, in points from its top left corner, as its templates take them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pipeline.components.charts.render.text import NO_NAME, ChartLabel
from pipeline.render.geometry import Point, Rect

CAP = 1.7  # half the length of the stroke that ends a whisker


class SeriesInk(NamedTuple):
    """The `number`th of the `of` paints that are wanted from one of the style's families."""

    family: str
    number: int = 0
    of: int = 1


class ValueLabel(NamedTuple):
    """A number or a code, centred on the height `y`. `on` is the ink of the bar that it is in."""

    text: str
    x: float
    y: float
    anchor: str = "middle"
    kind: str = "value"  # or "tick", "plain", "strong", "remark", "inner" or "inner-more"
    on: SeriesInk | None = None


class Tag(NamedTuple):
    """A label set as HTML in a box over the drawing."""

    name: ChartLabel
    box: Rect
    align: str = "left"
    ink: SeriesInk | None = None
    wraps: bool = False


@dataclass
class Canvas:
    """The marks of one SVG drawing."""

    width: float
    height: float
    bands: list[str] = field(default_factory=list)
    bars: list[tuple[Rect, SeriesInk]] = field(default_factory=list)
    rules: dict[str, str] = field(default_factory=dict)  # one path for each kind
    traces: list[tuple[str, SeriesInk]] = field(default_factory=list)
    # By ink and radius.
    dots: dict[tuple[SeriesInk, float], list[Point]] = field(default_factory=dict)
    figures: list[ValueLabel] = field(default_factory=list)
    tags: list[Tag] = field(default_factory=list)

    def bar(self, one: Point, other: Point, ink: SeriesInk) -> None:
        """Add a bar between two opposite corners, unless it has no area."""
        (left, right), (top, bottom) = (sorted(pair) for pair in zip(one, other, strict=True))
        if right > left and bottom > top:
            self.bars.append((Rect(left, top, right, bottom), ink))

    def rule(self, kind: str, *points: Point) -> None:
        self.rules[kind] = self.rules.get(kind, "") + path(points)

    def whisker(self, one: Point, other: Point) -> None:
        """Add a horizontal or vertical rule with a short stroke across each end."""
        self.rule("whisker", one, other)
        dx, dy = (0, CAP) if one[1] == other[1] else (CAP, 0)
        for x, y in (one, other):
            self.rule("whisker", (x - dx, y - dy), (x + dx, y + dy))

    def dot(self, point: Point, ink: SeriesInk, radius: float) -> None:
        self.dots.setdefault((ink, radius), []).append(point)


def canvases_in(values: Iterable[object]) -> Iterator[Canvas]:
    """Find the canvases among a template's values, at any depth of lists."""
    for value in values:
        if isinstance(value, Canvas):
            yield value
        elif isinstance(value, list | tuple):
            yield from canvases_in(value)


def path(points: Iterable[Point]) -> str:
    return "M" + "L".join(f"{x:.2f} {y:.2f}" for x, y in points)


class Legend(NamedTuple):
    """One entry of a legend. Its `mark` is "bar", "line", "dot", "whisker" or "band"."""

    name: ChartLabel
    ink: SeriesInk
    mark: str = "bar"
    sign: ChartLabel = NO_NAME
    other: SeriesInk | None = None  # a second ink that has the same sense


@dataclass
class ChartDrawing:
    """A chart at one width: a template of charts/ and its values."""

    template: str
    values: dict[str, Any]
    depth: float
    cramped: bool = False


@dataclass
class Design:
    """A chart whose width is still to be chosen. `draw` takes that, and a height if one is set."""

    draw: Callable[[float, float | None], ChartDrawing]
    alt: str
    legend: list[Legend] = field(default_factory=list)
    over: ChartLabel = NO_NAME  # says what is measured
    under: ChartLabel = NO_NAME  # the title of the horizontal axis
    unit: str = ""
    note: ChartLabel = NO_NAME  # says how to read it
