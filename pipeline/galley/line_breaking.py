"""Line breaking by total fit: the best breaks for a whole paragraph, after Knuth and Plass.

The input is every `Break` at which a line may end, with its distance from the paragraph's start, so
the length of any line is a subtraction. A line earns demerits for how far its spaces and letters
must stretch or shrink (or for its rag, if it is not justified) and for the kind of break that ends
it. Hyphens in a row, a divided last word and a runt (a very short last line) earn more. The setting
with the fewest demerits in all wins.

The search is a beam search, one line at a time. It keeps the best way to reach each break in that
many lines, and drops all but the best few. So it finds the best setting for each number of lines,
and not only the best of all. Those a line longer or shorter are offered to make-up as alternatives,
with which it evens out columns without having anything set again.
"""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import NamedTuple

from pipeline.galley.hyphenation import HYPHENS, BreakKind

STRETCH = 0.5  # of a word space, before a line starts to look loose
FLEX = 0.02  # of the letters' width: glyph scaling and tracking together
HYPHENS_IN_A_ROW = 2
RUNT_EMS = 2.6

DEMERITS = {
    BreakKind.SPACE: 0.0,
    BreakKind.DASH: 500.0,
    BreakKind.SEAM: 5e4,
    BreakKind.FORCED: 1e13,
}
RUNT = 6e7
LADDER = 1e12
OVERFULL = 1e18
RAG = 1e5
BEAM_MARGIN = 1e6  # a partial setting is dropped when this far beyond the tolerable
BEAM_WIDTH = 16  # the partial settings that are kept after each line
# A relaxed paragraph may be this much worse, this much tighter, and so many lines off.
RELAXED, RELAXED_SHRINK, RELAXED_FLEX, RELAXED_LINES = 4e9, 0.32, 0.045, 4


class Justification(NamedTuple):
    """How even spacing is weighed against whole words. Weights are in demerits."""

    shrink: float  # of a word space, at most
    hyphen: float
    own_hyphen: float  # one that the word has anyway
    second_hyphen: float  # extra, under another
    broken_last_word: float
    tolerable: float  # the extra at which a longer or shorter setting is not offered
    overtight: float  # how many times worse than its shrinking a relaxed line is, past the limits
    # Typed hyphens count too, and no run of hyphens reaches into the paragraph before or after.
    counts_all: bool


# A word is divided only to spare a line whose spaces would more than double. Spaces may lose a
# third, as in TeX, which lets many a word stay whole.
FEW_HYPHENS = Justification(1 / 3, 1e6, 1e5, 1e6, 2e6, 6e6, 3, counts_all=True)
# A word is divided to spare spaces half as wide again. This is for ragged text, whose demerits are
# on a smaller scale, and for issues that were locked with the first version of the defaults.
FREE_HYPHENS = Justification(0.26, 3e4, 6e3, 4e4, 6e5, 3e6, 2, counts_all=False)


class Break(NamedTuple):
    """A place where a line may end. Lengths run from the start of the paragraph."""

    end: int  # offsets in the text: where this line ends and the next resumes
    resume: int
    x_end: float  # the natural length of all the text before each
    x_resume: float
    spaces_end: float  # how much of that is word spaces
    spaces_resume: float
    kind: BreakKind


class Fit(NamedTuple):
    """One setting of a paragraph: the indexes of its breaks, and its strain.

    The strain is 0 for the best setting, and 1 for one that is only just tolerable.
    """

    strain: float
    breaks: list[int]


@dataclass(frozen=True, slots=True)
class Measure:
    """The widths that a paragraph must fill, and how it is to fill them."""

    widths: Sequence[float]  # of each line; the last repeats
    em: float
    justify: bool
    rules: Justification
    balance: bool = False  # make the last line as long as the others
    relaxed: bool = False  # the editor wants another length, even if it looks worse


# Demerits so far, the break reached, hyphens in a row, and the node before.
Node = tuple[float, int, int, "Node | None"]


def adjust(gap: float, spaces: float, letters: float, shrink: float) -> float:
    """The share by which a justified line's letters widen; word spaces take up the rest."""
    give = spaces * (STRETCH if gap > 0 else shrink) + letters * FLEX
    if -gap > give and letters:
        return max(
            min((gap + spaces * max(shrink, RELAXED_SHRINK)) / letters, -FLEX), -RELAXED_FLEX
        )
    return FLEX * max(-1.0, min(1.0, gap / give)) if give else 0.0


def _relaxed_shrink(spaces: float, letters: float, shrink: float) -> float:
    """The most by which a line of a relaxed paragraph may shrink."""
    return spaces * max(shrink, RELAXED_SHRINK) + letters * RELAXED_FLEX


