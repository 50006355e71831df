"""What tables and win-loss tables both reckon by before they are set. Lengths are in ems."""

from collections.abc import Callable

Measure = Callable[[str, str, int], float]  # the width of a text, in a face and a weight

REGULAR, BOLD = 400, 700
UPRIGHT = 7  # a head on end that is longer than this takes another line
PART_PAGE = 0.7  # of the page: a wide table deeper than this would leave a ribbon of text beside it


def head_lines(head: str, length: float, measure: Measure) -> int:
    """How many lines a column's head takes, if it is broken at its spaces."""
    count, line = 1, ""
    for word in head.split():
        line = f"{line} {word}".lstrip()
        if line != word and measure(line, "label", BOLD) > length:
            count, line = count + 1, word
    return count
