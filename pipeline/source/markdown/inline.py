"""Reads inline Markdown into nodes, with quotes curled and each `:todo` reported and taken out."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from markdown_it.token import Token

from pipeline.components import registry
from pipeline.source.context import Source, excerpt
from pipeline.source.markdown.inline_rules import (
    PlacedState,
    image_file,
    image_label,
    inline_parser,
)
from pipeline.source.markdown.syntax import OPTIONS_HINT, paragraph_fits, read_options
from pipeline.source.markdown.typography import curl_quotes, set_dashes
from pipeline.source.prose import InlineKind, Node, plain_text
from pipeline.source.words import ENGLISH, Words
from pipeline.support.diagnostics import Place, Report, did_you_mean

MAX_DEPTH = 20

_PAIRS: dict[str, InlineKind] = {"em": "em", "strong": "strong", "s": "strike", "link": "link"}
_TAGS: dict[str, InlineKind] = {
    "sub": "sub",
    "sup": "sup",
    "u": "underline",
    "b": "strong",
    "strong": "strong",
    "i": "em",
    "em": "em",
    "del": "strike",
}
_MARKUP = re.compile(r"[\n*_~`\[<&\\]")
_BAD_OPTIONS = re.compile(r"\{\s?[\w-]{1,40} ?=")
_SPACES = re.compile(r"[\t\n][ \t\n]*| [ \t\n]+")  # any but a lone space
# A size, as some editors write it, or a web address's query.
_AFTER_NAME = re.compile(r"(?P<ending>\.[A-Za-z]{3,4})(?P<extra> +=[\d%]*x?[\d%]*|\?\w+=[^./]*)$")
_EXACT = "exact"  # the passing name of text that was escaped, and so is set as typed
TODO = "todo"
LONGEST = 300  # characters
CLOSING = tuple(" .,;:!?)]")


@dataclass
class LinkDefinitions:
    """A file's `[label]: target` lines, and which of them have been used."""

    links: dict[str, Any] = field(default_factory=dict)
    pictures: dict[str, Any] = field(default_factory=dict)
    used: set[str] = field(default_factory=set)


def parse_inline(
    text: str, place: Place, report: Report, notes: Collection[str] = (), words: Words = ENGLISH
) -> list[Node]:
    """Read an option's value or a table's caption. `notes` are the footnotes that it may call."""
    return read_inline(text, place.line, Source(place.file, report, notes=notes, words=words))


def read_inline(
    text: str, line: int, source: Source, definitions: LinkDefinitions | None = None
) -> list[Node]:
    line += text.count("\n", 0, len(text) - len(text.lstrip()))
    text = text.strip() if paragraph_fits(text, line, source) else "…"
    if _MARKUP.search(text):
        nodes = _InlineBuilder(text, line, source, definitions or LinkDefinitions()).build()
        close_up(_leaves(nodes))
    else:
        nodes = [Node("text", line, text=text)]
    _apply_typography(nodes, source.words)
    return _merged(nodes)


def read_image(
    found: re.Match[str], line: int, source: Source, definitions: LinkDefinitions
) -> Node:
    """Read an image as a figure node, whose children are its caption."""
    name = image_file(found, definitions.pictures) or ""
    if extra := _AFTER_NAME.search(name):
        name = name[: extra.end("ending")]
        message = f'"{excerpt(extra["extra"])}" after the name of the file is passed over'
        source.warning("foreign-markup", line, message, "Take it out. For a size, add {width=50%}.")
    title = (found["title"] or "")[1:-1].replace('\\"', '"')
    if found["src"] is None:
        definitions.used.add(image_label(found))
        title = definitions.pictures[image_label(found)]["title"]
    alt = read_inline(found["argument"], line, source, definitions)
    attrs = {"alt": plain_text(alt)} | read_options(found["options"], line, source)
    if attrs.pop("src", None) is not None:
        source.error("bad-option", line, '"src" is not an option', "Name the file between ( ).")
    if asset := source.find(name, line) or source.absent(name, line):
        attrs["src"] = asset.file
    caption = read_inline(title, line, source, definitions) if title else alt
    return Node("figure", line, caption, attrs=attrs)


