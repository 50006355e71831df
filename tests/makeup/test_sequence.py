"""Stories read on and stand in order; and the proof of that fails when they do not."""

import random
from dataclasses import replace

import pytest

from pipeline import makeup
from pipeline.makeup import planner
from pipeline.makeup.proofs import sequence_errors
from pipeline.model.galley import Block
from pipeline.model.grid import Grid
from pipeline.model.schedule import Ad, Schedule, Story
from pipeline.support.diagnostics import Report
from tests.makeup.dummies import PLACE, Dummy
from tests.support import article, picture, prose, run, seeds

LINES = 3 * Grid().lines  # to a page


class Issue(Dummy):
    def __init__(self):
        super().__init__(0)
        self.grid = Grid()

    def text(self, name, pages, **demands):
        measure = self.grid.measure(3)
        blocks = [Block((self.lines(6, 11),), grid=0) for _ in range(int(pages * LINES / 6))]
        if demands.keys() & {"jump_after", "jump_to"}:
            demands["jump_line"] = self.solid(f"{name}:jump-line", measure, 11)
            demands["jump_heads"] = self.heads(f"{name}:jump-head", 3, 20, "regular")
        body, heads = self.add(f"{name}:text", measure, blocks), self.heads(name, 3, 30, "regular")
        return Story(name, PLACE, body, 3, heads, **{"feature": pages > 1} | demands)

    def page_ad(self, name, **demands):
        return Ad(name, PLACE, self.solid(f"{name}:ad-1", 612, 792), **demands)

    def plan(self, *entries, **more):
        self.listed, self.report = Schedule(self.grid, PLACE, entries, **more), Report()
        self.flatplan = makeup.plan(self.listed, self.galleys, self.report)
        return self.flatplan and ["".join(sorted({f.story for f in p.frames})) for p in self.pages]

    @property
    def pages(self):
        return self.flatplan.pages

    def swap(self, one, other):
        first, second = self.pages[one - 1], self.pages[other - 1]
        first.frames, second.frames = second.frames, first.frames

    def drop(self, role):
        for page in self.pages:
            page.frames = [frame for frame in page.frames if frame.role != role]

    def demand(self, number, **demands):
        entries = list(self.listed.entries)
        entries[number] = replace(entries[number], **demands)
        self.listed = replace(self.listed, entries=tuple(entries))


@pytest.fixture
def issue():
    return Issue()


def reverse_columns(issue):
    frames = issue.pages[5].frames
    frames[:] = [
        frame._replace(column=2 - frame.column, box=frame.box._replace(y=-frame.column))
        for frame in frames
    ]


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (lambda issue: issue.drop("jump-line"), "only one end"),
        (lambda issue: issue.drop("jump-head"), "only one end"),
        (lambda issue: (issue.drop("jump-line"), issue.drop("jump-head")), "comes between"),
        (lambda issue: issue.swap(7, 8), "d comes between pages 6 and 8 of c"),
        (lambda issue: issue.swap(6, 7), "runs backwards"),
        (reverse_columns, "runs backwards on page 6"),
        (lambda issue: issue.swap(2, 8), "c comes before d"),
        (lambda issue: issue.swap(3, 4), "X comes before Y"),
        (lambda issue: issue.swap(2, 3), "b comes before X"),
        (lambda issue: issue.swap(4, 5), "Y comes before c"),
        (lambda issue: issue.swap(9, 10), "Z must be on page 10"),
        (lambda issue: issue.drop("ad"), "X is on no page"),
        (lambda issue: issue.demand(1, on_page=3), "b must be on page 3"),
        (lambda issue: issue.demand(1, start="right"), "b must be on a right-hand page"),
        (lambda issue: issue.demand(2, side="left"), "X must be on a left-hand page"),
        (lambda issue: issue.demand(4, backs=True), "c must be on the overleaf of b"),
    ],
)
def test_the_proof_finds_what_is_broken(issue, damage, said):
    a, b = issue.text("a", 1.3, jump_after=1), issue.text("b", 0.9, start="new-page")
    c, d = issue.text("c", 2.8), issue.text("d", 0.9, start="new-page")
    ads, back = [issue.page_ad("X"), issue.page_ad("Y")], (issue.page_ad("Z"),)
    assert issue.plan(a, b, *ads, c, d, closing=back) == [*"abXYcccdaZ"]
    assert sequence_errors(issue.listed, issue.flatplan, issue.galleys) == []
    damage(issue)
    errors = sequence_errors(issue.listed, issue.flatplan, issue.galleys)
    assert any(said in error.message for error in errors), errors


def test_a_build_fails_with_a_plan_that_is_out_of_order(magazine, monkeypatch):
    for name in "ab":
        magazine.write(f"{name}.md", article(name, "Words."))
    magazine.order("a.md", "{file: b.md, start: new-page}")
    pages_of = planner.pages_of
    monkeypatch.setattr(planner, "pages_of", lambda *given: pages_of(*given)[::-1])
    printed = magazine.build()
    assert not printed.edition and "running order" in printed.only("bad-layout").message


@pytest.mark.parametrize(
    ("file", "content"),
    [
        ("styles/house.css", ".jump-line { display: none }"),
        ("styles/house.css", ".jump-head { visibility: hidden }"),
        ("furniture/jump-head.html", "<p>{{ article.short_title }}</p>"),
    ],
)
def test_a_jump_line_that_leads_nowhere_fails_the_build(magazine, file, content):
    magazine.write("a.md", article("Alpha", prose(1300)))
    magazine.write("b.md", article("Beta", "Words."))
    magazine.order("{file: a.md, jump_after: 1}", "b.md")
    magazine.write(f"../../templates/{file}", content)
    assert "does not lead to page" in magazine.build().only("bad-layout").message


