"""What an author puts on a map. Hexes stay as typed until the map's grid is known."""

import re
from functools import partial
from typing import Annotated, NamedTuple, TypeVar

from pydantic import Field

from pipeline.components.counters.model.counter import Counter
from pipeline.source import readers
from pipeline.source.assets import Asset
from pipeline.source.context import Source, excerpt
from pipeline.source.model import (
    BadValueError,
    Key,
    Model,
    Reader,
    ReportedError,
    attempt,
    fold,
    value_of,
)
from pipeline.source.plain_numbers import split_count
from pipeline.source.prose import Prose
from pipeline.source.yaml_tree import Mapping, Scalar, Sequence, Value
from pipeline.support.diagnostics import Place

M = TypeVar("M", bound=Model)

LONGEST_LABEL = 100
# Between the ends of a range. The hyphen of JJ-6 follows a letter.
JOINT = re.compile(r"\.\.|(?<=[0-9])-")
_RANGE = re.compile(r" ?(?:\.\.+|[–—→>]|->| - |\b(?:to|thru|through)\b) ?", re.IGNORECASE)
_WORD = re.compile(r"within \d+ (?:hex(?:es)? )?of \S+|\S+", re.IGNORECASE)
_count = readers.whole(1, 99)
_arrow_kind = readers.one_of(
    "move", "attack", "retreat", "sight", advance="move", los="sight", line_of_sight="sight"
)
_label_style = readers.one_of("place", "town", "city", "water", "region", "note", river="water")
read_position = readers.one_of("below", "above", "right", "left", "centre", center="centre")

_POINTS = ("n", "ne", "e", "se", "s", "sw", "w", "nw")
_WAYS = ("up", "up_right", "right", "down_right", "down", "down_left", "left", "up_left")


def read_angle(value: Value, source: Source) -> float:
    angle = readers.word(value, source).replace("−", "-").rstrip("°")
    if not re.fullmatch(r"[+-]?\d{1,3}(\.\d+)?", angle):
        hint = "Write degrees clockwise, such as 30 or -45."
        raise BadValueError(f'must be an angle, not "{excerpt(angle)}"', hint)
    return float(angle)


def read_north(value: Value, source: Source) -> float:
    """Read a direction on the page, as degrees clockwise from its top."""
    typed = readers.word(value, source)
    way = fold(typed).replace("top", "up").replace("bottom", "down")
    for names in (_WAYS, _POINTS):
        if way in names:
            return 45.0 * names.index(way)
    try:
        return read_angle(value, source) % 360
    except BadValueError:
        hint = "Write up, right, down, left, up-left and so on, or degrees clockwise."
        raise BadValueError(f'cannot be "{excerpt(typed)}"', hint) from None


class Typed(NamedTuple):
    """A hex, a range or a name, and where it was typed."""

    text: str
    place: Place
    # On the first word of each line of a list, all of that line: places' names may have spaces.
    line: str = ""


def placed(value: Value, source: Source) -> Typed:
    return Typed(readers.word(value, source), source.at(value.line))


def hex_list(value: Value, source: Source) -> list[Typed]:
    """Read `[0203, 0204]` or `0203 0204`. However a range is typed, its ends are joined by `..`."""
    found = []
    for item in readers.items(value):
        if not isinstance(item, Scalar):
            raise BadValueError("must list hexes", 'Write "[0203, 0204, 0301-0305]".')
        for line, row in enumerate(item.text.split("\n"), item.line):
            whole = " ".join(row.partition(" #")[0].split())
            row = " ".join(re.sub("[,;]", " ", whole).split())
            row = _RANGE.sub("..", re.sub(" ?[/|] ?", "/", row))
            words = enumerate(_WORD.findall(row))
            found += [Typed(word, source.at(line), "" if n else whole) for n, word in words]
    return found


