"""How titles and people's names are filed, and when two spellings are one person."""

import re
import unicodedata
from functools import cache

from pipeline.source.assets import natural

_SUFFIX = re.compile(r"(?:jr|sr|ii|iii|iv|esq|ph\.?d|m\.?d|ret|usa?f?|usn|usmc)\.?", re.IGNORECASE)
_PARTICLES = ("van", "von", "de", "der", "den", "del", "della", "di", "du", "la", "le", "st.")
_RANKS = ("mr", "mrs", "ms", "dr", "prof", "lt", "capt", "cpt", "maj", "col", "gen", "sgt", "rev")
_AND = re.compile(r"\s*;\s*|,?\s+(?:and|&|with)\s+|\s+/\s+|\n")
_LIGATURES = str.maketrans({"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "&": " and "})


def bare(text: str) -> str:
    """The text in small letters, without accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_LIGATURES))
    return " ".join(re.findall(r"[^\W_]+", re.sub("['’.\u0300-\u036f]", "", letters)))


def filing(title: str) -> str:
    """A title as it is filed: bare, and without "The"."""
    return bare(title).removeprefix("the ")


@cache
def filing_order(title: str) -> list[tuple[int, str]]:
    """A sort key: Part 9 is before Part 10, and titles that start with a figure come first."""
    words = filing(title)
    return [(int(not words[:1].isdigit()), ""), *natural(words)]


def signature(name: str) -> str:
    """A key that is the same for spellings that differ only in case, spacing and stops."""
    return re.sub(r"[\s.,]+", "", name.casefold()).replace("’", "'")


def people(byline: str) -> list[str]:
    """The names in "A. Able, B. Baker and C. Cole". "Able, Ann" is one, turned about."""
    found = []
    for group in _AND.split(re.sub(r"^[Bb]y\s+", "", byline.strip())):
        parts: list[str] = []
        suffix = ""
        for part in filter(None, (" ".join(part.split()) for part in group.split(","))):
            if parts and _SUFFIX.fullmatch(part):
                parts[-1], suffix = f"{parts[-1]}, {part}", f", {part}"
            else:
                parts.append(part)
        if len(parts) == 2 and _is_surname(surname := parts[0].removesuffix(suffix)):
            parts = [f"{parts[1].removesuffix(suffix)} {surname}{suffix}"]
        found += parts
    return found


def _is_surname(text: str) -> bool:
    return all(word.casefold() in _PARTICLES for word in text.split()[:-1])


def _parted(name: str) -> tuple[str, str, str]:
    """Surname, forenames and suffix. A body such as "The Staff" is all surname."""
    words = name.replace(",", " ").split()
    if len(words) < 2 or words[0].casefold() == "the":
        return name, "", ""
    end = len(words)
    while end > 2 and _SUFFIX.fullmatch(words[end - 1]):
        end -= 1
    start = end - 1
    while start > 1 and words[start - 1].casefold() in _PARTICLES:
        start -= 1
    return " ".join(words[start:end]), " ".join(words[:start]), " ".join(words[end:])


def inverted(name: str) -> str:
    """A name as an index prints it, such as "Able, Ann B., Jr." """
    return ", ".join(filter(None, _parted(name)))


def outline(name: str) -> tuple[str, str]:
    """The surname with its suffix, and the first forename, without ranks or middle names."""
    surname, forenames, suffix = _parted(name)
    given = [word for word in bare(forenames.replace(".", " ")).split() if word not in _RANKS]
    return bare(f"{surname} {suffix}"), given[0] if given else ""
