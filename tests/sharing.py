"""What the tests of one process share, since each would only make the same thing again."""

from functools import lru_cache

from pipeline.caching.entries import unpack
from pipeline.galley import typesetter
from pipeline.galley.typesetter import Typesetter
from pipeline.galley.weasy import NO_SYSTEM_FONTS, loader
from pipeline.model.printer import PRESS_PROFILE
from pipeline.pictures import size_of
from pipeline.press import images
from pipeline.render import inks, theme
from pipeline.support import reads, resources
from pipeline.support.diagnostics import Report
from pipeline.support.interpreter import patched

BUILT_IN = tuple(str(resources.BUNDLED / name) for name in ("templates", "fonts"))
PALETTE = (resources.BUNDLED / "templates" / theme.PALETTE).read_text("utf-8")
MOST_SETTERS = 6
_galleys, _setters, _shapers, _boards = {}, {}, {}, {}
_typeset, _prepare, _memoised = Typesetter._typeset, images.prepare, theme._memoised
_prepare_once = lru_cache(200)(_prepare)


def share_built_in_files():
    """Read the built-in templates once. No test changes them, and they are a third of a tiny build.

    Each build's record still has the reads, and a magazine's own files are read every time.
    """

    def once(read):
        memo = reads.Memo()

        def shared(*paths):
            if str(paths[-1]).startswith(BUILT_IN):
                return memo.get(paths, lambda: read(*paths))
            return read(*paths)

        return shared

    files_in = resources.files_in
    resources.files_in = once(lambda base, folder: list(files_in(base, folder)))
    theme._text_in = once(theme._text_in)
    read_palette, palette = inks.read_palette, inks.read_palette(PALETTE, "", Report())
    inks.read_palette = lambda text, *more: (
        palette if text == PALETTE else read_palette(text, *more)
    )


def share_pictures(patch):
    """Convert a picture once for each size and printer, unless that has a profile of its own."""

    def prepare(data, placed, printer):
        if printer.profile != PRESS_PROFILE:
            return _prepare(data, placed, printer)
        is_scaled = images._scale_needed(size_of(data), placed, printer.resolution) < 1
        return _prepare_once(data, placed if is_scaled else None, printer)

    patch.setattr(images, "prepare", prepare)


def share_setters(patch):
    """Keep the last few house styles. Those with only the built-in fonts share shaped words."""

    def take_setter_for(style, key):
        if key in _setters:
            loader._setters[key] = _setters.pop(key)
        elif len(_setters) == MOST_SETTERS:
            del _setters[next(iter(_setters))]
        setter = _setters[key] = loader.take_setter_for(style, key)
        if all(str(font).startswith(BUILT_IN) for font in style.fonts):
            first = _shapers.setdefault((style.hyphenation, style.defaults), setter)
            with patched(NO_SYSTEM_FONTS):
                setter.font_config, setter.font_cache = first.font_config, first.font_cache
        return setter

    patch.setattr(typesetter, "take_setter_for", take_setter_for)


def share_galleys(patch):
    """Give a build the galleys that earlier ones set of the very same takes in the same style.

    Those are mostly running heads and openers. A take that read a file is never shared.
    """

    def typeset(self, takes):
        if self.jobs > 1 or self._pool:
            yield from _typeset(self, takes)
            return
        for take in takes:
            key = self._setter_key, take
            if not (entry := _galleys.get(key)):
                ((_, entry),) = _typeset(self, [take])
                if not unpack(entry)[0]:
                    _galleys[key] = entry
            yield take, entry

    patch.setattr(Typesetter, "_typeset", typeset)


def share_boards(patch):
    """Draw each of the built-in game boards, which are on most covers and openers, once."""

    def memoised(macro):
        own, jinja = _memoised(macro), macro._environment
        if not macro._func.__code__.co_filename.endswith("board.html"):
            return own
        files = jinja.loader.load_func.__self__.files
        ornaments = [str(path) for name, path in files.items() if name.startswith("ornaments/")]
        if not all(path.startswith(BUILT_IN) for path in ornaments):
            return own
        given = [jinja.globals.get(name) for name in ("palette", "faces", "page", "defaults")]
        return _boards.setdefault(repr((macro.name, ornaments, given)), own)

    patch.setattr(theme, "_memoised", memoised)
