"""`hexpress corrections`: a built proof is marked, and the sources are read back."""

import json
import random
import re
from pathlib import Path

import pytest
from pikepdf import Name

from tests.support import Magazine, article, prose, run
from tests.tools.corrections.marking import BREAK, Pen

SOURCE = """---
title: The Crossing at Dawn
deck: 'Who holds the bridge, and for how long'
author: Ann Archer
tables:
  losses: {data: losses.csv, caption: Losses of the first day}
---
The Russian player must "hold the line" -- or so we're told... until the *very last turn* of play.
A well-known trick is to leave the the guns in the woods, where **nobody** will look for them.[^a]
His reserves <!-- check this --> arrive from the east
on the third turn, and :smallcaps[never] before it.

## Counting the Cost

- Infantry should dig in at once, and stay there.
- Cavalry may [scout ahead](https://example.org/scout) of the main body.

| Unit | Remarks on its use |
|---|---|
| Guards | Steady under fire |
| Militia | Apt to run away |

::table[losses]

::: sidebar {title="A word of warning"}
Rain turns every road to mud within a single turn.
:::

::: quote
No plan survives contact with the enemy's dice
:::

As the old hands say: No plan survives contact with the enemy's dice, and they are right.

[^a]: Except the designer, who put them there.
"""
LOSSES = 'Side,What was lost\nRussian,Two rifle brigades\nGerman,"Nine tanks, all light ones"\n'


@pytest.fixture(scope="module")
def proof(tmp_path_factory):
    magazine = Magazine(tmp_path_factory.mktemp("proof"))
    magazine.write("losses.csv", LOSSES)
    return magazine.build(magazine.write("dawn.md", SOURCE)).pdf


class Desk:
    def __init__(self, magazine, proof):
        self.magazine, self.pen = magazine, Pen(proof)
        self.file, self.data = (
            magazine.write("dawn.md", SOURCE),
            magazine.write("losses.csv", LOSSES),
        )

    def run(self, *options):
        return run("corrections", self.pen.save(self.magazine.root / "marked.pdf"), *options)

    def listed(self, *options):
        result = self.run("--json", *options)
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout)

    @property
    def text(self):
        return self.file.read_text("utf-8") + self.data.read_text("utf-8")


@pytest.fixture
def desk(magazine, proof, monkeypatch):
    monkeypatch.chdir(magazine.root)
    return Desk(magazine, proof)


@pytest.mark.parametrize(
    ("printed", "new", "typed", "corrected"),
    [
        ("The [Russian] player", "Soviet", "The Russian player", "The Soviet player"),
        ("[T]he Russian", "In short, t", "The Russian", "In short, the Russian"),
        ("must [“hold the line”]", "stand", '"hold the line"', "stand"),
        ("line” [–] or", "—", "-- or", "— or"),
        ("so [we’re] told", "I’m", "we're", "I’m"),
        ("told[…] until", ",", "told...", "told,"),
        ("so we[’]re told", "", "we're", "were"),
        ("Ann [Archer]", "Fletcher", "Archer", "Fletcher"),
        ("the [very] last", "", "*very last", "*last"),
        ("last [turn of] play", "", "last turn* of play", "last* play"),
        ("[the very] last", "its", "the *very last", "its *last"),
        ("the [very last turn] of", "end", "very last turn", "end"),
        ("last turn[] of", "s", "last turn*", "last turns*"),
        ("last turn[] of", ",", "last turn*", "last turn*,"),
        ("where [nobody] will", "", "**nobody** ", ""),
        ("well[-]known", " ", "well-known", "well known"),
        ("the[ ]guns", "-", "the guns", "the-guns"),
        ("leave the [the ]guns", "", "the the", "the"),
        ("the []guns", "heavy", "the guns", "the heavy guns"),
        ("the[] guns", "heavy", "the guns", "the heavy guns"),
        ("the []guns", "heavy ", "the guns", "the heavy guns"),
        ("woods[,] where", "", "woods,", "woods"),
        ("for [them].", "it", "for them", "for it"),
        ("look [for them].", "", "look for them", "look"),
        ("the [east] on", "", "the east\non", "the\non"),
        ("the [east] on", "East", "the east", "the East"),
        ("before it.[]", "Plan for that.", "before it.", "before it. Plan for that."),
        ("[Infantry] should", "", "- Infantry should", "- should"),
        ("dig [in] at", "*in* [8.3] <b>", "dig in", r"dig \*in\* \[8.3\] \<b\>"),
        ("[scout] ahead", "ride", "[scout a", "[ride a"),
        ("Apt to [run away]", "rout | hide", "run away", r"rout \| hide"),
        ("Except the [designer]", "developer", "designer", "developer"),
        ("WORD OF [WARNING]", '"advice"', 'warning"', '\\"advice\\""'),
        ("holds [the] bridge", "Ivan's", "the bridge", "Ivan''s bridge"),
        (
            "the [first] day",
            "first, worst",
            "Losses of the first day",
            '"Losses of the first, worst day"',
        ),
        ("rifle [brigades]", "corps, in all", "Two rifle brigades", '"Two rifle corps, in all"'),
        ("all [light] ones", '3"', "light", '3""'),
        ("say: No plan [survives]", "outlives", "say: No plan survives", "say: No plan outlives"),
    ],
)
def test_a_correction_changes_only_its_words_and_only_once(desk, printed, new, typed, corrected):
    desk.pen.change(printed, new)
    (listed,) = desk.listed("--apply")
    expected = (SOURCE + LOSSES).replace(typed, corrected, 1)
    assert (listed["status"], listed["reason"], desk.text) == ("applied", "", expected)
    (again,) = desk.listed("--apply")
    assert (again["status"], desk.text) == ("already made", expected)


