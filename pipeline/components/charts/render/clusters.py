"""Designs a bar chart: turns each row of numbers into a cluster of bars, or a stack."""

from dataclasses import replace

from pipeline.components.charts.model import Category
from pipeline.components.charts.render.bars import Bars, Cluster, Segment, StackedBar
from pipeline.components.charts.render.marks import Design
from pipeline.components.charts.render.numerals import percent, spell
from pipeline.components.charts.render.scale import SHARES
from pipeline.components.charts.render.sequences import are_bare, is_regular
from pipeline.components.charts.render.series import Series, Values
from pipeline.components.charts.render.text import NO_NAME, ChartLabel

MOST_STANDING = 80  # bars, unless the author asks


def design(series: Series) -> Design:
    pen, chart, entries = series.pen, series.chart, series.data.entries
    labels = [series.name(entry.label, optional=True) for entry in entries]
    if is_standing := _stands(series, labels):
        series.warn_of_groups()
    clusters, group = [], None
    ends: Values = []
    for entry, label in zip(entries, labels, strict=True):
        name = label if is_standing else series.name(entry.label)
        head = NO_NAME if is_standing or entry.group is group else pen.name(group := entry.group)
        stacks = [_stack(series, entry)] if chart.stacked else _side_by_side(series, entry)
        clusters.append(Cluster(name, stacks, series.says(entry), head))
        ends += [(entry, end) for stack in stacks for end in stack.ends]
    values = [end for _, end in ends]
    reach = replace(series.range, low=min(values), high=max(values))
    bars = Bars(pen, clusters, SHARES if chart.percent else series.bounded(reach, ends))
    title = chart.x_title or (series.data.x_title if is_standing and are_bare(labels) else None)
    draw = bars.standing if is_standing else bars.lying
    alt = series.alt("Stacked bar chart" if chart.stacked else "Bar chart")
    return Design(draw, alt, series.legend("bar"), series.title(), pen.name(title))


def _stands(series: Series, labels: list[ChartLabel]) -> bool:
    """Time runs across the page, and names are best read beside their bars."""
    chart, data = series.chart, series.data
    if chart.direction:
        return chart.direction == "vertical"
    count = len(labels) * (1 if chart.stacked else len(data.names))
    is_plain = chart.sort == "none" and not data.entries[0].group
    return is_plain and count <= MOST_STANDING and is_regular(series.pen, labels)


def _side_by_side(series: Series, entry: Category) -> list[StackedBar]:
    return [
        StackedBar([Segment(0, number.value, series.ink(index, entry.label))], spell(number))
        if number
        else StackedBar([], series.pen.words["gap"])
        for index, number in enumerate(entry.numbers)
    ]


def _stack(series: Series, entry: Category) -> StackedBar:
    """Numbers below zero are stacked the other way. The figure at its end is the sum of all."""
    known = [(index, number) for index, number in enumerate(entry.numbers) if number]
    if not known:
        return StackedBar([], series.pen.words["gap"])
    is_shared = series.chart.percent
    if is_shared and any(number.value < 0 for _, number in known):
        message = "a number below zero cannot be a share of a whole"
        series.report.error("bad-number", entry.place, message, 'Remove "percent".')
    whole = sum(abs(number.value) for _, number in known) or 1
    pieces, reach = [], [0.0, 0.0]
    for index, number in known:
        length = 100 * abs(number.value) / whole if is_shared else number.value
        text = percent(abs(number.value) / whole) if is_shared else spell(number)
        start = reach[length < 0]
        reach[length < 0] += length
        texts = (text,) if length and (series.is_plural or is_shared) else ()
        pieces.append(Segment(start, start + length, series.ink(index, entry.label), texts))
    places = max(number.places for _, number in known)
    total = series.range.unit._replace(value=round(entry.total, places), places=places)
    total = known[0][1] if len(known) == 1 else total._replace(figures="")
    return StackedBar(pieces, "" if is_shared else spell(total))
