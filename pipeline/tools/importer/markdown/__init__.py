"""Reads Markdown that was written for other tools: GitHub, Obsidian, Hugo, pandoc and the like.

One parser takes all their dialects at once, since files mix them and seldom say which they are in.
`front_matter` reads the settings, and `templating` resolves what a tool does before it reads any
Markdown. `blocks`, `tables` and `inline` make HTML of the rest, and `reader` reads that as it would
a page. What is already in the house's own Markdown passes through them verbatim.
"""

from pathlib import Path

from pipeline.source import decoding
from pipeline.tools.importer import kinds, limits
from pipeline.tools.importer.document import INVISIBLE, ImportedDocument, Run, paragraphs
from pipeline.tools.importer.markdown import templating
from pipeline.tools.importer.markdown.blocks import BlockDialects
from pipeline.tools.importer.markdown.files import SiteFiles
from pipeline.tools.importer.markdown.front_matter import FrontMatter
from pipeline.tools.importer.markdown.reader import MarkdownReader
from pipeline.tools.importer.proof import html_text
from pipeline.tools.importer.web import parse
from pipeline.tools.importer.web.css import Stylesheet


def read_markdown(path: Path, document: ImportedDocument, encoding: str | None) -> str:
    """Fill `document` from a Markdown file, and return the text that the proof is to find."""
    limits.no_larger(path.stat().st_size, limits.HTML_BYTES, "it")
    files = SiteFiles(path.parent, document)
    data = files.lift(path.read_bytes())
    limits.no_larger(len(data), decoding.MAX_BYTES, "without its pictures, it")
    text = kinds.decoded(data, document, encoding)
    limits.no_more_text(text)
    limits.at_most(text.count("\n"), limits.LINES, "lines")
    front = FrontMatter(INVISIBLE.sub("", text), files, document)
    markdown = templating.resolve(front.body, front.values, document)
    dialects = BlockDialects(files, document)
    html = dialects.html(markdown, front.html(dialects.inline))
    limits.no_more_markup(html.encode(), limits.HTML_MARKUP)
    root = parse(html)
    MarkdownReader(Stylesheet(root), files, document).read(root)
    if not (document.title or front.has_own_title):
        _find_title(document, path, files.is_vault)
    return html_text(html)


def _find_title(document: ImportedDocument, path: Path, is_vault: bool) -> None:
    """Take the title from an opening `#` heading, or from the file's name, as Obsidian does."""
    opening = [line for line in paragraphs(document.blocks) if line.text.strip()][:3]
    heading = next((line for line in opening if line.role == "heading"), None)
    if heading and heading.level == 1 and not document.is_own:
        heading.role = "title"
    elif is_vault or document.is_own or (heading and heading is opening[0]):
        document.title = [Run(INVISIBLE.sub("", path.stem).replace("_", " ").strip() or "Untitled")]
        document.check("the title, which is taken from the file's name")