@pytest.mark.parametrize(
    "note",
    ["is this right?", "Please check", "should be Soviet", "italics", "stet", '"Soviet"',
     "Russian -> Soviet", "One\rTwo", "wrong word", "Das stimmt so nicht."],
)  # fmt: skip
def test_a_comment_on_a_strike_out_is_never_pasted_in(desk, note):
    desk.pen.over("The [Russian] player", note=note)
    (listed,) = desk.listed("--apply")
    assert (listed["status"], listed["line"], desk.text) == ("left", 8, SOURCE + LOSSES)
    assert listed["note"] == note.replace("\r", "\n") and "note" in listed["reason"]


def test_every_kind_of_mark_is_listed_and_nothing_changes_unasked(desk):
    pen = desk.pen
    pen.over("[Russian] player", note="Soviet", T="Ann")
    query = pen.over("[trick]", "Highlight", "ruse")
    pen.add(0, "Text", query.Rect, "Keep it", IRT=query, T="Bob")
    pen.over("[third turn]", "Squiggly")
    for subtype, words in (("Text", "[Infantry]"), ("Ink", "[Cavalry]"), ("FreeText", "[Rain]")):
        pen.add(0, subtype, next(pen.lines(*pen.find(words))), "Hm")
    pen.add(0, "Square", [2, 2, 9, 9])
    left, _, _, top = next(pen.lines(*pen.find("pl[a]yer")))
    pen.add(0, "Text", [left, top - 30, left + 12, top], "An icon over three lines")
    found = {(e["kind"], e["line"], e["words"], e["status"], *e["replies"]) for e in desk.listed()}
    assert found == {
        ("replacement", 8, "Russian", "ready"),
        ("highlight", 9, "trick", "left", "Bob: Keep it"),
        ("underline", 11, "third turn", "left"),
        ("note", 8, "player", "left"),
        ("note", 15, "Infantry", "left"),
        ("note", 16, "Cavalry", "left"),
        ("note", 26, "Rain", "left"),
        ("note", None, "", "left"),
    }
    said = desk.run().stdout
    assert f"{Path('issues/1-1/dawn.md')}:8: replacement on page 1 by Ann: ready" in said
    assert "The [Russian → Soviet] player" in said
    assert desk.text == SOURCE + LOSSES


def in_the_standards_order(pen):
    strike = pen.over("[Russian] player", note="Soviet")
    strike.QuadPoints = [strike.QuadPoints[n] for n in (4, 5, 6, 7, 2, 3, 0, 1)]


def with_only_a_rectangle(pen):
    left, bottom, right, top = next(pen.lines(*pen.find("[Russian] player")))
    pen.add(0, "StrikeOut", [right, top, left, bottom], "Soviet")


def with_only_rich_text(pen):
    pen.over(
        "[Russian] player", RC='<?xml version="1.0"?><body><p><span>Sov&#105;et</span></p></body>'
    )


def ungrouped(pen):
    pen.caret("[Russian] player", "Soviet")
    pen.over("[Russian] player")


def turned_cropped_and_stripped(pen):
    pen.replace("[Russian] player", "Soviet")
    pen.pdf.pages[0].Rotate, pen.pdf.pages[0].CropBox = 90, [20, 30, 590, 770]
    del pen.pdf.Root.StructTreeRoot, pen.pdf.Root.Metadata, pen.pdf.docinfo
    pen.pdf.add_blank_page()
    pen.pdf.pages.reverse()


