"""Names each page by its look, and takes to press only those that the server does not hold."""

from collections.abc import Collection

from pipeline.model.flatplan import Page
from pipeline.model.galley import Galley
from pipeline.press import editions
from pipeline.press.input import PressInput
from pipeline.press.page_content import PageContent
from pipeline.support.diagnostics import Report
from pipeline.support.resources import digest
from pipeline.tools.preview.records import PageUpdate


class PageUpdater:
    def __init__(self) -> None:
        self._last: dict[str, tuple[object, str]] = {}  # by folio: its makings and its key
        self._faulty: set[str] = set()  # pulled every time, so that press repeats its complaint

    def pull(
        self, press_input: PressInput, held: Collection[str], report: Report
    ) -> tuple[list[str], PageUpdate]:
        """The key of every page, and a PDF of those that are not `held`."""
        pages, numbers = (
            press_input.flatplan.pages,
            press_input.flatplan.numbers(press_input.galleys),
        )
        known = {page.folio: self._named(page, press_input, numbers) for page in pages}
        self._last, keys = known, [known[page.folio][1] for page in pages]
        wanted = {
            key: page
            for key, page in zip(keys, pages, strict=True)
            if key not in held or key in self._faulty
        }
        if not wanted:
            return keys, PageUpdate()
        remarks = Report()
        pdf = editions.previewed(press_input, list(wanted.values()), remarks)
        places = {found.place for found in remarks.diagnostics}
        self._faulty = {
            key
            for key, page in wanted.items()
            if places.intersection(map(press_input.place_of, _galleys(page, press_input)))
        }
        report.extend(remarks.diagnostics)
        return keys, PageUpdate(list(wanted), pdf)

    def _named(
        self, page: Page, press_input: PressInput, numbers: dict[str, str]
    ) -> tuple[object, str]:
        grid, galleys = press_input.flatplan.grid, _galleys(page, press_input)
        # Galleys left standing are the very same objects, so comparing these is quick.
        makings = (grid, page, galleys, numbers)
        if (last := self._last.get(page.folio)) and last[0] == makings:
            return makings, last[1]
        content = PageContent(page, 0, grid.page_height, galleys, numbers).paste_all()
        # A photograph is named by its file, whatever the file holds.
        pictures = sorted({pair for galley in galleys.values() for pair in galley.files.items()})
        return makings, digest(content + repr((grid, pictures)).encode())


def _galleys(page: Page, press_input: PressInput) -> dict[str, Galley]:
    takes = (paste.take for frame in page.frames for paste in frame.pastes)
    return {take: press_input.galleys[take] for take in takes}
