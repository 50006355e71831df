"""Turns WeasyPrint's log into diagnostics, since it reports what it cannot do in no other way."""

import logging
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from weasyprint.css.tokens import Pending
from weasyprint.logger import LOGGER

from pipeline.support.diagnostics import Diagnostic, Place
from pipeline.support.interpreter import patched

CSS_POSITION = re.compile(r" at (\d+):(\d+)")
PROPERTY = re.compile(r"`([\w-]+):")


class LogCollector(logging.Handler):
    """A logging handler that keeps WeasyPrint's warnings and errors."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.records: list[logging.LogRecord] = []
        self.total = 0
        self._files: dict[tuple[str, ...], str] = {}  # by property, line and column
        self._unchecked: list[Any] = []

    @contextmanager
    def collecting(self) -> Iterator[None]:
        """Take over WeasyPrint's logger, however the program that calls us has set it up."""
        logger, level = vars(LOGGER), LOGGER.level
        settings = {"handlers": [self], "propagate": False, "disabled": False}
        with patched(*((logger, name, value) for name, value in settings.items())):
            LOGGER.setLevel(logging.WARNING)
            try:
                yield
            finally:
                LOGGER.setLevel(level)

    def emit(self, record: logging.LogRecord) -> None:
        self.records.append(record)
        self.total += 1

    def watch(self, file: str, values: Iterable[Any]) -> None:
        """Note the file of each value with `var()`, which is checked only when a take uses it."""
        for value in values:
            if isinstance(value, Pending) and value.tokens:
                first = value.tokens[0]
                self._files[value.name, str(first.source_line), str(first.source_column)] = file
                self._unchecked.append(value)

    def clear(self) -> None:
        """Forget the records, and let each bad value be logged again for the next take."""
        for value in self._unchecked if self.records else ():
            value._reported_error = False
        self.records.clear()

    def diagnostics(self, place: Place, stylesheet: bool = False) -> list[Diagnostic]:
        """Empty the records into diagnostics, at a stylesheet's line or else at `place`."""
        found = []
        for record in self.records:
            message, at = record.getMessage().rstrip("."), place
            if position := CSS_POSITION.search(message):
                named = PROPERTY.search(message)
                file = self._files.get((named[1], *position.groups())) if named else None
                if file := place.file if stylesheet else file:
                    at, message = Place(file, int(position[1])), CSS_POSITION.sub("", message)
            if record.levelno >= logging.ERROR or ".notdef" in message:
                hint = "Mend the picture or the template that this line uses."
                found.append(Diagnostic("error", "not-painted", at, message, hint))
            else:
                hint = "WeasyPrint passed over this; mend it or take it out."
                found.append(Diagnostic("warning", "style-ignored", at, message, hint))
        self.clear()
        return found
