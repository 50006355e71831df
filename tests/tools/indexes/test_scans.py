"""An issue's own PDF: what is offered of it, what is withheld, and the search of its pages."""

import json
import re
import shutil
from types import SimpleNamespace
from urllib.parse import quote

import lxml.html
import pikepdf
import pypdfium2
import pytest
from pikepdf import Array, Dictionary, Name, OutlineItem
from playwright.sync_api import expect

from pipeline import catalogue
from pipeline.support.diagnostics import Report
from pipeline.tools.indexes import IndexRequest, search
from pipeline.tools.indexes.scans import folios, tasks, word_index
from pipeline.tools.indexes.scans.page_text import text_of
from tests.support import Magazine, article, run, saved
from tests.tools.indexes.scanned import (
    answer_in,
    everything_in,
    lines_at,
    make_site,
    scan,
    texts_of,
)
from tests.tools.preview.driving import PATIENCE, browser_tab, hosted

SECRETS = (
    *("wapakoneta", "pixelsofthewantads", "secretmark", "secrettag", "secretnote", "secretform"),
    *("secretfile", "secretinfo", "secretthumb", "secretrevision", "yreka"),
)
ROWS = """volume,number,date,title,author,games,types,pages,pdf,first_page,withhold
17,4,1981,The Long Way,Ann Able,RC,S,"1-2, 4",old/17-4.pdf,3,
,,,Opponents Wanted,,,,3,,,p. 3
17,5,1982,Mute Witness,Søren Brandsø,,V,1,old/mute.pdf,,
17,6,1982,Torn,,,,1,old/torn.pdf,,
18,1,1983,Locked,,,,1,old/locked.pdf,,
18,2,1983,Short,,,,1,old/short.pdf,,9
18,3,1983,Twin,,,,1,old/twin.pdf,,2
18,4,1983,Twin,,,,1,old/twin.pdf,,
"""


def old_issue():
    """Two covers and four pages. Page 3 is also in every other place that a PDF has for it."""
    pdf = scan(
        "The cover",
        "Inside the cover",
        "A long way round, by the Ardennes counter-\nattack at Bastogne",
        "The anti-\ntank guns of Besançon and a B-17",
        "Opponents wanted in Wapakoneta",
        "The quiet ferryman waits. The way is long and round",
        picture=lambda sheet: (b"pixelsofthewantads" if sheet == 4 else b"").ljust(100, b"\xc0"),
    )
    gone, last = pdf.pages[4].obj, pdf.pages[5].obj
    form = pdf.make_stream(lines_at(["secretform"]), Subtype=Name.Form, BBox=[0, 0, 9, 9])
    gone.Resources.XObject.Fm = form
    gone.Contents.write(gone.Contents.read_bytes() + b"/Fm Do")
    last.Thumb = pdf.make_stream(b"secretthumb")
    links = (
        Dictionary(Subtype=Name.Link, Rect=[0, 0, 9, 9], Dest=[page, Name.Fit], Contents=said)
        for page, said in ((gone, "secretnote"), (last, ""))
    )
    pdf.pages[2].Annots = Array(links)
    with pdf.open_outline() as outline:
        outline.root += [OutlineItem("secretmark", 4), OutlineItem("Ferry", 5)]
    pdf.Root.StructTreeRoot = Dictionary(K=Dictionary(Pg=gone, ActualText="secrettag"))
    pdf.attachments["a.txt"] = b"secretfile"
    pdf.docinfo.Subject = "secretinfo"
    return saved(pdf) + b"% secretrevision\n"


def links(page, within="//main"):
    return lxml.html.parse(page).xpath(f"{within}//a[@type='application/pdf']/@href")


