"""What a build is asked for: which edition, and which of its pages."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pipeline.model.flatplan import NoSuchPageError, select
from pipeline.press.input import PressInput
from pipeline.render import RenderContext
from pipeline.support import reads

Purpose = Literal["screen", "proof", "print", "booklet"]


@dataclass(frozen=True)
class Extract:
    """Some of an edition's pages: those that are named, those of one article, or both."""

    pages: str | None = None
    only: Path | None = None

    def folios(self, press_input: PressInput, context: RenderContext) -> set[str] | None:
        """The folios that are chosen, or None for them all."""
        pages, chosen = press_input.flatplan.pages, None
        if self.pages is not None:
            chosen = select(self.pages, [page.folio for page in pages])
        if self.only:
            story = self._story(context)
            own = {page.folio for page in pages if any(f.story == story for f in page.frames)}
            if not (chosen := own if chosen is None else own & chosen):
                raise NoSuchPageError(f"{self.only.name} is on none of those pages")
        return chosen

    def _story(self, context: RenderContext) -> str:
        assert self.only
        for file, article in context.job.articles.items():
            path = context.job.root / file
            is_same = reads.real_path(path) == reads.real_path(self.only)
            if is_same or str(self.only) in (path.name, article.stem):
                return file
        raise NoSuchPageError(f"{self.only} is not an article of this issue")

    @property
    def suffix(self) -> str:
        return suffix_of(self.only.stem if self.only else "") + suffix_of(
            self.pages and f"p{self.pages}"
        )


def suffix_of(name: str | None) -> str:
    return "-" + re.sub(r"\W+", "-", name) if name else ""
