"""Renders the marks that some editions lay over the finished pages.

A draft has a watermark. A proof has source line numbers, file names, a ruler and the date. Both
have notes in the margin: todos, errors and each article's status. The print edition has a slug line
outside the bleed, and a spine for its cover.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping
from datetime import datetime
from functools import partial
from typing import NamedTuple

from pipeline.model.copy import Spec, Take
from pipeline.model.flatplan import Flatplan, Galleys, Page
from pipeline.model.printer import Printer
from pipeline.render.context import RenderContext
from pipeline.render.page_numbers import field
from pipeline.render.template_variables import title_of
from pipeline.source import lines_of
from pipeline.support.diagnostics import Diagnostic, Place

MOST_REMARKS = 60  # on a page, which is more than a margin holds
SLUG_DEPTH = 18


class LineStart(NamedTuple):
    """The left end of a line of type, with the letters that it has of one source block."""

    page: int
    x: float
    y: float
    letters: int = 0


class Remark(NamedTuple):
    """A note in the margin, as its template sees it."""

    kind: str  # todo, error, draft or ready
    source: str
    text: str = ""
    x: float | None = None  # of the line that it is about, if it is about one
    y: float = 0


def watermark(context: RenderContext) -> Take:
    return _overlay(context, "watermark", context.markup("drafts/watermark.html"))


def margin_notes(
    context: RenderContext, flatplan: Flatplan, galleys: Galleys, places: Mapping[str, Place]
) -> list[Take | None]:
    """An overlay of notes for each page, or None for a page that has none.

    A note stands beside the float, ad or line of type that comes from its source line. One that
    belongs to no page goes on the first. `places` gives the source of each take.
    """
    remarks = [_statuses(context, page) for page in flatplan.pages]
    spots, boxes = _line_starts(flatplan, galleys), _box_starts(context, flatplan, places)
    printable = context.theme.printable
    for found in context.report.diagnostics:
        file, line = found.place.file, found.place.line
        if file in context.job.gaps or not (found.code == "todo" or found.severity == "error"):
            continue
        source = printable(f"{file.rpartition('/')[2]}:{line}")
        kind = "todo" if found.code == "todo" else "error"
        remark = Remark(kind, source, printable(found.message.removeprefix("to do: ")))
        if spot := boxes.get(found.place) or (
            file in spots and _line_of(context, found, spots[file])
        ):
            remarks[spot.page].append(remark._replace(x=spot.x, y=spot.y))
        else:
            remarks[0].append(remark)
    takes: list[Take | None] = []
    wrapped = partial(_wrapped, context)
    for page, said in zip(flatplan.pages, remarks, strict=True):
        values = {
            "remarks": sorted(said, key=lambda remark: remark.y)[:MOST_REMARKS],
            "count": len(said),
        }
        markup = (
            context.markup("drafts/margin.html", side=page.side, wrapped=wrapped, **values)
            if said
            else ""
        )
        takes.append(_overlay(context, f"margin:{len(takes)}", markup) if said else None)
    return takes


def _overlay(context: RenderContext, name: str, markup: str) -> Take:
    spec = Spec(markup, context.grid.page_width, context.grid.page_height)
    return Take(name, context.job.magazine.place, (spec,), whole=True, spare=True)


def _statuses(context: RenderContext, page: Page) -> list[Remark]:
    """The status of each article on the page that states one. The rest are taken to be ready."""
    articles = (
        context.job.articles.get(name) for name in dict.fromkeys(f.story for f in page.frames)
    )
    return [
        Remark(article.status, context.theme.printable(article.file.rpartition("/")[2]))
        for article in articles
        if article and "status" in article.places
    ]


def _box_starts(
    context: RenderContext, flatplan: Flatplan, places: Mapping[str, Place]
) -> dict[Place, LineStart]:
    """Where each float, ad and stand-in begins, by the line that calls for it."""
    return {
        places[frame.pastes[0].take]: LineStart(index, frame.box.x or 12, frame.box.y)
        for index, page in reversed(list(enumerate(flatplan.pages)))
        for frame in page.frames
        if frame.pastes and (frame.role in ("float", "ad") or frame.story in context.job.gaps)
    }


def _line_starts(flatplan: Flatplan, galleys: Galleys) -> dict[str, dict[int, list[LineStart]]]:
    """Each story's lines of type, by the first source line of the block that they belong to."""
    spots: dict[str, dict[int, list[LineStart]]] = defaultdict(lambda: defaultdict(list))
    indexes = {id(page): index for index, page in enumerate(flatplan.pages)}
    for page, frame, paste, slug in flatplan.slugs(galleys):
        first = galleys[paste.take].blocks[paste.block].settings[paste.setting].slugs[paste.start]
        y = frame.box.y + (0 if frame.turned else paste.y + slug.top - first.top)
        for line, text in slug.text:
            if line and "jump" not in frame.role:
                spot = LineStart(indexes[id(page)], frame.box.x, y, _letters(text))
                spots[frame.story][line].append(spot)
    return spots


