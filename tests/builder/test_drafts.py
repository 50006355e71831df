"""Unfinished issues build, say what they lack, and are refused for print."""

import json
import re

import pytest

from pipeline import source
from pipeline.support.diagnostics import Report
from tests.support import Magazine, article, picture, prose, run

UNFINISHED = ["draft-status", "todo", "placeholder", "ad-due"]


def said(printed, page=None):
    """All the text of a page, or of them all, in the order in which it was painted."""
    pages = [printed.document[page - 1]] if page else printed.document
    return " ".join(" ".join(p.get_textpage().get_text_range() for p in pages).split())


def frames_of(printed, name):
    pages = enumerate(printed.edition.flatplan.pages, 1)
    return [(n, f.box) for n, page in pages for f in page.frames if f.story.endswith(f"/{name}")]


def pages_of(printed, name):
    return sorted({page for page, _ in frames_of(printed, name)})


def errors(printed):
    return [found.code for found in printed.report.diagnostics if found.severity == "error"]


def test_a_faulty_issue_builds_as_a_draft_and_is_refused_for_print(magazine):
    magazine.write("torn.png", picture()[:-40])
    body = "![The bridge](bridge.jpg)\n\nSee :ref[nope] and :counter[zz] here.\n\n::map[lost]"
    magazine.write("a.md", article("Sound", f"{body}\n\n![Torn](torn.png)\n\n{prose(90)}"))
    magazine.write("b.md", f"---\ntitel: Broken\n---\n\n{prose(2300)}")
    soon = "{placeholder: Soon, length: 2}"
    magazine.order("contents", "a.md", "b.md", soon, "gone.md", "{ad: no.pdf, size: sixth}")
    draft = magazine.build(draft=True)
    assert errors(draft) == [
        *("missing-file", "unknown-reference", "unknown-name", "unknown-name", "bad-picture"),
        *("unknown-key", "missing-key", "missing-file", "missing-file"),
    ]
    for words in (
        "MISSING PICTURE bridge.jpg",
        "DAMAGED PICTURE torn.png",
        "The bridge",
        "See [nope] and [zz] here.",
        "CANNOT BE SHOWN ::map[lost]",
        'b.md:2 unknown key "titel"',
        'gone.md about 1 page issue.yaml:6 there is no file "gone.md"',
        "ADVERTISEMENT CANNOT BE SHOWN no.pdf",
        "COPY TO COME Soon 2 pages",
    ):
        assert words in said(draft)
    assert said(draft).count("DRAFT, NOT FOR PRINT") == len(draft.document)
    assert list(draft.edition.files) == ["-draft"]
    assert magazine.build().edition is None
    refused = magazine.build(purpose="print")
    assert refused.edition is None
    assert {"placeholder", "missing-file", "missing-key"} <= set(errors(refused))

    magazine.write("b.md", article("Mended", prose(2300), "author: A"))
    mended = magazine.build(draft=True)
    kept, needed = (
        sum(b.width * b.height for _, b in frames_of(p, "b.md")) for p in (draft, mended)
    )
    assert 0.8 < kept / needed < 1.25


def test_the_watermark_hides_nothing_and_is_no_part_of_the_structure(magazine):
    plain, draft = (magazine.print(prose(900), draft=draft) for draft in (False, True))
    before, after = (
        printed.image(1).crop((0, 0, 612, 770)).convert("L").tobytes() for printed in (plain, draft)
    )
    assert 5 < max(abs(old - new) for old, new in zip(before, after, strict=True)) < 30
    marks = [
        re.findall(rb"/MCID \d+", p.objects.pages[0].Contents.read_bytes()) for p in (plain, draft)
    ]
    assert marks[0] == marks[1] != []


@pytest.fixture(scope="module")
def in_hand(tmp_path_factory):
    magazine = Magazine(tmp_path_factory.mktemp("in-hand"))
    words = prose(100, 3).replace("\n\n", " ")
    body = f"See page :page[the-retreat]. {words} Zulu :todo[Ask Quentin]. {words}"
    magazine.write("a.md", article("Early", body, "status: draft"))
    magazine.write("b.md", article("Done", prose(80), "status: ready"))
    magazine.order(
        "contents",
        "a.md",
        "{ad: shop.pdf, size: half-wide, due: true, on_page: 2}",
        "{placeholder: The Retreat, length: 2, on_page: 3}",
        "{placeholder: Stop Press, length: 1/4}",
        "b.md",
    )
    return magazine


