import pytest


@pytest.mark.parametrize(
    ("line", "key", "value"),
    [
        ("", "paper", (612, 792)),
        ("paper: A4", "paper", pytest.approx((595.276, 841.89), abs=0.001)),
        ("paper: 8in x 10.5in", "paper", (576, 756)),
        ("paper: 8 × 10.5 in", "paper", (576, 756)),
        ("gutter: 1pc", "gutter", 12),
        ("gutter: 2.54 cm", "gutter", pytest.approx(72)),
        ("Text Size: 9,5", "text_size", 9.5),
        ("columns: 2 # wide", "columns", 2),
        ("columns: 2 #wide", "columns", 2),
        ("jumps: never", "jumps", False),
        ("language: EN_gb", "language", "en-GB"),
        ("numbering: Roman", "numbering", "roman"),
        ("hyphenation: [Pan-zer-blitz, Tobruk]", "hyphenation", ["Pan-zer-blitz", "Tobruk"]),
        ("types: {R: Review}", "types", {"R": "Review"}),
    ],
)
def test_settings(reader, line, key, value):
    assert (getattr(reader.magazine(f"title: M\n{line}"), key), reader.problems) == (value, [])


@pytest.mark.parametrize(
    ("typed", "sides"), [("0.5in", (36, 36, 36, 36)), ("{top: 1in}", (72, 56, 40.5, 40.5))]
)
def test_margins(reader, typed, sides):
    margins = reader.magazine(f"title: M\nmargins: {typed}").margins
    assert (margins.top, margins.bottom, margins.inside, margins.outside) == sides


STAFF = [("Editor", "A"), ("Art", "B, C")]


@pytest.mark.parametrize(
    ("typed", "staff", "text"),
    [
        (" |\n  One\n\n  Two", [], "p(One)p(Two)"),
        ("\n  Editor: A\n  Art: [B, C]\n  text: One", STAFF, "p(One)"),
        (" {staff: {Editor: A, Art: [B, C]}, text: One}", STAFF, "p(One)"),
        ("\n  - Editor: A\n  - Art: B, C", STAFF, None),
    ],
)
def test_masthead(reader, typed, staff, text):
    masthead = reader.magazine(f"title: M\nmasthead:{typed}").masthead
    assert [(role.plain, names.plain) for role, names in masthead.staff] == staff
    assert (masthead.text and reader.show(masthead.text.nodes), reader.problems) == (text, [])


@pytest.mark.parametrize(
    ("line", "code", "said"),
    [
        ("format: 2\nnew_key: 1", "format", "newer"),
        ("paper: leter", "bad-value", 'Did you mean "letter"?'),
        ("paper: 8 x 10", "bad-value", "points"),
        ("gutter: wide", "bad-value", "a length"),
        ("columns: 5", "bad-value", "from 1 to 4"),
        ("margins: 3in", "page-geometry", "60pt"),
        ("leading: 40pt", "page-geometry", "20 lines"),
        ("text_size: 14", "page-geometry", "overprints"),
        ("current: 1-2", "no-issue", 'Did you mean "1-1"?'),
    ],
)
def test_problems(reader, line, code, said):
    reader.magazine(f"title: M\n{line}")
    assert reader.problems == [f"2 error {code}"]
    assert said in reader.said


GAMES = """\
1776: 1776
FP:G: Firepower: Germany
BB'81: Bulge '81
NO: Normandy
WS&IM: {title: Wooden Ships, aliases: [WSIM], year: 1975}
"""


def test_games(reader):
    reader.write({"issues/games.yaml": GAMES})
    games = reader.issue("").games
    assert (games.codes, reader.problems) == (["1776", "FP:G", "BB'81", "NO", "WS&IM"], [])
    assert games.find("FP:G").title == "Firepower: Germany"
    assert (games.find("wsim").code, games.find("XX")) == ("WS&IM", None)


def test_an_alias_names_one_game(reader):
    reader.write({"issues/games.yaml": "A: One\nB:\n  title: Two\n  aliases: A"})
    assert reader.issue("").games.find("A").title == "One"
    assert reader.problems == ["4 error duplicate-game"]


def test_codes_in_articles_are_checked(reader):
    article = "---\ntitle: T\ngames: WSIM, 1777\ntypes:\n- sc\n- DNN\n---\n"
    reader.write({"issues/games.yaml": GAMES, "issues/1-1/a.md": article})
    read = reader.issue("").articles["issues/1-1/a.md"]
    assert (read.games, read.types) == (["WS&IM", "1777"], ["Sc", "DNN"])
    assert reader.problems == ["3 warning unknown-game", "6 warning unknown-type"]
    assert '"1776"?' in reader.said
    assert '"DN"?' in reader.said
