"""`hexpress diff`, on builds between which we know what changed."""

import json
import random
from io import BytesIO

import pikepdf
import pypdfium2 as pdfium
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.tools.diff.word_diff import WINDOW, align
from tests.support import Magazine, article, picture, prose, run

SENTENCE = (
    "The editor added this sentence on the last night, and made it long enough to push "
    "every line that follows it some way down its column, and over the jump."
)
ROWS = "".join(f"| Unit {n} | {n * 7 % 31} |\n" for n in range(75))
TABLE = f"| Formation | Strength |\n|---|---|\n{ROWS}"


def changes(folder, old, new):
    for name, data in (("old.pdf", old), ("new.pdf", new)):
        (folder / name).write_bytes(data)
    arguments = (folder / "old.pdf", folder / "new.pdf", "-o", folder / "marked.pdf")
    return json.loads(run("diff", *arguments, "--json").stdout)


def rewordings(found):
    return [(change["change"], change["old"], change["new"]) for change in found["words"]]


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    return Magazine(tmp_path_factory.mktemp("plain")).print("Words.").pdf


@pytest.mark.parametrize("edition", [{}, {"purpose": "print", "printer": "rgb"}])
def test_a_sentence_that_reflows_a_story_is_reported_as_that_sentence(magazine, edition):
    first, *rest = prose(2600).split("\n\n")
    rest.insert(9, "![The river](x.png){span=1}")
    rest.insert(14, TABLE)
    magazine.write("x.png", picture())
    magazine.write("b.md", article("Short", prose(300, seed=1)))
    magazine.order("{file: a.md, jump_after: 1}", "{file: b.md, start: new-page}")
    builds = []
    for opening in (f"{first} The end came.", f"{first} {SENTENCE} The end came."):
        magazine.write("a.md", article("Long", "\n\n".join([opening, *rest])))
        builds.append(magazine.build(cache=True, **edition))
    found = changes(magazine.root, *(built.pdf for built in builds))
    assert builds[1].edition.flatplan.jumps and len(found["pages"]["changed"]) >= 3
    assert rewordings(found) == [("inserted", "", SENTENCE)]
    (change,) = found["words"]
    assert (change["page"], change["before"].split()) == ("1", first.split()[-6:])
    assert change["after"].startswith("The end came.")


def test_jump_lines_are_not_words(magazine):
    magazine.write("a.md", article("Long", prose(1300)))
    magazine.write("b.md", article("Short", prose(100, seed=1)))
    builds = []
    for jump in ("jump: never", "jump_after: 1"):
        magazine.order(f"{{file: a.md, {jump}}}", "{file: b.md, start: new-page}")
        builds.append(magazine.build(cache=True))
    assert builds[1].pages_with("Continued on page")
    assert changes(magazine.root, *(built.pdf for built in builds))["words"] == []


def test_each_kind_of_change_is_listed_and_marked(magazine):
    one, two, three, *rest = (prose(40 * n, seed=n).replace("\n\n", " ") for n in (2, 1, 3, 4))
    old = f"{one}\n\nTwelve guns fired. Nobody answered them. A counterattack came.\n\n{two}"
    new = f"{one}\n\nTen guns fired. A counter-attack came."
    magazine.write("x.png", picture())
    before = magazine.print(f"{old}\n\n{three}\n\n![Map](x.png)\n\n{rest[0]}")
    magazine.write("x.png", picture(colour="red"))
    after = magazine.print(f"{new}\n\n{three}\n\n![Map](x.png)\n\n{rest[0]}\n\n{two}")
    found = changes(magazine.root, before.pdf, after.pdf)
    assert rewordings(found) == [
        ("replaced", "Twelve", "Ten"),
        ("deleted", "Nobody answered them.", ""),
        ("replaced", "counterattack", "counter-attack"),
        ("moved", two, two),
    ]
    assert found["pictures"] == [{"change": "changed", "page": "1", "old_page": "1"}]
    page = pdfium.PdfDocument(magazine.root / "marked.pdf")[0]
    margin = page.get_textpage().get_text_bounded(left=612)
    assert all(note in margin for note in ("Twelve", "Nobody answered them.", "Picture changed"))
    _, word = after.find("Ten")
    red, _, blue = page.render(2).to_pil().getpixel((word.left * 2 + 9, word.baseline * 2 + 2))[:3]
    assert red > blue + 30


def test_a_magazine_chooses_the_colours_of_the_marks(magazine, plain, monkeypatch):
    monkeypatch.chdir(magazine.root)
    magazine.write("../../templates/changes.yaml", 'margin: "#ff00ff"')
    changes(magazine.root, plain, plain)
    page = pdfium.PdfDocument(magazine.root / "marked.pdf")[0].render().to_pil()
    assert page.getpixel((700, 400))[:3] == (255, 0, 255)
    magazine.write("../../templates/changes.yaml", '# Ours.\nmargn: "#ff00ff"')
    old, marked = magazine.root / "old.pdf", magazine.root / "other.pdf"
    result = run("diff", old, old, "-o", marked)
    assert (result.exit_code, marked.exists()) == (1, False)
    assert "changes.yaml:2" in result.stderr and '"margin"?' in result.stderr


def test_pages_are_compared_by_folio_and_by_pixels(magazine):
    for name in "abc":
        magazine.write(f"{name}.md", article(name.upper(), f"![Scene {name}]({name}.png)"))
        magazine.write(f"{name}.png", picture())
    entries = [f"{{file: {name}.md, start: new-page}}" for name in "abc"]
    magazine.order(*entries)
    old = magazine.build().pdf
    magazine.write("b.png", picture(colour="#3064c0"))
    magazine.order(*entries[:2])
    new = magazine.build().pdf
    assert changes(magazine.root, new, old)["pages"]["added"] == ["3"]
    found = changes(magazine.root, old, new)
    assert found["pages"] == {"changed": ["2"], "added": [], "removed": ["3"]}
    assert [(change["change"], change["old_page"]) for change in found["words"]] == [
        ("deleted", "3")
    ]
    last = pdfium.PdfDocument(magazine.root / "marked.pdf")[2].get_textpage().get_text_range()
    assert "Page 3: removed" in last and "Scene c" in last


