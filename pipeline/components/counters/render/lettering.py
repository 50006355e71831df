"""Fits a legend into its room on a counter, by measuring it."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, groupby, pairwise
from typing import NamedTuple

from pipeline.components.counters.model.counter import LegendRun, runs

SCRIPT = 0.62  # the size of a superscript, in ems
RISES = {1: 0.3, 0: 0.0, -1: -0.12}
MOST_LINES = 3
NEAR_ENOUGH = 0.86  # of the size wanted: better than a narrower face or another line


class LegendPart(NamedTuple):
    """Type of one size, placed from the start of its line's baseline."""

    text: str
    x: float
    rise: float
    size: float
    width: float
    underlined: bool


class LegendLine(NamedTuple):
    pieces: list[LegendPart]
    width: float


class FittedLegend(NamedTuple):
    lines: list[LegendLine]
    size: float
    face: str
    weight: int

    @property
    def width(self) -> float:
        return max(line.width for line in self.lines)

    @property
    def least(self) -> float:
        """The size of its smallest type."""
        return min((piece.size for line in self.lines for piece in line.pieces), default=self.size)


class LegendFitter:
    def __init__(self, text_width: Callable[[str, str, int], float]) -> None:
        self.text_width = text_width

    def fit(
        self,
        legend: str,
        width: float,
        size: float,
        faces: Sequence[tuple[str, int]],
        depth: float = 0,
        least: float = 0,
    ) -> FittedLegend:
        """Set a legend within `width`, as near to `size` as can be.

        Settings are tried on one line, then two and three if `depth` is given, and for each in the
        `faces` in order. The first that needs little shrinking, and has no type under `least`, is
        taken. Failing that, the largest is.
        """
        letters = [run._replace(text=letter) for run in runs(legend) for letter in run.text]
        settings = []
        for lines in _breakings(letters, self._ems(faces[0]), bool(depth)):
            for face in faces:
                widest = max(map(self._ems(face), lines)) or 1
                fitted = min(size, width / widest, (depth or size) / len(lines))
                setting = FittedLegend([self._line(s, fitted, face) for s in lines], fitted, *face)
                if fitted >= size * NEAR_ENOUGH and setting.least >= least:
                    return setting
                settings.append(setting)
        return max(settings, key=lambda setting: round(setting.size, 1))

    def _ems(self, face: tuple[str, int]) -> Callable[[list[LegendRun]], float]:
        return lambda letters: self._line(letters, 1, face).width

    def _line(self, letters: list[LegendRun], size: float, face: tuple[str, int]) -> LegendLine:
        pieces, x = [], 0.0
        for (rise, underlined), group in groupby(letters, lambda letter: letter[1:]):
            text, own = "".join(letter.text for letter in group), size * (SCRIPT if rise else 1)
            indent = self.text_width(" ", *face) * own if text.startswith(" ") else 0
            width = self.text_width(text, *face) * own
            if text.strip():  # SVG drops the spaces at either end
                inked = self.text_width(text.strip(), *face) * own
                rises = RISES[rise] * size
                pieces.append(
                    LegendPart(text.strip(), x + indent, rises, own, inked, bool(underlined))
                )
            x += width
        return LegendLine(pieces, x)


def _breakings(
    letters: list[LegendRun], ems: Callable[[list[LegendRun]], float], wraps: bool
) -> Iterator[list[list[LegendRun]]]:
    """The author's own lines, or else the most even division into one line, two and three."""

    def cut(at: Sequence[int]) -> list[list[LegendRun]]:
        return [letters[start + 1 : end] for start, end in pairwise((-1, *at, len(letters)))]

    forced = [index for index, letter in enumerate(letters) if letter.text == "\n"]
    yield cut(forced)
    spaces = [index for index, letter in enumerate(letters) if letter.text == " "]
    for breaks in range(1, min(len(spaces) + 1, MOST_LINES) if wraps and not forced else 0):
        near: set[int] = set()
        for share in range(1, breaks + 1):
            even = len(letters) * share / (breaks + 1)
            near.update(space for _, space in sorted((abs(s - even), s) for s in spaces)[:3])
        cuts = map(cut, combinations(sorted(near), breaks))
        yield min(cuts, key=lambda lines: max(map(ems, lines)))
