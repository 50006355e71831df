"""`calendar`: conventions and tournaments, by date."""

from dataclasses import dataclass
from datetime import date
from itertools import groupby

from pipeline.components.departments.model.data import Shape
from pipeline.components.departments.model.days import Days, parse_days
from pipeline.components.departments.model.input import DepartmentInput
from pipeline.components.departments.model.privacy import Private, whole
from pipeline.components.departments.model.rows import DataRow
from pipeline.source import readers
from pipeline.source.context import Source
from pipeline.source.dates import MONTHS, is_month_first
from pipeline.source.prose import BlockProse, Prose
from pipeline.source.spreadsheet.cells import refuse_serial
from pipeline.source.yaml_tree import Scalar, Value

SHAPE = Shape(
    {
        "name": "event title convention",
        "dates": "date when start starts start_date from begins days",
        "site": "where venue location place",
        "contact": "contacts",
        "end": "ends end_date to until",
        "city": "town",
        "state": "province",
        "country": "",
        "text": "note notes description details",
        "web": "url website",
    },
    required=("name", "dates", "site", "contact"),
    lists=("events",),
)
_UNDATED = date(4, 1, 1)  # stands in where nothing gives a year; a leap year, for February 29


@dataclass(frozen=True)
class Day:
    month: str
    day: int


@dataclass(frozen=True)
class Event:
    name: Prose | None
    days: list[Day]
    is_range: bool  # every day from the first to the last; or else only those listed
    site: list[Prose]
    contacts: list[Prose]
    text: BlockProse | None


@dataclass(frozen=True)
class Month:
    name: str
    year: int | None
    events: list[Event]


@dataclass(frozen=True)
class Calendar:
    months: list[Month]


# The first contact is a person. Any other is the event's own site.
PRIVATE = Private({Event: {"contacts": lambda contacts: [*whole(contacts[:1]), *contacts[1:]]}})


def read(brief: DepartmentInput) -> Calendar:
    rows, issue = brief.data.rows, brief.office.issue
    order = is_month_first(_typed(row.cells.get(name)) for row in rows for name in ("dates", "end"))
    if issue and issue.date:
        since = published = date(issue.date.year, issue.date.month or 1, 1)
    else:
        stated = (days.days[0] for row in rows if (days := _days(row, _UNDATED, order)))
        years = [day.year for day in stated if day.year > _UNDATED.year + 1]
        since, published = date(min(years), 1, 1) if years else _UNDATED, date.min
    dated = [(days, row) for row in rows if (days := _days(row, since, order))]
    dated.sort(key=lambda entry: entry[0].days[0])
    for days, row in dated:
        if days.days[-1] < published:
            message = f'"{row.text("name")}" is over before the issue comes out'
            row.warning("past-event", message, "Check its year, or delete it.", "dates")
    months = groupby(dated, lambda entry: (entry[0].days[0].year, entry[0].days[0].month))
    return Calendar(
        [
            Month(
                MONTHS[month - 1], None if since is _UNDATED else year, [_event(*e) for e in group]
            )
            for (year, month), group in months
        ]
    )


def _typed(value: Value | None) -> str:
    items = readers.items(value) if value else []
    return " ".join(item.text for item in items if isinstance(item, Scalar))


def _days(row: DataRow, since: date, month_first: bool | None) -> Days | None:
    def read(value: Value, source: Source) -> Days:
        typed = [readers.text(item, source) for item in readers.items(value)]
        for day in typed:
            refuse_serial(day)
        # Two whole dates in a list are its first day and its last.
        is_pair = len(typed) == 2 and not typed[1].isdigit()
        text = (" to " if is_pair else " , ").join(typed)
        text = f"{text} to {row.text('end')}" if "end" in row else text
        return parse_days(text, since, month_first)

    return row.get("dates", read)


def _event(days: Days, row: DataRow) -> Event:
    shown = [days.days[0], days.days[-1]] if days.is_range else days.days
    return Event(
        row.prose("name"),
        [Day(MONTHS[day.month - 1], day.day) for day in shown],
        days.is_range,
        list(filter(None, map(row.prose, ("site", "city", "state", "country")))),
        list(filter(None, map(row.prose, ("contact", "web")))),
        row.blocks("text"),
    )
