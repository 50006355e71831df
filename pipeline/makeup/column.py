"""Cuts one column from a flow, and ends it flush.

`cut` stacks slugs until one would pass the foot, keeping room for the footnotes that they call. It
then backs up to the last slug after which a break is allowed, which may leave the column short.
`cut_flush` tries to mend that with *picks*: other settings of its paragraphs, a line longer or
shorter, or a line of space over a block that allows it. They are tried in order of strain, until
the strain alone costs more than the best column so far. If the column is still short, `ease` cuts
an earlier one at another line, so that other text falls at this one's foot.
"""

from collections.abc import Iterator
from math import ceil
from operator import itemgetter
from typing import NamedTuple

from pipeline.makeup import costs
from pipeline.makeup.flow import Cursor, Flow
from pipeline.model.flatplan import Paste
from pipeline.model.grid import HAIR

GIVE = -1  # as a pick: the best setting, under a line of extra space
GIVE_STRAIN = 0.9
MOST_PICKS = 5
NOTE_HOLE = 3  # blank lines that are worse than a divided footnote
FEW_TRIALS = 3  # other cuts of a column, when the next is only a line short
MOST_RECENT = 2000
# The latest cuts. Each holds its flow's parts, so that no others come to have their id.
_recent: dict[object, tuple["Column", object]] = {}
_new = tuple.__new__  # makes a named tuple in half the time that its class takes


class Slot(NamedTuple):
    """The room that a column has, and its rules."""

    height: float
    stop: int  # the block before which to stop
    last_resort: bool = False  # no deeper column will come, so a keep may be broken
    ends_page: bool = False  # must not end in a hyphen


class BlockRun(NamedTuple):
    """The slugs of one block that are in a column."""

    block: int
    setting: int
    start: int
    stop: int
    origin: float  # where the top of its setting falls


class Column(NamedTuple):
    """The text and footnotes that were cut for one column."""

    runs: list[BlockRun]
    end: Cursor
    depth: float  # of its text
    notes: float  # the depth of its footnotes
    short: int  # whole lines left blank in mid-story
    forced: bool = False
    strain: float = 0

    def pastes(self, flow: Flow) -> tuple[Paste, ...]:
        found = []
        for block, setting, start, stop, origin in self.runs:
            part = flow.parts[block]
            first = part.block.settings[setting].slugs[start]
            header = first.header if start else -1
            found.append(
                Paste(part.take, part.number, setting, start, stop, origin + first.top, header)
            )
        return tuple(found)


def cut(flow: Flow, start: Cursor, slot: Slot, picks: dict[int, int]) -> Column:
    """Cut as much as fits, up to the last place where a break is allowed.

    A line that calls a footnote stays out unless the note fits too. If that leaves a hole, the text
    is given one line of the hole after another until it passes the call. The note has the rest, and
    runs on in the next column.
    """
    key = (id(flow.parts), start, slot, *picks.items())  # copies with other picks share the parts
    if (known := _recent.get(key)) is None:
        if len(_recent) >= MOST_RECENT:
            _recent.clear()
        known = _recent[key] = _with_notes(flow, start, slot, picks), flow.parts
    return known[0]


def _with_notes(flow: Flow, start: Cursor, slot: Slot, picks: dict[int, int]) -> Column:
    notes, leading = flow.notes, flow.baselines.leading
    whole = _cut(flow, start, slot, picks, notes.cap)
    if whole.short < NOTE_HOLE or notes.whole or whole.end.calls >= len(notes.ends) - 1:
        return whole
    for lines in range(whole.short - 1, 0, -1):
        column = _cut(flow, start, slot, picks, min(whole.notes + lines * leading, notes.cap))
        carried = notes.due(column.end.calls) - column.end.note
        if column.end.calls > whole.end.calls and column.short < whole.short and carried != 1:
            return column
    return whole


def _cut(flow: Flow, start: Cursor, slot: Slot, picks: dict[int, int], cap: float) -> Column:
    """Cut a column, keeping at most `cap` of its height for footnotes."""
    runs = _pour(flow, start, slot, picks, cap)
    kept = _back_off(flow, runs, slot)
    forced = False
    if not kept and slot.last_resort and start.note >= flow.notes.due(start.calls):
        kept = runs or _pour(flow, start, slot, picks, None)
        forced = bool(kept)
    end, depth, calls = start, 0.0, start.calls
    if kept:
        if flow.notes.slugs:
            for block, setting, first, stop, _ in kept:
                slugs = flow.parts[block].block.settings[setting].slugs
                calls = max(calls, *(slug.calls for slug in slugs[first:stop]))
        block, setting, _, stop, origin = kept[-1]
        slugs = flow.parts[block].block.settings[setting].slugs
        depth = origin + slugs[stop - 1].bottom
        place = (block, stop, setting) if stop < len(slugs) else (block + 1, 0, 0)
        end = _new(Cursor, (*place, start.note, calls))
    note, due = start.note, flow.notes.due(calls)
    while note < due and depth + flow.notes.height(start.note, note + 1) <= slot.height + HAIR:
        note += 1
    notes = flow.notes.height(start.note, note)
    short = int((slot.height - depth - notes + HAIR) / flow.baselines.leading)
    if note > start.note:
        end = end._replace(note=note)
    return _new(Column, (kept, end, depth, notes, short * (end.block < slot.stop), forced, 0))


