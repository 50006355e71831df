"""Drawn components show what was stated, and nothing in them collides."""

import pytest

from pipeline.components.maps.render.ground import looks
from pipeline.render import RenderContext
from pipeline.source import read
from pipeline.support.diagnostics import Report

GRID = "grid: {from: 0101, to: 0403}"


@pytest.mark.parametrize(
    ("ground", "of_map", "arrows"),
    [
        ("boards: [4, 2]", "", 0),
        ("boards: [4, 2], north: up", "", 1),
        ("map: m", "", 0),
        ("map: m", ", north: up", 1),
    ],
)
def test_a_card_has_a_north_arrow_only_if_north_is_stated(magazine, ground, of_map, arrows):
    front = (
        f"maps: {{m: {{{GRID}{of_map}}}}}\nscenarios: {{s: {{title: Ford, turns: 5, {ground}}}}}"
    )
    printed = magazine.print("::scenario[s]", front)
    assert [word.text for word in printed.words[0]].count("N") == arrows


def test_every_pattern_takes_its_colour(magazine):
    magazine.write("a.md", "---\ntitle: A\n---\n")
    every = looks(RenderContext.of(read(magazine.folder, Report()), Report())).kinds
    kinds = [kind for kind, look in every.items() if not look.get("tactical")]  # not patterns
    maps = "".join(
        f"  m{n}: {{grid: {{from: 0101, to: 0303}}, legend: no, "
        f'terrain: {{own: {{hexes: 0202, pattern: {kind}, colour: "#ff00ff"}}}}}}\n'
        for n, kind in enumerate(kinds)
    )
    shown = "\n\n".join(f"::map[m{n}]{{span=1}}" for n in range(len(kinds)))
    printed, coloured = magazine.print(shown, f"maps:\n{maps}"), 0
    for page, words in enumerate(printed.words, 1):
        image = printed.image(page)
        for word in (word for word in words if word.text == "0202"):
            x, y = (word.left + word.right) / 2, word.baseline
            colours = image.crop((x - 18, y + 2, x + 18, y + 34)).getcolors(2000)
            coloured += any(min(r, b) - g > 120 for _, (r, g, b) in colours)
    assert coloured == len(kinds) > 20


def test_the_head_of_an_attack_log_is_cut_only_if_it_must_be(magazine):
    attackers = "Alder Horse, Birch Foot, Cedar Guns, Damson Guard, Elm Rifles"
    attack = f'{{attackers: "{attackers}", defenders: 2/38, odds: 3-1, roll: 4, result: DB2 AA1}}'
    front = f"replays: {{g: {{turns: [{{label: One, attacks: [{attack}]}}]}}}}"
    assert "Defenders" in magazine.print("::replay[g]", front).text
    assert magazine.print("::replay[g]", f"{front}\ncolumns: 4").codes == []


def test_a_head_is_not_hyphenated_in_a_column_that_holds_its_words(magazine):
    heads = ("no regiment battalion", "headquarters must encirclement", "on position of")
    rows = f"| {' | '.join(heads)} | Why |\n|---|---|---|---|\n| 1 | 2 | 3 | {'so long ' * 25} |"
    words = {word.text for word in magazine.print(rows).words[0]}
    assert set(" ".join(heads).split()) <= words


def test_marks_stand_clear_of_the_names_of_turns(magazine):
    turns = ", ".join(f"September {year}" for year in range(1939, 1946))
    forces = ", ".join(f"{{side: {s}, enters: 1, units: Men}}" for s in ("german", "russian"))
    front = f"scenarios: {{x: {{title: Mira, turns: [{turns}], forces: [{forces}]}}}}"
    printed = magazine.print("::scenario[x]", front)
    word = printed.find("September")[1]
    box = (word.left, word.baseline - 0.7 * word.size, word.right, word.baseline)
    colours = printed.image(1, 4).crop([4 * edge for edge in box]).getcolors(10**5)
    assert not any(red - green > 60 for _, (red, green, _) in colours), "the red star is in it"


def test_long_corner_values_stand_clear_of_the_symbol(magazine):
    face = "symbol: infantry, name: Velo, factors: 5-4, top_left: 1944, top_right: ABC, size: 1in"
    printed = magazine.print("::counter[b]", f"counters: {{b: {{{face}}}}}")
    word = printed.find("1944")[1]
    under = (word.left, word.baseline + 0.4, word.left + 60, word.baseline + 2)
    darkest, _ = printed.image(1, 4).crop([4 * edge for edge in under]).convert("L").getextrema()
    assert darkest > 100
