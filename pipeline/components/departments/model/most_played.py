"""`most-played`: the games that readers have been playing, from ballots or ready-made figures."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import partial

from pipeline.components.departments.model import ranking
from pipeline.components.departments.model.data import MOST_PRINTED, Data, DataRow, Shape
from pipeline.components.departments.model.input import DepartmentInput
from pipeline.components.departments.model.names import KnownName, KnownNames, warn_of_near_matches
from pipeline.components.departments.model.ranking import Rank, RankedName
from pipeline.source import readers
from pipeline.source.games import Games
from pipeline.source.privacy import NOTHING
from pipeline.source.prose import Prose
from pipeline.source.yaml_tree import Scalar
from pipeline.wargame.rankings import highest_first, rounded, tally

TOP, CHOICES = 20, 3
_ORDINALS = {"first": "1st", "second": "2nd", "third": "3rd", "fourth": "4th", "fifth": "5th"}
_READY = ("frequency", "share", "votes", "rank", "previous", "times")
SHAPE = Shape(
    {
        "title": "game name",
        "publisher": "pub pub. company",
        "frequency": "freq freq. freq_ratio freq._ratio frequency_ratio ratio",
        "share": "percent %",
        "votes": "count mentions",
        **ranking.COLUMNS,
        "ballot": "ballot_id id reader voter respondent response",
        "games": "played choices",
        **{
            word: f"{short} {n} game{n} game_{n} choice{n} choice_{n} title{n} title_{n}"
            for n, (word, short) in enumerate(_ORDINALS.items(), 1)
        },
    },
    settings=("top", "responses", "titles", "distinct"),
    lists=("ballots", "games", "titles", "responses"),
    bare=tuple(_ORDINALS),
    unprinted=("timestamp", "date"),
    most=ranking.MOST_COUNTED,
)
PRIVATE = NOTHING


@dataclass(frozen=True)
class Played:
    title: Prose
    code: Prose | None
    publisher: Prose | str
    frequency: Decimal | None
    standing: Rank


@dataclass(frozen=True)
class MostPlayed:
    games: list[Played]
    is_share: bool  # the frequency is a percentage of the ballots
    titles: int | None
    responses: int | None


@dataclass
class _PlayCounts:
    counts: list[tuple[KnownName, DataRow | None, Fraction | None]]  # in order
    is_share: bool
    titles: int | None
    responses: int | None


def read(inputs: DepartmentInput) -> MostPlayed:
    games, data = inputs.context.games, inputs.data
    poll = _poll(games, data)
    warn_of_near_matches((name for name, _, _ in poll.counts), data.settings)
    listed = poll.counts[: _top(data)]
    ranked = [(name, row) for name, row, _ in listed]
    standings = ranking.standings(inputs, "", ranked, partial(_lists, games))
    names = KnownNames(games)
    sold = [(names.within(row, "title"), row) for row in data.rows if "publisher" in row]
    publishers = {name.key: row for name, row in reversed(sold) if name}
    figures = [figure for _, _, figure in listed if figure is not None]
    is_fine = not poll.is_share and any((figure * 10).denominator > 1 for figure in figures)
    played = [
        Played(
            name.title,
            name.code,
            _publisher(name, publishers.get(name.key)),
            None if figure is None else _shown(row, rounded(figure, 2 if is_fine else 1)),
            standing,
        )
        for (name, row, figure), standing in zip(listed, standings, strict=True)
    ]
    return MostPlayed(played, poll.is_share, poll.titles, poll.responses)


def _shown(row: DataRow | None, figure: Decimal) -> Decimal:
    """The figure to print: as it was typed, if it is ready-made."""
    column = next((name for name in _READY[:2] if row and name in row), "")
    return row.as_typed(column, figure) if row and column else figure


def _publisher(name: KnownName, row: DataRow | None) -> Prose | str:
    return (row.prose("publisher") if row else None) or (name.game.publisher if name.game else "")


def _top(data: Data) -> int:
    return data.settings.whole("top", 1, MOST_PRINTED) or TOP


def _lists(games: Games, data: Data, codes: list[str]) -> dict[str, list[RankedName]]:
    return {"": [(name, row) for name, row, _ in _poll(games, data).counts[: _top(data)]]}


def _poll(games: Games, data: Data) -> _PlayCounts:
    """Count each game's share of the ballots, unless the rows give ready-made figures."""
    names, settings = KnownNames(games), data.settings
    if any("title" in row and column in row for row in data.rows for column in _READY):
        return _ready_made(names, data)
    ballots = _ballots(names, data.rows)
    votes = tally([(key, 1) for key in ballot] for ballot in ballots)
    responses = settings.whole("responses", len(ballots)) or len(ballots)
    if settings.whole("titles") not in (None, len(votes)):
        where = f"with ballots, which name {len(votes):,} titles"
        settings.warn_ignored("titles", where=where, hint="Take it out.")
    order = highest_first(votes, votes.__getitem__)
    shares = [(names.known[key], None, Fraction(100 * votes[key], responses)) for key in order]
    return _PlayCounts(list(shares), True, len(votes), responses)