def routes(value: Value, source: Source) -> list[list[Typed]]:
    """`[0101, 0105]` is one route, but items that are themselves lists or ranges are one each."""
    items = readers.items(value)
    listed = [hexes for item in items if (hexes := attempt(hex_list, item, source, "route"))]
    if (
        any(isinstance(item, Sequence) for item in items)
        or any(len(route) > 1 for route in listed)
        or all(JOINT.search(route[0].text) for route in listed)
    ):
        return listed
    return [[route[0] for route in listed]]


def _keys_or_hexes(model: type[M], key: str) -> Reader[M]:
    """A reader for a model that also accepts a bare list of hexes, as the value of `key`."""

    def read(value: Value, source: Source) -> M:
        if isinstance(value, Mapping):
            return model.read(value, source)
        return model(place=source.at(value.line), **{key: hex_list(value, source)})

    return read


class Terrain(Model):
    required = ("hexes",)

    hexes: Annotated[list[Typed], Key(hex_list, "at")]
    name: Annotated[Prose | None, Key(readers.prose, "label")] = None
    pattern: Annotated[Typed | None, Key(placed, "like")] = None
    colour: Annotated[str | None, Key(readers.colour, "color")] = None


def terrain(value: Value, source: Source) -> dict[str, Terrain]:
    read = _keys_or_hexes(Terrain, "hexes")
    kinds = readers.named(read, "woods: [0203, 0204]")(value, source)
    for name, _ in readers.pairs(value, ""):
        if name.text in kinds:
            kinds[name.text].place = source.at(name.line)
    return kinds


class MapUnit(Model):
    counter: Annotated[Typed | None, Key(placed)] = None
    text: Annotated[str, Key(readers.text)] = ""
    side: Annotated[Typed | None, Key(placed)] = None
    at: Annotated[Typed | None, Key(placed, "hex")] = None
    count: Annotated[int, Key(_count)] = 1
    facing: Annotated[Typed | None, Key(placed)] = None
    flipped: Annotated[bool, Key(readers.flag, "reduced", "back")] = False
    note: Annotated[Prose | None, Key(readers.prose)] = None
    stand_in: Counter = Field(default_factory=Counter)  # for a unit that is given as text


def _is_unit(value: Value) -> bool:
    return bool(value_of(value, "counter") or value_of(value, "text"))


def _stack(value: Value, source: Source) -> list[MapUnit]:
    """`panzer`, `panzer, rifles x2`, `{rifles: 2}` or a unit's keys."""
    if _is_unit(value):
        unit = MapUnit.read(value, source)
        if not (unit.counter or unit.text):
            raise BadValueError("has a unit with no counter", 'Write "counter: panzer".')
        side = unit.side.text if unit.side else ""
        unit.stand_in = Counter(place=unit.place, side=side, name=unit.text)
        return [unit]
    if isinstance(value, Mapping):
        counts = [(name.text, _count(count, source)) for name, count in value.pairs]
    else:
        typed = (split_count(word) for word, _ in readers.placed_words(value, source))
        counts = [(name, _count(Scalar(value.line, n or "1"), source)) for name, n in typed]
    place = source.at(value.line)
    return [MapUnit(place=place, counter=Typed(name, place), count=n) for name, n in counts]


def units(value: Value, source: Source) -> list[MapUnit]:
    """Stacks by hex, from the top down, or a list of units that each say where they are."""
    found: list[MapUnit] = []
    for item in readers.items(value):
        if _is_unit(item):
            found += attempt(_stack, item, source, "units") or []
            continue
        for where, stack in readers.pairs(item, "0303: [panzer]"):
            for part in readers.many(_stack, where.text)(stack, source):
                for unit in part:
                    unit.at = unit.at or placed(where, source)
                found += part
    for unit in found:
        if not unit.at:
            hint = 'Add "at: 0303".'
            source.error("missing-key", unit.place.line, "a unit on a map needs a hex", hint)
    return found


def read_number(value: Value, source: Source) -> str:
    """Read what an arrow is known by: 1, 12, B or 3a."""
    number = readers.word(value, source)
    if not re.fullmatch(r"[0-9A-Za-z]{1,3}", number):
        hint = 'Write 1, B or 3a. Put words under "label".'
        raise BadValueError(f'must be up to 3 figures or letters, not "{excerpt(number)}"', hint)
    return number


