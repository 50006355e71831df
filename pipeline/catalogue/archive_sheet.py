"""Reads `archive.csv` or `.xlsx`: a row for each article of the issues that predate Hexpress."""

import re
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path

from pipeline.catalogue.model import Entry, Issue, Kind
from pipeline.catalogue.numbering import DASHES, doubles, parted, tidy
from pipeline.catalogue.record import contest_number
from pipeline.catalogue.register import Register
from pipeline.source import parse_date, spreadsheet
from pipeline.source.context import excerpt
from pipeline.source.dates import IssueDate, is_month_first
from pipeline.source.issue import STOCK
from pipeline.source.model import BadValueError, fold
from pipeline.support.diagnostics import Place, Report

COLUMNS = {
    "volume": ("vol", "vol."),
    "number": ("no", "no.", "issue", "#"),
    "title": ("article",),
    "author": ("authors", "author(s)", "by"),
    "games": ("game", "game(s)"),
    "types": ("type", "type(s)", "codes"),
    "pages": ("page", "page(s)", "pp", "pp."),
    "date": ("year",),
    "scenarios": ("scenario", "scenario(s)"),
    **dict.fromkeys(("kind", "series", "part", "contest", "corrects", "stock", "featured"), ()),
}
LIKENESS = 0.7  # how like a column's name a misspelling of it is, from 0 to 1
MOST_IN_VOLUME = 12  # issues
_SHORT_YEAR = re.compile(r"^(\d\d?[-/.](?:\d\d?|[A-Za-z]{3})[-/.]|[A-Za-z]{3}-)(\d\d)$")
_KINDS: dict[str, Kind] = {"item": "item", "listing": "listing"}


def read_sheet(path: Path, file: str, register: Register, report: Report) -> list[Issue]:
    """Read the issues. A row with no volume or number belongs to the issue of the row above."""
    if not (sheet := spreadsheet.read_worksheet(path, file, report)):
        return []
    issues: dict[tuple[str, str], Issue] = {}
    volume = number = ""
    others: set[str] = set()
    rows = spreadsheet.records(
        sheet, report, COLUMNS, ["number"], ["number", "pages"], lambda name, _: name not in COLUMNS
    )
    joined, dates = _doubles(rows, report), _Dates(rows, report)
    for row in rows:
        if "number" in row.cells:
            number = _text(row, "number")
            if "volume" in row.cells:
                volume = tidy(_text(row, "volume"))
                number = tidy(number)
            elif row.place in joined:
                number = "/".join(parted(number))
            elif (whole := parted(number))[0] or not number[:1].isdigit():
                volume, number = whole
            else:
                number = whole[1]
        elif not number or tidy(_text(row, "volume")) not in ("", volume):
            hint = "Fill it in. It may be blank only under another row of the same issue."
            report.error("missing-key", row.place, '"number" is needed', hint)
            continue
        if not (issue := issues.get((volume, number))):
            issue = issues[volume, number] = Issue(volume, number, "archive", place=row.place)
        _describe(issue, row, report)
        issue.date = issue.date or dates.of(row)
        issue.entries += _entries(row, register, report)
        others.update(row.cells)
    _warn_of_columns(others - COLUMNS.keys(), sheet.rows[0][0].place, report)
    _warn_of_volumes(list(issues.values()), report)
    _drop_days(list(issues.values()))
    return list(issues.values())


def _doubles(rows: list[spreadsheet.NamedRow], report: Report) -> set[Place]:
    """The rows whose number, such as 12-13, is a double issue's, judged volume by volume."""
    runs: list[list[spreadsheet.NamedRow]] = [[]]
    for row in (row for row in rows if "number" in row.cells):
        runs += [[]] * ("volume" in row.cells)
        runs[-1].append(row)
    places: set[Place] = set()
    for run in filter(None, runs):
        names = doubles([_text(row, "number") for row in run])
        places |= {row.place for row in run if _text(row, "number") in names}
    first = next(iter(runs[0]), None)
    if first and first.place in places and len(runs) == 1:
        name = _text(first, "number")
        if int(parted(name)[1]) <= MOST_IN_VOLUME and len(places) < len(runs[0]):
            message = f'"{name}" is taken for a double issue, not for a volume and its number'
            hint = f'Write "{"/".join(parted(name))}", or give the volumes a column of their own.'
            report.warning("archive", first.place, message, hint)
    return places


class _Dates:
    """The column of dates, whose day and month are in one order throughout."""

    def __init__(self, rows: list[spreadsheet.NamedRow], report: Report) -> None:
        self._month_first = is_month_first({row.text("date") for row in rows})
        self._report, self._has_warned = report, False

    def of(self, row: spreadsheet.NamedRow) -> IssueDate | None:
        if not (typed := _SHORT_YEAR.sub(_in_full, _text(row, "date"))):
            return None
        try:
            return parse_date(typed, self._month_first)
        except BadValueError as error:
            message, hint, date = f'"date" {error.message}', error.hint, None
        with suppress(BadValueError):
            date = IssueDate(parse_date(typed, month_first=True).year)
            message += ", so it and others like it keep only their years"
        if not (date and self._has_warned):
            self._report.warning("bad-date", row.place, message, hint)
        self._has_warned |= bool(date)
        return date


