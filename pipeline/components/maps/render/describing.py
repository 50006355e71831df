"""A map in words, for a reader who cannot see it."""

from collections import Counter
from collections.abc import Iterable, Sequence

from pipeline.components.maps.render.board import Arrow, Board, HexArea
from pipeline.components.maps.render.counters import Stack
from pipeline.source import Prose
from pipeline.wargame.hexes import Hex

MOST = 12  # of any one kind of thing; the rest are counted
MOST_STACKS = 60


def _some(items: Sequence[str], joint: str = ", ", most: int = MOST) -> str:
    rest = f" and {len(items) - most} more" if len(items) > most else ""
    return joint.join(items[:most]) + rest


def describe(
    board: Board, stacks: Sequence[Stack], arrows: Sequence[Arrow], losses: Sequence[Hex]
) -> str:
    if board.model.alt:
        return board.model.alt

    def names(cells: Iterable[Hex]) -> list[str]:
        return [board.hexes[cell] for cell in cells if cell in board.hexes]

    def area(area: HexArea) -> str:
        name = area.name.plain if isinstance(area.name, Prose) else area.name
        cells = names(sorted(area.hexes))
        return f"{name or 'Highlighted'}: {_some(cells)}" if cells else ""

    def stack(stack: Stack) -> str:
        counts = Counter(piece.face.alt for piece in stack.pieces)
        units = (f"{count} of {alt}" if count > 1 else alt for alt, count in counts.items())
        return f"In {stack.name}: {' and '.join(units)}"

    paths = [(r.kind, r.hexes) for r in board.routes] + [(a.kind, a.hexes) for a in arrows]
    lines = [
        f"{kind.capitalize()} from {cells[0]} to {cells[-1]}"
        for kind, path in paths
        if (cells := names(path))
    ]
    along = Counter(route.kind for route in board.routes if route.corners)
    places = [f"{label.text.plain} at {name}" for at, label in board.labels for name in names([at])]
    sentences = [
        f"Hex map, {board.corners}",
        *map(area, (*board.terrain, *board.zones)),
        *(f"{count} {kind}{'s' * (count > 1)} along hexsides" for kind, count in along.items()),
        _some(places),
        _some([stack(each) for each in stacks], ". ", MOST_STACKS),
        _some(lines, ". "),
        f"Losses in {_some(names(losses))}" if losses else "",
    ]
    return ". ".join(filter(None, sentences)) + "."
