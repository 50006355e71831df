"""How many lines a story must lose to take a page fewer, found by planning it with them gone."""

from collections.abc import Generator, Iterator
from itertools import cycle

from msgspec.structs import replace

from pipeline import makeup
from pipeline.model.flatplan import Flatplan, Galleys
from pipeline.model.galley import Block, Galley, Setting
from pipeline.model.schedule import Schedule, Story
from pipeline.support.diagnostics import Report

MOST_PAGES = 2  # of text: a greater cut is a rewrite


def lines_to_cut(
    story: Story, schedule: Schedule, galleys: Galleys, flatplan: Flatplan
) -> Generator[None, None, int | None]:
    """Search for the fewest lines whose loss saves a page. Returns None if no cut will do.

    Where the lines go from moves every break after them, so the answer must hold for a cut at the
    end, at the start and all through. For each in turn the cut is doubled until it is enough, and
    then bisected, until all three agree. The search yields after each plan, so that a save need not
    wait for it.
    """
    body, pages = galleys[story.body], _pages_of(story, flatplan)
    spare = {n: len(b.settings[0].slugs) - 1 for n, b in enumerate(body.blocks) if _is_prose(b)}
    most = min(sum(spare.values()), MOST_PAGES * schedule.grid.lines * story.columns)
    if pages < 2 or not most:
        return None

    def saves(order: list[int], lines: int) -> bool:
        shorter = {**galleys, story.body: _without(body, order[:lines])}
        plan = makeup.plan(schedule, shorter, Report())
        return plan is not None and _pages_of(story, plan) < pages

    from_start = [block for block, lines in spare.items() for _ in range(lines)]
    enough, agreed = 0, 0
    for order in cycle(orders := (from_start[::-1], from_start, list(_all_through(spare)))):
        if agreed == len(orders):
            break
        yield
        if enough and saves(order, enough):
            agreed += 1
            continue
        # The first search starts a column at a time; the later ones look just beyond its answer.
        short, step = enough, 1 if enough else schedule.grid.lines
        while not saves(order, enough := min(short + step, most)):
            if enough == most:
                return None
            short, step = enough, step * 2
            yield
        while enough - short > 1:
            yield
            middle = (short + enough) // 2
            short, enough = (short, middle) if saves(order, middle) else (middle, enough)
        agreed = 1
    return enough


def _pages_of(story: Story, flatplan: Flatplan) -> int:
    return sum(any(frame.story == story.name for frame in page.frames) for page in flatplan.pages)


def _is_prose(block: Block) -> bool:
    setting = block.settings[0]
    return block.grid is not None and not setting.backdrops and not setting.slugs[-1].keep


def _all_through(spare: dict[int, int]) -> Iterator[int]:
    """A line from each paragraph in turn, the longest first."""
    longest_first = sorted(spare, key=lambda block: -spare[block])
    for turn in range(max(spare.values())):
        yield from (block for block in longest_first if spare[block] > turn)


def _without(galley: Galley, cuts: list[int]) -> Galley:
    """The galley with a line fewer for each time that a block's number is in `cuts`."""
    blocks = list(galley.blocks)
    for number in set(cuts):
        blocks[number] = _shortened(blocks[number], cuts.count(number))
    return replace(galley, blocks=tuple(blocks))


def _shortened(block: Block, lines: int) -> Block:
    """The block less its last lines, and less its other settings, which new words may not allow."""
    slugs = block.settings[0].slugs
    left = len(slugs) - lines
    last = replace(slugs[left - 1], keep=False, hyphen=False, calls=max(s.calls for s in slugs))
    widow = [replace(slug, keep=True) for slug in slugs[: left - 1][-1:]]
    return replace(block, settings=(Setting((*slugs[: max(left - 2, 0)], *widow, last)),))
