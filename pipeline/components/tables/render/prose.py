"""A table's prose as HTML, entered for the proof as it is set."""

from copy import copy

from markupsafe import Markup

from pipeline.components.tables.model.table import Table
from pipeline.render import wording
from pipeline.render.text import Text
from pipeline.source import Prose


class TableProse:
    """Renders a table's prose, and records it for the proof.

    The proof knows one file for each story, so a spreadsheet's text goes by the line of `data:`.
    """

    def __init__(self, text: Text, table: Table) -> None:
        self._text, self._table = text, table
        self._texts = {table.place.file: text}
        self._passages: list[wording.Passage] = []
        self._borrowed: dict[str, list[wording.Passage]] = {}

    def line(self, prose: Prose) -> int:
        is_own = prose.place.file == self._table.place.file
        return prose.place.line if is_own else self._table.place_of("data").line

    def html(self, prose: Prose) -> Markup:
        if not prose:
            return Markup()
        file, line = prose.place.file, self.line(prose)
        passages = list(wording.of_prose(prose))
        self._passages += [(line, words) for _, words in passages]
        if file != self._table.place.file:
            self._borrowed.setdefault(file, []).extend(passages)
        if file not in self._texts:  # so that its errors name that file
            self._texts[file] = copy(self._text)
            self._texts[file].file = file
        return Markup(self._texts[file].html(prose.nodes))

    def prose(self, prose: Prose | None) -> Markup:
        if not prose:
            return Markup()
        return Markup('<span data-line="{}">{}</span>').format(self.line(prose), self.html(prose))

    def close(self) -> list[wording.Passage]:
        """Return all that was rendered. A spreadsheet's glyphs are also checked at their rows."""
        for file, passages in self._borrowed.items():
            self._text.context.note_text(file, passages)
        return self._passages
