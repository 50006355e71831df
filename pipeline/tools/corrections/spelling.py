"""The forms of a text in which what was typed and what was printed can be compared."""

import re
from functools import cache
from unicodedata import category, normalize

LINE_END_HYPHEN = "\xad"  # which may be the author's, or the line breaker's
_ALIKE = str.maketrans("‘’‚‹›′“”„″«»‐‑−", "''''''\"\"\"\"\"\"---")
_UNKEYED = "-–—*_~`\\|#>[]•⬢⬡"


@cache
def plain(character: str) -> str:
    """A character without what typesetting may change: its case, its curl, its ligature."""
    if category(character) in ("Cf", "Cc", "Cs", "Zs"):
        return " " * character.isspace()
    return normalize("NFKD", character.translate(_ALIKE)).casefold()


@cache
def _key(character: str) -> str:
    return "".join(part for part in plain(character) if part not in _UNKEYED).strip()


def key(text: str) -> str:
    """What a text is searched by. It lacks spaces, dashes and all that could be Markdown's."""
    return "".join(map(_key, text))


def shown(printed: str) -> str:
    """Printed text on one line, with its divided words made whole."""
    whole = re.sub(rf"{LINE_END_HYPHEN}\s*|(?<=[^\W\d])-\n+", "", printed)
    whole = whole.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return re.sub(r"\s+", " ", whole)
