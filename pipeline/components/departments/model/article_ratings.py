"""`article-ratings`: how readers ranked the articles of an earlier issue."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from pipeline.components.departments.model import ranking
from pipeline.components.departments.model.data import MOST_PRINTED, DataRow, Shape
from pipeline.components.departments.model.input import DepartmentInput
from pipeline.components.departments.model.names import KnownNames, warn_of_near_matches
from pipeline.source.privacy import NOTHING
from pipeline.source.prose import Prose
from pipeline.support.diagnostics import did_you_mean
from pipeline.wargame.rankings import highest_first, mean, rounded, tally

POINTS = {"first": 3, "second": 2, "third": 1}
WORST = 10
SHAPE = Shape(
    {
        "article": "title",
        "points": "score votes",
        "rank": "position",
        "first": "1st 1 best first_best first_choice choice1 choice_1 article1 article_1 best1",
        "second": "2nd 2 second_best second_choice choice2 choice_2 article2 article_2 best2",
        "third": "3rd 3 third_best third_choice choice3 choice_3 article3 article_3 best3",
        "mark": "rating issue_rating issue_mark overall grade",
        "rated_issue": "rated issue",
        "printed_in": "",
    },
    settings=("issue", "ballots", "mean", "scale", "distinct"),
    lists=("ballots", "articles"),
    bare=(*POINTS, "mark"),
    unprinted=(*ranking.VOTER, "date", "name", "email"),
    undated=("rated_issue", "printed_in"),
    most=ranking.MOST_COUNTED,
)
PRIVATE = NOTHING


@dataclass(frozen=True)
class Scored:
    rank: int
    title: Prose
    points: int


@dataclass(frozen=True)
class Poll:
    issue: str
    articles: list[Scored]
    total: int
    ballots: int | None
    mean: Decimal | None  # the mark for the issue as a whole


@dataclass(frozen=True)
class ArticleRatings:
    polls: list[Poll]
    worst: int


def read(inputs: DepartmentInput) -> ArticleRatings:
    settings = inputs.data.settings
    worst = settings.whole("scale", 2, 100) or WORST
    groups = _grouped(inputs)
    for key in ("ballots", "mean") if len(groups) > 1 else ():
        if key in settings:
            message = f'"{key}" is for one issue, but the data rates {len(groups)}'
            settings.error("bad-value", message, 'Choose one with "issue".', key)
    return ArticleRatings([_poll(*group, settings, worst) for group in groups.items()], worst)


def _grouped(inputs: DepartmentInput) -> dict[str, list[DataRow]]:
    """Group the rows by the issue that they rate. Keep that of `issue`, or else those due here."""
    rows, settings = inputs.data.rows, inputs.data.settings
    wanted = settings.text("issue")
    here = inputs.context.volumes.folder.rpartition("/")[2]
    due = [] if wanted or not here else [row for row in rows if row.text("printed_in") == here]
    groups: dict[str, list[DataRow]] = {}
    for row in due or rows:
        groups.setdefault(row.text("rated_issue") or wanted, []).append(row)
    if wanted and rows and wanted not in groups:
        hint = did_you_mean(wanted, groups, f"The data rates: {', '.join(groups)}.")
        settings.error("bad-value", f'no row rates the issue "{wanted}"', hint, "issue")
    return {issue: group for issue, group in groups.items() if issue == wanted or not wanted}


def _poll(issue: str, rows: list[DataRow], settings: DataRow, worst: int) -> Poll:
    """Total one issue's points, from ballots or as stated, and rank its articles."""
    names = KnownNames()
    seen: dict[str, DataRow] = {}
    ballots = [row for row in rows if "article" not in row and "points" not in row]
    points = tally(
        _ready_made(names, row, seen) if "article" in row or "points" in row else _votes(names, row)
        for row in rows
    )
    warn_of_near_matches(names.known.values(), settings)
    order = highest_first(points, points.__getitem__)
    if len(order) > MOST_PRINTED:
        settings.error("too-large", f"{MOST_PRINTED:,} articles can be listed at most", "Split it.")
    for rank, key in enumerate(order, 1):
        if key in seen:
            ranking.check_rank(seen[key], rank)
    count = settings.whole("ballots", max(len(ballots), 1)) or (None if seen else len(ballots))
    if count and points.total() > (most := count * sum(POINTS.values())):
        message = f"the points add up to {points.total():,}, but {count:,} ballots give {most:,}"
        settings.error("bad-total", message, "Check the points and the ballots.", "ballots")
    marks: list[Fraction | None] = [row.mark("mark", worst) for row in rows]
    mark = settings.mark("mean", worst) or mean(filter(None, marks))
    scored = [
        Scored(rank, names.known[key].typed, points[key]) for rank, key in enumerate(order, 1)
    ]
    return Poll(issue, scored, points.total(), count, rounded(mark, 2) if mark else None)


def _ready_made(names: KnownNames, row: DataRow, seen: dict[str, DataRow]) -> list[tuple[str, int]]:
    name = names.within(row, "article") if row.needs("article") else None
    if (points := row.whole("points", 0)) is None:
        row.needs_figure("points")
    elif name and not ranking.is_repeat(name, row, seen):
        return [(name.key, points)]
    return []


def _votes(names: KnownNames, row: DataRow) -> list[tuple[str, int]]:
    """The points that one ballot gives to each article."""
    votes: dict[str, int] = {}
    for column, worth in POINTS.items():
        name = names.within(row, column) if row.text(column).strip("-–—") else None
        if name and votes.setdefault(name.key, worth) != worth:
            message = f'this ballot names "{name.typed.text}" twice, and the better place counts'
            row.warning("voted-twice", message, "Delete the other.", column)
    return list(votes.items())
