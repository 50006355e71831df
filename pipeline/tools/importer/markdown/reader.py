"""Reads the HTML that was made of Markdown: as a page is read, with what only Markdown has."""

import json
import re
from contextlib import suppress
from dataclasses import replace

from pipeline import pictures
from pipeline.source.context import excerpt
from pipeline.source.floats import LEAST_PERCENT, LEAST_SIZE
from pipeline.support.lengths import PRINT_UNITS
from pipeline.tools.importer.document import (
    Block,
    Picture,
    Run,
    Table,
    Verbatim,
    paragraphs,
    text_of,
    words_in,
)
from pipeline.tools.importer.markdown.inline import (
    FIELD,
    HEADLESS,
    KEPT,
    LABEL,
    MARKER,
    NOTE,
    VERBATIM,
)
from pipeline.tools.importer.pictures import SMALL
from pipeline.tools.importer.web import parse
from pipeline.tools.importer.web.asides import CALL, Asides, text_in
from pipeline.tools.importer.web.css import Element, Style, points
from pipeline.tools.importer.web.reader import Flow, HtmlReader, Inherited
from pipeline.tools.importer.writing.inline import as_option

SCREEN = 525  # points: the 700 pixels of a blog's text
WIDEST = 150  # points that a column is sure to hold
NARROWEST_WRAPPED, WIDEST_WRAPPED = 30, 45  # percent; more would leave the text no room


class MarkdownReader(HtmlReader):
    def read(self, root: Element) -> None:
        """Fill the document from a whole page."""
        document = self._document
        _restructure(root)
        notes = Asides(root, self._sheet, document).lift()
        for note in root.findall(f".//*[@{NOTE}]"):
            notes.setdefault(note.get(NOTE), _taken(note))
        for field in root.findall(f".//p[@{FIELD}]"):
            name, runs = field.get(FIELD), self._runs(_taken(field))
            if name == "author":
                document.authors.append(runs)
            elif name in ("title", "deck"):
                setattr(document, name, runs)
        document.blocks = self.blocks(root)
        document.notes = {key: self.blocks(note) for key, note in notes.items()}
        own = (element.get(VERBATIM) for element in root.iterfind(f".//*[@{VERBATIM}]"))
        called = set(re.findall(r"\[\^([^\s\[\]]+)\]", " ".join([*own, *document.front])))
        called |= {call.get(CALL) for call in root.iterfind(f".//*[@{CALL}]")}
        for key in [key for key in notes if key not in called]:
            document.accounted.append(words := words_in(document.notes.pop(key)))
            document.leave_out(f'a note that the text does not call: "{excerpt(words)}"')
        if document.is_own:
            document.labels = {key: key for key in document.notes}

    def _runs(self, element: Element) -> list[Run]:
        return [run for line in paragraphs(self.blocks(element)) for run in line.runs]

    def _element(self, element: Element, outer: Inherited, flow: Flow) -> None:
        markdown = element.get(VERBATIM)
        if markdown and element.tag == "div":
            flow.open = None
            flow.blocks.append(Verbatim(markdown))
        elif markdown:
            run = replace(outer.run, text=markdown, marks=outer.run.marks | {"verbatim"})
            self._add(run, outer, flow)
        elif marker := element.get(MARKER):
            flow.marker = marker
        else:
            super()._element(element, outer, flow)

    def _inherited(self, element: Element, style: Style, outer: Inherited) -> Inherited:
        inherited = super()._inherited(element, style, outer)
        run = inherited.run
        if element.tag in ("code", "kbd", "samp", "tt") and outer.role != "listing":
            return replace(inherited, run=replace(run, marks=run.marks | {"code"}))
        if element.tag == "mark":
            self._document.changed("a highlight became bold")
            return replace(inherited, run=replace(run, marks=run.marks | {"strong"}))
        if element.tag == "caption":
            return replace(inherited, role="table caption")
        return inherited if element.get(LABEL) is None else replace(inherited, role="label")

    def _apart(self, element: Element) -> list[Block]:
        head = element.find("thead")
        blocks = super()._apart(element)
        if blocks and isinstance(table := blocks[-1], Table):
            # A pipe table must have a header, so authors who want none leave it empty.
            is_empty = head is not None and not words_in([Table(table.rows[:1])]).strip()
            table.is_headless = is_empty or element.get(HEADLESS) is not None
        return blocks

    def _picture(self, image: Element, style: Style) -> Picture | None:
        caption, spare = (image.get(key, "") for key in ("data-caption", "data-spare"))
        if not (picture := super()._picture(image, style)):
            if words := text_of(self._runs(parse(caption or spare))).strip():
                self._document.leave_out(f'the words of a picture that is left out: "{words}"')
            return None
        picture.caption = self._runs(parse(caption))
        picture.spare_caption = self._runs(parse(spare)) if picture.description else []
        width, height = (style.get(key) or image.get(key, "") for key in ("width", "height"))
        across, down = pictures.size_of(picture.data)
        if zoom := re.fullmatch(r"(\d{1,3})%", style.get("zoom", "")):  # as Typora scales it
            width = f"{across * int(zoom[1]) / 100:.0f}"
        elif not width and points(height):
            width = f"{points(height) * across / down:.2f}pt"
        if not points(height) and "%" not in width:
            picture.is_small = points(width or f"{across:.0f}") * down / across <= SMALL
        sides = " ".join([image.get("align", ""), image.get("class", ""), style.get("float", "")])
        side = re.search(r"(?:\b|align|float)(left|right)\b", sides.lower())
        picture.options = _sizing(width.strip(), side[1] if side else "")
        if "width" not in picture.options and points(width) and not picture.is_small:
            self._document.changed("a picture wider than a column is sized by the layout")
        with suppress(ValueError, AttributeError):
            own = {key: str(value) for key, value in json.loads(image.get(KEPT, "{}")).items()}
            picture.name, picture.description = (
                own.pop("id", ""),
                own.pop("alt", picture.description),
            )
            picture.options |= {key: as_option(value) for key, value in own.items()}
        return picture


