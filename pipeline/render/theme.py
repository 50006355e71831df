"""Loads a magazine's templates, palette and stylesheets, and renders the templates with Jinja."""

import re
import traceback
from base64 import b64encode
from collections import ChainMap
from collections.abc import Callable, MutableMapping
from copy import copy
from functools import cache, lru_cache, partial
from math import ceil, cos, floor, pi
from pathlib import Path
from typing import Any
from zlib import crc32

from jinja2 import Environment, FunctionLoader, StrictUndefined, Template, TemplateSyntaxError
from jinja2.runtime import Macro

from pipeline.caching.compiled_templates import COMPILED
from pipeline.model.copy import SVG_DATA, HouseStyle
from pipeline.model.grid import Grid
from pipeline.model.printer import PRINTERS
from pipeline.render import inks
from pipeline.source import Job
from pipeline.source.assets import PICTURES
from pipeline.support import reads, resources
from pipeline.support.diagnostics import Place, Report, did_you_mean
from pipeline.support.faces import Face, nearest

PALETTE = "palette.yaml"
BINARY = tuple(ending for ending in PICTURES if ending != ".svg")
FACE = re.compile(r"""--([\w-]+)-face\s*:\s*["']?([^"',;}]+)""")
_Maker = Callable[[str, dict[str, Any]], Any]  # from a template's name and variables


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
    return SVG_DATA + b64encode(svg.strip().encode()).decode()


def _text_in(path: Path) -> str | None:
    try:
        text = reads.read_bytes(path).decode("utf-8-sig")
    except (OSError, UnicodeError):
        return None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _templates(root: Path, theme: str) -> tuple[dict[str, Path], dict[Path, str | None]]:
    """Each template's file by its name, and the text of each file."""
    files = resources.templates(root, theme)
    texts = (path for name, path in files.items() if not name.lower().endswith(BINARY))
    return files, {path: _text_in(path) for path in texts}


def _memoised(macro: Macro) -> Callable[..., str]:
    """A macro that is run only once for the same arguments."""
    drawn: dict[str, tuple[str, object]] = {}

    def draw(*arguments: Any, **options: Any) -> str:
        if (key := repr((arguments, options))) not in drawn:
            # A key may hold an object's address, which would pass to another if it were let go.
            drawn[key] = macro(*arguments, **options), (arguments, options)
        return drawn[key][0]

    return draw


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Share the globals. Jinja would wrap them in a `ChainMap`, which is slow to copy."""
        return super().make_globals(d) if d else self.globals

    def get_template(self, name: Any, *arguments: Any, **options: Any) -> Template:
        """Load a template. An ornament's macros are memoised, as each opener size calls them."""
        template = super().get_template(name, *arguments, **options)
        if str(name).startswith("ornaments/"):
            for called, macro in vars(module := template.module).items():
                if isinstance(macro, Macro) and not macro.caller:
                    setattr(module, called, _memoised(macro))
        return template


