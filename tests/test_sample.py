"""The sample magazine. It is built where `make` builds it, so that the two share a cache."""

import csv
import json
import re
from collections import defaultdict
from functools import partial

import pytest
import yaml

from pipeline import catalogue, source
from pipeline.builder import build
from pipeline.builder.editions import PressRun
from pipeline.builder.extract import Extract
from pipeline.caching.store import Cache
from pipeline.support import resources
from pipeline.support.diagnostics import Report
from tests.support import Printed, read_pdf

ROOT = resources.BUNDLED
ISSUE = ROOT / "issues" / "1-3"
PRINTERS = ("x4", "x1a")


def printed(path, folder):
    report = Report()
    return Printed(build.build(path, report), report, folder)


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    return printed(ROOT, tmp_path_factory.mktemp("sample"))


def folios(printed):
    return [page.folio for page in printed.edition.flatplan.pages]


def pages_of(printed, file):
    """The pages of the PDF that the article is on."""
    pages = enumerate(printed.edition.flatplan.pages, 1)
    return [n for n, page in pages if any(f.story.endswith(f"/{file}") for f in page.frames)]


def contents_page(printed):
    (page,) = printed.pages_with("its bylines are pen names")
    return page


def test_it_makes_its_extent_without_a_warning(sample):
    assert sample.codes == []
    assert sample.edition.name == "1-3"
    assert len(sample.texts) in (32, 36, 40)
    assert min(len(words) for words in sample.words) > 20


