"""The formats of `hexpress index`. A new one is a line here, and a module with `make(order)`."""

from typing import NamedTuple


class Format(NamedTuple):
    module: str  # imported only when it is asked for
    name: str = ""  # of its file or folder in build/; without one it goes to standard output
    unpublished: bool = True  # whether it lists issues that are not yet published


FORMATS = {
    "text": Format("pipeline.indexes.text"),
    "csv": Format("pipeline.indexes.spreadsheet"),
    "json": Format("pipeline.indexes.data"),
}
