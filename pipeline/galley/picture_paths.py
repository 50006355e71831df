"""Finds the template or stylesheet that names a picture which could not be used."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import unquote

from pipeline.model.copy import HouseStyle
from pipeline.support import reads
from pipeline.support.diagnostics import Diagnostic, Place
from pipeline.support.resources import files_in

UNUSABLE = re.compile(r'the picture "(.*?)" cannot be used')
_ADDRESS = re.compile(
    r"""\b(?:src|href)\s*=\s*(?:(["'])((?:\{\{.*?\}\}|.)*?)\1|([^\s>]+))"""
    r"""|\burl\(\s*["']?([^"')]+)|["']([^"'<>]+\.\w{3,4})["']"""
)
_EXPRESSION = re.compile(r"\{\{.*?\}\}")
_HINTS = {
    ".html": "A path in a template starts at the magazine's folder, the one that holds issues/: "
    'write "templates/logo.png" or "issues/art/logo.png".',
    ".css": "A path in a stylesheet starts at the stylesheet's own folder or, after a /, at the "
    "magazine's, the one that holds issues/.",
}


def locate_in_template(found: Diagnostic, style: HouseStyle) -> Diagnostic:
    """Move an unusable picture's error to the template or stylesheet line that names it, if any.

    A take knows only the source that it came from. A Jinja expression in a path matches anything,
    and the path with the most literal text wins.
    """
    if not (named := UNUSABLE.match(found.message)):
        return found
    matches = [
        (len(_EXPRESSION.sub("", path)), place)
        for place, path in _paths(style)
        if re.fullmatch(".*".join(map(re.escape, _EXPRESSION.split(path))), named[1])
    ]
    length, place = max(matches, key=lambda match: match[0], default=(0, found.place))
    hint = _HINTS.get(posixpath.splitext(place.file)[1])
    return replace(found, place=place, hint=hint) if length and hint else found


def _paths(style: HouseStyle) -> Iterator[tuple[Place, str]]:
    """Each path in the magazine's own templates, relative to its folder. A theme's come last."""
    found = files_in(style.root, style.root / "templates")
    files = (path for _, path in found if path.suffix in _HINTS)
    for path in sorted(files, key=lambda path: ("themes" in path.parts, path)):
        file = path.relative_to(style.root).as_posix()
        start = re.sub("themes/[^/]+/", "", posixpath.dirname(file) + "/")
        for number, line in enumerate(reads.read_bytes(path).splitlines(), 1):
            for address in _ADDRESS.finditer(line.decode(errors="replace")):
                typed = unquote(re.sub("[#?].*", "", address[2] or address[address.lastindex or 0]))
                if "://" not in typed:
                    joined = posixpath.join("/", start if path.suffix == ".css" else "", typed)
                    typed = posixpath.normpath(joined).lstrip("/")
                yield Place(file, number), typed
