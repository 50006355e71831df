"""The PDF stream that WeasyPrint paints on, which records each slug's painting as plain data.

The operators are cut into marks, each with its structure tag. Forms, patterns and graphics states
are renamed by a digest of their content, so that fragments from any process or cache can share a
page.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field
from math import hypot
from typing import Any
from xml.etree.ElementTree import Element

import msgspec
import pydyf
from weasyprint.formatting_structure.boxes import (
    Box,
)
from weasyprint.logger import LOGGER
from weasyprint.matrix import Matrix
from weasyprint.pdf.fonts import Font
from weasyprint.pdf.stream import Stream
from weasyprint.text.fonts import get_pango_font_key

from pipeline.galley.weasy.fonts import FontCache, Word
from pipeline.galley.weasy.paint_log import FAINTEST, PaintLog, moved
from pipeline.galley.weasy.structure import ElementInfo
from pipeline.model.galley import (
    UNTAGGED,
    Anchor,
    Area,
    Art,
    Field,
    Link,
    Mark,
    Resource,
)
from pipeline.support.lengths import POINTS_PER_PIXEL
from pipeline.support.reads import digest

# Wider than any page, and as far as art may bleed from its slug.
CANVAS = (-2000, -2000, 6000, 6000)
THINNEST = 0.26  # points
KINDS = {b"Do": "XObject", b"gs": "ExtGState", b"sh": "Shading"}
LOCAL_NAME = re.compile(rb"/([xps]\d+|[aA][\d.e-]+) (Do|gs|sh|scn|SCN)")
_pdf_fonts: dict[int, Any] = {}


@dataclass
class ResourcePool:
    """What a galley's painting uses, and press must supply."""

    font_cache: FontCache
    resources: dict[str, Resource] = field(default_factory=dict)
    glyphs: set[tuple[str, int, str]] = field(default_factory=set)
    words: set[Word] = field(default_factory=set)
    fonts: dict[int, Any] = field(default_factory=dict)

    def add(self, resource: Resource) -> str:
        name = "R" + digest(msgspec.msgpack.encode(resource))
        self.resources[name] = resource
        return name

    def absorb(self, other: "ResourcePool") -> None:
        self.resources |= other.resources
        self.glyphs |= other.all_glyphs()

    def all_glyphs(self) -> set[tuple[str, int, str]]:
        found = self.glyphs.union(*(word.glyphs for word in self.words))
        for font in self.fonts.values():
            for glyph, text in font.to_unicode.items():
                found.add((font.hash, glyph, font.face.characters.get(glyph, text)))
        return found


@dataclass
class Recording:
    """What was painted since the last `flush`. `reach` has the box and source line of each text."""

    marks: list[Mark] = field(default_factory=list)
    text: list[tuple[int, str]] = field(default_factory=list)
    anchors: dict[Anchor, None] = field(default_factory=dict)
    links: list[Link] = field(default_factory=list)
    calls: int = 0
    reach: list[tuple[float, float, float, float, int]] = field(default_factory=list)
    missing: list[tuple[int, str]] = field(default_factory=list)
    art: tuple[Art, ...] = ()


