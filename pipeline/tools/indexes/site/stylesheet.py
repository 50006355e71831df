"""The printed page's styles, for a browser: confined to an article, and in a point that scales."""

import re
from collections.abc import Callable, Iterator
from urllib.parse import urljoin

import tinycss2

from pipeline.model.copy import HouseStyle

SCOPE = ".copy"
POINTS = re.compile(r"(?<![\w#.+/-])(-?\d*\.?\d+(?:e-?\d+)?)pt\b")
URL = re.compile(r"""url\(\s*["']?(?!#)([^"')]+)["']?\s*\)""")
ROOTS = (":root", "html", "body")


def scaled(declarations: str) -> str:
    """`--pt` is the size of a point on the screen, which a figure lowers until it fits."""
    return POINTS.sub(r"calc(\1 * var(--pt))", declarations)


def for_browsers(style: HouseStyle, picture: Callable[[str], str]) -> str:
    """`picture` gives the address in the site of one that a stylesheet names."""
    rules = []
    for file, css in style.sheets:

        def moved(found: re.Match[str], base: str = f"/{file}") -> str:
            return f"url({picture(urljoin(base, found[1]))})"

        for rule in tinycss2.parse_stylesheet(css, skip_comments=True, skip_whitespace=True):
            if rule.type == "qualified-rule":
                selectors = ", ".join(map(_confined, _selectors(rule.prelude)))
                declarations = " ".join(tinycss2.serialize(rule.content).split())
                rules.append(f"{selectors} {{ {scaled(URL.sub(moved, declarations))} }}\n")
    return "".join(rules)


def _selectors(prelude: list[object]) -> Iterator[str]:
    start = 0
    for index, token in enumerate([*prelude, ","]):
        if token == ",":
            yield tinycss2.serialize(prelude[start:index]).strip()
            start = index + 1


def _confined(selector: str) -> str:
    """No rule gains weight. Lengths on the root are stated again wherever `--pt` may change."""
    first, _, rest = selector.partition(" ")
    if first in ROOTS and not rest:
        return f":where({SCOPE}, {SCOPE} .fitted)" if first == ":root" else f":where({SCOPE})"
    return f":where({SCOPE}) {rest if first in ROOTS else selector}"
