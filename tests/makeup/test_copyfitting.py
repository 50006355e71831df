"""Stories give and take lines: to save a page, to close a hole, and to make their `pages`."""

import random
import re
from dataclasses import replace

import pytest

from pipeline import makeup
from pipeline.model.galley import Block
from pipeline.model.grid import Grid
from pipeline.model.schedule import Schedule, Story
from pipeline.support.diagnostics import Report
from tests.makeup.dummies import PLACE, Dummy
from tests.makeup.test_running_order import closes, feature, note, opens

GRID = Grid()
PAGE = GRID.lines * GRID.columns


def story(dummy, name, lines, gives=0, jumps=False, **more):
    """A story of plain lines in paragraphs of ten, each of which can be `gives` lines longer."""

    def setting(count, strain=0):
        return dummy.lines(count, GRID.leading, strain=strain, plain=True)

    counts = [10] * (lines // 10) + [lines % 10] * bool(lines % 10)
    blocks = [Block((setting(n), *[setting(n + gives, 0.1)] * bool(gives)), grid=0) for n in counts]
    if jumps:
        more["heads"] = dummy.heads(f"{name}:opener", 3, GRID.leading, "regular")
        more["jump_line"] = dummy.solid(f"{name}:jump-line", GRID.measure(3), GRID.leading)
        more["jump_heads"] = dummy.heads(f"{name}:jump-head", 3, 20, "regular")
    body = dummy.add(f"{name}:text", GRID.measure(3), blocks)
    return Story(name, PLACE, body, 3, feature=True, **more)


@pytest.fixture
def dummy():
    dummy = Dummy(0)
    dummy.grid = GRID
    return dummy


def planned(dummy, *stories, **more):
    """The plan, which a lock of it must repeat."""
    schedule = Schedule(GRID, PLACE, stories, **more)
    plan = makeup.plan(schedule, dummy.galleys, Report())
    again = makeup.plan(replace(schedule, lock=plan.record), dummy.galleys, Report())
    assert [sorted(page.frames) for page in again.pages] == [sorted(p.frames) for p in plan.pages]
    return plan


def test_a_last_few_lines_are_won_back_from_the_whole_story(dummy):
    plan = planned(dummy, story(dummy, "a.md", 3 * PAGE + 30, gives=-1))
    assert len(plan.pages) == 3 and len(plan.record.stories["a.md"].tighter) == 30


def test_a_hole_is_closed_from_the_whole_story(dummy):
    tale = story(dummy, "a.md", 3 * PAGE - 40, gives=1)
    assert planned(dummy, tale).pages[-1].holes == []
    assert planned(dummy, tale, defaults=1).pages[-1].holes != []


def test_no_tail_is_under_fifteen_lines():
    tails = []
    for seed in range(25):
        dummy, chance = Dummy(seed), random.Random(seed)
        dummy.grid = GRID
        lengths = [PAGE + chance.choice((0, 8, 12, 14, 20, 40, 120)) for _ in range(4)]
        stories = [
            story(dummy, f"{n}.md", lines, chance.choice((0, 1)), jumps=True)
            for n, lines in enumerate(lengths)
        ]
        plan = planned(dummy, *stories)
        for name, _, target in plan.jumps:
            frames = plan.pages[int(target) - 1].frames
            own = (f for f in frames if (f.story, f.role) == (name, "text"))
            tails.append(sum(paste.stop - paste.start for f in own for paste in f.pastes))
    assert len(tails) > 10 and min(tails) >= 15


def test_a_jump_that_was_asked_for_is_saved_if_its_tail_would_be_a_scrap(dummy):
    plan = planned(dummy, story(dummy, "a.md", PAGE + 2, gives=-1, jumps=True, jump_after=1))
    assert len(plan.pages) == 1


def test_hardly_a_column_in_mid_story_is_two_lines_short():
    short = []
    for seed in range(60):
        dummy = Dummy(seed)
        tale, grid = dummy.story("a.md", 80, demands=False), dummy.grid
        if not tale.notes:
            plan = makeup.plan(Schedule(grid, PLACE, (tale,)), dummy.galleys, Report())
            texts = (f for page in plan.pages[:-1] for f in page.frames if f.role == "text")
            short += [grid.top + grid.depth - f.box.bottom > 1.5 * grid.leading for f in texts]
    assert len(short) > 300 and sum(short) <= len(short) / 300


@pytest.mark.parametrize("seed", range(12))
def test_a_story_runs_to_its_pages_or_is_refused(seed):
    dummy = Dummy(seed)
    tale = dummy.story("a.md", 40, demands=False)
    natural = len(makeup.plan(Schedule(dummy.grid, PLACE, (tale,)), dummy.galleys, Report()).pages)
    for pages in range(max(natural - 2, 1), natural + 3):
        schedule = Schedule(dummy.grid, PLACE, (replace(tale, pages=pages),))
        if plan := makeup.plan(schedule, dummy.galleys, report := Report()):
            assert len(plan.pages) == pages
        else:
            (error,) = report.diagnostics
            assert pages != natural and ("cut" if pages < natural else "add") in error.message


def test_pages_are_met_by_the_opener_and_the_paragraphs(magazine):
    feature(magazine, "a", 1.72)
    note(magazine, "b", 60)
    for pages in (2, 3):
        magazine.order(f"{{file: a.md, pages: {pages}}}", "b.md")
        printed = magazine.build()
        assert (opens(printed, "a"), closes(printed, "a")) == (1, pages)
        printed.assert_sound()


def test_the_cut_that_pages_asks_for_is_about_right(magazine):
    def build(length):
        feature(magazine, "a", length)
        return magazine.build()

    magazine.order("{file: a.md, pages: 2}")
    error = build(2.2).only("impossible-plan")
    assert error.place.file.endswith("issue.yaml")
    words = int(
        re.search(r"too long for 2 pages.*cut \d+ lines \(about (\d+) words", error.message)[1]
    )
    assert len(build(2.2 - 1.15 * words / 1150).texts) == 2
    assert build(2.2 - 0.7 * words / 1150).codes == ["impossible-plan"]


def test_a_story_that_is_short_of_its_pages_is_told_what_to_add(magazine):
    feature(magazine, "a", 0.8)
    magazine.order("{file: a.md, pages: 3}")
    assert re.search(
        r"add \d+ lines \(about [\d,]+ words", magazine.build().only("impossible-plan").message
    )
    assert len(magazine.build(draft=True).texts) < 3
    magazine.order("{file: a.md, pages: 2}")
    assert "fills under half of its last page: add" in magazine.build().only("not-honoured").message


@pytest.mark.parametrize(
    ("keys", "code"),
    [
        ("pages: 0", "bad-value"),
        ("pages: 1.5", "bad-value"),
        ("pages: 2, jump_after: 1", "running-order"),
    ],
)
def test_pages_that_make_no_sense_are_refused(magazine, keys, code):
    note(magazine, "a", 60)
    magazine.order(f"{{file: a.md, {keys}}}")
    assert magazine.build().codes == [code]


def test_short_copy_is_told_what_to_add(magazine):
    feature(magazine, "a", 1.5)
    magazine.order("a.md", more="extent: 4")
    hint = magazine.build().only("under-extent").hint
    words = re.search(r"an article of about ([\d,]+) words, or \d pages? of ads", hint)[1]
    assert 1500 < int(words.replace(",", "")) < 3500
    assert re.search(r"gaining a page: \S+a\.md \(add \d+ lines\)", hint)
