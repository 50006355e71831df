"""Writes a list item's number in a style, which may have Word's name or CSS's."""

import re

from pipeline.support.numerals import to_roman

_CARDINALS = """One Two Three Four Five Six Seven Eight Nine Ten Eleven Twelve Thirteen Fourteen
Fifteen Sixteen Seventeen Eighteen Nineteen Twenty"""
_ORDINALS = """First Second Third Fourth Fifth Sixth Seventh Eighth Ninth Tenth Eleventh Twelfth
Thirteenth Fourteenth Fifteenth Sixteenth Seventeenth Eighteenth Nineteenth Twentieth"""
_LETTERS = "abcdefghijklmnopqrstuvwxyz"


def numeral(number: int, style: str) -> str:
    """Write a number in a style, or in figures if the style is unknown or cannot show it."""
    case = str.upper if style.startswith("upper") else str.lower
    match re.sub(r"^(?:upper|lower)-?", "", style).lower():
        case "none":
            return ""
        case "roman" if 0 < number < 4000:
            return case(to_roman(number))
        case "letter" if 0 < number <= 780:  # Word goes on aa, bb
            return case(_LETTERS[(number - 1) % 26] * ((number + 25) // 26))
        case "alpha" | "latin" if number > 0:  # a browser goes on aa, ab
            return case(_alphabetic(number))
        case "decimalzero" | "decimal-leading-zero":
            return f"{number:02}"
        case "ordinal":
            endings = {} if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}
            return f"{number}{endings.get(number % 10, 'th')}"
        case "cardinaltext" if 0 < number <= 20:
            return _CARDINALS.split()[number - 1]
        case "ordinaltext" if 0 < number <= 20:
            return _ORDINALS.split()[number - 1]
    return str(number)


def _alphabetic(number: int) -> str:
    higher, last = divmod(number - 1, 26)
    return (_alphabetic(higher) if higher else "") + _LETTERS[last]
