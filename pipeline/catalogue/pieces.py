"""What the catalogue keeps of an article, whether or not its pages are known."""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from pipeline.catalogue.record import PrintedArticle
from pipeline.source import Article, Games, Node, Prose, parse_inline, plain_text
from pipeline.source.model import fold, value_of
from pipeline.source.yaml_tree import Scalar
from pipeline.support.diagnostics import Place, Report


class Item(NamedTuple):
    name: str
    node: Node


def items_in(article: Article) -> Iterator[Item]:
    """Each `::: item`, named by its id or else by its place among them."""
    nodes = (node for top in article.body for node in top.walk())
    items = (node for node in nodes if node.kind == "container" and node.name == "item")
    for number, node in enumerate(items, 1):
        yield Item(node.attrs.get("id") or f"item-{number}", node)


def option(node: Node, *spellings: str) -> str:
    return next((node.attrs[name] for name in spellings if name in node.attrs), "")


def codes(node: Node, *spellings: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, re.split("[,;]", option(node, *spellings)))))


def contest_number(title: str) -> str:
    found = re.search(r"(?:\bcontest|\bno\.?|\bnumber|#)\s*(\d{1,9})\b", title, re.IGNORECASE)
    return found[1] if found else ""


def plain(nodes: list[Node], games: Games) -> str:
    """The words, with a game's title for its code."""
    for node in (node for top in nodes for node in top.walk() if node.name == "game"):
        if game := games.find(node.text.strip()):
            node.children = [Node("text", node.line, text=game.title)]
    return " ".join(plain_text(nodes).split())


def piece_of(article: Article, games: Games, folder: str) -> PrintedArticle:
    def words(prose: Prose | None) -> str:
        return plain(prose.nodes, games) if prose else ""

    piece = PrintedArticle(
        file=article.file.removeprefix(f"{folder}/"),
        title=words(article.title),
        deck=words(article.deck),
        layout=fold(article.layout).replace("_", "-") if article.layout else "",
        series=words(article.series),
        part=words(article.part),
        authors=tuple(words(author.name) for author in article.authors),
        games=tuple(article.games),
        types=tuple(article.types),
        corrects=tuple(article.corrects),
        items=[_item(item, article, games) for item in items_in(article)],
    )
    if piece.file == article.file:
        piece.file = posixpath.relpath(article.file, folder or ".")
    if piece.layout == "contest":
        stated = value_of(article.data, "number")
        piece.number = stated.text if isinstance(stated, Scalar) else contest_number(piece.title)
    piece.scenarios = [
        PrintedArticle(
            name=name,
            title=words(scenario.title),
            number=words(scenario.id),
            authors=(words(scenario.designer),) if scenario.designer else (),
        )
        for name, scenario in article.scenarios.items()
    ]
    return piece


def _item(item: Item, article: Article, games: Games) -> PrintedArticle:
    """What it does not say of itself, it takes from a subhead that opens it or from its article."""
    node = item.node

    def words(typed: str) -> str:
        place = Place(article.file, node.line)
        return plain(parse_inline(typed, place, Report(), article.notes), games)

    heading = [child for child in node.children[:1] if child.kind == "heading"]
    title = words(option(node, "title") or node.text) or plain(heading, games)
    author = words(option(node, "by", "author", "authors"))
    return PrintedArticle(
        name=item.name,
        title=title or plain(article.title.nodes, games),
        authors=(author,) if author else tuple(a.name.plain for a in article.authors),
        games=codes(node, "games", "game") or tuple(article.games),
        types=codes(node, "types", "type") or tuple(article.types),
        corrects=codes(node, "corrects"),
    )
