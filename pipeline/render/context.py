"""The copy desk: what all components share, and where their takes are gathered."""

import re
from collections.abc import Callable, Iterable
from copy import copy
from functools import partial
from typing import Any
from urllib.parse import quote

from markupsafe import Markup

from pipeline import pictures
from pipeline.caching.store import Cache
from pipeline.model.copy import Spec, Take, Wording
from pipeline.model.grid import Grid
from pipeline.render.labels import Labels
from pipeline.render.theme import Theme, art_url
from pipeline.source import Figure, Job
from pipeline.source.assets import ABSENT
from pipeline.source.cropping import Crop, window
from pipeline.support.diagnostics import Place, Report

FOCUS = re.compile(r'#focus=(\d+),(\d+)"')
STAND_IN = (330.0, 220.0)  # points: about two columns


class Picture:
    """A picture as templates see it."""

    def __init__(
        self, file: str, size: tuple[float, float], kind: str, alt: str, bleed: float = 0
    ) -> None:
        self.url = "/" + quote(file)
        self.ratio = size[0] / size[1]
        self.pixels = size[0] if kind == "raster" else None
        self.supplied = kind == "pdf"
        self.trim = size if self.supplied else None  # in points, as is the bleed around it
        self.bleed = bleed
        self.alt = alt

    def frame(self, crop: Crop | None, focus: tuple[float, float] | None) -> None:
        """Show only part of it. The address says which, so that any template does."""
        left, top, right, bottom = window(crop, focus, self.ratio) if crop else (0, 0, 1, 1)
        width, height = right - left, bottom - top
        if crop:
            self.url += f"#crop={left:.4f},{top:.4f},{right:.4f},{bottom:.4f}"
            self.ratio *= width / height
            self.pixels = self.pixels and self.pixels * width
        if focus:
            shares = ((focus[0] - left) / width, (focus[1] - top) / height)
            across, down = (round(100 * min(max(share, 0), 1)) for share in shares)
            self.url += f"#focus={across},{down}"


class StandIn(Picture):
    """A draft's labelled box for a picture that is missing or damaged."""

    def __init__(self, theme: Theme, file: str, alt: str) -> None:
        name, missing = theme.printable(file.rpartition("/")[2]), file.startswith(ABSENT)
        super().__init__(file, STAND_IN, "svg", alt or name)
        self._draw = partial(theme.render, "drafts/picture.html", name=name, missing=missing)
        self.frame(None, None)

    def frame(self, crop: Crop | None, focus: tuple[float, float] | None) -> None:
        """It takes the shape that is asked for, and keeps its label whole."""
        left, top, right, bottom = window(crop, None, self.ratio) if crop else (0, 0, 1, 1)
        self.ratio *= (right - left) / (bottom - top)
        self.url = art_url(self._draw(width=STAND_IN[0], height=STAND_IN[0] / self.ratio))


class RenderContext:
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
        self.send_down: Callable[[Take], None] | None = None  # told of each take as it comes
        self.wordings: list[Wording] = []
        self._sizes: dict[str, tuple[tuple[float, float], str, float]] = {}

    def aside(self) -> "RenderContext":
        """A copy on which to try something out. It remembers nothing drawn, and reports apart."""
        other = copy(self)
        other.report, other.labels = Report(), copy(self.labels)
        other.takes, other.wordings, other.send_down = {}, [], None
        other.labels.report, other.labels.uses = other.report, set()
        return other

    def markup(self, template: str, language: str | None = None, /, **values: Any) -> str:
        return self.document(self.theme.render(template, **values), language)

    def document(self, body: str, language: str | None = None) -> str:
        start = Markup('<!doctype html><html lang="{}"><body>')
        for across, down in dict.fromkeys(FOCUS.findall(body)):
            rule = f'img[src$="#focus={across},{down}"] {{ object-position: {across}% {down}% }}'
            body += f"<style>{rule}</style>"
        return str(start.format(language or self.job.magazine.language)) + body

    def add(
        self,
        name: str,
        place: Place,
        specs: Iterable[Spec],
        whole: bool = False,
        spare: bool = False,
    ) -> str:
        self.accept(Take(name, place, tuple(dict.fromkeys(specs)), whole, spare))
        return name

    def accept(self, take: Take) -> None:
        self.takes[take.name] = take
        if self.send_down and not self.report.halted:
            self.send_down(take)

    def figure(self, figure: Figure) -> Picture | None:
        alt = figure.alt or (figure.caption.plain if figure.caption else "")
        if picture := self.picture(figure.file.file, figure.file.place, alt):
            picture.frame(figure.crop, figure.focus)
        return picture

    def picture(self, file: str, place: Place | None, alt: str = "") -> Picture | None:
        """Without a place, a fault in it is left for its own line to report."""
        if file.startswith(ABSENT):
            return StandIn(self.theme, file, alt) if place else None
        if file not in self._sizes:
            try:
                size, kind = pictures.vet(self.job.root, file)
                if self.report.draft and kind == "raster":
                    # Galley would find out too late for a box.
                    pictures.check_complete((self.job.root / file).read_bytes())
                path = self.job.root / file
                bleed = pictures.bleed_of(path.read_bytes()) if kind == "pdf" else 0
                self._sizes[file] = size, kind, bleed
            except (pictures.PictureError, OSError) as error:
                if place:
                    reason = error.strerror if isinstance(error, OSError) else error
                    message = f"{file} cannot be used: {reason}"
                    hint = getattr(error, "hint", pictures.HINT)
                    self.report.error("bad-picture", place, message, hint)
                return StandIn(self.theme, file, alt) if place and self.report.draft else None
        size, known_kind, bleed = self._sizes[file]
        return Picture(file, size, known_kind, alt, bleed)
