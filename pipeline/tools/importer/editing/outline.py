"""Finds the subheads and lists that were made by hand, with bold type or typed numbers."""

import re
from itertools import groupby

from pipeline.source.markdown.syntax import MARKER
from pipeline.tools.importer.document import (
    BULLET,
    Block,
    Box,
    Paragraph,
    cut,
    is_all,
    paragraphs,
    walk,
)

# A dash or a plus before a number is its sign.
TYPED_MARKER = re.compile(
    rf"(?:(?P<bullet>[•·▪■◦●○\uf0b7]|\*(?=\s)|[-–+](?=\s++[^\d.½¼¾]))\s*+"
    rf"|(?P<number>{MARKER.pattern})\s++)(?=\S)"
)

LONGEST_HEADING = 80  # characters
HIGHEST, LOWEST = 2, 6  # the title has the first level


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
