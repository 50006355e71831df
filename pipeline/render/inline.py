"""Renders inline Markdown as HTML, with its links, pictures, directives and footnote calls."""

from collections.abc import Callable, Iterable
from functools import partial
from html import escape
from typing import Any, Self

from markupsafe import Markup

from pipeline.components import registry
from pipeline.render import exhibits, withholding
from pipeline.render.context import RenderContext
from pipeline.render.display import warn_ignored
from pipeline.render.legibility import warn_if_undescribed
from pipeline.render.numerals import Numerals
from pipeline.source import Article, Node, Prose
from pipeline.source.markdown.typography import set_spaces
from pipeline.support.diagnostics import Place, did_you_mean

TAGS = {
    "em": "em",
    "strong": "strong",
    "sub": "sub",
    "sup": "sup",
    "underline": "u",
    "strike": "del",
}


class Inline:
    """Renders the phrases of one source file. `call` numbers a footnote and gives its mark."""

    def __init__(
        self,
        context: RenderContext,
        file: str,
        article: Article | None = None,
        call: Callable[[str], str] = lambda label: "",
    ) -> None:
        self.context, self.file, self.article, self.call = context, file, article, call
        self.numerals: Numerals | None = None  # of the paragraph that is being rendered

    def at(self, node: Node) -> Place:
        return Place(self.file, node.line)

    def for_trial(self, context: RenderContext) -> Self:
        """A renderer of the same file in another context, whose output will not be printed."""
        return type(self)(context, self.file, self.article)

    def marked(self, node: Node, render: Callable[[], str], inline: bool = False) -> str:
        """What `render` gives, marked to be left out of the web edition's PDF."""
        return withholding.marked(render(), inline, node.attrs.get("serial", ""))

    def prose(self, prose: Prose | None) -> Markup:
        """A front-matter field as HTML, marked with its source line for the proof of text."""
        if not prose:
            return Markup()
        return Markup(f'<span data-line="{prose.place.line}">{self.html(prose.nodes)}</span>')

    def html(self, nodes: Iterable[Node]) -> str:
        return "".join([self._node(node) for node in nodes])

    def words(self, text: str) -> str:
        text = set_spaces(text, self.context.say)
        return self.numerals.html(text) if self.numerals else escape(text, quote=False)

    def _node(self, node: Node) -> str:
        match node.kind:
            case "text":
                return self.words(node.text)
            case "code":
                return f"<code>{escape(node.text)}</code>"
            case "break":
                return "<br>"
            case "link":
                return self._link(node)
            case "image":
                src, alt = node.attrs.get("src"), node.attrs.get("alt", "")
                picture = self.context.picture(src, self.at(node), alt) if src else None
                warn_if_undescribed(self.context, picture, self.at(node))
                options = (option for option in node.attrs if option not in ("src", "alt"))
                hint = "Put it on a line of its own to make it a figure, or take this out."
                warn_ignored(self, node, *options, where="on a picture in a sentence", hint=hint)
                html = picture and f'<img class="inline" src="{picture.url}" alt="{escape(alt)}">'
                return exhibits.marked(exhibits.sentence_mark(node), html or "")
            case "note_call":
                return self.call(node.text)
            case "inline_directive":
                made = withholding.directive(self, node, partial(Inline._directive, node=node))
                return made or self.as_typed(node)
            case "withheld":
                return self.marked(node, partial(self.html, node.children), inline=True)
        return f"<{TAGS[node.kind]}>{self.html(node.children)}</{TAGS[node.kind]}>"

    def _link(self, node: Node) -> str:
        """A link to the web, or to a label in this issue. A dead one leaves only its text."""
        href, text = node.attrs["href"], self.html(node.children)
        if not href.lower().startswith(("http:", "https:", "mailto:")):
            name = href.lstrip("#").replace("#", "/")
            if not (label := self.context.labels.find(name, self.article)):
                if not self.context.labels.is_elsewhere(name, self.article):
                    hint = self.context.labels.hint(name, self.article)
                    message = f'the link to "{href}" leads nowhere'
                    self.context.report.warning("dead-link", self.at(node), message, hint)
                return text
            href = f"#{label.anchor}"
        return f'<a href="{escape(href)}">{text}</a>'

    def _directive(self, node: Node) -> str:
        if node.name in registry.PHRASES:
            return registry.PHRASES[node.name].html()(self, node)
        known = ", ".join(f":{name}" for name in registry.PHRASES)
        hint = did_you_mean(node.name, registry.PHRASES, f"Use {known}; or write \\: to print it.")
        message = f'there is no inline directive ":{node.name}"'
        self.context.report.error("unknown-directive", self.at(node), message, hint)
        return ""

    def as_typed(self, node: Node) -> str:
        """What a draft prints for a directive that failed. Other builds print nothing."""
        if not (self.context.report.draft and node.text):
            return ""
        return self.context.theme.render("components/reference.html", label=None, name=node.text)

    def thing(self, key: str, name: str, place: Place) -> Any:
        """What front matter or magazine.yaml defines under `key`, or None and an error."""
        context, labels = self.context, self.context.labels
        known = labels.things(key, self.article)
        if thing := labels.thing(key, name, self.article):
            own_name = name if name in known else name.partition("/")[2]
            context.note_use(thing.place.file, key, own_name)
        elif not labels.is_unread(name, self.article):
            hint = did_you_mean(name, known, f'Describe it under "{key}" in the front matter.')
            message = f'no {registry.THINGS[key].name} is called "{name}"'
            context.report.error("unknown-name", place, message, hint)
        return thing
