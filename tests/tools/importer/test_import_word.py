"""Word files, as Word writes them."""

import pytest

from tests.support import picture
from tests.tools.importer.documents import (
    SPACES,
    bold,
    call,
    cell,
    definition,
    docx,
    drawing,
    item,
    level,
    note,
    num,
    para,
    parts,
    photo,
    run,
    style,
    table,
    take,
    zipped,
)

TITLE = para("Trial", style="Title")
TEXT = "The river is crossed at dawn, and the bridge is held until the reserves arrive."
JPEG = picture(kind="JPEG")
PROPERTIES = "<dc:title>Filed Title</dc:title><dc:creator>Cy Cole</dc:creator>"
ACROSS, DOWN, UNDER = '<w:gridSpan w:val="2"/>', '<w:vMerge w:val="restart"/>', "<w:vMerge/>"


def field(instruction, result):
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end")
    )
    return f"{begin}<w:r><w:instrText>{instruction}</w:instrText></w:r>{separate}{run(result)}{end}"


@pytest.mark.parametrize(
    ("opening", "front"),
    [
        (
            [TITLE, para("A deck", style="Subtitle"), para("by Ann Archer, Jr. and Bo van Baker")],
            "title: Trial\ndeck: A deck\nauthors:\n  - Ann Archer, Jr.\n  - Bo van Baker",
        ),
        (
            [para(), para(bold("G.I.: Anvil #2")), para("By Ann Archer")],
            "title: 'G.I.: Anvil #2'\nauthor: Ann Archer",
        ),
        ([para(bold("Trial\nBy Ann Archer"))], "title: Trial\nauthor: Ann Archer"),
        ([table([cell(TITLE + para("By Ann Archer"))])], "title: Trial\nauthor: Ann Archer"),
        ([], "title: Filed Title\nauthor: Cy Cole"),
        ([para("Introduction", style="Heading1")], "title: Filed Title\nauthor: Cy Cole"),
        ([TITLE, para("By Turn 3 It Was Over")], "title: Trial\nauthor: Cy Cole"),
    ],
)
def test_title_and_byline(tmp_path, opening, front):
    assert take(tmp_path, docx(*opening, para(TEXT), properties=PROPERTIES)).front == front


def test_with_no_title_the_name_serves_and_a_program_is_no_author(tmp_path):
    content = docx(para(TEXT), properties="<dc:creator>Microsoft Office User</dc:creator>")
    taken = take(tmp_path, content, "Château_d'If (2).docx")
    assert (taken.front, taken.imported.name) == ("title: Château d'If (2)", "chateau-dif-2.md")
    assert "the file's name" in taken.remarks("check")


def test_headings_by_style_outline_level_and_boldness(tmp_path):
    styles = style("Mine", "Crosshead", '<w:basedOn w:val="Heading2"/>')
    blocks = [
        para("Contents 1", style="Toc1"),
        para("One", style="Heading1"),
        para("Two", style="Mine"),
        para("Three", properties='<w:outlineLvl w:val="0"/>'),
        para(bold("Merely "), bold("Bold")),
        para(bold("Never attack across a river in winter.")),
        para(bold("The End")),
    ]
    taken = take(tmp_path, docx(TITLE, *blocks, styles=styles))
    assert taken.body.split("\n\n") == [
        *("## One", "### Two", "## Three", "#### Merely Bold"),
        *("**Never attack across a river in winter.**", "**The End**"),
    ]
    assert "table of contents" in taken.remarks("left out")


