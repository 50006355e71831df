"""Reads the marks on a proof: what each asks for, who made it, and where it is on its page.

Acrobat writes a replacement as a caret with the new words, and a strike-out that is grouped with it
by /IRT and /RT. Preview and the browsers have no caret, so their users strike words out and attach
a note. A reply also has /IRT, but no /RT /Group. Programs differ on the order of the corners in
/QuadPoints, so only each quadrilateral's bounds are used. Marks and text are both placed in the
page's own space, so turning or cropping a page changes nothing here.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import unescape
from typing import Literal, NamedTuple

from pikepdf import Array, Dictionary, Object, Pdf, Stream, String

Kind = Literal["strike-out", "insertion", "replacement", "highlight", "underline", "note"]

_ON_TEXT: dict[str, Kind] = {
    "/StrikeOut": "strike-out",
    "/Highlight": "highlight",
    "/Underline": "underline",
    "/Squiggly": "underline",
}
_NO_MARKS = ("/Link", "/Popup", "/Widget", "/PrinterMark", "/TrapNet", "/Watermark", "/Screen", "")
_HIDDEN = 2  # among an annotation's flags


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.bottom + self.top) / 2

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.bottom <= y <= self.top

    def distance(self, other: "Box") -> float:
        across = max(self.left - other.right, other.left - self.right, 0)
        return max(across, self.bottom - other.top, other.bottom - self.top)


@dataclass
class Mark:
    kind: Kind
    page: int  # from 0
    boxes: list[Box]
    note: str
    author: str
    has_caret: bool = False  # so its note was typed as text to insert
    replies: list[str] = field(default_factory=list)
    state: str = ""  # the last that a reviewer gave it, such as Rejected


def read_marks(pdf: Pdf) -> list[Mark]:
    marks: list[Mark] = []
    for number, page in enumerate(pdf.pages):
        listed = page.obj.get("/Annots")
        annotations = [
            each
            for each in (listed if isinstance(listed, Array) else ())
            if isinstance(each, Dictionary)
            and str(each.get("/Subtype", "")) not in _NO_MARKS
            and not int(each.get("/F", 0)) & _HIDDEN * ("/IRT" not in each)
        ]
        marks += _with_carets_joined(list(_threads(annotations, number)))
    return marks


def _threads(annotations: list[Dictionary], page: int) -> Iterator[Mark]:
    """A mark for each annotation that answers no other, with those that answer it taken in."""
    known = {each.objgen for each in annotations if each.is_indirect}
    marks = [_mark(each, page) for each in annotations]
    by_object = {each.objgen: mark for each, mark in zip(annotations, marks, strict=True)}
    for annotation, mark in zip(annotations, marks, strict=True):
        first, seen = annotation, {annotation.objgen}
        while isinstance(up := first.get("/IRT"), Dictionary) and up.objgen in known - seen:
            first = up
            seen.add(up.objgen)
        if first is annotation or first.get("/IRT", first).objgen in seen - {first.objgen}:
            yield mark
        elif {mark.kind, (head := by_object[first.objgen]).kind} == {"strike-out", "insertion"}:
            _join(head, mark)
        elif "/State" in annotation:
            head.state = str(annotation.State).lstrip("/")
        elif annotation.get("/RT") == "/Group":
            mark.note = mark.note or head.note  # a group has one note, which its first member holds
            yield mark
        elif mark.note.strip():
            head.replies.append(f"{mark.author}: {mark.note}" if mark.author else mark.note)


def _join(head: Mark, other: Mark) -> None:
    """Make one replacement, in `head`, of a strike-out and a caret."""
    caret, strike = (head, other) if head.has_caret else (other, head)
    head.replies += other.replies
    if caret.note and strike.note not in ("", caret.note):
        head.replies.append(strike.note)
    head.kind, head.boxes, head.note = "replacement", strike.boxes, caret.note or strike.note
    head.has_caret, head.state = True, head.state or other.state


def _with_carets_joined(marks: list[Mark]) -> list[Mark]:
    """Join each caret to a strike-out that it touches: saving again can lose their grouping."""
    kept = [mark for mark in marks if mark.kind != "insertion"]
    for caret in (mark for mark in marks if mark.kind == "insertion"):
        x, y = caret.boxes[0].centre
        touched = (
            mark
            for mark in kept
            for box in mark.boxes
            if mark.kind == "strike-out"
            and box._replace(left=box.left - 1, right=box.right + 1).holds(x, y)
            and y < box.centre[1] + 1
        )
        if strike := next(touched, None):
            _join(strike, caret)
        else:
            kept.append(caret)
    return kept


def _mark(annotation: Dictionary, page: int) -> Mark:
    subtype = str(annotation.Subtype)
    kind = "insertion" if subtype == "/Caret" else _ON_TEXT.get(subtype, "note")
    boxes = _boxes(annotation.get("/QuadPoints"), 8) if subtype in _ON_TEXT else []
    boxes = boxes or _boxes(annotation.get("/Rect"), 4) or [Box(0, 0, 0, 0)]
    if subtype == "/FreeText" and (line := _boxes(annotation.get("/CL"), 2)):
        boxes = line[:1]  # a callout is about what its line points at
    popup = annotation.get("/Popup")
    note = (
        _text(annotation.get("/Contents"))
        or _without_tags(_text(annotation.get("/RC")))
        or (_text(popup.get("/Contents")) if isinstance(popup, Dictionary) else "")
    )
    if annotation.get("/Sy") == "/P":
        note += "\n"  # the caret is a paragraph sign
    return Mark(kind, page, boxes, note, _text(annotation.get("/T")), kind == "insertion")


def _boxes(numbers: Object | None, each: int) -> list[Box]:
    """The bounds of each run of so many coordinates."""
    values = [float(number) for number in numbers] if isinstance(numbers, Array) else []
    runs = (values[at : at + each] for at in range(0, len(values) - each + 1, each))
    return [Box(min(run[::2]), min(run[1::2]), max(run[::2]), max(run[1::2])) for run in runs]


def _text(value: Object | None) -> str:
    if isinstance(value, Stream):
        data = value.read_bytes()
        text = data.decode("utf-16" if data.startswith(b"\xfe\xff") else "utf-8", "replace")
    else:
        text = str(value) if isinstance(value, String) else ""
    return re.sub(r"\r\n?|[\u2028\u2029]", "\n", text).replace("\0", "").lstrip("\ufeff")


def _without_tags(rich: str) -> str:
    lines = re.sub(r"</p>\s*<p\b[^<>]*>|<br\b[^<>]*>|&#13;", "\n", rich.replace("\n", ""))
    return unescape(re.sub(r"<[^<>]*>", "", lines))