def test_placeholders_and_due_ads_keep_their_room(in_hand):
    screen = in_hand.build(cache=True)
    assert (sorted(screen.codes), errors(screen)) == (sorted([*UNFINISHED, "placeholder"]), [])
    assert pages_of(screen, "the-retreat") == [3, 4]
    assert "See page 3." in screen.text
    assert re.search(r"3 The Retreat", said(screen, 1), re.IGNORECASE)
    grid = screen.edition.flatplan.grid
    ((_, quarter),), ((page, ad),) = frames_of(screen, "stop-press"), frames_of(screen, "shop.pdf")
    assert quarter.height == pytest.approx(grid.depth / 4, abs=grid.leading)
    assert (page, ad.width) == (2, grid.width)
    assert ad.height == pytest.approx(grid.depth / 2, abs=grid.leading)
    assert "ADVERTISEMENT DUE shop.pdf" in said(screen, 2)


def test_todos_and_statuses_show_only_on_drafts_and_proofs(in_hand):
    screen = in_hand.build(cache=True)
    assert not re.search("Quentin|DRAFT|READY", said(screen))
    for edition in ({"draft": True}, {"purpose": "proof"}):
        marked = in_hand.build(cache=True, **edition)
        assert "DRAFT a.md" in said(marked, 2)
        assert "READY b.md" in said(marked)
        assert marked.find("Quentin")[1].right < screen.edition.flatplan.grid.outside
        assert 0 < marked.find("Quentin")[1].baseline - marked.find("Zulu")[1].baseline < 30
        for plain, page in zip(
            screen.edition.flatplan.pages, marked.edition.flatplan.pages, strict=True
        ):
            assert page.frames[: len(plain.frames)] == plain.frames


def test_print_and_publish_refuse_unfinished_work_and_check_lists_it(in_hand):
    refused = in_hand.build(purpose="print")
    assert (refused.edition, set(errors(refused))) == (None, set(UNFINISHED))
    published = run("publish", in_hand.folder)
    assert (published.exit_code, published.output.count("error:")) == (1, 5)
    checked = run("check", in_hand.folder, "--json")
    assert checked.exit_code == 0
    assert {found["code"] for found in json.loads(checked.stdout)} == set(UNFINISHED)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("One :todo[x] two", "One two"),
        ("One :todo[x]two", "One two"),
        ("One:TODO[x] two", "One two"),
        (":todo[x] One *two :todo[y]*, three :todo[]", "One *two*, three"),
        ("One\n:todo[a [b] :ref[c]]\n.\n\n:todo[x]\n\n::todo[y]", "One."),
    ],
)
def test_a_todo_leaves_no_trace_in_the_text(magazine, typed, meant):
    def read(body):
        report = Report()
        job = source.read(magazine.write("a.md", article("A", body)), report)
        nodes = [node for top in job.articles["issues/1-1/a.md"].body for node in top.walk()]
        return [(node.kind, node.text) for node in nodes], [d.code for d in report.diagnostics]

    assert read(typed) == (read(meant)[0], ["todo"] * typed.lower().count(":todo"))


@pytest.mark.parametrize(
    ("typed", "pages"),
    [
        *(("2", 2), ("1.5", 1.5), ("'0,5'", 0.5), ("1/4", 0.25), ("1 1/2", 1.5), ("2½", 2.5)),
        *(("3 pages", 3), ("0", None), ("65", None), ("1/0", None), ("nan", None), ("11/2", None)),
    ],
)
def test_lengths_of_a_placeholder(magazine, typed, pages):
    magazine.order(f"{{placeholder: Soon, length: {typed}}}")
    job = source.read(magazine.folder, report := Report())
    assert (report.failed, job.gaps["issues/1-1/soon"].pages) == (pages is None, pages or 1)


WIDE = "|" + (":nobreak[" + "wide " * 9 + "]|") * 30 + "\n|" + "-|" * 30 + "\n|" + "1|" * 30
SETTING_FAULTS = {
    "too-wide": (WIDE, "DOES NOT FIT"),
    "missing-glyph": ("A sign: 漢.", "U+6F22"),
    "unknown-directive": ("A :frob[word].", "[word]"),
}


@pytest.mark.parametrize("code", SETTING_FAULTS)
def test_a_fault_costs_only_its_own_part_of_an_article(magazine, code):
    body, shown = SETTING_FAULTS[code]
    draft = magazine.print(f"Opening words.\n\n{body}\n\nClosing words.", draft=True)
    assert errors(draft) == [code]
    assert all(words in said(draft) for words in ("Opening words", shown, "Closing words"))