def test_emphasis_symbols_and_fields(tmp_path):
    paragraph = para(
        run("Pan", '<w:rStyle w:val="Em"/>'),
        run("zer ", "<w:i/>"),
        run("off ", '<w:rStyle w:val="Em"/><w:i w:val="0"/>'),
        "un",
        bold("done"),
        " H",
        run("2", '<w:vertAlign w:val="subscript"/>'),
        "O 3",
        run("rd", '<w:vertAlign w:val="superscript"/>'),
        " ",
        run("D", '<w:rFonts w:ascii="Symbol"/>'),
        "V ",
        '<w:r><w:sym w:font="Wingdings" w:char="F0E0"/><w:t> re</w:t><w:softHyphen/></w:r>',
        "<w:r><w:t>treat A</w:t><w:noBreakHyphen/><w:t>1</w:t><w:cr/></w:r>",
        f'<w:fldSimple w:instr="DATE">{run("June ")}</w:fldSimple>',
        f'<w:hyperlink r:id="web">{run("here")}</w:hyperlink>',
        " ",
        field('HYPERLINK "mailto:a@example.org" \\o "tip"', "mail"),
        f'<w:hyperlink r:id="disk">{run(" disk")}</w:hyperlink>',
    )
    links = [("web", "hyperlink", "https://example.org/a (b)"), ("disk", "hyperlink", "file:///x")]
    styles = style("Em", "Emphasis", "<w:rPr><w:i/></w:rPr>")
    taken = take(tmp_path, docx(TITLE, paragraph, links=links, styles=styles))
    assert taken.body == (
        "*Panzer* off un<b>done</b> H<sub>2</sub>O 3<sup>rd</sup> ΔV → retreat A-1<br>June "
        "[here](https://example.org/a%20%28b%29) [mail](mailto:a@example.org) disk"
    )
    assert "file:///x" in taken.remarks("left out")


def test_lists_have_the_numbers_that_word_prints(tmp_path):
    restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride>'
    numbering = (
        definition(1, level(0, "decimal", "%1.", 7), level(1, "lowerLetter", "%2)"))
        + num(2, 1)
        + num(3, 1, restart)
        + definition(
            4,
            level(0, "upperRoman", "%1.", 4),
            level(1, "decimal", "%1.%2", more="<w:isLgl/>"),
            level(2, "decimal", "%1.%2.%3", more='<w:lvlRestart w:val="0"/><w:isLgl/>'),
        )
        + definition(5, level(0, "bullet", "\uf0b7"))
        + definition(6, level(0, "ordinal", "%1 Turn:"))
    )
    listed = [(1, 0), (1, 1), (1, 1), (2, 0), (1, 1), (0, 0), (1, 0), (3, 0), (3, 0), (0, 0)]
    listed += [(4, 0), (4, 1), (4, 2), (4, 0), (4, 1), (4, 2), (5, 0), (6, 0), (6, 0)]
    items = [item("Go.", *where) for where in listed]
    body = take(tmp_path, docx(TITLE, *items, numbering=numbering)).body
    assert [line.removesuffix("Go.").rstrip() for line in body.split("\n") if line] == [
        *("7.", "   + a)", "   + b)", "8.", "   + a)", "", "9.", "1.", "2.", ""),
        *("+ IV.", "  + 4.1", "    + 4.1.1", "+ V.", "  + 5.1", "    + 5.1.2"),
        *("*", "1st Turn:", "2nd Turn:"),
    ]


def test_headings_numbered_by_their_style_and_lists_typed_by_hand(tmp_path):
    tied = level(1, "decimal", "%1.%2", more='<w:pStyle w:val="Rule"/>')
    numbered = '<w:pPr><w:numPr><w:numId w:val="1"/></w:numPr><w:outlineLvl w:val="1"/></w:pPr>'
    typed = ["a)\tMove", "b)\tFire", "A. Archer won.", TEXT, "- 1 for woods", "- 2 for towns"]
    typed[2:2] = [TEXT]
    content = docx(
        TITLE,
        para("Supply", style="Rule"),
        *map(para, typed),
        styles=style("Rule", "Rule", numbered),
        numbering=definition(1, level(0, "decimal", "%1", 8), tied),
    )
    assert take(tmp_path, content).body.split("\n\n") == [
        *("## 8.1 Supply", "+ a) Move\n+ b) Fire", TEXT, "A. Archer won.", TEXT),
        *("\\- 1 for woods", "\\- 2 for towns"),
    ]


