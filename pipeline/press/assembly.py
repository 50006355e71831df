"""Assembles sheets into a PDF. The same flatplan and galleys give the same bytes."""

from io import BytesIO

from pikepdf import Dictionary, Name, ObjectStreamMode, Page, Pdf

from pipeline.model.flatplan import Page as Planned
from pipeline.model.printer import Printer
from pipeline.press import marks, metadata
from pipeline.press.compression import Compressor
from pipeline.press.imposition import Sheet
from pipeline.press.input import PressInput
from pipeline.press.page_content import Origin, PageContent
from pipeline.press.pdf_objects import PdfObjects
from pipeline.press.tags import Structure
from pipeline.support.diagnostics import Report
from pipeline.support.resources import digest

VERSIONS = {"x1a": "1.3", "x4": "1.6", "none": "1.7"}


class Assembly:
    def __init__(self, press_input: PressInput, printer: Printer, report: Report) -> None:
        self.press_input, self.printer, self.report = press_input, printer, report
        self.pdf = Pdf.new()
        self.structure: Structure | None = None
        self.origins: list[Origin] | None = None
        self.page_contents: list[PageContent] = []
        self._numbers = press_input.flatplan.numbers(press_input.galleys)
        self._content = ""
        self._compressor = Compressor(self.pdf)

    def add(self, sheets: list[Sheet], slug_lines: list[Planned] | None = None) -> None:
        """`slug_lines` has a line for each sheet, which stands outside its bleed."""
        pages = [leaf.page for sheet in sheets for leaf in sheet.leaves] + (slug_lines or [])
        takes = (paste.take for page in pages for frame in page.frames for paste in frame.pastes)
        # Kept until the file is saved, because it holds the supplied PDFs open.
        objects = self._objects = PdfObjects(
            self._compressor, self.press_input, dict.fromkeys(takes), self.printer, self.report
        )
        for index, sheet in enumerate(sheets):
            painted = self._paint(sheet, index, slug_lines[index] if slug_lines else None)
            content, resources = objects.painted(painted)
            self._content = digest(self._content.encode() + content)
            if self.printer.marks and self.printer.colour != "rgb":
                resources.ColorSpace = Dictionary(All=marks.registration(self.printer))
            stream = self._compressor.stream(content)
            page = Dictionary(Type=Name.Page, Resources=resources, Contents=stream)
            boxes = self._boxes(sheet)
            origin = boxes["Media"][:2] * 2
            for box, corners in boxes.items():
                page[f"/{box}Box"] = [round(a - b, 3) for a, b in zip(corners, origin, strict=True)]
            self.pdf.pages.append(Page(page))

    def _boxes(self, sheet: Sheet) -> dict[str, tuple[float, ...]]:
        """Left, bottom, right and top, from the trim's bottom left."""
        printer, height = self.printer, self.press_input.flatplan.grid.page_height

        def around(reach: float, at_spine: bool = True) -> tuple[float, ...]:
            side = "" if at_spine or len(sheet.leaves) > 1 else sheet.leaves[0].page.side
            left, right = reach * (side != "right"), reach * (side != "left")
            return -left, -reach, sheet.width + right, height + reach

        bleed = around(printer.bleed, printer.spine_bleed)
        paper = around(marks.surround(printer)) if printer.marks else bleed
        return {"Media": paper, "Bleed": bleed, "Trim": around(0)}

    def _paint(self, sheet: Sheet, index: int, slug_line: Planned | None) -> bytes:
        printer, height = self.printer, self.press_input.flatplan.grid.page_height
        edge, bleed = marks.surround(printer), printer.bleed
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
            parts.append(marks.paint(sheet, height, printer))
        return b"\n".join([*parts, b"Q"])

    def _paste(self, page: Planned, index: int) -> bytes:
        height, galleys = self.press_input.flatplan.grid.page_height, self.press_input.galleys
        page_content = PageContent(
            page, index, height, galleys, self._numbers, self.structure, self.origins
        )
        self.page_contents.append(page_content)
        return page_content.paste_all()

    def finish(self, **preferences: object) -> bytes:
        """`preferences` are for the viewer."""
        pdf, standard = self.pdf, self.printer.standard
        self._compressor.finish()
        metadata.describe(pdf, self.press_input.imprint, self.printer, self._content)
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
