"""Maps as they are printed."""

import re
from itertools import combinations

import pytest
from PIL import ImageChops, ImageStat

from tests.components.counters.support import prepared, problems, rendered
from tests.components.maps.support import GRID, front
from tests.support import picture, prose

SCALE = 3
POSITION = "units: {0303: panzer, 0503: [rifles, rifles]}\narrows: [[0303, 0403, 0503]]\n"


def numbers(printed, page=1):
    return {
        word.text: word for word in printed.words[page - 1] if re.fullmatch(r"\d{4}", word.text)
    }


def smallest(printed):
    return round(min(word.size for page in printed.words for word in page), 2)


def patch(printed, name, image):
    """The middle of a hex of the usual grid, found by its number in an image of the page."""
    found = numbers(printed)
    size, word = found["0102"].baseline - found["0101"].baseline, found[name]
    x, y = (word.left + word.right) / 2, word.baseline + 0.36 * size
    box = [round(SCALE * (at + way * 0.27 * size)) for way in (-1, 1) for at in (x, y)]
    return image.crop(box)


def test_a_position_at_two_columns(magazine):
    keys = GRID + POSITION + "caption: The crossing\nterrain: {town: 0503}\nlabels: {0503: Kalach}"
    printed = magazine.print("Text.\n\n::map[field]{span=2}", front(field=keys))
    assert printed.codes == []
    printed.assert_sound()
    found = numbers(printed)
    assert len(found) >= 46 and smallest(printed) >= 5
    size = found["0102"].baseline - found["0101"].baseline
    assert found["0201"].baseline - found["0101"].baseline == pytest.approx(size / 2, abs=0.1)
    _, panzer = printed.find("8-6")
    assert abs(panzer.left + panzer.right - found["0302"].left - found["0302"].right) < 2
    assert size < panzer.baseline - found["0302"].baseline < 2 * size
    assert printed.text.count("5-4") == 1  # nothing lies hidden in the stack
    assert all(word in printed.text for word in ("Kalach", "Town", "The crossing", "Pz"))


def test_a_map_is_described_in_words(magazine):
    keys = f"{GRID}{POSITION}terrain: {{woods: 0203-0204}}\nlabels: {{0503: Kalach}}"
    _, takes = rendered(magazine, front(field=keys), "::map[field]")
    markup = next(take for name, take in takes.items() if "float" in name).specs[0].markup
    assert re.search(r' alt="([^"]*)"', markup)[1] == (
        "Hex map, 0101 to 0806. Woods: 0203, 0204. Kalach at 0503. "
        "In 0303: German armor regiment, 7 Pz, 8-6. In 0503: 2 of Russian infantry, 45 Gd, 5-4. "
        "Move from 0303 to 0503."
    )


def test_terrain_differs_in_pattern_when_printed_in_grey(magazine):
    kinds = ["woods", "forest", "town", "city", "rough", "hills", "mountain", "marsh", "water"]
    kinds += ["sand", "fields", "fort", "bocage"]
    places = {kind: f"0{2 + n % 4 * 2}0{1 + n // 4}" for n, kind in enumerate(kinds)}
    terrain = "".join(f"  {kind}: {name}\n" for kind, name in places.items())
    magazine.settings("theme: seventies")
    printed = magazine.print(
        "Text.\n\n::map[field]{span=3}", front(field=f"{GRID}terrain:\n{terrain}")
    )
    page = printed.image(1, SCALE)
    grey = page.convert("L")
    assert ImageStat.Stat(patch(printed, "0505", grey)).stddev[0] == 0
    swatches = {kind: patch(printed, name, grey).resize((60, 60)) for kind, name in places.items()}
    assert [kind for kind, swatch in swatches.items() if ImageStat.Stat(swatch).stddev[0] < 3] == []
    for a, b in combinations(swatches, 2):
        assert ImageStat.Stat(ImageChops.difference(swatches[a], swatches[b])).mean[0] > 6, (a, b)
    red, green, _ = page.split()
    assert ImageChops.difference(red, green).getbbox() is None


