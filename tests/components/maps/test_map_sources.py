"""What an author may type about a map, and what is said when it is wrong."""

import pytest

from pipeline.wargame.hexes import distance
from tests.components.maps.support import GRID, names, surveyed
from tests.support import picture


def board_of(magazine, keys, grid=GRID):
    board, complaints = surveyed(magazine, field=grid + keys)
    assert complaints == []
    return board


@pytest.mark.parametrize(
    ("grid", "pointed", "count", "a", "b", "apart"),
    [
        ("{numbering: XXYY, from: 0101, to: 0806}", False, 48, "0303", "0402", 1),
        ("{to: 0806, stagger: odd}", False, 48, "0303", "0402", 2),
        ("{to: 0806, hexes: pointed}", True, 48, "0303", "0204", 1),
        ("{numbering: YYXX, from: 1720, to: 1826}", False, 14, "1720", "1726", 6),
        ("{from: 098001, to: 103004}", False, 24, "098001", "103001", 5),
        ("{numbering: letters, from: Y1, to: JJ-6}", True, 72, "z3", "CC3", 3),
        ("{numbering: slanted, from: ZZ50, to: RRR54}", True, 95, "QQQ53", "RRR54", 1),
        ("{numbering: slanted, from: A1, to: C5, shape: rectangle}", True, 11, "A1", "C5", 4),
        ("{boards: [4, 2]}", False, 682, "4FF1", "2B1", 2),
        ("{numbering: geomorphic, from: 4A1, to: 4GG10}", False, 346, "4AA1", "AA3", 2),
    ],
)
def test_grids(magazine, grid, pointed, count, a, b, apart):
    board = board_of(magazine, "", f"grid: {grid}")
    assert (board.grid.lie.pointed, len(board.hexes)) == (pointed, count)
    assert distance(*(board.locate(name, board.model.place) for name in (a, b))) == apart


def test_every_way_to_list_hexes_gives_the_same(magazine):
    forms = [
        "[0203, 0204, 0303, 0304]",
        "0203 0204, 0303; 0304",
        "0203-0304",
        "[0304 to 0203]",
        "0203–0204, 0303..0304",
        "{hexes: [0203 - 0304]}",
    ]
    terrain = "".join(f"  kind{n}: {form}\n" for n, form in enumerate(forms))
    board = board_of(magazine, f"terrain:\n{terrain}  woods: within 1 hex of 0101")
    *alike, round_corner = (names(board, area.hexes) for area in board.terrain)
    assert alike == [["0203", "0204", "0303", "0304"]] * len(forms)
    assert round_corner == ["0101", "0102", "0201"]


def test_a_hyphen_may_be_part_of_a_hex_and_of_a_range(magazine):
    board = board_of(magazine, "terrain: {woods: [JJ-5, II-1-II-2]}", "grid: {to: JJ-6}\n")
    assert names(board, board.terrain[0].hexes) == ["II-1", "II-2", "JJ-5"]


def test_no_two_kinds_of_terrain_look_alike_unless_asked(magazine):
    terrain = "{Swamps: 0101, marsh: 0102, bocage: 0103, palms: {hexes: 0104, like: woods}}"
    patterns = [area.pattern for area in board_of(magazine, f"terrain: {terrain}").terrain]
    assert patterns == ["marsh", "dots", "hatch", "woods"]


def test_routes_fill_their_gaps_and_hexsides_join_up(magazine):
    board = board_of(
        magazine,
        "roads: [0101, 0104]\nrailways: [0201-0203, 0301-0302]\nstreams: [0101, 0103]\n"
        "rivers: [[0401, 0501], [0401, 0502], [0402, 0502]]\nwalls: [0401/0501, 0402/0502]",
    )
    through = [(r.kind, " ".join(map(board.name_of, r.hexes))) for r in board.routes if r.hexes]
    assert through == [
        ("stream", "0101 0102 0103"),
        ("road", "0101 0102 0103 0104"),
        ("railway", "0201 0202 0203"),
        ("railway", "0301 0302"),
    ]
    river, wall = (route.corners for route in board.routes if route.corners)
    assert river == wall and len(river) == 4


def test_units_in_each_form(magazine):
    board = board_of(
        magazine,
        "units:\n  - 0101: [panzer, rifles x2]\n  - 0202: {rifles: 2}\n"
        "  - {counter: rifles, at: 0303, flipped: yes, facing: north-east}\n"
        "  - {text: Depot, side: german, at: 0404, facing: 0405}\n"
        "  - 0505: {counter: panzer, facing: 6}",
    )
    found = [(board.name_of(u.hex), u.counter.name, u.facing, u.flipped) for u in board.units]
    assert found == [
        ("0101", "panzer", None, False),
        *[("0101", "rifles", None, False)] * 2,
        *[("0202", "rifles", None, False)] * 2,
        ("0303", "rifles", 60, True),
        ("0404", "Depot", 180, False),
        ("0505", "panzer", 300, False),
    ]