def test_a_table_with_merged_cells_and_a_caption_that_the_text_refers_to(tmp_path):
    grid = table(
        [cell("Unit", DOWN), cell("Fire", ACROSS)],
        [cell("", UNDER), "Near", "Far"],
        [cell("Armor", DOWN), "6", cell(para("4") + para("a|b"))],
        [cell("", UNDER), cell("sum", ACROSS)],
        ['<w:trPr><w:gridBefore w:val="1"/></w:trPr>', "<<", "^^"],
    ).replace("</w:tr>", '</w:tr><w:bookmarkStart w:id="1" w:name="x"/>', 1)
    caption = para("Table ", field("SEQ Table", "3"), ": Fire", style="Caption")
    taken = take(tmp_path, docx(TITLE, para("See Table 3, not Table 30."), caption, grid))
    reference, title, lines = taken.body.split("\n\n")
    assert (reference, title) == ("See :ref[table-3], not Table 30.", "Table: Fire {#table-3}")
    assert [" ".join(line.split()) for line in lines.split("\n") if "---" not in line] == [
        "| Unit | Fire | << |",
        "| ^^ | Near | Far |",
        "| Armor | 6 | 4<br>a\\|b |",
        "| ^^ | <!-- -->sum | << |",
        "| | \\<\\< | \\^^ |",
    ]
    assert '"Table 3" will print as Table 1' in taken.remarks("changed")


def test_tables_that_are_not_tables_and_the_reverse(tmp_path):
    beside = table([cell(para(photo(description="A map"))), "Beside it."])
    tabbed = [para("Unit\t\tCost"), para("Heavy armor\t9")]
    content = docx(TITLE, table([TEXT]), beside, *tabbed, media={"photo": JPEG})
    kinds = [node.kind for node in take(tmp_path, content).article.body]
    assert kinds == ["container", "figure", "paragraph", "table"]


def test_footnotes_and_endnotes_are_one_series(tmp_path):
    content = docx(
        para("Trial", call(3), style="Title"),
        para("One", call(2, "endnote"), ": two", call(2), "(three)"),
        footnotes=note(2, para(" Foot."), para("More."))
        + note(3, para("Top."))
        + note(9, para("X")),
        endnotes=note(2, para("End."), kind="endnote"),
    )
    taken = take(tmp_path, content)
    assert taken.front == "title: 'Trial[^1]'"
    assert taken.body == (
        "One[^2]\\: two[^3](three)\n\n[^1]: Top.\n\n[^2]: End.\n\n[^3]: Foot.\n\n    More."
    )


def test_pictures(tmp_path):
    guessed = "A picture containing text\n\nDescription automatically generated"
    content = docx(
        TITLE,
        para(photo(description='A "stone" bridge')),
        para("Figure 1. The bridge", style="Caption"),
        para(TEXT, photo("map", guessed)),
        para("Take ", photo("map", "a counter", points=14), " away."),
        media={"photo": JPEG, "map": picture()},
    )
    taken = take(tmp_path, content)
    assert taken.body.split("\n\n") == [
        '![The bridge](piece-1.jpg){#figure-1 alt="A \\"stone\\" bridge"}',
        TEXT,
        "![](piece-2.png)",
        'Take ![](piece-2.png){alt="a counter"} away.',
    ]
    assert taken.imported.pictures == {"piece-1.jpg": JPEG, "piece-2.png": picture()}
    assert "piece-2.png, which has no caption or description" in taken.remarks("check")


@pytest.mark.parametrize("has_fallback", [True, False])
def test_a_text_box_is_a_sidebar_once(tmp_path, has_fallback):
    words = f"<w:txbxContent>{para(bold('Hints'))}{para('Dig in.')}</w:txbxContent>"
    new = drawing(f"<wps:wsp><wps:txbx>{words}</wps:txbx></wps:wsp>")[5:-6]
    old = f"<w:pict><v:oval><v:textbox>{words}</v:textbox></v:oval></w:pict>"
    forms = f"<mc:Choice>{new}</mc:Choice>" + f"<mc:Fallback>{old}</mc:Fallback>" * has_fallback
    box = f"<mc:AlternateContent>{forms}</mc:AlternateContent>"
    taken = take(tmp_path, docx(TITLE, para("Be", f"<w:r>{box}</w:r>", "fore.")))
    assert taken.body == "Before.\n\n::: sidebar\n\n## Hints\n\nDig in.\n\n:::"


