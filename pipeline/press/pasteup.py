"""One page's content stream, with where its links and anchors fall."""

from dataclasses import dataclass, field
from typing import NamedTuple

from pipeline.model.flatplan import Frame, Galleys, Page, Paste
from pipeline.model.galley import POINTS_PER_PIXEL, Anchor, Field, Slug
from pipeline.model.grid import HAIR

CLIP_REACH = 3000  # pixels to either side: a backdrop is cut only at its top and foot


class PlacedLink(NamedTuple):
    target: str
    rectangle: tuple[float, float, float, float]


@dataclass
class PasteUp:
    """Positions here are PDF's own: points up from the bottom left."""

    page: Page
    height: float
    galleys: Galleys
    numbers: dict[str, str]
    content: list[bytes] = field(default_factory=list)
    links: list[PlacedLink] = field(default_factory=list)
    anchors: list[tuple[Anchor, float, float, str]] = field(default_factory=list)

    def paste_all(self) -> bytes:
        for frame in self.page.frames:
            x, y = self._point(frame, 0, 0)
            scale = POINTS_PER_PIXEL
            matrix = (0, scale, scale, 0) if frame.turned else (scale, 0, 0, -scale)
            self.content.append(b"q %g %g %g %g %.3f %.3f cm" % (*matrix, x, y))
            for paste in frame.pastes:
                self._paste(frame, paste)
            self.content.append(b"Q")
        return b"\n".join(self.content)

    def _point(self, frame: Frame, x: float, y: float) -> tuple[float, float]:
        if frame.turned:
            return frame.box.x + y, self.height - frame.box.bottom + x
        return frame.box.x + x, self.height - frame.box.y - y

    def _paste(self, frame: Frame, paste: Paste) -> None:
        galley = self.galleys[paste.take]
        setting = galley.blocks[paste.block].settings[paste.setting]
        slugs = setting.slugs[paste.start : paste.stop]
        top, bottom = slugs[0].top, slugs[-1].bottom
        header = galley.headers[paste.header] if paste.header >= 0 else None
        for backdrop in setting.backdrops:
            if backdrop.bottom > top + HAIR and backdrop.top < bottom - HAIR:
                ops = backdrop.ops
                if backdrop.top < top - HAIR or backdrop.bottom > bottom + HAIR:
                    start = top - (header.bottom if header else 0)
                    window = _pixels(start - backdrop.top), _pixels(bottom - start)
                    clip = (-CLIP_REACH, window[0], 2 * CLIP_REACH, window[1])
                    ops = b"%d %.2f %d %.2f re W n\n%s" % (*clip, ops)
                self._put(paste.y + backdrop.top - top, ops)
        if header:
            self._put(paste.y - header.bottom, self._ops(header))
        for slug in slugs:
            y = paste.y + slug.top - top
            self._put(y, self._ops(slug))
            self.anchors += [
                (anchor, *self._point(frame, 0, y), frame.story) for anchor in slug.anchors
            ]
            for link in slug.links:
                left, upper, right, lower = link.box
                corners = self._point(frame, left, y + upper), self._point(frame, right, y + lower)
                xs, ys = (sorted(axis) for axis in zip(*corners, strict=True))
                self.links.append(PlacedLink(link.target, (xs[0], ys[0], xs[1], ys[1])))

    def _put(self, y: float, ops: bytes) -> None:
        self.content.append(b"q 1 0 0 1 0 %.3f cm\n%s\nQ" % (_pixels(y), ops))

    def _ops(self, slug: Slug) -> bytes:
        return b"\n".join(
            [mark.ops + self._filled(mark.field) if mark.field else mark.ops for mark in slug.marks]
        )

    def _filled(self, room: Field) -> bytes:
        value = self.page.folio if room.key == "folio" else self.numbers.get(room.key, "")
        sorts = [room.sorts[character] for character in value]
        spare = room.width - sum(width for _, width in sorts)
        shift = -spare * room.align * 1000 / room.size
        return b" [%.1f %s]TJ ET Q" % (shift, b" ".join(glyphs for glyphs, _ in sorts))


def _pixels(points: float) -> float:
    return points / POINTS_PER_PIXEL
