"""Gets a draft planned in spite of its errors, giving up as little as will do."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from pipeline.model.copy import Take
from pipeline.model.flatplan import Flatplan
from pipeline.model.galley import Galley
from pipeline.model.schedule import Ad, Entry, Schedule, Start, Story, key_of
from pipeline.render import RenderContext, standins
from pipeline.source import Gap
from pipeline.support.diagnostics import Diagnostic, Place, Report

Attempt = Callable[[Schedule, Report], Flatplan | None]
MISFITS = ("too-wide", "too-deep")


@dataclass
class DraftPlanner:
    """Plans a draft, making one concession after another until a plan is found."""

    context: RenderContext
    takes: dict[str, Take]
    galleys: dict[str, Galley]
    set_type: Callable[[list[Take], Report], dict[str, Galley]]
    gaps: dict[str, Gap]  # the stories that are printed as boxes, to which planning may add

    def plan(self, schedule: Schedule, attempt: Attempt) -> Flatplan | None:
        report = self.context.report
        self._set(*self.takes.values())
        schedule = _each(_once_each(schedule), self._fitting)
        if not schedule.entries:
            box = self._box(schedule.place.file, schedule.place, 1)
            schedule = replace(schedule, entries=(box,))
        while True:
            flatplan = attempt(schedule, remarks := Report(draft=True))
            faults = [found for found in remarks.diagnostics if found.severity == "error"]
            self._report(remarks.diagnostics if flatplan else faults)
            if flatplan:
                return flatplan
            easier = (c for c in self._concessions(schedule, faults) if c[0] != schedule)
            if not (concession := next(easier, None)):
                return None
            schedule, what = concession
            message = f"to be planned, the draft {what}"
            hint = "Its folios may not be the final ones."
            report.warning("draft-plan", schedule.place, message, hint)

    def _set(self, *takes: Take) -> None:
        self.takes |= {take.name: take for take in takes}
        self.galleys |= self.set_type(list(takes), remarks := Report())
        self._report(remarks.diagnostics)

    def _report(self, diagnostics: list[Diagnostic]) -> None:
        """Report these, except the missing glyphs of a file that has had its message for them."""
        report = self.context.report
        told = {(d.code, d.place.file) for d in report.diagnostics if d.code == "missing-glyph"}
        report.extend(found for found in diagnostics if (found.code, found.place.file) not in told)

    def _concessions(
        self, schedule: Schedule, faults: list[Diagnostic]
    ) -> Iterator[tuple[Schedule, str]]:
        """Easier schedules, the mildest first. Each takes something away, so they run out."""
        places = {found.place for found in faults}
        too_deep = {found.place for found in faults if found.code == "too-deep"}
        covers = {entry.place for entry in schedule.closing if entry} & places

        def boxed(entry: Entry) -> Entry:
            if isinstance(entry, Story) and entry.place in too_deep | covers:
                return self._boxed(entry, 1 if entry.place in covers else None)
            return entry

        yield _each(schedule, boxed), "has a box in place of a story that fits no page"
        yield replace(schedule, lock=None), "ignores the lock"
        yield (
            _each(
                schedule, lambda entry: _without_demands(entry) if entry.place in places else entry
            ),
            "ignores a page or a start that cannot be had",
        )
        yield replace(schedule, extent=None), "ignores the extent"
        yield (
            _each(schedule, _without_demands),
            "ignores every page, start and jump that is asked for",
        )

    def _fitting(self, entry: Entry) -> Entry:
        """The entry, with a box in place of any ad, float or opener that does not fit."""
        if isinstance(entry, Ad):
            self._replace_misfit(entry.take)
            return entry
        for spec in entry.floats:
            self._replace_misfit(spec.take)
        for head in entry.heads[:1]:
            self._replace_misfit(head.take, entry.name)
        if not all(self.galleys[head.take].fits for head in entry.jump_heads[:1]):
            return replace(entry, jump_line=None, jump_after=None, jump_to=None)
        return entry

    def _replace_misfit(self, name: str, anchor: str = "") -> None:
        if errors := [found for found in self.galleys[name].diagnostics if found.code in MISFITS]:
            self._set(standins.misfit(self.context, self.takes[name], errors, anchor))

    def _boxed(self, story: Story, pages: float | None) -> Story:
        """A box to print in place of a story, of `pages` or of the story's own area."""
        grid = self.context.grid
        takes = [story.body, *(spec.take for spec in story.floats)]
        takes += [head.take for head in story.heads[:1]]
        area = sum(self.galleys[take].height * self.galleys[take].width for take in takes)
        if story.name in self.gaps and not pages:
            return story
        box = self._box(story.name, story.place, pages or area / grid.depth / grid.width)
        return replace(box, start=story.start or box.start, on_page=story.on_page)

    def _box(self, name: str, place: Place, pages: float) -> Story:
        gap = self.gaps[name] = Gap(pages, broken=True)
        box = standins.story(self.context, name, place, gap)
        self._set(*box.takes)
        return box.made


def excused(context: RenderContext) -> set[str]:
    """The files that the proofs pass over: what a draft loses to an error is not a second error."""
    faulty = {found.place.file for found in context.report.diagnostics if found.severity == "error"}
    return faulty.union(context.job.gaps)


def _without_demands(entry: Entry) -> Entry:
    if isinstance(entry, Ad):
        return entry if entry.name == "cover" else replace(entry, on_page=None, side=None)
    floats = tuple(replace(spec, on_page=None, column=None) for spec in entry.floats)
    start: Start | None = "new-page" if entry.start and entry.start != "run-on" else None
    entry = replace(entry, on_page=None, jump_after=None, jump_to=None, backs=False, controls=())
    return replace(entry, floats=floats, start=start, pages=None)


def _each(schedule: Schedule, change: Callable[[Entry], Entry]) -> Schedule:
    return replace(
        schedule,
        entries=tuple(map(change, schedule.entries)),
        insert=tuple(map(change, schedule.insert)),
        closing=tuple(entry and change(entry) for entry in schedule.closing),
    )


def _once_each(schedule: Schedule) -> Schedule:
    """The schedule with anything that is listed twice kept only where it comes first."""
    seen = {entry.name for entry in schedule.closing if isinstance(entry, Story)}

    def fresh(entries: tuple[Entry, ...]) -> Iterator[Entry]:
        for entry in entries:
            if (name := key_of(entry)) not in seen:
                seen.add(name)
                yield entry

    entries, insert = tuple(fresh(schedule.entries)), tuple(fresh(schedule.insert))
    return replace(schedule, entries=entries, insert=insert)
