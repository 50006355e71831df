"""Approved pages stay as they were."""

import json
import random
import re
import shutil

import pytest

from tests.support import Magazine, article, picture, prose, run

LENGTHS = {"a": 1350, "b": 2700, "c": 260, "d": 1300, "e": 180}


def pictures(printed):
    return [printed.image(n, 0.6).tobytes() for n in range(1, len(printed.document) + 1)]


def pages_of(printed, name):
    pages = enumerate(printed.edition.flatplan.pages, 1)
    return {n for n, page in pages if any(f.story.endswith(f"/{name}.md") for f in page.frames)}


def changed(before, after):
    assert len(before) == len(after)
    return {n for n, (old, new) in enumerate(zip(before, after, strict=True), 1) if old != new}


@pytest.fixture(scope="module")
def approved(tmp_path_factory):
    magazine = Magazine(tmp_path_factory.mktemp("approved"))
    magazine.write("ad.png", picture((531, 330)))
    for seed, (name, words) in enumerate(LENGTHS.items()):
        magazine.write(f"{name}.md", article(f"Tale {name}", prose(words, seed)))
    magazine.write("../pool/f.md", article("Filler", prose(40), "layout: filler"))
    entries = [
        "{file: a.md, jump_after: 1}",
        "b.md",
        "{ad: ad.png, size: half-wide}",
        "c.md",
        "d.md",
        "e.md",
    ]
    magazine.order("cover", "contents", *entries)
    printed = magazine.build(cache=True)
    return magazine, printed, pictures(printed)


@pytest.fixture
def issue(approved, tmp_path):
    """Its sources are put back afterwards. A copy elsewhere would have no galleys in its cache."""
    sources = approved[0].root / "issues"
    shutil.copytree(sources, tmp_path / "kept")
    yield approved[0]
    shutil.rmtree(sources)
    shutil.copytree(tmp_path / "kept", sources)


@pytest.fixture(scope="module")
def whole_lock(approved):
    folder = approved[0].folder
    assert run("lock", folder).exit_code == 0
    text = (folder / "issue.lock").read_text()
    (folder / "issue.lock").unlink()
    return text


@pytest.fixture
def locked(whole_lock, issue):
    issue.write("issue.lock", whole_lock)


def append(issue, name, words):
    path = issue.folder / f"{name}.md"
    path.write_text(f"{path.read_text()}\n{words}\n")


def test_locking_changes_nothing_and_reads_well_in_a_diff(approved, issue):
    assert "pages 1–" in run("lock", issue.folder).stderr
    assert issue.build(cache=True).pdf == approved[1].pdf
    text = (issue.folder / "issue.lock").read_text()
    frames = sum(len(story["frames"]) for story in json.loads(text)["stories"].values())
    assert json.loads(text)["format"] == 1 and text.count('\n    {"page": ') == frames
    run("lock", issue.folder)
    assert (issue.folder / "issue.lock").read_text() == text


@pytest.mark.usefixtures("locked")
def test_an_edit_changes_only_its_own_story_or_is_overset(approved, issue):
    _, before, images = approved
    chance, outcomes = random.Random(1), []
    for seed in range(8):
        path = issue.folder / f"{(name := chance.choice(list(LENGTHS)))}.md"
        original = path.read_text()
        at = chance.choice([found.end() for found in re.finditer(r"\.\n", original)]) - 1
        path.write_text(f"{original[:at]} {prose(chance.randint(6, 30), seed)}{original[at:]}")
        after = issue.build(cache=True)
        if after.edition:
            assert set() < changed(images, pictures(after)) <= pages_of(before, name)
            others = [
                [
                    f
                    for page in built.edition.flatplan.pages
                    for f in page.frames
                    if name + ".md" not in f.story
                ]
                for built in (before, after)
            ]
            assert others[0] == others[1]
        else:
            assert after.codes == ["overset"]
        outcomes.append(bool(after.edition))
        path.write_text(original)
    assert any(outcomes)