@pytest.mark.parametrize(
    "mark",
    [in_the_standards_order, with_only_a_rectangle, with_only_rich_text, ungrouped,
     turned_cropped_and_stripped],
)  # fmt: skip
def test_a_replacement_is_read_however_it_was_saved(desk, mark):
    mark(desk.pen)
    assert [each["status"] for each in desk.listed("--apply")] == ["applied"]
    assert desk.text == SOURCE.replace("Russian", "Soviet") + LOSSES


def rejected(pen):
    strike = pen.over("[Russian] player")
    pen.add(0, "Text", strike.Rect, "Rejected set by Bob", IRT=strike, State="Rejected")


def answered(pen):
    strike = pen.over("[Russian] player")
    pen.add(0, "Text", strike.Rect, "No, keep it", IRT=strike, RT=Name.R)


def with_a_note_beside(pen):
    pen.add(0, "FreeText", pen.over("[Russian] player").Rect, "Soviet")


def at_odds(pen):
    pen.replace("[Russian] player", "Soviet")
    pen.over("[Russian player] must", note="defender")


@pytest.mark.parametrize(
    ("mark", "reason"),
    [
        (rejected, "rejected"),
        (answered, "replies"),
        (with_a_note_beside, "note beside"),
        (at_odds, "another mark"),
        (lambda pen: pen.over("stay [there. • Cavalry] may"), "end of a paragraph"),
        (lambda pen: pen.replace("THE [COST]", "LOSS"), "capitals"),
        (lambda pen: pen.caret("dig in[] at", "zq"), "could mean"),
        (lambda pen: pen.caret("dig in[] at", "is this right?"), "comment"),
        (lambda pen: pen.over("[Rain turns every road to mud within a single turn.]"), "markup"),
    ],
)
def test_a_mark_in_doubt_is_left_with_its_reason(desk, mark, reason):
    mark(desk.pen)
    listed = desk.listed("--apply")
    assert {each["status"] for each in listed} == {"left"} and desk.text == SOURCE + LOSSES
    assert any(reason in each["reason"] for each in listed)


def test_words_are_found_in_an_edited_source_unless_they_were_edited_themselves(desk):
    desk.pen.replace("[Russian] player", "Soviet")
    desk.pen.replace("the [woods],", "marsh")
    desk.pen.over("should [dig] in")
    desk.pen.replace("say: No plan [survives]", "outlives")
    edited = SOURCE.replace("The Russian player must", "A new start.\n\nThe Russian\nplayer must")
    edited = edited.replace("woods", "trees").replace("should dig", "may well dig")
    edited = edited.replace("say: No plan survives", "say: No plan endures")
    desk.file.write_text(edited, "utf-8")
    found = {each["words"]: (each["status"], each["line"]) for each in desk.listed("--apply")}
    assert found == {
        "Russian": ("applied", 10),
        "woods": ("left", 12),
        "dig": ("left", 18),
        "survives": ("left", 36),  # and the pull quote, which still has it, is not taken for it
    }
    assert desk.text == edited.replace("Russian", "Soviet") + LOSSES


def test_words_that_are_now_in_two_places_are_left(desk):
    desk.pen.replace("[Russian] player", "Soviet")
    desk.magazine.write("copy.md", SOURCE)
    (listed,) = desk.listed("--apply")
    assert "copy.md:8" in listed["reason"] and desk.text == SOURCE + LOSSES
    assert desk.listed("--apply", desk.file)[0]["status"] == "applied"


