"""The ways in which a scenario may be written, and what is said when it is wrong."""

from tests.components.scenarios.support import Checked, batch, scenario


def check(magazine, *lines, body="::scenario[it]", more=""):
    return Checked(magazine, scenario(*lines) + more, body)


UNITS = [
    ("{panzer: 3}", "7 Pz (8-6) × 3 36"),
    ("[3 x panzer]", "7 Pz (8-6) × 3 36"),
    ("[panzer ×3]", "7 Pz (8-6) × 3 36"),
    ("[{panzer: 3}]", "7 Pz (8-6) × 3 36"),
    ("[{Counter: panzer, Count: 3}]", "7 Pz (8-6) × 3 36"),
    ("{panzer: {count: 3, points: 2}}", "7 Pz (8-6) × 3 6"),
    ("panzer", "7 Pz (8-6) 12"),
    ("{0303: [panzer, rifles]}", "7 Pz (8-6) at 0303 12 45 Gd (5-4) at 0303 5 Points 17"),
    ("[{text: Wire, count: 4, note: hidden}]", "4 × Wire (hidden)."),
    ("[3(a), 4(i), Two trucks]", "3(a), 4(i), Two trucks."),
    ("{Rifle squad: 2}", "2 × Rifle squad."),
    ("[{text: Fort, at: any town hex}]", "Fort any town hex."),
]


SHORT_FORMS = [
    ("forces: {german: {panzer: 2}}", "German: 7 Pz (8-6) × 2 24"),
    ("forces: {german: {enters: 2-4, units: Trucks}}", "German, Turns 2–4: Trucks."),
    ("reinforcements: [{side: german, turn: 3 and 5, units: Trucks}]", "Turns 3 and 5"),
    ("date: 1944-06-06", "6 June 1944"),
    ("date: 1944-06-06 06:30", "6 June 1944, 06:30"),
    ("date: 25/12/1941", "25 December 1941"),
    ("date: Summer, 216 BC", "Summer, 216 BC"),
    ("date: 1941-42", "1941-42"),
    ("turns: 6.5", "Game length: 6½ turns."),
    ("turns: [Jun I, Jun II]", "2 turns (Jun I, Jun II)."),
    ("sets_up_first: both", "Set-up is simultaneous."),
    ("victory: {German: Exit., Draw: Neither.}", "German: Exit. Draw: Neither."),
    ("victory: The Germans win (EXC: at night): hold 0503.", "(EXC: at night): hold 0503."),
    ("victory: [{}, Hold out.]", "Victory conditions Hold out."),
    ("balance: None is needed.", "Balance None is needed."),
    ("special_rules: {Fog: It lifts., 4.1: So be it.}", "1. Fog. It lifts. 4.1 So be it."),
    ("special_rules: None.", "Special rules None."),
    ("special_rules: [{number: 7, text: Seven.}, Eight.]", "7. Seven. 8. Eight."),
]


def test_lists_of_units_and_other_short_forms(magazine):
    forms = [(["forces:", f"  - units: {units}"], printed) for units, printed in UNITS]
    forms += [([line], printed) for line, printed in SHORT_FORMS]
    cases = [["title: Dawn", "style: rulebook", *lines] for lines, _ in forms]
    for (lines, printed), result in zip(forms, batch(magazine, "scenarios", cases), strict=True):
        assert not result.problems and printed in result.words, lines


def test_rules_keep_the_authors_numbers_and_colons(magazine):
    typed = check(magazine, "special_rules: |", "  1. One.", "  2. Two.", "  7. Seven.")
    assert "1. One. 2. Two. 7. Seven." in typed.words
    listed = check(magazine, "special_rules:", "  - Weather: snow.", "  - Apply (EXC: the crew)")
    assert "1. Weather: snow. 2. Apply (EXC: the crew)" in listed.words


SHARED = """\
  other: {title: Dusk, rules: [mud, fog]}
rules:
  fog: Fog lifts.
  mud: Mud dries after :rule[fog]{show=number}.
"""


