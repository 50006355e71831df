"""Assembles the PDF of each edition: for screens, for an office printer, and for the press.

The same flatplan and galleys always give the same bytes.
"""

from io import BytesIO

import pikepdf
from pikepdf import Dictionary, Name, ObjectStreamMode, Pdf

from pipeline.model.flatplan import Page
from pipeline.model.galley import Galley
from pipeline.model.printer import Printer
from pipeline.press import imposition, metadata, navigation
from pipeline.press.imposition import Sheet
from pipeline.press.input import PressInput
from pipeline.press.page_content import Origin, PageContent
from pipeline.press.pdf_objects import Compressor, PdfObjects
from pipeline.press.tags import Structure
from pipeline.support.diagnostics import Diagnostic, Place, Report
from pipeline.support.reads import digest

SCREEN_RESOLUTION, OFFICE_RESOLUTION = 170, 250
VERSIONS = {"x1a": "1.3", "x4": "1.6", "none": "1.7"}


def _trimmed(resolution: int) -> Printer:
    return Printer("", "none", "rgb", bleed=0, marks=False, resolution=resolution)


def screen(
    press_input: PressInput,
    report: Report,
    resolution: int = SCREEN_RESOLUTION,
    pages: list[Page] | None = None,
) -> bytes:
    """The screen edition: trimmed, in sRGB, with links, an outline and tags."""
    assembly = Assembly(press_input, _trimmed(resolution), report)
    structure = assembly.structure = Structure(press_input.galleys)
    pages = pages or press_input.flatplan.pages
    assembly.add(imposition.singly(pages, press_input.flatplan.grid))
    navigation.link(assembly.pdf, assembly.page_contents, structure, press_input.imprint.link)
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
    """A print edition. Whatever preflight finds in it goes into the report."""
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
    """Inspect the file, and report each finding at the source line of the slug that has it."""
    from pipeline.preflight import inspect
    from pipeline.preflight.findings import FINE_DETAIL

    is_cover = len(sheets[0].leaves) > 1
    with Pdf.open(BytesIO(data)) as pdf:
        findings = inspect(pdf, printer)
    for found in findings:
        place = printer.place or next(iter(press_input.places.values()), Place(""))
        supplied = False
        if found.mark:
            origin = origins[int(found.mark[1:])]
            place = press_input.place_of(*origin)
            galley = press_input.galleys[origin.take]
            supplied = any(part.supplied for part in galley.resources.values())
            if supplied or found.code == "resolution":
                files = _pictures_at(galley, origin.line)
                place = press_input.place_of_picture(origin.take, files, origin.line)
        if found.code in FINE_DETAIL and found.in_form and not supplied:
            continue
        if found.code == "page-count" and (
            is_cover or len(sheets) < len(press_input.flatplan.pages)
        ):
            continue
        message, folio = found.message, ""
        if found.page and is_cover:
            message = f"on the cover, {message}"
        elif found.page:
            message = f"on page {(folio := sheets[found.page - 1].folio)}, {message}"
        report.extend([Diagnostic(found.severity, found.code, place, message, found.hint, folio)])


def _pictures_at(galley: Galley, line: int) -> set[str]:
    """The files of the photographs and PDFs in the slugs that come from a source line."""
    slugs = (slug for block in galley.blocks for slug in block.settings[0].slugs)
    there = (slug for slug in slugs if line in (slug.line, *(mark.line for mark in slug.marks)))
    files = {part.file for part in galley.resources.values() if part.kind == "picture"}
    return files & {art.source for slug in there for art in slug.art}


