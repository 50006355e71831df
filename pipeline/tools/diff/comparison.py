"""Compares two PDFs' pages, words and pictures, and gives the result as data or as lines."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from pikepdf import Array, Page
from pypdfium2 import raw

from pipeline.model.flatplan import in_ranges
from pipeline.tools.diff.document import ComparedPdf
from pipeline.tools.diff.picture_diff import Digests, PictureChange, picture_changes, pictures_on
from pipeline.tools.diff.word_diff import Rewording, rewordings
from pipeline.tools.diff.words import (
    PageText,
    in_reading_order,
    joined,
    read_page_text,
    shown,
    vocabulary_of,
)

SCALE = 1.5  # pixels to the point
MOST_PIXELS = 4000  # each way
_DRAWN = ("/Contents", "/Resources", "/MediaBox", "/TrimBox", "/Rotate")
QUOTED = 80  # words of one change; a longer one loses its middle
QUOTED_OF_A_MOVE = 16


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


def as_data(found: Comparison) -> dict[str, Any]:
    old, new = found.old.folios, found.new.folios
    words = [
        {
            "change": change.kind,
            "page": new[change.page],
            "old_page": old[change.old_page],
            **{
                part: shown(getattr(change, part), found.vocabulary)
                for part in ("old", "new", "before", "after")
            },
        }
        for change in found.words
    ]
    pictures = [
        {
            "change": change.kind,
            "page": change.new and new[change.new.page],
            "old_page": change.old and old[change.old.page],
        }
        for change in found.pictures
    ]
    return {
        "old": found.old.name,
        "new": found.new.name,
        "pages": {"changed": found.changed, "added": found.added, "removed": found.removed},
        "words": words,
        "pictures": pictures,
    }


def as_lines(found: Comparison) -> Iterator[str]:
    data = as_data(found)
    if not (any(data["pages"].values()) or data["words"]):
        yield "No changes."
        return
    for kind, folios in data["pages"].items():
        if folios:
            yield f"Pages {kind}: {_ranges(folios)}"
    yield "\nWords:" if data["words"] else "No words changed."
    for change in data["words"]:
        yield from _rewording(change)
    if data["pictures"]:
        yield "\nPictures:"
    lines = Counter(map(_heading, data["pictures"]))
    yield from (line + f" ({count} pictures)" * (count > 1) for line, count in lines.items())


def abridged(text: str, most: int) -> str:
    words = text.split(" ")
    if len(words) <= most:
        return text
    return " ".join([*words[: most // 2], f"… ({len(words):,} words) …", *words[-(most // 4) :]])


def _ranges(folios: list[str]) -> str:
    numbered = [folio for folio in folios if folio[-1] in "0123456789" and " " not in folio]
    others = [folio for folio in folios if folio not in numbered]
    return ", ".join(filter(None, [in_ranges(numbered), *others]))


def _heading(change: dict[str, Any]) -> str:
    kind, page, old_page = change["change"], change["page"], change["old_page"]
    if page is None:
        return f"  old page {old_page}: {kind}"
    is_from_elsewhere = kind in ("moved", "deleted") and old_page != page
    return f"  page {page}: {kind}" + f" from old page {old_page}" * is_from_elsewhere


def _rewording(change: dict[str, Any]) -> Iterator[str]:
    yield _heading(change)
    if change["change"] == "moved":
        yield f"    {abridged(change['new'], QUOTED_OF_A_MOVE)}"
        return
    old = change["old"] and f"[-{abridged(change['old'], QUOTED)}-]"
    new = change["new"] and f"{{+{abridged(change['new'], QUOTED)}+}}"
    yield "    " + " ".join(filter(None, (change["before"], old, new, change["after"])))
