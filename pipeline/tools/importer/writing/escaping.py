"""Makes text print as it was typed, with no more backslashes than that takes."""

import re

NOTHING = "<!-- -->"  # where there is no mark to put a backslash before

_MARKUP = re.compile(
    r"""[\\*`\[\]{|]
    | (?<![^\W_])_ | _(?![^\W_])
    | <(?![ \d=])
    | &(?=\#?\w*+(?:;|$))
    | (?<=~)~ | ~(?!\d)
    | !$ | :(?=[a-z][a-z0-9-]*+$)  # either would claim a bracket that follows
    """,
    re.VERBOSE,
)
_OPENING = re.compile(r"(?=[#>:]|[-+](?: |$)|(?:- ?){3,}$)|\d{1,9}(?=[.)](?: |$))|[Tt]able(?=:)")
_PLAIN_YAML = re.compile(r"[^\W_](?:[\w ,.'’()?!&/-]*[\w.)?!’])?")


def escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def as_line(markdown: str) -> str:
    """Inline Markdown that will not be taken for the start of a list or any other block."""
    if re.match(r":(?:ref|smallcaps)\[", markdown):
        return markdown
    found = _OPENING.match(markdown)
    return f"{found[0]}\\{markdown[found.end() :]}" if found else markdown


def as_heading(markdown: str) -> str:
    return f"{markdown[:-1]}\\#" if markdown.endswith("#") else markdown


def as_quoted(markdown: str) -> str:
    """A number straight after the mark of a quotation would draw a warning."""
    return re.sub(r"^\d{1,3}(?=[\s:]|$)", rf"\g<0>{NOTHING}", as_line(markdown))


def as_cell(markdown: str) -> str:
    """A cell that will not be taken for a merge, a group, a sum or the line under a header."""
    if markdown == "sum" or re.fullmatch(r":?[-–—+]{2,}:?", markdown):
        return NOTHING + markdown
    return f"\\{markdown}" if markdown == "^^" or markdown.startswith("## ") else markdown


def as_option(text: str) -> str:
    """An option's value has no way to write a backslash before its closing quote."""
    return '"{}"'.format(
        text.replace("\\", "/").replace('"', '\\"').replace("{", "(").replace("}", ")")
    )


def as_yaml(markdown: str) -> str:
    if _PLAIN_YAML.fullmatch(markdown):
        return markdown
    return "'{}'".format(markdown.replace("'", "''"))
