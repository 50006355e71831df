"""Reads HTML's elements into blocks and runs."""

import re
from dataclasses import dataclass, field, replace
from urllib.parse import parse_qs

from pipeline.tools.importer.document import (
    BULLET,
    Block,
    Box,
    ImportedDocument,
    Mark,
    Paragraph,
    Picture,
    Role,
    Rule,
    Run,
    SpanningCell,
    TableBuilder,
    role_of,
)
from pipeline.tools.importer.limits import whole
from pipeline.tools.importer.list_numbers import numeral
from pipeline.tools.importer.symbols import in_unicode
from pipeline.tools.importer.web.asides import CALL, text_in
from pipeline.tools.importer.web.css import Element, Style, Stylesheet, classes_of, points, restyled
from pipeline.tools.importer.web.images import PageImages

_BLOCKS = re.compile(
    "address|article|blockquote|body|caption|center|d[dlt]|details|div|fieldset|figcaption|figure"
    "|footer|form|h[1-6]|header|legend|li|main|[ou]l|p|pre|section|summary|t[dhr]"
)
_MARKS: dict[Mark, str] = {
    "strong": "b strong dt th",
    "em": "i em cite dfn var",
    "underline": "u",
    "strike": "s strike del",
    "sup": "sup",
    "sub": "sub",
}
_MARK_OF = {tag: mark for mark, tags in _MARKS.items() for tag in tags.split()}
_ROLES: dict[str, Role] = {
    "blockquote": "quotation",
    "pre": "listing",
    "caption": "caption",
    "figcaption": "caption",
}

_TYPES = {"a": "lower-alpha", "A": "upper-alpha", "i": "lower-roman", "I": "upper-roman"}
_CONTENT = re.compile(r'"([^"]*)"|counter\(\s*([\w-]+)\s*(?:,\s*([\w-]+)\s*)?\)')
# Google Docs nests no lists: it ends a class with the depth, and names a counter after it.
_GOOGLE = re.compile(r"\blst-([\w-]+-(\d))\b")


class ListCounter:
    """Numbers the items of one list as a browser does. A page's lists share `counters`."""

    def __init__(
        self, listed: Element, depth: int, sheet: Stylesheet, counters: dict[str, int]
    ) -> None:
        self._is_ordered, self._counters = listed.tag == "ol", counters
        google = _GOOGLE.search(listed.get("class", "")[:500])
        self.depth = int(google[2]) if google else depth
        self._name = f"lst-ctn-{google[1]}" if google else ""
        self._content = sheet.marker(listed) if google else ""
        style = sheet.style(listed)
        stated = style.get("list-style-type") or style.get("list-style", "none")
        self._style = _TYPES.get(listed.get("type", ""), "decimal") if stated == "none" else stated
        self._step = 1 if listed.get("reversed") is None else -1
        first = 1 if self._step > 0 else len(listed.findall("li"))
        self._next = whole(listed.get("start"), first)

    def marker(self, item: Element) -> str:
        if not self._is_ordered:
            return BULLET
        number = self._counters[self._name] = whole(item.get("value"), self._next)
        self._next = number + self._step
        pieces = (
            numeral(self._counters.get(counter, 1), style) if counter else literal
            for literal, counter, style in _CONTENT.findall(self._content)
        )
        return "".join(pieces).strip() or f"{numeral(number, self._style)}."


@dataclass(frozen=True)
class Inherited:
    """What an element hands down to those within it."""

    run: Run = field(default_factory=Run)
    font: str = ""
    role: Role = "text"
    level: int = 0
    counter: ListCounter | None = None
    in_item: bool = False


@dataclass
class Flow:
    """The blocks read so far, and the paragraph to which text is being added, if any."""

    blocks: list[Block] = field(default_factory=list)
    open: Paragraph | None = None
    marker: str = ""  # for the next paragraph that has words


