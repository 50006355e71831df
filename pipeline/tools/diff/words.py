"""A file's words in reading order, with those that a line end divided made whole."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from pikepdf import Array, Dictionary, Object, Pdf

from pipeline.tools.diff.page_text import LINE_END_HYPHENS, WordPart

DOUBT = "\xad"  # a hyphen that ended a line, and so may or may not be the author's
HYPHENS = f"-‐{LINE_END_HYPHENS}"
JOINTS = f"{HYPHENS}–—/"
REACH = 2000  # pieces, within which the rest of a word that ends a column is sought
_NO_HYPHENS = dict.fromkeys(map(ord, HYPHENS + DOUBT))
_INNER_HYPHEN = re.compile(r"(?<=\w)[-‐\xad](?=\w)")
_PUNCTUATION = ".,;:!?()[]‘’“”"


class Word(NamedTuple):
    text: str
    pieces: tuple[WordPart, ...]

    @property
    def page(self) -> int:
        return self.pieces[0].page

    @property
    def key(self) -> str:
        """The same wherever the lines end."""
        return self.text if self.text.isalpha() else _INNER_HYPHEN.sub("", self.text)


def spelt_alike(one: str, other: str) -> bool:
    """Of two words with one key: whether their hyphens agree, so far as can be told."""

    def hyphens(text: str) -> dict[int, str]:
        found = enumerate(_INNER_HYPHEN.finditer(text))
        return {hyphen.start() - count: hyphen[0] for count, hyphen in found}

    ones, others = hyphens(one), hyphens(other)
    pairs = ((ones.get(at), others.get(at)) for at in ones | others)
    return all(DOUBT in pair or None not in pair for pair in pairs)


def vocabulary_of(pieces: Iterable[WordPart]) -> set[str]:
    return {_bare(text) for text in {piece.text for piece in pieces}}


def shown(words: Iterable[Word], vocabulary: set[str]) -> str:
    """A doubtful hyphen is kept if the word has it wherever else it is found."""

    def spelling(text: str) -> str:
        closed, hyphened = text.replace(DOUBT, ""), text.replace(DOUBT, "-")
        is_own = _bare(hyphened) in vocabulary and _bare(closed) not in vocabulary
        return hyphened if is_own else closed

    text = " ".join(spelling(word.text) for word in words)
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _bare(text: str) -> str:
    return text.strip(_PUNCTUATION).lower()


def in_reading_order(pieces: list[WordPart], pdf: Pdf) -> list[WordPart]:
    """By the structure tree. What is not in it comes last, in the order of painting."""
    pages = {page.obj.objgen: index for index, page in enumerate(pdf.pages)}
    ranks: dict[tuple[int, int], int] = {}
    seen = set()
    waiting: list[tuple[Object | int | None, int]] = [(pdf.Root.StructTreeRoot, -1)]
    while waiting:
        node, page = waiting.pop()
        if isinstance(node, int):
            ranks.setdefault((page, node), len(ranks))
        elif isinstance(node, Dictionary | Array) and node.objgen not in seen:
            if node.is_indirect:
                seen.add(node.objgen)
            if isinstance(node, Array):
                waiting += [(kid, page) for kid in reversed(list(node))]
                continue
            if (own := node.get("/Pg")) is not None:
                page = pages.get(own.objgen, -1)
            waiting.append((node.get("/K", node.get("/MCID")), page))
    return sorted(pieces, key=lambda piece: ranks.get((piece.page, piece.mark), len(ranks)))


def joined(pieces: list[WordPart], vocabulary: set[str], in_order: bool) -> list[Word]:
    words = []
    taken: set[int] = set()
    for index, piece in enumerate(pieces):
        if index in taken:
            continue
        text, parts = piece.text, [piece]
        while _is_divided(parts[-1]) and index + 1 < len(pieces):
            index = index + 1 if in_order else _rest(pieces, index, vocabulary, taken)
            taken.add(index)
            parts.append(pieces[index])
            text = (text[:-1] + DOUBT if text[-1] in HYPHENS else text) + parts[-1].text
        words.append(Word(text[:-1] + "-" if text[-1] in LINE_END_HYPHENS else text, tuple(parts)))
    return words


def _is_divided(piece: WordPart) -> bool:
    return piece.text[-1] in JOINTS and not piece.spaced and any(map(str.isalnum, piece.text))


def _rest(pieces: list[WordPart], index: int, vocabulary: set[str], taken: set[int]) -> int:
    """In the order of painting, a caption or another story may come between a word's halves."""
    if not pieces[index + 1].opens:
        return index + 1
    start = pieces[index].text.translate(_NO_HYPHENS)
    later = range(index + 1, min(index + REACH, len(pieces)))
    heads = [at for at in later if pieces[at].opens and at not in taken]
    known = (at for at in heads if _bare(start + pieces[at].text) in vocabulary)
    small = (at for at in heads if pieces[at].text[0].islower())
    return next(known, next(small, index + 1))
