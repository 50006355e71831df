"""`::: item`: a signed piece within an article, which is indexed on its own."""

from typing import TYPE_CHECKING

from markupsafe import Markup

from pipeline.catalogue.pieces import codes
from pipeline.render import wording
from pipeline.render.display import argument_or_option, check_options
from pipeline.source import Node
from pipeline.source.model import fold
from pipeline.support.diagnostics import did_you_mean

if TYPE_CHECKING:
    from pipeline.render.text import Text

SIGNATURES = ("by", "author", "authors")
OPTIONS = ("id", "title", *SIGNATURES, "games", "game", "types", "type", "corrects")


def item(text: "Text", node: Node) -> str:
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


def _game(text: "Text", node: Node, code: str) -> str:
    games = text.context.job.games
    if not (game := games.find(code)) and games.listed:
        hint = did_you_mean(code, games.by_name, "Add it to issues/games.yaml.")
        text.context.report.warning("unknown-game", text.at(node), f'unknown game "{code}"', hint)
    return game.title if game else code


def _type(text: "Text", node: Node, code: str) -> str:
    types = text.context.job.magazine.types
    alike = [name for key, name in types.items() if fold(code) in (fold(key), fold(name))]
    if not alike:
        hint = did_you_mean(code, types, f"The types: {', '.join(types)}.")
        message = f'unknown article type "{code}"'
        text.context.report.warning("unknown-type", text.at(node), message, hint)
    return alike[0] if alike else code
