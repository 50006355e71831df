"""Where a scenario is played: on a map, or on boards known only by their numbers."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from difflib import get_close_matches

from markupsafe import Markup

from pipeline.components.counters.render import CounterView
from pipeline.components.maps import render as maps
from pipeline.components.scenarios.model import Board, Rows, Scenario, rows_in
from pipeline.model.copy import Exhibit
from pipeline.render.exhibits import Drawn
from pipeline.render.geometry import Rect
from pipeline.render.legibility import warn_if_tiny
from pipeline.render.text import Text
from pipeline.support.diagnostics import Place
from pipeline.wargame.grids import row_letters, row_number

BOARD_ROWS = 33  # A to GG
BOARD_DEPTH = 10  # hexes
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
    box: Rect  # where it lies in the diagram, in breadths of a board
    quarter: int  # 90 or 270 if it stands on end, in degrees clockwise
    overlays: dict[str, Rect]  # before any quarter turn, in shares of its length and breadth


def _arranged(layout: list[list[Board]]) -> Iterator[tuple[Board, int, int, Rect]]:
    """Butt the boards, row by row. A row starts as high as it can, and passes boards on end."""
    laid: list[Rect] = []
    top = 0.0
    for row, boards in enumerate(layout):
        left = 0.0
        for column, board in enumerate(boards):
            width, depth = (1, BOARD_RATIO) if board.turned % 180 else (BOARD_RATIO, 1)
            box = Rect(left, top, left + width, top + depth)
            while other := next(filter(box.meets, laid), None):
                box = box._replace(left=other.right, right=other.right + width)
            laid.append(box)
            left = box.right
            yield board, column, row, box
        top = min(box.bottom for box in laid[-len(boards) :])


def _covered(cells: list[tuple[int, int]], turned: bool) -> Rect:
    """The part of a board that some hexes cover. Every second row is half a hex lower."""
    xs = [(row - 1 + way) / (BOARD_ROWS - 1) for row, _ in cells for way in (-0.6, 0.6)]
    ys = [(n - row % 2 / 2 + way) / BOARD_DEPTH for row, n in cells for way in (-0.5, 0.5)]
    xs, ys = ([1 - share if turned else share for share in shares] for shares in (xs, ys))
    return Rect(min(xs), min(ys), max(xs), max(ys))


def _names_a_place(board: maps.MapBoard, at: str) -> bool:
    """Whether words are meant as a place's name, even a misspelt one, and not as a description."""
    if board.grid.find(at) or not any(word.islower() for word in at.split()):
        return True
    known = [name.casefold() for name in board.grid.names.values()]
    return bool(get_close_matches(at.casefold(), known, 1, 0.85))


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
        named = self.map if self.map and self.map.sites else None
        if not (_names_a_place(named, at) if named else _HEX.fullmatch(at)):
            return
        if self.map and not (cell := self.map.locate(at, place)):
            return
        if self.map and cell and counter:
            self.set_up += [maps.PlacedUnit(cell, counter)] * min(count, 9)
        if not named and (found := _BOARD_HEX.fullmatch(at.upper())):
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

    def _panel(self, board: Board, column: int, row: int, box: Rect) -> BoardPanel:
        turned = board.turned == 180
        quarter = 0 if turned else board.turned
        overlays = {name: _covered(cells, turned) for name, cells in board.overlays.items()}
        panel = BoardPanel(board.id, column, row, turned, 0, 1, None, box, quarter, overlays)
        if not (rows := self._rows(board)):
            return panel
        # The rows at a board's ends are half hexes, and a playable row is whole.
        length = max(BOARD_ROWS, rows[1]) - 1
        start, end = max(rows[0] - 1.5, 0) / length, min(rows[1] - 0.5, length) / length
        first, last = map(row_letters, rows)
        if turned:
            return replace(panel, start=1 - end, end=1 - start, rows=(last, first))
        return replace(panel, start=start, end=end, rows=(first, last))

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
        panels = [self._panel(*laid) for laid in _arranged(layout)]
        columns = max(panel.box.right for panel in panels) / BOARD_RATIO
        rows = max(panel.box.bottom for panel in panels)
        length = min(width / columns, depth / rows * BOARD_RATIO, LONGEST_BOARD)
        breadth, context = length / BOARD_RATIO, self.text.context
        widest = max(context.theme.text_width(panel.id, "display", 800) for panel in panels)
        size = min(breadth * NUMBER_SHARE, 0.8 * length / (widest or 1), LARGEST_NUMBER)
        hint = "Use fewer boards or shorter names, or show the layout as a picture."
        warn_if_tiny(context, self.scenario.place_of("boards"), "the boards' numbers", size, hint)
        shape = {"length": length, "breadth": breadth, "columns": columns, "rows": rows}
        html = context.theme.render("scenarios/boards.html", panels=panels, size=size, **shape)
        place = self.scenario.place_of("boards")
        numbers = tuple(name for panel in panels for name in (panel.id, *panel.overlays))
        return Drawn.of(html, Exhibit("the diagram of the boards", place, lettering=numbers))

    @property
    def north(self) -> float:
        stated = "north" in self.scenario.places
        return self.scenario.north if stated or not self.map else self.map.model.north or 0