@pytest.fixture(scope="module")
def shelf(tmp_path_factory):
    magazine = Magazine(tmp_path_factory.mktemp("shelf") / "magazine")
    magazine.write("../games.yaml", "RC: River Crossing\n")
    magazine.write("../archive.csv", ROWS)
    magazine.write("../old/17-4.pdf", whole := old_issue())
    for name in ("mute", "short", "twin"):
        magazine.write(f"../old/{name}.pdf", saved(scan("", "")))
    magazine.write("../old/torn.pdf", whole[: len(whole) // 2])
    lock = pikepdf.Encryption(user="a", owner="b")
    magazine.write("../old/locked.pdf", saved(scan("Words"), encryption=lock))
    magazine.write("../19-1/issue.yaml", "pdf: loose.pdf\nwithhold: cover")
    magazine.write("../19-1/loose.pdf", saved(scan("Yreka", "A ferryman, and quiet")))
    magazine.write("a.md", article("Bridges", "The pontoons held.", "games: RC"))
    magazine.order("cover", "a.md", "{file: b.md, on_page: 3}")
    magazine.write("b.md", article("Small Ads", "Write to Yreka."))
    done = run("publish", magazine.folder, "-j", 1)
    assert done.exit_code == 0, done.stderr
    magazine.write("printed.pdf", saved(scan("Cover", "As it was printed", "Yreka")))
    with (magazine.folder / "issue.yaml").open("a") as file:
        file.write("pdf: printed.pdf\nwithhold: [3]\n")
    host = magazine.root.parent / "host"
    site = host / "some where" / "deep"
    done = make_site(magazine.root, "-o", site)
    return SimpleNamespace(magazine=magazine, host=host, site=site, done=done)


def test_a_bad_pdf_is_an_error_for_its_issue_alone(shelf):
    said = re.findall(
        r"archive.csv:(\d+): (\w+): .*?pdf\" (.*)\n.*\n  hint: (\w+)", shelf.done.stderr
    )
    assert said == [
        ("4", "warning", "has no text, so it is offered but cannot be searched", "OCRmyPDF"),
        ("5", "error", "is not offered: it is damaged, or is not a PDF", "Open"),
        ("6", "error", "is not offered: it is locked with a password", "Save"),
        ("7", "error", 'is not offered: "withhold" names "9", which the PDF does not have', "It"),
        ("8", "error", "is not offered: two issues name it, and withhold different pages", "Check"),
        ("9", "error", "is not offered: two issues name it, and withhold different pages", "Check"),
    ]
    assert (shelf.done.exit_code, "5 errors, 1 warning" in shelf.done.stderr) == (1, True)
    offered = {path.parent.name: path for path in shelf.site.glob("issues/*/*.pdf")}
    assert offered.keys() == {"1-1", "17-4", "17-5", "19-1"}
    mute = shelf.magazine.root / "issues/old/mute.pdf"
    assert offered["17-5"].read_bytes() == mute.read_bytes()
    assert texts_of(offered["1-1"].read_bytes()) == ["Cover", "As it was printed"]


def test_no_word_of_a_withheld_page_is_anywhere_in_the_site(shelf, tmp_path):
    (tmp_path / "a.pdf").write_bytes(old_issue())
    before = everything_in(tmp_path) + everything_in(shelf.magazine.folder)
    assert [secret for secret in SECRETS if secret.encode() not in before] == []
    held = everything_in(shelf.site)
    assert b"ferryman" in held and b"pontoons" in held
    assert [secret for secret in SECRETS if secret.encode() in held] == []
    covers = {
        n: '<img class="front"' in (shelf.site / f"issues/{n}/index.html").read_text("utf-8")
        for n in ("17-4", "19-1")
    }
    assert covers == {"17-4": True, "19-1": False}


def test_links_lead_to_their_pages_after_one_is_taken_out(shelf):
    folder, name = shelf.site / "issues/17-4", "../../issues/17-4/test-quarterly-17-4.pdf"
    assert links(folder / "index.html", "//ol") == [f"{name}#page=3"]
    assert links(folder / "the-long-way.html")[1:] == [f"{name}#page={n}" for n in (3, 4, 5)]
    assert links(folder / "opponents-wanted.html") == []
    assert links(shelf.site / "issues/1-1/a.html")[0].endswith("1-1.pdf#page=2")
    with pikepdf.open(folder / name) as pdf, pdf.open_outline() as outline:
        assert [page.label for page in pdf.pages] == ["i", "ii", "1", "2", "4"]
        (link,), (mark,) = pdf.pages[2].Annots, outline.root
        assert link.Dest[0].objgen == mark.destination[0].objgen == pdf.pages[4].obj.objgen
    assert "ferryman" in texts_of((folder / name).read_bytes())[4]
    assert "ferryman" in texts_of((folder / "pages/5.pdf").read_bytes())[0]


def test_a_second_run_opens_only_what_changed_and_leaves_nothing_withheld(
    shelf, tmp_path, monkeypatch
):
    root = shutil.copytree(shelf.magazine.root, tmp_path / "copy")
    site = shutil.copytree(shelf.site, root / "public")
    (root / "issues/archive.csv").write_text(ROWS.split("17,6")[0].replace("p. 3", "3-4"), "utf-8")
    (root / "issues/old/mute.pdf").touch()
    asked, ask = [], tasks.Worker.ask
    monkeypatch.setattr(tasks.Worker, "ask", lambda own, task: asked.append(task) or ask(own, task))
    assert make_site(root, "-o", site, "--volumes", "17").exit_code == 0
    assert [task.withhold for task in asked] == [("3-4",)]
    assert b"ferryman" not in everything_in(site)


def test_private_matter_waits_for_the_editors_word(shelf, tmp_path):
    root = shutil.copytree(shelf.magazine.root, tmp_path / "copy")
    (root / "issues/1-1/b.md").write_text(article("Small Ads", "Write to Yreka.", "web: false"))
    settings = root / "issues/1-1/issue.yaml"
    typed = settings.read_text()
    for stated, said, is_offered in (
        ("", 'there is private matter in "Small Ads" (3)', False),
        ("withold: 3", 'Did you mean "withhold"?', False),
        (
            "withhold: nothing\nfillers: [lost.md]",
            "no longer builds, so the site has only its",
            True,
        ),
    ):
        settings.write_text(typed.replace("withhold: [3]", stated))
        assert said in make_site(root, "--volumes", "1").stderr
        assert bool(list(root.glob("build/site/**/*.pdf"))) == is_offered


def test_a_holed_outsized_cropped_or_endless_pdf_is_refused(tmp_path, monkeypatch):
    endless = scan("Words")
    form = endless.make_stream(b"0 0 9 9 re f", Subtype=Name.Form, BBox=[0, 0, 9, 9])
    for _ in range(12):
        inner = Dictionary(XObject=Dictionary(X=form))
        form = endless.make_stream(
            b"/X Do " * 30, Subtype=Name.Form, BBox=[0, 0, 9, 9], Resources=inner
        )
    endless.pages[0].Resources.XObject.Im0 = form
    endless.save(tmp_path / "endless.pdf")
    spread = scan("Left", "Right", picture=lambda sheet: bytes(range(100)))
    spread.pages[0].CropBox, spread.pages[1].CropBox = [0, 0, 306, 792], [306, 0, 612, 792]
    spread.save(tmp_path / "spread.pdf")
    whole = saved(scan("One", "Two"))
    (tmp_path / "holed.pdf").write_bytes(re.sub(rb"endstream\s+endobj", bytes(16), whole))
    with (tmp_path / "large.pdf").open("wb") as file:
        file.truncate(tasks.MOST_BYTES + 10**6)

    def prepared(name, *withhold):
        task = tasks.Task(str(tmp_path / f"{name}.pdf"), None, withhold)
        (refusal,) = tasks.ScanCache(tmp_path).prepare([task], 1, lambda *_: None)
        return refusal

    assert "damaged" in prepared("holed").message
    assert "1,001 MB" in prepared("large").message
    assert "still holds page 2" in prepared("spread", "2").message
    monkeypatch.setattr(tasks, "MOST_SECONDS", 0.2)
    assert "needs over 0.2 seconds" in prepared("endless").message


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        *((typed, "4 5") for typed in ("4-5", "4 – 5", "pp. 4 to 5", "4 and 5", "5-4", "'4-5")),
        *((typed, "4 12") for typed in ("4, 12", "4;12", "4 12", "Pages 04 & 12", "p4, p.12")),
        *((typed, "11 12") for typed in ("11-2", "11-", "11-end", "sheets 13-14")),
        ("cover, ii, Back Cover", "i ii 12"),
        *((typed, None) for typed in ("13", "11-13", "0", "yes", "4.5", "-", "45387", "sheet")),
    ],
)
def test_pages_to_withhold_as_people_type_them(typed, expected):
    names = folios.folios_of([""] * 14, 3)
    try:
        found = " ".join(names[sheet] for sheet in sorted(folios.withheld([typed], names)))
    except folios.WithholdError:
        found = None
    assert found == expected


