"""Makes PDFs such as advertisers send, and reads the inks from an edition's plates."""

import zlib
from functools import cache

import pikepdf
import uharfbuzz as hb
from pikepdf import Dictionary, Name
from PIL import ImageCms, ImageMath

from tests.preflight.support import Proof, parsed
from tests.press.ghostscript import plates
from tests.support import CHECKOUT

FONT = CHECKOUT / "fonts" / "SourceSans3-Bold.ttf"
SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
GROUND = [60, 0, 20, 0]


def plates_of(printed, page=1, dpi=72):
    return plates(printed.pdf, dpi, [page])[0]


def most_ink(page):
    named = dict(zip("cmyk", page, strict=True))
    total = ImageMath.lambda_eval(lambda on: on["c"] + on["m"] + on["y"] + on["k"], **named)
    return total.getextrema()[1] / 2.55


def inks_at(page, x, y, edge=33):
    return [round(plate.getpixel((x + edge, y + edge)) / 2.55) for plate in page]


@cache
def _ascii_font():
    """Its file and its widths. The whole font would be most of each ad, and of the time taken."""
    wanted, codes = hb.SubsetInput(), range(32, 127)
    wanted.unicode_set.update(codes)
    font = hb.Font(face := hb.subset(hb.Face(FONT.read_bytes()), wanted))
    return face.blob.data, [font.get_glyph_h_advance(font.get_nominal_glyph(c)) for c in codes]


class Advert(Proof):
    """A tint out to the bleed, crop marks beyond it, a black square and a line of type.

    It is drawn as it is seen, in points from the trim's bottom left, however the page is stored.
    The square is 20 to 60 points from the top and the left.
    """

    def __init__(self, size=(612, 792), bleed=9, origin=(30, 30), rotate=0, unit=1):
        super().__init__()
        del self.pdf.Root.OutputIntents
        (width, height), page = size, self.page
        self.size, self.bleed = size, bleed
        turn = pikepdf.Matrix().rotated(rotate) @ pikepdf.Matrix(1 / unit, 0, 0, 1 / unit, *origin)
        self.matrix = turn
        for box, reach in (("Trim", 0), ("Bleed", bleed), ("Media", 30)):
            area = pikepdf.Rectangle(-reach, -reach, width + reach, height + reach)
            page[f"/{box}Box"] = turn.transform(area).as_array()
        page.Rotate, page.UserUnit = rotate, unit
        descriptor = parsed("<< /Type /FontDescriptor /FontName /ABCDEF+Trial /Flags 32 >>")
        program, widths = _ascii_font()
        descriptor.FontFile2 = self.pdf.make_stream(program)
        keys = "/Type /Font /Subtype /TrueType /Encoding /WinAnsiEncoding /FirstChar 32"
        self.font("F", f"{keys} /LastChar 126", Widths=widths, FontDescriptor=descriptor)

    def tagged(self, profile=SRGB, channels=3):
        return pikepdf.Array([Name.ICCBased, self.pdf.make_stream(profile, N=channels)])

    def swatch(self, pixel, keys="", **more):
        """A picture of one colour, called /P, which is sharp at 40 points."""
        return self.picture(bytes(pixel) * 200 * 200, (200, 200), keys, **more)

    def annotate(self, content, flags, area=(100, 100, 140, 140)):
        look = self.stream(content, "/Subtype /Form /BBox [0 0 40 40]", Resources=Dictionary())
        rectangle = self.matrix.transform(pikepdf.Rectangle(*area)).as_array()
        note = Dictionary(Subtype=Name.Stamp, F=flags, Rect=rectangle, AP=Dictionary(N=look))
        self.page.Annots = [*self.page.get("/Annots", []), self.pdf.make_indirect(note)]
        return self

    def drawn(self, content=""):
        (width, height), bleed = self.size, self.bleed
        ops = f"""{self.matrix.encode().decode()} cm
            q 0.6 0 0.2 0 k {-bleed} {-bleed} {width + 2 * bleed} {height + 2 * bleed} re f
            0 0 0 1 K -30 0 m -12 0 l 0 -30 m 0 -12 l S
            0 0 0 1 k 20 {height - 60} 40 40 re f
            BT /F 24 Tf 80 {height - 50} Td (Advertised) Tj ET Q {content}"""
        packed = zlib.compress(ops.encode("latin-1"))
        self.page.Contents = self.stream(packed, "/Filter /FlateDecode")
        return self.saved(compress_streams=False)
