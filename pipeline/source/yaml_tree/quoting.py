"""Quotes what the author left bare, so that YAML takes it as the text that was typed.

YAML gives a meaning to `: `, ` #` and a leading `* & ! > [ '`, all of which turn up in titles.
This pass decides where each value ends and quotes it. Every line keeps its number.
"""

import re
from dataclasses import dataclass, field

from pipeline.source.context import Source, excerpt

BROKEN = '!broken ""'  # in place of a value that is missing or cannot be parsed
QUOTED = r"""(?:"(?>[^"\\]|\\[\s\S])*+"|'(?>[^']|'')*+')"""
_LEAD = re.compile(r" *(?:-(?:\s+|$))*")
_KEY = re.compile(rf"""({QUOTED}|(?:[^\s\[{{"'#]|'(?!.*')).{{0,200}}?)\s?\s?:(?:\s+|$)""")
_TIGHT_KEY = re.compile(r"([A-Za-z][a-z_]+):(?!//)")
_LIKE_KEY = re.compile(r" *[A-Za-z][a-z_-]*:(?:\s|$)")
_LIKE_ENTRY = re.compile(r""" *(?:-\s|[^\s#"'\[{][^,\[{]*:(?:\s|$))""")
_WRAPPING = re.compile(r"---|\.\.\.|%YAML .*|```(?:ya?ml)?")
_BLOCK = re.compile(r"[|>]([+-]?)([1-9]?)([+-]?)(?:\s+#(?!\d).*)?")
_WHOLE_QUOTED = re.compile(rf"({QUOTED})[ \t]*(?:[ \t]#(?!\d).*)?(?:\n\s*#.*)*\s*")
_PROPERTY = re.compile(r"(?:&([\w-]+)|!!(?:str|int|float|bool|seq|map))(?:\s+|$)")
_ALIAS = re.compile(r"\*([\w-]+)(?=[ \t]*(?:$|[,\]}])|[ \t]+#)", re.MULTILINE)

# "Contest #116" and "Contest # 116" are text; "48 # wanted" and "48  #wanted" end in comments.
_COMMENT = re.compile(r"[ \t]#(?:(?=\s|$|#)(?! \d)|(?<=[ \t]{2}#)(?!\d))")
_SOUND_ESCAPES = re.compile(
    r'(?>[^\\]|\\[nt"\\/ \n]|\\x[2-6a-fA-F][0-9a-fA-F]'
    r"|\\u(?![dD][89a-fA-F]|00[0189]|(?i:fff))[0-9a-fA-F]{4})*+"
)
_WINDOWS_PATH = re.compile(r'"[^\\]*+\\[^\\"ux].*\.[A-Za-z]{2,4}"')
_GAP = re.compile(r"(?>\s+|(?<=\s)#(?!\w).*|(?<=\s\s)#(?!\d).*)*+")
_QUOTED_ITEM = re.compile(rf"{QUOTED}(?=\s*(?:[,:\]}}]|#|\Z))")
_ANCHOR = re.compile(r"&([\w-]+)\s+")
_MARK = re.compile(r"[,\[\]{}]|:(?=\s|[,\]}])|[ \t\n]#(?=\s)(?! \d)")


