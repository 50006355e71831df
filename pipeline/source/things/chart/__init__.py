"""A chart: its keys, and the numbers that it takes from a table, a spreadsheet or its own rows."""

from pipeline.source.things.chart.dataset import Dataset, Entry, read_dataset
from pipeline.source.things.chart.model import (
    BalanceChart,
    Chart,
    DiceChart,
    OddsChart,
    SeriesChart,
)
from pipeline.source.things.chart.numbers import Number, parse_column, parse_number
from pipeline.source.things.chart.outcomes import read_outcomes
from pipeline.source.things.chart.reading import read_chart, with_results

__all__ = [
    "BalanceChart",
    "Chart",
    "Dataset",
    "DiceChart",
    "Entry",
    "Number",
    "OddsChart",
    "SeriesChart",
    "parse_column",
    "parse_number",
    "read_chart",
    "read_dataset",
    "read_outcomes",
    "with_results",
]
