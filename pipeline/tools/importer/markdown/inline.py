"""The dialects' markup within a line, as rules for markdown-it that write HTML.

Each rule is a pattern and a method. What HTML cannot say goes in the attributes that are named
here, which `reader` understands.
"""

import json
import re
from collections.abc import Callable
from html import escape, unescape

from markdown_it import MarkdownIt
from markdown_it.common.utils import unescapeAll
from markdown_it.rules_inline import StateInline

from pipeline.components import registry
from pipeline.source.assets import PICTURES
from pipeline.source.context import excerpt
from pipeline.source.markdown.foreign import CODE, FENCE, HTML_TAGS
from pipeline.source.markdown.inline import TODO
from pipeline.source.markdown.inline_rules import image_label
from pipeline.source.markdown.syntax import ARGUMENT, IMAGE, OPTIONS
from pipeline.tools.importer.document import ImportedDocument
from pipeline.tools.importer.formulae import house_formula
from pipeline.tools.importer.web.asides import CALL

VERBATIM = "data-hexpress-verbatim"  # the house's Markdown, for which the element stands
FIELD = "data-hexpress-field"  # of the front matter
NOTE = "data-hexpress-note"  # its label
MARKER = "data-hexpress-marker"  # of the list item that it opens
KEPT = "data-hexpress-options"  # of a picture, that are the house's own, as JSON
HEADLESS = "data-hexpress-headless"  # the table has no header, so none is to be guessed
LABEL = "data-hexpress-label"  # the paragraph is the title of its box

TAG = (
    rf"</?(?i:{HTML_TAGS}|b|i|u|br|sub|sup|del|em|strong|html|body|select|option|textarea"
    r"""|[a-z]++-[a-z-]++(?=[^<>]*=|>))(?![\w:@.-])(?>"[^"<]*+"|'[^'<]*+'|[^<>])*+>"""
)
_PAIR = r"""[.#][\w:-]++|[\w-]++ ?= ?(?:"[^"]*+"|'[^']*+'|[^\s{}]++)"""
ATTRIBUTES = rf"\{{:?\s*+(?P<attributes>(?>(?:{_PAIR}|-)[\s,]*+)*+)\}}"
_DIRECTIVE = re.compile(
    rf"{FENCE}|{CODE}|(?<![\w\\:]):(?P<phrase>[a-z]+)\[|^(?P<colons>:::*+) *(?P<block>[a-z-]+)",
    re.M,
)
_SPACED_ADDRESS = r"""(?=[^()]*[/.#][^\s()])[^\s()<"']++ [^()"'\n]++"""  # which Typora allows
_TEX_STYLES = {"emph": "i", "textit": "i", "textbf": "b", "underline": "u", "texttt": "code"}


def is_own_block(colons: str, name: str) -> bool:
    if len(colons) > 2:
        return ("container", name) in registry.BLOCKS
    return ("block_directive", name) in registry.BLOCKS or name in (*registry.SHOWN, TODO)


def has_directives(markdown: str) -> bool:
    """Whether a text uses any directive of the house."""
    return any(
        found["phrase"] in (*registry.PHRASES, TODO)
        or (found["block"] and is_own_block(found["colons"], found["block"]))
        for found in _DIRECTIVE.finditer(markdown)
    )


def verbatim(markdown: str, tag: str = "span") -> str:
    return f'<{tag} {VERBATIM}="{escape(markdown)}"></{tag}>'


def attributes_in(typed: str) -> dict[str, str]:
    """Read a list of attributes, as pandoc and kramdown write it: `.wide #name width=50%`."""
    found = {"class": ""}
    for pair in re.findall(_PAIR, typed):
        if pair[0] == ".":
            found["class"] += f" {pair[1:]}"
        else:
            key, _, value = pair.replace("#", "id=", pair[0] == "#").partition("=")
            found[key.strip().lower()] = value.strip(" ,").strip("\"'")
    return found


