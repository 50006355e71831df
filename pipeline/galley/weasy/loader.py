"""Imports WeasyPrint when a take first needs it, and keeps this process's `TakeSetter`.

The import is slow and a build from the cache does without it, so nothing outside this package
imports its other modules.
"""

import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any

from pipeline.galley.weasy import NO_SYSTEM_FONTS, NoPangoError
from pipeline.model.copy import HouseStyle
from pipeline.pictures import refusing_truncated_files
from pipeline.support.interpreter import patched

if TYPE_CHECKING:
    from pipeline.galley.weasy.layout import TakeSetter

# WeasyPrint imports these to embed fonts, which press does without it.
DEFERRED = ("fontTools.subset", "fontTools.varLib.instancer")
_setters: dict[str, "TakeSetter"] = {}
_is_guest = False


@cache
def load_weasyprint() -> "type[TakeSetter]":
    """Import WeasyPrint and all that uses it."""
    from pipeline.support.libraries import search_patches

    patches = [NO_SYSTEM_FONTS, *search_patches()]
    if not _is_guest:
        patches += [
            (sys.modules, name, _deferred(name)) for name in DEFERRED if name not in sys.modules
        ]
    # The import tells Pillow to accept truncated files, which leaving this block undoes.
    with warnings.catch_warnings(), patched(*patches, refusing_truncated_files()):
        warnings.filterwarnings("ignore", "No fonts configured")  # ours are added afterwards
        try:
            from pipeline.galley.weasy.layout import TakeSetter
        except OSError as error:
            raise NoPangoError from error
    if _is_guest:
        from pipeline.galley.weasy.fonts import default_config

        default_config()  # now, with the system's fonts: a take would load ours, for good
    return TakeSetter


def _deferred(name: str) -> ModuleType:
    """A stand-in for a module, which imports it when one of its functions or classes is called."""

    def find(attribute: str) -> Callable[..., Any]:
        if attribute.startswith("_"):
            raise AttributeError(attribute)
        return lambda *given, **named: getattr(import_module(name), attribute)(*given, **named)

    module = ModuleType(name)
    vars(module)["__getattr__"] = find
    return module


@contextmanager
def as_guest() -> Iterator[None]:
    """For a call from another program, which may use WeasyPrint, Pango or Pillow itself."""
    with patched((globals(), "_is_guest", True), refusing_truncated_files()):
        yield


def has_take_setter(style_key: str | None = None) -> bool:
    """Whether this process has a `TakeSetter` for the style with this key, or for any."""
    return style_key in _setters if style_key else bool(_setters)


def take_setter_for(style: HouseStyle, style_key: str) -> "TakeSetter":
    """The `TakeSetter` for a new build. It keeps its shaped words until the key changes."""
    if style_key not in _setters:
        _setters.clear()
        _setters[style_key] = load_weasyprint()(style)
    _setters[style_key].start_build(style)
    return _setters[style_key]
