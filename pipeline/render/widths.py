"""The width that an author gives a picture or map, and the columns that it needs."""

from pipeline.model.grid import Grid
from pipeline.render.display import Run
from pipeline.source.floats import Width
from pipeline.source.model import Model
from pipeline.support.lengths import PRINT_UNITS


def width_within(text: Run, thing: Model, width: Width, measure: float) -> float:
    """A thing's width in points on a span of this measure, with a warning if it asks for more."""
    if width.points > measure + 1:
        where = f"beyond the {measure / PRINT_UNITS['mm']:.0f}mm of its span"
        hint = "Make it less, or give it a wider span."
        thing.warn_ignored(text.context.report, "width", where=where, hint=hint)
    return min(width.points or width.share * measure, measure)


def span_for(width: Width, grid: Grid, columns: int) -> int:
    """The fewest of a story's columns that hold a width."""
    holds = (n for n in range(1, columns) if grid.measure(columns, n) > width.points - 1)
    return next(holds, columns)
