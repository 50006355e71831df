"""Gives photographs their rectangles and crops, once their floats are on pages.

A float that has a `Photo` is set as one slug that holds the whole picture, and then its caption.
The slug's depth is only the room that the float takes in the type area. `cropped` can show it in
any rectangle of the page, with no new galley: it is enlarged until it covers the rectangle, and
slid to bring its focus as near the middle as it will go. The caption gets a frame of its own.

A bleed is such a rectangle: the float's own, carried across each margin that it stands at. It
follows from the float's place alone, so a lock that repeats the place repeats the crop. An elastic
photograph's rectangle is its cell of a row (`picture_sizes`), and a lock records the row.
"""

from collections.abc import Iterator

from pipeline.makeup.picture_sizes import Row
from pipeline.model.flatplan import Box, Cropping, Frame, Galleys, Page, Paste
from pipeline.model.galley import Area
from pipeline.model.grid import Grid
from pipeline.model.schedule import Float, Photo, Schedule
from pipeline.support.diagnostics import Report

TOUCH = 0.5  # points from the edge of the type area, within which a float stands at it
CAPTION_GAP = 4  # points between a caption and a picture under it


def cropped(
    frame: Frame,
    window: Area,
    focus: tuple[float, float],
    galleys: Galleys,
    covers: Area | None = None,
) -> Frame:
    """A frame of one slug, with that slug's picture filling a `window` of the page.

    The picture `covers` a larger area if the window shows only a part, as half of a spread does.
    """
    (paste,), whole = frame.pastes, covers or window
    seen = paste.slugs(galleys)[0].art[0].seen
    scale = max(whole.width / seen.width, whole.height / seen.height)

    def start(low: float, room: float, length: float, share: float) -> float:
        return low - min(max(share * length - room / 2, 0), length - room)

    x = start(whole.left, whole.width, scale * seen.width, focus[0]) - scale * seen.left
    y = start(whole.top, whole.height, scale * seen.height, focus[1]) - scale * seen.top
    return frame._replace(pastes=(paste._replace(y=0),), cropping=Cropping(window, x, y, scale))


def in_row(whole: Frame, row: Row, specs: list[Float], galleys: Galleys) -> Iterator[Frame]:
    """The frames of a row's photographs and captions. `whole` has the row's corner and depth."""
    x, y, _, depth = whole.box
    depth = min(depth - row.caption_points, row.most_points)
    for spec, (left, width, setting) in zip(specs, row.cells, strict=True):
        box, focus = Box(x + left, y, width, depth), (spec.photo or Photo()).focus
        picture = whole._replace(box=box, pastes=(Paste(spec.take, 0, 0, 0, 1, 0),))
        yield cropped(picture, box.area, focus, galleys)
        pastes, down = [], 0.0
        for number, block in enumerate(galleys[spec.take].blocks[1:], 1):
            lines, down = block.settings[setting], down + block.space
            pastes.append(Paste(spec.take, number, setting, 0, len(lines.slugs), down))
            down += lines.height
        if pastes:
            yield whole._replace(box=box._replace(y=box.bottom, height=down), pastes=tuple(pastes))


def bled(frame: Frame, spec: Float, page: Page, grid: Grid, galleys: Galleys) -> Iterator[Frame]:
    """The frames of a float that bleeds: its picture's, and then its caption's, if it has one."""
    first, *others = frame.pastes
    slug = first.slugs(galleys)[0]
    if not (spec.photo and slug.art):  # a draft's stand-in for a misfit, or the proofs will tell
        yield frame
        return
    if first.stop > first.start + 1:
        drop = first.slugs(galleys)[1].top - slug.top
        others.insert(0, first._replace(start=first.start + 1, y=first.y + drop))
    box, depth, left = frame.box, slug.bottom - slug.top, grid.left(page.side)
    type_area = Area(left, grid.top, left + grid.width, grid.top + grid.depth)
    trim = Area(0, 0, grid.page_width, grid.page_height)
    stands = [spec.page or abs(a - b) < TOUCH for a, b in zip(box.area, type_area, strict=True)]
    words = box.height - others[0].y if others else 0
    if spec.page:  # the caption lies on the picture, in the outer corner at the foot
        x = type_area.left if page.side == "left" else type_area.right - box.width
        own, caption = type_area, Box(x, type_area.bottom - words, box.width, words)
    elif stands[3] and not stands[1]:  # the caption goes over it, out of the way
        gap = CAPTION_GAP * (box.height > depth + TOUCH)
        own = box.area._replace(top=box.bottom - depth + gap)
        caption = box._replace(height=words)
    else:
        stands[3] &= box.height < depth + TOUCH
        own = box.area._replace(bottom=box.y + depth)
        caption = box._replace(y=box.bottom - words, height=words)

    def reaching(edges: Area) -> Area:
        return Area(
            *(edge if at else near for edge, at, near in zip(edges, stands, own, strict=True))
        )

    window, covers = reaching(trim.grown(spec.photo.bleed)), None
    if spec.side == "left":
        covers = window._replace(right=window.right + grid.page_width)
    elif spec.side:
        covers = window._replace(left=window.left - grid.page_width)
    picture = frame._replace(
        box=Box.of(reaching(trim)), pastes=(first._replace(stop=first.start + 1),)
    )
    yield cropped(picture, window, spec.photo.focus, galleys, covers)
    if others:
        yield frame._replace(box=caption, pastes=_from_top(others))


def _from_top(pastes: list[Paste]) -> tuple[Paste, ...]:
    return tuple(paste._replace(y=paste.y - pastes[0].y) for paste in pastes)


def report_unbled(pages: list[Page], schedule: Schedule, report: Report) -> None:
    """Warn of each picture that should bleed, but stands at no edge of its page."""
    floats = ((story, spec) for story in schedule.stories for spec in story.floats)
    places = {spec.take: spec.place or story.place for story, spec in floats if spec.bleeds}
    for folio, frame in ((page.folio, f) for page in pages for f in page.frames):
        crop = frame.cropping if frame.cropping and frame.pastes[0].take in places else None
        if crop and crop.window.size - frame.box.area.size < TOUCH:
            message = f"this cannot bleed, as it stands at no edge of page {folio}"
            hint = "Take out its column, or write at=top or at=bottom."
            report.warning("not-honoured", places[frame.pastes[0].take], message, hint)
