"""The dialects' blocks, as rules for markdown-it that write HTML."""

import re
from collections.abc import Callable
from html import escape

from markdown_it import rules_block
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.token import Token
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote.index import footnote_def

from pipeline.source.context import excerpt
from pipeline.source.markdown import Body
from pipeline.source.markdown.foreign import CODE, FENCE, foreign_markup
from pipeline.source.markdown.syntax import IMAGE, line_text
from pipeline.tools.importer import limits
from pipeline.tools.importer.document import TICKED, UNTICKED, ImportedDocument
from pipeline.tools.importer.markdown import inline, tables
from pipeline.tools.importer.markdown.files import SiteFiles
from pipeline.tools.importer.markdown.inline import (
    HEADLESS,
    LABEL,
    MARKER,
    NOTE,
    InlineDialects,
    verbatim,
)
from pipeline.tools.importer.markdown.templating import BOXES

LONGEST_TABLE = 2000  # lines
DEEPEST = 10  # texts within texts, such as a table's cells

# Lines up to a blank one or a directive, going on through listings, comments and indented lines.
_PASSAGE = re.compile(
    rf"(?>{FENCE}\n?|^\$\$ *\n(?s:.*?)\$\$.*\n?|(?!::)(?=.*\S)(?><!--(?s:.*?)-->|.)++\n?"
    r"|(?>[ \t]*\n)++(?=[ \t]+\S))++",
    re.MULTILINE,
)
# What the house reads without a warning, and yet not as another tool does.
_AMBIGUOUS = re.compile(
    r"^ *\[[^\]]+\]:|\]\((?:\.*/|[\w./-]+\.html)"
    r"|\$[^\s$][^$\n]*(?<!\s)\$(?!\d)|\$\$.*\S|<img|<!---->"
    r"|!\[.*\)\{[^}]*(?:\B\.[a-z]|align=|style=|(?:width|height)=\W?\d++(?:px|(?![%.\w])))",
    re.MULTILINE,
)
_MISREAD = (
    *("foreign-markup", "not-a-figure", "missing-file", "outside", "image-caption"),
    *("unpaired-tag", "open-listing"),
)
_FENCED_DIV = re.compile(r"(:{2,}+)\s*(?P<name>[\w-]*)(?P<rest>.*?)[\s:]*")
_FORMULA = re.compile(
    r"\$\$(?P<dollars>.+?)\$\$(?: *\{#[^{}]*\})?|\\\\?\[(?=\s)(?P<brackets>.+?)\\\\?\]"
    r"|\\begin\{(?P<environment>[a-zA-Z]+\*?)\}.*?\\end\{(?P=environment)\}",
    re.DOTALL,
)
_TEX_LINE = re.compile(
    r"(?>\\(?!emph|text|underline|footnote\b)[a-zA-Z]{3,}+\*?"
    r"(?>\[[^\]]*\]|\{(?>[^{}]|\{[^{}]*\})*+\})*+ *)++"
)
_WRAPPING = re.compile(
    r"(?:\s*(?:</?(?:div|details|section|aside|center|blockquote)\b[^<>]*>|<!--.*?-->"
    r"|<summary\b.*</summary>))+\s*"
)
_HTML_BLOCK = re.compile(r"<(/?)(?:div|details|section|center|table|figure|[ou]l)\b")
_OWN_END = verbatim(":::", "div")
_CALLOUT = re.compile(r"\[!([\w-]+)(?:\|[^\]]*)?\][-+]? *(.*)\n?")
# Over a table, this would be taken for a definition of the paragraph before.
_COLON_CAPTION = re.compile(r"(?<=\n\n): +(?=(?:.+\n){1,5}\n(?:.+\n)?[ |+:]*-[- |+:]{4,}\n)")
_CAPTION = re.compile(r"(?:[Tt]able)?: +(?=\S)")


