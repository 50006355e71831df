"""The proofs, on every build, that all the text is on a page and in order, and nothing collides.

The wanted text is read from the sources without any template, and the found text is what galley
painted in the slugs that were placed. They are compared for each source line as multisets of
letters, so a template may reorder or add text, but not lose any.

`sequence_errors` checks that each story can be read through and that all stands in order. It reads
only the finished pages and the schedule, so that it shares no fault with the search.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import combinations, pairwise
from typing import NamedTuple
from unicodedata import normalize

from pipeline.makeup.pages import INSERT_PREFIX
from pipeline.model.copy import Wording
from pipeline.model.flatplan import Box, Flatplan, Frame, Galleys, Page, Paste, in_ranges
from pipeline.model.galley import Area
from pipeline.model.grid import HAIR
from pipeline.model.schedule import Ad, Entry, Schedule, Story, key_of
from pipeline.support.diagnostics import Diagnostic, Place, Report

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
    return _folded("".join(texts))


@lru_cache(8192)  # about an issue's paragraphs twice over, most of which the preview proves again
def _folded(text: str) -> str:
    folded = normalize("NFKD", text.upper().casefold())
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
            is_caption = one.cropping and one.pastes[0].take == other.pastes[0].take
            if _overlap(one.box, other.box) and not is_caption:
                faults.append(f"{one.story} overlaps {other.story} on page {page.folio}")
    for take, placed in pastes.items():
        if not _complete(take, placed, galleys):
            faults.append(f"{take} is not placed exactly once")
    return faults


def _holds(frame: Frame, galleys: Galleys) -> bool:
    """Whether a frame's pastes follow each other without overlap, and stay inside it.

    A cropped float must instead hold one slug, with a picture that fills it and its bleed.
    """
    if (crop := frame.cropping) and frame.role != "ad":
        slugs = tuple(slug for paste in frame.pastes for slug in paste.slugs(galleys))
        filled = frame.shows(slugs[0].art[0].seen).grown(TOLERANCE)
        wanted = (crop.window, frame.box.area)
        return len(slugs) == 1 and all(area.within(filled) == area for area in wanted)
    width, height = frame.box[2:][:: -1 if frame.turned else 1]
    y = 0.0
    for paste in frame.pastes:
        galley, slugs = galleys[paste.take], paste.slugs(galleys)
        header = galley.headers[paste.header].bottom if paste.header >= 0 else 0
        needed = paste.setting_in(galleys).width or galley.width
        if paste.y - header < y - TOLERANCE or needed > width + TOLERANCE:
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


class _Placed(NamedTuple):
    """A frame, and the number of its page within the main book or the insert."""

    page: int
    frame: Frame

    @property
    def position(self) -> tuple[int, float]:
        return self.page, self.frame.box.y


class _Fault(NamedTuple):
    message: str
    place: Place
    pages: tuple[int, ...]


def sequence_errors(schedule: Schedule, flatplan: Flatplan, galleys: Galleys) -> list[Diagnostic]:
    """The faults of order. On a locked page an edit caused them; elsewhere, a bug did."""
    errors = list(_untrue_jump_lines(schedule, flatplan, galleys))
    inserted = [page for page in flatplan.pages if page.folio.startswith(INSERT_PREFIX)]
    main = [page for page in flatplan.pages if not page.folio.startswith(INSERT_PREFIX)]
    closing = enumerate(schedule.closing, len(main) - len(schedule.closing) + 1)
    covers = [replace(cover, on_page=page) for page, cover in closing if cover]
    for pages, entries in ((main, (*schedule.entries, *covers)), (inserted, schedule.insert)):
        book = _Book(pages, entries, schedule, galleys)
        for message, place, numbers in book.faults():
            if locked := [book.folio(n) for n in sorted({*numbers}) if book.is_locked(n)]:
                ranges = in_ranges(locked).replace("–", "-").replace(" ", "")
                hint = f"Undo the change, or run: hexpress lock --release --pages {ranges}"
                message = f"on locked pages, {message}"
                errors.append(Diagnostic("error", "lock", place, message, hint))
            else:
                errors.append(Diagnostic("error", "bad-layout", place, message, OURS))
    return errors


def _untrue_jump_lines(
    schedule: Schedule, flatplan: Flatplan, galleys: Galleys
) -> Iterator[Diagnostic]:
    """Errors for each end of a jump that prints nothing, or does not cite the other end."""
    ends = {
        (frame.story, frame.role): (page.folio, frame)
        for page in flatplan.pages
        for frame in page.frames
        if frame.role in ("jump-line", "jump-head")
    }
    places = {entry.name: entry.place for entry in schedule.entries}
    for (story, role), (folio, frame) in ends.items():
        other = ends.get((story, "jump-head" if role == "jump-line" else "jump-line"))
        if not other:
            continue  # the story does not read on, which is reported
        slugs = [slug for paste in frame.pastes for slug in paste.slugs(galleys)]
        far = [slug for paste in other[1].pastes for slug in paste.slugs(galleys)]
        marks = [mark for slug in slugs for mark in slug.marks]
        cited = {mark.field.key.partition(":")[2] for mark in marks if mark.field}
        anchors = {anchor.name for slug in far for anchor in slug.anchors}
        worded = any(b"BT" in mark.ops for mark in marks)  # the operator that begins text
        if not worded or any("#jump-" in name for name in cited - anchors):
            message = f"the jump line of {story} on page {folio} does not lead to page {other[0]}"
            hint = "See that furniture/jump-line.html and jump-head.html print, with their anchors."
            yield Diagnostic("error", "bad-layout", places[story], message, hint)


class _Book:
    """The main pages or those of the insert, with the entries that they should hold."""

    def __init__(
        self, pages: list[Page], entries: Sequence[Entry], schedule: Schedule, galleys: Galleys
    ) -> None:
        self.pages, self.entries, self.lock, self.galleys = pages, entries, schedule.lock, galleys
        self.grid = schedule.grid
        self.placed: dict[str, list[_Placed]] = defaultdict(list)
        for number, page in enumerate(pages, 1):
            for frame in page.frames:
                self.placed[frame.key].append(_Placed(number, frame))
        self.starts: dict[str, _Placed] = {}
        for entry in entries:
            frames = self.placed[key_of(entry)]
            openers = [placed for placed in frames if placed.frame.role == "opener"]
            if frames:
                self.starts[key_of(entry)] = min(openers or frames, key=lambda p: p.position)

    def folio(self, page: int) -> str:
        return self.pages[page - 1].folio

    def is_locked(self, page: int) -> bool:
        return bool(self.lock and self.folio(page) in self.lock.pages)

    def faults(self) -> Iterator[_Fault]:
        present = [entry for entry in self.entries if key_of(entry) in self.starts]
        for entry in self.entries:
            if entry not in present and self._has_matter(entry):
                yield _Fault(f"{entry.name} is on no page", entry.place, ())
        before = None
        for entry in present:
            yield from self._unmet_demands(entry, before)
            if isinstance(entry, Story):
                yield from self._breaks_in(entry)
                before = entry
        yield from self._out_of_order(present)

    def _has_matter(self, entry: Entry) -> bool:
        return bool(self.galleys[entry.take if isinstance(entry, Ad) else entry.body].blocks)

    def _others(self, story: Story, page: int) -> list[Frame]:
        """What other stories have on a page."""
        frames = self.pages[page - 1].frames
        return [f for f in frames if f.story != story.name and f.role not in ("ad", "furniture")]

    def _unmet_demands(self, entry: Entry, before: Story | None) -> Iterator[_Fault]:
        page, frame = self.starts[key_of(entry)]
        side = entry.side if isinstance(entry, Ad) else entry.start
        unmet = []
        if entry.on_page not in (None, page):
            unmet.append(f"on page {entry.on_page}")
        if side in ("left", "right") and side != self.pages[page - 1].side:
            unmet.append(f"on a {side}-hand page")
        if isinstance(entry, Ad):
            if entry.top and frame.box.y > self.grid.top + HAIR:
                unmet.append("at the head of a page")
            other = self.starts.get(entry.facing or "")
            if other and other.page // 2 != page // 2:
                unmet.append("on two pages that face each other")
        else:
            above = any(other.box.y < frame.box.y for other in self._others(entry, page))
            if above and entry.start in ("left", "right", "new-page"):
                unmet.append("at the head of a page")
            if entry.backs and before:
                front = max(placed.page for placed in self.placed[before.name])
                if page % 2 or front != page - 1:
                    unmet.append(f"on the overleaf of {before.name}")
        for demand in unmet:
            message = f"{entry.name} must be {demand}, but it stands on page {self.folio(page)}"
            yield _Fault(message, entry.place, (page,))

    def _breaks_in(self, story: Story) -> Iterator[_Fault]:
        """The places where a reader who follows the story from page to page would lose it."""
        placed, start = self.placed[story.name], self.starts[story.name].page
        lines = [page for page, frame in placed if frame.role == "jump-line"]
        heads = [page for page, frame in placed if frame.role == "jump-head"]
        pages = sorted({page for page, _ in placed})
        if len(lines) != len(heads) or len(lines) > 1:
            message = f"{story.name} has a jump line at only one end of its jump"
            yield _Fault(message, story.place, (*lines, *heads))
            return
        head = [page for page in pages if start <= page <= min(lines, default=pages[-1])]
        tail = [page for page in pages if page not in head]
        if tail[:1] != heads:
            message = f"no jump line leads to the part of {story.name} on page "
            yield _Fault(message + self.folio((tail or heads)[0]), story.place, (*tail, *heads))
            return
        for one, following in (*pairwise(head), *pairwise(tail)):
            top = min(frame.box.y for page, frame in placed if page == following)
            parting = [f for page in range(one + 1, following) for f in self._others(story, page)]
            parting += [f for f in self._others(story, following) if f.box.y < top - HAIR]
            if parting:
                message = (
                    f"{parting[0].story} comes between pages {self.folio(one)} and "
                    f"{self.folio(following)} of {story.name}, with no jump line"
                )
                yield _Fault(message, story.place, tuple(range(one, following + 1)))
        turns = {page: turn for turn, page in enumerate((*head, *tail))}
        text = sorted(
            (paste.block, paste.start, page, frame)
            for page, frame in placed
            for paste in frame.pastes
            if paste.take == story.body
        )
        for (*_, one, first), (*_, following, second) in pairwise(text):
            onward = second.column > first.column or second.box.y >= first.box.y
            if turns[following] < turns[one] or (one == following and not onward):
                message = f"the text of {story.name} runs backwards on page {self.folio(following)}"
                yield _Fault(message, story.place, (one, following))
                return

    def _out_of_order(self, entries: list[Entry]) -> Iterator[_Fault]:
        """One fault for each entry that stands after one that it should precede."""
        loose = [e for e in entries if isinstance(e, Story) or not (e.on_page or e.near)]
        last = len(self.pages)
        inner = (
            e for e in entries if not (_is_whole_page(e) and e.on_page in (1, 2, last - 1, last))
        )
        demanding = self.lock or any(map(_makes_demands, inner))
        told = set()
        for first, second in combinations(loose, 2):
            one, other = self.starts[key_of(first)], self.starts[key_of(second)]
            stories = isinstance(first, Story) and isinstance(second, Story)
            later = one.position > other.position if stories else one.page > other.page
            if not later or key_of(first) in told:
                continue
            if stories or not self._may_overtake(first, second, bool(demanding)):
                told.add(key_of(first))
                message = (
                    f"{first.name} comes before {second.name} in the running order, but stands "
                    f"after it, on page {self.folio(one.page)}"
                )
                yield _Fault(message, first.place, (one.page, other.page))

    def _may_overtake(self, first: Entry, second: Entry, demanding: bool) -> bool:
        """Whether `second` may stand before `first`, where one of them at least is an ad."""
        locked = sum(self.is_locked(self.starts[key_of(e)].page) for e in (first, second))
        order = self.lock.order if self.lock else ()
        if key_of(first) in order and key_of(second) in order:
            if order.index(key_of(first)) < order.index(key_of(second)):
                return True  # the lock may be what keeps them so
            if locked:
                return False
        if locked == 1:
            return True
        if isinstance(first, Story):
            return False
        # An ad waits for the first page that can take it.
        if isinstance(second, Story):
            return bool(first.size or demanding)
        if first.coupon or (first.size, first.top, first.bleeds) != (
            second.size,
            second.top,
            second.bleeds,
        ):
            return True
        return bool(first.side and (first.size or locked or not second.side))


def _is_whole_page(entry: Entry) -> bool:
    return isinstance(entry, Ad) and not entry.size


def _makes_demands(entry: Entry) -> bool:
    """Whether the entry may claim a page that a full-page ad would otherwise have taken."""
    if isinstance(entry, Ad):
        return bool(entry.side or entry.near or entry.on_page or entry.coupon)
    placed = entry.start in ("left", "right", "run-on") or entry.on_page or entry.backs
    return bool(placed or entry.jump_to)
