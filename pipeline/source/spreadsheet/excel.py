"""Reads Excel workbooks: values by calamine; formats, failures and hidden cells from the XML."""

import posixpath
import re
from io import BytesIO
from zipfile import ZipFile

from python_calamine import CalamineWorkbook, SheetVisibleEnum

from pipeline.source.numbers import Notation
from pipeline.source.spreadsheet.cells import (
    MAX_CELLS,
    Cell,
    UnreadableError,
    parse_part,
    too_large,
)
from pipeline.source.spreadsheet.formats import BUILT_IN, show_date, show_number

MAX_COLUMNS = 16_384  # of a sheet in Excel
_FILLED = re.compile(rb"<(?:\w+:)?c\s([^<>]*+)(?<!/)>")
_ADDRESS = re.compile(rb"""\br=["']([A-Z]{1,3})(\d+)""")
_STYLE = re.compile(rb"""\bs=["'](\d+)""")
_HIDDEN = re.compile(rb"""<(?:\w+:)?(row|col)\s(?=[^<>]*?\bhidden=["'](?:1|true))([^<>]*+)>""")
_BOUND = re.compile(rb"""\b(?:r|min|max)=["'](\d{1,7})""")
_NO_VALUE = re.compile(rb"<f\b[^<>]*+>(?:[^<]*</f>)?(?:<v ?/>|<v></v>)?</c>")


class Excel:
    """An open Excel workbook."""

    def __init__(self, data: bytes, archive: ZipFile | None, notation: Notation) -> None:
        """An old .xls has no `archive`, so its formats and hidden cells are not known."""
        self._book = CalamineWorkbook.from_filelike(BytesIO(data))
        self._archive, self._notation = archive, notation
        tabs = self._book.sheets_metadata
        self.names = [tab.name for tab in tabs]
        self.hidden = {tab.name for tab in tabs if tab.visible != SheetVisibleEnum.Visible}

    def rows(self, name: str, file: str) -> list[list[Cell]]:
        xml = self._archive.read(_part_of(self._archive, name)) if self._archive else b""
        hidden_rows, hidden_columns = _hidden(xml)
        formats = _formats(self._archive) if self._archive else {}
        codes = _survey(xml, formats, hidden_rows, hidden_columns)
        sheet = self._book.get_sheet_by_name(name, load_merged_cells=True)
        rows = [
            [
                _cell(value, codes.get((y, x), ""), self._notation, file, y + 1)
                for x, value in enumerate(values)
            ]
            for y, values in enumerate(sheet.to_python(skip_empty_area=False))
        ]
        for (top, left), (bottom, right) in sheet.merged_cell_ranges or []:
            for y, row in enumerate(rows[top : bottom + 1], top):
                for x in range(left + (y == top), min(right + 1, len(row))):
                    row[x] = Cell("", file, y + 1, merged="left" if x > left else "up")
        for y, row in enumerate(rows if hidden_rows or hidden_columns else (), 1):
            for x, cell in enumerate(row, 1):
                if y in hidden_rows or x in hidden_columns:
                    row[x - 1] = cell._replace(hidden="row" if y in hidden_rows else "column")
        return rows


def _cell(value: object, code: str, notation: Notation, file: str, line: int) -> Cell:
    if isinstance(value, str):
        return Cell(value, file, line)
    if isinstance(value, bool):
        return Cell(str(value).upper(), file, line)
    if isinstance(value, int | float):
        return Cell(show_number(value, code, notation), file, line, decimal=notation.decimal)
    return Cell(show_date(value, code), file, line, dated=True)  # type: ignore[arg-type]


def _hidden(xml: bytes) -> tuple[set[int], set[int]]:
    """The rows and the columns, from 1, that are hidden by hand, by a filter or in a group."""
    rows: set[int] = set()
    columns: set[int] = set()
    for tag, attributes in _HIDDEN.findall(xml) if b"hidden=" in xml else ():
        ends = [int(end) for end in _BOUND.findall(attributes)]
        if tag == b"row":
            rows.update(ends)
        elif ends and len(columns) < MAX_COLUMNS:
            columns.update(range(min(ends), min(max(ends), MAX_COLUMNS) + 1))
    return rows, columns


def _survey(
    xml: bytes, formats: dict[int, str], hidden_rows: set[int], hidden_columns: set[int]
) -> dict[tuple[int, int], str]:
    """Return each formatted cell's format, and refuse a failed formula or a sheet too large.

    This runs before calamine reads the sheet, because calamine allocates the whole grid.
    """
    codes, height, width = {}, 0, 0
    for cell in _FILLED.finditer(xml):
        address = _ADDRESS.search(cell[1])
        if address is None:
            continue
        y, x = int(address[2]), 0
        for letter in address[1]:
            x = 26 * x + letter - 64
        height, width = max(height, y), max(width, x)
        is_shown = y not in hidden_rows and x not in hidden_columns
        has_failed = b't="e"' in cell[1] or (
            _NO_VALUE.match(xml, cell.end()) and b'"str"' not in cell[1]
        )
        if has_failed and is_shown:
            message = f"the formula in {address[1].decode()}{y} has no result"
            hint = "Open the workbook, mend the formula if it shows an error, and save it."
            raise UnreadableError(message, hint, y)
        if formats and (style := _STYLE.search(cell[1])) and int(style[1]) in formats:
            codes[y - 1, x - 1] = formats[int(style[1])]
    if height * width > MAX_CELLS:
        raise too_large()
    return codes


def _formats(archive: ZipFile) -> dict[int, str]:
    """The number format of each cell style that has one, by the style's index."""
    if "xl/styles.xml" not in archive.namelist():
        return {}
    styles = parse_part(archive.read("xl/styles.xml"))
    codes = BUILT_IN | {
        int(entry.attrib["numFmtId"]): entry.attrib["formatCode"]
        for entry in styles.iterfind("{*}numFmts/{*}numFmt")
    }
    used = (int(style.get("numFmtId", 0)) for style in styles.iterfind("{*}cellXfs/{*}xf"))
    return {index: codes[number] for index, number in enumerate(used) if number in codes}


def _part_of(archive: ZipFile, name: str) -> str:
    """The path in the zip of the sheet with this name."""
    book = parse_part(archive.read("xl/workbook.xml"))
    links = parse_part(archive.read("xl/_rels/workbook.xml.rels"))
    tabs = {tab.get("name"): tab.attrib for tab in book.iterfind("{*}sheets/{*}sheet")}
    ids = {key.rpartition("}")[2]: value for key, value in tabs[name].items()}
    targets = {link.get("Id"): link.attrib["Target"] for link in links}
    return posixpath.normpath(posixpath.join("/xl", targets[ids["id"]])).lstrip("/")
