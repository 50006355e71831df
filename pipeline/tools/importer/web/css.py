"""Reads as much CSS as tells bold from plain. Word and Google Docs keep such things in classes."""

import re
from collections import defaultdict
from contextlib import suppress
from typing import Any

import tinycss2

from pipeline.support.lengths import CSS_UNITS
from pipeline.tools.importer.document import Mark

Element = Any  # of lxml, which has no types
Style = dict[str, str]

LONGEST = 300_000  # characters of style sheet; a word processor's are far shorter

_SIMPLE = re.compile(r"(\w*(?:\.[\w-]+)?)(\s*>\s*li::?before)?")
_DECLARATION = re.compile(r"""([\w-]++)\s*+:((?>[^;"']++|"[^"]*+"|'[^']*+')*+)""")
_READ = (
    "font",
    "text-decoration",
    "vertical-align",
    "display",
    "mso-",
    "list-",
    "content",
    *("height", "width", "zoom", "float"),
)
_MARKS: tuple[tuple[str, Mark, str], ...] = (
    ("font-weight", "strong", r"bold|[6-9]00"),
    ("font-style", "em", "italic|oblique"),
    ("font-variant", "smallcaps", "small-caps"),
    ("text-decoration", "underline", "underline"),
    ("text-decoration", "strike", "line-through"),
    ("vertical-align", "sup", "super"),
    ("vertical-align", "sub", "sub"),
)


class Stylesheet:
    """The page's own rules for `tag`, `.class` and `tag.class`. Nothing is fetched."""

    def __init__(self, root: Element) -> None:
        self._rules: dict[str, Style] = defaultdict(dict)
        self._markers: dict[str, str] = {}
        css = "\n".join(style.text or "" for style in root.iter("style"))[:LONGEST]
        for rule in tinycss2.parse_stylesheet(css, skip_comments=True, skip_whitespace=True):
            if rule.type == "qualified-rule":
                with suppress(RecursionError):  # brackets within brackets, without end
                    self._add(tinycss2.serialize(rule.prelude), tinycss2.serialize(rule.content))

    def _add(self, selectors: str, declarations: str) -> None:
        style = _declared(declarations)
        for selector in selectors.split(","):
            if not (found := _SIMPLE.fullmatch(selector.strip())):
                continue
            if found[2]:
                self._markers[found[1]] = style.get("content", "")[:1000]
            else:
                self._rules[found[1]] |= style

    def style(self, element: Element) -> Style:
        style: Style = {}
        classes = [f".{name}" for name in classes_of(element)]
        for selector in (element.tag, *classes, *(element.tag + name for name in classes)):
            style |= self._rules.get(selector, {})
        return style | _declared(element.get("style", "")[:5000])

    def marker(self, listed: Element) -> str:
        """The `content` before a list's items, which is how Google Docs numbers them."""
        found = (self._markers.get(f".{name}") for name in classes_of(listed))
        return next(filter(None, found), "")


def _declared(css: str) -> Style:
    pairs = ((name.lower(), value.strip()) for name, value in _DECLARATION.findall(css))
    return {name: value for name, value in pairs if name.startswith(_READ)}


def classes_of(element: Element) -> list[str]:
    classes: str = element.get("class", "")
    return classes.split()[:20]


def restyled(marks: frozenset[Mark], style: Style) -> frozenset[Mark]:
    """Add and remove marks as an element's style says."""
    for name, mark, pattern in _MARKS:
        if re.search(pattern, style.get(name, ""), re.IGNORECASE):
            marks |= {mark}
        elif name.startswith("font") and style.get(name, "inherit") != "inherit":
            marks -= {mark}
    return marks


def points(length: str) -> float:
    """A CSS length in points, or 0 if it is not an absolute length."""
    found = re.fullmatch(r"(\d{0,5}\.?\d{1,9})([a-z]*)", length.strip())
    return float(found[1]) * CSS_UNITS.get(found[2] or "px", 0) if found else 0
