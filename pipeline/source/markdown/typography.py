"""Curly quotes, primes, dashes and ellipses, a language's no-break spaces, and nothing else."""

import re

from pipeline.source.words import ENGLISH, Words, base_of

_RUNS = re.compile(
    r"(?:https?://|www\.)\S+|(?<![-<])(?<!<!)-{2,3}(?![->])|(?<!\.)\.{3}(?!\.)", re.IGNORECASE
)
_SET_AS = {"--": "–", "---": "—", "...": "…"}
_QUOTE = re.compile("[\"'“”‘]")
_ELISION = re.compile(
    r"\d\d(?:s\b|(?!\w|[.,:]\d|'(?!s)))|(?:em|tis|twas|twere|til|till|n|cause|bout)\b",
    re.IGNORECASE,
)
_BEFORE_OPENING = "([{<“‘-–—/=¡¿„‚"
_CLOSING = re.compile(r"(?<=\S)'(?!\w)")
_REACH = 600  # characters within which a quote's partner is looked for
_NARROW, _NO_BREAK = "\u202f", "\xa0"
# A sign that ends a word, and so is not the colon of 3:1 or the query of a web address.
_FRENCH_SIGN = re.compile(r"(?:[ \xa0]|(?<![\s;:!?(\[]))([;:!?]+)(?=[\s»”)\],.…]|$)")
_FRENCH_QUOTE = re.compile(r"(?<=[«‹])[ \xa0\u202f]?+|(?:[ \xa0]|(?<!\s))(?=[»›])")
_ONE_LETTER = {"pl": "aiouwz", "cs": "aikosuvz", "sk": "aikosuvz"}  # which may not end a line


def set_dashes(text: str) -> str:
    if "--" not in text and "..." not in text:
        return text
    return _RUNS.sub(lambda run: _SET_AS.get(run[0], run[0]), text)


def set_spaces(text: str, words: Words) -> str:
    """Tie French signs to their words, and a Polish word of one letter to the next."""
    language = base_of(words.language)
    if letters := _ONE_LETTER.get(language):
        return re.sub(rf"(?<![^\s(„«—–])([{letters}{letters.upper()}]) ", rf"\1{_NO_BREAK}", text)
    if language != "fr":
        return text
    is_canadian = words.language.upper().endswith("-CA")  # which spaces only the colon

    def spaced(sign: re.Match[str]) -> str:
        is_close = is_canadian and sign[0] == sign[1]
        return (_NO_BREAK if sign[1][0] == ":" else "" if is_close else _NARROW) + sign[1]

    return _FRENCH_QUOTE.sub(_NARROW, _FRENCH_SIGN.sub(spaced, text))


def curl_quotes(text: str, words: Words = ENGLISH) -> str:
    """Turn straight quotes into the language's, or into primes after a number.

    Each is judged by its neighbours, and by whether a quotation is open: that tells the 5" of a gun
    from the end of a speech. One character replaces one, so the caller can cut the result as it
    joined it. Quotes that were typed curly stay as they are.
    """
    if "'" not in text and '"' not in text:
        return text
    out, own = list(text), list(text)  # in English marks, by which each is judged; and as it prints
    marks, language = dict(zip("“”‘’", words.quotes, strict=True)), base_of(words.language)
    is_english = language == "en"
    in_double = in_single = False
    for found in _QUOTE.finditer(text):
        at, mark = found.start(), found[0]
        before, after = out[at - 1] if at else " ", text[at + 1 : at + 2] or " "
        opens = (before.isspace() or before in _BEFORE_OPENING) and not after.isspace()
        if not before.isspace() and after in ",;:!?)]" and before not in "([{":
            opens = False
        closes_single = False
        if mark == '"':
            is_elided = before == "’" and text[max(at - 2, 0)].isalpha()  # as in l'"altro"
            opens |= is_elided and after.isalnum() and not in_double
            is_spaced = before.isspace() and after.isspace() and not in_double
            if is_spaced and language == "fr" and text.find('"', at + 1) > 0:
                opens = True  # as in " oui "
            elif is_spaced:
                continue  # a ditto mark
            if before.isnumeric() and (not in_double or _closes_later(text, at)):
                mark = "″"
            else:
                mark = "“" if opens or (before == ":" and after.isalpha()) else "”"
        elif mark == "'":
            if opens:
                is_elision = (is_english or after.isdigit()) and _ELISION.match(text, at + 1)
                is_paired = is_english or _CLOSING.search(text, at + 1, at + _REACH)
                mark = "‘" if is_paired and not is_elision else "’"
            elif before.isnumeric() and not after.isalpha() and not in_single:
                mark = "′"
            else:
                mark = "’"
                closes_single = in_single and not after.isalnum()
                in_single = in_single and after.isalnum()
        is_kept = mark == found[0] or (mark == "’" and not closes_single)
        out[at], own[at] = mark, mark if is_kept else marks.get(mark, mark)
        if found[0] == "“" and "„" in text[max(at - _REACH, 0) : at]:
            mark = "”"  # it closes a German quotation
        in_double = mark == "“" or (in_double and mark != "”")
        in_single = in_single or mark == "‘"
    return "".join(own)


def _closes_later(text: str, at: int) -> bool:
    """Whether the next double quote ends the quotation, as in `"a 5" gun"`."""
    later = text.find('"', at + 1)
    before = text[later - 1]
    return later > 0 and not (before.isspace() or before.isnumeric() or before in _BEFORE_OPENING)
