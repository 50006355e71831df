"""Whatever the copy, every size of ad is placed as it was booked, and stays so under a lock."""

from dataclasses import replace

import pytest

from pipeline import makeup
from pipeline.model import rate_card
from pipeline.model.schedule import Ad, Story
from pipeline.support.diagnostics import Report
from tests.makeup import test_planner_properties as properties
from tests.makeup.dummies import PLACE, Dummy


class Advertised(Dummy):
    """An issue with many ads from the whole rate card, and with coupons."""

    def booking(self, name):
        chance, grid = self.chance, self.grid
        size = chance.choice((*rate_card.SIZES, "full", "own"))
        own = {"own": (chance.uniform(40, grid.width), chance.uniform(40, grid.depth))}
        top, coupon = chance.random() < 0.4, chance.random() < 0.3
        shape = chance.choice(rate_card.shapes(grid, size, own, chance.random() < 0.4, top))
        if size == "spread":
            page = grid.page_width, grid.page_height
            left, right = (self.solid(f"{name}-{n}", *page) for n in (1, 2))
            return [
                Ad(name, PLACE, left, side="left", facing=right, coupon=coupon),
                Ad(name, PLACE, right, side="right", facing=left, coupon=coupon),
            ]
        part = bool(shape.space)
        side = self.sometimes(0.2, chance.choice(("left", "right")))
        ad = Ad(name, PLACE, self.solid(name, *shape.trim), shape.space, side, coupon=coupon)
        return [replace(ad, top=top and part, bleeds=shape.bleeds and part)]

    def schedule(self):
        schedule, entries = super().schedule(), []
        for n, entry in enumerate(schedule.entries):
            if isinstance(entry, Story):
                plain = not (entry.on_page or entry.jump_after or entry.jump_to)
                entries.append(replace(entry, coupon=plain and self.chance.random() < 0.15))
                for k in range(self.chance.choice((0, 1, 1, 3))):
                    entries += self.booking(f"booked-{n}-{k}")
        return replace(schedule, entries=tuple(entries))


@pytest.fixture(autouse=True)
def advertised(monkeypatch):
    monkeypatch.setattr(properties, "Dummy", Advertised)


def check_bookings(seed):
    dummy = Advertised(seed)
    schedule, grid = dummy.schedule(), dummy.grid
    if not (flatplan := makeup.plan(schedule, dummy.galleys, Report())):
        return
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


@pytest.mark.parametrize(
    "check", [properties.check, check_bookings, properties.check_lock, properties.check_edit]
)
def test_bookings_hold_on_any_issue(check):
    for seed in range(30):
        print("seed", seed)
        check(seed)
