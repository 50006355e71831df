"""Writes runs as inline Markdown, and escapes text so that it prints as it was typed.

The `as_...` functions add what one place needs, with no more backslashes than it takes.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import groupby
from urllib.parse import quote

from pipeline.tools.importer.document import Mark, Picture, Run

# Outermost first.
_TAGS: dict[Mark, str] = {
    "strong": "b",
    "em": "i",
    "underline": "u",
    "strike": "del",
    "smallcaps": "",
    "sup": "sup",
    "sub": "sub",
}
_STARS = {"strong": "**", "em": "*"}
_PRINTABLE_LINK = re.compile(r"(?:https?://|mailto:)\S", re.IGNORECASE)
_ENTITY = re.compile(r"&(?=#?\w++;)")
_UNKNOWN = "x"  # a neighbour that may be anything, and so is taken for a letter

NOTHING = "<!-- -->"  # where there is no mark to put a backslash before

_MARKUP = re.compile(
    r"""[\\*`\[\]{|]
    | (?<![^\W_])_ | _(?![^\W_])
    | <(?![ \d=])
    | &(?=\#?\w*+(?:;|$))
    | (?<=~)~ | ~(?!\d)
    | %(?=%) | =(?==\w) | ^!(?=!!)  # as other tools' markup
    | !$ | :(?=[a-z][a-z0-9-]*+$)  # either would claim a bracket that follows
    """,
    re.VERBOSE,
)
_OPENING = re.compile(r"(?=[#>:]|[-+](?: |$)|(?:- ?){3,}$)|\d{1,9}(?=[.)](?: |$))|[Tt]able(?=:)")
_PLAIN_YAML = re.compile(r"[^\W_](?:[\w ,.'’()?!&/-]*[\w.)?!’])?")


@dataclass
class InlineWriter:
    """Writes runs, calling back for note calls, pictures and links that cannot be printed."""

    call: Callable[[str], str]
    image: Callable[[Picture], str]
    lost_link: Callable[[Run], None]

    def markdown(self, runs: list[Run]) -> str:
        pieces = []
        linked = [(href, list(group)) for href, group in groupby(_spaced(runs), self._href)]
        for index, (href, group) in enumerate(linked):
            if href:
                bare = [replace(run, marks=run.marks - {"underline", "smallcaps"}) for run in group]
                address = _ENTITY.sub(r"\\&", quote(href, safe="%/:=&?~#+!$,;@"))
                pieces.append(f"[{self._marked(bare, _UNKNOWN, _UNKNOWN)}]({address})")
            else:
                after = " " if index + 1 == len(linked) else _UNKNOWN
                pieces.append(self._marked(group, _UNKNOWN if index else " ", after))
        return "".join(pieces)

    def _href(self, run: Run) -> str:
        if _PRINTABLE_LINK.match(run.href):
            return run.href
        if run.href and not run.href.startswith("#"):
            self.lost_link(run)
        return ""

    def _marked(self, runs: list[Run], before: str, after: str) -> str:
        """Write runs with their marks. `before` and `after` are the characters on either side.

        Runs are grouped by the outermost mark that any has. Each marked group is written without
        that mark, in the same way, and then wrapped, so that marks always nest.
        """
        mark = next((mark for mark in _TAGS if any(mark in run.marks for run in runs)), None)
        if mark is None:
            return self._plain(runs)
        groups = [(on, list(group)) for on, group in groupby(runs, lambda run: mark in run.marks)]
        pieces: list[str] = []
        for index, (on, group) in enumerate(groups):
            if not on:
                is_last = index + 1 == len(groups)
                sides = _UNKNOWN if index else before, after if is_last else _UNKNOWN
                pieces.append(self._marked(group, *sides))
                continue
            left = _edge(groups[index - 1][1][-1], -1) if index else before
            right = _edge(groups[index + 1][1][0], 0) if index + 1 < len(groups) else after
            inner = [replace(run, marks=run.marks - {mark}) for run in group]
            pieces.append(_wrapped(self._marked(inner, _UNKNOWN, _UNKNOWN), mark, left, right))
        return "".join(pieces)

    def _plain(self, runs: list[Run]) -> str:
        pieces: list[str] = []
        for form, group in groupby(runs, _form):
            if form == "code":
                pieces.append(_code("".join(run.text for run in group)))
            elif form == "verbatim":
                # A directive is not read straight after a letter.
                parted = NOTHING * bool(pieces and re.search(r"[\w:]$", pieces[-1][-1:]))
                pieces.append(parted + "".join(run.text for run in group))
            elif form == "words":
                text = escaped("".join(run.text for run in group))
                # After a call it would define the note, and before a directive make it a block.
                pieces.append(re.sub(r"^:", r"\:", text) if pieces else text)
            else:
                pieces += map(self._thing, group)
        return "".join(pieces).replace("\n", "<br>")

    def _thing(self, run: Run) -> str:
        if run.picture:
            return self.image(run.picture)
        return self.call(run.call) if run.call else f":ref[{run.refers_to}]"


def _form(run: Run) -> str:
    if not run.text or run.refers_to:
        return ""
    return next((mark for mark in ("verbatim", "code") if mark in run.marks), "words")


def _code(text: str) -> str:
    ticks = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    pad = " " * ("`" in text)
    return f"{ticks}{pad}{' '.join(text.split()) or ' '}{pad}{ticks}"


def _edge(run: Run, side: int) -> str:
    return run.text[side] if run.text and not (run.marks or run.refers_to) else _UNKNOWN


def _wrapped(markdown: str, mark: Mark, before: str, after: str) -> str:
    """Wrap text in stars where they are sure to be read as emphasis, and otherwise in tags."""
    if mark == "smallcaps":
        is_parted = before in " (“" and ":ref[" not in markdown
        return f":smallcaps[{markdown}]" if is_parted else markdown
    tag, stars = _TAGS[mark], _STARS.get(mark, "")
    words = markdown
    if mark == "strong" and (both := re.fullmatch(r"<i>([^<]*)</i>", markdown)):
        words, stars = both[1], "***"
    opens = before == " " or (before in "(“‘—" and words[:1].isalnum())
    closes = after == " " or (after in ".,;:!?)”’—" and words[-1:].isalnum())
    if stars and words and opens and closes:
        return f"{stars}{words}{stars}"
    return f"<{tag}>{markdown}</{tag}>" if markdown else ""


def _spaced(runs: list[Run]) -> list[Run]:
    """Leave one space between words, in the style that the words on both sides of it share."""
    spaced: list[Run] = []
    gap = ""
    for run in runs:
        words = run.text.strip()
        gap += run.text[: len(run.text) - len(run.text.lstrip())]
        if not (words or run.call or run.picture):
            continue
        if gap and spaced:
            href = run.href if run.href == spaced[-1].href else ""
            shared = run.marks & spaced[-1].marks - {"code", "verbatim"}
            spaced.append(Run(_space(gap), shared, href))
        spaced.append(replace(run, text=re.sub(r"\s+", lambda found: _space(found[0]), words)))
        gap = run.text[len(run.text.rstrip()) :] if words else ""
    return spaced


def _space(typed: str) -> str:
    return "\n" if "\n" in typed else typed if typed in ("\xa0", "\u202f", "\u2009") else " "


def escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def as_line(markdown: str) -> str:
    """Escape inline Markdown that would be taken for the start of a list or another block."""
    if re.match(r":[a-z-]+\[", markdown):
        return markdown
    found = _OPENING.match(markdown)
    return f"{found[0]}\\{markdown[found.end() :]}" if found else markdown


def as_heading(markdown: str) -> str:
    return f"{markdown[:-1]}\\#" if markdown.endswith("#") else markdown


def as_quoted(markdown: str) -> str:
    """Escape a line of a quotation, where an opening number would draw a warning."""
    return re.sub(r"^\d{1,3}(?=[\s:]|$)", rf"\g<0>{NOTHING}", as_line(markdown))


def as_cell(markdown: str) -> str:
    """Escape a cell that would be taken for a merge, a group, a sum or the line under a header."""
    if markdown == "sum" or re.fullmatch(r":?[-–—+]{2,}:?", markdown):
        return NOTHING + markdown
    markdown = re.sub(r"(?<!\\)\|", r"\|", markdown)  # in code
    return f"\\{markdown}" if markdown == "^^" or markdown.startswith("## ") else markdown


def as_option(text: str) -> str:
    """Quote an option's value. Backslashes and braces cannot be written there, and are replaced."""
    return '"{}"'.format(
        text.replace("\\", "/").replace('"', '\\"').replace("{", "(").replace("}", ")")
    )


def as_yaml(markdown: str) -> str:
    if _PLAIN_YAML.fullmatch(markdown):
        return markdown
    return "'{}'".format(markdown.replace("'", "''"))
