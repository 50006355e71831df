"""Finds the structure of a submission: its title, subheads, lists, captions and boxes.

Authors often make these by hand, with bold type or typed numbers. Hexpress numbers figures and
tables itself, so the numbers that are typed in captions give way.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from pipeline.tools.importer.document import (
    BULLET,
    Block,
    Box,
    ImportedDocument,
    Paragraph,
    Picture,
    Run,
    Table,
    cut,
    is_all,
    paragraphs,
    text_of,
    unmarked,
    walk,
)
from pipeline.tools.importer.editing import byline, tidying
from pipeline.tools.importer.editing.tidying import TYPED_MARKER, trimmed

LONGEST_HEADING = 80  # characters
HIGHEST, LOWEST = 2, 6  # the title has the first level

LONGEST_CAPTION = 400  # characters of a caption that is known only by its look
LONGEST_ITALIC = 160

_NUMBER = r"(?P<number>\d{1,3}(?:[-.]\d{1,3})?|[IVX]{1,6})(?![\w-]|\.\d)"
_LABEL = re.compile(rf"\b(?P<word>(?i:figure|fig\.?|illustration|table))[ \xa0]{_NUMBER}")
_STOP = re.compile(r"\s*(?:[.:–—]|-+(?=\s))\s*|\s*$|\s+(?=[A-Z\d“\"(])")
_OTHER_LABEL = re.compile(r"(?:photo(?:graph)?|map|diagram|chart|caption)(?: \w{1,3})?[.:]", re.I)


def mark_up(document: ImportedDocument, name: str) -> None:
    """Edit a document in place. `name` is its title if it has none."""
    document.blocks = _blocks(document.blocks, document)
    document.notes = {key: _blocks(note, document) for key, note in document.notes.items()}
    if not document.is_own:
        byline.lift_front_matter(document, name)
    document.blocks = attach_captions(document.blocks)
    for block in walk(document.blocks):
        if isinstance(block, Picture):
            block.caption = block.caption or block.spare_caption
    if not document.is_own:
        find_headings(document.blocks)
        for blocks in (document.blocks, *document.notes.values()):
            find_lists(blocks)
        link_references(document)


def _blocks(blocks: list[Block], document: ImportedDocument) -> list[Block]:
    edited: list[Block] = []
    for block in tidying.unpacked(blocks, document):
        if isinstance(block, Box):
            block.blocks = _blocks(block.blocks, document)
        edited += tidying.tidied(block)
    return tidying.with_rules_between(tidying.from_tabs(edited, document))


def is_bold_line(block: Block) -> bool:
    if not (isinstance(block, Paragraph) and block.is_plain and is_all(block.runs, "strong")):
        return False
    text = block.text
    is_sentence = text.endswith((",", ";")) or (text.endswith(".") and len(text.split()) > 3)
    return len(text) <= LONGEST_HEADING and "\n" not in text and not is_sentence


def find_headings(blocks: list[Block]) -> None:
    """Make subheads of short bold lines, and rank all subheads from level 2 with no gaps."""
    for flow in (blocks, *(box.blocks for box in walk(blocks) if isinstance(box, Box))):
        own = [block for block in flow if isinstance(block, Paragraph)]
        for paragraph in own:
            if paragraph.role == "title":  # a second one
                paragraph.role, paragraph.level = "heading", 1
        below = max((p.level for p in own if p.role == "heading"), default=0) + 1
        bold = [is_bold_line(block) for block in flow]
        for index, block in enumerate(flow[:-1]):
            # Three together are a passage in bold.
            in_passage = any(sum(bold[n : n + 3]) == 3 for n in range(max(index - 2, 0), index + 1))
            if isinstance(block, Paragraph) and bold[index] and not in_passage:
                block.role, block.level = "heading", below + (not block.text.isupper())
        headings = [paragraph for paragraph in own if paragraph.role == "heading"]
        ranks = sorted({heading.level for heading in headings})
        for heading in headings:
            heading.level = min(HIGHEST + ranks.index(heading.level), LOWEST)


def find_lists(blocks: list[Block]) -> None:
    """Make list items of paragraphs that open with a typed bullet or number."""
    for block in blocks:
        if isinstance(block, Box):
            find_lists(block.blocks)
    for is_item, group in groupby(blocks, lambda block: bool(_typed(block))):
        items = paragraphs(group) if is_item else []
        indents = sorted({item.level for item in items})
        for item in items:
            found = _typed(item)
            # Alone, "A. Archer wrote" and "* In snow" are what they seem.
            if found and (len(items) > 1 or "\t" in found[0] or not found[0].isascii()):
                item.marker, item.level = found["number"] or BULLET, indents.index(item.level)
                item.runs = cut(item.runs, found.end())


def _typed(block: Block) -> re.Match[str] | None:
    if not (isinstance(block, Paragraph) and block.is_plain):
        return None
    opening = "".join(run.text or "\ufffc" for run in block.runs[:10])
    found = TYPED_MARKER.match(opening)
    return found if found and opening[found.end()] != "\ufffc" else None


def attach_captions(blocks: list[Block]) -> list[Block]:
    """Give each picture and table the caption beside it, and return the blocks without those."""
    for block in blocks:
        if isinstance(block, Box):
            block.blocks = attach_captions(block.blocks)
    taken: set[int] = set()
    # First on the side where each usually is: under a picture, over a table.
    for side in (1, -1):
        for index, block in enumerate(blocks):
            if isinstance(block, Picture | Table) and not block.caption:
                at = index + (side if isinstance(block, Picture) else -side)
                other = blocks[at] if 0 <= at < len(blocks) and at not in taken else None
                if isinstance(other, Paragraph) and _is_caption(other, block, side > 0):
                    runs = unmarked(other.runs, "strong", "em", "underline")
                    block.caption = [Run(f"{other.marker} "), *runs] if other.marker else runs
                    taken.add(at)
    return [block for index, block in enumerate(blocks) if index not in taken]


def _label(text: str) -> tuple[str, int]:
    """The name that a caption's label gives, and where its own words begin."""
    label = _LABEL.match(text)
    stop = _STOP.match(text, label.end()) if label else None
    return (_name(label), stop.end()) if label and stop else ("", 0)


