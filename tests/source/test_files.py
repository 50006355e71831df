import os

import pytest

CLEAN = "---\ntitle: Café “Köln”\n---\nOne\ntwo\n\nThree\n"


@pytest.mark.parametrize(
    "content",
    [
        *(CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")),
        *(CLEAN.encode(name) for name in ("utf-32", "cp1252")),
        *(CLEAN.replace("\n", end) for end in ("\r\n", "\r", "\t\n", "\r\r\n")),
        CLEAN.replace("\n---", "\n..."),
        CLEAN.replace("title", "TITLE"),
        CLEAN.replace("é", "e\u0301"),
        CLEAN + "\x1a",
    ],
)
def test_however_it_was_saved(reader, content):
    article = reader.file(content)
    assert (article.title.plain, reader.problems) == ("Café “Köln”", [])
    assert reader.show(article.body) == "p(One two)p(Three)"
    assert [node.line for node in article.body] == [4, 7]


def test_blank_lines_before_the_front_matter_count(reader):
    article = reader.file("\n \n" + CLEAN)
    assert (article.title.place.line, article.body[0].line, reader.problems) == (4, 6, [])


def test_mixed_encodings(reader):
    reader.file(CLEAN.encode() + b"\n\x93Four\x94")
    assert reader.problems == ["9 warning mixed-encoding"]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16-le"])
@pytest.mark.parametrize(
    "title",
    ["€5", "ASL™", "½,¼,¾", "Jäger", "It’s £9", "Brandsø", "Škoda", "ÉTÉ", "Münora, Orléva", "Go"],
)
def test_a_short_file_is_not_taken_for_another_encoding(reader, encoding, title):
    article = reader.file(f"---\ntitle: {title}\n---\n".encode(encoding))
    assert (article.title.plain, reader.problems) == (title, [])


def test_mac_roman_is_read_or_queried(reader):
    assert reader.file("---\rtitle: Genève\r---\r".encode("mac_roman")).title.plain == "Genève"
    article = reader.file("---\rtitle: Münora, Orléva\r---\r".encode("mac_roman"))
    assert article.title.plain == "Münora, Orléva"
    assert reader.problems == ["2 warning unclear-encoding"] and "Münora" in reader.said


@pytest.mark.parametrize(
    ("content", "problems"),
    [
        (b"PK\x03\x04word", ["1 error not-text"]),
        (bytes(range(256)), ["1 error not-text"]),
        (CLEAN + "a\0b", ["8 error control-character"]),
        ("", ["1 error front-matter"]),
        ("Words\n\n![a](gone.png)", ["1 error front-matter", "3 error missing-file"]),
        ("---\ntitle: T\n\nText\n\n:::", ["1 error front-matter", "6 error stray-container-end"]),
        ("---\nJust words\n---\n", ["2 error bad-value"]),
        ("x" * 4_000_001, ["1 error too-large"]),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_unreadable_articles(reader, content, problems):
    reader.file(content)
    assert reader.problems == problems


@pytest.mark.parametrize(
    ("name", "file", "problems"),
    [
        ("art/my map.png", "art/my map.png", []),
        ("./art/../art/my%20map.png", "art/my map.png", []),
        ("Köln.png", "Ko\u0308ln.png", []),
        ("Map #2.png", "Map #2.png", []),
        ("new.png #the map", "new.png", []),
        ("ART/My Map.PNG", "art/my map.png", ["3 warning file-case"]),
        ("art\\my map.png", "art/my map.png", ["3 warning file-backslash"]),
        ('"art\\tank.png"', "art/tank.png", ["3 warning file-backslash"]),
        ("art/my mop.png", None, ["3 error missing-file"]),
        ("x" * 5000 + ".png", None, ["3 error missing-file"]),
        ("a%00.png", None, ["3 error missing-file"]),
        ("a.md", None, ["3 error file-kind"]),
        ("../beyond.png", None, ["3 error outside"]),
        ("%2e%2e/beyond.png", None, ["3 error outside"]),
        ("/beyond.png", None, ["3 error outside"]),
        ("C:\\beyond.png", None, ["3 error outside"]),
        ("https://example.org/a.png", None, ["3 error outside"]),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_named_files(reader, name, file, problems):
    names = ("art/my map.png", "art/tank.png", "Ko\u0308ln.png", "Map #2.png", "new.png")
    reader.write(dict.fromkeys([*names, "../beyond.png"], ""))
    art = reader.article(f"title: T\nart: {name}").art
    assert (art and art.file.file, reader.problems) == (file, problems)


def test_a_missing_file_suggests_its_neighbour(reader):
    reader.write({"art/map.png": ""})
    reader.article("title: T\nart: art/mpa.png")
    assert 'Did you mean "art/map.png"?' in reader.said


@pytest.mark.skipif(os.name != "posix", reason="needs links and pipes")
@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("out.md", "outside"),
        ("up/beyond.md", "outside"),
        ("loop.md", "not-a-file"),
        ("pipe.md", "not-a-file"),
        ("folder.md", "not-a-file"),
    ],
)
def test_only_ordinary_files_inside_the_magazine_are_read(reader, name, code):
    folder = reader.root / "issues/1-1"
    (folder / "folder.md").mkdir(parents=True)
    reader.write({"../beyond.md": CLEAN})
    (folder / "out.md").symlink_to(reader.root.parent / "beyond.md")
    (folder / "up").symlink_to(reader.root.parent)
    (folder / "loop.md").symlink_to("loop.md")
    os.mkfifo(folder / "pipe.md")
    assert reader.issue(f"running_order: [{name}]").articles == {}
    assert reader.problems == [f"1 error {code}"]
