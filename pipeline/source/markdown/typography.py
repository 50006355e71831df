"""Curly quotes, primes, dashes and ellipses, and no other substitution."""

import re

_RUNS = re.compile(
    r"(?:https?://|www\.)\S+|(?<![-<])(?<!<!)-{2,3}(?![->])|(?<!\.)\.{3}(?!\.)", re.IGNORECASE
)
_SET_AS = {"--": "–", "---": "—", "...": "…"}
_QUOTE = re.compile("[\"'“”‘]")
_ELISION = re.compile(
    r"\d\d(?:s\b|(?!\w|[.,:]\d|'(?!s)))|(?:em|tis|twas|twere|til|till|n|cause|bout)\b",
    re.IGNORECASE,
)
_BEFORE_OPENING = "([{<“‘-–—/="


def set_dashes(text: str) -> str:
    if "--" not in text and "..." not in text:
        return text
    return _RUNS.sub(lambda run: _SET_AS.get(run[0], run[0]), text)


def curl_quotes(text: str) -> str:
    """Turn straight quotes into curly ones, or into primes after a number.

    Each is judged by its neighbours, and by whether a quotation is open: that tells the 5" of a gun
    from the end of a speech. One character replaces one, so the caller can cut the result as it
    joined it.
    """
    out = list(text)
    in_double = in_single = False
    for found in _QUOTE.finditer(text):
        at, mark = found.start(), found[0]
        before, after = out[at - 1] if at else " ", text[at + 1 : at + 2] or " "
        opens = (before.isspace() or before in _BEFORE_OPENING) and not after.isspace()
        if not before.isspace() and after in ",;:!?)]" and before not in "([{":
            opens = False
        if mark == '"':
            if before.isspace() and after.isspace() and not in_double:
                continue  # a ditto mark
            if before.isnumeric() and (not in_double or _closes_later(text, at)):
                mark = "″"
            else:
                mark = "“" if opens or (before == ":" and after.isalpha()) else "”"
        elif mark == "'":
            if opens:
                mark = "’" if _ELISION.match(text, at + 1) else "‘"
            elif before.isnumeric() and not after.isalpha() and not in_single:
                mark = "′"
            else:
                mark = "’"
                in_single = in_single and after.isalnum()
        out[at] = mark
        in_double = mark == "“" or (in_double and mark != "”")
        in_single = in_single or mark == "‘"
    return "".join(out)


def _closes_later(text: str, at: int) -> bool:
    """Whether the next double quote ends the quotation, as in `"a 5" gun"`."""
    later = text.find('"', at + 1)
    before = text[later - 1]
    return later > 0 and not (before.isspace() or before.isnumeric() or before in _BEFORE_OPENING)