class _Parser(MarkdownIt):
    """Takes every address as it is typed. The writer reports those that cannot be links."""

    def validateLink(self, url: str) -> bool:
        return True

    def normalizeLink(self, url: str) -> str:
        return url


class InlineDialects:
    """A parser for one document, with the inline rules. `BlockDialects` adds the others."""

    def __init__(self, document: ImportedDocument, breaks: bool) -> None:
        self.document = document
        self.parser = _Parser("commonmark", {"breaks": breaks}).enable(["table", "strikethrough"])
        self.parser.disable("html_inline")
        self.env: dict[str, dict[str, dict[str, str]]] = {"references": {}}
        self.labels: set[str] = set()  # of the notes that are defined
        self.notes: list[str] = []  # those that were typed within a line, as HTML
        self.closed: set[str] = set()  # the names of end tags, which no "<unit name>" has
        phrases = "|".join((*registry.PHRASES, TODO))
        rule = self._rule
        rule("<", r"<!--(?s:.*?)-->", lambda found: "")
        rule("<", rf"<(code|svg|math|script|style)\b[^<>]*>(?s:.{{0,50000}}?)</\1>|{TAG}", _typed)
        rule("<", r"</?([\w-]++)(?:\s[^<>]*+)?>", _typed, lambda found: found[1] in self.closed)
        rule(":", rf"(?<![^\W_]):(?:{phrases}){ARGUMENT}{OPTIONS}?", lambda f: verbatim(f[0]))
        rule(":", r"(?<![\w:/]):(?:[a-z][a-z0-9_-]{1,40}|[-+]1):(?![\w/`])", self._emoji)
        rule("!", r"!\[\[([^\[\]\n]++)\]\]", self._embed)
        rule("!", IMAGE.pattern + rf"(?: ?{ATTRIBUTES})?", self._image, self._is_image)
        rule("[", r"\[\[(?=[^\]]*[^\W\d])([^\[\]\n]++)\]\](?![(\]])", self._wiki_link)
        rule("[", r"\[\^([^\[\]\s]++)\]", lambda f: _call(f[1]), lambda f: f[1] in self.labels)
        rule(
            "[",
            r"\[((?:[^\[\]@]{0,80}[ ;])?-?@\w[^\[\]]{0,300})\](?![(\[{])",
            self._citation,
            self._is_no_link,
        )
        rule("[", ARGUMENT + ATTRIBUTES, self._span)
        rule("[", rf"{ARGUMENT}\((?P<href>{_SPACED_ADDRESS})\)", self._link)
        rule("^", rf"\^{ARGUMENT}", lambda found: self._note(found["argument"]))
        rule("^", r"(?<![^\s])\^(?=[\w-]*[a-z])[A-Za-z0-9-]{4,}(?=\n|\Z)", lambda found: "")
        rule("^", r"\^((?:[^\s^\\\[]|\\ ){1,40})\^", lambda f: f"<sup>{self.inline(f[1])}</sup>")
        rule("~", r"(?<=[\w)])~([^\s~]{1,40})~(?!~)", lambda f: f"<sub>{self.inline(f[1])}</sub>")
        rule("=", r"(?<![=\w])==(?![\s=])((?s:.{1,2000}?))(?<![\s=])==(?!=)", self._highlight)
        rule("{", rf"(?=\{{(?::|\s*[.#][A-Za-z]|-\}})){ATTRIBUTES}|\{{=\w+\}}", lambda found: "")
        rule("{", rf"(?<=[)`]){ATTRIBUTES}|\{{::?/?\w[^{{}}]*\}}", lambda found: "")
        rule("$", r"\$\$((?s:.{1,4000}?))\$\$", lambda found: self.formula(found[1]))
        rule("$", r"\$`([^`]{1,2000})`\$", lambda found: self.formula(found[1]))
        rule("$", r"\$(?!\s)((?:[^$\\`]|\\.){1,2000})(?<!\s)\$(?!\d)", self._dollars, _is_formula)
        rule("\\", r"\\\\?\(((?s:.{1,2000}?))\\\\?\)", self._dollars, _is_tex)
        rule("\\", r"(?<![\w:])\\([a-z]{3,20})\*?\{((?>[^{}]|\{[^{}]*+\})*+)\}", self._tex)

    def _rule(
        self,
        first: str,
        pattern: str,
        html: Callable[[re.Match[str]], str],
        applies: Callable[[re.Match[str]], bool] = bool,
    ) -> None:
        """Add a rule, which is tried before CommonMark's wherever the character `first` is."""
        compiled = re.compile(pattern)

        def rule(state: StateInline, silent: bool) -> bool:
            # Skipped whole in a look-ahead, brackets would pass for a link within a link's text.
            if state.src[state.pos] != first or (silent and first == "["):
                return False
            found = compiled.match(state.src, state.pos, state.posMax)
            if not (found and applies(found)):
                return False
            if not silent:
                state.push("html_inline", "", 0).content = html(found)
            state.pos = found.end()
            return True

        self.parser.inline.ruler.before("escape", pattern, rule)

    def inline(self, markdown: str) -> str:
        html: str = self.parser.renderInline(markdown, self.env)
        return html

    def formula(self, latex: str, displayed: bool = False) -> str:
        """A formula in the house's form; or as code, if it would stop a build."""
        if markdown := house_formula(latex, displayed, self.document):
            return verbatim(markdown, "div" if displayed else "span")
        tag = "pre" if displayed else "code"
        return f"<{tag}>{escape(latex.strip())}</{tag}>"

    def _dollars(self, found: re.Match[str]) -> str:
        return self.formula(found[1])

    def _tex(self, found: re.Match[str]) -> str:
        if found[1] == "footnote":
            return self._note(found[2])
        if tag := _TEX_STYLES.get(found[1]):
            return f"<{tag}>{self.inline(found[2])}</{tag}>"
        if found[1] in ("label", "index", "vspace", "hspace"):
            return ""
        self.document.check(f'"{excerpt(found[0])}", which is LaTeX: only its words are kept')
        return self.inline(found[2])

    def _note(self, markdown: str) -> str:
        html = self.inline(markdown)
        label = f"inline-{len(self.notes) + 1}"
        self.notes.append(f'<div {NOTE}="{label}">{html}</div>')
        return _call(label)

    def _emoji(self, found: re.Match[str]) -> str:
        signs = {"white_check_mark": "✓", "heavy_check_mark": "✓", "x": "✗", "warning": "⚠"}
        if not (sign := signs.get(found[0][1:-1], "")):
            self.document.leave_out(f"the emoji {found[0]}")
        return sign

    def _highlight(self, found: re.Match[str]) -> str:
        return f"<mark>{self.inline(found[1])}</mark>"

    def _is_no_link(self, found: re.Match[str]) -> bool:
        return found[1].upper() not in self.env["references"]

    def _citation(self, found: re.Match[str]) -> str:
        self.document.check(f"the citation {excerpt(found[0])}, which prints as its key")
        return f"({self.inline(re.sub('-?@', '', found[1]))})"

    def _link(self, found: re.Match[str]) -> str:
        return f'<a href="{escape(found["href"].strip())}">{self.inline(found["argument"])}</a>'

    def _span(self, found: re.Match[str]) -> str:
        classes, html = attributes_in(found["attributes"])["class"].split(), self.inline(found[1])
        if "smallcaps" in classes:
            return f'<span style="font-variant: small-caps">{html}</span>'
        tag = "u" if {"underline", "ul"} & {*classes} else "mark" if "mark" in classes else "span"
        return f"<{tag}>{html}</{tag}>"

    def _wiki_link(self, found: re.Match[str]) -> str:
        target, _, words = found[1].replace("\\|", "|").partition("|")
        self.document.changed("a wiki link keeps only its words")
        if words:
            return self.inline(words)
        note, *within = target.split("#")
        parts = (note.rpartition("/")[2], *(part for part in within if part[:1] != "^"))
        return escape(", ".join(filter(None, parts)))

    def _embed(self, found: re.Match[str]) -> str:
        target, bar, alt = found[1].replace("\\|", "|").partition("|")
        if target.partition("#")[0].strip().lower().endswith(PICTURES):
            return self._picture(target.strip(), bar + alt, "", {})
        self.document.leave_out(f'an embedded note or file: "{excerpt(target)}"')
        return ""

    def _is_image(self, found: re.Match[str]) -> bool:
        return found["src"] is not None or image_label(found) in self.env["references"]

    def _image(self, found: re.Match[str]) -> str:
        if found["src"] is None:
            defined = self.env["references"][image_label(found)]
            src, title = defined["href"], defined["title"]
        else:
            src, title = unescape(found["src"].strip("<> ")), (found["title"] or "")[1:-1]
        looks = attributes_in(f"{found['options'] or ''} {found['attributes'] or ''}")
        if size := re.search(r"\s+=([\d%]*)(?:px)?x?(\d*)(?:px)?$", src):
            src, looks = src[: size.start()], looks | {"width": size[1], "height": size[2]}
        return self._picture(src, found["argument"], title, looks)

    def _picture(self, src: str, alt: str, title: str, looks: dict[str, str]) -> str:
        """An `<img>`. Obsidian puts a size or a side after a bar, and themes after a `#`."""
        while found := re.search(r"(?:\||^)\s*(?:(\d+)(?:x(\d+))?|(left|right|center))\s*$", alt):
            stated = {"width": found[1], "height": found[2], "align": found[3]}
            alt, looks = alt[: found.start()], looks | {k: v for k, v in stated.items() if v}
        alt = alt.removeprefix("|")
        own = {
            key: looks.pop(key) for key in list(looks) if self.document.is_own and key != "class"
        }
        looks |= {key: own.pop(key) for key in ("width", "height", "align", "style") if key in own}
        looks["class"] = f"{looks.get('class', '')} {src.partition('#')[2]}"
        looks |= {"src": src, KEPT: json.dumps(own)}
        caption = self.inline(title or alt)
        looks["alt"] = looks.get("alt") or unescapeAll(re.sub(r"[*`]", "", alt))
        looks["data-caption" if title else "data-spare"] = caption
        wanted = ("src", "alt", "width", "height", "align", "style", "class", KEPT)
        pairs = (
            pair for pair in looks.items() if pair[0] in (*wanted, "data-caption", "data-spare")
        )
        return "<img {}>".format(" ".join(f'{key}="{escape(value)}"' for key, value in pairs))


def _typed(found: re.Match[str]) -> str:
    return found[0]


def _call(label: str) -> str:
    return f'<a {CALL}="{escape(label)}"></a>'


def _is_formula(found: re.Match[str]) -> bool:
    """Whether dollars enclose a formula, and not the words between two prices or variables."""
    latex, after = found[1], found.string[found.end() : found.end() + 1]
    if re.search(r"\\[A-Za-z]|[\^_]\{", latex):
        return True
    is_prose = re.search(r"(?:^\d\S*|[A-Za-z]{3}[,.;]?)\s+[A-Za-z]{2}|^[A-Z_]{3,}\W", latex)
    return not (is_prose or latex[-1] in '-–/,(:="*' or (after.isalpha() and len(latex) > 3))


def _is_tex(found: re.Match[str]) -> bool:
    """Whether `\\(...\\)` is a formula, and not brackets that a tool escaped."""
    return bool(re.search(r"\\[A-Za-z]|(?<!\\)[\^_=]|^\s*[A-Za-z]\s*$", found[1]))
