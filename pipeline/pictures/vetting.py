"""Checks a supplied picture before anything is set: what it refers to, and its cost to paint.

A small SVG can take hours to paint, since `use`, patterns, markers and nested drawings multiply its
shapes. So its cost, in plain shapes, is added up over the graph of its references, with each
element measured once. Cycles, and drawings that are too deep or too costly, are refused.
"""

import posixpath
import re
from base64 import b64decode
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from math import hypot, inf, radians, tan
from pathlib import Path
from typing import Literal
from urllib.parse import unquote, unquote_to_bytes
from xml.etree.ElementTree import Element

from pipeline.pictures import svg
from pipeline.pictures.errors import PictureError
from pipeline.pictures.formats import kind_of, page_count, size_of, svg_size
from pipeline.support import reads
from pipeline.support.resources import inside

MAX_BYTES = 250_000_000
MAX_NESTING = 4  # drawings within drawings
PATH_CHARACTERS = 100  # take as long to paint as one plain shape

_EMBED = "Embed it in the drawing, or put it beside the drawing and name it by its path from there."
_LOCAL = re.compile(r"""url\(\s*+["']?#([^\s"')]{1,200})""")
_IMPORT = re.compile(r"@import", re.IGNORECASE)
_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
_INHERITED = re.compile("fill|stroke|marker")


def vet(root: Path, file: str) -> tuple[tuple[float, float], Literal["pdf", "svg", "raster"]]:
    """A picture's size and kind. `file` is its path from `root`, outside which nothing is read."""
    data = _read(root / file)
    if (kind := kind_of(data)) != "svg":
        return size_of(data), kind
    drawing = _Drawing(root, file, svg.open_svg(data), 0, {})
    drawing.cost()
    return svg_size(drawing.tree), kind


def pages_in(path: Path) -> int:
    """The pages of a picture's file, or 0 if it cannot be opened. `vet` says why."""
    try:
        return page_count(_read(path))
    except (PictureError, OSError):
        return 0


def _read(path: Path) -> bytes:
    most = svg.MAX_BYTES if kind_of(reads.read_bytes(path, 1024)) == "svg" else MAX_BYTES
    if reads.size_of(path) > most:
        hint = "Save it at the size at which it will print, as JPEG if it is a photograph."
        raise PictureError(f"such a file may hold {most // 10**6} MB at most", hint)
    return reads.read_bytes(path)


