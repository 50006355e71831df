"""Balance from year to year, or from event to event: a small plot for each scenario."""

from dataclasses import dataclass
from math import ceil

from pipeline.components.charts.model import BalanceChart
from pipeline.components.charts.render import balance
from pipeline.components.charts.render.axes import GAP, Plot, usual_height
from pipeline.components.charts.render.describing import listed
from pipeline.components.charts.render.marks import ChartDrawing, Design, SeriesInk, path
from pipeline.components.charts.render.scale import SHARES
from pipeline.components.charts.render.sequences import is_sequence
from pipeline.components.charts.render.text import ChartLabel, ChartText
from pipeline.wargame.winloss import Record

MOST_POINTS = 3000
GUTTER = 12
LEAST_PANEL = 20  # ems
MOST_YEARS = 60  # beyond which the years without a game are not given a place


def design(pen: ChartText, chart: BalanceChart) -> Design | None:
    steps = list(balance.periods(chart.ledger, chart.by))
    if chart.by == "year" and int(steps[-1]) - int(steps[0]) < MOST_YEARS:
        steps = [str(year) for year in range(int(steps[0]), int(steps[-1]) + 1)]
    parts, panels, says = balance.parts_of(pen, chart), [], []
    if balance.is_too_long(pen, len(parts) * len(steps), MOST_POINTS, "places for points"):
        return None
    events = chart.ledger.events()
    for name, ledger in parts:
        if chart.by == "event":  # under the names that they have in the whole ledger
            records = ledger.by(lambda result: events.get((result.event, result.year), ""))
        else:
            records = balance.periods(ledger, chart.by)
        own = [records.get(step) for step in steps]
        said = ", ".join(f"{step} {r}" for step, r in zip(steps, own, strict=True) if r)
        panels.append(_TrendPlot(name.bold(), own, said))
        says.append(f"{name.plain or pen.words['pooled']}: {said}")
    labels = [pen.plain(step, optional=True) for step in steps]
    shown = [record for panel in panels for record in panel.records if record]
    legend = balance.legend_of(pen, shown, "dot")
    legend.append(balance.interval_key(pen))
    alt = f"Balance by {chart.by}. {listed(says) or balance.summary(pen, chart.ledger)}"
    return Design(
        _Trend(pen, labels, panels).draw,
        alt,
        legend,
        balance.title_of(pen, chart),
        note=pen.plain(pen.words["trend"]),
    )


@dataclass
class _TrendPlot:
    name: ChartLabel
    records: list[Record | None]
    alt: str


@dataclass
class _Trend:
    pen: ChartText
    labels: list[ChartLabel]
    panels: list[_TrendPlot]

    def draw(self, width: float, height: float | None) -> ChartDrawing:
        pen, count = self.pen, len(self.panels)
        games = max(r.games for panel in self.panels for r in panel.records if r)
        slot = pen.width(f"{games:,}") + GAP + 1
        if not is_sequence(pen, self.labels):
            slot = max(slot, min(max(map(pen.longest_word, self.labels)) + GAP + 1, 8 * pen.size))
        least = max(LEAST_PANEL * pen.size, len(self.labels) * slot + 3 * pen.size)
        abreast = min(max(int((width + GUTTER) // (least + GUTTER)), 1), count)
        tiers = ceil(count / abreast)
        abreast = ceil(count / tiers)
        each = (width + GUTTER) / abreast - GUTTER
        tall = usual_height(pen, each) * (0.85 if count == 1 else 0.6)
        tall = max(height / tiers - 6 * pen.leading * (count > 1), 50) if height else tall
        plots = [self._plot(panel, each, tall) for panel in self.panels]
        cells = [(p.name, plot.canvas, p.alt) for p, plot in zip(self.panels, plots, strict=True)]
        values = {"panels": cells, "abreast": abreast, "gutter": GUTTER, "key": plots[0].key}
        depth = tiers * (plots[0].canvas.height + 3 * pen.leading)
        is_cramped = plots[0].cramped or each < least or tiers > max(abreast, 2)
        return ChartDrawing("charts/panels.html", values, depth, is_cramped)

    def _plot(self, panel: _TrendPlot, width: float, height: float) -> Plot:
        plot = Plot(self.pen, width, height, SHARES)
        canvas, y = plot.canvas, plot.y
        canvas.rules["tick"] = canvas.rules.pop("base")
        plot.across("base", 50)
        _, centres = plot.slots(len(self.labels))
        known = [(x, r) for x, r in zip(centres, panel.records, strict=True) if r]
        points = [(x, y(r.percent)) for x, r in known if r.percent is not None]
        if len(points) > 1:
            canvas.traces.append((path(points), SeriesInk("muted")))
        for x, record in known:
            if record.percent is not None:
                canvas.whisker((x, y(record.low)), (x, y(record.high)))
                canvas.dot((x, y(record.percent)), balance.ink_of(record), 2.3)
        plot.names_under(self.labels, centres, True)
        plot.figures_under([(x, f"{record.games:,}") for x, record in known], "remark")
        return plot