def test_its_pages_are_numbered_in_order_round_the_insert(sample):
    insert = [folio for folio in folios(sample) if folio.startswith("I-")]
    own = [str(n) for n in range(1, len(sample.texts) - len(insert) + 1)]
    assert insert == [f"I-{n + 1}" for n in range(len(insert))] != []
    assert folios(sample) == own[: len(own) // 2] + insert + own[len(own) // 2 :]


def test_every_story_is_there_in_its_order(sample):
    order = yaml.safe_load((ISSUE / "issue.yaml").read_text("utf-8"))["running_order"]
    (insert,) = (
        entry["insert"] for entry in order if isinstance(entry, dict) and "insert" in entry
    )
    articles = source.read(ISSUE, Report()).articles
    listed = []
    for entries in (order, insert):
        named = (entry if isinstance(entry, str) else entry.get("file", "") for entry in entries)
        listed += (files := [name for name in named if name.endswith(".md")])
        starts = [pages_of(sample, file)[0] for file in files]
        assert starts == sorted(starts)
    assert {f"issues/1-3/{file}" for file in listed} == set(articles)


def test_every_paragraph_can_be_read_on_its_storys_pages(sample):
    """Each is known by its longest words, since a phrase may be parted by any break."""
    sought = 0
    for file, article in source.read(ISSUE, Report()).articles.items():
        text = " ".join(sample.texts[n - 1] for n in pages_of(sample, file.rpartition("/")[2]))
        letters = re.sub("[^a-z]", "", text.lower())
        for paragraph in (node for node in article.body if node.kind == "paragraph"):
            typed = " ".join(node.text for node in paragraph.children if node.kind == "text")
            words = sorted(re.findall("[a-z]{5,}", typed), key=len)[-3:]
            # One of three may be hyphenated from one page to the next.
            assert sum(word not in letters for word in words) <= (len(words) == 3), (file, words)
            sought += len(words)
    assert sought > 300


def test_its_pages_are_clean_and_full(sample):
    sample.assert_clean()
    assert sample.hole_percent <= 3


def test_it_says_what_is_invented_and_credits_what_is_not(sample):
    front = contents_page(sample)
    assert front <= pages_of(sample, "orders.md")[0]
    assert sample.pages_with("letters, ratings, events and readers are invented") == [front]
    assert sample.pages_with("Figures by Russ Gifford, with Mark Nixon")


def test_the_contents_are_true(sample):
    openings = {
        "The Sea Was a Road": "had the best moat in Europe",
        "Six Turns to Funen": "so we asked two of our contributors",
        "Two Crossings": "had watched the ice grow",
        "Eleven Winters": "She lives beside a lake",
        "Is It Fair?": "Ask around the hall",
    }
    for title, opening in openings.items():
        listed = re.findall(rf"(\S+) {re.escape(title)}", sample.texts[contents_page(sample) - 1])
        assert listed == [folios(sample)[page - 1] for page in sample.pages_with(opening)] != []


def test_an_opener_has_a_page_to_itself(sample):
    opening = pages_of(sample, "raate.md")[0]
    assert sample.pages_with("Finland has a waist") == [opening + 1]
    listed = f"{folios(sample)[opening - 1]} The Longest Target"
    assert listed in sample.texts[contents_page(sample) - 1]
    page = sample.image(opening)
    corners = [(x, y) for x in (1, page.width - 2) for y in (1, page.height - 2)]
    assert (255, 255, 255) not in map(page.getpixel, corners)


def test_its_jumps_lead_to_their_tails(sample):
    pages = dict(zip(folios(sample), sample.texts, strict=True))
    jumps = [
        (origin, target)
        for origin, text in pages.items()
        for target in re.findall(r"Continued on page (\d+),", text)
    ]
    assert jumps
    assert sorted(jumps) == sorted((j.origin, j.target) for j in sample.edition.flatplan.jumps)
    assert all(f"Continued from page {origin}," in pages[target] for origin, target in jumps)


def test_it_has_a_past(sample):
    assert sample.pages_with("It makes no difference. Adding one")  # the last contest's solution
    assert sample.pages_with("Noor Haddad Dearborn")  # a winner of the one before
    assert re.search(r"1 Abel Thorne \d+ 1 3\b", sample.text)  # first last time, and on three lists
    record = json.loads((ROOT / "issues/1-1/published.json").read_text("utf-8"))
    title = "The Shortest Way Is Crooked"
    (page,) = (article["pages"][0] for article in record["articles"] if article["title"] == title)
    assert f"“{title}” (Vol. 1, No. 1, page {page})" in sample.text.replace("\xa0", " ")
    assert re.search(r"1-2 WG . A, P; SAP . P", sample.text)


def test_its_ratings_are_worked_out_from_the_log(sample):
    ratings = defaultdict(lambda: 1500)
    games = list(csv.DictReader((ISSUE / "games.csv").read_text("utf-8").splitlines()))
    for game in games:
        gain = 32 / (1 + 10 ** ((ratings[game["winner"]] - ratings[game["loser"]]) / 400))
        ratings[game["winner"]] += gain
        ratings[game["loser"]] -= gain
    assert f"{len(games)} games" in sample.text
    for rank, name in enumerate(sorted(ratings, key=ratings.get, reverse=True), 1):
        assert f"{rank} {name} {round(ratings[name])}" in sample.text


def test_its_advertisers_are_where_the_index_says(sample):
    (index,) = pages_of(sample, "advertisers.md")
    slogans = {
        "Belt Games": "The slowest way to get anywhere",
        "The Sutler": "Old games bought and sold",
        "Thaw Con": "until the caretaker objects",
        "Taiga Games": "He is after your stove",
        "Blameless Dice": "So it was the plan",
        "Leeward Games": "no way to turn back",
    }
    for advertiser, slogan in slogans.items():
        (page,) = sample.pages_with(slogan)
        assert re.search(rf"{advertiser} {folios(sample)[page - 1]}\b", sample.texts[index - 1])


def test_a_picture_crosses_the_gutter(sample):
    opening = pages_of(sample, "belts.md")[0]
    assert sample.edition.flatplan.pages[opening - 1].side == "left"
    left, right = sample.image(opening), sample.image(opening + 1)
    for height in (20, 150, 300):
        inner, facing = left.getpixel((left.width - 2, height)), right.getpixel((1, height))
        assert inner != (255, 255, 255)
        assert inner == pytest.approx(facing, abs=16)


def test_every_edition_builds_without_a_warning(sample):
    """They are pasted from one plan, as each build would make the same."""
    (report := Report()).refuse_unfinished()
    job = source.read(ROOT, report)
    editions = [("proof", "x4", 1), ("booklet", "x4", 2), *(("print", p, 1) for p in PRINTERS)]
    with build.planned(job, report, build.BuildOptions(), Cache.of(ROOT)) as made:
        for purpose, printer, to_a_side in editions:
            run = PressRun(
                made.press_input, made.context, partial(made.typesetter.set, report=report)
            )
            (pdf,) = run.files(purpose, job.magazine.printers[printer], Extract()).values()
            assert report.diagnostics == [], (purpose, printer)
            assert len(read_pdf(pdf).document) * to_a_side == len(sample.document)


def test_the_earlier_issues_are_published():
    report = Report()
    issues = catalogue.read(ROOT, report).issues
    assert report.diagnostics == []
    assert [issue.state for issue in issues] == ["published", "published", "unpublished"]


@pytest.mark.parametrize("name", ["1-1", "1-2"])
def test_the_earlier_issues_still_build_as_their_records_say(name, tmp_path):
    built = printed(ROOT / "issues" / name, tmp_path)
    record = json.loads((ROOT / "issues" / name / "published.json").read_text())
    assert built.codes == []
    assert len(built.texts) == record["pages"]
    for article in record["articles"]:
        pages = built.edition.flatplan.pages
        on = [p.folio for p in pages if any(f.story.endswith(article["file"]) for f in p.frames)]
        assert on == article["pages"]
