"""A chart on the page: at the span that is asked for, or the least at which it reads well."""

from collections.abc import Callable
from typing import Any

from pipeline.components.charts.model import (
    BalanceChart,
    Chart,
    DiceChart,
    OddsChart,
    RatingsChart,
    SeriesChart,
    with_ratings,
    with_results,
)
from pipeline.components.charts.model.dataset import read_dataset
from pipeline.components.charts.render import balance, bars, points, ratings
from pipeline.components.charts.render.marks import ChartDrawing, ChartStyle, Design, canvases_in
from pipeline.components.charts.render.scale import word_of
from pipeline.components.charts.render.series import Series
from pipeline.components.tables.model.read import table_in_text
from pipeline.components.tables.model.table import Table
from pipeline.model.copy import Exhibit
from pipeline.render import exhibits
from pipeline.render.display import (
    BOX_PADDING,
    PLACING,
    Display,
    Trial,
    box_around,
    check_options,
    placing,
)
from pipeline.render.inks import legible_on
from pipeline.render.legibility import warn_if_tiny
from pipeline.render.text import Text
from pipeline.source import Node
from pipeline.source.context import Source
from pipeline.support.diagnostics import Report

TALLEST = 0.78  # of the page, for a plot: its caption, legend and axis need the rest
KEPT = 0.8  # of the page: a chart that is no deeper is never divided
TYPES: dict[str, Callable[[Series], Design | None]] = {
    "bar": bars.design_bars,
    "line": points.design_lines,
    "scatter": points.design_scatter,
}
VIEWS: dict[str | None, Callable[[ChartStyle, BalanceChart], Design | None]] = {
    "bars": balance.design_diverging,
    "trend": balance.design_trend,
    "funnel": balance.design_funnel,
}


def named(text: Text, node: Node, chart: Chart) -> Display | None:
    check_options(text, node, (*PLACING, "caption"))
    wishes, context = placing(text, node, chart), text.context
    if (module := context.theme.module("charts/style.html")) is None:
        return None
    style = ChartStyle(text, chart, module)
    if not (design := _design(text, style, chart)):
        return None
    hint = 'Raise its "text_size", or the size in charts/style.html.'
    warn_if_tiny(context, chart.place_of("text_size"), "the chart's labels", style.size, hint)
    span, width, drawing = _fit(text, node, design, chart, wishes["span"])
    notes = [*chart.notes, *(chart.own.notes if chart.own else ())]
    caption = style.name(title := text.option(node, "caption") or chart.caption)
    values: dict[str, Any] = {
        "type": chart.type,
        "caption": caption.html,
        "subtitle": style.name(chart.subtitle).html,
        "over": design.over.html,
        "under": design.under.html,
        "unit": design.unit,
        "legend": design.legend,
        "notes": [design.note.html, *(style.name(note).html for note in notes)],
        "credit": style.name(chart.credit).html,
        "alt": chart.alt or f"{caption.plain.rstrip('.')}. {design.alt}".lstrip(". "),
        "width": width,
        "size": style.size,
        "inner_size": style.inner_size,
        "leading": style.leading,
        "kept": drawing.depth <= KEPT * context.grid.depth,
        "legible_on": legible_on,
    }
    trial = Trial(span, drawing.values)
    canvases = list(canvases_in(drawing.values.values()))
    wanted = Exhibit(
        f'the chart "{node.text.strip()}"',
        text.at(node),
        count=len(canvases),
        caption=exhibits.caption(title),
        lettering=tuple(figure.text for canvas in canvases for figure in canvas.figures),
    )
    return Display(
        drawing.template,
        values,
        lambda *_: [trial],
        passages=style.close(),
        stays=True,
        exhibits=lambda *_: [wanted],
        **wishes,
    )


def _design(text: Text, style: ChartStyle, chart: Chart) -> Design | None:
    """Find the chart's data, and pass it to the designer for its type."""
    table = chart.own
    if chart.table:
        if not (table := _table(text, chart, chart.table)):
            return None
        holds = table.results and (RatingsChart if table.results.is_rated else BalanceChart)
        if holds != (type(chart) if isinstance(chart, BalanceChart | RatingsChart) else None):
            message = f'a {chart.type} chart cannot be drawn from the table "{chart.table}"'
            hint = (
                "A win-loss chart needs a win-loss table, a ratings chart one of players, "
                "and any other a table with rows."
            )
            text.context.report.error("no-numbers", chart.place_of("table"), message, hint)
            return None
    lent = table and table.results
    if isinstance(chart, RatingsChart):
        report = text.context.report
        return ratings.design(style, with_ratings(chart, lent, report) if lent else chart)
    if isinstance(chart, BalanceChart):
        filled = with_results(chart, lent, text.context.report) if lent else chart
        return VIEWS[filled.view](style, filled) if filled else None
    if isinstance(chart, DiceChart):
        return bars.design_rolls(style, chart, table)
    assert table
    if isinstance(chart, OddsChart):
        return bars.design_odds(style, chart, table)
    assert isinstance(chart, SeriesChart)
    return _of_series(style, chart, table)


def _of_series(style: ChartStyle, chart: SeriesChart, table: Table) -> Design | None:
    if not (data := read_dataset(chart, table, style.context.report)):
        return None
    series = Series(style, chart, data)
    if (design := TYPES[chart.type](series)) and not chart.percent:
        design.unit = word_of(series.range.unit)
    return design


def _table(text: Text, chart: Chart, name: str) -> Table | None:
    """Find a table by name: one in the text with this id, or else one in front matter."""
    article = text.article
    for node in (node for top in (article.body if article else ()) for node in top.walk()):
        if article and node.kind == "table" and node.attrs.get("id") == name:
            text.context.note_use(article.file, "text", name)
            # Its faults are reported where it is shown.
            source = Source(
                text.file,
                Report(),
                notes=article.notes,
                language=text.language,
                words=text.context.say,
            )
            return table_in_text(node, source)
    found: Table | None = text.thing("tables", name, chart.place_of("table"))
    return found


def _fit(
    text: Text, node: Node, design: Design, chart: Chart, asked: str | None
) -> tuple[int, float, ChartDrawing]:
    """Return the span, width and drawing: as asked, or the narrowest that is not cramped."""
    grid, columns = text.context.grid, text.columns
    box = box_around(text, node)
    if box:
        asked = box.attrs.get("span", "1")
    spans = list(range(1, columns + 1))
    if asked:
        spans = [min(int(asked), columns) or 1 if asked.isdecimal() else columns]
    if (chart.height or 0) > (most := TALLEST * grid.depth) + grid.leading:
        where, hint = f"beyond {TALLEST:.0%} of the page", f"Write {int(most)}pt or less."
        chart.warn_ignored(text.context.report, "height", where=where, hint=hint)
    height = chart.height or (grid.depth if asked == "full-page" and not box else None)
    for span in spans:
        width = grid.measure(columns, span) - BOX_PADDING * bool(box)
        drawing = design.draw(width, height and min(height, most))
        if not drawing.cramped:
            break
    return span, width, drawing
