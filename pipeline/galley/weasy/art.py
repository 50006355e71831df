"""Pictures as WeasyPrint lays them out and draws them.

An SVG is painted once into a PDF form. Anything else is only measured, and left for press to embed.
"""

import re
from copy import copy
from math import ceil, hypot
from typing import Any
from urllib.parse import unquote, urlsplit
from urllib.request import urlopen
from xml.etree import ElementTree

from msgspec.structs import replace
from weasyprint.css import Style
from weasyprint.images import SVGImage
from weasyprint.layout import LayoutContext
from weasyprint.logger import LOGGER
from weasyprint.urls import URLFetcher

from pipeline import pictures
from pipeline.galley.weasy import gradients, omissions
from pipeline.galley.weasy.paint_log import Contents
from pipeline.galley.weasy.recording import RecordingStream, ResourcePool
from pipeline.galley.weasy.svg_painter import Painter
from pipeline.model.copy import HouseStyle, drawing_key
from pipeline.model.galley import Area, Resource
from pipeline.pictures.formats import svg_size
from pipeline.pictures.svg import name_of
from pipeline.support import reads
from pipeline.support.lengths import POINTS_PER_PIXEL

# Markup sees the magazine's folder as the root of the file system.
BASE_URL = "file:///"
# Whatever WeasyPrint would fetch by itself, such as an @import or an attachment, is refused.
NO_FETCHER = URLFetcher(allowed_protocols=())
SVG_DEPTH = 8
LIKE_TEXT = "data-like-text"
FRAMING = re.compile(r"#(?:crop|focus)=[\d.,]+")
PAGE = re.compile(r"page=([12])")  # of a PDF that is a spread
NO_TEXT = "no-text"  # the fragment that asks for an SVG without its words
CROP = re.compile("#crop=" + ",".join([r"([01]\.\d+)"] * 4))


# A drawing at one size: its form's name, what that uses and shows, and the pictures that it read.
Painted = tuple[str, ResourcePool, Contents, reads.Record]


class DeferredImage:
    """A photograph or a supplied PDF, which press paints into the unit square."""

    def __init__(self, data: bytes, file: str) -> None:
        self.source = file
        self.width, self.height = pictures.size_of(data)
        if supplied := pictures.kind_of(data) == "pdf":
            self.width, self.height = self.width / POINTS_PER_PIXEL, self.height / POINTS_PER_PIXEL
        self.resource = Resource(
            "picture", file=file, data=b"" if file else data, supplied=supplied
        )

    def get_intrinsic_size(self, resolution: float, font_size: float) -> tuple[float, ...]:
        return self.width, self.height, self.width / self.height

    def draw(self, stream: RecordingStream, width: float, height: float, style: Style) -> None:
        ratio = self.width / self.height
        stream.log.add(stream.ctm, Area(0, 0, width, height), source=self.source, ratio=ratio)
        with stream.stacked():
            if self.resource.supplied and (stream.log.in_drawing or style["overflow"] != "visible"):
                # Its bleed and crop marks must not show in a box that it does not fill.
                stream.rectangle(0, 0, width, height)
                stream.clip()
                stream.end()
            stream.transform(a=width, d=-height, f=height)
            a, b, c, d, _, _ = stream.ctm.values
            unit = stream.unit
            size = (ceil(hypot(a, b) * unit), ceil(hypot(c, d) * unit)) if unit else None
            stream.place(stream.pool.add(replace(self.resource, size=size)))


class SvgImage:
    """An SVG. However many galleys place it at a size, it is painted and embedded once."""

    def __init__(
        self,
        picture_loader: "PictureLoader",
        tree: ElementTree.Element,
        url: str,
        data: bytes = b"",
    ) -> None:
        """`data` is what the tree was parsed from, if it is not inline."""
        self.picture_loader, self.tree, self.url = picture_loader, tree, url
        alone = copy(tree)
        alone.tail = None  # the text that follows an inline one
        self.key = reads.digest(url.encode() + (data or ElementTree.tostring(alone)))
        self.file = ""  # unless it is inline, or in a data URL
        self.source = f"#{self.key}"

    def get_intrinsic_size(self, resolution: float, font_size: float) -> Any:
        key = (self.key, font_size)
        if key not in self.picture_loader.sizes:
            image = SVGImage(self.tree, self.url, NO_FETCHER, self.picture_loader.context)
            self.picture_loader.sizes[key] = image.get_intrinsic_size(resolution, font_size)
        return self.picture_loader.sizes[key]

    def draw(self, stream: RecordingStream, width: float, height: float, style: Style) -> None:
        if LIKE_TEXT in self.tree.attrib and not self.file:
            self._like_text(style).draw(stream, width, height, style)
            return
        picture_loader = self.picture_loader
        size = (round(width, 3), round(height, 3))
        key = (self.key, *size, round(stream.scale or 0, 3))
        if (painted := picture_loader.painted.get(key)) is None:
            if picture_loader.depth >= SVG_DEPTH:
                LOGGER.error("a drawing contains itself")
                return
            pool = ResourcePool(stream.pool.font_cache)
            form = stream.detached(pool, (0, 0, *size))
            form.unit = key[-1] or None
            form.log.in_drawing = True
            logged = len(picture_loader.log)
            picture_loader.depth += 1
            with gradients.budget(), reads.recording() as record:
                omitted = self._paint(form, *size)
            picture_loader.depth -= 1
            contents = form.log.contents(self.source, Area(0, 0, *size))
            contents.omissions |= {self.source: omitted} if omitted else {}
            painted = (pool.add(form.as_resource()), pool, contents, record)
            if len(picture_loader.log) == logged:  # otherwise each use must log the fault again
                picture_loader.painted[key] = painted
        reads.replay(painted[3])
        stream.pool.absorb(painted[1])
        stream.place(painted[0])
        area, ratio = Area(0, 0, width, height), self._true_ratio()
        ratio = ratio or (width / height if height else None)
        stream.log.add(stream.ctm, area, source=self.source, ratio=ratio, contents=painted[2])

    def _like_text(self, style: Style) -> "SvgImage":
        """A copy in the colour of the text round it, and outlined if that text is bold."""
        red, green, blue = style["color"].to("srgb").coordinates
        ink = f"rgb({red:%} {green:%} {blue:%})"
        tree = ElementTree.Element(self.tree.tag, self.tree.attrib, fill=ink)
        tree.extend(self.tree)
        del tree.attrib[LIKE_TEXT]
        if style["font_weight"] > 500:
            tree.attrib |= {"stroke": ink, "stroke-width": f"{style['font_weight'] / 100 - 4:g}"}
            tree.attrib["stroke-linejoin"] = "round"
        return SvgImage(self.picture_loader, tree, self.url)

    def _true_ratio(self) -> float | None:
        """The proportions that it should have, or None if its viewBox keeps them in any box."""
        get = self.tree.get
        if get("viewBox") and get("preserveAspectRatio", "").split()[:1] != ["none"]:
            return None
        # A template gives width and height to fill a box; a drawing program, as the true size.
        own = self.tree if self.file else ElementTree.Element("svg", viewBox=get("viewBox", ""))
        try:
            width, height = svg_size(own)
        except pictures.PictureError:
            return None
        return width / height

    def _paint(self, form: RecordingStream, width: float, height: float) -> tuple[str, ...]:
        """Paint the drawing and, if it is a supplied one, return what WeasyPrint left out.

        `SVGImage.draw` would do, except that it swallows Ctrl-C.
        """
        context = self.picture_loader.context
        assert context
        painter = Painter(self.tree, self.url, context.font_config, NO_FETCHER)
        supplied = self.file and self.source not in self.picture_loader.style.ornaments
        omitted = omissions.watch(painter) if supplied else {}
        try:
            painter.draw(form, width, height, self.url, context)
        except Exception:
            LOGGER.error("Failed to render SVG image %s", self.url)
        return tuple(omitted)


