"""The site's stylesheets, fonts and script."""

import string

from pipeline.model.copy import HouseStyle
from pipeline.render import RenderContext
from pipeline.support import resources
from pipeline.tools.indexes.site.pages import PageWriter
from pipeline.tools.indexes.site.stylesheet import for_browsers
from pipeline.tools.indexes.site.typefaces import font_face, web_font
from pipeline.tools.indexes.site.url_names import UrlNames

TEMPLATES = "web/site/"
ALWAYS = string.printable + "“”‘’–—…·\xa0"  # what a reader may type, or the script may print


def dress(context: RenderContext, style: HouseStyle, pages: PageWriter) -> None:
    """Last, since the fonts hold only the characters of the pages that are written."""
    theme = context.theme

    def gathered(ending: str) -> str:
        names = (n for n in theme.files if n.startswith(TEMPLATES) and n.endswith(ending))
        return "\n".join(theme.files[name].read_text("utf-8-sig", "replace") for name in names)

    printed, own = for_browsers(style, pages.album.file), gathered(".css")
    pages.text("print.css", printed)
    pages.text("site.js", gathered(".js"))
    pages.page("icon.svg", "icon.svg")
    used = "".join(pages.characters) + own + ALWAYS
    rules, fallbacks = _fonts(context, pages, {*used, *used.upper(), *used.lower()}, printed + own)
    stacks = {name: [family, *fallbacks] for name, family in theme.faces.items()}
    settings = pages.render("settings.html", "site.css", stacks=stacks)
    pages.text("site.css", rules + settings + own)


def _fonts(
    context: RenderContext, pages: PageWriter, used: set[str], css: str
) -> tuple[str, list[str]]:
    """Their rules, and the families that are there only for characters that the others lack."""
    faces, names = context.theme.typefaces, UrlNames()
    named = [face for face in faces if any(family in css for family in face.families)]
    text = [face for face in named if context.theme.faces.get("text") in face.families]
    lacking = {c for c in used if not all(ord(c) in face.face.unicodes for face in text[:1])}
    rules, fallbacks = [], []
    for face in faces:
        spare = {c for c in lacking if c.isprintable() and ord(c) in face.face.unicodes}
        if face in named or spare:
            font = web_font(face, used if face in named else spare)
            name = names.of("fonts", face, f"{font.family} {font.weight} {font.style}")
            pages.file(f"{name}.woff", font.data)
            rules.append(font_face(font, f"{name}.woff"))
            fallbacks += [font.family] if face not in named else []
    for licence in sorted((resources.BUNDLED / "fonts" / "licences").iterdir()):
        pages.file(f"fonts/licences/{licence.name}", licence.read_bytes())
    return "".join(rules), list(dict.fromkeys(fallbacks))