class _InlineBuilder:
    def __init__(self, text: str, line: int, source: Source, definitions: LinkDefinitions) -> None:
        self.text, self.source, self.definitions = text, source, definitions
        self.first_line = self.line = line
        self.line_ends = [found.start() for found in re.finditer("\n", text)]
        # Each open node, with its HTML tag as typed if that is what opened it.
        self.open: list[tuple[Node, str]] = [(Node("text", line), "")]
        self.too_deep = 0

    def build(self) -> list[Node]:
        parser = inline_parser()
        env = {"references": self.definitions.links, "pictures": self.definitions.pictures}
        state = PlacedState(self.text, parser, env, [])
        parser.inline.tokenize(state)
        for rule in parser.inline.ruler2.getRules(""):
            rule(state)
        for token in state.tokens:
            if token.type != "text" and "at" in token.meta:
                self._move_to(token.meta["at"])
            self._token(token)
        self._abandon_tags()
        return self.open[0][0].children

    def _token(self, token: Token) -> None:
        pair, _, side = token.type.rpartition("_")
        if pair in _PAIRS and side == "open":
            attrs = {key: str(value) for key, value in token.attrs.items()}
            self.definitions.used.add(token.meta.get("label", ""))
            self._open(Node(_PAIRS[pair], self.line, attrs=attrs), "")
        elif pair in _PAIRS and self.too_deep:
            self.too_deep -= 1
        elif pair in _PAIRS:
            self._abandon_tags()
            self.open.pop()
        elif token.type in ("softbreak", "hardbreak"):
            self._add("text", " ") if token.type == "softbreak" else self._add("break")
            self.line += 1
        elif token.type == "code_inline":
            self._add("code", token.content)
        elif token.type == "open_comment":
            hint = 'End it with "-->". One of several paragraphs must begin on a line of its own.'
            self.source.warning("open-comment", self.line, "the comment is never closed", hint)
            self._add("text", "<!--").name = _EXACT
        elif token.type == "open_formula":
            hint = r'End it with "]". For a bracket with no partner, write \lbrack or \rbrack.'
            self.source.error("bad-formula", self.line, '":math[" is never closed', hint)
            self._add("text", token.meta["found"][0])
        elif found := token.meta.get("found"):
            own = {"tag": self._tag, "note_call": self._call, "image": self._image}
            own.get(token.type, self._directive)(found)
            self._move_to(found.end())
        elif token.type != "comment":
            self._add("text", token.content).name = _EXACT if token.type == "text_special" else ""

    def _tag(self, found: re.Match[str]) -> None:
        kind = _TAGS.get(found["name"].lower())
        node, typed = self.open[-1]
        if kind is None:
            self._add("break")
        elif not found["closing"] and len(self.open) <= MAX_DEPTH:
            self._open(Node(kind, self.line), found[0])
        elif found["closing"] and typed and node.kind == kind and not self.too_deep:
            self.open.pop()
        else:
            self._unpaired(found[0], self.line)

    def _abandon_tags(self) -> None:
        while self.open[-1][1]:
            node, typed = self.open.pop()
            siblings = self.open[-1][0].children
            siblings.pop()
            self._unpaired(typed, node.line)
            siblings += node.children

    def _unpaired(self, typed: str, line: int) -> None:
        hint = "Open and close it within one paragraph, or write \\< to print it with no warning."
        self.source.warning("unpaired-tag", line, f"{typed} has no partner, so it prints", hint)
        self._add("text", typed).line = line

    def _call(self, found: re.Match[str]) -> None:
        label = found["label"]
        if label in self.source.notes:
            self.source.called.add(label)
            self._add("note_call", label)
            return
        hint = f'Define it in the article as "{found[0]}: ...". A footnote cannot call another.'
        message = f"{excerpt(found[0])} is not a footnote that can be called here, so it prints"
        hint = did_you_mean(label, self.source.notes, hint)
        self.source.warning("unknown-note", self.line, message, hint)
        self._add("text", found[0])

    def _image(self, found: re.Match[str]) -> None:
        figure = read_image(found, self.line, self.source, self.definitions)
        self._add("image").attrs = figure.attrs
        if found["title"]:
            message = "a picture within a sentence has no caption"
            hint = "Put it on a line of its own to make it a figure."
            self.source.warning("image-caption", self.line, message, hint)
        self._check_options(found)

    def _directive(self, found: re.Match[str]) -> None:
        if self.text.endswith(":", 0, found.start()):
            message = f'":{excerpt(found[0])}" must be on a line of its own'
            hint = "Move it, or write one colon for a directive within a sentence."
            self.source.error("bad-directive", self.line, message, hint)
            self._add("text", found[0])
            return
        if found["name"].lower() == TODO:
            report_todo(found["argument"], self.line, self.source)
            self._add("text").name = TODO
            return
        node = self._add("inline_directive", " ".join(found["argument"].split()))
        node.name = found["name"]
        node.attrs = read_options(found["options"], self.line, self.source)
        if (phrase := registry.PHRASES.get(node.name)) and phrase.plain:
            node.text = found["argument"]
            node.children = [Node("text", self.line, text=phrase.plain(node.text))]
        else:
            node.children = read_inline(found["argument"], self.line, self.source, self.definitions)
        self._check_options(found)

    def _check_options(self, found: re.Match[str]) -> None:
        if _BAD_OPTIONS.match(self.text, found.end()):
            self.source.error("bad-option", self.line, "the options cannot be read", OPTIONS_HINT)

    def _open(self, node: Node, typed: str) -> None:
        if len(self.open) > MAX_DEPTH:
            self.too_deep += 1
            if self.too_deep == 1:
                message = f"emphasis may nest {MAX_DEPTH} deep at most"
                self.source.error("too-deep", self.line, message, "Write \\* to print a star.")
        else:
            self.open[-1][0].children.append(node)
            self.open.append((node, typed))

    def _add(self, kind: InlineKind, text: str = "") -> Node:
        node = Node(kind, self.line, text=text)
        self.open[-1][0].children.append(node)
        return node

    def _move_to(self, offset: int) -> None:
        self.line = self.first_line + bisect_left(self.line_ends, offset)


