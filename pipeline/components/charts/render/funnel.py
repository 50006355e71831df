"""Balance against games played, with the funnel in which an even scenario would mostly fall."""

from dataclasses import dataclass

from pipeline.components.charts.model import BalanceChart
from pipeline.components.charts.render import balance
from pipeline.components.charts.render.axes import GAP, Plot, usual_height
from pipeline.components.charts.render.callouts import Callouts
from pipeline.components.charts.render.marks import (
    ChartDrawing,
    Design,
    Legend,
    SeriesInk,
    Tag,
    path,
)
from pipeline.components.charts.render.scale import SHARES, Range
from pipeline.components.charts.render.scatter import TALLER, ScatterPoint, mark, radius_for
from pipeline.components.charts.render.text import NO_NAME, ChartLabel, ChartText
from pipeline.render.geometry import Rect
from pipeline.wargame.winloss import ENOUGH, margin

ALL_NAMED = 30  # scenarios: of more, those outside the funnel are named, and the most played
MOST_PLAYED = 12
LOGARITHMIC = 25  # times as many games for the most played as for the middling
STEPS = 80


def design(pen: ChartText, chart: BalanceChart) -> Design | None:
    records = chart.ledger.by_scenario()
    decided = {scenario: record for scenario, record in records.items() if record.decided}
    if not decided:
        message = "no game was decided, so there is no balance to plot"
        pen.context.report.error("no-numbers", chart.place_of("data"), message, 'Use "view: bars".')
        return None
    names, spots = balance.names_of(pen, chart.ledger, optional=True), []
    busiest = sorted(decided, key=lambda scenario: -decided[scenario].decided)
    named = busiest if len(busiest) <= ALL_NAMED else busiest[:MOST_PLAYED]
    for scenario, record in decided.items():
        is_out = record.verdict.startswith("favours")
        name = names[scenario] if is_out or scenario in named else NO_NAME
        ink, remark = balance.ink_of(record), balance.dashed(record)
        name = name.bold(600) if is_out else name
        spots.append(ScatterPoint(record.decided, record.percent or 0, ink, name, remark, is_out))
    legend = balance.legend_of(pen, list(decided.values()), "dot")
    legend.append(Legend(pen.plain(pen.words["funnel"]), SeriesInk("first"), "band"))
    heads = balance.heads_of(pen, chart.ledger)
    outside = [f"{spot.name.plain} ({spot.remark})" for spot in spots if spot.urgent]
    alt = f"Funnel plot of balance against games. {balance.summary(pen, chart.ledger)}"
    alt += f" Outside the funnel: {'; '.join(outside)}." if outside else ""
    drawn = ", ".join(names[scenario].plain for scenario in records if scenario not in decided)
    note = pen.plain(f"{pen.words['undecided']} {drawn}." if drawn else "")
    over, under = balance.title_of(pen, chart), pen.plain(pen.words["decided"])
    return Design(_Funnel(pen, spots, heads).draw, alt, legend, over, under, note=note)


@dataclass
class _Funnel:
    pen: ChartText
    spots: list[ScatterPoint]
    heads: list[ChartLabel]

    def draw(self, width: float, height: float | None) -> ChartDrawing:
        pen, games = self.pen, sorted(spot.x for spot in self.spots)
        height = height or TALLER * usual_height(pen, width)
        plot = Plot(pen, width, height, SHARES)
        canvas, area, y = plot.canvas, plot.area, plot.y
        del canvas.rules["base"]
        plot.across("base", 50)
        is_log = games[-1] > LOGARITHMIC * games[len(games) // 2]
        wanted = Range(games[0] if is_log else 0, max(games[-1] * 1.03, 5), whole=True, log=is_log)
        x = plot.numbers_under(wanted)
        least = max(x.low, 1)
        counts = [x.low, *(least * (x.high / least) ** (n / STEPS) for n in range(STEPS + 1))]
        counts = sorted(counts + [n for n in (ENOUGH - 1, ENOUGH) if x.low < n < x.high])
        edges = [[(x(n), y(50 + sign * margin(n))) for n in counts] for sign in (1, -1)]
        canvas.bands.append(path([*edges[0], *reversed(edges[1])]) + "Z")
        points = [(x(spot.x), y(spot.y)) for spot in self.spots]
        callouts = Callouts(plot, points, radius_for(len(points)))
        callouts.avoid(50)
        for name, side, top in zip(
            self.heads,
            ("first", "second"),
            (area.top + GAP, area.bottom - GAP - pen.leading),
            strict=True,
        ):
            box = Rect(area.right - pen.length(name), top, area.right, top + pen.leading)
            if callouts.reserve(box):
                canvas.tags.append(Tag(name, box, "right", SeriesInk(side, 0, 3)))
        mark(plot, points, self.spots, callouts)
        return plot.drawing(len(points) > 8 and pen.is_narrow(width))
