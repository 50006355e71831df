"""The proof-reader's pen: marks and small notes, painted over a finished page."""

from pikepdf import Dictionary, Name, Page, Pdf

from pipeline.press import fonts
from pipeline.support.faces import Face
from pipeline.support.resources import BUNDLED
from pipeline.tools.diff.colours import Colours
from pipeline.tools.diff.document import Box

Point = tuple[float, float]
SIZE, LEADING = 8, 10
FACES = {False: "SourceSans3-Regular.ttf", True: "SourceSans3-Bold.ttf"}  # by boldness
WASH = 0.25  # of the colour's strength


class MarkPainter:
    def __init__(self, pdf: Pdf, colours: Colours) -> None:
        self.pdf = pdf
        self._inks = {name: _numbers(*colour) for name, colour in colours.items()}
        self._faces = {bold: Face.at(BUNDLED / "fonts" / name) for bold, name in FACES.items()}
        self._glyphs: dict[bool, dict[int, str]] = {bold: {} for bold in FACES}
        self._fonts = pdf.make_indirect(Dictionary())
        self._ops: list[str] = []

    def fill(self, box: Box, colour: str) -> None:
        self._ops.append(f"{self._inks[colour]} rg {_rectangle(box)} f")

    def wash(self, box: Box, colour: str) -> None:
        self._ops.append(f"q /Wash gs {self._inks[colour]} rg {_rectangle(box)} f Q")

    def frame(self, box: Box, colour: str) -> None:
        self._ops.append(f"{self._inks[colour]} RG 2 w {_rectangle(box)} S")

    def caret(self, at: Point, colour: str) -> None:
        x, y = at
        self.fill((x - 0.5, y, x + 0.5, y + LEADING + 1), colour)
        self._ops.append(f"{_path([(x - 3, y - 1.5), (x + 3, y - 1.5), (x, y + 3.5)])} f")

    def leader(self, points: list[Point], colour: str) -> None:
        self._ops.append(f"q /Wash gs {self._inks[colour]} RG 0.5 w {_path(points)} S Q")

    def write(
        self,
        text: str,
        x: float,
        y: float,
        colour: str,
        bold: bool = False,
        struck: bool = False,
    ) -> None:
        glyphs = [self._glyph(character, bold) for character in text]
        shown = "".join(f"{glyph:04x}" for glyph in glyphs)
        start = f"{self._inks[colour]} rg /F{bold:d} {SIZE} Tf {_numbers(x, y)} Td"
        self._ops.append(f"BT {start} <{shown}> Tj ET")
        if struck:
            self.fill((x, y + 2.1, x + self._width(text), y + 2.4), colour)

    def wrap(self, text: str, measure: float) -> list[str]:
        lines: list[str] = []
        for word in text.split():
            if lines and self._width(f"{lines[-1]} {word}") <= measure:
                lines[-1] += f" {word}"
                continue
            lines.append("")
            for character in word:
                if self._width(lines[-1] + character) > measure:
                    lines.append("")
                lines[-1] += character
        return lines

    def put_on(self, page: Page) -> None:
        """What has been drawn since the last page."""
        resources = Dictionary(
            Font=self._fonts, ExtGState=Dictionary(Wash=Dictionary(ca=WASH, CA=2 * WASH))
        )
        form = self.pdf.make_stream("\n".join(self._ops).encode(), Resources=resources)
        form.Type, form.Subtype, form.BBox = Name.XObject, Name.Form, [-20000] * 2 + [20000] * 2
        name = page.add_resource(form, Name.XObject, Name(f"/Changes{form.objgen[0]}"))
        page.contents_add(b"q\n", prepend=True)
        page.contents_add(b"\nQ /Artifact BMC %s Do EMC" % bytes(name))
        self._ops = []

    def finish(self) -> None:
        for bold, glyphs in self._glyphs.items():
            if glyphs:
                self._fonts[f"/F{bold:d}"] = fonts.embed(self.pdf, self._faces[bold], glyphs)

    def _glyph(self, character: str, bold: bool) -> int:
        glyph: int = self._faces[bold].font.get_nominal_glyph(ord(character)) or 0
        self._glyphs[bold].setdefault(glyph, character)
        return glyph

    def _width(self, text: str) -> float:
        face = self._faces[False]
        return sum(face.advance(self._glyph(letter, False)) for letter in text) * SIZE / 1000


def _numbers(*numbers: float) -> str:
    return " ".join(f"{number:.2f}" for number in numbers)


def _rectangle(box: Box) -> str:
    return f"{_numbers(box[0], box[1], box[2] - box[0], box[3] - box[1])} re"


def _path(points: list[Point]) -> str:
    return " ".join(f"{_numbers(*point)} {'l' if n else 'm'}" for n, point in enumerate(points))
