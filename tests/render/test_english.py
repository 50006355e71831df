"""The words that Hexpress supplies are in the magazine's own English."""

import pytest

from tests.components.scenarios.support import Checked, plain

FRONT = """
data: [{scenario: Retreat, sides: Red v Blue, record: 19-1}]
tables: {t: {type: win-loss}}
charts: {c: {type: win-loss}}
maps: {m: {grid: {to: 0303}, railways: [0101, 0303]}}
"""
BODY = "It :record[Retreat]{show=verdict}.\n\n::table[t]\n\n::chart[c]\n\n::map[m]"
WORDS = {
    "en-US": ("Favors Red", "favors", "favored", "percent", "Railroad", "Zip", "May 29 - June 2"),
    "en-GB": (
        "Favours Red",
        "favours",
        "favoured",
        "per cent",
        "Railway",
        "Postcode",
        "29 May - 2 June",
    ),
}


@pytest.mark.parametrize(("language", "other"), [("en-US", "en-GB"), ("en-GB", "en-US")])
def test_no_word_is_in_the_other(magazine, language, other):
    magazine.settings(f"language: {language}")
    markup = Checked(magazine, FRONT, BODY).markup
    event = "[{name: Open, dates: May 29 - June 2, site: Hall, contact: Ann}]"
    for layout, data in (("calendar", event), ("coupon", "[Game]")):
        markup += Checked(magazine, f"layout: {layout}\ndata: {data}", "").markup
    assert [word for word in WORDS[language] if word not in plain(markup)] == []
    assert [word for word in WORDS[other] if word in plain(markup)] == []
    assert f"{WORDS[language][1]} first side" in markup
