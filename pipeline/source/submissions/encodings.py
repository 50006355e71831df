"""Reads text whose encoding is stated, evident, or has to be guessed."""

import codecs
import re
import unicodedata
from json import detect_encoding

from pipeline.source.submissions.limits import RefusalError
from pipeline.source.submissions.typescript import Typescript

# The likeliest first, since it wins a tie.
_LEGACY = ("cp1252", "mac_roman", "cp850", "cp1250", "cp1251", "koi8_r")
_SAMPLE = 100_000
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\ufffd]")
_STRAYS = re.compile("[\udc80-\udcff]+")
_FOREIGN = re.compile(r"[^\x00-\x7f]")
_PUNCTUATION = "‘’“”–—…•\xa0\xad"
_SIGNS = "«»„°±×÷½¼¾§©®™£€¥¢·†‡²³¡¿─│┌┐└┘"


def decode(data: bytes, typescript: Typescript, stated: str | None) -> str:
    text = _stated(data, stated) if stated else _found(data, typescript)
    return re.sub(r"\r\r?\n|[\r\x0b\x85\u2028]", "\n", re.sub("[\x0c\u2029]", "\n\n", text))


def is_utf8(data: bytes) -> bool:
    return data.decode("utf-8", "ignore").encode() == data


def is_known(encoding: str) -> bool:
    try:
        b"a".decode(encoding, "replace")
    except (LookupError, ValueError):
        return False
    return not re.search("escape|punycode|idna", codecs.lookup(encoding).name)


def _stated(data: bytes, encoding: str) -> str:
    if not is_known(encoding):
        hint = "Name one such as utf-8, cp1252, mac-roman or shift-jis."
        raise RefusalError(f'there is no encoding "{encoding}"', hint)
    try:
        return data.decode(encoding)
    except UnicodeError as error:
        raise RefusalError(f"it is not in {encoding}", "Try another --encoding.") from error


def _found(data: bytes, typescript: Typescript) -> str:
    unicode = detect_encoding(data)  # by its mark, or by where its zeros are
    text = data.decode(unicode, "surrogateescape" if "8" in unicode else "replace")
    if len(_CONTROL.findall(text[:4000])) > max(8, len(text[:4000]) // 50):
        hint = "Save it as a Word Document (.docx), as HTML or as plain text."
        raise RefusalError("it is not a Word file, HTML or text", hint)
    if not _STRAYS.search(text):
        return text
    if re.search("[\u2010-\u2026]", text) or _is_mostly_sound(text[:_SAMPLE]):
        typescript.check("its accents and quotes: the file mixes UTF-8 with Windows-1252")
        return _STRAYS.sub(_as_windows, text)
    encoding = min(_LEGACY, key=lambda name: _oddness(data[:_SAMPLE].decode(name, "replace")))
    typescript.check(
        f"its accents and quotes: it was read as {encoding}; --encoding overrules that"
    )
    return data.decode(encoding, "replace")


def _is_mostly_sound(text: str) -> bool:
    return len(_FOREIGN.findall(text)) >= 2 * sum(map(len, _STRAYS.findall(text))) > 0


def _as_windows(strays: re.Match[str]) -> str:
    return strays[0].encode("utf-8", "surrogateescape").decode("cp1252", "replace")


def _oddness(text: str) -> int:
    """How much of it nobody would type."""
    text, odd = f" {text} ", 0
    for found in _FOREIGN.finditer(text):
        before, sign, after = text[found.start() - 1], found[0], text[found.end()]
        is_inside = before.isalpha() and after.isalpha()
        if sign in _PUNCTUATION:
            odd += is_inside and sign in "‘“”•…"
        elif sign in _SIGNS:
            odd += 2 * is_inside
        elif unicodedata.category(sign) not in ("Ll", "Lu"):
            odd += 3
        else:
            odd += 2 * (sign.isupper() and (before.islower() or after.isupper() > before.isalpha()))
            if unicodedata.name(sign).startswith("LATIN"):
                odd += sign in "ŠŽŸšžƒÿÐÞðþ" or not (before.isascii() or after.isascii())
            else:
                odd += 2 * any(near.isascii() and near.isalpha() for near in (before, after))
    return odd
