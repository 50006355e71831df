"""House rules: what each finds, and how a magazine tunes it."""

import json

import pytest

from pipeline.source.house_rules import GRADED, HouseRules
from pipeline.source.inspection import RULES
from tests.support import article, picture, run

PHOTO = '![A bridge](a.jpg){credit="A. Name"}'
CARD = "scenarios:\n  s: {title: S, picture: a.jpg}"
TINY = "counters:\n  c: {symbol: armor, id: '1234', factors: 1-1, size: 5mm}"
# The rule as it is typed, front matter, body, and the line of the breach. The body starts on 6.
BREACHES = [
    ("photo_caption: {}", "", '![](a.jpg){alt=A credit="A. Name"}', 6),
    ("photo_caption: {}", "figures: {a: {file: a.jpg, alt: A, credit: B}}", "::figure[a]", 3),
    ("photo_credit: {}", "", "Words.\n\n::: sidebar\n![A bridge](a.jpg)\n:::", 9),
    ("photo_credit: {}", "", "::: gallery[Both]\n![A](a.jpg)\n![B](a.png)\n:::", 7),
    ("photo_credit: {}", "art: {file: a.jpg, alt: A}", "Words.", 3),
    ("photo_credit: {}\n  photographs: png, jpeg", "", "![A bridge](a.png)", 6),
    ("min_photo_width: {{limit: 901, level: {}}}", "", PHOTO, 6),
    ("skipped_subhead: {}", "", "## One\n\na\n\n#### Two\n\nb\n\n## Three\n\nc", 10),
    ("front_matter: {{keys: [author, deck], level: {}}}", "author: A", "Words.", 2),
    ("required: {{keys: deck, level: {}}}", "deck:", "Words.", 3),
    ("min_words: {{limit: 4, level: {}}}", "", "One *two* three.", 2),
    ("max_words: {{limit: 3, level: {}}}", "", "One two[^a] three.\n\n[^a]: Four.", 2),
    ("max_title_words: {{limit: 1, level: {}}}", "", "Words.", 2),
    ("max_deck_words: {{limit: 2, level: {}}}", "deck: One two three", "Words.", 3),
    ("max_caption_words: {{limit: 1, level: {}}}", "", PHOTO, 6),
    (
        "max_caption_words: {{limit: 1, level: {}}}",
        "tables: {t: {rows: a, caption: B c}}",
        "::table[t]",
        3,
    ),
    ("spellings: {{words: {{armour: armor}}, level: {}}}", "", "Send the\nheavy\nArmour.", 8),
    ("spellings: {{words: {{nato: NATO}}, level: {}}}", "deck: A nato game", "NATO.", 3),
    ("unknown_game: {}", "games: [RX]", "Words.", 3),
    ("unknown_type: {}", "types: [Z]", "Words.", 3),
    ("never_shown: {}", "tables: {t: {rows: a}}", "Words.", 3),
    ("no_description: {}", "", "![](a.png)", 6),
    ("dead_link: {}", "", "[Here](#nowhere)", 6),
    ("lost_sign: {}", "", "- 1 for woods", 6),
    ("file_case: {}", "", "![A map](A.png)", 6),
    ("tiny_type: {}", TINY, "::counter[c]", 4),
]


@pytest.fixture
def check(magazine):
    magazine.write("a.jpg", picture(kind="JPEG"))
    magazine.write("a.png", picture())
    magazine.write("../games.yaml", "RC: Armour Crossing")

    def checked(rules, front="", body="Words.", *options, path="a.md"):
        magazine.settings(f"house_rules:\n  {rules}")
        magazine.write("a.md", article("The Title", body, front))
        result = run("check", magazine.folder / path, "--json", *options)
        found = [(d["severity"], d["code"], d["line"]) for d in json.loads(result.stdout)]
        assert result.exit_code == any(severity == "error" for severity, *_ in found)
        return found

    return checked


def rule_of(typed):
    return typed.partition(":")[0].replace("required", "front_matter")


