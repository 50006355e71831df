"""The word diff: turns an alignment into the changes that an editor would describe."""

from dataclasses import dataclass
from typing import Literal

from pipeline.tools.diff.alignment import PHRASE, Stretch, align
from pipeline.tools.diff.words import Word, spelt_alike

SHORTEST_MOVE = 8  # words; fewer are as likely to be a turn of phrase
CHANCE = 2  # so few words in common, between longer edits, are part of the one rewriting
CONTEXT = 6
SLIDE = 200
_CLOSERS = "”’)]"

Edit = tuple[list[int], list[int]]  # each begins with the place of the word before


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
