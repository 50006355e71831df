"""A page's pictures: those within it, and those in its own folder."""

import re
from base64 import b64decode
from pathlib import Path
from urllib.parse import unquote, unquote_to_bytes

from pipeline.diagnostics import Place, Report
from pipeline.source.assets import PICTURES, Shelf
from pipeline.source.context import excerpt
from pipeline.source.submissions import limits
from pipeline.source.submissions.art import Portfolio
from pipeline.source.submissions.typescript import Picture, Typescript

_REMOTE = re.compile(r"(?:https?:|ftp:)?//", re.IGNORECASE)


class Images:
    def __init__(self, folder: Path, typescript: Typescript) -> None:
        self._shelf, self._typescript = Shelf(folder.resolve()), typescript
        self._portfolio = Portfolio(typescript)
        self._files: dict[Path, bytes] = {}

    def picture(self, src: str, description: str, height: float, near: str) -> Picture | None:
        data = _embedded(src) if src[:5].lower() == "data:" else self._local(src, near)
        return None if data is None else self._portfolio.take(data, description, height, near)

    def _local(self, src: str, near: str) -> bytes | None:
        name, report = re.split("[?#]", src[:1000])[0], Report()
        if _REMOTE.match(name):
            why = "is on the web, and nothing is fetched"
        elif not unquote(name).lower().endswith((*PICTURES, ".emf", ".wmf")):
            why = "is not of a kind that can be printed"
        elif found := self._shelf.find(name, [""], Place(""), report):
            if found.path not in self._files:
                limits.no_larger(found.path.stat().st_size, limits.PICTURE_BYTES, "a picture in it")
                self._files[found.path] = found.path.read_bytes()
            return self._files[found.path]
        elif report.diagnostics[0].code == "outside":
            why = "is outside the page's folder"
        else:
            why = "is not beside the page"
        self._typescript.leave_out(f'the picture "{excerpt(src[:200])}", which {why}', near)
        return None


def _embedded(src: str) -> bytes:
    """Empty, and so not a picture, if it is garbled."""
    kind, _, data = src.partition(",")
    try:
        return (
            b64decode(unquote(data) + "==") if kind.endswith("base64") else unquote_to_bytes(data)
        )
    except ValueError:
        return b""
