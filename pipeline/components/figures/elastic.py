"""Decides whether make-up may choose a picture's size: see `makeup/picture_layout.py`."""

import re
from urllib.parse import unquote

from pipeline.caching.entries import key_for
from pipeline.model.printer import LEAST_RESOLUTION
from pipeline.model.schedule import MOST_TRIM, Photo
from pipeline.pictures.tone import is_photograph
from pipeline.render.context import RenderContext
from pipeline.render.display import Display
from pipeline.render.text import Text
from pipeline.source import Figure, Node
from pipeline.support import reads
from pipeline.support.lengths import POINTS_PER_INCH

# A scan has the tones of a photograph, and only its name can tell.
DRAWING = re.compile(r"(?<![a-z])(map|diagram|chart|screenshot)s?(?![a-z])[^/]*$", re.IGNORECASE)


def offer_elastic(text: Text, node: Node, display: Display, asked: Figure) -> None:
    """Leave a figure's size to make-up, if it is a photograph that floats where it may."""
    context, picture = text.context, display.values["picture"]
    is_placed = display.span or display.at == "here" or node.attrs.keys() & {"page", "column"}
    if is_placed or not (text.floated is node and picture.pixels and context.job.defaults >= 2):
        return
    file = unquote(picture.url[1:].partition("#")[0])
    if not DRAWING.search(file) and _is_photograph(context, file):
        # Every edition has the same pages, so the most demanding printer sets the limit.
        finest = max(printer.resolution for printer in context.job.magazine.printers.values())
        widest = picture.pixels * POINTS_PER_INCH / (finest * LEAST_RESOLUTION)
        display.elastic = Photo(picture.focus, widest=widest, trim=0 if asked.crop else MOST_TRIM)


def _is_photograph(context: RenderContext, file: str) -> bool:
    """The answer is cached, since it needs the file decoded, and each edit would ask again."""
    path = context.job.root / file
    key = key_for("is a photograph", reads.digest_of(path))
    if (known := context.cache.get(key)) is None:
        context.cache.put(key, known := bytes([is_photograph(reads.read_bytes(path))]))
    return any(known)
