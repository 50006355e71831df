"""Charts of numbers, odds, dice and results."""

from typing import TYPE_CHECKING

from pipeline.components.declaration import Component, Drawn, Reading, ThingDisplay, Things

if TYPE_CHECKING:
    from pipeline.components.charts.model import Chart
    from pipeline.source.schema import SchemaDefinitions


def _reading() -> Reading["Chart"]:
    from pipeline.components.charts.model import Chart, read_chart
    from pipeline.source.readers import named

    return Chart, named(read_chart, "odds: {type: ...}")


def _named() -> ThingDisplay["Chart"]:
    from pipeline.components.charts.render import named

    return named


def _schema(definitions: "SchemaDefinitions") -> None:
    from pipeline.components.charts.model import Chart
    from pipeline.components.charts.schema import by_type

    definitions.variable[Chart] = by_type


CHARTS = Component(
    Things("charts", "chart", _reading, display=_named, series="chart"),
    Drawn("charts/", ("text", "phone")),
    schema=_schema,
)
