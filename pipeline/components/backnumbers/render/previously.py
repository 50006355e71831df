"""`::previously`: a box of what earlier issues printed on an article's games."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from pipeline.catalogue import Entry, Narrowing, NarrowingError, narrow
from pipeline.catalogue.pieces import codes
from pipeline.components.backnumbers.render.listings import consult, pages_of
from pipeline.render import wording
from pipeline.render.display import PLACING, Display, Trial, check_options, placing
from pipeline.source import Node

if TYPE_CHECKING:
    from pipeline.render.text import Text

USUAL = 8  # entries


def previously(text: "Text", node: Node) -> str:
    check_options(text, node, ("title", "limit", "types", *PLACING))
    limit, entries = _limit(text, node), _entries(text, node)
    return (
        text.show(node, partial(_box, node=node, entries=entries, limit=limit)) if entries else ""
    )


def _limit(text: "Text", node: Node) -> int | None:
    typed = node.attrs.get("limit", str(USUAL))
    if re.fullmatch("[1-9][0-9]{0,3}", typed):
        return int(typed)
    if typed.lower() != "all":
        message, hint = f'limit cannot be "{typed}"', 'Write a number, or "all".'
        text.context.report.error("bad-option", text.at(node), message, hint)
    return None


def _games(text: "Text", node: Node) -> tuple[str, ...]:
    return (node.text,) if node.text.strip() else tuple(text.article.games if text.article else ())


def _entries(text: "Text", node: Node) -> list[Entry]:
    context, place = text.context, text.at(node)
    if not (games := _games(text, node)):
        hint = 'Give the article "games", or name one: ::previously[RC].'
        context.report.error("bad-value", place, "::previously needs a game to look back on", hint)
        return []
    whole = consult(context)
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


def _box(text: "Text", node: Node, entries: list[Entry], limit: int | None) -> Display:
    """The newest, oldest first."""

    def trials(span: int | None, columns: int) -> Iterator[Trial]:
        if span and span > 1:
            yield Trial(span, {"columns": span})
        yield Trial(span or 1, {"columns": 1})

    catalogue = narrow(consult(text.context), Narrowing(_games(text, node)))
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