def _line_of(
    context: RenderContext, found: Diagnostic, blocks: dict[int, list[LineStart]]
) -> LineStart:
    """The line of type that a message is about.

    Slugs know only the first source line of their paragraph. So this counts the letters of the
    source from there to the message's line or `:todo`, and then as many along the lines of type.
    """
    starts, line = sorted(blocks), found.place.line
    start = starts[max(bisect_right(starts, line) - 1, 0)]
    article = context.job.articles.get(found.place.file)
    if article and article.body and line < article.body[0].line:  # keys come in any order
        return blocks[min(starts, key=lambda other: abs(other - line))][0]
    *above, own = lines_of(context.job.root, found.place.file)[start - 1 : line] or [""]
    before = own.rpartition(f":todo[{found.message.removeprefix('to do: ')[:8]}")[0]
    letters = _letters("".join(above) + before)
    for spot in blocks[start]:
        if (letters := letters - spot.letters) < 0:
            break
    return spot


def _wrapped(context: RenderContext, text: str, ems: float) -> list[str]:
    """Break text into lines of at most `ems`, since SVG does not. A longer word is cut."""
    lines = [""]
    for word in filter(None, text.split(" ")):
        if context.theme.text_width(f"{lines[-1]} {word}".strip()) > ems:
            lines.append("")
        for character in f" {word}" if lines[-1] else word:
            if context.theme.text_width(lines[-1] + character) > ems:
                lines.append("")
            lines[-1] += character
    return list(filter(None, lines))


def _letters(text: str) -> int:
    return sum(map(str.isalnum, text))


class LineNumber(NamedTuple):
    """A source line's number, printed left of a frame and level with the top of a line of type."""

    x: float
    y: float
    text: str


def proof_marks(
    context: RenderContext, flatplan: Flatplan, galleys: Galleys, now: datetime
) -> list[Take]:
    """A proof's overlay for each page."""
    grid, takes = context.grid, []
    for page in flatplan.pages:
        files = dict.fromkeys(
            frame.story.rpartition("/")[2] for frame in page.frames if frame.story
        )
        values = {"lines": _line_numbers(context, page, galleys), "files": list(files), "now": now}
        markup = context.markup("furniture/proof.html", side=page.side, folio=page.folio, **values)
        spec = Spec(markup, grid.page_width, grid.page_height)
        takes.append(Take(f"proof:{page.folio}", context.job.magazine.place, (spec,), whole=True))
    return takes


def _line_numbers(context: RenderContext, page: Page, galleys: Galleys) -> list[LineNumber]:
    """The source line of each paragraph or row on the page, and of the top of each column."""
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
                    notes.append(LineNumber(frame.box.x, y, str(line := slug.line)))
                    floor = y + context.grid.leading / 2
    return notes


def slug_line(context: RenderContext, printer: Printer, part: str = "") -> Take:
    """The line of type outside the bleed. It names a side of the cover (`part`), or the folio."""
    values = {"title": title_of(context.job), "printer": printer, "part": part}
    markup = context.markup("furniture/slug.html", folio=field("folio", "I-000"), **values)
    spec = Spec(markup, 0.75 * context.grid.page_width, SLUG_DEPTH)
    return Take(f"slug:{part}", context.job.magazine.place, (spec,), whole=True)


def spine(context: RenderContext, printer: Printer, width: float) -> Take:
    markup = context.markup("furniture/spine.html", title=title_of(context.job), width=width)
    spec = Spec(markup, max(width, 1), context.grid.page_height)
    return Take("spine", printer.place or context.job.magazine.place, (spec,), whole=True)
