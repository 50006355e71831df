"""Whether a file is labelled as the PDF/X standard requires."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from pikepdf import Pdf, Stream, String

from pipeline.model.printer import Printer
from pipeline.preflight import objects
from pipeline.preflight.findings import Findings, Location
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
