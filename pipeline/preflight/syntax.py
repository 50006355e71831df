"""Splits a content stream into operations, leaving operands unparsed until they are wanted.

pikepdf's parser makes an object of every operand of a page at once, which takes ten times as
long, and memory without bound.
"""

import re
from collections.abc import Iterator

from pipeline.preflight.objects import DamageError

REGULAR = rb"[^\0\s()<>\[\]{}/%]"
NESTING = 32  # of brackets within a string
STRING = rb"\((?>[^()\\]++|\\.|" * NESTING + rb"(?!)" + rb")*+\)" * NESTING
HEX = rb"<[0-9A-Fa-f\s\0]*+>"
COMMENT = rb"%[^\r\n]*+"
NAME = rb"/" + REGULAR + rb"*+"
OPERAND = rb"|".join(
    [rb"[\s\d.+\-\[\]\0]++", NAME, HEX, STRING, rb"<<|>>|true|false|null", COMMENT]
)
OPERATION = re.compile(rb"((?>%s)*+)(%s++|.|\Z)" % (OPERAND, REGULAR), re.DOTALL)
TOKEN = re.compile(rb"|".join([HEX, rb"[\d.+\-]++", STRING, NAME]), re.DOTALL)
STRING_OR_COMMENT = re.compile(rb"(%s)|%s|\0" % (STRING, COMMENT), re.DOTALL)
ESCAPE = re.compile(rb"\\([0-7]{1,3}|\r\n|.)", re.DOTALL)
ESCAPES = {b"n": b"\n", b"r": b"\r", b"t": b"\t", b"b": b"\b", b"f": b"\f"}
ESCAPES |= dict.fromkeys((b"\n", b"\r", b"\r\n"), b"")
# Samples may spell EI by chance, but seldom with plain text after it.
END_OF_PICTURE = re.compile(rb"EI(?=\s*+\Z|\s(?:[\s!-~]{10}|[\s!-~]{0,10}+(?:\Z|(?<=\sID\s))))")
STRAYS = frozenset(bytes([stray]) for stray in b"()<>{}")
CHANNELS = {b"RGB": 3, b"CMYK": 4}


def operations(content: bytes) -> Iterator[tuple[bytes, bytes]]:
    """Operators with their operands. An inline image's samples are the operand of its EI."""
    at = 0
    while True:
        for found in OPERATION.finditer(content, at):
            operands, operator = found.groups()
            if not operator:
                return
            if operator in STRAYS:
                raise DamageError("the drawing instructions are garbled")
            if 37 in operands or 0 in operands:  # a percent sign or a null
                operands = STRING_OR_COMMENT.sub(lambda part: part[1] or b" ", operands)
            yield operator, operands
            if operator == b"ID":
                start = found.end() + 1
                if not (end := END_OF_PICTURE.search(content, start + _least_length(operands))):
                    raise DamageError("an inline picture has no end")
                yield b"EI", content[start : end.start()]
                at = end.end()
                break


def _least_length(header: bytes) -> int:
    def stated(keys: bytes) -> int:
        found = re.search(rb"/(?:%s)\s+(\d{1,9})" % keys, header)
        return int(found[1]) if found else 1

    if re.search(rb"/F(?:ilter)?\b", header):
        return 0
    space = re.search(rb"/(?:CS|ColorSpace)\s*/(?:Device)?(RGB|CMYK)\b", header)
    bits = (
        stated(b"W|Width") * stated(b"BPC|BitsPerComponent") * (CHANNELS[space[1]] if space else 1)
    )
    return (bits + 7) // 8 * stated(b"H|Height")


def floats(operands: bytes) -> list[float]:
    return list(map(float, operands.split()))


def is_string(token: bytes) -> bool:
    return token[0] in b"<("


def string(token: bytes) -> bytes:
    if token.startswith(b"("):
        return ESCAPE.sub(_unescaped, token[1:-1])
    digits = b"".join(token[1:-1].split())
    return bytes.fromhex((digits + b"0" * (len(digits) % 2)).decode())


def _unescaped(escape: re.Match[bytes]) -> bytes:
    if escape[1][0] in b"01234567":
        return bytes([int(escape[1], 8) % 256])
    return ESCAPES.get(escape[1], escape[1])