def _wording(value: Value, source: Source) -> Prose:
    words = readers.prose(value, source)
    if not 0 < len(words.plain) <= LONGEST_LABEL:
        hint = "Say the rest in the caption."
        raise BadValueError(f"must have 1 to {LONGEST_LABEL} characters", hint)
    return words


def _range(value: Value, source: Source) -> int | bool:
    """A number, or whether to print the one that the map gives."""
    is_figures = readers.word(value, source)[:1].isdigit()
    return readers.whole(1, 9999)(value, source) if is_figures else readers.flag(value, source)


class MapArrow(Model):
    required = ("path",)

    path: Annotated[list[Typed], Key(hex_list, "hexes")]
    kind: Annotated[str, Key(_arrow_kind, "type", "style")] = "move"
    side: Annotated[Typed | None, Key(placed)] = None
    number: Annotated[str, Key(read_number)] = ""
    label: Annotated[Prose | None, Key(_wording, "text")] = None
    blocked_at: Annotated[Typed | None, Key(placed, "blocked", "blocked_by")] = None
    range: Annotated[int | bool | None, Key(_range)] = None


def arrows(value: Value, source: Source) -> list[MapArrow]:
    if any(isinstance(item, Mapping) for item in readers.items(value)):
        return readers.many(_keys_or_hexes(MapArrow, "path"), "arrows")(value, source)
    return [MapArrow(place=path[0].place, path=path) for path in routes(value, source)]


class MapLabel(Model):
    required = ("text", "at")

    text: Annotated[Prose, Key(readers.prose, "name", "label")]
    at: Annotated[Typed, Key(placed, "hex")]
    style: Annotated[str | None, Key(_label_style, "kind")] = None
    position: Annotated[str | None, Key(read_position)] = None
    angle: Annotated[float, Key(read_angle)] = 0


def _label(where: Scalar | None, value: Value, source: Source) -> MapLabel:
    given = {"at": placed(where, source)} if where else {}
    if isinstance(value, Mapping):
        label = MapLabel.read(value, source, **given)
    else:
        label = MapLabel(place=source.at(value.line), text=readers.prose(value, source), **given)
    if not 0 < len(label.text.plain) <= LONGEST_LABEL:
        hint = "Name the place here, and say the rest in the caption."
        raise BadValueError(f"must have a label of 1 to {LONGEST_LABEL} characters", hint)
    return label


def labels(value: Value, source: Source) -> list[MapLabel]:
    """`0503: Kalach`, `0503: {text: ...}`, or a list of labels that each say where they are."""
    found = []
    for item in readers.items(value):
        listed = readers.pairs(item, "0503: Kalach")
        if any(fold(key.text) in ("text", "at", "hex") for key, _ in listed):
            found.append(attempt(partial(_label, None), item, source, "labels"))
        else:
            found += [attempt(partial(_label, at), text, source, at.text) for at, text in listed]
    return list(filter(None, found))


def legend(value: Value, source: Source) -> bool | dict[str, Prose]:
    """Yes or no, or the author's own words for some of its entries."""
    if isinstance(value, Scalar):
        return readers.flag(value, source)
    return readers.named(_wording, "road: Highway")(value, source) or True


def fan(value: Value, source: Source) -> bool | list[Typed]:
    """Yes for every stack, or the hexes of some."""
    if isinstance(value, Scalar) and value.text.strip().lower() in readers.YES + readers.NO:
        return readers.flag(value, source)
    return hex_list(value, source)


LEVELS = range(-2, 7)
_material = readers.one_of("wood", "stone", wooden="wood", timber="wood", brick="stone")


