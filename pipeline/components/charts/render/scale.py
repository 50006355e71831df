"""Numbers as a chart prints them, and the choice of round numbers along an axis."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from itertools import count, pairwise
from math import ceil, floor, log10

from pipeline.components.charts.model.numbers import PlottedNumber

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_LARGE = {6: "m", 9: "bn", 12: "tn"}


def _signed(figures: str, unit: PlottedNumber) -> str:
    """Add the sign and unit. A unit that is a word is left for the title of the axis."""
    after = "" if word_of(unit) else unit.after.strip()
    return "−" * figures.startswith("-") + unit.before + figures.lstrip("-") + after


def word_of(unit: PlottedNumber) -> str:
    return unit.after.strip() if unit.after.strip(" .").isalpha() else ""


def _short(value: Decimal, size: int) -> str:
    """Write a value in millions and so on, or by a power of ten. `size` is the power to go by."""
    if not value:
        return "0"
    if suffix := _LARGE.get(size - size % 3):
        return f"{value.scaleb(size % 3 - size).normalize():,f}{suffix}"
    power = value.adjusted()
    return f"{value.scaleb(-power).normalize():f}×10{str(power).translate(_RAISED)}"


def spell(number: PlottedNumber) -> str:
    """Write a number as it was typed, unless that is too long to take in."""
    rounded = Decimal(f"{number.value:.2e}")
    size = rounded.adjusted()
    if number.value and not -5 <= size < 7:
        return _signed(number.notation.write(_short(rounded, size)), number)
    places = min(number.places, max(2, 3 - size) if number.value else 2)
    if number.figures and places == number.places:
        return _signed("-" * (number.value < 0) + number.figures, number)
    return _signed(number.notation.write(f"{number.value + 0:z,.{places}f}"), number)


def spell_ticks(ticks: list[Decimal], unit: PlottedNumber, years: bool = False) -> list[str]:
    """Write an axis's numbers exactly: all in full or all abbreviated, whichever is shorter."""
    places = max(0, *(-int(tick.normalize().as_tuple().exponent) for tick in ticks))
    size = max(map(abs, ticks)).adjusted()
    manners = [[f"{tick:z{',' * (not years)}.{places}f}" if tick else "0" for tick in ticks]]
    if not -4 <= size < 6:
        manners.append([_short(tick, size) for tick in ticks])
    shortest = min(manners, key=lambda texts: max(map(len, texts)))
    return [_signed(unit.notation.write(text), unit) for text in shortest]


def percent(chance: Fraction | float, places: int = 0) -> str:
    """Write a chance as a percentage. Only the impossible is 0%, and only the certain 100%."""
    steps = 100 * 10**places
    # Whole shares go to the even number, so that two still add up; tenths go up, as in tables.
    count = int(chance * steps + Fraction(1, 2)) if places else round(chance * steps)
    sign = "<" if count == 0 < chance else ">" if count == steps and chance < 1 else ""
    count += (sign == "<") - (sign == ">")
    return f"{sign}{count / 10**places:.{places * (0 < count < steps)}f}%"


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
        labelled = list(zip(values, labels, strict=True))
        yield Scale(min(low, values[0]), max(high, values[-1]), labelled)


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
        below_low = (t for t in map(float, ticks) if t <= low)
        above_high = (t for t in map(float, ticks) if t >= high)
        start = low if wanted.fixed[0] else max(below_low, default=low)
        end = high if wanted.fixed[1] else min(above_high, default=high)
        ticks = [tick for tick in ticks if start <= float(tick) <= end] or [Decimal(repr(low))]
        yield Scale(start, end, [(float(t), spell_ticks([t], wanted.unit)[0]) for t in ticks], True)
