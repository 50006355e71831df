"""Tells a file's format and encoding by its content, and words the refusal of other formats."""

import codecs
import re
from pathlib import Path
from typing import Literal

from pipeline.source import decoding
from pipeline.source.assets import ARTICLES
from pipeline.tools.importer.document import ImportedDocument
from pipeline.tools.importer.limits import RefusalError

AS_DOCX = "and save it as a Word Document (.docx)."
_COMPOUND = b"\xd0\xcf\x11\xe0"
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")
_OTHERS = (
    (rb"\{\\rtf", "it is Rich Text (.rtf)", f"Open it in Word or LibreOffice, {AS_DOCX}"),
    (rb"%PDF-", "it is a PDF", f"Ask for the original; or open it in Word, {AS_DOCX}"),
    (rb"\xffWPC", "it is a WordPerfect file", f"Open it in LibreOffice, {AS_DOCX}"),
    (
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|(?s:....)ftyp(?:hei|mif1|avi)",
        "it is a picture",
        "Name the file of the text.",
    ),
    (
        rb"(?is)(?=.*?^MIME-Version:)(?=.*?^Content-Type:\s*multipart/)[\w-]+:",
        "it is a web archive (.mht) or an e-mail",
        f"Save the text or the attachment by itself; or open it in Word, {AS_DOCX}",
    ),
    (
        rb"(?s)\s*<\?xml.*?(?:mso-application|office:document|pkg:package)",
        "it is a word processor's XML",
        f"Open it in Word or LibreOffice, {AS_DOCX}",
    ),
)
_HTML = re.compile(
    rb"(?is)\s*(?><\?xml[^>]*>\s*|<!--.*?-->\s*)*+<(?:!doctype html|html|head|body|meta)\b"
)


def kind_of(path: Path) -> Literal["word", "html", "markdown", "text"]:
    """Which reader a file needs. Its name counts for little, since a name is easily wrong."""
    with path.open("rb") as file:
        start = file.read(4000)
        if start.startswith(_COMPOUND):
            # The list of its streams is at one end or the other.
            start += file.read(100_000)
            file.seek(max(path.stat().st_size - 100_000, 0))
            raise _compound(_ENCRYPTED in start + file.read(100_000))
    if start.startswith(b"PK\x03\x04"):
        return "word"
    if path.name.startswith("~$"):
        hint = 'Name the file of the same name that does not begin with "~$".'
        raise RefusalError("it is the lock that Word keeps beside an open file", hint)
    for pattern, message, hint in _OTHERS:
        if re.match(pattern, start, re.MULTILINE):
            raise RefusalError(message, hint)
    if path.suffix.lower() in (*ARTICLES, ".mdown", ".mkd", ".mdx", ".qmd", ".rmd"):
        return "markdown"
    if path.suffix.lower() in (".html", ".htm", ".xhtml"):
        return "html"
    if _HTML.match(start.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")):
        return "html"
    if path.suffix.lower() == ".docx":
        raise damaged()
    return "text"


def decoded(data: bytes, document: ImportedDocument, encoding: str | None) -> str:
    """Decode a page or a plain text, in the encoding given if one is, and unify its line ends."""
    if encoding and not is_encoding(encoding):
        hint = "Name one such as utf-8, cp1252, mac-roman or shift-jis."
        raise RefusalError(f'there is no encoding "{encoding}"', hint)
    found = decoding.decode(data, encoding)
    if found is None and encoding:
        raise RefusalError(f"it is not in {encoding}", "Try another --encoding.")
    if found is None or (not encoding and decoding.is_binary(found.text)):
        hint = "Save it as a Word Document (.docx), as HTML or as plain text."
        raise RefusalError("it is not a Word file, HTML or text", hint)
    if found.encoding in decoding.LEGACY and not encoding:
        said = f"it was read as {found.encoding}; --encoding overrules that"
        document.check(f"its accents and quotes: {found.doubt}{'; ' * bool(found.doubt)}{said}")
    return re.sub(r"\r\r?\n|[\r\x0b\x85\u2028]", "\n", re.sub("[\x0c\u2029]", "\n\n", found.text))


def is_encoding(name: str) -> bool:
    """Whether a name is that of a character encoding. Python has codecs for other jobs too."""
    try:
        b"a".decode(name, "replace")
    except (LookupError, ValueError):
        return False
    return not re.search("escape|punycode|idna", codecs.lookup(name).name)


def damaged() -> RefusalError:
    hint = f"Ask for it again; or open it in Word or LibreOffice, {AS_DOCX}"
    return RefusalError("it is damaged, or not a Word file", hint)


def locked() -> RefusalError:
    hint = f"Open it in Word, clear the password under File > Info > Protect Document, {AS_DOCX}"
    return RefusalError("it is protected by a password", hint)


def _compound(is_encrypted: bool) -> RefusalError:
    """The refusal of Microsoft's old container, which holds a .doc or an encrypted .docx."""
    hint = f"Open it in Word or LibreOffice, {AS_DOCX}"
    return locked() if is_encrypted else RefusalError("it is in Word's old format (.doc)", hint)


def other_archive(names: list[str]) -> RefusalError:
    """The refusal of a zip that holds no Word document, by the names of its files."""
    if "content.xml" in names:
        hint = f"Open it in LibreOffice, {AS_DOCX}"
        return RefusalError("it is an OpenDocument file (.odt)", hint)
    if any(name.endswith(".iwa") for name in names):
        return RefusalError("it is a Pages file", "In Pages, choose File > Export To > Word.")
    if any(name.startswith("xl/") for name in names):
        return RefusalError("it is a spreadsheet", 'Name it as the "data" of a table.')
    if "[Content_Types].xml" in names:
        return damaged()
    return RefusalError("it is a zip archive", "Unzip it, and import the document within.")