def test_tracked_changes_are_accepted_and_comments_listed(tmp_path):
    gone = '<w:del w:author="Bo"><w:r><w:delText>old </w:delText></w:r></w:del>'
    content = docx(
        TITLE,
        para(
            "The ",
            gone,
            f'<w:ins w:author="Ann">{run("new ")}</w:ins>',
            properties="<w:rPr><w:del/></w:rPr>",
        ),
        para("plan", call(1, "comment"), f"<w:moveFrom>{run(' moved')}</w:moveFrom>", "."),
        table(["A", "B"], ["<w:trPr><w:del/></w:trPr>", "cut", "row"], ["c", "d"]),
        para("W", properties='<w:framePr w:dropCap="drop"/>'),
        para(f"<w:moveTo>{run('ar.')}</w:moveTo>", properties="<w:rPr><w:del/></w:rPr>"),
        comments=f'<w:comment w:id="1" w:author="Bo">{para("Which plan?")}</w:comment>',
    )
    taken = take(tmp_path, content)
    first, grid, last = taken.body.split("\n\n")
    assert (first, "cut" in grid, last) == ("The new plan.", False, "War.")
    assert "accepted (2 inserted, 2 deleted), by Ann, Bo" in taken.remarks("changed")
    assert taken.remarks("comment") == 'Bo: "Which plan?", near "The new plan."'


def test_what_cannot_be_carried_over_is_listed(tmp_path):
    def math(tag, *inner):
        return f"<m:{tag}>{''.join(inner)}</m:{tag}>"

    over, under = (math("r", math("t", text)) for text in ("a+b", "2"))
    content = docx(
        TITLE,
        para("Odds: ", math("oMath", math("f", math("num", over), math("den", under)))),
        para(drawing('<c:chart r:id="x"/>'), photo("emf"), photo("gone"), photo("cut")),
        para('<w:r><w:object><o:OLEObject ProgID="Equation.3"/></w:object></w:r>'),
        para(run("secret", "<w:vanish/>"), call(5)),
        media={"emf": b"\1" + bytes(39) + b" EMF" + bytes(60), "cut": picture()[:200]},
        header=para("Archer, page 1"),
    )
    taken = take(tmp_path, content)
    assert taken.body == r"Odds: :math[\frac{a+b}{2}]"
    for what in ("chart", "EMF", "linked", "damaged", "Equation.3", "secret", "Archer,", "missing"):
        assert what in taken.remarks("left out")


def test_strict_open_xml(tmp_path):
    files = parts(TITLE, para("Some ", bold("words"), "."))
    strict = "http://purl.oclc.org/ooxml/wordprocessingml/main"
    content = zipped({name: xml.replace(SPACES["w"], strict) for name, xml in files.items()})
    assert take(tmp_path, content).body == "Some **words**."


def test_a_link_is_kept_when_its_whole_field_is_one_run(tmp_path):
    link = field('HYPERLINK "https://example.org"', "here").replace("</w:r><w:r>", "")
    taken = take(tmp_path, docx(TITLE, para(TEXT), para("See ", link, " too.")))
    assert taken.body.endswith("See [here](https://example.org) too.")


def test_a_note_is_kept_in_a_cell_that_continues_the_one_above(tmp_path):
    units = table(["Unit", "Cost"], [cell("Foot", DOWN), "2"], [cell(call(1), UNDER), "3"])
    file = docx(TITLE, para(TEXT), units, footnotes=note(1, para("In snow.")))
    assert take(tmp_path, file).body.endswith("[^1]: In snow.")