@pytest.mark.parametrize(
    ("name", "text", "code"),
    [
        ("layouts/department.html", "{% if %}", "template"),
        ("layouts/_parts.html", "{{ nothing.at_all }}", "template"),
        ("styles/99-mine.css", "em { display: none }", "lost-text"),
    ],
)
def test_a_faulty_template_still_gives_a_draft(magazine, name, text, code):
    magazine.write(f"../../templates/{name}", text)
    draft = magazine.print("Plain and *stressed* words.", draft=True)
    assert errors(draft) == [code]
    assert "TRIAL" in said(draft)
    assert "Plain and" in said(draft)


@pytest.mark.parametrize(
    ("entries", "more", "code"),
    [
        (["{file: a.md, on_page: 2, start: right}"], "", "impossible-plan"),
        (["a.md", "a.md"], "", "running-order"),
        (["a.md"], "covers: {back: long.md}", "impossible-plan"),
        (["a.md"], "extent: 5\ncovers: {back: none.png}", "impossible-plan"),
    ],
)
def test_an_impossible_plan_gives_way(magazine, entries, more, code):
    magazine.write("a.md", article("Short", "Only once."))
    magazine.write("b.md", article("Pinned", "On its page."))
    magazine.write("long.md", article("Long", prose(1600)))
    magazine.order(*entries, "{file: b.md, on_page: 3}", more=more)
    draft = magazine.build(draft=True)
    assert code in errors(draft)
    assert "bad-layout" not in errors(draft)
    assert (said(draft).count("Only once."), pages_of(draft, "b.md")) == (1, [3])


def test_a_running_order_with_nothing_to_set_gives_a_page_of_its_errors(magazine):
    magazine.order("nonsense")
    assert 'cannot hold "nonsense"' in said(magazine.build(draft=True), 1)


def test_an_overset_or_damaged_lock_is_ignored(magazine):
    magazine.write("a.md", article("Held", prose(200)))
    magazine.order("a.md")
    assert run("lock", magazine.folder).exit_code == 0
    magazine.write("a.md", article("Held", prose(1500) + " Finis."))
    draft = magazine.build(draft=True)
    assert (errors(draft), draft.pages_with("Finis")) == (["overset"], [2])
    assert "ignores the lock" in draft.only("draft-plan").message
    magazine.write("issue.lock", "{")
    draft = magazine.build(draft=True)
    assert (errors(draft), draft.pages_with("Finis")) == (["lock"], [2])


def test_the_command_keeps_the_good_pdf_and_reports_errors_in_its_status(magazine):
    path = magazine.write("a.md", article("Good", "Words."))
    good, draft = (magazine.root / "build" / name for name in ("a.pdf", "a-draft.pdf"))
    assert [run("build", path, "-j1", *flag).exit_code for flag in ([], ["--draft"])] == [0, 0]
    before = good.read_bytes(), draft.read_bytes()
    magazine.write("a.md", "No front matter.")
    assert run("build", path, "-j1", "--draft").exit_code == 1
    assert good.read_bytes() == before[0]
    assert draft.read_bytes() != before[1]
    assert run("build", path, "--draft", "--for", "print").exit_code == 2
    assert run("build", path, "--draft", "--printer", "x1a").exit_code == 2


def test_an_article_that_is_left_out_gets_a_warning_and_a_draft_filler_is_not_used(magazine):
    for name in ("a", "back", "filler", "README", "stray"):
        magazine.write(f"{name}.md", article(name, "Words."))
    magazine.order("a.md", more="covers: {back: back.md}\nfillers: [filler.md]")
    source.read(magazine.folder, report := Report())
    assert [found.message.split()[0] for found in report.diagnostics] == ["stray.md"]
    for status in ("draft", "ready"):
        magazine.write(
            f"../pool/{status}.md", article("F", "W.", f"layout: filler\nstatus: {status}")
        )
    magazine.order("a.md")
    assert [filler.stem for filler in source.read(magazine.folder, Report()).fillers] == ["ready"]


def test_the_room_for_a_due_spread_gives_the_size_of_both_its_pages(magazine):
    magazine.write("a.md", article("First", "Words."))
    magazine.order("a.md", "{ad: late.pdf, size: spread, due: yes}")
    assert magazine.build().pages_with("spread · 1224 × 792 pt") == [2, 3]
