"""Scenario cards and rulebook scenarios, read back from the page."""

from itertools import pairwise
from textwrap import indent

import pytest

from tests.components.scenarios.support import STOCK, scenario
from tests.support import article, picture, prose

FORCES = """\
forces:
  - {side: russian, formation: Guardsmen, ratings: {ELR: 3, SAN: 2}, units: [{counter: rifles, count: 7, at: 0503}]}
  - {side: german, enters: [2, 5], setup: enter westward, units: {panzer: 3, Two trucks: 1}}"""  # noqa: E501
CARD = [
    *("id: RC1", "place: Kalach", "date: 1942-07-05", "introduction: Engines were heard."),
    *("map: river", "turns: 6", "sets_up_first: russian", "moves_first: german"),
    *("victory: Hold the bridge.", "balance: {german: Lengthen it.}", *FORCES.split("\n")),
    *("special_rules: [Fog lies thick.]", "aftermath: It fell."),
]


def block(key, words, seed=0):
    return [f"{key}: |", *indent(prose(words, seed), "  ").split("\n")]


def alternatives(printed):
    tags = (tag for galley in printed.edition.galleys.values() for tag in galley.tags)
    return [tag.alt for tag in tags if tag.role == "Figure"]


def test_a_card_prints_every_part_and_can_be_referred_to(magazine):
    body = f"See :ref[it] on page :page[it].\n\n{prose(1300)}\n\n::scenario[it]"
    printed = magazine.print(body, scenario(*CARD))
    (page,) = printed.pages_with("Engines were heard")
    assert f"See “Dawn” on page {page}." in printed.text
    for phrase in (
        *("DAWN", "RC1", "KALACH, 5 July 1942:", "Hold the bridge.", "German: Lengthen it."),
        *("RUSSIAN sets up first", "GERMAN moves first", "1 2 3 4 5 6 END", "7 at 0503"),
        *("Guardsmen [ELR: 3] {SAN: 2}", "TURNS 2 AND 5", "1. Fog lies thick.", "It fell."),
        *("45 Gd", "8-6", "35 PTS", "36 PTS"),
    ):
        assert phrase in printed.texts[page - 1].replace("\xa0", " ")
    described = alternatives(printed)
    assert all(described)
    assert described.count("German forces enter") == 2
    assert min(word.size for word in printed.words[page - 1]) >= 4.99


def test_marks_stand_on_the_turns_of_entry(magazine):
    front = scenario("turns: 4", "forces: [{side: russian, enters: 3, units: Partisans}]")
    printed = magazine.print("::scenario[it]", f"layout: cards\n{front}")
    _, end = printed.find("END")
    numbers = [
        w for w in printed.words[0] if w.text.isdigit() and abs(w.baseline - end.baseline) < 4
    ]
    step, image = numbers[1].left - numbers[0].left, printed.image(1, 2)
    reds = []
    for word in numbers:
        box = (word.left - 0.45 * step, word.baseline - 15, word.left, word.baseline)
        colours = image.crop([2 * edge for edge in box]).getcolors(1 << 16)
        reds.append(any(red > 150 and green < 80 for _, (red, green, _) in colours))
    assert reds == [False, False, True, False]


def test_a_map_stands_beside_small_armies_and_above_large_ones(magazine):
    def map_is_below_the_track(*lines):
        printed = magazine.print("::scenario[it]", f"layout: cards\n{scenario(*lines)}")
        assert "Hold the bridge." in printed.text and "It fell." in printed.text
        return printed.find("08")[1].baseline > printed.find("END")[1].baseline

    assert map_is_below_the_track(*CARD)
    crowd = f"  - {{side: german, units: [{', '.join(['panzer'] * 6)}]}}"
    assert not map_is_below_the_track(*CARD[:-2], crowd, *CARD[-2:])


def test_two_half_cards_share_a_page_and_a_full_one_has_its_own(magazine):
    names = {"one": "", "two": "", "three": "size: full, ", "four": ""}
    cards = "".join(f"  {n}: {{{more}title: Card{n}, turns: 3}}\n" for n, more in names.items())
    body = "\n\n".join(f"::scenario[{name}]" for name in names)
    printed = magazine.print(body, f"layout: cards\nscenarios:\n{cards}")
    assert [printed.pages_with(f"Card{name}") for name in names] == [[1], [1], [2], [3]]
    drop = printed.find("CARDTWO")[1].baseline - printed.find("CARDONE")[1].baseline
    assert 330 < drop < 356
    assert printed.find("CARDONE")[1].baseline < 80  # no opener stands above it


