"""HTML as programs save it, and plain text as people type it."""

import textwrap
from base64 import b64encode

import pytest

from tests.support import picture, prose
from tests.tools.importer.documents import take

WORD = """<html xmlns:o="urn:schemas-microsoft-com:office:office"><head>
<meta http-equiv=Content-Type content="text/html; charset=windows-1252">
<!--[if gte mso 9]><xml><o:Author>Nobody</o:Author></xml><![endif]-->
<style><!-- p.MsoTitle {font-size:28.0pt} span.Stress {font-style:italic} --></style></head>
<body><div class=WordSection1><p class=MsoTitle>Café Wars<o:p></o:p></p>
<p class=MsoNormal>By Ann Archer</p><p class=MsoNormal><o:p>&nbsp;</o:p></p>
<p class=MsoNormal>It’s <span class=Stress>very</span>
<span class=msoDel><del cite="mailto:Bo">hot</del></span> cold.<a style='mso-footnote-id:ftn1'
href="#_ftn1" name="_ftnref1"><span class=MsoFootnoteReference><![if !supportFootnotes]>[1]
<![endif]></span></a></p>
<p class=MsoListParagraph style='mso-list:l0 level1 lfo1'><![if !supportLists]><span
style='mso-list:Ignore'>IV.<span>&nbsp;&nbsp; </span></span><![endif]>Move</p>
<p class=MsoListParagraph style='mso-list:l0 level2 lfo1'><![if !supportLists]><span
style='font-family:"Courier New"'><span style='mso-list:Ignore'>o<span>&nbsp;</span></span></span>
<![endif]>Fast</p>
<p class=MsoNormal><![if !vml]><img height=300 src="piece_files/image%20001.png"><![endif]></p>
<p class=MsoCaption>Figure 1 The café</p></div>
<div style='mso-element:footnote-list'><hr><div style='mso-element:footnote' id=ftn1>
<p class=MsoFootnoteText><a href="#_ftnref1" name="_ftn1">[1]</a> In winter.</p>
<p class=MsoFootnoteText>Mostly.</p></div></div></body></html>"""

GOOGLE = """<html><head><style>@import url('https://example.org/fonts.css');
.lst-kix_a-1>li:before{content:"(" counter(lst-ctn-kix_a-1,lower-roman) ") "}
ol{list-style-type:none}.c1{font-weight:700}.c2{font-weight:400;font-style:normal}</style></head>
<body><p class="c0 title"><span class="c2">Trial</span></p><p class="subtitle">A deck</p>
<b style="font-weight:normal"><p><span class="c1">Bold </span><span class="c2">and </span><a
href="https://www.google.com/url?q=https://example.org/&amp;sa=D">linked</a><sup><a href="#ftnt1"
id="ftnt_ref1">[1]</a></sup><sup><a href="#cmnt1" id="cmnt_ref1">[a]</a></sup></p></b>
<ol class="lst-kix_a-0 start" start="1"><li>One</li></ol>
<ol class="lst-kix_a-1 start" start="1"><li>Inner</li></ol>
<ol class="lst-kix_a-0" start="2"><li>Two</li></ol><hr>
<div><p><a href="#ftnt_ref1" id="ftnt1">[1]</a><span>&nbsp;The note.</span></p></div>
<div><p><a href="#cmnt_ref1" id="cmnt1">[a]</a><span>Is it?</span></p></div></body></html>"""

PAGE = """<!DOCTYPE html><title>Trial | Site</title><meta name=author content="Cy Cole">
<nav>Home</nav><script>var words = "no";</script><article><h1>Trial</h1>
<p>First<br><br>Second <q>said</q><span hidden>unseen</span>
<ol type=a start=3><li><p>One<p>More<li value=9>Two</ol>
<figure><img src="data:image/png;base64,%s" alt="Blue"><figcaption>A field</figcaption></figure>
<img src="https://example.org/far.png"><pre>a  *b*
  ```</pre><table><caption>Odds</caption><tr><th>A<th>B<tr><td rowspan=2>x<td>1<tr><td>2</table>
</article><footer>All rights</footer></body></html>"""


def test_html_from_word(tmp_path):
    (tmp_path / "piece_files").mkdir()
    (tmp_path / "piece_files" / "image 001.png").write_bytes(picture())
    taken = take(tmp_path, WORD.encode("cp1252"), "piece.htm")
    assert taken.front == "title: Café Wars\nauthor: Ann Archer"
    assert taken.body.split("\n\n") == [
        *("It’s *very* cold.[^1]", "+ IV. Move", "  * Fast"),
        *("![The café](piece-1.png){#figure-1}", "[^1]: In winter.", "    Mostly."),
    ]


