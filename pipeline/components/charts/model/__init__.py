"""A chart: its keys, and the numbers that it takes from a table, a spreadsheet or its own rows."""

from pipeline.components.charts.model.chart import (
    BalanceChart,
    Chart,
    DiceChart,
    OddsChart,
    SeriesChart,
)
from pipeline.components.charts.model.dataset import DataPoint, Dataset, read_dataset, read_outcomes
from pipeline.components.charts.model.numbers import PlottedNumber, parse_column, parse_number
from pipeline.components.charts.model.read import read_chart, with_results

__all__ = [
    "BalanceChart",
    "Chart",
    "DataPoint",
    "Dataset",
    "DiceChart",
    "OddsChart",
    "PlottedNumber",
    "SeriesChart",
    "parse_column",
    "parse_number",
    "read_chart",
    "read_dataset",
    "read_outcomes",
    "with_results",
]
