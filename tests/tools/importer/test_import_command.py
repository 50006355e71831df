"""`hexpress import`: from a Word file to pages, and what it does with a stranger's file."""

import re
import struct
import zlib
from collections import Counter
from pathlib import Path

import pytest

from pipeline.support.files import create_all
from pipeline.tools.importer import RefusalError, import_file, limits
from tests.support import picture, prose, run
from tests.tools.importer.documents import (
    call,
    cell,
    definition,
    docx,
    item,
    level,
    note,
    para,
    parts,
    photo,
    table,
    take,
    zipped,
)

OLD_WORD = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600)
SHORT = docx(para("Trial", style="Title"), para(photo()), media={"photo": picture()})


def command(*arguments):
    result = run(*arguments)
    return result.exit_code, result.output


def test_a_word_file_is_printed_with_no_edit_and_no_word_lost(magazine, tmp_path):
    first, second = prose(200).split("\n\n")[:2]
    (tmp_path / "The Bridge.docx").write_bytes(
        docx(
            para("The Bridge", style="Title"),
            para("By Ann Archer"),
            para(first, call(1)),
            para("Opening Moves", style="Heading1"),
            *(item(text, 1) for text in ("Scout ahead", "Dig deep")),
            para(photo()),
            table(["Unit", "Points"], ["Hussars", "12"], ["Sappers", "7"]),
            para(second, call(2)),
            footnotes=note(1, para("Weather permitting.")) + note(2, para("Seldom so.")),
            numbering=definition(1, level(0, "upperRoman", "%1.", 4)),
            media={"photo": picture((1800, 1200), kind="JPEG")},
        )
    )
    status, said = command("import", tmp_path / "The Bridge.docx", "-o", magazine.folder)
    assert status == 0
    assert "words of the original are accounted for" in said
    assert "the-bridge-1.jpg, which has no caption or description" in said
    printed = magazine.build(magazine.folder / "the-bridge.md")
    assert (printed.codes, len(printed.pictures)) == (["no-description"], 1)
    phrases = ("Ann Archer", "Opening Moves", "IV. Scout ahead", "V. Dig deep", "Hussars 12")
    for phrase in (*phrases, "Weather permitting.", "Seldom so.", second[-40:]):
        assert printed.pages_with(phrase), phrase
    assert "•" not in printed.text
    printed.assert_clean()
    typed = Counter(re.findall(r"\w+", f"{first} {second}".lower()))
    assert not typed - Counter(re.findall(r"\w+", printed.text.lower()))


def test_words_that_no_reader_took_are_named(tmp_path):
    stray = "<w:unheardOf><w:p><w:r><w:t>lost at sea</w:t></w:r></w:p></w:unheardOf>"
    (file := tmp_path / "a.docx").write_bytes(docx(para("Kept here."), stray))
    status, said = command("import", file, "-o", tmp_path / "out", "--strict")
    assert (status, (tmp_path / "out").exists()) == (1, False)
    assert 'lacks 3 of 5 words:\n  - "lost at sea"' in said
    assert command("import", file, "-o", tmp_path / "out")[0] == 0


@pytest.mark.parametrize("taken", ["a.md", "a-1.png"])
@pytest.mark.parametrize("is_link", [False, True])
def test_nothing_is_overwritten(tmp_path, taken, is_link):
    (file := tmp_path / "a.docx").write_bytes(SHORT)
    (out := tmp_path / "out").mkdir()
    (out / taken).symlink_to(tmp_path / "elsewhere") if is_link else (out / taken).write_text(
        "Mine"
    )
    status, said = command("import", file, "-o", out)
    assert (status, f"{taken} already exists" in said) == (1, True)
    assert [path.name for path in out.iterdir()] == [taken]
    assert not (tmp_path / "elsewhere").exists() if is_link else (out / taken).read_text() == "Mine"


def test_half_an_import_is_taken_back(tmp_path):
    with pytest.raises(OSError, match="too long"):
        create_all({tmp_path / "new" / "out" / name: b"1" for name in ("a.png", "a" * 300)})
    assert list(tmp_path.iterdir()) == []


def vast_png():
    header = b"IHDR" + struct.pack(">IIBBBBB", 13_000, 13_000, 8, 2, 0, 0, 0)
    return picture()[:12] + header + struct.pack(">I", zlib.crc32(header)) + picture()[33:]


def with_entities():
    files = parts(para("Text"))
    declared = '?><!DOCTYPE a [<!ENTITY e SYSTEM "secret.txt">]>'
    return zipped(files | {"word/document.xml": files["word/document.xml"].replace("?>", declared)})


def nested(opening, closing):
    return opening * (limits.NESTING + 1) + "Deep" + closing * (limits.NESTING + 1)


