"""Tagging: the structure tree, in which each story reads straight through, wherever it is.

Each galley has its own tree of tags, from its markup. As pages are pasted, every stretch of tagged
content gets a marked-content identifier, which is noted with its take and block. At the end each
take's tree is rebuilt with those stretches in galley order, whatever pages they fell on. A story's
takes are then joined: opener, text with each float at its cue, footnotes, jump lines. Stories
follow each other in the order in which they open.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from operator import itemgetter

from pikepdf import Array, Dictionary, Name, NameTree, Object, Pdf, String

from pipeline.model.flatplan import Frame, Galleys, Paste
from pipeline.model.galley import UNTAGGED, Tag

# Where a story's parts are read. Jump lines come last, so that they interrupt nothing.
READING_ORDER = {"opener": 0, "notes": 2, "jump-line": 3, "jump-head": 3}
TEXT = 1
KEPT_EMPTY = ("TH", "TD")  # every row must have all its columns
HEADINGS = {f"H{level}": level for level in range(1, 7)}
UNDESCRIBED = "Illustration"
Rectangle = tuple[float, float, float, float]  # left, bottom, right, top on a page


@dataclass(eq=False)
class Element:
    tag: Tag
    number: int = 0  # in its galley, which is the order of the markup
    language: str = ""
    bounds: Rectangle | None = None  # of a figure
    kids: list["Element | tuple[int, int] | Object"] = field(default_factory=list)


class Structure:
    """Gathers what is marked as pages are pasted up, then writes the tree."""

    def __init__(self, galleys: Galleys) -> None:
        self.galleys = galleys
        self._frames: dict[str, Frame] = {}  # the first that holds each take
        self._openings: dict[str, tuple[bool, int, float]] = {}
        self._marked: dict[str, list[tuple[int, int, int, int, int]]] = defaultdict(list)
        self._counts: dict[int, int] = defaultdict(int)
        self._links: dict[str, list[tuple[int, int, Object]]] = defaultdict(list)
        self._bounds: dict[tuple[str, int], tuple[int, Rectangle]] = {}
        self._figures: dict[str, dict[int, tuple[int, ...]]] = {}

    def figures_around(self, take: str, tag: int) -> tuple[int, ...]:
        """The tag if it is a figure's, and those of any figures that it is within."""
        if (around := self._figures.get(take)) is None:
            around = self._figures[take] = {UNTAGGED: ()}
            for number, each in enumerate(self.galleys[take].tags):  # parents come first
                around[number] = (number,) * (each.role == "Figure") + around[each.parent]
        return around[tag]

    def extend_bounds(self, page: int, take: str, figure: int, area: Rectangle) -> None:
        """Widen a figure's bounding box, which tells only of the first page that it is on."""
        first, known = self._bounds.get((take, figure), (page, area))
        if first == page:
            (left, bottom), (right, top) = map(min, known[:2], area), map(max, known[2:], area[2:])
            self._bounds[take, figure] = page, (left, bottom, right, top)

    def mark(self, page: int, frame: Frame, paste: Paste, tag: int) -> bytes:
        """Note a stretch of tagged content, and return the operator that opens it."""
        self._frames.setdefault(paste.take, frame)
        opening = (frame.role != "opener", page, frame.box.y)
        self._openings[frame.story] = min(opening, self._openings.get(frame.story, opening))
        identifier = self._counts[page]
        self._counts[page] += 1
        self._marked[paste.take].append((paste.block, paste.start, page, identifier, tag))
        role = self.galleys[paste.take].tags[tag].role
        return b"/%s<</MCID %d>>BDC" % (role.encode(), identifier)

    def link(self, page: int, take: str, tag: int, annotation: Object) -> None:
        self._links[take].append((tag, page, annotation))

    def write(self, pdf: Pdf, language: str) -> None:
        stories: dict[str, list[tuple[tuple[float, ...], Element]]] = defaultdict(list)
        cues = {
            cue: (blocks - 0.5, number)
            for take in self._frames
            for number, (cue, blocks) in enumerate(self.galleys[take].cues.items())
        }
        for take, frame in self._frames.items():
            for block, element in self._elements(take):
                place = cues.get(take, (block if frame.role == "text" else -1, 0))
                stories[frame.story].append(
                    ((READING_ORDER.get(frame.role, TEXT), *place), element)
                )
        document = Element(Tag(UNTAGGED, "Document"))
        for story in sorted(stories, key=lambda story: self._openings[story][1:]):
            parts = (element for _, element in sorted(stories[story], key=itemgetter(0)))
            document.kids.append(Element(Tag(UNTAGGED, "Art"), kids=list(parts)))
        _Writer(pdf, self._counts, language).finish(document)

    def _elements(self, take: str) -> list[tuple[int, Element]]:
        """A take's outermost elements, each with the block in which it starts."""
        galley = self.galleys[take]
        made: dict[int, Element] = {}
        tops: list[tuple[int, Element]] = []

        def element(number: int, block: int = 0) -> Element:
            if number not in made:
                tag = galley.tags[number]
                _, bounds = self._bounds.get((take, number), (0, None))
                made[number] = Element(tag, number, bounds=bounds)
                if tag.parent == UNTAGGED:
                    made[number].language = galley.language
                    tops.append((block, made[number]))
                else:
                    element(tag.parent, block).kids.append(made[number])
            return made[number]

        for block, _, page, identifier, number in sorted(self._marked[take]):
            element(number, block).kids.append((page, identifier))
        for number, tag in enumerate(galley.tags):
            if tag.role in KEPT_EMPTY and galley.tags[tag.parent].parent in made:
                element(number)
        for number, _, annotation in self._links[take]:
            while galley.tags[number].role != "Link" and galley.tags[number].parent != UNTAGGED:
                number = galley.tags[number].parent
            owner = element(number)
            if owner.tag.role != "Link":
                owner.kids.append(owner := Element(Tag(number, "Link"), len(galley.tags)))
            owner.kids.append(annotation)
        return sorted(tops, key=lambda top: top[1].number)


