"""Whether a hyphen at the end of a typed line belongs to its word."""

import re

import pyphen

from pipeline.tools.importer.document import ImportedDocument

LISTED = 30  # guesses

_ALWAYS_BEFORE = re.compile(
    "all|half|ill|non|pseudo|quasi|self|semi|well|two|three|four|five|six|seven|eight|nine"
    "|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|one|first|second|third|long|short|high|low|full"
)
_ALWAYS_AFTER = re.compile("based|known|free|sided|scale|range|style|shaped|level|class|made")
_ENDING = re.compile(
    r"(?:ing|ed|e?r|est|ly|y|ment|ness|less|ful|[ts]ion|able|ible|ance|ence|ive|al|ish|teen|ty|th"
    r"|ward|way|land|ship|hood|fare|ever|out|side|thing|one|body|where|self|selves)s?"
)


class Hyphens:
    """Judges first by how the author spells the word elsewhere, and then by its parts."""

    def __init__(self, text: str) -> None:
        unbroken = re.sub(r"(?<![^\W_])[^\W_]++-[ \t]*\n\s*[^\W_]+", " ", text.lower())
        self._words = set(re.findall(r"[^\W_]+", unbroken))
        self._pairs = set(re.findall(r"(?<![^\W_])(?=([^\W_]++-[^\W_]+))", unbroken))
        self._syllables = pyphen.Pyphen(lang="en_US")
        self._guesses: dict[str, None] = {}

    def join(self, line: str, following: str) -> str:
        """`line`, ready for `following` to be added to it."""
        if line.endswith("\xad"):
            return line[:-1]
        broken = re.search(r"(-?)([^\W_]+)[-\u2010]$", line[-80:])
        rest = re.match(r"([^\W_]{1,60})(-?)", following)
        if not (broken and rest):
            is_closed_dash = re.search(r"[^\s-](?:—|--)$", line[-3:])
            return line if is_closed_dash else f"{line} "
        head, tail = broken[2], rest[1]
        if re.match(r"(?:and|or|to) \w+-", following):  # two- and three-player
            return f"{line} "
        keeps = self._is_evident(head, tail)
        if keeps is None:
            keeps = self._is_likely(head.lower(), tail.lower(), bool(broken[1] or rest[2]))
            self._guesses[f"{head}{'-' * keeps}{tail}"] = None
        return line if keeps else line[:-1]

    def report(self, document: ImportedDocument) -> None:
        if guesses := list(self._guesses):
            more = f" and {len(guesses) - LISTED} more" * (len(guesses) > LISTED)
            listed = ", ".join(guesses[:LISTED])
            document.check(f"words that were broken at the ends of lines: {listed}{more}")

    def _is_evident(self, head: str, tail: str) -> bool | None:
        if not (head + tail).isalpha() or len(head) < 2 or tail[0].isupper() > head.isupper():
            return True
        if f"{head}-{tail}".lower() in self._pairs:
            return True
        return False if (head + tail).lower() in self._words else None

    def _is_likely(self, head: str, tail: str, in_compound: bool) -> bool:
        if _ALWAYS_AFTER.fullmatch(tail):
            return True
        if _ALWAYS_BEFORE.fullmatch(head):
            is_number = tail == "one" and head.endswith("ty")
            return is_number or not _ENDING.fullmatch(tail)
        if _ENDING.fullmatch(tail):
            return False
        known = sum(len(part) > 2 and part in self._words for part in (head, tail))
        is_syllable = len(head) in self._syllables.positions(head + tail)
        return known + in_compound + (not is_syllable) >= 2
