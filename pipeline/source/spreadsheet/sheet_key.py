"""Warns of a `sheet` key that has no workbook to choose from."""

import re
from collections.abc import Iterable, Iterator

from pipeline.source import readers
from pipeline.source.context import Source
from pipeline.source.model import value_of
from pipeline.source.yaml_tree import Scalar, Sequence, Value
from pipeline.support.diagnostics import Place, Report

_WORKBOOK = re.compile(r"\.(xls[xm]?|ods)\b", re.IGNORECASE)


def check_sheet_key(keys: Value, source: Source) -> None:
    """`keys` may give `sheet` themselves, or with each file under their `data`."""
    data = value_of(keys, "data")
    files = [item for item in readers.items(data) if value_of(item, "file")] if data else []
    for holder in (keys, *files):
        sheet = value_of(holder, "sheet")
        if isinstance(sheet, Scalar):
            check_sheet(sheet.text, _texts(holder), source.at(sheet.line), source.report)


def check_sheet(sheet: str, files: Iterable[str], place: Place, report: Report) -> None:
    """One workbook among several files is enough, and the first sheet is what any file gives."""
    if sheet not in ("", "1") and not any(map(_WORKBOOK.search, files)):
        hint = "Only an XLSX, XLS or ODS file has sheets. Name one, or take this out."
        report.no_effect(place, "sheet", "without a workbook", hint)


def _texts(value: Value) -> Iterator[str]:
    if isinstance(value, Scalar):
        yield value.text
        return
    for item in value.items if isinstance(value, Sequence) else (v for _, v in value.pairs):
        yield from _texts(item)
