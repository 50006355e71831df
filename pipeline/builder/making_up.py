"""Takes a rendered issue to proved pages: it sets the takes, plans, and runs the proofs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from time import perf_counter

from pipeline import makeup, render, source
from pipeline.builder import plan_cache
from pipeline.builder.drafts import DraftPlanner, excused
from pipeline.galley import Typesetter
from pipeline.model.copy import Take, Wording
from pipeline.model.flatplan import Flatplan
from pipeline.model.galley import Galley
from pipeline.model.schedule import Schedule
from pipeline.press.input import UNDATED, Imprint, PressInput
from pipeline.support.diagnostics import Report


@dataclass
class PlannedIssue:
    """Pages that are planned and proved, and what they were made from."""

    press_input: PressInput
    schedule: Schedule
    context: render.RenderContext
    typesetter: Typesetter
    planning_seconds: float
    takes: dict[str, Take]  # as they were finally set, with the running heads
    wordings: Sequence[Wording]


def make_up(
    context: render.RenderContext,
    prepared: render.Prepared,
    takes: dict[str, Take],
    typesetter: Typesetter,
    on_set: Callable[[], None],
) -> PlannedIssue | None:
    """Set the takes, plan the pages, add the running heads, and run the proofs.

    `takes` are the prepared ones, with their fields widened on a guess.
    """
    report, schedule = context.report, prepared.schedule
    galleys = {} if report.draft else typesetter.set(takes.values(), report)
    on_set()
    guessed = {name: take for name, take in prepared.takes.items() if take is not takes[name]}
    planner = _Planner(takes, typesetter, galleys, guessed)
    if report.draft:
        draft = DraftPlanner(context, takes, galleys, typesetter.set, dict(context.job.gaps))
        flatplan = draft.plan(schedule, planner.settle)
        context = replace(context, job=replace(context.job, gaps=draft.gaps))
    else:
        flatplan = planner.settle(schedule, report)
    if not flatplan:
        return None
    heads = render.running_heads(context, flatplan, schedule)
    takes |= {head.name: head for head in heads if head}
    galleys |= typesetter.set(dict.fromkeys(filter(None, heads)), report)
    makeup.add_furniture(flatplan, [head.name if head else None for head in heads], galleys)
    makeup.prove_layout(flatplan, galleys, schedule.place, report)
    faulty = excused(context)
    wordings = [wording for wording in prepared.wordings if wording.file not in faulty]
    makeup.prove_text(wordings, flatplan, galleys, report)
    makeup.prove_art(schedule, takes, wordings, flatplan, galleys, report, faulty)
    if report.halted:
        return None
    places = {name: take.place for name, take in takes.items()}
    press_input = PressInput(
        flatplan,
        galleys,
        typesetter.style,
        _imprint(context.job),
        places,
        context.cache,
        typesetter.jobs,
        takes,
    )
    return PlannedIssue(
        press_input, schedule, context, typesetter, planner.seconds, takes, prepared.wordings
    )


def _imprint(job: source.Job) -> Imprint:
    title, magazine = render.title_of(job), job.magazine
    link = job.words("go-to-page", page="{page}")
    if not job.issue:
        (article,) = job.articles.values()
        authors = ", ".join(author.name.plain for author in article.authors)
        return Imprint(
            title, magazine.language, authors, article.deck.plain if article.deck else "", link=link
        )
    about, when = job.issue.title or magazine.tagline, job.issue.date
    day = date(when.year, when.month or 1, when.day or 1) if when else UNDATED
    return Imprint(
        title, magazine.language, magazine.title.plain, about.plain if about else "", day, link
    )


@dataclass
class _Planner:
    takes: dict[str, Take]
    typesetter: Typesetter
    galleys: dict[str, Galley]
    guessed: dict[str, Take]  # as they were rendered, before their fields were widened on a guess
    seconds: float = field(default=0, init=False)

    def settle(self, schedule: Schedule, report: Report) -> Flatplan | None:
        """Plan the pages, widening any page-number field that is too narrow, until none is.

        Fields that were widened on a guess are first put right, or back if there is no plan.
        The plan is made again only if a galley that was reset has changed its shape.
        """
        flatplan = None
        while not report.halted:
            if flatplan is None:
                remarks, started = Report(), perf_counter()
                flatplan = plan_cache.plan(schedule, self.galleys, self.typesetter.store, remarks)
                self.seconds += perf_counter() - started
            numbers = flatplan.numbers(self.galleys) if flatplan else {}
            takes, self.guessed = self.takes | self.guessed, {}
            takes |= {it.name: it for it in render.widen_fields(takes, self.galleys, numbers)}
            if not (changed := [it for name, it in takes.items() if it != self.takes[name]]):
                report.extend(remarks.diagnostics)
                return flatplan
            self.takes |= takes
            for name, galley in self.typesetter.set(changed, report).items():
                flatplan = flatplan if galley.shape() == self.galleys[name].shape() else None
                self.galleys[name] = galley
        return None
