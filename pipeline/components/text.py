"""Block Markdown as HTML. Display matter is handed out to be set apart, or else set in place."""

from collections.abc import Callable
from dataclasses import replace
from html import escape

from markupsafe import Markup

from pipeline.components import boxes, registry, wording
from pipeline.components.desk import Desk
from pipeline.components.display import Display
from pipeline.components.inline import Inline
from pipeline.components.labels import things
from pipeline.diagnostics import did_you_mean
from pipeline.source import Article, Node, Prose, parse_inline, plain_text

END_MARK = '<span class="end-mark" aria-hidden="true"></span>'
LEAD_IN = 14  # characters, at least, of the words that follow a drop cap
OPENING_QUOTES = "“‘\"'"


class Text(Inline):
    """One run of text with its own footnotes: an article's body, or a box within it."""

    def __init__(
        self,
        desk: Desk,
        file: str,
        article: Article | None = None,
        set_apart: Callable[[Node, Node | None], str] | None = None,
    ) -> None:
        """`set_apart` takes a display's node, and any heading that goes with it, for a cue."""
        super().__init__(desk, file, article, self._call)
        self.set_apart = set_apart
        self.notes: dict[str, tuple[str, Markup]] = {}  # by label: its mark and its text
        self.passages: list[wording.Passage] = []  # printed, but no part of the tree
        self.initial: Node | None = None  # the paragraph that has the drop cap
        self.last: Node | None = None  # and the one that has the end mark

    def option(self, node: Node, name: str, default: str = "") -> Prose | None:
        """An option's value, as prose."""
        if not (typed := node.attrs.get(name, default)):
            return None
        notes = self.article.notes if self.article else ()
        return Prose(
            typed, self.at(node), parse_inline(typed, self.at(node), self.desk.report, notes)
        )

    def _call(self, label: str) -> str:
        assert self.article
        if label not in self.notes:
            number = len(self.notes) + 1
            # Notes within a table or a box are lettered, and printed at its foot.
            mark = (
                str(number)
                if self.set_apart
                else chr(ord("a") + (number - 1) % 26) * -(-number // 26)
            )
            note, nodes = Text(self.desk, self.file, self.article), self.article.notes[label]
            self.notes[label] = (mark, Markup(note.blocks(nodes)))
            self.passages += [*wording.of_nodes(nodes), *note.passages]
        mark = self.notes[label][0]
        return f'<sup class="call" data-call="{mark if self.set_apart else 0}">{mark}</sup>'

    def blocks(self, nodes: list[Node]) -> str:
        html = []
        for index, node in enumerate(nodes):
            if self._heads_table(nodes, index):
                continue
            if self.set_apart and _is_display(node):
                heading = (
                    nodes[index - 1] if index and self._heads_table(nodes, index - 1) else None
                )
                html.append(self.set_apart(node, heading))
            else:
                html.append(self._block(node))
        return "".join(html)

    def _heads_table(self, nodes: list[Node], index: int) -> bool:
        """A subhead over nothing but a table goes wherever the table does."""
        kinds = [
            "table" if (node.kind, node.name) == ("block_directive", "table") else node.kind
            for node in nodes[index : index + 3]
        ]
        return bool(self.set_apart) and kinds in (
            ["heading", "table"],
            ["heading", "table", "heading"],
        )

    def display(self, node: Node) -> Display | None:
        if node.kind in registry.IN_TEXT:
            return registry.IN_TEXT[node.kind](self, node)
        if node.kind == "container":
            return registry.FLOATING[node.name](self, node)
        named = things(self.article, node.name) if self.article else {}
        if node.text in named:
            return registry.NAMED[node.name](self, node, named[node.text])
        if not (self.article and node.text in self.article.unread):
            hint = did_you_mean(node.text, named, "Describe it in the article's front matter.")
            self.desk.report.error(
                "unknown-name", self.at(node), f'no {node.name} "{node.text}"', hint
            )
        return None

    def _block(self, node: Node) -> str:
        line = f'data-line="{node.line}"'
        match node.kind:
            case "paragraph" if node is self.initial:
                return f'<p class="opening" {line}>{self._opening(node)}{self._ending(node)}</p>'
            case "paragraph":
                return f"<p {line}>{self.html(node.children)}{self._ending(node)}</p>"
            case "heading":
                return self._heading(node)
            case "bullet_list" | "ordered_list":
                return self._list(node)
            case "quotation":
                return f"<blockquote>{self.blocks(node.children)}</blockquote>"
            case "rule":
                return '<p class="dinkus" aria-hidden="true"></p>'
            case "listing":
                return f"<pre {line}><code>{escape(node.text.rstrip())}</code></pre>"
            case "container" if node.name in registry.RUNNING:
                return self.desk.theme.render(
                    f"components/{node.name}.html", **boxes.contents(self, node)
                )
        if _is_display(node):
            return self._in_place(node)
        known = (
            [*registry.FLOATING, *registry.RUNNING] if node.kind == "container" else registry.NAMED
        )
        form = f"::: {node.name}" if node.kind == "container" else f"::{node.name}"
        hint = did_you_mean(node.name, known, f"This version has: {', '.join(known)}.")
        self.desk.report.error("unknown-directive", self.at(node), f'there is no "{form}"', hint)
        return self.blocks(node.children)

    def _in_place(self, node: Node) -> str:
        """Within a box or a note there is nowhere to float to."""
        if not (display := self.display(node)):
            return ""
        self.passages += display.passages
        trial = next(iter(display.trials(1, 1)))
        values = plain_values(self.desk, node) | display.values | trial.values
        return self.desk.theme.render(display.template, **values)

    def _ending(self, node: Node) -> str:
        return END_MARK if node is self.last else ""

    def _heading(self, node: Node) -> str:
        level = max(int(node.attrs["level"]), 2)  # the title is the only first-level heading
        marks = f'data-line="{node.line}" data-anchor="{escape(self.desk.labels.of(node).anchor)}"'
        if level <= 3 and self.set_apart:
            marks += f' data-outline="{escape(plain_text(node.children))}" data-level="{level}"'
        return f"<h{level} {marks}>{self.html(node.children)}{self._ending(node)}</h{level}>"

    def _list(self, node: Node) -> str:
        ordered = node.kind == "ordered_list"
        markers = [item.attrs.get("marker", "") if ordered else "" for item in node.children]
        items = []
        for item, marker in zip(node.children, markers, strict=True):
            label = f'<span class="marker" data-role="Lbl" data-line="{item.line}">{escape(marker)}</span>'
            body = self.blocks(item.children)
            if (
                item.children
                and item.children[0].kind in ("paragraph", "heading")
                and body[1] in "ph"
            ):
                start, _, rest = body.partition(">")
                body = f"{start}>{label}{rest}"
            else:
                body = f'<p class="bare">{label}\xa0</p>{body}'
            items.append(f'<li><div data-role="LBody">{body}</div></li>')
        tag, width = "ol" if ordered else "ul", max(map(len, markers), default=0)
        return f'<{tag} style="--marker: {width}">{"".join(items)}</{tag}>'

    def _opening(self, paragraph: Node) -> str:
        """The first letter as a drop cap, and the next few words as a lead-in."""
        first, *others = paragraph.children
        opening = first_text(paragraph)
        assert opening
        cut = 2 if opening.text[0] in OPENING_QUOTES else 1
        letter, rest = opening.text[:cut], opening.text[cut:]
        word = "whole" if rest[:1].isspace() else "part"
        initial = f'<span class="drop-cap" data-initial="{word}">{escape(letter)}</span>'
        if first is not opening:
            return initial + self.html([_with_text(first, rest), *others])
        end = rest.find(" ", LEAD_IN)
        lead, rest = (rest[:end], rest[end:]) if end > 0 else (rest, "")
        lead_in = f'<span class="lead-in">{escape(lead)}</span>'
        return initial + lead_in + self.html([replace(first, text=rest), *others])


def plain_values(desk: Desk, node: Node) -> dict[str, object]:
    """What a display's template is given unless something more is known."""
    label = desk.labels.of(node)
    return {"label": label, "half": None, "full_page": False, "heading": "", "footnotes": []}


def first_text(node: Node) -> Node | None:
    """The text that a paragraph opens with, if a drop cap can be made of it."""
    while node.children and node.kind in ("paragraph", "em", "strong"):
        node = node.children[0]
    letter = node.text[1:2] if node.text[:1] in OPENING_QUOTES else node.text[:1]
    return node if node.kind == "text" and letter.isupper() else None


def _with_text(node: Node, text: str) -> Node:
    if node.kind == "text":
        return replace(node, text=text)
    return replace(node, children=[_with_text(node.children[0], text), *node.children[1:]])


def last_text(nodes: list[Node]) -> Node | None:
    for node in reversed(nodes):
        if node.kind == "paragraph":
            return node
        if not _is_display(node) and (inner := last_text(node.children)):
            return inner
    return None


def _is_display(node: Node) -> bool:
    if node.kind == "container":
        return node.name in registry.FLOATING
    return node.kind in registry.IN_TEXT or (
        node.kind == "block_directive" and node.name in registry.NAMED
    )
