"""Draws MathML as outlines, with ziamath, and divides a long formula where a line may end."""

import re
from collections.abc import Iterable
from copy import deepcopy
from dataclasses import dataclass
from xml.etree.ElementTree import Element, SubElement

import ziamath

from pipeline.components.formulae.latex import FormulaError

EM = 100  # in the units of a drawing
MARGIN = 3  # round the ink, for the stroke that makes it bold
RELATIONS = frozenset("=≠≈≡∼≃≅∝<>≤≥⩽⩾→⇒⇔⟹⟺")
OPERATIONS = frozenset("+−-±×·⋅÷")

ziamath.config.svg2, ziamath.config.precision = False, 1  # plain paths, in place of symbols
# The font sets a fraction in a sentence too deep for a magazine's close lines.
_CONSTANTS = ziamath.zmath.loadedfonts["default"].math.consts
_CONSTANTS.fractionDenominatorShiftDown = 470
_CONSTANTS.scriptPercentScaleDown = 67


@dataclass(frozen=True)
class Drawing:
    """Outlines whose origin is on the baseline. Its measures are in ems of the text."""

    paths: tuple[str, ...]
    left: float
    width: float
    rise: float
    drop: float

    @property
    def view_box(self) -> str:
        edges = (self.left, -self.rise, self.width, self.rise + self.drop)
        return " ".join(f"{edge * EM:.1f}" for edge in edges)


def draw(parts: Iterable[Element], displayed: bool) -> Drawing:
    math = Element("math", display="block" if displayed else "inline")
    math.extend(map(deepcopy, parts))
    try:
        laid_out = ziamath.Math(math, size=EM)
        svg = laid_out.svgxml()
    except Exception as error:
        raise FormulaError("it cannot be drawn") from error
    for character in "".join(math.itertext()):
        if not laid_out.font.glyphindex(character):
            message = f'the font of formulae has no "{character}" (U+{ord(character):04X})'
            raise FormulaError(message, "Put it in the text, outside the formula.")
    # Bars are kept apart from letters, so that where they overlap neither makes a hole.
    letters = " ".join(path.get("d", "") for path in svg.iter("path"))
    # A binomial has a bar of no thickness, which would print as a hairline.
    bars = " ".join(_outline(rect) for rect in svg.iter("rect") if float(rect.get("height", 0)))
    if not (numbers := [float(n) for n in re.findall(r"-?[\d.]+", f"{letters} {bars}")]):
        raise FormulaError("it is empty")
    xs, ys = numbers[::2], numbers[1::2]
    left, right = min(xs) - MARGIN, max(xs) + MARGIN
    rise, drop = MARGIN - min(*ys, 0), max(*ys, 0) + MARGIN
    paths = tuple(filter(None, (letters, bars)))
    return Drawing(paths, left / EM, (right - left) / EM, rise / EM, drop / EM)


def _outline(rect: Element) -> str:
    """The path of a bar; or of a frame, which is a box with a smaller one cut out of it."""
    x, y, width, height = (float(rect.get(name, 0)) for name in ("x", "y", "width", "height"))

    def corners(inset: float) -> list[str]:
        left, top, right, bottom = x + inset, y + inset, x + width - inset, y + height - inset
        points = ((left, top), (right, top), (right, bottom), (left, bottom))
        return [f"{across:.1f} {down:.1f}" for across, down in points]

    half = float(rect.get("stroke-width", 0)) / 2
    rings = [corners(-half), corners(half)[::-1]] if half else [corners(0)]
    return " ".join(f"M {' L '.join(ring)} Z" for ring in rings)


def lines_of(row: Element) -> list[list[Element]]:
    r"""The parts of each line, where the author has ended lines with \\."""
    lines: list[list[Element]] = [[]]
    for part in row:
        if part.get("linebreak") == "newline":
            lines.append([])
        else:
            lines[-1].append(part)
    return list(filter(None, lines)) or [[]]


def divided(parts: list[Element], signs: frozenset[str], after: bool) -> list[list[Element]]:
    """Cut a line before or `after` each of these signs that joins two things, outside brackets."""
    pieces: list[list[Element]] = [[]]
    depth, follows_thing = 0, False
    for index, part in enumerate(parts):
        # A closing bracket may carry a power.
        sign = (part[0] if part.tag in ("msup", "msub", "msubsup") else part).text or " "
        depth += (sign in "([{") - (sign in ")]}")
        cuts = part.text in signs and follows_thing and not depth and index + 1 < len(parts)
        if cuts:
            part.set("form", "infix")  # at the end of a piece it would lose its space
        pieces += [[]] * (cuts and not after)
        pieces[-1].append(part)
        pieces += [[]] * (cuts and after)
        follows_thing = part.text not in RELATIONS | OPERATIONS
    return pieces


def stacked(lines: list[list[Element]], align: str) -> list[Element]:
    """Lines, one under another. Those after the first are indented, if they range left."""
    if len(lines) == 1:
        return lines[0]
    table = Element("mtable", columnalign=align, rowspacing="0.4em")
    for index, line in enumerate(lines):
        cell = SubElement(SubElement(table, "mtr"), "mtd")
        if index and align == "left":
            SubElement(cell, "mspace", width="0.6em")
        cell.extend(line)
    return [table]
