"""The proofs, on every build, that all the source text is on a page and nothing collides.

The wanted text is read from the sources without any template, and the found text is what galley
painted in the slugs that were placed. They are compared for each source line as multisets of
letters, so a template may reorder or add text, but not lose any.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import combinations
from unicodedata import normalize

from pipeline.model.copy import Wording
from pipeline.model.flatplan import Box, Flatplan, Frame, Galleys, Paste
from pipeline.model.galley import Area
from pipeline.support.diagnostics import Place, Report

TOLERANCE = 0.1
UNSEEN = re.compile("[\t\n\xa0\xad\u200b\u2060\ufe0e\ufe0f]")  # besides spaces
OURS = "This is a fault in Hexpress. Please report it, with the sources."


def prove_text(
    wordings: Iterable[Wording], flatplan: Flatplan, galleys: Galleys, report: Report
) -> None:
    """Report each source line of which some character is in no slug that was placed."""
    printed: dict[str, dict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
    for _, _, paste, slug in flatplan.slugs(galleys):
        lines = printed[paste.take]
        for line, text in slug.text:
            lines[line].append(text)
    for wording in wordings:
        placed = [printed[take] for take in wording.takes if take in printed]
        if wording.optional and not placed:
            continue
        wanted: dict[int, list[str]] = defaultdict(list)
        for line, text in wording.passages:
            wanted[line].append(text)
        for line, texts in wanted.items():
            found = letters([text for lines in placed for text in lines.get(line, ())])
            if lacks(found, letters(texts)):
                quoted = " ".join(" ".join(texts).split())[:60]
                message = f'this text did not reach a page: "{quoted}"'
                hint = "A template leaves it out, or a style hides it."
                report.error("lost-text", Place(wording.file, line), message, hint)


def letters(texts: list[str]) -> str:
    """The texts joined for comparing: without case or spaces, and with ligatures undone."""
    folded = normalize("NFKD", "".join(texts).upper().casefold())
    return UNSEEN.sub("", folded.replace(" ", ""))


def lacks(found: str, wanted: str) -> bool:
    """Whether a letter is missing. Most often the two differ only by the hyphens at line ends."""
    if len(found) >= len(wanted) and found.replace("-", "") == wanted.replace("-", ""):
        return False
    return bool(Counter(wanted) - Counter(found))


def prove_layout(flatplan: Flatplan, galleys: Galleys, place: Place, report: Report) -> None:
    for fault in layout_faults(flatplan, galleys):
        report.error("bad-layout", place, fault, OURS)


def layout_faults(flatplan: Flatplan, galleys: Galleys) -> list[str]:
    """Frames that overrun or overlap, and takes whose slugs are not placed exactly once."""
    faults = []
    grid = flatplan.grid
    trim = Area(0, 0, grid.page_width, grid.page_height).grown(TOLERANCE)
    pastes: dict[str, list[Paste]] = defaultdict(list)
    for page in flatplan.pages:
        frames = [frame for frame in page.frames if frame.role != "furniture"]
        for frame in frames:
            if frame.box.area.within(trim) != frame.box.area or not _holds(frame, galleys):
                faults.append(f"{frame.story} overruns its frame on page {page.folio}")
            # The rule over footnotes is the one thing that a story repeats.
            ruled = frame.role == "notes" and frame.pastes[0].take != frame.pastes[-1].take
            for paste in frame.pastes:
                if not (ruled and paste.take == frame.pastes[0].take):
                    pastes[paste.take].append(paste)
        for one, other in combinations(frames, 2):
            if _overlap(one.box, other.box):
                faults.append(f"{one.story} overlaps {other.story} on page {page.folio}")
    for take, placed in pastes.items():
        if not _complete(take, placed, galleys):
            faults.append(f"{take} is not placed exactly once")
    return faults


def _holds(frame: Frame, galleys: Galleys) -> bool:
    """Whether a frame's pastes follow each other without overlap, and stay inside it."""
    width, height = frame.box[2:][:: -1 if frame.turned else 1]
    y = 0.0
    for paste in frame.pastes:
        galley, slugs = galleys[paste.take], paste.slugs(galleys)
        header = galley.headers[paste.header].bottom if paste.header >= 0 else 0
        if paste.y - header < y - TOLERANCE or galley.width > width + TOLERANCE:
            return False
        y = paste.y + slugs[-1].bottom - slugs[0].top
    return y <= height + TOLERANCE


def _complete(take: str, pastes: list[Paste], galleys: Galleys) -> bool:
    """Whether the pastes cover each block of the take once, in a single setting."""
    blocks = galleys[take].blocks
    block = slug = setting = 0
    for paste in sorted(pastes, key=lambda paste: (paste.block, paste.start)):
        if (paste.block, paste.start) != (block, slug) or (slug and paste.setting != setting):
            return False
        slug, setting = paste.stop, paste.setting
        if slug == len(blocks[block].settings[setting].slugs):
            block, slug = block + 1, 0
    return block == len(blocks)


def _overlap(one: Box, other: Box) -> bool:
    left, top, right, bottom = one.area.within(other.area)
    return min(right - left, bottom - top) > TOLERANCE
