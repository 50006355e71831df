"""Orders of battle, read back from the page."""

from itertools import combinations, pairwise
from random import Random

import pytest

from pipeline.components.formations.layout import Branch, Layout, Spacing
from tests.components.counters.support import legend, prepared, problems, squares
from tests.support import prose

COUNTERS = {
    "chief": "{side: french, symbol: general, factors: 9-9, size: 5/8in}",
    "foot": "{side: french, symbol: line-infantry, factors: 4-4}",
    "horse": "{side: french, symbol: hussar, factors: 2-6, size: 3/4in}",
}


def front(keys):
    used = "".join(f"  {name}: {face}\n" for name, face in COUNTERS.items() if name in keys)
    return f"counters:\n{used}formations:\n  it: {keys}"


def counters_on(printed, page):
    found = (square for square in squares(printed, page) if 30 < square.width < 60)
    return [(legend(printed, page, square), square) for square in found]


def chain(levels):
    return "{counter: foot, units: [" * (levels - 1) + "foot" + "]}" * (levels - 1)


@pytest.mark.parametrize("theme", ["", "theme: seventies"])
def test_a_head_stands_over_its_units_at_true_size(magazine, theme):
    magazine.settings(theme)
    keys = "{caption: The Wing, counter: chief, name: Ney, units: [71 x foot, 72 x horse]}"
    printed = magazine.print("See :ref[it].\n\n::formation[it]", front(keys))
    assert printed.codes == []
    assert "See Figure 1." in printed.text
    shown = dict(counters_on(printed, 1))
    assert {key: round(s.width) for key, s in shown.items()} == {"9-9": 45, "4-4": 36, "2-6": 54}
    chief, foot, horse = (shown[key] for key in ("9-9", "4-4", "2-6"))
    assert chief.top + chief.height < horse.top
    assert chief.left + 22.5 == pytest.approx((foot.left + 18 + horse.left + 27) / 2, abs=0.1)
    counts = [word.baseline for word in printed.words[0] if word.text in ("×71", "×72")]
    assert counts == pytest.approx([counts[0]] * 2)
    tags = (tag for galley in printed.edition.galleys.values() for tag in galley.tags)
    assert "French hussar, 2-6, under Ney" in {tag.alt for tag in tags if tag.role == "Figure"}


def test_a_large_tree_runs_on_with_no_counter_lost_or_shrunk(magazine):
    corps = ", ".join(f"{{name: Corps {n}, units: [{'foot, ' * 9}]}}" for n in range(25))
    body = f"{prose(100)}\n\n::formation[it]\n\n{prose(300, 1)}"
    printed = magazine.print(body, front(f"{{counter: chief, units: [{corps}]}}"))
    assert printed.codes == []
    found = [each for n in range(len(printed.texts)) for each in counters_on(printed, n + 1)]
    assert [round(square.width) for key, square in found if key == "4-4"] == [36] * 225
    assert all(f"Corps {n}" in printed.text for n in range(25))


def test_a_tree_in_a_sidebar_keeps_within_it(magazine):
    body = f"{prose(200)}\n\n::: sidebar[Forces]\n::formation[it]\n:::\n\n{prose(300, 1)}"
    printed = magazine.print(body, front("{name: Wing, units: [foot, foot, foot, foot]}"))
    assert printed.codes == []
    lefts = [square.left for _, square in counters_on(printed, 1)]
    assert len(lefts) == 4
    assert max(lefts) + 36 - min(lefts) <= 169 - 16


@pytest.mark.parametrize(
    "units",
    [
        "[{name: Wing, units: [{counter: foot, count: 2}, horse]}]",
        "[{Wing: [2 x foot, horse]}]",
        "{Wing: {foot: 2, horse: 1}}",
        "{Wing: {children: [{foot: {count: 2}}, horse]}}",
    ],
)
def test_units_are_listed_in_several_ways(magazine, units):
    printed = magazine.print("::formation[it]", front(f"{{counter: chief, units: {units}}}"))
    assert printed.codes == []
    assert [key for key, _ in counters_on(printed, 1)] == ["9-9", "2-6", "4-4"]
    assert "Wing" in printed.text
    assert printed.text.count("×") == printed.text.count("×2") == 1


