"""Warns of a `sheet` key that has no workbook to choose from."""

import re

from pipeline.source import readers
from pipeline.source.context import Source
from pipeline.source.model import value_of
from pipeline.source.yaml_tree import Mapping, Scalar, Sequence, Value

_WORKBOOK = re.compile(r"\.(xls[xm]?|ods)\b", re.IGNORECASE)


def check_sheet_key(keys: Value, source: Source) -> None:
    """`keys` may give `sheet` themselves, or with each file under their `data`.

    One workbook among several files is enough, and the first sheet is what any file gives.
    """
    data = value_of(keys, "data")
    files = [item for item in readers.items(data) if value_of(item, "file")] if data else []
    for holder in (keys, *files):
        sheet = value_of(holder, "sheet")
        if isinstance(sheet, Scalar) and sheet.text not in ("", "1") and not _has_workbook(holder):
            hint = "Only an XLSX, XLS or ODS file has sheets. Name one, or take this out."
            source.report.no_effect(source.at(sheet.line), "sheet", "without a workbook", hint)


def _has_workbook(value: Value) -> bool:
    if isinstance(value, Mapping):
        return any(_has_workbook(item) for _, item in value.pairs)
    if isinstance(value, Sequence):
        return any(map(_has_workbook, value.items))
    return bool(_WORKBOOK.search(value.text))
