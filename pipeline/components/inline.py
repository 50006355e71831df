"""Inline Markdown as HTML, with its references, game titles and footnote calls."""

from collections.abc import Callable, Iterable
from html import escape

from markupsafe import Markup

from pipeline.components.desk import Desk
from pipeline.components.fields import field
from pipeline.components.labels import Label
from pipeline.diagnostics import Place, did_you_mean
from pipeline.source import Article, Node, Prose

TAGS = {
    "em": "em",
    "strong": "strong",
    "sub": "sub",
    "sup": "sup",
    "underline": "u",
    "strike": "del",
}


def check_options(desk: Desk, node: Node, place: Place, known: Iterable[str]) -> None:
    known = list(known)
    for option in node.attrs:
        if option not in known:
            listed = f"Its options: {', '.join(known)}." if known else "It takes no options."
            message = f'"{node.name or node.kind}" has no option "{option}"'
            desk.report.error("unknown-option", place, message, did_you_mean(option, known, listed))


class Inline:
    """Renders the phrases of one source file. `call` numbers a footnote and gives its mark."""

    def __init__(
        self,
        desk: Desk,
        file: str,
        article: Article | None = None,
        call: Callable[[str], str] = lambda label: "",
    ) -> None:
        self.desk, self.file, self.article, self.call = desk, file, article, call

    def at(self, node: Node) -> Place:
        return Place(self.file, node.line)

    def prose(self, prose: Prose | None) -> Markup:
        """A front-matter field, marked with its line for the proof."""
        if not prose:
            return Markup()
        return Markup(f'<span data-line="{prose.place.line}">{self.html(prose.nodes)}</span>')

    def html(self, nodes: Iterable[Node]) -> str:
        return "".join([self._node(node) for node in nodes])

    def _node(self, node: Node) -> str:
        match node.kind:
            case "text":
                return escape(node.text, quote=False)
            case "code":
                return f"<code>{escape(node.text)}</code>"
            case "break":
                return "<br>"
            case "link":
                return self._link(node)
            case "image":
                src, alt = node.attrs.get("src"), node.attrs.get("alt", "")
                picture = self.desk.picture(src, self.at(node), alt) if src else None
                return (
                    f'<img class="inline" src="{picture.url}" alt="{escape(alt)}">'
                    if picture
                    else ""
                )
            case "note_call":
                return self.call(node.text)
            case "inline_directive":
                return self._directive(node)
        return f"<{TAGS[node.kind]}>{self.html(node.children)}</{TAGS[node.kind]}>"

    def _link(self, node: Node) -> str:
        href, text = node.attrs["href"], self.html(node.children)
        if not href.lower().startswith(("http:", "https:", "mailto:")):
            name = href.lstrip("#").replace("#", "/")
            if not (label := self.desk.labels.find(name, self.article)):
                if not self.desk.labels.is_elsewhere(name, self.article):
                    hint = self.desk.labels.hint(name, self.article)
                    message = f'the link to "{href}" leads nowhere'
                    self.desk.report.warning("dead-link", self.at(node), message, hint)
                return text
            href = f"#{label.anchor}"
        return f'<a href="{escape(href)}">{text}</a>'

    def _directive(self, node: Node) -> str:
        if node.name not in DIRECTIVES:
            known = ", ".join(f":{name}" for name in DIRECTIVES)
            hint = did_you_mean(node.name, DIRECTIVES, f"Use {known}; or write \\: to print it.")
            message = f'there is no inline directive ":{node.name}"'
            self.desk.report.error("unknown-directive", self.at(node), message, hint)
            return ""
        render, options = DIRECTIVES[node.name]
        check_options(self.desk, node, self.at(node), options)
        return render(self, node)

    def label(self, node: Node) -> Label | None:
        """What a reference names. None where only a placeholder can be printed."""
        labels, name = self.desk.labels, node.text.strip()
        label = labels.find(name, self.article)
        if not label and not labels.is_elsewhere(name, self.article):
            # An author's lone article may cite a page of one that only the editor has.
            lenient = node.name == "page" and not self.desk.job.issue
            say = self.desk.report.warning if lenient else self.desk.report.error
            message = f'nothing that is printed is called "{name}"'
            say("unknown-reference", self.at(node), message, labels.hint(name, self.article))
        return label


def _ref(inline: Inline, node: Node) -> str:
    label = inline.label(node)
    return inline.desk.theme.render("components/reference.html", label=label, name=node.text)


def _page(inline: Inline, node: Node) -> str:
    label = inline.label(node)
    number = field(f"page:{label.anchor}") if label else None
    return inline.desk.theme.render("components/page-number.html", label=label, number=number)


def _game(inline: Inline, node: Node) -> str:
    games, code = inline.desk.job.games, node.text.strip()
    if not (game := games.find(code)):
        hint = did_you_mean(code, games.by_name, "Add it to issues/games.yaml.")
        say = inline.desk.report.error if games.listed else inline.desk.report.warning
        say("unknown-game", inline.at(node), f'unknown game "{code}"', hint)
    return f'<cite class="game">{escape(game.title if game else code)}</cite>'


def _span(inline: Inline, node: Node) -> str:
    return f'<span class="{node.name}">{inline.html(node.children)}</span>'


# Each inline directive: how it is rendered, and its options.
DIRECTIVES: dict[str, tuple[Callable[[Inline, Node], str], tuple[str, ...]]] = {
    "ref": (_ref, ()),
    "page": (_page, ()),
    "game": (_game, ()),
    "nobreak": (_span, ()),
    "smallcaps": (_span, ()),
}
