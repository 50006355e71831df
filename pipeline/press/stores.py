"""Makes the PDF object for each font and resource that fragments name, once for the issue."""

from collections.abc import Iterable

from pikepdf import Dictionary, Object, Pdf

from pipeline.diagnostics import Place, Report
from pipeline.faces import Face
from pipeline.model.copy import HouseStyle
from pipeline.model.galley import FONT_NAME, RESOURCE_NAME, Galley, Resource
from pipeline.pictures import HINT, PictureError
from pipeline.press import fonts, pictures

CATEGORIES = {
    "form": "/XObject",
    "picture": "/XObject",
    "pattern": "/Pattern",
    "shading": "/Shading",
    "state": "/ExtGState",
}


class Stores:
    def __init__(self, pdf: Pdf, galleys: Iterable[Galley], style: HouseStyle, report: Report):
        self.pdf, self.style, self.report = pdf, style, report
        self._resources: dict[str, Resource] = {}
        self._glyphs: dict[str, dict[int, str]] = {}
        for galley in galleys:
            self._resources |= galley.resources
            for font, glyphs in galley.glyphs.items():
                self._glyphs[font] = glyphs | self._glyphs.get(font, {})
        self._faces = {face.name: face for face in map(Face.at, style.fonts)}
        self._made: dict[str, Object] = {}
        self._sources: list[Pdf] = []

    def for_content(self, ops: bytes) -> Dictionary:
        """The resource dictionary that a content stream needs."""
        found: dict[str, dict[str, Object]] = {}
        for name in map(bytes.decode, sorted(set(FONT_NAME.findall(ops)))):
            if name not in self._made:
                self._made[name] = fonts.embed(self.pdf, self._faces[name], self._glyphs[name])
            found.setdefault("/Font", {})[f"/{name}"] = self._made[name]
        for name in map(bytes.decode, sorted(set(RESOURCE_NAME.findall(ops)))):
            category = CATEGORIES[self._resources[name].kind]
            found.setdefault(category, {})[f"/{name}"] = self._object(name)
        return Dictionary(found)

    def _object(self, name: str) -> Object:
        if name not in self._made:
            self._made[name] = self._make(self._resources[name])
        return self._made[name]

    def _make(self, resource: Resource) -> Object:
        if resource.kind == "picture":
            return self._picture(resource)
        head = Object.parse(resource.head)
        if resource.kind in ("form", "pattern"):
            head.Resources = self.for_content(resource.data)
            return self.pdf.make_stream(resource.data, head)
        if resource.mask:
            head.SMask.G = self._object(resource.mask)
        return self.pdf.make_indirect(head)

    def _picture(self, resource: Resource) -> Object:
        path = self.style.locate(resource.file)
        try:
            return pictures.embed(
                self.pdf, path.read_bytes() if path else resource.data, self._sources
            )
        except PictureError as error:
            message = f"this picture cannot be used: {error}"
            self.report.error("bad-picture", Place(resource.file or "(in an SVG)"), message, HINT)
            return self.pdf.make_stream(b"")
