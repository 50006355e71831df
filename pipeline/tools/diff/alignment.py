"""The sequence diff under the word diff: it lines up two long lists of words, and finds moves.

It works as patience diff does. Phrases that occur once in each list are anchors, and each is grown
into the longest run that is the same in both. The runs that keep their order form a spine; any
other is a move, if it is long enough. The exact method, which is quadratic, then sees only the
short gaps in the spine, so the time grows little faster than the length.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz.distance import Indel

PHRASE = 4  # words
WINDOW = 4000  # the most words of a gap that are compared at once


class Stretch(NamedTuple):
    """A range of positions in the old sequence, and the matching range in the new."""

    old: range
    new: range


@dataclass
class Alignment:
    pairs: list[tuple[int, int]] = field(default_factory=list)  # of words that are the same
    edits: list[tuple[list[int], list[int]]] = field(default_factory=list)
    moves: list[Stretch] = field(default_factory=list)


def align(old: list[int], new: list[int], shortest_move: int) -> Alignment:
    """Diff two lists of words, each word given as a number.

    An edit is two lists of positions, old and new. Each begins with the position of the word before
    the edit, or with -1, so that even an empty side has a place.
    """
    passages = _passages(_runs(old, new))
    staying = _longest_in_order(passages)
    found = Alignment()
    moved_old, moved_new = set[int](), set[int]()
    spine = [Stretch(range(0), range(0))]
    for number, runs in enumerate(passages):
        whole = Stretch(
            range(runs[0].old.start, runs[-1].old.stop), range(runs[0].new.start, runs[-1].new.stop)
        )
        if number in staying:
            spine += runs
        elif sum(len(run.old) for run in runs) >= shortest_move:
            found.moves.append(whole)
            moved_old.update(whole.old)
            moved_new.update(whole.new)
            _diff_gaps(found, old, new, runs, set(), set())
    spine.append(Stretch(range(len(old), len(old)), range(len(new), len(new))))
    _diff_gaps(found, old, new, spine, moved_old, moved_new)
    return found


def _unique_phrases(words: list[int]) -> dict[tuple[int, ...], int]:
    phrases = list(zip(*(words[skip:] for skip in range(PHRASE)), strict=False))
    counts = Counter(phrases)
    return {phrase: at for at, phrase in enumerate(phrases) if counts[phrase] == 1}


def _runs(old: list[int], new: list[int]) -> list[Stretch]:
    """Grow the anchors into identical runs, in the old order. The longer wins a shared word."""
    in_new = _unique_phrases(new)
    grown: list[tuple[range, int]] = []
    for phrase, start in _unique_phrases(old).items():
        if phrase not in in_new or (grown and start + PHRASE <= grown[-1][0].stop):
            continue
        shift, stop = in_new[phrase] - start, start + PHRASE
        while min(start, start + shift) > 0 and old[start - 1] == new[start - 1 + shift]:
            start -= 1
        while stop < min(len(old), len(new) - shift) and old[stop] == new[stop + shift]:
            stop += 1
        grown.append((range(start, stop), shift))
    had_old, had_new = bytearray(len(old)), bytearray(len(new))
    runs = []
    for places, shift in sorted(grown, key=lambda run: -len(run[0])):
        # A longer run cannot lie within this one, so what is free is all in one piece.
        if free := [at for at in places if not had_old[at] and not had_new[at + shift]]:
            for at in free:
                had_old[at] = had_new[at + shift] = 1
            start, stop = free[0], free[-1] + 1
            runs.append(Stretch(range(start, stop), range(start + shift, stop + shift)))
    return sorted(runs, key=lambda run: run.old.start)


def _passages(runs: list[Stretch]) -> list[list[Stretch]]:
    """Group the runs that follow each other in both the old order and the new."""
    following = dict(pairwise(sorted(run.new.start for run in runs)))
    passages: list[list[Stretch]] = []
    for run in runs:
        if passages and following.get(passages[-1][-1].new.start) == run.new.start:
            passages[-1].append(run)
        else:
            passages.append([run])
    return passages


def _longest_in_order(passages: list[list[Stretch]]) -> set[int]:
    """Choose the passages that keep their order and, between them, have the most words.

    This is a longest increasing subsequence of the words' new positions, by patience sorting.
    """
    ends: list[int] = []
    chains: list[tuple[int, int]] = []  # a word's passage, and the link before it
    links: list[int] = []
    for number, runs in enumerate(passages):
        for place in (place for run in runs for place in run.new):
            length = bisect_left(ends, place)
            chains.append((number, links[length - 1] if length else -1))
            ends[length : length + 1], links[length : length + 1] = [place], [len(chains) - 1]
    staying, link = set(), links[-1] if links else -1
    while link >= 0:
        number, link = chains[link]
        staying.add(number)
    return staying


def _diff_gaps(
    found: Alignment,
    old: list[int],
    new: list[int],
    runs: list[Stretch],
    moved_old: set[int],
    moved_new: set[int],
) -> None:
    """Add the runs to `found`, then diff each gap between them, less the words that moved."""
    for run in runs:
        found.pairs += zip(run.old, run.new, strict=True)
    for before, after in pairwise(runs):
        olds = [at for at in range(before.old.stop, after.old.start) if at not in moved_old]
        news = [at for at in range(before.new.stop, after.new.start) if at not in moved_new]
        same = list(_common([old[at] for at in olds], [new[at] for at in news]))
        found.pairs += [(olds[one], news[other]) for one, other in same]
        ends = (len(olds), len(news))
        olds.insert(0, before.old.stop - 1)
        news.insert(0, before.new.stop - 1)
        for (one, other), (next_one, next_other) in pairwise([(-1, -1), *same, ends]):
            if next_one - one > 1 or next_other - other > 1:
                found.edits.append((olds[one + 1 : next_one + 1], news[other + 1 : next_other + 1]))


def _common(old: list[int], new: list[int]) -> Iterator[tuple[int, int]]:
    """A longest common subsequence, found a window at a time where nothing anchors the text."""
    one = other = 0
    while one < len(old) and other < len(new):
        blocks = Indel.editops(old[one : one + WINDOW], new[other : other + WINDOW])
        pairs = [
            (one + block.a + step, other + block.b + step)
            for block in blocks.as_matching_blocks()
            for step in range(block.size)
        ]
        if max(len(old) - one, len(new) - other) <= WINDOW:
            yield from pairs
            return
        # Near a window's far edge the match is forced, so only its first half is believed.
        half = WINDOW // 2
        pairs = [pair for pair in pairs if min(pair[0] - one, pair[1] - other) < half]
        yield from pairs
        reached = (pairs[-1][0] + 1, pairs[-1][1] + 1) if pairs else (one, other)
        is_slow = reached[0] - one + reached[1] - other < half // 2
        one, other = reached[0] + half * is_slow, reached[1] + half * is_slow