@pytest.mark.usefixtures("locked")
def test_the_overset_is_counted_in_lines_on_the_last_page(approved, issue):
    original = (issue.folder / "c.md").read_text()

    def with_lines(count):
        issue.write("c.md", original + "\nA line.\n" * count)
        return issue.build(cache=True)

    found = with_lines(60).only("overset")
    page, lines = map(
        int, re.fullmatch(r"page (\d+) is over by (\d+) lines", found.message).groups()
    )
    assert page == max(pages_of(approved[1], "c")) and found.place.file == "issues/1-1/c.md"
    assert with_lines(60 - lines).edition
    assert with_lines(66).only("overset").message.endswith(f"over by {lines + 6} lines")


@pytest.mark.usefixtures("locked")
def test_pages_are_released_a_range_at_a_time(approved, issue):
    _, before, images = approved
    first = min(pages_of(before, "d"))
    append(issue, "d", prose(1500, 9))
    assert issue.build(cache=True).only("overset")
    assert run("lock", issue.folder).exit_code == 1
    released = run("lock", issue.folder, "--release", "--pages", f"{first}-{len(images)}")
    assert f"pages 1–{first - 1} locked" in released.stderr
    after = issue.build(cache=True)
    assert len(after.texts) > len(images)
    assert changed(images[: first - 1], pictures(after)[: first - 1]) <= {2}, "but for the contents"
    after.assert_sound()
    run("lock", issue.folder, "--release")
    assert not (issue.folder / "issue.lock").exists()


@pytest.mark.usefixtures("locked")
def test_a_story_that_shrinks_leaves_the_others_alone(approved, issue):
    _, before, images = approved
    issue.write("a.md", article("Tale a", prose(300), "layout: feature"))
    after = issue.build(cache=True)
    assert changed(images, pictures(after)) <= pages_of(before, "a") | {1, 2}
    assert "no longer fills" in after.only("lock").message
    assert 3 not in after.pages_with("Continued on")


@pytest.mark.usefixtures("locked")
def test_a_new_article_cannot_push_in(issue):
    issue.write("new.md", article("New", "Words."))
    order = issue.folder / "issue.yaml"
    order.write_text(order.read_text().replace("  - b.md", "  - new.md\n  - b.md"))
    message = issue.build(cache=True).only("impossible-plan").message
    assert "b.md is on locked pages" in message and "new.md" in message


@pytest.mark.parametrize(
    ("file", "edit", "said"),
    [
        ("../magazine.yaml", lambda text: text + "paper: a4\n", "paper"),
        ("b.md", lambda text: text.replace("---", "---\ncolumns: 2", 1), "columns"),
        ("issue.lock", lambda text: "<<<<<<< ours\n" + text, "damaged"),
        ("issue.lock", lambda text: text.replace('"floors"', '"flors"'), "damaged"),
        ("issue.lock", lambda text: text.replace('"format": 1', '"format": 2'), "format 2"),
    ],
)
@pytest.mark.usefixtures("locked")
def test_a_lock_that_no_longer_applies_is_an_error_and_can_be_released(issue, file, edit, said):
    issue.write(file, edit((issue.folder / file).read_text()))
    (found,) = issue.build(cache=True).report.diagnostics
    assert found.severity == "error" and said in found.message
    assert run("lock", issue.folder, "--release").exit_code == 0
    assert not (issue.folder / "issue.lock").exists()


@pytest.mark.parametrize("pages", ["99", "5-3", "x", "I-1"])
def test_pages_that_do_not_exist_are_wrong_usage(issue, pages):
    assert run("lock", issue.folder, "--pages", pages).exit_code == 2
    assert run("build", issue.folder, "--pages", pages).exit_code == 2
    assert not (issue.folder / "issue.lock").exists()


def rewrite_order(issue, *changes):
    order = issue.folder / "issue.yaml"
    text = order.read_text()
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    order.write_text(text)


def without_order(issue):
    """Leave the lock as the first release wrote it."""
    lock = json.loads((issue.folder / "issue.lock").read_text())
    del lock["order"], lock["digest"]
    issue.write("issue.lock", json.dumps(lock))


