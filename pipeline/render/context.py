"""The inputs that all rendering shares, and the form in which rendering returns its result."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Generic, Self, TypeVar
from urllib.parse import quote

from markupsafe import escape

from pipeline import pictures
from pipeline.caching.store import Cache
from pipeline.model.copy import Take, Wording
from pipeline.model.grid import Grid
from pipeline.render.labels import Labels, Use
from pipeline.render.theme import Theme, art_url
from pipeline.source import Figure, Job
from pipeline.source.assets import ABSENT
from pipeline.source.figure import SIZING, Crop, window
from pipeline.source.words import Words
from pipeline.support import reads
from pipeline.support.diagnostics import Place, Report, did_you_mean

FOCUS = re.compile(r'#focus=(\d+),(\d+)"')
STAND_IN = (330.0, 220.0)  # points: about two columns

Made = TypeVar("Made")
Key = TypeVar("Key")
Value = TypeVar("Value")
# Each picture's size, kind and bleed. A large drawing is slow to vet, so this outlasts a build.
_sizes: reads.Memo[tuple[tuple[float, float], str, float]] = reads.Memo()


class Picture:
    """A picture as templates see it."""

    def __init__(
        self, file: str, size: tuple[float, float], kind: str, alt: str, bleed: float = 0
    ) -> None:
        self.file = file
        self.url = "/" + quote(file)
        self.ratio = size[0] / size[1]
        self.pixels = size[0] if kind == "raster" else None
        self.supplied = kind == "pdf"
        self.trim = size if self.supplied else None  # in points, as is the bleed around it
        self.bleed = bleed
        self.alt = alt
        self.focus = (0.5, 0.5)  # as shares of what is shown

    def frame(self, crop: Crop | None, focus: tuple[float, float] | None) -> None:
        """Crop it, or set its focus. Both go in its address, so every template obeys them."""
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
            self.focus = (across / 100, down / 100)


class StandIn(Picture):
    """A draft's labelled box for a picture that is missing or damaged."""

    def __init__(self, theme: Theme, file: str, alt: str) -> None:
        name, missing = theme.printable(file.rpartition("/")[2]), file.startswith(ABSENT)
        super().__init__(file, STAND_IN, "svg", alt or name)
        self._draw = partial(theme.render, "drafts/picture.html", name=name, missing=missing)
        self.frame(None, None)

    def frame(self, crop: Crop | None, focus: tuple[float, float] | None) -> None:
        """Redraw the box in the shape of the crop, so that its label stays whole."""
        left, top, right, bottom = window(crop, None, self.ratio) if crop else (0, 0, 1, 1)
        self.ratio *= (right - left) / (bottom - top)
        self.url = art_url(self._draw(width=STAND_IN[0], height=STAND_IN[0] / self.ratio))


@dataclass(frozen=True)
class Rendered(Generic[Made]):
    """The result of rendering an article, an ad or a piece of furniture."""

    made: Made  # its entry in the schedule, which refers to the takes by name
    takes: Sequence[Take] = ()
    wordings: Sequence[Wording] = ()
    uses: Sequence[Use] = ()  # the named things that it drew on


@dataclass
class _Scope:
    """The working state of one pass of rendering, such as that of one article.

    A counter may be drawn within a map within a scenario card. Rather than have every function
    between them return its wording and its use, the counter notes both here, and
    `RenderContext.with_noted` adds them to the pass's result.
    """

    wordings: list[Wording] = field(default_factory=list)
    uses: set[Use] = field(default_factory=set)
    memos: dict[object, dict[Any, Any]] = field(default_factory=dict)


class ScopedMemo(Generic[Key, Value]):
    """A component's cache, declared at the top of its module, that is empty in each new scope.

    Each article has its own scope, so it reports and notes all that it depends on, whichever
    articles came before it. Only then can its result be cached by itself.
    """

    def of(self, context: "RenderContext") -> dict[Key, Value]:
        return context._scope.memos.setdefault(self, {})


