"""Compares two PDFs: which pages differ, and the changes of words and pictures."""

from dataclasses import dataclass

from pikepdf import Array, Page
from pypdfium2 import raw

from pipeline.tools.diff.document import ComparedPdf
from pipeline.tools.diff.picture_diff import Digests, PictureChange, picture_changes, pictures_on
from pipeline.tools.diff.word_diff import Rewording, rewordings
from pipeline.tools.diff.words import (
    PageText,
    in_reading_order,
    joined,
    read_page_text,
    vocabulary_of,
)

SCALE = 1.5  # pixels to the point
MOST_PIXELS = 4000  # each way
_DRAWN = ("/Contents", "/Resources", "/MediaBox", "/TrimBox", "/Rotate")


@dataclass
class Comparison:
    old: ComparedPdf
    new: ComparedPdf
    changed: list[str]  # folios
    added: list[str]
    removed: list[str]
    words: list[Rewording]
    pictures: list[PictureChange]
    vocabulary: set[str]


class _Extracted:
    """The text, pictures and page digests of one PDF."""

    def __init__(self, pdf: ComparedPdf) -> None:
        self.pdf, digests = pdf, Digests()
        self.texts: list[PageText] = []
        for index in range(len(pdf.document)):
            with pdf.page(index) as page:
                self.texts.append(read_page_text(page, index))
        with pdf.reading():
            pages = list(pdf.objects.pages)
            for page in pages:
                _check_streams(page)
            self.digests = [[digests.of(page.obj.get(key)) for key in _DRAWN] for page in pages]
            self.pictures = [
                placed for n, page in enumerate(pages) for placed in pictures_on(page, n, digests)
            ]
        self.pieces = [piece for page in self.texts for piece in page.pieces]

    def text(self, index: int) -> str:
        return "".join(piece.text for piece in self.texts[index].pieces)

    def pixels(self, index: int) -> tuple[int, bytes]:
        """Rasterise what lies within the trim and bleed, without a proof's marks."""
        with self.pdf.page(index) as page:
            for stamp in self.texts[index].stamps:
                raw.FPDFPageObj_SetIsActive(raw.FPDFPage_GetObject(page.raw, stamp), False)
            sheet, kept = page.get_cropbox(), page.get_bleedbox()
            margins = [abs(outer - inner) for outer, inner in zip(sheet, kept, strict=True)]
            scale = min(SCALE, MOST_PIXELS / max(*page.get_size(), 1))
            bitmap = page.render(scale, crop=margins, draw_annots=False, may_draw_forms=False)
            return bitmap.width, bytes(bitmap.buffer)


def _check_streams(page: Page) -> None:
    """Raise if a page's stream is damaged. pdfium would skip it, as if its words had been cut."""
    contents = page.obj.get("/Contents", Array())
    for stream in contents if isinstance(contents, Array) else [contents]:
        stream.read_bytes()


def compare(old: ComparedPdf, new: ComparedPdf) -> Comparison:
    before, after = _Extracted(old), _Extracted(new)
    was = {folio: index for index, folio in enumerate(old.folios)}
    changed = [
        folio
        for index, folio in enumerate(new.folios)
        if folio in was and _differs(before, was[folio], after, index)
    ]
    vocabulary = vocabulary_of(before.pieces + after.pieces)
    # A tagged file is read in the order of painting too, if the other must be.
    in_order = old.is_tagged and new.is_tagged
    texts = []
    for reading in (before, after):
        with reading.pdf.reading():
            pieces = reading.pieces
            pieces = in_reading_order(pieces, reading.pdf.objects) if in_order else pieces
        texts.append(joined(pieces, vocabulary, in_order))
    kept = set(new.folios)
    return Comparison(
        old,
        new,
        changed,
        [folio for folio in new.folios if folio not in was],
        [folio for folio in old.folios if folio not in kept],
        rewordings(texts[0], texts[1], in_order),
        picture_changes(before.pictures, after.pictures, old.folios, new.folios),
        vocabulary,
    )


def _differs(before: _Extracted, was: int, after: _Extracted, now: int) -> bool:
    """Whether a page differs. Rasterising is slow, so text and digests are compared first."""
    if before.text(was) != after.text(now):
        return True
    return before.digests[was] != after.digests[now] and before.pixels(was) != after.pixels(now)
