"""The inline parser: CommonMark's rules, with ours added or put in their place."""

import re
from functools import cache
from typing import Literal

from markdown_it import MarkdownIt
from markdown_it.common.utils import normalizeReference
from markdown_it.rules_inline import StateInline, emphasis
from markdown_it.token import Token

from pipeline.source.markdown.syntax import ARGUMENT, IMAGE, OPTIONS, is_link

# A todo must never print, so it is known in capitals and straight after a word too.
_NAME = r"(?i:todo)(?=\[)|(?<![^\W_]:)[a-z][a-z0-9-]*+"
_DIRECTIVE = re.compile(rf":(?P<name>{_NAME}){ARGUMENT}{OPTIONS}?")
_OPEN_FORMULA = re.compile(r":math\[")
_NOTE_CALL = re.compile(r"\[\^(?P<label>[^\s\[\]]++)\]")
_TAG = re.compile(r"<(?P<closing>/?)(?P<name>br|sub|sup|u|b|i|del|em|strong) ?/?>", re.IGNORECASE)
_STARS = re.compile(r"\*+")


# A formula's brackets pair off, except those of an interval such as [0, 1) or (0, 1].
_HALF_OPEN = r"\[[^][(),]{1,40}+,[^][(),]{1,40}+\)|\([^][(),]{1,40}+,[^][(),]{1,40}+\]"
_LONE = r"\\(?:left|right)[][]|\\[\s\S]|\{[][]\}"


def _latex(depth: int) -> str:
    nested = rf"|\[{_latex(depth - 1)}\]" if depth else ""
    return rf"(?>{_LONE}|{_HALF_OPEN}|[^][\\]{nested})*+"


FORMULA = rf":(?P<name>math)\[(?P<argument>{_latex(6)})\]"
_FORMULA = rf"{FORMULA}{OPTIONS}?"  # compiled only if one is met


class Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return is_link(url)

    def normalizeLink(self, url: str) -> str:
        return super().normalizeLink(url) if ":" in url else url


class PlacedState(StateInline):
    """Notes the offset at which each token was met, which markdown-it does not."""

    def push(self, ttype: str, tag: str, nesting: Literal[-1, 0, 1]) -> Token:
        token = super().push(ttype, tag, nesting)
        token.meta["at"] = self.pos
        return token


def _take(state: StateInline, silent: bool, kind: str, found: re.Match[str] | None) -> bool:
    if found is None:
        return False
    if not silent:
        state.push(kind, "", 0).meta["found"] = found
    state.pos = found.end()
    return True


def _directive(state: StateInline, silent: bool) -> bool:
    # Unlike the others, a formula may come straight after a letter or a digit.
    if opening := _OPEN_FORMULA.match(state.src, state.pos, state.posMax):
        found = re.compile(_FORMULA).match(state.src, state.pos, state.posMax)
        return _take(state, silent, "directive" if found else "open_formula", found or opening)
    return _take(state, silent, "directive", _DIRECTIVE.match(state.src, state.pos, state.posMax))


def _note_call(state: StateInline, silent: bool) -> bool:
    # Skipped whole in a look-ahead, it would pass for a link within a link's text.
    found = None if silent else _NOTE_CALL.match(state.src, state.pos, state.posMax)
    return _take(state, silent, "note_call", found)


def _image(state: StateInline, silent: bool) -> bool:
    found = IMAGE.match(state.src, state.pos, state.posMax)
    if found is None or image_file(found, state.env.get("pictures", {})) is None:
        return False
    return _take(state, silent, "image", found)


def image_file(found: re.Match[str], pictures: dict[str, dict[str, str]]) -> str | None:
    """The file that an image names, or None for prose such as `Fire![8.3](a)`."""
    if found["src"] is None:
        return pictures.get(image_label(found), {}).get("href")
    follows_word = found.string[found.start() - 1 : found.start()].isalnum()
    return None if follows_word and "." not in found["src"] else found["src"].strip("<> ")


def image_label(found: re.Match[str]) -> str:
    return normalizeReference(found["label"] or found["argument"])


def _html(state: StateInline, silent: bool) -> bool:
    if not state.src.startswith("<!--", state.pos):
        return _take(state, silent, "tag", _TAG.match(state.src, state.pos, state.posMax))
    if "last_comment_end" not in state.env:
        state.env["last_comment_end"] = state.src.rfind("-->")
    end = -1
    if state.env["last_comment_end"] > state.pos:
        end = state.src.find("-->", state.pos + 2, state.posMax)
    if not silent:
        state.push("comment" if end >= 0 else "open_comment", "", 0)
    state.pos = end + 3 if end >= 0 else state.pos + 4
    return True


def _emphasis(state: StateInline, silent: bool) -> bool:
    """CommonMark's emphasis, except for a star that multiplies or marks a number for a note."""
    stars = _STARS.match(state.src, state.pos, state.posMax)
    if silent or stars is None:
        return emphasis.tokenize(state, silent)
    before = state.src[state.pos - 1 : state.pos]
    after = state.src[stars.end() : stars.end() + 1]
    multiplies = (before.isalnum() or before == ")") and (after.isdigit() or after == "(")
    emphasis.tokenize(state, silent)
    for delimiter in state.delimiters[-len(stars[0]) :]:
        if before + after in ("()", "[]", '""', "''"):
            delimiter.open = delimiter.close = False
        elif multiplies or before.isdigit():
            delimiter.open = False
            delimiter.close = delimiter.close and not (before.isdigit() and after.isdigit())
    return True


@cache
def inline_parser() -> MarkdownIt:
    parser = Parser("commonmark", {"store_labels": True}).enable("strikethrough")
    rules = parser.inline.ruler
    rules.at("emphasis", _emphasis)
    rules.at("image", _image)
    rules.at("html_inline", _html)
    rules.before("link", "note_call", _note_call)
    rules.push("directive", _directive)
    return parser