def _name(label: re.Match[str]) -> str:
    series = "table" if label["word"].lower() == "table" else "figure"
    return f"{series}-{label['number'].lower().replace('.', '-')}"


def _is_caption(paragraph: Paragraph, of: Picture | Table, is_usual_side: bool) -> bool:
    text, is_picture = paragraph.text, isinstance(of, Picture)
    if paragraph.role == "table caption":
        return not is_picture
    if paragraph.role != "caption" and (not paragraph.is_plain or len(text) > LONGEST_CAPTION):
        return False
    if name := _label(text)[0]:
        return name.startswith("figure") == is_picture
    is_italic = is_usual_side and len(text) <= LONGEST_ITALIC and is_all(paragraph.runs, "em")
    return paragraph.role == "caption" or (
        is_picture and bool(is_italic or _OTHER_LABEL.match(text))
    )


def link_references(document: ImportedDocument) -> None:
    """Take typed labels such as "Figure 2" off captions, and make their mentions references."""
    blocks = document.all_blocks()
    captioned = [b for b in walk(blocks) if isinstance(b, Picture | Table) and b.caption]
    labels = [_label(text_of(block.caption)) for block in captioned]
    counts = Counter(name for name, _ in labels)
    numbered: Counter[str] = Counter()
    for block, (name, start) in zip(captioned, labels, strict=True):
        series = "figure" if isinstance(block, Picture) else "table"
        numbered[series] += 1
        if name:
            typed = text_of(block.caption)[:start]
            document.accounted.append(typed)
            calls = [run for run in cut(block.caption, 0, start) if not run.text]
            words = unmarked(trimmed(cut(block.caption, start)), "strong", "em")
            block.caption = words + calls
            block.name = name if counts[name] == 1 else f"{series}-no-{numbered[series]}"
            if name != f"{series}-{numbered[series]}":
                now = f"{series.capitalize()} {numbered[series]}"
                document.changed(f'"{typed.strip(" .:–—-")}" will print as {now}')
    names = {name for name, count in counts.items() if name and count == 1}
    for paragraph in paragraphs(blocks) if names else ():
        if paragraph.role not in ("listing", "heading"):
            paragraph.runs = [new for run in paragraph.runs for new in _referring(run, names)]
            document.accounted += (run.text for run in paragraph.runs if run.refers_to)


def _referring(run: Run, names: set[str]) -> Iterator[Run]:
    at = 0
    for label in _LABEL.finditer(run.text):
        is_code = run.marks & {"code", "verbatim"}
        if _name(label) in names and not is_code and not run.text.endswith(":", 0, label.start()):
            yield replace(run, text=run.text[at : label.start()])
            yield replace(run, text=label[0], href="", refers_to=_name(label))
            at = label.end()
    yield replace(run, text=run.text[at:])
