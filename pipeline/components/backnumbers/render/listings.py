"""The variables of the back-issue list, the contents survey and the volume index."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from markupsafe import Markup

from pipeline import catalogue as index
from pipeline.catalogue import Catalogue, Entry, Narrowing, NarrowingError
from pipeline.catalogue.names import filing_order
from pipeline.components.departments.model.selections import Selection
from pipeline.render.context import RenderContext
from pipeline.render.fields import field
from pipeline.source import Article

GROUPINGS = {
    "game": index.by_game,
    "author": index.by_author,
    "scenario": index.by_scenario,
    "contest": index.by_contest,
    "series": index.by_series,
}


def consult(context: RenderContext) -> Catalogue:
    """Its faults become the build's, since they would be printed."""
    past = context.labels.past
    catalogue = past.catalogue
    context.report.extend(past.faults)
    return catalogue


def pages_of(context: RenderContext, entry: Entry) -> Markup:
    """Of the issue in hand only the first is given, and that is filled in by press."""
    article = context.job.articles.get(entry.file) if context.job.issue else None
    if article and entry.name:
        label = context.labels.find(entry.name, article)
        return field(f"page:{label.anchor}") if label else Markup()
    return field(f"page:{article.file}") if article else Markup.escape(entry.folios)


def compiled(
    context: RenderContext, article: Article, layout: str, selection: Selection
) -> dict[str, Any]:
    latest = context.labels.past.latest
    if layout == "volume-index":
        own = latest.volume if latest and latest.volume.isdecimal() else ""
        selection = replace(
            selection,
            volumes=selection.volumes or own,
            this_issue=selection.this_issue is not False,
        )
    catalogue = _selected(context, selection)
    values = _LAYOUTS[layout](catalogue, selection)
    if not any(values.values()):
        message = "no issue has anything for this department to list"
        hint = 'It is made from issues/archive.txt and earlier issues. Check its "data" too.'
        context.report.warning("no-rows", article.place_of("layout"), message, hint)
    return values | {"catalogue": catalogue, "pages": partial(pages_of, context)}


def _selected(context: RenderContext, selection: Selection) -> Catalogue:
    whole, latest = consult(context), context.labels.past.latest
    issues = [issue for issue in whole.issues if selection.this_issue or issue is not latest]
    whole = replace(whole, issues=issues)
    asked: dict[str, Any] = {}
    for key, place in selection.places.items():
        try:
            index.narrow(whole, Narrowing(**{key: getattr(selection, key)}))
            asked[key] = getattr(selection, key)
        except NarrowingError as error:
            context.report.error("bad-value", place, *error.args)
    # A survey's shares are of all the issues, whether or not they have what is asked for.
    return index.narrow(whole, Narrowing(**asked), keep_empty=True)


def _back_issues(catalogue: Catalogue, selection: Selection) -> dict[str, Any]:
    wanted = catalogue.narrowing
    lines = [
        (issue, index.coverage(catalogue, issue))
        for issue in catalogue.issues
        if issue.stock != "out" and (issue.entries or not (wanted.games or wanted.types))
    ]
    terms = [term for _, listed in lines for term in listed] if selection.key else []
    types = {code for term in terms for code in term.types}
    games = sorted({term.code for term in terms if term.code}, key=lambda c: (filing_order(c), c))
    return {
        "lines": lines,
        "types": {code: name for code, name in catalogue.types.items() if code in types},
        "games": {code: catalogue.games[code] for code in games if catalogue.games[code] != code},
    }


def _survey(catalogue: Catalogue, selection: Selection) -> dict[str, Any]:
    shares = index.survey(catalogue)
    return {"shares": shares[: selection.top], "titles": len(shares)}


def _volume_index(catalogue: Catalogue, selection: Selection) -> dict[str, Any]:
    lists = {name: GROUPINGS[name](catalogue) for name in selection.by}
    return {"lists": {name: headings for name, headings in lists.items() if headings}}


_LAYOUTS: dict[str, Callable[[Catalogue, Selection], dict[str, Any]]] = {
    "back-issues": _back_issues,
    "contents-survey": _survey,
    "volume-index": _volume_index,
}