class Theme:
    """The templates and styles in force: the built-in ones, under the theme's and the magazine's.

    A fault in a template is reported at its file and line, and never raised.
    """

    def __init__(self, job: Job, grid: Grid, report: Report) -> None:
        self.job, self.grid, self.report = job, grid, report
        # Jinja, the macros and the components all remember what they make of templates and fonts,
        # which would hide those reads from later articles. So all are read now, into one record.
        with reads.recording() as self.record:
            self.name = self._chosen()
            read = partial(_templates, job.root, self.name)
            files, self._texts = job.parse_cache.get(("templates", job.root, self.name), read)
            self.files = dict(files)  # a draft may replace some
            self._inks = self._palette()
            self.typefaces = [Face.at(path) for path in resources.fonts(job.root)]
        self.palette = {name: ink.rgb for name, ink in self._inks.items()}
        self.monochrome = all(map(inks.is_grey, self.palette.values()))
        sheets = resources.stylesheets(self.files)
        self._sheets = [(name, self._read(path)) for name, path in sheets.items()]
        # SVG inherits no font, so its templates are told the faces that the stylesheets name.
        self.faces = dict(found for _, css in self._sheets for found in FACE.findall(css))
        self.text_width, self._face = cache(self._text_width), cache(self._nearest)
        self.art = cache(self._art)
        self._jinja = _Environment(
            loader=FunctionLoader(self._source),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            cache_size=-1,
            optimized=False,  # folding constants takes longer than it saves
            bytecode_cache=COMPILED,
        )
        # Enough for any of its printers, so that every edition is pasted from the same galleys.
        printers = (*job.magazine.printers.values(), *PRINTERS.values())
        self.bleed = ceil(max(printer.bleed for printer in printers))
        self._jinja.globals.update(page=grid, bleed=self.bleed, palette=self.palette, noise=noise)
        self.offer(faces=self.faces, monochrome=self.monochrome, text_width=self.text_width)
        self.offer(american="US" in job.magazine.language.split("-"))
        self.say = job.words
        self.offer(say=self.say)
        self._by_words = {self.say: self}
        self._jinja.filters.update(art_url=art_url, tint=inks.tint, printed=self.printed)

    def _chosen(self) -> str:
        """The name of the magazine's theme, or of the default if there is no such theme."""
        magazine, known = self.job.magazine, resources.themes(self.job.root)
        if (name := magazine.theme) not in known:
            hint = did_you_mean(name, known, f"The themes: {', '.join(known)}.")
            message = f'no theme "{name}"'
            self.report.error("unknown-theme", magazine.place_of("theme"), message, hint)
        return name if name in known else known[0]

    def speaking(self, language: str | None) -> "Theme":
        """The same theme with another language's words, for an article that is in it.

        It loads its templates again, because an imported macro sees only its own globals.
        """
        say = self.job.magazine.phrasebook.of(language)
        if say not in self._by_words:
            other = self._by_words[say] = copy(self)
            other.say, other.art = say, cache(other._art)
            other._jinja = self._jinja.overlay()
            other._jinja.globals = ChainMap[str, Any]({"say": say}, self._jinja.globals)  # type: ignore[assignment]
        return self._by_words[say]

    def offer(self, **values: Any) -> None:
        """Add global variables to every template."""
        self._jinja.globals.update(values)

    def render(self, name: str, /, **values: Any) -> str:
        return str(self._reporting(self._make_text, name, values) or "")

    def _art(self, name: str, /, **values: Any) -> str:
        """The `art_url` of an SVG template. `art` memoises it, so the values must be hashable."""
        return art_url(self.render(name, **values))

    def module(self, name: str, /, **values: Any) -> Any:
        """A rendered template with its top-level variables, or None once a fault is reported."""
        return self._reporting(self._make_module, name, values)

    def _reporting(self, make: _Maker, name: str, values: dict[str, Any]) -> Any:
        try:
            try:
                return make(name, values)
            except Exception:
                self._jinja.handle_exception()  # raises it again, with the template's own lines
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
            self.report.error("template", place, message, "docs/templates.md lists its variables.")
        is_replaced = self.report.draft and self._fall_back(place)
        return self._reporting(make, name, values) if is_replaced else None

    def _fall_back(self, place: Place) -> bool:
        """Replace the faulty template at `place`, so that a draft can go on. False if nothing can.

        Its replacement is the template that it overrides, or for a layout the plainest one.
        """
        root = self.job.root
        for name, path in self.files.items():
            if resources.shown(root, path) == place.file:
                layers = resources.layers_of(name, root, self.name)
                beneath = layers[: layers.index(path)] if path in layers else []
                if name.startswith("layouts/") and not beneath:
                    beneath = resources.layers_of("layouts/department.html", root, self.name)[:1]
                if beneath and not path.is_relative_to(resources.BUNDLED / "templates"):
                    self.files[name] = beneath[-1]
                    self._jinja = self._jinja.overlay()
                    return True
        return False

    def _make_module(self, name: str, values: dict[str, Any]) -> Any:
        return self._jinja.get_template(name).make_module(values)

    def _make_text(self, name: str, values: dict[str, Any]) -> str:
        template = self._jinja.get_template(name)
        text = "".join(template.root_render_func(context := template.new_context(values)))
        # A context and its macros are a cycle, which would keep all the markup until a collection.
        context.vars, context.parent = {}, {}
        return text

    def _place(self, filename: str | None, line: int) -> Place:
        return Place(
            resources.shown(self.job.root, Path(filename)) if filename else "templates", line
        )

    def _source(self, name: str) -> tuple[str, str, None] | None:
        return (self._read(path), str(path), None) if (path := self.files.get(name)) else None

    def _read(self, path: Path) -> str:
        if (text := self._texts[path] if path in self._texts else _text_in(path)) is None:
            place = self._place(str(path), 1)
            self.report.error("template", place, "this cannot be read", "Save it as UTF-8 text.")
        return text or ""

    def _palette(self) -> dict[str, inks.Ink]:
        """The built-in inks, with any that the theme or the magazine changes or adds."""
        palette: dict[str, inks.Ink] = {}
        for path in resources.layers_of(PALETTE, self.job.root, self.name):
            file = resources.shown(self.job.root, path)
            stated = inks.read_palette(text := self._read(path), file, self.report)
            for name in (name for name in stated if name not in palette):
                self._warn_if_misspelt(
                    name, [ink for ink in palette if ink not in stated], file, text
                )
            palette |= stated
        return palette

    def _warn_if_misspelt(self, name: str, unchanged: list[str], file: str, text: str) -> None:
        """Warn of a new ink whose name is nearly that of an old one, which it would not change.

        A name that extends an old one, such as `signal-dark`, is taken to be meant.
        """
        from difflib import get_close_matches

        others = [ink for ink in unchanged if ink not in name]
        if meant := get_close_matches(name.lower(), others, 1, 0.8):
            found = re.search(rf"(?<![\w-]){name}\W?:", text)
            place = Place(file, text.count("\n", 0, found.start() if found else 0) + 1)
            hint = f'Did you mean "{meant[0]}"? If not, give it a name that is less like it.'
            self.report.warning("palette", place, f'"{name}" is a new ink', hint)

    def printed(self, colour: str) -> str:
        """A colour from the sources as this theme prints it: grey, if the theme is monochrome."""
        return inks.grey(colour) if self.monochrome else colour

    def printable(self, text: str) -> str:
        """The text with `?` for each character that no font has, so that it can be printed."""
        if text.isascii() and text.isprintable():
            return text
        return "".join(c if any(ord(c) in f.codes for f in self.typefaces) else "?" for c in text)

    def _text_width(
        self, text: str, face: str = "label", weight: int = 400, italic: bool = False
    ) -> float:
        """The width of text in ems. `face` is one of the theme's, or the name of a family."""
        return self._face(face, weight, italic).width(text)

    def _nearest(self, face: str, weight: int, italic: bool) -> Face:
        return nearest(self.typefaces, self.faces.get(face, face), weight, italic)

    def house_style(self) -> HouseStyle:
        """The stylesheets, fonts and settings that galley sets every take with."""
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
        sheets = [(magazine.place.file, f":root {{ {variables} }}"), *self._sheets]
        ornaments = {
            f"templates/{name}": path
            for name, path in self.files.items()
            if not name.endswith((".css", ".html", ".yaml"))
        }
        fonts = tuple(resources.fonts(root))
        stated = {"#" + inks.channels(rgb).hex(): cmyk for rgb, cmyk in self._inks.values() if cmyk}
        spelling = (magazine.language, tuple(magazine.hyphenation))
        return HouseStyle(
            root,
            tuple(sheets),
            fonts,
            ornaments,
            *spelling,
            grid.leading,
            stated,
            self.job.defaults,
        )