class Cropped:
    """Part of a picture, whose edges are given as shares of the whole."""

    def __init__(self, whole: DeferredImage | SvgImage, *edges: float) -> None:
        self.whole, (self.left, self.top, right, bottom) = whole, edges
        self.across, self.down = max(right - self.left, 1e-3), max(bottom - self.top, 1e-3)
        self.source = whole.source

    def get_intrinsic_size(self, resolution: float, font_size: float) -> tuple[float | None, ...]:
        width, height, ratio = self.whole.get_intrinsic_size(resolution, font_size)
        shape = ratio and ratio * self.across / self.down
        return width and width * self.across, height and height * self.down, shape

    def draw(self, stream: RecordingStream, width: float, height: float, style: Style) -> None:
        with stream.stacked():
            stream.rectangle(0, 0, width, height)
            stream.clip()
            stream.end()
            width, height = width / self.across, height / self.down
            stream.transform(e=-self.left * width, f=-self.top * height)
            earlier = len(stream.log.entries)
            self.whole.draw(stream, width, height, style)
        for entry in stream.log.entries[earlier:]:
            entry.crop(self.left, self.top, self.across, self.down)


class PictureLoader:
    """Finds the pictures that markup names, within the magazine and nowhere else."""

    def __init__(self, style: HouseStyle, log: list[Any]) -> None:
        self.style, self.log = style, log
        self.context: LayoutContext | None = None
        self.depth = 0
        self.sizes: dict[tuple[str, float], Any] = {}
        self.painted: dict[tuple[str, float, float, float], Painted] = {}
        self._found: reads.Memo[DeferredImage | SvgImage] = reads.Memo()

    def find(self, url: Any, **_: Any) -> DeferredImage | SvgImage | Cropped | None:
        """The picture at an address, or None after logging why. This is `get_image_from_uri`."""
        url = url if isinstance(url, str) else url.geturl()
        whole = self._find(FRAMING.sub("", url))
        crop = CROP.search(url[-100:])
        return Cropped(whole, *map(float, crop.groups())) if whole and crop else whole

    def _find(self, url: str) -> DeferredImage | SvgImage | None:
        try:
            return self._found.get(url, lambda: self._open(url))
        except (pictures.PictureError, OSError, ValueError) as error:
            name = unquote(url.removeprefix(BASE_URL))[:80]
            LOGGER.error('the picture "%s" cannot be used: %s', name, error)
            return None

    def _open(self, url: str) -> DeferredImage | SvgImage:
        parts = urlsplit(url)
        file = ""
        if parts.scheme == "data":
            with urlopen(url) as response:
                data = response.read()
        elif parts.scheme != "file" or parts.netloc:
            raise pictures.PictureError("nothing is fetched from the network")
        elif path := self.style.locate(file := unquote(parts.path).lstrip("/")):
            data = reads.read_bytes(path)
        else:
            raise pictures.PictureError("there is no such file within the magazine")
        if (page := PAGE.fullmatch(parts.fragment)) and pictures.kind_of(data) == "pdf":
            image = DeferredImage(pictures.page_of(data, int(page[1])), "")
            image.source = file
            return image
        if pictures.kind_of(data) != "svg":
            return DeferredImage(data, file)
        tree = pictures.open_svg(data)
        if parts.fragment == NO_TEXT:
            for parent in list(tree.iter()):
                parent[:] = [child for child in parent if name_of(child.tag) != "text"]
        drawing = SvgImage(self, tree, url if file else BASE_URL, parts.fragment.encode() + data)
        drawing.file, drawing.source = file, file or drawing_key(url)
        return drawing
