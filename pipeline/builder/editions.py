"""Takes a proved flatplan to press, as the files of one edition."""

import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from pipeline import makeup
from pipeline.builder.extract import Extract, Purpose, suffix_of
from pipeline.model.copy import Take
from pipeline.model.flatplan import Box, Flatplan, Page
from pipeline.model.galley import Galley
from pipeline.model.printer import Printer
from pipeline.press import editions, imposition
from pipeline.press.imposition import Sheet
from pipeline.press.input import PressInput
from pipeline.press.profiles import ProfileError
from pipeline.render import RenderContext, page_marks

Setter = Callable[[list[Take]], dict[str, Galley]]
Files = dict[str, bytes]
COVER_SIDES = ("outside", "inside")


@dataclass
class PressRun:
    """Makes an edition's files, setting what only it needs: proof marks, slug lines, a spine."""

    press_input: PressInput
    context: RenderContext
    set_type: Setter
    wanted: set[str] | None = None  # folios, unless all are

    @property
    def flatplan(self) -> Flatplan:
        return self.press_input.flatplan

    def files(self, purpose: Purpose, printer: Printer, extract: Extract) -> Files:
        """Each file, by what is added to the issue's name. The first holds the pages."""
        self.wanted = extract.folios(self.press_input, self.context)
        draft = self.context.report.draft
        if (draft or purpose == "proof") and not self._overlay_marks(draft, purpose == "proof"):
            return {}
        match purpose:
            case "screen":
                files = {"": self._screen()}
            case "proof":
                files = {"-proof": self._screen()}
            case "booklet":
                files = {"-booklet": self._booklet(printer)}
            case "print":
                files = self._print(printer)
        suffix = extract.suffix + "-draft" * draft
        return {name + suffix: data for name, data in files.items()}

    def _is_wanted(self, *sheets: Sheet) -> bool:
        folios = (leaf.page.folio for sheet in sheets for leaf in sheet.leaves)
        return self.wanted is None or not self.wanted.isdisjoint(folios)

    def _set(self, takes: list[Take]) -> bool:
        self.press_input = replace(
            self.press_input, galleys={**self.press_input.galleys, **self.set_type(takes)}
        )
        return not self.context.report.halted

    def _with_take(self, take: str, box: Box, page: Page) -> Page:
        """The page with a take pasted over it."""
        frame = makeup.pasted_whole("", "furniture", take, box, self.press_input.galleys)
        return replace(page, frames=[*page.frames, frame])

    def _screen(self) -> bytes:
        wanted = self.wanted
        pages = [page for page in self.flatplan.pages if not wanted or page.folio in wanted]
        return editions.screen(self.press_input, self.context.report, pages=pages)

    def _overlay_marks(self, draft: bool, proof: bool) -> bool:
        """Lay the marks of a draft or a proof over the pages, which stay as they are."""
        context, flatplan, galleys = self.context, self.flatplan, self.press_input.galleys
        layers: list[Sequence[Take | None]] = []
        if draft:
            layers.append([page_marks.watermark(context)] * len(flatplan.pages))
        if proof:
            layers.append(page_marks.proof_marks(context, flatplan, galleys, _now()))
        layers.append(page_marks.margin_notes(context, flatplan, galleys, self.press_input.places))
        if not self._set(list(dict.fromkeys(take for layer in layers for take in layer if take))):
            return False
        trim, pages = Box(0, 0, context.grid.page_width, context.grid.page_height), flatplan.pages
        for layer in layers:
            pairs = zip(layer, pages, strict=True)
            pages = [
                self._with_take(take.name, trim, page) if take else page for take, page in pairs
            ]
        self.press_input = replace(self.press_input, flatplan=replace(flatplan, pages=pages))
        return True

    def _padded(self, multiple: int, separate_cover: bool) -> list[Page]:
        """Add the blank pages that the binder needs, and return all the pages."""
        job = self.context.job
        place = job.issue.place_of("extent") if job.issue else job.articles[min(job.articles)].place
        plan = makeup.with_blank_pages(
            self.flatplan, multiple, separate_cover, place, self.context.report
        )
        self.press_input = replace(self.press_input, flatplan=plan)
        return plan.pages

    def _booklet(self, printer: Printer) -> bytes:
        """The booklet. An extract has the whole of each sheet that it touches, front and back."""
        pages = self._padded(4, False)
        sides = imposition.saddle_stitched(pages, self.flatplan.grid, printer.caliper)
        sheets = zip(sides[::2], sides[1::2], strict=True)
        wanted = [side for sheet in sheets if self._is_wanted(*sheet) for side in sheet]
        return editions.booklet(self.press_input, wanted, self.context.report)

    def _print(self, printer: Printer) -> Files:
        context, grid = self.context, self.flatplan.grid
        pages = self._padded(printer.page_multiple, printer.separate_cover)
        within = pages[2:-2] if printer.separate_cover else pages
        width = len(within) / 2 * printer.caliper if printer.spine is None else printer.spine
        takes = [page_marks.slug_line(context, printer, part) for part in ("", *COVER_SIDES)]
        if not self._set(
            takes + [page_marks.spine(context, printer, width)] * printer.separate_cover
        ):
            return {}
        name = suffix_of(printer.name)
        runs = {name: [(sheet, "") for sheet in imposition.singly(within, grid)]}
        if printer.separate_cover:
            spine = self._with_take("spine", Box(0, 0, width, grid.page_height), Page("", "right"))
            sides = imposition.cover(pages, grid, width, spine if width else None)
            runs[f"{name}-cover"] = list(zip(sides, COVER_SIDES, strict=True))
        try:
            return {
                name: self._for_printer(printer, wanted)
                for name, run in runs.items()
                if (wanted := [(sheet, part) for sheet, part in run if self._is_wanted(sheet)])
            }
        except ProfileError as error:
            place = printer.place or context.job.magazine.place
            context.report.error("printer", place, *error.args)
            return {}

    def _for_printer(self, printer: Printer, run: list[tuple[Sheet, str]]) -> bytes:
        below = self.flatplan.grid.page_height + imposition.marks_offset(printer) + 4
        box = Box(page_marks.SLUG_DEPTH, below, 0, 0)
        slugs = [
            self._with_take(f"slug:{part}", box, Page(sheet.folio, "right"))
            for sheet, part in run
            if printer.marks
        ]
        sheets = [sheet for sheet, _ in run]
        return editions.for_printer(self.press_input, sheets, slugs, printer, self.context.report)


def _now() -> datetime:
    """The time to stamp on a proof, which SOURCE_DATE_EPOCH may fix."""
    fixed = os.environ.get("SOURCE_DATE_EPOCH", "")
    return (
        datetime.fromtimestamp(int(fixed), UTC)
        if re.fullmatch("[0-9]{1,10}", fixed)
        else datetime.now()
    )