class HtmlReader:
    """Walks a page's tree. Text joins the open paragraph, and a block element closes it."""

    def __init__(self, sheet: Stylesheet, images: PageImages, document: ImportedDocument) -> None:
        self._sheet, self._images, self._document = sheet, images, document
        self._tables = TableBuilder()
        self._counters: dict[str, int] = {}
        self._near = ""

    def blocks(self, element: Element, inherited: Inherited | None = None) -> list[Block]:
        self._children(element, inherited or Inherited(), flow := Flow())
        return flow.blocks

    def _children(self, element: Element, inherited: Inherited, flow: Flow) -> None:
        self._text(element.text, inherited, flow)
        for child in element:
            self._element(child, inherited, flow)
            self._text(child.tail, inherited, flow)

    def _text(self, text: str | None, inherited: Inherited, flow: Flow) -> None:
        if text and inherited.role != "listing":
            # Word writes a tab as a row of no-break spaces.
            text = re.sub("\xa0{3,} ?", "\t", re.sub(r"[ \t\r\n\f]+", " ", text))
        if text and (flow.open or text.strip()):
            self._near = text if len(text) > 20 else self._near
            self._add(
                replace(inherited.run, text=in_unicode(text, inherited.font)), inherited, flow
            )

    def _add(self, run: Run, inherited: Inherited, flow: Flow) -> None:
        if flow.open is None:
            continues = inherited.in_item and not flow.marker
            flow.open = Paragraph([], inherited.role, inherited.level, flow.marker, continues)
            flow.marker = ""
            flow.blocks.append(flow.open)
        flow.open.runs.append(run)

    def _element(self, element: Element, outer: Inherited, flow: Flow) -> None:
        style = self._sheet.style(element)
        inherited = self._inherited(element, style, outer)
        if call := element.get(CALL):
            self._add(Run(call=call), inherited, flow)
        elif style.get("mso-list", "").lower() == "ignore":  # Word's own bullet or number
            marker = text_in(element).strip()
            self._document.accounted.append(marker)
            flow.marker = marker if re.search(r"\d|\w[.)]", marker) else BULLET
        elif element.tag == "br":
            self._add(Run("\n"), inherited, flow)
        elif element.tag == "img":
            if picture := self._picture(element, style):
                self._add(Run(picture=picture), inherited, flow)
        elif element.tag in ("table", "aside", "hr"):
            flow.open = None
            flow.blocks += self._apart(element)
        elif _BLOCKS.fullmatch(element.tag):
            flow.open = None
            if element.tag == "li":
                flow.marker = inherited.counter.marker(element) if inherited.counter else BULLET
            self._children(element, inherited, flow)
            flow.open, flow.marker = None, "" if element.tag == "li" else flow.marker
        else:
            quotes = "“”" if element.tag == "q" else ""
            self._text(quotes[:1], inherited, flow)
            self._children(element, inherited, flow)
            self._text(quotes[1:], inherited, flow)

    def _inherited(self, element: Element, style: Style, outer: Inherited) -> Inherited:
        """What an element hands down: what it inherited, changed by its tag, classes and style."""
        tag, inherited = element.tag, outer
        marks = outer.run.marks | ({_MARK_OF[tag]} if tag in _MARK_OF else set())
        href = _address(element.get("href", "")) if tag == "a" else outer.run.href
        names = (name.lower().removeprefix("mso") for name in classes_of(element))
        named = next(filter(None, map(role_of, names)), None) if _BLOCKS.fullmatch(tag) else None
        if tag in ("ol", "ul"):
            depth = outer.counter.depth + 1 if outer.counter else 0
            counter = ListCounter(element, depth, self._sheet, self._counters)
            inherited = replace(inherited, counter=counter)
        elif tag == "li":
            depth = outer.counter.depth if outer.counter else 0
            inherited = replace(inherited, in_item=True, level=depth)
        elif re.fullmatch("h[1-6]", tag):
            inherited = replace(inherited, role=named or "heading", level=int(tag[1]))
        elif role := _ROLES.get(tag, named):
            inherited = replace(inherited, role=role)
        elif level := re.search(r"level([1-9])", style.get("mso-list", "")):
            inherited = replace(inherited, level=int(level[1]) - 1)
        family = style.get("font-family") or element.get("face") or outer.font
        run = Run(marks=restyled(marks, style), href=href)
        return replace(inherited, run=run, font=family.partition(",")[0].strip(" \"'"))

    def _picture(self, image: Element, style: Style) -> Picture | None:
        height = points(style.get("height") or image.get("height", ""))
        description = image.get("alt") or image.get("title", "")
        src = image.get("src", "").strip()
        return self._images.picture(src, description, height, self._near)

    def _apart(self, element: Element) -> list[Block]:
        """Read a rule, an aside or a table, which inherit nothing from the text around them."""
        if element.tag == "hr":
            return [] if "page-break" in element.get("style", "") else [Rule()]
        if element.tag == "aside":
            return [Box(self.blocks(element))]
        rows: list[Element] = []
        strays = element.makeelement("div")
        _sort(element, rows, strays)
        rows.sort(key=lambda row: row.getparent().tag == "tfoot")
        cells = [[self._cell(cell) for cell in row] for row in rows]
        heads = [
            row.getparent().tag == "thead" or all(cell.tag == "th" for cell in row) for row in rows
        ]
        return [*self.blocks(strays), self._tables.table(cells, [*heads, False].index(False))]

    def _cell(self, cell: Element) -> SpanningCell:
        across, down = whole(cell.get("colspan"), 1, 1, 1000), whole(cell.get("rowspan"), 1)
        blocks = self.blocks(cell, self._inherited(cell, self._sheet.style(cell), Inherited()))
        return SpanningCell(blocks, across, down or 32_767)  # 0 means to the end


def _sort(parent: Element, rows: list[Element], strays: Element) -> None:
    """Finds a table's rows. What is in no cell goes above the table, as it does in a browser."""
    for text in (parent.text, *(child.tail for child in parent)):
        if text and text.strip():
            strays.append(paragraph := strays.makeelement("p"))
            paragraph.text = text
    for child in list(parent):
        child.tail = None
        if child.tag == "tr" and parent.tag != "tr":
            rows.append(child)
            _sort(child, rows, strays)
        elif child.tag != "table" and parent.tag != "tr" and child.find("tr") is not None:
            _sort(child, rows, strays)
        elif not (parent.tag == "tr" and child.tag in ("td", "th")):
            strays.append(child)


def _address(href: str) -> str:
    """A link's real address. Google Docs sends every link by way of Google."""
    wrapped, _, query = href.strip().partition("?")
    is_wrapped = wrapped == "https://www.google.com/url"
    return parse_qs(query).get("q", [href])[0] if is_wrapped else href.strip()
