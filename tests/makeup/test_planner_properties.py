"""Whatever the slugs and floats, planning ends, and each is placed once, in order."""

from collections import defaultdict
from dataclasses import replace
from functools import lru_cache
from itertools import combinations, pairwise
from math import remainder

import msgspec
import pytest

from pipeline import makeup
from pipeline.makeup import castoff
from pipeline.makeup.lock_record import digest
from pipeline.makeup.proofs import layout_faults
from pipeline.model.copy import FACING
from pipeline.model.galley import Block, Setting, Slug
from pipeline.model.grid import Grid
from pipeline.model.schedule import Ad, Schedule, Story
from pipeline.support.diagnostics import Report
from tests.makeup.dummies import PLACE, Advertised, Dummy
from tests.support import seeds

KINDS = {
    "plain": Dummy,
    "openers": lambda seed: Dummy(seed, page_openers=True),
    "bleeds": lambda seed: Dummy(seed, photographs=True),
    "leadings": lambda seed: Dummy(
        seed, leadings=True, elastic=seed % 3 == 0, photographs=seed % 4 == 0
    ),
    "elastic": lambda seed: Dummy(
        seed, elastic=True, photographs=seed % 4 == 0, page_openers=seed % 5 == 0
    ),
    "ads": Advertised,
}


@lru_cache(1)
def unlocked(kind, seed):
    """A dummy issue's plan and report. Each property begins with the same, and none changes it."""
    dummy = KINDS[kind](seed)
    return makeup.plan(dummy.schedule(), dummy.galleys, report := Report()), report


def everything_is_placed_once_and_in_order(kind, seed):
    dummy = KINDS[kind](seed)
    schedule, galleys = dummy.schedule(), dummy.galleys
    flatplan, report = unlocked(kind, seed)
    if flatplan is None:
        assert {found.code for found in report.diagnostics} == {"impossible-plan"}
        assert any(entry.on_page for entry in schedule.entries)
        return
    assert not report.failed and layout_faults(flatplan, galleys) == []
    assert not schedule.closing or len(flatplan.pages) % 2 == 0
    placed = defaultdict(list)
    for index, page in enumerate(flatplan.pages):
        assert page.side == ("left" if index % 2 else "right")
        trim = (0, 0, flatplan.grid.page_width, flatplan.grid.page_height)
        if any(frame.cropping and frame.box == trim for frame in page.frames):  # under its caption
            assert len({frame.pastes[0].take for frame in page.frames}) == 1
        else:
            check_apart(page)
        for frame in page.frames:
            for paste in frame.pastes:
                placed[paste.take].append((index, frame, paste))
    for entry in (*schedule.entries, *schedule.insert, *schedule.closing):
        if isinstance(entry, Ad):
            ((index, _, _),) = placed[entry.take]
            assert entry.side in (None, flatplan.pages[index].side)
            assert str(entry.on_page) in ("None", flatplan.pages[index].folio)
        else:
            check_story(entry, flatplan, galleys, placed)
            check_page_opener(entry, flatplan, placed)
            check_photographs(entry, flatplan, placed)
            check_elastic(entry, galleys, placed)
    if kind == "ads":
        check_bookings(schedule, flatplan)


