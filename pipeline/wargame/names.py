"""When two spellings are one name, when they nearly are, and where a name is filed."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache

SHORTEST = 5  # letters, below which one letter makes another name
LONGEST = 60  # letters that are compared

_WORD = re.compile(r"[^\W\d_]+|\d+")
_SERIAL = re.compile(r"\d+|[^\W\d]|[ivx]{2,4}")  # tells Part II from Part III
_SMALL = ("the", "an", "and", "of")
_MARKS = str.maketrans("‘’`´“”‐‑–—", "''''\"\"----", "\u00ad\u200b")


@lru_cache(maxsize=1 << 16)
def same(name: str) -> str:
    """What all spellings of a name share that differ only in case, spacing or style of quote."""
    return "".join(unicodedata.normalize("NFKC", name.translate(_MARKS)).casefold().split())


def filed(text: str) -> str:
    """A sort key: Århus beside Arles."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def title_order(title: str) -> str:
    """A sort key: without "The", and with Hill 9 before Hill 10."""
    return re.sub("[0-9]+", lambda run: run[0].zfill(18), re.sub(r"^the\s+", "", filed(title)))


def contest_number(title: str) -> str:
    found = re.search(r"(?:\bcontest|\bno\.?|\bnumber|#)\s*(\d{1,9})\b", title, re.IGNORECASE)
    return found[1] if found else ""


def near_matches(names: Iterable[str]) -> Iterator[tuple[int, int]]:
    """The index of each name that is nearly an earlier one, with that one's.

    Names meet in an index of their likenesses, so no pair is compared and the work is linear.
    """
    index: dict[tuple[str, str], int] = {}
    for number, name in enumerate(names):
        earliest = min((index.setdefault(key, number) for key in _likenesses(name)), default=number)
        if earliest < number:
            yield number, earliest


def _likenesses(name: str) -> Iterator[tuple[str, str]]:
    """The keys under which a name is indexed; names that share one are nearly the same.

    They drop accents, stops and small words, and allow any order of words or one letter left out.
    """
    bare = re.sub("['’.]", "", filed(name))
    words = [word for word in _WORD.findall(bare.removeprefix("a ")) if word not in _SMALL]
    serial = " ".join(word.lstrip("0") for word in words if _SERIAL.fullmatch(word))
    words = [word for word in words if not _SERIAL.fullmatch(word)]
    letters = re.sub(r"(.)\1+", r"\1", "".join(words))[:LONGEST]
    if words:
        yield serial, letters
        yield serial, " ".join(sorted(words))
    if len(letters) >= SHORTEST:
        yield from ((serial, letters[:n] + letters[n + 1 :]) for n in range(len(letters)))