def _leaves(nodes: list[Node]) -> list[Node]:
    return [
        leaf
        for node in nodes
        for leaf in (
            _leaves(node.children) if node.children and node.kind != "inline_directive" else [node]
        )
    ]


def _apply_typography(nodes: list[Node], words: Words) -> None:
    """Set dashes and curl quotes.

    Quotes pair across emphasis, so the leaves are joined, curled as one text and cut apart again. A
    leaf that must not change takes part as neutral characters.
    """
    leaves = _leaves(nodes)
    pieces = []
    for leaf in leaves:
        if leaf.kind != "text":
            pieces.append({"break": " ", "note_call": "."}.get(leaf.kind, "x"))
        elif leaf.name == _EXACT:
            pieces.append(re.sub("[\"']", "x", leaf.text))
        else:
            leaf.text = set_dashes(leaf.text)
            pieces.append(leaf.text)
    whole = "".join(pieces)
    if '"' not in whole and "'" not in whole:
        return
    curled, start = curl_quotes(whole, words), 0
    for leaf, piece in zip(leaves, pieces, strict=True):
        if leaf.kind == "text" and leaf.name != _EXACT:
            leaf.text = curled[start : start + len(piece)]
        start += len(piece)


def _merged(nodes: list[Node]) -> list[Node]:
    """Join neighbouring text nodes, and normalise their spaces."""
    merged: list[Node] = []
    run: list[Node] = []
    for node in [*nodes, None]:
        if node is not None and node.kind == "text":
            run += [node] if node.text else []
            continue
        if run:
            text = "".join([piece.text for piece in run])
            text = _SPACES.sub(" ", text) if "  " in text or not text.isprintable() else text
            merged.append(Node("text", run[0].line, text=unicodedata.normalize("NFC", text)))
            run = []
        if node is not None:
            node.children = _merged(node.children)
            merged.append(node)
    return merged


def report_todo(text: str, line: int, source: Source) -> None:
    """Warn of a `:todo[...]`. It is never printed, and takes no space in any edition."""
    message = f"to do: {excerpt(text, LONGEST) or 'this'}"
    source.warning(TODO, line, message, "See to it, then take out the :todo.")


def close_up(leaves: list[Node]) -> None:
    """Take out the space that set each todo off from its sentence."""
    before: list[Node] = []
    pending = False
    for leaf in leaves:
        if leaf.kind == "text" and leaf.name == TODO:
            leaf.name, pending = "", True
            continue
        if pending and leaf.kind == "text":
            if not before:
                leaf.text = leaf.text.lstrip(" ")
            elif leaf.text.startswith(CLOSING):
                _trim(before)
        if leaf.kind != "text" or leaf.text:
            before.append(leaf)
            pending = pending and leaf.kind == "text" and not leaf.text.strip(" ")
    if pending:
        _trim(before)


def _trim(leaves: list[Node]) -> None:
    while leaves and leaves[-1].kind == "text":
        leaves[-1].text = leaves[-1].text.rstrip(" ")
        if leaves[-1].text:
            return
        leaves.pop()
