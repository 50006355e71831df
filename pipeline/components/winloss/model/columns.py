"""What the columns of a file of results mean."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from difflib import get_close_matches

from pipeline.source.model import fold
from pipeline.support.diagnostics import Place, Report


def _numbered(noun: str, *marks: str) -> tuple[str, ...]:
    return tuple(f"{noun}{gap}{mark}" for mark in marks for gap in ("", "_"))


_FIRST = ("first", "first_side", *_numbered("side", "1", "a", "one"))
_SECOND = ("second", "second_side", *_numbered("side", "2", "b", "two"))
# Each column's heads. Where a file has two of them, the earlier is the column.
HEADS = {
    "scenario": ("scenario", "scenario_title", "scenario_name", "title", "name", "scenarios"),
    "id": ("id", "scenario_id", "scenario_no", "scenario_number", "scenario_#", "code"),
    "module": ("module", "pack", "publication"),
    "event": ("event", "tournament", "tourney", "convention", "con"),
    "year": ("year", "season"),
    "date": ("date", "played_on"),
    "wins": ("wins", "won", "win", "w", *(f"{h}_wins" for h in _FIRST)),
    "losses": ("losses", "lost", "loss", "l", *(f"{h}_wins" for h in _SECOND)),
    "draws": ("draws", "drawn", "draw", "ties", "tied", "tie", "d", "t"),
    "record": ("record", "w_l", "w_l_d", "w_l_t", "w/l", "w/l/d", "win_loss", "won_lost", "tally"),
    "total": ("total", "games", "played", "games_played", "playings"),
    "winner": ("winning_side", "winner_side", "winner", "won_by", "victor", "result", "outcome"),
    "loser": ("losing_side", "loser_side", "loser"),
    "sides": ("sides",),
    "first": (*_FIRST, "attacker", "attacking_side", "side"),
    "second": (*_SECOND, "defender", "defending_side", "opponent"),
    "players": ("players",),
    "first_player": ("first_player", *_numbered("player", "1", "a"), "attacking_player", "player"),
    "second_player": ("second_player", *_numbered("player", "2", "b"), "defending_player"),
}
KNOWN = {head: column for column, heads in HEADS.items() for head in heads}
_WORKED_OUT = ("balance", "percent", "%", "low", "high", "verdict")
# Columns that a result holds in its own right. Any other is kept as typed, for `where`.
_HELD = ("scenario", "id", "module", "event", "year", "sides", "players")
_SIDE_WINS = re.compile(r"(.+?)_(?:wins|victories)")


@dataclass
class ResultColumns:
    """Which head of a file holds each known column, and which heads are left over."""

    heads: dict[str, str] = field(default_factory=dict)  # by column
    others: list[str] = field(default_factory=list)
    worked_out: list[str] = field(default_factory=list)  # heads that never name an event
    sides: tuple[str, str] | None = None  # where the heads name them

    @property
    def kept(self) -> list[str]:
        """The heads whose cells are kept as they were typed."""
        held = [self.heads.get(column) for column in _HELD]
        heads = (*self.others, *self.worked_out, *self.heads.values())
        return [head for head in heads if head and head not in held]

    @property
    def has_results(self) -> bool:
        return not self.heads.keys().isdisjoint(("wins", "losses", "record", "winner"))


def read_heads(typed: dict[str, str], sides: Collection[str]) -> ResultColumns:
    """Match heads to columns. `typed` maps folded heads to typed; `sides` may be heads too."""
    heads = {}
    for column, spellings in HEADS.items():
        if head := next((head for head in spellings if head in typed), None):
            heads[column] = head
    if "id" not in heads and heads.get("scenario") == "scenario" and "title" in typed:
        heads |= {"id": "scenario", "scenario": "title"}
    if heads.get("second") == "opponent" and heads.get("first") != "side":
        heads.setdefault("second_player", heads.pop("second"))
    if heads.get("winner", "").endswith("_side") and "winner" in typed:
        heads = {"first_player": "winner"} | heads
        if heads.get("loser") == "loser":
            heads.setdefault("second_player", heads.pop("loser"))
    spare = [head for head in typed if head not in heads.values()]
    columns = ResultColumns(heads)
    counted = [head for head in spare if _SIDE_WINS.fullmatch(head)]
    named = [head for head in spare if head in map(fold, sides)]
    if len(counted) == 2 and not columns.has_results:
        heads["wins"], heads["losses"] = counted
        first, second = (re.sub(r"[\s_-]+[^\s_-]+$", "", typed[head]) for head in counted)
        columns.sides = first, second
    elif len(named) == 2 and "first" not in heads:
        pair = ("first_player", "second_player") if columns.has_results else ("wins", "losses")
        heads |= dict(zip(pair, named, strict=True))
        columns.sides = typed[named[0]], typed[named[1]]
    columns.others = [h for h in spare if h not in heads.values() and h not in _WORKED_OUT]
    columns.worked_out = [head for head in spare if head in _WORKED_OUT]
    return columns


def check_heads(
    columns: ResultColumns, typed: dict[str, str], place: Place, report: Report
) -> bool:
    """Return whether the rows can be read. Warn of a misspelt head, which could lose games."""
    heads = columns.heads
    absent = [head for head, column in KNOWN.items() if column not in heads and len(head) > 3]
    meant = {
        KNOWN[near[0]]: typed[head]
        for head in columns.others
        if (near := get_close_matches(head, absent, n=1, cutoff=0.8))
    }
    needed = [] if "scenario" in heads or "id" in heads else ["scenario"]
    if "record" not in heads and "winner" not in heads:
        needed += [column for column in ("wins", "losses") if column not in heads]
    if not columns.has_results:
        result = next((column for column in ("winner", "record") if column in meant), None)
        needed[-2:] = [result] if result else needed[-2:-1]
    for column in needed:
        hint = (
            'Results need "scenario", with "wins" and "losses", or "record", or "winner". '
            f"The heads here: {', '.join(list(typed.values())[:20])}."
        )
        hint = f'Is it the one headed "{meant[column]}"?' if column in meant else hint
        report.error("missing-column", place, f'a column "{column}" is needed', hint)
    for column, head in meant.items():
        if not needed and column in ("draws", "module", "event", "year", "sides", "scenario"):
            message = f'the column "{head}" is not understood'
            report.warning("unknown-column", place, message, f'Did you mean "{column}"?')
    return not needed
