"""Breaks Markdown into measured lines for an SVG drawing, which cannot wrap its own text."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from pipeline.render.context import RenderContext
from pipeline.source import Node, Prose
from pipeline.source.markdown.typography import set_spaces

STEP = 0.25  # points, between the sizes that are tried
LEADING, PARAGRAPH_GAP, HANG, SCRIPT = 1.17, 0.4, 1.2, 0.65  # ems
RISES = {"sup": 0.33, "sub": -0.14}  # ems
PLAIN = ("paragraph", "bullet_list", "ordered_list", "item", "heading", "text", "code", "break")
DRAWABLE = (*PLAIN, "em", "strong", "link", "underline", "strike", *RISES)


class Style(NamedTuple):
    weight: int
    italic: bool
    rise: float = 0
    rule: str = ""  # "underline" or "strike"


class Run(NamedTuple):
    """Type in one style. Lengths are in ems, from the start of its line's baseline."""

    text: str
    x: float
    width: float
    scale: float
    style: Style


class Line(NamedTuple):
    runs: list[Run]
    width: float
    top: float


class Setting(NamedTuple):
    """Text at one size, in points."""

    lines: list[Line]
    size: float
    face: str
    fits: bool = True

    @property
    def width(self) -> float:
        return self.size * max((line.width for line in self.lines), default=0)

    @property
    def depth(self) -> float:
        return self.size * (self.lines[-1].top + LEADING) if self.lines else 0


Letters = list[tuple[str, Style]]


class Letterer:
    def __init__(self, context: RenderContext) -> None:
        self.context = context

    def set(
        self,
        prose: Prose | None,
        width: float,
        depth: float,
        size: float,
        least: float,
        face: str = "label",
        weight: int = 400,
        italic: bool = False,
    ) -> Setting:
        """Set text in a box at the largest size that fits. Under `least`, it does not fit."""
        blocks = list(self._blocks(prose.nodes if prose else [], Style(weight, italic)))
        size = max(size, least)
        while True:
            setting = Setting(list(self._lines(blocks, width / size, face)), size, face)
            if setting.width <= width + 0.01 and setting.depth <= depth + 0.01:
                return setting
            if size <= least:
                return setting._replace(fits=False)
            size = max(size - STEP, least)

    def _blocks(self, nodes: list[Node], style: Style) -> Iterator[tuple[Letters, Letters]]:
        """Each paragraph's letters, after those of its bullet or number."""
        if nodes and nodes[0].kind not in ("paragraph", "heading", "bullet_list", "ordered_list"):
            yield [], list(self._letters(nodes, style))
            return
        for node in nodes:
            if node.kind in ("paragraph", "heading"):
                yield [], list(self._letters([node], style))
                continue
            for item in node.children:
                marker = item.attrs.get("marker", "") if node.kind == "ordered_list" else "•"
                for own, letters in self._blocks(item.children, style):
                    yield own or [(letter, style) for letter in marker or " "], letters
                    marker = ""

    def _letters(self, nodes: Iterable[Node], style: Style) -> Iterator[tuple[str, Style]]:
        for node in nodes:
            if node.kind in ("text", "code"):
                words = set_spaces(re.sub(r"[ \t\n]+", " ", node.text), self.context.say)
                yield from ((letter, style) for letter in words)
            elif node.kind == "break":
                yield "\n", style
            yield from self._letters(
                node.children,
                Style(
                    max(style.weight, 700 * (node.kind in ("strong", "heading"))),
                    style.italic != (node.kind == "em"),
                    RISES.get(node.kind, style.rise),
                    node.kind if node.kind in ("underline", "strike") else style.rule,
                ),
            )

    def _lines(
        self, blocks: list[tuple[Letters, Letters]], measure: float, face: str
    ) -> Iterator[Line]:
        """Fill each line in turn, breaking at a space or after a hyphen or dash."""
        top = 0.0
        for marker, letters in blocks:
            hung, reach = self._runs(marker, 0, face)
            indent = max(HANG, reach + 0.3) if marker else 0
            plain = "".join(letter for letter, _ in letters)
            ends = [m.end() for m in re.finditer(r"[ \n—]|(?<=[^\W\d]{2})[-/](?=\w\w)|$", plain)]
            start = 0
            while start < len(letters):
                ends = [end for end in ends if end > start]
                stop = ends[0]
                for end in ends[1:]:
                    wide = self._runs(letters[start:end], indent, face)[1]
                    if plain[stop - 1] == "\n" or wide > measure:
                        break
                    stop = end
                runs, width = self._runs(letters[start:stop], indent, face)
                yield Line(hung + runs, width, top)
                start, hung, top = stop, [], top + LEADING
            top += PARAGRAPH_GAP / (2 if marker else 1)

    def _runs(self, letters: Letters, x: float, face: str) -> tuple[list[Run], float]:
        """One line's runs, and where its ink ends. SVG drops the spaces at a run's ends."""
        runs, measure = [], self.context.theme.text_width
        for style, group in groupby(letters, lambda letter: letter[1]):
            text, scale = "".join(letter for letter, _ in group), SCRIPT if style.rise else 1
            font = face, style.weight, style.italic
            if inked := text.strip():
                indent = scale * measure(text[: text.index(inked)], *font)
                runs.append(Run(inked, x + indent, scale * measure(inked, *font), scale, style))
            x += scale * measure(text.rstrip("\n"), *font)
        return runs, runs[-1].x + runs[-1].width if runs else 0
