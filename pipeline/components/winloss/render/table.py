"""A table of `type: win-loss`."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

from pipeline.components.tables.render.measuring import PART_PAGE
from pipeline.components.winloss.model.keys import WinLossTable
from pipeline.components.winloss.render.fitting import LONG_TITLE, SETTINGS, UNBROKEN, Fitter
from pipeline.components.winloss.render.grid import grid_of
from pipeline.components.winloss.render.names import PrintedNames
from pipeline.render import wording
from pipeline.render.display import Display, Trial
from pipeline.wargame.winloss import ENOUGH

if TYPE_CHECKING:
    from pipeline.render.text import Text

MOST_LINES = 3000
MOST_EVENTS = 200
WORDS = "winloss/_parts.html"


def display(text: "Text", table: WinLossTable, wishes: dict[str, Any]) -> Display | None:
    context, line = text.context, table.place_of("data").line
    names = PrintedNames(context, line)
    grid = grid_of(table, names)
    if len(grid.lines) > MOST_LINES or len(grid.heads) > MOST_EVENTS:
        message = f"a table may show {MOST_LINES:,} scenarios and {MOST_EVENTS} events at most"
        hint = 'Narrow it with "where" or "min_games", or write "by: year".'
        context.report.error("too-large", table.place, message, hint)
        return None
    if not (words := context.theme.module(WORDS)):
        return None
    verdicts = {str(words.verdict(row.total, row.sides)) for row in grid.lines}
    shown = table.show + ["totals"] * table.totals
    fitter = Fitter(grid, shown, verdicts, context.theme.text_width)
    values: dict[str, Any] = {
        "caption": text.prose(table.caption),
        "credit": text.prose(table.credit),
        "notes": [text.prose(note) for note in table.notes],
        "view": table.view,
        "sort": table.sort,
        "shown": shown,
        "widths": fitter.places,
        "depths": fitter.depths,
        "key": table.key,
        "min_games": table.min_games,
        "enough": ENOUGH,
        "unbroken": UNBROKEN,
        "long_title": LONG_TITLE,
        "alt": table.alt,
        "line": line,
        **grid._asdict(),
    }

    passages = [*wording.of_prose(table.caption, table.credit, *table.notes), *names.close()]
    trials = partial(_trials, fitter, text)
    return Display("winloss/table.html", values, trials, passages=passages, **wishes)


def _trials(fitter: Fitter, text: "Text", span: int | None, columns: int) -> Iterator[Trial]:
    """The narrowest span with a line to each scenario, unless the author has chosen one."""
    for across in dict.fromkeys([span, columns]) if span else range(1, columns + 1):
        width = text.context.grid.measure(columns, across)
        is_last = bool(span) or across == columns
        for setting in SETTINGS if is_last else SETTINGS[: 2 if across == 1 else 1]:
            if fit := fitter.side_by_side(width, setting, fitter.heads):
                limit = None if is_last or across == 1 else PART_PAGE
                yield Trial(across, fit._asdict(), limit)
                break
        if is_last:
            yield Trial(across, fitter.in_parts(width)._asdict())
