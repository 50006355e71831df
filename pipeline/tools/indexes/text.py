"""The back-issue list: a line an issue, oldest first."""

from pipeline.catalogue import notation
from pipeline.tools.indexes.request import IndexRequest


def make(order: IndexRequest) -> bytes:
    catalogue = order.catalogue
    return "".join(f"{notation(catalogue, issue)}\n" for issue in catalogue.issues).encode()
