"""Where a map's hex numbers and labels go. None is ever smaller than can be read."""

from cmath import rect
from collections.abc import Iterator
from math import ceil, radians
from typing import Any, NamedTuple

from pipeline.components.maps.model.marks import MapLabel
from pipeline.components.maps.render.board import MapBoard
from pipeline.components.maps.render.frame import SAFE, Frame, Obstacles, span
from pipeline.render.geometry import Rect
from pipeline.render.legibility import LEAST_TYPE
from pipeline.render.theme import Theme
from pipeline.wargame.grids import Geomorphic, Sheet
from pipeline.wargame.hexes import PITCH, Hex, Point

NUMBERED = 21  # points: the least hex that has room for its own number
SPARSE = 44  # points between the numbers that are kept, where hexes are smaller
LARGEST_NUMBER, LARGEST_LABEL, LEAST_LABEL = 6.5, 8.5, 6
INDEX_TYPE, BOARD_TYPE = 5.5, 8
LEADING, PADDING = 1.1, 0.25  # of a label, in ems
LONGEST_LINE = 16  # ems
SOLID = 10  # the weight as an obstacle of what may not be printed over
MARKED = 5  # and of an arrow, which a label may cross but a number gives way to
WAYS = {"below": 1j, "above": -1j, "right": 1, "left": -1, "centre": 0}


class HexNumber(NamedTuple):
    text: str
    box: Rect  # of its figures, which stand on the bottom of it
    points: float
    hex: Hex | None = None  # none for those along the edges


class Caption(NamedTuple):
    label: MapLabel
    style: str
    points: float
    centre: Point
    width: float  # in points, before it is turned
    lines: int
    crowded: bool  # it covers a counter or another label


def has_index(board: MapBoard, size: float) -> bool:
    """Whether coordinates go along the map's edges, which needs straight rows and columns."""
    ruled = isinstance(board.grid, Sheet) and not board.grid.slanted
    return ruled and board.numbered and size < NUMBERED


def _box(theme: Theme, text: str, centre: Point, points: float, size: float) -> Rect:
    return Rect.around(centre, theme.text_width(text) * points / size, 0.68 * points / size)


def hex_numbers(
    theme: Theme, board: MapBoard, frame: Frame, obstacles: Obstacles
) -> Iterator[HexNumber]:
    """Number every hex if there is room, or else every few; never under a counter or label."""
    size, lie = frame.size, board.grid.lie
    points = min(max(size / 8.5, LEAST_TYPE), LARGEST_NUMBER)
    widest = theme.text_width(max(board.hexes.values(), key=len)) * points
    every = 1 if size >= max(NUMBERED, widest / 0.66) else ceil(max(SPARSE, 2 * widest) / size)
    rise = (0.41 if lie.pointed else 0.46) - 0.5 * points / size if every == 1 else 0
    for cell, name in board.hexes.items():
        if cell.file % every == 0 and cell.level // 2 % every == 0:
            x, y = lie.centre(cell)
            box = _box(theme, name, (x, y - rise), points, size)
            fits = box.moved_into(frame.page_of((x, y)).grown(-0.5 / size)) == box
            if fits and not obstacles.cost(box.grown(0.4 / size), MARKED):
                yield HexNumber(name, box, points, cell)


def index_numbers(theme: Theme, board: MapBoard, frame: Frame) -> Iterator[HexNumber]:
    """Number columns along the top and rows down the left: all, or every second, fifth or tenth."""
    grid, size, strip = board.grid, frame.size, frame.index / frame.size
    assert isinstance(grid, Sheet)
    for part in (0, 1):
        names_file = (part == 0) == grid.file_first
        on_top = names_file != grid.lie.pointed
        leaders = {grid.pairs[cell][part]: cell for cell in sorted(board.hexes, reverse=True)}
        texts = {n: grid.notation.parts(*grid.pairs[cell])[part] for n, cell in leaders.items()}
        room = max(map(theme.text_width, texts.values())) + 0.45 if on_top else 1.2
        pitch = size * (PITCH if names_file else 1)
        every = next((n for n in (1, 2, 5, 10, 20, 50) if n * pitch >= room * INDEX_TYPE), 200)
        for number in sorted(n for n in leaders if n % every == 0):
            x, y = grid.lie.centre(leaders[number])
            if on_top:
                y = frame.neatline.top - strip * 0.45
            else:
                width = theme.text_width(texts[number]) * INDEX_TYPE + 4
                x = frame.neatline.left - width / 2 / size
            box = _box(theme, texts[number], (x, y), INDEX_TYPE, size)
            if frame.fold is None or abs(x - frame.fold) > box.width / 2 + SAFE / size:
                yield HexNumber(texts[number], box, INDEX_TYPE)


