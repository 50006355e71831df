"""Hyphenation, and the other places where a word may be divided at the end of a line.

A plain word is divided where the magazine's exceptions say, or else by Liang's patterns for its
language, which Pyphen supplies. A soft hyphen overrules both. A compound may also break at its own
hyphen, slash or dash, and an address or other long string at its punctuation, with no hyphen added.
Each place has a `BreakKind`, by which `line_breaking` prefers one to another.
"""

import re
from bisect import bisect
from collections.abc import Iterable
from enum import IntEnum
from functools import cache

import pyphen

SOFT_HYPHEN = "\xad"
ZERO_WIDTH_SPACE = "\u200b"
LONG_WORD = 20  # no hex, odds, factor or rule number is as long
ENDLESS_WORD = 40


class BreakKind(IntEnum):
    """What a line ends in, from the most welcome to the least."""

    SPACE = 0
    DASH = 1  # after a dash or a slash
    OWN_HYPHEN = 2
    HYPHEN = 3  # one is added
    SEAM = 4  # at punctuation within an address or a long string
    FORCED = 5  # anywhere, because the word is wider than the line


HYPHENS = frozenset((BreakKind.HYPHEN, BreakKind.OWN_HYPHEN))
LETTERS = re.compile(r"(?<![^\W_])[^\W\d_]+(?![^\W_])")
# Only words are parted at a hyphen, slash or en dash, which leaves 4-6-7, JJ-6 and 28/110 whole.
JOINT = re.compile(r"(?<=[^\W\d_]{2})[-‐/–](?=[^\W\d_]{2})|(?<=[^—])—+(?=[\w“‘(])")
SEAM = re.compile(r"(?<=[^/])/+(?=.)|(?<=\w)[,;&?=_@](?=[^\W\d])|(?<=[^\W\d])(?=\.[^\W\d])")
ADDRESS = re.compile(r"://|www\.|\w@\w|\w\.(?:com|org|net)\b")
SCORE = re.compile("[1-9]")
NOT_LETTERS = re.compile(r"\d|/.*=.*")  # in a pattern: its scores, and how it respells the word


class Hyphenator:
    """Finds hyphenation points by a language's patterns, or the magazine's own exceptions."""

    def __init__(
        self, language: str, limits: tuple[int, int, int], exceptions: Iterable[str]
    ) -> None:
        self.shortest, self.left, self.right = limits
        self.patterns = patterns_of(language)
        self.exceptions = {
            word.replace("-", "").casefold(): [
                found.start() - count for count, found in enumerate(re.finditer("-", word))
            ]
            for word in exceptions
        }

    def positions(self, word: str) -> list[int]:
        if (listed := self.exceptions.get(word.casefold())) is not None:
            return listed
        if self.patterns is None or len(word) < self.shortest:
            return []
        last = len(word) - self.right
        return [at for at in self.patterns.points(word.lower()) if self.left <= at <= last]


class Patterns:
    """A language's hyphenation patterns, searched faster than Pyphen searches them.

    A pattern is a few letters with scores for the gaps between them. Every pattern found in a word
    is laid over it, each gap keeps its highest score, and an odd score allows a hyphen. Pyphen
    parses every pattern first, which takes a second for German, and looks up every part of the
    word. Here a pattern is parsed when it is first found, and the search stops at the first part
    that begins none.
    """

    def __init__(self, file: bytes) -> None:
        encoding, _, rest = file.partition(b"\n")
        text = pyphen.parse_hex(lambda code: chr(int(code[1], 16)), rest.decode(encoding.decode()))
        lines = map(str.strip, text.split("\n"))
        typed = [
            line for line in lines if not line.startswith(pyphen.ignored) and SCORE.search(line)
        ]
        letters = NOT_LETTERS.sub("", "\n".join(typed)).split("\n")
        self._typed = dict(zip(letters, typed, strict=True))
        self._letters = sorted(self._typed)
        self._scores = cache(self._parse)
        self._known: dict[str, list[int]] = {}

    def _parse(self, letters: str) -> list[tuple[int, int]] | None:
        """The gaps that these letters score, each with its score; or None if they begin nothing."""
        if letters not in self._typed:
            at = bisect(self._letters, letters)
            return [] if "".join(self._letters[at : at + 1]).startswith(letters) else None
        pattern, read = self._typed[letters], int
        if "=" in pattern and "/" in pattern:
            pattern, respelling = pattern.split("/", 1)
            read = pyphen.AlternativeParser(pattern, respelling)
        scores = (read(digit or "0") for digit, _ in pyphen.parse(pattern))
        return [pair for pair in enumerate(scores) if pair[1]]

    def points(self, word: str) -> list[int]:
        if word not in self._known:
            dotted, scores_of = f".{word}.", self._scores
            scores = [0] * (len(dotted) + 1)
            for start in range(len(dotted) - 1):
                for stop in range(start + 1, len(dotted) + 1):
                    if (values := scores_of(dotted[start:stop])) is None:
                        break
                    for offset, value in values:
                        if value >= scores[start + offset]:
                            scores[start + offset] = value
            # A point that respells the word, as some Hungarian ones do, is passed over.
            self._known[word] = [
                at
                for at, score in enumerate(scores, -1)
                if score % 2 and not getattr(score, "data", None)
            ]
        return self._known[word]


@cache
def patterns_of(language: str) -> Patterns | None:
    """The patterns for a language tag, or None if Pyphen has none."""
    # Plain "en" would give British patterns.
    known = pyphen.language_fallback("en-US" if language == "en" else language)
    return Patterns(pyphen.LANGUAGES[known].read_bytes()) if known else None


def divisions(word: str, hyphenator: Hyphenator | None) -> list[tuple[int, BreakKind]]:
    """Each offset at which `word` may break, in order."""
    if word.isalpha() and len(word) <= LONG_WORD:
        points = hyphenator.positions(word) if hyphenator else ()
        return [(at, BreakKind.HYPHEN) for at in points if 0 < at < len(word)]
    found: dict[int, BreakKind] = {}
    address = len(word) > 8 and ADDRESS.search(word) is not None
    if len(word) > ENDLESS_WORD:
        found = dict.fromkeys(range(4, len(word) - 3), BreakKind.FORCED)
    if address or len(word) > LONG_WORD:
        found |= {seam.end(): BreakKind.SEAM for seam in SEAM.finditer(word)}
    if SOFT_HYPHEN in word:
        found |= {soft.end(): BreakKind.HYPHEN for soft in re.finditer(SOFT_HYPHEN, word)}
    elif hyphenator and not address:
        for part in LETTERS.finditer(word):
            found |= {part.start() + at: BreakKind.HYPHEN for at in hyphenator.positions(part[0])}
    if not word.isalpha():
        for joint in JOINT.finditer(word):
            found[joint.end()] = BreakKind.OWN_HYPHEN if joint[0] in "-‐" else BreakKind.DASH
        found |= {gap.end(): BreakKind.DASH for gap in re.finditer(ZERO_WIDTH_SPACE, word)}
    return sorted((at, kind) for at, kind in found.items() if 0 < at < len(word))
