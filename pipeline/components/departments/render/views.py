"""Any department's listing as templates see it: the same fields, with prose as HTML."""

from collections import defaultdict
from dataclasses import fields, is_dataclass
from decimal import Decimal
from types import SimpleNamespace
from typing import Any

from pipeline.components.departments.model import Mention, Reprint, Withheld
from pipeline.components.departments.model.privacy import OffWeb
from pipeline.model.copy import Exhibit
from pipeline.render.context import RenderContext
from pipeline.render.front_matter import ProseSetter
from pipeline.render.text import Text
from pipeline.render.views import mention
from pipeline.render.wording import Passage
from pipeline.source import Article, BlockProse, Prose
from pipeline.source.model import Model
from pipeline.source.numbers import Count, Written, notation_of


class Presenter:
    """Enters all prose for the proof as it goes, under the file in which it was typed."""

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
            case OffWeb(lent):
                return self.view(lent)
            case Mention(prose):
                return mention(self.context, prose)
            case Reprint(prose, article):
                # It shows its own article's things, but refers to those of this issue.
                lender = (article or self.article).model_copy(
                    update={"file": self.article.file, "unread": set()}
                )
                return self._prose(prose, lender)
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

    def _prose(self, prose: Prose, article: Article) -> Any:
        text = Text(self.context, prose.place.file, article)
        text.passages, text.exhibits = self.passages[prose.place.file], self.exhibits
        setter = ProseSetter(text)
        return setter.blocks(prose) if isinstance(prose, BlockProse) else setter.line(prose)