AD = "  - {ad: ad.png, size: half-wide}\n"


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ([("c.md", "x.md"), ("e.md", "c.md"), ("x.md", "e.md")], "in the running order"),
        ([(AD, ""), ("  - contents\n", f"  - contents\n{AD}")], "in the running order"),
        ([(AD, ""), ("  - e.md\n", f"  - e.md\n{AD}")], "in the running order"),
    ],
)
@pytest.mark.usefixtures("locked")
def test_a_change_of_order_that_the_lock_would_hide_is_an_error(issue, changes, said):
    rewrite_order(issue, *changes)
    printed = issue.build(cache=True)
    found = printed.report.diagnostics[0]
    assert not printed.edition and (found.code, found.place.file) == (
        "lock",
        "issues/1-1/issue.yaml",
    )
    assert said in found.message and "--release --pages" in found.hint


@pytest.mark.parametrize("first_release", [False, True])
@pytest.mark.parametrize("name", ["ad.png", "b.md"])
@pytest.mark.usefixtures("locked")
def test_a_renamed_file_keeps_its_place(approved, issue, name, first_release):
    if first_release:
        without_order(issue)
    (issue.folder / name).rename(issue.folder / f"new-{name}")
    rewrite_order(issue, (f" {name}", f" new-{name}"))
    after = issue.build(cache=True)
    assert after.codes == [] and after.texts == approved[1].texts
    assert after.pictures == approved[1].pictures


def test_room_kept_for_a_quarter_page_takes_the_art_that_advertisers_send(magazine):
    magazine.write("a.md", article("a", "Words."))
    magazine.order("a.md", "{ad: late.png, size: quarter, due: yes}")
    run("lock", magazine.folder)
    magazine.order("a.md", "{ad: final.png, size: quarter}")
    magazine.write("final.png", picture((260, 330)))
    after = magazine.build(cache=True)
    assert (after.codes, len(after.texts)) == ([], 1)
    magazine.write("final.png", picture((531, 154)))
    assert "an ad of that shape, 260 × 330 pt" in magazine.build(cache=True).only("lock").hint


def test_each_use_of_one_ad_keeps_its_own_page(magazine):
    for name in ("x.png", "y.png"):
        magazine.write(name, picture((612, 792)))
    for name in "ab":
        magazine.write(f"{name}.md", article(name, "Words."))
    magazine.order("a.md", "x.png", "b.md", "x.png")
    run("lock", magazine.folder)

    def stories(*order):
        magazine.order(*order)
        pages = magazine.build(cache=True).edition.flatplan.pages
        return [page.frames[0].story[-5:] if page.frames else "" for page in pages]

    assert stories("a.md", "y.png", "b.md", "x.png")[1::2] == ["y.png", "x.png"]
    assert stories("a.md", "b.md", "x.png")[1::2] == ["", "x.png"]


@pytest.mark.parametrize("demand", ["start: new-page", "backs: a.md"])
def test_a_new_demand_that_the_lock_would_hide_is_an_error(magazine, demand):
    for name in "ab":
        magazine.write(f"{name}.md", article(name, "Words."))
    magazine.order("a.md", "b.md")
    run("lock", magazine.folder)
    magazine.order("a.md", f"{{file: b.md, {demand}}}")
    assert "b.md must be" in magazine.build(cache=True).only("lock").message


def test_files_may_have_colons_and_hashes_in_their_names(magazine):
    magazine.write("x:ad-1 #2.md", article("Tale", prose(300)))
    magazine.write("a:b#c.png", picture((531, 330)))
    magazine.order('"x:ad-1 #2.md"', '{ad: "a:b#c.png", size: half-wide}')
    before = magazine.build(cache=True)
    run("lock", magazine.folder)
    lock = json.loads((magazine.folder / "issue.lock").read_text())
    (story,), (ad,) = lock["stories"].values(), lock["ads"]
    assert re.fullmatch(r":opener-[a-z-]+-\d", story["frames"][0]["heading"])
    assert ad["take"] == "issues/1-1/a:b#c.png:ad-1"
    assert magazine.build(cache=True).pdf == before.pdf
