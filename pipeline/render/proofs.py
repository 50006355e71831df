"""What a proof adds to each page: source lines, file names, a ruler and the date."""

from datetime import datetime
from typing import NamedTuple

from pipeline.model.copy import Spec, Take
from pipeline.model.flatplan import Flatplan, Galleys, Page
from pipeline.render.context import RenderContext


class Note(NamedTuple):
    """Beside the left edge of a frame, level with the top of a line."""

    x: float
    y: float
    text: str


def proof_marks(
    context: RenderContext, flatplan: Flatplan, galleys: Galleys, now: datetime
) -> list[Take]:
    grid, takes = context.grid, []
    for page in flatplan.pages:
        files = dict.fromkeys(
            frame.story.rpartition("/")[2] for frame in page.frames if frame.story
        )
        values = {"lines": _source_lines(context, page, galleys), "files": list(files), "now": now}
        markup = context.markup("furniture/proof.html", side=page.side, folio=page.folio, **values)
        spec = Spec(markup, grid.page_width, grid.page_height)
        takes.append(Take(f"proof:{page.folio}", context.job.magazine.place, (spec,), whole=True))
    return takes


def _source_lines(context: RenderContext, page: Page, galleys: Galleys) -> list[Note]:
    """Where each paragraph or row starts, and at the head of each column."""
    notes = []
    for frame in page.frames:
        if frame.story not in context.job.articles or frame.turned or "jump" in frame.role:
            continue
        line, floor = 0, 0.0
        for paste in frame.pastes:
            slugs = galleys[paste.take].blocks[paste.block].settings[paste.setting].slugs
            for slug in slugs[paste.start : paste.stop]:
                y = frame.box.y + paste.y + slug.top - slugs[paste.start].top
                if slug.line not in (0, line) and y >= floor:
                    notes.append(Note(frame.box.x, y, str(line := slug.line)))
                    floor = y + context.grid.leading / 2
    return notes
