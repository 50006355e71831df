"""What drafts and proofs say in the margin: todos, errors and each article's status."""

from bisect import bisect_right
from collections import defaultdict
from functools import partial
from typing import NamedTuple

from pipeline.model.copy import Spec, Take
from pipeline.model.flatplan import Flatplan, Galleys, Page
from pipeline.render.context import Desk
from pipeline.source import lines_of
from pipeline.support.diagnostics import Diagnostic, Place

MOST = 60  # notes on a page, which is more than a margin holds


class Spot(NamedTuple):
    """The left end of a line of type, with the letters that it has of one source block."""

    page: int
    x: float
    y: float
    letters: int = 0


class Remark(NamedTuple):
    kind: str  # todo, error, draft or ready
    source: str
    text: str = ""
    x: float | None = None  # of the line that it is about, if it is about one
    y: float = 0


def watermark(desk: Desk) -> Take:
    return _overlay(desk, "watermark", desk.markup("drafts/watermark.html"))


def marginalia(desk: Desk, flatplan: Flatplan, galleys: Galleys) -> list[Take | None]:
    """An overlay for each page that has something to be said of it."""
    remarks = [_statuses(desk, page) for page in flatplan.pages]
    spots, boxes = _spots(flatplan, galleys), _boxes(desk, flatplan)
    printable = desk.theme.printable
    for found in desk.report.diagnostics:
        file, line = found.place.file, found.place.line
        if file in desk.job.gaps or not (found.code == "todo" or found.severity == "error"):
            continue
        source = printable(f"{file.rpartition('/')[2]}:{line}")
        kind = "todo" if found.code == "todo" else "error"
        remark = Remark(kind, source, printable(found.message.removeprefix("to do: ")))
        if spot := boxes.get(found.place) or (file in spots and _spot_of(desk, found, spots[file])):
            remarks[spot.page].append(remark._replace(x=spot.x, y=spot.y))
        else:
            remarks[0].append(remark)
    takes: list[Take | None] = []
    wrapped = partial(_wrapped, desk)
    for page, said in zip(flatplan.pages, remarks, strict=True):
        values = {"remarks": sorted(said, key=lambda remark: remark.y)[:MOST], "count": len(said)}
        markup = (
            desk.markup("drafts/margin.html", side=page.side, wrapped=wrapped, **values)
            if said
            else ""
        )
        takes.append(_overlay(desk, f"margin:{len(takes)}", markup) if said else None)
    return takes


def _overlay(desk: Desk, name: str, markup: str) -> Take:
    spec = Spec(markup, desk.grid.page_width, desk.grid.page_height)
    return Take(name, desk.job.magazine.place, (spec,), whole=True, spare=True)


def _statuses(desk: Desk, page: Page) -> list[Remark]:
    """Copy is ready unless it says otherwise, so only a status that was typed is shown."""
    articles = (desk.job.articles.get(name) for name in dict.fromkeys(f.story for f in page.frames))
    return [
        Remark(article.status, desk.theme.printable(article.file.rpartition("/")[2]))
        for article in articles
        if article and "status" in article.places
    ]


def _boxes(desk: Desk, flatplan: Flatplan) -> dict[Place, Spot]:
    """Where each float, ad and stand-in begins, by the line that calls for it."""
    return {
        desk.takes[frame.pastes[0].take].place: Spot(index, frame.box.x or 12, frame.box.y)
        for index, page in reversed(list(enumerate(flatplan.pages)))
        for frame in page.frames
        if frame.pastes and (frame.role in ("float", "ad") or frame.story in desk.job.gaps)
    }


def _spots(flatplan: Flatplan, galleys: Galleys) -> dict[str, dict[int, list[Spot]]]:
    """Where the text of each story is, by the first source line of its block."""
    spots: dict[str, dict[int, list[Spot]]] = defaultdict(lambda: defaultdict(list))
    indexes = {id(page): index for index, page in enumerate(flatplan.pages)}
    for page, frame, paste, slug in flatplan.slugs(galleys):
        first = galleys[paste.take].blocks[paste.block].settings[paste.setting].slugs[paste.start]
        y = frame.box.y + (0 if frame.turned else paste.y + slug.top - first.top)
        for line, text in slug.text:
            if line and "jump" not in frame.role:
                spot = Spot(indexes[id(page)], frame.box.x, y, _letters(text))
                spots[frame.story][line].append(spot)
    return spots


def _spot_of(desk: Desk, found: Diagnostic, blocks: dict[int, list[Spot]]) -> Spot:
    """Within its paragraph, the line of type is found by counting the letters before it."""
    starts, line = sorted(blocks), found.place.line
    start = starts[max(bisect_right(starts, line) - 1, 0)]
    article = desk.job.articles.get(found.place.file)
    if article and article.body and line < article.body[0].line:  # keys come in any order
        return blocks[min(starts, key=lambda other: abs(other - line))][0]
    *above, own = lines_of(desk.job.root, found.place.file)[start - 1 : line] or [""]
    before = own.rpartition(f":todo[{found.message.removeprefix('to do: ')[:8]}")[0]
    letters = _letters("".join(above) + before)
    for spot in blocks[start]:
        if (letters := letters - spot.letters) < 0:
            break
    return spot


def _wrapped(desk: Desk, text: str, ems: float) -> list[str]:
    """Lines for SVG, which breaks none itself. A word wider than the margin is cut."""
    lines = [""]
    for word in filter(None, text.split(" ")):
        if desk.theme.text_width(f"{lines[-1]} {word}".strip()) > ems:
            lines.append("")
        for character in f" {word}" if lines[-1] else word:
            if desk.theme.text_width(lines[-1] + character) > ems:
                lines.append("")
            lines[-1] += character
    return list(filter(None, lines))


def _letters(text: str) -> int:
    return sum(map(str.isalnum, text))
