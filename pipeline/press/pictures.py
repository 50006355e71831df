"""Embeds a photograph or a supplied PDF, upright and in sRGB, so that it fills the unit square."""

import zlib
from io import BytesIO
from typing import TYPE_CHECKING

from pikepdf import Dictionary, Matrix, Name, Object, Pdf, PdfError, Rectangle

from pipeline.pictures import ORIENTATION, PictureError, kind_of, open_pdf, open_raster

if TYPE_CHECKING:
    from PIL.Image import Image

JPEG_QUALITY = 92
SPACES = {"L": Name.DeviceGray, "RGB": Name.DeviceRGB}


def embed(pdf: Pdf, data: bytes, sources: list[Pdf]) -> Object:
    """`sources` collects the supplied PDFs, which must stay open until ours is written."""
    if kind_of(data) == "pdf":
        sources.append(open_pdf(data))
        return _page(pdf, sources[-1])
    try:
        return _raster(pdf, open_raster(data), data)
    except (OSError, ValueError, SyntaxError) as error:
        raise PictureError("it is damaged") from error


def _page(pdf: Pdf, source: Pdf) -> Object:
    """The trim of the supplied page is the square; its bleed, if it has any, lies outside."""
    page = source.pages[0]
    try:
        source.flatten_annotations("print")
        form = pdf.copy_foreign(page.as_form_xobject(handle_transformations=False))
        form.write(form.read_bytes())
    except PdfError as error:
        raise PictureError("it is a damaged PDF") from error
    form.BBox = [float(edge) for edge in page.bleedbox.as_list()]
    turn = Matrix().rotated(-page.rotation)
    trim = turn.transform(Rectangle(*map(float, page.trimbox.as_list())))
    fit = Matrix().scaled(1 / trim.width, 1 / trim.height).translated(-trim.llx, -trim.lly)
    # A PDF number keeps six decimal places, too few for such a small scale on its own.
    form.Matrix = (turn @ fit @ Matrix().scaled(1000, 1000)).as_array()
    return pdf.make_stream(
        b"0.001 0 0 0.001 0 0 cm /Page Do",
        Type=Name.XObject,
        Subtype=Name.Form,
        BBox=[-1, -1, 2, 2],
        Resources=Dictionary(XObject=Dictionary(Page=form)),
    )


def _raster(pdf: Pdf, image: "Image", data: bytes) -> Object:
    from PIL import ImageOps

    lossy = image.format in ("JPEG", "MPO")
    upright = image.getexif().get(ORIENTATION, 1) == 1
    if image.format == "JPEG" and upright and image.mode in SPACES and _is_srgb(image):
        return _stream(pdf, image.size, image.mode, data, Name.DCTDecode)
    colour, alpha = _in_srgb(ImageOps.exif_transpose(image))
    if lossy:
        colour.save(packed := BytesIO(), "JPEG", quality=JPEG_QUALITY)
        return _stream(pdf, colour.size, colour.mode, packed.getvalue(), Name.DCTDecode)
    stream = _lossless(pdf, colour)
    if alpha:
        stream.SMask = _lossless(pdf, alpha)
    return stream


def _is_srgb(image: "Image") -> bool:
    profile = image.info.get("icc_profile")
    return not profile or b"sRGB" in profile or "sRGB".encode("utf-16-be") in profile


def _in_srgb(image: "Image") -> "tuple[Image, Image | None]":
    from PIL import ImageCms

    profile = None if _is_srgb(image) else image.info["icc_profile"]
    alpha = None
    if image.mode.startswith("I"):  # converting sixteen bits would clip them
        image = image.convert("I").point(lambda value: value / 257).convert("L")
    elif image.has_transparency_data:
        image = image.convert("RGBA")
        alpha = image.getchannel("A")
        alpha = None if alpha.getextrema() == (255, 255) else alpha
    if image.mode != "CMYK":
        image = image.convert("L" if image.mode in ("1", "L", "F") else "RGB")
    if profile:
        try:
            srgb = ImageCms.createProfile("sRGB")
            image = (
                ImageCms.profileToProfile(image, BytesIO(profile), srgb, outputMode="RGB") or image
            )
        except ImageCms.PyCMSError:
            pass  # a profile for another colour space describes nothing
    return (image if image.mode in SPACES else image.convert("RGB")), alpha


def _lossless(pdf: Pdf, image: "Image") -> Object:
    return _stream(pdf, image.size, image.mode, zlib.compress(image.tobytes()), Name.FlateDecode)


def _stream(pdf: Pdf, size: tuple[int, int], mode: str, data: bytes, codec: Name) -> Object:
    return pdf.make_stream(
        data,
        Type=Name.XObject,
        Subtype=Name.Image,
        Width=size[0],
        Height=size[1],
        ColorSpace=SPACES[mode],
        BitsPerComponent=8,
        Filter=codec,
    )