def test_a_figure_that_moves_changes_the_page_and_no_words(magazine):
    magazine.write("x.png", picture())
    bodies = (f"{prose(500)}\n\n![River](x.png){{span=2 at={at}}}" for at in ("top", "bottom"))
    found = changes(magazine.root, *(magazine.print(body).pdf for body in bodies))
    assert (found["pages"]["changed"], found["words"]) == (["1"], [])
    assert found["pictures"] == [{"change": "moved", "page": "1", "old_page": "1"}]


def test_a_proofs_date_and_line_numbers_are_no_change(magazine, monkeypatch):
    proofs = []
    for seconds, body in ((0, "Words."), (10**9, "\n\n\nWords."), (10**9, "*Words.*")):
        monkeypatch.setenv("SOURCE_DATE_EPOCH", str(seconds))
        proofs.append(magazine.print(body, purpose="proof").pdf)
    assert proofs[0] != proofs[1]
    assert changes(magazine.root, *proofs[:2])["pages"]["changed"] == []
    found = changes(magazine.root, proofs[0], proofs[2])
    assert (found["pages"]["changed"], found["words"]) == (["1"], [])


def test_the_current_build_of_the_same_issue_and_edition_is_the_default(magazine, monkeypatch):
    monkeypatch.chdir(magazine.root)
    magazine.write("a.md", article("A", "Twelve guns fired."))
    magazine.order("a.md")
    assert "no build has replaced another" in run("diff").stderr
    run("build", "-j1", "-o", "monday.pdf")
    run("build", "-j1", "--for", "proof")
    result = run("diff", "monday.pdf")
    assert result.exit_code == 1 and "there is no current build" in result.stderr
    run("build", "-j1")
    assert run("diff", "monday.pdf").stdout == "No changes.\n"
    magazine.write("a.md", article("A", "Twelve guns spoke."))
    assert "sources have changed since build/1-1.pdf" in run("diff", "monday.pdf").stderr
    for extract in ((), (), ("--pages", "1")):
        run("build", "-j1", *extract)
    for result in (run("diff"), run("diff", "monday.pdf")):
        assert "to build/1-1.pdf\n" in result.stderr
        assert "Pages changed: 1\n" in result.stdout and "[-fired.-] {+spoke.+}" in result.stdout
    assert run("diff", "monday.pdf", "-o", "monday.pdf").exit_code == 2


def _encrypted(data, **passwords):
    with pikepdf.open(BytesIO(data)) as pdf:
        pdf.save(saved := BytesIO(), encryption=pikepdf.Encryption(**passwords))
    return saved.getvalue()


def _with_a_spoilt_page(data):
    with pikepdf.open(BytesIO(data)) as pdf:
        packed = pdf.pages[0].Contents.read_raw_bytes()
    return data.replace(packed, packed[:20] + b"\xff" * (len(packed) - 20))


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda data: b"", "is not a PDF"),
        (lambda data: data[: len(data) // 2], "is damaged"),
        (_with_a_spoilt_page, "is damaged"),
        (lambda data: _encrypted(data, user="u", owner="o"), "is encrypted"),
        (lambda data: _encrypted(data, owner="o"), "is encrypted"),
    ],
)
def test_a_file_that_cannot_be_read_is_named(tmp_path, plain, spoil, said):
    (good := tmp_path / "good.pdf").write_bytes(plain)
    (bad := tmp_path / "bad.pdf").write_bytes(spoil(plain))
    for result in (run("diff", good, bad), run("diff", bad, good)):
        assert result.exit_code == 1 and f"bad.pdf {said}" in result.stderr


def _assert_every_word_is_accounted_for(old, new):
    found = align(old, new, 4)
    assert all(old[one] == new[other] for one, other in found.pairs)
    for side, words in enumerate((old, new)):
        edited = [at for edit in found.edits for at in edit[side][1:]]
        assert sorted(edited + [pair[side] for pair in found.pairs]) == list(range(len(words)))
    return found


@given(st.lists(st.lists(st.integers(0, 5), max_size=12), max_size=8), st.randoms())
def test_alignment_accounts_for_every_word(passages, chance):
    chosen = chance.choices(passages, k=len(passages)) if passages else []
    _assert_every_word_is_accounted_for(*([w for p in ps for w in p] for ps in (passages, chosen)))


def test_one_edit_is_found_in_a_long_text_with_no_phrase_of_its_own():
    old = random.Random(0).choices((0, 1), k=5 * WINDOW)
    found = _assert_every_word_is_accounted_for(old, [*old[:9000], 7, 8, *old[9000:]])
    assert found.edits == [([8999], [8999, 9000, 9001])]


def test_words_in_two_faces_stay_apart_in_a_tight_line(magazine):
    """The space between the faces is painted alone, and pdfium drops it if the gap is small."""
    magazine.write("../games.yaml", "J: Jutland\n")
    body = f"In every first half :game[J] {prose(60)} **forest** *forest* :smallcaps[of] *just*."
    wide = magazine.print(body, "drop_cap: yes").pdf
    magazine.write("../../templates/styles/house.css", "p { word-spacing: -0.17em }")
    tight = magazine.print(body, "drop_cap: yes").pdf
    assert rewordings(changes(magazine.root, wide, tight)) == []
