"""Finds the title, the deck and the authors, and takes them out of the text."""

import re
from dataclasses import replace

from pipeline.tools.importer.document import (
    Block,
    ImportedDocument,
    Paragraph,
    Picture,
    Rule,
    Run,
    cut,
    is_all,
    on_one_line,
    split,
    text_of,
    unmarked,
)
from pipeline.tools.importer.editing.tidying import cleaned, trimmed

OPENING = 6  # blocks, among which these things are looked for
LONGEST = 160  # characters of a title

_BY = re.compile(r"(?:(?:written |words )?by:?|authors?:)\s+", re.IGNORECASE)
_BETWEEN = re.compile(r",? (?:and|&) |; |, (?![JS]r\b|I[IV]|Ph\.?D|Esq|\(?[Rr]et|US[AMN])", re.I)
_PARTICLE = re.compile(r"and|&|v[ao]n|de[rnl]?|d[aiu]|l[ae]|bin|al|of|ter|the|[dl]['’]\w+")
_NOT_A_TITLE = re.compile(r"introduction|preface|foreword|overview|background|\d+\.\s.*", re.I)
# What programs and templates put there of their own accord.
_NOBODY = re.compile(
    r"|(?:microsoft |windows |office )*(?:user|owner|admin(?:istrator)?|author|unknown|un-?named)"
    r"|python-docx|apache poi|untitled(?: document)?|(?:word )?document ?\d*|.*\.(?:docx?|html?)",
    re.IGNORECASE,
)


def names_in(line: str) -> int:
    """Where the names begin in "By Ann Archer"; 0 in "By Turn 3 it was over"."""
    by = _BY.match(line)
    if not by or len(line) > LONGEST or re.search(r"\d|[a-z]{4}[.!?:]$", line):
        return 0
    words = line[by.end() :].split()
    are_names = all(word.lstrip('("“')[:1].isupper() or _PARTICLE.fullmatch(word) for word in words)
    return by.end() if are_names and words and words[0].lower() != "the" else 0


def lift_front_matter(document: ImportedDocument, name: str) -> None:
    """Move the title, deck and authors from the opening blocks to the document's own fields.

    A paragraph's style is believed first, and then its look and place. What is still lacking comes
    from the file's properties, or from `name`, with a remark.
    """
    blocks = document.blocks
    _part_lines(blocks)
    opening = [block for block in blocks[:OPENING] if isinstance(block, Paragraph)]
    title = _title(opening, document)
    stated = _property(document, "author")
    known = {stated, *map(str.strip, stated.split(";"))} - {""}
    bylines = [p for p in opening if p is not title and (_is_byline(p) or p.text in known)]
    deck = next((p for p in opening if p.role == "deck" and not _among(p, bylines)), None)
    if title and bylines and not deck:
        first, last = (
            next(n for n, p in enumerate(opening) if p is q) for q in (title, bylines[0])
        )
        between = opening[first + 1 : last]
        if len(between) == 1 and len(between[0].text) <= 2 * LONGEST and not between[0].marker:
            deck = between[0]
    deck, bylines = None if document.deck else deck, [] if document.authors else bylines
    if title and document.title:
        document.accounted.append(text_of(document.title))
    document.title = _bare(title.runs if title else cleaned(document.title))
    document.deck = _bare(deck.runs if deck else cleaned(document.deck))
    document.authors += [author for line in bylines for author in _authors(line, document)]
    lifted = [paragraph for paragraph in (title, deck, *bylines) if paragraph]
    blocks[:OPENING] = [block for block in blocks[:OPENING] if not _among(block, lifted)]
    if blocks and isinstance(blocks[0], Rule):
        del blocks[0]
    _fall_back(document, name)


def _among(block: Block, paragraphs: list[Paragraph]) -> bool:
    return any(block is paragraph for paragraph in paragraphs)


def _is_byline(paragraph: Paragraph) -> bool:
    return paragraph.role == "byline" or (not paragraph.marker and bool(names_in(paragraph.text)))


def _part_lines(blocks: list[Block]) -> None:
    """Split a title from its byline, where the two are one paragraph with a line break."""
    for index, block in enumerate(blocks[:2]):
        if isinstance(block, Paragraph) and block.role != "listing":
            lines = [trimmed(line) for line in split(block.runs, "\n")]
            if 1 < len(lines) <= 4 and any(names_in(text_of(line)) for line in lines):
                others = (Paragraph(line) for line in lines[1:])
                blocks[index : index + 1] = [replace(block, runs=lines[0]), *others]
                return


def _title(opening: list[Paragraph], document: ImportedDocument) -> Paragraph | None:
    """The paragraph that is the title: one in that style, or a first one that looks like it."""
    worded = [paragraph for paragraph in opening if paragraph.text.strip()]
    if known := text_of(document.title).casefold():  # from front matter, and perhaps repeated
        return next((p for p in worded[:1] if p.text.casefold() == known), None)
    if styled := next((paragraph for paragraph in worded if paragraph.role == "title"), None):
        return styled
    first = next((block for block in document.blocks if not isinstance(block, Picture)), None)
    if not worded or first is not worded[0]:
        return None
    first, text = worded[0], worded[0].text
    if first.marker or len(text) > LONGEST or first.role not in ("text", "heading"):
        return None
    if _is_byline(first) and not any(map(_is_byline, worded[1:])):
        return None
    stated = _property(document, "title")
    if any(map(_is_byline, worded[1:3])) or text.casefold() == stated.casefold():
        return first
    if _NOT_A_TITLE.fullmatch(text):
        return None
    if first.role == "heading":
        headings = (b for b in document.blocks if isinstance(b, Paragraph) and b.role == "heading")
        has_peers = sum(heading.level <= first.level for heading in headings) > 1
        return None if has_peers and stated and text not in stated else first
    is_phrase = len(text) <= LONGEST / 2 and not text.endswith((".", ",", ":", ";"))
    is_line = is_phrase and len(document.blocks) > 1 and not stated
    return first if is_line or is_all(first.runs, "strong") else None


def _bare(runs: list[Run]) -> list[Run]:
    runs = unmarked(runs, "strong", "em", "underline", "smallcaps")
    return trimmed([replace(run, href="") for run in on_one_line(runs)])


def _authors(byline: Paragraph, document: ImportedDocument) -> list[list[Run]]:
    runs = _bare(byline.runs)
    text = text_of(runs)
    by = _BY.match(text)
    gaps = [*([by] if by else []), *_BETWEEN.finditer(text, by.end() if by else 0, LONGEST)]
    document.accounted += (gap[0] for gap in gaps)
    starts, ends = [0, *(gap.end() for gap in gaps)], [*(gap.start() for gap in gaps), None]
    names = (trimmed(cut(runs, start, end)) for start, end in zip(starts, ends, strict=True))
    return [name for name in names if name]


def _property(document: ImportedDocument, key: str) -> str:
    """A property of the file, or nothing if it is only what a program put there."""
    stated = " ".join(text_of(cleaned([Run(document.properties.get(key, "")[:500])])).split())
    return "" if _NOBODY.fullmatch(stated) else stated


def _fall_back(document: ImportedDocument, name: str) -> None:
    if not document.title:
        stated = _property(document, "title")
        document.title = cleaned([Run(stated or name)])
        source = "properties" if stated else "name"
        document.check(f"the title, which is taken from the file's {source}")
    if not document.authors:
        if stated := _property(document, "author"):
            document.authors = [[Run(name)] for name in stated.split(";") if name.strip()]
            document.check(f'the author, "{stated}", who is taken from the file\'s properties')
        else:
            document.check('the byline: none was found, so add "author:" to the front matter')
