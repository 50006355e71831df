"""The formats of `hexpress index`. A new one is a line here, and a module with `make(order)`."""

from typing import NamedTuple


class Format(NamedTuple):
    module: str  # imported only when it is asked for
    name: str = ""  # of its file or folder in build/; without one it goes to standard output
    unpublished: bool = True  # whether it lists issues that are not yet published
    is_folder: bool = False  # its module has `write(order, folder)` in place of `make`


FORMATS = {
    "text": Format("pipeline.tools.indexes.text"),
    "csv": Format("pipeline.tools.indexes.spreadsheet"),
    "json": Format("pipeline.tools.indexes.data"),
    "pdf": Format("pipeline.tools.indexes.booklet", "index.pdf"),
    "html": Format("pipeline.tools.indexes.site", "site", unpublished=False, is_folder=True),
}
