"""Designs the charts of dice: the chance of each roll, and of each result of a table."""

from fractions import Fraction
from itertools import accumulate

from pipeline.components.charts.model import DiceChart, OddsChart, read_outcomes
from pipeline.components.charts.model.dataset import NIL
from pipeline.components.charts.render.bars import Bars, Cluster, Segment, StackedBar
from pipeline.components.charts.render.marks import ChartStyle, Design, Legend, SeriesInk
from pipeline.components.charts.render.scale import SHARES, Range, percent
from pipeline.components.charts.render.series import listed
from pipeline.components.tables.model import Table
from pipeline.source.context import excerpt
from pipeline.wargame.dice import Dice, Rolls, covers, parse_rolls


def odds(style: ChartStyle, chart: OddsChart, table: Table) -> Design | None:
    """Design a stacked bar for each column of a dice table, showing each result's chance."""
    if not (found := read_outcomes(chart, table, style.context.report)):
        return None
    inks = {
        name: SeriesInk("result", n, len(found.results)) for n, name in enumerate(found.results)
    }
    clusters = []
    for head, chances in found.columns:
        results = [result for result in found.results if result in chances]
        pieces, start = [], Fraction()
        for name in results:
            end = start + 100 * chances[name]
            texts = name, percent(chances[name])
            pieces.append(Segment(float(start), float(end), inks[name], texts))
            start = end
        described = ", ".join(" ".join(piece.texts) for piece in pieces)
        clusters.append(Cluster(style.name(head).bold(), [StackedBar(pieces)], described))
    legend = []
    for result in found.results:
        sense = style.name(found.senses.get(result))
        sense = sense or style.plain(style.words["nil"] * (result == NIL))
        legend.append(Legend(sense, inks[result], sign=style.plain(result)))
    bars = Bars(style, clusters, SHARES)
    described = listed([f"{cluster.name.plain}: {cluster.alt}" for cluster in clusters])
    over = style.words["odds"]
    if chart.modifier:
        over += style.words["modified"] + f"{chart.modifier:+}".replace("-", "−")
    alt = f"{over}. {described or f'{len(clusters)} columns.'}"
    title = style.plain("" if chart.subtitle and not chart.modifier else over)
    return Design(bars.horizontal, alt, legend, title)


def rolls(style: ChartStyle, chart: DiceChart, table: Table | None) -> Design | None:
    """Design a column chart of the chance of each roll, for one or more kinds of dice."""
    report, throws = style.context.report, chart.dice
    if table:
        if not table.die:
            message = "the table does not say which dice are rolled"
            hint = 'Give it "die: 2d6".'
            report.error("not-a-dice-table", chart.place_of("table"), message, hint)
            return None
        throws = [("", table.die)]
    marked = parse_rolls(chart.highlight, throws[0][1]) if chart.highlight else ()
    if marked is None or (marked and not any(dice.chance(marked) for _, dice in throws)):
        message = f'"{excerpt(chart.highlight)}" is not a roll that these dice can show'
        report.error("bad-value", chart.place_of("highlight"), message, "Write 7, 2-4 or 9+.")
        return None
    clusters = _clusters(style, chart, throws, marked)
    highest = max(stack.ends[1] for cluster in clusters for stack in cluster.stacks)
    is_sum = chart.cumulative != "no"
    bars = Bars(style, clusters, SHARES if is_sum else Range(0, highest, SHARES.unit))
    legend = []
    for index, (name, dice) in enumerate(throws):
        chance = f"{chart.highlight}: {percent(dice.chance(marked), 1)}" if marked else ""
        if len(throws) > 1:
            ink = SeriesInk("bar", index, len(throws))
            legend.append(Legend(style.plain(chance), ink, sign=style.plain(name)))
        elif marked:
            label = style.plain(f"{style.words['roll']} {chance}")
            legend.append(Legend(label, SeriesInk("marked")))
    over = style.words[chart.cumulative if is_sum else "rolls"]
    names = " and ".join(name for name, _ in throws)
    described = listed([f"{cluster.name.plain}: {cluster.alt}" for cluster in clusters])
    reach = f"From {clusters[0].name.plain} to {clusters[-1].name.plain}."
    under = style.plain(
        style.words["roll"] + (f" of {names}" if names and len(throws) == 1 else "")
    )
    alt = f"{over}{f' with {names}' * bool(names)}. {described or reach}"
    return Design(bars.vertical, alt, legend, style.plain("" if chart.subtitle else over), under)


def _clusters(
    style: ChartStyle, chart: DiceChart, throws: list[tuple[str, Dice]], marked: Rolls
) -> list[Cluster]:
    faces = sorted({roll for _, dice in throws for roll in dice.chances})
    columns = [_chances(dice, faces, chart.cumulative) for _, dice in throws]
    places = 1 if len(throws) == 1 and chart.cumulative == "no" else 0
    clusters = []
    for roll, *chances in zip(faces, *columns, strict=True):
        stacks = []
        for index, chance in enumerate(chances):
            ink = SeriesInk("bar", index, len(throws))
            if marked and len(throws) == 1:
                ink = SeriesInk("marked" if covers(marked, roll) else "muted")
            text = percent(chance, places).removesuffix("%") if chance else ""
            stacks.append(StackedBar([Segment(0, float(100 * chance), ink)], text))
        name = style.plain(str(roll).replace("-", "−"), optional=True)
        clusters.append(Cluster(name, stacks, ", ".join(percent(p, 1) for p in chances)))
    return clusters


def _chances(dice: Dice, faces: list[int], cumulative: str) -> list[Fraction]:
    chances = [dice.chances.get(roll, Fraction()) for roll in faces]
    if cumulative == "at-least":
        return list(accumulate(chances[::-1]))[::-1]
    return list(accumulate(chances)) if cumulative == "at-most" else chances