@pytest.mark.parametrize(
    ("encoding", "line_end"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r")]
)
def test_a_file_keeps_its_encoding_and_line_ends(desk, encoding, line_end):
    text = SOURCE.replace("Archer", "Müller").replace("\n", line_end)
    desk.file.write_bytes(text.encode(encoding))
    desk.pen.replace("[east on] the", "Ruhr’s end on")
    desk.pen.replace("[Russian] player", "Łódź")
    statuses = [each["status"] for each in desk.listed("--apply")]
    text = text.replace(f"east{line_end}on", "Ruhr’s end on")
    text = text if encoding == "cp1252" else text.replace("Russian", "Łódź")
    assert desk.file.read_bytes() == text.encode(encoding)
    assert statuses == ["left" if encoding == "cp1252" else "applied", "applied"]


def test_all_files_change_or_none(desk, monkeypatch):
    desk.pen.replace("[Russian] player", "Soviet")
    desk.pen.replace("rifle [brigades]", "corps")
    replace = Path.replace

    def failing(path, target):
        if "new" in path.parts and path.suffix == ".csv":
            raise PermissionError(13, "It is open in Excel")
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", failing)
    result = desk.run("--apply")
    assert result.exit_code == 1 and "open in Excel" in result.stderr
    assert desk.text == SOURCE + LOSSES


def test_the_issue_is_chosen_by_its_words(desk):
    desk.magazine.write("../2-1/later.md", article("Later", prose(200)))
    desk.pen.over("[Russian] player")
    assert desk.listed()[0]["file"] == "issues/1-1/dawn.md"


@pytest.mark.parametrize(
    ("content", "message"), [(b"Words", "is not a PDF"), (b"%PDF-1.7\nnothing", "is damaged")]
)
def test_a_bad_file_is_refused(magazine, content, message):
    result = run("corrections", magazine.write("marked.pdf", content))
    assert result.exit_code == 1 and message in result.stderr


def test_twenty_seeded_corrections_on_a_proof_are_exactly_those_made(magazine, monkeypatch):
    """The body's words are numbered alike in the source and the proof, which gives the answer."""
    chance = random.Random(7)
    body = re.sub(
        r"(?<= )([a-z]+ [a-z]+)(?= )",
        lambda two: chance.choice([*[two[0]] * 19, f"*{two[0]}*"]),
        prose(1500, 3),
    )
    file = magazine.write("long.md", source := article("Long", body))
    pen = Pen(magazine.build(file, purpose="proof").pdf)
    typed = list(re.compile(r"[A-Za-z]+").finditer(source, source.index(body)))
    printed, letters = [], rf"[A-Za-z]+(?:{BREAK}[A-Za-z]+)*"
    for page, text in enumerate(pen.texts):
        for word in re.finditer(letters, text):
            wanted = typed[len(printed)][0] if len(printed) < len(typed) else None
            if word[0].replace(BREAK, "") == wanted:
                printed.append((page, *word.span()))
    assert len(printed) == len(typed)

    def between(n):
        return source[typed[n].end() : typed[n + 1].start()]

    def height(page, at):
        return pen.pages[page].get_charbox(at)[1]

    pairs = [n for n in range(5, len(typed) - 5) if printed[n][0] == printed[n + 1][0]]
    spaced = [n for n in pairs if between(n - 1) == between(n) == between(n + 1) == " "]
    kinds = {
        "column": [
            n
            for n in pairs
            if between(n) == " "
            and height(printed[n][0], printed[n + 1][2] - 1) > height(*printed[n][:2]) + 99
        ][:2],
        "hyphen": [n for n in spaced if BREAK in pen.texts[printed[n][0]][slice(*printed[n][1:])]][
            :4
        ],
        "emphasis": [n for n in pairs if (between(n), between(n + 1)) == ("* ", " ")][:4],
        "plain": chance.sample(spaced, 40),
    }
    chosen = {}
    for kind, places in kinds.items():
        for n in places:
            if len(chosen) < 20 and all(abs(n - other) > 2 for other in chosen):
                chosen[n] = kind
    assert len(chosen) == 20 and set(chosen.values()) == set(kinds)

    expected, lines = source, []
    for count, (n, kind) in enumerate(sorted(chosen.items(), reverse=True)):
        (page, start, end), (first, last), new = printed[n], typed[n].span(), f"zebra{count}"
        if kind != "plain":
            pen.replace((page, start, printed[n + 1][2]), new)
            last, new = typed[n + 1].end(), new + "*" * (kind == "emphasis")
        elif count % 3 == 0:
            pen.caret((page, end, end), new := f" {new}")
            first = last
        elif count % 3 == 1:
            pen.over((page, start, end), note=new)
        else:
            pen.over((page, start, end))
            last, new = last + 1, ""
        expected = expected[:first] + new + expected[last:]
        lines.insert(0, source.count("\n", 0, first) + 1)
    marked = pen.save(magazine.root / "marked.pdf")
    monkeypatch.chdir(magazine.root)
    for status in ("applied", "already made"):
        listed = json.loads(run("corrections", marked, "--apply", "--json").stdout)
        assert [(each["status"], each["line"]) for each in listed] == [(status, n) for n in lines]
        assert file.read_text("utf-8") == expected


@pytest.mark.parametrize("covers", ["the cap", "the rest and the next word"])
def test_a_mark_on_the_word_with_a_drop_cap_is_left(magazine, monkeypatch, covers):
    source = article("Long", "Tactical airpower " + prose(300), "layout: feature")
    pen = Pen(magazine.build(file := magazine.write("long.md", source)).pdf)
    cap, word = (next(pen.lines(*pen.find(each))) for each in ("[Tactical]", "[airpower]"))
    pen.add(0, "StrikeOut", cap if covers == "the cap" else [cap[2] + 2, *word[1:]], "P")
    monkeypatch.chdir(magazine.root)
    assert "drop cap" in run("corrections", pen.save(magazine.root / "m.pdf"), "--apply").stdout
    assert file.read_text("utf-8") == source
