"""Series Replay: voices and logs on the page, positions, and the checks on attacks."""

import ctypes

from pypdfium2 import raw

from pipeline.components.replays.render.play import play
from tests.components.scenarios.support import Checked, batch, thing
from tests.support import picture, prose

VOICES = "voices: {german: Attacker, russian: Defender, judge: Commentator}"
FIRST = "::replay[it]{turn=1}"


def replay(*turns, more=("map: river", "table: crt")):
    return thing("replays", *more, "turns:", *(f"  - {turn}" for turn in turns))


def face_of(printed, word):
    page = printed.document[printed.find(word)[0] - 1].get_textpage()
    name = ctypes.create_string_buffer(100)
    raw.FPDFText_GetFontInfo(page, page.search(word).get_next()[0], name, 100, None)
    return name.value.decode().partition("+")[2]


def test_voices_have_their_own_faces_and_flow_on_the_grid(magazine):
    attack = "{attackers: 7 Pz, defenders: [{counter: rifles, count: 2}], odds: 1:2, roll: 5, "
    attack += "result: EX, disposition: Both are lost.}"
    front = replay(f"{{label: Opening, attacks: [{attack}]}}", more=(VOICES,))
    speeches = (
        f"::: voice {{who={who}}}\nSays{who} {prose(230, len(who))}\n:::"
        for who in ("german", "russian", "judge")
    )
    printed = magazine.print("\n\n".join([FIRST, *speeches]), front)
    faces = [face_of(printed, f"Says{who}") for who in ("german", "russian", "judge")]
    assert len(set(faces)) == 3
    assert ["It" in face for face in faces] == [False, False, True]
    text = printed.text.replace("\xa0", " ")
    assert "OPENING" in text and "7 Pz 2 × 45 Gd 1:2 5 EX Both are lost." in text
    assert "COMMENTATOR: Saysjudge" in text
    origin = printed.find("Saysgerman")[1].baseline
    spoken = [w for page in printed.words for w in page if w.text in ("river", "bridge", "attack")]
    assert len({word.left // 190 for word in spoken}) == 3
    assert all(abs((w.baseline - origin + 5.5) % 11 - 5.5) < 0.05 for w in spoken)


def test_a_turn_may_use_a_picture_and_leave_out_its_rolls(magazine):
    magazine.write("board.png", picture())
    turn = "{picture: board.png, caption: Seen from above., attacks: [{attackers: All, "
    turn += "result: They were thrown back}], moves: [{counter: Scouts, path: A1-A2}]}"
    text = magazine.print(FIRST, replay(turn, more=())).text
    for phrase in ("Seen from above.", "They were thrown back", "Scouts A1–A2."):
        assert phrase in text
    assert "Roll" not in text and "Figure" not in text


def scenes(magazine, *turns):
    checked = Checked(magazine, replay(*turns), "::replay[it]")
    assert not checked.problems
    found = []
    for scene in play(checked.text, checked.text.article.replays["it"]):
        name = scene.board.name_of
        units = [f"{u.counter.name}{'*' * u.flipped} {name(u.hex)}" for u in scene.units]
        arrows = [" ".join([arrow.kind, *map(name, arrow.hexes)]) for arrow in scene.arrows]
        found.append((sorted(units), arrows, [*map(name, scene.losses)]))
    return found


def test_each_map_follows_from_the_moves_and_losses_so_far(magazine):
    assert scenes(
        magazine,
        "{moves: [{counter: 7 Pz, to: 0403}], "
        "attacks: [{attacker: 7 Pz, defender: 45 Gd, losses: rifles}]}",
        "{reduced: rifles, retreats: [{unit: rifles, path: 0503-0603}], "
        "advances: [{unit: panzer, to: 0503}]}",
        "{moves: [{unit: panzer, enters: yes, path: [0101, 0201]}, {unit: rifles, exits: yes}]}",
        "{position: {0806: [rifles]}}",
    ) == [
        (["panzer 0303", "rifles 0503", "rifles 0503"], [], []),
        (["panzer 0403", "rifles 0503"], ["move 0303 0403", "attack 0403 0503"], ["0503"]),
        (["panzer 0503", "rifles* 0603"], ["retreat 0503 0603", "move 0403 0503"], []),
        (["panzer 0201", "panzer 0503"], ["move 0101 0201"], []),
        (["rifles 0806"], [], []),
    ]  # fmt: skip


ATTACKS = [
    ("odds: 1:2, roll: 5, result: EX", ""),
    ("odds: 1-2, roll: 5, result: Exchange", ""),
    ("odds: 1:2, roll: 5, result: DE", 'a roll of 5 at 1:2 gives "EX", not "DE"'),
    ("odds: 1:2, roll: 5, result: Defender eliminated", 'gives "EX"'),
    ("odds: 1:2, roll: 5, result: AE (all of it)", 'gives "EX"'),
    ("odds: 1:2, roll: 5, result: A bloody draw", ""),
    ("odds: 1:2, result: DE", ""),
    ("odds: 1:2, roll: 9, result: DE", "no row for a roll of 9"),
    ("odds: 1:2, roll: 3, modifier: +2, result: EX", ""),
    ("odds: 1:2, roll: 3+2, result: AR", 'gives "EX"'),
    ("odds: 1:2, roll: 6, modifier: +3, result: AE", 'gives "DR"'),
    ("odds: 1:2, roll: 2, modifier: -4, result: DR", 'gives "AE"'),
    ("odds: 3-1, roll: 1, result: DR", ""),
    ("odds: 3-1s, roll: 1, result: DR", 'at 3-1s gives "DE"'),
    ("odds: 2-1s, roll: 1, result: DE", 'at 2:1 gives "EX"'),
    ("odds: 7:1, roll: 1, result: DE", 'at 3:1 gives "DR"'),
    ("odds: 1:5, roll: 6, result: AE", ""),
    ("odds: +3, roll: 6, result: AE", 'no column "+3"'),
    ("factors: 14:5, odds: 2:1", ""),
    ("factors: 14:5, odds: 3-1", "14 to 5 is 2-1, not 3-1"),
    ("factors: 4:5, odds: 1:1", "4 to 5 is 1:2, not 1:1"),
    ("factors: 8:5, odds: 1:1", "8 to 5 is 3:2, not 1:1"),
    ("factors: 40:5, odds: 3:1", ""),
    ("factors: [10, 5], roll: 1, result: DR", 'at 2:1 gives "EX"'),
    ("factors: 10:5, odds: 2:1, shift: 1R, roll: 1, result: DR", ""),
    ("factors: 10:5, odds: 3:1, shift: +1, roll: 1, result: DR", ""),
    ("factors: 10:5, odds: 2:1, shift: 2L, roll: 1, result: EX", 'at 1:1 gives "AR"'),
]


def test_attacks_are_checked(magazine):
    cases = [["table: crt", f"turns: [{{attacks: [{{{attack}}}]}}]"] for attack, _ in ATTACKS]
    for (attack, words), result in zip(ATTACKS, batch(magazine, "replays", cases), strict=True):
        assert [words in one.message for one in result.problems] == [True] * bool(words), attack


FAULTS = [
    ("moves: [{counter: panzer, path: [0404, 0405]}]", "not-there", "not in 0404, but in 0303"),
    ("moves: [{counter: rifles, count: 3, to: 0405}]", "not-there", "only 2"),
    ("losses: [panzer, panzer]", "not-there", "not on the map"),
    ("moves: [{counter: panzr, to: 0405}]", "unknown-name", "panzr"),
    ("moves: [{counter: panzer, to: 0909}]", "off-map", "0909"),
    ("moves: [{counter: panzer}]", "bad-value", "nowhere"),
    ("reduced: panzer", "no-back", "panzer"),
    ("position: [panzer]", "missing-key", "no hex"),
    ("attacks: [{factors: 3:0}]", "bad-value", "3:0"),
    ("attacks: [{table: ctr}]", "unknown-name", "ctr"),
]


def test_a_fault_in_a_turn_is_reported_at_its_line(magazine):
    cases = [["map: river", "turns:", f"  - {turn}"] for turn, _, _ in FAULTS]
    for (turn, code, words), result in zip(FAULTS, batch(magazine, "replays", cases), strict=True):
        found = [(one.code, one.place.line, words in one.message) for one in result.problems]
        assert found == [(code, result.last_line, True)], turn


def test_turns_are_chosen_by_number_or_label(magazine):
    front = replay("{turn: 7, side: german}", "{turn: 7, side: russian}", "label: Night", more=())
    body = "::replay[it]{turn=night}\n\n::replay[it]{turn=7}"
    assert Checked(magazine, front, body).words == "Night German Turn 7 Russian Turn 7"
    Checked(magazine, front, "::replay[it]{turn=1}").only("unknown-turn", "::replay")


def test_a_turn_that_is_never_shown_is_reported(magazine):
    checked = Checked(magazine, replay("label: One", "caption: Lost words"), FIRST)
    hints = [found.hint for found in checked.text.context.report.diagnostics]
    assert "Put ::replay[it]{turn=2} in the text." in hints


def test_a_voice_must_be_one_of_the_replays(magazine):
    checked = Checked(magazine, replay("One", more=(VOICES,)), "::: voice {who=juge}\nSo.\n:::")
    assert '"judge"' in checked.only("unknown-voice", "juge").hint


def test_voices_need_no_replay(magazine):
    body = "\n\n".join(f"::: voice {{who={who}}}\nSo.\n:::" for who in ("Neutral", "Red", "Blue"))
    checked = Checked(magazine, "", body)
    assert checked.words == "Neutral: So. Red: So. Blue: So."
    faces = [checked.markup.index(f"voice {face}") for face in ("italic", "roman", "sans")]
    assert faces == sorted(faces)


def test_showing_one_replay_does_not_excuse_another(magazine):
    front = replay("label: One", "caption: Lost words") + "  gambit: {turns: [One, Two]}\n"
    checked = Checked(magazine, front, f"{FIRST}\n\n::replay[gambit]")
    hints = [found.hint for found in checked.text.context.report.diagnostics]
    assert "Put ::replay[it]{turn=2} in the text." in hints
