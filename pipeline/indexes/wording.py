"""What the booklet and the site both say of the catalogue."""

import re

from pipeline.catalogue import Catalogue, Entry

RANGE = re.compile(r"(?<=\d)-")


def pages_of(entry: Entry) -> str:
    """With a dash for a range. An insert's folios, such as I-2, keep their hyphen."""
    return ", ".join(RANGE.sub("–", run) for run in entry.pages)


def scope_of(catalogue: Catalogue) -> list[str]:
    """The games, authors and types to which it is narrowed."""
    wanted = catalogue.narrowing
    games = (catalogue.games.get(code, code) for code in wanted.games)
    types = (catalogue.types.get(code, code) for code in wanted.types)
    return list(dict.fromkeys((*games, *wanted.authors, *types)))
