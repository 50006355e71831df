"""Estimates how often an SVG gradient repeats, since each repeat is written out in painting."""

import re
from collections.abc import Mapping
from math import hypot, inf, radians, tan

from pipeline.pictures.svg import pixels

_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"


def estimate(keys: Mapping[str, str], is_radial: bool, size: tuple[float, float]) -> float:
    """The repeats, if a gradient with these attributes filled a square or the whole drawing."""
    extent = max(size) if keys.get("gradientUnits") == "userSpaceOnUse" else 1

    def at(key: str, default: str = "0") -> float:
        typed = keys.get(key, default).strip()
        try:
            return float(typed[:-1]) * extent / 100 if typed.endswith("%") else pixels(typed)
        except ValueError:
            return 0

    length = hypot(at("x2", "100%") - at("x1"), at("y2") - at("y1"))
    if not (period := abs(at("r", "50%") - at("fr")) if is_radial else length):
        return 0
    period *= _least_scale(keys.get("gradientTransform", ""))
    return extent / period if period > 0 else inf


def _least_scale(transform: str) -> float:
    """The least factor by which a transform can scale a length."""
    scale = 1.0
    for name, typed in re.findall(r"(scale|matrix|skew)[XY]?\s*\(([^()]*)\)", transform):
        match name, [float(number) for number in re.findall(_NUMBER, typed)]:
            case "scale", [*factors] if factors:
                scale *= min(map(abs, factors))
            case "skew", [angle] if abs(angle) < inf:
                scale *= _least_stretch(1, 0, tan(radians(angle)), 1)
            case "matrix", [a, b, c, d, _, _]:
                scale *= _least_stretch(a, b, c, d)
    return scale


def _least_stretch(a: float, b: float, c: float, d: float) -> float:
    """The lesser singular value of a matrix."""
    greatest = (hypot(a + d, b - c) + hypot(a - d, b + c)) / 2
    return abs(a * d - b * c) / greatest if greatest else 0
