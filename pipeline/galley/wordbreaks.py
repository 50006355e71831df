"""Where a word may be divided at the end of a line."""

import re
from collections.abc import Iterable
from enum import IntEnum
from functools import cache

import pyphen

SOFT_HYPHEN = "\xad"
ZERO_WIDTH_SPACE = "\u200b"
LONG_WORD = 20  # no hex, odds, factor or rule number is as long
ENDLESS_WORD = 40


class Kind(IntEnum):
    SPACE = 0
    DASH = 1  # after a dash or a slash
    OWN_HYPHEN = 2
    HYPHEN = 3  # one is added
    SEAM = 4  # at punctuation within an address or a long string
    FORCED = 5  # anywhere, because the word is wider than the line


LETTERS = re.compile(r"(?<![^\W_])[^\W\d_]+(?![^\W_])")
# Only words are parted at a hyphen, slash or en dash, which leaves 4-6-7, JJ-6 and 28/110 whole.
JOINT = re.compile(r"(?<=[^\W\d_]{2})[-‐/–](?=[^\W\d_]{2})|(?<=[^—])—+(?=[\w“‘(])")
SEAM = re.compile(r"(?<=[^/])/+(?=.)|(?<=\w)[,;&?=_@](?=[^\W\d])|(?<=[^\W\d])(?=\.[^\W\d])")
ADDRESS = re.compile(r"://|www\.|\w@\w|\w\.(?:com|org|net)\b")


class Hyphenator:
    """A language's patterns, overruled by the magazine's own exceptions."""

    def __init__(self, language: str, limits: tuple[int, int, int], house: Iterable[str]) -> None:
        self.shortest, left, right = limits
        self.patterns = _patterns(language, left, right)
        self.house = {
            word.replace("-", "").casefold(): [
                found.start() - count for count, found in enumerate(re.finditer("-", word))
            ]
            for word in house
        }

    def positions(self, word: str) -> list[int]:
        if (listed := self.house.get(word.casefold())) is not None:
            return listed
        if self.patterns is None or len(word) < self.shortest:
            return []
        # A point that respells the word, as some Hungarian ones do, is passed over.
        return [int(point) for point in self.patterns.positions(word) if not point.data]


@cache
def _patterns(language: str, left: int, right: int) -> pyphen.Pyphen | None:
    # Plain "en" would give British patterns.
    known = pyphen.language_fallback("en-US" if language == "en" else language)
    return pyphen.Pyphen(lang=known, left=left, right=right) if known else None


def divisions(word: str, hyphenator: Hyphenator | None) -> list[tuple[int, Kind]]:
    """Each offset at which `word` may break, in order."""
    found: dict[int, Kind] = {}
    address = len(word) > 8 and ADDRESS.search(word) is not None
    if len(word) > ENDLESS_WORD:
        found = dict.fromkeys(range(4, len(word) - 3), Kind.FORCED)
    if address or len(word) > LONG_WORD:
        found |= {seam.end(): Kind.SEAM for seam in SEAM.finditer(word)}
    if SOFT_HYPHEN in word:
        found |= {soft.end(): Kind.HYPHEN for soft in re.finditer(SOFT_HYPHEN, word)}
    elif hyphenator and not address:
        for part in LETTERS.finditer(word):
            found |= {part.start() + at: Kind.HYPHEN for at in hyphenator.positions(part[0])}
    if not word.isalpha():
        for joint in JOINT.finditer(word):
            found[joint.end()] = Kind.OWN_HYPHEN if joint[0] in "-‐" else Kind.DASH
        found |= {gap.end(): Kind.DASH for gap in re.finditer(ZERO_WIDTH_SPACE, word)}
    return sorted((at, kind) for at, kind in found.items() if 0 < at < len(word))
