"""Takes out what authors use for spacing, and takes pictures out of their paragraphs."""

import re
import unicodedata
from dataclasses import replace

from pipeline.tools.importer.document import (
    INVISIBLE,
    Block,
    Box,
    Paragraph,
    Rule,
    Run,
    Table,
    paragraphs,
    split,
    text_of,
)

_DINKUS = re.compile(r"(?:[-*_=~#•—][ \t\xa0]*){3,}")
_ODD_SPACE = re.compile("[\r\x0b\x0c\u2028\u2029]")
_LIGATURE = re.compile("[\ufb00-\ufb06]")


def cleaned(runs: list[Run]) -> list[Run]:
    """Join neighbouring runs of one style, and remove invisible characters."""
    joined: list[tuple[Run, list[str]]] = []
    for run in runs:
        style = replace(run, text="")
        if run.text and joined and joined[-1][1] and joined[-1][0] == style:
            joined[-1][1].append(run.text)
        elif run.text or run.call or run.picture:
            joined.append((style, [run.text] if run.text else []))
    runs = [replace(style, text=_printable("".join(texts))) for style, texts in joined]
    return [run for run in runs if run.text or run.call or run.picture]


def _printable(text: str) -> str:
    text = _ODD_SPACE.sub(" ", INVISIBLE.sub("", text))
    text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return unicodedata.normalize("NFC", text)


def trimmed(runs: list[Run], spaces: str | None = None) -> list[Run]:
    runs = list(runs)
    while runs and runs[0].text and not runs[0].text.strip(spaces):
        del runs[0]
    while runs and runs[-1].text and not runs[-1].text.strip(spaces):
        del runs[-1]
    if runs:
        runs[0] = replace(runs[0], text=runs[0].text.lstrip(spaces))
        runs[-1] = replace(runs[-1], text=runs[-1].text.rstrip(spaces))
    return runs


def tidied(block: Block) -> list[Block]:
    """Clean a block. It may become several, or none if it is blank."""
    if isinstance(block, Box):
        # Word floats a picture's caption in a box of its own, and authors frame their titles.
        roles = {paragraph.role for paragraph in paragraphs(block.blocks)}
        return block.blocks if roles <= {"caption"} or "title" in roles else [block]
    if isinstance(block, Table):
        for paragraph in paragraphs([block]):
            paragraph.runs = trimmed(cleaned(paragraph.runs))
    if not isinstance(block, Paragraph):
        return [block]
    block.runs = cleaned(block.runs)
    if block.role == "listing" and not any(run.call or run.picture for run in block.runs):
        return [] if block.is_blank else [block]
    block.role = "text" if block.role == "listing" else block.role
    return [tidy for part in _parted(block) for tidy in _without_figures(part)]


def _parted(paragraph: Paragraph) -> list[Paragraph]:
    """Split a paragraph wherever it has two line breaks together."""
    parts = [replace(paragraph, runs=[])]
    for line in split(paragraph.runs, "\n"):
        if not Paragraph(line).is_blank:
            parts[-1].runs += [Run("\n"), *line] if parts[-1].runs else line
        elif parts[-1].runs:
            parts.append(replace(paragraph, runs=[]))
    for later in parts[1:] if paragraph.marker else ():
        later.marker, later.continues = "", paragraph.role != "heading"
    return parts


def _without_figures(paragraph: Paragraph) -> list[Block]:
    """Move a paragraph's pictures before or after it, except small ones among words."""
    has_words = bool(paragraph.text.strip())
    kept: list[Run] = []
    before: list[Block] = []
    after: list[Block] = []
    is_opening = True
    for run in paragraph.runs:
        if run.picture and not (run.picture.is_small and has_words):
            (before if is_opening else after).append(run.picture)
        else:
            kept.append(run)
            is_opening = is_opening and not run.text.strip()
    # An empty first cell is a leading tab.
    is_row = paragraph.is_plain and text_of(kept).strip().count("\t") > 0
    paragraph.runs = trimmed(kept, " \n\xa0" if is_row else None)
    if paragraph.is_plain and _DINKUS.fullmatch(paragraph.text) and not any(r.call for r in kept):
        return [*before, Rule(), *after]
    return [*before, *([] if paragraph.is_blank else [paragraph]), *after]


def with_rules_between(blocks: list[Block]) -> list[Block]:
    """Keep only the rules that part two things: none at either end, and no two together."""
    kept: list[Block] = []
    for block in blocks:
        if not isinstance(block, Rule) or (kept and not isinstance(kept[-1], Rule)):
            kept.append(block)
    return kept[:-1] if kept and isinstance(kept[-1], Rule) else kept
