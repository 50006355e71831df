"""An article as one run of HTML, from the components and templates that set it for print."""

from dataclasses import dataclass, replace
from functools import cache

from markupsafe import Markup

from pipeline.caching.store import Cache
from pipeline.components.departments.render import Listing
from pipeline.render import RenderContext
from pipeline.render.display import Display
from pipeline.render.template_variables import ArticleView, article_view, offer_views
from pipeline.render.text import Maker, Text, first_text, plain_values, with_end_mark
from pipeline.source import Article, Job, Margins, Node, plain_text
from pipeline.support.diagnostics import Report

# The widths, in points, at which displays are drawn. The stylesheet says how large a point is.
TEXT, BROAD, PHONE = 400, 530, 230
DEPTH = 520
# By the start of their templates' names. Any other display flows to the width that it is given.
DRAWN = {
    "charts/": (TEXT, PHONE),
    "winloss/": (TEXT, PHONE),
    "departments/": (TEXT, PHONE),
    "scenarios/card": (BROAD, PHONE),
    "maps/": (TEXT,),  # a narrower one would leave out detail that zooming could show
    "components/sheet": (TEXT,),
}
WHOLE_PAGE = ("full-width", "full-page", "spread")
OPENING_LENGTH = 240  # characters that close under a drop cap


@dataclass(frozen=True)
class ArticleHtml:
    """Its markup is still print's: rewriting.py turns it into a browser's."""

    view: ArticleView
    body: Markup
    notes: list[tuple[str, Markup]]
    language: str | None  # if it is not the magazine's


class ArticleRenderer:
    """Sets the articles of one issue."""

    def __init__(self, job: Job, store: Cache) -> None:
        """`job` is from `privacy.for_pages`."""

        def one_column(article: Article) -> Article:
            return article.model_copy(update={"columns": None})

        self.job = replace(
            job,
            articles={file: one_column(article) for file, article in job.articles.items()},
            fillers=list(map(one_column, job.fillers)),
        )
        self.store, self.context = store, cache(self._context)

    def _context(self, measure: int) -> RenderContext:
        """What is too small or too wide for a page does not matter here, so it goes unreported."""
        margins = Margins(top=0, bottom=0, inside=0, outside=0)
        page = {"paper": (measure, DEPTH), "margins": margins, "columns": 1}
        page |= {"text_size": 9, "leading": 11}
        job = replace(self.job, magazine=self.job.magazine.model_copy(update=page))
        offer_views(context := RenderContext.of(job, Report(), self.store))
        return context

    def copy(self, file: str) -> ArticleHtml:
        article = next(
            a for a in (*self.job.articles.values(), *self.job.fillers) if a.file == file
        )
        context = self.context(TEXT)

        def in_place(node: Node, make: Maker, heading: Node | None) -> str:
            return (text.blocks([heading]) if heading else "") + self._display(article, node, make)

        text: Text = Text(context, file, article, in_place)
        view = article_view(context, article, text)
        first = next((node for node in article.body if node.kind != "figure"), None)
        wanted = article.drop_cap or (article.drop_cap is None and view.layout != "department")
        if wanted and first and first.kind == "paragraph" and first_text(first):
            text.initial = first if len(plain_text([first])) > OPENING_LENGTH else None
        body = text.blocks(article.body) + Listing(context, article).html(text, 1)
        body = with_end_mark(body) if body.endswith("</p>") else body
        return ArticleHtml(view, Markup(body), list(text.notes.values()), article.language)

    def _display(self, article: Article, node: Node, make: Maker) -> str:
        text = Text(self.context(TEXT), article.file, article)
        if not (display := make(text)):
            return ""
        widths = next((at for name, at in DRAWN.items() if display.template.startswith(name)), ())
        if display.spreads and display.span in WHOLE_PAGE and widths:
            node.attrs["span"], widths = "full-width", (BROAD,)  # a screen has no gutter to cross
        versions = []
        for width in widths:
            other = Text(self.context(width), article.file, article)
            again = make(other)
            if again and (html := _rendered(other, node, again)):
                versions.append((width, html))
        versions = versions or [(0, _rendered(text, node, display))]
        return text.context.theme.render("web/site/display.html", versions=versions)


def _rendered(text: Text, node: Node, display: Display) -> Markup:
    context = text.context
    trials = list(display.trials(1, 1))
    # A card's last size is the one that is as deep as its words, whatever the page.
    trial = trials[-1 if display.template.startswith("scenarios/") else 0]
    values = plain_values(context, node, display) | display.values | trial.values
    values["footnotes"] = list(text.notes.values())
    halves = ("front", "back") if display.leaf else (None,)
    return Markup().join(
        Markup(context.theme.render(display.template, **values | {"half": half})) for half in halves
    )
