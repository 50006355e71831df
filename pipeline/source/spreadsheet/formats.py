"""Writes a workbook's numbers and dates as their formats show them."""

import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

from pipeline.source.numbers import ENGLISH, Notation

BUILT_IN = {
    1: "0",
    2: "0.00",
    3: "#,##0",
    4: "#,##0.00",
    5: "$#,##0;($#,##0)",
    6: "$#,##0;($#,##0)",
    7: "$#,##0.00;($#,##0.00)",
    8: "$#,##0.00;($#,##0.00)",
    9: "0%",
    10: "0.00%",
    12: "# ?/?",
    13: "# ??/??",
    15: "d-mmm-yy",
    16: "d-mmm",
    17: "mmm-yy",
    37: "#,##0;(#,##0)",
    38: "#,##0;(#,##0)",
    39: "#,##0.00;(#,##0.00)",
    40: "#,##0.00;(#,##0.00)",
}

_TOKEN = re.compile(r'"[^"]*"|\[[^]]*]|[\\_*].|General|[#0?][#0?,]*(?:\.[#0?]*)?|\.[#0?]+|.', re.I)
_DATE_TOKEN = re.compile(r'"[^"]*"|\[[^]]*]|\\.|d+|m+|y+|.', re.IGNORECASE)
_DATE_PARTS = {
    "d": "{0.day}",
    "dd": "{0:%d}",
    "ddd": "{0:%a}",
    "dddd": "{0:%A}",
    "m": "{0.month}",
    "mm": "{0:%m}",
    "mmm": "{0:%b}",
    "mmmm": "{0:%B}",
    "yy": "{0:%y}",
    "yyyy": "{0.year}",
}
GENERAL = 11  # characters that a cell with no format shows, besides a sign
_EXACT = Context(prec=400, rounding=ROUND_HALF_UP)


def show_number(value: float, code: str = "", notation: Notation = ENGLISH) -> str:
    """Write a number by an Excel format, with the marks of the reader's `notation`.

    A format has up to three sections, for positive, negative and zero. The one that applies is
    split into tokens: one pattern of digits, and literal text round it. A format that does more,
    with conditions or exponents, is taken as General.
    """
    # A spreadsheet shows fifteen figures, which hides the error in 0.1 + 0.2.
    number = Decimal(f"{value:.15g}")
    if not code or not number.is_finite() or re.search(r"[0#][Ee][-+]|\[[<>=]|^@$", code):
        return notation.write(_general(number))
    sections = code.split(";")
    index = 1 if number < 0 else 2 if number == 0 else 0
    sign = "-" if number < 0 and len(sections) == 1 else ""
    section = sections[index if index < len(sections) else 0]
    if found := re.search(r"\?/(\?+|[1-9]\d*)", section):
        return "-" * (number < 0) + _fraction(abs(number), found[1])
    tokens = _TOKEN.findall(section)
    if sum(token[0] in "#0" for token in tokens) > 1:
        return notation.write(_general(number))
    number = abs(number) * (100 if "%" in tokens else 1)
    return sign + "".join(_part(token, number, notation) for token in tokens).strip()


def _general(number: Decimal) -> str:
    """Round as General does, to 0.666666667. A whole number, such as an ISBN, is kept whole."""
    if not number.is_finite():
        return f"{number:f}"
    size = number.adjusted()
    places = GENERAL - 2 - max(size, 0) if size > -5 else 5 - size
    rounded = number.quantize(Decimal(1).scaleb(-max(places, 0)), context=_EXACT)
    return f"{rounded.normalize(_EXACT):zf}"


def _part(token: str, number: Decimal, notation: Notation) -> str:
    """Write one token of a format: the number for a pattern of digits, or else its own text."""
    if token.lower() == "general":
        return notation.write(_general(number))
    if not re.match(r"\.?[#0?]", token):
        return _literal(token)
    whole, _, places = token.partition(".")
    places = places[:30]
    number /= 1000 ** (len(whole) - len(whole.rstrip(",")))
    rounded = number.quantize(Decimal(1).scaleb(-len(places)), context=_EXACT)
    units, _, decimals = format(rounded, ",f" if "," in whole.rstrip(",") else "f").partition(".")
    decimals = decimals.rstrip("0").ljust(places.count("0"), "0")
    units = units.lstrip("0").zfill(whole.count("0"))
    return notation.write(units + (f".{decimals}" if decimals else ""))


def _literal(token: str) -> str:
    if token[0] == "[":
        return token[2:-1].partition("-")[0] if token.startswith("[$") else ""
    return "" if token[0] in "_*@" else token.strip('"').removeprefix("\\")


def _fraction(number: Decimal, below: str) -> str:
    if below.isdigit():
        near = Fraction(round(number * int(below)), int(below))
    else:
        near = Fraction(number).limit_denominator(10 ** len(below) - 1)
    whole, part = divmod(near, 1)
    return " ".join(str(piece) for piece in (whole, part) if piece) or "0"


def show_date(value: date | time | timedelta, code: str = "") -> str:
    """Write a date or a time. A date in figures is 1944-06-06, since its look varies by country."""
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}" + (f":{seconds:02}" if seconds else "")
    if isinstance(value, time):
        return value.isoformat("seconds" if value.second else "minutes")
    if isinstance(value, datetime) and value.time() != time():
        return f"{value.date()} {show_date(value.time())}"
    if "mmm" not in code.lower() or ":" in code:
        return value.isoformat()[:10]
    return "".join(
        part.format(value) if (part := _DATE_PARTS.get(token.lower())) else _literal(token)
        for token in _DATE_TOKEN.findall(code.partition(";")[0])
    )
