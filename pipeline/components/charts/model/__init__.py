"""A chart: its keys, and the numbers that it takes from a table, a spreadsheet or its own rows."""

from pipeline.components.charts.model.chart import (
    BalanceChart,
    Chart,
    DiceChart,
    OddsChart,
    SeriesChart,
)
from pipeline.components.charts.model.dataset import Dataset, Entry, read_dataset
from pipeline.components.charts.model.numbers import Number, parse_column, parse_number
from pipeline.components.charts.model.outcomes import read_outcomes
from pipeline.components.charts.model.read import read_chart, with_results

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
