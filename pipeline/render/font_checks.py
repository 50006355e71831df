"""Checks, before anything is set, for missing characters, font families and hyphenation rules."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from pipeline.model.copy import HouseStyle, Wording
from pipeline.render.context import RenderContext
from pipeline.source import Article, Magazine, lines_of
from pipeline.support import resources
from pipeline.support.diagnostics import Place, did_you_mean
from pipeline.support.faces import Face, lack_of, unprintable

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
    typed = context.job.magazine.phrasebook.typed.items()
    own = [Wording(file, frozenset(), tuple(lines), True) for file, lines in typed]
    _check_characters(context, faces, [*own, *wordings])
    known = {family for face in faces for family in face.families}
    folded = {name.casefold() for name in (*known, *GENERIC)}
    for file, css in style.sheets:
        for family, offset in _families_in(css):
            if family.casefold() not in folded:
                place = Place(file, css.count("\n", 0, offset) + 1)
                hint = did_you_mean(family, known, "Put its file in the magazine's fonts/.")
                context.report.warning("unknown-font", place, f'no font is called "{family}"', hint)


@lru_cache(256)
def _families_in(css: str) -> list[tuple[str, int]]:
    """Each family that a stylesheet names, with the offset of its declaration."""
    return [
        (family, found.start())
        for found in FAMILIES.finditer(css)
        for family in (name.strip().strip("\"'") for name in found[1].split(","))
        if not family.startswith("var(")
    ]


def check_languages(context: RenderContext) -> None:
    """Warn of a language that cannot be hyphenated, since its justified text will be gappy."""
    job = context.job
    sources: list[Magazine | Article] = [job.magazine, *job.every_article]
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
    """Report the characters that no font has: once for a file, at the line of the first."""
    passages: dict[str, list[tuple[int, str]]] = defaultdict(list)
    for wording in wordings:
        passages[wording.file] += wording.passages
    used = set("".join(text for own in passages.values() for _, text in own))
    lacking = set(unprintable(used, faces))
    for file, own in passages.items() if lacking else ():
        if found := [(start, c) for start, text in sorted(own) for c in text if c in lacking]:
            (start, first), lines = found[0], lines_of(context.job.root, file)
            later = (n for n in range(start, len(lines) + 1) if first in lines[n - 1])
            message, hint = lack_of(list(dict.fromkeys(character for _, character in found)))
            context.report.error("missing-glyph", Place(file, next(later, start)), message, hint)
