"""Colour spaces, and what a colour asks of the press."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from pikepdf import String

from pipeline.preflight import objects
from pipeline.preflight.objects import DamageError, entry, unpacked

PROCESS = ("Cyan", "Magenta", "Yellow", "Black")
LUMINANCE = (0.3, 0.59, 0.11)
TRACE = 0.005  # a tint that leaves no dot on the plate
BLACKISH = 0.12  # the most light of any hue that a black reflects
SOLID = 0.95
INK_ROUNDING = 0.8  # percent: half a step of eight bits, on each of four plates
DEEPEST_SPACE = 4


class Colour(NamedTuple):
    """One colour; or the worst of all those in a picture or a gradient."""

    light: str = ""  # "RGB" or "Lab", if it is not given in inks
    cmyk: bool = False
    calibrated: bool = False
    spots: tuple[str, ...] = ()
    registration: bool = False
    coloured: bool = False  # uses a plate other than black
    total: float = 0  # percent
    lightness: float = 0
    white: bool = False
    rich_black: bool = False
    absent: bool = False  # the colourant None, which paints nothing


@dataclass(frozen=True, slots=True)
class ColourSpace:
    channels: int
    plates: tuple[str, ...] = ()  # none for grey, and for colours of light
    light: str = ""
    calibrated: bool = False
    base: "ColourSpace | None" = None  # of a palette, or of a pattern's colour
    palette: bytes | None = None

    @property
    def is_pattern(self) -> bool:
        return self.channels == 0

    @property
    def initial(self) -> Colour:
        if self.plates == PROCESS:
            return self.colour((0, 0, 0, 1))
        return self.colour([1 if self.plates else 0] * self.channels)

    def colour(self, values: Sequence[float]) -> Colour:
        if len(values) != self.channels:
            raise DamageError("a colour does not fit its colour space")
        if self.base and self.palette is not None:
            size = self.base.channels
            start = max(0, min(int(values[0]), len(self.palette) // size - 1)) * size
            return self.base.colour([byte / 255 for byte in self.palette[start : start + size]])
        levels = [min(1, max(0, value)) for value in values]
        if self.plates:
            return self._inked(levels)
        if self.channels == 3:
            lightness = values[0] / 100 if self.light == "Lab" else _luminance(levels)
        else:
            lightness = levels[0]
        return Colour(
            light=self.light,
            calibrated=self.calibrated,
            total=0 if self.light else 100 * (1 - lightness),
            lightness=lightness,
            white=lightness > 1 - TRACE,
            rich_black=self.light == "RGB" and self.calibrated and max(levels) <= BLACKISH,
        )

    def _inked(self, tints: Sequence[float]) -> Colour:
        inks = {
            plate: tint for plate, tint in zip(self.plates, tints, strict=True) if plate != "None"
        }
        spots = tuple(plate for plate in inks if plate not in (*PROCESS, "All"))
        if registration := "All" in inks:
            inks = dict.fromkeys(PROCESS, inks["All"])
        # A spot ink's hue is unknown, so it is taken to be a middling one.
        shade = (1 - inks.get("Black", 0)) * (1 - max([0, *(inks[spot] for spot in spots)]) / 2)
        reflected = [(1 - inks.get(plate, 0)) * shade for plate in PROCESS[:3]]
        used = {plate for plate, tint in inks.items() if tint > TRACE}
        # Short of solid black, two plates make a dark colour that is fit for small type.
        solid = inks.get("Black", 0) >= SOLID
        return Colour(
            light=self.light,
            cmyk=self.plates == PROCESS,
            calibrated=self.calibrated,
            spots=spots,
            registration=registration,
            coloured=bool(used - {"Black"}),
            total=100 * sum(inks.values()),
            lightness=_luminance(reflected),
            white=not used,
            rich_black=len(used) > (1 if solid else 2) and max(reflected) <= BLACKISH,
            absent=not inks,
        )


GREY = ColourSpace(1)
RGB = ColourSpace(3, light="RGB")
CMYK = ColourSpace(4, PROCESS)
PATTERN = ColourSpace(0)
BLACK = GREY.initial
NO_INK = Colour(absent=True)
NAMED = {"DeviceGray": GREY, "DeviceRGB": RGB, "DeviceCMYK": CMYK, "Pattern": PATTERN}
NAMED |= {"G": GREY, "RGB": RGB, "CMYK": CMYK}
BY_CHANNELS = {1: GREY, 3: RGB, 4: CMYK}


def _luminance(rgb: Sequence[float]) -> float:
    return sum(share * level for share, level in zip(LUMINANCE, rgb, strict=True))


def worst_of(colours: Iterable[Colour]) -> Colour:
    """The worst of colours of one space: the most ink, the darkest, and any plate used."""
    listed = list(colours)
    if not listed:
        return NO_INK
    return max(listed, key=lambda colour: colour.total)._replace(
        coloured=any(colour.coloured for colour in listed),
        lightness=min(colour.lightness for colour in listed),
        white=all(colour.white for colour in listed),
        rich_black=all(colour.rich_black for colour in listed),
    )


def is_profile(stream: Any) -> bool:
    try:
        return unpacked(stream)[36:40] == b"acsp"
    except DamageError:
        return False


def read_space(value: Any, depth: int = 0) -> ColourSpace:
    family, *details = objects.members(value) or [None]
    if depth > DEEPEST_SPACE:
        raise DamageError("a colour space is defined by itself")
    match objects.name(family), details:
        case "Pattern", [base, *_]:
            return ColourSpace(0, base=read_space(base, depth + 1))
        case named, _ if named in NAMED:
            return NAMED[named]
        case "CalGray", _:
            return replace(GREY, calibrated=True)
        case "CalRGB", _:
            return replace(RGB, calibrated=True)
        case "Lab", _:
            return ColourSpace(3, light="Lab", calibrated=True)
        case "ICCBased", [profile, *_] if entry(profile, "/N") in (1, 3, 4):
            # RGB with a damaged profile is no better than RGB with none.
            sound = profile.N != 3 or is_profile(profile)
            return replace(BY_CHANNELS[int(profile.N)], calibrated=sound)
        case "Indexed" | "I", [base, _, table, *_]:
            palette = bytes(table) if isinstance(table, String) else unpacked(table)
            space = read_space(base, depth + 1)
            if not space.is_pattern:
                return ColourSpace(1, base=space, palette=palette.ljust(space.channels, b"\0"))
        case "Separation" | "DeviceN", [names, alternate, *_] if objects.members(names):
            plates = tuple(map(objects.name, objects.members(names)))
            # Spot inks are commonly described in Lab, which no printer minds.
            described = read_space(alternate, depth + 1)
            light = "RGB" if described.light == "RGB" else ""
            return ColourSpace(len(plates), plates, light, described.calibrated)
    raise DamageError("a colour space is missing or unknown")
