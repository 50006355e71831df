"""A theme's palette, and the tints and greys that templates mix from it."""

import re

import yaml

from pipeline.diagnostics import Place, Report

COLOUR = re.compile(r"#(?:[0-9a-fA-F]{3}){1,2}")
LUMA = (0.299, 0.587, 0.114)
HINT = 'Write one ink to a line, in quotes: signal: "#b5261e".'


def read_palette(text: str, file: str, report: Report) -> dict[str, str]:
    try:
        inks = yaml.compose(text, yaml.BaseLoader)
    except yaml.YAMLError as error:
        line = mark.line + 1 if (mark := getattr(error, "problem_mark", None)) else 1
        report.error("palette", Place(file, line), "this is not YAML", HINT)
        return {}
    if inks is not None and not isinstance(inks, yaml.MappingNode):
        report.error("palette", Place(file), "this is not a list of named inks", HINT)
        return {}
    palette = {}
    for name, ink in inks.value if inks else ():
        if COLOUR.fullmatch(str(ink.value)) and re.fullmatch(r"[\w-]+", str(name.value)):
            palette[name.value] = ink.value
        else:
            place = Place(file, name.start_mark.line + 1)
            report.error("palette", place, f'"{name.value}" is not a colour', HINT)
    return palette


def channels(colour: str) -> bytes:
    if not COLOUR.fullmatch(colour):
        raise ValueError(f'"{colour}" is not a colour such as "#b5261e"')
    digits = colour[1:]
    return bytes.fromhex(digits if len(digits) == 6 else "".join(2 * digit for digit in digits))


def tint(colour: str, share: float, ground: str = "#ffffff") -> str:
    """A share of an ink on the paper, or on another ink. It is opaque, as printers prefer."""
    pairs = zip(channels(colour), channels(ground), strict=True)
    return "#" + bytes(round(ink * share + under * (1 - share)) for ink, under in pairs).hex()


def grey(colour: str) -> str:
    level = sum(value * weight for value, weight in zip(channels(colour), LUMA, strict=True))
    return "#" + f"{round(level):02x}" * 3


def is_grey(colour: str) -> bool:
    return len(set(channels(colour))) == 1
