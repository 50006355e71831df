"""Resolves what a tool does before it reads any Markdown: comments, shortcodes and variables.

No template is run. A tag that shows a picture, a listing, a box or an address becomes that. Any
other is reported, and whatever it encloses is kept.
"""

import re
from bisect import bisect_right
from collections.abc import Mapping

from markdown_it import MarkdownIt
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote import footnote_plugin

from pipeline.source.assets import PICTURES
from pipeline.source.context import excerpt
from pipeline.source.markdown.foreign import CODE, REMARK
from pipeline.tools.importer.document import ImportedDocument

BOXES = """admonition|alert|aside|attention|callout|caution|collapse|danger|details|error|hint
|important|info|note|notice|panel|sidebar|success|tip|warning""".replace("\n", "")

_LONG = r"(?s:.{0,50000}?)"
_RAW = r"\{%-? *(?:end)?raw *-?%\}"
_TEMPLATE = re.compile(
    rf"""\\[^\n] | {CODE}
    | (?P<comment><!--(?s:.*?)(?:-->|\Z) | {REMARK} | \{{\#\s{_LONG}\#\}}
        | \{{%-?\s*comment\s*-?%\}}(?s:.*?)(?:\{{%-?\s*endcomment\s*-?%\}}|\Z)
        | \{{::comment\}}(?s:.*?)(?:\{{:/(?:comment)?\}}|\Z))
    | \{{%-?\s*raw\s*-?%\}}\n?(?P<raw>(?s:.*?))(?:\{{%-?\s*endraw\s*-?%\}}|\Z)
    | \{{(?:%-?|\{{<)\s*(?P<lister>highlight|codeblock)\b[^\n}}]*\}}+(?P<listing>(?s:.*?))
        (?:\{{(?:%-?\s*end|\{{<\s*/\s*)(?P=lister)[^\n}}]*\}}+|\Z)
    | (?:\{{\{{[<%]|\{{%-?)(?!/\*)\s*(?P<end>/\s*|end)?(?P<name>[\w./-]*)
        (?P<arguments>(?s:.{{0,3000}}?))(?:/?[>%]\}}\}}|-?%\}})
    | (?<!\$)\{{\{{(?![<%])-?\s*(?P<variable>[^{{}}\n]{{1,300}}?)\s*-?\}}\}}
    | (?P<contents>^(?:[-*]|1\.)[ ].*\n[ ]*\{{:[ ]?toc\}} | (?i:^\[\[?_?toc_?\]\]?[ ]*$))
    | (?P<abbreviation>^\*\[[^\]\n]+\]:.*)
    """,
    re.MULTILINE | re.VERBOSE,
)
_ARGUMENT = re.compile(r"""(?:([\w-]+) *[=:] *(?!/))?(?:"([^"]*)"|'([^']*)'|`([^`]*)`|([^\s,]+))""")
_COMMENT_MARKS = re.compile(r"^(?:<!--|%%|\{#|\{[%:][^}]*\})|(?:-->|%%|#\}|\{[%:][^}]*\})$")
_LINKS = ("ref", "relref", "link", "post_url")
_SITE = re.compile(r"site\.(?:base_?url|url|github\.url)")


def resolve(markdown: str, values: Mapping[str, object], document: ImportedDocument) -> str:
    """The text as the tool would hand it to Markdown. `values` are those of the front matter."""
    starts, ends = _listings(markdown)
    pieces, at = [], 0
    while found := _TEMPLATE.search(markdown, at):
        listing = bisect_right(starts, found.start()) - 1
        if listing >= 0 and found.start() < ends[listing]:
            pieces.append(_unescaped(markdown[at : ends[listing]]))
            at = ends[listing]
        else:
            pieces += markdown[at : found.start()], _resolved(found, values, document)
            at = found.end()
    return "".join(pieces) + markdown[at:]


def _listings(markdown: str) -> tuple[list[int], list[int]]:
    """Where each listing starts and ends. What is indented, but opens with a tag, is not one."""
    offsets = [0, *(found.end() for found in re.finditer("\n", markdown)), len(markdown)]
    parser = MarkdownIt("commonmark").disable(["inline", "html_block"])
    # These indent text that is not code.
    parser.use(footnote_plugin, move_to_end=False).use(admon_plugin).use(deflist_plugin)
    spans = [
        token.map
        for token in parser.parse(markdown)
        if token.map and token.type in ("fence", "code_block")
        if token.type == "fence" or not re.match(r"\s*\{\{?[<%]", token.content)
    ]
    return [offsets[start] for start, _ in spans], [offsets[end] for _, end in spans]