def _ready_made(names: KnownNames, data: Data) -> _PlayCounts:
    settings, rows = data.settings, data.rows
    responses = settings.whole("responses")
    column = next((name for name in _READY[:3] if any(name in row for row in rows)), "")
    most = {"share": 100, "votes": responses or 10**9}.get(column, 10**9)
    scale = Fraction(100, responses) if column == "votes" and responses else Fraction(1)
    counts: list[tuple[KnownName, DataRow | None, Fraction | None]] = []
    seen: dict[str, DataRow] = {}
    for row in rows:
        name = names.within(row, "title") if row.needs("title") else None
        figure = row.figure(column, 0, most)
        if column and figure is None:
            row.needs_figure(column)
        elif name and not ranking.is_repeat(name, row, seen):
            counts.append((name, row, None if figure is None else figure * scale))
    if column:
        counts = highest_first(counts, lambda count: count[2] or 0)
    else:
        counts.sort(key=lambda count: (count[1] and count[1].whole("rank")) or len(rows))
    titles = settings.whole("titles", len(counts))
    titles = titles or (len(counts) if column == "votes" or len(counts) > _top(data) else None)
    return _PlayCounts(
        counts, column == "share" or (column == "votes" and bool(responses)), titles, responses
    )


def _ballots(names: KnownNames, rows: list[DataRow]) -> list[list[str]]:
    """The games on each ballot. A ballot is a row, or the rows that share a `ballot` id."""
    ballots: dict[object, list[str]] = {}
    for number, row in enumerate(rows):
        is_part = "ballot" in row and "title" in row
        key = (row.source.file, row.text("ballot").casefold()) if is_part else number
        ballot = ballots.setdefault(key, [])
        for name in _choices(names, row):
            if name.key in ballot:
                message = f'this ballot names "{name.typed.text}" twice, and it is counted once'
                row.warning("voted-twice", message, "Delete one of them.")
                continue
            ballot.append(name.key)
            if len(ballot) == CHOICES + 1:
                message = f"a ballot may name {CHOICES} games at most"
                row.error("too-many-choices", message, f'Delete "{name.typed.text}".')
    return list(ballots.values())


def _choices(names: KnownNames, row: DataRow) -> Iterator[KnownName]:
    for column in ("title", *_ORDINALS):
        if row.text(column).strip("-–—") and (name := names.within(row, column)):
            yield name
    typed = row.get("games", readers.many(readers.text, "games")) or []
    if isinstance(row.cells.get("games"), Scalar) and typed:
        typed = re.split("[;|]" if re.search("[;|]", typed[0]) else ",", typed[0])
    for text in filter(None, map(str.strip, typed)):
        yield names.of(text, row.place_of("games"), row.source_of("games"))
