"""Reads plain text, with paragraphs on one line each or wrapped as on a typewriter.

Blank lines part the text into chunks. A chunk is a table if its lines fall into columns. Otherwise
its lines are joined wherever the typist seems only to have run out of width, which is estimated
from the whole text, and words that were hyphenated there are put together again.
"""

import re
from itertools import pairwise
from pathlib import Path

import pyphen

from pipeline.tools.importer import kinds, limits
from pipeline.tools.importer.document import Block, ImportedDocument, Paragraph, Run, paragraphs
from pipeline.tools.importer.editing.byline import names_in
from pipeline.tools.importer.editing.tidying import TYPED_MARKER

NARROWEST, WIDEST = 25, 135  # characters to which anyone wraps
FULL = 0.85  # of the width: a line so long, with the next word, may have been wrapped
HEADING = 60  # characters
BRIEF = 5  # words of a heading that need not be in capitals
LISTED_GUESSES = 30  # at hyphens, in the report

_UNDERLINE = re.compile(r"\s*([-=~_])\1{2,}")
_GAP = re.compile(r"(?<=\S) {2,}(?=\S)")
_STOP = re.compile(r"[.!?:][\"'”’)]*$")
_LESSER = re.compile("a|an|and|at|by|for|from|in|of|on|or|the|to|vs?|with")

# Parts of words that tell whether a hyphen belongs between them.
_ALWAYS_BEFORE = re.compile(
    "all|half|ill|non|pseudo|quasi|self|semi|well|two|three|four|five|six|seven|eight|nine"
    "|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|one|first|second|third|long|short|high|low|full"
)
_ALWAYS_AFTER = re.compile("based|known|free|sided|scale|range|style|shaped|level|class|made")
_ENDING = re.compile(
    r"(?:ing|ed|e?r|est|ly|y|ment|ness|less|ful|[ts]ion|able|ible|ance|ence|ive|al|ish|teen|ty|th"
    r"|ward|way|land|ship|hood|fare|ever|out|side|thing|one|body|where|self|selves)s?"
)


def read_plain(path: Path, document: ImportedDocument, encoding: str | None) -> str:
    """Fill `document` from a text file, and return the text that the proof is to find."""
    limits.no_larger(path.stat().st_size, limits.TEXT_BYTES, "it")
    text = kinds.decoded(path.read_bytes(), document, encoding)
    lines = [line.rstrip() for line in text.replace("\ufeff", "").split("\n")]
    limits.at_most(len(lines), limits.LINES, "lines")
    limits.no_more_text(text)
    limits.no_more_cells([len(re.findall(r"\t\S", line))] for line in lines)
    width, hyphens = _width(lines), Hyphens(text)
    for chunk in re.split(r"\n{2,}", "\n".join(lines).strip("\n")):
        document.blocks += _blocks(chunk.split("\n"), width, hyphens)
    for last in paragraphs(document.blocks[-1:]):  # it heads nothing, so it is a signature
        last.role = "text"
    hyphens.report(document)
    return text