def test_an_insert_keeps_the_folios_that_its_pdf_gives_it():
    labels = ["1", "2", "I-1", "I-2", "3"]
    assert folios.folios_of(labels, None) == labels != folios.folios_of(labels, 1)
    assert folios.sheets_of("2-3", labels) == [1, 4]
    assert folios.withheld(["I-1–I-2"], labels) == {2, 3}


def test_a_spreadsheets_slips_never_offer_what_was_to_be_withheld(magazine):
    def read(head, cell):
        magazine.write("../archive.csv", f"number,pdf,{head}\n7,a.pdf,{cell}\n")
        (issue,) = catalogue.read(magazine.root, Report(), False).issues
        return [getattr(said, "severity", None) or said.text for said in issue.scan[1:]]

    for date in ("5-Apr", "04-May", "Apr-05", "2026-04-05", "4/5/2026", "04. Mai"):
        assert read("Withhold", date) == ["warning", "4-5"]
    assert read("withhold", "Dec-45") == ["warning", "12-45"]
    assert read("withhold", "1945-12-01") == ["error"]
    assert read("withhold", "4.0") == ["4"]
    assert read("withhold", "4,5") == ["error", "4"]
    assert read("withold", "4") == read("Pages to withhold", "4") == ["error"]


def test_a_bare_name_is_looked_for_among_the_scans_and_want_ads_are_pointed_out(magazine):
    magazine.write("../scans/7.pdf", saved(scan("The ferry")))
    for withhold, warned in (("", True), ("nothing", False)):
        sheet = f"number,title,pdf,withhold\n7,Opponents Wanted,7.pdf,{withhold}"
        magazine.write("../archive.csv", sheet)
        done = run("index", magazine.root, "--search", "ferry", "-j", 1)
        assert (done.exit_code, done.stdout.split()[-1]) == (0, "ferry")
        assert ("may have addresses" in done.stderr) == warned