def test_html_from_google_docs(tmp_path):
    taken = take(tmp_path, GOOGLE, "piece.html")
    assert taken.front == "title: Trial\ndeck: A deck"
    assert taken.body.split("\n\n") == [
        "**Bold** and [linked](https://example.org/)[^1]",
        *("1. One", "   + (i) Inner\n2. Two", "[^1]: The note."),
    ]
    assert taken.remarks("comment") == '"Is it?"'


def test_a_web_page(tmp_path):
    taken = take(tmp_path, PAGE % b64encode(picture()).decode(), "piece.txt")
    assert taken.front == "title: Trial\nauthor: Cy Cole"
    assert taken.body.split("\n\n") == [
        *("First", "Second “said”", "+ c. One", "  More\n+ i. Two"),
        *('![A field](piece-1.png){alt="Blue"}', "````\na  *b*\n  ```\n````", "Table: Odds"),
        "| A   | B   |\n|-----|-----|\n| x   | 1   |\n| ^^  | 2   |",
    ]
    for what in ("Home", "All rights", "unseen", "far.png"):
        assert what in taken.remarks("left out")


TYPED = """\
THE BRIDGE AT ARLEN
By Ann Archer

    The defender has a well-placed battery, and his rein-
forcements come on Turn 3. It is enough that they be well-
placed and that the Anglo-
American line is held by one or two units, as in most two-
and three-player games. The attacker should count on a self-
propelled gun, and on the counter-
attack that it allows. No counterattack ever came before Turn
4. That is the rule.
    A second paragraph begins with an indent, and it too runs
on to a second line.

Setting Up
----------

1. Place the guns on the ridge, where they can see the whole
   of the valley.
   a) Heavy first.
2. Wait.

Unit         Cost
----------   ----
Heavy armor     9
Foot            2

Ann Archer
"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_wrapped_and_hyphenated_text(tmp_path, line_end):
    taken = take(tmp_path, TYPED.replace("\n", line_end), "piece.txt")
    assert taken.front == "title: THE BRIDGE AT ARLEN\nauthor: Ann Archer"
    assert taken.body.split("\n\n") == [
        "The defender has a well-placed battery, and his reinforcements come on Turn 3. It is "
        "enough that they be well-placed and that the Anglo-American line is held by one or two "
        "units, as in most two- and three-player games. The attacker should count on a "
        "self-propelled gun, and on the counterattack that it allows. No counterattack ever came "
        "before Turn 4. That is the rule.",
        "A second paragraph begins with an indent, and it too runs on to a second line.",
        "## Setting Up",
        "1. Place the guns on the ridge, where they can see the whole of the valley.",
        "   + a) Heavy first.\n2. Wait.",
        "| Unit        | Cost |\n|-------------|------|\n| Heavy armor | 9    |\n"
        "| Foot        | 2    |",
        "Ann Archer",
    ]
    assert "lines: reinforcements, self-propelled" in taken.remarks("check")


@pytest.mark.parametrize(("width", "between"), [(40, "\n\n"), (72, "\n\n"), (9999, "\n")])
def test_paragraphs_come_back_whatever_the_wrapping(tmp_path, width, between):
    paragraphs = prose(900, seed=width).split("\n\n")
    text = between.join(textwrap.fill(paragraph, width) for paragraph in ["Trial", *paragraphs])
    assert take(tmp_path, text, "piece.txt").body.split("\n\n") == paragraphs


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        *(
            (encoding, "Müller’s “élite” unit—the best—fell at Besançon.")
            for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252", "mac_roman")
        ),
        ("cp1252", "It costs £9, or 2½ times as much… À la carte, naïve Ægir."),
    ],
)
def test_encodings(tmp_path, encoding, text):
    assert take(tmp_path, f"Trial\n\n{text}\n".encode(encoding), "piece.txt").body == text


def test_a_stated_encoding(tmp_path):
    assert take(tmp_path, "Η μάχη.".encode("cp1253"), "piece.txt", "cp1253").body == "Η μάχη."


def test_text_pasted_from_windows_into_utf8(tmp_path):
    taken = take(tmp_path, "It’s a ".encode() + "café.".encode("cp1252"), "piece.txt")
    assert "mixes" in taken.remarks("check")


@pytest.mark.parametrize(
    ("declared", "saved", "text"),
    [
        ("windows-1253", "cp1253", "Η μάχη."),
        ("windows-1253", "utf-8", "Η μάχη."),
        ("iso-8859-1", "cp1252", "It’s a café."),
        ("utf-8", "cp1252", "It’s a café."),
    ],
)
def test_a_declared_encoding_is_obeyed_unless_the_bytes_belie_it(tmp_path, declared, saved, text):
    page = f'<meta charset="{declared}"><h1>Trial</h1><p>{text}</p>'
    assert take(tmp_path, page.encode(saved), "piece.html").body == text