def check_bookings(schedule, flatplan):
    """Every ad is where it was booked, and no two coupons are on one leaf."""
    grid = schedule.grid
    pages = [page for page in flatplan.pages if page.folio.isdecimal()]
    placed = {frame.key: (n, page, frame) for n, page in enumerate(pages) for frame in page.frames}
    for ad in (entry for entry in schedule.entries if isinstance(entry, Ad)):
        n, page, frame = placed[ad.take]
        box = frame.box
        if ad.facing:
            assert placed[ad.facing][0] == n + (1 if ad.side == "left" else -1)
        if ad.top:
            assert box.y == (0 if ad.bleeds else grid.top)
        if ad.bleeds:
            outer = box.x if page.side == "left" else grid.page_width - box.right
            assert outer == pytest.approx(0)
            assert ad.top or box.bottom == pytest.approx(grid.page_height)
        if n and not ad.size:  # whatever opens on the page before it ends there, or jumps
            before = pages[n - 1].frames
            opened = {other.story for other in before if other.role == "opener"}
            opened -= {other.story for other in before if other.role == "jump-line"}
            assert not opened & {other.story for later in pages[n:] for other in later.frames}
    coupons = {e.take if isinstance(e, Ad) else e.name for e in schedule.entries if e.coupon}
    held = [{frame.key for frame in page.frames} & coupons for page in pages]
    for recto, verso in zip(held[::2], held[1::2], strict=False):
        assert not (recto and verso and len(recto | verso) > 1)


def check_apart(page):
    for one, other in combinations([frame.box for frame in page.frames], 2):
        apart = (
            one.x - other.right,
            other.x - one.right,
            one.y - other.bottom,
            other.y - one.bottom,
        )
        assert max(apart) > -0.1


def check_photographs(story, flatplan, placed):
    """A picture bleeds off the outer edge, and a caption is on the page of its picture or row."""
    grid = flatplan.grid
    for spec in story.floats:
        uses = sorted(placed[spec.take], key=lambda use: use[2].block)
        if spec.take.endswith("gallery"):
            assert uses[-1][0] == uses[-2][0]
        elif spec.bleeds:
            (index, frame, _), page = uses[0], flatplan.pages[uses[0][0]]
            window = frame.cropping.window
            assert {use[0] for use in uses} == {index}
            assert window.left == -9 if page.side == "left" else window.right == grid.page_width + 9
            assert window.top == -9 or window.top > grid.top + 0.4
            assert not spec.page or frame.box == (0, 0, grid.page_width, grid.page_height)
    for first, second in pairwise(story.floats):
        if first.leads and first.bleeds:
            left, right = (placed[half.take][0][1].cropping for half in (first, second))
            assert (right.x + grid.page_width, *right[2:]) == pytest.approx(left[1:])


def check_elastic(story, galleys, placed):
    """A photograph is cropped and enlarged within its limits, and its caption is just under it."""
    for spec in (spec for spec in story.floats if spec.photo and spec.photo.widest):
        (index, frame, _), *caption = placed[spec.take]
        if crop := frame.cropping:
            seen = galleys[spec.take].blocks[0].settings[0].slugs[0].art[0].seen
            assert crop.window.size / (seen.size * crop.scale**2) > 1 - spec.photo.trim - 1e-4
            assert seen.width * crop.scale < spec.photo.widest + 0.01
            for page, under, _ in caption:
                assert page == index
                assert under.box[:2] == pytest.approx((frame.box.x, frame.box.bottom))


def check_page_opener(story, flatplan, placed):
    head, grid = story.heads[0], flatplan.grid
    if head.size not in ("page", "banner"):
        return
    pages = [page for page in flatplan.pages if page.folio[:2] != "I-"]
    halves = placed[head.take] + placed[f"{story.name}:{FACING}"]
    numbers = [int(flatplan.pages[index].folio) for index, _, _ in halves]
    assert numbers == list(range(numbers[0], numbers[0] + len(halves)))
    assert len(halves) == 1 or pages[numbers[0] - 1].side == "left"
    for number, (_, frame, _) in zip(numbers, halves, strict=True):
        if head.size == "page":
            assert pages[number - 1].frames == [frame]
            assert frame.box == (0, 0, grid.page_width, grid.page_height)
        else:
            assert frame.box[:3] == (0, grid.top, grid.page_width)
    if head.size == "page" and placed[story.body] and not story.on_page:
        following = pages[numbers[-1]].frames
        assert not any(frame.role == "ad" and not frame.box.x for frame in following)


def test_a_story_keeps_its_frames_if_no_other_plan_fits_between_locked_pages():
    a_locked_plan_is_laid_again_exactly("plain", 178)


