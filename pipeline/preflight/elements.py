"""What a content stream paints, and the graphics state in which it does so."""

from dataclasses import dataclass, field
from typing import NamedTuple

from pipeline.preflight.colour import BLACK, GREY, Colour, ColourSpace
from pipeline.preflight.fonts import Font
from pipeline.preflight.geometry import EVERYWHERE, IDENTITY, Box, Matrix
from pipeline.preflight.glyph_boxes import GlyphBoxes
from pipeline.preflight.paths import Path
from pipeline.preflight.pictures import Picture


@dataclass(eq=False)
class Drawing:
    """A page, form or pattern cell in its own space, so that it can be placed many times."""

    elements: list["Element"] = field(default_factory=list)
    faults: dict[str, str] = field(default_factory=dict)  # by mark: what could not be read
    features: dict[str, dict[str, None]] = field(default_factory=dict)  # by mark: see `standard`
    group: Colour | None = None  # of a transparency group's blending space
    size: int = 0  # the steps that judging it may take, with the drawings within it


class Tile(NamedTuple):
    """A tiling pattern, or the glyphs of a drawn font: painted at places not worked out."""

    drawing: Drawing
    matrix: Matrix | None  # None for glyphs, whose lines are not rules


class Pen(NamedTuple):
    """How fills, or else strokes, are painted."""

    space: ColourSpace = GREY
    colour: Colour = BLACK
    tile: Tile | None = None
    alpha: float = 1
    overprint: bool = False


Shape = GlyphBoxes | Path | Picture | Drawing | None  # None for a gradient that fills the clip


class Element(NamedTuple):
    shape: Shape
    box: Box  # before the matrix
    matrix: Matrix
    clip: Box  # after it
    pen: Pen
    effect: str  # a soft mask or a blend mode
    mark: str
    outline: bool = False  # the stroke of lettering that is also filled


@dataclass
class State:
    matrix: Matrix = IDENTITY
    clip: Box = EVERYWHERE
    fill: Pen = Pen()  # noqa: RUF009
    stroke: Pen = Pen()  # noqa: RUF009
    weight: float = 1
    blend: str = ""
    soft_mask: bool = False
    font: Font | None = None
    size: float = 0
    tracking: float = 0
    word_space: float = 0
    stretch: float = 1
    leading: float = 0
    rise: float = 0
    rendering: int = 0

    @property
    def effect(self) -> str:
        return "a soft mask" if self.soft_mask else self.blend and f"the blend mode {self.blend}"
