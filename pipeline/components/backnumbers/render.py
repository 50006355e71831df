"""What an issue prints from the catalogue, and the signed items that it adds to it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from markupsafe import Markup

from pipeline import catalogue as index
from pipeline.catalogue import Catalogue, Entry, Narrowing, NarrowingError, narrow
from pipeline.catalogue.names import filing_order
from pipeline.catalogue.record import codes
from pipeline.components.backnumbers.model import Selection
from pipeline.render import wording
from pipeline.render.context import RenderContext
from pipeline.render.display import (
    PLACING,
    Display,
    Trial,
    argument_or_option,
    check_options,
    placing,
)
from pipeline.render.page_numbers import field
from pipeline.render.text import Text
from pipeline.source import Article, Node
from pipeline.source.model import fold
from pipeline.support.diagnostics import did_you_mean

GROUPINGS = {
    "game": index.by_game,
    "author": index.by_author,
    "scenario": index.by_scenario,
    "contest": index.by_contest,
    "series": index.by_series,
}


def past_catalogue(context: RenderContext) -> Catalogue:
    """The catalogue of issues. Its faults become the build's, since they would be printed."""
    past = context.labels.past
    catalogue = past.catalogue
    context.report.extend(past.faults)
    return catalogue


def pages_of(context: RenderContext, entry: Entry) -> Markup:
    """An entry's pages. In the issue being built, it is a field that the press fills in."""
    article = context.job.articles.get(entry.file) if context.job.issue else None
    if article and entry.name:
        label = context.labels.find(entry.name, article)
        return field(f"page:{label.anchor}") if label else Markup()
    return field(f"page:{article.file}") if article else Markup.escape(entry.folios)


def compiled(
    context: RenderContext, article: Article, layout: str, selection: Selection
) -> dict[str, Any]:
    """The template variables of the back-issue list, the contents survey or the volume index."""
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
    whole, latest = past_catalogue(context), context.labels.past.latest
    issues = [issue for issue in whole.issues if selection.this_issue or issue is not latest]
    whole = replace(whole, issues=issues)
    asked: dict[str, Any] = {}
    for key, place in selection.places.items():
        try:
            narrow(whole, Narrowing(**{key: getattr(selection, key)}))
            asked[key] = getattr(selection, key)
        except NarrowingError as error:
            context.report.error("bad-value", place, *error.args)
    # A survey's shares are of all the issues, whether or not they have what is asked for.
    return narrow(whole, Narrowing(**asked), keep_empty=True)


def _back_issues(catalogue: Catalogue, selection: Selection) -> dict[str, Any]:
    wanted = catalogue.narrowing
    lines = [
        (issue, index.coverage(catalogue, issue))
        for issue in catalogue.issues
        if issue.stock != "out" and (issue.entries or not (wanted.games or wanted.types))
    ]
    terms = [term for _, listed in lines for term in listed] if selection.key else []
    types = {code for term in terms for code in term.types}
    games = sorted(
        {term.code for term in terms if term.code},
        key=lambda c: (filing_order(c, catalogue.words), c),
    )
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


USUAL = 8  # entries


def previously(text: Text, node: Node) -> str:
    """`::previously`: a box of what earlier issues printed on an article's games."""
    check_options(text, node, ("title", "limit", "types", *PLACING))
    limit, entries = _limit(text, node), _entries(text, node)
    box = partial(_box, node=node, entries=entries, limit=limit)
    return text.show(node, box) if entries else ""


def _limit(text: Text, node: Node) -> int | None:
    typed = node.attrs.get("limit", str(USUAL))
    if re.fullmatch("[1-9][0-9]{0,3}", typed):
        return int(typed)
    if typed.lower() != "all":
        message, hint = f'limit cannot be "{typed}"', 'Write a number, or "all".'
        text.context.report.error("bad-option", text.at(node), message, hint)
    return None


def _games(text: Text, node: Node) -> tuple[str, ...]:
    return (node.text,) if node.text.strip() else tuple(text.article.games if text.article else ())


