"""The smallest XLSX and ODS files that hold given sheets.

A cell is text, `<<` or `^^` for a merge, or a pair: a number with its format (XLSX) or with the
text that shows it (ODS).
"""

from html import escape
from io import BytesIO
from zipfile import ZipFile

MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def _zipped(parts):
    with ZipFile(data := BytesIO(), "w") as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return data.getvalue()


def _links(*targets):
    links = "".join(
        f'<Relationship Id="r{n}" Type="{LINKS}/{kind}" Target="{target}"/>'
        for n, (kind, target) in enumerate(targets)
    )
    space = "http://schemas.openxmlformats.org/package/2006/relationships"
    return f'<Relationships xmlns="{space}">{links}</Relationships>'


def xlsx(sheets, more="", hidden_rows=(), hidden_columns=()):
    """`more` is XML for further rows. Hidden rows and columns count from 1."""
    codes = []
    parts = {
        f"xl/worksheets/{n}.xml": _worksheet(rows, codes, more, hidden_rows, hidden_columns)
        for n, rows in enumerate(sheets.values())
    }
    tabs = "".join(
        f'<sheet name="{name}" sheetId="{n + 1}" r:id="r{n}"/>' for n, name in enumerate(sheets)
    )
    formats = "".join(
        f'<numFmt numFmtId="{164 + n}" formatCode="{escape(code)}"/>'
        for n, code in enumerate(codes)
    )
    styles = "".join(f'<xf numFmtId="{n}"/>' for n in (0, *range(164, 164 + len(codes))))
    targets = (("worksheet", name.removeprefix("xl/")) for name in parts)
    return _zipped(
        parts
        | {
            "_rels/.rels": _links(("officeDocument", "xl/workbook.xml")),
            "xl/_rels/workbook.xml.rels": _links(*targets),
            "xl/workbook.xml": (
                f'<workbook {MAIN} xmlns:r="{LINKS}"><sheets>{tabs}</sheets></workbook>'
            ),
            "xl/styles.xml": (
                f"<styleSheet {MAIN}><numFmts>{formats}</numFmts>"
                f"<cellXfs>{styles}</cellXfs></styleSheet>"
            ),
        }
    )


def _worksheet(rows, codes, more, hidden_rows, hidden_columns):
    columns = "".join(f'<col min="{x}" max="{x}" hidden="1"/>' for x in hidden_columns)
    xml, merges = "", ""
    for y, row in enumerate(rows, 1):
        xml += f'<row r="{y}" hidden="{int(y in hidden_rows)}">'
        for x, cell in enumerate(row):
            here = f"{chr(65 + x)}{y}"
            if cell in ("<<", "^^"):
                first = f"{chr(64 + x)}{y}" if cell == "<<" else f"{chr(65 + x)}{y - 1}"
                merges += f'<mergeCell ref="{first}:{here}"/>'
            elif isinstance(cell, tuple):
                codes.append(cell[1])
                xml += f'<c r="{here}" s="{len(codes)}"><v>{cell[0]}</v></c>'
            else:
                xml += f'<c r="{here}" t="inlineStr"><is><t>{escape(cell)}</t></is></c>'
        xml += "</row>"
    return (
        f"<worksheet {MAIN}><cols>{columns}</cols><sheetData>{xml}{more}</sheetData>"
        f"<mergeCells>{merges}</mergeCells></worksheet>"
    )


def ods(sheets, repeat=1, hidden=(), hidden_rows=(), hidden_columns=()):
    tables = ""
    for name, rows in sheets.items():
        tables += f'<table:table table:name="{name}" table:style-name="{name in hidden}">'
        for x in range(1, max(hidden_columns, default=0) + 1):
            shown = "collapse" if x in hidden_columns else "visible"
            tables += f'<table:table-column table:visibility="{shown}"/>'
        for y, row in enumerate(rows, 1):
            shown = f'table:visibility="{"filter" if y in hidden_rows else "visible"}"'
            cells = "".join(map(_open_cell, row, [*row[1:], ""]))
            tables += f'<table:table-row {shown} table:number-rows-repeated="{repeat}">{cells}'
            tables += '<table:table-cell table:number-columns-repeated="16000"/></table:table-row>'
        tables += "</table:table>"
    spaces = " ".join(
        f'xmlns:{part}="urn:oasis:names:tc:opendocument:xmlns:{part}:1.0"'
        for part in ("office", "style", "table", "text")
    )
    unseen = '<style:style style:name="True"><style:table-properties table:display="false"/>'
    body = f"<office:automatic-styles>{unseen}</style:style></office:automatic-styles>"
    body += f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    content = f"<office:document-content {spaces}>{body}</office:document-content>"
    return _zipped({"content.xml": content})


def _open_cell(cell, following):
    if cell in ("<<", "^^"):
        return "<table:covered-table-cell/>"
    marks = f'table:number-columns-spanned="{1 + (following == "<<")}"'
    if isinstance(cell, tuple):
        marks, cell = f'{marks} office:value="{cell[0]}"', cell[1]
    return f"<table:table-cell {marks}><text:p>{escape(cell)}</text:p></table:table-cell>"