def _width(lines: list[str]) -> int:
    """Estimate the width of wrapping from the lines that end mid-sentence. 0 if there is none."""
    broken = sorted(
        len(line)
        for line, following in pairwise(lines)
        if following
        and len(line) >= NARROWEST
        and not (_STOP.search(line[-5:]) or "\t" in line[1:])
    )
    width = broken[len(broken) * 3 // 4] if broken else 0
    longer = sum(len(line) > max(width * 1.3, width + 20) for line in lines)
    return width if width <= WIDEST and longer <= len(broken) / 3 else 0


def _blocks(lines: list[str], width: int, hyphens: "Hyphens") -> list[Block]:
    if rows := _columns(lines):
        return [Paragraph([Run("\t".join(row))]) for row in rows]
    if len(lines) > 1 and _UNDERLINE.fullmatch(lines[1]) and len(lines[0].strip()) <= HEADING:
        heading = Paragraph([Run(lines[0])], "heading", 1 if "=" in lines[1] else 2)
        return [heading, *(_blocks_of_prose(lines[2:], width, hyphens))]
    return _blocks_of_prose(lines, width, hyphens)


def _blocks_of_prose(lines: list[str], width: int, hyphens: "Hyphens") -> list[Block]:
    groups: list[list[str]] = []
    for line in lines:
        if groups and _runs_on(groups[-1], line, width):
            groups[-1].append(line)
        else:
            groups.append([line])
    blocks: list[Block] = []
    for group in groups:
        bare = [line.strip() for line in group]
        text = "".join([*map(hyphens.join, bare, bare[1:]), bare[-1]])
        is_alone = len(groups) == 1 or (group is groups[0] and len("".join(groups[1])) > HEADING)
        if len(group) == 1 and _is_heading(text, is_alone):
            blocks.append(Paragraph([Run(text)], "heading", 2 if text.isupper() else 3))
        else:
            blocks.append(Paragraph([Run(text)], level=_indent(group[0])))
    return blocks


def _indent(line: str) -> int:
    return len(line[: len(line) - len(line.lstrip())].expandtabs(4))


def _runs_on(group: list[str], line: str, width: int) -> bool:
    """Whether `line` continues the paragraph whose lines so far are `group`."""
    last, words = group[-1], line.strip()
    if "\t" in words or _UNDERLINE.fullmatch(line) or _UNDERLINE.fullmatch(last):
        return False
    in_item, has_stop = TYPED_MARKER.match(group[0].strip()), _STOP.search(last[-5:])
    is_full = bool(width) and len(last) + 1 + len(words.split()[0]) > width * FULL
    if TYPED_MARKER.match(words):  # a sentence may end in a number that wraps
        return is_full and not (in_item or has_stop)
    if "\t" in last.strip() and not in_item:
        return False
    if re.search(r"\w[-\xad]$", last[-2:]):
        return True
    if words[0].islower() and not has_stop:
        return len(last) >= NARROWEST
    if _indent(line) > _indent(last) and not in_item:
        return False
    return is_full and not (in_item and has_stop and _indent(line) < _indent(last))


def _columns(lines: list[str]) -> list[list[str]]:
    """The rows of a table that is laid out with spaces or bars, if that is what the lines are."""
    lines = [line for line in lines if not re.fullmatch(r"[-=+|:_ ]+", line)]
    if len(lines) > 1 and all("|" in line for line in lines):
        rows = [[cell.strip() for cell in line.strip().strip("|").split("|")] for line in lines]
        return rows if len({len(row) for row in rows}) == 1 else []
    if len(lines) < 2 or max(map(len, lines)) > WIDEST or any("\t" in line for line in lines):
        return []
    if not all(_GAP.search(line) for line in lines[1:]) or any(map(_is_item, lines)):
        return []
    longest = max(map(len, lines))
    inked = "".join(
        "x" if any(line[x : x + 1].strip() for line in lines) else " " for x in range(longest)
    )
    columns = [found.span() for found in re.finditer(r"x+(?: x+)*", inked)]
    rows = [[line[start:end].strip() for start, end in columns] for line in lines]
    return rows if len(columns) > 1 else []


def _is_item(line: str) -> bool:
    return bool(TYPED_MARKER.match(line.strip()))


def _is_heading(text: str, is_alone: bool) -> bool:
    words = re.findall(r"[^\W\d_][\w'’]*", text)
    if not words or len(text) > HEADING or text[-1] in '.,;:!"”' or "\t" in text or names_in(text):
        return False
    if not (is_alone and text[0].isalnum() and words[0][0].isupper()):
        return False
    is_brief = len(words) <= BRIEF and not _is_item(text) and not re.search("[:=]", text)
    return is_brief or all(word[0].isupper() or _LESSER.fullmatch(word) for word in words)


class Hyphens:
    """Decides whether a hyphen at the end of a line belongs to its word.

    The best evidence is how the author spells the word elsewhere. Failing that, it guesses from the
    two parts, and lists the guess in the report.
    """

    def __init__(self, text: str) -> None:
        unbroken = re.sub(r"(?<![^\W_])[^\W_]++-[ \t]*\n\s*[^\W_]+", " ", text.lower())
        self._words = set(re.findall(r"[^\W_]+", unbroken))
        self._pairs = set(re.findall(r"(?<![^\W_])(?=([^\W_]++-[^\W_]+))", unbroken))
        self._syllables = pyphen.Pyphen(lang="en_US")
        self._guesses: dict[str, None] = {}

    def join(self, line: str, following: str) -> str:
        """Return `line`, ending as it must before `following`: in a space, a hyphen or neither."""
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
            more = f" and {len(guesses) - LISTED_GUESSES} more" * (len(guesses) > LISTED_GUESSES)
            listed = ", ".join(guesses[:LISTED_GUESSES])
            document.check(f"words that were broken at the ends of lines: {listed}{more}")

    def _is_evident(self, head: str, tail: str) -> bool | None:
        """Whether the hyphen stays, if the text itself shows that. None if it does not."""
        if not (head + tail).isalpha() or len(head) < 2 or tail[0].isupper() > head.isupper():
            return True
        if f"{head}-{tail}".lower() in self._pairs:
            return True
        return False if (head + tail).lower() in self._words else None

    def _is_likely(self, head: str, tail: str, in_compound: bool) -> bool:
        """Guess whether the hyphen stays: by common affixes, or else by two signs of three."""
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
