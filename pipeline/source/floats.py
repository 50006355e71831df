"""What every float shares: a caption, a credit, and where on the page it should go."""

from typing import Annotated

from pipeline.source import readers
from pipeline.source.model import Key, Model
from pipeline.source.prose import Prose

_SPANS = ("1", "2", "3", "4", "full-width", "full-page", "spread")
_span = readers.one_of(*_SPANS, full="full-width", page="full-page")
_at = readers.one_of("here", "top", "bottom", foot="bottom")


class Float(Model):
    caption: Annotated[Prose | None, Key(readers.prose)] = None
    credit: Annotated[Prose | None, Key(readers.prose)] = None
    span: Annotated[str | None, Key(_span)] = None
    at: Annotated[str | None, Key(_at)] = None
