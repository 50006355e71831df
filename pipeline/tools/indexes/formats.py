"""The formats of `hexpress index`, each with the function that makes it.

`hexpress --help` imports this module, so a format's code is imported only when it is used.
"""

from collections.abc import Callable
from typing import NamedTuple

from pipeline.tools.indexes.request import IndexRequest


class Format(NamedTuple):
    make: Callable[[IndexRequest], bytes | None] | None  # None for the site, which is a folder
    name: str = ""  # of its file or folder in build/; without one it goes to standard output
    unpublished: bool = True  # whether it lists issues that are not yet published

    @property
    def is_folder(self) -> bool:
        return self.make is None


def _text(request: IndexRequest) -> bytes:
    from pipeline.tools.indexes.text_formats import as_text

    return as_text(request)


def _csv(request: IndexRequest) -> bytes:
    from pipeline.tools.indexes.text_formats import as_csv

    return as_csv(request)


def _json(request: IndexRequest) -> bytes:
    from pipeline.tools.indexes.text_formats import as_json

    return as_json(request)


def _booklet(request: IndexRequest) -> bytes | None:
    from pipeline.tools.indexes import booklet

    return booklet.make(request)


FORMATS = {
    "text": Format(_text),
    "csv": Format(_csv),
    "json": Format(_json),
    "pdf": Format(_booklet, "index.pdf"),
    "html": Format(None, "site", unpublished=False),
}