def test_an_ad_beside_a_story_is_not_taken_for_one_under_it_when_it_is_locked_again():
    a_locked_plan_is_laid_again_exactly("openers", 27)


def test_an_edit_to_the_free_end_of_a_story_leaves_its_locked_page_alone():
    dummy, grid = Dummy(0), Grid()

    def planned(last_strain, lock=None):
        """A story a line over two pages, whose first and last paragraphs can lose one."""
        counts = ((30, 0.3), (2 * 3 * grid.lines - 59, None), (30, last_strain))
        blocks = [
            Block(
                tuple(
                    Setting(tuple(Slug(n * 11, n * 11 + 11) for n in range(lines)), strain=own)
                    for lines, own in ((count, 0), (count - 1, strain))
                    if own is not None
                ),
                grid=0,
            )
            for count, strain in counts
        ]
        story = Story("a.md", PLACE, dummy.add("a.md:text", grid.measure(3), blocks), 3, ())
        return makeup.plan(Schedule(grid, PLACE, (story,), lock=lock), dummy.galleys, Report())

    free = planned(0.6)
    assert len(free.pages) == 2 and free.record.stories["a.md"].tighter == (0,)
    edited = planned(0.1, msgspec.structs.replace(free.record, pages=("1",)))
    assert edited.pages[0].frames == free.pages[0].frames


def a_locked_plan_is_laid_again_exactly(kind, seed):
    dummy = KINDS[kind](seed)
    schedule, galleys = dummy.schedule(), dummy.galleys
    if not (free := unlocked(kind, seed)[0]):
        return
    castoff.forget_all_but(())  # as a later build would begin
    folios = free.record.pages
    start = dummy.chance.randrange(len(folios))
    scattered = tuple(folio for folio in folios if dummy.chance.random() < 0.3)
    made_from = digest(schedule, galleys)
    # A lock with no digest stands for one whose issue has been edited, and is planned round.
    for pages, stated in (
        (folios, ""),
        (folios[:start], ""),
        (folios[start : start + 4], ""),
        (scattered, ""),
        (scattered, made_from),
        (folios[start : start + 1], made_from),
    ):
        lock = msgspec.structs.replace(free.record, pages=pages, digest=stated)
        held = makeup.plan(replace(schedule, lock=lock), galleys, report := Report())
        assert held and not report.failed, report.diagnostics
        assert layout_faults(held, galleys) == []
        before, after = ({p.folio: sorted(p.frames) for p in plan.pages} for plan in (free, held))
        assert [after[folio] for folio in pages] == [before[folio] for folio in pages]
        if stated or pages == folios:
            assert before == after and held.record == free.record
        assert {
            s.body for s in schedule.entries if isinstance(s, Story) and galleys[s.body].blocks
        } <= {paste.take for _, _, paste, _ in held.slugs(galleys)}


