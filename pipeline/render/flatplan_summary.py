"""Describes the flatplan to an editor: as a few lines of text, and as an SVG picture."""

from pipeline.model.flatplan import Flatplan, in_ranges
from pipeline.render.context import RenderContext


def _file_name(story: str) -> str:
    return story.rpartition("/")[2]


def _pages(flatplan: Flatplan) -> dict[str, list[int]]:
    """The pages that each story or ad is on, in the order in which they start."""
    found: dict[str, dict[int, None]] = {}
    for index, page in enumerate(flatplan.pages):
        for frame in page.frames:
            if frame.story:
                found.setdefault(frame.story, {})[index] = None
    return {story: list(pages) for story, pages in found.items()}


def _hole_lines(flatplan: Flatplan) -> dict[str, int]:
    """The lines left empty on each page that has a hole, by folio."""
    return {
        page.folio: round(sum(hole.height for hole in page.holes) / flatplan.grid.leading)
        for page in flatplan.pages
        if page.holes
    }


def flatplan_in_brief(flatplan: Flatplan) -> str:
    jumps = {
        jump.story: f"  (jumps from {jump.origin} to {jump.target})" for jump in flatplan.jumps
    }
    rows = []
    for story, pages in _pages(flatplan).items():
        ranges = in_ranges(flatplan.pages[index].folio for index in pages)
        rows.append((ranges, _file_name(story) + jumps.get(story, "")))
    width = max((len(folios) for folios, _ in rows), default=0)
    lines = [f"  {folios:<{width}}  {story}" for folios, story in rows]
    if holes := _hole_lines(flatplan):
        lines.append(
            "Holes: " + ", ".join(f"{n} lines on page {folio}" for folio, n in holes.items())
        )
    return "\n".join(["Flatplan:", *lines])


def flatplan_picture(context: RenderContext, flatplan: Flatplan) -> str:
    stories = {story: number for number, story in enumerate(_pages(flatplan))}
    return context.theme.render(
        "furniture/flatplan.html",
        flatplan=flatplan,
        stories=stories,
        names={story: _file_name(story).removesuffix(".md") for story in stories},
        jumps={jump.story: jump for jump in flatplan.jumps},
        holes=_hole_lines(flatplan),
    )
