"""A ranked list, with each name's previous rank and streak from the lists of earlier issues."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from pipeline.components.departments.model.data import Data, DataRow
from pipeline.components.departments.model.input import DepartmentInput
from pipeline.components.departments.model.names import KnownName, warn_of_near_matches
from pipeline.source.privacy import OffWeb
from pipeline.wargame.rankings import Streak, runs

MOST_COUNTED = 500_000  # rows
# What a survey's export holds besides the answers.
VOTER = ("ballot", "ballot_id", "id", "no", "#", "reader", "voter", "respondent", "timestamp")
COLUMNS = {
    "rank": "position pos # no",
    "previous": "previous_rank last_rank prev prev. prev_rank prev._rank last rank_last_time "
    "last_time",
    "times": "times_on_list times_on streak",
}
RankedName = tuple[KnownName, DataRow | None]  # a row states ready-made figures
# The lists in some data, given the games of its article. The general list has the key "".
Lister = Callable[[Data, list[str]], dict[str, list[RankedName]]]


@dataclass(frozen=True)
class Rank:
    rank: int
    previous: int | OffWeb[int | None] | None
    times: int | OffWeb[int | None] | None
    is_new: bool | OffWeb[bool]  # was not on the list before, and there was one


def check_rank(row: DataRow, rank: int) -> None:
    """Warn if a row states a rank other than the one that its figures give."""
    if (stated := row.whole("rank")) and stated != rank:
        message = f"the rank is given as {stated}, but the figures make it {rank}"
        hint = "Check the figures, or leave the rank out. Ties keep the order of the rows."
        row.warning("stale-rank", message, hint, "rank")


def is_repeat(name: KnownName, row: DataRow, seen: dict[str, DataRow]) -> bool:
    """Record a name in `seen`. Report it, and return True, if it had a row already."""
    first = seen.setdefault(name.key, row)
    if first is not row:
        message = f'"{name.typed.text}" is listed twice; the first time at {first.place}'
        row.error("listed-twice", message, "Keep one row, or tell the two apart by name.")
    return first is not row


def standings(
    inputs: DepartmentInput, key: str, ranked: list[RankedName], lister: Lister
) -> list[Rank]:
    """Work out each name's rank, previous rank and times on the list.

    The lists of earlier issues are read newest first. Figures that a row states are printed
    instead, with a warning if those lists disagree. A figure that rests on a list which is off the
    web is wrapped in `OffWeb`.
    """
    stated = list(map(_stated, ranked))
    history = _History(inputs, key, lister, needed=not all(run.times for run in stated))
    counted = runs([run.name for run in stated], history.lists())
    keys = {run.name for run in stated}
    arrivals = [name for name, _ in ranked if name.key not in history.last]
    leavers = [name for name in history.last.values() if name.key not in keys]
    if leavers:
        warn_of_near_matches(arrivals, inputs.data.settings, leavers)
    has_past = bool(history.last) or any(run.previous for run in stated)
    found = []
    for rank, ((_, row), own, run) in enumerate(zip(ranked, stated, counted, strict=True), 1):
        if row:
            check_rank(row, rank)
        if row and history.last:
            _check_run(row, own, run)
        previous = own.previous or (None if own.times == 1 else run.previous)
        times = own.times or (None if previous and not run.previous else run.times)
        is_new = has_past and not previous and times == 1
        # Each figure that is worked out gives away something of the lists that it rests on.
        last_is_public = all(history.on_web[:1]) or own.previous or own.times == 1
        all_are_public = all(history.on_web[: max((times or 1) - 1, 1)]) or own.times
        found.append(
            Rank(
                rank,
                previous if last_is_public else OffWeb(previous),
                times if all_are_public else OffWeb(times),
                is_new if last_is_public else OffWeb(is_new),
            )
        )
    return found


def _stated(ranked: RankedName) -> Streak:
    name, row = ranked
    return Streak(name.key, row.whole("previous"), row.whole("times")) if row else Streak(name.key)


def _check_run(row: DataRow, own: Streak, run: Streak) -> None:
    for column, what in (("previous", "the previous rank"), ("times", "times on the list")):
        stated, counted = getattr(own, column), getattr(run, column)
        if stated and stated != counted:
            message = f"{what} is given as {stated}, but the earlier issues make it {counted}"
            if counted is None:
                message = f"{what} is given as {stated}, but the last list did not have this name"
            row.warning("stale-rank", message, "Leave it out, and it is worked out.", column)


@dataclass
class _History:
    """Reads one list from each earlier issue in turn, until one has errors or no data."""

    inputs: DepartmentInput
    key: str
    lister: Lister
    needed: bool  # not if this issue states all its figures
    last: dict[str, KnownName] = field(default_factory=dict)
    on_web: list[bool] = field(default_factory=list)  # of each list that was read, newest first

    def lists(self) -> Iterator[list[Streak]]:
        for number in self.inputs.back_numbers():
            for old in number.instalments:
                lists = self.lister(old.data, old.games)
                if lists and self.key not in lists and not (old.faults and old.is_namesake):
                    continue
                ranked = lists.get(self.key, [])
                listed = list(map(_stated, ranked))
                if old.faults or old.is_plain:
                    if self.needed:
                        self.inputs.report_faults(old, "its previous ranks and streaks")
                    if self.needed and old.is_plain:
                        self._warn_of_plain(old.source.file)
                    return
                self.last = self.last or {name.key: name for name, _ in ranked}
                self.on_web.append(old.web)
                yield listed
                break

    def _warn_of_plain(self, file: str) -> None:
        message = f'{file} has no "data", so ranks and streaks are not counted back past it'
        hint = 'Give it its data, or state "previous" and "times" in the first list after it.'
        self.inputs.data.settings.warning("no-history", message, hint)
