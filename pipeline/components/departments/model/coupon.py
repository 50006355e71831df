"""`coupon`: a cut-out form, with things to order if it lists any."""

from dataclasses import dataclass

from pipeline.components.departments.model import forms
from pipeline.components.departments.model.data import Shape
from pipeline.components.departments.model.input import DepartmentInput
from pipeline.source.model import attempt
from pipeline.source.privacy import NOTHING
from pipeline.source.prose import Prose
from pipeline.source.yaml_tree import Mapping, Scalar

_OF_A_BLANK = ("label", "lines", "words", "options")
SHAPE = Shape(
    {
        "label": "field name",
        "item": "title product offer",
        "price": "cost",
        "lines": "",
        "words": "",
        "options": "choices",
    },
    settings=forms.SETTINGS,
    lists=("offers",),
    bare=("label",),
    most=60,
    needs_rows=False,
)
PRIVATE = NOTHING


@dataclass(frozen=True)
class Offer:
    item: Prose | None
    price: Prose | None


@dataclass(frozen=True)
class Coupon:
    offers: list[Offer]
    form: forms.Form


def read(inputs: DepartmentInput) -> Coupon:
    """Read a coupon. A row with an item or a price is an offer, and any other is a blank."""
    offers, blanks = [], []
    for row in inputs.data.rows:
        if "item" in row or "price" in row:
            keys = _OF_A_BLANK if "item" in row else _OF_A_BLANK[1:]
            hint = "Give a field a row of its own, with no item or price."
            row.warn_ignored(*keys, where="on something to order", hint=hint)
            if "label" in row or row.needs("item"):
                offers.append(Offer(row.prose("item") or row.prose("label"), row.prose("price")))
        else:
            pairs = [(Scalar(row.line, key), row.cells[key]) for key in _OF_A_BLANK if key in row]
            blanks.append(attempt(forms.Blank.read, Mapping(row.line, pairs), row.source, "field"))
    return Coupon(offers, forms.read_form(inputs.data.settings, list(filter(None, blanks))))
