"""Charts of win-loss records: diverging bars, trends over time, and funnel plots."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from math import ceil
from typing import Any, NamedTuple

from markupsafe import Markup

from pipeline.components.charts.model import BalanceChart
from pipeline.components.charts.render.axes import (
    GAP,
    Plot,
    Rows,
    is_sequence,
    rule_strip,
    usual_height,
)
from pipeline.components.charts.render.marks import (
    NO_NAME,
    Canvas,
    ChartDrawing,
    ChartLabel,
    ChartStyle,
    Design,
    Legend,
    SeriesInk,
    Tag,
    ValueLabel,
    path,
)
from pipeline.components.charts.render.points import TALLER, Callouts, ScatterPoint
from pipeline.components.charts.render.scale import SHARES, Range, Scale
from pipeline.components.charts.render.series import listed
from pipeline.render.geometry import Rect
from pipeline.wargame.names import title_order
from pipeline.wargame.winloss import (
    ENOUGH,
    Ledger,
    Record,
    Scenario,
    Verdict,
    distinct_titles,
    margin,
)

LEAST_PLOT, AMPLE_PLOT = 11, 19  # ems
MOST_BARS = 1000
COLUMN_GAP = 6
ORDERS: dict[str, Callable[[tuple[Scenario, Record]], Any]] = {
    "balance": lambda pair: (pair[1].percent is None, -(pair[1].percent or 0)),
    "even": lambda pair: pair[1].lean,
    "games": lambda pair: -pair[1].games,
    "name": lambda pair: title_order(pair[0].title),
    "none": lambda pair: 0,
}


class Tally(NamedTuple):
    name: ChartLabel
    record: Record
    group: ChartLabel = NO_NAME  # a subhead that comes before it


def ink_of(record: Record) -> SeriesInk:
    """A record's ink: solid if it favours a side, a tint if not clearly, faint if games are few."""
    strength = {"even-so-far": 1, "too-few": 2}.get(record.verdict, 0)
    return SeriesInk("first" if record.wins >= record.losses else "second", strength, 3)


def dashed(record: Record) -> str:
    return str(record).replace("-", "–")


def share(record: Record) -> str:
    return f"{record.balance[0]}%" if record.balance else "–"


def describe_record(style: ChartStyle, record: Record) -> str:
    games = style.say(
        "chart-record-in", record=record, games=style.say("games-played", count=str(record.games))
    )
    if record.percent is None:
        return games
    ends = style.say("range", first=f"{record.low:.0f}", last=f"{record.high:.0f}")
    interval = style.say("record-interval", interval=ends)
    return f"{games}, {share(record)}, {interval}, {_verdict(style, record.verdict)}"


def _verdict(style: ChartStyle, verdict: Verdict) -> str:
    kind, _, side = verdict.partition("-")
    words = style.words["side"].replace("SIDE", style.words[side]) if kind == "favours" else None
    return str(words or style.words[verdict]).lower()


def sides_of(style: ChartStyle, ledger: Ledger) -> tuple[str, str]:
    first, second = ledger.sides
    return first or style.words["first"], second or style.words["second"]


def heads_of(style: ChartStyle, ledger: Ledger) -> list[ChartLabel]:
    """The headings over the half that favours the first side, and the half for the second."""
    heads = (style.words["side"].replace("SIDE", side) for side in sides_of(style, ledger))
    return [style.plain(head, optional=True).bold() for head in heads]


def interval_key(style: ChartStyle) -> Legend:
    return Legend(style.plain(style.words["interval"]), SeriesInk("first"), "whisker")


def title_of(style: ChartStyle, chart: BalanceChart) -> ChartLabel:
    title = style.words["share"].replace("SIDE", sides_of(style, chart.ledger)[0])
    return style.plain("" if chart.subtitle else title[:1].upper() + title[1:])


def in_order(chart: BalanceChart, usual: str) -> dict[Scenario, Record]:
    return dict(sorted(chart.ledger.by_scenario().items(), key=ORDERS[chart.sort or usual]))


def names_of(
    style: ChartStyle, ledger: Ledger, optional: bool = False
) -> dict[Scenario, ChartLabel]:
    """Each scenario's title, with its own sides unless the chart's headings name them."""
    names, shared = {}, ledger.sides
    for scenario, title in distinct_titles(ledger.by_scenario()).items():
        name = style.plain(title, scenario.place, optional=optional)
        if any(own and not common for own, common in zip(scenario.sides, shared, strict=True)):
            first, second = scenario.sides
            pair = style.say("versus", first=first, second=second).replace("\xa0", " ")
            own = style.plain(
                pair if first and second else first or second, scenario.place, optional
            )
            html = Markup('{} <span class="sides">{}</span>').format(name.html, own.html)
            name = replace(name, html=html, plain=f"{name.plain} {own.plain}")
        names[scenario] = name
    return names


