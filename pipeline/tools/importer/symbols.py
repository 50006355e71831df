"""Symbol and Wingdings put their signs where other fonts have letters."""

from mammoth.docx.dingbats import dingbats

_PRIVATE = 0xF000  # Word files them here as well
_FONTS = {font.lower(): font for font, _ in dingbats}
# Few text faces have Wingdings' own arrows, which Word makes of a typed -->.
_ARROWS = dict(zip("\xdf\xe0\xe1\xe2\xe7\xe8\xe9\xea\xef\xf0\xf3", "←→↑↓←→↑↓←→↔", strict=True))


def in_unicode(text: str, font: str) -> str:
    if not (font := _FONTS.get(font.lower(), "")):
        return text
    return "".join(sign if sign.isspace() else _sign(sign, font) for sign in text)


def _sign(sign: str, font: str) -> str:
    code = ord(sign) - _PRIVATE if 0 <= ord(sign) - _PRIVATE < 256 else ord(sign)
    if font == "Wingdings" and chr(code) in _ARROWS:
        return _ARROWS[chr(code)]
    return chr(dingbats.get((font, code), ord(sign)))
