"""Works out a paragraph's role and list number, and the look of a run, from Word's styles.

A property may be set on the text itself, in its style, or in a style that that is based on. These
are its *layers*. They are listed nearest first, and the first to mention a property decides it.
"""

import re
from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element

from pipeline.tools.importer.document import BULLET, TICKED, UNTICKED, Mark, Role, role_of
from pipeline.tools.importer.limits import whole
from pipeline.tools.importer.list_numbers import numeral
from pipeline.tools.importer.symbols import in_unicode
from pipeline.tools.importer.word.package import switch, value

LONGEST_CHAIN = 20
BODY_LEVEL = 9  # the outline level of what is not a heading

_SWITCHES: dict[str, Mark] = {
    "w_b": "strong",
    "w_i": "em",
    "w_u": "underline",
    "w_strike": "strike",
    "w_dstrike": "strike",
    "w_smallCaps": "smallcaps",
}
_SHIFTS: dict[str, Mark] = {"superscript": "sup", "subscript": "sub"}

# A character style that turns one of these on, in a paragraph style that has it on, turns it off.
_TOGGLES = ("w_b", "w_i", "w_caps", "w_smallCaps", "w_strike")
# The bullets that say something. Wingdings has several forms of each.
_SIGNS = {
    **dict.fromkeys("☐□◻❏❐❑❒🞎🞏🞐⬜", UNTICKED),
    **dict.fromkeys("☒🗷🗵⌧⮽", TICKED),
    **dict.fromkeys("☑🗹✅", "☑"),
    **dict.fromkeys("✓✔🗸", "✓"),
    **dict.fromkeys("✗✘🗶🗴❌", "✗"),
}

LEVELS = 9
LONGEST_PATTERN = 100  # characters of a number's pattern


class Styles:
    def __init__(self, part: Element) -> None:
        self._styles = {style.get("w_styleId"): style for style in part.iterfind("w_style")}

    def chain(self, name: str) -> Iterator[Element]:
        """A style, then those it is based on."""
        for _ in range(LONGEST_CHAIN):
            if (style := self._styles.get(name)) is None:
                return
            yield style
            name = value(style, "w_basedOn")

    def of(self, paragraph: Element) -> list[Element]:
        """A paragraph's layers: itself, and then its styles."""
        return [paragraph, *self.chain(value(paragraph, "w_pPr/w_pStyle"))]

    def role(self, paragraph: Element) -> tuple[Role, int]:
        """A paragraph's role, and its level if it is a heading."""
        for layer in self.of(paragraph):
            name = name_of(layer)
            if found := re.fullmatch(r"heading ?([1-9])", name):
                return "heading", int(found[1])
            if role := role_of(name):
                return role, 0
            if (level := whole(value(layer, "w_pPr/w_outlineLvl"), -1)) >= 0:
                return ("heading", level + 1) if level < BODY_LEVEL else ("text", 0)
        return "text", 0

    def of_run(self, run: Element, inherited: list[Element]) -> list[Element]:
        """The `w:rPr` of each of a run's layers. `inherited` are its paragraph's styles."""
        own, around = formats(self.chain(value(run, "w_rPr/w_rStyle"))), formats(inherited)
        toggled = Element("w_rPr")
        for name in _TOGGLES if own and around else ():
            if is_on(own, name) and is_on(around, name):
                toggled.append(Element(name, w_val="0"))
        return [*formats([run]), toggled, *own, *around]


def formats(layers: Iterable[Element]) -> list[Element]:
    return [found for layer in layers if (found := layer.find("w_rPr")) is not None]


def name_of(layer: Element) -> str:
    """A style's name, in lower case. One that the file does not define goes by its id."""
    return (value(layer, "w_name") or value(layer, "w_pPr/w_pStyle")).lower()


def is_on(layers: list[Element], name: str) -> bool:
    return next((on for layer in layers if (on := switch(layer, name)) is not None), False)


def marks_of(layers: list[Element]) -> frozenset[Mark]:
    marks = {mark for name, mark in _SWITCHES.items() if is_on(layers, name)}
    shift = next(filter(None, (value(layer, "w_vertAlign") for layer in layers)), "")
    return frozenset(marks | ({_SHIFTS[shift]} if shift in _SHIFTS else set()))


