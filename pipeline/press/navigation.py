"""Links, the outline and page labels."""

from itertools import groupby

from pikepdf import Array, Dictionary, Name, NumberTree, OutlineItem, Pdf, String

from pipeline.press.pasteup import PasteUp


def add_navigation(pdf: Pdf, pasteups: list[PasteUp]) -> None:
    destinations: dict[str, Array] = {}
    stories: dict[str, list[tuple[int, OutlineItem]]] = {}
    for page, pasteup in zip(pdf.pages, pasteups, strict=True):
        for anchor, x, y, story in pasteup.anchors:
            destination = Array([page.obj, Name.XYZ, round(x), round(y), None])
            destinations.setdefault(f"#{anchor.name}", destination)
            if anchor.label:
                item = OutlineItem(anchor.label, destination)
                stories.setdefault(story, []).append((anchor.level, item))
    for page, pasteup in zip(pdf.pages, pasteups, strict=True):
        links = []
        for target, rectangle in pasteup.links:
            box = [round(edge, 2) for edge in rectangle]
            link = Dictionary(Type=Name.Annot, Subtype=Name.Link, Rect=box, Border=[0, 0, 0])
            if not target.startswith("#"):
                link.A = Dictionary(S=Name.URI, URI=String(target))
            elif target in destinations:
                link.Dest = destinations[target]
            else:
                continue
            links.append(pdf.make_indirect(link))
        if links:
            page.obj.Annots = Array(links)
    _outline(pdf, list(stories.values()))
    _label(pdf, [pasteup.page.folio for pasteup in pasteups])


def _outline(pdf: Pdf, stories: list[list[tuple[int, OutlineItem]]]) -> None:
    """Subheads are listed under their story's title, wherever its tail is printed."""
    with pdf.open_outline() as outline:
        for entries in stories:
            parents: list[tuple[int, list[OutlineItem]]] = [(0, outline.root)]
            for level, item in sorted(entries, key=lambda entry: entry[0] > 1):
                while parents[-1][0] >= max(level, 1):
                    parents.pop()
                item.is_closed = True
                parents[-1][1].append(item)
                parents.append((level, item.children))


def _label(pdf: Pdf, folios: list[str]) -> None:
    labels = NumberTree.new(pdf)
    for prefix, group in groupby(enumerate(folios), lambda page: page[1].rstrip("0123456789")):
        index, folio = next(group)
        labels[index] = Dictionary(S=Name.D, P=String(prefix), St=int(folio.removeprefix(prefix)))
    pdf.Root.PageLabels = labels.obj
