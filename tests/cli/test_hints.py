"""What hints offer, and where they point."""

import json
import re

import pytest

from pipeline.components.maps import model as hexmap
from pipeline.components.replays import model as replay
from pipeline.components.scenarios import model as scenario
from pipeline.components.tables.model import table
from tests.support import CHECKOUT, article, picture, run

DOCS = CHECKOUT / "docs"


def problems(path):
    return json.loads(run("check", path, "--json").stdout)


def hints(magazine, code="missing-file"):
    return [found["hint"] for found in problems(magazine.folder) if found["code"] == code]


@pytest.mark.parametrize("order", [("salt.md", "malt.md"), ("malt.md", "salt.md")])
def test_a_renamed_article_is_offered_and_not_one_in_the_order(magazine, order):
    magazine.write("malt.md", article("Malt", "See :ref[salt-road.md]."))
    magazine.write("salt.png", picture())
    magazine.order(*order)
    assert "Did you mean" not in hints(magazine)[0]
    magazine.write("salt-road.md", article("Salt"))
    assert hints(magazine) == ['Did you mean "salt-road.md"?']


def test_a_key_that_points_into_the_order_is_offered_what_is_in_it(magazine):
    for name in ("malt.md", "front.md", "malty.md"):
        magazine.write(name, article("Words", "Words."))
    magazine.order("{file: front.md, backs: maltt.md}", "malt.md")
    assert hints(magazine) == ['Did you mean "malt.md"?']


def test_a_renamed_picture_or_spreadsheet_is_offered_only_an_unused_one(magazine):
    front = "tables: {t: {data: salt.csv}}"
    magazine.write("salt.md", article("Salt", "![A](salt.png)\n\n![B](salt2.png)", front))
    magazine.write("salt2.png", picture())
    magazine.order("salt.md")
    assert [hint for hint in hints(magazine) if "Did you mean" in hint] == []
    magazine.write("salt-pan.jpg", picture(kind="JPEG"))
    magazine.write("salt-93.csv", "a,b\n1,2\n")
    assert hints(magazine) == ['Did you mean "salt-93.csv"?', 'Did you mean "salt-pan.jpg"?']


@pytest.mark.parametrize(
    ("file", "line"),
    [
        ("furniture/running-head.html", '<img src="logo.png" alt="">'),
        ("furniture/running-head.html", "<img alt='' src='../art/{{ side }}.png'>"),
        ("furniture/running-head.html", '{% set logo = "my logo.png" %}<img src="{{ logo }}">'),
        ("styles/house.css", "p { background: url(logo.png) }"),
    ],
)
def test_a_picture_that_a_template_lacks_is_reported_there(magazine, file, line):
    magazine.write(f"../../templates/{file}", f"\n\n{line}\n")
    magazine.write("a.md", article("A", "Words."))
    magazine.order("a.md")
    found = magazine.build().only("not-painted")
    assert str(found.place) == f"templates/{file}:3"
    assert "holds issues/" in found.hint


@pytest.mark.parametrize(
    ("model", "page"),
    [
        *((model, "maps") for model in (hexmap.HexMap, hexmap.grid.GridKeys)),
        *((model, "replays") for model in (replay.Turn, replay.Attack, replay.Move)),
        (scenario.Scenario, "scenarios"),
        (table.Table, "tables"),
    ],
)
def test_keys_are_named_as_the_manual_names_them(model, page):
    manual = (DOCS / f"{page}.md").read_text("utf-8")
    names = model.key_names().values()
    assert [name for name in names if not re.search(rf"`{name}[`:]|\b{name}: ", manual)] == []


def test_a_hint_offers_the_names_of_the_manual(magazine):
    front = """
    maps: {m: {grid: {from: 0101, to: 0403, zzz: 1}}}
    scenarios: {s: {title: Ford, zzz: 1}, t: {title: Ford, locaton: Here}}
    """
    magazine.write("a.md", article("A", front=front))
    offered = set(re.findall(r"\w+", " ".join(hints(magazine, "unknown-key"))))
    assert {"from", "place", "boards"} <= offered
    assert not {"first", "location", "layout"} & offered


@pytest.mark.parametrize(
    ("front", "shared", "severity"),
    [
        ("counters: {a: {symbol: tnak}}", "", "error"),
        ("counters: units.csv", "", "error"),
        ("", "counters: {a: {symbol: tnak}}", "error"),
        ("sheets: {s: {counters: [tnak]}}", "", "error"),
        (
            "maps: {m: {grid: {from: 0101, to: 0202}, terrain: {a: {hexes: 0101, like: tnak}}}}",
            "",
            "warning",
        ),
        ("scenarios: {s: {title: Ford, map: tnak}}", "", "warning"),
        ("charts: {c: {type: bar, table: tnak}}", "", "warning"),
        ("replays: {r: {map: tnak, turns: [{label: One}]}}", "", "warning"),
    ],
)
def test_check_finds_the_faults_of_what_is_not_shown(magazine, front, shared, severity):
    magazine.settings(shared)
    magazine.write("units.csv", "counter,symbol\na,tnak\n")
    path = magazine.write("a.md", article("A", "Words.", front))
    assert [found["severity"] for found in problems(path) if "tnak" in found["message"]] == [
        severity
    ]
    if severity == "error":
        assert "tnak" in run("counters", path).stderr


@pytest.mark.parametrize(
    ("items", "lost"),
    [
        ("- A lamp\n- 2 ropes\n- Some bread", 0),
        ("- 1 lamp\n- 2 long ropes\n- 12 men", 0),
        ("+ A lamp\n+ 2 ropes", 0),
        ("- Kit\n  - 2 ropes\n  - A lamp", 0),
        ("- 1 for woods\n- 2 in towns", 2),
        ("- 1 woods\n- 2 town", 2),
        ("- Modifiers\n  - 1 if wet", 1),
    ],
)
def test_a_bullet_is_taken_for_a_sign_only_in_a_list_of_modifiers(magazine, items, lost):
    magazine.write("a.md", article("A", items))
    assert len(hints(magazine, "lost-sign")) == lost
