"""Seeded fuzzing of the directive, hex and dice parsers, with sound input and with noise."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from pipeline.components.maps.model import marks
from pipeline.components.maps.model.grid import read_grid
from pipeline.components.maps.render.resolving import PlaceResolver
from pipeline.source.context import Source
from pipeline.source.markdown import read_blocks
from pipeline.source.model import attempt
from pipeline.source.yaml_tree import Scalar, parse_yaml
from pipeline.support.diagnostics import Report
from pipeline.wargame.dice import Dice, RollRange, covers, parse_dice, parse_rolls
from pipeline.wargame.grids import Figures, Letters
from pipeline.wargame.odds import parse_odds
from tests.components.maps.support import surveyed

many = settings(max_examples=100)


def noise(*pieces):
    """Pieces of the syntax in any order, and characters that only look like figures and letters."""
    odd = ["²", "٣", "½", "９", "ß", "İ", "\xa0", "−", "9" * 30]
    return st.lists(st.sampled_from([*pieces, *pieces, *odd]), max_size=14).map("".join)


def blocks(markdown):
    source = Source("a.md", Report())
    return read_blocks(markdown, 1, source), source.report


names = st.from_regex(r"[a-z][a-z0-9-]{0,6}", fullmatch=True)
arguments = st.from_regex(r"[\w/.&#]([\w/.&# ]{0,8}|\[\w+\])\w", fullmatch=True)
values = st.text(st.sampled_from("ab 1=,#:{}[]'\"é"), max_size=8)
FORMS = {
    "inline_directive": "See :{} here.",
    "block_directive": "::{}",
    "container": "::: {}\nWords.\n:::",
}


@many
@given(
    st.sampled_from(list(FORMS)),
    names,
    arguments,
    st.dictionaries(names, values, max_size=3),
    st.sampled_from([" ", ", "]),
)
def test_a_directive_is_read_as_it_was_written(kind, name, argument, options, gap):
    typed = gap.join('{}="{}"'.format(key, v.replace('"', '\\"')) for key, v in options.items())
    nodes, report = blocks(FORMS[kind].format(f"{name}[{argument}]{{{typed}}}"))
    (node,) = (node for top in nodes for node in top.walk() if node.kind == kind)
    assert (node.name, node.text.split(), node.attrs) == (name, argument.split(), options)
    assert report.diagnostics == []


@settings(max_examples=300)
@given(noise(":", "::", "\n::", "\n::: ", "\n:::\n", "ref", "WORD", "k=", *"[]{}\"'“”\\#=, \n"))
def test_a_broken_directive_prints_or_is_an_error(text):
    count = iter(range(99))
    text = re.sub("WORD", lambda _: f"w{next(count)}w", text)
    nodes, report = blocks(text)
    kept = " ".join(f"{n.text} {n.name} {n.attrs}" for top in nodes for n in top.walk())
    assert report.failed or all(word in kept for word in re.findall(r"w\d+w", text))
    assert all(1 <= found.place.line <= text.count("\n") + 1 for found in report.diagnostics)


notations = st.sampled_from([Figures(2), Figures(3), Letters(), Letters("-")])
hex_noise = noise(
    "0101", "0305", "4", "A", "AA", "gg", "0", "within 2 of ", " to ", *"-./,–> ", ".."
)


@many
@given(notations, st.integers(1, 99), st.integers(0, 99), hex_noise)
def test_a_hex_has_one_meaning(notation, first, second, text):
    assert notation.read(notation.write(first, second).lower()) == (first, second)
    if pair := notation.read(text):
        assert text.isascii() and notation.read(notation.write(*pair)) == pair


@many
@given(
    st.lists(st.tuples(st.integers(101, 9999), st.integers(101, 9999)), min_size=1, max_size=4),
    st.sampled_from(["..", " to ", " - ", "–", " -> ", " THRU "]),
    st.sampled_from([" ", ", ", ";", "\n"]),
)
def test_a_range_of_hexes_may_be_typed_in_any_way(ranges, joint, gap):
    typed = gap.join(f"{a:04}{joint}{b:04}" for a, b in ranges)
    found = marks.hex_list(Scalar(1, typed), Source("a.md", Report()))
    assert [item.text for item in found] == [f"{a:04}..{b:04}" for a, b in ranges]


@many
@given(hex_noise, hex_noise, st.sampled_from(["XXYY", "letters", "slanted", "geomorphic"]))
def test_any_corners_give_a_grid_or_an_error(first, last, numbering):
    source = Source("a.md", Report())
    keys = parse_yaml(f'from: "{first}"\nto: "{last}"\nnumbering: {numbering}', 1, source)
    if grid := attempt(read_grid, keys, source, "grid"):
        assert grid.names and all(grid.find(name) == at for at, name in grid.names.items())
    else:
        assert source.report.failed


def test_any_list_of_hexes_is_on_the_map_or_an_error(magazine):
    grids = ("grid: {to: 0806}", "grid: {boards: [4, 2]}")
    boards = [surveyed(magazine, field=grid)[0] for grid in grids]

    @settings(max_examples=250)
    @given(st.sampled_from(boards), hex_noise)
    def read(board, text):
        board.report._found.clear()
        listed = marks.hex_list(Scalar(1, text), Source("a.md", board.report))
        area = PlaceResolver(board).area(listed)
        assert area <= set(board.hexes) and (area or not listed or board.report.failed)
        for route in PlaceResolver(board).routes("river", [listed] if listed else []):
            assert set(route.hexes or ()) <= set(board.hexes)

    read()


@many
@given(
    st.integers(1, 9),
    st.integers(2, 20),
    st.integers(-20, 20),
    st.sampled_from("dD"),
    st.sampled_from(["", " "]),
)
def test_dice_are_read_as_they_were_written(count, sides, modifier, letter, gap):
    sign = "−" if modifier < 0 else "+"
    typed = f"{count}{letter}{sides}{gap}{sign}{gap}{abs(modifier)}"
    assert parse_dice(typed) == Dice((sides,) * count, modifier=modifier)


@many
@given(st.integers(-9, 99), st.integers(0, 20), st.sampled_from(["-", "–", " to ", " thru ", ".."]))
def test_a_range_of_rolls_covers_just_its_rolls(low, more, joint):
    rolls = parse_rolls(f"{low}{joint}{low + more}")
    assert rolls == (RollRange(low, low + more),)
    assert [n for n in range(-12, 125) if covers(rolls, n)] == list(range(low, low + more + 1))


@settings(max_examples=300)
@given(noise("d", "2d6", "d10", "d66", "00", "0", "1", "12", " or more", " to ", *"-+:/.,≤<>()% "))
def test_any_dice_rolls_or_odds_are_read_or_refused(text):
    dice = parse_dice(text)
    assert dice is None or sum(dice.chances.values()) == 1
    assert all(None in run or run.low <= run.high for run in parse_rolls(text, dice) or ())
    assert (parse_odds(text) or (0,))[0] >= 0
