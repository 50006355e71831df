"""The archive's site: its files, its PDFs, and how it works in a browser."""

import gzip
import re
import shutil
from functools import partial
from types import SimpleNamespace
from urllib.parse import unquote
from xml.etree import ElementTree

import lxml.html
import pikepdf
import pytest
from playwright.sync_api import expect

from tests.support import Magazine, article, picture, prose, read_pdf, run
from tests.tools.indexes.scanned import answer_in, make_site
from tests.tools.preview.driving import LAPTOP, browser_tab, hosted

PHONE = {"width": 360, "height": 740}
ATOM = "{http://www.w3.org/2005/Atom}"
AWKWARD = "Fire & <script>alert(1)</script> Movement"
SECRETS = (
    *("Quagmire", "Zugzwang", "Xanthic"),  # the text, a subhead and a note of a withheld article
    *("Wapakoneta", "Oshkosh", "Yreka", "Kalamazoo", "555-0142", "xq@example.org"),  # addresses
    "Vaporware",  # an unpublished issue
)
BRIDGE = """
author: Ann Archer
deck: Who holds the crossing
games: RC
types: [S]
counters:
  foot: {symbol: infantry, factors: 5-3}
maps:
  ford: {grid: {from: 0101, to: 0504}, caption: The ford, units: {0202: foot}}
charts:
  odds: {type: dice, dice: 2d6, caption: Two dice}
sheets:
  spares: {caption: Spares, counters: [foot]}
scenarios:
  dawn: {title: Dawn Patrol, id: G7, style: card, introduction: Mist lies on the water.}
"""
BODY = f"""A pontoon :counter[foot] waits.[^a] See :ref[ford], and page :page[secret.md/zugzwang].

| Die | {" | ".join(f"Column{n}" for n in range(9))} |
|{"---|" * 10}
| 1 |{" Retreat |" * 9}

::map[ford]

::chart[odds]

::scenario[dawn]

![A mill](mill.png)

![A badge](badge.svg)

::sheet[spares]

The last ferry left 3 men on Brandsø, asleep.

[^a]: Sappers built it.
"""
BADGE = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 3" onload="alert(1)">
<script>alert(1)</script><rect width="9" height="3"/></svg>"""
DEPARTMENTS = {
    "letters": """
      - {name: Di Dale, place: "Wapakoneta, Ohio", text: More maps please.}
      - {name: "Ed East, Oshkosh", text: Fewer maps please.}""",
    "calendar": """
      - {name: Thaw Con, dates: 2031-03-19, site: Hall, contact: "<xq@example.org>, 555-0142"}""",
    "opponents-wanted": """
      - {text: Anything by mail., name: Flo Ford, city: Yreka, state: CA}""",
    "contest": """
      puzzle: Find the move.
      previous_winners: [{name: Gus Gray, place: Kalamazoo}]""",
}


def files_of(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    magazine = Magazine(tmp_path_factory.mktemp("archive") / "magazine")
    magazine.write("../games.yaml", "RC: River Crossing\nHH: Hedgehog\n")
    rows = (
        "volume,number,date,title,author,games,types,pages\n0,9,1999,Old Spines,Bo Baker,HH,V,4\n"
    )
    magazine.write("../archive.csv", rows)
    magazine.write("bridge.md", article(f'"{AWKWARD}"', BODY, BRIDGE))
    magazine.write("mill.png", picture())
    magazine.write("badge.svg", BADGE)
    secret = f"Quagmire.[^n] {prose(200)}\n\n## Zugzwang\n\n![Plan](plan.png)\n\n[^n]: Xanthic."
    magazine.write("secret.md", article("Under Wraps", secret, "web: false\ngames: RC\ntypes: A"))
    magazine.write("plan.png", picture((901, 601), "#a02020"))
    for layout, data in DEPARTMENTS.items():
        rows = data.replace("\n    ", "\n")
        magazine.write(f"{layout}.md", article(layout, front=f"layout: {layout}\ndata:{rows}"))
    stories = ["secret.md", "bridge.md", *(f"{layout}.md" for layout in DEPARTMENTS)]
    magazine.order("cover", *stories, more="date: January 2031")
    magazine.write("../1-2/next.md", article("Vaporware", "Soon."))
    done = run("publish", magazine.folder, "-j", 1)
    assert done.exit_code == 0, done.stderr
    host = magazine.root.parent / "host"
    done = make_site(magazine.root, "-o", host / "some where" / "deep")
    assert done.exit_code == 0, done.stderr
    assert "warning" not in done.stderr
    return SimpleNamespace(magazine=magazine, host=host, site=host / "some where" / "deep")


@pytest.fixture
def copied(archive, tmp_path):
    return shutil.copytree(archive.magazine.root, tmp_path / "copy")


def test_nothing_private_is_in_any_byte_of_the_site(archive):
    everything = []
    for path in filter(lambda path: path.is_file(), archive.site.rglob("*")):
        data = path.read_bytes()
        everything += [gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data]
        if path.suffix == ".pdf":
            everything.append(read_pdf(data).text.encode())
            for found in pikepdf.open(path).objects:
                is_stream = isinstance(found, pikepdf.Stream)
                everything.append(repr(found.stream_dict if is_stream else found).encode())
    held = b"".join(everything).lower()
    assert b"pontoon" in held
    assert [secret for secret in SECRETS if secret.lower().encode() in held] == []


def test_the_pdf_has_every_other_word_where_it_was_printed(archive):
    printed = archive.magazine.build(cache=True)
    offered = read_pdf(next(archive.site.rglob("*.pdf")).read_bytes())
    assert all(secret.lower() in printed.text.lower() for secret in SECRETS[:-1])
    for word in ("pontoon", "Sappers", "Fewer", "Thaw", "Gray"):
        (page, was), (same, now) = printed.find(word), offered.find(word)
        assert (same, now.left, now.baseline) == pytest.approx((page, was.left, was.baseline))
    assert f"and page {printed.find('ZUGZWANG')[0]}" in offered.text
    assert (len(printed.pictures), len(offered.pictures)) == (2, 1)
    assert "“Under Wraps” is not in the web edition" in offered.text
    assert len(offered.words) == len(printed.words)
    page = (archive.site / "issues/1-1/bridge.html").read_text("utf-8")
    assert f'.pdf#page={offered.find("pontoon")[0]}"' in page


def test_every_link_is_relative_and_leads_somewhere(archive):
    trees = {path: lxml.html.parse(path).getroot() for path in archive.site.rglob("*.html")}
    for path, tree in trees.items():
        ids = tree.xpath("//@id")
        assert len(ids) == len(set(ids)), path
        for address in tree.xpath("//@href | //@src | //@action"):
            assert not re.match(r"/|\w+:", address), (path, address)
            file, _, name = address.partition("#")
            target = (path.parent / unquote(file)).resolve() if file else path
            assert target.is_file(), (path, address)
            if name and target.suffix == ".pdf":
                sheet = int(name.removeprefix("page="))
                assert 0 < sheet <= len(pikepdf.open(target).pages), (path, address)
            else:
                assert not name or name in trees[target].xpath("//@id"), (path, address)
    assert len(trees) > 15


def test_text_stays_text_in_pages_drawings_and_the_feed(archive):
    page = lxml.html.parse(archive.site / "issues/1-1/bridge.html")
    assert page.find(".//h1").text_content() == AWKWARD
    for path in (*archive.site.rglob("*.html"), *archive.site.rglob("*.svg")):
        assert not re.search('<script>|="alert', path.read_text("utf-8")), path
    entries = ElementTree.parse(archive.site / "feed.xml").findall(f"{ATOM}entry")
    assert [entry.findtext(f"{ATOM}title") for entry in entries][:2] == ["Under Wraps", AWKWARD]
    assert entries[1].findtext(f"{ATOM}updated") == "2031-01-01T00:00:00Z"
    assert (archive.site / entries[1].find(f"{ATOM}link").get("href")).is_file()


def test_a_second_run_leaves_no_stale_page_and_keeps_what_is_not_its_own(archive, copied):
    site = shutil.copytree(archive.site, copied / "public")
    (site / "CNAME").write_text("example.org")
    (site / "issues/1-1/errata.txt").write_text("Mine.")
    (copied / "issues/magazine.yaml").write_text("title: T\nsite: {index_only: yes}\n")
    assert make_site(copied, "-o", site, "--game", "RC").exit_code == 0
    names = files_of(site)
    assert {"CNAME", "issues/1-1/errata.txt", "games/river-crossing.html"} <= names
    assert not {"issues/1-1/letters.html", "games/hedgehog.html"} & names
    assert not any(name.endswith((".pdf", ".webp")) for name in names)
    assert "pontoon" not in (site / "issues/1-1/bridge.html").read_text("utf-8")
    assert [path.name for path in copied.glob(".*")] == []


def test_a_failed_run_changes_nothing_and_a_strange_folder_is_refused(archive, copied):
    done = make_site(copied, "-o", copied / "issues")
    assert (done.exit_code, "not a site that Hexpress wrote" in done.stderr) == (1, True)
    assert (copied / "issues/1-1/bridge.md").is_file()
    site = shutil.copytree(archive.site, copied / "public")
    (copied / "templates/web/site").mkdir(parents=True)
    (copied / "templates/web/site/search.html").write_text("{{ nonesuch }}")
    done = make_site(copied, "-o", site, "--volumes", "0")
    assert (done.exit_code, "search.html:1: error" in done.stderr) == (1, True)
    assert files_of(site) == files_of(archive.site)


def test_an_issue_that_no_longer_builds_is_only_listed(copied):
    (copied / "issues/1-1/mill.png").unlink()
    done = make_site(copied)
    assert done.exit_code == 0
    assert re.search(r"bridge.md:\d+: warning: 1-1 no longer builds", done.stderr)
    assert "In print only" in (copied / "build/site/issues/1-1/bridge.html").read_text("utf-8")
    assert not list((copied / "build/site").rglob("*.pdf"))


def test_an_article_added_after_publishing_stays_out(copied):
    order = copied / "issues/1-1/issue.yaml"
    order.write_text(order.read_text().replace("- cover", "- cover\n  - late.md"))
    order.with_name("late.md").write_text(article("Late", f"Afterthought. {prose(1300)}"))
    done = make_site(copied)
    assert "no longer on the pages on which 1-1 printed it" in done.stderr
    assert "Afterthought" not in read_pdf(next(copied.rglob("site/**/*.pdf")).read_bytes()).text
    assert "page numbers differ" in (copied / "build/site/issues/1-1/index.html").read_text("utf-8")


@pytest.fixture(scope="module")
def visit(archive):
    """Opens a page of the site in Chromium. Nothing may fail, or be asked of anywhere else."""
    with hosted(archive.host) as host, browser_tab(has_touch=True) as tab:
        top, faults = f"{host}some%20where/", []
        tab.on("pageerror", faults.append)
        tab.on("request", lambda sent: sent.url.startswith(top) or faults.append(sent.url))
        tab.on("response", lambda got: got.status < 400 or faults.append(got.url))

        def opened(address, size=LAPTOP, site="deep"):
            tab.set_viewport_size(size)
            tab.goto(f"{top}{site}/{address}")
            return tab

        yield opened
    assert faults == []


def test_search_finds_an_article_by_keyboard_alone(visit):
    tab = visit("issues/1-1/index.html")
    for _ in range(tab.locator(".skip, .mast a").count() + 1):
        tab.keyboard.press("Tab")
    expect(tab.get_by_role("searchbox")).to_be_focused()
    tab.keyboard.type("pontoons\n")
    expect(tab.locator("#results h2")).to_have_text([AWKWARD])
    expect(tab.locator("#results mark")).to_have_text("pontoon")
    tab.locator("#results a").press("Enter")
    expect(tab.locator("h1")).to_have_text(AWKWARD)
    tab.locator(".call a").press("Enter")
    expect(tab.locator(":target")).to_contain_text("Sappers built it.")


def test_search_and_lists_are_filtered_by_type_and_year(visit):
    assert answer_in(visit("search.html?q=quagmire")).status == "0 results"
    assert answer_in(visit("search.html?q=column7")).titles == [AWKWARD]
    assert answer_in(visit("search.html?type=A")).titles == ["Under Wraps"]
    assert answer_in(visit("search.html?year=1999")).titles == ["Old Spines"]
    tab = visit("articles.html")
    tab.get_by_label("Type").select_option("Variant")
    expect(tab.locator(".entries h2:visible")).to_have_text(["Old Spines"])
    tab.get_by_label("Year").select_option("2031")
    tab.reload()
    expect(tab.get_by_role("status")).to_contain_text("0 of")


@pytest.mark.parametrize("size", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_pages_fit_the_window_and_show_every_display(visit, size):
    overhang = "document.documentElement.scrollWidth - innerWidth"
    for address in ("index.html", "games/river-crossing.html", "issues/1-1/index.html"):
        assert visit(address, size).evaluate(overhang) <= 0, address
    tab = visit("issues/1-1/bridge.html", size)
    assert tab.evaluate(overhang) <= 0
    for display in (".table", ".map", ".chart", ".card", ".counter-inline"):
        expect(tab.locator(f"{display}:visible")).to_have_count(1)
    assert tab.evaluate("[...document.images].every((image) => image.naturalWidth)")
    loaded = "document.fonts.ready.then((all) => [...all].filter((f) => f.status == 'loaded'))"
    assert "Source Serif 4" in tab.evaluate(f"{loaded}.then((all) => all.map((f) => f.family))")


def test_a_hit_opens_at_its_match_however_that_is_spelt(visit):
    tab = visit("search.html?q=ferries+brandso", PHONE)
    tab.locator("#results a").click()
    expect(tab.locator("article mark")).to_have_text(["ferry", "Brandsø"])
    expect(tab.locator("mark.arrived")).to_be_in_viewport()
    assert tab.evaluate("scrollY") > PHONE["height"]
    tab = visit("issues/1-1/bridge.html?mark=<img src=nowhere> script")
    expect(tab.locator("h1")).to_have_text(AWKWARD)
    expect(tab.locator("h1 mark")).to_have_text(["script", "script"])
    assert answer_in(visit("search.html?q=RC+pontoon")).titles == [AWKWARD]
    for unrelated in ("3R", "ferryboat", "pontoon+3R"):  # though "3" and "ferry" are there
        assert answer_in(visit(f"search.html?q={unrelated}")).status == "0 results"


def test_drawings_and_pictures_enlarge_and_close(visit):
    tab = visit("issues/1-1/bridge.html", PHONE)
    drawing, pane = tab.locator(".map img").first, tab.locator(".enlarged-pane")
    small = drawing.bounding_box()["width"]
    drawing.tap()
    large = tab.locator("dialog .map img").first.bounding_box()["width"]
    assert large > 2 * small
    tab.get_by_label("Zoom in").tap()
    assert tab.locator("dialog .map img").first.bounding_box()["width"] > 1.4 * large
    left = pane.evaluate("(pane) => pane.scrollLeft")
    tab.mouse.move(200, 300)
    tab.mouse.down()
    tab.mouse.move(140, 300)
    tab.mouse.up()
    assert pane.evaluate("(pane) => pane.scrollLeft") == pytest.approx(left + 60, abs=1)
    tab.get_by_label("Close").tap()
    expect(tab.locator("dialog")).to_have_count(0)
    assert drawing.bounding_box()["width"] == small
    chart, mill = tab.locator(".display:has(.chart) .enlarger"), tab.get_by_alt_text("A mill")
    for opener, shown in ((chart, ".chart:visible"), (mill, "img")):
        opener.press("Enter")
        assert tab.locator(f"dialog {shown}").bounding_box()["width"] > PHONE["width"]
        tab.keyboard.press("Escape")
        expect(tab.locator("dialog")).to_have_count(0)  # it has a copy of the picture
        expect(opener).to_be_focused()
    assert tab.locator(".enlarger").count() == 3
    expect(tab.locator(".advice:visible")).to_contain_text("Not at its true size")
    assert "100%" not in tab.locator(".advice").text_content()


@pytest.fixture(scope="module")
def long_run(archive, visit):
    """Opens a page of a magazine that has 30 volumes, and only an index of them."""
    magazine = Magazine(archive.host.parent / "long")
    games = "3R: Third Reich\nWS&IM: {title: Wooden Ships & Iron Men, aliases: [Sails]}\n"
    magazine.write("../games.yaml", games)
    magazine.write("../archive.txt", "31-1: 3R - S; WS&IM - V\n31-2: 3R - V; Games Guide\n")
    rows = [f"{n},1,{1970 + n},Campaign {n},Bo Baker,,A,4" for n in range(1, 31)]
    rows += ["30,2,2000,Ice,Søren O'Hara,WS&IM,S,9", "30,2,2000,,,WS&IM,Sc,14"]
    head = "volume,number,date,title,author,games,types,pages"
    magazine.write("../archive.csv", "\n".join([head, *rows]))
    own = "<html><body><h1 data-pagefind-body>{{ entry.title }}</h1></body></html>"  # no filters
    magazine.write("../../templates/web/site/article.html", own)
    magazine.order()
    done = make_site(magazine.root, "-o", archive.site.with_name("long"))
    assert done.exit_code == 0, done.stderr
    return partial(visit, site="long")


def test_games_and_authors_are_results_with_their_own_entries(long_run):
    ships = "Wooden Ships & Iron Men"
    theirs = [ships, "Ice", f"{ships}: Variant", f"{ships}: Scenarios"]
    wanted = {
        **dict.fromkeys(("WS%26IM", "sails", "wooden+ships+and+iron+men"), theirs),
        **dict.fromkeys(("ohara,+soren", "Soeren+O’Hara"), ("Søren O’Hara", "Ice")),
        "3r&type=V": ["Third Reich", "Third Reich: Variant"],
        "WS%26IM&year=2000&type=S": [ships, "Ice"],
        "guide": ["Games Guide"],
        "&volume=29&to-volume=28": ["Campaign 29", "Campaign 28"],
        "&to-volume=1": ["Campaign 1"],
    }
    for query, titles in wanted.items():
        assert answer_in(long_run(f"search.html?q={query}")).titles == [*titles], query
    ranged = answer_in(long_run("search.html?q=campaign&year=1972&to-year=1973"))
    assert sorted(ranged.titles) == ["Campaign 2", "Campaign 3"]
    tab = long_run("search.html?q=3r&type=V")
    expect(tab.locator("#results .facts")).to_have_text(["Game · 1 entry", "31-2"])
    tab.locator("#results a").first.click()
    expect(tab.locator(".entries .where:visible")).to_have_text(["31-2"])
    tab = long_run("articles.html?volume=3")
    tab.locator("[name=to-volume]").select_option("4")
    expect(tab.locator(".entries h2:visible")).to_have_text(["Campaign 4", "Campaign 3"])


def test_the_place_in_the_results_survives_back_reload_and_sharing(long_run):
    tab = long_run("search.html?q=campaign&type=A", PHONE)
    tab.get_by_role("button", name="More results").click()
    link = tab.locator("#results a").nth(25)
    link.scroll_into_view_if_needed()
    top = link.bounding_box()["y"]
    link.click()
    expect(tab.locator("h1")).to_contain_text("Campaign")
    for again in (tab.go_back, tab.reload):
        again()
        expect(link).to_be_focused()
        assert link.bounding_box()["y"] == pytest.approx(top, abs=1)
    address = tab.url
    long_run("index.html").set_viewport_size(PHONE)
    tab.goto(address)
    expect(link).to_be_in_viewport()
    expect(tab.get_by_label("Type")).to_have_value("A")
    tab.get_by_role("searchbox").fill("campaigns")
    expect(tab.locator("#results li")).to_have_count(20)


def test_a_row_without_a_title_shows_its_page(long_run):
    expect(long_run("issues/30-2/index.html").locator(".where:visible")).to_have_text(["9", "14"])
    expect(long_run("games/wooden-ships-iron-men.html").get_by_text("p. 14")).to_be_visible()
