"""Whatever is put on a map, it is drawn within its space."""

from random import Random

import pytest

from pipeline.components.maps import render as maps
from pipeline.support.diagnostics import Place
from tests.components.maps.support import surveyed, text_with

GRIDS = [
    "{to: 0101}",
    "{to: 0109, hexes: pointed}",
    "{from: 0907, to: 0101, stagger: odd}",
    "{numbering: slanted, from: A1, to: K2, shape: rectangle, slant: forward}",
    "{boards: [[1, 2 inverted], [-, 3]], to: E3, hexes: pointed}",
]
TERRAIN = ["woods", "sea", "hills", "town", "fort", "bocage", "clear"]


def litter(chance, names):
    def some(most=4):
        return ", ".join(chance.choices(names, k=chance.randint(1, most)))

    def path():
        return ", ".join(chance.sample(names, min(len(names), chance.randint(2, 4))))

    keys = [
        "terrain: {" + ", ".join(f"{kind}: [{some()}]" for kind in TERRAIN) + "}",
        f"units: {{{some(1)}: [panzer, rifles x5, {{text: Depot, facing: S}}]}}",
        f"labels: [{{at: {some(1)}, text: A Long Name for a Small Place, angle: 40}}]",
        f"zones: [{{hexes: [{some()}]}}, {{hexes: [within 2 of {some(1)}], side: german}}]",
        "north: 30",
    ]
    if len(names) > 1:
        keys += [f"{kind}: [[{path()}], [{path()}]]" for kind in ("roads", "railways", "rivers")]
        kinds = ("move", "attack", "retreat")
        keys.append(f"arrows: [{', '.join(f'{{path: [{path()}], kind: {k}}}' for k in kinds)}]")
    return "\n".join(keys)


@pytest.mark.parametrize("grid", GRIDS)
def test_any_position_is_drawn_at_any_size(magazine, grid):
    chance = Random(grid)
    names = list(surveyed(magazine, field=f"grid: {grid}")[0].hexes.values())
    widths = {"speck": 20, "small": 130, "large": 500}
    text = text_with(magazine, **{n: f"grid: {grid}\n{litter(chance, names)}" for n in widths})
    for name, width in widths.items():
        board = maps.find(text, name, Place(text.file))
        losses = list(board.hexes)[:2]
        html = maps.Scene(text, board, losses=losses).thumbnail(width, width)
        # Units that fall into one hex by chance may face different ways.
        assert all("within a stack" in found.message for found in board.report.diagnostics)
        assert float(html.split("width: ")[1].split("pt")[0]) <= width + 0.01
