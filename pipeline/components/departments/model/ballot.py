"""`ballot`: the form on which readers rate this issue and say what they have been playing."""

from dataclasses import dataclass

from pipeline.components.departments.model import article_ratings, forms, most_played
from pipeline.components.departments.model.data import Shape
from pipeline.components.departments.model.input import DepartmentInput, Mention
from pipeline.source import readers
from pipeline.source.article import Article
from pipeline.source.model import fold
from pipeline.source.privacy import NOTHING
from pipeline.source.prose import Prose
from pipeline.support.diagnostics import did_you_mean

SHAPE = Shape(
    {"article": "title"},
    required=("article",),
    settings=(*forms.SETTINGS, "omit", "scale", "played"),
    lists=("articles", "add"),
    bare=("article",),
    most=60,
    needs_rows=False,
)
PRIVATE = NOTHING
_NOT_ARTICLES = ("ballot", "coupon", "house_ad", "filler", "ad_index")


@dataclass(frozen=True)
class Candidate:
    title: Mention | Prose | None
    authors: list[Mention]


@dataclass(frozen=True)
class Ballot:
    articles: list[Candidate]
    worst: int
    played: int  # rules for the games that the reader has been playing
    form: forms.Form


def read(inputs: DepartmentInput) -> Ballot:
    settings = inputs.data.settings
    candidates = [
        Candidate(Mention(article.title), [Mention(author.name) for author in article.authors])
        for article in _articles(inputs)
    ]
    candidates += [Candidate(row.prose("article"), []) for row in inputs.data.rows]
    played = settings.whole("played", 0, most_played.CHOICES)
    return Ballot(
        candidates,
        settings.whole("scale", 2, 20) or article_ratings.WORST,
        most_played.CHOICES if played is None else played,
        forms.read_form(settings),
    )


def _articles(inputs: DepartmentInput) -> list[Article]:
    """The issue's articles in running order, without forms, ads and those that `omit` names."""
    context, settings = inputs.context, inputs.data.settings
    files = context.issue.article_files if context.issue else []
    stems = [asset.path.stem for asset in files]
    omitted = [name.removesuffix(".md") for name in settings.get("omit", readers.words) or []]
    for name in omitted if files else ():
        if name not in stems:
            hint = did_you_mean(name, stems, "Name a file of the running order.")
            settings.error("unknown-reference", f'"{name}" is not in the issue', hint, "omit")
    articles = (context.article(asset.file) for asset in files if asset.path.stem not in omitted)
    return [a for a in articles if a and fold(a.layout or "") not in _NOT_ARTICLES]
