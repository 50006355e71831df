"""The numbers that a browser prints before list items."""

import re

from pipeline.tools.importer.document import BULLET
from pipeline.tools.importer.limits import whole
from pipeline.tools.importer.numerals import numeral
from pipeline.tools.importer.web.css import Element, Stylesheet

_TYPES = {"a": "lower-alpha", "A": "upper-alpha", "i": "lower-roman", "I": "upper-roman"}
_CONTENT = re.compile(r'"([^"]*)"|counter\(\s*([\w-]+)\s*(?:,\s*([\w-]+)\s*)?\)')
# Google Docs nests no lists: it ends a class with the depth, and names a counter after it.
_GOOGLE = re.compile(r"\blst-([\w-]+-(\d))\b")


class Tally:
    """Counts the items of one list. `counters` are shared by the lists of a page."""

    def __init__(
        self, listed: Element, depth: int, sheet: Stylesheet, counters: dict[str, int]
    ) -> None:
        self._is_ordered, self._counters = listed.tag == "ol", counters
        google = _GOOGLE.search(listed.get("class", "")[:500])
        self.depth = int(google[2]) if google else depth
        self._name = f"lst-ctn-{google[1]}" if google else ""
        self._content = sheet.marker(listed) if google else ""
        style = sheet.style(listed)
        stated = style.get("list-style-type") or style.get("list-style", "none")
        self._style = _TYPES.get(listed.get("type", ""), "decimal") if stated == "none" else stated
        self._step = 1 if listed.get("reversed") is None else -1
        first = 1 if self._step > 0 else len(listed.findall("li"))
        self._next = whole(listed.get("start"), first)

    def marker(self, item: Element) -> str:
        if not self._is_ordered:
            return BULLET
        number = self._counters[self._name] = whole(item.get("value"), self._next)
        self._next = number + self._step
        pieces = (
            numeral(self._counters.get(counter, 1), style) if counter else literal
            for literal, counter, style in _CONTENT.findall(self._content)
        )
        return "".join(pieces).strip() or f"{numeral(number, self._style)}."