def periods(ledger: Ledger, by: str | None) -> dict[str, Record]:
    return ledger.by_event() if by == "event" else {str(y): r for y, r in ledger.by_year().items()}


def legend_of(style: ChartStyle, records: list[Record], mark: str) -> list[Legend]:
    """The legend's entries for those inks that the records use."""
    used = {ink_of(record) for record in records if record.decided}
    return [
        Legend(style.plain(style.words[verdict]), inks[0], mark, NO_NAME, *inks[1:])
        for strength, verdict in enumerate(("favours", "even-so-far", "too-few"))
        if (inks := sorted(ink for ink in used if ink.number == strength))
    ]


def is_too_long(style: ChartStyle, count: int, most: int, what: str) -> bool:
    if count > most:
        message = f"the chart would have {count:,} {what}, but may have {most}"
        hint = 'Choose among them with "where" or "min_games", or add them up with "pool: yes".'
        style.context.report.error("too-large", style.chart.place, message, hint)
    return count > most


def design_diverging(style: ChartStyle, chart: BalanceChart) -> Design | None:
    """Design bars that diverge from the line of even chances, one for each record."""
    tallies = _by_period(style, chart) if chart.by else _by_scenario(style, chart)
    if is_too_long(style, len(tallies), MOST_BARS, "bars"):
        return None
    first, heads = sides_of(style, chart.ledger)[0], heads_of(style, chart.ledger)
    legend = legend_of(style, [tally.record for tally in tallies], "bar")
    legend.append(interval_key(style))
    every = listed([f"{t.name.plain}: {describe_record(style, t.record)}" for t in tallies])
    alt = f"{style.say('chart-records', side=first)} {every or summary(style, chart.ledger)}"
    return Design(_Diverging(style, tallies, heads).draw, alt, legend, title_of(style, chart))


def summary(style: ChartStyle, ledger: Ledger) -> str:
    verdicts = [record.verdict for record in ledger.by_scenario().values()]
    counts = (f"{_verdict(style, v)}: {verdicts.count(v)}" for v in sorted(set(verdicts)))
    return style.say(
        "chart-summary",
        scenarios=len(verdicts),
        games=ledger.total.games,
        verdicts=", ".join(counts),
    )


def _by_scenario(style: ChartStyle, chart: BalanceChart) -> list[Tally]:
    """One bar for each scenario, grouped by module unless the author asks for a ranking."""
    if chart.pool:
        return [Tally(style.plain(style.words["pooled"]), chart.ledger.total)]
    names, records = names_of(style, chart.ledger), in_order(chart, "balance")
    modules = list(dict.fromkeys(scenario.module for scenario in chart.ledger.by_scenario()))
    if len(modules) == 1 or chart.sort not in (None, "none"):
        return [Tally(names[scenario], record) for scenario, record in records.items()]
    tallies = []
    for module in sorted(modules, key=bool):
        own = [scenario for scenario in records if scenario.module == module]
        head = style.plain(module, own[0].place)
        tallies += [Tally(names[s], records[s], head if s is own[0] else NO_NAME) for s in own]
    return tallies


def parts_of(style: ChartStyle, chart: BalanceChart) -> list[tuple[ChartLabel, Ledger]]:
    """The results of each scenario that has a year or event; or all of them, if pooled."""
    if chart.pool:
        return [(NO_NAME, chart.ledger)]
    ledgers = chart.ledger.each()
    dated = Ledger(tuple(r for r in chart.ledger.results if getattr(r, chart.by or "record")))
    names = names_of(style, dated)
    return [(names[s], ledgers[s]) for s in in_order(chart, "none") if s in names]


def _by_period(style: ChartStyle, chart: BalanceChart) -> list[Tally]:
    return [
        Tally(style.plain(period, ledger.results[0].place), record, NO_NAME if index else name)
        for name, ledger in parts_of(style, chart)
        for index, (period, record) in enumerate(periods(ledger, chart.by).items())
    ]


