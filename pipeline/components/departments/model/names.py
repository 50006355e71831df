"""Players, games and articles, each known by one name however it was typed."""

from collections.abc import Iterable
from dataclasses import dataclass

from pipeline.components.departments.model.data import DataRow, verbatim
from pipeline.source import readers
from pipeline.source.context import Source, excerpt
from pipeline.source.games import Game, Games
from pipeline.source.prose import Prose
from pipeline.source.yaml_tree import Scalar
from pipeline.support.diagnostics import Place
from pipeline.wargame.names import near_matches, same


@dataclass(frozen=True)
class KnownName:
    key: str
    typed: Prose  # its first spelling
    game: Game | None = None

    @property
    def title(self) -> Prose:
        return verbatim(self.game.title, self.typed.place) if self.game else self.typed

    @property
    def code(self) -> Prose | None:
        """What was typed, if that is not the game's title."""
        return self.typed if self.game and same(self.typed.text) != self.key else None


class KnownNames:
    """Maps spellings to names. It merges case and spacing, and a game's code and aliases."""

    def __init__(self, games: Games | None = None) -> None:
        self.games = games or Games()
        self.known: dict[str, KnownName] = {}
        self._titled = {same(game.title): game for game in self.games.by_name.values()}
        self._spellings: dict[str, KnownName] = {}

    def of(self, text: str, place: Place, source: Source) -> KnownName:
        if text not in self._spellings:
            game = self.games.find(text) or self._titled.get(same(text))
            typed = readers.prose(Scalar(place.line, text), source)
            key = same(game.title if game else typed.plain or text)
            self._spellings[text] = self.known.setdefault(key, KnownName(key, typed, game))
        return self._spellings[text]

    def only(self, codes: list[str], settings: DataRow) -> KnownName | None:
        """An article's game, if it has just one, which serves for the rows that name none."""
        return self.of(codes[0], settings.place, settings.source) if len(codes) == 1 else None

    def within(self, row: DataRow, column: str) -> KnownName | None:
        text = row.text(column)
        return self.of(text, row.place_of(column), row.source_of(column)) if text else None


def warn_of_near_matches(
    names: Iterable[KnownName], settings: DataRow, old: Iterable[KnownName] = ()
) -> None:
    """Warn of names that look like slips. `old` ones, of an earlier list, are only compared to."""
    distinct = set(map(same, settings.get("distinct", readers.many(readers.text, "name")) or []))
    before = list(old)
    every = [*before, *names]
    for later, earlier in near_matches(name.title.plain for name in every):
        name, other = every[later], every[earlier]
        is_settled = distinct & {name.key, other.key} or (name.game and other.game)
        if later >= len(before) and not is_settled:
            one, two = excerpt(name.typed.text), excerpt(other.typed.text)
            message = f'"{one}" is counted apart from "{two}" ({other.typed.place})'
            hint = f'Did you mean "{two}"? If not, put "distinct: [{one}]" under "data".'
            settings.source.report.warning("near-match", name.typed.place, message, hint)
