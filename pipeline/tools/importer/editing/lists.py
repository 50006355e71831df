"""Finds the lists whose bullets and numbers were typed by hand."""

import re
from itertools import groupby

from pipeline.source.markdown.markers import MARKER
from pipeline.tools.importer.document import BULLET, Block, Box, Paragraph, cut, paragraphs

# A dash or a plus before a number is its sign.
TYPED_MARKER = re.compile(
    rf"(?:(?P<bullet>[•·▪■◦●○\uf0b7]|\*(?=\s)|[-–+](?=\s++[^\d.½¼¾]))\s*+"
    rf"|(?P<number>{MARKER.pattern})\s++)(?=\S)"
)


def find_lists(blocks: list[Block]) -> None:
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
