import pytest

from pipeline.support.diagnostics import Place


def texts(rows):
    return [[cell.text for cell in row] for row in rows]


def test_front_matter(reader):
    front = "title: The *Bridge*\nShort-Title: B\npart: 02\ndrop cap: no\ngames: A, B\ndeck:"
    article = reader.article(front)
    assert (article.file, article.stem, reader.problems) == ("a.md", "a", [])
    assert (article.title.plain, reader.show(article.title.nodes)) == (
        "The Bridge",
        "The em(Bridge)",
    )
    assert (article.part.text, article.drop_cap, article.deck) == ("02", False, None)
    assert article.games == ["A", "B"]
    assert article.place_of("short_title") == Place("a.md", 3)


def test_prose_knows_its_lines(reader):
    article = reader.article("title: One\n  :game[A]\ndeck: >\n  Two\n  :game[B]")
    assert [prose.nodes[-1].line for prose in (article.title, article.deck)] == [3, 6]


@pytest.mark.parametrize(
    ("line", "authors"),
    [
        ("author: A. Smith, Jr.", [("A. Smith, Jr.", None)]),
        ("authors: [A, {name: B, role: maps}]", [("A", None), ("B", "maps")]),
    ],
)
def test_authors(reader, line, authors):
    found = reader.article(f"title: T\n{line}").authors
    assert [(author.name.text, author.role and author.role.text) for author in found] == authors


@pytest.mark.parametrize(
    ("art", "caption"), [("m.png", None), ("Map", "C"), ("{image: m.png, caption: D}", "D")]
)
def test_art(reader, art, caption):
    reader.write({"m.png": ""})
    figures = "figures:\n  Map: {src: m.png, caption: C, span: Full Width, at: top}"
    article = reader.article(f"title: T\nart: {art}\n{figures}")
    assert (article.art.file.file, reader.problems) == ("m.png", [])
    assert (article.art.caption and article.art.caption.text) == caption
    assert (article.figures["Map"].span, article.figures["Map"].at) == ("full-width", "top")


def table(reader, *lines):
    """The first of the lines is line 5."""
    return reader.article("\n    ".join(["title: T\ntables:\n  t:", *lines])).tables.get("t")


@pytest.mark.parametrize(
    "lines",
    [
        ("columns: [A, B]", "rows:", "  - [3:1, '1,200']", "  - [0145]"),
        ("columns: A | B", "rows: |", "  3:1 | 1,200", "  0145"),
        ("columns: A, B", "rows:", "  - 3:1 | 1,200", "  - 0145"),
        ("rows: |", "  | A | B |", "  |---|---|", "  | 3:1 | 1,200 |", "  | 0145 | |"),
        ("columns: [A, B]", "rows: |", "  3:1\t1,200", "  0145"),
    ],
)
def test_table_forms(reader, lines):
    found = table(reader, *lines)
    assert texts([found.columns, *found.rows]) == [["A", "B"], ["3:1", "1,200"], ["0145", ""]]
    assert [row[0].place.line for row in found.rows] == [len(lines) + 3, len(lines) + 4]
    assert reader.problems == []


def test_table_notes_and_key(reader):
    found = table(
        reader, "rows: a", "note: In snow", "key:", "  NO: None", "  *: Twice", "  1:2: Low"
    )
    assert texts([found.notes]) == [["In snow"]]
    assert texts(found.key) == [["NO", "None"], ["*", "Twice"], ["1:2", "Low"]]


@pytest.mark.parametrize(
    ("lines", "problem"),
    [
        (("columns: [A, B, C]", "rows:", "- [Armor, 1,200, 32]"), "7 error table-cells"),
        (("rows:", "- [Armor, 1,200]"), "6 error table-cells"),
        (("rows: [[Armor, 1,200]]",), "5 error table-cells"),
        (("columns: [A]", "rows:", "- [a, b]"), "7 error table-cells"),
        (("columns: [A]", "rows: |", "  a | b"), "7 warning table-cells"),
        (("caption: C",), "5 error missing-key"),
        (("rows: a", "span: 5"), "6 error bad-value"),
    ],
)
def test_table_problems(reader, lines, problem):
    table(reader, *lines)
    assert reader.problems == [problem]


def test_things_with_errors_are_unread(reader):
    article = reader.article("title: T\nart: map\nfigures: {map: gone.png}\ncharts: {odds: {}}")
    assert (article.figures, article.unread) == ({}, {"map", "odds"})
    assert reader.problems == ["4 error missing-file", "5 error missing-key"]
