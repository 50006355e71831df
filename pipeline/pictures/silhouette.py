"""Draws the shapes of an SVG in black, roughly, so that its outline can be found.

Only galley can paint an SVG, and the outline is wanted before that. This errs towards too much:
clips and masks are ignored, holes are filled, and a line of text is a bar.
"""

import re
from collections.abc import Iterator
from math import hypot, radians
from xml.etree.ElementTree import Element

from fontTools.misc.transform import Transform
from fontTools.pens.basePen import BasePen
from fontTools.svgLib.path import parse_path
from PIL import Image, ImageDraw

from pipeline.pictures.errors import PictureError
from pipeline.pictures.formats import svg_size
from pipeline.pictures.svg import href_of, name_of, open_svg, pixels

Point = tuple[float, float]
NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?")
GROUPS = ("svg", "g", "a", "switch")
NO_INK = ("none", "transparent", "white", "#fff", "#ffffff")
STEPS = 12  # straight lines to a curve


def silhouette(data: bytes, side: int) -> Image.Image:
    """The drawing in black on white, stretched to a square of so many pixels."""
    tree, image = open_svg(data), Image.new("L", (side, side), 255)
    draw, named = ImageDraw.Draw(image), {f"#{each.get('id')}": each for each in tree.iter()}
    width, height = svg_size(tree)
    try:
        x, y, across, down = _numbers(tree.get("viewBox", "")) or (0, 0, width, height)
        scale = min(width / across, height / down)
        matrix = Transform().scale(side / width, side / height).translate(width / 2, height / 2)
        matrix = matrix.scale(scale).translate(-x - across / 2, -y - down / 2)
        for path, placed, style in _shapes(tree, matrix, {}, named):
            parse_path(path, pen := _Flattener())
            weight = 0.0
            if style.get("stroke", "none") not in NO_INK:
                weight = pixels(style.get("stroke-width", "1")) * hypot(placed.xx, placed.xy)
            for line in pen.lines:
                points = [
                    (min(max(x, -side), 2 * side), min(max(y, -side), 2 * side))
                    for x, y in placed.transformPoints(line)
                ]
                if len(points) > 2 and style.get("fill") not in NO_INK:
                    draw.polygon(points, 0)
                if weight:
                    draw.line(points, 0, min(round(weight) + 1, side))
    except (ValueError, TypeError, IndexError, ArithmeticError) as error:
        raise PictureError("its shapes cannot be followed") from error
    return image


def _numbers(typed: str) -> list[float]:
    return list(map(float, NUMBER.findall(typed)))


def _shapes(
    element: Element, matrix: Transform, style: dict[str, str], named: dict[str, Element]
) -> Iterator[tuple[str, Transform, dict[str, str]]]:
    """Each shape under an element as path data, with its transform and its inherited style."""
    stated = re.findall(r"([\w-]+)\s*:\s*([^;]+)", element.get("style", ""))
    style = style | {key: value.strip().lower() for key, value in (*element.items(), *stated)}
    if style.get("display") == "none":
        return
    for name, typed in re.findall(r"(\w+)\s*\(([^)]*)\)", element.get("transform", "")):
        matrix = _transformed(matrix, name, _numbers(typed))
    kind = name_of(element.tag)
    if kind == "use" and (used := named.get(href_of(element))) is not None:
        matrix = matrix.translate(*_lengths(element, "x", "y"))
        if name_of(used.tag) == "symbol":
            raise ValueError(kind)
        yield from _shapes(used, matrix, style, named)
    elif kind in GROUPS:
        for child in element:
            yield from _shapes(child, matrix, style, named)
    elif style.get("fill") not in NO_INK or style.get("stroke", "none") not in NO_INK:
        yield _path(element, style), matrix, style


def _transformed(matrix: Transform, name: str, numbers: list[float]) -> Transform:
    match name, numbers:
        case "rotate", [angle, *centre]:
            x, y = centre or (0, 0)
            return matrix.translate(x, y).rotate(radians(angle)).translate(-x, -y)
        case "skewX" | "skewY", [angle]:
            return matrix.skew(**{name[-1].lower(): radians(angle)})
        case "translate", _:
            return matrix.translate(*numbers)
        case "scale", _:
            return matrix.scale(*numbers)
    return matrix.transform(numbers)


def _lengths(element: Element, *names: str) -> list[float]:
    return [pixels(element.get(name, "0")) for name in names]


def _path(element: Element, style: dict[str, str]) -> str:
    """A shape as path data. It is empty for what paints nothing by itself."""
    match name_of(element.tag):
        case "path":
            return element.get("d", "")
        case "polygon" | "polyline" as kind if element.get("points"):
            return f"M{element.get('points')}{'z' * (kind == 'polygon')}"
        case "line":
            return "M{} {}L{} {}".format(*_lengths(element, "x1", "y1", "x2", "y2"))
        case "rect" | "image":
            x, y, width, height = _lengths(element, "x", "y", "width", "height")
            return f"M{x} {y}h{width}v{height}h{-width}z"
        case "circle" | "ellipse":
            x, y, radius, across, down = _lengths(element, "cx", "cy", "r", "rx", "ry")
            arc = f"A{(across := across or radius)} {down or radius} 0 0 0"
            return f"M{x - across} {y}{arc} {x + across} {y}{arc} {x - across} {y}z"
        case "text":
            (x, y), size = _lengths(element, "x", "y"), pixels(style.get("font-size", "16"))
            width = 0.7 * size * len("".join(element.itertext()).strip())
            x -= width * {"middle": 0.5, "end": 1}.get(style.get("text-anchor", ""), 0)
            return f"M{x} {y - size}h{width}v{1.25 * size}h{-width}z"
    return ""


class _Flattener(BasePen):  # type: ignore[misc]
    """Collects a path as runs of straight lines."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[list[Point]] = []

    def _moveTo(self, point: Point) -> None:
        self.lines.append([point])

    def _lineTo(self, point: Point) -> None:
        self.lines[-1].append(point)

    def _curveToOne(self, *controls: Point) -> None:
        a, b, c, d = (complex(*point) for point in (self.lines[-1][-1], *controls))
        for t in (step / STEPS for step in range(1, STEPS + 1)):
            at = (1 - t) ** 3 * a + 3 * t * (1 - t) * ((1 - t) * b + t * c) + t**3 * d
            self.lines[-1].append((at.real, at.imag))
