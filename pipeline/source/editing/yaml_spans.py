"""Where the items of a YAML collection stand in its text, which the tree does not record."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pipeline.source.yaml_tree.flow import QUOTED, comment_start

_QUOTED = re.compile(rf"{QUOTED}(?=\s*(?:[,:\]}}#]|\Z))")
_COMMENT = re.compile(r"(?:(?<=\s)#(?!\w)(?! \d)|(?<=\s\s)#(?!\d)|(?<=[\r\n])#)[^\r\n]*")
_LEADING_QUOTE = re.compile(rf"""[^"'#]*?(?<![^\s\[{{,]){QUOTED}""")


class FlowCollection(NamedTuple):
    """A collection between brackets. Its items' spans leave out commas, space and comments."""

    start: int
    stop: int
    items: list[tuple[int, int]]
    commas: list[int]
    comments: list[tuple[int, int]]


def flows(text: str, start: int, stop: int) -> Iterator[FlowCollection]:
    """Those that may open between two offsets."""
    for bracket in re.compile(r"[\[{]").finditer(text, start, stop):
        if flow := _flow(text, bracket.start()):
            yield flow


def _flow(text: str, start: int) -> FlowCollection | None:
    items: list[tuple[int, int]] = []
    commas: list[int] = []
    comments: list[tuple[int, int]] = []
    depth, at, first, last = 0, start + 1, None, start
    while at < len(text):
        char, end = text[at], at + 1
        if comment := _COMMENT.match(text, at):
            comments.append(comment.span())
            end = comment.end()
        elif not depth and char in ",]}":
            if first is not None or char == ",":
                items.append((at, at) if first is None else (first, last + 1))
            if char != ",":
                return FlowCollection(start, end, items, commas, comments)
            commas.append(at)
            first, last = None, at
        elif not char.isspace():
            if text[last] in "[{,:" and (quoted := _QUOTED.match(text, at)):
                end = quoted.end()
            depth += (char in "[{") - (char in "]}")
            first, last = at if first is None else first, end - 1
        at = end
    return None


def indent_of(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t"))]


def comment_of(line: str) -> str:
    line = line.rstrip()
    if line.lstrip().startswith("#"):
        return line.lstrip()
    at = 0
    while quoted := _LEADING_QUOTE.match(line, at):
        at = quoted.end()
    rest = line[at:]
    after_a_name = re.search(r"(?:\.[A-Za-z]+|[\]}]|^)[ \t]+(#)(?!.*\.[A-Za-z]+$)", rest)
    return rest[
        min(comment_start(rest), after_a_name.start(1) if after_a_name else len(rest)) :
    ].strip()


def block(lines: list[str], index: int, is_item: bool) -> range:
    """The lines of the item or key whose value starts on a line, less any comments that follow."""
    while is_item and index and not lines[index].lstrip().startswith("-"):
        index -= 1
    margin, stop = _width(lines[index]), index + 1
    for below in range(index + 1, len(lines)):
        if (content := lines[below].strip()) and not content.startswith("#"):
            if _width(lines[below]) <= margin and not content.startswith(("]", "}")):
                break
            stop = below + 1
    return range(index, stop)


def _width(line: str) -> int:
    return len(indent_of(line).expandtabs(2))
