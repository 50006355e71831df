"""Makes a picture ready for one edition: upright, in its colours, no larger than is needed.

A JPEG that needs no change is embedded as it is. Any other picture is turned upright, scaled down
if it has far more pixels than its size on the page needs, parted from its transparency, and
converted through ICC profiles. A grey one goes on the black plate alone. Photographs are saved as
JPEG, and flat artwork without loss. JPEG can push dark edges over the ink limit, so a CMYK one is
decoded again and checked; if it is over, it is made with more headroom, and at last without loss.
"""

import sys
import zlib
from collections.abc import Iterator
from io import BytesIO
from math import ceil

from msgspec import Struct
from PIL import Image, ImageChops, ImageMath, ImageOps

from pipeline.model.printer import Printer
from pipeline.pictures import (
    DECODING_ERRORS,
    ORIENTATION,
    PictureError,
    check_complete,
    is_turned,
    open_raster,
    size_of,
)
from pipeline.press import profiles
from pipeline.support import reads
from pipeline.support.lengths import POINTS_PER_INCH

OVERSIZE = 1.4  # times the resolution wanted; a smaller picture is left alone
FLAT_COLOURS = 1024  # a picture with no more than these is artwork: it needs finer, exact pixels
SCREEN_QUALITY, PRESS_QUALITY = 85, 93
SOFT_EDGES = 0.08  # the share of half-clear pixels beyond which they are more than an outline
# JPEG overshoots at an edge, so dark areas are held this far under the limit, in percent.
HEADROOM = (4, 12, 24)
STRIP = 32  # rows: sums of so few stay in the processor's cache, and take a third of the time


class PreparedImage(Struct, frozen=True):
    """A picture's compressed pixels, ready to embed."""

    size: tuple[int, int]
    mode: str
    jpeg: bool
    data: bytes
    mask: "PreparedImage | None" = None  # in mode "1" it is a stencil, which is not transparency
    caveat: str = ""  # what a page lost in being made this picture


def prepare(data: bytes, placed: tuple[float, float] | None, printer: Printer) -> PreparedImage:
    """Convert a picture file. `placed` is its size on the page in points, if that is known."""
    try:
        image = open_raster(data)
        lossy = image.format in ("JPEG", "MPO")
        scale = _scale_needed(size_of(data), placed, printer.resolution)
        is_ready = lossy and scale == 1 and _is_ready(image, printer)
        if is_ready or image.format == "PNG":  # whose checksums its decoder passes over
            check_complete(data)
        if is_ready:
            return PreparedImage(image.size, image.mode, True, data)
        if not lossy and image.mode in ("1", "L", "P", "RGB", "RGBA") and _is_flat(image):
            scale = _scale_needed(size_of(data), placed, 2 * printer.resolution)
        return encoded(_upright(image, scale), printer, lossy)
    except DECODING_ERRORS as error:
        raise PictureError("it is damaged") from error


def encoded(image: Image.Image, printer: Printer, lossy: bool = False) -> PreparedImage:
    """An upright picture in the printer's colours and within the ink limit, compressed."""
    embedded, mask = image.info.get("icc_profile"), None
    if image.mode == "RGBA":
        image, mask = _split_alpha(image, hard=printer.standard == "x1a")
    lossy = lossy or not _is_flat(image)
    image = in_inks(image, embedded, printer)
    if image.mode != "CMYK":
        quality = PRESS_QUALITY if printer.bleed or printer.marks else SCREEN_QUALITY
        return _jpeg(image, quality, mask) if lossy else _lossless(image, mask)
    for headroom in HEADROOM if lossy else ():
        prepared = _jpeg(limited(image, printer.ink_limit - headroom), PRESS_QUALITY, mask)
        if most_ink(Image.open(BytesIO(prepared.data))) <= printer.ink_limit:
            return prepared
    return _lossless(limited(image, printer.ink_limit), mask)


def _scale_needed(
    pixels: tuple[float, float], placed: tuple[float, float] | None, resolution: int
) -> float:
    if not placed or not min(placed):
        return 1
    scale = max(
        length / POINTS_PER_INCH * resolution / has
        for length, has in zip(placed, pixels, strict=True)
    )
    return scale if scale * OVERSIZE < 1 else 1


def _is_ready(image: Image.Image, printer: Printer) -> bool:
    """Whether a JPEG can be embedded as it is."""
    suits = image.mode == "L" or (image.mode == "RGB" and printer.colour == "rgb")
    upright = image.getexif().get(ORIENTATION, 1) == 1
    plain = image.format == "JPEG" and profiles.is_srgb(image.info.get("icc_profile"))
    return suits and upright and plain


def _is_flat(image: Image.Image) -> bool:
    return image.getcolors(64 if image.mode == "L" else FLAT_COLOURS) is not None


