"""Binds the insert into the centre, and makes the pages up to what a binder can fold."""

from dataclasses import replace
from math import gcd

from pipeline.model.flatplan import Flatplan, Page
from pipeline.model.grid import side_of
from pipeline.support.diagnostics import Place, Report

INSERT_PREFIX = "I-"
SHEET = 4  # pages


def centre(pages: int) -> int:
    """The page before the middle of a stitched magazine's innermost sheet."""
    return -(-pages // SHEET) * 2


def bound(pages: list[Page], insert: list[Page]) -> list[Page]:
    if insert and len(pages) == 1:
        pages = [*pages, Page("2", "left")]
    middle = centre(len(pages))
    return [*pages[:middle], *insert, *pages[middle:]]


def with_blank_pages(
    flatplan: Flatplan, multiple: int, separate_cover: bool, place: Place, report: Report
) -> Flatplan:
    """With blank pages before the inside back cover. They have no folios, so no folio changes."""
    insert = [page for page in flatplan.pages if page.folio.startswith(INSERT_PREFIX)]
    main = [page for page in flatplan.pages if not page.folio.startswith(INSERT_PREFIX)]
    end = len(main) - flatplan.covers
    in_insert = -len(insert) % gcd(multiple, SHEET)
    # A separate cover takes four pages, and the text cannot be printed on its back.
    unprinted = 2 - flatplan.covers if separate_cover else 0
    within = len(main) + unprinted + len(insert) + in_insert - SHEET * separate_cover
    multiple = max(multiple, 2) if separate_cover else multiple
    at_end = -within % multiple if within > 0 else multiple - within
    insert += _blanks(len(insert), in_insert)
    main[end:end] = _blanks(end, at_end + unprinted)
    places = {"at the end of the insert": in_insert, f"after page {end}": at_end + unprinted}
    for where, count in places.items():
        if count:
            pages = "a blank page is" if count == 1 else f"{count} blank pages are"
            message = f"{pages} added {where}, to make up what the binder can fold"
            hint = "Fill them with copy or ads; with an extent, the pool's fillers are used."
            report.warning("blank-page", place, message, hint)
    return replace(flatplan, pages=bound(main, insert))


def _blanks(after: int, count: int) -> list[Page]:
    return [Page("", side_of(after + n + 1)) for n in range(count)]
