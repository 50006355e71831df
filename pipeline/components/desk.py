"""The copy desk: what all components share, and where their takes are gathered."""

from collections.abc import Iterable
from typing import Any
from urllib.parse import quote

from markupsafe import Markup

from pipeline import pictures
from pipeline.cache import Cache
from pipeline.components.labels import Labels
from pipeline.components.theme import Theme
from pipeline.diagnostics import Place, Report
from pipeline.model.copy import Spec, Take, Wording
from pipeline.model.grid import Grid
from pipeline.source import Job


class Picture:
    """A picture as templates see it."""

    def __init__(self, file: str, size: tuple[float, float], kind: str, alt: str) -> None:
        self.url = "/" + quote(file)
        self.ratio = size[0] / size[1]
        self.pixels = size[0] if kind == "raster" else None
        self.supplied = kind == "pdf"
        self.alt = alt


class Desk:
    def __init__(self, job: Job, report: Report, cache: Cache | None = None) -> None:
        self.job, self.report, self.cache = job, report, cache or Cache(None)
        magazine, margins = job.magazine, job.magazine.margins
        edges = (margins.top, margins.bottom, margins.inside, margins.outside)
        self.grid = Grid(
            *magazine.paper, *edges, magazine.columns, magazine.gutter, magazine.leading
        )
        self.theme = Theme(job, self.grid, report)
        self.labels = Labels(job, report)
        self.takes: dict[str, Take] = {}
        self.wordings: list[Wording] = []
        self._sizes: dict[str, tuple[tuple[float, float], str]] = {}

    def markup(self, template: str, language: str | None = None, /, **values: Any) -> str:
        return self.document(self.theme.render(template, **values), language)

    def document(self, body: str, language: str | None = None) -> str:
        start = Markup('<!doctype html><html lang="{}"><body>')
        return str(start.format(language or self.job.magazine.language)) + body

    def add(
        self,
        name: str,
        place: Place,
        specs: Iterable[Spec],
        whole: bool = False,
        spare: bool = False,
    ) -> str:
        self.takes[name] = Take(name, place, tuple(dict.fromkeys(specs)), whole, spare)
        return name

    def picture(self, file: str, place: Place | None, alt: str = "") -> Picture | None:
        """Without a place, a fault in it is left for its own line to report."""
        if file not in self._sizes:
            try:
                data = (self.job.root / file).read_bytes()
                self._sizes[file] = pictures.size_of(data), pictures.kind_of(data)
            except (pictures.PictureError, OSError) as error:
                if place:
                    reason = error.strerror if isinstance(error, OSError) else error
                    message = f"{file} cannot be used: {reason}"
                    self.report.error("bad-picture", place, message, pictures.HINT)
                return None
        return Picture(file, *self._sizes[file], alt)