def _sizing(width: str, side: str) -> dict[str, str]:
    """The options for a picture of this CSS width, with the text running round it if on a side."""
    stated = re.fullmatch(r"(\d{1,3}(?:\.\d+)?) ?%", width)
    percent = float(stated[1]) if stated else 100 * points(width) / SCREEN
    if side:
        share = min(max(percent, LEAST_PERCENT if stated else NARROWEST_WRAPPED), WIDEST_WRAPPED)
        return {"width": f"{share:.0f}%", "wrap": side} if percent else {"wrap": side}
    if stated:
        return {"width": f"{min(max(percent, LEAST_PERCENT), 100):g}%"}
    if LEAST_SIZE < points(width) <= WIDEST or (points(width) and re.search("[cm]m|in", width)):
        return {"width": f"{min(max(points(width), 12), 3 * WIDEST) / PRINT_UNITS['mm']:.0f}mm"}
    return {}


def _restructure(root: Element) -> None:
    """Make a box of each `<details>`, and put each defined term at the head of its definition."""
    for details in root.iter("details"):
        details.tag = "aside"
    for summary in root.iter("summary"):
        summary.set(LABEL, "")
    for term in list(root.iter("dt")):
        if (meaning := term.getnext()) is not None and meaning.tag == "dd":
            has_paragraph = len(meaning) and meaning[0].tag == "p"
            line = meaning[0] if has_paragraph and not (meaning.text or "").strip() else meaning
            (end := line.makeelement("br")).tail = line.text
            term.tag, term.tail, line.text = "b", None, None
            line[:0] = [term, end]
    # In a cell, a displayed formula can only be a part of the text.
    for block in root.xpath(f"//td//div[@{VERBATIM}]"):
        if block.get(VERBATIM).startswith("$$") and not text_in(block):
            block.tag = "span"
            block.set(VERBATIM, f":math[{' '.join(block.get(VERBATIM).strip('$').split())}]")


def _taken(element: Element) -> Element:
    """Move an element's contents out of the page, into a new element."""
    taken = element.makeelement("div")
    taken.text, taken[:] = element.text, list(element)
    element.text = None
    return taken
