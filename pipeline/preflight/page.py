"""A page's boxes, and the rules about them and about its annotations."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from pipeline.model.printer import Printer
from pipeline.preflight import objects
from pipeline.preflight.findings import Findings, Location, points
from pipeline.preflight.geometry import (
    SIDES,
    Box,
    Matrix,
    grown,
    margins,
    overlap,
    placed,
    shared,
    then,
)
from pipeline.preflight.objects import DamageError, entry

SLACK = 0.05  # points: boxes are written to a few decimal places
SAME_SIZE = 0.5
DEEPEST_TREE = 64
TURNS: dict[int, Matrix] = {
    0: (1, 0, 0, 1, 0, 0),
    90: (0, -1, 1, 0, 0, 0),
    180: (-1, 0, 0, -1, 0, 0),
    270: (0, 1, -1, 0, 0, 0),
}
PRINTERS_OWN = ("TrapNet", "PrinterMark")


@dataclass(frozen=True, slots=True)
class PageBoxes:
    """A page's boxes in true points, with the page the way up that it is shown."""

    number: int
    matrix: Matrix  # from the page's own space
    stated: dict[str, Box]
    trim: Box
    bleed: Box

    @property
    def size(self) -> tuple[float, float]:
        return self.trim[2] - self.trim[0], self.trim[3] - self.trim[1]


def inherited(page: Any, key: str) -> Any:
    for _ in range(DEEPEST_TREE):
        if (value := entry(page, key)) is not None:
            return value
        page = entry(page, "/Parent")
    return None


def measure(page: Any, number: int, printer: Printer) -> PageBoxes:
    unit = objects.number(entry(page, "/UserUnit"), 1)
    turn = TURNS.get(int(objects.number(inherited(page, "/Rotate"))) % 360, TURNS[0])
    matrix = then(turn, (unit, 0, 0, unit, 0, 0))
    boxes = {key: inherited(page, f"/{key}") for key in ("MediaBox", "CropBox")}
    boxes |= {key: entry(page, f"/{key}") for key in ("BleedBox", "TrimBox", "ArtBox")}
    stated = {
        key: placed(box, matrix) for key, value in boxes.items() if (box := objects.box(value))
    }
    if unit <= 0 or "MediaBox" not in stated or not overlap(stated["MediaBox"], stated["MediaBox"]):
        raise DamageError("the page has no size")
    shown = stated.get("CropBox", stated["MediaBox"])
    # With no BleedBox, a printer takes the bleed from whatever lies around the trim.
    if "TrimBox" not in stated and "ArtBox" in stated:  # PDF/X takes either
        stated["TrimBox"] = stated["ArtBox"]
    trim = stated.get("TrimBox", shown)
    bleed = stated.get("BleedBox") or shared(grown(trim, printer.bleed), shown)
    return PageBoxes(number, matrix, stated, trim, bleed)


def check_boxes(
    boxes: PageBoxes, usual: tuple[float, float], printer: Printer, findings: Findings
) -> None:
    faults = _nesting(boxes)
    if "TrimBox" not in boxes.stated:
        faults.append("there is no TrimBox to say where the page is cut")
    elif min(boxes.size) <= 0:
        faults.append("the TrimBox is empty")
    elif not faults:
        bleeds = list(zip(margins(boxes.trim, boxes.bleed), SIDES, strict=True))
        if not printer.spine_bleed:  # an ad or an extract does not say which side that is
            bleeds.remove(min(bleeds[::2]))
        least, side = min(bleeds)
        if least < printer.bleed - SLACK:
            wanted = points(printer.bleed)
            faults.append(f"the bleed must be {wanted}, and at the {side} it is {points(least)}")
    if any(abs(one - other) > SAME_SIZE for one, other in zip(boxes.size, usual, strict=True)):
        faults.append(f"the page trims to {_size(boxes.size)}, and others to {_size(usual)}")
    if faults:
        findings.note("boxes", Location(boxes.number), "; ".join(faults))


def _nesting(boxes: PageBoxes) -> list[str]:
    order = [key for key in ("TrimBox", "BleedBox", "CropBox", "MediaBox") if key in boxes.stated]
    return [
        f"the {inner} reaches outside the {outer}"
        for inner, outer in pairwise(order)
        if min(margins(boxes.stated[inner], boxes.stated[outer])) < -SLACK
    ]


def _size(size: tuple[float, float]) -> str:
    return f"{round(size[0], 1):g} × {round(size[1], 1):g} pt"


def check_annotations(page: Any, boxes: PageBoxes, printer: Printer, findings: Findings) -> None:
    if printer.standard == "none":
        return
    for annotation in objects.members(entry(page, "/Annots")):
        kind = objects.name(entry(annotation, "/Subtype"))
        box = objects.box(entry(annotation, "/Rect"))
        if box and kind not in PRINTERS_OWN and overlap(placed(box, boxes.matrix), boxes.bleed):
            what = {"Link": "a link", "Widget": "a form field"}.get(kind, f"an annotation ({kind})")
            message = f"PDF/X allows no annotation within the bleed, and there is {what}"
            findings.note("annotation", Location(boxes.number), message)
