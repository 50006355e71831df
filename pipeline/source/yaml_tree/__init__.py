"""Parses YAML into a tree whose scalars are the text that was typed, each with its line.

The text is first quoted (see quoting.py). The tree is then built from PyYAML's events, within
limits. After a syntax error the top-level entry that holds it is blanked and the rest parsed again,
so that one run reports every fault.

A collection's `typed` holds its own characters where it may be prose that only looks like one, such
as `[8.3]` or `- Special: the Russian front`. The model knows which was wanted.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import yaml

from pipeline.source.context import Source, excerpt
from pipeline.source.yaml_tree.quoting import BROKEN, Quoter

MAX_DEPTH = 40
MAX_REPEATED = 200_000  # values that aliases may add to a file; ten characters count as one
MAX_MARKS = 150_000  # line ends, commas and opening brackets, each of which may start a value
_MAX_SYNTAX_ERRORS = 20
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


@dataclass(slots=True)
class Scalar:
    line: int
    text: str  # keeps the line ends of the source, so that prose knows its lines
    comment: str = ""  # a comment so close behind the text that it may be part of it
    broken: bool = False  # stands for a value whose error has been reported
    tight: bool = False  # follows a comma with no space, as the 200 of [Armor, 1,200] does


@dataclass(slots=True)
class Sequence:
    line: int
    items: list["Value"] = field(default_factory=list)
    typed: str = ""


@dataclass(slots=True)
class Mapping:
    line: int
    pairs: list[tuple[Scalar, "Value"]] = field(default_factory=list)
    typed: str = ""


Value = Scalar | Sequence | Mapping


@dataclass
class _MalformedError(Exception):
    index: int
    code: str
    message: str
    hint: str


def _too_deep(index: int) -> _MalformedError:
    message = f"lists and mappings may nest {MAX_DEPTH} deep at most"
    return _MalformedError(index, "too-deep", message, "Check the brackets and indentation.")


def parse_yaml(text: str, first_line: int, source: Source) -> Value | None:
    """Parse a document. A top-level key that cannot be parsed is reported, and marked as broken."""
    if sum(map(text.count, "\n,[{")) + text.count("- -") > MAX_MARKS:
        message = f"YAML may have {MAX_MARKS:,} lines and values at most"
        source.error("too-large", first_line, message, "Put long lists in a spreadsheet.")
        return None
    quoter = Quoter(text.split("\n"), first_line, source)
    quoter.run()
    for _ in range(_MAX_SYNTAX_ERRORS):
        try:
            return _TreeBuilder(quoter).document()
        except _MalformedError as error:
            source.error(error.code, first_line + error.index, error.message, error.hint)
            if error.code == "yaml-aliases" or not _blank_entry(quoter.lines, error.index):
                break
    return None


def _blank_entry(lines: list[str], index: int) -> bool:
    """Blanks the top-level entry that holds a line. False if that changes nothing."""
    margin = next((len(line) - len(line.lstrip()) for line in lines if line), 0)
    starts = [n for n, line in enumerate(lines) if line[: margin + 1].strip() not in ("", "-")]
    start = max((n for n in starts if n <= index), default=0)
    end = min((n for n in starts if n > index), default=len(lines))
    key, colon, _ = lines[start].partition('": ')
    is_key = colon and key.startswith(" " * margin + '"')
    blanked = [key + colon + BROKEN if is_key else "", *[""] * (end - start - 1)]
    changed = lines[start:end] != blanked
    lines[start:end] = blanked
    return changed


@dataclass
class _TreeBuilder:
    quoter: Quoter
    _anchors: dict[str, tuple[Value, int]] = field(default_factory=dict)
    _size: int = 0
    _repeated: int = 0

    def document(self) -> Value:
        self._events: Iterator[yaml.Event] = yaml.parse("\n".join(self.quoter.lines), _LOADER)
        document: Value = Mapping(self.quoter.first_line)
        try:
            for event in self._events:
                if isinstance(event, yaml.NodeEvent):
                    document = self._value(event, 0, in_flow=False)
        except yaml.YAMLError as error:
            raise self._syntax_error(error) from None
        return document

    def _value(self, event: yaml.Event, depth: int, in_flow: bool) -> Value:
        index = event.start_mark.line if event.start_mark else 0
        line = self.quoter.first_line + index
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event.anchor or "", index)
        if depth > MAX_DEPTH:
            raise _too_deep(index)
        size_before = self._size
        self._size += 1
        value: Value
        if isinstance(event, yaml.ScalarEvent):
            self._size += len(event.value) // 10
            comment = self.quoter.comments.get(index, "")
            line += event.tag == "!block"
            value = Scalar(
                line, event.value, comment, event.tag == "!broken", event.tag == "!tight"
            )
        else:
            flow = bool(getattr(event, "flow_style", False))
            children = []
            while not isinstance(child := next(self._events), yaml.CollectionEndEvent):
                children.append(self._value(child, depth + 1, flow))
            typed = self.quoter.typed_flows.get(index, "") if flow and not in_flow else ""
            if isinstance(event, yaml.SequenceStartEvent):
                value = Sequence(line, children, typed)
            else:
                if not flow and len(children) == 2 and children[1].line == line:
                    typed = self.quoter.typed_pairs.get(index, "")
                value = Mapping(line, self._pairs(children, flow), typed)
        if anchor := getattr(event, "anchor", None):
            self._anchors[anchor] = (value, self._size - size_before)
        return value

    def _alias(self, name: str, index: int) -> Value:
        hint = "Write the value out in full."
        if name not in self._anchors:
            raise _MalformedError(index, "yaml-alias", f"*{name} repeats itself or nothing", hint)
        value, size = self._anchors[name]
        self._size += size
        self._repeated += size
        if self._repeated > MAX_REPEATED:
            message = f"aliases may repeat {MAX_REPEATED:,} values at most"
            raise _MalformedError(index, "yaml-aliases", message, hint)
        return value

    def _pairs(self, children: list[Value], flow: bool) -> list[tuple[Scalar, Value]]:
        source = self.quoter.source
        pairs: dict[str, tuple[Scalar, Value]] = {}
        merged: list[tuple[Scalar, Value]] = []
        for key, value in zip(children[::2], children[1::2], strict=True):
            if not isinstance(key, Scalar):
                hint = "Put the text in quotes."
                source.error("yaml-syntax", key.line, "a key cannot be a list or mapping", hint)
            elif key.text == "<<":
                for base in value.items if isinstance(value, Sequence) else [value]:
                    if isinstance(base, Mapping):
                        merged += base.pairs
                    else:
                        hint = "Write <<: *name, where &name marks a mapping."
                        source.error("yaml-syntax", key.line, '"<<" needs a mapping', hint)
            elif isinstance(value, Scalar) and value.broken and flow:
                message = f'"{excerpt(key.text)}" has no value: between {{ }} a comma ends the text'
                before = list(pairs.values())[-1][1] if pairs else None
                whole = f"{before.text}, {key.text}" if isinstance(before, Scalar) else key.text
                source.error("yaml-comma", key.line, message, f'Quote it: "{excerpt(whole)}"')
            elif key.text in pairs:
                report_twice(pairs[key.text][0], key, source)
            else:
                pairs[key.text] = (replace(key, comment=""), value)
        for key, value in merged:
            pairs.setdefault(key.text, (key, value))
        return list(pairs.values())

    def _syntax_error(self, error: yaml.YAMLError) -> _MalformedError:
        lines = self.quoter.lines
        mark = getattr(error, "problem_mark", None)
        if "simple key" in (getattr(error, "context", None) or ""):
            mark = getattr(error, "context_mark", None)
        index = min(mark.line if mark else 0, len(lines) - 1)
        first = next((n for n, line in enumerate(lines) if line), 0)
        if lines[first].endswith('"') and '": ' not in lines[first] and "- " not in lines[first]:
            index = first  # a line of bare text was taken for the whole document
        while index and not lines[index]:
            index -= 1
        if "depth" in (getattr(error, "problem", None) or ""):
            return _too_deep(index)  # libyaml looked ahead, and met its own limit first
        if self.quoter.near_tab(index):
            message, hint = "a tab puts this line out of step with its group", "Indent with spaces."
        else:
            message = "this line does not fit the YAML around it"
            hint = (
                'Write "key: value", lined up with the other keys of its group. Put text with '
                'brackets in quotes, and long text on indented lines under "key: |".'
            )
        return _MalformedError(index, "yaml-syntax", message, hint)


def report_twice(first: Scalar, second: Scalar, source: Source) -> None:
    message = f'"{excerpt(second.text)}" is given twice, on lines {first.line} and {second.line}'
    source.error("duplicate-key", second.line, message, "Keep one of them.")