@dataclass
class _Diverging:
    """Draws each record as a bar from 50% with its interval, beside columns of figures."""

    style: ChartStyle
    tallies: list[Tally]
    heads: list[ChartLabel]  # of the first side and the second

    def draw(self, width: float, height: float | None) -> ChartDrawing:
        style, records = self.style, [tally.record for tally in self.tallies]
        has_draws = any(record.draws for record in records)
        columns = [
            (style.words["won"], list(map(share, records))),
            (style.words["drawn-record" if has_draws else "record"], list(map(dashed, records))),
            (style.words["games"], [style.say.number(record.games) for record in records]),
        ]
        widths = [
            max(style.width(text, 700) for text in (head, *texts)) + COLUMN_GAP
            for head, texts in columns
        ]
        least = sum(widths) + LEAST_PLOT * style.size
        rows = Rows(style, width, [tally.name for tally in self.tallies], least)
        length = max(rows.width - sum(widths) - 2 * GAP, 10)
        stride = 25 if length > 4 * 3.8 * style.size else 50
        ticks = [(float(n), f"{n}%" if n == 50 else str(n)) for n in range(0, 101, stride)]
        scale = Scale(0, 100, ticks).along(2, 2 + length)
        rights = [rows.width - sum(widths[n + 1 :]) for n in range(len(widths))]
        self._sides(rows.head, scale)
        level = rows.axis(scale)
        for (head, _), right in zip(columns, rights, strict=True):
            rows.head.figures.append(ValueLabel(head, right, level, "end", "tick"))
        swell = min(max((height or 0) / (len(records) * 1.45 * style.bar), 1), 2.5)
        for index, (name, record, group) in enumerate(self.tallies):
            if group:
                rows.subhead(group)
            strip = rows.add(name, 1.45 * style.bar * swell, describe_record(style, record))
            self._bar(strip, scale, record, style.bar * swell)
            weight = "strong" if record.verdict.startswith("favours") else "plain"
            kinds = (weight, "plain", "plain")
            for (_, texts), right, kind in zip(columns, rights, kinds, strict=True):
                strip.figures.append(ValueLabel(texts[index], right, strip.height / 2, "end", kind))
        return rows.drawing(length < AMPLE_PLOT * style.size)

    def _sides(self, head: Canvas, scale: Scale) -> None:
        """Name each side over the half of the scale that favours it."""
        style, middle = self.style, scale(50)
        measure = middle - scale(0) - GAP
        lines = [style.lines(name, measure) for name in self.heads]
        head.height = max(lines) * style.leading + 1
        lefts, aligns = (middle + GAP, scale(0)), ("left", "right")
        for name, count, left, align, side in zip(
            self.heads, lines, lefts, aligns, ("first", "second"), strict=True
        ):
            box = Rect(left, head.height - 1 - count * style.leading, left + measure, head.height)
            head.tags.append(Tag(name, box, align, SeriesInk(side, 0, 3), True))

    def _bar(self, strip: Canvas, scale: Scale, record: Record, thick: float) -> None:
        rule_strip(strip, scale, 50)
        if record.percent is None:
            return
        y, x = strip.height / 2, scale(record.percent)
        strip.bar((scale(50), y - thick / 2), (x, y + thick / 2), ink_of(record))
        strip.whisker((scale(record.low), y), (scale(record.high), y))
        strip.dot((x, y), SeriesInk("estimate"), 1.5)


MOST_POINTS = 3000
GUTTER = 12
LEAST_PANEL = 20  # ems
MOST_YEARS = 60  # beyond which the years without a game are not given a place


def design_trend(style: ChartStyle, chart: BalanceChart) -> Design | None:
    """Design balance by year or by event, as a small plot for each scenario."""
    steps = list(periods(chart.ledger, chart.by))
    if chart.by == "year" and int(steps[-1]) - int(steps[0]) < MOST_YEARS:
        steps = [str(year) for year in range(int(steps[0]), int(steps[-1]) + 1)]
    parts, panels, descriptions = parts_of(style, chart), [], []
    if is_too_long(style, len(parts) * len(steps), MOST_POINTS, "places for points"):
        return None
    events = chart.ledger.events()
    for name, ledger in parts:
        if chart.by == "event":  # under the names that they have in the whole ledger
            records = ledger.by(lambda result: events.get((result.event, result.year), ""))
        else:
            records = periods(ledger, chart.by)
        own = [records.get(step) for step in steps]
        described = ", ".join(f"{step} {r}" for step, r in zip(steps, own, strict=True) if r)
        panels.append(_TrendPlot(name.bold(), own, described))
        descriptions.append(f"{name.plain or style.words['pooled']}: {described}")
    labels = [style.plain(step, optional=True) for step in steps]
    shown = [record for panel in panels for record in panel.records if record]
    legend = legend_of(style, shown, "dot")
    legend.append(interval_key(style))
    alt = style.say(f"chart-by-{chart.by}")
    alt += f" {listed(descriptions) or summary(style, chart.ledger)}"
    title, note = title_of(style, chart), style.plain(style.words["trend"])
    return Design(_Trend(style, labels, panels).draw, alt, legend, title, note=note)


class _TrendPlot(NamedTuple):
    name: ChartLabel
    records: list[Record | None]
    alt: str


