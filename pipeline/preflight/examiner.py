"""The rules about what is painted on a page."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from pipeline.model.printer import LEAST_RESOLUTION, Printer
from pipeline.preflight import geometry
from pipeline.preflight.colour import INK_ROUNDING, Colour
from pipeline.preflight.elements import Drawing, PlacedElement, place
from pipeline.preflight.findings import Findings, Location, points
from pipeline.preflight.fonts import GlyphBoxes
from pipeline.preflight.geometry import NOWHERE, SIDES, Box, Matrix, Path, margins
from pipeline.preflight.pictures import Picture
from pipeline.preflight.structure import NAMES, SLACK, PageBoxes, forbidden
from pipeline.support.lengths import POINTS_PER_INCH

HAIRLINE = 0.25  # points, as are the next three
LEAST_REVERSED = 8
LEAST_RICH_BLACK = 14
ROUNDING = 0.005
PALE = 0.8  # of the paper's lightness
SWATCH = 2  # pixels: a picture no wider than this is a tint, stretched on purpose
AS_RGB = "Export it in sRGB: this printer converts CMYK back, which dulls it."
TOUCH = 0.5  # points: art as near as this to an edge reaches it
LEAST_GAP = 0.2  # points along the edge


class Examiner:
    """Applies a printer's rules to each element of one page."""

    def __init__(self, boxes: PageBoxes, printer: Printer, findings: Findings) -> None:
        self.boxes, self.printer, self.findings = boxes, printer, findings
        wanted = [min(printer.bleed, given) for given in margins(boxes.trim, boxes.bleed)]
        self.edges = Edges(boxes.trim, wanted)
        self.printed = geometry.grown(boxes.bleed, -SLACK)

    def examine(self, page: Drawing) -> None:
        boxes = self.boxes
        for mark, fault in page.faults.items():
            self.findings.note("damaged", Location(boxes.number, mark), fault)
        for mark, features in page.features.items():
            self._features(features, Location(boxes.number, mark))
        self._group(page, Location(boxes.number), "the page")
        for found in place(page, boxes.matrix, boxes.stated["MediaBox"], Location(boxes.number)):
            self._element(found)
        self.edges.report(self.findings)

    def _element(self, found: PlacedElement) -> None:
        shape, pen = found.element.shape, found.element.pen
        for inner in (shape, pen.tile and pen.tile.drawing):
            if isinstance(inner, Drawing):
                for fault in inner.faults.values():
                    self.findings.note("damaged", found.location, fault)
                for features in inner.features.values():
                    self._features(features, found.location)
        if isinstance(shape, Drawing):
            self._group(shape, found.location, found.called)
            return
        if isinstance(shape, GlyphBoxes) and not shape.font.embedded:
            called = f'the font "{shape.font.name}"' if shape.font.name else "a font"
            self.findings.note("font", found.location, f"{called} is not embedded")
        if self.printer.standard == "x1a":
            self._transparency(found)
        if pen.colour.absent:
            return
        self._space(found, pen.colour)
        self._ink(found, pen.colour)
        if found.matrix is None or found.clip is NOWHERE:
            return
        if isinstance(shape, GlyphBoxes):
            self._type(found, shape, found.matrix)
            return
        if isinstance(shape, Path):
            self._hairline(found, shape, found.matrix)
        elif isinstance(shape, Picture):
            self._resolution(found, shape, found.matrix)
        if not (found.tiled or pen.colour.white or pen.colour.registration):
            self._edge(found)

    def _note(self, code: str, found: PlacedElement, message: str, badness: float = 0) -> None:
        """Note a finding. The element's name, costly to find, fills the {} only if it is kept."""
        called = found.called if self.findings.is_worst(code, found.location, badness) else ""
        self.findings.note(code, found.location, message.replace("{}", called, 1), badness)

    def _features(self, features: Iterable[str], location: Location) -> None:
        if barred := forbidden(features, self.printer):
            message = f"{NAMES[self.printer.standard]} allows no {' and no '.join(barred)}"
            self.findings.note("not-pdfx", location, message, len(barred))

    def _group(self, drawing: Drawing, location: Location, called: str) -> None:
        if drawing.group is None:
            return
        if self.printer.standard == "x1a":
            message = f"PDF/X-1a allows no transparency, and {called} is a transparency group"
            self.findings.note("transparency", location, message, -1)
        if drawing.group.light and self.printer.colour != "rgb":
            code = "rgb" if self.printer.colour == "cmyk" else "colour"
            self.findings.note(code, location, f"{called} is blended in {drawing.group.light}", -1)

    def _transparency(self, found: PlacedElement) -> None:
        element = found.element
        effect = element.effect
        if element.pen.alpha < 1:
            effect = f"an opacity of {element.pen.alpha:.0%}"
        elif isinstance(element.shape, Picture) and element.shape.soft_mask:
            effect = "a soft mask"
        if effect:
            message = f"PDF/X-1a allows no transparency, and {{}} has {effect}"
            self._note("transparency", found, message, 1 - element.pen.alpha)

    def _space(self, found: PlacedElement, colour: Colour) -> None:
        takes = self.printer.colour
        is_described = colour.calibrated and colour.light == "RGB" and self.printer.standard == "x4"
        if takes == "cmyk" and colour.light and not is_described:
            self._note("rgb", found, f"the printer takes CMYK, and {{}} is in {colour.light}")
        elif takes == "rgb" and colour.cmyk:
            called = found.called if self.findings.is_worst("colour", found.location) else ""
            message = f"the printer takes RGB, and {called} is in CMYK"
            self.findings.note("colour", found.location, message, instead=("warning", AS_RGB))
        elif takes == "grey" and (colour.light or colour.coloured):
            if not colour.registration or found.shows_in(self.printed):
                how = f"is in {colour.light}" if colour.light else "needs other inks"
                self._note("colour", found, f"the printer takes black ink only, and {{}} {how}")
        elif colour.calibrated and self.printer.standard == "x1a":
            self._note("standard", found, "PDF/X-1a allows no ICC-based colour, and {} has one")
        if colour.spots and takes != "grey":
            self._note("spot-colour", found, f'{{}} is in the spot colour "{colour.spots[0]}"')

    def _ink(self, found: PlacedElement, colour: Colour) -> None:
        limit = self.printer.ink_limit
        if round(colour.total, 2) > limit + INK_ROUNDING and self.printer.colour == "cmyk":
            area = self.printed if colour.registration else self.boxes.stated["MediaBox"]
            if found.shows_in(area):
                message = f"total ink must be {limit}% at most, and {{}} has {colour.total:.0f}%"
                self._note("total-ink", found, message, colour.total)
        overprints = found.element.pen.overprint and not colour.light
        if overprints and colour.white and found.shows_in(self.printed):
            self._note("white-overprint", found, "{} is white and overprints, so it would vanish")

    def _type(self, found: PlacedElement, lettering: GlyphBoxes, matrix: Matrix) -> None:
        colour, trim = found.element.pen.colour, self.boxes.trim
        if not found.tiled and min(margins(found.bounds, trim)) < self.printer.safe_margin - SLACK:
            self._safe_margin(found)
        pale = colour.lightness >= PALE
        if found.element.outline or not (pale or colour.rich_black):
            return
        size = geometry.thickness(matrix) * lettering.font.em
        least = LEAST_REVERSED if pale else LEAST_RICH_BLACK
        if size >= least - SLACK or not found.shows_in(trim):
            return
        if pale:
            message = f"reversed type must be {least} pt at least, and {{}} is {points(size)}"
            self._note("reversed-type", found, message, -size)
        elif self.printer.colour == "cmyk":
            message = f"black type under {least} pt must be on one plate, and {{}} is on several"
            self._note("rich-black-text", found, f"{message} at {points(size)}", -size)

    def _safe_margin(self, found: PlacedElement) -> None:
        trim, safe = self.boxes.trim, self.printer.safe_margin
        if not found.shows_in(geometry.grown(trim, -SLACK)):
            return
        room, side = min(
            pair for part in found.parts() for pair in zip(margins(part, trim), SIDES, strict=True)
        )
        if room < safe - SLACK:
            lies = f"is {points(room)} from" if room >= 0 else "crosses"
            message = (
                f"text must keep {points(safe)} inside the trim, and {{}} {lies} the {side} edge"
            )
            self._note("safe-margin", found, message, -room)

    def _hairline(self, found: PlacedElement, path: Path, matrix: Matrix) -> None:
        under = HAIRLINE - ROUNDING
        if path.weight is not None:
            weight = path.stroke_weight(matrix)
            weights = [weight] if weight < under and found.shows_in(self.printed) else []
        elif path.edged:
            return
        else:
            window = geometry.shared(found.clip, self.printed)
            weights = [
                weight
                for weight, box in path.rules(matrix, under)
                if geometry.overlap(found.clip if found.tiled else box, window)
            ]
        if weights:
            message = (
                f"lines must be {HAIRLINE} pt thick at least, and one is {points(min(weights))}"
            )
            self.findings.note("hairline", found.location, message, -min(weights))

    def _resolution(self, found: PlacedElement, picture: Picture, matrix: Matrix) -> None:
        sides = zip((picture.width, picture.height), geometry.lengths(matrix), strict=True)
        fineness = [
            POINTS_PER_INCH * pixels / length
            for pixels, length in sides
            if pixels > SWATCH and length
        ]
        least = round(self.printer.resolution * LEAST_RESOLUTION)
        if fineness and round(min(fineness)) < least and found.shows_in(self.boxes.trim):
            message = (
                f"pictures need {least} ppi at least, and {{}} prints at {min(fineness):.0f} ppi"
            )
            self._note("resolution", found, message, -min(fineness))

    def _edge(self, found: PlacedElement) -> None:
        if min(margins(found.bounds, self.boxes.trim)) <= TOUCH:
            for part in found.parts():
                self.edges.add(part, found.location)


