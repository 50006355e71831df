"""Deals with the characters that no font has, each of which would stop a build.

One that has a plain form takes it, and a mathematical sign becomes a formula. A pictograph is left
out. A letter is part of a word, so it stays, and the report names a font to add.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from unicodedata import category, east_asian_width, normalize

from pipeline.support import resources
from pipeline.support.faces import Face, lack_of, unprintable
from pipeline.tools.importer.document import (
    ImportedDocument,
    Run,
    Verbatim,
    paragraphs,
    text_of,
    walk,
)
from pipeline.tools.importer.formulae import house_formula

_PICTOGRAPHS = ("So", "Sk", "Me", "Co", "Cn")  # with private and unassigned codes
# These carry meaning, in a table of features say.
_PLAIN = {"✅": "✓", "❌": "✗", "❎": "✗", "⭐": "★", "❓": "?", "❗": "!", "➕": "+", "➖": "−"}


def fit_to_fonts(document: ImportedDocument, root: Path) -> None:
    """Edit a document in place, for the bundled fonts and those of the magazine at `root`."""
    faces = list(map(Face.at, resources.fonts(root)))
    lines = paragraphs(document.all_blocks())
    kept = [block for block in walk(document.blocks) if isinstance(block, Verbatim)]
    pictures = [run.picture for line in lines for run in line.runs if run.picture]
    texts = [document.title, document.deck, *document.authors, *(line.runs for line in lines)]
    texts += (runs for picture in pictures for runs in (picture.caption, picture.spare_caption))

    def lacking() -> list[str]:
        runs = (run for runs in texts for run in runs if "verbatim" not in run.marks)
        others = (*(line.marker for line in lines), *(block.markdown for block in kept))
        whole = "".join([text_of(runs), *others, *document.front, *document.properties.values()])
        return unprintable((character for character in whole if character > "\x9f"), faces)

    if not (missing := lacking()):
        return
    table = _replacements(missing, faces, document)
    document.accounted += (c for runs in texts for c in text_of(runs) if table.get(ord(c)) == "")
    signs = (sign for sign in missing if category(sign) == "Sm" and ord(sign) not in table)
    formulae = {sign: house_formula(sign, False, ImportedDocument()) for sign in signs}
    for runs in texts:
        runs[:] = [replace(run, text=run.text.translate(table)) for run in runs]
    for line in lines:
        line.marker = line.marker.translate(table)
        if formulae and line.role != "listing":
            line.runs[:] = [part for run in line.runs for part in _with_formulae(run, formulae)]
    for block in kept:
        block.markdown = block.markdown.translate(table)
    document.front = [line.translate(table) for line in document.front]
    document.properties = {key: text.translate(table) for key, text in document.properties.items()}
    if letters := lacking():
        document.check("its characters, since {}. {}".format(*lack_of(letters)))


def _replacements(
    missing: list[str], faces: list[Face], document: ImportedDocument
) -> dict[int, str]:
    """The plain form of each character that has one, and nothing for a pictograph."""
    forms = {sign: _PLAIN.get(sign) or normalize("NFKC", sign) for sign in missing}
    lacking = set(unprintable("".join(forms.values()), faces))
    # Full-width punctuation belongs with its letters.
    plain = {
        sign: form
        for sign, form in forms.items()
        if lacking.isdisjoint(form) and east_asian_width(sign) != "F"
    }
    if plain:
        pairs = [f"{sign} as {form}" for sign, form in plain.items()]
        document.changed(f"signs that no font has are written plainly: {', '.join(pairs[:20])}")
    dropped = [sign for sign in missing if sign not in plain and category(sign) in _PICTOGRAPHS]
    if dropped:
        document.leave_out("signs, since {}. {}".format(*lack_of(dropped)))
    return {ord(sign): plain.get(sign, "") for sign in (*plain, *dropped)}


def _with_formulae(run: Run, formulae: dict[str, str | None]) -> Iterator[Run]:
    if not run.text or run.marks & {"code", "verbatim"}:
        yield run
        return
    for formula, signs in groupby(run.text, formulae.get):
        text = "".join(signs)
        if formula:
            yield replace(run, text=formula * len(text), marks=run.marks | {"verbatim"})
        else:
            yield replace(run, text=text)
