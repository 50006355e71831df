"""Fields: the space kept in a take for a page number that is not known until it is planned.

A field is set with zeros in it, and press paints the real number in their place.
"""

import re
from dataclasses import replace
from html import unescape

from markupsafe import Markup

from pipeline.model.copy import Take, TakeName
from pipeline.model.flatplan import Galleys
from pipeline.source import ArticleEntry, InsertEntry, Job
from pipeline.source.reading import estimated_pages

WORD_LENGTH = 6  # characters, with a space
DISPLAYS = ("figure", "table", "block_directive")
FIELD = re.compile(r'(<span class="field" data-field="([^"]*)">)([^<]*)')


def field(key: str, zeros: str = "0") -> Markup:
    """The markup of a field. `zeros` is as wide as the number that is expected."""
    return Markup('<span class="field" data-field="{}">{}</span>').format(key, zeros)


def room_for(value: str) -> str:
    """The zeros that keep the space of a folio: `I-00` for `I-12`."""
    return re.sub(r"\d", "0", value)


def likely_folios(job: Job) -> dict[str, str]:
    """A guess at the folio in the middle of each article, by its file, from the sources alone."""
    if not job.issue or job.defaults < 2:
        return {}
    folios: dict[str, str] = {}
    magazine, page = job.magazine, 1.0
    for entry in job.issue.running_order:
        if isinstance(entry, InsertEntry):
            inner = (it for it in entry.insert if isinstance(it, ArticleEntry))
            folios |= {it.file.file: "I-1" for it in inner}
        elif isinstance(entry, ArticleEntry) and (article := job.articles.get(entry.file.file)):
            page = entry.on_page or page
            displays = sum(node.kind in DISPLAYS for node in article.body)
            pages = estimated_pages(article.words * WORD_LENGTH, displays, magazine)
            folios[article.file], page = str(int(page + pages / 2)), page + pages
        else:
            page += 1
    return folios


def with_likely_fields(take: Take, folios: dict[str, str]) -> Take:
    """A story's text, with room for the numbers that it will probably cite.

    If the guess is right, the story need not be set and planned again.
    """
    if not folios or TakeName.parse(take.name).part != "text":
        return take
    keys = (unescape(found[2]) for spec in take.specs for found in FIELD.finditer(spec.markup))
    numbers = {key: folios[file] for key in keys for file in folios if f"page:{file}" in key}
    return next(iter(widen_fields({take.name: take}, {}, numbers)), take) if numbers else take


def widen_fields(takes: dict[str, Take], galleys: Galleys, numbers: dict[str, str]) -> list[Take]:
    """The takes whose fields are too narrow for these numbers, with those fields widened.

    A field never narrows, so planning and widening by turns comes to an end.
    """

    def widen(found: re.Match[str]) -> str:
        wanted, zeros = room_for(numbers.get(unescape(found[2]), "")), found[3]
        digits = max(wanted.count("0"), zeros.count("0"))
        prefix = max(wanted.rstrip("0,"), zeros.rstrip("0,"))
        return found[1] + prefix + "0" * digits + "," * zeros.endswith(",")

    changed = []
    for take in takes.values():
        if not any("data-field" in spec.markup for spec in take.specs):
            continue
        # What did not fit before will not fit now.
        left = take.specs[galleys[take.name].spec :] if take.name in galleys else take.specs
        specs = tuple(replace(spec, markup=FIELD.sub(widen, spec.markup)) for spec in left)
        if specs != left:
            changed.append(replace(take, specs=specs))
    return changed
