"""How lines are broken and words are set."""

import re
import subprocess
from itertools import groupby, pairwise
from random import Random

import pikepdf
import pytest

from tests.support import Magazine, prose

HYPHENS = "-\x02\ufffe"
NOTATION = (
    "1726 0507 CC8 JJ-6 RRR54 4AA1 7.5.2.10 E3.712 [13.5] IX.C.2.f 3-1 3:1 3-1s 4-6-7 (3)-4 28/110"
)
GLYPHS = "★☆✠♣≥≤×−½¾¢°□☞①②③④⑤⑥⑦⑧⑨⑩®™ ¹²³₁₂ ŁódźČeskéBudějoviceGyőrȘțİğß"


def lines(printed):
    pages = range(1, len(printed.texts) + 1)
    return [line for page in pages for column in printed.columns(page) for line in column]


def extracted(printed):
    """As a second reader, Poppler, sees it."""
    command = ["pdftotext", "-raw", "-", "-"]
    text = subprocess.run(command, input=printed.pdf, capture_output=True, check=True).stdout
    return " ".join(text.decode().split())


def operands(printed, operator):
    found = (pikepdf.parse_content_stream(page, operator) for page in printed.objects.pages)
    return [float(use.operands[0]) for page in found for use in page]


@pytest.fixture(scope="module")
def long(tmp_path_factory):
    return Magazine(tmp_path_factory.mktemp("long")).print(prose(5000))


def test_spacing_is_even_and_hyphens_are_few(long):
    measured = long.typography
    assert measured["loose_pct"] < 8 and measured["tightest_em"] >= 0.15
    assert 0 < measured["hyphen_pct"] < 25
    ends = groupby(line[-1].text[-1] in HYPHENS for line in lines(long))
    assert max(len(list(run)) for hyphen, run in ends if hyphen) <= 2


def test_typed_hyphens_count_towards_a_run_even_across_paragraphs(magazine):
    random = Random(1)
    words = prose(400).replace("\n", " ").split() + ["anti-", "counter-", "pre-"] * 25
    words = [word for word in words if word.rstrip("-").isalpha()]
    text = "\n\n".join(" ".join(random.choices(words, k=30)) + " interrupted-" for _ in range(60))
    ends = groupby(line[-1].text[-1] in HYPHENS for line in lines(magazine.print(text)))
    assert max(len(list(run)) for hyphen, run in ends if hyphen) == 2


def test_letters_are_scaled_and_tracked_by_two_percent_at_most(long):
    scales = operands(long, "Tz")
    assert min(scales) < 99.5 and max(scales) > 100.5
    source = {word: [] for word in ("headquarters", "reinforcements")}
    for word in (word for line in lines(long) for word in line if word.text in source):
        source[word.text].append(word.right - word.left)
    for widths in source.values():
        assert 1.01 < max(widths) / min(widths) < 1.02 / 0.98 + 0.004


def test_punctuation_hangs(long):
    rights = {True: [], False: []}
    for line in long.columns(2)[0]:
        if line[-1].right > 205:
            rights[line[-1].text[-1] in HYPHENS + ","].append(line[-1].right)
    assert min(rights[True]) > 210.3 > sorted(rights[False])[len(rights[False]) // 2] > 209


def test_paragraphs_do_not_end_in_a_runt(long):
    last_lines = [line for line in lines(long) if line[-1].text.endswith(".")]
    assert len(last_lines) > 40
    # One is let through only where the line before it would otherwise gape.
    runts = [line for line in last_lines if line[-1].right - line[0].left < 2.4 * 9]
    assert len(runts) <= len(last_lines) / 50


def test_notation_is_never_broken(magazine):
    terms, words = NOTATION.split(), prose(1600).split()
    body = " ".join(f"{terms[n % len(terms)]} {word}" for n, word in enumerate(words))
    printed = magazine.print(body)
    seen = [word.text for line in lines(printed) for word in line]
    assert [seen.count(term) for term in terms] == [100] * len(terms)


def broken(printed):
    return {
        f"{upper[-1].text[:-1]}-{lower[0].text}".lower()
        for upper, lower in pairwise(lines(printed))
        if upper[-1].text[-1] in HYPHENS
    }


def repeated(word):
    return "\n\n".join(f"{'it ' * n}{f'{word} ' * 9}" for n in range(14))


def test_a_magazine_has_its_own_hyphenation(magazine):
    body = repeated("PanzerBlitzkrieg") + "\n\n" + repeated("Stalingrad")
    assert {"sta-lingrad", "stal-ingrad", "stalin-grad"} & broken(magazine.print(body))
    magazine.settings("hyphenation: [Panzer-Blitzkrieg, Stalingrad]")
    assert broken(magazine.print(body)) == {"panzer-blitzkrieg"}


def test_each_article_is_hyphenated_in_its_own_language(magazine):
    body = repeated("Truppenübungsplatz")
    german = broken(magazine.print(body, "language: de"))
    assert german and german <= {
        "trup-penübungsplatz",
        "truppen-übungsplatz",
        "truppenübungs-platz",
    }
    assert broken(magazine.print(body)) != german


def test_a_language_without_patterns_is_reported(magazine):
    assert magazine.print("Words.", "language: tlh").only("no-hyphenation").place.line == 3


def test_small_capitals_ligatures_and_drop_caps_extract_as_typed(magazine):
    opening = "Squad Leader offers difficult fluff in 1944, :smallcaps[Squad Leader] too."
    printed = magazine.print(f"{opening} {prose(1300)}", "layout: feature")
    plain = opening.replace(":smallcaps[", "").replace("]", "")
    assert plain in re.sub("- ", "", extracted(printed))
    assert plain in printed.text


def glyph_ids(printed):
    """The glyphs that stand for each piece of text, font by font."""
    found = {}
    for font in printed.fonts:
        for glyph, text in re.findall(rb"<(\w{4})> <(\w+)>\n", font.ToUnicode.read_bytes())[1:]:
            key = (
                str(font.BaseFont).partition("+")[2],
                bytes.fromhex(text.decode()).decode("utf-16-be"),
            )
            found.setdefault(key, set()).add(int(glyph, 16))
    return found


def test_figures_small_capitals_and_ligatures_are_the_fonts_own(magazine):
    printed = magazine.print(
        "A fine 77 q :smallcaps[q]\n\n| Number |\n|---:|\n| 1111 |\n| 8888 |\n\n# Numbered 77"
    )
    glyphs, face = glyph_ids(printed), "SourceSerif4-Regular"
    assert (face, "fi") in glyphs and len(glyphs[face, "q"]) == 2
    _, seven = printed.find("77")
    text = printed.document[0].get_textpage()
    index, _ = text.search("77").get_next()
    assert 792 - text.get_charbox(index)[1] > seven.baseline + 0.8, "old-style figures descend"
    ones, eights = (printed.find(number)[1] for number in ("1111", "8888"))
    assert ones.right - ones.left == pytest.approx(eights.right - eights.left, abs=0.05)


@pytest.mark.parametrize("style", ["{}", "*{}*", "**{}**", "## {}", "| {} |\n|---|\n| x |"])
def test_the_bundled_fonts_cover_the_trade(magazine, style):
    printed = magazine.print(style.format(" ".join(GLYPHS.replace(" ", ""))))
    assert printed.codes == []
    assert set(GLYPHS.upper()) <= set(extracted(printed).upper())


def test_a_character_that_no_font_has_is_an_error_at_its_line(magazine):
    found = magazine.print("One line,\nand 戦 on the next.").only("missing-glyph")
    assert (found.place.line, "U+6226" in found.message) == (7, True)
