"""Takes a proved flatplan to press, as the files of one edition."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from pipeline import makeup
from pipeline.components import Desk, pressmarks
from pipeline.model.copy import Take
from pipeline.model.flatplan import Box, Page
from pipeline.model.galley import Galley
from pipeline.model.printer import Printer
from pipeline.press import editions, imposition, marks
from pipeline.press.forme import Forme
from pipeline.press.imposition import Sheet
from pipeline.press.profiles import ProfileError

Purpose = Literal["screen", "print", "booklet"]
Setter = Callable[[list[Take]], dict[str, Galley]]
COVER_SIDES = ("outside", "inside")


def print_off(
    purpose: Purpose, printer: Printer, forme: Forme, desk: Desk, set_type: Setter
) -> dict[str, bytes]:
    """Each file, by what is added to the issue's name. The first holds the pages."""
    report, job = desk.report, desk.job
    if purpose == "screen":
        return {"": editions.screen(forme, report)}
    folding = (
        (4, False) if purpose == "booklet" else (printer.page_multiple, printer.separate_cover)
    )
    place = job.issue.place_of("extent") if job.issue else next(iter(job.articles.values())).place
    forme = replace(forme, flatplan=makeup.made_up(forme.flatplan, *folding, place, report))
    if purpose == "booklet":
        return {"-booklet": editions.booklet(forme, printer, report)}
    try:
        return _for_printer(printer, forme, desk, set_type)
    except ProfileError as error:
        hint = "Ask the printer for it again."
        report.error("printer", printer.place or job.magazine.place, str(error), hint)
        return {}


def _for_printer(printer: Printer, forme: Forme, desk: Desk, set_type: Setter) -> dict[str, bytes]:
    pages, grid = forme.flatplan.pages, forme.flatplan.grid
    within = pages[2:-2] if printer.separate_cover else pages
    width = len(within) / 2 * printer.caliper if printer.spine is None else printer.spine
    takes = [pressmarks.slug_line(desk, printer, part) for part in ("", *COVER_SIDES)]
    takes += [pressmarks.spine(desk, printer, width)] * printer.separate_cover
    forme = replace(forme, galleys={**forme.galleys, **set_type(takes)})
    if desk.report.failed:
        return {}

    def bearing(take: str, box: Box, folio: str = "") -> Page:
        return Page(
            folio, "right", [makeup.pasted_whole("", "furniture", take, box, forme.galleys)]
        )

    def printed(sheets: list[Sheet], parts: list[str]) -> bytes:
        box = Box(pressmarks.SLUG_DEPTH, grid.page_height + marks.offset(printer) + 4, 0, 0)
        slugs = [
            bearing(f"slug:{part}", box, sheet.folio)
            for sheet, part in zip(sheets, parts, strict=True)
            if printer.marks
        ]
        return editions.for_printer(forme, sheets, slugs, printer, desk.report)

    name = "-" + "".join(letter if letter.isalnum() else "-" for letter in printer.name)
    files = {name: printed(imposition.singly(within, grid), [""] * len(within))}
    if printer.separate_cover:
        spine = bearing("spine", Box(0, 0, width, grid.page_height)) if width else None
        sheets = imposition.cover(pages, grid, width, spine)
        files[f"{name}-cover"] = printed(sheets, list(COVER_SIDES))
    return files
