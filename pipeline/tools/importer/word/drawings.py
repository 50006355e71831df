"""Reads the pictures in Word's drawings, and reports charts, shapes and the like as left out."""

import re
from collections.abc import Iterator
from io import BytesIO
from typing import NamedTuple
from xml.etree.ElementTree import Element

from PIL.Image import Transpose

from pipeline.pictures import open_raster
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
MIRROR, QUARTER = Transpose.FLIP_LEFT_RIGHT, Transpose.ROTATE_270  # which is clockwise
_SIDES = ("left", "top", "right", "bottom")
# In VML, a number that ends in "f" or "fd" counts 65,536ths.
_VML_TURN = re.compile(r"rotation:(-?\d{1,9}(?:\.\d+)?)(fd)?")
_VML_SHARE = re.compile(r"(\d{0,6}\.?\d{1,9})(f)?")


class Pose(NamedTuple):
    """How Word shows a picture: it is trimmed, then flipped, and then turned clockwise."""

    degrees: float
    mirrored: bool
    inverted: bool
    trims: list[float]  # the share that is cut from the left, top, right and bottom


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
        self._turned: dict[tuple[object, ...], tuple[bytes, str]] = {}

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
        frames = {image: pic for pic in elements if pic.tag == "pic" for image in pic.iter()}
        taken = (self._picture(i, frames.get(i, drawing), first, links, near) for i in images)
        return [picture for picture in taken if picture]

    def _picture(
        self,
        image: Element,
        frame: Element,
        first: dict[str, Element],
        links: dict[str, Link],
        near: str,
    ) -> Picture | None:
        """Load the picture in a frame. `first` is the drawing's first element of each tag."""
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
        if picture := self._pictures.take(data, description, height, near):
            self._pose(picture, _pose_of(image, frame, shape.get("style", "")), near)
        return picture

    def _pose(self, picture: Picture, pose: Pose, near: str) -> None:
        """Turn and crop a picture as Word showed it. The crop is an option, so it can be undone."""
        quarters, rest = divmod(round(pose.degrees) + 45, 90)
        # To flip it upside down is to mirror it, and turn it half round.
        steps = [MIRROR] * (pose.mirrored != pose.inverted)
        steps += [QUARTER] * ((quarters + 2 * pose.inverted) % 4)
        if rest != 45 or (steps and picture.suffix in (".svg", ".pdf")):
            self._document.changed("a picture that was at an angle in Word is set straight", near)
        left, top, right, bottom = pose.trims
        if steps and picture.suffix not in (".svg", ".pdf"):
            key = (picture.data, *steps)
            self._turned[key] = self._turned.get(key) or _transposed(picture.data, steps)
            picture.data, picture.suffix = self._turned[key]
            self._document.changed("a picture was turned or mirrored, as it was in Word", near)
            for step in steps:
                trims = (right, top, left, bottom) if step == MIRROR else (bottom, left, top, right)
                left, top, right, bottom = trims
        if max(left + right, top + bottom) > 0.97:
            self._document.changed("a picture that was cropped to a sliver is given whole", near)
        elif any(pose.trims):
            edges = (left, top, 1 - right, 1 - bottom)
            picture.options["crop"] = '"{}"'.format(" ".join(f"{e * 100:.4g}%" for e in edges))
            self._document.changed("a picture that was cropped in Word has a crop option", near)


def _pose_of(image: Element, frame: Element, style: str) -> Pose:
    """Read how a picture is shown, from DrawingML or from the older VML and its `style`."""
    if image.tag == "imagedata":
        turn, flip = _VML_TURN.search(style), "".join(re.findall(r"flip:([xy ]+)", style))
        degrees = float(turn[1]) / (65_536 if turn[2] else 1) if turn else 0
        found = (_VML_SHARE.fullmatch(image.get(f"crop{side}", "")) for side in _SIDES)
        trims = [float(share[1]) / (65_536 if share[2] else 1) if share else 0 for share in found]
        return Pose(degrees, "x" in flip, "y" in flip, trims)
    form, crop = (next(frame.iter(tag), image) for tag in ("a_xfrm", "a_srcRect"))
    mirrored, inverted = (form.get(flip) in ("1", "true") for flip in ("flipH", "flipV"))
    trims = [whole(crop.get(side[0]), 0, most=100_000) / 100_000 for side in _SIDES]
    trims = [round(trim, 3) for trim in trims]
    return Pose(whole(form.get("rot"), 0, -(10**9), 10**9) / 60_000, mirrored, inverted, trims)


def _transposed(data: bytes, steps: list[Transpose]) -> tuple[bytes, str]:
    """A picture's new file and its ending. Word turns the stored pixels, whatever EXIF says."""
    image = original = open_raster(data)
    for step in steps:
        image = image.transpose(step)
    if original.format in ("JPEG", "MPO"):
        kind, suffix = "JPEG", ".jpg"
    else:
        is_common = image.mode in ("1", "L", "LA", "P", "RGB", "RGBA")
        kind, suffix = ("PNG", ".png") if is_common else ("TIFF", ".tif")
    image.info.pop("xmp", None)  # which may state an orientation too
    more = {"quality": 95, "subsampling": 0} if kind == "JPEG" else {}
    image.save(packed := BytesIO(), kind, icc_profile=original.info.get("icc_profile"), **more)
    return packed.getvalue(), suffix