def test_small_hexes_have_fewer_numbers_and_never_smaller_ones(magazine):
    described = {
        "ruled": "grid: {to: 6040}",
        "slanted": "grid: {numbering: slanted, from: A1, to: CC30}",
    }
    printed = magazine.print("::map[ruled]{span=1}\n\n::map[slanted]{span=2}", front(**described))
    assert printed.codes == [] and smallest(printed) >= 5
    printed.assert_sound()
    words = printed.text.split()
    assert {"05", "40", "60"} <= set(words) and "07" not in words
    assert 10 < sum(bool(re.fullmatch(r"[A-Z]{1,2}\d+", word)) for word in words) < 60


@pytest.mark.parametrize(
    ("keys", "span", "codes", "seen", "unseen"),
    [
        ("", 1, [], "8-6", "Pz"),
        ("counters: faces", 1, ["tiny-type"], "Pz", ""),
        ("counters: blocks", 2, [], "0101", "8-6"),
    ],
)
def test_small_counters_are_simplified_or_warned_of(magazine, keys, span, codes, seen, unseen):
    printed = magazine.print(f"::map[field]{{span={span}}}", front(field=GRID + POSITION + keys))
    assert printed.codes == codes
    text = printed.text.replace(" ", "")
    assert seen in text and not (unseen and unseen in text)


def test_counters_too_small_for_their_factors_get_a_warning(magazine):
    printed = magazine.print("::map[field]{span=1}", front(field="grid: {to: 2010}\n" + POSITION))
    assert '"field"' in printed.only("tiny-type").message


@pytest.mark.parametrize(("keys", "span"), [("to: 0504}", 1), ("to: 1406}", 2), ("to: 2206}", 3)])
def test_without_a_span_it_takes_the_least_that_reads_well(magazine, keys, span):
    printed = magazine.print("Text.\n\n::map[field]", front(field="grid: {" + keys))
    lefts = [word.left for word in numbers(printed).values()]
    assert (max(lefts) - min(lefts)) // 181 + 1 == span


@pytest.mark.parametrize("hexes", ["flat", "pointed"])
def test_each_page_of_a_spread_has_only_its_own_text(magazine, hexes):
    keys = (
        f"grid: {{to: 2008, hexes: {hexes}}}\nunits: {{1003: panzer, 1104: rifles, 1005: panzer}}\n"
        "labels: {1007: Ponte Vecchio del Mezzo, 2001: Eastmost}"
    )
    printed = magazine.print(f"::map[field]{{span=spread}}\n\n{prose(1300)}", front(field=keys))
    assert printed.codes == []
    printed.assert_sound()
    (left,), (right,) = printed.pages_with("0101"), printed.pages_with("Eastmost")
    assert (left % 2, right) == (0, left + 1)
    assert [printed.text.count(word) for word in ("8-6", "5-4", "Vecchio")] == [2, 1, 1]
    first, second = numbers(printed, left), numbers(printed, right)
    assert not first.keys() & second.keys()
    assert first["0102"].baseline == pytest.approx(second["1902"].baseline, abs=0.05)
    pitch = (first["0302"].left - first["0102"].left) / 2
    assert 612 + second["1902"].left - first["0102"].left == pytest.approx(18 * pitch, abs=0.5)


def test_a_detail_a_scan_and_what_a_stack_hides(magazine):
    magazine.write("scan.png", picture((720, 650), "#3060c0"))
    keys = (
        f"{GRID}image: scan.png\nnumbers: yes\nscale: Two miles[^a]\nzones: {{Exit area: 0101}}\n"
        "units: {0303: [panzer, {counter: rifles, note: dug in}]}\nlabels: {0806: Outside}"
    )
    body = "::map[field]{from=0101 to=0404 span=2}\n\n[^a]: Roughly."
    printed = magazine.print(body, front(field=keys))
    assert printed.codes == []
    assert "0404" in numbers(printed) and "0504" not in numbers(printed)
    scanned = patch(printed, "0401", printed.image(1, SCALE))
    assert scanned.getpixel((5, 5)) == pytest.approx((0x30, 0x60, 0xC0), abs=4)
    assert all(word in printed.text for word in ("5-4", "dug in", "Exit area", "Roughly"))
    assert "Outside" not in printed.text


@pytest.mark.parametrize(
    ("position", "codes"), [("", []), (", position: centre", ["crowded-label"])]
)
def test_a_label_keeps_off_counters_unless_it_is_told_not_to(magazine, position, codes):
    keys = f"{GRID}{POSITION}labels: {{0303: {{text: Ford{position}}}}}"
    assert [
        p.code for p in problems(prepared(magazine, front(field=keys), "::map[field]"))
    ] == codes
