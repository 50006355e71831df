"""`ad-index`: the issue's advertisers, each with the pages of its ads."""

from dataclasses import dataclass

from pipeline.catalogue.names import filing_order
from pipeline.components.departments.model.data import Shape
from pipeline.components.departments.model.input import DepartmentInput
from pipeline.source.privacy import NOTHING
from pipeline.source.prose import Prose

SHAPE = Shape({}, needs_rows=False)
PRIVATE = NOTHING


@dataclass(frozen=True)
class Folio:
    """A page number that press fills in: see `Flatplan.numbers`."""

    key: str
    zeros: str


@dataclass
class Advertiser:
    name: Prose
    folios: list[Folio]


@dataclass(frozen=True)
class AdIndex:
    advertisers: list[Advertiser]


def read(inputs: DepartmentInput) -> AdIndex:
    issue, found = inputs.context.issue, dict[str, Advertiser]()
    for ad in issue.ads if issue else ():
        if ad.advertiser:
            folios = found.setdefault(ad.anchor, Advertiser(ad.advertiser, [])).folios
            for _ in range(1 + (ad.size == "spread")):
                folios.insert(0, Folio(f"ad-{len(folios)}:{ad.anchor}", "0," if folios else "0"))
    if not found:
        message = "no ad of this issue names its advertiser, so the index is empty"
        hint = 'Add "advertiser: Name" to each ad in issue.yaml.'
        line = inputs.article.place_of("layout").line
        inputs.data.settings.source.warning("no-rows", line, message, hint)
    words = inputs.data.settings.source.words
    return AdIndex(sorted(found.values(), key=lambda entry: filing_order(entry.name.plain, words)))
