"""`buyers-guide`: readers' mean marks for each game, and one game's profile."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction

from pipeline.components.departments.model import ranking
from pipeline.components.departments.model.data import MOST_PRINTED, Data, DataRow, Shape, verbatim
from pipeline.components.departments.model.input import DepartmentInput
from pipeline.components.departments.model.names import KnownName, KnownNames, warn_of_near_matches
from pipeline.source import readers
from pipeline.source.model import fold
from pipeline.source.privacy import NOTHING
from pipeline.source.prose import Prose
from pipeline.support.diagnostics import did_you_mean
from pipeline.wargame.rankings import mean, rounded

MOST_CATEGORIES = 30
OVERALL = "overall"
_LENGTH = re.compile(r"(?:^|_)(?:length|shortest|longest|duration|playing_time|minutes)(?:_|$)")
_TENS = re.compile(r"[\W_]*[x×][\W_]*10[\W_]*(?:min(?:ute)?s?)?\W*$", re.IGNORECASE)
_UNIT = re.compile(r"[\W_]+(?:in[ _])?(min(?:ute)?s?|hours|hrs)\W*$", re.IGNORECASE)


@dataclass(frozen=True)
class Category:
    """A column of marks: one respect in which readers rate a game."""

    key: str
    label: Prose
    tens: Fraction | None  # of a length: the tens of minutes in its unit


def read_categories(data: Data, shape: Shape) -> list[Category]:
    """Choose the categories: overall value, then all other columns or those in `categories`."""
    settings = data.settings
    heads = {OVERALL: settings.source.words("guide-overall-value")} | data.heads
    marked = [key for key in heads if _has_figures(data, key)]
    found = {key: _category(key, heads[key], settings) for key in marked}
    if wanted := settings.get("categories", readers.many(readers.prose, "categories")):
        spelt = {fold(category.label.text): key for key, category in found.items()} | shape.names
        chosen = {OVERALL: found[OVERALL]} if OVERALL in found else {}
        for label in wanted:
            if (key := spelt.get(fold(label.plain), fold(label.plain))) in found:
                chosen[key] = replace(found[key], label=_category(key, label.text, settings).label)
            elif data.rows:
                hint = did_you_mean(label.plain, found, "Name a column of the data.")
                message = f'no ballot has a mark for "{label.plain}"'
                settings.source.report.error("unknown-column", label.place, message, hint)
        found = chosen
    if data.rows and OVERALL not in found:
        hint = did_you_mean(OVERALL, heads.keys() - {OVERALL}, "The guide is sorted by it.")
        settings.error("missing-column", 'a column "overall" is needed', hint)
    if len(found) > MOST_CATEGORIES:
        message = f"a guide may have {MOST_CATEGORIES} categories at most"
        settings.error("too-large", message, 'Choose among them with "categories".')
    found = {OVERALL: _category(OVERALL, heads[OVERALL], settings)} | found
    return sorted(found.values(), key=lambda category: category.tens is not None)[:MOST_CATEGORIES]


def _has_figures(data: Data, key: str) -> bool:
    filled = [row for row in data.rows if key in row]
    if any(re.search(r"\d", row.text(key)) for row in filled):
        return True
    if filled and key != OVERALL and "categories" not in data.settings:
        message = f'"{data.heads[key]}" has no marks, and is not printed'
        filled[0].warning("unknown-column", message, 'Name those to print in "categories".', key)
    return False


def _category(key: str, head: str, settings: DataRow) -> Category:
    """Make a category from a column's head. A length is in tens of minutes unless it says."""
    tens = None
    if _TENS.search(head):
        head, tens = _TENS.sub("", head), Fraction(1)
    elif unit := _UNIT.search(head):
        head, tens = head[: unit.start()], Fraction(1, 10) if unit[1][0] in "mM" else Fraction(6)
    elif _LENGTH.search(key):
        tens = Fraction(1, 10) if key == "minutes" else Fraction(1)
    head = head.replace("_", " ") if key != "minutes" else settings.source.words("guide-length")
    if head.islower():
        head = " ".join(w if w in ("of", "and") else w.capitalize() for w in head.split())
    return Category(key, verbatim(head, settings.place), tens)


WORST, MINIMUM = 9, 50
SHAPE = Shape(
    {
        "game": "title",
        OVERALL: "overall_value value overall_rating",
        "sample": "sample_base base responses sample_size n",
        "year": "published",
        "publisher": "pub",
        "rank": "position",
    },
    settings=("categories", "minimum", "scale", "profile", "table", "distinct"),
    lists=("ballots", "games"),
    groups=("game",),
    unprinted=(*ranking.VOTER, "date", "email"),
    open=True,
    most=ranking.MOST_COUNTED,
)
PRIVATE = NOTHING


@dataclass(frozen=True)
class Rated:
    rank: int | None  # none with too few responses
    title: Prose | None
    code: Prose | None
    publisher: Prose | None
    marks: list[Decimal | None]
    year: str
    sample: int | None


@dataclass(frozen=True)
class BuyersGuide:
    categories: list[Category]
    games: list[Rated]  # for the table
    averages: list[Decimal | None]  # of the listed games
    listed: int
    profile: Rated | None
    worst: int
    minimum: int | None
    unlisted: int  # games with fewer responses than that


@dataclass
class _Means:
    name: KnownName | None
    row: DataRow
    means: list[Fraction | None]
    sample: int | None


