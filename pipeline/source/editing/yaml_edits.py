"""Adds and removes entries of a YAML file, and leaves every other character as it was typed.

No YAML library can keep the looser YAML that editors type here. So each edit is tried on the
text, and stands only if the project's own parser then reads exactly what was meant.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from pipeline.source.context import Source
from pipeline.source.decoding import clean
from pipeline.source.editing import EditableFile, RefusedError
from pipeline.source.yaml_tree import Mapping, Scalar, Sequence, Value, parse_yaml
from pipeline.source.yaml_tree.quoting import QUOTED, comment_start, quote
from pipeline.support.diagnostics import Report

_QUOTED = re.compile(rf"{QUOTED}(?=\s*(?:[,:\]}}#]|\Z))")
_COMMENT = re.compile(r"(?:(?<=\s)#(?!\w)(?! \d)|(?<=\s\s)#(?!\d)|(?<=[\r\n])#)[^\r\n]*")
_LEADING_QUOTE = re.compile(rf"""[^"'#]*?(?<![^\s\[{{,]){QUOTED}""")
Route = tuple[int, ...]  # from the top, by the number of each key or item
Entry = str | dict[str, str]


class FlowCollection(NamedTuple):
    """Where a collection between brackets is in the text, which the tree does not record.

    Its items' spans leave out commas, space and comments.
    """

    start: int
    stop: int
    items: list[tuple[int, int]]
    commas: list[int]
    comments: list[tuple[int, int]]


def flows(text: str, start: int, stop: int) -> Iterator[FlowCollection]:
    """The flow collections that may open between two offsets."""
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


def tree_of(text: str) -> Value | None:
    source = Source("", Report())
    return parse_yaml(clean(text, source), 1, source)


def children(value: Value | None) -> list[Value]:
    if isinstance(value, Mapping):
        return [item for _, item in value.pairs]
    return value.items if isinstance(value, Sequence) else []


def _plain(value: Value | None) -> Any:
    if isinstance(value, Mapping):
        return [[key.text, _plain(item)] for key, item in value.pairs]
    if isinstance(value, Sequence):
        return [_plain(item) for item in value.items]
    return None if value is None or value.broken else value.text.strip()


class YamlEditor:
    """A YAML file and its tree, which each edit replaces together."""

    def __init__(self, editable: EditableFile) -> None:
        self.editable, self.tree = editable, tree_of(editable.text)

    def at(self, route: Route) -> Value:
        value = self.tree
        for step in route:
            value = children(value)[step]
        assert value
        return value

    def remove(self, route: Route, keep_comment: bool) -> str:
        """Remove an item or key. Returns the comment on its first line, unless that is to stay."""
        holder, index = self.at(route[:-1]), route[-1]
        expected, siblings = self._expecting(route[:-1])
        del siblings[index]
        line = holder.pairs[index][0].line if isinstance(holder, Mapping) else self.at(route).line
        attempts = self._without(holder, route, line, keep_comment)
        return self._apply_first_valid(attempts, expected, line)

    def empty(self, route: Route) -> None:
        """Replace a key's one value by an empty list."""
        self._replace(route, [], ["[]"])

    def retype(self, route: Route, name: str) -> None:
        self._replace(route, name, _spellings(name, ""))

    def append(self, route: Route, entry: Entry, comment: str) -> bool:
        """Add an entry to a key's list. Returns whether the comment fitted."""
        held = self.at(route)
        pairs = [list(pair) for pair in entry.items()] if isinstance(entry, dict) else entry
        if not isinstance(held, Sequence):
            own = [held.text.strip()] if isinstance(held, Scalar) and held.text.strip() else []
            lists = (
                f"[{', '.join([*(map(quote, own) if n else own), typed])}]"
                for n, typed in enumerate(_spellings(entry, ""))
            )
            self._replace(route, [*own, pairs], lists)
            return False
        expected, siblings = self._expecting(route)
        siblings.append(pairs)
        return bool(self._apply_first_valid(self._with(held, entry, comment), expected, held.line))

    def _expecting(self, route: Route) -> tuple[Any, Any]:
        """The whole document as plain lists, and the part of that to which a route leads."""
        whole = part = _plain(self.tree)
        for depth, step in enumerate(route):
            part = part[step][1] if isinstance(self.at(route[:depth]), Mapping) else part[step]
        return whole, part

    def _apply_first_valid(
        self, attempts: Iterable[tuple[str, str]], expected: Any, line: int
    ) -> str:
        """Keep the first attempt whose text parses as `expected`, and return its comment."""
        for text, comment in attempts:
            if _plain(tree := tree_of(text)) == expected:
                self.editable, self.tree = self.editable.saying(text), tree
                return comment
        message = f"{self.editable.file}:{line} cannot be edited without changing more than it"
        raise RefusedError(message, 'Write that list with one "- name.md" to a line.')

    def _span(self, line: int) -> tuple[int, int]:
        lines = self.editable.lines
        start = sum(map(len, lines[: line - 1]))
        return start, start + len("".join(lines[line - 1 : line]))

    def _replace(self, route: Route, value: Any, spellings: Iterable[str]) -> None:
        held, text = self.at(route), self.editable.text
        expected, siblings = self._expecting(route[:-1])
        if isinstance(self.at(route[:-1]), Mapping):
            siblings[route[-1]][1] = value
        else:
            siblings[route[-1]] = value
        old = re.escape(held.text.strip()) if isinstance(held, Scalar) else "(?!)"
        typed = re.compile(rf"""(["']?){old}\1""" if old else "(?<=:)")
        places = list(typed.finditer(text, *self._span(held.line)))
        attempts = (
            (text[: place.start()] + " " * (not old) + new + text[place.end() :], "")
            for new in spellings
            for place in places
        )
        self._apply_first_valid(attempts, expected, held.line)

    def _without(
        self, holder: Value, route: Route, line: int, keep_comment: bool
    ) -> Iterator[tuple[str, str]]:
        """Yield each way in which the text might be written without an entry."""
        lines, end = self.editable.lines, self.editable.line_end
        for flow in flows(self.editable.text, *self._span(holder.line)):
            if len(flow.items) == len(children(holder)):
                yield _without_item(self.editable.text, flow, route[-1], end), ""
        own = block(lines, line - 1, isinstance(holder, Sequence))
        comments = [comment_of(lines[index]) for index in own]
        taken = "" if keep_comment else comments.pop(0)
        kept = [indent_of(lines[own.start]) + comment + end for comment in comments if comment]
        lines[own.start : own.stop] = kept
        if len(children(holder)) > 1:
            yield "".join(lines), taken
        elif route[:-1] and isinstance(above := self.at(route[:-2]), Mapping):
            index = above.pairs[route[-2]][0].line - 1
            brackets = ": []" if isinstance(holder, Sequence) else ": {}"
            lines[index] = lines[index].replace(":", brackets, 1)
            yield "".join(lines), taken

    def _with(self, held: Sequence, entry: Entry, comment: str) -> Iterator[tuple[str, str]]:
        """Yield each way in which the text might be written with one more entry."""
        text, lines, end = self.editable.text, self.editable.lines, self.editable.line_end
        for flow in flows(text, *self._span(held.line)):
            if len(flow.items) == len(held.items):
                for typed in _spellings(entry, text[flow.start : flow.stop]):
                    yield _with_item(text, flow, typed, end), ""
        own = block(lines, held.items[-1].line - 1, True) if held.items else None
        if not own or not (dash := re.match(r"[ \t]*-[ \t]*", lines[own.start])):
            return
        lead = dash[0] if dash[0][-1].isspace() else f"{dash[0]} "
        others = "".join(lines[held.line - 1 : own.stop])
        before, after = "".join(lines[: own.stop]), "".join(lines[own.stop :])
        is_open = not before.endswith(("\r", "\n"))
        for typed in _spellings(entry, others):
            rows = [typed]
            if isinstance(entry, dict) and not re.search(r"-\s+\{", others):
                rows = [f"{key}: {value}" for key, value in entry.items()]
                rows[0] = typed[1:].removesuffix("".join(f", {row}" for row in rows[1:]) + "}")
            rows[0] += f"  {comment}" if comment else ""
            added = lead + (end + lead.replace("-", " ")).join(rows)
            yield before + (end + added if is_open else added + end) + after, comment


