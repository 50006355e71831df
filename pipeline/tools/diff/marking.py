"""The new copy, with each change marked where it stands and explained in a margin beside it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from io import BytesIO

import pikepdf
from pikepdf import Dictionary, Name, OutlineItem, Page

from pipeline.tools.diff.colours import Colours
from pipeline.tools.diff.comparison import Comparison
from pipeline.tools.diff.document import Box
from pipeline.tools.diff.output import abridged
from pipeline.tools.diff.page_text import WordPart
from pipeline.tools.diff.painter import LEADING, MarkPainter
from pipeline.tools.diff.wording import Rewording
from pipeline.tools.diff.words import shown

MARGIN, PADDING, HEAD = 180, 10, 30  # points
# The colours are named for what befalls a page or a picture.
STATES = {"inserted": "added", "deleted": "removed", "replaced": "changed"}
BREVITY = (160, 40, 12, 0)  # the words that a note may quote, tried in turn until the notes fit


@dataclass
class Note:
    title: str
    colour: str
    at: tuple[float, float]  # what it points to
    struck: str = ""
    quoted: str = ""


@dataclass
class Marks:
    """Of one page."""

    notes: list[Note] = field(default_factory=list)
    washes: list[tuple[Box, str]] = field(default_factory=list)
    frames: list[tuple[Box, str]] = field(default_factory=list)
    carets: list[tuple[float, float]] = field(default_factory=list)


def marked_up(found: Comparison, colours: Colours) -> bytes:
    """Pages that were removed follow the last, so that they can still be read."""
    old, new = found.old, found.new
    marks: dict[int, Marks] = defaultdict(Marks)
    _mark_words(found, marks)
    _mark_pictures(found, marks)
    states = dict.fromkeys(found.changed, "changed")
    states |= dict.fromkeys(found.added, "added") | dict.fromkeys(found.removed, "removed")
    with new.reading(), pikepdf.open(BytesIO(new.data)) as pdf:
        pdf.pages.extend(old.objects.pages[old.folios.index(folio)] for folio in found.removed)
        pen = MarkPainter(pdf, colours)
        with pdf.open_outline() as outline:
            outline.root.clear()
            for index, folio in enumerate(new.folios + found.removed):
                state = states.get(folio, "unchanged")
                _paint(pen, pdf.pages[index], marks[index], f"Page {folio}: {state}", state)
                if folio in states or marks[index].notes:
                    outline.root.append(OutlineItem(f"Page {folio}: {state}", index))
        pen.finish()
        _drop_claims(pdf)
        pdf.save(written := BytesIO(), min_version="1.4", deterministic_id=True)
    return written.getvalue()


def _drop_claims(pdf: pikepdf.Pdf) -> None:
    """It meets no standard now, and must not be taken for the file to print."""
    for key in ("/Metadata", "/OutputIntents", "/PageLayout"):
        if key in pdf.Root:
            del pdf.Root[key]
    title = f"Changes to {pdf.docinfo.get('/Title', 'a PDF')}"
    pdf.trailer.Info = pdf.make_indirect(Dictionary(Title=title))
    pdf.Root.PageMode = Name.UseOutlines


def _mark_words(found: Comparison, marks: dict[int, Marks]) -> None:
    boxes = _boxes(found, [piece for change in found.words for piece in _marked(change)])
    for change in found.words:
        if not (pieces := _marked(change)):
            continue
        colour, page = STATES.get(change.kind, change.kind), marks[pieces[0].page]
        left, bottom, right, _ = boxes[pieces[0]]
        note = Note(change.kind.capitalize(), colour, (left, bottom))
        page.notes.append(note)
        if change.kind == "moved":
            note.title += f" from page {found.old.folios[change.old_page]}"
        else:
            note.struck = shown(change.old, found.vocabulary)
            note.quoted = shown(change.new, found.vocabulary)
        if not change.new:
            note.at = (right + 1 if change.before else left - 1, bottom)
            page.carets.append(note.at)
            continue
        for piece in pieces:
            _wash(marks[piece.page].washes, boxes[piece], colour, piece is pieces[0])


def _marked(change: Rewording) -> list[WordPart]:
    """The new words or, for a deletion, the one beside the gap."""
    if change.new:
        return [piece for word in change.new for piece in word.pieces]
    if change.before:
        return [change.before[-1].pieces[-1]]
    return [word.pieces[0] for word in change.after[:1]]


def _wash(washes: list[tuple[Box, str]], box: Box, colour: str, is_first: bool) -> None:
    """Neighbours on a line share one stroke of the marker."""
    if washes and not is_first:
        last = washes[-1][0]
        height = box[3] - box[1]
        if abs(last[1] - box[1]) < height / 3 and -1 < box[0] - last[2] < 1.5 * height:
            washes[-1] = ((last[0], min(last[1], box[1]), box[2], max(last[3], box[3])), colour)
            return
    washes.append((box, colour))


def _boxes(found: Comparison, pieces: list[WordPart]) -> dict[WordPart, Box]:
    by_page = defaultdict(list)
    for piece in pieces:
        by_page[piece.page].append(piece)
    boxes = {}
    for index, own in by_page.items():
        with found.new.page(index) as page:
            characters = page.get_textpage()
            for piece in own:
                ends = (piece.start, piece.start + len(piece.text) - 1)
                lefts, bottoms, rights, tops = zip(
                    *(characters.get_charbox(at, loose=True) for at in ends), strict=True
                )
                boxes[piece] = (min(lefts), min(bottoms), max(rights), max(tops))
    return boxes


def _mark_pictures(found: Comparison, marks: dict[int, Marks]) -> None:
    places = {folio: index for index, folio in enumerate(found.new.folios + found.removed)}
    for kind, old, new in found.pictures:
        placed, was = new or old, found.old.folios[old.page] if old else ""
        assert placed
        page = marks[new.page if new else places[was]]
        title = f"Picture {kind}"
        if new and kind == "moved" and was != found.new.folios[new.page]:
            title += f" from page {was}"
        page.notes.append(Note(title, kind, placed.box[2:]))
        page.frames.append((placed.box, kind))


def _paint(pen: MarkPainter, page: Page, marks: Marks, heading: str, colour: str) -> None:
    left, bottom, right, top = map(float, page.cropbox)
    for box, tone in marks.washes:
        pen.wash(box, tone)
    for box, tone in marks.frames:
        pen.frame(box, tone)
    for point in marks.carets:
        pen.caret(point, "removed")
    pen.fill((right, bottom, right + MARGIN, top), "margin")
    pen.fill((right, top - HEAD + PADDING, right + MARGIN, top), colour)
    x = right + PADDING
    pen.write(heading, x, top - 13, "heading", bold=True)
    for note, y, struck, quoted in _laid_out(pen, marks.notes, top - HEAD, bottom + PADDING):
        pen.leader([note.at, (right, note.at[1]), (x - 2, y - LEADING + 2.5)], note.colour)
        pen.write(note.title, x, y := y - LEADING, note.colour, bold=True)
        for line in struck:
            pen.write(line, x, y := y - LEADING, "removed", struck=True)
        for line in quoted:
            pen.write(line, x, y := y - LEADING, "added")
    pen.put_on(page)
    page.obj.MediaBox = page.obj.CropBox = [left, bottom, right + MARGIN, top]


def _laid_out(
    pen: MarkPainter, notes: list[Note], top: float, bottom: float
) -> Iterator[tuple[Note, float, list[str], list[str]]]:
    """Each note as near as it can be to the level of its mark."""
    notes, room = sorted(notes, key=lambda note: -note.at[1]), max(top - bottom, 2 * LEADING)
    if len(notes) > (most := int(room / (1.5 * LEADING))):
        rest = Note(f"And {len(notes) - most + 1} more", "unchanged", notes[most - 1].at)
        notes = [*notes[: most - 1], rest]
    for words in BREVITY:
        texts = [
            [
                pen.wrap(abridged(text, words), MARGIN - 2 * PADDING) if words else []
                for text in (note.struck, note.quoted)
            ]
            for note in notes
        ]
        depths = [(1.5 + len(struck) + len(quoted)) * LEADING for struck, quoted in texts]
        if sum(depths) <= room:
            break
    below = sum(depths)
    for note, (struck, quoted), depth in zip(notes, texts, depths, strict=True):
        y = min(top, max(note.at[1] + LEADING - 2.5, bottom + below))
        yield note, y, struck, quoted
        top, below = y - depth, below - depth