def test_a_card_too_long_for_a_page_continues_under_its_title(magazine):
    rules = [f"  - Rule{n}x {prose(35, n)}" for n in range(40)]
    lines = [*CARD[:3], *block("introduction", 200), *CARD[4:-2], "special_rules:", *rules]
    printed = magazine.print("::scenario[it]", f"layout: cards\n{scenario(*lines)}")
    pages = [printed.pages_with(f"Rule{n}x") for n in range(40)]
    assert all(len(one) == 1 and one <= other for one, other in pairwise(pages))
    assert pages[-1] > [1] and printed.pages_with("DAWN")[-1] == pages[-1][0]


def test_a_card_that_must_be_a_half_and_cannot_is_an_error(magazine):
    printed = magazine.print("::scenario[it]", scenario("size: half", *block("aftermath", 1100)))
    assert printed.edition is None
    assert printed.only("too-deep").place.file.endswith("trial.md")


@pytest.mark.parametrize("settings", ["paper: a5\ncolumns: 2", "theme: seventies"])
def test_a_card_suits_other_papers_and_themes(magazine, settings):
    magazine.settings(settings)
    magazine.write("scene.png", picture())
    lines = [line.replace("map: river", "boards: [[4, 2 turned], 11]") for line in CARD]
    front = scenario(*lines, "picture: {file: scene.png, caption: Seen today}", "playable: A-P")
    printed = magazine.print("Words.\n\n::scenario[it]", front)
    assert "Seen today" in printed.text and "Only hexrows A-P are playable" in printed.text
    layout = "Layout: board 4 (rows A to P), then board 2 turned about (rows P to A); below, "
    assert any(alt.startswith(layout) for alt in alternatives(printed))


def test_rulebook_sections_run_in_the_text_in_order(magazine):
    lines = """\
style: rulebook
id: 20.10
sections:
  - {number: 20.11, title: Order of Battle, forces: [{side: german, units: "3(a), 4(i)"}]}
  - number: 20.20
    title: Purchases
    text: Buy them.[^a]
    forces:
      - {side: russian, units: {rifles: 2}}
      - {side: russian, enters: 2, units: [{text: Air strike, count: 3, points: 1.5}]}"""
    body = "Before.\n\n::scenario[it]\n\nAfter.\n\n[^a]: With points."
    printed = magazine.print(body, "columns: 1\n" + scenario(*lines.split("\n")))
    text = printed.text.replace("\xa0", " ")
    order = ["Before.", "20.10 DAWN", "[20.11] Order of Battle", "3(a), 4(i)", "[20.20] Purchases"]
    order += ["Points 10", "3 × Air strike 4.5", "Russian total 14.5", "After.", "With points."]
    assert [text.index(phrase) for phrase in order] == sorted(map(text.index, order))


def test_rules_and_scenarios_of_other_files_are_printed_whole(magazine):
    magazine.settings("rules:\n  fog: {title: Fog, text: Nothing is *seen*.}")
    own = scenario("rules: [Mud is deep., fog]", "aftermath: See :rule[fog].[^a]")
    magazine.write("a.md", article("First", "Words.\n\n[^a]: A noted end.", own.replace(STOCK, "")))
    magazine.write("b.md", article("Second", "::scenario[a.md/it]"))
    magazine.order("a.md", "b.md")
    text = magazine.build().text.replace("\xa0", " ")
    for phrase in ("2. Fog. Nothing is seen.", "See Special Rule 2.", "A noted end."):
        assert phrase in text


def test_a_board_on_end_stands_beside_the_rows_and_overlays_lie_on_their_hexes(magazine):
    flat = "{id: 22, overlays: {X5: C2, Wd: EE9}}"
    about = "{id: 33, turned: yes, overlays: {Hi: C2}}"
    front = scenario(f"boards: [[44 turned left, {flat}], {about}]", "victory: Hold.")
    printed = magazine.print("Words.\n\n::scenario[it]", front)
    assert set(printed.codes) <= {"never-shown"}
    layout = "Layout: board 44 turned left, then board 22 (overlaid with X5, Wd); below, board 33"
    assert any(alt.startswith(layout) for alt in alternatives(printed))
    first, far, turned, number = (printed.find(word)[1] for word in ("X5", "Wd", "Hi", "22"))
    assert first.right < number.left < number.right < far.left
    assert first.baseline < far.baseline < turned.baseline
    assert turned.left == pytest.approx(far.left, abs=2)  # C2 turned about is under EE9
