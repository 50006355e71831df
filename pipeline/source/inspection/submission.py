"""An article as the house rules see it: its words, photographs and captions."""

from collections.abc import Iterator
from dataclasses import dataclass, fields, is_dataclass
from functools import cached_property
from itertools import takewhile
from typing import TYPE_CHECKING, NamedTuple

from pipeline.components import registry
from pipeline.source.article import Article
from pipeline.source.decoding import lines_of
from pipeline.source.figure import Figure
from pipeline.source.house_rules import HouseRules
from pipeline.source.model import Model, fold
from pipeline.source.prose import Prose, plain_text
from pipeline.source.tree import Node
from pipeline.support.diagnostics import Place

if TYPE_CHECKING:
    from pipeline.source.job import Job

_NOT_FEATURES = ("filler", "house_ad", "department", "cards")


class Photograph(NamedTuple):
    file: str
    place: Place
    needs_caption: bool
    needs_credit: bool
    in_text: bool


@dataclass
class Submission:
    article: Article
    job: "Job"

    @property
    def rules(self) -> HouseRules:
        return self.job.magazine.house_rules

    @property
    def is_feature(self) -> bool:
        """A department, a filler or a page of cards needs no byline and has no proper length."""
        layout = self.article.layout or ""
        department = registry.LISTINGS.model().department_of(layout)
        return not department and fold(layout) not in _NOT_FEATURES

    @cached_property
    def parts(self) -> list[Model | Prose]:
        return list(_parts(self.article))

    @cached_property
    def text(self) -> list[Node]:
        notes = self.article.notes.values()
        return [*self.article.body, *(block for note in notes for block in note)]

    @cached_property
    def tops(self) -> list[Node]:
        """The text, and all the prose of the front matter."""
        proses = (part for part in self.parts if isinstance(part, Prose))
        own = (prose for prose in proses if prose.place.file == self.article.file)
        return [*self.text, *(node for prose in own for node in prose.nodes)]

    @cached_property
    def nodes(self) -> list[Node]:
        return [node for top in self.tops for node in top.walk()]

    @cached_property
    def words(self) -> int:
        return len(plain_text(self.text).split())

    @cached_property
    def photographs(self) -> list[Photograph]:
        art = self.article.art  # the title is its caption
        found = [
            Photograph(f.file.file, f.place, not f.caption and f is not art, not f.credit, False)
            for f in self.parts
            if isinstance(f, Figure)
        ]
        found += [
            Photograph(src, self.at(n), not n.children, not n.attrs.get("credit", "").strip(), True)
            for n in self.nodes
            if n.kind == "figure" and (src := n.attrs.get("src"))
        ]
        return [photo for photo in found if _ending(photo.file) in self.rules.photographs]

    def at(self, node: Node) -> Place:
        return Place(self.article.file, node.line)

    @cached_property
    def lines(self) -> list[str]:
        return lines_of(self.job.root, self.article.file)

    def line_of(self, words: str, node: Node) -> Place:
        """Where a run of text, which knows only its first line, has these words."""
        later = takewhile(
            lambda n: self.lines[n - 1].strip(), range(node.line, len(self.lines) + 1)
        )
        return Place(
            self.article.file, next((n for n in later if words in self.lines[n - 1]), node.line)
        )


def _parts(value: object) -> Iterator[Model | Prose]:
    """Every model and prose field. What a model does not show is bulk, such as its results."""
    inner: list[object] = []
    if isinstance(value, Prose):
        yield value
    elif isinstance(value, Model):
        yield value
        inner = [getattr(value, key) for key, info in type(value).model_fields.items() if info.repr]
    elif isinstance(value, dict | list | tuple):
        inner = list(value.values() if isinstance(value, dict) else value)
    elif is_dataclass(value):
        inner = [getattr(value, field.name) for field in fields(value)]
    for item in inner:
        yield from _parts(item)


def _ending(file: str) -> str:
    ending = file.rpartition(".")[2].lower()
    return {"jpeg": "jpg", "tiff": "tif"}.get(ending, ending)
