"""A picture's size and inks. Its pixels are decoded only if they could break a rule."""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO
from typing import Any

from pikepdf import Pdf, Stream
from PIL import Image, ImageChops

from pipeline.preflight import objects
from pipeline.preflight.colour import BY_CHANNELS, INK_ROUNDING, Colour, ColourSpace, worst_of
from pipeline.preflight.functions import Spans, between
from pipeline.preflight.objects import LZW, MEGABYTE, DamageError, entry, filters, unpacked

MOST_SAMPLES = 320_000_000  # a CMYK spread at 600 ppi has 270 million
STRIP = 250_000  # pixels at a time, which keeps the work within the processor's cache
JPEG, JPEG_2000 = ("DCTDecode", "DCT"), "JPXDecode"
BILEVEL = ("CCITTFaxDecode", "CCF", "JBIG2Decode")
RAW_MODES = {1: ("1", "1"), 2: ("L", "L;2"), 4: ("L", "L;4"), 8: ("L", "L"), 16: ("L", "L;16B")}
UNREADABLE = (OSError, ValueError, SyntaxError, Image.DecompressionBombError)


@dataclass(frozen=True, slots=True)
class Picture:
    width: int
    height: int
    colour: Colour | None  # None for a stencil, which takes the fill colour
    soft_mask: bool


def read_picture(stream: Any, space: ColourSpace | None, ink_limit: int | None) -> Picture:
    """Read a picture. With no `ink_limit`, its colour tells only of its space.

    Total ink that is within the limit is not measured exactly.
    """
    width, height = _size(stream)
    if min(width, height) <= 0:
        raise DamageError("a picture has no size")
    masked = isinstance(entry(stream, "/SMask"), Stream) or bool(entry(stream, "/SMaskInData"))
    if entry(stream, "/ImageMask") is True:
        return Picture(width, height, None, masked)
    try:
        space = space or _own_space(stream)
        if ink_limit is not None and (space.base or space).plates:
            colour = _worst_colour(stream, space, ink_limit)
        else:
            colour = space.initial
    except UNREADABLE as error:
        raise DamageError("a picture's data is corrupt") from error
    return Picture(width, height, colour._replace(white=False), masked)


def features_of(stream: Any) -> list[str]:
    """What a picture or a form uses that some standard forbids."""
    masks = (entry(stream, key) for key in ("/Mask", "/SMask"))
    codings = {coding for part in (stream, *masks) for coding in filters(part)}
    found = {
        "JPEG 2000": JPEG_2000 in codings,
        "JBIG2 compression": "JBIG2Decode" in codings,
        "16-bit pictures": entry(stream, "/BitsPerComponent") == 16,
        "LZW compression": not LZW.isdisjoint(filters(stream)),
        "OPI": entry(stream, "/OPI") is not None,
        "art from other files": entry(stream, "/Ref") is not None,
    }
    return [feature for feature, used in found.items() if used]


def bands_of(stream: Any, channels: int | None, bits: int) -> list[Image.Image]:
    """Each channel's samples, at eight bits. JPEG 2000 may leave it to its data how many."""
    channels = channels or _own_space(stream).channels
    strips, inverted = _strips(stream, channels, bits)
    parts = list(strips)
    size = parts[0][0].width, sum(part[0].height for part in parts)
    bands = [
        Image.frombytes("L", size, b"".join(part[n].tobytes() for part in parts))
        for n in range(channels)
    ]
    return list(map(ImageChops.invert, bands)) if inverted else bands


def _size(stream: Any) -> tuple[int, int]:
    width, height = (int(objects.number(entry(stream, key))) for key in ("/Width", "/Height"))
    return width, height


def _own_space(stream: Any) -> ColourSpace:
    if JPEG_2000 not in filters(stream):
        raise DamageError("a picture has no colour space")
    mode = _opened(stream).mode
    return BY_CHANNELS[4 if mode == "CMYK" else 3 if mode.startswith("RGB") else 1]


def _worst_colour(stream: Any, space: ColourSpace, ink_limit: int) -> Colour:
    spans = objects.pairs(entry(stream, "/Decode"))
    bits = int(objects.number(entry(stream, "/BitsPerComponent"), 8))
    if bits not in RAW_MODES:
        raise DamageError("a picture's data is corrupt")
    if len(spans) != space.channels:
        spans = [(0, (1 << bits) - 1 if space.base else 1)] * space.channels
    if any(coding in BILEVEL for coding in filters(stream)):
        return worst_of(space.colour([end]) for end in spans[0])
    strips, inverted = _strips(stream, space.channels, bits)
    if inverted:
        spans = [(high, low) for low, high in spans]
    if space.channels == 1:
        levels = {level for (band,) in strips for level, n in enumerate(band.histogram()) if n}
        tones = (between(spans[0], level / 255) for level in levels)
        return worst_of(space.colour([round(tone, 4)]) for tone in tones)
    return _heaviest(strips, space, spans, ink_limit)


