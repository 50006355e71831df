"""What is printed under a map: the key to its terrain, and the stacks that hide something."""

from collections import Counter
from math import ceil
from typing import NamedTuple

from markupsafe import Markup

from pipeline.components.maps.render import curves
from pipeline.components.maps.render.arrows import ArrowPath
from pipeline.components.maps.render.board import Arrow, HexArea
from pipeline.components.maps.render.counters import Stack
from pipeline.components.maps.render.drawing import MapDrawing, Scene
from pipeline.components.maps.render.ground import Patch
from pipeline.render.legibility import LEAST_TYPE
from pipeline.source import Prose
from pipeline.wargame.hexes import Hex, Lie

MOST_STACKS = 16  # more than this would crowd out the map
LEAST_COUNTER, LARGEST_COUNTER = 22, 45  # points
# Enough of the templates' measures, in points, to leave room under the map.
TYPE, SWATCH, ROW = 7, 30, 17


class KeyEntry(NamedTuple):
    what: str  # terrain, zone, route, bridge, arrow or scale
    name: Prose | str
    patch: Patch | None = None
    kind: str = ""  # of a route
    flight: ArrowPath | None = None
    number: int = 0  # of a zone


def entries(scene: Scene, ground: bool) -> list[KeyEntry]:
    """The key to what is visible. `ground` is whether terrain and routes are listed by default."""
    board, found = scene.board, []

    def swatch(area: HexArea) -> Patch:
        return Patch(area, {Hex(0, 0)}, scene.lie)

    if ground if board.model.legend is None else board.model.legend:
        seen = [area for area in scene.ground.areas if not area.hexes.isdisjoint(board.hexes)]
        if seen and not board.backdrop and "clear" not in [area.pattern for area in seen]:
            clear = HexArea(
                frozenset(board.hexes).difference(*(a.hexes for a in seen)), "Clear", "clear"
            )
            seen = [clear, *seen] if clear.hexes and "clear" in scene.ground.looks.kinds else seen
        found += [KeyEntry("terrain", area.name, swatch(area)) for area in seen]
        within = scene.ground.neatline.holds
        kinds = [
            route.kind
            for route in board.routes
            if any(within(scene.lie.centre(cell)) for cell in route.hexes)
            or any(within(scene.lie.corner(corner)) for corner in route.corners)
        ]
        found += [KeyEntry("route", kind.capitalize(), kind=kind) for kind in dict.fromkeys(kinds)]
        bridges = scene.ground.values["bridges"]
        if any(within((x / curves.UNITS, y / curves.UNITS)) for x, y, _ in bridges):
            found.append(KeyEntry("bridge", "Bridge"))
        if len(arrows := dict.fromkeys(arrow.kind for arrow in scene.arrows)) > 1:
            found += [KeyEntry("arrow", kind.capitalize(), flight=_sample(kind)) for kind in arrows]
    found += [
        KeyEntry("zone", zone.name, swatch(zone), number=number)
        for number, zone in enumerate(board.zones)
        if zone.name and board.model.legend is not False and not zone.hexes.isdisjoint(board.hexes)
    ]
    return found + ([KeyEntry("scale", board.model.scale)] if board.model.scale else [])


def _sample(kind: str) -> ArrowPath:
    """A sample arrow for the key: one hex long, from left to right."""
    return ArrowPath(Arrow((Hex(0, 0), Hex(0, 1)), kind), Lie(pointed=True), {}, shared=False)


def notes(stack: Stack) -> list[Prose]:
    return list({id(p.unit.note): p.unit.note for p in stack.pieces if p.unit.note}.values())


def listed(drawing: MapDrawing) -> list[Stack]:
    """The stacks to list under the map: those with a note, or that hide a counter."""
    hiding = [stack for stack in drawing.stacks if stack.hides]
    if len(hiding) > MOST_STACKS or drawing.scene.board.model.legend is False:
        hiding = []
    return sorted((s for s in drawing.stacks if s in hiding or notes(s)), key=lambda s: s.hex)


def _edge(drawing: MapDrawing) -> float:
    """The size of a listed counter in points: enough for its type to be read."""
    shares = [piece.face.smallest for stack in listed(drawing) for piece in stack.pieces]
    return min(max(LEAST_TYPE / min(shares, default=1), LEAST_COUNTER), LARGEST_COUNTER)


def depth(drawing: MapDrawing, key: list[KeyEntry], width: float) -> float:
    """Estimate how deep the key and the listed stacks will be, in points."""
    measure, edge = drawing.theme.text_width, _edge(drawing)
    names = (entry.name.plain if isinstance(entry.name, Prose) else entry.name for entry in key)
    swatches = sum(SWATCH + TYPE * measure(name) for name in names)
    stacks = sum(
        SWATCH
        + (edge + 2) * len({piece.face.alt for piece in stack.pieces})
        + sum(TYPE * measure(note.plain) for note in notes(stack))
        for stack in listed(drawing)
    )
    return ROW * ceil(1.1 * swatches / width) + (edge + 3) * ceil(1.2 * stacks / width)


def html(drawing: MapDrawing, key: list[KeyEntry]) -> Markup:
    prose = drawing.scene.text.prose
    stacks = [
        {
            "name": stack.name,
            "faces": Counter(piece.face for piece in stack.pieces).items(),
            "notes": list(map(prose, notes(stack))),
        }
        for stack in listed(drawing)
    ]
    named = [(e, prose(e.name) if isinstance(e.name, Prose) else e.name) for e in key]
    plain = {name: drawing.scene.ground.values[name] for name in ("pointed", "tile")}
    values = {"entries": named, "stacks": stacks, "edge": _edge(drawing), **plain}
    return Markup(drawing.theme.render("maps/legend.html", **values))