def test_rows_across_the_page_are_read_by_column():
    left = ["The first column has a hyphen-", "ated word in it, and it goes on", "down to its foot"]
    right = ["where the second takes up", "the tale, and then brings it", "to an end"]
    rows = (
        lines_at([words], x, 700 - 11 * n)
        for n, pair in enumerate(zip(left, right, strict=True))
        for words, x in zip(pair, (40, 175), strict=True)
    )
    page = lines_at(["A headline that runs right across both of the columns"]) + b"".join(rows)
    with pypdfium2.PdfDocument(saved(scan(page + lines_at(["Pasteboard"], 700)))) as document:
        text = " ".join(text_of(document[0]).split()).replace(word_index.JOIN, "")
    assert text.endswith("columns " + " ".join(left + right).replace("- ", ""))


def test_a_river_in_loose_type_is_no_gutter():
    lines = ["and   so   he   steps", "one   of   us   knows", "end   it   at   dawn"]
    with pypdfium2.PdfDocument(saved(scan(lines_at(lines)))) as document:
        assert text_of(document[0]).split() == " ".join(lines).split()


def found(shelf, query, *options):
    done = run("index", shelf.magazine.root, "--search", query, "--format", "json", *options)
    return [
        (hit["kind"], hit["issue"], hit["pages"], hit["title"]) for hit in json.loads(done.stdout)
    ]