@dataclass
class Quoter:
    """Quotes `lines` in place, an entry at a time. The dictionaries are keyed by index into them.

    An entry is any dashes, perhaps a key, and a value. The value takes in the lines that are
    indented under it, and is tried as an alias, a `|` block, a bracketed collection and a quoted
    string. Failing those, it is plain text.
    """

    lines: list[str]
    first_line: int
    source: Source
    typed_pairs: dict[int, str] = field(default_factory=dict)
    typed_flows: dict[int, str] = field(default_factory=dict)
    comments: dict[int, str] = field(default_factory=dict)
    tabbed: set[int] = field(default_factory=set)
    _as_typed: list[str] = field(default_factory=list)
    _aliases: set[str] = field(default_factory=set)
    _anchors: set[str] = field(default_factory=set)
    _parent: int = -1  # the column of the key or dash to which the next value belongs

    def run(self) -> None:
        self._aliases = set(_ALIAS.findall("\n".join(self.lines)))
        self._as_typed = list(self.lines)
        # A tab is one step of the file's own indentation. Two lines up under "- ".
        spaced = (_indent(line) for line in self.lines if re.match(r" +\S", line))
        step = max(2, min(spaced, default=2))
        for index, line in enumerate(self.lines):
            text = line.lstrip(" \t")
            indent = line[: len(line) - len(text)]
            if "\t" in indent:
                self.tabbed.add(index)
            self.lines[index] = (indent.expandtabs(step) + text).rstrip()
        index = 0
        while index < len(self.lines):
            index = self._entry(index)

    def near_tab(self, index: int) -> bool:
        """Whether a tab may be why a line is out of step with the one above it."""
        return index in self.tabbed or index - 1 in self.tabbed

    def _entry(self, index: int) -> int:
        """Quotes the entry that starts on a line, and returns the index of the line after it."""
        line = self.lines[index]
        if _is_blank_or_comment(line) or _WRAPPING.fullmatch(line):
            self.lines[index] = ""
            return index + 1
        lead = re.sub(r"\s", " ", line[: _end(_LEAD, line)])
        rest = line[len(lead) :]
        if "-" in lead:
            self._parent = lead.rindex("-")
        key = self._key(index, lead, rest)
        if key is None:
            return self._value(index, lead, rest)
        self._parent = len(lead)
        name = key[1].rstrip()
        name = requote(name) if re.fullmatch(QUOTED, name) else quote(name)
        end = self._value(index, f"{lead}{name}: ", rest[key.end() :])
        if end == index + 1:
            self.typed_pairs[index] = rest[: comment_start(rest)].rstrip()
        return end

    def _key(self, index: int, lead: str, rest: str) -> re.Match[str] | None:
        key = _KEY.match(rest)
        if key is None:
            return None if lead else _TIGHT_KEY.match(rest)
        name = key[1]
        if name[0] not in "\"'" and (
            comment_start(name) < len(name)
            or any(name.count(a) > name.count(b) for a, b in ("()", "[]", "{}"))
            or _BLOCK.fullmatch(rest)
        ):
            return None
        below = self._next(index)
        wraps = _indent(below) == len(lead) and not re.search(r":(\s|$)|^ *-(\s|$)", below)
        return None if lead and wraps and key.end() < len(rest) else key

    def _value(self, index: int, head: str, value: str) -> int:
        opens_block = self._opens_block(index, head)
        if found := _PROPERTY.match(value):
            after = value[found.end() :]
            if not found[1]:
                value = after
            elif found[1] in self._aliases or self._is_collection(index, after):
                self._anchors.add(found[1])
                head, value = f"{head}&{found[1]} ", after
        if not value or re.match(r"#(?!\d)" if opens_block else r"#(?!\w)", value):
            self.lines[index] = head
            return index + 1
        if (alias := _ALIAS.match(value)) and alias[1] in self._anchors:
            self.lines[index] = head + alias[0]
            return index + 1
        end = self._extent(index)
        if (block := _BLOCK.fullmatch(value)) and (end > index + 1 or not block[2]):
            return self._block(index, end, head)
        if value[0] in "[{" and (after_flow := self._flow(index, head, value)):
            return after_flow
        whole = "\n".join([value, *self.lines[index + 1 : end]])
        if quoted := _WHOLE_QUOTED.fullmatch(whole):
            return self._replace(index, end, head + requote(quoted[1]))
        return self._plain(index, end, head, value)

    def _is_collection(self, index: int, value: str) -> bool:
        """Whether a value is a collection, so that `&c` before it is an anchor and not text."""
        if value:
            return value[0] + value[-1] in ("[]", "{}")
        below = self._next(index)
        return _indent(below) > self._parent and bool(_LIKE_ENTRY.match(below))

    def _block(self, index: int, end: int, head: str) -> int:
        """Quote a `|` or `>` block, keeping its line ends: Markdown does its own folding."""
        while end < len(self.lines) and not self.lines[end]:
            end += 1
        lines = [
            typed if _indent(typed) > self._parent else expanded
            for typed, expanded in zip(
                self._as_typed[index + 1 : end], self.lines[index + 1 : end], strict=True
            )
        ]
        margin = min((_indent(line) for line in lines if line.strip()), default=0)
        text = "\n".join(line[margin:] for line in lines).rstrip()
        return self._replace(index, end, f"{head}!block {quote(text)}")

    def _flow(self, index: int, head: str, value: str) -> int | None:
        """Quote a bracketed collection. Returns None if text follows it, which makes it prose."""
        end, reach = index + 1, 16
        while True:
            # Looking further only when it must keeps the whole pass linear.
            while end < min(index + reach, len(self.lines)) and self._may_continue_flow(end):
                end += 1
            whole = "\n".join([value, *self.lines[index + 1 : end]])
            if flow := quote_flow(whole, self._aliases, self._anchors):
                break
            if end < index + reach:
                hint = f"Close it, or if it is text put it in quotes: {quote(excerpt(value))}"
                self._error("yaml-syntax", index, f'the "{value[0]}" is never closed', hint)
                return self._replace(index, end, head + BROKEN)
            reach *= 4
        quoted, length = flow
        after = whole[length:].partition("\n")[0]
        if after.strip() and not re.match(r"\s+#(?!\d)", after):
            return None
        self.typed_flows[index] = whole[:length]
        return self._replace(index, index + whole.count("\n", 0, length) + 1, head + quoted)

    def _may_continue_flow(self, index: int) -> bool:
        line = self.lines[index]
        return _indent(line) > self._parent or not _LIKE_ENTRY.match(line)

    def _plain(self, index: int, end: int, head: str, value: str) -> int:
        lines = [value, *(line.strip() for line in self.lines[index + 1 : end])]
        stray = next((n for n in range(index + 1, end) if _LIKE_KEY.match(self.lines[n])), None)
        if stray is not None:
            self._stray_key(stray, head, value)
            del lines[stray - index :]
        kept: list[str] = []
        for line in lines:
            cut = 0 if kept and re.match(r"#(?!\d)", line) else comment_start(line)
            if 0 < cut < len(line) and not line[cut - 1].isspace():
                self.comments.setdefault(index, line[cut:].strip())
            kept.append(line[:cut].rstrip())
        return self._replace(index, end, head + quote("\n".join(kept).rstrip()))

    def _stray_key(self, index: int, head: str, value: str) -> None:
        stray = excerpt(self.lines[index])
        if head.rstrip().endswith("-") and re.search(r"\.\w+$", value.split(" #")[0].strip()):
            name = value.split(" #")[0].strip()
            key = "file" if name.lower().endswith(".md") else "ad"
            message = f'"{stray}" cannot go under a bare file name'
            hint = f'Write "- {key}: {name}", with "{stray}" lined up under "{key}".'
        else:
            by = ", because of a tab" if self.near_tab(index) else ""
            message = f'"{stray}" is indented under a key that already has a value{by}'
            hint = (
                "Line it up with the other keys, using spaces. If it is more of the text, "
                'write "key: |" and put all the text on indented lines below.'
            )
        self._error("yaml-indent", index, message, hint)

    def _replace(self, index: int, end: int, text: str) -> int:
        lines = text.split("\n")
        margin = " " * (self._parent + 2)
        lines[1:] = [margin + line for line in lines[1:]]
        self.lines[index:end] = lines + [""] * (end - index - len(lines))
        return end

    def _extent(self, index: int) -> int:
        """The index after the last line that is indented under the current key or dash."""
        end = index + 1
        for below in range(index + 1, len(self.lines) if self._parent >= 0 else 0):
            if line := self.lines[below]:
                if _indent(line) <= self._parent:
                    break
                end = below + 1
        return end

    def _opens_block(self, index: int, head: str) -> bool:
        below = self._next(index)
        is_list = head.endswith(": ") and below.startswith(" " * self._parent + "- ")
        return is_list or _indent(below) > self._parent

    def _next(self, index: int) -> str:
        below = (self.lines[n] for n in range(index + 1, len(self.lines)))
        return next((line for line in below if not _is_blank_or_comment(line)), "")

    def _error(self, code: str, index: int, message: str, hint: str) -> None:
        self.source.error(code, self.first_line + index, message, hint)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" ")) if line else -1


