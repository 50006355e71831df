"""The editions: one for screens, one for an office printer, and one for the press."""

from io import BytesIO

from pikepdf import Name, Pdf

from pipeline.model.flatplan import Page
from pipeline.model.printer import Printer
from pipeline.press import imposition, navigation
from pipeline.press.assembly import Assembly
from pipeline.press.imposition import Sheet
from pipeline.press.input import PressInput
from pipeline.press.page_content import Origin
from pipeline.press.tags import Structure
from pipeline.support.diagnostics import Place, Report

# Counters, maps and drawings may have these. Their lines were made thick enough when painted.
FINE_DETAIL = ("reversed-type", "rich-black-text", "hairline")
SCREEN_RESOLUTION, OFFICE_RESOLUTION = 170, 250


def _trimmed(resolution: int) -> Printer:
    return Printer("", "none", "rgb", bleed=0, marks=False, resolution=resolution)


def screen(
    press_input: PressInput,
    report: Report,
    resolution: int = SCREEN_RESOLUTION,
    pages: list[Page] | None = None,
) -> bytes:
    assembly = Assembly(press_input, _trimmed(resolution), report)
    structure = assembly.structure = Structure(press_input.galleys)
    pages = pages or press_input.flatplan.pages
    assembly.add(imposition.singly(pages, press_input.flatplan.grid))
    navigation.link(assembly.pdf, assembly.page_contents, structure)
    navigation.outline(assembly.pdf, assembly.page_contents)
    navigation.label(assembly.pdf, [page.folio for page in pages])
    structure.write(assembly.pdf, press_input.imprint.language)
    assembly.pdf.Root.PageLayout = (
        Name.TwoPageRight if pages[0].side == "right" else Name.TwoPageLeft
    )
    return assembly.finish(DisplayDocTitle=True)


def previewed(press_input: PressInput, pages: list[Page], report: Report) -> bytes:
    """Some of the screen edition's pages, only to be looked at: no links, outline or tags."""
    assembly = Assembly(press_input, _trimmed(SCREEN_RESOLUTION), report)
    assembly.add(imposition.singly(pages, press_input.flatplan.grid))
    return assembly.finish()


def booklet(press_input: PressInput, sheets: list[Sheet], report: Report) -> bytes:
    assembly = Assembly(press_input, _trimmed(OFFICE_RESOLUTION), report)
    assembly.add(sheets)
    return assembly.finish(Duplex=Name.DuplexFlipShortEdge)


def for_printer(
    press_input: PressInput,
    sheets: list[Sheet],
    slug_lines: list[Page],
    printer: Printer,
    report: Report,
) -> bytes:
    """The file, and in the report whatever preflight finds in it."""
    assembly = Assembly(press_input, printer, report)
    origins = assembly.origins = []
    assembly.add(sheets, slug_lines)
    if all(len(sheet.leaves) == 1 for sheet in sheets):
        navigation.label(assembly.pdf, [sheet.folio for sheet in sheets])
    data = assembly.finish()
    if not report.failed:
        _preflight(data, press_input, sheets, origins, printer, report)
    return data


def _preflight(
    data: bytes,
    press_input: PressInput,
    sheets: list[Sheet],
    origins: list[Origin],
    printer: Printer,
    report: Report,
) -> None:
    from pipeline.preflight import inspect

    is_cover = len(sheets[0].leaves) > 1
    with Pdf.open(BytesIO(data)) as pdf:
        findings = inspect(pdf, printer)
    for found in findings:
        place = printer.place or next(iter(press_input.places.values()), Place(""))
        supplied = False
        if found.mark:
            origin = origins[int(found.mark[1:])]
            place = press_input.place_of(*origin)
            supplied = any(
                part.supplied for part in press_input.galleys[origin.take].resources.values()
            )
        if found.code in FINE_DETAIL and found.in_form and not supplied:
            continue
        if found.code == "page-count" and (
            is_cover or len(sheets) < len(press_input.flatplan.pages)
        ):
            continue
        where = ""
        if found.page:
            where = "on the cover, " if is_cover else f"on page {sheets[found.page - 1].folio}, "
        say = report.error if found.severity == "error" else report.warning
        say(found.code, place, where + found.message, found.hint)
