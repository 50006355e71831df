import pytest

TEXT = [
    *("3:1", "0145", "13.50", "+1", "NO", "1E5", "null", "~", "1944-06-31", "@home", "% lost"),
    *("Contest #116", "Contest # 116", "#1 Fan", "G.I.: Anvil of Victory", "Supply:", "? Why"),
    *("'44", "'44 and '45", "*Panzer* Leader", "*Panzer", "[8.3] Supply", "[8.3]", "{SAN: 3}"),
    *(">6", "> 6", "| x", "&c and more", "!Attack now", '"Hold" the Line', "- so", "a\\*b"),
    *("on Board 4: {SAN: 3}", "Take Exit #1. By 0800", "`code`", '"Contest" #116', "Guns, Germs"),
]


@pytest.mark.parametrize("text", TEXT)
def test_a_value_is_the_text_typed(reader, text):
    article = reader.article(f"title: {text}\ndeck: D")
    assert (article.title.text, article.deck.text, reader.problems) == (text, "D", [])


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ('title: "A: #b" # c', "A: #b"),
        ("title: 'It''s'", "It’s"),
        ('title: "caf\\u00e9 \\"x\\""', "café “x”"),
        ('title: "75\\* gun"', "75* gun"),
        ("title: A  # a comment", "A"),
        ("title: A  #comment", "A"),
        ("title: A  # 2 words", "A"),
        ("title: #1\n  Fan", "#1 Fan"),
        ("# a comment\ntitle: A\n  # another\n  B", "A B"),
        ("title: One\n  and EXC: two", "One and EXC: two"),
        ('title: "One\n  two"', "One two"),
        ("title:\n  One: two", "One: two"),
        ("title: >-\n  One # 1\n  two", "One # 1 two"),
        ("title: |\n\tOne\n\ttwo", "One two"),
        ("Title :\tA\t", "A"),
        ("title:\xa0A", "A"),
        ("title:A", "A"),
        ("title: &c\n  and more", "&c and more"),
        ("title: A\nauthor: &unused\n  name: B", "A"),
        ("  title: A\n  deck: B", "A"),
        ("title: !!str 1", "1"),
        ("deck: &d A\ntitle: *d", "A"),
        ('{"title":"A",\n"deck": "B"}', "A"),
        ("title: 1776. It was", "1776. It was"),
    ],
)
def test_yaml_forms(reader, typed, text):
    assert (reader.article(typed).title.plain, reader.problems) == (text, [])


@pytest.mark.parametrize(
    "note", ["Rules apply (EXC: the crew)", "Special: a: b", "*Snow* only", "[8.3] applies", ">6"]
)
def test_a_list_item_is_the_text_typed(reader, note):
    article = reader.article(f"title: T\ntables:\n  t:\n    rows: a\n    notes:\n    - {note}")
    assert ([found.text for found in article.tables["t"].notes], reader.problems) == ([note], [])


@pytest.mark.parametrize("indent", ["\t", "\xa0\xa0", "  "])
def test_indentation(reader, indent):
    author = reader.article(f"title: T\nauthor:\n{indent}name: A\n{indent}role: B").authors[0]
    assert (author.name.text, author.role.text, reader.problems) == ("A", "B", [])


def test_cells_between_brackets_are_the_text_typed(reader):
    cells = ["1:2", ">6", "*", "'44", "'45", "#1", "", "-", "?", ":game[RC]", "a: b", '5"', "&c"]
    article = reader.article(f"title: T\ntables:\n  t:\n    rows:\n      - [{', '.join(cells)}]")
    assert ([cell.text for cell in article.tables["t"].rows[0]], reader.problems) == (cells, [])


def test_merge_keys(reader):
    reader.write({"a.png": ""})
    front = "title: T\nfigures:\n  a: &a {file: a.png, credit: X}\n  b: {<<: *a, credit: Y}"
    figure = reader.article(front).figures["b"]
    assert (figure.file.file, figure.credit.text) == ("a.png", "Y")


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))


@pytest.mark.parametrize(
    ("front", "problems", "said"),
    [
        ("title: The # of Turns", ["2 warning yaml-comment"], "# starts a comment"),
        ("title: All\n  the # of Turns", ["2 warning yaml-comment"], '"# of Turns"'),
        ("title: T\nauthor: {name: Guns, Germs}", ["3 error yaml-comma"], '"Guns, Germs"'),
        ("title: A\ndeck: D\ntitle: B", ["4 error duplicate-key"], "lines 2 and 4"),
        ("title: A\nTitle: B", ["3 error duplicate-key"], "lines 2 and 3"),
        ("title: T\nauthor: A\nauthors: [B]", ["4 error duplicate-key"], "lines 3 and 4"),
        ("title: T\nauthr: A", ["3 error unknown-key"], 'Did you mean "author"?'),
        ("title: T\n  deck: D", ["3 error yaml-indent"], '"key: |"'),
        ("title: T\n\tdeck: D", ["3 error yaml-indent"], "a tab"),
        ("title:\n  - a\n  - b", ["3 error bad-value"], "must be text"),
        ("title:", ["2 error missing-key"], '"title" is needed'),
        ("title: [8.3 Supply", ["2 error yaml-syntax"], '"[8.3 Supply"'),
        ("title: T\ndeck: D\nstray words\nweb: yes", ["4 error yaml-syntax"], "key: value"),
        ("title: T\ndeck: &a [*a]", ["3 error yaml-alias"], "repeats itself"),
        ("title: T\ndeck: " + "[" * 1000 + "]" * 1000, ["3 error too-deep"], "nest"),
        ("title: T\ndeck:\n" + "- " * 1000 + "a", ["4 error too-deep"], "nest"),
        (BOMB, ["17 error yaml-aliases"], "aliases"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_problems(reader, front, problems, said):
    reader.article(front)
    assert reader.problems == problems
    assert said in reader.said


def test_one_run_finds_every_problem(reader):
    front = "title: T\nauthors:\n    - A\n  - B\ncolumns: 9\ngames: [A\nstatus: redy\ndek: D"
    assert reader.article(front, "![a](gone.png)").title.text == "T"
    assert [problem.split()[0] for problem in reader.problems] == ["5", "6", "7", "8", "9", "11"]
