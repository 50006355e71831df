"""Turns a file, however it was saved, into clean text with the same line numbers."""

import posixpath
import re
import unicodedata
from pathlib import Path
from typing import NamedTuple

from pipeline.source.context import Source, excerpt
from pipeline.support import reads
from pipeline.support.diagnostics import Report
from pipeline.support.resources import inside

MAX_BYTES = 4_000_000
LEGACY = ("cp1252", "mac_roman")  # of one byte each, so that almost any bytes are valid in both

_LIKELY = ["ascii", "utf_8", "utf_32", "utf_16", *LEGACY]  # the likeliest first
_UNMARKED = ["utf_32_le", "utf_32_be", "utf_16_le", "utf_16_be"]  # with no byte-order mark
_MOST_MESS = 2.5  # lets a table of signs pass, but not UTF-16 that is read a byte at a time
_NOT_TEXT = (b"PK\x03\x04", b"%PDF-", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"\x89PNG", b"\xff\xd8\xff")
_SAVE_AS = "Save it as plain text in UTF-8."
_ACCENTED = re.compile(r"[^\W\d_\x00-\x7f²³¹¼½¾]")
_UTF8 = re.compile(rb"\xe2\x80[\x90-\xa6]|\xc3[\x80-\xbf]")  # a quote, a dash or an accent
_LINE_END = re.compile(r"\r(?:\r?\n)?|\n")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# Word processors' line and page breaks. They are not lines to an editor, so not to us.
_SOFT_BREAK = re.compile("[\x0b\x0c\x85\u2028\u2029]")
_ODD_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u3000]")
# A Mac types # with the Option key, which is then often still down for the space.
_ODD_SUBHEAD = re.compile(f"^(#{{1,6}}){_ODD_SPACE.pattern}", re.MULTILINE)
_ODD_INDENT = re.compile(f"^[ \t]*{_ODD_SPACE.pattern}[^\\S\n]*", re.MULTILINE)


class Decoded(NamedTuple):
    """A file's text, and the warning to give if its accents may be wrong."""

    text: str
    encoding: str
    code: str = ""
    doubt: str = ""  # the warning's message
    line: int = 1


def decode(data: bytes, encoding: str | None = None) -> Decoded | None:
    """Turn bytes into text, in the encoding given or else in the one that is detected.

    None if they are not text in it. A byte-order mark may remain.

    One call to charset-normalizer finds the encodings in which the bytes are text, and the
    likeliest is taken. The library's own choice, `.best()`, will not do: whatever its options, it
    reads a short UTF-8 file with "€5" in it as Windows-1252, and a Windows-1252 one as Mac Roman.
    `preemptive_behaviour` is off since it would obey the words "encoding: ..." in an article.
    """
    if encoding:
        try:
            return Decoded(data.decode(encoding), encoding)
        except UnicodeError:
            return None
    from charset_normalizer import from_bytes

    found = from_bytes(
        data, threshold=_MOST_MESS, cp_isolation=_LIKELY + _UNMARKED, preemptive_behaviour=False
    )
    readings = {name: match for match in found for name in match.could_be_from_charset}
    if not readings:
        return None
    encoding = next(name for name in (*_LIKELY, *readings) if name in readings)
    decoded, mac = Decoded(str(readings[encoding]), encoding), readings.get("mac_roman")
    if encoding in LEGACY and _UTF8.search(data):
        return _as_mixed(decoded, data)
    if encoding == "cp1252" and mac and mac.chaos < readings[encoding].chaos:
        return _as_mac(decoded.text, str(mac)) or decoded
    return decoded


def _as_mixed(decoded: Decoded, data: bytes) -> Decoded:
    """Add the warning for a file that is partly UTF-8, at the first byte that is not."""
    at = data.decode("utf-8", "replace").encode().index("\ufffd".encode())
    doubt = "the file mixes UTF-8 with another encoding, so its accents and quotes are wrong"
    return decoded._replace(code="mixed-encoding", doubt=doubt, line=_line_at(decoded.text, at))


