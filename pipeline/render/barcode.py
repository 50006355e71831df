"""The bars of a periodical's bar code: an EAN-13 made from its ISSN, and a two-digit add-on.

The thirteen digits are 977, the ISSN without its check digit, a variant and a new check digit. The
add-on tells one issue from the next. furniture/barcode.html draws them.
"""

import re
from dataclasses import dataclass

from pipeline.render.context import RenderContext
from pipeline.render.theme import art_url

# The number sets of an add-on's two digits, by the remainder of its value over four.
_ADD_ON_SETS = ("AA", "AB", "BA", "BB")
_ADD_ON_START, _ADD_ON_BETWEEN = "1011", "01"


@dataclass(frozen=True)
class Symbol:
    """Digits, and the left edge and width of each of their bars, in modules."""

    digits: str
    bars: list[tuple[int, int]]


@dataclass(frozen=True)
class BarcodeView:
    url: str
    width: float
    digits: str


def _symbol(digits: str, modules: str) -> Symbol:
    return Symbol(digits, [(bar.start(), len(bar[0])) for bar in re.finditer("1+", modules)])


def barcode_of(context: RenderContext) -> BarcodeView | None:
    """The cover's bar code, if the issue asks for one and it can be made."""
    issue, issn = context.job.issue, context.job.magazine.issn
    if not (issue and (wanted := issue.covers.barcode)):
        return None
    place, number = issue.covers.place_of("barcode"), wanted.add_on
    if number is None and (found := re.search("[0-9]+", issue.number)):
        number = int(found[0][-2:])
    elif number is None and issue.date:
        number = issue.date.month
    if not issn and "issn" not in context.job.magazine.places:
        message, hint = "a bar code is made from the ISSN", 'Add "issn: ..." to magazine.yaml.'
        context.report.error("missing-key", place, message, hint)
    if number is None:
        message = "a bar code ends with the issue's number, and this issue has none"
        context.report.error("missing-key", place, message, 'Write "barcode: {add_on: 1}".')
    if not issn or number is None:
        return None
    main, add_on = _main(issn, wanted.variant), _add_on(number)
    drawn = context.theme.module("furniture/barcode.html", main=main, add_on=add_on)
    return drawn and BarcodeView(art_url(str(drawn)), drawn.width, f"{main.digits} {add_on.digits}")


def _main(issn: str, variant: int) -> Symbol:
    from barcode import EAN13

    code = EAN13(f"977{issn.replace('-', '')[:7]}{variant:02}")
    return _symbol(code.get_fullcode(), code.build()[0])


def _add_on(number: int) -> Symbol:
    """python-barcode has no add-ons, but they are made of the same patterns."""
    from barcode.charsets.ean import CODES

    digits = f"{number:02}"
    pair = (CODES[kind][int(d)] for kind, d in zip(_ADD_ON_SETS[number % 4], digits, strict=True))
    return _symbol(digits, _ADD_ON_START + _ADD_ON_BETWEEN.join(pair))