class BlockDialects(InlineDialects):
    def __init__(self, files: SiteFiles, document: ImportedDocument) -> None:
        super().__init__(document, breaks=files.is_vault)  # Obsidian keeps the ends of lines
        self._files, self._depth = files, 0
        self._judged = 0  # the offset up to which passages have been kept, or not
        self._closings: list[str] = []  # the HTML that ends each open container
        self._references: set[str] = set()
        self.parser.options["maxNesting"] = limits.NESTING + 10
        rules = self.parser.use(deflist_plugin).use(admon_plugin).block.ruler
        interrupts = ["paragraph", "reference", "blockquote", "list"]
        rules.before("table", "limit", _limit)
        rules.before("table", "container", self._container, {"alt": interrupts})
        if document.is_own:
            rules.before("table", "own", self._own)
        rules.before("table", "formula", self._formula, {"alt": interrupts})
        rules.before("table", "caption", self._caption)
        rules.before("table", "drawn", self._drawn_table)
        rules.before("reference", "footnote", footnote_def, {"alt": interrupts[:2]})
        rules.at("html_block", _html, {"alt": interrupts[:3]})
        self.parser.core.ruler.after("block", "dialects", self._reinterpret)

    def html(self, markdown: str, opening: str = "") -> str:
        """A whole text as HTML, after its `opening`, and with its notes."""
        self._references = set(re.findall(r"(?m)^ *(\[[^\]^]+\]):", markdown.casefold()))
        self.closed = set(re.findall(r"</([\w-]+)>", markdown))
        body = self._blocks(_COLON_CAPTION.sub("Table: ", markdown))
        return "".join([opening, body, *reversed(self._closings), *self.notes])

    def _blocks(self, markdown: str) -> str:
        self._depth += 1
        limits.at_most(self._depth, DEEPEST, "levels of tables and tags")
        html: str = self.parser.render(markdown, self.env)
        self._depth -= 1
        return html

    def _own(self, state: StateBlock, start: int, end: int, silent: bool) -> bool:
        """Keep a passage as it is, if the house reads all of it rightly."""
        if state.level or self._depth > 1 or state.bMarks[start] < self._judged:
            return False
        if not (found := _PASSAGE.match(state.src, state.bMarks[start])):
            return False
        self._judged = found.end()
        if not self._is_own(text := found[0].rstrip("\n")):
            return False
        following = state.skipEmptyLines(start + text.count("\n") + 1)
        if following < end and line_text(state, following).startswith(": "):
            return False  # it is the term of a definition
        for image in IMAGE.finditer(text):
            self._files.carry((image["src"] or "").strip("<> "))
        return _emit(state, verbatim(text, "div"), start + text.count("\n") + 1)

    def _is_own(self, text: str) -> bool:
        prose = re.sub(rf"{FENCE}|{CODE}|^\$\$ *$(?s:.*?)\$\$", "", text, flags=re.MULTILINE)
        is_linked = any(
            label in self._references for label in re.findall(r"\[[^][]+\]", prose.casefold())
        )
        if is_linked or _AMBIGUOUS.search(prose) or any(foreign_markup(text)):
            return False
        source = self._files.source()
        Body(text, 1, source).nodes()
        return not any(found.code in _MISREAD for found in source.report.diagnostics)

    def _container(self, state: StateBlock, start: int, end: int, silent: bool) -> bool:
        """Keep one of the house's directives, or open or close another tool's fenced division."""
        text = line_text(state, start).rstrip()
        if not text.startswith("::") or not (found := _FENCED_DIV.fullmatch(text)):
            return False
        is_own, name = inline.is_own_block(found[1], found["name"].lower()), found["name"]
        if not is_own and len(found[1]) < 3:
            return False
        if silent:
            return True
        if is_own:
            html = verbatim(text, "div")
            self._closings += [_OWN_END] * (len(found[1]) > 2)
        elif not (name or found["rest"]):
            html = self._closings.pop() if self._closings else ""
        else:
            looks = inline.attributes_in("".join(re.findall(r"\{.*\}", found["rest"])))
            kind = re.search(rf"\b(?:{BOXES})\b(?!-)", f"{name} {looks['class']}".lower())
            title = re.sub(r"\{.*\}", "", found["rest"]).strip(" []") or looks.get("title", "")
            tag = "aside" if kind and _OWN_END not in self._closings else "div"
            html = f"<{tag}>{self._label(title or (kind[0].capitalize() if kind else ''))}"
            self._closings.append(f"</{tag}>")
        return _emit(state, html, start + 1)

    def _label(self, title: str) -> str:
        return f"<p {LABEL}>{self.inline(title)}</p>" if title else ""

    def _formula(self, state: StateBlock, start: int, end: int, silent: bool) -> bool:
        """Read a displayed formula, or leave out other LaTeX that has its lines to itself."""
        text = line_text(state, start).rstrip()
        if not text.startswith(("$$", "\\")) or state.is_code_block(start):
            return False
        typed = "\n".join(line_text(state, n) for n in range(start, min(end, start + 200)))
        found = _FORMULA.match(typed)
        if found and typed[found.end() :].partition("\n")[0].strip(" .,"):
            return False
        is_latex = bool(found or _TEX_LINE.fullmatch(text))
        if silent or not is_latex:
            return is_latex
        if not found:
            if not re.fullmatch(r"\\(?:pagebreak|newpage|clearpage|noindent)", text):
                self.document.leave_out(f'LaTeX: "{excerpt(text)}"')
            return _emit(state, "", start + 1)
        latex = found["dollars"] or found["brackets"] or found[0]
        return _emit(state, self.formula(latex, displayed=True), start + found[0].count("\n") + 1)

    def _caption(self, state: StateBlock, start: int, end: int, silent: bool) -> bool:
        """Read a table's caption. One under its table is moved above, where captions are sought."""
        text = line_text(state, start)
        if not _CAPTION.match(text):
            return False
        after = next((n for n in range(start, end) if state.isEmpty(n)), end)
        tokens, last = state.tokens, state.tokens[-1].type if state.tokens else ""
        at = len(tokens)
        if last == "table_close" or (last and tokens[-1].meta.get("table")):
            opens = (n for n in reversed(range(at)) if tokens[n].type == "table_open")
            opening = next(opens) if last == "table_close" else at - 1
            at = at if opening and tokens[opening - 1].meta.get("caption") else opening
        below = state.skipEmptyLines(after)
        ahead = "\n".join(line_text(state, n) for n in range(below, min(below + 3, end)))
        is_above = re.search(r"(?m)^[ |+:]*-[- |+:]{4,}$", ahead)
        if (at == len(tokens) and not is_above) or "|" in line_text(state, after - 1):
            return False
        words = _CAPTION.sub("", state.getLines(start, after, state.blkIndent, False).strip(), 1)
        _emit(state, lambda: f"<caption>{self.inline(words)}</caption>", after)
        tokens.insert(at, tokens.pop())
        tokens[at].meta["caption"] = True
        return True

    def _drawn_table(self, state: StateBlock, start: int, end: int, silent: bool) -> bool:
        if start + 2 > end or not tables.may_open(*(line_text(state, start + n) for n in (0, 1))):
            return False
        typed = state.getLines(start, min(end, start + LONGEST_TABLE), state.blkIndent, False)
        table = tables.drawn_table([line.expandtabs(4).rstrip() for line in typed.split("\n")])
        if table is None:
            return False
        limits.no_more_cells([[len(row) for row in table.rows]])

        def cell(drawn: tables.DrawnCell, tag: str) -> str:
            is_line = "\n" not in drawn.markdown.strip()  # so that "-" and "1." are not lists
            html = (self.inline if is_line else self._blocks)(drawn.markdown)
            return f'<{tag} colspan="{drawn.across}" rowspan="{drawn.down}">{html}</{tag}>'

        def html() -> str:
            rows = (
                "".join(cell(drawn, "th" if y < table.tiers else "td") for drawn in row)
                for y, row in enumerate(table.rows)
            )
            return (
                f"<table {HEADLESS * (not table.tiers)}><tr>{'</tr><tr>'.join(rows)}</tr></table>"
            )

        _emit(state, html, start + table.length)
        state.tokens[-1].meta["table"] = True
        return True

    def _reinterpret(self, state: StateCore) -> None:
        """Find the dialects' blocks among those that CommonMark has read, and write their HTML.

        It is only now that all notes and links are defined, so inline text waits until now.
        """
        tokens, closings = state.tokens, []
        self.labels |= {t.meta["label"] for t in tokens if t.type == "footnote_reference_open"}
        within = 0  # how many of HTML's blocks are open
        for index, token in enumerate(tokens):
            if token.type == "html_block" and "html" not in token.meta:
                ends = _HTML_BLOCK.findall(token.content)
                within = max(0, within + len(ends) - 2 * ends.count("/"))
            following = tokens[index + 1 : index + 3]
            opening = following[1] if following[1:] and following[0].tag == "p" else None
            match token.type:
                case "html_block" if "html" in token.meta:
                    html = token.meta["html"]
                    token.content = html if isinstance(html, str) else html()
                case "html_block" if not re.search("<(?:pre|textarea)", token.content, re.I):
                    token.content = self.inline(token.content.replace("\n", " "))
                case "code_block" if within:
                    _as_html(token, self._blocks(token.content))  # it is only indented
                case "fence" if token.info.strip() in ("math", "{math}"):
                    _as_html(token, self.formula(token.content, displayed=True))
                case "fence" if token.info.strip().startswith("ad-"):  # an admonition in Obsidian
                    title = re.match(r"(?:title: *(.*)\n)?", token.content)
                    label = self._label((title and title[1]) or token.info[3:].capitalize())
                    html = self._blocks(token.content[title.end() if title else 0 :])
                    _as_html(token, f"<aside>{label}{html}</aside>")
                case "fence" if token.info.strip() in ("mermaid", "dataview", "query", "plantuml"):
                    self.document.check(f"a {token.info.strip()} block, which prints as its code")
                case "blockquote_open":
                    found = _CALLOUT.match(opening.content) if opening else None
                    closings.append("</aside>" if found else "</blockquote>")
                    if opening and found:
                        _as_html(token, f"<aside>{self._label(found[2] or found[1].capitalize())}")
                        opening.content = opening.content[found.end() :]
                case "blockquote_close":
                    _as_html(token, closings.pop())
                case "list_item_open" if opening and re.match(r"\[[ xX]\]\s", opening.content):
                    sign = UNTICKED if opening.content[1] == " " else TICKED
                    lead = sign if token.info else f'<span {MARKER}="{sign}"></span>'
                    opening.content = lead + opening.content[3:]
                case "footnote_reference_open":
                    _as_html(token, f'<div {NOTE}="{escape(token.meta["label"])}">')
                case "footnote_reference_close":
                    _as_html(token, "</div>")
                case "admonition_open" | "admonition_close":
                    _as_html(token, "<aside>" if token.nesting > 0 else "</aside>")
                case "admonition_title_open":
                    token.attrs = {LABEL: ""}
                case "inline" if re.fullmatch(r"(?:\|(?: [^|\n]*)?(?:\n|$)){2,}", token.content):
                    token.content = token.content[1:].replace("\n|", "<br>")  # pandoc's verse


