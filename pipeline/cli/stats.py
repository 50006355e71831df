"""`hexpress stats`."""

import csv
import io
import json
import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pipeline.cli import messages
from pipeline.cli.common import Format, Strict, aligned
from pipeline.support.diagnostics import Place, Report

if TYPE_CHECKING:
    from pipeline.wargame.winloss import Ledger, Record, Scenario

FIGURES = ("wins", "losses", "draws", "games", "percent", "low", "high", "verdict")


def stats(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="Results in CSV, XLSX, ODS or YAML.")
    ],
    min_games: Annotated[
        int | None,
        typer.Option(min=0, help="Only scenarios played so often, from most to least even."),
    ] = None,
    format_: Annotated[Format, typer.Option("--format", case_sensitive=False)] = Format.TABLE,
    where: Annotated[
        list[str] | None,
        typer.Option(metavar="COLUMN=NAME", help="Only such results, as in event=AvalonCon."),
    ] = None,
    sides: Annotated[
        str, typer.Option(metavar="FIRST,SECOND", help="The sides, in the order to list them.")
    ] = "",
    sheet: Annotated[str, typer.Option(metavar="NAME", help="The sheet of each workbook.")] = "",
    details: Annotated[
        bool, typer.Option("--details", help="Add module, id and sides to CSV and JSON.")
    ] = False,
    strict: Strict = False,
) -> None:
    """Sum up win-loss records, with their 95% intervals and verdicts."""
    from pipeline.support.interpreter import uncollected

    report = Report(strict)
    with uncollected():
        ledger = _read(files, sheet, sides, report)
    messages.show(report, Path.cwd(), anywhere=True)
    if ledger is None or report.failed:
        raise typer.Exit(1)
    ledger = _narrowed(ledger, where or [])
    records = ledger.by_scenario() if min_games is None else ledger.at_least(min_games).most_even()
    if not records:
        messages.say(f"No scenario has {min_games} games.")
    if format_ == Format.TABLE:
        typer.echo(_table(records), nl=False)
        return
    rows = _rows(records, details)
    if format_ == Format.JSON:
        typer.echo(json.dumps([dict(zip(rows[0], row, strict=True)) for row in rows[1:]], indent=2))
    else:
        csv.writer(out := io.StringIO(), lineterminator="\n").writerows(rows)
        typer.echo(out.getvalue(), nl=False)


def _read(files: list[Path], sheet: str, sides: str, report: Report) -> "Ledger | None":
    from pipeline.components.winloss.model.collating import collate
    from pipeline.components.winloss.model.files import read_file, report_repeat
    from pipeline.components.winloss.model.sides import Sides, read_pair
    from pipeline.source.context import Source
    from pipeline.source.model import BadValueError
    from pipeline.source.spreadsheet.files import check_sheet
    from pipeline.source.yaml_tree import Scalar

    try:
        named = Sides(read_pair(Scalar(1, sides), Source("", report))) if sides else Sides()
    except BadValueError as error:
        messages.fail(f"--sides {error.message}", "Write --sides German,Russian.", 2)
    batches, seen = [], set()
    for path in files:
        file = messages.nearby(Path(os.path.normpath(Path.cwd() / path)))
        if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises if access is denied)
            hint = "Name a file of results in CSV, XLSX, ODS or YAML."
            report.error("missing-file", Place(file), f'there is no file "{path}"', hint)
        elif path.resolve() in seen:
            report_repeat(file, Place(file), report)
        else:
            seen.add(path.resolve())
            batches += read_file(path, file, report, sheet)
    check_sheet(sheet, map(str, files), Place(messages.nearby(Path.cwd() / files[0])), report)
    return collate(batches, named, Place(""), report) if batches else None


def _narrowed(ledger: "Ledger", conditions: list[str]) -> "Ledger":
    from pipeline.components.winloss.model.results import narrow
    from pipeline.source.model import ReportedError

    wanted: dict[str, list[str]] = {}
    for condition in conditions:
        column, _, name = condition.partition("=")
        if not name:
            messages.fail(f'--where cannot be "{condition}"', "Write --where event=AvalonCon.", 2)
        wanted.setdefault(column, []).append(name)
    report = Report()
    try:
        for column, names in wanted.items():
            ledger = narrow(ledger, column, names, Place(""), report)
    except ReportedError:
        messages.fail(report.diagnostics[0].message, report.diagnostics[0].hint)
    return ledger


def _rows(records: "dict[Scenario, Record]", details: bool) -> list[list[object]]:
    """The rows for CSV and JSON, the header first."""
    from pipeline.wargame.winloss import distinct_titles

    titles = {s: s.title for s in records} if details else distinct_titles(records)
    rows: list[list[object]] = [
        ["scenario", *FIGURES, *("module", "id", "first", "second") * details]
    ]
    for scenario, record in records.items():
        more = (scenario.module, scenario.id, *scenario.sides) * details
        rows.append([titles[scenario], *(getattr(record, name) for name in FIGURES), *more])
    return rows


def _table(records: "dict[Scenario, Record]") -> str:
    rows = [
        {
            "<Module": scenario.module,
            "<Id": scenario.id if scenario.id != scenario.title else "",
            "<Scenario": scenario.title,
            "<Sides": " v. ".join(side or "?" for side in scenario.sides) * any(scenario.sides),
            ">Record": str(record),
            ">Games": str(record.games),
            ">Balance": "-".join(map(str, record.balance or ())),
            ">95% interval": f"{record.low:.1f}-{record.high:.1f}" * bool(record.decided),
            "<Verdict": record.verdict.replace("even-so-far", "No clear edge"),
        }
        for scenario, record in records.items()
    ]
    return aligned(rows)