REFUSED = {
    "old.doc": (lambda: OLD_WORD, "old format"),
    "locked.docx": (lambda: OLD_WORD + "EncryptedPackage".encode("utf-16-le"), "password"),
    "rich.doc": (lambda: rb"{\rtf1 Text}", "Rich Text"),
    "open.odt": (lambda: zipped({"mimetype": "", "content.xml": "<a/>"}), "OpenDocument"),
    "print.pdf": (lambda: b"%PDF-1.7", "PDF"),
    "site.zip": (lambda: zipped({"a.html": "Text"}), "Unzip it"),
    "cut.docx": (lambda: SHORT[:-200], "damaged"),
    "empty.docx": (lambda: b"", "damaged"),
    "garbled.docx": (lambda: docx("<w:p>"), "damaged"),
    "empty.txt": (lambda: b" \n", "no text"),
    "empty.html": (lambda: b"<!-- -->", "no text"),
    "noise.txt": (lambda: bytes(range(256)) * 9, "not a Word file"),
    "entities.docx": (with_entities, "DOCTYPE"),
    "bomb.docx": (lambda: docx(para(" " * limits.XML_BYTES)), "larger than 20 MB"),
    "entries.docx": (lambda: zipped(dict.fromkeys(map(str, range(5001)), "")), "5,000 files"),
    "tags.docx": (lambda: docx("<w:p/>" * limits.MARKUP), "tags and attributes"),
    "deep.docx": (lambda: docx(nested("<w:sdt>", "</w:sdt>")), "nesting"),
    "cells.docx": (lambda: docx(table(*[[cell("x", '<w:gridSpan w:val="60"/>')]] * 400)), "cells"),
    "deep.html": (lambda: nested("<div>", "</div>").encode(), "nesting"),
    "cells.html": (lambda: b"<table>" + b"<tr><td colspan=999 rowspan=0>x" * 99, "table cells"),
    "long.txt": (lambda: b"a " * limits.TEXT_BYTES, "larger than 1 MB"),
    "stars.txt": (lambda: b"a" + b"*" * (limits.SIGNS + 1), "signs"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_refusals(tmp_path, name):
    make, why = REFUSED[name]
    (tmp_path / name).write_bytes(make())
    status, said = command("import", tmp_path / name, "-o", tmp_path / "out")
    assert (status, (tmp_path / "out").exists()) == (1, False)
    assert why in said.partition("cannot be imported")[2]


def test_the_unzipped_size_is_that_of_all_entries(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "WORD_BYTES", limits.MB)
    (file := tmp_path / "a.docx").write_bytes(docx(para("Text"), media={"a": bytes(limits.MB)}))
    with pytest.raises(RefusalError, match="unzipped"):
        import_file(file)


def test_a_picture_that_a_build_would_refuse_is_left_out(tmp_path):
    drawing = b'<!DOCTYPE svg [<!ENTITY e SYSTEM "secret.txt">]><svg width="9" height="9">&e;</svg>'
    media = {"photo": vast_png(), "drawing": drawing}
    taken = take(tmp_path, docx(para("Text.", photo(), photo("drawing")), media=media))
    vast, _ = taken.remarks("left out").split("\n")
    assert ("million pixels at most" in vast, taken.imported.pictures) == (True, {})


def test_no_picture_is_read_from_outside(tmp_path):
    (secret := tmp_path / "secret.png").write_bytes(picture())
    (folder := tmp_path / "in").mkdir()
    (folder / "link.png").symlink_to(secret)
    (folder / "up").symlink_to(tmp_path)
    names = ["../secret.png", "%2e%2e/secret.png", "..\\secret.png", "link.png", "up/secret.png"]
    names += [str(secret), secret.as_uri()]
    page = take(folder, "<p>Text." + "".join(f'<img src="{name}">' for name in names), "a.html")
    assert page.imported.pictures == {}
    assert page.remarks("left out").count("outside the page's folder") == len(names)
    links = [("far", "image", secret.as_uri()), ("up", "image", "../../secret.png")]
    word = take(folder, docx(para("Text.", photo("far", how="link"), photo("up")), links=links))
    assert word.imported.pictures == {}
    assert word.remarks("left out").count("a picture") == 2


def test_names_and_words_in_a_file_reach_neither_the_disk_nor_the_terminal(tmp_path):
    files = parts(para(photo()), links=[("photo", "image", "../evil.png")], header=para("a\x9b2Jb"))
    taken = take(tmp_path, zipped(files | {"evil.png": picture(), "../../x.png": picture()}))
    assert list(taken.imported.files(Path())) == [Path("piece-1.png"), Path("piece.md")]
    assert taken.remarks("left out") == 'the page header: "a2Jb"'
