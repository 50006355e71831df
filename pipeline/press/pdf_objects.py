"""Makes the PDF object for each font and resource that fragments name, once for the file."""

import zlib
from collections.abc import Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from math import ceil

from msgspec.structs import replace
from pikepdf import Dictionary, Name, Object, Pdf, Stream

from pipeline.model.galley import FONT_NAME, RESOURCE_NAME, Galley, Resource
from pipeline.model.printer import Printer
from pipeline.press import fonts
from pipeline.press.input import PressInput
from pipeline.press.separation import Separation, overprint_states
from pipeline.support.diagnostics import Place, Report
from pipeline.support.faces import Face

THREADS = 4
WORTH_A_THREAD = 8000  # bytes
SIZES = 16  # at which a picture that make-up has reduced may be converted
CATEGORIES = {
    "form": "/XObject",
    "picture": "/XObject",
    "pattern": "/Pattern",
    "shading": "/Shading",
    "state": "/ExtGState",
}


class Compressor:
    """Compresses streams in other threads, while this one gets on with the pages."""

    def __init__(self, pdf: Pdf) -> None:
        self.pdf, self._threads = pdf, ThreadPoolExecutor(THREADS)
        self._waiting: list[tuple[Stream, Future[bytes]]] = []

    def stream(self, data: bytes, head: Object | None = None) -> Stream:
        """A stream for this data. A long one is empty until `finish`."""
        if len(data) < WORTH_A_THREAD:
            stream = self.pdf.make_stream(zlib.compress(data), head)
            stream.Filter = Name.FlateDecode
            return stream
        stream = self.pdf.make_stream(b"", head)
        self._waiting.append((stream, self._threads.submit(zlib.compress, data)))
        return stream

    def finish(self) -> None:
        for stream, packed in self._waiting:
            stream.write(packed.result(), filter=Name.FlateDecode)
        self._threads.shutdown()


def _as_placed(picture: Resource, galley: Galley, scale: float) -> Resource:
    """A picture with the size at which it is on the page, or a little more if it was reduced.

    Then a small change of layout does not have it converted again.
    """
    if scale < 1:
        cropped = galley.blocks[0].settings[0].slugs[0].art
        is_cropped = [art.source for art in cropped] == [picture.file]  # and not in a caption
        scale = ceil(scale * SIZES) / SIZES if is_cropped else 1
    if not picture.size or scale == 1:
        return picture
    return replace(picture, size=(ceil(picture.size[0] * scale), ceil(picture.size[1] * scale)))


class PdfObjects:
    def __init__(
        self,
        compressor: Compressor,
        press_input: PressInput,
        scales: Mapping[str, float],
        printer: Printer,
        report: Report,
    ) -> None:
        """`scales` has each take that is painted, and how make-up scaled its first picture."""
        self.pdf, self._compressor = compressor.pdf, compressor
        self.separation = Separation(printer, press_input.style.inks)
        self._resources: dict[str, Resource] = {}
        self._glyphs: dict[str, dict[int, str]] = {}
        pictures: dict[str, tuple[Resource, Place]] = {}
        for take, scale in scales.items():
            galley = press_input.galleys[take]
            self._resources |= galley.resources
            for font, glyphs in galley.glyphs.items():
                self._glyphs[font] = glyphs | self._glyphs.get(font, {})
            for name, resource in galley.resources.items():
                if resource.kind == "picture":
                    asked = press_input.place_of_picture(take, [resource.file])
                    placed = _as_placed(resource, galley, scale)
                    known, place = pictures.get(name, (placed, asked))
                    pictures[name] = max(known, placed, key=lambda it: it.size or ()), place
        self._faces = {face.name: face for face in map(Face.at, press_input.style.fonts)}
        self._made: dict[str, Object] = {}
        if pictures:
            from pipeline.press.image_converter import ImageConverter

            self._converter = ImageConverter(self.pdf, press_input, printer, report)
            self._made |= self._converter.embed(pictures)

    def painted(self, ops: bytes) -> tuple[bytes, Dictionary]:
        """A content stream in the edition's inks, and the resources that it needs."""
        ops = self.separation.recolour(ops)
        found = {"/ExtGState": states} if (states := overprint_states(ops)) else {}
        for name in map(bytes.decode, sorted(set(FONT_NAME.findall(ops)))):
            if name not in self._made:
                self._made[name] = fonts.embed(self.pdf, self._faces[name], self._glyphs[name])
            found.setdefault("/Font", {})[f"/{name}"] = self._made[name]
        for name in map(bytes.decode, sorted(set(RESOURCE_NAME.findall(ops)))):
            category = CATEGORIES[self._resources[name].kind]
            found.setdefault(category, {})[f"/{name}"] = self._object(name)
        return ops, Dictionary(found)

    def _object(self, name: str) -> Object:
        if name not in self._made:
            self._made[name] = self._make(self._resources[name])
        return self._made[name]

    def _make(self, resource: Resource) -> Object:
        head = Object.parse(resource.head)
        self.separation.recolour_head(head)
        if resource.kind in ("form", "pattern"):
            ops, head.Resources = self.painted(resource.data)
            return self._compressor.stream(ops, head)
        if resource.mask:
            head.SMask.G = self._object(resource.mask)
        return self.pdf.make_indirect(head)