def _in_full(found: re.Match[str]) -> str:
    """Add the century to 4/15/17 or May-81. The hobby has no magazines from before 1950."""
    return f"{found[1]}{19 if int(found[2]) >= 50 else 20}{found[2]}"


def _drop_days(issues: list[Issue]) -> None:
    """Drop the days if all are the first: a spreadsheet turns "May 1981" into the first of May."""
    if all(issue.date.day in (None, 1) for issue in issues if issue.date):
        for issue in issues:
            issue.date = issue.date and replace(issue.date, day=None)


def _warn_of_columns(others: set[str], place: Place, report: Report) -> None:
    """Warn of columns that look misspelt. An indexer may keep others of their own."""
    for other in sorted(others - {"corrected_by"}):
        for meant in get_close_matches(other, COLUMNS, n=1, cutoff=LIKENESS):
            message = f'the column "{excerpt(other)}" is not indexed'
            report.warning("unknown-column", place, message, f'Did you mean "{meant}"?')


def _warn_of_volumes(issues: list[Issue], report: Report) -> None:
    has_volumes = any(issue.volume for issue in issues)
    for issue in issues:
        is_special = not issue.volume and not issue.number[:1].isdigit()
        if has_volumes and not issue.volume.isdecimal() and not is_special:
            message = f'"{excerpt(issue.name)}" has no volume in figures, so it may sort wrongly'
            report.warning("archive", issue.place, message, "Write the volume's number alone.")


def _text(row: spreadsheet.NamedRow, name: str) -> str:
    """A cell's text, less the apostrophe that keeps a spreadsheet from taking it for a formula."""
    text = " ".join(row.text(name).split())
    return text[1:] if text[:2] in ("'=", "'+", "'-", "'@") else text


def _listed(row: spreadsheet.NamedRow, name: str, separators: str) -> tuple[str, ...]:
    if name not in row.cells:
        return ()
    text = ";".join(row.text(name).split("\n")) if "\n" in row.text(name) else _text(row, name)
    return tuple(filter(None, (" ".join(part.split()) for part in re.split(separators, text))))


def _describe(issue: Issue, row: spreadsheet.NamedRow, report: Report) -> None:
    issue.featured = issue.featured or _text(row, "featured")
    if stock := _text(row, "stock"):
        issue.stock = STOCK.get(fold(stock))
        if not issue.stock:
            message = f'"stock" cannot be "{excerpt(stock)}"'
            report.warning("archive", row.place, message, "Write in, out or reprint.")


def _entries(row: spreadsheet.NamedRow, register: Register, report: Report) -> list[Entry]:
    """The entry of a row, or none if the row only names an issue."""
    title, games, types = _text(row, "title"), _text(row, "games"), _text(row, "types")
    if not title and ("author" in row.cells or "pages" in row.cells or (types and not games)):
        hint = 'Fill in its "title". Until then its types stand for one.'
        report.warning("archive", row.place, "the article has no title", hint)
    elif not title and not games:
        return []
    entry = Entry(
        _KINDS.get(_text(row, "kind"), "article" if title or not games else "listing"),
        title,
        _listed(row, "author", ";"),
        (games,) if register.game(games) else _games(row, register),
        tuple(
            code
            for name in ((types,) if register.type(types) else _listed(row, "types", "[,;/|]"))
            for code in ([name] if register.type(name) else name.replace(".", " ").split())
        ),
        _pages(row),
        series=_text(row, "series"),
        part=_text(row, "part"),
        cites=_listed(row, "corrects", ";"),
        place=row.place,
    )
    is_contest = "contest" in row.cells or title.casefold().startswith("contest")
    if is_contest and (number := _text(row, "contest") or contest_number(title)):
        entry.layout, entry.number = "contest", number
    entry.scenarios = [
        Entry("scenario", name, (), entry.games, (), entry.pages, within=title, place=row.place)
        for name in _listed(row, "scenarios", ";")
    ]
    return [entry]


def _games(row: spreadsheet.NamedRow, register: Register) -> tuple[str, ...]:
    """The games of a row. Spaces part codes only if each is registered, since GUNG HO! is one."""
    return tuple(
        code
        for name in _listed(row, "games", "[,;|]")
        for code in (
            name.split()
            if not register.game(name) and all(map(register.game, name.split()))
            else [name]
        )
    )


def _pages(row: spreadsheet.NamedRow) -> tuple[str, ...]:
    runs = (re.sub(r"^pp?\.? ?(?=\d)", "", run) for run in _listed(row, "pages", "[,;&]"))
    return tuple(re.sub(rf" ?[{DASHES}]+ ?", "-", run) for run in runs)
