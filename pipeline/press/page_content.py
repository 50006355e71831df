"""One page's content stream, with where its links and anchors fall."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from pipeline.model.flatplan import Frame, Galleys, Page, Paste
from pipeline.model.galley import UNTAGGED, Anchor, Area, Field, Mark, Slug
from pipeline.model.grid import HAIR
from pipeline.press.tags import Rectangle, Structure
from pipeline.support.lengths import POINTS_PER_PIXEL

CLIP_REACH = 3000  # pixels to either side: a backdrop is cut only at its top and foot
PAINTS = re.compile(rb"(?<!\S)(?:[fFBb]\*?|[Ss]|Do|sh|BT)(?!\S)")


class PlacedLink(NamedTuple):
    target: str
    rectangle: Rectangle
    take: str
    tag: int


class Origin(NamedTuple):
    """Where a slug came from. A print edition marks each slug with its number in a list of them."""

    take: str
    line: int


@dataclass
class PageContent:
    """Joins the fragments of a page's slugs. Positions are points up from the bottom left."""

    page: Page
    index: int
    height: float
    galleys: Galleys
    numbers: dict[str, str]
    structure: Structure | None = None
    origins: list[Origin] | None = None
    content: list[bytes] = field(default_factory=list)
    links: list[PlacedLink] = field(default_factory=list)
    anchors: list[tuple[Anchor, float, float, str]] = field(default_factory=list)
    _open: int | None = None  # the tag of the marked content that is being written

    def paste_all(self) -> bytes:
        for frame in self.page.frames:
            x, y = self._point(frame, 0, 0)
            scale, clip = POINTS_PER_PIXEL, b""
            if crop := frame.cropping:
                scale, window = scale * crop.scale, crop.window
                corner = window.left, self.height - window.bottom
                clip = b"%.3f %.3f %.3f %.3f re W n " % (*corner, window.width, window.height)
            matrix = (0, scale, scale, 0) if frame.turned else (scale, 0, 0, -scale)
            self.content.append(b"q " + clip + b"%g %g %g %g %.3f %.3f cm" % (*matrix, x, y))
            is_jump = frame.role in ("jump-line", "jump-head")  # make-up, which `diff` passes over
            self.content += [b"/Jump BMC"] * is_jump
            for paste in frame.pastes:
                self._paste(frame, paste)
                self._leave()
            self.content.append(b"EMC Q" if is_jump else b"Q")
        return b"\n".join(self.content)

    def _point(self, frame: Frame, x: float, y: float) -> tuple[float, float]:
        across, down = frame.point(x, y)
        return across, self.height - down

    def _paste(self, frame: Frame, paste: Paste) -> None:
        galley, slugs = self.galleys[paste.take], paste.slugs(self.galleys)
        top, bottom = slugs[0].top, slugs[-1].bottom
        header = galley.headers[paste.header] if paste.header >= 0 else None
        self._mark_origin(paste, slugs[0].line)
        for backdrop in paste.setting_in(self.galleys).backdrops:
            if backdrop.bottom > top + HAIR and backdrop.top < bottom - HAIR:
                ops = backdrop.ops
                if backdrop.top < top - HAIR or backdrop.bottom > bottom + HAIR:
                    start = top - (header.bottom if header else 0)
                    window = _pixels(start - backdrop.top), _pixels(bottom - start)
                    clip = (-CLIP_REACH, window[0], 2 * CLIP_REACH, window[1])
                    ops = b"%d %.2f %d %.2f re W n\n%s" % (*clip, ops)
                self._put(frame, paste, paste.y + backdrop.top - top, [Mark(ops)])
        if header:
            repeat = b"\n".join(map(self._ops, header.marks))
            self._put(frame, paste, paste.y - header.bottom, [Mark(repeat)])
        for slug in slugs:
            y = paste.y + slug.top - top
            self._mark_origin(paste, slug.line)
            self._put(frame, paste, y, slug.marks, slug.line)
            self._bound_figures(frame, paste, y, slug)
            for anchor in slug.anchors:
                corner = frame.box.x, self.height - frame.box.y
                corner = corner if frame.cropping else self._point(frame, 0, y)
                self.anchors.append((anchor, *corner, frame.story))
            for link in slug.links:
                if link.tag != UNTAGGED and frame.role != "furniture":
                    area = self._rectangle(frame, y, link.box)
                    self.links.append(PlacedLink(link.target, area, paste.take, link.tag))

    def _rectangle(self, frame: Frame, y: float, box: Sequence[float]) -> Rectangle:
        """Where a box falls, whose slug stands so far down a frame."""
        shown = frame.shows(Area(*box).shifted(0, y))
        left, top, right, bottom = shown.within(frame.box.area) if frame.cropping else shown
        return left, self.height - bottom, right, self.height - top

    def _bound_figures(self, frame: Frame, paste: Paste, y: float, slug: Slug) -> None:
        """Widen the bounds of the figures in a slug. Lettering counts as the whole slug."""
        if not self.structure or frame.role == "furniture":
            return
        for mark in slug.marks:
            for figure in self.structure.figures_around(paste.take, mark.tag):
                whole = 0, 0, self.galleys[paste.take].width, slug.bottom - slug.top
                area = self._rectangle(frame, y, mark.area or whole)
                self.structure.extend_bounds(self.index, paste.take, figure, area)

    def _mark_origin(self, paste: Paste, line: int) -> None:
        """Mark where the next content came from, so that preflight can name its source line."""
        if self.origins is None:
            return
        origin = Origin(paste.take, line)
        if len(self.content) < 2 or self.origins[-1:] != [origin]:
            self.content.append(b"/S%d MP" % len(self.origins))
            self.origins.append(origin)

    def _put(
        self, frame: Frame, paste: Paste, y: float, marks: Sequence[Mark], line: int = 0
    ) -> None:
        """Paint marks at a depth. Lines with one tag share a stretch of marked content.

        `line` is their slug's. A picture among them may have come from another.
        """
        opening = b"q 1 0 0 1 0 %.3f cm" % _pixels(y)
        if len(marks) == 1 and not (mark := marks[0]).line:  # as most lines of text are
            self._enter(frame, paste, UNTAGGED if frame.role == "furniture" else mark.tag)
            self.content += opening, self._ops(mark), b"Q"
            return
        tags = {UNTAGGED} if frame.role == "furniture" else {mark.tag for mark in marks}
        has_pictures = any(mark.line for mark in marks)
        if len(tags) <= 1 and not has_pictures:
            self._enter(frame, paste, min(tags, default=UNTAGGED))
            self.content += [opening, *map(self._ops, marks), b"Q"]
            return
        self._leave()
        self.content.append(opening)
        for mark in marks:
            tag = mark.tag if mark.tag in tags else UNTAGGED
            if tag != UNTAGGED or PAINTS.search(mark.ops):
                self._enter(frame, paste, tag)
            else:
                self._leave()
            if has_pictures:
                self._mark_origin(paste, mark.line or line)
            self.content.append(self._ops(mark))
        self._leave()
        self.content.append(b"Q")

    def _enter(self, frame: Frame, paste: Paste, tag: int) -> None:
        """Begin marked content. Artifacts are marked in every edition, for `diff` to skip."""
        if self._open == tag:
            return
        self._leave()
        if tag == UNTAGGED:
            self.content.append(b"/Artifact BMC")
        elif self.structure:
            self.content.append(self.structure.mark(self.index, frame, paste, tag))
        else:
            return
        self._open = tag

    def _leave(self) -> None:
        if self._open is not None:
            self.content.append(b"EMC")
            self._open = None

    def _ops(self, mark: Mark) -> bytes:
        return mark.ops + self._filled(mark.field) if mark.field else mark.ops

    def _filled(self, reserved: Field) -> bytes:
        """The operators that set a field's page or column number in its reserved width."""
        value = self.page.folio if reserved.key == "folio" else self.numbers.get(reserved.key, "")
        sorts = [reserved.sorts[character] for character in value]
        spare = reserved.width - sum(width for _, width in sorts)
        shift = -spare * reserved.align * 1000 / reserved.size
        return b" [%.1f %s]TJ ET Q" % (shift, b" ".join(glyphs for glyphs, _ in sorts))


def _pixels(points: float) -> float:
    return points / POINTS_PER_PIXEL