def read(inputs: DepartmentInput) -> BuyersGuide:
    """Average each game's marks by category, and rank the games that have enough responses."""
    data, settings = inputs.data, inputs.data.settings
    worst = settings.whole("scale", 2, 100) or WORST
    categories = read_categories(data, SHAPE)
    names = KnownNames(inputs.context.games)
    groups = _grouped(inputs, names)
    warn_of_near_matches(names.known.values(), settings)
    is_ready = _is_ready_made(groups)
    games = [_means(name, rows, categories, worst, is_ready) for name, rows in groups]
    games.sort(key=lambda game: game.means[0] or worst + 1)
    minimum = settings.whole("minimum", 0)
    if minimum and games and all(game.sample is None for game in games):
        where, hint = "on means that have no sample", 'Add a column "sample", or take it out.'
        settings.warn_ignored("minimum", where=where, hint=hint)
    if len(games) == 1 and settings.get("table", readers.flag):
        where, hint = "with one game, which prints as a profile", "Take it out."
        settings.warn_ignored("table", where=where, hint=hint)
    minimum = MINIMUM if minimum is None and not is_ready else minimum
    listed = [game for game in games if game.sample is None or game.sample >= (minimum or 0)]
    ranks = {id(game): rank for rank, game in enumerate(listed, 1)}
    for game in listed if len(games) > 1 and len(listed) == len(games) else ():
        ranking.check_rank(game.row, ranks[id(game)])
    columns = [
        [g.means[n] for g in games if g.means[n] is not None] for n in range(len(categories))
    ]
    # Ready-made whole numbers, such as a publisher's own grade of complexity, are not means.
    places = [
        0 if is_ready and n and len(games) > 1 and all(m and m % 1 == 0 for m in column) else 2
        for n, column in enumerate(columns)
    ]

    def rated(game: _Means) -> Rated:
        marks = [
            None if m is None else rounded(m, p) for m, p in zip(game.means, places, strict=True)
        ]
        if is_ready:  # means that were typed to as many places print as they were typed
            marks = [
                game.row.as_typed(each.key, m)
                if m and len(game.row.numeral(each.key)[0]) == len(str(m))
                else m
                for m, each in zip(marks, categories, strict=True)
            ]
        name = game.name
        year = game.row.text("year").removesuffix(".0")  # as programs export a whole number
        year = year or (name.game.year if name and name.game else "")
        title, code = (name.title, name.code) if name else (None, None)
        publisher = game.row.prose("publisher")
        return Rated(ranks.get(id(game)), title, code, publisher, marks, year, game.sample)

    profile = _profile(settings, names, games)
    has_table = len(games) > 1 and settings.get("table", readers.flag) is not False
    if has_table and not listed:
        message = f"no game has the {minimum} responses that it needs to be listed"
        settings.warning("too-few", message, 'Lower "minimum" under "data".')
    elif len(listed) > MOST_PRINTED:
        settings.error("too-large", f"{MOST_PRINTED:,} games can be listed at most", "Split it.")
    averages = (mean(filter(None, (g.means[n] for g in listed))) for n in range(len(categories)))
    return BuyersGuide(
        categories if profile or (has_table and listed) else [],
        list(map(rated, listed)) if has_table else [],
        [rounded(average, 2) if average and len(listed) > 1 else None for average in averages],
        len(listed),
        rated(profile) if profile else None,
        worst,
        minimum,
        len(games) - len(listed),
    )


def _grouped(
    inputs: DepartmentInput, names: KnownNames
) -> list[tuple[KnownName | None, list[DataRow]]]:
    """Group the rows by game. If none names a game, they are all about the article's."""
    rows, settings = inputs.data.rows, inputs.data.settings
    if rows and not any("game" in row or (len(rows) > 1 and _is_summary(row)) for row in rows):
        name = names.within(settings, "profile") or names.only(inputs.article.games, settings)
        return [(name, rows)]
    groups: dict[str, list[DataRow]] = {}
    for row in rows:
        if row.needs("game") and (name := names.within(row, "game")):
            groups.setdefault(name.key, []).append(row)
    return [(names.known[key], group) for key, group in groups.items()]


def _is_summary(row: DataRow) -> bool:
    return "sample" in row or "rank" in row


def _is_ready_made(groups: list[tuple[KnownName | None, list[DataRow]]]) -> bool:
    """Whether the rows are means that were worked out already, and not readers' ballots."""
    rows = [row for _, group in groups for row in group]
    if any(map(_is_summary, rows)):
        return True
    # A reader's marks are whole numbers, and means seldom are.
    return len(rows) == len(groups) and any(re.search("[.,]", row.text(OVERALL)) for row in rows)


def _means(
    name: KnownName | None,
    rows: list[DataRow],
    categories: list[Category],
    worst: int,
    is_ready: bool,
) -> _Means:
    seen: dict[str, DataRow] = {}
    if is_ready and name:
        rows = [row for row in rows if not ranking.is_repeat(name, row, seen)]

    def mark(row: DataRow, category: Category) -> Fraction | None:
        if category.tens is None:
            return row.mark(category.key, worst)
        length = row.figure(category.key)
        return length * category.tens if length else None

    means = [mean(filter(None, (mark(row, each) for row in rows))) for each in categories]
    if means[0] is None:
        rows[0].needs_figure(OVERALL)
    dated = next((row for row in rows if "year" in row), rows[0])
    return _Means(name, dated, means, rows[0].whole("sample") if is_ready else len(rows))


def _profile(settings: DataRow, names: KnownNames, games: list[_Means]) -> _Means | None:
    known = [name.title.text for name in names.known.values()]
    if not (wanted := names.within(settings, "profile")):
        return games[0] if len(games) == 1 else None
    found = next((game for game in games if game.name is wanted), None)
    if games and not found:
        hint = did_you_mean(wanted.typed.text, known, "Name one of the games in the data.")
        settings.error("unknown-game", f'"{wanted.typed.text}" has no marks', hint, "profile")
    return found
