import pytest

from pipeline.support.numerals import from_roman, to_roman


@pytest.mark.parametrize(
    ("number", "letters"), [(4, "IV"), (14, "XIV"), (49, "XLIX"), (400, "CD"), (1994, "MCMXCIV")]
)
def test_roman_numerals_both_ways(number, letters):
    assert to_roman(number) == letters
    assert from_roman(letters) == from_roman(letters.lower()) == number


def test_what_is_not_a_numeral():
    assert [from_roman(letters) for letters in ("", "IIII", "VX", "IC", "E3")] == [None] * 5
    assert from_roman("XL", most=39) is None