class Assembly:
    """One PDF in the making: `add` its sheets, then `finish` it."""

    def __init__(self, press_input: PressInput, printer: Printer, report: Report) -> None:
        self.press_input, self.printer, self.report = press_input, printer, report
        self.pdf = Pdf.new()
        self.structure: Structure | None = None
        self.origins: list[Origin] | None = None
        self.page_contents: list[PageContent] = []
        self._numbers = press_input.flatplan.numbers(press_input.galleys)
        self._contents: list[bytes] = []
        self._compressor = Compressor(self.pdf)

    def add(self, sheets: list[Sheet], slug_lines: list[Page] | None = None) -> None:
        """Paint the sheets. Each may have one of `slug_lines`, which stands outside its bleed."""
        pages = [leaf.page for sheet in sheets for leaf in sheet.leaves] + (slug_lines or [])
        frames = [frame for page in pages for frame in page.frames]
        scales = {paste.take: 1.0 for frame in frames for paste in frame.pastes}
        scales |= {frame.pastes[0].take: frame.cropping.scale for frame in frames if frame.cropping}
        # Kept until the file is saved, because it holds the supplied PDFs open.
        objects = self._objects = PdfObjects(
            self._compressor, self.press_input, scales, self.printer, self.report
        )
        for index, sheet in enumerate(sheets):
            painted = self._paint(sheet, index, slug_lines[index] if slug_lines else None)
            content, resources = objects.painted(painted)
            self._contents.append(content)
            if self.printer.marks and self.printer.colour != "rgb":
                resources.ColorSpace = Dictionary(All=imposition.registration(self.printer))
            stream = self._compressor.stream(content)
            page = Dictionary(Type=Name.Page, Resources=resources, Contents=stream)
            boxes = self._boxes(sheet)
            origin = boxes["Media"][:2] * 2
            for box, corners in boxes.items():
                page[f"/{box}Box"] = [round(a - b, 3) for a, b in zip(corners, origin, strict=True)]
            self.pdf.pages.append(pikepdf.Page(page))

    def _boxes(self, sheet: Sheet) -> dict[str, tuple[float, ...]]:
        """A sheet's page boxes, as left, bottom, right and top from the trim's bottom left."""
        printer, height = self.printer, self.press_input.flatplan.grid.page_height

        def around(reach: float, at_spine: bool = True) -> tuple[float, ...]:
            side = "" if at_spine or len(sheet.leaves) > 1 else sheet.leaves[0].page.side
            left, right = reach * (side != "right"), reach * (side != "left")
            return -left, -reach, sheet.width + right, height + reach

        bleed = around(printer.bleed, printer.spine_bleed)
        paper = around(imposition.surround(printer)) if printer.marks else bleed
        return {"Media": paper, "Bleed": bleed, "Trim": around(0)}

    def _paint(self, sheet: Sheet, index: int, slug_line: Page | None) -> bytes:
        printer, height = self.printer, self.press_input.flatplan.grid.page_height
        edge, bleed = imposition.surround(printer), printer.bleed
        if not edge and len(sheet.leaves) == 1:
            return self._paste(sheet.leaves[0].page, index)
        boxes = self._boxes(sheet)
        parts = [b"q 1 0 0 1 %.3f %.3f cm" % (abs(boxes["Media"][0]), edge)]
        for page, x, start, stop in sheet.leaves:
            left, right = max(start, boxes["Bleed"][0]), min(stop, boxes["Bleed"][2])
            window = (left, -bleed, right - left, height + 2 * bleed, x)
            parts.append(b"q %.3f %.3f %.3f %.3f re W n 1 0 0 1 %.3f 0 cm" % window)
            parts += [self._paste(page, index), b"Q"]
        if slug_line:
            parts.append(self._paste(slug_line, index))
        if printer.marks:
            parts.append(imposition.marks(sheet, height, printer))
        return b"\n".join([*parts, b"Q"])

    def _paste(self, page: Page, index: int) -> bytes:
        height, galleys = self.press_input.flatplan.grid.page_height, self.press_input.galleys
        page_content = PageContent(
            page, index, height, galleys, self._numbers, self.structure, self.origins
        )
        self.page_contents.append(page_content)
        return page_content.paste_all()

    def finish(self, **preferences: object) -> bytes:
        """The file's bytes. `preferences` are for the viewer."""
        pdf, standard = self.pdf, self.printer.standard
        content = digest(b"\0".join(self._contents))
        self._compressor.finish()
        metadata.describe(pdf, self.press_input.imprint, self.printer, content)
        if preferences:
            pdf.Root.ViewerPreferences = Dictionary(
                {f"/{key}": it for key, it in preferences.items()}
            )
        packed = ObjectStreamMode.disable if standard == "x1a" else ObjectStreamMode.generate
        pdf.save(
            written := BytesIO(),
            min_version=VERSIONS[standard],
            force_version=VERSIONS[standard],
            deterministic_id=True,
            object_stream_mode=packed,
            fix_metadata_version=False,
        )
        return written.getvalue()
