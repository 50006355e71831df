"""Lays a scanned board under the grid, so that the hexes that the author pinned coincide."""

from typing import TYPE_CHECKING

from pipeline.components.maps.model.scan import Scan
from pipeline.components.maps.render.board import Backdrop, Board
from pipeline.components.maps.render.frame import bounds
from pipeline.wargame.hexes import Point

if TYPE_CHECKING:
    from pipeline.render.context import RenderContext

Matrix = tuple[float, ...]
Pins = list[tuple[Point, Point]]  # in the picture as a unit square, and in the field of hexes
MOST_STRETCH = 1.2


def register(context: "RenderContext", board: Board, scan: Scan) -> Backdrop | None:
    if not (picture := context.picture(scan.file.file, scan.file.place)):
        return None
    pins: Pins = []
    for pin in scan.hexes:
        if not (pin.percent or picture.pixels):
            hint = 'Give shares of its width and height: "[5%, 8%]".'
            context.report.error("bad-scan", pin.hex.place, "this picture has no pixels", hint)
        elif cell := board.locate(*pin.hex):
            wide = 100 if pin.percent else picture.pixels or 1
            deep = 100 if pin.percent else wide / picture.ratio
            if 0 <= pin.x <= wide and 0 <= pin.y <= deep:
                pins.append(((pin.x / wide, pin.y / deep), board.grid.lie.centre(cell)))
            else:
                message = f"the centre of {pin.hex.text} is outside the picture"
                hint = f"Measure from its top left corner: it is {wide:g} by {deep:g}."
                context.report.error("bad-scan", pin.hex.place, message, hint)
    if len(pins) < len(scan.hexes):
        return None
    if not pins:
        box = bounds(board.grid, board.grid.names)
        pins = [((0, 0), (box.left, box.top)), ((1, 1), (box.right, box.bottom))]
    matrix = _skewed(pins) if len(pins) == 3 else _upright(pins, picture.ratio)
    if matrix is None:
        hint = "Check the measures, and choose hexes that are far apart and not in one line."
        message = "no grid fits the centres that are given"
        context.report.error("bad-scan", scan.place_of("hexes"), message, hint)
        return None
    a, b, c, d = matrix[:4]
    stretch = abs(complex(a, b)) / abs(complex(c, d)) / picture.ratio
    if (stretch := max(stretch, 1 / stretch)) > MOST_STRETCH:
        message = f"the picture is stretched by {stretch - 1:.0%} to fit the grid"
        hint = 'Check the grid, and give the centres of two far hexes under "hexes".'
        context.report.warning("stretched-scan", scan.place, message, hint)
    return Backdrop(picture, matrix, scan.lines)


def _upright(pins: Pins, ratio: float) -> Matrix | None:
    """Scaled across and down separately, since printed hexes are seldom quite regular."""
    ((u, v), (x, y)), ((far_u, far_v), (far_x, far_y)) = pins
    wide = (far_x - x) / (far_u - u) if far_u != u and abs(far_x - x) > 0.6 else None
    deep = (far_y - y) / (far_v - v) if far_v != v and abs(far_y - y) > 0.6 else None
    wide = wide or (deep and deep * ratio)
    deep = deep or (wide and wide / ratio)
    if not wide or not deep or wide * deep < 0:
        return None
    return wide, 0, 0, deep, x - wide * u, y - deep * v


def _skewed(pins: Pins) -> Matrix | None:
    (u, v), origin = pins[0][0], complex(*pins[0][1])
    (u1, v1, z1), (u2, v2, z2) = ((p[0] - u, p[1] - v, complex(*q) - origin) for p, q in pins[1:])
    area = u1 * v2 - u2 * v1
    if abs(area) < 1e-6 or (z1.conjugate() * z2).imag / area < 1e-6:
        return None
    across, down = (z1 * v2 - z2 * v1) / area, (z2 * u1 - z1 * u2) / area
    corner = origin - across * u - down * v
    return across.real, across.imag, down.real, down.imag, corner.real, corner.imag
