"""The search for the best flatplan: entry by entry, keeping the most promising drafts."""

from collections.abc import Sequence
from math import ceil

from pipeline.makeup.demands import ImpossibleError, conflict, fixed_ads
from pipeline.makeup.draft import Draft
from pipeline.makeup.options import Options
from pipeline.makeup.pager import Pager
from pipeline.model.flatplan import Galleys
from pipeline.model.grid import Grid
from pipeline.model.schedule import Ad, Entry, Story

BEAM = 24  # drafts kept for their cost alone
PAGE_COUNTS = 16  # under a fixed page or extent, the best draft of so many lengths is kept too


class Search:
    def __init__(self, entries: Sequence[Entry], galleys: Galleys, grid: Grid, tight: bool) -> None:
        """`tight` says that the number of pages matters as well as their quality."""
        self.entries, self.grid = entries, grid
        self.pager = Pager(grid, galleys, fixed_ads(entries, grid))
        self.tight = tight or any(isinstance(e, Story) and e.on_page for e in entries)

    def drafts(self) -> list[Draft]:
        """The best drafts that hold every entry; tails and ads may still be waiting."""
        drafts = [Draft()]
        before: Story | None = None
        for entry in self.entries:
            if isinstance(entry, Ad):
                for draft in drafts if not (entry.on_page or entry.near) else ():
                    draft.ads = (*draft.ads, entry)
                continue
            options = Options(self.pager, entry, self.entries)
            found = [option for draft in drafts for option in options.after(draft)]
            if not found:
                raise ImpossibleError(conflict(*options.blame(before, drafts)))
            drafts, before = self._best(found), entry
        return drafts

    def _best(self, drafts: list[Draft]) -> list[Draft]:
        """Drafts that stand alike have the same future, so only the cheapest of them is kept."""

        def outlook(draft: Draft) -> float:
            # About half of the room left on the page will stay blank.
            return draft.cost + (draft.room.lines(self.grid) / 2 if draft.room else 0)

        distinct: dict[object, Draft] = {}
        for draft in sorted(drafts, key=outlook):
            waiting = tuple(tail.cast.story.name for tail in draft.tails)
            top = draft.room and draft.room.top // (3 * self.grid.leading)
            distinct.setdefault((draft.page, top, waiting, len(draft.ads)), draft)
        kept = list(distinct.values())
        best, rest = kept[:BEAM], kept[BEAM:]
        if self.tight:
            lengths = {(d.page, round(sum(t.pages for t in d.tails))): d for d in reversed(rest)}
            spread = [lengths[key] for key in sorted(lengths)]
            best += spread[:: ceil(len(spread) / PAGE_COUNTS) or 1]
        return best