def _is_blank_or_comment(line: str) -> bool:
    return line.lstrip()[:1] in ("", "#")


def _end(pattern: re.Pattern[str], text: str) -> int:
    found = pattern.match(text)
    return found.end() if found else 0


def quote(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'


def requote(quoted: str) -> str:
    """A quoted scalar, mended if its backslashes belong to a path or to Markdown."""
    inner = quoted[1:-1]
    if quoted[0] == "'":
        return quote(_unwrapped(inner.replace("''", "'")))
    if not _SOUND_ESCAPES.fullmatch(inner) or _WINDOWS_PATH.fullmatch(quoted):
        return quote(_unwrapped(re.sub(r'\\(["\\])', r"\1", inner)))
    return re.sub(r"\\.|\n", _keep_line_end, _unwrapped(quoted), flags=re.DOTALL)


def _keep_line_end(found: re.Match[str]) -> str:
    return {"\n": "\\n", "\\\n": ""}.get(found[0], found[0])


def _unwrapped(text: str) -> str:
    return re.sub(r"\n +", "\n", text)


def comment_start(text: str) -> int:
    found = _COMMENT.search(text)
    return found.start() if found else len(text)


def quote_flow(text: str, aliases: set[str], anchors: set[str]) -> tuple[str, int] | None:
    """The collection that opens `text`, quoted, and its length as typed; None if never closed."""
    out: list[str] = []
    opened: list[str] = []
    position, waiting, last = 0, 0, ""
    while position < len(text):
        char = text[position]
        end, owed = position + 1, 0
        if char in ",}" and last == "key":
            out.append(f": {BROKEN} ")
        if char in "[{":
            opened.append(char)
            out.append(char)
        elif char in "]}":
            opened.pop()
            out.append(char)
            if not opened:
                return "".join(out), end
        elif char == ",":
            out.append('"",' if last in "[," and opened[-1] == "[" else ",")
        elif char == ":" and last == "key":
            out.append(": ")
        elif (anchor := _ANCHOR.match(text, position)) and anchor[1] in aliases:
            anchors.add(anchor[1])
            out.append(anchor[0])
            end = anchor.end()
        else:
            is_key = opened[-1] == "{" and last in "{,"
            quoted = _QUOTED_ITEM.match(text, position)
            # In ['44, '45] the second apostrophe is not followed by a comma, so closes nothing.
            end = quoted.end() if quoted else _plain_end(text, position, is_key)
            typed = text[position:end]
            plain = _unwrapped(typed.strip())
            if plain.startswith("*") and plain[1:] in anchors:
                out.append(plain + " ")
            else:
                is_tight = text[position - 1] == "," and not quoted
                out.append("!tight " * is_tight + (requote(typed) if quoted else quote(plain)))
            owed = typed.count("\n")
            char = "key" if is_key else "value"
        last = char
        gap = _GAP.match(text, end)
        position = gap.end() if gap else end
        # YAML wants a key and its colon on one line, so the line ends wait until after it.
        waiting += owed + text.count("\n", end, position)
        if last != "key":
            out.append("\n" * waiting)
            waiting = 0
    return None


def _plain_end(text: str, start: int, is_key: bool) -> int:
    """Where a bare scalar ends. Brackets that open within it belong to it, as in `:game[RC]`."""
    depth = 0
    for mark in _MARK.finditer(text, start):
        char = mark[0]
        if char in "[{":
            depth += 1
        elif char in "]}" and depth:
            depth -= 1
        elif not depth and (is_key or char != ":") and mark.start() > start:
            return mark.start()
    return len(text)