@dataclass(frozen=True, eq=False)
class RenderContext:
    """The sources, theme, grid and labels from which takes are rendered. Make one with `of`."""

    job: Job
    report: Report
    cache: Cache
    grid: Grid
    theme: Theme
    labels: Labels
    variables: Mapping[str, str] = field(default_factory=dict)  # of CSS: an article's own style
    _checker: reads.Checker = field(default_factory=reads.Checker)
    _scope: _Scope = field(default_factory=_Scope)

    @classmethod
    def of(cls, job: Job, report: Report, cache: Cache | None = None) -> Self:
        grid = job.magazine.grid
        theme = Theme(job, grid, report)
        return cls(job, report, cache or Cache(None), grid, theme, Labels(job, report))

    @property
    def say(self) -> Words:
        """The built-in words, in the language of what is being rendered."""
        return self.theme.say

    @property
    def style(self) -> str:
        return "".join(f"--{name}: {value};" for name, value in self.variables.items())

    @property
    def palette(self) -> dict[str, str]:
        """The theme's inks, with the article's accent."""
        return {name: self.variables.get(name, ink) for name, ink in self.theme.palette.items()}

    def new_scope(self, report: Report | None = None) -> Self:
        """The same inputs, with nothing memoised or noted. Give a `report` for a trial run."""
        return replace(self, report=report or self.report, _scope=_Scope())

    def note_use(self, file: str, key: str, name: str) -> None:
        """Note that what is being rendered draws on a thing which `file` defines under `key`."""
        self._scope.uses.add((file, key, name))

    def note_text(self, file: str, passages: Iterable[tuple[int, str]], drawing: str = "") -> None:
        """Note text that belongs to no take, to be checked for characters that no font has.

        If `drawing` is given, the text must also be painted wherever that art is placed.
        """
        self._scope.wordings.append(Wording(file, frozenset(), tuple(passages), True, drawing))

    def with_noted(self, rendered: Rendered[Made]) -> Rendered[Made]:
        """A result, with the wordings and uses that were noted in this scope added to it."""
        wordings, uses = self._scope.wordings, self._scope.uses.union(rendered.uses)
        return replace(rendered, wordings=[*wordings, *rendered.wordings], uses=sorted(uses))

    def markup(self, template: str, language: str | None = None, /, **values: Any) -> str:
        """Render a template as the whole HTML document of a take."""
        return self.document(self.theme.render(template, **values), language)

    def document(self, body: str, language: str | None = None) -> str:
        """Wrap HTML as a take's document, with a style rule for each picture that has a focus."""
        style = self.style and f' style="{escape(self.style)}"'
        lang = escape(language or self.job.magazine.language)
        for across, down in dict.fromkeys(FOCUS.findall(body)):
            rule = f'img[src$="#focus={across},{down}"] {{ object-position: {across}% {down}% }}'
            body += f"<style>{rule}</style>"
        return f'<!doctype html><html lang="{lang}"{style}><body>{body}'

    def named_colour(self, name: str | None, place: Place) -> str | None:
        """The `#rrggbb` of a colour that an author names. The palette's names come before CSS's."""
        if name is None or name.startswith("#"):
            return name
        if name in self.theme.palette:
            return self.theme.palette[name]
        from PIL.ImageColor import colormap, getrgb

        if (joined := name.replace(" ", "").replace("-", "")) in colormap:
            return "#" + bytes(getrgb(joined)).hex()
        hint = did_you_mean(name, [*self.theme.palette, *colormap], 'Write it as "#8fa3b0".')
        self.report.error("unknown-colour", place, f'no colour is called "{name}"', hint)
        return None

    def figure(self, figure: Figure) -> Picture | None:
        """The picture of a figure that a layout sizes and places, such as an opener's art."""
        keys = SIZING + ("bleed",) * (figure.span not in ("full-page", "spread"))
        if any(key in figure.places for key in keys) and not self.labels.showing(figure, None):
            hint = "Take it out; or list the picture under figures, and show it with ::figure."
            figure.warn_ignored(self.report, *keys, where="where a layout sizes it", hint=hint)
        alt = figure.alt or (figure.caption.plain if figure.caption else "")
        if picture := self.picture(figure.file.file, figure.file.place, alt):
            picture.frame(figure.crop, figure.focus)
        return picture

    def picture(
        self, file: str, place: Place | None, alt: str = "", page: int = 0
    ) -> Picture | None:
        """A picture for templates. If it cannot be used, None, or in a draft a stand-in.

        The fault is reported at `place`. Give no place if another line will report it.
        """
        if file.startswith(ABSENT):
            return StandIn(self.theme, file, alt) if place else None
        try:
            key, measure = (self.job.root, file, page, self.report.draft), self._measure
            size, kind, bleed = _sizes.get(key, partial(measure, file, page), self._checker)
        except (pictures.PictureError, OSError) as error:
            if place:
                reason = error.strerror if isinstance(error, OSError) else error
                hint = getattr(error, "hint", pictures.HINT)
                self.report.error("bad-picture", place, f"{file} cannot be used: {reason}", hint)
            return StandIn(self.theme, file, alt) if place and self.report.draft else None
        picture = Picture(file, size, kind, alt, bleed)
        picture.url += f"#page={page}" * bool(page)
        return picture

    def pages(self, file: str, place: Place, alt: str) -> list[Picture | None]:
        """The art of a spread: both pages of a PDF that has two, or else the one picture."""
        path = self.job.root / file
        if file.startswith(ABSENT) or pictures.pages_in(path) != 2:
            return [self.picture(file, place, alt)]
        return [self.picture(file, place, alt, page) for page in (1, 2)]

    def _measure(self, file: str, page: int) -> tuple[tuple[float, float], str, float]:
        path = self.job.root / file
        if page:
            data = pictures.page_of(reads.read_bytes(path), page)
            return pictures.size_of(data), "pdf", pictures.bleed_of(data)
        size, kind = pictures.vet(self.job.root, file)
        if self.report.draft and kind == "raster":
            # Galley would find out too late for a box.
            pictures.check_complete(reads.read_bytes(path))
        return size, kind, pictures.bleed_of(reads.read_bytes(path)) if kind == "pdf" else 0
