"""A supplied PDF is one opaque figure. It goes in as it is, or else as a picture."""

from io import BytesIO
from math import sqrt
from typing import TYPE_CHECKING

import pikepdf
from pikepdf import Dictionary, Matrix, Name, Object, Pdf, PdfError

from pipeline.model.printer import Printer
from pipeline.pictures import PictureError, open_pdf, page_boxes
from pipeline.press.preflight import inspect

if TYPE_CHECKING:
    from PIL.Image import Image

REFUSED = ("rgb", "colour", "transparency", "font", "total-ink", "white-overprint", "damaged")
MARKING = ("BMC", "BDC", "EMC", "MP", "DP")
FINER = 1.5  # times the resolution of photographs, for the sake of its type
MOST_PIXELS = 30e6


def objection(source: Pdf, printer: Printer) -> str | None:
    """Why an edition cannot take it as it is."""
    if "/OCProperties" in source.Root:
        return "it has layers"
    errors = (found for found in inspect(source, printer) if found.severity == "error")
    return next((found.message for found in errors if found.code in REFUSED), None)


def as_form(pdf: Pdf, source: Pdf) -> Object:
    try:
        source.flatten_annotations("print")
        form = source.pages[0].as_form_xobject(handle_transformations=False)
        form.write(form.read_bytes())
        _untag(form, set())
        return fitted(pdf, pdf.copy_foreign(form), source)
    except PdfError as error:
        raise PictureError("it is a damaged PDF") from error


def _untag(form: Object, seen: set[tuple[int, int]]) -> None:
    """Its own tags would point into a structure that is left behind."""
    if form.objgen in seen or form.get("/Subtype") != Name.Form:
        return
    seen.add(form.objgen)
    if any(operator.encode() in form.read_bytes() for operator in MARKING):
        steps = pikepdf.parse_content_stream(form)
        form.write(
            pikepdf.unparse_content_stream([s for s in steps if str(s.operator) not in MARKING])
        )
    for key in {"/StructParent", "/StructParents"} & set(form.keys()):
        del form[key]
    for _, inner in form.get("/Resources", Dictionary()).get("/XObject", Dictionary()).items():
        _untag(inner, seen)


def rasterised(data: bytes, placed: tuple[float, float] | None, printer: Printer) -> "Image":
    """Its bleed box, unrotated."""
    import pypdfium2

    with open_pdf(data) as source:
        page = source.pages[0]
        trim, bleed, _ = page_boxes(page)
        page.CropBox, page.Rotate = bleed.as_array(), 0
        source.save(plain := BytesIO())
    enlarged = max(placed) / max(trim.width, trim.height) if placed else 1
    scale = enlarged * FINER * printer.resolution / 72
    try:
        with pypdfium2.PdfDocument(plain) as document:
            scale = min(scale, sqrt(MOST_PIXELS / (bleed.width * bleed.height)))
            image: Image = document[0].render(scale=scale).to_pil().convert("RGB")
    except pypdfium2.PdfiumError as error:
        raise PictureError("it is a damaged PDF") from error
    return image


def as_picture(pdf: Pdf, picture: Object, source: Pdf) -> Object:
    _, bleed, _ = page_boxes(source.pages[0])
    ops = b"%f 0 0 %f %f %f cm /Picture Do" % (bleed.width, bleed.height, bleed.llx, bleed.lly)
    resources = Dictionary(XObject=Dictionary(Picture=picture))
    form = pdf.make_stream(ops, Type=Name.XObject, Subtype=Name.Form, Resources=resources)
    return fitted(pdf, form, source)


def fitted(pdf: Pdf, form: Object, source: Pdf) -> Object:
    """The trim of the supplied page fills the unit square; its bleed, if any, lies outside."""
    page = source.pages[0]
    trim, bleed, _ = page_boxes(page)
    form.BBox = bleed.as_array()
    turn = Matrix().rotated(-page.rotation)
    trim = turn.transform(trim)
    fit = Matrix().scaled(1 / trim.width, 1 / trim.height).translated(-trim.llx, -trim.lly)
    # A PDF number keeps six decimal places, too few for such a small scale on its own.
    form.Matrix = (turn @ fit @ Matrix().scaled(1000, 1000)).as_array()
    return pdf.make_stream(
        b"0.001 0 0 0.001 0 0 cm /Page Do",
        Type=Name.XObject,
        Subtype=Name.Form,
        BBox=[-1, -1, 2, 2],
        Resources=Dictionary(XObject=Dictionary(Page=form)),
    )
