"""A log of games as the data of `player-ratings`, whose rows are then worked out by Elo's rule."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Annotated

from pipeline.components.departments.model.data import Data, DataRow
from pipeline.components.departments.model.names import KnownName, KnownNames
from pipeline.components.winloss.lending import LOG_KEYS
from pipeline.components.winloss.model.files import read_data, read_heads
from pipeline.components.winloss.model.results import RatedResults, read_day
from pipeline.source.context import Source
from pipeline.source.model import Key, ReportedError, attempt, value_of
from pipeline.source.readers import AsTyped, as_typed
from pipeline.source.yaml_tree import Mapping, Scalar, Value
from pipeline.support.diagnostics import Place, Report
from pipeline.wargame.elo import whole
from pipeline.wargame.winloss import Ledger, Result

_READY_MADE = ("rating", "score", "points", "elo")


class GameLog(RatedResults):
    data: Annotated[AsTyped, Key(as_typed, *LOG_KEYS)] = None
    previous: Annotated[tuple[int, ...], Key(read_day)] = ()


@dataclass
class LoggedGames(Data):
    """Data that has a log in place of rows. The log is None after an error."""

    log: GameLog | None = None
    before: Ledger = field(default_factory=Ledger)  # the games up to `previous`

    def rated(self, titles: KnownNames, usual: KnownName | None) -> Iterator[DataRow]:
        """A row for each player at each game, the highest rated first."""
        if not (log := self.log):
            return
        source, least = self.settings.source, log.min_games or 0
        earlier = self._by_game(self.before, titles, usual) if log.previous else {}
        for game, results in self._by_game(log.ledger, titles, usual).items():
            last = log.elo.standings(earlier.get(game, []), least)[: log.top]
            ranks = {standing.player: rank for rank, standing in enumerate(last, 1)}
            places = {name: each.place for each in reversed(results) for name in each.players}
            for player, _, rating in log.elo.standings(results, least):
                cells = {"player": player, "rating": whole(rating), "game": game}
                cells |= {"previous": ranks[player]} if player in ranks else {}
                yield _row(cells, places[player], source)

    def _by_game(
        self, ledger: Ledger, titles: KnownNames, usual: KnownName | None
    ) -> dict[str, list[Result]]:
        """Divide the results by their column `game`, unless that only numbers them."""
        pools: dict[str, list[Result]] = {}
        firsts = {usual.key: ""} if usual else {}
        is_titled = not all(map(str.isdecimal, ledger.names_under("game")))
        for result in ledger.results:
            if title := result.under("game")[0] * is_titled:
                source = replace(self.settings.source, file=result.place.file)
                title = firsts.setdefault(titles.of(title, result.place, source).key, title)
            pools.setdefault(title, []).append(result)
        return pools

    def warn_if_shared(self, old: "LoggedGames") -> None:
        """Warn if an earlier issue reads this log to its end, and so has today's ranks."""
        if self.log and old.log and not old.log.until and self._files() & old._files():
            file = old.settings.source.file
            message = f"{file} reads the same log to its end, so its ranks are those of today"
            hint = 'Give it the date of its last game: "until: 2026-03-31" under "data".'
            self.settings.warning("no-history", message, hint)

    def _files(self) -> set[str]:
        return {result.place.file for result in self.log.ledger.results} if self.log else set()


def _row(cells: dict[str, object], place: Place, source: Source) -> DataRow:
    values: dict[str, Value] = {
        name: Scalar(place.line, str(cell)) for name, cell in cells.items() if cell != ""
    }
    return DataRow(replace(source, file=place.file), place.line, values, in_sheet=True)


def read_log(value: Value, source: Source, line: int) -> LoggedGames | None:
    """Read `data` as a log, or return None if it holds ready-made ratings."""
    named = next(filter(None, (value_of(value, key) for key in LOG_KEYS)), None)
    is_declared = value_of(value, "games") or value_of(value, "log")
    if not (is_declared or _has_games(named or value, value_of(value, "sheet"), source)):
        return None
    data = LoggedGames(DataRow(source, line))
    try:
        log = GameLog.read(
            value if named else Mapping(line, [(Scalar(line, "data"), value)]), source
        )
        log.gather(source)
        if log.previous:
            data.before = log.up_to("previous", log.ledger, source.report)
    except ReportedError:
        return data
    data.log = log
    data.settings.cells = {k: cell for k in ("top", "distinct") if (cell := value_of(value, k))}
    return data


def _has_games(value: Value, sheet: Value | None, source: Source) -> bool:
    """Whether some rows have a winner and no rating. Their faults are left for the real reading."""
    aside = Source(source.file, Report(), source.finder)
    batches = attempt(lambda v, s: read_data(v, s, sheet), value, aside, "data") or []
    return any(
        "winner" in read_heads(batch.heads, ()).heads and batch.heads.keys().isdisjoint(_READY_MADE)
        for batch in batches
    )
