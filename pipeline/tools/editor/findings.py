"""Finds where on the pages in the window each of a build's findings lies."""

from collections import defaultdict
from typing import TYPE_CHECKING

from pipeline.support.diagnostics import Diagnostic, Place
from pipeline.tools.preview.records import PageBox

if TYPE_CHECKING:
    from pipeline.builder.making_up import PlannedIssue

CORNER = 24  # points: the mark of a finding that is about a page, and no one thing on it


def areas_of(made: "PlannedIssue", findings: list[Diagnostic]) -> list[list[tuple[str, PageBox]]]:
    """For each finding, the folios and areas of what was set from its source line."""
    from pipeline.tools.preview.origins import slugs_on

    press = made.press_input
    wanted = {found.place for found in findings}
    areas: dict[Place, dict[tuple[str, int], PageBox]] = defaultdict(dict)  # by folio and left edge
    for page in press.flatplan.pages:
        for pasted in slugs_on(page, press.galleys):
            take, slug, area = pasted.take, pasted.slug, pasted.box
            lines = (slug.line, *(mark.line for mark in slug.marks))
            places = {press.place_of(take, line) for line in lines}
            places |= {press.place_of_picture(take, [art.source], slug.line) for art in slug.art}
            for place in places & wanted:
                column = page.folio, round(area[0])
                areas[place][column] = _union(areas[place].get(column, area), area)

    def of(found: Diagnostic) -> list[tuple[str, PageBox]]:
        pairs = [(folio, area) for (folio, _), area in areas[found.place].items()]
        if not found.folio:
            return pairs
        own = [(folio, area) for folio, area in pairs if folio == found.folio]
        return own or [(found.folio, (CORNER, CORNER, CORNER, CORNER))]

    return list(map(of, findings))


def _union(one: PageBox, other: PageBox) -> PageBox:
    """The least area that holds both."""
    left, top = min(one[0], other[0]), min(one[1], other[1])
    right, bottom = (max(area[n] + area[n + 2] for area in (one, other)) for n in (0, 1))
    return left, top, right - left, bottom - top
