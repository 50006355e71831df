"""Inspects a finished PDF, ours or anyone's, as a printer would before making plates."""

from collections import Counter

from pikepdf import Pdf

from pipeline.model.printer import Printer
from pipeline.press.preflight.findings import Docket, Finding, Spot
from pipeline.press.preflight.sheet import check_annotations, check_boxes, measure
from pipeline.press.preflight.standard import check_standard

__all__ = ["Finding", "inspect"]


def inspect(pdf: Pdf, printer: Printer) -> list[Finding]:
    docket = Docket()
    check_standard(pdf, printer, docket)
    sheets = [measure(page.obj, n, printer) for n, page in enumerate(pdf.pages, 1)]
    if len(sheets) > 1 and len(sheets) % printer.page_multiple:
        message = f"pages must come in {printer.page_multiple}s, and there are {len(sheets)}"
        docket.note("page-count", Spot(), message)
    usual = Counter(sheet.size for sheet in sheets).most_common(1)[0][0]
    for page, sheet in zip(pdf.pages, sheets, strict=True):
        check_boxes(sheet, usual, printer, docket)
        check_annotations(page.obj, sheet, printer, docket)
    return docket.findings