def _unescaped(code: str) -> str:
    """Code without the marks that kept a tool from taking it for a template."""
    return re.sub(r"(\{\{[<%])/\*(.*?)\*/([>%]\}\})", r"\1\2\3", re.sub(_RAW, "", code))


def _resolved(
    found: re.Match[str], values: Mapping[str, object], document: ImportedDocument
) -> str:
    if found["comment"]:
        words = _COMMENT_MARKS.sub("", found[0]).strip()
        if document.is_own and found[0].endswith("-->"):
            return found[0]
        if words not in ("", "more"):
            document.comment("", words)
        return "<!---->"  # which, unlike a blank line, ends no paragraph
    if found["raw"] is not None:
        return found["raw"]
    if found["lister"]:
        code = _unescaped(found["listing"]).strip("\n").rstrip()
        margin = found.string[found.string.rfind("\n", 0, found.start()) + 1 : found.start()]
        fence = "~" * max([3, *map(len, re.findall("~+", code))]) + "~"
        return f"{fence}\n{code}\n{margin}{fence}" if not margin.strip() else f"`` {code} ``"
    if found["name"] is not None:
        return _tag(found, values, document)
    if found["variable"]:
        return _variable(found, values, document) if values else found[0]
    if found["contents"]:
        document.leave_out("the table of contents")
    elif found["abbreviation"]:
        document.leave_out(f'the meaning of an abbreviation: "{excerpt(found[0][1:])}"')
    else:
        return _unescaped(found[0])
    return ""


def _variable(
    found: re.Match[str], values: Mapping[str, object], document: ImportedDocument
) -> str:
    name = found["variable"].partition("|")[0].strip()
    value = values.get(name.removeprefix("page.").lower())
    if re.fullmatch(r"""(["']).*\1""", name):
        return name[1:-1]
    if isinstance(value, str):
        return value
    if not _SITE.fullmatch(name):
        document.leave_out(f'a template\'s variable: "{excerpt(found[0])}"')
    return ""


def _tag(found: re.Match[str], values: Mapping[str, object], document: ImportedDocument) -> str:
    """What stands for one of Hugo's shortcodes, or for a tag of Liquid or Nunjucks."""
    name = found["name"].lower()
    typed = re.sub(r"\{\{\s*site\.\w+\s*\}\}", "", found["arguments"])
    arguments = [(key.lower(), "".join(forms)) for key, *forms in _ARGUMENT.findall(typed)]
    named, plain = dict(arguments), [value for key, value in arguments if not key]
    closing = rf"(?:[<%]\s*/\s*|%-?\s*end){re.escape(found['name'])}\b"
    is_paired = found["end"] or re.compile(closing).search(found.string, found.end())
    if name in _LINKS and plain and not is_paired:
        return plain[0].replace(" ", "%20")
    if name == "param" and plain and isinstance(value := values.get(plain[0].lower()), str):
        return value
    if src := next((value for _, value in arguments if value.lower().endswith(PICTURES)), ""):
        others = [value for value in plain[plain.index(src) + 1 :] if value] if src in plain else []
        alt = named.get("alt") or named.get("description") or "".join(others[:1])
        caption = " ".join(filter(None, map(named.get, ("title", "caption", "attr"))))
        looks = (f'{k}="{named[k]}"' for k in ("width", "height", "class", "align") if k in named)
        alt, caption = re.sub(r"[\[\]]", r"\\\g<0>", alt), caption.replace('"', "&quot;")
        return " ".join(f'![{alt}](<{src}> "{caption}"){{.figure {" ".join(looks)}}}'.split())
    if is_paired and re.fullmatch(BOXES, name):
        title = named.get("title") or named.get("summary") or "".join(plain[-1:]) or name
        return "\n:::\n" if found["end"] else f"\n::: note {title[:1].upper()}{title[1:]}\n"
    if is_paired and name in ("quote", "blockquote", "pullquote"):
        by = " ".join(value for _, value in arguments)
        return "\n\n</blockquote>\n\n" if found["end"] else f"\n\n<blockquote>\n\n{by}\n\n"
    if not found["end"]:
        document.leave_out(f'a template\'s tag: "{excerpt(found[0], 120)}"')
    return ""
