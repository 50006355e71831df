"""Tells raster pictures, PDFs and SVGs apart, opens them within limits, and measures them."""

import warnings
from contextlib import suppress
from io import BytesIO
from math import inf
from typing import TYPE_CHECKING, Literal
from xml.etree import ElementTree

from pipeline.pictures.errors import PictureError
from pipeline.pictures.svg import open_svg, pixels
from pipeline.support import reads
from pipeline.support.interpreter import Patch

if TYPE_CHECKING:
    from pikepdf import Page, Pdf, Rectangle
    from PIL.Image import Image

RASTER_FORMATS = ("JPEG", "PNG", "TIFF", "WEBP", "GIF", "BMP", "AVIF")
# What the decoders raise for a damaged file.
DECODING_ERRORS = (OSError, ValueError, SyntaxError, EOFError, RuntimeError)
ORIENTATION = 0x0112
MAX_PIXELS = 120_000_000  # a spread at 600 ppi has 70 million
MAX_SIDE = 65_000  # JPEG can hold no more
_turned_pngs: dict[str, bool] = {}  # by digest


def kind_of(data: bytes) -> Literal["pdf", "svg", "raster"]:
    start = data[:1024].lstrip(b"\xef\xbb\xbf \t\r\n")
    if start.startswith(b"%PDF-"):
        return "pdf"
    return "svg" if start.startswith((b"<", b"\xff\xfe<", b"\xfe\xff\0<")) else "raster"


def refusing_truncated_files() -> Patch:
    """The patch that restores Pillow's default, which any import of WeasyPrint overturns."""
    from PIL import ImageFile

    return vars(ImageFile), "LOAD_TRUNCATED_IMAGES", False


def open_raster(data: bytes) -> "Image":
    """Open a raster picture without decoding it, and refuse one with too many pixels."""
    from PIL import Image

    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            if data[4:8] == b"ftyp" and b"avi" not in data[8:32]:  # AVIF has the same container
                from pi_heif import HeifImageFile

                image: Image.Image = HeifImageFile(BytesIO(data))
            else:
                image = Image.open(BytesIO(data), formats=RASTER_FORMATS)
    except ModuleNotFoundError as error:  # pi-heif has no wheel for a later one
        raise PictureError("HEIC is read only with Python 3.14 or earlier") from error
    except Image.DecompressionBombError as error:
        raise _too_many_pixels() from error
    except DECODING_ERRORS as error:
        raise PictureError("it is damaged, or not a picture") from error
    if image.width * image.height > MAX_PIXELS or max(image.size) > MAX_SIDE:
        raise _too_many_pixels()
    return image


def is_turned(image: "Image") -> bool:
    """Whether a picture's `size` has width and height exchanged. Pillow turns a TIFF's itself."""
    sideways = image.getexif().get(ORIENTATION) in (5, 6, 7, 8)
    if image.format == "TIFF":  # unless only its XMP says which way is up
        return sideways and ORIENTATION not in getattr(image, "tag_v2", ())
    return sideways


def _too_many_pixels() -> PictureError:
    message = f"it may have {MAX_PIXELS // 10**6} million pixels at most, and {MAX_SIDE:,} a side"
    return PictureError(message, "Scale it down: 300 pixels to the printed inch are enough.")


def check_complete(data: bytes) -> None:
    """Refuse a raster file that was cut short, as cheaply as its format allows."""
    image = open_raster(data)
    try:
        if image.format == "PNG":
            image.verify()
        else:
            image.draft(image.mode, (1, 1))
            image.load()
    except DECODING_ERRORS as error:
        raise PictureError("it is damaged") from error


def in_srgb(data: bytes, most: int | None = None) -> "Image":
    """A raster picture the right way up, as RGB or RGBA, with at `most` so many pixels a side."""
    from PIL import ImageCms, ImageOps

    image = open_raster(data)
    if most:
        image.draft(image.mode, (most, most))
    image = ImageOps.exif_transpose(image)
    if image.mode.startswith("I"):  # sixteen bits of grey, which convert would clip
        image = image.convert("I").point(lambda level: level / 257)
    if (profile := image.info.get("icc_profile")) and not image.has_transparency_data:
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            converted = ImageCms.profileToProfile(image, BytesIO(profile), srgb, outputMode="RGB")
            image = converted or image
    image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    if most:
        image.thumbnail((most, most))
    return image


def on_white(image: "Image") -> "Image":
    """A picture as it looks on paper, in RGB."""
    from PIL import Image

    paper = Image.new("RGBA", image.size, "white")
    return Image.alpha_composite(paper, image.convert("RGBA")).convert("RGB")


