"""Opening the picture files that editors supply, and saying why one cannot be used."""

import warnings
from io import BytesIO
from math import inf
from typing import TYPE_CHECKING, Literal
from xml.etree import ElementTree

if TYPE_CHECKING:
    from pikepdf import Pdf
    from PIL.Image import Image

RASTER_FORMATS = ("JPEG", "PNG", "TIFF", "WEBP", "GIF", "BMP")
HINT = "Save it again as JPEG, PNG, TIFF, WebP, SVG or PDF."
ORIENTATION = 0x0112


class PictureError(Exception):
    """The message completes the sentence "the picture cannot be used: ..."."""


def kind_of(data: bytes) -> Literal["pdf", "svg", "raster"]:
    start = data[:1024].lstrip(b"\xef\xbb\xbf \t\r\n")
    if start.startswith(b"%PDF-"):
        return "pdf"
    return "svg" if start.startswith((b"<", b"\xff\xfe<", b"\xfe\xff\0<")) else "raster"


def open_raster(data: bytes) -> "Image":
    from PIL import Image

    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return Image.open(BytesIO(data), formats=RASTER_FORMATS)
    except Image.DecompressionBombError as error:
        raise PictureError("it has too many pixels") from error
    except (OSError, ValueError, SyntaxError) as error:
        raise PictureError("it is damaged, or not a picture") from error


def prove_whole(data: bytes) -> None:
    """Find a file that was cut short, as cheaply as its format allows."""
    image = open_raster(data)
    try:
        if image.format == "PNG":
            image.verify()
        else:
            image.draft(image.mode, (1, 1))
            image.load()
    except (OSError, ValueError, SyntaxError) as error:
        raise PictureError("it is damaged") from error


def open_pdf(data: bytes) -> "Pdf":
    import pikepdf

    try:
        pdf = pikepdf.open(BytesIO(data))
    except pikepdf.PasswordError as error:
        raise PictureError("it is locked with a password") from error
    except pikepdf.PdfError as error:
        raise PictureError("it is a damaged PDF") from error
    if len(pdf.pages) != 1:
        raise PictureError(f"it has {len(pdf.pages)} pages, and must have one")
    return pdf


def open_svg(data: bytes) -> ElementTree.Element:
    try:
        tree = ElementTree.fromstring(data)
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise PictureError(f"it is not well-formed SVG ({error})") from error
    if tree.tag.rpartition("}")[2] != "svg":
        raise PictureError("it is not a picture")
    for use in tree.iterfind(".//{*}use"):
        target = next((value for key, value in use.items() if key.endswith("href")), "#")
        if not target.startswith("#"):
            raise PictureError(f'it borrows a shape from another file, "{target[:60]}"')
    return tree


def size_of(data: bytes) -> tuple[float, float]:
    """Width and height as it should be seen; only their ratio means the same for every kind."""
    match kind_of(data):
        case "pdf":
            with open_pdf(data) as pdf:
                left, bottom, right, top = map(float, pdf.pages[0].trimbox.as_list())
                size, turned = (abs(right - left), abs(top - bottom)), pdf.pages[0].rotation % 180
        case "svg":
            size, turned = _svg_size(open_svg(data)), False
        case "raster":
            image = open_raster(data)
            try:
                size, turned = image.size, image.getexif().get(ORIENTATION) in (5, 6, 7, 8)
            except (OSError, ValueError, SyntaxError) as error:
                raise PictureError("it is damaged") from error
    if not all(0 < length < inf for length in size):
        raise PictureError("it has no size")
    return (size[1], size[0]) if turned else size


def _svg_size(tree: ElementTree.Element) -> tuple[float, float]:
    stated = [tree.get(key, "").rstrip("ptxincm") for key in ("width", "height")]
    for lengths in (stated, tree.get("viewBox", "").replace(",", " ").split()[2:]):
        try:
            width, height = map(float, lengths)
        except ValueError:
            continue
        return width, height
    raise PictureError("it states neither a viewBox nor a width and height")
