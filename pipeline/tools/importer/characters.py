"""Deals with the characters that no font has, each of which would stop a build.

A pictograph is left out, and reported. A letter is part of a word, so it stays, and the report
names a font to add.
"""

from dataclasses import replace
from pathlib import Path
from unicodedata import category

from pipeline.support import resources
from pipeline.support.faces import Face, lack_of, unprintable
from pipeline.tools.importer.document import ImportedDocument, Verbatim, paragraphs, text_of, walk

_PICTOGRAPHS = ("So", "Sk", "Me", "Co", "Cn")  # with private and unassigned codes
# These carry meaning, in a table of features say, and the fonts have a plain form of each.
_PLAIN = {"✅": "✓", "❌": "✗", "❎": "✗", "⭐": "★", "❓": "?", "❗": "!", "➕": "+", "➖": "−"}


def fit_to_fonts(document: ImportedDocument, root: Path) -> None:
    """Edit a document in place, for the bundled fonts and those of the magazine at `root`."""
    lines = paragraphs(document.all_blocks())
    pictures = [run.picture for line in lines for run in line.runs if run.picture]
    texts = [document.title, document.deck, *document.authors, *(line.runs for line in lines)]
    texts += (runs for picture in pictures for runs in (picture.caption, picture.spare_caption))
    kept = [block for block in walk(document.blocks) if isinstance(block, Verbatim)]
    others = [
        *(line.marker for line in lines),
        *(block.markdown for block in kept),
        *document.front,
    ]
    whole = "".join([*map(text_of, texts), *others, document.properties.get("title", "")])
    beyond_latin = (character for character in whole if character > "\x9f")
    lacking = unprintable(beyond_latin, map(Face.at, resources.fonts(root)))
    signs = [character for character in lacking if category(character) in _PICTOGRAPHS]
    if letters := [character for character in lacking if character not in signs]:
        message, hint = lack_of(letters)
        document.check(f"its characters, since {message}. {hint}")
    if dropped := [sign for sign in signs if sign not in _PLAIN]:
        message, hint = lack_of(dropped)
        document.leave_out(f"signs, since {message}. {hint}")
    for sign in filter(_PLAIN.get, signs):
        document.changed(f"{sign} became {_PLAIN[sign]}")
    document.accounted += (character for character in whole if character in dropped)
    table = {ord(sign): _PLAIN.get(sign) for sign in signs}
    for runs in texts if table else ():
        runs[:] = [replace(run, text=run.text.translate(table)) for run in runs]
    for line in lines:
        line.marker = line.marker.translate(table)
    for block in kept:
        block.markdown = block.markdown.translate(table)
    document.front = [line.translate(table) for line in document.front]
    document.properties["title"] = document.properties.get("title", "").translate(table)
