"""Numbers as a chart prints them."""

from decimal import Decimal
from fractions import Fraction

from pipeline.components.charts.model import PlottedNumber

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