def _upright(image: Image.Image, scale: float) -> Image.Image:
    """The picture turned as its EXIF says and scaled, in mode L, RGB, RGBA or CMYK."""
    size = (ceil(image.width * scale), ceil(image.height * scale))
    info, turned = image.info, is_turned(image)
    image.draft(image.mode, size)
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I"):  # converting sixteen bits would clip them
        image = image.convert("I").point(lambda value: value / 257).convert("L")
    elif image.has_transparency_data:
        image = image.convert("RGBA")
    elif image.mode not in ("CMYK", "RGB"):
        image = image.convert("L" if image.mode in ("1", "L", "F") else "RGB")
    if scale < 1:
        image = _resampled(image, size[::-1] if turned else size)
    image.info = {"icc_profile": info.get("icc_profile")}
    return image


def _resampled(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    """The picture at another size, by the Lanczos filter. Pillow's takes eight times as long."""
    if sys.version_info >= (3, 15):  # for which cykooz.resizer has no wheel
        return image.resize(size, Image.Resampling.LANCZOS)
    from cykooz_resizer import Resizer

    Resizer().resize_pil(image, smaller := Image.new(image.mode, size, None))
    return smaller


def _split_alpha(image: Image.Image, hard: bool) -> tuple[Image.Image, PreparedImage | None]:
    """A picture's colours and its mask. A `hard` mask is a stencil, for PDF/X-1a.

    An outline is then cut out, and soft edges, such as a shadow's, are blended with white.
    """
    colours, alpha = image.convert("RGB"), image.getchannel("A")
    if alpha.getextrema() == (255, 255):
        return colours, None
    if not hard:
        return colours, _lossless(alpha)
    threshold = 128
    if sum(alpha.histogram()[8:248]) > SOFT_EDGES * image.width * image.height:
        colours = Image.composite(colours, Image.new("RGB", image.size, "white"), alpha)
        threshold = 8
    stencil = alpha.point([255 * (level < threshold) for level in range(256)], "1")
    return colours, _lossless(stencil)


def in_inks(image: Image.Image, embedded: bytes | None, printer: Printer) -> Image.Image:
    """The picture in the printer's colour space, from its `embedded` profile or from sRGB."""
    to_srgb = None
    if embedded and not profiles.is_srgb(embedded):
        to_srgb = profiles.to_srgb(image.mode, embedded)
    if printer.colour == "cmyk" and not _is_grey(image):
        if image.mode == "CMYK" and (not to_srgb or embedded == reads.read_bytes(printer.profile)):
            return image
        source = embedded if to_srgb else None
        return profiles.to_press(printer.profile, image.mode, source).apply(image)
    image = to_srgb.apply(image) if to_srgb else image
    return image.convert("RGB" if printer.colour == "rgb" and not _is_grey(image) else "L")


def _is_grey(image: Image.Image) -> bool:
    """Whether a picture is black and white, however it was saved, and so needs one plate."""
    if image.mode != "RGB":
        return image.mode == "L"
    for _, strip in _strips(image):  # the first is enough for most
        red, green, blue = strip.split()
        if any(any(ImageChops.difference(green, other).histogram()[3:]) for other in (red, blue)):
            return False
    return True


def most_ink(image: Image.Image) -> float:
    """The greatest total ink of any pixel, in percent."""
    totals = (
        ImageMath.lambda_eval(lambda on: on["c"] + on["m"] + on["y"] + on["k"], **_plates(strip))
        for _, strip in _strips(image)
    )
    return max(float(total.getextrema()[1]) for total in totals) / 2.55


def limited(image: Image.Image, percent: float) -> Image.Image:
    """The picture within an ink limit. The three colours give way together, and black stays."""
    within = image
    for top, strip in _strips(image):
        if most_ink(strip) > percent:
            within = image.copy() if within is image else within
            within.paste(_lightened(strip, int(percent * 2.55)), (0, top))
    return within


def _lightened(image: Image.Image, most: int) -> Image.Image:
    plates = _plates(image)
    kept = ImageMath.lambda_eval(
        lambda on: on["min"]((most - on["k"]) * 1024 / (on["c"] + on["m"] + on["y"] + 1), 1024),
        **plates,
    )
    for name in "cmy":
        plates[name] = ImageMath.lambda_eval(
            lambda on: on["convert"](on["ink"] * on["kept"] / 1024, "L"),
            ink=plates[name],
            kept=kept,
        )
    return Image.merge("CMYK", list(plates.values()))


def _strips(image: Image.Image) -> Iterator[tuple[int, Image.Image]]:
    """The picture a few rows at a time, each strip with its top."""
    for top in range(0, image.height, STRIP):
        yield top, image.crop((0, top, image.width, min(top + STRIP, image.height)))


def _plates(image: Image.Image) -> dict[str, Image.Image]:
    return dict(zip("cmyk", image.split(), strict=True))


def _jpeg(image: Image.Image, quality: int, mask: PreparedImage | None) -> PreparedImage:
    coarse = 0 if quality == PRESS_QUALITY else 2
    image.save(packed := BytesIO(), "JPEG", quality=quality, subsampling=coarse, icc_profile=None)
    return PreparedImage(image.size, image.mode, True, packed.getvalue(), mask)


def _lossless(image: Image.Image, mask: PreparedImage | None = None) -> PreparedImage:
    return PreparedImage(image.size, image.mode, False, zlib.compress(image.tobytes()), mask)
