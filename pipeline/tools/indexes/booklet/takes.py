"""The booklet's markup, from templates/indexes/."""

from bisect import bisect
from collections.abc import Iterator
from functools import partial
from typing import Any

from markupsafe import Markup, escape

from pipeline.catalogue import Catalogue
from pipeline.model.copy import Spec, Take, Wording
from pipeline.model.flatplan import Page
from pipeline.render import RenderContext
from pipeline.render.page_numbers import field, room_for
from pipeline.render.story import SCALES
from pipeline.render.template_variables import IssueView, article_view
from pipeline.render.theme import Theme
from pipeline.source import Article, Prose
from pipeline.support.diagnostics import Place
from pipeline.tools.indexes.booklet.sections import Guide, IndexRow, Section

MEASURE = 170  # points: the booklet has as many columns of about this as its page will hold
WIDEST_FOLIO = "0000"


class BookletMarkup:
    def __init__(
        self, context: RenderContext, catalogue: Catalogue, sections: list[Section]
    ) -> None:
        self.context, self.catalogue, self.sections = context, catalogue, sections
        self.columns = max(1, round(context.grid.width / MEASURE))
        self.measure = context.grid.measure(self.columns)
        offer = context.theme.offer
        offer(sections=sections, shortened=partial(shortened, context.theme), measure=self.measure)
        words = context.theme.module("indexes/_words.html")
        self.title = str(getattr(words, "title", ""))
        run = Markup(getattr(words, "run", ""))
        offer(issue=IssueView("index", "", "", run, Markup(), Markup()))
        untitled = Article(file="", stem="", title=Prose("", context.job.magazine.place))
        self._article = article_view(context, untitled)

    def _take(self, name: str, template: str, width: float, **values: Any) -> Take:
        markup = self.context.markup(f"indexes/{template}.html", **values)
        place = Place(f"templates/indexes/{template}.html")
        return Take(name, place, (Spec(markup, width, self.context.grid.depth),))

    def front(self) -> Iterator[Take]:
        """The cover, and the contents with the key."""
        grid = self.context.grid
        covers = (self.context.markup("indexes/cover.html", scale=scale) for scale in SCALES)
        specs = tuple(Spec(markup, grid.page_width, grid.page_height) for markup in covers)
        folios = {part.name: field(f"page:{part.name}", WIDEST_FOLIO) for part in self.sections}
        used = {code for entry in self.catalogue.entries for code in entry.types}
        yield Take("cover", self.context.job.magazine.place_of("title"), specs, whole=True)
        yield self._take("key", "key", grid.width, folios=folios, types=used)

    def lists(self) -> Iterator[Take]:
        for section in self.sections:
            yield self._take(section.name, "banner", self.context.grid.width, section=section)
            for name, rows in section.takes.items():
                take = self._take(name, "rows", self.measure, section=section, rows=rows)
                # Its lines are rows, so `placed` must say where each was typed.
                yield Take(name, Place(name), take.specs)

    def wordings(self) -> Iterator[Wording]:
        for section in self.sections:
            for name, rows in section.takes.items():
                lines = ((n, text) for n, row in enumerate(rows, 1) for text in row.words())
                yield Wording(name, frozenset([name]), tuple(lines))

    def placed(self, place: Place) -> Place:
        """The line of the source behind a row of a take."""
        for section in self.sections:
            if rows := section.takes.get(place.file):
                return rows[min(place.line, len(rows)) - 1].place
        return place

    def continued(self, section: Section, row: IndexRow) -> Take:
        name = f"continued:{section.name}:{row.heading.key}"
        take = self._take(name, "continued", self.measure, section=section, heading=row.heading)
        return Take(name, row.place, take.specs, whole=True)

    def running_head(self, page: Page, guide: Guide | None) -> Take:
        grid = self.context.grid
        headings = [guide.first.heading, guide.last.heading] if guide else []
        markup = self.context.markup(
            "indexes/running-head.html",
            section=guide.section if guide else None,
            headings=headings[:1] if guide and headings[0] is headings[1] else headings,
            blank=vars(self._article),
            side=page.side,
            folio=field("folio", room_for(page.folio)),
        )
        spec = Spec(markup, grid.page_width, grid.page_height)
        place = Place("templates/indexes/running-head.html")
        return Take(f"running-head:{page.folio}", place, (spec,), whole=True)


def shortened(theme: Theme, text: str, ems: float, *font: Any) -> Markup:
    """As much of `text` as fits in `ems`, with an ellipsis for the rest."""
    if theme.text_width(text, *font) <= ems:
        return escape(text)
    lengths = range(1, len(text))
    fits = bisect(lengths, ems, key=lambda length: theme.text_width(text[:length] + "…", *font))
    return escape(text[:fits].rstrip(" ,:;") + "…")