def _as_mac(windows: str, mac: str) -> Decoded | None:
    """Take the Mac Roman reading, with a warning that shows its first accented word both ways.

    None if the Windows reading has no accented letter: signs alone, as in "€5", are no evidence.
    """
    if not (letter := _ACCENTED.search(windows)):
        return None
    start = max(windows.rfind(gap, 0, letter.start()) for gap in " ,;\t\r\n") + 1
    word = slice(start, letter.end() + len(re.split(r"\W", windows[letter.end() :][:20])[0]))
    read, other = excerpt(mac[word]), excerpt(windows[word])
    doubt = f'"{read}" is read as saved on a Mac, but from Windows it would be "{other}"'
    return Decoded(mac, "mac_roman", "unclear-encoding", doubt, _line_at(windows, letter.start()))


def _line_at(text: str, index: int) -> int:
    return len(_LINE_END.findall(text[:index])) + 1


def is_binary(text: str) -> bool:
    """Whether the start of a text has too many control characters to have been typed."""
    return len(_CONTROL.findall(text[:4000])) > max(8, len(text[:4000]) // 50)


def read_text(path: Path, source: Source, limit: int = MAX_BYTES) -> str | None:
    """Read, decode and clean a source file. None if it cannot be, which is reported."""
    try:
        data = reads.read_bytes(path, limit + 1)
    except OSError as error:
        message = f"the file cannot be read: {error.strerror}"
        source.error("unreadable", 1, message, "Check its permissions.")
        return None
    if len(data) > limit:
        message = f"a source file may hold {limit // 1_000_000} MB at most"
        source.error("too-large", 1, message, "Split it, and keep pictures in files of their own.")
        return None
    decoded = None if data.startswith(_NOT_TEXT) else decode(data)
    if decoded is None or is_binary(decoded.text):
        source.error("not-text", 1, "this is not a text file", _SAVE_AS)
        return None
    if decoded.doubt:
        hint = 'Check its accents and quotes, and save it as UTF-8: in Excel, as "CSV UTF-8".'
        source.warning(decoded.code, decoded.line, decoded.doubt, hint)
    return clean(decoded.text, source)


def clean(text: str, source: Source) -> str:
    """Normalise line ends, odd spaces and accents, and report control characters."""
    text = _LINE_END.sub("\n", text) if "\r" in text else text
    text = text.replace("\ufeff", "").removesuffix("\x1a")
    text = _SOFT_BREAK.sub(" ", text)
    if _CONTROL.search(text):
        for number, line in enumerate(text.split("\n"), 1):
            if found := _CONTROL.search(line):
                message = f"the control character U+{ord(found[0]):04X} cannot be printed"
                hint = f"Delete it: it is invisible, in column {found.start() + 1}."
                source.error("control-character", number, message, hint)
        text = _CONTROL.sub(" ", text)
    if _ODD_SPACE.search(text):
        text = _ODD_INDENT.sub(lambda indent: re.sub(r"[^\t]", " ", indent[0]), text)
        text = _ODD_SUBHEAD.sub(r"\1 ", text)
    if "\t" in text:
        text = "\n".join(map(_without_trailing_tabs, text.split("\n")))
    return unicodedata.normalize("NFC", text)


def _without_trailing_tabs(line: str) -> str:
    kept = line.rstrip(" \t")
    return kept if "\t" in line[len(kept) :] else line


def text_of(source: Source) -> str | None:
    """Find and read the source's own file. Returns None once a failure is reported."""
    asset = source.find(posixpath.basename(source.file), 1)
    return read_text(asset.path, source) if asset else None


def lines_of(root: Path, file: str) -> list[str]:
    """A file's lines as the readers number them; none if it is not text within the magazine."""
    text = read_text(root / file, Source(file, Report())) if inside(root, root / file) else None
    return text.split("\n") if text else []
