"""The rules about a file's structure: its PDF/X labels, and each page's boxes and annotations."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from pikepdf import Pdf, Stream, String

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
from pipeline.preflight.objects import MALFORMED, DamageError, entry, unpacked

NAMES = {"x4": "PDF/X-4", "x1a": "PDF/X-1a"}
LATEST_VERSION = {"x4": "1.6", "x1a": "1.4"}
PROFILE_SPACES = {"cmyk": (b"CMYK",), "grey": (b"CMYK", b"GRAY"), "rgb": (b"RGB ",)}
# What a page may use, and the standards that forbid it. PDF/X-1a is PDF 1.3, which lacks some.
FEATURES = {
    "JPEG 2000": ("x1a",),
    "JBIG2 compression": ("x1a",),
    "16-bit pictures": ("x1a",),
    "OpenType fonts": ("x1a",),
    "LZW compression": ("x1a", "x4"),
    "OPI": ("x1a", "x4"),
    "art from other files": ("x1a", "x4"),
    "transfer curves": ("x1a", "x4"),
    "special halftones": ("x1a", "x4"),
}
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


def forbidden(features: Iterable[str], printer: Printer) -> list[str]:
    return [feature for feature in features if printer.standard in FEATURES[feature]]


def check_standard(pdf: Pdf, printer: Printer, findings: Findings) -> None:
    if printer.standard == "none":
        return
    if faults := [*_labels(pdf, printer), *_intent(pdf, printer)]:
        message = f"the file is not {NAMES[printer.standard]}: {'; '.join(faults)}"
        findings.note("standard", Location(), message)


def _labels(pdf: Pdf, printer: Printer) -> Iterator[str]:
    """What is wrong with the labels: X-1a's are in the information dictionary, X-4's in XMP."""
    info = entry(pdf.trailer, "/Info")
    in_info = _text(entry(info, "/GTS_PDFXConformance")) or _text(entry(info, "/GTS_PDFXVersion"))
    if printer.standard == "x1a":
        claim, title = in_info, _text(entry(info, "/Title"))
        trapped = objects.name(entry(info, "/Trapped"))
    else:
        xmp = _data(entry(pdf.Root, "/Metadata")).replace(b"\0", b"").decode(errors="replace")
        claim, title, trapped = (_property(xmp, k) for k in ("GTS_PDFXVersion", "title", "Trapped"))
    wanted = NAMES[printer.standard]
    if not claim.startswith(wanted):
        if in_info.startswith(wanted):
            yield "its XMP metadata does not say so"
        elif other := claim or in_info:
            yield f"it says that it is {objects.printable(other)}"
        else:
            yield "it has no PDF/X identification"
    if not title:
        yield "it has no title"
    if trapped not in ("True", "False"):
        yield "its Trapped key is not True or False"
    if any("/TrimBox" in page.obj and "/ArtBox" in page.obj for page in pdf.pages):
        yield "a page has both a TrimBox and an ArtBox"
    if printer.standard == "x1a" and "/OCProperties" in pdf.Root:
        yield "it has layers"
    version = max(pdf.pdf_version, objects.name(entry(pdf.Root, "/Version")))
    if version > (latest := LATEST_VERSION[printer.standard]):
        yield f"it is PDF {version}, and must be {latest} at most"


def _intent(pdf: Pdf, printer: Printer) -> Iterator[str]:
    intents = objects.members(entry(pdf.Root, "/OutputIntents"))
    intents = [intent for intent in intents if objects.name(entry(intent, "/S")) == "GTS_PDFX"]
    if len(intents) != 1:
        yield f"it has {'more than one' if intents else 'no'} output intent"
        return
    if not _text(entry(intents[0], "/OutputConditionIdentifier")):
        yield "its output intent names no printing condition"
    profile = entry(intents[0], "/DestOutputProfile")
    if isinstance(profile, Stream):
        header = _data(profile)
        if header[12:16] != b"prtr" or header[16:20] not in PROFILE_SPACES[printer.colour]:
            yield "the profile of its output intent is not for this kind of press"
        elif printer.standard == "x1a" and header[8] > 2:
            yield f"the profile of its output intent is version {header[8]}, and must be version 2"
    # X-1a may instead name a condition from a public registry.
    elif printer.standard == "x4" or not _text(entry(intents[0], "/RegistryName")):
        yield "its output intent has no ICC profile"


def _text(value: Any) -> str:
    try:
        return str(value).strip() if isinstance(value, String) else ""
    except MALFORMED:
        return ""


def _data(stream: Any) -> bytes:
    try:
        return unpacked(stream)
    except (DamageError, *MALFORMED):
        return b""


def _property(xmp: str, key: str) -> str:
    """The first text of an XMP property, written as an element or as an attribute."""
    element = rf":{key}(?:\s[^<>]{{0,999}})?(?<!/)>(?:\s*+<rdf:[^<>]*+>){{0,2}}([^<]*)"
    found = re.search(rf"{element}|:{key}\s*=\s*[\"']([^\"']*)", xmp)
    return (found[1] or found[2] or "").strip() if found else ""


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