@dataclass
class _Drawing:
    """An SVG whose cost is being measured. A shape costs as much again each time it is used."""

    root: Path
    file: str
    tree: Element
    nesting: int
    pictures: dict[tuple[str, str], int]  # the cost of each that is placed, by folder and address
    _named: dict[str, Element] = field(default_factory=dict)
    _styled: dict[str, set[str]] = field(default_factory=dict)  # by class, id or tag
    _known: dict[Element, tuple[int, int, int] | None] = field(default_factory=dict)
    _placed: set[tuple[str | None, ...]] = field(default_factory=set)

    def cost(self) -> int:
        self._named = {name: found for found in self.tree.iter() if (name := found.get("id"))}
        for style in self.tree.iterfind(".//{*}style"):
            self._read_style("".join(style.itertext()))
        return self._measure(self.tree, 0)[0]

    def _read_style(self, css: str) -> None:
        """Index the CSS rules that have a `url()`, by the last word of each selector."""
        if _IMPORT.search(css):
            hint = "Remove the @import. For a typeface, turn the text into outlines."
            raise PictureError("it imports a stylesheet", hint)
        for rule in (rule for rule in css.split("}") if "url(" in rule):
            selectors, _, declarations = rule.rpartition("{")
            for selector in selectors.split(","):
                last = "".join(selector.replace(">", " ").split()[-1:])
                word = re.findall(r"[.#]?[\w-]+", re.split(r"[:\[]", last)[0]) or ["*"]
                self._styled.setdefault(word[-1], set()).add(declarations)

    def _measure(self, element: Element, depth: int) -> tuple[int, int, int]:
        """An element's cost, how many shapes it has of its own, and how deep they nest."""
        if depth > svg.MAX_DEPTH:
            raise svg.too_deep()
        if element in self._known:
            if not (known := self._known[element]):
                raise PictureError("one of its shapes is made of itself", svg.SIMPLIFY)
            return known
        self._known[element] = None
        tag, href = svg.name_of(element.tag), svg.href_of(element)
        outline = len(element.get("d", "")) + len(element.get("points", ""))
        parts = [self._measure(child, depth + 1) for child in element]
        if tag != "a" and href.startswith("#") and href[1:] in self._named:
            parts.append(self._measure(self._named[href[1:]], depth + 1))
        cost = 1 + outline // PATH_CHARACTERS + sum(part[0] for part in parts)
        cost += len((element.text or "").strip()) if tag in ("text", "tspan") else 0
        cost += self._picture(element, href) if tag == "image" and href else 0
        cost += self._repeats(element) if tag.endswith("Gradient") else 0
        shapes = max(1, sum(part[1] for part in parts))
        for key, name in self._references(element):
            parts.append(part := self._measure(self._named[name], depth + 1))
            times = shapes if _INHERITED.search(key) else 1
            # A marker in the middle is drawn at every corner.
            cost += part[0] * times * (1 + outline // 8 if re.search("marker(-mid|$)", key) else 1)
        height = 1 + max((part[2] for part in parts), default=0)
        if height > svg.MAX_DEPTH:
            raise svg.too_deep()
        if cost > svg.MAX_ELEMENTS:
            raise svg.too_many()
        self._known[element] = measured = (cost, shapes, height)
        return measured

    def _repeats(self, gradient: Element) -> int:
        """The stops that a gradient repeats to. `_measure` has checked its `href`s for cycles."""
        keys, stops, parent = dict(gradient.attrib), len(gradient), gradient
        while (href := svg.href_of(parent)).startswith("#") and href[1:] in self._named:
            parent = self._named[href[1:]]
            keys, stops = parent.attrib | keys, stops or len(parent)
            if not parent.tag.endswith("Gradient"):
                break
        if keys.get("spreadMethod", "pad") == "pad":
            return 0
        repeats = _estimate_repeats(keys, "radial" in gradient.tag, svg_size(self.tree))
        return int(max(2, stops) * min(repeats, svg.MAX_ELEMENTS))

    def _references(self, element: Element) -> Iterator[tuple[str, str]]:
        """Each property that names a pattern, gradient, marker, mask or clip, with that name."""
        classes = (f".{name}" for name in element.get("class", "").split())
        words = ("*", svg.name_of(element.tag), f"#{element.get('id')}", *classes)
        styles = [element.get("style", ""), *(s for w in words for s in self._styled.get(w, ()))]
        declared = (part.partition(":")[::2] for style in styles for part in style.split(";"))
        for key, value in (*element.items(), *declared):
            found = _LOCAL.search(value) if key != "style" and "url(" in value else None
            if found and found[1] in self._named:
                yield key.strip(), found[1]

    def _picture(self, element: Element, href: str) -> int:
        """The cost of an `image`, which is painted once for each size at which it is placed."""
        placing = (href, element.get("width"), element.get("height"))
        if placing in self._placed:
            return 0
        self._placed.add(placing)
        key = (posixpath.dirname(self.file), href)
        if key not in self.pictures:
            file, data = self._fetch(href)
            try:
                self.pictures[key] = self._cost_of(file, data)
            except PictureError as error:
                if self.nesting:
                    raise
                raise PictureError(f"in a picture within it, {error}", error.hint) from error
        return self.pictures[key]

    def _cost_of(self, file: str, data: bytes) -> int:
        if kind_of(data) != "svg":
            size_of(data)
            return 1
        if self.nesting == MAX_NESTING:
            raise PictureError(f"drawings may hold others {MAX_NESTING} deep at most", svg.SIMPLIFY)
        return _Drawing(self.root, file, svg.open_svg(data), self.nesting + 1, self.pictures).cost()

    def _fetch(self, href: str) -> tuple[str, bytes]:
        if href[:5].lower() == "data:":
            form, _, encoded = href.partition(",")
            data = unquote_to_bytes(encoded)
            try:
                return "", b64decode(data + b"==") if form.endswith(";base64") else data
            except ValueError as error:
                raise PictureError("a picture within it is damaged") from error
        name = unquote(re.split("[?#]", href)[0])
        file = posixpath.normpath(posixpath.join(posixpath.dirname(self.file), name))
        if re.match(r"[/\\]|[A-Za-z][\w+.-]*:", name) or file.partition("/")[0] == "..":
            raise PictureError(f'it shows "{href[:60]}", which is not inside the magazine', _EMBED)
        if not inside(self.root, self.root / file):
            raise PictureError(f'it shows "{href[:60]}", which is no file of the magazine', _EMBED)
        return file, _read(self.root / file)


def _estimate_repeats(keys: Mapping[str, str], is_radial: bool, size: tuple[float, float]) -> float:
    """The repeats, if a gradient with these attributes filled a square or the whole drawing."""
    extent = max(size) if keys.get("gradientUnits") == "userSpaceOnUse" else 1

    def at(key: str, default: str = "0") -> float:
        typed = keys.get(key, default).strip()
        try:
            return float(typed[:-1]) * extent / 100 if typed.endswith("%") else svg.pixels(typed)
        except ValueError:
            return 0

    length = hypot(at("x2", "100%") - at("x1"), at("y2") - at("y1"))
    if not (period := abs(at("r", "50%") - at("fr")) if is_radial else length):
        return 0
    period *= _least_scale(keys.get("gradientTransform", ""))
    return extent / period if period > 0 else inf


def _least_scale(transform: str) -> float:
    """The least factor by which a transform can scale a length."""
    scale = 1.0
    for name, typed in re.findall(r"(scale|matrix|skew)[XY]?\s*\(([^()]*)\)", transform):
        match name, [float(number) for number in re.findall(_NUMBER, typed)]:
            case "scale", [*factors] if factors:
                scale *= min(map(abs, factors))
            case "skew", [angle] if abs(angle) < inf:
                scale *= _least_stretch(1, 0, tan(radians(angle)), 1)
            case "matrix", [a, b, c, d, _, _]:
                scale *= _least_stretch(a, b, c, d)
    return scale


def _least_stretch(a: float, b: float, c: float, d: float) -> float:
    """The lesser singular value of a matrix."""
    greatest = (hypot(a + d, b - c) + hypot(a - d, b + c)) / 2
    return abs(a * d - b * c) / greatest if greatest else 0
