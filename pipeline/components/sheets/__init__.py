"""Sheets of counters, cards and other things to be cut out."""

from typing import TYPE_CHECKING

from pipeline.components.declaration import Component, Drawn, Reading, ThingHtml, Things

if TYPE_CHECKING:
    from pipeline.components.sheets.model import Sheet
    from pipeline.render.context import RenderContext


def _reading() -> Reading["Sheet"]:
    from pipeline.components.sheets.model import Sheet, read_sheet
    from pipeline.source.readers import named

    return Sheet, named(read_sheet, "variant: {counters: ...}")


def _named() -> ThingHtml["Sheet"]:
    from pipeline.components.sheets.render import named

    return named


def _check(context: "RenderContext") -> None:
    """Draw every counter, shown or not, as `hexpress counters` would."""
    holders = (context.job.magazine, *context.job.articles.values())
    if any(holder.things("counters") or holder.things("sheets") for holder in holders):
        from pipeline.components.sheets.render import every_piece

        list(every_piece(context))


SHEETS = Component(
    Things("sheets", "sheet", _reading, html=_named, series="figure"),
    Drawn("components/sheet", ("text",)),
    check=_check,
)
