"""Departments: listings that are worked out from an article's `data` and from earlier issues."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from pipeline.components.departments.model.data import Shape, read_data
from pipeline.components.departments.model.input import DepartmentInput, IssueContext, Volumes
from pipeline.components.departments.model.registry import DEPARTMENTS
from pipeline.source.article import Article
from pipeline.source.assets import AssetFinder
from pipeline.source.context import Source
from pipeline.source.figure import Figure
from pipeline.source.job import Job
from pipeline.source.model import fold
from pipeline.source.privacy import PlainRows, Private
from pipeline.support import resources

# A magazine may have had a layout of this name before it was built in, and that one is kept.
_YIELDING = ("review",)
_CONTACT = ("address", "zip", "phone", "email", "contact")


def department_of(layout: str | None) -> str | None:
    """The usual spelling of a layout that is a department; None for any other."""
    name = fold(layout or "").replace("_", "-")
    return name if name in DEPARTMENTS else None


def picture_of(job: Job, article: Article) -> Figure | None:
    """The box of a review. Other departments have no picture to stand for them."""
    listing = job.listings.get(article.file) if department_of(article.layout) == "review" else None
    box = getattr(listing, "box", None)  # a magazine's own layout of that name has only rows
    return box.figure if box else None


def private_of(layout: str) -> Private:
    """What a department keeps off the web. One that has not said cannot be used at all."""
    private = getattr(DEPARTMENTS[layout](), "PRIVATE", None)
    if not isinstance(private, Private):
        raise TypeError(f'the department "{layout}" must declare PRIVATE, if only as NOTHING')
    return private


def contact_columns() -> set[str]:
    """Every spelling of the columns by which the writer of a small ad is reached."""
    names = DEPARTMENTS["opponents-wanted"]().SHAPE.names
    return {word for word, column in names.items() if column in _CONTACT}


def listing_reader(job: Job, finder: AssetFinder, folder: str) -> Callable[[Article, Source], Any]:
    """The reader of listings for the issue in `folder`. Its departments share what they look up."""
    volumes = Volumes(finder, folder, job.magazine.language)
    return partial(_read, IssueContext(job.magazine, job.games, volumes, job.issue, job.articles))


def _read(context: IssueContext, article: Article, source: Source) -> Any:
    """What the article's layout makes of its data; None if it has no use for any."""
    line = article.place_of("data").line
    language = article.language or context.magazine.language
    source = replace(source, language=language, words=context.magazine.phrasebook.of(language))
    is_own = partial(_is_own, article.layout, context)
    if (layout := department_of(article.layout)) and not (layout in _YIELDING and is_own()):
        department = DEPARTMENTS[layout]()
        private_of(layout)
        data = read_data(article.data, source, department.SHAPE, line)
        return department.read(DepartmentInput(article, layout, department.SHAPE, data, context))
    if article.data is None or not is_own():
        return None
    data = read_data(article.data, source, Shape({"text": ""}, bare=("text",), open=True), line)
    columns = [*(["text"] * any("text" in row for row in data.rows)), *data.heads]
    return PlainRows([{name: row.prose(name) for name in columns} for row in data.rows])


def _is_own(layout: str | None, context: IssueContext) -> bool:
    """Whether the layout is one that the magazine has written, and not a built-in one."""
    root, name = context.volumes.finder.root, fold(layout or "").replace("_", "-")
    layers = resources.layers_of(f"layouts/{name}.html", root, context.magazine.theme)
    layer = -1 if name in _YIELDING else 0
    return bool(layers) and not layers[layer].is_relative_to(resources.BUNDLED / "templates")
