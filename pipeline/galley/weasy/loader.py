"""The compositor that this process keeps, and WeasyPrint, which is loaded only for it."""

import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from pipeline.model.copy import HouseStyle
from pipeline.support.resources import BUNDLED

if TYPE_CHECKING:
    from pipeline.galley.weasy.layout import TakeSetter

_setters: dict[str, "TakeSetter"] = {}


class NoPangoError(Exception):
    """The system libraries that WeasyPrint needs are not installed."""


def load_weasyprint() -> "type[TakeSetter]":
    os.environ["FONTCONFIG_FILE"] = str(BUNDLED / "fonts" / "fonts.conf")
    with warnings.catch_warnings(), _without_library_search():
        warnings.filterwarnings("ignore", "No fonts configured")  # ours are added afterwards
        try:
            from pipeline.galley.weasy.layout import TakeSetter
        except OSError as error:
            raise NoPangoError from error
    return TakeSetter


@contextmanager
def _without_library_search() -> Iterator[None]:
    """WeasyPrint tries Windows' names first, and a C compiler is run to look for each of them."""
    import ctypes.util

    search = ctypes.util.find_library
    try:
        ctypes.CDLL("libpangoft2-1.0.so.0")  # it brings the others, under the names tried next
        ctypes.util.find_library = lambda name: None
    except OSError:
        pass
    try:
        yield
    finally:
        ctypes.util.find_library = search


def has_take_setter(salt: str | None = None) -> bool:
    """Whether there is a compositor for this style, or for any."""
    return salt in _setters if salt else bool(_setters)


def take_setter_for(style: HouseStyle, salt: str) -> "TakeSetter":
    """A process keeps its compositor, with the words it has shaped, until the style changes."""
    if salt not in _setters:
        _setters.clear()
        _setters[salt] = load_weasyprint()(style)
    _setters[salt].start_build(style)
    return _setters[salt]