def _emit(state: StateBlock, html: str | Callable[[], str], after: int) -> bool:
    """Add a block's HTML, or what will make it, and go on at the line `after`."""
    token = state.push("html_block", "", 0)
    token.meta["html"], token.map, state.line = html, [state.line, after], after
    return True


def _as_html(token: Token, html: str) -> None:
    token.type, token.content, token.meta = "html_block", html, {"html": html}


def _limit(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Refuse deep nesting before markdown-it's own limit, past which it silently drops text."""
    limits.no_deeper(state.level + limits.NESTING // 2)
    return False


def _html(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """CommonMark's HTML block, but only for real tags, and with Markdown read within a `<div>`."""
    text = line_text(state, start)
    if not text.startswith("<") or state.is_code_block(start):
        return False
    if not _WRAPPING.fullmatch(text):
        is_tag = re.match(inline.TAG, text if ">" in text else f"{text}>")
        if is_tag and not silent and not re.match("<(?:pre|script|style|textarea)", text):
            # Most tools see a heading or a listing even with no blank line before it.
            ends = (n for n in range(start, end) if re.match(r"#+ |```|$", line_text(state, n)))
            end = next(ends, end)
        return bool(is_tag) and rules_block.html_block(state, start, end, silent)
    if silent:
        return not text.startswith("<!--")
    token = state.push("html_block", "", 0)
    token.content, token.map, state.line = text, [start, start + 1], start + 1
    return True