def test_a_shared_rule_takes_its_number_from_each_scenario(magazine):
    body = (
        "A :rule[it/fog], B :rule[other/fog], C :rule[own].\n\n::scenario[it]\n\n::scenario[other]"
    )
    lines = ["rules: [fog, {name: own, text: Mine.}, mud]"]
    words = check(magazine, *lines, body=body, more=SHARED).words
    assert "A Special Rule 1, B Special Rule 2, C Special Rule 2." in words
    assert "1. Fog lifts. 2. Mine. 3. Mud dries after 1." in words
    assert "1. Mud dries after 2. 2. Fog lifts." in words


def test_a_rule_with_two_numbers_must_be_told_which(magazine):
    checked = check(magazine, "rules: [fog]", body="See :rule[fog].\n\n::scenario[it]", more=SHARED)
    assert ":rule[it/fog]" in checked.only("unknown-rule", "See").hint


FAULTS = [
    (["turns: 6", "forces:", "  - side: german", "    enters: [2, 7]"], "late-entry", "turns"),
    (["turns: 2", "forces:", "  - units: [{counter: panzer, enters: 3}]"], "late-entry", ""),
    (["forces:", "  - units:", "    - counter: panzr"], "unknown-name", '"panzer"'),
    (["forces:", "  - units: {panzr: 2}"], "unknown-name", '"panzer"'),
    (["forces:", "  - units: [Panzr]"], "unknown-name", '"panzer"'),
    (["forces:", "  - units: {panzer: many}"], "bad-value", "figures"),
    (["forces:", "  - units: [{count: 2}]"], "bad-value", "counter"),
    (["forces:", "  - formation: Some", "    side: germn"], "unknown-side", '"german"'),
    (["moves_first: russain"], "unknown-side", '"russian"'),
    (["balance:", "  german: More.", "  rusian: Less."], "unknown-side", '"russian"'),
    (
        ["map: river", "forces:", "  - units:", "    - counter: panzer", "      at: 0907"],
        "off-map",
        "0806",
    ),
    (["map: rivr"], "unknown-name", '"river"'),
    (["boards: [4, 2]", "forces: [{units: [{text: Gun, at: 3K5}]}]"], "off-map", "4, 2"),
    (
        ["boards: 4", "playable: A-P", "forces: [{units: [{text: Gun, at: 4AA1}]}]"],
        "off-map",
        "A to P",
    ),
    (["forces:", "  - units: {panzer: 2}", "    points: 25"], "wrong-total", "computed"),
    (["forces: {german: {panzer: 2}}", "points: {german: 20}"], "wrong-total", "computed"),
    (["special_rules:", "  - fgo"], "unknown-name", "rules"),
    (
        ["rules: [{name: fog, text: Thick.}]", "aftermath: See :rule[fogg]."],
        "unknown-rule",
        '"fog"',
    ),
    (["rules:", "  - {name: a, text: A.}", "  - {name: a, text: B.}"], "duplicate-name", ""),
    (["date: 1944-06-31"], "bad-date", "day"),
    (["date: 31 June 1944"], "bad-date", "day"),
    (["date: 3/12/41"], "bad-date", "word"),
    (["turns: 100000"], "bad-value", "6½"),
    (["north: sideways"], "bad-value", "degrees"),
    ([f"boards: [[{', '.join(['Wide name'] * 8)}]]"], "tiny-type", "fewer"),
]


def test_every_fault_is_reported_at_its_line_in_one_run(magazine):
    results = batch(magazine, "scenarios", [["title: Dawn", *lines] for lines, _, _ in FAULTS])
    for (lines, code, hint), result in zip(FAULTS, results, strict=True):
        found = [(one.code, one.place.line, hint in one.hint) for one in result.problems]
        assert found == [(code, result.last_line, True)], lines


def test_a_scenario_cannot_be_shown_within_itself(magazine):
    check(magazine, "aftermath: |", "  ::scenario[it]").only("too-deep", "  ::scenario[it]")
