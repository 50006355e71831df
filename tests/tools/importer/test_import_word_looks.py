"""What the author saw in Word is in the article, or in the report."""

from io import BytesIO

import pytest
from PIL import Image

from pipeline.tools.importer import import_file
from tests.press.test_phone_pictures import HEIC
from tests.tools.importer.documents import (
    definition,
    docx,
    drawing,
    item,
    level,
    para,
    photo,
    run,
    style,
    take,
)

TITLE = para("Trial", style="Title")
RED, BLUE = (255, 0, 0), (0, 0, 255)


def field(instruction, form=""):
    begin = f'<w:fldChar w:fldCharType="begin"><w:ffData>{form}</w:ffData></w:fldChar>'
    parts = (
        begin,
        f"<w:instrText> {instruction} </w:instrText>",
        '<w:fldChar w:fldCharType="end"/>',
    )
    return "".join(f"<w:r>{part}</w:r>" for part in parts)


def test_all_caps(tmp_path):
    line = para("The ", run("straße", "<w:caps/>"), " and ", run("v", "<w:caps/>"), "rell hold.")
    assert take(tmp_path, docx(TITLE, line)).body == "The STRASSE and Vrell hold."


ENTRIES = '<w:listEntry w:val="Vrell"/><w:listEntry w:val="Quorble"/>'


@pytest.mark.parametrize(
    ("instruction", "form", "shown"),
    [
        ("FORMCHECKBOX", '<w:checkBox><w:default w:val="0"/><w:checked/></w:checkBox>', "☒"),
        ("FORMCHECKBOX", '<w:checkBox><w:default w:val="1"/></w:checkBox>', "☒"),
        ("FORMCHECKBOX", '<w:checkBox><w:default/><w:checked w:val="0"/></w:checkBox>', "☐"),
        ("FORMDROPDOWN", f'<w:ddList><w:result w:val="1"/>{ENTRIES}</w:ddList>', "Quorble"),
        ("FORMDROPDOWN", f"<w:ddList>{ENTRIES}</w:ddList>", "Vrell"),
        ('SYMBOL 97 \\f "Symbol"', "", "α"),
        ("MACROBUTTON NoMacro Your name", "", "Your name"),
    ],
)
def test_fields_with_no_stored_result(tmp_path, instruction, form, shown):
    line = para("It is ", field(instruction, form), " today.")
    assert take(tmp_path, docx(TITLE, line)).body == f"It is {shown} today."


def test_a_field_that_cannot_be_shown_is_reported(tmp_path):
    taken = take(tmp_path, docx(TITLE, para("Go ", field("AUTONUM"), field('XE "go"'), "on.")))
    assert taken.remarks("left out").count("a field") == 1
    assert "AUTONUM" in taken.remarks("left out")


def test_tick_boxes_as_bullets(tmp_path, magazine):
    wingdings = '<w:rPr><w:rFonts w:ascii="Wingdings"/></w:rPr>'
    levels = [("☒", ""), ("\uf0a8", wingdings), ("o", "")]
    lists = (definition(n, level(0, "bullet", s, more=m)) for n, (s, m) in enumerate(levels, 1))
    items = [item("Oil it.", 1), item("Feed it.", 2), item("Rest.", 3)]
    body = take(tmp_path, docx(TITLE, *items, numbering="".join(lists))).body
    assert body == "+ ☒ Oil it.\n+ ☐ Feed it.\n\n* Rest."
    text = magazine.print(body).texts[0]
    assert "☒" in text and "☐" in text and text.count("•") <= 1


@pytest.mark.parametrize("upright", ['<w:i w:val="0"/>', '<w:rStyle w:val="Stress"/>'])
@pytest.mark.parametrize(
    ("name", "body"), [("Intense Quote", "> Hold *this* ford."), ("Aside", "*Hold* this *ford.*")]
)
def test_emphasis_within_an_italic_style(tmp_path, upright, name, body):
    italic = "<w:rPr><w:i/></w:rPr>"
    styles = style("Slanted", name, italic) + style("Stress", "Emphasis", italic)
    line = para("Hold ", run("this", upright), " ford.", style="Slanted")
    assert take(tmp_path, docx(TITLE, line, styles=styles)).body == body


@pytest.mark.parametrize(
    ("form", "size", "red", "crop"),
    [
        ("", (600, 400), (0, 0), "10% 0% 100% 80%"),
        ('rot="5400000"', (400, 600), (399, 0), "20% 10% 100% 100%"),
        ('rot="-5400000"', (400, 600), (0, 599), "0% 0% 80% 90%"),
        ('flipH="1"', (600, 400), (599, 0), "0% 0% 90% 80%"),
        ('flipV="1"', (600, 400), (0, 399), "10% 20% 100% 100%"),
        ('rot="5400000" flipH="1"', (400, 600), (399, 599), "20% 0% 100% 90%"),
    ],
)
def test_turned_and_cropped_pictures(tmp_path, form, size, red, crop):
    image = Image.new("RGB", (600, 400), BLUE)
    image.putpixel((0, 0), RED)
    image.save(data := BytesIO(), "PNG")
    fill = '<pic:blipFill><a:blip r:embed="p"/><a:srcRect l="10000" b="20000"/></pic:blipFill>'
    shown = drawing(f"<pic:pic>{fill}<pic:spPr><a:xfrm {form}/></pic:spPr></pic:pic>", "A sign")
    taken = take(tmp_path, docx(TITLE, para(shown), media={"p": data.getvalue()}))
    written = Image.open(BytesIO(taken.imported.pictures["piece-1.png"]))
    assert (written.size, written.getpixel(red)) == (size, RED)
    assert f'crop="{crop}"' in taken.body
    assert ("turned" in taken.remarks("changed")) == bool(form)


def test_a_phone_photograph(tmp_path):
    taken = take(tmp_path, docx(TITLE, para(photo()), media={"photo": HEIC}))
    assert taken.imported.pictures == {"piece-1.heic": HEIC}


def test_invisible_marks_and_signs_that_no_font_has(tmp_path):
    line = para("\u202aHo\u200dld\u200e it\u2060 \U0001f9e8 now ✅\ufe0f\uf123.\u202c")
    taken = take(tmp_path, docx(TITLE, line))
    assert taken.body == "Hold it now ✓."
    assert "Noto Emoji" in taken.remarks("left out")


def test_signs_that_can_be_written_another_way(tmp_path):
    taken = take(
        tmp_path, docx(TITLE, para("At 15 ℃, a∨b ", run("holds", '<w:highlight w:val="red"/>')))
    )
    assert taken.body == "At 15 °C, a<!-- -->:math[∨]b holds"
    assert "℃ as °C" in taken.remarks("changed") and "highlighting" in taken.remarks("changed")


def test_letters_that_no_font_has_get_one_message(tmp_path, magazine):
    (path := tmp_path / "a.docx").write_bytes(docx(TITLE, para("A 戦車."), para("A דג.")))
    imported = import_file(path)
    (remark,) = (remark.text for remark in imported.remarks if "no bundled font" in remark.text)
    found = magazine.print(imported.article.split("---")[2]).only("missing-glyph")
    for said in (remark, found.hint):
        assert "Noto Sans CJK and Noto Sans Hebrew" in said
