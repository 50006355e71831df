"""A supplied PDF's colour spaces, each as a way to grey, sRGB or the four inks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from pikepdf import String
from PIL import Image

from pipeline.preflight import objects
from pipeline.preflight.colour import DEEPEST_SPACE, PROCESS
from pipeline.preflight.functions import between, read_function
from pipeline.preflight.objects import DamageError, WorkBudget, entry, unpacked
from pipeline.press import profiles
from pipeline.support import reads

Values = tuple[float, ...]  # from 0 to 1. One is a grey, three are sRGB, and four are inks
Spans = tuple[tuple[float, float], ...]
MODES = {1: "L", 3: "RGB", 4: "CMYK"}
UNIT = ((0.0, 1.0),)


@dataclass(frozen=True, eq=False)
class SuppliedSpace:
    spans: Spans  # the least and greatest value of each channel
    mode: str  # of the values that it gives
    values: Callable[[Sequence[float]], Values]
    direct: bool = False  # its numbers are those values already, unless it has a profile
    tagged: bool = False  # it, or its alternate, is ICC-based, calibrated or Lab
    profile: bytes | None = None  # of RGB that is not sRGB, or of inks for another press
    inks: tuple[str, ...] = ()  # the names in a Separation or DeviceN
    described_in_rgb: bool = False  # the alternate of those
    indexed: bool = False
    pattern: bool = False  # the rest then describes the colour that a pattern is given

    @property
    def spots(self) -> list[str]:
        return [ink for ink in self.inks if ink not in (*PROCESS, "All", "None")]

    @property
    def initial(self) -> Values:
        if self.inks and not self.indexed:
            return (1,) * len(self.spans)
        return (0, 0, 0, 1) if len(self.spans) == 4 else (0,) * len(self.spans)


def _clamped(numbers: Sequence[float]) -> Values:
    return tuple(min(max(number, 0), 1) for number in numbers)


BY_CHANNELS = {n: SuppliedSpace(UNIT * n, mode, _clamped, direct=True) for n, mode in MODES.items()}
GREY, RGB, CMYK = BY_CHANNELS.values()
NAMED = {"DeviceGray": GREY, "DeviceRGB": RGB, "DeviceCMYK": CMYK, "G": GREY, "RGB": RGB}
NAMED |= {"CMYK": CMYK, "Pattern": replace(GREY, spans=(), pattern=True)}


def packed(values: Sequence[float]) -> bytes:
    return bytes(round(255 * value) for value in _clamped(values))


def read_space(value: Any, press: Path, budget: WorkBudget, depth: int = 0) -> SuppliedSpace:
    """Read a colour space. `press` is the profile of the inks that are wanted."""
    family, *details = objects.members(value) or [None]
    if depth > DEEPEST_SPACE:
        raise DamageError("a colour space is defined by itself")
    inner = partial(read_space, press=press, budget=budget, depth=depth + 1)
    match objects.name(family), details:
        case "Pattern", [base, *_]:
            return replace(inner(base), pattern=True)
        case named, _ if named in NAMED:
            return NAMED[named]
        case "CalGray", _:
            return replace(GREY, tagged=True)
        case "CalRGB", _:
            return replace(RGB, tagged=True)
        case "Lab", [stated, *_]:
            spans = objects.pairs(entry(stated, "/Range")) or [(-100, 100)] * 2
            return SuppliedSpace(((0, 100), *spans), "RGB", _from_lab, tagged=True)
        case "ICCBased", [profile, *_]:
            return _profiled(profile, press)
        case "Indexed" | "I", [base, _, table, *_]:
            return _indexed(inner(base), table)
        case "Separation" | "DeviceN", [names, alternate, tint, *_]:
            inks = tuple(map(objects.name, objects.members(names)))
            return _inked(inks, inner(alternate), tint, budget)
    raise DamageError("a colour space is missing or unknown")


def _from_lab(lab: Sequence[float]) -> Values:
    levels = packed((lab[0] / 100, (lab[1] + 128) / 255, (lab[2] + 128) / 255))
    colour = profiles.from_lab().apply(Image.new("LAB", (1, 1), tuple(levels)))
    return tuple(level / 255 for level in colour.tobytes())


def _profiled(stream: Any, press: Path) -> SuppliedSpace:
    """An ICC-based space. Greys and black ink keep their numbers, to stay on one plate."""
    space, profile = replace(BY_CHANNELS[int(stream.N)], tagged=True), unpacked(stream)
    if profile[16:20] == b"Lab ":
        return SuppliedSpace(((0, 100), (-128, 127), (-128, 127)), "RGB", _from_lab, tagged=True)
    transform = space.mode != "L" and profiles.to_srgb(space.mode, profile)
    if not transform or profiles.is_srgb(profile) or profile == reads.read_bytes(press):
        return space
    if space.mode == "CMYK":
        transform = profiles.to_press(press, "CMYK", profile)

    def values(numbers: Sequence[float]) -> Values:
        if space.mode == "CMYK" and not any(numbers[:3]):
            return _clamped(numbers)
        colour = transform.apply(Image.frombytes(space.mode, (1, 1), packed(numbers)))
        return tuple(level / 255 for level in colour.tobytes())

    return replace(space, values=values, profile=profile)


def _indexed(base: SuppliedSpace, table: Any) -> SuppliedSpace:
    size = len(base.spans)
    palette = (bytes(table) if isinstance(table, String) else unpacked(table)).ljust(size, b"\0")

    def values(numbers: Sequence[float]) -> Values:
        start = max(0, min(round(numbers[0]), len(palette) // size - 1)) * size
        levels = zip(base.spans, palette[start : start + size], strict=True)
        return base.values([between(span, level / 255) for span, level in levels])

    return replace(base, spans=((0, 255),), values=values, direct=False, indexed=True)


def _inked(
    inks: tuple[str, ...], alternate: SuppliedSpace, tint: Any, budget: WorkBudget
) -> SuppliedSpace:
    """A space of named inks. Process inks keep their plates; with a spot, the alternate decides."""

    def by_name(tints: Sequence[float]) -> Values:
        named = dict(zip(inks, _clamped(tints), strict=True))
        return tuple(named.get(ink, named.get("All", 0)) for ink in PROCESS)

    in_rgb = alternate.mode == "RGB" and alternate.direct
    space = SuppliedSpace(
        UNIT * len(inks), "CMYK", by_name, False, alternate.tagged, None, inks, in_rgb
    )
    if not space.spots:
        return space
    mix = read_function(tint, budget)
    return replace(space, mode=alternate.mode, values=lambda tints: alternate.values(mix(tints)))
