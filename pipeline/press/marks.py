"""Crop, fold and registration marks, outside the bleed and on every plate."""

from pikepdf import Array, Dictionary, Name

from pipeline.model.printer import Printer
from pipeline.press.imposition import Sheet

CLEAR = 12.0  # points from the trim, at least
LENGTH = 18.0
WEIGHT = 0.3
RADIUS = 4.0
ARC = 0.5523  # the reach of a quarter circle's control points


def offset(printer: Printer) -> float:
    """How far from the trim the marks begin."""
    return max(CLEAR, printer.bleed + 3)


def surround(printer: Printer) -> float:
    """How far the paper reaches beyond the trim."""
    return offset(printer) + LENGTH + 3 if printer.marks else printer.bleed


def registration(printer: Printer) -> Array:
    """The colour space whose one ink is all of them."""
    grey = printer.colour == "grey"
    ends = ([1], [0]) if grey else ([0] * 4, [1] * 4)
    blend = Dictionary(FunctionType=2, Domain=[0, 1], C0=ends[0], C1=ends[1], N=1)
    return Array([Name.Separation, Name.All, Name.DeviceGray if grey else Name.DeviceCMYK, blend])


def paint(sheet: Sheet, height: float, printer: Printer) -> bytes:
    """The operators that draw the marks, from the trim's bottom left, in the colour space /All."""
    near = offset(printer)
    far, middle, width = near + LENGTH, near + LENGTH / 2, sheet.width
    crops = [_line(-far, y, -near, y) + _line(width + near, y, width + far, y) for y in (0, height)]
    crops += [_uprights(x, height, near, far) for x in (0, width)]
    # Off centre at the head and foot, where a cover has its folds and the slug line its place.
    places = [(x, height / 2) for x in (-middle, width + middle)]
    places += [(0.85 * width, y) for y in (-middle, height + middle)]
    folds = "".join(_uprights(x, height, near, far) for x in sheet.folds)
    ink = "0 G" if printer.colour == "rgb" else "/All CS 1 SCN"
    solid = "".join(crops) + "".join(_target(x, y) for x, y in places)
    return f"q {ink} {WEIGHT} w {solid}S {f'[3 2] 0 d {folds}S ' if folds else ''}Q".encode()


def _line(*ends: float) -> str:
    return "{:.2f} {:.2f} m {:.2f} {:.2f} l ".format(*ends)


def _uprights(x: float, height: float, near: float, far: float) -> str:
    return _line(x, -far, x, -near) + _line(x, height + near, x, height + far)


def _target(x: float, y: float) -> str:
    reach = RADIUS * 1.8
    path = _line(x - reach, y, x + reach, y) + _line(x, y - reach, x, y + reach)
    path += f"{x + RADIUS:.2f} {y:.2f} m "
    for quarter in range(4):
        turned = (point * RADIUS * 1j**quarter for point in (1 + ARC * 1j, ARC + 1j, 1j))
        path += "".join(f"{x + point.real:.2f} {y + point.imag:.2f} " for point in turned) + "c "
    return path