@pytest.mark.parametrize(
    ("sides", "pages"),
    [
        (["left", "right"], "a a b X Y b"),
        (["right", "left"], "a a X Y b b"),
        (["left", None], "a a b X Y b"),
        (["left", "left", "right"], "a a b X b Y Z"),
    ],
)
def test_full_page_ads_keep_their_order(issue, sides, pages):
    ads = [issue.page_ad(name, side=side) for name, side in zip("XYZ", sides, strict=False)]
    entries = issue.text("a", 1.9), *ads, issue.text("b", 1.9)
    assert issue.plan(*entries, defaults=1) == pages.split()
    assert "bb" in (now := "".join(page or "-" for page in issue.plan(*entries)))
    assert None in sides or now.index("X") < now.index("Y")


def test_a_left_and_a_right_ad_face_each_other_past_a_fixed_page(issue):
    ads = issue.page_ad("X", side="left"), issue.page_ad("Y", side="right")
    fixed = issue.page_ad("F", on_page=3)
    entries = issue.text("a", 0.9), *ads, fixed, issue.text("b", 1.9)
    assert issue.plan(*entries, defaults=1) == [*"abFXYb"]
    assert issue.plan(*entries) == ["a", "", *"FXYbb"]


def test_an_ad_passes_one_that_waits_rather_than_leave_a_page_blank(issue):
    ads = issue.page_ad("X", side="left"), issue.page_ad("Y")
    assert issue.plan(issue.text("a", 1.9), *ads) == [*"aaYX"]


def test_an_ad_near_a_story_of_the_insert_is_printed(issue):
    ad = issue.page_ad("X", near="i")
    assert "X" in issue.plan(issue.text("a", 3.9), ad, insert=(issue.text("i", 0.5),))
    assert "ad-not-near" in [found.code for found in issue.report.diagnostics]


@pytest.mark.parametrize("feature", [False, True])
def test_stories_fixed_to_one_page_share_it(issue, feature):
    fixed = [issue.text(name, 0.2, on_page=2, feature=feature) for name in "bc"]
    assert issue.plan(issue.text("a", 0.9), *fixed) == ["a", "bc"]


@pytest.mark.parametrize("start", [None, "run-on"])
def test_a_fixed_story_runs_on_under_one_that_cannot_jump(issue, start):
    assert issue.plan(issue.text("a", 1.3), issue.text("b", 0.2, on_page=2, start=start)) == [
        "a",
        "ab",
    ]
    assert issue.report.diagnostics == []


def test_a_long_tail_shares_its_page_with_the_end_of_another_story(issue):
    a = issue.text("a", 2.3, jump_after=1, jump_to=3)
    assert issue.plan(a, issue.text("b", 1.3)) == ["a", "b", "ab", "a"]


def test_a_long_tail_that_would_part_a_story_is_late_and_says_so(issue):
    a = issue.text("a", 2.3, jump_after=1, jump_to=3)
    assert issue.plan(a, issue.text("b", 2.3)) == ["a", "b", "b", "ab", "a"]
    assert "though jump_to is 3" in issue.report.diagnostics[0].message


def test_jump_after_is_reported_if_the_story_cannot_jump(issue):
    story = replace(issue.text("a", 2.5, jump_after=1), jump_line=None)
    assert issue.plan(story) == [*"aaa"]
    assert "though jump_after is 1" in issue.report.diagnostics[0].message


@pytest.mark.parametrize("words", [120, 220, 420])
def test_a_long_footnote_runs_on_and_leaves_no_hole(magazine, words):
    """Wherever in the column its call falls."""
    note = " ".join(prose(words, 1).split())
    for before in (38, 50):
        lines = ["A line."] * 330
        lines[before] = "A call.[^a]"
        printed = magazine.print("\n\n".join([*lines, f"[^a]: {note}"]))
        frames = printed.edition.flatplan.pages[0].frames
        text, notes = (next(f.box for f in frames if f.role == role) for role in ("text", "notes"))
        assert notes.x == text.x and notes.y - text.bottom < 3 * 11


def test_a_mark_of_two_digits_stands_clear_of_its_note(magazine):
    body = "".join(f"Call.[^{n}]\n\n[^{n}]: Source{n}.\n\n" for n in range(1, 12))
    words = magazine.print(body).words[0]
    at = next(n for n, word in enumerate(words) if word.text == "Source11.")
    assert words[at - 1].text == "11" and words[at].left - words[at - 1].right > 3


@pytest.mark.parametrize("seed", seeds(1))
def test_locking_any_pages_of_a_small_issue_changes_none(magazine, seed):
    chance, entries = random.Random(seed), ["cover"]
    magazine.write("full.png", picture((612, 792)))
    magazine.write("half.png", picture((531, 330)))
    for n in range(4):
        words = chance.choice((120, 500, 1400, 2300))
        magazine.write(f"{n}.md", article(f"Tale {n}", prose(words, n), "layout: department"))
        demands = ["jump: never", "start: left", "jump_after: 1", f"jump_to: {5 + n}"]
        entries.append(f"{{file: {n}.md, {chance.choice(demands)}}}")
        ads = ["full.png", "full.png, side: right", f"half.png, size: half-wide, on_page: {3 + n}"]
        entries += [f"{{ad: {chance.choice(ads)}}}"] * (chance.random() < 0.6)
    magazine.order(*entries)
    free = magazine.build(cache=True)
    for page in chance.sample(range(1, len(free.texts) + 1), 2):
        assert run("lock", magazine.folder, "--pages", page).exit_code == 0
        held = magazine.build(cache=True)
        assert held.pdf == free.pdf and held.report.diagnostics == free.report.diagnostics
