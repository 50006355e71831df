"""Imposition: which pages of the magazine stand where on each page of a file, and its marks.

Most editions have one page to a sheet. A booklet is folded sheets, one inside another, so the first
page stands beside the last, the second beside the last but one, and so on, changing sides each
time. A separate cover is two spreads with the spine between their halves. A page on a shared sheet
is clipped at the fold, so that its bleed does not print on its neighbour.

Crop, fold and registration marks stand outside the bleed, and print on every plate.
"""

from math import inf
from typing import NamedTuple

from pikepdf import Array, Dictionary, Name

from pipeline.model.flatplan import Page
from pipeline.model.grid import Grid
from pipeline.model.printer import Printer

CLEAR = 12.0  # points from the trim, at least
LENGTH = 18.0
WEIGHT = 0.3
RADIUS = 4.0
ARC = 0.5523  # the reach of a quarter circle's control points


class Leaf(NamedTuple):
    """A page on a sheet. Only what lies between `start` and `stop` shows."""

    page: Page
    x: float = 0
    start: float = -inf
    stop: float = inf


class Sheet(NamedTuple):
    """One page of the file, which is one side of a sheet of paper."""

    width: float
    leaves: tuple[Leaf, ...]
    folds: tuple[float, ...] = ()

    @property
    def folio(self) -> str:
        return self.leaves[0].page.folio


def singly(pages: list[Page], grid: Grid) -> list[Sheet]:
    return [Sheet(grid.page_width, (Leaf(page),)) for page in pages]


def _pair(left: Page, right: Page, width: float, spine: float = 0, creep: float = 0) -> Sheet:
    leaves = (
        Leaf(left, creep, stop=width),
        Leaf(right, width + spine - creep, start=width + spine),
    )
    return Sheet(2 * width + spine, leaves, (width, width + spine) if spine else (width,))


def saddle_stitched(pages: list[Page], grid: Grid, caliper: float) -> list[Sheet]:
    """The front and back of each sheet, from the outermost in.

    A sheet is pushed out at the fore-edge by those around it, so its pages move towards the fold.
    """
    sheets = []
    for side in range(len(pages) // 2):
        early, late = pages[side], pages[-1 - side]
        left, right = (early, late) if side % 2 else (late, early)
        sheets.append(_pair(left, right, grid.page_width, creep=side // 2 * caliper))
    return sheets


def cover(pages: list[Page], grid: Grid, spine: float, lettering: Page | None) -> list[Sheet]:
    """The cover's outside, with its spine, and its inside, whose spine stays bare for the glue."""
    width = grid.page_width
    outside = _pair(pages[-1], pages[0], width, spine)
    if lettering:
        leaves = (*outside.leaves, Leaf(lettering, width, width, width + spine))
        outside = outside._replace(leaves=leaves)
    return [outside, _pair(pages[1], pages[-2], width, spine)]


def marks_offset(printer: Printer) -> float:
    """How far from the trim the marks begin."""
    return max(CLEAR, printer.bleed + 3)


def surround(printer: Printer) -> float:
    """How far the paper reaches beyond the trim."""
    return marks_offset(printer) + LENGTH + 3 if printer.marks else printer.bleed


def registration(printer: Printer) -> Array:
    """The colour space whose one ink is all of them."""
    grey = printer.colour == "grey"
    ends = ([1], [0]) if grey else ([0] * 4, [1] * 4)
    blend = Dictionary(FunctionType=2, Domain=[0, 1], C0=ends[0], C1=ends[1], N=1)
    return Array([Name.Separation, Name.All, Name.DeviceGray if grey else Name.DeviceCMYK, blend])


def marks(sheet: Sheet, height: float, printer: Printer) -> bytes:
    """The operators that draw the marks, from the trim's bottom left, in the colour space /All."""
    near = marks_offset(printer)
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