def _heaviest(
    strips: Iterator[list[Image.Image]], space: ColourSpace, spans: Spans, ink_limit: int
) -> Colour:
    tables = [
        [max(0, min(255, round(255 * between(span, level / 255)))) for level in range(256)]
        for span in spans
    ]
    most, coloured = int(2.55 * (ink_limit + INK_ROUNDING)), False
    for bands in strips:
        plates = [
            (plate, band if span == (0, 1) else band.point(table))
            for plate, band, span, table in zip(space.plates, bands, spans, tables, strict=True)
            if plate != "None"
        ]
        coloured = coloured or any(_peak(band) > 1 for plate, band in plates if plate != "Black")
        most = _greatest_sum([band for _, band in plates], most)
    return space.initial._replace(total=most / 2.55, coloured=coloured, rich_black=False)


def _peak(band: Image.Image) -> int:
    return int(band.getextrema()[1])  # type: ignore[arg-type]


def _greatest_sum(bands: list[Image.Image], known: int) -> int:
    """The greatest sum of any pixel's inks, or else the greatest known already."""
    if len(bands) == 4:  # a quick mean, each halving of which may round down, clears most strips
        halves = ImageChops.add(bands[0], bands[1], 2), ImageChops.add(bands[2], bands[3], 2)
        if 4 * (_peak(ImageChops.add(*halves, 2)) + 1) <= known:
            return known
    # Pillow adds in eight bits. So pour the bands into a row of bytes, each spilling into the
    # next when it is full: the pixel that gets furthest along the row is the heaviest.
    row: list[Image.Image] = []
    for spill in bands:
        for place, held in enumerate(row):
            row[place], spill = ImageChops.add(held, spill), ImageChops.add(held, spill, 1, -255)
        row.append(spill)
    return max(known, sum(map(_peak, row)))


def _strips(stream: Any, channels: int, bits: int) -> tuple[Iterator[list[Image.Image]], bool]:
    """Each strip's bands, and whether Pillow has inverted them."""
    codings = filters(stream)
    if codings and codings[-1] in (*JPEG, JPEG_2000):
        image = _opened(stream)
        _bound(*image.size, channels)
        if len(image.getbands()) < channels:
            raise DamageError("a picture does not fit its colour space")
        if image.mode.startswith("I"):
            image = image.convert("I").point(lambda level: level / 257).convert("L")
        rows = max(1, STRIP // image.width)
        boxes = (
            (0, top, image.width, min(image.height, top + rows))
            for top in range(0, image.height, rows)
        )
        strips = (list(image.crop(box).split()[:channels]) for box in boxes)
        return strips, image.format == "JPEG" and image.mode == "CMYK"
    return _raw_strips(stream, channels, bits), False


def _raw_strips(stream: Any, channels: int, bits: int) -> Iterator[list[Image.Image]]:
    width, height = _size(stream)
    _bound(width, height, channels * max(1, bits // 8))
    stride = (width * channels * bits + 7) // 8
    data = unpacked(stream, (stride + 1) * height + MEGABYTE)
    if len(data) < stride * height:
        raise DamageError("a picture's data is cut short")
    mode, raw_mode = RAW_MODES[bits]
    step = max(1, STRIP // width)
    for top in range(0, height, step):
        rows = min(step, height - top)
        part = data[top * stride : (top + rows) * stride]
        if bits != 8:
            size = (width * channels, rows)
            part = Image.frombytes(mode, size, part, "raw", raw_mode).convert("L").tobytes()
        if channels == 4:
            yield list(Image.frombytes("CMYK", (width, rows), part).split())
        else:
            yield [Image.frombytes("L", (width, rows), part[n::channels]) for n in range(channels)]


def _bound(width: int, height: int, depth: int) -> None:
    if width * height * depth > MOST_SAMPLES:
        raise DamageError(f"a picture of {width} × {height} pixels is too large to inspect")


def _opened(stream: Any) -> Image.Image:
    data = stream.read_raw_bytes()
    if wrappings := objects.members(stream.Filter)[:-1]:
        with Pdf.new() as scratch:
            data = unpacked(scratch.make_stream(data, Filter=wrappings), MOST_SAMPLES)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return Image.open(BytesIO(data), formats=("JPEG", "JPEG2000"))
