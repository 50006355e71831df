"""All that differs between two copies."""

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
    read_lettering,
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


class _Reading:
    def __init__(self, copy: ComparedPdf) -> None:
        self.copy, digests = copy, Digests()
        self.lettering: list[PageText] = []
        for index in range(len(copy.document)):
            with copy.page(index) as page:
                self.lettering.append(read_lettering(page, index))
        with copy.reading():
            pages = list(copy.objects.pages)
            for page in pages:
                _prove_whole(page)
            self.digests = [[digests.of(page.obj.get(key)) for key in _DRAWN] for page in pages]
            self.pictures = [
                placed for n, page in enumerate(pages) for placed in pictures_on(page, n, digests)
            ]
        self.pieces = [piece for page in self.lettering for piece in page.pieces]

    def text(self, index: int) -> str:
        return "".join(piece.text for piece in self.lettering[index].pieces)

    def pixels(self, index: int) -> tuple[int, bytes]:
        """Of what lies within the trim and bleed, without a proof's marks."""
        with self.copy.page(index) as page:
            for stamp in self.lettering[index].stamps:
                raw.FPDFPageObj_SetIsActive(raw.FPDFPage_GetObject(page.raw, stamp), False)
            sheet, kept = page.get_cropbox(), page.get_bleedbox()
            margins = [abs(outer - inner) for outer, inner in zip(sheet, kept, strict=True)]
            scale = min(SCALE, MOST_PIXELS / max(*page.get_size(), 1))
            bitmap = page.render(scale, crop=margins, draw_annots=False, may_draw_forms=False)
            return bitmap.width, bytes(bitmap.buffer)


def _prove_whole(page: Page) -> None:
    """pdfium passes over a stream that it cannot unpack, as if its words had been cut."""
    contents = page.obj.get("/Contents", Array())
    for stream in contents if isinstance(contents, Array) else [contents]:
        stream.read_bytes()


def compare(old: ComparedPdf, new: ComparedPdf) -> Comparison:
    before, after = _Reading(old), _Reading(new)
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
        with reading.copy.reading():
            pieces = reading.pieces
            pieces = in_reading_order(pieces, reading.copy.objects) if in_order else pieces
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


def _differs(before: _Reading, was: int, after: _Reading, now: int) -> bool:
    """Painting is slow, so it is left for pages that neither their text nor their bytes decide."""
    if before.text(was) != after.text(now):
        return True
    return before.digests[was] != after.digests[now] and before.pixels(was) != after.pixels(now)
