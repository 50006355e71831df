"""Links, the outline and page labels."""

from collections.abc import Iterator
from itertools import groupby

from pikepdf import Array, Dictionary, Name, NumberTree, OutlineItem, Pdf, String

from pipeline.model.galley import Anchor
from pipeline.press.page_content import PageContent
from pipeline.press.tags import Structure


def _anchors(
    pdf: Pdf, pasteups: list[PageContent]
) -> Iterator[tuple[Anchor, Array, PageContent, str]]:
    for page, pasteup in zip(pdf.pages, pasteups, strict=True):
        for anchor, x, y, story in pasteup.anchors:
            yield anchor, Array([page.obj, Name.XYZ, round(x), round(y), None]), pasteup, story


def link(pdf: Pdf, pasteups: list[PageContent], structure: Structure) -> None:
    destinations: dict[str, tuple[Array, str]] = {}
    for anchor, destination, pasteup, _ in _anchors(pdf, pasteups):
        destinations.setdefault(f"#{anchor.name}", (destination, pasteup.page.folio))
    for page, pasteup in zip(pdf.pages, pasteups, strict=True):
        links = []
        for target, rectangle, take, tag in pasteup.links:
            box = [round(edge, 2) for edge in rectangle]
            link = Dictionary(
                Type=Name.Annot, Subtype=Name.Link, Rect=box, Border=[0, 0, 0], P=page.obj
            )
            if not target.startswith("#"):
                link.A, link.Contents = Dictionary(S=Name.URI, URI=String(target)), target
            elif target in destinations:
                link.Dest, folio = destinations[target]
                link.Contents = f"Go to page {folio}"
            else:
                continue
            links.append(pdf.make_indirect(link))
            structure.link(pasteup.index, take, tag, links[-1])
        if links:
            page.obj.Annots = Array(links)


def outline(pdf: Pdf, pasteups: list[PageContent]) -> None:
    """Subheads are listed under their story's title, wherever its tail is printed."""
    stories: dict[str, list[tuple[int, OutlineItem]]] = {}
    early: list[tuple[str, int, OutlineItem]] = []  # in a tail that comes before its head
    for anchor, destination, _, story in _anchors(pdf, pasteups):
        if anchor.label:
            item = OutlineItem(anchor.label, destination)
            if anchor.level > 1 and story not in stories:
                early.append((story, anchor.level, item))
            else:
                stories.setdefault(story, []).append((anchor.level, item))
    for story, level, item in early:
        stories.setdefault(story, []).append((level, item))
    with pdf.open_outline() as tree:
        for entries in stories.values():
            parents: list[tuple[int, list[OutlineItem]]] = [(0, tree.root)]
            for level, item in entries:
                while parents[-1][0] >= max(level, 1):
                    parents.pop()
                item.is_closed = True
                parents[-1][1].append(item)
                parents.append((level, item.children))


def label(pdf: Pdf, folios: list[str]) -> None:
    """A page that was added to make up the count has no folio, and no label."""

    def run(page: tuple[int, str]) -> tuple[str, int | None]:
        index, folio = page
        prefix = folio.rstrip("0123456789")
        return prefix, int(folio.removeprefix(prefix)) - index if folio else None

    labels = NumberTree.new(pdf)
    for (prefix, ahead), pages in groupby(enumerate(folios), run):
        index, _ = next(pages)
        numbered = {} if ahead is None else {"/S": Name.D, "/St": index + ahead}
        labels[index] = Dictionary({"/P": String(prefix), **numbered})
    pdf.Root.PageLabels = labels.obj
