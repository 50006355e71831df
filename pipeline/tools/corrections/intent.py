"""Decides what a mark asks to have printed, and whether that is beyond doubt."""

import re
from collections.abc import Container
from dataclasses import dataclass
from unicodedata import category

from rapidfuzz.fuzz import ratio

from pipeline.tools.corrections.proof import Marked
from pipeline.tools.corrections.spelling import LINE_END_HYPHEN, shown

CLOSING = tuple(".,;:!?)]”’…")
ALIKE = 70  # per cent: a note so like the struck words is a respelling of them
BESIDE = 30  # points within which a note may belong to a strike-out
_REMARK = re.compile(
    r"""^\W*(?:del|delete[ds]?|remove|cut|omit|drop|stet|strike|kill|change|replace|insert|add
        |move|use|make|put|fix|check|query|see|note|nb|no|not|yes|ok|okay|why|what|maybe|perhaps
        |should|needs?|must|too|this|it'?s|that'?s|is\ (?:this|it|that)|i|we|you|au|ed|sp|lc|uc|tr
        |rom|roman|ital|italics?|bold|caps?|lower|upper|close\ up|new\ para\w*|np|run\ on|space
        |or\ \w+|comma
        |hyphen\w*|full\ stop|period|plural|singular|tense|grammar|source|citation|ref)\b
    | \b(?:please|pls|typo|wrong|incorrect|awkward|unclear|redundant|repetit\w+|repeated
        |duplicate\w*|unnecessary|reword|rephrase|rewrite|spelling|misspel\w+|instead|s/b
        |should\ (?:be|read|say)|i\ think|sorry|thanks|todo|tbc|tbd
        |bitte|streichen|löschen|supprimer|borrar|eliminar)\b
    | -+> | => | → | ^\s*[\[(<"“'‘].*[\])>"”'’]\s*$""",
    re.IGNORECASE | re.VERBOSE,
)
_ENDINGS = ("s", "es", "d", "ed", "ing", "ly", "er", "est", "n", "e", "y", "th", "ment", "ness")


class UnsureError(Exception):
    """A mark is left for the editor. Its argument is the reason."""


@dataclass(frozen=True)
class Change:
    """Printed text, `start` to `end` on its page, and what should be there."""

    start: int
    end: int
    old: str
    new: str


def change_of(marked: Marked, page: str, others: list[Marked], words: Container[str]) -> Change:
    """What a strike-out, insertion or replacement asks for. `words` are those of the sources."""
    mark = marked.mark
    if mark.state in ("Rejected", "Cancelled"):
        raise UnsureError(f"it has been {mark.state.lower()}")
    if marked.doubt or mark.replies:
        raise UnsureError(marked.doubt or "it has replies, which may change what is wanted")
    new = mark.note if mark.has_caret else mark.note.strip()
    if "\n" in new.rstrip("\n") or new == "\n":
        raise UnsureError("its note has more than one line, or asks for a new paragraph")
    new = re.sub(r"[ \t\n]+", " ", new.rstrip("\n"))
    if any(category(character) in ("Cc", "Cs", "Co") or character == "\ufffd" for character in new):
        raise UnsureError("its note has a character that cannot be printed")
    if mark.has_caret and not new:
        raise UnsureError("the caret has no words")
    old = shown(marked.words).strip()
    if not mark.has_caret and new == old:
        new = ""  # some programs copy the struck words into the note
    if new and _is_remark(new.strip(), old, mark.has_caret):
        raise UnsureError("its note reads as a comment, and not as the new words")
    if mark.kind == "insertion":
        return _insertion(marked.start, new, page, words)
    notes = (other.mark for other in others if other.mark.kind == "note" and other.mark.note)
    near = (note.boxes[0].distance(box) for note in notes for box in mark.boxes)
    if not new and min(near, default=BESIDE) < BESIDE:
        raise UnsureError("the note beside it may be meant to replace it")
    return _trimmed(marked, new)


def _is_remark(note: str, old: str, has_caret: bool) -> bool:
    """Whether a note speaks of the words. One in a caret seldom does: it is typed to print."""
    if "?" in note and "?" not in old and note.strip("?”\"'’)"):
        return True
    if has_caret:
        return bool(re.fullmatch(r"(?i)stet|\[\D*\]|(?:please|pls|note:|au:|ed:) .*", note))
    if (
        old
        and ratio(note.casefold(), old.casefold()) >= ALIKE
        and note.count(" ") <= old.count(" ")
    ):
        return False
    is_sentence = note[0].isupper() and old[:1].islower() and note.casefold() != old.casefold()
    is_stopped = note.endswith((".", "!")) and old[-1:].isalnum()
    is_long = len(note.split()) > 2 * len(old.split()) + 2
    is_query = note.startswith("?") and old[-1:].isalnum()
    found = _REMARK.search(note.replace("’", "'"))
    is_instruction = bool(found and found[0].casefold() not in old.casefold())
    return is_instruction or is_long or is_query or is_stopped or (is_sentence and " " in note)


def _trimmed(marked: Marked, new: str) -> Change:
    """Leave out a space that was selected along with the words, as a double click does."""
    start, end, old = marked.start, marked.end, marked.words
    if old.strip():
        if old[0].isspace() and not new.startswith((" ", "-", "–", "—", *CLOSING)):
            start, old = start + len(old) - len(old.lstrip()), old.lstrip()
        if old[-1].isspace() and not new.endswith((" ", "-", "–", "—", "/")):
            end, old = end - len(old) + len(old.rstrip()), old.rstrip()
    return Change(start, end, old, new)


def _insertion(at: int, new: str, page: str, words: Container[str]) -> Change:
    """Put in the space that a new word needs, since few people type it in the caret."""
    before, after = page[max(at - 60, 0) : at], page[at : at + 60]
    if new.startswith(CLOSING) and before[-1:].isspace() and not new[1:2].isalnum():
        at -= len(before) - len(before.rstrip())
        return Change(at, at, "", new)
    left = re.split(rf"[^\w{LINE_END_HYPHEN}]", before)[-1].replace(LINE_END_HYPHEN, "")
    right = re.split(rf"[^\w{LINE_END_HYPHEN}]", after)[0].replace(LINE_END_HYPHEN, "")
    if left and right:
        return Change(at, at, "", new)
    if new[0].isalnum() and (
        _is_apart(left, new, left + new, words) if left else before.endswith(CLOSING) and not right
    ):
        new = f" {new}"
    if right and (
        _is_apart(right, new, new + right, words) if new[-1].isalnum() else new[-1] in ".,;:!?)"
    ):
        new = f"{new} "
    return Change(at, at, "", new)


def _is_apart(word: str, new: str, joined: str, words: Container[str]) -> bool:
    """Whether new letters at the edge of a word are a word themselves, and no part of that one."""
    if not new.isalnum() or word.isdigit() != new.isdigit():
        return not (word.isdigit() and new in ("s", "st", "nd", "rd", "th"))
    if joined.startswith(word) and new in _ENDINGS:
        return False
    is_word = new.casefold() in words and (len(new) > 1 or new in "aAI")
    joins = joined.casefold() in words
    if new.isdigit() or (is_word and joins) or not (is_word or joins or len(new) > 3):
        raise UnsureError(f'it could mean "{joined}", or a word of its own')
    return not joins
