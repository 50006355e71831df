"""mammoth's tree of a fair copy, as blocks."""

from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from mammoth import documents, docx

from pipeline.tools.importer.document import Block, Box, Rule, Run
from pipeline.tools.importer.grid import Grids, Spanning
from pipeline.tools.importer.word.normaliser import BOX, RULE, SideTable

_NAMESPACE = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


class WordReader:
    def __init__(self, slips: SideTable) -> None:
        self._slips, self._grids = slips, Grids()

    def read(self, stories: list[str]) -> list[list[Block]]:
        """All in one go, each as the only cell of a table. mammoth sees none of the original."""
        body = "".join(f"<w:tbl><w:tr><w:tc>{story}</w:tc></w:tr></w:tbl>" for story in stories)
        xml = f'<w:document xmlns:w="{_NAMESPACE}"><w:body>{body}</w:body></w:document>'
        with ZipFile(file := BytesIO(), "w") as archive:
            archive.writestr("word/document.xml", xml)
        return [self._content(table) for table in docx.read(file).value.children]

    def _content(self, table: Any) -> list[Block]:
        return self._blocks(table.children[0].children[0])

    def _blocks(self, parent: Any) -> list[Block]:
        return [self._block(child) for child in parent.children]

    def _block(self, element: Any) -> Block:
        if element.style_id == RULE:
            return Rule()
        if element.style_id == BOX:
            return Box(self._content(element))
        if isinstance(element, documents.Paragraph):
            paragraph = self._slips.paragraphs[int(element.style_id)]
            return replace(paragraph, runs=list(self._runs(element, Run())))
        rows = [
            [Spanning(self._blocks(cell), cell.colspan, cell.rowspan) for cell in row.children]
            for row in element.children
        ]
        headers = [row.is_header for row in element.children]
        return self._grids.table(rows, [*headers, False].index(False))

    def _runs(self, parent: Any, style: Run) -> Iterator[Run]:
        for element in parent.children:
            if isinstance(element, documents.Text):
                yield replace(style, text=element.value)
            elif isinstance(element, documents.Run):
                marks = (
                    self._slips.marks[int(element.style_id)] if element.style_id else frozenset()
                )
                yield from self._runs(element, replace(style, marks=marks))
            elif isinstance(element, documents.Hyperlink):
                # mammoth takes the switches that follow an address for a part of it.
                href = (element.href or "").partition('"')[0]
                yield from self._runs(element, replace(style, href=href))
            elif isinstance(element, documents.NoteReference):
                yield Run(call=f"{element.note_type} {element.note_id}")
            elif isinstance(element, documents.Checkbox):
                yield replace(style, text="[ ]")
            elif isinstance(element, documents.Bookmark):
                yield from self._slips.runs[int(element.name)]