class RecordingStream(Stream):
    """WeasyPrint's stream, recording the text, links and art that are painted on it.

    A *nested* stream is a form or pattern within another, and has no marks of its own.
    """

    def __init__(
        self, pool: ResourcePool, elements: dict[Element, ElementInfo], **options: Any
    ) -> None:
        options.setdefault("resources", _no_resources())
        super().__init__({}, CANVAS, images={}, tags=None, **_PLAIN, **options)
        self.pool, self.elements = pool, elements
        self.recording = Recording()
        self.log = PaintLog()
        self.nested = False
        self.unit: float | None = POINTS_PER_PIXEL  # in points on the page, if that is known
        self._translucent = False

    def clone(self, **options: Any) -> "RecordingStream":
        stream = RecordingStream(self.pool, self.elements, **options)
        stream.recording, stream.nested = self.recording, True
        stream.log.in_drawing = self.log.in_drawing
        stream.unit = None if "PatternType" in stream.extra else self.scale
        return stream

    @property
    def scale(self) -> float | None:
        """The points on the page to one unit of what is painted now."""
        a, b, c, d, _, _ = self.ctm.values
        return self.unit and self.unit * min(hypot(a, b), hypot(c, d))

    @property
    def is_fresh(self) -> bool:
        """Whether no colour or opacity is in force, so that choosing one writes it in full."""
        return not (self._translucent or self._current_color or self._current_color_stroke)

    def forget_colours(self) -> None:
        self._current_color = self._current_color_stroke = None

    def transform(
        self, a: float = 1, b: float = 0, c: float = 0, d: float = 1, e: float = 0, f: float = 0
    ) -> None:
        """Transform as the original does, but faster: every shape in an SVG comes here."""
        self.set_matrix(a, b, c, d, e, f)
        (p, q, _), (r, s, _), (x, y, _) = self.ctm
        product = (a * p + b * r, a * q + b * s, c * p + d * r, c * q + d * s)
        self._ctm_stack[-1] = Matrix(*product, e * p + f * r + x, e * q + f * s + y)

    def clip(self, even_odd: bool = False) -> None:
        self.log.clip(len(self._ctm_stack), self.stream, self.ctm)
        super().clip(even_odd)

    def pop_state(self) -> None:
        clips = self.log.clips
        while clips and clips[-1][0] == len(self._ctm_stack):
            clips.pop()
        super().pop_state()

    def draw_x_object(self, reference: str) -> None:
        super().draw_x_object(reference)
        if float((self._current_alpha or "a1")[1:]) >= FAINTEST:
            self.log.absorb(self._resources["XObject"][reference].log, self.ctm)

    def set_line_width(self, width: float) -> None:
        """Set a line's width, but keep it printable in art that is scaled down."""
        scale = self.scale
        super().set_line_width(max(width, THINNEST / scale) if scale and width else width)

    def add_font(self, pango_font: Any) -> tuple[Any, float]:
        """Register a font for text that WeasyPrint shapes, as in SVG, under our name for it."""
        key, description, size = get_pango_font_key(pango_font)
        if key not in self.pool.fonts:
            face, _ = self.pool.font_cache.face(pango_font)
            if (font := _pdf_fonts.get(key)) is None or font.face is not face:
                font = _pdf_fonts[key] = Font(pango_font, description, size)
                font.face, font.hash = face, face.name
            font = self.pool.fonts[key] = copy(font)
            font.to_unicode, font.widths, font.missing = {}, {}, {}
        return self.pool.fonts[key], size

    def set_alpha(self, alpha: float, stroke: bool = False, fill: bool | None = None) -> None:
        self._translucent |= alpha != 1
        if self._translucent:
            super().set_alpha(alpha, stroke, fill)

    def set_color(self, color: Any, stroke: bool = False) -> None:
        if color.space in ("srgb", "hsl", "hwb"):
            super().set_color(color, stroke)
        else:
            LOGGER.error("a colour is given in %s, and only sRGB can be printed", color.space)

    @contextmanager
    def marked(self, box: Box, tag: str) -> Iterator[None]:
        """Tag and log a picture. WeasyPrint calls this round text too, which we tag ourselves."""
        if tag != "Figure":
            yield
            return
        self.close_mark()
        earlier = len(self.log.entries)
        yield
        x, y = box.content_box_x(), box.content_box_y()
        info = self.note(box.element, (x, y, box.width, box.height))
        frame = moved(Area(x, y, x + box.width, y + box.height), self.ctm.values)
        for entry in self.log.entries[earlier:]:
            entry.mark, entry.decorative, entry.frame = info.mark, info.hidden, frame
        area = Area(*(edge * POINTS_PER_PIXEL for edge in frame))
        self.close_mark(info.tag, area=area, line=info.line)

    def note(
        self, element: Element, area: tuple[float, ...], text: str | None = None
    ) -> ElementInfo:
        """Record that part of an element was painted over this x, y, width and height."""
        info = self.elements[element]
        recording = self.recording
        x, y, width, height = area
        if len(self._ctm_stack) > 1:
            (left, right), (top, bottom) = sorted((x, x + width)), sorted((y, y + height))
            seen = moved(Area(left, top, right, bottom), self.ctm.values)
            x, y, width, height = seen.left, seen.top, seen.width, seen.height
        scale = POINTS_PER_PIXEL
        box = (x * scale, y * scale, (x + width) * scale, (y + height) * scale)
        if text is not None:
            recording.text.append((info.line, text))
            recording.reach.append((*box, info.line))
        if info.link:
            recording.links.append(Link(info.link, box, info.tag))
        if info.anchors:
            recording.anchors |= dict.fromkeys(info.anchors)
        recording.calls = max(recording.calls, info.call)
        return info

    def close_mark(
        self,
        tag: int = UNTAGGED,
        field: Field | None = None,
        area: Area | None = None,
        line: int = 0,
    ) -> None:
        """End a mark, of the operators written since the last one."""
        if self.nested:
            if field:
                LOGGER.error("a page number is inside a translucent box, where it cannot be filled")
        elif self.stream:
            self.recording.marks.append(Mark(self.operators(), tag, field, area, line))
            self.stream = []

    def flush(self) -> Recording:
        """Return what was painted, and start the next slug with no graphics state assumed."""
        self.close_mark()
        flushed, self.recording = self.recording, Recording()
        flushed.art = self.log.flush()
        self._current_color = self._current_color_stroke = self._current_font = None
        self._current_alpha = self._current_alpha_stroke = None
        self._translucent = False
        return flushed

    def operators(self) -> bytes:
        """What has been painted, with WeasyPrint's numbered resources renamed by content."""
        ops = b"\n".join([op if type(op) is bytes else pydyf._to_bytes(op) for op in self.stream])
        return LOCAL_NAME.sub(self._rename, ops) if any(self._resources.values()) else ops

    def _rename(self, use: re.Match[bytes]) -> bytes:
        kind = KINDS.get(use[2], "Pattern")
        thing = self._resources[kind][use[1].decode()]
        if kind == "Shading":
            resource = Resource("shading", thing.data)
        elif kind != "ExtGState":
            resource = thing.as_resource()
        elif "SMask" in thing:
            soft = thing["SMask"]
            head = pydyf.Dictionary({**thing, "SMask": _without(soft, "G")})
            resource = Resource("state", head.data, mask=self.pool.add(soft["G"].as_resource()))
        else:
            resource = Resource("state", thing.data)
        return b"/%s %s" % (self.pool.add(resource).encode(), use[2])

    def as_resource(self) -> Resource:
        head = _without(self.extra, "Resources").data
        return Resource(
            "pattern" if "PatternType" in self.extra else "form", head, self.operators()
        )

    @contextmanager
    def form(self) -> Iterator["RecordingStream"]:
        """Paint into a form and place it: a pattern ignores transforms, but moves with a form."""
        form = self.detached(self.pool, CANVAS)
        yield form
        self.place(self.pool.add(form.as_resource()))
        self.log.absorb(form.log, self.ctm)

    def detached(self, pool: ResourcePool, area: tuple[float, ...]) -> "RecordingStream":
        """A new stream for a form with this x, y, width and height, not yet placed."""
        x, y, width, height = area
        box = pydyf.Array((x, y, x + width, y + height))
        head = pydyf.Dictionary({"Type": "/XObject", "Subtype": "/Form", "BBox": box})
        form = RecordingStream(pool, self.elements, extra=head)
        form.nested, form.unit = True, self.scale
        return form

    def place(self, name: str) -> None:
        self.stream.append(f"/{name} Do".encode())


_PLAIN: dict[str, Any] = {"color_profiles": {}, "output_intent": None}


def _no_resources() -> Any:
    kinds = (*KINDS.values(), "Pattern", "ColorSpace")
    return pydyf.Dictionary({kind: pydyf.Dictionary() for kind in kinds})


def _without(dictionary: Any, key: str) -> Any:
    return pydyf.Dictionary({name: value for name, value in dictionary.items() if name != key})
