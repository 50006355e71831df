"""The word diff: lines up two lists of words, and gives the changes as an editor would say them.

`align` is a patience diff. Phrases that occur once in each list are anchors, and each is grown
into the longest run that is the same in both. The runs that keep their order form a spine; any
other is a move, if it is long enough. The exact method, which is quadratic, then sees only the
short gaps in the spine, so the time grows little faster than the length.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal, NamedTuple

from rapidfuzz.distance import Indel

from pipeline.tools.diff.words import Word, spelt_alike

PHRASE = 4  # words
WINDOW = 4000  # the most words of a gap that are compared at once
SHORTEST_MOVE = 8  # words; fewer are as likely to be a turn of phrase
CHANCE = 2  # so few words in common, between longer edits, are part of the one rewriting
CONTEXT = 6
SLIDE = 200
_CLOSERS = "”’)]"

Edit = tuple[list[int], list[int]]  # each begins with the place of the word before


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


@dataclass(frozen=True)
class Rewording:
    """One change of wording, with the words on each side of it."""

    kind: Literal["inserted", "deleted", "replaced", "moved"]
    old: list[Word]
    new: list[Word]
    before: list[Word]  # of the new text, as is `after`
    after: list[Word]
    old_page: int
    page: int


def rewordings(old: list[Word], new: list[Word], in_order: bool) -> list[Rewording]:
    """List the changes of wording, in the order of the new text.

    The raw edits are cleaned in turn: those that only divide a word differently are dropped, those
    that are a word or two apart are joined, and each is slid to the ends of sentences. Without
    `in_order` the words are in the order of painting, so text seems to move when it flows past a
    figure or over a jump. Such moves are dropped too.
    """
    numbers: dict[str, int] = {}
    ones, others = (
        [numbers.setdefault(word.key, len(numbers)) for word in words] for words in (old, new)
    )
    found = align(ones, others, SHORTEST_MOVE if in_order else PHRASE)
    edits = found.edits + [
        ([one - 1, one], [other - 1, other])
        for one, other in found.pairs
        if old[one].text != new[other].text and not spelt_alike(old[one].text, new[other].text)
    ]
    edits = [edit for edit in edits if not _is_only_divided(edit, old, new)]
    moves = found.moves
    if not in_order:
        edits = _without_reflow(edits, old, new)
        moves = [move for move in moves if _is_true_move(move, old, new)]
    partners = dict(found.pairs)
    edits = _merged(sorted(edits, key=lambda edit: (edit[1][0], edit[0][0])))
    settled = {at for edit in edits for at in edit[0][1:]}
    partners = {one: other for one, other in partners.items() if one not in settled}
    placed = [(_slid_to_sentences(edit, old, new, partners), False) for edit in edits]
    placed += [(([o.start - 1, *o], [n.start - 1, *n]), True) for o, n in moves]
    placed.sort(key=lambda entry: entry[0][1][0])
    return [_described(edit, is_move, old, new) for edit, is_move in placed]


def _is_only_divided(edit: Edit, old: list[Word], new: list[Word]) -> bool:
    """Whether an edit only moves a line break in a long address, which has no hyphen to show it."""

    def closed_up(words: list[Word]) -> str:
        return "".join(word.key + " " * word.pieces[-1].spaced for word in words).strip()

    olds, news = [old[at] for at in edit[0][1:]], [new[at] for at in edit[1][1:]]
    return max(len(olds), len(news)) > 1 and closed_up(olds) == closed_up(news)


def _at_an_edge(words: list[Word], first: int, last: int, slack: int = 0) -> bool:
    """Whether the words from `first` to `last` start or end where a column or box does."""
    near = (words[max(0, at - slack) : at + slack + 1] for at in (first, last + 1))
    pieces = (piece for stretch in near for word in stretch for piece in word.pieces)
    return last + 1 == len(words) or any(piece.opens for piece in pieces)


def _is_true_move(move: Stretch, old: list[Word], new: list[Word]) -> bool:
    sides = ((old, move.old), (new, move.new))
    # A word or two at either end may match their new neighbours by chance.
    is_reflow = any(_at_an_edge(words, at[0], at[-1], PHRASE) for words, at in sides)
    return len(move.old) >= SHORTEST_MOVE and not is_reflow


def _without_reflow(edits: list[Edit], old: list[Word], new: list[Word]) -> list[Edit]:
    """Cancels the few words that leave the edge of one column and turn up in another."""
    gone: dict[str, list[list[int]]] = {}
    for ones, _ in edits:
        if ones[1:]:
            gone.setdefault(" ".join(old[at].key for at in ones[1:]), []).append(ones)
    for _, others in edits:
        if same := gone.get(" ".join(new[at].key for at in others[1:])):
            ones = same[-1]
            if _at_an_edge(old, ones[1], ones[-1]) or _at_an_edge(new, others[1], others[-1]):
                del same.pop()[1:], others[1:]
    return [(ones, others) for ones, others in edits if ones[1:] or others[1:]]


def _merged(edits: list[Edit]) -> list[Edit]:
    merged: list[Edit] = []
    for edit in edits:
        if merged and _is_one_rewriting(merged[-1], edit):
            for earlier, later in zip(merged[-1], edit, strict=True):
                earlier += [*range(earlier[-1] + 1, later[0] + 1), *later[1:]]
        else:
            merged.append(edit)
    return merged


def _is_one_rewriting(first: Edit, second: Edit) -> bool:
    between = second[0][0] - first[0][-1]
    sizes = (max(map(len, edit)) - 1 for edit in (first, second))
    return between == second[1][0] - first[1][-1] and 0 <= between < min(CHANCE + 1, *sizes)


def _slid_to_sentences(
    edit: Edit, old: list[Word], new: list[Word], partners: dict[int, int]
) -> Edit:
    """Slide an insertion or deletion along repeated words, so that it covers whole sentences.

    To add "The end." before "The" is the same as to add "end. The" after it.
    """
    ones, others = edit
    words, places = (new, others) if others[1:] else (old, ones)
    if (ones[1:] and others[1:]) or places[-1] - places[0] != len(places) - 1:
        return edit
    first, last = places[1], places[-1]
    past_old, past_new = ones[-1], others[-1]
    shifts = [0]
    for step in range(min(SLIDE, ones[0] + 1, others[0] + 1)):
        is_free = partners.get(ones[0] - step) == others[0] - step
        if not is_free or words[first - 1 - step].key != words[last - step].key:
            break
        shifts.append(-step - 1)
    for step in range(1, SLIDE):
        is_free = partners.get(past_old + step) == past_new + step
        if not is_free or words[first - 1 + step].key != words[last + step].key:
            break
        shifts.append(step)

    def merit(shift: int) -> tuple[int, int]:
        ends = (words[at].text.rstrip(_CLOSERS) for at in (first + shift - 1, last + shift))
        return sum(end.endswith((".", "!", "?")) for end in ends), -abs(shift)

    best = max(shifts, key=merit)
    return [at + best for at in ones], [at + best for at in others]


def _described(edit: Edit, is_move: bool, old: list[Word], new: list[Word]) -> Rewording:
    ones, others = edit
    kind: Literal["inserted", "deleted", "replaced", "moved"] = "moved" if is_move else "replaced"
    if not (ones[1:] and others[1:]):
        kind = "deleted" if ones[1:] else "inserted"
    return Rewording(
        kind,
        [old[at] for at in ones[1:]],
        [new[at] for at in others[1:]],
        new[max(0, others[0] + 1 - CONTEXT) : others[0] + 1],
        new[others[-1] + 1 : others[-1] + 1 + CONTEXT],
        _page(old, ones),
        _page(new, others),
    )


def _page(words: list[Word], places: list[int]) -> int:
    """The page of an edit's first word or, if it has none, of the word before."""
    if places[1:]:
        return words[places[1]].page
    return words[max(places[0], 0)].pieces[-1].page if words else 0
