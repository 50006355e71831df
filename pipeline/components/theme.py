"""A magazine's templates, palette and stylesheets."""

import re
import traceback
from base64 import b64encode
from collections.abc import Callable
from functools import lru_cache
from math import cos, floor, pi
from pathlib import Path
from typing import Any
from zlib import crc32

import yaml
from jinja2 import Environment, FunctionLoader, StrictUndefined, TemplateSyntaxError
from jinja2.runtime import Macro

from pipeline import resources
from pipeline.diagnostics import Place, Report, did_you_mean
from pipeline.model.copy import HouseStyle
from pipeline.model.grid import Grid
from pipeline.source import Job

BLEED = 9
PALETTE = "palette.yaml"
COLOUR = re.compile(r"#(?:[0-9a-fA-F]{3}){1,2}")


def noise(seed: str, x: float, y: float = 0) -> float:
    """A smooth field of values from 0 to 1, the same on every build, for generated ornament."""

    column, row = floor(x), floor(y)
    across, down = (1 - cos(pi * (x - column))) / 2, (1 - cos(pi * (y - row))) / 2
    upper, lower = (
        _height(seed, column, at) * (1 - across) + _height(seed, column + 1, at) * across
        for at in (row, row + 1)
    )
    return upper * (1 - down) + lower * down


@lru_cache(4096)
def _height(seed: str, column: int, row: int) -> float:
    return crc32(b"%d" % crc32(f"{seed} {column} {row}".encode())) / 2**32


def art_url(svg: str) -> str:
    """SVG as the address of a picture: painted and embedded once, however often it is placed."""
    return "data:image/svg+xml;base64," + b64encode(svg.strip().encode()).decode()


def _remembered(macro: Macro) -> Callable[..., str]:
    drawn: dict[str, str] = {}

    def draw(*arguments: Any, **options: Any) -> str:
        if (key := repr((arguments, options))) not in drawn:
            drawn[key] = macro(*arguments, **options)
        return drawn[key]

    return draw


class Theme:
    def __init__(self, job: Job, grid: Grid, report: Report) -> None:
        self.job, self.grid, self.report = job, grid, report
        name, known = job.magazine.theme, resources.themes(job.root)
        if name not in known:
            hint = did_you_mean(name, known, f"The themes: {', '.join(known)}.")
            report.error(
                "unknown-theme", job.magazine.place_of("theme"), f'no theme "{name}"', hint
            )
        self.files = resources.templates(job.root, name if name in known else known[0])
        self.palette = self._palette()
        self._ornaments = [name for name in self.files if re.match(r"ornaments/.*\.html$", name)]
        self._jinja = Environment(
            loader=FunctionLoader(self._source),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._jinja.globals.update(page=grid, bleed=BLEED, palette=self.palette, noise=noise)
        self._jinja.filters["art_url"] = art_url

    def offer(self, **values: Any) -> None:
        """Make these known to every template."""
        self._jinja.globals.update(values)

    def render(self, name: str, /, **values: Any) -> str:
        return str(self.module(name, **values) or "")

    def module(self, name: str, /, **values: Any) -> Any:
        """A rendered template with its top-level variables, or None once a fault is reported."""
        try:
            self._remember_ornaments()
            return self._jinja.get_template(name).make_module(values)
        except TemplateSyntaxError as error:
            place = self._place(error.filename, error.lineno)
            self.report.error("template", place, str(error.message), "Mend the template's syntax.")
        except Exception as error:  # a template can raise anything
            ours = {str(path) for path in self.files.values()}
            frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename in ours]
            if not frames:
                raise
            place = self._place(frames[-1].filename, frames[-1].lineno or 1)
            message = f"the template failed: {type(error).__name__}: {error}"
            self.report.error("template", place, message, "docs/themes.md lists what it may use.")
        return None

    def _remember_ornaments(self) -> None:
        """Their macros draw the same art for every size of an opener, so each call is kept."""
        while self._ornaments:
            module = self._jinja.get_template(self._ornaments.pop()).module
            for name, macro in vars(module).items():
                if isinstance(macro, Macro) and not macro.caller:
                    setattr(module, name, _remembered(macro))

    def _place(self, filename: str | None, line: int) -> Place:
        return Place(
            resources.shown(self.job.root, Path(filename)) if filename else "templates", line
        )

    def _source(self, name: str) -> tuple[str, str, None] | None:
        return (self._text(name), str(self.files[name]), None) if name in self.files else None

    def _text(self, name: str) -> str:
        try:
            return self.files[name].read_text("utf-8-sig")
        except (OSError, UnicodeError):
            place = self._place(str(self.files[name]), 1)
            self.report.error("template", place, "this cannot be read", "Save it as UTF-8 text.")
            return ""

    def _palette(self) -> dict[str, str]:
        """The built-in inks, with any that the theme or the magazine changes or adds."""
        palette: dict[str, str] = yaml.safe_load(
            (resources.BUNDLED / "templates" / PALETTE).read_bytes()
        )
        hint = 'Write one ink to a line, in quotes: signal: "#b5261e".'
        try:
            inks = yaml.compose(self._text(PALETTE), yaml.BaseLoader)
        except yaml.YAMLError as error:
            line = mark.line + 1 if (mark := getattr(error, "problem_mark", None)) else 1
            self.report.error(
                "palette", self._place(str(self.files[PALETTE]), line), "this is not YAML", hint
            )
            return palette
        for name, ink in inks.value if isinstance(inks, yaml.MappingNode) else ():
            if COLOUR.fullmatch(str(ink.value)) and re.fullmatch(r"[\w-]+", str(name.value)):
                palette[name.value] = ink.value
            else:
                place = self._place(str(self.files[PALETTE]), name.start_mark.line + 1)
                self.report.error("palette", place, f'"{name.value}" is not a colour', hint)
        return palette

    def house_style(self) -> HouseStyle:
        magazine, grid, root = self.job.magazine, self.grid, self.job.root
        lengths = {
            "text-size": magazine.text_size,
            "leading": grid.leading,
            "gutter": grid.gutter,
            "page-width": grid.page_width,
            "page-height": grid.page_height,
            "depth": grid.depth,
        }
        settings = {name: f"{length:g}pt" for name, length in lengths.items()} | self.palette
        variables = "".join(f"--{name}: {value};" for name, value in settings.items())
        sheets = [(magazine.place.file, f":root {{ {variables} }}")]
        sheets += [
            (f"templates/{name}", self._text(name)) for name in self.files if name.endswith(".css")
        ]
        ornaments = {
            f"templates/{name}": path
            for name, path in self.files.items()
            if path.suffix not in (".css", ".html", ".yaml")
        }
        fonts = tuple(resources.fonts(root))
        return HouseStyle(
            root, tuple(sheets), fonts, ornaments, tuple(magazine.hyphenation), grid.leading
        )
