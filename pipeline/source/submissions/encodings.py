"""Reads text whose encoding is stated, evident, or has to be guessed."""

import codecs
import re
import unicodedata
from pathlib import Path

from pipeline.diagnostics import Report
from pipeline.source.context import Source
from pipeline.source.decoding import read_text
from pipeline.source.submissions.limits import RefusalError
from pipeline.source.submissions.typescript import Typescript

# The likeliest first, since it wins a tie.
_LEGACY = ("cp1252", "mac_roman", "cp850", "cp1250", "cp1251", "koi8_r")
_SAMPLE = 100_000
_FOREIGN = re.compile(r"[^\x00-\x7f]")
_PUNCTUATION = "‘’“”–—…•\xa0\xad"
_SIGNS = "«»„°±×÷½¼¾§©®™£€¥¢·†‡²³¡¿─│┌┐└┘"


def decode(path: Path, data: bytes, typescript: Typescript, stated: str | None) -> str:
    text = _stated(data, stated) if stated else _found(path, data, typescript)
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


def _found(path: Path, data: bytes, typescript: Typescript) -> str:
    text = read_text(path, Source(path.name, report := Report()), len(data))
    if text is None:
        hint = "Save it as a Word Document (.docx), as HTML or as plain text."
        raise RefusalError("it is not a Word file, HTML or text", hint)
    if b"\0" in data or data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return text
    if is_utf8(data):
        return data.decode()
    if any(found.code == "mixed-encoding" for found in report.diagnostics):
        typescript.check("its accents and quotes: the file mixes UTF-8 with Windows-1252")
        return text
    encoding = min(_LEGACY, key=lambda name: _oddness(data[:_SAMPLE].decode(name, "replace")))
    typescript.check(
        f"its accents and quotes: it was read as {encoding}; --encoding overrules that"
    )
    return data.decode(encoding, "replace")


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
