"""Reads the pictures in Word's drawings, and reports charts, shapes and the like as left out."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from pipeline.source.context import excerpt
from pipeline.support.lengths import EMU_PER_POINT
from pipeline.tools.importer.document import ImportedDocument, Picture
from pipeline.tools.importer.limits import whole
from pipeline.tools.importer.pictures import ImportedPictures
from pipeline.tools.importer.word.package import Link, Package

_UNREAD = {
    "chart": "a chart; ask for its figures, or for a picture of it",
    "relIds": "a SmartArt diagram; ask for a picture of it",
    "contentPart": "handwriting",
}


def elements_of(drawing: Element) -> Iterator[Element]:
    """Yield a drawing's elements, down to its text boxes but not within them."""
    for child in drawing:
        yield child
        if child.tag != "w_txbxContent":
            yield from elements_of(child)


def is_rule(drawing: Element) -> bool:
    return any(element.get("hr") == "t" for element in elements_of(drawing))


class Drawings:
    def __init__(self, package: Package, document: ImportedDocument) -> None:
        self._package, self._document = package, document
        self._pictures = ImportedPictures(document)

    def pictures(self, drawing: Element, links: dict[str, Link], near: str) -> list[Picture]:
        """Return a drawing's pictures, and report all else in it but its text boxes."""
        elements = list(elements_of(drawing))
        first = {element.tag: element for element in reversed(elements)}
        images = [element for element in elements if element.tag in ("blip", "a_blip", "imagedata")]
        if unread := [what for tag, what in _UNREAD.items() if tag in first]:
            self._document.leave_out(unread[0], near)
        elif "OLEObject" in first:
            program = excerpt(first["OLEObject"].get("ProgID", "another program"))
            what = "an equation" if "equation" in program.lower() else "an embedded object"
            self._document.leave_out(f"{what} ({program})", near)
        elif "textpath" in first:
            self._document.leave_out(f'WordArt: "{first["textpath"].get("string", "")}"', near)
        elif not (images or "w_txbxContent" in first or is_rule(drawing)):
            self._document.leave_out("a shape drawn in Word; ask for a picture of it", near)
        elif first.keys() & {"wgp", "wpc", "group"}:
            self._document.changed("a group of shapes gave only its pictures and words", near)
        crops = (side for crop in elements if crop.tag == "a_srcRect" for side in crop.items())
        if any(whole(share, 0) for _, share in crops):
            self._document.changed("a picture that was cropped in Word is given whole", near)
        taken = (self._picture(image, first, links, near) for image in images)
        return [picture for picture in taken if picture]

    def _picture(
        self, image: Element, first: dict[str, Element], links: dict[str, Link], near: str
    ) -> Picture | None:
        """Load one picture. `first` is the drawing's first element of each tag."""
        link = links.get(image.get("r_embed") or image.get("r_id") or image.get("r_link", ""))
        if link is None or link.is_external:
            name = f' ("{excerpt(link.target)}")' if link else ""
            self._document.leave_out(f"a picture that is linked, not in the file{name}", near)
            return None
        if not (data := self._package.file(link.target)):
            self._document.leave_out("a picture that is missing from the file", near)
            return None
        about, shape = first.get("docPr", image), first.get("shape", image)
        description = about.get("descr") or about.get("title") or shape.get("alt", "")
        height = whole(first.get("extent", image).get("cy"), 0, most=10**9) / EMU_PER_POINT
        if stated := re.search(r"height:(\d{1,4}(?:\.\d+)?)pt", shape.get("style", "")):
            height = float(stated[1])
        return self._pictures.take(data, description, height, near)