class _Writer:
    """Writes the elements as PDF objects, with the parent tree that leads back to them."""

    def __init__(self, pdf: Pdf, counts: dict[int, int], language: str) -> None:
        self.pdf, self.language = pdf, language
        self.pages = [page.obj for page in pdf.pages]
        self.owners: list[list[Object | None]] = [
            [None] * counts[n] for n in range(len(self.pages))
        ]
        self.annotated: list[Object] = []
        self.notes = NameTree.new(pdf)
        self.serials: Iterator[int] = count(1)
        self.level = 0

    def finish(self, document: Element) -> None:
        pdf = self.pdf
        root = pdf.make_indirect(Dictionary(Type=Name.StructTreeRoot))
        root.K = self._write(document, root)
        parents = [*(pdf.make_indirect(Array(owners)) for owners in self.owners), *self.annotated]
        root.ParentTree = Dictionary(Nums=[part for pair in enumerate(parents) for part in pair])
        root.ParentTreeNextKey = len(parents)
        if len(self.notes):
            root.IDTree = self.notes.obj
        for number, page in enumerate(self.pages):
            page.StructParents, page.Tabs = number, Name.S
        pdf.Root.StructTreeRoot, pdf.Root.MarkInfo = root, Dictionary(Marked=True)

    def _write(self, element: Element, parent: Object) -> Object:
        entries: dict[str, object] = {"/P": parent, **self._attributes(element)}
        page = next((kid[0] for kid in element.kids if isinstance(kid, tuple)), None)
        inner = [kid for kid in element.kids if isinstance(kid, Element)]
        if page is not None:
            entries["/Pg"] = self.pages[page]
        elif len(inner) == len(element.kids) and element.tag.role not in ("Document", "Art"):
            # Painting goes layer by layer, but the markup's order is the reader's.
            element.kids = [*sorted(inner, key=lambda kid: (kid.tag.role != "Lbl", kid.number))]
        written = self.pdf.make_indirect(Dictionary(entries))
        if element.tag.role == "Note":
            written.ID = name = f"note-{next(self.serials)}"
            self.notes[name] = written
        written.K = Array([self._kid(kid, written, page) for kid in element.kids])
        return written

    def _kid(
        self, kid: Element | tuple[int, int] | Object, owner: Object, page: int | None
    ) -> object:
        if isinstance(kid, Element):
            return self._write(kid, owner)
        if isinstance(kid, tuple):
            self.owners[kid[0]][kid[1]] = owner
            if kid[0] == page:
                return kid[1]
            return Dictionary(Type=Name.MCR, Pg=self.pages[kid[0]], MCID=kid[1])
        kid.StructParent = len(self.pages) + len(self.annotated)
        self.annotated.append(owner)
        return Dictionary(Type=Name.OBJR, Obj=kid, Pg=kid.P)

    def _attributes(self, element: Element) -> dict[str, object]:
        tag, role = element.tag, element.tag.role
        if role in HEADINGS:  # a level may not be passed over on the way down
            self.level = min(HEADINGS[role], self.level + 1)
            role = f"H{self.level}"
        found: dict[str, object] = {"/S": Name(f"/{role}")}
        if element.language not in ("", self.language):
            found["/Lang"] = String(element.language)
        table: dict[str, object] = {}
        if role == "Table" and tag.alt:  # an Alt would hide the cells
            table["/Summary"] = String(tag.alt)
        elif tag.alt or role == "Figure":
            found["/Alt"] = String(tag.alt or UNDESCRIBED)
        if tag.scope:
            table["/Scope"] = Name(f"/{tag.scope}")
        spans = {"/ColSpan": tag.columns, "/RowSpan": tag.rows}
        if table := table | {key: span for key, span in spans.items() if span > 1}:
            found["/A"] = Dictionary({"/O": Name.Table, **table})
        elif tag.numbering:
            found["/A"] = Dictionary(O=Name.List, ListNumbering=Name(f"/{tag.numbering}"))
        elif element.bounds:
            box = [round(edge, 2) for edge in element.bounds]
            found["/A"] = Dictionary(O=Name.Layout, BBox=box)
        return found