def levels(value: Value, source: Source) -> dict[int, list[Typed]]:
    """`{1: B2-E6, 2: C3-D5}`."""
    found: dict[int, list[Typed]] = {}
    for name, hexes in readers.pairs(value, "1: B2-E6"):
        typed = re.fullmatch(r"(?:level )?([-+]?[0-9])", name.text.lower().replace("−", "-"))
        if not typed or int(typed[1]) not in LEVELS or not int(typed[1]):
            message = f'there is no level "{excerpt(name.text)}"'
            hint = "Write 1 to 6 for hills, or -1 or -2 for hollows. Other ground is at 0."
            source.error("bad-value", name.line, message, hint)
            continue
        found.setdefault(int(typed[1]), []).extend(
            attempt(hex_list, hexes, source, name.text) or ()
        )
    return found


def buildings(value: Value, source: Source) -> dict[str, list[list[Typed]]]:
    """The hexes of each building, by material. A bare list is of wooden ones."""

    def each(value: Value, source: Source) -> list[list[Typed]]:
        return readers.many(hex_list, "building")(value, source)

    if not any(isinstance(item, Mapping) for item in readers.items(value)):
        return {"wood": each(value, source)}
    found: dict[str, list[list[Typed]]] = {}
    for name, listed in readers.pairs(value, "stone: [C3-C4, E5]"):
        if material := attempt(_material, name, source, "buildings"):
            found.setdefault(material, []).extend(each(listed, source))
    return found


class Zone(Model):
    required = ("hexes",)

    hexes: Annotated[list[Typed], Key(hex_list, "at")] = []
    name: Annotated[Prose | None, Key(readers.prose, "label")] = None
    side: Annotated[Typed | None, Key(placed)] = None
    colour: Annotated[str | None, Key(readers.colour, "color")] = None


def zones(value: Value, source: Source) -> list[Zone]:
    """Hexes alone, zones by name, or a list of zones with their keys."""
    read = _keys_or_hexes(Zone, "hexes")
    if all(isinstance(item, Scalar) for item in readers.items(value)):
        return [read(value, source)]
    found = []
    for item in readers.items(value):
        if not isinstance(item, Mapping) or value_of(item, "hexes") or value_of(item, "at"):
            found.append(attempt(read, item, source, "zones"))
            continue
        for name, hexes in item.pairs:
            found.append(zone := attempt(read, hexes, source, name.text))
            if zone and not zone.name:
                zone.name = readers.prose(name, source)
    return [zone for zone in found if zone]


_MEASURE = re.compile(r"(-?\d{1,6}(?:\.\d+)?) ?(%|px)?")


class Pin(NamedTuple):
    """The centre of a hex, from the picture's top left corner."""

    hex: Typed
    x: float
    y: float
    percent: bool


class Measures(NamedTuple):
    """A point, from the top left corner of a picture or a map."""

    x: float
    y: float
    percent: bool


def read_measures(value: Value, source: Source) -> Measures:
    words = (re.split("(?<=%) ", word) for word, _ in readers.placed_words(value, source))
    found = [_MEASURE.fullmatch(part) for parts in words for part in parts]
    x, y = found if len(found) == 2 else (None, None)
    if not x or not y or (x[2] == "%") != (y[2] == "%"):
        hint = 'Write "[120, 96]" in pixels, or "[5%, 8%]".'
        raise BadValueError("must be two measures, across and down", hint)
    return Measures(float(x[1]), float(y[1]), x[2] == "%")


def _pins(value: Value, source: Source) -> list[Pin]:
    listed = readers.pairs(value, "0101: [120, 96]")
    if len(listed) not in (2, 3):
        hint = "Give two that are far apart, or three if the scan is askew."
        raise BadValueError("must give the centres of two or three hexes", hint)
    points = [(name, attempt(read_measures, item, source, name.text)) for name, item in listed]
    if not all(at for _, at in points):
        raise ReportedError
    return [Pin(placed(name, source), *at) for name, at in points if at]


class Scan(Model):
    required = ("file",)

    file: Annotated[Asset, Key(readers.picture, "src")]
    hexes: Annotated[list[Pin], Key(_pins, "centres", "centers")] = []
    lines: Annotated[bool, Key(readers.flag, "grid")] = False


def read_scan(value: Value, source: Source) -> Scan:
    if isinstance(value, Scalar):
        return Scan(place=source.at(value.line), file=readers.picture(value, source))
    return Scan.read(value, source)
