"""Renders the prose that a scenario, replay or other named thing has in front matter.

That prose is not in the article's tree, and may be in another file, so it is also added here to the
passages and exhibits that the proofs look for.
"""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass
from functools import wraps
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from pipeline.render import exhibits, run_rounds, wording
from pipeline.render.context import Picture
from pipeline.source import Figure, Node, Prose

if TYPE_CHECKING:
    from pipeline.render.text import Text

DEEPEST = 3  # things shown within the text of other things
FLOATING = ("figure", "table", "container")  # nodes that may be printed in another take
Composer = Callable[["Text", Node, Any], str]
_being_shown: ContextVar[tuple[int, ...]] = ContextVar("open", default=())


@dataclass(frozen=True)
class Blocks:
    """Paragraphs and lists as templates see them."""

    html: str = ""
    length: int = 0  # in characters

    def __html__(self) -> str:
        return self.html

    def __bool__(self) -> bool:
        return bool(self.html)

    def after(self, lead: Markup) -> Markup:
        """The HTML, with `lead` run in at the start of its first paragraph."""
        if not lead.strip():
            return Markup(self.html)
        wraps, html = run_rounds.split_leading(self.html)
        if not html.startswith(("<p data-line", '<p class="opening')):
            return Markup(f'<p class="bare">{lead}</p>{self.html}')
        start, _, rest = html.partition(">")
        return Markup(f"{wraps}{start}>{lead}{rest}")


@dataclass(frozen=True)
class Illustration:
    """A picture that a template sizes and places, with its words."""

    picture: Picture
    caption: Markup
    credit: Markup


class ProseSetter:
    """Renders a thing's prose fields as part of a `Text`, and counts their length."""

    def __init__(self, text: "Text", revise: Callable[[list[Node]], list[Node]] = list) -> None:
        """`revise` may change the nodes of each field before it is set."""
        self.text, self.revise = text, revise
        self.length = 0  # the characters set so far

    def line(self, prose: Prose | None) -> Markup:
        if not prose:
            return Markup()
        return self._text_for(prose).prose(Prose(prose.text, prose.place, self.revise(prose.nodes)))

    def blocks(self, prose: Prose | None) -> Blocks:
        if not prose:
            return Blocks()
        return Blocks(self._text_for(prose).blocks(self.revise(prose.nodes)), len(prose.plain))

    def illustration(
        self, figure: Figure | None, where: str = "on a scenario's picture", alt: str = ""
    ) -> Illustration | None:
        """`alt` describes the picture if nothing else does."""
        if not figure:
            return None
        context = self.text.context
        keys = ["span"] * (figure.span != "1") + ["at"] * (figure.at != "here")
        hint = "It is cropped to fit there. To float it, show it with ::figure."
        figure.warn_ignored(context.report, *keys, where=where, hint=hint)
        if picture := context.figure(figure):
            picture.alt = picture.alt or alt
        caption, credit = self.line(figure.caption), self.line(figure.credit)
        self.text.exhibits += exhibits.of_picture(
            picture, figure.file.place, least_share=0, caption=exhibits.caption(figure.caption)
        )
        return Illustration(picture, caption, credit) if picture else None

    def _text_for(self, prose: Prose) -> "Text":
        """Record that a field must be printed, and return the `Text` to render it with."""
        self.text.passages += wording.of_prose(prose)
        floating = (node for top in prose.nodes for node in top.walk() if node.kind in FLOATING)
        self.text.exhibits += exhibits.in_sentences(prose.nodes, prose.place.file, floating, True)
        self.length += len(prose.plain)
        return in_file(self.text, prose.place.file)


def in_file(text: "Text", file: str) -> "Text":
    """The same run of text, with names looked up and faults reported in another file."""
    if file == text.file:
        return text
    article = text.context.job.articles.get(file, text.article)
    other = type(text)(text.context, file, article, text.set_apart)
    other.notes, other.passages = text.notes, text.passages
    other.exhibits, other.in_notes = text.exhibits, text.in_notes
    return other


def not_within_itself(compose: Composer) -> Composer:
    """Guard a renderer against endless recursion, since a thing's prose may show other things."""

    @wraps(compose)
    def guarded(text: "Text", node: Node, thing: Any) -> str:
        within = _being_shown.get()
        if id(thing) in within or len(within) >= DEEPEST:
            where = "itself" if id(thing) in within else "so many other things"
            message = f'"{node.text.strip()}" cannot be shown within {where}'
            text.context.report.error("too-deep", text.at(node), message, "Move it to the article.")
            return ""
        token = _being_shown.set((*within, id(thing)))
        try:
            return compose(text, node, thing)
        finally:
            _being_shown.reset(token)

    return guarded
