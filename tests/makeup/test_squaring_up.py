"""Columns, floats and pieces line up at their heads and feet. Depths here are in lines."""

import pytest

from pipeline import makeup
from pipeline.model.galley import Block, Setting, Slug
from pipeline.model.grid import Grid
from pipeline.model.schedule import Float, Schedule, Story
from pipeline.support.diagnostics import Report
from tests.makeup.dummies import PLACE, Dummy
from tests.support import picture, prose

GRID = Grid()


@pytest.fixture
def dummy():
    made = Dummy(0)
    made.grid = GRID
    return made


def paragraph(lines, whole=False):
    tops = [n * GRID.leading for n in range(lines)]
    slugs = (Slug(top, top + GRID.leading, keep=whole and top < tops[-1]) for top in tops)
    return Block((Setting(tuple(slugs)),), grid=0)


def story(dummy, name, blocks, floats=(), head=0, inline=False):
    """Each float is its span, its depth, and the number of blocks before its mention."""
    cues = {
        dummy.solid(f"{name}:{n}", GRID.measure(3, span), lines * GRID.leading, span=span): after
        for n, (span, lines, after) in enumerate(floats)
    }
    body = dummy.add(f"{name}:text", GRID.measure(3), blocks, cues=cues)
    heads = dummy.heads(f"{name}:opener", 3, head * GRID.leading, "regular")[:1] if head else ()
    return Story(name, PLACE, body, 3, heads, tuple(Float(take, None, inline) for take in cues))


def extents(dummy, stories, role):
    """The top and foot of each such frame on the first page."""
    flatplan = makeup.plan(Schedule(GRID, PLACE, tuple(stories)), dummy.galleys, Report())
    boxes = [frame.box for frame in flatplan.pages[0].frames if frame.role == role]
    return [
        tuple(round((edge - GRID.top) / GRID.leading, 1) for edge in (box.y, box.bottom))
        for box in boxes
    ]


def test_text_ends_level_beside_a_deeper_figure(dummy):
    tale = story(dummy, "a", [paragraph(2), paragraph(38)], [(1, 30, 1)])
    assert extents(dummy, [tale], "float") == [(0, 30)]
    assert [foot for _, foot in extents(dummy, [tale], "text")] == pytest.approx([20, 20], abs=1)


def test_a_table_with_no_text_over_it_starts_level_with_the_text(dummy):
    tale = story(dummy, "a", [paragraph(6)], [(2, 12.4, 1)])
    assert extents(dummy, [tale], "float") == [(0, 12.4)]


def test_a_pile_of_figures_reaches_the_foot_of_the_page(dummy):
    tale = story(dummy, "a", [paragraph(2), paragraph(200)], [(2, 29, 1), (2, 29, 1)])
    assert extents(dummy, [tale], "float") == [(0, 29), (GRID.lines - 29, GRID.lines)]


def test_a_table_is_floated_rather_than_leave_the_last_column_nearly_empty(dummy):
    tale = story(dummy, "a", [paragraph(9), paragraph(14)], [(1, 9, 1)], inline=True)
    assert max(foot for _, foot in extents(dummy, [tale], "text")) <= 12


def test_two_columns_share_what_one_would_lack(dummy):
    blocks = [paragraph(2 * GRID.lines - 2), paragraph(5, whole=True), paragraph(200)]
    feet = [foot for _, foot in extents(dummy, [story(dummy, "a", blocks)], "text")]
    assert feet == [GRID.lines - 1, GRID.lines - 1, GRID.lines]


@pytest.mark.parametrize(("lines", "tops"), [(14, [0, 21, 43]), (10, [0, 16, 32])])
def test_a_few_spare_lines_are_shared_between_pieces_but_many_are_not(dummy, lines, tops):
    tales = [story(dummy, name, [paragraph(3 * lines)], head=5) for name in "abc"]
    assert [top for top, _ in extents(dummy, tales, "opener")] == tops


def test_no_lines_are_added_under_a_ragged_ending(dummy):
    ragged = story(dummy, "a", [paragraph(n, whole=True) for n in (25, 25, 20)], head=5)
    tales = [ragged, story(dummy, "b", [paragraph(3 * 24)], head=5)]
    assert [top for top, _ in extents(dummy, tales, "opener")] == [0, 31]


def test_a_wide_figure_leaves_no_gap_beside_a_narrow_one_if_it_has_another_place(magazine):
    for n, depth in enumerate((700, 450, 450)):
        magazine.write(f"{n}.png", picture((900, depth)))
    figures = "\n\n".join(f"![Figure]({n}.png){{span={span}}}" for n, span in enumerate((1, 2, 2)))
    (page,) = magazine.print(f"{prose(40)}\n\n{figures}\n\n{prose(450, 1)}").edition.flatplan.pages
    assert not page.holes
