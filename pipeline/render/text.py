"""Renders block Markdown as HTML. Displays are handed on to be floated, or else set in place."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from html import escape
from typing import Any, Self

from markupsafe import Markup

from pipeline.components import registry
from pipeline.model.copy import Exhibit
from pipeline.model.schedule import Control
from pipeline.render import exhibits, introductions, run_rounds, standins, withholding, wording
from pipeline.render.context import RenderContext
from pipeline.render.display import Display, columns_of, warn_ignored, warn_of_placing
from pipeline.render.inline import Inline
from pipeline.render.numerals import Numerals
from pipeline.source import Article, Node, Prose, parse_inline, plain_text
from pipeline.source.markdown.syntax import own_marker
from pipeline.source.words import Words
from pipeline.support.diagnostics import did_you_mean

END_MARK = '<span class="end-mark" aria-hidden="true"></span>'
NO_WORDS = re.compile(r'<div class="cue"[^>]*>|</\w+>|\s')
LEAD_IN = 14  # characters, at least, of the words that follow a drop cap
BOX_OVERHEAD = 48  # points of depth that a box's title and padding may take
OPENING_QUOTES = "“‘\"'"
Maker = Callable[["Text"], Display | None]  # makes a display, given the text that it is set in


class Text(Inline):
    """Renders one run of text with its own footnotes: an article's body, or a box within it.

    As it goes, it collects the notes, controls, passages and exhibits of what it has rendered.
    """

    def __init__(
        self,
        context: RenderContext,
        file: str,
        article: Article | None = None,
        set_apart: Callable[[Node, Maker], str] | None = None,
    ) -> None:
        """`set_apart` floats a display and returns its cue. A box or a note has none."""
        super().__init__(context, file, article, self._call_note)
        self.set_apart = set_apart
        self.is_paged = True  # and not a web page, where nothing is parted from what it follows
        self.is_outlined = False  # its subheads go in the outline, though it is no body
        self.notes: dict[str, tuple[str, Markup]] = {}  # by label: its mark and its text
        self.passages: list[wording.Passage] = []  # text to be printed that is not in the tree
        self.exhibits: list[Exhibit] = []  # the art of the things that are shown in it
        self.in_notes: list[Exhibit] = []  # and all the art of its footnotes
        self.controls: list[Control] = []
        self.floated: Node | None = None  # the display that it is the text of, if that floats
        self.initial: Node | None = None  # the paragraph that has the drop cap
        # If this is the text of a box: the span of what is set in it, and the box's own edge.
        self.box_span: str | None = None
        self.box_at: str | None = None
        self.most_depth = context.grid.depth - BOX_OVERHEAD  # of a display that cannot float

    @property
    def columns(self) -> int:
        """The number of columns in its article."""
        return (self.article and self.article.columns) or self.context.grid.columns

    @property
    def language(self) -> str:
        return (self.article and self.article.language) or self.context.job.magazine.language

    def for_trial(self, context: RenderContext) -> Self:
        def made_only(node: Node, make: Maker) -> str:
            (text := Text(context, self.file, self.article)).floated = node
            make(text)
            return ""

        return type(self)(context, self.file, self.article, made_only)

    def marked(self, node: Node, render: Callable[[], str], inline: bool = False) -> str:
        """Mark the HTML as withheld, and also the footnotes that it is the first to call."""
        earlier, html = set(self.notes), super().marked(node, render, inline)
        for label in self.notes.keys() - earlier:
            mark, note = self.notes[label]
            self.notes[label] = (mark, Markup(withholding.marked(note)))
        return html

    def option(self, node: Node, name: str, default: str = "") -> Prose | None:
        """An option's value, as prose."""
        if not (typed := node.attrs.get(name, default)):
            return None
        notes = self.article.notes if self.article else ()
        place, context = self.at(node), self.context
        return Prose(typed, place, parse_inline(typed, place, context.report, notes, context.say))

    def _call_note(self, label: str) -> str:
        """The HTML of a footnote's call. The note itself is rendered at its first call."""
        assert self.article
        if label not in self.notes:
            number = len(self.notes) + 1
            # Notes within a table or a box are lettered, and printed at its foot.
            mark = (
                str(number)
                if self.set_apart
                else chr(ord("a") + (number - 1) % 26) * -(-number // 26)
            )
            note, nodes = Text(self.context, self.file, self.article), self.article.notes[label]
            note.most_depth = self.context.grid.depth / 2 - self.context.grid.leading
            html = note.blocks(nodes)
            if run_rounds.CLEAR in html:  # or the note might be divided beside its picture
                html = f'<div class="undivided">{html}</div>'
            self.notes[label] = (mark, Markup(html))
            self.passages += [*wording.of_nodes(nodes), *note.passages]
            self.in_notes += [*exhibits.in_sentences(nodes, self.file), *note.exhibits]
        mark = self.notes[label][0]
        return f'<sup class="call" data-call="{mark if self.set_apart else 0}">{mark}</sup>'

    def blocks(self, nodes: list[Node]) -> str:
        nodes, ends = run_rounds.arranged(self, nodes)
        led = introductions.of_tables(self, nodes)
        waiting = {n for index, found in led.items() for n in range(found.start, index)}

        def rendered(index: int) -> str:
            node = nodes[index]
            render = partial(Text._any_block, node=node, introduction=led.get(index))
            block = registry.BLOCKS.get((node.kind, node.name))
            names_thing = node.kind == "block_directive" and node.name in registry.SHOWN
            may_borrow = names_thing or (block and block.borrows)
            made = withholding.directive(self, node, render) if may_borrow else render(self)
            return introductions.kept(self, nodes, index, made)

        html = ["" if index in waiting else rendered(index) for index in range(len(nodes))]
        for index, found in led.items():  # now it is known what did not float with each table
            for staying in range(found.start, index - len(found.taken)):
                html[staying] = rendered(staying)
        cleared = (run_rounds.CLEAR * (index in ends) + each for index, each in enumerate(html))
        return "".join(cleared) + run_rounds.CLEAR * (len(nodes) in ends)

    def _any_block(self, node: Node, introduction: introductions.Introduction | None) -> str:
        if not _is_display(node):
            return self._block(node)
        make = partial(_display, node=node)
        return self.show(node, partial(introduction.led, make) if introduction else make)

    def show(self, node: Node, make: Maker) -> str:
        """The HTML for a display: a cue if it can float, or else the display itself."""
        if self.set_apart and not run_rounds.side_of(self, node):
            return self.set_apart(node, make)
        # Within a box or a note there is nowhere to float to, and a run-round stays with its text.
        earlier = len(self.exhibits)
        if not (display := make(self)):
            return ""
        self.passages += display.passages
        self._warn_if_placed(node, display)
        trial = next(iter(display.trials(1, self.context.grid.columns)))
        values = plain_values(self.context, node, display) | display.values | trial.values
        values |= display.confined(self.most_depth)
        mark, wanted = f"{node.line}.{earlier}", display.exhibits(trial, None)
        self.exhibits[earlier:] = exhibits.enclosed([*self.exhibits[earlier:], *wanted], mark)
        html = exhibits.marked(mark, self.context.theme.render(display.template, **values))
        wrap = display.values.get("wrap")
        return run_rounds.standing(self, node, wrap, html) if wrap else html

    def _warn_if_placed(self, node: Node, display: Display) -> None:
        """Warn of placing options on a display that cannot float, where they do nothing."""
        where = "within a box, a note, a listing or a house ad"
        hint = "It goes where that does, and is as wide. Move it to the text, or take this out."
        if self.set_apart:
            where, hint = "on what text runs round, within its column", "Take out this, or wrap."
        optional = ["optional"] * display.optional
        warn_ignored(self, node, "page", "column", *optional, where=where, hint=hint)
        width = columns_of(self.box_span, self.columns)
        is_as_wide = width and width == columns_of(display.span, self.columns)
        if display.span not in (None, "1", self.box_span) and not is_as_wide:
            warn_of_placing(self, node, display, "span", where, hint)
        if display.at not in (None, "here", self.box_at):
            warn_of_placing(self, node, display, "at", where, hint)
        if display.photo:
            warn_of_placing(self, node, display, "bleed", where, hint)

    def named(self, node: Node) -> Any:
        """The thing that a directive such as `::map[name]` shows, or None and an error."""
        return self.thing(registry.SHOWN[node.name].key, node.text.strip(), self.at(node))

    def _block(self, node: Node) -> str:
        line = f'data-line="{node.line}"'
        match node.kind:
            case "paragraph":
                return self._paragraph(node, line)
            case "heading":
                return self._heading(node)
            case "bullet_list" | "ordered_list":
                return self._list(node)
            case "quotation":
                return f"<blockquote>{self.blocks(node.children)}</blockquote>"
            case "withheld":
                return self.marked(node, partial(self.blocks, node.children))
            case "rule":
                return '<p class="dinkus" aria-hidden="true"></p>'
            case "listing":
                return f"<pre {line}><code>{escape(node.text.rstrip())}</code></pre>"
        if (block := registry.BLOCKS.get((node.kind, node.name))) and block.html:
            return block.html()(self, node)
        if node.kind == "block_directive" and (kind := registry.SHOWN.get(node.name)) and kind.html:
            if thing := self.named(node):
                return kind.html()(self, node, thing)
            return self.show(node, partial(standins.display, node=node))
        return self._unknown(node)

    def _paragraph(self, node: Node, line: str) -> str:
        if self.context.job.defaults >= 2:
            self.numerals = Numerals.of(plain_text(node.children))
        if node is self.initial:
            html = f'<p class="opening" {line}>{self._opening(node)}</p>'
        else:
            html = f"<p {line}>{self.html(node.children)}</p>"
        self.numerals = None
        return html

    def _unknown(self, node: Node) -> str:
        """Report a directive that no component declares, and print what it holds."""
        known = [name for kind, name in registry.BLOCKS if kind == node.kind]
        if node.kind == "block_directive":
            known[:0] = sorted(registry.SHOWN, key=lambda name: not registry.SHOWN[name].display)
        form = f"::: {node.name}" if node.kind == "container" else f"::{node.name}"
        hint = did_you_mean(node.name, known, f"This version has: {', '.join(known)}.")
        self.context.report.error("unknown-directive", self.at(node), f'there is no "{form}"', hint)
        return self.blocks(node.children)

    def _heading(self, node: Node) -> str:
        level = max(int(node.attrs["level"]), 2)  # the title is the only first-level heading
        marks = (
            f'data-line="{node.line}" data-anchor="{escape(self.context.labels.of(node).anchor)}"'
        )
        if level <= 3 and (self.set_apart or self.is_outlined):
            marks += f' data-outline="{escape(plain_text(node.children))}" data-level="{level}"'
        return f"<h{level} {marks}>{self.html(node.children)}</h{level}>"

    def _list(self, node: Node) -> str:
        """A list, with each marker inside its item's first line so that they stay together."""
        marked = list(_with_markers(node))
        items = []
        for marker, item in marked:
            kind = "marker" if marker else "marker bullet"
            marks = f'class="{kind}" data-role="Lbl" data-line="{item.line}"'
            label = f"<span {marks}>{escape(marker)}</span>"
            wraps, body = run_rounds.split_leading(self.blocks(item.children))
            if (
                item.children
                and (wraps or item.children[0].kind in ("paragraph", "heading"))
                and body[1] in "ph"
            ):
                start, _, rest = body.partition(">")
                body = f"{start}>{label}{rest}"
            else:
                body = f'<p class="bare">{label}\xa0</p>{body}'
            items.append(f'<li><div data-role="LBody">{wraps}{body}</div></li>')
        width = max((len(marker) for marker, _ in marked), default=0)
        tag = "ol" if width else "ul"
        return f'<{tag} style="--marker: {width}">{"".join(items)}</{tag}>'

    def _opening(self, paragraph: Node) -> str:
        """The first letter as a drop cap, and the next few words as a lead-in."""
        first, *others = paragraph.children
        opening = first_text(paragraph, self.context.say)
        assert opening
        cut = 1 if opening.text[0].isupper() else 2
        letter, rest = opening.text[:cut], opening.text[cut:]
        word = "whole" if rest[:1].isspace() else "part"
        initial = f'<span class="drop-cap" data-initial="{word}">{escape(letter)}</span>'
        if first is not opening:
            return initial + self.html([_with_text(first, rest), *others])
        end = rest.find(" ", LEAD_IN)
        lead, rest = (rest[:end], rest[end:]) if end > 0 else (rest, "")
        lead_in = f'<span class="lead-in">{self.words(lead)}</span>'
        return initial + lead_in + self.html([replace(first, text=rest), *others])


def _with_markers(listed: Node) -> Iterator[tuple[str, Node]]:
    """Each item with its number, if any. In `- 1) Move`, the number stands for the bullet."""
    for item in listed.children:
        if listed.kind == "ordered_list":
            yield item.attrs.get("marker", ""), item
        elif [child.kind for child in item.children] == ["ordered_list"]:
            yield from _with_markers(item.children[0])
        else:
            yield own_marker(item)


def _is_display(node: Node) -> bool:
    """Whether the node's component makes a display of it, and not running text."""
    shown = registry.SHOWN.get(node.name) if node.kind == "block_directive" else None
    declared = shown or registry.BLOCKS.get((node.kind, node.name))
    return bool(declared and declared.display)


def _display(text: Text, node: Node) -> Display | None:
    """The display of a node that has one; or in a draft, if that fails, a stand-in."""
    made = None
    if (block := registry.BLOCKS.get((node.kind, node.name))) and block.display:
        made = block.display()(text, node)
    elif (thing := text.named(node)) and (load := registry.SHOWN[node.name].display):
        made = load()(text, node, thing)
    return made or standins.display(text, node)


def plain_values(context: RenderContext, node: Node, display: Display) -> dict[str, object]:
    """The default values for a display's template."""
    label = display.label or context.labels.of(node)
    return {"label": label, "half": None, "full_page": False, "heading": "", "footnotes": []}


def first_text(node: Node, say: Words) -> Node | None:
    """The text that a paragraph opens with, if a drop cap can be made of it."""
    while node.children and node.kind in ("paragraph", "em", "strong"):
        node = node.children[0]
    letter = node.text[1:2] if node.text[:1] in OPENING_QUOTES + say.quotes[::2] else node.text[:1]
    return node if node.kind == "text" and letter.isupper() else None


def _with_text(node: Node, text: str) -> Node:
    if node.kind == "text":
        return replace(node, text=text)
    return replace(node, children=[_with_text(node.children[0], text), *node.children[1:]])


def with_end_mark(html: str) -> str:
    """Add the end mark after the last words, or on its own line if something else comes last."""
    before, closing, after = html.rpartition("</p>")
    if not NO_WORDS.sub("", re.split(r"</h\d>", html)[-1]):  # the last words head a display
        return html
    if not NO_WORDS.sub("", after):
        return f"{before}{END_MARK}{closing}{after}" if closing else html
    return f'{html}<p style="text-align: right; break-before: avoid">{END_MARK}</p>'
