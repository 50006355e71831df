import pytest

from pipeline.source import parse_date
from pipeline.source.model import BadValueError

DAY = (1944, 6, 6, "6 June 1944")
MONTH = (2027, 1, None, "January 2027")
DATES = {
    **dict.fromkeys(["1944-06-06", "6 June 1944", "June 6, 1944", "6th of Jun. 1944"], DAY),
    **dict.fromkeys(["6/6/1944", "Tuesday, 6 JUNE 1944", "1944-06-06T00:00:00", "19440606"], DAY),
    **dict.fromkeys(["2027-01", "January 2027", "jan 2027", "01/2027", "2027/1"], MONTH),
    "25/12/1941": (1941, 12, 25, "25 December 1941"),
    "2027": (2027, None, None, "2027"),
    "Winter 2027": (2027, None, None, "Winter 2027"),
    "Winter 2027/28": (2027, None, None, "Winter 2027/28"),
    "Jan-Feb 2027": (2027, 1, None, "Jan-Feb 2027"),
    "December 2026 – January 2027": (2026, 12, None, "December 2026 – January 2027"),
}


@pytest.mark.parametrize(("typed", "parts"), DATES.items())
def test_dates(typed, parts):
    date = parse_date(typed)
    assert (date.year, date.month, date.day, date.label) == parts


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("1944-06-31", "a date that exists"),
        ("2027-13", "a date that exists"),
        ("30 February 2027", "a date that exists"),
        ("3/12/41", "3 December or 12 March"),
        ("25/12/41", "1941 or 2041"),
        ("Janury 2027", 'Did you mean "January"?'),
        ("January", "must be a date"),
        ("", "must be a date"),
    ],
)
def test_bad_dates(typed, said):
    with pytest.raises(BadValueError) as caught:
        parse_date(typed)
    assert said in f"{caught.value.message} {caught.value.hint}"
