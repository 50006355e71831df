"""Round numbers along an axis, as many as there is room for."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import count, pairwise
from math import ceil, floor, log10

from pipeline.components.charts.model import PlottedNumber
from pipeline.components.charts.render.numerals import spell_ticks

MOST_STEPS = 10
FINEST = 1e-12  # of the largest value: a smaller range is lost in the arithmetic
NO_UNIT = PlottedNumber(0)
Spacing = Callable[[list[str]], float]  # how far apart these labels must stand


@dataclass(frozen=True)
class Range:
    """What an axis must take in. An end that is `fixed` is not moved out to a round number."""

    low: float
    high: float
    unit: PlottedNumber = NO_UNIT
    whole: bool = False
    log: bool = False
    fixed: tuple[bool, bool] = (False, False)
    years: bool = False
    step: int = 0  # if it has a customary one, which may be doubled

    @classmethod
    def of(cls, numbers: Sequence[PlottedNumber], log: bool = False) -> "Range":
        values = [number.value for number in numbers]
        unit = max(numbers, key=lambda number: bool(number.before or number.after))
        if len({(number.before, number.after) for number in numbers} - {("", "")}) > 1:
            unit = PlottedNumber(0, notation=unit.notation)
        whole = all(value.is_integer() for value in map(float, values))
        return cls(min(values), max(values), unit, whole, log)

    @classmethod
    def across(cls, numbers: Sequence[PlottedNumber]) -> "Range":
        """The range for a horizontal axis, where whole numbers from 1000 to 2199 are years."""
        found = cls.of(numbers)
        return replace(found, years=found.whole and found.low >= 1000 and found.high < 2200)

    def between(self, low: float | None, high: float | None) -> "Range":
        """A copy with the ends that the author gives, which are then fixed."""
        ends = (self.low if low is None else low, self.high if high is None else high)
        return replace(self, low=ends[0], high=ends[1], fixed=(low is not None, high is not None))


SHARES = Range(0, 100, PlottedNumber(0, after="%"), whole=True, fixed=(True, True), step=25)


@dataclass(frozen=True)
class Scale:
    """An axis with its ticks. Calling it maps a value to a position from `start` to `end`."""

    low: float
    high: float
    ticks: list[tuple[float, str]]
    log: bool = False
    start: float = 0
    end: float = 1

    def __call__(self, value: float) -> float:
        low, high, at = (log10(n) if self.log else n for n in (self.low, self.high, value))
        return self.start + (self.end - self.start) * (at - low) / (high - low)

    def along(self, start: float, end: float) -> "Scale":
        return replace(self, start=start, end=end)


def fit_scale(wanted: Range, length: float, spacing: Spacing) -> Scale:
    """Choose the finest scale whose labels have room along `length`, or else the coarsest.

    Candidates come from fine to coarse. Linear ones step by 1, 2 or 5 times a power of ten.
    Logarithmic ones mark 1, 2 and 5 in each decade, then 1 and 3, then only every few decades. An
    end that is not fixed moves out to the next tick.
    """
    for scale in _logarithmic(wanted) if wanted.log else _linear(wanted):
        places = [scale(value) * length for value, _ in scale.ticks]
        gaps = [after - before for before, after in pairwise(places)]
        if min(gaps, default=length) >= spacing([label for _, label in scale.ticks]):
            break
    return scale


def _linear(wanted: Range) -> Iterator[Scale]:
    low, high = wanted.low, wanted.high
    if high - low <= FINEST * max(abs(low), abs(high)):
        margin = 1 if wanted.years or not high else abs(high) / 10
        low, high = low - margin * bool(low), high + margin
    least = max((high - low) / MOST_STEPS, wanted.whole)
    steps = (Decimal(n).scaleb(power) for power in count(floor(log10(least))) for n in (1, 2, 5))
    if wanted.step:
        steps = (Decimal(wanted.step * 2**n) for n in count())
    ends = Decimal(repr(low)), Decimal(repr(high))
    for tried, step in enumerate(step for step in steps if step >= least * 0.999):
        first = (ceil if wanted.fixed[0] else floor)(ends[0] / step)
        last = (floor if wanted.fixed[1] else ceil)(ends[1] / step)
        if tried and (last <= first or step > 2 * (ends[1] - ends[0])):
            return
        ticks = [step * n for n in range(first, last + 1)] or [ends[0]]
        labels = spell_ticks(ticks, wanted.unit, wanted.years)
        values = list(map(float, ticks))
        yield Scale(
            min(low, values[0]), max(high, values[-1]), list(zip(values, labels, strict=True))
        )


def _logarithmic(wanted: Range) -> Iterator[Scale]:
    low, high = wanted.low, wanted.high
    if high < 4 * low:
        is_flat = high - low <= FINEST * high
        below, above = (1 if fixed and not is_flat else 2 for fixed in wanted.fixed)
        low, high = low / below, high * above
    first, last = floor(log10(low)), ceil(log10(high))
    manners = [((1, 2, 5), 1), ((1, 3), 1), *(((1,), n) for n in (1, 2, 3, 5, 10, 20, 50))]
    for figures, stride in manners:
        powers = range(first, last + stride, stride)
        ticks = [Decimal(n).scaleb(power) for power in powers for n in figures]
        start = (
            low if wanted.fixed[0] else max((t for t in map(float, ticks) if t <= low), default=low)
        )
        end = (
            high
            if wanted.fixed[1]
            else min((t for t in map(float, ticks) if t >= high), default=high)
        )
        ticks = [tick for tick in ticks if start <= float(tick) <= end] or [Decimal(repr(low))]
        yield Scale(start, end, [(float(t), spell_ticks([t], wanted.unit)[0]) for t in ticks], True)