@pytest.mark.parametrize(
    ("keys", "options", "code"),
    [
        ("{counter: chief, units: [fot]}", "", "unknown-name"),
        ("{counter: chief}", "", "bad-value"),
        ("{counter: chief, units: []}", "", "bad-value"),
        ("{units: [foot, {note: Late}]}", "", "bad-value"),
        (f"{{units: [{'long ' * 50}]}}", "", "bad-value"),
        (f"{{units: [{'foot, ' * 501}]}}", "", "too-large"),
        ("{units: [Wing: [foot, horse]]}", "", "bad-value"),
        (chain(11), "", "too-deep"),
        (f"{{name: {'W' * 150}, units: [foot]}}", "", "too-wide"),
        ("{counter: chief, units: [foot]}", "{size=3in span=1}", "span"),
        ("{counter: chief, units: [foot]}", "{size=5mm}", "tiny-type"),
        ("{counter: chief, units: [foot]}", "{style=round}", "bad-option"),
        (f"{{name: All, units: [{'foot, ' * 40}]}}", "{style=chart}", "not-honoured"),
        ("{note: Late, units: [foot]}", "", "not-honoured"),
    ],
)
def test_what_cannot_be_drawn_as_asked_is_reported(magazine, keys, options, code):
    found = problems(prepared(magazine, front(keys), f"::formation[it]{options}"))
    assert {each.code for each in found} == {code}


def test_a_heading_may_be_called_as_a_counter_is(magazine):
    keys = "{units: {Foot: [foot], Horse: [horse]}}"
    assert not problems(prepared(magazine, front(keys), "::formation[it]"))


def test_oblong_and_round_counters_keep_their_shapes(magazine):
    shapes = "counters: {ship: {name: Hood, size: 1in x 0.5in}, disc: {name: Sun, shape: round}}"
    printed = magazine.print("::formation[it]", f"{shapes}\nformations: {{it: [ship, disc]}}")
    assert printed.codes == []
    hood, sun = ((w.left + w.right) / 2 for w in printed.words[0] if w.text in ("Hood", "Sun"))
    assert sun - hood == pytest.approx(72 / 2 + 6 + 36 / 2, abs=0.5)


def test_the_deepest_tree_prints(magazine):
    printed = magazine.print("::formation[it]", front(chain(10)))
    assert printed.codes == []
    assert len(counters_on(printed, 1)) == 10


def random_tree(chance, level=0):
    edge = chance.choice((None, 36, 36, 54))
    words = [[chance.uniform(8, 50) for _ in range(chance.randint(1, 5))]]
    under = [random_tree(chance, level + 1) for _ in range(chance.randint(0, 4 - level))]
    return Branch(
        object(), edge and (edge, edge), words * (not edge or chance.randint(0, 2)), under
    )


def overlap(a, b):
    across = min(a[0] + a[2], b[0] + b[2]) - max(a[0], b[0])
    return min(across, min(a[1] + a[3], b[1] + b[3]) - max(a[1], b[1])) > 0.01


def in_order(branch):
    return [branch.unit, *(unit for each in branch.under for unit in in_order(each))]


@pytest.mark.parametrize("seed", range(40))
def test_every_unit_is_placed_in_order_and_nothing_crosses_it(seed):
    tree, layout = random_tree(Random(seed)), Layout(Spacing(8, 6, 6, 14, 4, 56))
    outline = list(layout.outline([tree], 200))
    assert max(band.width for band in outline) <= 200
    for bands in ([layout.chart([tree], False)], [layout.chart([tree], True)], outline):
        assert [each.unit for band in bands for each in band.units] == in_order(tree)
        for band in bands:
            assert min(box.x for box in band.boxes) >= -0.01
            assert not any(overlap(a, b) for a, b in combinations(band.boxes, 2))
            for a, b in (ends for line in band.lines for ends in pairwise(line)):
                (x, right), (y, foot) = sorted((a[0], b[0])), sorted((a[1], b[1]))
                ink = (x, y, right - x or 0.1, foot - y or 0.1)
                assert a == b or not any(overlap(ink, box) for box in band.boxes)