def _entries(text: Text, node: Node) -> list[Entry]:
    context, place = text.context, text.at(node)
    if not (games := _games(text, node)):
        hint = 'Give the article "games", or name one: ::previously[RC].'
        context.report.error("bad-value", place, "::previously needs a game to look back on", hint)
        return []
    whole = past_catalogue(context)
    earlier = [issue for issue in whole.issues if issue is not context.labels.past.latest]
    try:
        asked = Narrowing(games, types=codes(node, "types"))
        entries = list(narrow(replace(whole, issues=earlier), asked).entries)
    except NarrowingError as error:
        # A contributor, with no magazine around the article, cannot know its past.
        say = context.report.error if context.job.games.listed else context.report.warning
        say("unknown-name", place, *error.args)
        return []
    if not entries:
        message = f"no earlier issue has anything on {', '.join(games)}, so no box is printed"
        context.report.warning("no-rows", place, message, "Take out ::previously.")
    return entries


def _box(text: Text, node: Node, entries: list[Entry], limit: int | None) -> Display:
    """The box of the newest `limit` entries, in order of publication."""

    def trials(span: int | None, columns: int) -> Iterator[Trial]:
        if span and span > 1:
            yield Trial(span, {"columns": span})
        yield Trial(span or 1, {"columns": 1})

    catalogue = narrow(past_catalogue(text.context), Narrowing(_games(text, node)))
    shown, title = entries[-limit:] if limit else entries, text.option(node, "title")
    values = {
        "title": text.prose(title),
        "catalogue": catalogue,
        "entries": shown,
        "others": len(entries) - len(shown),
        "since": entries[0].issue,
        "pages": partial(pages_of, text.context),
    }
    passages = list(wording.of_prose(title))
    template = "components/previously.html"
    return Display(template, values, trials, passages=passages, **placing(text, node))


SIGNATURES = ("by", "author", "authors")
OPTIONS = ("id", "title", *SIGNATURES, "games", "game", "types", "type", "corrects")


def item(text: Text, node: Node) -> str:
    """`::: item`: a signed piece within an article, which is indexed on its own."""
    check_options(text, node, OPTIONS)
    argument_or_option(text, node, "title")
    context, place = text.context, text.at(node)
    for first, *others in (SIGNATURES, ("games", "game"), ("types", "type")):
        if sum(name in node.attrs for name in (first, *others)) > 1:
            message, hint = f'the item gives "{first}" twice, in two spellings', "Keep one."
            context.report.error("duplicate-option", place, message, hint)
    title = text.option(node, "title", node.text)
    by = next(filter(None, (text.option(node, name) for name in SIGNATURES)), None)
    text.passages += wording.of_prose(title, by)
    return context.theme.render(
        "components/item.html",
        title=text.prose(title),
        plain_title=title.plain if title else "",
        by=text.prose(by),
        games=[_game(text, node, code) for code in codes(node, "games", "game")],
        types=[_type(text, node, code) for code in codes(node, "types", "type")],
        body=Markup(text.blocks(node.children)),
        label=context.labels.of(node),
    )


def _game(text: Text, node: Node, code: str) -> str:
    games = text.context.job.games
    if not (game := games.find(code)) and games.listed:
        hint = did_you_mean(code, games.by_name, "Add it to issues/games.yaml.")
        text.context.report.warning("unknown-game", text.at(node), f'unknown game "{code}"', hint)
    return game.title if game else code


def _type(text: Text, node: Node, code: str) -> str:
    types = text.context.job.magazine.types
    names = text.context.job.magazine.type_names(text.context.say)
    alike = [names[key] for key, name in types.items() if fold(code) in (fold(key), fold(name))]
    if not alike:
        hint = did_you_mean(code, types, f"The types: {', '.join(types)}.")
        message = f'unknown article type "{code}"'
        text.context.report.warning("unknown-type", text.at(node), message, hint)
    return alike[0] if alike else code
