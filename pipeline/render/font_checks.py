"""Checks, before anything is set, for missing characters, font families and hyphenation rules."""

import re
from collections.abc import Iterable
from unicodedata import category, normalize

from pipeline.model.copy import HouseStyle, Wording
from pipeline.render.context import RenderContext
from pipeline.source import Article, Magazine, lines_of
from pipeline.support import resources
from pipeline.support.diagnostics import Place, did_you_mean
from pipeline.support.faces import Face

GENERIC = ("serif", "sans-serif", "monospace", "inherit", "initial")
FAMILIES = re.compile(r"(?:font-family|--[\w-]+-face)\s*:\s*([^;{}!]+)")


def check_fonts(
    context: RenderContext, style: HouseStyle, wordings: Iterable[Wording] = ()
) -> None:
    """Report damaged fonts, characters that no font has, and families that no font belongs to."""
    faces = context.theme.typefaces
    for path, face in zip(style.fonts, faces, strict=True):
        if not face.face.glyph_count or face.face.has_var_data:
            place = Place(resources.shown(style.root, path))
            hint = "Use a static TrueType or OpenType file, one for each weight."
            context.report.error("bad-font", place, "this is damaged, or a variable font", hint)
    _check_characters(context, faces, wordings)
    known = {family for face in faces for family in face.families}
    folded = {name.casefold() for name in (*known, *GENERIC)}
    for file, css in style.sheets:
        for found in FAMILIES.finditer(css):
            for family in (name.strip().strip("\"'") for name in found[1].split(",")):
                if family.casefold() not in folded and not family.startswith("var("):
                    place = Place(file, css.count("\n", 0, found.start()) + 1)
                    hint = did_you_mean(family, known, "Put its file in the magazine's fonts/.")
                    context.report.warning(
                        "unknown-font", place, f'no font is called "{family}"', hint
                    )


def check_languages(context: RenderContext) -> None:
    """Warn of a language that cannot be hyphenated, since its justified text will be gappy."""
    job = context.job
    sources: list[Magazine | Article] = [job.magazine, *job.articles.values(), *job.fillers]
    for source in sources:
        if source.language and source.language.partition("-")[0] != "en":
            from pyphen import language_fallback

            if not language_fallback(source.language):
                message = f'there are no hyphenation patterns for "{source.language}"'
                hint = "Use a tag such as de or pt-BR, or list its breaks in magazine.yaml."
                context.report.warning("no-hyphenation", source.place_of("language"), message, hint)


def _check_characters(
    context: RenderContext, faces: list[Face], wordings: Iterable[Wording]
) -> None:
    """Report each character that no font has, at the line where it is typed."""
    covered = set().union(*(face.codes for face in faces))

    def printable(character: str) -> bool:
        unseen = category(character) in ("Cf", "Zs", "Zl", "Zp") or character in "\t\n\ufe0e\ufe0f"
        return (
            unseen
            or ord(character) in covered
            or covered >= set(map(ord, normalize("NFD", character)))
        )

    for wording in wordings:
        used = set("".join(text for _, text in wording.passages))
        if not (missing := {character for character in used if not printable(character)}):
            continue
        lines = lines_of(context.job.root, wording.file)
        for start, text in wording.passages:
            for character in sorted(missing.intersection(text)):
                later = (n for n in range(start, len(lines) + 1) if character in lines[n - 1])
                place = Place(wording.file, next(later, start))
                message = f'no bundled font has "{character}" (U+{ord(character):04X})'
                hint = "Use another character, or put a font that has it in the magazine's fonts/."
                context.report.error("missing-glyph", place, message, hint)
