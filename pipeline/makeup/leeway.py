"""A story's leeway: the things in it that can give or take so many lines, each at a cost.

A paragraph may have a setting that is longer or shorter, and a subhead may take a line of space.
Each such change is an `Adjustment`. The search asks for a number of lines, `cheapest` finds them
anywhere in the story, and `CastOff.adjusted` makes that version of it. A new source of lines has
only to offer its adjustments in `CastOff.leeway`, obey them in `adjusted`, and go into the lock.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pipeline.makeup import costs
from pipeline.makeup.column import GIVE, GIVE_STRAIN
from pipeline.makeup.costs import Cost
from pipeline.makeup.flow import Flow

LOOSEST = 2  # the strain beyond which a paragraph is not spread out, even to fill its pages


class Adjustment(NamedTuple):
    """Another way to set one thing. A version of a story has at most one for each `target`."""

    target: int  # a block of the story's flow
    choice: int  # its setting
    lines: int  # that it adds, in one of the story's columns
    cost: Cost
    amount: float

    @property
    def price(self) -> float:
        return self.cost.weight * self.amount


def of_text(flow: Flow) -> Iterator[Adjustment]:
    """What the text offers, from its end backwards: of two alike, the later disturbs less."""
    for block in reversed(range(len(flow.parts))):
        options = flow.options(block)
        # One for each length, since that is all that a lock records.
        best = {option[2]: option for option in sorted(options, reverse=True)}
        for strain, setting, lines in best.values():
            if lines < 0 or (lines > 0 and strain <= LOOSEST):
                yield Adjustment(block, setting, lines, costs.STRAIN, strain)
        if block and flow.parts[block].block.give and not (options or block in flow.settled):
            yield Adjustment(block, GIVE, 1, costs.STRAIN, GIVE_STRAIN)


def cheapest(leeway: Iterable[Adjustment], lines: int) -> list[Adjustment]:
    """Adjustments that save at least `-lines`, or add at most `lines`, or come as near as they can.

    They are taken greedily, by their price for a line. A larger one displaces a smaller one of the
    same target.
    """
    offers = (offer for offer in leeway if offer.lines * lines > 0)
    chosen: dict[object, Adjustment] = {}
    wanted = abs(lines)
    for offer in sorted(offers, key=lambda offer: offer.price / abs(offer.lines)):
        had = chosen.get(offer.target)
        gain = abs(offer.lines) - (abs(had.lines) if had else 0)
        if gain > 0 and wanted > 0 and (lines < 0 or gain <= wanted):
            chosen[offer.target] = offer
            wanted -= gain
    return list(chosen.values())