def check_story(story: Story, flatplan, galleys, placed):
    pages, grid, body = flatplan.pages, flatplan.grid, galleys[story.body]
    ((opening, _, _),) = (use for head in story.heads for use in placed[head.take])
    assert story.start not in ("left", "right") or pages[opening].side == story.start
    assert str(story.on_page) in ("None", pages[opening].folio)
    tails = [index for head in story.jump_heads for index, _, _ in placed[head.take]]
    origins = [index for index, _, _ in placed[story.jump_line]]
    assert len(tails) == len(origins) <= 1

    def turn(index):
        """When the reader comes to a page: a tail sent backwards is read last."""
        return index + len(pages) * (index < opening)

    for take in (story.body, story.notes, *(spec.take for spec in story.floats)):
        uses = sorted(placed[take], key=lambda use: turn(use[0]))
        optional = any(spec.optional for spec in story.floats if spec.take == take)
        if take is None or (optional and not uses):
            continue
        chosen = {paste.block: paste.setting for _, _, paste in uses}
        read = [(p.block, n) for _, _, p in uses for n in range(p.start, p.stop)]
        blocks = enumerate(galleys[take].blocks)
        assert read == [
            (b, n) for b, block in blocks for n in range(len(block.settings[chosen[b]].slugs))
        ]
    ends = {
        paste.block: turn(index)
        for index, _, paste in sorted(placed[story.body], key=lambda use: turn(use[0]))
    }
    for spec in story.floats:
        for index, _, _ in placed[spec.take]:
            assert turn(index) >= ends.get(body.cues.get(spec.take, 0) - 1, opening)
    for first, second in pairwise(story.floats):
        if first.leads:
            (one, upper, _), *caption = placed[first.take]
            ((other, lower, _),) = placed[second.take]
            assert first.bleeds or not caption
            assert (pages[one].side, pages[other].side) == (first.side, second.side)
            between = [page.folio for page in pages[one + 1 : other]]
            assert other > one and all(folio.startswith("I-") for folio in between)
            assert upper.box.y == pytest.approx(lower.box.y)
    for _, frame, paste in placed[story.body]:
        top = frame.box.y + paste.y - grid.top
        # Lines of another leading are counted from the top of their band, which is on the grid.
        bands = range(int(top / grid.leading + 0.01) + 1) if story.leading else [0]
        leading = story.leading or grid.leading
        assert any(abs(remainder(top - n * grid.leading, leading)) < 0.05 for n in bands)


def an_edit_under_a_partial_lock_never_parts_or_reorders_stories(kind, seed):
    """After a story is cut or grows, a partial lock gives a sound plan or a fair refusal."""
    dummy = KINDS[kind](seed)
    schedule, galleys, chance = dummy.schedule(), dummy.galleys, dummy.chance
    if not (free := unlocked(kind, seed)[0]):
        return
    pages = tuple(folio for folio in free.record.pages if chance.random() < 0.25)
    lock = msgspec.structs.replace(free.record, pages=pages, digest=digest(schedule, galleys))
    body = chance.choice([entry.body for entry in schedule.entries if isinstance(entry, Story)])
    more = tuple(dummy.paragraph(0) for _ in range(chance.choice((1, 8, 40))))
    galleys[body] = msgspec.structs.replace(galleys[body], blocks=galleys[body].blocks + more)
    held = makeup.plan(replace(schedule, lock=lock), galleys, report := Report())
    errors = {found.code for found in report.diagnostics if found.severity == "error"}
    assert errors <= {"overset", "impossible-plan"} and bool(errors) != bool(held)
    assert not held or layout_faults(held, galleys) == []


# The seeds of each kind. Those after a range take branches that the range misses.
SEEDS = {
    everything_is_placed_once_and_in_order: {
        "plain": [*range(32), 74, 82, 85, 106, 143],
        "openers": [*range(12), 23],
        "bleeds": range(12),
        "leadings": [*range(8), 20],
        "elastic": [*range(12), 20, 56],
        "ads": [*range(12), 16, 21],
    },
    a_locked_plan_is_laid_again_exactly: {
        "plain": [*range(10), 17, 26, 31],
        "openers": range(3),
        "bleeds": range(5),
        "leadings": range(3),
        "elastic": [*range(3), 7],
        "ads": [0, 2, 4, 5],
    },
    an_edit_under_a_partial_lock_never_parts_or_reorders_stories: {
        "plain": range(30),
        "openers": range(12),
        "bleeds": range(12),
        "leadings": range(8),
        "elastic": range(8),
        "ads": range(6),
    },
}
CASES = [
    (kind, seed, check)
    for check in SEEDS
    for kind in KINDS
    for seed in {*SEEDS[check][kind], *seeds(0)}
]


# An issue's cases are together, so that one worker plans it, and only once.
@pytest.mark.parametrize(("kind", "seed", "check"), sorted(CASES, key=lambda case: case[:2]))
def test_in_a_dummy_issue(kind, seed, check):
    check(kind, seed)