def _spellings(entry: Entry, others: str) -> Iterator[str]:
    """Ways to type an entry: quoted as the last article is, then in quotes that always serve."""
    name = entry if isinstance(entry, str) else entry["file"]
    usual = "".join(re.findall(r"""\.md(["']?)""", others)[-1:])
    for typed in (usual + name + usual, quote(name)):
        if isinstance(entry, dict):
            pairs = (entry | {"file": typed}).items()
            typed = "{" + ", ".join(f"{key}: {value}" for key, value in pairs) + "}"
        yield typed


def _line_start(text: str, at: int) -> int:
    return max(text.rfind("\n", 0, at), text.rfind("\r", 0, at)) + 1


def _without_item(text: str, flow: FlowCollection, index: int, end: str) -> str:
    start, stop = flow.items[index]
    comments = "".join(f"{text[a:b]}{end}" for a, b in flow.comments if start < a < stop)
    before, after = text[:start], text[stop:]
    if index < len(flow.commas):
        after = (text[stop : flow.commas[index]] + text[flow.commas[index] + 1 :]).lstrip(" \t")
    elif index:
        before = text[: flow.commas[-1]] + text[flow.commas[-1] + 1 : start]
    row = _line_start(before, len(before))
    if comments:
        indent = indent_of(before[row:]) + "  "
        return f"{before} {comments.replace(end, end + indent)}{after}"
    if not before[row:].strip():
        is_alone = after.startswith(end)
        return before[:row] + after.removeprefix(end) if is_alone else before + after.lstrip(" ")
    if after.startswith("#"):
        return f"{before.rstrip(' ')}  {after}"
    is_last = after.startswith(end) or (index and index >= len(flow.commas))
    return (before.rstrip(" ") if is_last else before) + after


def _with_item(text: str, flow: FlowCollection, typed: str, end: str) -> str:
    if not flow.items:
        return text[: flow.start + 1] + typed + text[flow.start + 1 :]
    start, stop = flow.items[-1]
    indent = text[_line_start(text, start) : start]
    rest = re.compile(r"[^\r\n]*").match(text, stop)
    assert rest
    if indent.strip() or flow.stop <= rest.end():
        gap = end + indent if not indent.strip() else " "
        return f"{text[:stop]},{gap}{typed}{text[stop:]}"
    old, new = ("", ",") if len(flow.commas) == len(flow.items) else (",", "")
    return f"{text[:stop]}{old}{rest[0]}{end}{indent}{typed}{new}{text[rest.end() :]}"