def test_a_detail_is_its_map_cropped_and_leaves_the_map_alone(magazine):
    described = {
        "field": GRID + "terrain: {woods: 0303}\nunits: {0303: panzer, 0806: rifles}",
        "part": "of: field\nfrom: 0202\nto: 0403\nterrain: {woods: 0402}",
    }
    part, complaints = surveyed(magazine, "part", **described)
    assert complaints == []
    assert sorted(part.hexes.values()) == ["0202", "0203", "0302", "0303", "0402", "0403"]
    assert [unit.counter.name for unit in part.units] == ["panzer"]
    assert names(part, part.terrain[0].hexes) == ["0303", "0402"]
    assert part.locate("0806", part.model.place) is None
    assert [found.code for found in part.report.diagnostics] == ["off-map"]


def test_shared_boards_bring_their_terrain_wherever_they_are_butted(magazine):
    magazine.settings("boards:\n  4: {grid: {numbering: geomorphic}, terrain: {woods: C2-C3}}")
    board = board_of(magazine, "terrain: {woods: 2A5-A6}", "grid: {boards: [2, 4 inverted]}\n")
    assert names(board, board.terrain[0].hexes) == ["2A5", "2A6", "4C2", "4C3"]


@pytest.mark.parametrize(
    "pins", ["{0101: [90, 60], 0806: [810, 720]}", "{0101: [10%, 7.5%], 0806: [90%, 90%]}",
             "{0101: [90, 60], 0806: [810, 720], 0106: [90, 660]}"]
)  # fmt: skip
def test_a_scan_is_registered_on_the_hexes_that_are_pinned(magazine, pins):
    magazine.write("scan.png", picture((900, 800)))
    board = board_of(magazine, f"image: {{file: scan.png, hexes: {pins}}}")
    a, b, c, d, e, f = board.backdrop.matrix
    for name, (u, v) in {"0101": (0.1, 0.075), "0801": (0.9, 0.15)}.items():
        centre = board.grid.lie.centre(board.grid.find(name))
        assert (a * u + c * v + e, b * u + d * v + f) == pytest.approx(centre)


MISTAKES = [
    ("terrain: {woods: [0203, 0907]}", "off-map", "0101 to 0806"),
    ("terrain: {woods: 203}", "bad-hex", 'Did you mean "0203"?'),
    ("terrain: {wods: 0203}", "unknown-terrain", 'Did you mean "woods"?'),
    ("terrain: {palms: {hexes: 0203, pattern: forrest}}", "unknown-terrain", '"forest"'),
    ("terrain: {palms: {hexes: 0203, colour: olve}}", "unknown-colour", '"olive"'),
    ("terrain: {woods: [" + "within 99 of 0101, " * 9 + "]}", "too-large", "Remove"),
    ("rivers: [0101/0301]", "bad-route", "Next to 0101 are 0102, 0201"),
    ("rivers: [0101/0201, 0303]", "bad-route", "0403/0503"),
    ("roads: [0101]", "bad-route", "first to last"),
    ("units: {0303: panzr}", "unknown-name", 'Did you mean "panzer"?'),
    ("units: [{counter: panzer}]", "missing-key", "at: 0303"),
    ("units: {0303: {counter: panzer, facing: left}}", "bad-facing", "compass"),
    ("units: {0303: {counter: panzer, flipped: yes}}", "no-back", "back"),
    ("arrows: [{path: [0101, 0102], kind: atack}]", "bad-value", '"attack"'),
    ("zones: [{hexes: 0101, side: germann}]", "unknown-side", '"german"'),
    ("labels: {0101: " + "word " * 30 + "}", "bad-value", "caption"),
    ("from: 0202", "bad-detail", '"to"'),
    ("image: {file: scan.png, hexes: {0101: [9, 9], 0806: [far, off]}}", "bad-value", "pixels"),
    ("image: {file: scan.png, hexes: {0101: [9, 9], 0806: [950, 590]}}", "bad-scan", "900 by 800"),
    ("image: {file: scan.png, hexes: {0101: [9, 9], 0806: [9, 9]}}", "bad-scan", "far apart"),
    ("image: {file: scan.png, hexes: {0101: [9, 9], 0806: [800, 99]}}", "stretched-scan", "grid"),
    ("grid: {from: 0101}", "missing-key", "to: 0806"),
    ("grid: {numbering: XXYY, to: H6}", "bad-hex", "0806"),
    ("grid: {to: 999999}", "too-large", "part"),
    ("grid: {boards: [4, 4]}", "bad-value", "4b"),
    ("of: field", "map-cycle", "grid"),
    ("of: feld", "unknown-name", '"field"'),
]


@pytest.mark.parametrize(("typed", "code", "hint"), MISTAKES, ids=[m[0][:44] for m in MISTAKES])
def test_a_mistake_is_reported_at_its_line(magazine, typed, code, hint):
    magazine.write("scan.png", picture((900, 800)))
    grid = "caption: A map\n" if typed.startswith(("grid", "of")) else GRID
    _, complaints = surveyed(magazine, field=grid + typed)
    found, line = complaints[0]
    assert ({found.code for found, _ in complaints}, line) == ({code}, typed)
    assert hint in found.hint


def test_a_count_of_none_is_refused(magazine):
    _, found = surveyed(magazine, field=f"{GRID}units: {{0303: [rifles x0]}}")
    assert [fault.code for fault, _ in found] == ["bad-value"]


@pytest.mark.parametrize(("typed", "angle"), [("top left", 315), ("NE", 45), ("-22.5°", 337.5)])
def test_north_is_written_as_on_a_scenario_card(magazine, typed, angle):
    assert surveyed(magazine, field=f"{GRID}north: {typed}")[0].model.north == angle
