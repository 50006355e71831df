"""A chart's words, and the room that they take."""

import re
from dataclasses import dataclass
from html import unescape
from math import ceil
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from pipeline.components.charts.model import Chart
from pipeline.components.tables.model import Table
from pipeline.components.tables.model.cells import plain_cell
from pipeline.components.tables.render.prose import TableProse
from pipeline.render import wording
from pipeline.source import Prose
from pipeline.source.markdown.typography import curl_quotes
from pipeline.support.diagnostics import Place

if TYPE_CHECKING:
    from pipeline.render.text import Text

LEADING = 1.15
NARROW = 34  # ems: a chart of about one column
SLACK = 1.03  # so that a line which fits here fits when it is set


@dataclass(frozen=True)
class ChartLabel:
    """Words that are set as HTML, so that they keep their markup. `plain` is what is measured."""

    html: Markup
    plain: str
    weight: int = 400

    def __bool__(self) -> bool:
        return bool(self.plain)

    def bold(self, weight: int = 700) -> "ChartLabel":
        if not self or self.weight >= weight:
            return self
        html = Markup('<span style="font-weight: {}">{}</span>').format(weight, self.html)
        return ChartLabel(html, self.plain, weight)


NO_NAME = ChartLabel(Markup(), "")


class ChartStyle:
    """A chart's sizes and words from charts/style.html. It makes and measures the labels."""

    def __init__(self, text: "Text", chart: Chart, module: Any) -> None:
        self.context, self.chart, self._file = text.context, chart, text.file
        self.size = float(chart.text_size or module.size)
        self.leading = LEADING * self.size
        scale = max(self.size / module.size, 1)
        self.bar, self.inner_size = module.bar * scale, module.inner_size * scale
        self.shape, self.words = module.shape, module.words
        origin = Table(place=chart.place, places=chart.places)
        self._required, self._optional = TableProse(text, origin), TableProse(text, origin)

    def name(self, prose: Prose | None, optional: bool = False) -> ChartLabel:
        """Make a label. The proof demands it on the page, unless it is `optional`."""
        html = (self._optional if optional else self._required).prose(prose)
        plain = re.sub("<img[^>]*>", "MM", str(html).replace("<br>", "\n"))
        plain = re.sub('(?<=class="game">)[^<]*', lambda title: title[0].upper(), plain)
        plain = unescape(re.sub("<[^>]*>", "", plain)).strip()
        return ChartLabel(html, plain, 700 if "<strong>" in html else 400)

    def plain(self, words: str, place: Place | None = None, optional: bool = False) -> ChartLabel:
        """Make a label of words that are not Markdown."""
        return self.name(plain_cell(curl_quotes(words), place or self.chart.place), optional)

    def close(self) -> list[wording.Passage]:
        """Return the passages that must print. The rest are only checked for missing glyphs."""
        self.context.note_text(self._file, self._optional.close())
        return self._required.close()

    def width(self, words: str, weight: int = 400, size: float | None = None) -> float:
        return self.context.theme.text_width(words, "label", weight) * (size or self.size) * SLACK

    def is_narrow(self, width: float) -> bool:
        return width < NARROW * self.size

    def length(self, name: ChartLabel) -> float:
        """The width of a label's longest line, without wrapping."""
        return max(self.width(line, name.weight) for line in name.plain.split("\n"))

    def longest_word(self, name: ChartLabel) -> float:
        return max(self.width(word, name.weight) for word in re.split("[ \n]", name.plain))

    def lines(self, name: ChartLabel, measure: float) -> int:
        """How many lines a label takes when wrapped to `measure`."""
        count, space = 0, self.width(" ")
        for line in name.plain.split("\n"):
            used = measure + 1
            for word in [line] if self.width(line, name.weight) <= measure else line.split(" "):
                width = self.width(word, name.weight)
                if used + space + width <= measure:
                    used += space + width
                elif width <= measure:
                    count, used = count + 1, width
                else:  # it will be cut, and each piece may fall a letter short
                    count, used = count + ceil(width / max(measure - self.size, 1)), measure
        return count