def test_the_terminal_finds_pages_articles_and_names(shelf):
    def hits(query):
        return found(shelf, query, "--volumes", "1, 19")

    assert hits("pontoon holding") == hits("Yreka") == []
    assert hits("pontoon") == [("article", "1-1", "2", "Bridges")]
    assert hits("rc") == [("game", "", "", "River Crossing"), ("article", "1-1", "2", "Bridges")]
    done = run("index", shelf.magazine.root, "--search", "quiet ferryman")
    assert done.stdout.splitlines() == [
        "17-4, p. 4 (PDF): The Long Way",
        "    The quiet ferryman waits. The way is long and round",
        "19-1, p. 2 (PDF)",
        "    A ferryman, and quiet",
    ]
    assert (done.exit_code, "is locked" in done.stderr) == (1, True)
    assert found(shelf, "ferryman", "--game", "RC") == [("scan", "17-4", "4", "The Long Way")]
    assert run("index", shelf.magazine.root, "--search", "a", "--format", "html").exit_code == 2


@pytest.fixture(scope="module")
def visitors(shelf):
    """A laptop and a phone, and the address of the site in its sub-folder."""
    with hosted(shelf.host) as address, browser_tab() as laptop:
        size = {"width": 360, "height": 740}
        phone = laptop.context.browser.new_page(viewport=size, has_touch=True, is_mobile=True)
        phone.set_default_timeout(PATIENCE * 1000)
        yield laptop, phone, f"{address}some%20where/deep/"


def test_a_phrase_that_is_only_in_a_scan_leads_to_its_page(visitors):
    laptop, phone, top = visitors
    phone.goto(f"{top}issues/17-4/index.html")
    expect(phone.get_by_text("PDF, page 1")).to_have_attribute("href", re.compile("pages/3.pdf$"))
    phone.goto(f"{top}search.html?q=wapakoneta")
    expect(phone.get_by_role("status")).to_have_text("0 results")
    phone.goto(f"{top}index.html")
    phone.get_by_role("searchbox").fill("quiet ferryman waits")
    phone.keyboard.press("Enter")
    expect(phone.locator("#results h2")).to_have_text(["The Long Way"])
    expect(phone.locator("#results .facts")).to_contain_text("17-4 · 1981 · p. 4")
    expect(phone.locator("#results mark")).to_have_text(["quiet", "ferryman", "waits"])
    assert phone.evaluate("document.documentElement.scrollWidth") <= 360
    with phone.expect_request("**/*.pdf") as opened:
        phone.locator("#results h2 a").tap()
    (text,) = texts_of(phone.request.get(opened.value.url).body())
    assert "The quiet ferryman waits" in text

    laptop.goto(f"{top}search.html?q=quiet+ferryman+waits")
    pdf, page = laptop.locator("#results h2 a").get_attribute("href").split("#page=")
    assert "The quiet ferryman waits" in texts_of(laptop.request.get(pdf).body())[int(page) - 1]


def test_the_browser_and_the_terminal_find_the_same(shelf, visitors):
    laptop, _, top = visitors
    whole = catalogue.read(shelf.magazine.root, Report(), False)
    whole.issues = [
        issue for issue in whole.issues if issue.name in ("1-1", "17-4", "17-5", "19-1")
    ]
    request = IndexRequest(whole, shelf.magazine.root, Report())
    for query, expected in {
        "long way round": ["The Long Way p. 1", "The Long Way p. 4"],
        "is long way": ["The Long Way p. 4"],
        '"long way round"': ["The Long Way p. 1"],
        "counterattacks": ["The Long Way p. 1"],
        "anti-tank BESANCON b-17": ["The Long Way p. 2"],
        '"ferryman quiet"': [],
        "inside": [" p. ii"],
        "pontoon": ["Bridges"],
        "brandso": ["Søren Brandsø", "Mute Witness"],
    }.items():
        hits = search.search(request, query, Report())
        assert [h.title + f" p. {h.pages}" * (h.kind == "scan") for h in hits] == expected, query
        laptop.goto(f"{top}search.html?q={quote(query)}")
        answer = answer_in(laptop)
        assert answer.status.startswith(f"{len(hits)} result")
        assert answer.titles == [hit.title or f"Page {hit.pages}" for hit in hits]
        for excerpt, hit in zip(answer.excerpts, hits, strict=True):
            if hit.kind == "scan":
                assert excerpt == " ".join(hit.excerpt.split())
