"""Marks a PDF as the annotating programs do."""

import re
from io import BytesIO
from itertools import groupby

import pikepdf
import pypdfium2 as pdfium
from pikepdf import Dictionary, Name

BREAK = "\ufffe"  # pdfium's hyphen at the end of a line


class Pen:
    """Marks are asked for by the printed words: "the [quick] fox", or "the []quick" for a caret."""

    def __init__(self, data):
        self.pdf = pikepdf.open(BytesIO(data))
        self.pages = [page.get_textpage() for page in pdfium.PdfDocument(data)]
        self.texts = [page.get_text_range() for page in self.pages]

    def find(self, phrase):
        """The page of a phrase, and where its bracketed part starts and ends."""
        parts = re.fullmatch(r"(.*)\[(.*)\](.*)", phrase).groups()
        letters = ([r"\s*" if c == " " else re.escape(c) for c in part] for part in parts)
        before, marked, after = (f"{BREAK}?".join(part) for part in letters)
        pattern = re.compile(f"{before}{BREAK}?({marked}){BREAK}?{after}")
        found = ((n, m) for n, text in enumerate(self.texts) for m in pattern.finditer(text))
        page, match = next(found)
        return page, *match.span(1)

    def lines(self, page, start, end):
        places = (at for at in range(start, end) if self.texts[page][at] not in "\r\n")
        boxes = [self.pages[page].get_charbox(at, loose=True) for at in places]
        boxes = [box for box in boxes if box[3] > box[1]]
        for _, line in groupby(boxes, key=lambda box: round((box[1] + box[3]) / 8)):
            left, bottom, right, top = zip(*line, strict=True)
            yield min(left), min(bottom), max(right), max(top)

    def add(self, page, subtype, rect, note=None, **more):
        annotation = Dictionary(Type=Name.Annot, Subtype=Name(f"/{subtype}"), Rect=rect, **more)
        if note is not None:
            annotation.Contents = note
        if "/Annots" not in (owner := self.pdf.pages[page].obj):
            owner.Annots = []
        owner.Annots.append(annotation := self.pdf.make_indirect(annotation))
        return annotation

    def over(self, where, subtype="StrikeOut", note=None, **more):
        page, start, end = self.find(where) if isinstance(where, str) else where
        lines = list(self.lines(page, start, end))
        quads = [n for x, y, x2, y2 in lines for n in (x, y2, x2, y2, x, y, x2, y)]
        rect = [min(quads[::2]) - 3, min(quads[1::2]), max(quads[::2]) + 3, max(quads[1::2])]
        return self.add(page, subtype, rect, note, QuadPoints=quads, **more)

    def caret(self, where, note, **more):
        page, _, at = self.find(where) if isinstance(where, str) else where
        follows = self.texts[page][at - 1].strip()
        left, bottom, right, _ = self.pages[page].get_charbox(at - bool(follows), loose=True)
        x = right if follows else left
        return self.add(page, "Caret", [x - 4, bottom - 0.6, x + 4, bottom + 6.5], note, **more)

    def replace(self, where, note):
        caret = self.caret(where, note, IT=Name.Replace)
        return self.over(where, IRT=caret, RT=Name.Group, IT=Name.StrikeOutTextEdit)

    def change(self, where, new):
        """Mark as Acrobat would: an insertion, a deletion or a replacement."""
        _, start, end = self.find(where) if isinstance(where, str) else where
        if start == end:
            return self.caret(where, new)
        return self.replace(where, new) if new else self.over(where)

    def save(self, path):
        self.pdf.save(path)
        return path
