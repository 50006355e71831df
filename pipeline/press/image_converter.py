"""Converts an edition's pictures, several at a time and through the cache, and embeds them."""

from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from dataclasses import replace
from pathlib import Path

import msgspec
from pikepdf import Name, Object, Pdf

from pipeline.caching.entries import key_for
from pipeline.model.galley import Resource
from pipeline.model.printer import Printer
from pipeline.pictures import HINT, PictureError, open_pdf
from pipeline.press import images, supplied
from pipeline.press.images import PreparedImage
from pipeline.press.input import PressInput
from pipeline.press.supplied.conforming import conform, rasterised
from pipeline.support import reads
from pipeline.support.diagnostics import Place, Report

SPACES = {"L": Name.DeviceGray, "RGB": Name.DeviceRGB, "CMYK": Name.DeviceCMYK}
MOST_THREADS = 4  # each holds a whole photograph several times over


class ImageConverter:
    def __init__(self, pdf: Pdf, press_input: PressInput, printer: Printer, report: Report) -> None:
        self.pdf, self.press_input, self.printer, self.report = pdf, press_input, printer, report
        self._sources: list[Pdf] = []  # they must stay open until ours is written
        self._streams: dict[PreparedImage, Object] = {}
        rules = replace(printer, name="", place=None, profile=Path())
        self._salt = rules, reads.digest_of(printer.profile)

    def embed(self, pictures: Mapping[str, tuple[Resource, Place]]) -> dict[str, Object]:
        """A PDF object for each picture, by its name. Each fills the unit square."""
        with ThreadPoolExecutor(min(self.press_input.jobs, MOST_THREADS)) as threads:
            pending = {
                name: threads.submit(copy_context().run, self._photo, resource)
                for name, (resource, _) in pictures.items()
            }
            made = {}
            try:
                for name, (resource, place) in pictures.items():
                    try:
                        prepared = pending.pop(name).result()
                        made[name] = (
                            self._image(prepared) if prepared else self._pdf(resource, place)
                        )
                    except PictureError as error:
                        message = f"{resource.file or 'a picture'} cannot be used: {error}"
                        self.report.error("bad-picture", place, message, HINT)
                        made[name] = self.pdf.make_stream(b"")
            finally:
                threads.shutdown(cancel_futures=True)
        return made

    def _read(self, resource: Resource) -> bytes:
        path = self.press_input.style.locate(resource.file)
        return reads.read_bytes(path) if path else resource.data

    def _photo(self, resource: Resource) -> PreparedImage | None:
        if resource.supplied:
            return None
        return self._cached(
            resource, lambda data: images.prepare(data, resource.size, self.printer)
        )

    def _cached(self, resource: Resource, make: Callable[[bytes], PreparedImage]) -> PreparedImage:
        """What `make` makes of a picture's bytes. The key is their digest, whatever the file."""
        path = self.press_input.style.locate(resource.file)
        known = reads.digest_of(path) if path else reads.digest(resource.data)
        key = key_for(self._salt, known, resource.size)
        if packed := self.press_input.cache.get(key):
            with suppress(msgspec.DecodeError):
                return msgspec.msgpack.decode(packed, type=PreparedImage)
        prepared = make(data := self._read(resource))
        if prepared.data is not data and reads.digest(data) == known:  # or it was saved since
            self.press_input.cache.put(key, msgspec.msgpack.encode(prepared))
        return prepared

    def _pdf(self, resource: Resource, place: Place) -> Object:
        """A supplied PDF as a form: conformed to the printer or, failing that, rasterised."""
        data, printer = self._read(resource), self.printer
        self._sources.append(source := open_pdf(data))
        name, lost = resource.file or "a PDF", supplied.flatten_annotations(source)
        if lost and printer.is_press:
            message = f"{name} has an annotation ({lost[0]}) with no drawing of its own to print"
            self.report.warning("annotation", place, message, "Ask for it to be flattened.")
        spots = conform(source, printer) if printer.is_press else []
        if not (reason := supplied.objection(source, printer)):
            if spots:
                listed = ", ".join(f'"{spot}"' for spot in spots)
                message = f"{name} has spot colour, which is printed as process colour: {listed}"
                hint = "The hue may shift. Ask for a file without spot colours."
                self.report.warning("spot-colour", place, message, hint)
            return supplied.as_form(self.pdf, source)
        prepared = self._cached(resource, lambda data: rasterised(data, resource.size, printer))
        message = f"{name} is printed as a picture, because {reason}"
        hint = "Ask for a file that passes hexpress preflight; its type will be sharper."
        self.report.warning(
            "rasterised", place, ". ".join(filter(None, [message, prepared.caveat])), hint
        )
        return supplied.as_picture(self.pdf, self._image(prepared), source)

    def _image(self, prepared: PreparedImage) -> Object:
        if prepared in self._streams:
            return self._streams[prepared]
        stream = self._streams[prepared] = self.pdf.make_stream(
            prepared.data,
            Type=Name.XObject,
            Subtype=Name.Image,
            Width=prepared.size[0],
            Height=prepared.size[1],
            Filter=Name.DCTDecode if prepared.jpeg else Name.FlateDecode,
        )
        if prepared.mode == "1":
            stream.ImageMask, stream.BitsPerComponent = True, 1
        else:
            stream.ColorSpace, stream.BitsPerComponent = SPACES[prepared.mode], 8
        if prepared.jpeg and prepared.mode == "CMYK":  # stored inverted, as Photoshop does
            stream.Decode = [1, 0] * 4
        if mask := prepared.mask:
            stream["/Mask" if mask.mode == "1" else "/SMask"] = self._image(mask)
        return stream
