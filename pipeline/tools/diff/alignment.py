"""Lines up two long sequences of words, in time that grows little faster than their length.

Phrases that occur once in each anchor the work, so the exact method, which is quadratic, sees
only the short gaps between them.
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
    """Places in the old sequence and in the new."""

    old: range
    new: range


@dataclass
class Alignment:
    pairs: list[tuple[int, int]] = field(default_factory=list)  # of words that are the same
    edits: list[tuple[list[int], list[int]]] = field(default_factory=list)
    moves: list[Stretch] = field(default_factory=list)


def align(old: list[int], new: list[int], shortest_move: int) -> Alignment:
    """An edit's two lists each begin with the place of the word before it, or with -1."""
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
            _fill(found, old, new, runs, set(), set())
    spine.append(Stretch(range(len(old), len(old)), range(len(new), len(new))))
    _fill(found, old, new, spine, moved_old, moved_new)
    return found


def _unique_phrases(words: list[int]) -> dict[tuple[int, ...], int]:
    phrases = list(zip(*(words[skip:] for skip in range(PHRASE)), strict=False))
    counts = Counter(phrases)
    return {phrase: at for at, phrase in enumerate(phrases) if counts[phrase] == 1}


def _runs(old: list[int], new: list[int]) -> list[Stretch]:
    """Identical runs around the anchors, in the old order. The longer wins a shared word."""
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
    """Runs that follow each other in both orders."""
    following = dict(pairwise(sorted(run.new.start for run in runs)))
    passages: list[list[Stretch]] = []
    for run in runs:
        if passages and following.get(passages[-1][-1].new.start) == run.new.start:
            passages[-1].append(run)
        else:
            passages.append([run])
    return passages


def _longest_in_order(passages: list[list[Stretch]]) -> set[int]:
    """The passages that keep their order and, between them, have the most words."""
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


def _fill(
    found: Alignment,
    old: list[int],
    new: list[int],
    runs: list[Stretch],
    moved_old: set[int],
    moved_new: set[int],
) -> None:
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
