"""Lists the pictures and drawings that a source says must be printed, for the proof of art.

They are read from the source, without any template, so that a template which loses one is caught.
Each is an `Exhibit` in the spec of the take that must show it. Where a take holds several things,
comments in the markup mark the stretch that belongs to each.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from posixpath import basename
from typing import Any
from urllib.parse import unquote

from markupsafe import Markup

from pipeline.components import registry
from pipeline.model.copy import Exhibit
from pipeline.render import wording
from pipeline.render.context import Picture, StandIn
from pipeline.source import Node, Prose
from pipeline.support.diagnostics import Place
from pipeline.support.reads import digest

_ART_PHRASES = [name for name, phrase in registry.PHRASES.items() if phrase.is_art]


class Drawn(Markup):
    """The markup of a map or diagram, with what it must show."""

    exhibits: tuple[Exhibit, ...] = ()

    @classmethod
    def of(cls, html: str, exhibit: Exhibit) -> "Drawn":
        mark = digest(html.encode())
        drawn = cls(marked(mark, html))
        drawn.exhibits = (replace(exhibit, mark=mark),)
        return drawn


def marked(mark: str, html: str) -> str:
    """The HTML between the comments by which galley tells whose art it is painting."""
    return html and f"<!--art {mark}-->{html}<!--/art-->"


def enclosed(exhibits: Iterable[Exhibit], mark: str) -> Iterator[Exhibit]:
    """The exhibits of markup that has been `marked`. One that has a mark already keeps it."""
    return (replace(exhibit, mark=exhibit.mark or mark) for exhibit in exhibits)


def of_picture(picture: Picture | None, place: Place, **terms: Any) -> tuple[Exhibit, ...]:
    """A picture's exhibit, or none if the picture is missing or is a draft's stand-in."""
    if picture is None or isinstance(picture, StandIn):
        return ()
    file = unquote(picture.url.partition("#")[0]).lstrip("/")
    return (Exhibit(f"the picture {basename(file)}", place, file, **terms),)


def caption(*fields: Prose | None) -> tuple[wording.Passage, ...]:
    return tuple(wording.of_prose(*fields))


def sentence_mark(node: Node) -> str:
    """The mark of a picture or counter in a sentence, which depends only on its source."""
    return digest(ascii((node.line, node.text, node.attrs)).encode())


def in_sentences(
    nodes: Iterable[Node], file: str, apart: Iterable[Node] = (), repeats: bool = False
) -> Iterator[Exhibit]:
    """The exhibits of pictures and counters within sentences, except those under `apart`."""
    skipped = set(map(id, apart))
    waiting = [(node, repeats) for node in nodes]
    while waiting:
        node, repeats = waiting.pop()
        if id(node) in skipped:
            continue
        if node.kind == "image" and "src" in node.attrs:
            name, source = f"the picture {basename(node.attrs['src'])}", node.attrs["src"]
        elif node.kind == "inline_directive" and node.name in _ART_PHRASES:
            name, source = f'the {node.name} "{node.text}"', ""
        else:
            if node.kind != "inline_directive" or node.name in wording.PRINTS_ARGUMENT:
                # A table may be folded, and then has its head twice.
                waiting += [(child, repeats or node.kind == "table") for child in node.children]
            continue
        yield Exhibit(name, Place(file, node.line), source, sentence_mark(node), repeats=repeats)
