"""What bar, line and scatter charts share: their series' names, inks, range and alt text."""

from dataclasses import replace

from pipeline.components.charts.model import SeriesChart
from pipeline.components.charts.model.dataset import DataPoint, Dataset
from pipeline.components.charts.model.numbers import PlottedNumber
from pipeline.components.charts.render.marks import ChartLabel, ChartStyle, Legend, SeriesInk
from pipeline.components.charts.render.scale import Range, spell
from pipeline.components.tables.model.cells import Cell
from pipeline.source.model import fold
from pipeline.source.words import Words

MOST_LISTED = 30


def listed(parts: list[str]) -> str:
    """Join parts for alt text. Empty if they are too many to listen to."""
    return "; ".join(parts) + "." if len(parts) <= MOST_LISTED else ""


def extremes(say: Words, data: Dataset) -> str:
    """Alt text for data too long to list: the lowest and highest value of each series."""
    described = []
    for index, name in enumerate(data.names):
        known = [(number, e.label.plain) for e in data.entries if (number := e.numbers[index])]
        if known:
            low, high = (
                spell(number) + (f" ({label})" if label else "")
                for number, label in (min(known), max(known))
            )
            described.append(
                say("chart-extremes", name=name.plain or say("chart-values"), low=low, high=high)
            )
    return f"{say('table-rows', count=str(len(data.entries)))}. {'; '.join(described)}."


Values = list[tuple[DataPoint, float]]


class Series:
    def __init__(self, style: ChartStyle, chart: SeriesChart, data: Dataset) -> None:
        self.style, self.chart, self.data, self.report = style, chart, data, style.context.report
        self.range = Range.of(data.numbers, chart.log in ("y", "both"))
        self.is_plural = len(data.names) > 1

    def is_marked(self, cell: Cell) -> bool:
        return fold(cell.plain) in self.data.marked

    def ink(self, index: int, label: Cell | None = None) -> SeriesInk:
        """The ink of a series or a row. What is not highlighted is muted, if it can be."""
        names, family = self.data.names, "bar" if self.chart.type == "bar" else "line"
        is_muted = not self.is_marked(names[index])
        if self.data.marked and not self.is_plural and label is not None:
            return SeriesInk("muted" if is_muted and not self.is_marked(label) else "marked")
        if self.chart.type == "line" and is_muted and any(map(self.is_marked, names)):
            return SeriesInk("muted")
        return SeriesInk(family, index, len(names))

    def name(self, cell: Cell, optional: bool = False) -> ChartLabel:
        name = self.style.name(cell, optional=optional)
        return name.bold() if self.is_marked(cell) else name

    def legend(self, mark: str) -> list[Legend]:
        names = self.data.names if self.is_plural else []
        return [Legend(self.name(name), self.ink(n), mark) for n, name in enumerate(names)]

    def title(self) -> ChartLabel:
        """The title of the values. A subtitle replaces one that comes only from a column's head."""
        is_needed = not self.chart.subtitle or self.chart.type == "scatter"
        return self.style.name(self.chart.y_title or (self.data.y_title if is_needed else None))

    def describe(self, entry: DataPoint) -> str:
        pairs = zip(self.data.names, entry.numbers, strict=True)
        described = [f"{name.plain * self.is_plural} {spell(n)}".strip() for name, n in pairs if n]
        return ", ".join(described) or self.style.words["gap"]

    def alt(self, kind: str) -> str:
        rows = [f"{entry.label.plain}: {self.describe(entry)}" for entry in self.data.entries]
        described = listed(rows)
        return f"{self.style.say(kind)}. {described or extremes(self.style.say, self.data)}"

    def warn_of_groups(self) -> None:
        if group := self.data.entries[0].group:
            message = f'the heads of groups, such as "{group.plain}", are left out of this chart'
            hint = "Only horizontal bars can show them."
            self.report.warning("left-out", self.chart.place, message, hint)

    def bounded(self, wanted: Range, values: Values) -> Range:
        """Apply the author's `min` and `max`. It is an error if they cut off a value."""
        low, high = self.chart.min, self.chart.max
        for entry, value in values:
            if (low is not None and value < low) or (high is not None and value > high):
                figures = spell(PlottedNumber(value, 0 if value == int(value) else 4))
                message = f'{figures} is outside the chart\'s "min" and "max"'
                self.report.error("bad-number", entry.place, message, "Widen them, or remove them.")
                return wanted
        return wanted.between(low, high)

    def checked_log(self, wanted: Range, values: Values) -> Range:
        for entry in (entry for entry, value in values if wanted.log and value <= 0):
            message = "a logarithmic axis can only show numbers above zero"
            self.report.error("bad-number", entry.place, message, 'Remove "log".')
        return replace(wanted, log=wanted.log and wanted.low > 0)

    def y_range(self) -> Range:
        """The range for lines and points, which starts at zero only if they come near it."""
        values = [(entry, n.value) for entry in self.data.entries for n in entry.numbers if n]
        wanted = self.checked_log(self.range, values)
        if not wanted.log and 0 < wanted.low < wanted.high / 3:
            wanted = replace(wanted, low=0)
        return self.bounded(wanted, values)
