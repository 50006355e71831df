"""What identifies a magazine on its cover: its logo, its ISSN and the bar code made from that."""

import re
from typing import Annotated

from pipeline.source import readers
from pipeline.source.assets import Asset
from pipeline.source.context import Source, excerpt
from pipeline.source.model import BadValueError, Key, Model
from pipeline.source.yaml_tree import Scalar, Value

_ISSN = re.compile(r"(?:ISSN:? ?)?([0-9]{4})[-‐‑–— ]?([0-9]{3})([0-9X])")


class Logo(Model):
    required = ("file",)

    file: Annotated[Asset, Key(readers.picture)]
    ground: Annotated[str | None, Key(readers.colour)] = None


def read_logo(value: Value, source: Source) -> Logo:
    if isinstance(value, Scalar):
        return Logo(place=source.at(value.line), file=readers.picture(value, source))
    return Logo.read(value, source)


def read_issn(value: Value, source: Source) -> str:
    """Read an ISSN as 1234-5679. Its last character checks the seven before it (ISO 3297)."""
    typed = readers.word(value, source)
    if not (found := _ISSN.fullmatch(typed.upper())):
        raise BadValueError(f'cannot be "{excerpt(typed)}"', "Write all eight, as 1234-5679.")
    total = sum(int(digit) * (8 - n) for n, digit in enumerate(found[1] + found[2]))
    if (check := "0123456789X"[-total % 11]) != found[3]:
        message = f"has a slip in it: one that starts {found[1]}-{found[2]} ends in {check}"
        raise BadValueError(message, "Compare every figure with the number that you were given.")
    return f"{found[1]}-{found[2]}{found[3]}"


class Barcode(Model):
    variant: Annotated[int, Key(readers.whole(0, 99))] = 0
    add_on: Annotated[int | None, Key(readers.whole(0, 99), "addon")] = None


def read_barcode(value: Value, source: Source) -> Barcode | None:
    if isinstance(value, Scalar):
        return Barcode(place=source.at(value.line)) if readers.flag(value, source) else None
    return Barcode.read(value, source)