def _pour(
    flow: Flow, start: Cursor, slot: Slot, picks: dict[int, int], cap: float | None
) -> list[BlockRun]:
    """All the slugs that fit, ignoring keeps. With no `cap`, no room is kept for footnotes."""
    runs: list[BlockRun] = []
    notes, leading = flow.notes, flow.baselines.leading
    calls = start.calls
    foot = slot.height + HAIR - (notes.needed(start.note, calls, cap) if calls and cap else 0)
    y = 0.0
    for index in range(start.block, slot.stop):
        _, _, block, space, headers, most_calls = flow.parts[index]
        first = start.slug if index == start.block else 0
        setting = start.setting if first else picks.get(index, 0)
        if setting == GIVE:
            setting, space = 0, space + leading
        slugs = block.settings[setting].slugs
        if first:
            header = slugs[first].header
            origin = (headers[header] if header >= 0 else 0) - slugs[first].top
        else:
            origin = y + space if runs else 0.0
            if block.grid is not None:
                origin = ceil((origin + block.grid - HAIR) / leading) * leading - block.grid
        y = origin + slugs[-1].bottom
        stop = len(slugs)
        if y > foot or most_calls > calls:
            for stop in range(first, len(slugs) + 1):
                if stop < len(slugs):
                    if slugs[stop].calls > calls and cap:
                        calls = slugs[stop].calls
                        foot = slot.height + HAIR - notes.needed(start.note, calls, cap)
                    if origin + slugs[stop].bottom > foot:
                        break
        if stop > first:
            runs.append(_new(BlockRun, (index, setting, first, stop, origin)))
        if stop < len(slugs):
            break
    return runs


def _back_off(flow: Flow, runs: list[BlockRun], slot: Slot) -> list[BlockRun]:
    """The runs, cut back to the last slug after which the column may end."""
    for count in range(len(runs) - 1, -1, -1):
        run = runs[count]
        slugs = flow.parts[run.block].block.settings[run.setting].slugs
        if run.block == slot.stop - 1 and run.stop == len(slugs):
            return runs
        for stop in range(run.stop, run.start, -1):
            slug = slugs[stop - 1]
            if not (slug.keep or (slug.hyphen and slot.ends_page)):
                return [
                    *runs[:count],
                    BlockRun(run.block, run.setting, run.start, stop, run.origin),
                ]
    return []


def cut_flush(flow: Flow, start: Cursor, slot: Slot) -> Column:
    """End on the last line if resetting a few paragraphs can do it, and else as near as may be."""
    best = cut(flow, start, slot, flow.picks)
    if not best.short or not best.runs:
        return best
    least = _fault(best)
    for strain, picks in sorted(_trials(flow, start, best, slot), key=itemgetter(0)):
        if strain * costs.STRAIN.weight >= least:
            break
        column = cut(flow, start, slot, flow.picks | picks)._replace(strain=strain)
        if column.runs and _fault(column) < least:
            best, least = column, _fault(column)
    return best


def ease(flow: Flow, start: Cursor, slots: list[Slot], columns: list[Column]) -> list[Column]:
    """Neighbouring columns, with the first cut again at another line if that mends the last."""
    (slot, *later), first, short = slots, columns[0], columns[-1].short
    if not 0 < short <= MOST_PICKS or not first.runs:
        return columns
    trials = sorted(_trials(flow, start, first, slot, short), key=itemgetter(0))
    if short == 1:
        cuts = [(strain, picks, 0) for strain, picks in trials[:FEW_TRIALS]]
    else:  # worth more search, and even a line off the first: two small steps are less seen
        cuts = [(strain, picks, up) for strain, picks in [(0.0, {}), *trials] for up in (0, 1)]
    others: dict[Cursor, Column] = {}
    for strain, picks, up in cuts:
        room = slot._replace(height=slot.height - up * flow.baselines.leading)
        other = cut(flow, start, room, flow.picks | picks)
        other = other._replace(strain=strain, short=other.short + up)
        if other.runs and other.end != first.end:
            others[other.end] = min(others.get(other.end, other), other, key=_fault)
    best, least = columns, sum(map(_fault, columns))
    for other in others.values():
        if _fault(other) < least:
            recut = [other]
            for following in later:
                recut.append(cut_flush(flow, recut[-1].end, following))
            if (fault := sum(map(_fault, recut))) < least:
                best, least = recut, fault
    return best


def _fault(column: Column) -> float:
    """How bad a column looks, in the units of `costs`."""
    return (
        costs.STRAIN.weight * column.strain
        + costs.SHORT_COLUMN.weight * column.short * (column.short + 1)
        + costs.FORCED_BREAK.weight * column.forced
    )


def _trials(
    flow: Flow, start: Cursor, column: Column, slot: Slot, more: int = 1
) -> Iterator[tuple[float, dict[int, int]]]:
    """The cheapest ways to add or save each number of lines, and to reset the last paragraph.

    They add enough to fill the column, and to push up to `more` lines out of it.
    """
    first = start.block + bool(start.slug)
    longer: list[tuple[float, int, int]] = []
    shorter: list[tuple[float, int, int]] = []
    for block in range(first, column.end.block):
        own = flow.parts[block].block
        if own.give and block > start.block:
            longer.append((GIVE_STRAIN, block, GIVE))
        for strain, setting, lines in flow.options(block) if len(own.settings) > 1 else ():
            if abs(lines) == 1:
                (longer if lines > 0 else shorter).append((strain, block, setting))
    shifts: list[tuple[float, dict[int, int]]] = [(0.0, {})]
    for options, most in ((longer, min(column.short + more, MOST_PICKS)), (shorter, 3)):
        total, picks = shifts[0]
        for strain, block, setting in sorted(options)[:most]:
            total, picks = total + strain, {**picks, block: setting}
            shifts.append((total, picks))
    yield from shifts[1:]
    if first <= (straddler := column.end.block) < slot.stop:
        for strain, setting, _ in flow.options(straddler):
            yield from ((total + strain, {**picks, straddler: setting}) for total, picks in shifts)
