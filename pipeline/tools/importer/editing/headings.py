"""Finds the subheads that are only lines in bold, and ranks them all."""

from pipeline.tools.importer.document import Block, Box, Paragraph, is_all, walk

LONGEST = 80  # characters
HIGHEST, LOWEST = 2, 6  # the title has the first level


def is_bold_line(block: Block) -> bool:
    if not (isinstance(block, Paragraph) and block.is_plain and is_all(block.runs, "strong")):
        return False
    text = block.text
    is_sentence = text.endswith((",", ";")) or (text.endswith(".") and len(text.split()) > 3)
    return len(text) <= LONGEST and "\n" not in text and not is_sentence


def find_headings(blocks: list[Block]) -> None:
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
