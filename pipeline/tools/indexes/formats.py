"""The formats of `hexpress index`."""

from typing import NamedTuple


class Format(NamedTuple):
    kind: str
    name: str = ""  # of its file or folder in build/; without one it goes to standard output
    is_folder: bool = False
    unpublished: bool = True  # whether it lists issues that are not yet published


FORMATS = {
    "text": Format("text"),
    "csv": Format("csv"),
    "json": Format("json"),
    "pdf": Format("pdf", "index.pdf"),
    "html": Format("html", "site", is_folder=True, unpublished=False),
}
