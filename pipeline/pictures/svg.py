"""Parses SVG within limits, since a few lines of XML can stand for gigabytes."""

from contextlib import suppress
from xml.etree import ElementTree
from xml.parsers import expat

from pipeline.pictures.errors import PictureError
from pipeline.support.lengths import CSS_UNITS, POINTS_PER_PIXEL

MAX_BYTES = 30_000_000
MAX_ELEMENTS = 100_000
MAX_DEPTH = 100
SIMPLIFY = "Simplify it in a drawing program, or save it as PDF or PNG."
_CHUNK = 1 << 16


class _PrologueOverError(Exception):
    """Stops the parser once it has read the DOCTYPE."""


def open_svg(data: bytes) -> ElementTree.Element:
    """The root element of an SVG that is within the limits and needs no other file's shapes."""
    if len(data) > MAX_BYTES:
        raise PictureError(f"an SVG may hold {MAX_BYTES // 10**6} MB at most", SIMPLIFY)
    if data.count(b"<") > 3 * MAX_ELEMENTS:  # two tags to an element, and some comments
        raise too_many()
    try:
        _check_declarations(data)
        tree = _parse(data)
    except (ElementTree.ParseError, expat.ExpatError, ValueError, LookupError) as error:
        raise PictureError(f"it is not well-formed SVG ({error})") from error
    if name_of(tree.tag) != "svg":
        raise PictureError("it is not a picture")
    for use in tree.iterfind(".//{*}use"):
        if not (target := href_of(use) or "#").startswith("#"):
            message = f'it borrows a shape from another file, "{target[:60]}"'
            raise PictureError(message, "Copy the shape into this drawing.")
    return tree


def name_of(tag: str) -> str:
    return tag.rpartition("}")[2]


def href_of(element: ElementTree.Element) -> str:
    return (element.get("{http://www.w3.org/1999/xlink}href") or element.get("href", "")).strip()


def pixels(length: str) -> float:
    """Raises ValueError for what is no length, or depends on its surroundings."""
    length = length.strip()
    unit = length[-2:] if length[-2:] in CSS_UNITS else "px"
    return float(length.removesuffix(unit)) * (CSS_UNITS[unit] / POINTS_PER_PIXEL)


def too_deep() -> PictureError:
    return PictureError(f"its shapes may nest {MAX_DEPTH} deep at most", SIMPLIFY)


def too_many() -> PictureError:
    return PictureError(f"it may draw {MAX_ELEMENTS:,} shapes at most", SIMPLIFY)


def _check_declarations(data: bytes) -> None:
    """Refuse entities that name files, nest or expand too far. Illustrator uses plain ones."""
    hint = "Save it again as plain SVG, with no DOCTYPE."
    longest = defaults = 0

    def entity(name: str, is_parameter: bool, value: str | None, *_: object) -> None:
        nonlocal longest
        if value is None:
            raise PictureError(f'its entity "{name[:60]}" names another file', hint)
        if is_parameter or "&" in value:
            raise PictureError(f'its entity "{name[:60]}" is made of other entities', hint)
        longest = max(longest, len(value))

    def attribute(element: str, name: str, kind: str, default: str | None, needed: bool) -> None:
        nonlocal defaults
        defaults += len(name) + len(default or "")

    def stop(*_: object) -> None:
        raise _PrologueOverError

    parser = expat.ParserCreate()
    parser.EntityDeclHandler, parser.AttlistDeclHandler = entity, attribute
    parser.EndDoctypeDeclHandler = parser.StartElementHandler = stop
    with suppress(_PrologueOverError):
        for start in range(0, len(data), _CHUNK):
            parser.Parse(data[start : start + _CHUNK])
    if longest * data.count(b"&") + defaults * data.count(b"<") > MAX_BYTES:
        raise PictureError(f"its entities may stand for {MAX_BYTES // 10**6} MB at most", hint)


def _parse(data: bytes) -> ElementTree.Element:
    """Parse a chunk at a time, so that a flood of elements is refused before it is held."""
    parser: ElementTree.XMLPullParser[ElementTree.Element] = ElementTree.XMLPullParser(
        ("start", "end")
    )
    elements: list[ElementTree.Element] = []
    depth = 0
    for start in range(0, len(data) + _CHUNK, _CHUNK):
        parser.feed(data[start : start + _CHUNK]) if start < len(data) else parser.close()
        for event, *found in parser.read_events():
            depth += 1 if event == "start" else -1
            if depth > MAX_DEPTH:
                raise too_deep()
            if event == "start" and isinstance(found[0], ElementTree.Element):
                elements.append(found[0])
        if len(elements) > MAX_ELEMENTS:
            raise too_many()
    return elements[0]
