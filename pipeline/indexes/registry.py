"""The formats of `hexpress index`. A new one is a line here, and a module with `make(order)`."""

from typing import NamedTuple


class Format(NamedTuple):
    module: str  # imported only when it is asked for
    name: str = ""  # of its file or folder in build/; without one it goes to standard output
    unpublished: bool = True  # whether it lists issues that are not yet published
    is_folder: bool = False  # its module has `write(order, folder)` in place of `make`


FORMATS = {
    "text": Format("pipeline.indexes.text"),
    "csv": Format("pipeline.indexes.spreadsheet"),
    "json": Format("pipeline.indexes.data"),
    "pdf": Format("pipeline.indexes.booklet", "index.pdf"),
    "html": Format("pipeline.indexes.site", "site", unpublished=False, is_folder=True),
}