def open_pdf(data: bytes) -> "Pdf":
    """Open a supplied PDF, which must have one page."""
    pdf = _open_pages(data)
    if len(pdf.pages) != 1:
        raise PictureError(f"it has {len(pdf.pages)} pages, and must have one")
    return pdf


def page_count(data: bytes) -> int:
    """The pages of a PDF. Any other picture is one."""
    if kind_of(data) != "pdf":
        return 1
    with _open_pages(data) as pdf:
        return len(pdf.pages)


def page_of(data: bytes, number: int) -> bytes:
    """One page of a PDF, counted from 1, as a file of its own."""
    import pikepdf

    with _open_pages(data) as pdf:
        try:
            del pdf.pages[number:]
            del pdf.pages[: number - 1]
            pdf.save(alone := BytesIO(), static_id=True, fix_metadata_version=False)
        except pikepdf.PdfError as error:
            raise PictureError("it is a damaged PDF") from error
    return alone.getvalue()


def _open_pages(data: bytes) -> "Pdf":
    import pikepdf

    try:
        return pikepdf.open(BytesIO(data))
    except pikepdf.PasswordError as error:
        raise PictureError("it is locked with a password") from error
    except pikepdf.PdfError as error:
        raise PictureError("it is a damaged PDF") from error


def rotation(page: "Page") -> int:
    """The degrees by which a page is turned clockwise. Macs' pikepdf has no `Page.rotation`."""
    degrees: object = page.obj.get("/Rotate")
    return degrees % 360 if type(degrees) is int else 0


def page_boxes(page: "Page") -> tuple["Rectangle", "Rectangle", float]:
    """A page's trim and bleed boxes, cut to the paper, and the points in one of their units."""
    from pikepdf import Rectangle

    # PDF/X lets an ArtBox stand for the TrimBox. Without a BleedBox, it may only bound the ink.
    by_art = "/TrimBox" not in page.obj and "/BleedBox" in page.obj
    try:
        paper = Rectangle(page.mediabox)
        trim = Rectangle(page.artbox if by_art else page.trimbox) & paper
        bleed = Rectangle(page.bleedbox) & paper
        return trim, bleed if trim <= bleed else trim, float(page.obj.get("/UserUnit", 1))
    except (TypeError, ValueError) as error:
        raise PictureError("it has no size") from error


def bleed_of(data: bytes) -> float:
    """How far a PDF reaches beyond its trim on every side, in points."""
    with open_pdf(data) as pdf:
        trim, bleed, unit = page_boxes(pdf.pages[0])
    return unit * min(
        trim.llx - bleed.llx, trim.lly - bleed.lly, bleed.urx - trim.urx, bleed.ury - trim.ury
    )


def size_of(data: bytes) -> tuple[float, float]:
    """A picture's width and height, the right way up. The units differ with its kind."""
    match kind_of(data):
        case "pdf":
            with open_pdf(data) as pdf:
                trim, _, unit = page_boxes(pdf.pages[0])
                size, turned = (trim.width * unit, trim.height * unit), rotation(pdf.pages[0]) % 180
        case "svg":
            return svg_size(open_svg(data))
        case "raster":
            image = open_raster(data)
            try:
                size, turned = image.size, _is_file_turned(image, data)
            except DECODING_ERRORS as error:
                raise PictureError("it is damaged") from error
    return _checked_size(*reversed(size)) if turned else _checked_size(*size)


def _is_file_turned(image: "Image", data: bytes) -> bool:
    """A PNG's answer is kept, since Pillow decodes all its pixels to look for EXIF after them."""
    if image.format != "PNG":
        return is_turned(image)
    if (key := reads.digest(data)) not in _turned_pngs:
        _turned_pngs[key] = is_turned(image)
    return _turned_pngs[key]


def _checked_size(width: float, height: float) -> tuple[float, float]:
    if not (0 < width < inf and 0 < height < inf and 1 / MAX_SIDE <= width / height <= MAX_SIDE):
        raise PictureError("it has no size")
    return width, height


def svg_size(tree: ElementTree.Element) -> tuple[float, float]:
    """An SVG's width and height in pixels, or else in the units of its viewBox."""
    stated = [tree.get(key, "") for key in ("width", "height")]
    for lengths in (stated, tree.get("viewBox", "").replace(",", " ").split()[2:]):
        try:
            width, height = map(pixels, lengths)
        except ValueError:
            continue
        return _checked_size(width, height)
    raise PictureError("it states neither a viewBox nor a width and height")
