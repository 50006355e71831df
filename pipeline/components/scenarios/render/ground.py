"""Where a scenario is played: on a map, or on boards known only by their numbers."""

import re
from dataclasses import dataclass, replace

from markupsafe import Markup

from pipeline.components.counters.render import CounterView
from pipeline.components.maps import render as maps
from pipeline.components.scenarios.model import Board, Rows, Scenario, rows_in
from pipeline.model.copy import Exhibit
from pipeline.render.exhibits import Drawn
from pipeline.render.legibility import warn_if_tiny
from pipeline.render.text import Text
from pipeline.support.diagnostics import Place
from pipeline.wargame.grids import row_letters, row_number

BOARD_ROWS = 33  # A to GG
BOARD_RATIO = 2.75  # 22 by 8 inches
LONGEST_BOARD = 150  # points
NUMBER_SHARE = 0.5  # of a board's depth
LARGEST_NUMBER = 17  # points
_HEX = re.compile(r"\d*[A-Za-z]{0,3}[-.]?\d+")
_BOARD_HEX = re.compile(r"(\d*)(([A-Z])\3{0,2})-?\d+")


@dataclass(frozen=True)
class BoardPanel:
    """One board of the diagram. Lengths along it are shares of its length, from its left end."""

    id: str
    column: int
    row: int
    turned: bool
    start: float
    end: float
    rows: tuple[str, str] | None  # the playable rows at `start` and at `end`


class PlayingArea:
    """A scenario's map or boards. It checks set-up hexes, and draws the diagram."""

    def __init__(self, text: Text, scenario: Scenario) -> None:
        self.text, self.scenario = text, scenario
        name = scenario.map
        self.map = maps.find(text, name, scenario.place_of("map")) if name else None
        self.playable = rows_in(scenario.playable.plain) if scenario.playable else None
        self.set_up: list[maps.PlacedUnit] = []

    def place(self, at: str, place: Place, counter: CounterView | None, count: int) -> None:
        """Check a set-up hex. Words such as "any woods hex" are left alone."""
        if not _HEX.fullmatch(at):
            return
        if self.map and not (cell := self.map.locate(at, place)):
            return
        if self.map and cell and counter:
            self.set_up += [maps.PlacedUnit(cell, counter)] * min(count, 9)
        if found := _BOARD_HEX.fullmatch(at.upper()):
            self._check_row(at, found[1], row_number(found[2]), place)

    def _check_row(self, at: str, number: str, row: int, place: Place) -> None:
        boards = [board for boards in self.scenario.layout for board in boards]
        named = [board for board in boards if number in ("", board.id)]
        spans = [self._rows(board) or (1, BOARD_ROWS) for board in named]
        if not boards and self.playable:
            spans = [self.playable]
        if boards and not named:
            hint = f"Its boards: {', '.join(board.id for board in boards)}."
        elif spans and not any(first <= row <= last for first, last in spans):
            hint = "Only rows {} to {} are playable.".format(*map(row_letters, spans[0]))
        else:
            return
        self.text.context.report.error(
            "off-map", place, f"hex {at} is off the scenario's map", hint
        )

    def _rows(self, board: Board) -> Rows | None:
        return board.playable or self.playable

    def _panel(self, board: Board, column: int, row: int) -> BoardPanel:
        if not (rows := self._rows(board)):
            return BoardPanel(board.id, column, row, board.turned, 0, 1, None)
        # The rows at a board's ends are half hexes, and a playable row is whole.
        length = max(BOARD_ROWS, rows[1]) - 1
        start, end = max(rows[0] - 1.5, 0) / length, min(rows[1] - 0.5, length) / length
        first, last = map(row_letters, rows)
        if board.turned:
            return BoardPanel(board.id, column, row, True, 1 - end, 1 - start, (last, first))
        return BoardPanel(board.id, column, row, False, start, end, (first, last))

    def scene(self, text: Text, north: float | None) -> maps.Scene:
        """The map with the set-up on it, and with north as given."""
        assert self.map
        board = replace(self.map, model=self.map.model.model_copy(update={"north": north}))
        return maps.Scene(text, board, self.set_up, arrows=[])

    def diagram(self, width: float, depth: float) -> Markup:
        if self.map:  # without its north arrow, since the card has one of its own
            return self.scene(self.text, None).thumbnail(width, depth)
        if not (layout := self.scenario.layout):
            return Markup()
        columns = max(map(len, layout))
        length = min(width / columns, depth / len(layout) * BOARD_RATIO, LONGEST_BOARD)
        breadth, context = length / BOARD_RATIO, self.text.context
        panels = [
            self._panel(board, column, row)
            for row, boards in enumerate(layout)
            for column, board in enumerate(boards)
        ]
        widest = max(context.theme.text_width(panel.id, "display", 800) for panel in panels)
        size = min(breadth * NUMBER_SHARE, 0.8 * length / (widest or 1), LARGEST_NUMBER)
        hint = "Use fewer boards or shorter names, or show the layout as a picture."
        warn_if_tiny(context, self.scenario.place_of("boards"), "the boards' numbers", size, hint)
        shape = {"length": length, "breadth": breadth, "columns": columns, "rows": len(layout)}
        html = context.theme.render("scenarios/boards.html", panels=panels, size=size, **shape)
        place, numbers = self.scenario.place_of("boards"), tuple(panel.id for panel in panels)
        return Drawn.of(html, Exhibit("the diagram of the boards", place, lettering=numbers))

    @property
    def north(self) -> float:
        stated = "north" in self.scenario.places
        return self.scenario.north if stated or not self.map else self.map.model.north or 0
