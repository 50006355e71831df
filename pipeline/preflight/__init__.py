"""Inspects a finished PDF, ours or anyone's, as a printer would before making plates."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pikepdf import PasswordError, Pdf

from pipeline.model.printer import Printer
from pipeline.preflight.examiner import Examiner
from pipeline.preflight.findings import Finding, Findings, Location
from pipeline.preflight.objects import MALFORMED, DamageError
from pipeline.preflight.page import check_annotations, check_boxes, inherited, measure
from pipeline.preflight.reader import read_page
from pipeline.preflight.resources import FileResources
from pipeline.preflight.standard import check_standard
from pipeline.preflight.streams import MEGABYTE, bounded

__all__ = ["Finding", "inspect", "inspect_file"]


def inspect(pdf: Pdf, printer: Printer) -> list[Finding]:
    """Every rule that the file breaks. What cannot be read is a finding, never an exception."""
    docket = Findings()
    if pdf.is_encrypted:
        docket.note("encrypted", Location(), "the file is encrypted")
    with _minding_damage(docket, Location(), "the file's labels are malformed"):
        check_standard(pdf, printer, docket)
    with _minding_damage(docket, Location(), "the file's list of pages is malformed"):
        _check_pages(pdf, printer, docket)
    return docket.findings


def inspect_file(path: Path, printer: Printer) -> list[Finding]:
    """As `inspect`, for a file that may not be a PDF at all. Raises only OSError."""
    docket, findings = Findings(), []
    with path.open("rb") as file, bounded(256 * MEGABYTE):
        is_pdf = b"%PDF-" in file.read(1024)
        unopened = "the file is damaged beyond repair" if is_pdf else "the file is not a PDF"
        with _minding_damage(docket, Location(), unopened):
            try:
                pdf = Pdf.open(file)
            except PasswordError:
                docket.note("encrypted", Location(), "the file is locked with a password")
                return docket.findings
            with pdf:
                if any("reconstruct" in str(warning) for warning in pdf.get_warnings()):
                    docket.note(
                        "damaged", Location(), "the file is cut short, or its index is broken"
                    )
                findings = inspect(pdf, printer)
    return docket.findings + findings


def _check_pages(pdf: Pdf, printer: Printer, docket: Findings) -> None:
    pages = [page.obj for page in pdf.pages]
    if not pages:
        raise DamageError("the file has no pages")
    if len(pages) > 1 and len(pages) % printer.page_multiple:
        message = (
            f"pages must number a multiple of {printer.page_multiple}, and there are {len(pages)}"
        )
        docket.note("page-count", Location(), message)
    sheets = []
    for number, page in enumerate(pages, 1):
        with _minding_damage(docket, Location(number), "the page's boxes are malformed"):
            sheets.append(measure(page, number, printer))
    sizes = Counter(sheet.size for sheet in sheets)
    usual = max(sizes, key=sizes.__getitem__, default=(0, 0))
    library = FileResources(None if printer.colour == "rgb" else printer.ink_limit)
    for sheet in sheets:
        page = pages[sheet.number - 1]
        with _minding_damage(docket, Location(sheet.number), "the page is malformed"):
            check_boxes(sheet, usual, printer, docket)
            check_annotations(page, sheet, printer, docket)
            drawing = read_page(page, inherited(page, "/Resources"), library)
            library.allowance.spend(drawing.size)
            Examiner(sheet, printer, docket).examine(drawing)


@contextmanager
def _minding_damage(docket: Findings, spot: Location, otherwise: str) -> Iterator[None]:
    try:
        yield
    except DamageError as error:
        docket.note("damaged", spot, str(error))
    except MALFORMED:
        docket.note("damaged", spot, otherwise)
