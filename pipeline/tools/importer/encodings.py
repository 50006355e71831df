"""Reads text whose encoding is stated, or has to be found."""

import codecs
import re

from pipeline.source import decoding
from pipeline.tools.importer.document import ImportedDocument
from pipeline.tools.importer.limits import RefusalError


def decode(data: bytes, document: ImportedDocument, stated: str | None) -> str:
    text = _stated(data, stated) if stated else _found(data, document)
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


def _found(data: bytes, document: ImportedDocument) -> str:
    found = decoding.decode(data)
    if found is None or decoding.is_binary(found.text):
        hint = "Save it as a Word Document (.docx), as HTML or as plain text."
        raise RefusalError("it is not a Word file, HTML or text", hint)
    if found.encoding in ("cp1252", "mac_roman"):
        said = f"it was read as {found.encoding}; --encoding overrules that"
        document.check(f"its accents and quotes: {found.doubt}{'; ' * bool(found.doubt)}{said}")
    return found.text
