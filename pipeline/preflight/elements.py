"""What a content stream paints, in which graphics state, and where on the page it prints."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from pipeline.preflight import geometry
from pipeline.preflight.colour import BLACK, GREY, Colour, ColourSpace
from pipeline.preflight.findings import Location
from pipeline.preflight.fonts import Font, GlyphBoxes
from pipeline.preflight.geometry import EVERYWHERE, IDENTITY, NOWHERE, Box, Matrix, Path
from pipeline.preflight.pictures import Picture


@dataclass(eq=False)
class Drawing:
    """A page, form or pattern cell in its own space, so that it can be placed many times."""

    elements: list["Element"] = field(default_factory=list)
    faults: dict[str, str] = field(default_factory=dict)  # by mark: what could not be read
    features: dict[str, dict[str, None]] = field(default_factory=dict)  # by mark: see `structure`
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
    """One thing that was painted, in the coordinates of its drawing."""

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


class PlacedElement(NamedTuple):
    """An element with its matrix and clip worked out for the page."""

    element: Element
    matrix: Matrix | None  # None within the glyphs of a drawn font
    clip: Box
    location: Location
    tiled: bool  # repeated anywhere within the clip

    @property
    def bounds(self) -> Box:
        """A box round what can be seen: quick to work out, and never too small."""
        if self.tiled or not self.matrix:
            return self.clip
        return geometry.shared(geometry.placed(self.element.box, self.matrix), self.clip)

    def parts(self) -> Iterator[Box]:
        """What can be seen of each letter or subpath."""
        shape, matrix = self.element.shape, self.matrix
        boxes: Iterator[Box] = iter([self.bounds])
        if matrix and not self.tiled:
            if isinstance(shape, Path):
                boxes = shape.boxes(matrix)
            elif isinstance(shape, GlyphBoxes):
                boxes = (geometry.placed(box, matrix) for box in shape.boxes())
        return (part for box in boxes if (part := geometry.shared(box, self.clip)) is not NOWHERE)

    def shows_in(self, area: Box) -> bool:
        return any(geometry.overlap(part, area) for part in self.parts())

    @property
    def called(self) -> str:
        """How a message refers to it."""
        match self.element.shape:
            case GlyphBoxes() as lettering:
                return lettering.called
            case Picture(width=width, height=height):
                return f"a picture of {width} × {height} pixels"
            case Path(weight=weight):
                return "a fill" if weight is None else "a line"
            case Drawing():
                return "a group of objects"
        return "a gradient"


def place(
    drawing: Drawing, matrix: Matrix | None, clip: Box, outer: Location, tiled: bool = False
) -> Iterator[PlacedElement]:
    """Each element of a drawing, and of the forms and patterns within it, where it prints.

    Marks count only at the top level, where `outer` is the bare page.
    """
    top = not (outer.in_form or tiled)
    location, last_clip, window = outer, None, clip
    for element in drawing.elements:
        if top and element.mark != location.mark:
            location = Location(outer.page, element.mark)
        if element.clip is not last_clip and matrix and not tiled:
            last_clip, window = (
                element.clip,
                geometry.shared(geometry.placed(element.clip, matrix), clip),
            )
        own = matrix and geometry.then(element.matrix, matrix)
        shown = window if element.pen.alpha > 0 else NOWHERE
        found = PlacedElement(element, own, shown, location, tiled)
        yield found
        if isinstance(element.shape, Drawing):
            within = Location(location.page, location.mark, True)
            # Only a group is hidden as a whole: a plain form may set its own opacity.
            seen = found if element.shape.group else found._replace(clip=window)
            yield from place(element.shape, own, seen.bounds, within, tiled)
        elif tile := element.pen.tile:
            cell = matrix and tile.matrix and geometry.then(tile.matrix, matrix)
            yield from place(tile.drawing, cell, found.bounds, location, True)