def board_numbers(theme: Theme, board: MapBoard, frame: Frame) -> Iterator[HexNumber]:
    """Number each geomorphic board in its corner, if its hexes are too small to say which it is."""
    grid, size = board.grid, frame.size
    if not isinstance(grid, Geomorphic) or size >= NUMBERED:
        return
    for panel in filter(lambda panel: panel.name, grid.panels):
        whole = span(grid, grid.extent(panel), whole=False)
        if whole.overlap(frame.neatline) * size**2 > (4 * BOARD_TYPE) ** 2:
            corner = max(whole.left, frame.neatline.left), max(whole.top, frame.neatline.top)
            box = _box(theme, panel.name, corner, BOARD_TYPE, size)
            within = whole.grown(-6 / size), frame.page_of(corner).grown(-6 / size)
            yield HexNumber(panel.name, box.moved_into(within[0]).moved_into(within[1]), BOARD_TYPE)


def index_width(theme: Theme, board: MapBoard) -> float:
    grid = board.grid
    assert isinstance(grid, Sheet)
    down = int(grid.file_first != grid.lie.pointed)
    widest = max(
        theme.text_width(grid.notation.parts(*end)[down]) for end in (grid.first, grid.last)
    )
    return max(widest, 1) * INDEX_TYPE + 3


def place_label(
    theme: Theme,
    label: MapLabel,
    style: str,
    look: dict[str, Any],
    at: Point,
    frame: Frame,
    obstacles: Obstacles,
) -> Caption:
    """Place a label on or beside its hex, within its page, and add it to the obstacles.

    The candidates are five positions at four distances. Each costs the weighted area of what it
    covers, plus a little for coming later in the order of preference; the cheapest wins.
    """
    size, page = frame.size, frame.page_of(at).grown(-1.5 / frame.size)
    points = round(min(max(size / 5, LEAST_LABEL), LARGEST_LABEL) * look["size"], 1)
    words = label.text.plain.upper() if look.get("capitals") else label.text.plain
    ems = theme.text_width(words, look["face"], look["weight"], look.get("italic", False))
    ems += len(words) * look.get("tracking", 0)
    longest = max(min(LONGEST_LINE * look.get("reach", 1), page.width * size / points - 1), 1)
    lines = 1 if ems <= longest else ceil(1.15 * ems / longest)
    width = (min(ems, longest) + 2 * PADDING) * points
    long, tall, turn = width / size, lines * LEADING * points / size, rect(1, radians(label.angle))
    across = long * abs(turn.real) + tall * abs(turn.imag)
    down = long * abs(turn.imag) + tall * abs(turn.real)

    def box(way: complex, clear: float) -> Rect:
        x, y = at[0] + way.real * (clear + across / 2), at[1] + way.imag * (clear + down / 2)
        return Rect.around((x, y), across, down).moved_into(page)

    ways = [WAYS[label.position]] if label.position else list(WAYS.values())
    if not label.position and not look.get("beside"):
        ways.insert(0, ways.pop())
    boxes = [box(way, clear) for clear in (0.34, 0.42, 0.5, 0.9) for way in ways]
    best = min(enumerate(boxes), key=lambda item: obstacles.cost(item[1]) + 0.004 * item[0])[1]
    crowded = obstacles.cost(best, SOLID) > 0.25 * SOLID * long * tall and not label.angle
    # A slanting label is a row of small boxes, lest it claim the whole of its rectangle.
    count = ceil(long / tall) if label.angle else 1
    for step in range(count):
        middle = complex(*best.centre) + turn * long * ((step + 0.5) / count - 0.5)
        obstacles.add(Rect.around((middle.real, middle.imag), long / count + 0.02, tall), SOLID)
    return Caption(label, style, points, best.centre, width, lines, crowded)
