"""Recognises markup that was written for other tools, and would print as it is typed.

It only warns: `hexpress import` converts. Each pattern is narrow, since wargamers type
`<unit name>`, `[8.3]`, `{SAN: 3}` and `$4`, and mean them to print.
"""

import re
from collections.abc import Iterator

from pipeline.source.context import Source, excerpt

HTML_TAGS = """a|abbr|address|article|aside|audio|big|blockquote|button|caption|center|cite|code|col
|colgroup|dd|details|dfn|div|dl|dt|embed|figcaption|figure|font|footer|form|h[1-6]|header|hr|iframe
|img|input|ins|kbd|label|li|link|main|mark|math|meta|nav|noscript|object|ol|p|picture|pre|q|s|samp
|script|section|small|source|span|strike|style|summary|svg|table|tbody|td|tfoot|th|thead|time|tr|tt
|ul|var|video|wbr""".replace("\n", "")
FENCE = r"^[ \t>]*+(?P<fence>`{3,}+(?!.*`)|~{3,}+)(?s:.*?)(?:^[ \t>]*+(?P=fence)[`~]*+[ \t]*+$|\Z)"
CODE = r"(?P<ticks>`++)(?:(?:.|\n(?!\s*\n)){1,2000}?(?<!`)(?P=ticks)(?!`))?"
# Obsidian's. One that opens a line and is never closed hides all the rest.
REMARK = r"(?<![\d%])%%(?!%)(?s:.+?)%%|^%%(?!%)(?s:.*)"

_OWN = (
    FENCE,
    CODE,
    r"<!--(?s:.*?)(?:-->|\Z)",
    r"^[ \t>]*+\$\$(?s:.*?)\$\$",
    r":math\[(?>[^\[\]]|\[[^\[\]]*+\])*+\]",
)
_KINDS = {
    "a private remark": REMARK,
    # An opening tag needs an attribute or an end tag: "<table>" may stand for a table's name.
    "HTML": rf"(?:^</|</(?!script))(?i:{HTML_TAGS})>"
    rf"|<(?i:{HTML_TAGS}|em|strong|b|i|u)\s++[\w-]++=[^<>]*+>|<hr ?/?>",
    "a template's tag": r"\{\{[<%].{0,400}?[>%]\}\}|\{%.{0,400}?%\}"
    r"|\{\{ *+[\w'\"/.-]++ *+\|.{0,200}?\}|\{\{ *+\w++\.[\w.]++ *+\}\}",
    "a callout": r"^[ >]*> ?\[![A-Za-z-]++\]|^!!! [a-z]++",
    "a task list": r"^[ \t]*+[-*] \[[ xX]\](?= )",
    "a wiki link or embed": r"!?\[\[(?=[^\[\]\n]*?[^\W\d]{2})[^\[\]\n]{1,200}\]\](?!\()",
    "a highlight": r"(?<![\w=])==(?=\w)[^=\n]{1,300}(?<!\s)==(?![\w=])",
    "an inline note": r"\^\[(?=[^\]\n]* )",
    "a definition list": r"^: {1,3}\S.{0,40}",
    "a table in pandoc's form": r"^ *+(?:\+[-=:]{3,}+){2,}\+ *$"
    r"|^ *+-{3,}+(?> ++-{3,}+)++ *+(?=\n *\S.*  )",
    "LaTeX": r"^\\(?:(?:page|line)break|(?:new|clear)page|noindent|[a-z]{3,}+\*?\{.*)",
    "a list of attributes": r"\{:(?: ?[.#][\w-]|toc| ?[\w-]++=)[^{}\n]*+\}|^#.* \{#[\w:-]++\} *$",
    "an embedded picture": r"^\[[^\]\n]++\]: *+<?data:image/.*",
}
_ANY = "|".join((*_OWN, *(f"(?P<k{n}>{p})" for n, p in enumerate(_KINDS.values())), r"\\."))
# The first test only saves time, by passing over plain words.
_MARKUP = re.compile(rf"(?:^|(?=[`<:%{{!\[=^$\\]))(?:{_ANY})", re.MULTILINE)
IMPORT_IT = 'Convert the file: hexpress import "{}".'


def _kind(found: re.Match[str]) -> str:
    name = found.lastgroup or ""
    return list(_KINDS)[int(name[1:])] if name[1:].isdecimal() else ""


def foreign_markup(markdown: str) -> Iterator[tuple[str, re.Match[str]]]:
    """Each piece of foreign markup, after its kind."""
    return ((kind, found) for found in _MARKUP.finditer(markdown) if (kind := _kind(found)))


def without_remarks(markdown: str, first_line: int, source: Source) -> str:
    """Warn once of each kind of foreign markup, and return the text without private remarks."""
    pieces: list[str] = []
    at, told = 0, set()
    convert = IMPORT_IT.format(source.file)
    for kind, found in foreign_markup(markdown):
        typed, is_told = found[0], kind in told
        if read_as_image(typed) != typed and _is_alone(found):
            continue
        told.add(kind)
        line = 0 if is_told else first_line + markdown.count("\n", 0, found.start())
        if kind == "a private remark":
            ends = "\n" * typed.count("\n")
            pieces += markdown[at : found.start()], ends if "\n\n" in typed else f"<!--{ends}-->"
            at = found.end()
            message = "what is between %% and %% is taken for a private remark, and left out"
            hint = f"{convert} Or write <!-- a comment -->, or \\%% to print the signs."
        else:
            message = f'"{excerpt(typed, 40)}" is {kind}, which is not read here'
            hint = f"{convert} To print it as it is, put \\ before its first sign."
        if not is_told:
            report = source.error if kind == "an embedded picture" else source.warning
            report("foreign-markup", line, message, hint)
    return "".join(pieces) + markdown[at:]


def _is_alone(found: re.Match[str]) -> bool:
    before, after = (
        found.string[found.start() - 1 : found.start()],
        found.string[found.end() : found.end() + 1],
    )
    return before in "\n" and after in "\n"


def read_as_image(line: str) -> str:
    """Rewrite an `<img>` that has only a file and a description as Markdown's image."""
    if not re.fullmatch(r"""<img(?: +(?:src|alt)=(?:"[^"]*"|'[^']*'))+ */?>""", line):
        return line
    values = {key: value[1:-1] for key, value in re.findall(r"""(\w+)=("[^"]*"|'[^']*')""", line)}
    src, alt = values.get("src", ":"), re.sub(r"[\\\[\]]", r"\\\g<0>", values.get("alt", ""))
    return line if re.search("[:{]|^/", src) else f"![{alt}](<{src}>)"