def fit(breaks: Sequence[Break], measure: Measure) -> list[Fit]:
    """The best setting, then any tolerable ones that are a line shorter or longer."""
    last = len(breaks) - 1
    if breaks[last].x_end - breaks[0].x_resume <= measure.widths[0] + 1e-3 or last == 1:
        return [Fit(0, [0, last])]
    endings = _search(breaks, measure)
    lines = min(endings, key=lambda count: endings[count][0])
    fits = []
    tolerable = measure.rules.tolerable
    reach, most = (RELAXED_LINES, RELAXED) if measure.relaxed else (1, tolerable)
    for count in sorted(range(lines - reach, lines + reach + 1), key=lambda n: abs(n - lines)):
        if count in endings and (extra := endings[count][0] - endings[lines][0]) < most:
            chosen = []
            node: Node | None = endings[count]
            while node:
                chosen.append(node[1])
                node = node[3]
            fits.append(Fit((extra / tolerable) ** 0.5, chosen[::-1]))
    return fits


def _search(breaks: Sequence[Break], measure: Measure) -> dict[int, Node]:
    """The best way to finish in each number of lines, found one line at a time."""
    last = len(breaks) - 1
    ends = [point.x_end for point in breaks]
    known: dict[tuple[int, float], list[tuple[int, float, bool]]] = {}
    endings: dict[int, Node] = {}
    rules = measure.rules
    # The line before may have ended in a typed hyphen, so leave room for it in the first run.
    frontier: list[Node] = [(0.0, 0, int(rules.counts_all), None)]
    line, margin = 0, RELAXED if measure.relaxed else rules.tolerable + BEAM_MARGIN
    while frontier:
        width = measure.widths[min(line, len(measure.widths) - 1)]
        line += 1
        reached: dict[int, Node] = {}
        for node in frontier:
            total, start, hyphens, _ = node
            if (choices := known.get((start, width))) is None:
                choices = known[start, width] = _lines_from(start, breaks, ends, width, measure)
            for end, demerits, hyphen in choices:
                demerits += total
                if hyphen and hyphens:
                    if hyphens >= HYPHENS_IN_A_ROW:
                        demerits += LADDER
                    elif start:
                        demerits += rules.second_hyphen
                if end not in reached or demerits < reached[end][0]:
                    reached[end] = (demerits, end, hyphens + 1 if hyphen else 0, node)
        if last in reached:
            endings[line] = reached.pop(last)
        frontier = sorted(reached.values(), key=itemgetter(0))[
            : None if measure.relaxed else BEAM_WIDTH
        ]
        while len(frontier) > 3 and frontier[-1][0] > frontier[0][0] + margin:
            frontier.pop()
    return endings


def _lines_from(
    start: int, breaks: Sequence[Break], ends: list[float], width: float, measure: Measure
) -> list[tuple[int, float, bool]]:
    """The few lines worth trying from a break: each one's end, demerits, and if it has a hyphen.

    They are tried from the longest down, until they are too loose and one has ended in a plain
    break. `ratio` is the share of a line's stretch or shrink that it uses. If nothing fits, the
    next break is taken and the line is overfull.
    """
    _, _, _, x, _, spaces_before, _ = breaks[start]
    last = len(breaks) - 1
    justify, rules, shrink = measure.justify, measure.rules, measure.rules.shrink
    reach = x + width * (1.12 if justify else 1) + measure.em
    found: list[tuple[int, float, bool]] = []
    runt = min(RUNT_EMS * measure.em, width / 4)
    plain, added, dash = False, BreakKind.HYPHEN, BreakKind.DASH  # an enum is slow to look in
    for end in range(min(bisect_right(ends, reach, start + 1), last), start, -1):
        _, _, x_end, _, spaces, _, kind = breaks[end]
        spaces -= spaces_before
        length = x_end - x
        gap = width - length
        letters = length - spaces
        flex = letters * FLEX
        if gap < -1e-3:
            give = spaces * shrink + flex if justify else 0
            if -gap <= give:
                ratio = -gap / give
            elif measure.relaxed and give and -gap <= _relaxed_shrink(spaces, letters, shrink):
                ratio = -rules.overtight * gap / give
            else:
                continue
        elif end == last and not measure.balance:
            ratio = 0
        elif not justify:
            ratio = 4 * gap / width
        else:
            stretch = spaces * STRETCH or 0.05 * measure.em
            ratio = gap / (stretch + flex) if gap < stretch + flex else (gap - flex) / stretch
        if ratio > (5 if measure.relaxed else 2.6) and plain:
            break
        if justify:
            demerits = min((10 + 100 * ratio**3) ** 2, 1e11 + ratio)
        else:
            demerits = RAG * (4 + ratio * ratio) / 4
        # A bad last line is charged to the break that leaves it, before its rivals are dropped.
        if kind == added and breaks[last].spaces_end == breaks[end].spaces_resume:
            demerits += rules.broken_last_word
        if leaves_runt := end < last and ends[last] - breaks[end].x_resume < runt:
            demerits += RUNT if justify else RAG
        hyphen = kind in HYPHENS
        plain = plain or (kind <= dash and not leaves_runt)
        if hyphen:
            demerits += rules.hyphen if kind == added else rules.own_hyphen
            # A last line with a typed hyphen stands alone, since the next paragraph may add one.
            penultimate = end < last and ends[last] - breaks[end].x_resume < reach - x
            if penultimate and breaks[last].kind == BreakKind.OWN_HYPHEN:
                demerits += LADDER
        found.append((end, demerits + DEMERITS.get(kind, 0), hyphen))
    return found or [(start + 1, OVERFULL, False)]
