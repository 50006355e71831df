"""Sets a department's listing through its template: in the text, or apart from it, or both."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import fields, is_dataclass, replace
from decimal import Decimal
from functools import partial
from types import SimpleNamespace
from typing import Any

from pipeline.components.backnumbers.model import Selection
from pipeline.components.departments.model import department_of
from pipeline.components.departments.model.ad_index import Folio
from pipeline.components.departments.model.input import Inset, Mention, Reprint, Withheld
from pipeline.model.copy import Exhibit, Wording
from pipeline.render.context import RenderContext
from pipeline.render.display import Display, Trial
from pipeline.render.front_matter import ProseSetter
from pipeline.render.page_numbers import field as number_field
from pipeline.render.template_variables import article_view, mention
from pipeline.render.text import Text
from pipeline.render.wording import Passage
from pipeline.source import Article, BlockProse, Node, Prose
from pipeline.source.model import Model
from pipeline.source.numbers import Count, Written, notation_of
from pipeline.source.privacy import OffWeb, PlainRows


class Presenter:
    """Turns a listing into what templates see: the same fields, with prose as HTML.

    The prose is also recorded for the proof, under the file in which it was typed.
    """

    def __init__(self, context: RenderContext, article: Article) -> None:
        self.context, self.article = context, article
        self.passages: dict[str, list[Passage]] = defaultdict(list)
        self.exhibits: list[Exhibit] = []
        self._notation = notation_of(article.language or context.job.magazine.language)

    def view(self, value: Any) -> Any:
        match value:
            case None:
                return ""
            case Decimal() if not isinstance(value, Written):
                return Written(value, self._notation.write(str(value)))
            case int() if value >= 1000:
                return Count(value, self._notation)
            case Prose():
                return self._prose(value, self.article)
            case Folio(key, zeros):
                return number_field(key, zeros)
            case OffWeb(lent):
                return self.view(lent)
            case Mention(prose):
                return mention(self.context, prose)
            case Inset(figure, where, alt):
                return self._setter(figure.place.file, self.article).illustration(
                    figure, where, alt
                )
            case Reprint(prose, article):
                # It shows its own article's things, but refers to those of this issue.
                source_article = (article or self.article).model_copy(
                    update={"file": self.article.file, "unread": set()}
                )
                return self._prose(prose, source_article)
            case Withheld(prose):
                Text(self.context, prose.place.file, self.article).blocks(prose.nodes)
                return ""
            case list() | tuple():
                return [self.view(item) for item in value]
            case dict():
                return {name: self.view(item) for name, item in value.items()}
            case Model():
                names = [
                    name for name in type(value).model_fields if name not in Model.model_fields
                ]
            case _ if is_dataclass(value):
                names = [field.name for field in fields(value)]
            case _:
                return value
        return SimpleNamespace(**{name: self.view(getattr(value, name)) for name in names})

    def _setter(self, file: str, article: Article) -> ProseSetter:
        text = Text(self.context, file, article)
        text.passages, text.exhibits = self.passages[file], self.exhibits
        return ProseSetter(text)

    def _prose(self, prose: Prose, article: Article) -> Any:
        setter = self._setter(prose.place.file, article)
        return setter.blocks(prose) if isinstance(prose, BlockProse) else setter.line(prose)


SIZES = ("regular", "small", "smallest")


class Listing:
    """What an article's layout made of its `data`. Most articles have none, and print nothing."""

    def __init__(self, context: RenderContext, article: Article) -> None:
        self.context, self.article = context, article
        self._presenter = Presenter(context, article)
        found = context.job.listings.get(article.file)
        is_listing = found and not isinstance(found, PlainRows)
        self._department = department_of(article.layout) if is_listing else None
        self.opening = self.closing = ""
        self._values: dict[str, Any] = {}
        if self._department and isinstance(found, Selection):
            from pipeline.components.backnumbers.render import compiled

            self._values = compiled(context, article, self._department, found)
        elif found:
            self._values = vars(self._presenter.view(found))
        self.rows = [] if self._department else self._values.get("rows", [])

    def html(self, text: Text, columns: int) -> str:
        """Render the listing's running text, with cues for the parts that are set apart."""
        if not self._department:
            return ""
        context, template = self.context, f"departments/{self._department}.html"
        values = self._values | {"article": article_view(context, self.article), "columns": columns}
        module = context.theme.module(
            template, part="text", width=context.grid.measure(columns), size=SIZES[0], **values
        )
        html = str(module or "")
        self.opening, self.closing = (
            str(getattr(module, end, "")) for end in ("opening", "closing")
        )
        for part, span in getattr(module, "apart", {}).items():
            if span:
                trials = partial(self._trials, span)
                whole = getattr(module, "whole", False)
                display = Display(
                    template, values | {"part": part}, trials, whole=whole, stays=True
                )
                html += self._cue(text, display)
        return html

    def _cue(self, text: Text, display: Display) -> str:
        node = Node("block_directive", self.article.place_of("data").line)
        return text.show(node, lambda _: display)

    def _trials(self, narrowest: int, span: int | None, columns: int) -> Iterator[Trial]:
        """The sizes to try, in order: more columns, then smaller type."""
        narrower = [(span, SIZES[0]) for span in range(narrowest, columns)]
        for span, size in (*narrower, *((columns, size) for size in SIZES)):
            yield Trial(span, {"width": self.context.grid.measure(columns, span), "size": size})

    def exhibits(self, parts: tuple[str, ...]) -> list[Exhibit]:
        """The art in its prose, which may be in the text or in any of the takes of its `parts`."""
        shown = self._presenter.exhibits if self._department else []
        return [replace(exhibit, elsewhere=parts) for exhibit in shown]

    def wordings(self, takes: frozenset[str], optional: bool) -> list[Wording]:
        """One for each file that lent text. A magazine's own layout prints what it chooses."""
        if not self._department:
            takes, optional = frozenset(), True
        lent = self._presenter.passages.items()
        return [Wording(file, takes, tuple(passages), optional) for file, passages in lent]
