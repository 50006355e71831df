"""Colours: a theme's palette, the tints and greys mixed from it, and contrast for type."""

import re
from functools import lru_cache
from typing import NamedTuple

import yaml

from pipeline.model.copy import Cmyk
from pipeline.model.printer import luma
from pipeline.support.diagnostics import Place, Report

COLOUR = re.compile(r"#(?:[0-9a-fA-F]{3}){1,2}")
PERCENT = re.compile(r"100(?:\.0*)?|\d\d?(?:\.\d*)?")
HINT = 'Write signal: "#b5261e", or signal: {rgb: "#b5261e", cmyk: [0, 95, 90, 20]}.'
LEGIBLE = 4.5  # WCAG's ratio for small type; black or white reaches it on any ground
BOLD_LEGIBLE = 3  # and for bold figures, which an author's own ink is held to
LUMINANCE = (0.2126, 0.7152, 0.0722)  # the shares of red, green and blue in it


class Ink(NamedTuple):
    rgb: str
    cmyk: Cmyk | None = None  # if it is not left to the printer's profile


def read_palette(text: str, file: str, report: Report) -> dict[str, Ink]:
    """The inks of a palette.yaml, by name. Any that is malformed is reported and left out."""
    try:
        inks = yaml.compose(text.replace("\xa0", " ").expandtabs(2), yaml.BaseLoader)
    except yaml.YAMLError as error:
        line = mark.line + 1 if (mark := getattr(error, "problem_mark", None)) else 1
        report.error("palette", Place(file, line), "this is not YAML", HINT)
        return {}
    if inks is not None and not isinstance(inks, yaml.MappingNode):
        report.error("palette", Place(file), "this is not a list of named inks", HINT)
        return {}
    palette = {}
    for name, ink in inks.value if inks else ():
        if (read := _ink(ink)) and re.fullmatch(r"[\w-]+", str(name.value)):
            palette[name.value] = read
        else:
            place = Place(file, name.start_mark.line + 1)
            report.error("palette", place, f'"{name.value}" is not a colour', HINT)
    return palette


def _ink(node: yaml.Node) -> Ink | None:
    """The ink that `"#b5261e"` or `{rgb: ..., cmyk: ...}` states, or None if it is neither."""
    if isinstance(node, yaml.ScalarNode):
        return Ink(node.value) if COLOUR.fullmatch(node.value) else None
    keys = {str(key.value): value for key, value in node.value} if node.tag.endswith("map") else {}
    if keys.keys() != {"rgb", "cmyk"} or not isinstance(keys["rgb"], yaml.ScalarNode):
        return None
    stated = keys["cmyk"].value
    typed = (
        stated
        if isinstance(stated, str)
        else " ".join(str(getattr(n, "value", "?")) for n in stated)
    )
    parts = re.split(r"[\s,/%]+", typed.strip(" %"))
    if len(parts) != 4 or not all(PERCENT.fullmatch(part) for part in parts):
        return None
    return (ink := _ink(keys["rgb"])) and ink._replace(cmyk=tuple(map(float, parts)))


def channels(colour: str) -> bytes:
    """The red, green and blue of `#rgb` or `#rrggbb`."""
    if not COLOUR.fullmatch(colour):
        raise ValueError(f'"{colour}" is not a colour such as "#b5261e"')
    digits = colour[1:]
    return bytes.fromhex(digits if len(digits) == 6 else "".join(2 * digit for digit in digits))


@lru_cache(4096)
def tint(colour: str, share: float, ground: str = "#ffffff") -> str:
    """A share of an ink over the paper or another ink. It is opaque, as printers prefer."""
    pairs = zip(channels(colour), channels(ground), strict=True)
    return "#" + bytes(round(ink * share + under * (1 - share)) for ink, under in pairs).hex()


def grey(colour: str) -> str:
    return "#" + f"{round(luma(channels(colour))):02x}" * 3


def is_grey(colour: str) -> bool:
    return len(set(channels(colour))) == 1


def luminance(colour: str) -> float:
    shares = (value / 255 for value in channels(colour))
    levels = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    return sum(weight * level for weight, level in zip(LUMINANCE, levels, strict=True))


def contrast(one: str, other: str) -> float:
    """The WCAG contrast ratio, from 1 to 21."""
    darker, lighter = sorted((luminance(one), luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def deepened(colour: str, ground: str) -> str:
    """The colour, with as little black added as lets bold type in it be read on `ground`."""
    shades = (tint(colour, share / 50, "#000000") for share in range(50, -1, -1))
    return next((shade for shade in shades if contrast(shade, ground) >= BOLD_LEGIBLE), colour)


def legible_on(ground: str, *wanted: str | None) -> str:
    """The first of the `wanted` inks that can be read on `ground`, or else black or white."""
    choices = (*filter(None, wanted), "#000000", "#ffffff")
    return next(ink for ink in choices if contrast(ink, ground) >= LEGIBLE)