@pytest.mark.parametrize(("rule", "front", "body", "line"), BREACHES)
def test_each_rule_can_be_an_error_or_off(check, rule, front, body, line):
    code = rule_of(rule).replace("_", "-")
    assert check(rule.format("error"), front, body) == [("error", code, line)]
    assert check(rule.format("off"), front, body, "--strict") == []


def test_every_key_is_a_rule_that_is_tried():
    rules = set(HouseRules.yaml_keys()) - {"photographs", "unlisted_article"}
    assert rules == {*RULES, *GRADED} == {rule_of(typed) for typed, *_ in BREACHES}


@pytest.mark.parametrize(
    ("rule", "front", "body"),
    [
        ("min_photo_width: 900", "", PHOTO),
        ("photo_credit: error", "", "![A map](a.png)"),
        ("photo_caption: error", "art: {file: a.jpg, alt: A, credit: B}", "Words."),
        ("max_words: 3\n  min_words: 3", "", "One *two* three. <!-- Not four. -->"),
        ("photo_caption: error", "authors: [{name: A, photo: {file: a.jpg, credit: B}}]", "Words."),
        (
            "photo_caption: error\n  photo_credit: error",
            "figures: {a: a.jpg}",
            "::: gallery[Both]{credit=B}\n![](a.jpg)\n\n::figure[a]\n:::",
        ),
        ("max_words: off", "", "Words."),
        ("required: author, deck\n  min_words: 99", "layout: department", "Words."),
        ("required: author, deck", "authors: [A]\ndeck: D", "Words."),
        ("spellings: {armour: armor}", "", "Armoured :game[RC] `armour`\n\n> Armour"),
    ],
)
def test_what_keeps_the_rules(check, rule, front, body):
    assert check(rule, front, body) == []


def test_a_value_alone_is_a_warning(check):
    rules = "max_words: 1\n  required: [deck]\n  spellings:\n    isn't: is not"
    assert check(rules, body="It isn't.") == [
        ("warning", "front-matter", 2),
        ("warning", "max-words", 2),
        ("warning", "spellings", 6),
    ]


def test_pictures_deep_in_the_front_matter_are_found(check):
    codes = [code for _, code, _ in check("no_description: off", CARD, "::scenario[s]")]
    assert codes == ["photo-caption", "photo-credit"]


def test_an_article_left_out_of_the_running_order(check, magazine):
    magazine.write("b.md", article("B", "Words."))
    magazine.write("README.md", "Notes for the editor.")
    magazine.order("a.md")
    assert check("", path="") == [("warning", "unlisted-article", 1)]
    assert check("unlisted_article: off", path="") == []
    magazine.order("a.md", more="fillers: [b.md]")
    assert check("", path="") == []


def test_a_build_obeys_only_the_rules_that_are_written_down(check, magazine):
    body = "![A bridge](a.jpg)"
    assert check("", body=body) == [("warning", "photo-credit", 6)]
    assert magazine.print(body).codes == []
    magazine.settings("house_rules: {photo_credit: error}")
    refused = magazine.print(body)
    assert (refused.edition, refused.codes) == (None, ["photo-credit"])


def test_no_rule_excuses_what_would_print_wrongly(check):
    assert check("unknown_game: off", body=":game[RX]") == [("error", "unknown-game", 6)]


@pytest.mark.parametrize(
    ("rules", "said"),
    [
        ("photo_credits: off", 'Did you mean "photo_credit"?'),
        ("photo_credit: eror", 'Did you mean "error"?'),
        ("max_words: error", "{limit: ..., level: error}"),
        ("max_words: {level: error}", '"limit" is needed'),
        ("max_words: {limt: 5}", 'Did you mean "limit"?'),
        ("max_words: many", "whole number"),
        ("required: [autor]", 'Did you mean "author"?'),
        ("spellings: armor", "armour: armor"),
    ],
)
def test_a_rule_that_cannot_be_read(reader, rules, said):
    reader.magazine(f"title: M\nhouse_rules:\n  {rules}")
    assert reader.problems and all(problem.startswith("3 error") for problem in reader.problems)
    assert said in reader.said
