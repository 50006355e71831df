"""Picks out the numbers that need lining figures, in text whose figures are old-style.

An old-style 0 reads as the letter o, and 4-6-7 bobs up and down. So factors, odds, rolls, rule
numbers and hexes are marked for lining figures. The other numbers of their paragraph are marked
too, lest "0 to 10" be set in two styles; but years and ordinals never are. A whole word is marked
at a time, so that it is shaped, kerned and divided as it would have been.
"""

import re
from html import escape

_DIGIT = re.compile(r"\d")
_NUMERIC_WORD = re.compile(r"(?<!\S)([^\s\d]*+\d\S*)")
# A year or a span of years, an ordinal, or a year cut short as '44 is.
_PROSE = re.compile(
    r"(?<![\w+−])(?<!\d[.:,/-])(?:(?:1\d|20)\d\d(?:’?s|[-–/](?:\d\d){1,2})?"
    r"|\d+(?:st|nd|rd|th)|(?<=’)\d\ds?)(?!\w|[.:,/-]\d)"
)
_GAME = re.compile(
    r"\d\)?[-–:./x×+]\(?\d"  # 4-6-7, 3:1, 12.34
    r"|(?<!\w)[-+−–±≤≥<>]\d|\d[+*]"  # +1, 6+
    r"|(?<![\d,.])0"  # 0, 0507
    r"|[A-Z]-?\d|\b\d*d\d|\b\d+[A-Z]"  # CC8, JJ-6, 1d6
    r"|\b\d{4}\b"  # a hex, since years are gone
)
_CALLED = re.compile(
    r"\b(?:hex(?:es|side|row)?|rules?|cases?|roll(?:s|ed|ing)?|die|dice|drm?|factors?|strength)"
    r"(?: (?:of|an?|is))* [“(\[]?\d|\d (?:factors?|[MVC][PF]s?|DRM|FP)\b",
    re.IGNORECASE,
)
_HEXES = re.compile(r"\bhex", re.IGNORECASE)
_FOUR_FIGURES = re.compile(r"(?<!\d)\d{4}(?![\ds])")


class Numerals:
    """Marks the numbers of one paragraph."""

    def __init__(self, paragraph: str) -> None:
        self._has_hexes = bool(_HEXES.search(paragraph))  # then 1726 may well be no year

    @classmethod
    def of(cls, paragraph: str) -> "Numerals | None":
        """None if the paragraph has no number that needs lining figures."""
        if not _DIGIT.search(paragraph):
            return None
        words = " ".join(_NUMERIC_WORD.findall(paragraph))
        is_needed = _GAME.search(_PROSE.sub("", words)) or _CALLED.search(paragraph)
        return cls(paragraph) if is_needed else None

    def html(self, text: str) -> str:
        return _NUMERIC_WORD.sub(self._marked, escape(text, quote=False))

    def _marked(self, word: re.Match[str]) -> str:
        is_hex = self._has_hexes and _FOUR_FIGURES.search(word[0])
        is_lining = is_hex or _DIGIT.search(_PROSE.sub("", word[0]))
        return f'<span class="lining">{word[0]}</span>' if is_lining else word[0]