def font_of(layers: list[Element]) -> str:
    fonts = (font.get("w_ascii") for layer in layers for font in layer.iterfind("w_rFonts"))
    return next(filter(None, fonts), "")


class _List:
    """A `w:num`: the levels of a shared definition, some of them overridden."""

    def __init__(self, num: Element, definition: Element) -> None:
        self.definition = definition
        self.levels = {_depth(level): level for level in definition.iterfind("w_lvl")}
        self.restarts: dict[int, int] = {}
        for override in num.iterfind("w_lvlOverride"):
            if (level := override.find("w_lvl")) is not None:
                self.levels[_depth(override)] = level
            if start := value(override, "w_startOverride"):
                self.restarts[_depth(override)] = whole(start, 1)
        self.starts = {
            depth: whole(value(self.levels.get(depth), "w_start"), 0) for depth in range(LEVELS)
        } | self.restarts


def _depth(level: Element) -> int:
    return whole(level.get("w_ilvl"), 0, most=LEVELS - 1)


class Numbering:
    """Works out the numbers that Word prints but does not store. It must meet paragraphs in order.

    A paragraph names a list and a depth, itself or through its style. There is a count for each
    depth: an item adds one to its own, and restarts those below. The level's pattern, such as
    "%1.%2)", then says which counts are printed.
    """

    def __init__(self, part: Element, styles: Styles) -> None:
        self._styles = styles
        self._nums = {num.get("w_numId", ""): num for num in part.iterfind("w_num")}
        self._definitions = {d.get("w_abstractNumId"): d for d in part.iterfind("w_abstractNum")}
        self._lists: dict[str, _List] = {}
        # Lists of one definition count on from each other, unless one overrides the start.
        self._counts: dict[Element, dict[int, int]] = {}

    def count(self, paragraph: Element) -> tuple[str, int]:
        """Count a paragraph, and return its bullet or number, if any, and its depth."""
        layers = self._styles.of(paragraph)
        ids = (value(layer, "w_pPr/w_numPr/w_numId") for layer in layers)
        if (listed := self._list(next(filter(None, ids), ""))) is None:
            return "", 0
        depth = _depth_of(layers, listed)
        if (level := listed.levels.get(depth)) is None:
            return BULLET, depth
        counts = self._counts.setdefault(listed.definition, {})
        for above in range(depth):  # a level that was skipped has its first number
            counts.setdefault(above, listed.starts[above])
        following = counts[depth] + 1 if depth in counts else listed.starts[depth]
        counts[depth] = listed.restarts.pop(depth, following)
        for below in range(depth + 1, LEVELS):
            if depth < whole(value(listed.levels.get(below), "w_lvlRestart"), below):
                counts.pop(below, None)
        if _format(level) == "bullet":
            sign = in_unicode(value(level, "w_lvlText"), font_of(formats([level])))
            return _SIGNS.get(sign, BULLET), depth

        def number(found: re.Match[str]) -> str:
            of = int(found[1]) - 1
            style = "decimal" if switch(level, "w_isLgl") else _format(listed.levels.get(of))
            return numeral(counts.get(of, listed.starts[of]), style)

        pattern = value(level, "w_lvlText", f"%{depth + 1}.")[:LONGEST_PATTERN]
        return re.sub("%([1-9])", number, pattern).strip(), depth

    def _list(self, num_id: str) -> _List | None:
        if num_id not in self._lists:
            definition = self._definition(num_id)
            style = next(self._styles.chain(value(definition, "w_numStyleLink")), None)
            if style is not None:
                definition = self._definition(value(style, "w_pPr/w_numPr/w_numId"))
            if definition is None:
                return None
            self._lists[num_id] = _List(self._nums[num_id], definition)
        return self._lists[num_id]

    def _definition(self, num_id: str) -> Element | None:
        return self._definitions.get(value(self._nums.get(num_id), "w_abstractNumId"))


def _format(level: Element | None) -> str:
    return value(level, ".//w_numFmt", "decimal")


def _depth_of(layers: list[Element], listed: _List) -> int:
    """A paragraph's depth in a list: stated, or that of the level tied to its style."""
    for layer in layers:
        if depth := value(layer, "w_pPr/w_numPr/w_ilvl"):
            return whole(depth, 0, most=LEVELS - 1)
        for tied, level in listed.levels.items():
            if value(level, "w_pStyle") == layer.get("w_styleId"):
                return tied
    return 0
