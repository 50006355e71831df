"""The drawings on counters: their names, and the room that is kept about the corner values."""

import re
from base64 import b64decode
from random import Random
from xml.etree import ElementTree

import pytest

from pipeline.components.counters import render as counters
from pipeline.components.counters.render import sides
from pipeline.support.diagnostics import Place
from tests.components.counters.support import legend, prepared, squares
from tests.support import picture, seeds

HERE = Place("here")
CORNERS = ("top_left", "top_right", "bottom_left", "bottom_right")
VALUES = ("1", "+2", "★", "13", "M8", "3PP", "WW", "B11/X12", "1944-45")
OTHERS = {
    "name": ("Ney", "Napoleon", "Lt. Brandt", "120th Guards Motor Rifle", "Grossdeutschland"),
    "id": ("7", "45 Gd", "Leibstandarte"),
    "parent": ("V", "7 Pz", "XXXIX Corps"),
    "factors": ("4", "8-6", "10-12-14"),
    "echelon": ("team", "platoon", "regiment", "division", "army", "theater"),
}
CLEAR = 2  # hundredths of the edge


def numbers(text):
    return [float(number) for number in re.findall(r"-?[\d.]+", text)]


def inked(text, url):
    """The words, or else the kind, and the box of each thing that is drawn on a face's ground."""
    faces = {family: face for face, family in text.context.theme.faces.items()}

    def of_type(node):
        x, y, size, weight = (float(node.get(k)) for k in ("x", "y", "font-size", "font-weight"))
        face = faces.get(node.get("font-family"), node.get("font-family"))
        width = text.context.theme.text_width(node.text, face, int(weight)) * size
        return x, y - 0.7 * size, x + width, y + 0.2 * size * bool(set(node.text) & set("gpy/"))

    def of_node(node):
        tag, moved = node.tag.partition("}")[2], numbers(node.get("transform", ""))
        if tag == "svg" or (tag == "g" and len(moved) in (1, 2)):
            scale, shift = (moved[0], 0) if len(moved) == 1 else (1, moved[0] if moved else 0)
            for what, (x, y, right, foot) in (each for part in node for each in of_node(part)):
                yield what, (x * scale + shift, y * scale, right * scale + shift, foot * scale)
        elif tag == "text":
            yield node.text, of_type(node)
        elif tag == "image":
            x, y, width, height = (float(node.get(k)) for k in ("x", "y", "width", "height"))
            yield "picture", (x, y, x + width, y + height)
        elif "rotate" in node.get("transform", ""):
            (x, y, turn), (left, top, right, foot) = moved, of_type(node[0])
            across = (x - foot, x - top) if turn > 0 else (x + top, x + foot)
            yield node[0].text, (across[0], y + left, across[1], y + right)
        elif moved:
            table = sides.drawings(text.context, "silhouettes").values()
            sizes = {each["path"]: (each["width"], each["height"]) for each in table}
            (x, y, scale), (width, height) = moved, sizes.get(node.get("d"), (60, 40))
            yield "symbol", (x, y, x + scale * width, y + scale * height)
        elif node.get("fill") == "none" and "q" not in node.get("d"):
            feet = [numbers(foot) for foot in re.findall(r"M[\d. ]+", node.get("d"))]
            half = 1.3 if "v" in node.get("d") else 4
            yield "echelon", (feet[0][0] - half, feet[0][1] - 10, feet[-1][0] + half, feet[0][1])

    return of_node(ElementTree.fromstring(b64decode(url.partition(",")[2])))


def gap(a, b):
    return max(a[0] - b[2], b[0] - a[2], a[1] - b[3], b[1] - a[3])


