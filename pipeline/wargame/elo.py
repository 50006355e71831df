"""Players' Elo ratings, worked out game by game."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import floor
from operator import attrgetter
from typing import NamedTuple

from pipeline.wargame.winloss import Ledger, Record, Result

START, K = 1500, 32
MOST_START, MOST_K = 100_000, 400
SETTLED = 20  # games, before which a rating still owes much to where it started


class Standing(NamedTuple):
    player: str
    record: Record
    rating: float


@dataclass(frozen=True)
class Elo:
    """The rule. Each result is one game, whose record is that of the first of its two players."""

    start: float = START
    k: float = K  # the most that one game can move a rating

    def history(self, games: Iterable[Result]) -> Iterator[tuple[Result, float, float]]:
        """Each game, in order of date and then as given, with its players' ratings after it."""
        ratings: dict[str, float] = {}
        for game in sorted(games, key=attrgetter("date")):
            first, second = game.players
            own, other = ratings.get(first, self.start), ratings.get(second, self.start)
            expected = 1 / (1 + 10 ** ((other - own) / 400))
            change = self.k * (game.record.wins + game.record.draws / 2 - expected)
            ratings[first], ratings[second] = own + change, other - change
            yield game, own + change, other - change

    def standings(self, games: Iterable[Result], min_games: int = 0) -> list[Standing]:
        """The highest rating first. Of two who are level, the first to have played leads."""
        ratings: dict[str, float] = {}
        counts: dict[str, list[int]] = {}
        for game, *after in self.history(games):
            first, second = game.players
            ratings[first], ratings[second] = after
            record = game.record
            for player, lost in ((first, record.losses), (second, record.wins)):
                counts.setdefault(player, [0, 0, 0])[2 if record.draws else lost] += 1
        order = sorted(ratings, key=lambda player: -ratings[player])
        standings = (Standing(name, Record(*counts[name]), ratings[name]) for name in order)
        return [standing for standing in standings if standing.record.games >= min_games]


def records_by(ledger: Ledger, column: str) -> tuple[list[str], dict[str, dict[str, Record]]]:
    """The names in a column, and each player's record under each. A `side` is the player's own."""
    names, name_of = ledger.split(column)
    records: dict[str, dict[str, Record]] = {}
    for game in ledger.results:
        sides = game.scenario.sides if game.sided else ("", "")
        under = sides if column == "side" else (name_of(game),) * 2
        scores = game.record, game.record.reversed
        for player, name, record in zip(game.players, under, scores, strict=True):
            own = records.setdefault(player, {})
            own[name] = own.get(name, Record()) + record
    names = ledger.names_under(column) if column == "side" else names
    return names + [""] * any("" in own for own in records.values()), records


def whole(rating: float) -> int:
    """A rating as it is printed. A half goes up."""
    return floor(rating + 0.5)
