"""Quick tracing of SVG paths of lines and Bézier curves, of which a map has many thousands."""

import re

NUMBER = r"[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?"
NUMBERS = re.compile(NUMBER)
COMMANDS = re.compile(r"([MLHVCQZmlhvcqz])([^MLHVCQZmlhvcqz]*)")
PLAIN = re.compile(rf"\s*[Mm](?>[\s,MLHVCQZmlhvcqz]|{NUMBER})*+")
NOUGHTS = re.compile(r"\.?0+ ")
ARGUMENTS = {"m": 2, "l": 2, "h": 1, "v": 1, "c": 6, "q": 4}
OPERATORS = {"m": "%f %f m", "l": "%f %f l", "c": "%f %f %f %f %f %f c"}
OPERATORS["q"] = OPERATORS["c"]


def trace(path: str) -> bytes | None:
    """A path's PDF operators, as WeasyPrint writes them. None if it is malformed or not plain."""
    if not PLAIN.fullmatch(path):
        return None
    ops = [OPERATORS["m"] % (0, 0)]
    x = y = 0.0
    start = None  # of the subpath, once something is drawn in it
    for letter, typed in COMMANDS.findall(path):
        kind, numbers = letter.lower(), list(map(float, NUMBERS.findall(typed)))
        if kind == "z":
            if numbers:
                return None
            if start:
                ops.append("h")
                (x, y), start = start, None
            continue
        wanted, relative = ARGUMENTS[kind], kind == letter
        if not numbers or len(numbers) % wanted:
            return None
        for at in range(0, len(numbers), wanted):
            start = None if kind == "m" else start or (x, y)
            points = numbers[at : at + wanted]
            if kind == "h":
                points = [points[0] + x * relative, y]
            elif kind == "v":
                points = [x, points[0] + y * relative]
            elif relative:
                points = [n + origin for n, origin in zip(points, (x, y) * 3, strict=False)]
            if kind == "q":  # PDF has only cubics
                pulls = zip(points[:2] * 2, (x, y, *points[2:]), strict=True)
                points = [control * 2 / 3 + end / 3 for control, end in pulls] + points[2:]
            ops.append(OPERATORS.get(kind, OPERATORS["l"]) % tuple(points))
            x, y = points[-2:]
            kind = "l" if kind == "m" else kind
    return NOUGHTS.sub(" ", "\n".join(ops)).encode()