@dataclass
class _Trend:
    """Draws equal panels in a grid, as many abreast as leave room for their axis labels."""

    style: ChartStyle
    labels: list[ChartLabel]
    panels: list[_TrendPlot]

    def draw(self, width: float, height: float | None) -> ChartDrawing:
        style, count = self.style, len(self.panels)
        games = max(r.games for panel in self.panels for r in panel.records if r)
        slot = style.width(f"{games:,}") + GAP + 1
        if not is_sequence(style, self.labels):
            longest = max(map(style.longest_word, self.labels))
            slot = max(slot, min(longest + GAP + 1, 8 * style.size))
        least = max(LEAST_PANEL * style.size, len(self.labels) * slot + 3 * style.size)
        abreast = min(max(int((width + GUTTER) // (least + GUTTER)), 1), count)
        tiers = ceil(count / abreast)
        abreast = ceil(count / tiers)
        each = (width + GUTTER) / abreast - GUTTER
        tall = usual_height(style, each) * (0.85 if count == 1 else 0.6)
        tall = max(height / tiers - 6 * style.leading * (count > 1), 50) if height else tall
        plots = [self._plot(panel, each, tall) for panel in self.panels]
        cells = [(p.name, plot.canvas, p.alt) for p, plot in zip(self.panels, plots, strict=True)]
        values = {"panels": cells, "abreast": abreast, "gutter": GUTTER, "key": plots[0].key}
        depth = tiers * (plots[0].canvas.height + 3 * style.leading)
        is_cramped = plots[0].cramped or each < least or tiers > max(abreast, 2)
        return ChartDrawing("charts/panels.html", values, depth, is_cramped)

    def _plot(self, panel: _TrendPlot, width: float, height: float) -> Plot:
        plot = Plot(self.style, width, height, SHARES)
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
                canvas.dot((x, y(record.percent)), ink_of(record), 2.3)
        plot.names_under(self.labels, centres, True)
        plot.figures_under(
            [(x, self.style.say.number(record.games)) for x, record in known], "remark"
        )
        return plot


ALL_NAMED = 30  # scenarios: of more, those outside the funnel are named, and the most played
MOST_PLAYED = 12
LOGARITHMIC = 25  # times as many games for the most played as for the middling
STEPS = 80


def design_funnel(style: ChartStyle, chart: BalanceChart) -> Design | None:
    """Design balance against games played, over the band where even scenarios mostly fall."""
    records = chart.ledger.by_scenario()
    decided = {scenario: record for scenario, record in records.items() if record.decided}
    if not decided:
        message = "no game was decided, so there is no balance to plot"
        hint = 'Use "view: bars".'
        style.context.report.error("no-numbers", chart.place_of("data"), message, hint)
        return None
    names, spots = names_of(style, chart.ledger, optional=True), []
    busiest = sorted(decided, key=lambda scenario: -decided[scenario].decided)
    named = busiest if len(busiest) <= ALL_NAMED else busiest[:MOST_PLAYED]
    for scenario, record in decided.items():
        is_out = record.verdict.startswith("favours")
        name = names[scenario] if is_out or scenario in named else NO_NAME
        ink, remark = ink_of(record), dashed(record)
        name = name.bold(600) if is_out else name
        spots.append(ScatterPoint(record.decided, record.percent or 0, ink, name, remark, is_out))
    legend = legend_of(style, list(decided.values()), "dot")
    legend.append(Legend(style.plain(style.words["funnel"]), SeriesInk("first"), "band"))
    heads = heads_of(style, chart.ledger)
    outside = [f"{spot.name.plain} ({spot.remark})" for spot in spots if spot.urgent]
    alt = f"{style.say('chart-funnel-plot')} {summary(style, chart.ledger)}"
    alt += " " + style.say("chart-outside", scenarios="; ".join(outside)) if outside else ""
    drawn = ", ".join(names[scenario].plain for scenario in records if scenario not in decided)
    note = style.plain(f"{style.words['undecided']} {drawn}." if drawn else "")
    over, under = title_of(style, chart), style.plain(style.words["decided"])
    draw = partial(_draw_funnel, style, spots, heads)
    return Design(draw, alt, legend, over, under, note=note)


def _draw_funnel(
    style: ChartStyle,
    spots: list[ScatterPoint],
    heads: list[ChartLabel],
    width: float,
    height: float | None,
) -> ChartDrawing:
    games = sorted(spot.x for spot in spots)
    height = height or TALLER * usual_height(style, width)
    plot = Plot(style, width, height, SHARES)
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
    callouts = Callouts(plot, x, spots)
    callouts.avoid(50)
    tops = area.top + GAP, area.bottom - GAP - style.leading
    for name, side, top in zip(heads, ("first", "second"), tops, strict=True):
        box = Rect(area.right - style.length(name), top, area.right, top + style.leading)
        if callouts.reserve(box):
            canvas.tags.append(Tag(name, box, "right", SeriesInk(side, 0, 3)))
    callouts.draw()
    return plot.drawing(len(spots) > 8 and style.is_narrow(width))