class Reach(NamedTuple):
    """Art at one edge: from where to where along it, and how far beyond the trim."""

    start: float
    end: float
    beyond: float
    location: Location


@dataclass
class Edges:
    """Finds art that reaches the trim but does not run on to the bleed.

    For each side it gathers the stretches that are bled in full, and the art that stops short. The
    latter is reported unless it lies along a bled stretch, as a picture on a bled tint does.
    """

    trim: Box
    wanted: list[float]  # the bleed at each side
    short: list[list[Reach]] = field(default_factory=lambda: [[] for _ in SIDES])
    bled: list[list[Reach]] = field(default_factory=lambda: [[] for _ in SIDES])

    def add(self, art: Box, location: Location) -> None:
        for side, inside in enumerate(margins(art, self.trim)):
            if inside > TOUCH:
                continue
            along = 1 - side % 2
            start = max(art[along], self.trim[along])
            end = min(art[along + 2], self.trim[along + 2])
            reach = Reach(start, end, -inside, location)
            if reach.beyond >= self.wanted[side] - TOUCH:
                depth = art[side % 2 + 2] - art[side % 2]
                if depth >= reach.beyond - TOUCH:
                    self.bled[side].append(reach)
            elif geometry.overlap(art, self.trim):
                self.short[side].append(reach)

    def report(self, findings: Findings) -> None:
        for side, name in enumerate(SIDES):
            if self.wanted[side] <= TOUCH:
                continue
            covered = _joined(self.bled[side])
            starts = [start for start, _ in covered]
            for start, end, beyond, location in self.short[side]:
                after = bisect_right(starts, start + LEAST_GAP)
                if end - (max(start, covered[after - 1][1]) if after else start) > LEAST_GAP:
                    stops = f"{points(beyond)} beyond it" if beyond > TOUCH else "there"
                    message = (
                        f"art that reaches the trim must run {points(self.wanted[side])} "
                        f"beyond it, and at the {name} it stops {stops}"
                    )
                    findings.note("short-bleed", location, message, -beyond)


def _joined(reaches: list[Reach]) -> list[tuple[float, float]]:
    spans: list[tuple[float, float]] = []
    for start, end in sorted(reach[:2] for reach in reaches if reach.start < reach.end):
        if spans and start <= spans[-1][1] + LEAST_GAP:
            spans[-1] = spans[-1][0], max(end, spans[-1][1])
        else:
            spans.append((start, end))
    return spans
