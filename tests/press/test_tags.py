"""The screen edition as a screen reader meets it."""

import re
from collections import defaultdict

import pikepdf
import pypdfium2 as pdfium
import pytest

from tests.support import Magazine, article, picture, prose


def marked_text(printed):
    """The text of each stretch of marked content, by page and identifier."""
    found = defaultdict(str)
    for index, page in enumerate(printed.document):
        text = page.get_textpage()
        for n in range(text.count_chars()):
            owner = pdfium.raw.FPDFText_GetTextObject(text, n)
            if owner:
                identifier = pdfium.raw.FPDFPageObj_GetMarkedContentID(owner)
                found[index, identifier] += chr(pdfium.raw.FPDFText_GetUnicode(text, n))
    return found


def walk(element):
    yield element
    for kid in element.K:
        if isinstance(kid, pikepdf.Dictionary) and "/S" in kid:
            yield from walk(kid)


def read(element, texts):
    for kid in element.K:
        if isinstance(kid, int):
            yield texts[pikepdf.Page(element.Pg).index, kid]
        elif "/MCID" in kid:
            yield texts[pikepdf.Page(kid.Pg).index, kid.MCID]
        elif "/S" in kid:
            yield from read(kid, texts)


def letters(text):
    return re.sub(r"[^a-z]", "", text.lower())


def elements(printed, role):
    return [found for found in walk(printed.objects.Root.StructTreeRoot.K) if role == found.S]


@pytest.fixture(scope="module")
def issue(tmp_path_factory):
    magazine = Magazine(tmp_path_factory.mktemp("tagged"))
    magazine.write("a.png", picture())
    table = "| Die | Odds |\n|---|---|\n| 1 | |\n| 2 | EX |"
    parts = [
        prose(1900),
        "![A blue field](a.png)",
        "#### Deep",
        "1. Item[^a]",
        table,
        "[^a]: A note.",
    ]
    magazine.write("a.md", article("First", "\n\n".join(parts)))
    magazine.write("b.md", article("Zweiter", prose(1300, 1), "language: de"))
    magazine.order("cover", "contents", "{file: a.md, jump_after: 1}", "b.md", more="date: 2027-03")
    return magazine.build()


def test_a_story_reads_straight_through_its_jump(issue):
    assert issue.pages_with("Continued on page")
    texts = marked_text(issue)
    stories = [letters("".join(read(story, texts))) for story in elements(issue, "/Art")]
    assert len(stories) == 4
    wanted = letters(prose(1900) + "Figure A blue field Deep Item Die Odds EX")
    assert wanted in stories[2] and letters(prose(1300, 1)) in stories[3]
    assert stories[2].index("first") < stories[2].index(wanted) < stories[2].index("anote")


def test_tables_figures_lists_and_headings_have_their_structure(issue):
    assert [str(cell.A.Scope) for cell in elements(issue, "/TH")][:2] == ["/Column"] * 2
    assert [len(row.K) for row in elements(issue, "/TR")] == [2, 2, 2]
    assert "A blue field" in [figure.Alt for figure in elements(issue, "/Figure")]
    assert [str(kid.S) for kid in elements(issue, "/LI")[0].K] == ["/Lbl", "/LBody"]
    story = elements(issue, "/Art")[2]
    assert [str(e.S) for e in walk(story) if re.fullmatch(r"/H\d", str(e.S))] == ["/H1", "/H2"]
    assert {str(kid.get("/Lang")) for kid in elements(issue, "/Art")[3].K} >= {"de"}


def test_the_file_opens_as_spreads_and_says_what_it_is(issue):
    pdf = issue.objects
    assert (pdf.Root.PageLayout, pdf.Root.ViewerPreferences.DisplayDocTitle) == (
        "/TwoPageRight",
        True,
    )
    with pdf.open_metadata() as xmp:
        assert (xmp["dc:title"], xmp["pdfuaid:part"]) == ("Test Quarterly 1-1", "1")
        assert xmp["xmp:CreateDate"].startswith("2027-03-01")
    assert all(page.MediaBox == [0, 0, 612, 792] for page in pdf.pages)


@pytest.mark.parametrize(
    ("body", "front", "line"),
    [
        ("![](a.png)", "", 6),
        ("An ![](a.png) icon.", "", 6),
        ("", "art: a.png", 3),
        ("::figure[f]", "figures: {f: a.png}", 3),
    ],
)
def test_a_picture_with_no_description_is_a_warning(magazine, body, front, line):
    magazine.write("a.png", picture())
    assert magazine.print(body, front).only("no-description").place.line == line


def test_a_figure_states_where_it_is(issue):
    figures = elements(issue, "/Figure")
    assert all(len(figure.A.BBox) == 4 for figure in figures)
    (figure,) = (figure for figure in figures if figure.Alt == "A blue field")
    (area,) = (area for area in issue.pictures if area.page == pikepdf.Page(figure.Pg).index + 1)
    wanted = [area.left, 792 - area.top - area.height, area.left + area.width, 792 - area.top]
    assert list(map(float, figure.A.BBox)) == pytest.approx(wanted, abs=0.1)


def test_a_list_states_its_numbering(magazine):
    lists = {
        "Disc Decimal": "- One\n  1. Within\n- Two",
        "Decimal": "7. One\n8. Two",
        "LowerAlpha": "+ c) One\n+ d) Two",
        "UpperAlpha": "+ H. One\n+ I. Two",
        "LowerRoman": "+ (i) One\n+ (ii) Two",
        "UpperRoman": "+ IV. One\n+ V. Two",
    }
    printed = magazine.print("\n\nWords.\n\n".join(lists.values()))
    stated = [str(found.A.ListNumbering)[1:] for found in elements(printed, "/L")]
    assert stated == " ".join(lists).split()
