"""Round and oblong counters, wherever a counter can stand."""

import pytest
from PIL import Image

from tests.components.counters.support import prepared, problems
from tests.components.cutouts.test_cards import RED, inked
from tests.support import article, run

PLACES = {
    "sentence": ("", "A :counter[a] here."),
    "figure": ("", "::counter[a]"),
    "map": ("maps: {m: {grid: {from: A1, to: B2}, units: {A1: a}, legend: no}}", "::map[m]"),
    "scenario": ("scenarios: {s: {title: T, forces: [{side: us, units: [a]}]}}", "::scenario[s]"),
}


def counter(keys):
    return f"counters:\n  a: {{colour: '#ff0000', name: X, {keys}}}\n"


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize(
    ("keys", "ratio"), [("size: 1 x 0.5in", 2), ("size: 0.5in x 1in", 0.5), ("shape: round", 1)]
)
def test_a_counter_keeps_its_shape(magazine, place, keys, ratio):
    front, body = PLACES[place]
    printed = magazine.print(body, counter(keys) + front)
    assert printed.codes == []
    left, top, right, bottom = inked(printed, 1, RED)
    assert (right - left) / (bottom - top) == pytest.approx(ratio, rel=0.2)
    if ratio == 1 and place != "sentence":
        corner = printed.image(1, 2).convert("RGB").getpixel((2 * left + 1, 2 * top + 1))
        assert sum(corner) > 500  # neither the counter's colour nor a square of ink behind it


@pytest.mark.parametrize(("own", "sheet"), [("size: 1in x 0.5in", ""), ("", "size: 1 x 0.5in")])
def test_oblong_counters_abut_at_true_size_with_backs_in_register(magazine, own, sheet):
    front = (
        counter(f"back: Y, {own}") + f"sheets: {{s: {{counters: {{a: 6}}, columns: 3, {sheet}}}}}"
    )
    printed = magazine.print("::sheet[s]", front)
    left, top, right, bottom = inked(printed, 1, RED)
    assert (right - left, bottom - top) == pytest.approx((3 * 72 + 6, 2 * 36 + 6), abs=1.1)
    assert inked(printed, 2, RED) == pytest.approx([612 - right, top, 612 - left, bottom], abs=0.6)


@pytest.mark.parametrize("keys", ["size: 1 x 9in", "size: 1in x", "size: 1 x 2in, shape: round"])
def test_an_impossible_shape_is_refused(magazine, keys):
    path = magazine.write("one.md", article("One", "::counter[a]", counter(keys)))
    done = run("check", path)
    assert done.exit_code == 1
    assert "one.md:4: error" in done.stderr


def test_the_type_of_an_oblong_counter_is_measured_at_its_size(magazine):
    text = prepared(magazine, counter("symbol: tank, size: 5 x 20mm"), "::counter[a]")
    assert [found.code for found in problems(text)] == ["tiny-type"]


def test_export_keeps_the_shape(magazine, tmp_path):
    front = counter("shape: round") + "  b: {name: X, size: 0.5in x 1in}"
    path = magazine.write("one.md", article("One", ":counter[a] :counter[b]", front))
    done = run("counters", path, "-o", tmp_path / "out")
    assert done.exit_code == 0, done.stderr
    disc, oblong = (Image.open(tmp_path / "out" / f"{name}.png") for name in "ab")
    assert (disc.size, oblong.size) == ((150, 150), (150, 300))
    assert (disc.getpixel((3, 3))[3], disc.getpixel((75, 5))) == (0, (*RED, 255))
