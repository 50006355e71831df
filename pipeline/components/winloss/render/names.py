"""Names from a file of results, as they are printed."""

from pipeline.model.copy import Wording
from pipeline.render.context import RenderContext
from pipeline.render.wording import Passage
from pipeline.source.markdown.typography import curl_quotes
from pipeline.support.diagnostics import Place


class PrintedNames:
    """The proof knows one file to a story, so every name goes by the one `line` that led to it."""

    def __init__(self, context: RenderContext, line: int) -> None:
        self._context, self._line = context, line
        self._places: dict[str, Place] = {}

    def __call__(self, name: str, place: Place) -> str:
        printed = curl_quotes(name)
        if printed:
            self._places.setdefault(printed, place)
        return printed

    def close(self) -> list[Passage]:
        """All that was printed. Its characters are checked at their own rows."""
        files: dict[str, list[Passage]] = {}
        for name, place in self._places.items():
            files.setdefault(place.file, []).append((place.line, name))
        for file, passages in files.items():
            self._context.wordings.append(Wording(file, frozenset(), tuple(passages), True))
        return [(self._line, name) for name in self._places]
