"""`issues/games.yaml`: the code, title and aliases of each game."""

from typing import Annotated

from pipeline.source import readers
from pipeline.source.context import Source
from pipeline.source.model import BadValueError, Key, Model, attempt, is_blank
from pipeline.source.opener import SETTINGS, read_setting
from pipeline.source.yaml_tree import Mapping, Scalar, Value


def _setting(value: Value, source: Source) -> str | None:
    """A setting for generated art. Any other value, such as "Normandy", is the magazine's note."""
    try:
        return read_setting(value, source)
    except BadValueError:
        # Only a slip of the fingers is reported, since "Poland" is near enough to "land".
        typed = sorted(filter(str.isalpha, value.text.lower())) if isinstance(value, Scalar) else []
        for meant in (name for name in SETTINGS if sorted(name) == typed):
            hint = f'Did you mean "{meant}"?'
            source.report.no_effect(source.at(value.line), "setting", "as it is spelt", hint)
        return None


class Game(Model):
    required = ("title",)

    code: str
    title: Annotated[str, Key(readers.text)]
    aliases: Annotated[list[str], Key(readers.words, "alias")] = []
    publisher: Annotated[str, Key(readers.text)] = ""
    year: Annotated[str, Key(readers.word)] = ""
    setting: Annotated[str | None, Key(_setting)] = None

    @classmethod
    def other_key(cls, key: Scalar, source: Source) -> None:
        """Accept any other key: a magazine may record what it likes about a game."""


class Games(Model):
    by_name: dict[str, Game] = {}  # by code and by alias
    listed: bool = False  # whether there is a whole list against which to check codes

    @property
    def codes(self) -> list[str]:
        return [name for name, game in self.by_name.items() if name == game.code]

    def find(self, name: str) -> Game | None:
        """Find a game by code or alias; in another letter case too, if only one game fits."""
        if name in self.by_name:
            return self.by_name[name]
        folded = name.strip().casefold()
        alike = {game.code: game for key, game in self.by_name.items() if key.casefold() == folded}
        return next(iter(alike.values())) if len(alike) == 1 else None


def read_games(value: Value, source: Source) -> Games:
    def read_game(code: Scalar, item: Value) -> Game | None:
        if isinstance(item, Scalar) or item.typed.startswith("["):
            item = Mapping(code.line, [(Scalar(code.line, "title"), item)])
        return attempt(lambda v, s: Game.read(v, s, code=code.text), item, source, code.text)

    games = Games(place=source.at(value.line), listed=True)
    for code, item in [] if is_blank(value) else readers.pairs(value, "RC: River Crossing"):
        games.places[code.text] = source.at(code.line)
        if game := read_game(code, item):
            games.by_name[game.code] = game
        else:
            games.listed = False
    for game in list(games.by_name.values()):
        for alias in game.aliases:
            if (other := games.by_name.setdefault(alias, game)) is not game:
                message = f'"{alias}" already names {other.title}, on line {other.place.line}'
                line = game.place_of("aliases").line
                source.error("duplicate-game", line, message, "Give each game names of its own.")
    return games
