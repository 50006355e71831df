"""`player-ratings`: the top players by rating, in general or at each game."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import partial

from pipeline.components.departments.model import ranking
from pipeline.components.departments.model.data import MOST_PRINTED, Data, DataRow, Shape
from pipeline.components.departments.model.game_log import LoggedGames, read_log
from pipeline.components.departments.model.input import DepartmentInput
from pipeline.components.departments.model.names import KnownName, KnownNames, warn_of_near_matches
from pipeline.components.departments.model.ranking import Rank, RankedName
from pipeline.source.games import Games
from pipeline.source.privacy import NOTHING
from pipeline.source.prose import Prose
from pipeline.wargame.rankings import highest_first, rounded

SHAPE = Shape(
    {
        "player": "name player_name member",
        "rating": "score points elo",
        "qualifier": "qualifiers letters qualifier_letters",
        "game": "",
        **ranking.COLUMNS,
    },
    required=("player", "rating"),
    settings=("top", "distinct"),
    lists=("players", "ratings"),
    groups=("game",),
    bare=("player", "rating"),
    most=ranking.MOST_COUNTED,
    raw=read_log,
)
PRIVATE = NOTHING


@dataclass(frozen=True)
class Player:
    name: Prose
    rating: Decimal
    qualifier: Prose | None
    standing: Rank


@dataclass(frozen=True)
class RatingList:
    game: Prose | None
    players: list[Player]
    rated: int  # with those below the cut


@dataclass(frozen=True)
class PlayerRatings:
    lists: list[RatingList]


@dataclass(frozen=True)
class _Pool:
    game: KnownName | None
    rated: list[tuple[KnownName, DataRow, Fraction]]

    def best(self, top: int) -> list[tuple[KnownName, DataRow, Fraction]]:
        return highest_first(self.rated, lambda entry: entry[2])[:top]


def read(inputs: DepartmentInput) -> PlayerRatings:
    games, data = inputs.context.games, inputs.data
    lists, top = [], _top(data)
    for key, pool in _pools(games, data, inputs.article.games).items():
        if not isinstance(data, LoggedGames):  # whose names were queried as they were read
            warn_of_near_matches((name for name, _, _ in pool.rated), data.settings)
        if len(pool.rated) > top and "top" not in data.settings:
            message = f"{len(pool.rated):,} players are too many to print"
            data.settings.error("too-large", message, 'Put "top: 50" under "data".')
        listed = pool.best(top)
        ranked: list[RankedName] = [(name, row) for name, row, _ in listed]
        standings = ranking.standings(inputs, key, ranked, partial(_lists, games, data))
        players = [
            Player(name.typed, _shown(row, rating), row.prose("qualifier"), standing)
            for (name, row, rating), standing in zip(listed, standings, strict=True)
        ]
        lists.append(RatingList(pool.game.title if pool.game else None, players, len(pool.rated)))
    return PlayerRatings(lists)


def _top(data: Data) -> int:
    return data.settings.whole("top", 1, MOST_PRINTED) or MOST_PRINTED


def _shown(row: DataRow, rating: Fraction) -> Decimal:
    """The rating to print: as it was typed, unless that is a formula's long result."""
    places = next((places for places in range(3) if (rating * 10**places).denominator == 1), 3)
    return row.as_typed("rating", rounded(rating, places))


def _pools(games: Games, data: Data, codes: list[str]) -> dict[str, _Pool]:
    """Group the players by game: the row's own, or else the article's if it has just one."""
    titles = KnownNames(games)
    usual = titles.only(codes, data.settings)
    pools: dict[str, _Pool] = {}
    rolls: dict[str, tuple[KnownNames, dict[str, DataRow]]] = {}
    for row in data.rated(titles, usual) if isinstance(data, LoggedGames) else data.rows:
        game = titles.within(row, "game") or usual
        key = game.key if game else ""
        if key not in rolls:
            rolls[key] = KnownNames(), {}
        players, seen = rolls[key]
        name, rating = players.within(row, "player"), row.figure("rating", -(10**9))
        if rating is None:
            row.needs_figure("rating")
        elif name and not ranking.is_repeat(name, row, seen):
            pools.setdefault(key, _Pool(game, [])).rated.append((name, row, rating))
    return pools


def _lists(games: Games, own: Data, data: Data, codes: list[str]) -> dict[str, list[RankedName]]:
    """The lists in an earlier issue's `data`. `own` is this issue's."""
    if isinstance(own, LoggedGames) and isinstance(data, LoggedGames):
        own.warn_if_shared(data)
    pools = _pools(games, data, codes).items()
    return {key: [(name, row) for name, row, _ in pool.best(_top(data))] for key, pool in pools}