@pytest.mark.parametrize(
    ("theme", "shape"),
    [
        ("", {}),
        ("theme: seventies", {}),
        ("", {"shape": "round"}),
        ("", {"size": "1in x 0.5in"}),
        ("", {"size": "0.5in x 1in"}),
    ],
)
def test_corner_values_touch_nothing_on_any_face(magazine, theme, shape):
    magazine.settings(theme)
    magazine.write("art.png", picture((40, 30), "#ff0000"))
    chance, faces = Random(1), []
    drawn = list(sides.drawings(prepared(magazine, "").context, "silhouettes"))
    for _ in range(40 * len(seeds(2 if shape else 6))):
        keys = {key: chance.choice(some) for key, some in OTHERS.items() if chance.random() < 0.45}
        keys |= {key: chance.choice(VALUES) for key in chance.sample(CORNERS, chance.randint(1, 4))}
        keys["style"] = chance.choice(("operational", "tactical", "naval", "air", "marker"))
        keys["symbol"] = chance.choice(("", "engineer", "art.png", *chance.sample(drawn, 3)))
        faces.append(
            ", ".join(f'{key}: "{value}"' for key, value in (keys | shape).items() if value)
        )
    listed = "".join(f"  u{n}: {{{keys}}}\n" for n, keys in enumerate(faces))
    text, touching = prepared(magazine, f"counters:\n{listed}"), []
    for n, keys in enumerate(faces):
        things = list(inked(text, counters.find(text, f"u{n}", HERE).url))
        corners = [thing for thing in things if thing[0] in VALUES]
        assert len(corners) == sum(corner in keys for corner in CORNERS)
        touching += [
            (corner[0], other[0], round(gap(corner[1], other[1]), 1), keys)
            for corner in corners
            for other in things
            if other is not corner and gap(corner[1], other[1]) < CLEAR
        ]
    assert not touching, "\n".join(map(str, touching))


def test_a_corner_value_does_not_read_as_the_end_of_a_name(magazine):
    front = "counters: {chief: {symbol: general, name: Napoleon, top_right: 3}}"
    text = prepared(magazine, front)
    things = dict(inked(text, counters.find(text, "chief", HERE).url))
    assert things["Napoleon"][1] > things["3"][3] or gap(things["Napoleon"], things["3"]) >= 9


def test_troops_of_other_periods_print_and_are_described(magazine):
    front = """
counters:
  a: {side: greek, symbol: Hoplites, factors: 5-4}
  b: {side: french, symbol: Napoleon, name: Emperor}
  c: {symbol: "dragon's teeth", name: Teeth}
"""
    printed = magazine.print("::counter[a]\n\n::counter[b]\n\n::counter[c]", front)
    assert printed.codes == []
    shown = {legend(printed, 1, s) for s in squares(printed, 1) if 35 < s.width < 37}
    assert shown == {"5-4", "Emperor", "Teeth"}
    magazine.settings("language: de")
    assert counters.find(prepared(magazine, front), "a", HERE).alt.startswith("Hoplit (")


def test_every_drawing_has_its_own_names_and_a_word_in_the_catalogue(magazine):
    context = prepared(magazine, "").context
    table = sides.drawings(context, "silhouettes")
    each = ({name.replace("-", "") for name in (key, *table[key].get("also", ()))} for key in table)
    names = [name for spellings in each for name in spellings]
    assert len(names) == len(set(names))
    for key in table:
        assert re.sub(r"\W", "", context.say(f"unit-{key}")) == key.replace("-", "")


def test_counts_under_a_row_of_mixed_sizes_share_a_baseline(magazine):
    front = """
counters:
  men: {side: german, symbol: squad, factors: 4-6}
  tank: {side: german, symbol: tank, factors: 4-6, size: 5/8in}
  ship: {side: german, symbol: cog, factors: 4-6, size: 1in, shape: round}
scenarios:
  it: {title: Dawn, forces: [{side: german, units: {men: 71, ship: 72, Two trucks: 73, tank: 74}}]}
"""
    printed = magazine.print("::scenario[it]", front)
    counts = [word.baseline for word in printed.words[0] if re.fullmatch("7[1-4]", word.text)]
    assert len(counts) == 4
    assert max(counts) - min(counts) < 0.5
