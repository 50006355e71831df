"""Formulae, read back from the PDF: their places from the tags, and their ink from the page."""

import pikepdf
import pytest

from pipeline.source import parse_inline, plain_text
from pipeline.support.diagnostics import Place, Report
from tests.support import article, prose

SIXTH = r":math[\frac{1}{6}]"


def figures(printed):
    """Each formula's alternative text, and its left, top, right and bottom on the page."""
    height, found = printed.document[0].get_height(), {}
    for each in printed.objects.objects:
        if isinstance(each, pikepdf.Dictionary) and each.get("/S") == "/Figure":
            left, bottom, right, top = map(float, each.A.BBox)
            found[str(each.Alt)] = (left, height - top, right, height - bottom)
    return found


def inks(printed, box, scale=8):
    page, (left, top, right, bottom) = printed.document[0], box
    margins = left, page.get_height() - bottom, page.get_width() - right, top
    return page.render(scale=scale, crop=margins).to_pil().convert("RGB")


@pytest.mark.parametrize(
    ("latex", "said", "plain"),
    [
        (r"\frac{1}{6}", "1 over 6", "1/6"),
        (r"1\frac{1}{2}", "1 and 1 over 2", "1 1/2"),
        (r"\binom{6}{2}", "( 6 choose 2 )", "(6, 2)"),
        (r"\left(\frac{5}{6}\right)^2", "( 5 over 6 ) squared", "(5/6)²"),
        (r"\binom{n}{k}^2", "( n choose k ) squared", "(n, k)²"),
        (r"2^{3^n}", "2 to the power (3 to the power n)", "2^(3^n)"),
        (r"\sqrt[3]{x_i}", "root 3 of (x sub i)", "(x_i)^(1/3)"),
        (r"\sum_{i=1}^n i", "the sum from i equals 1 to n of i", "∑_(i=1)^n i"),
        (r"a*b*c", "a times b times c", "a*b*c"),
        (r"50% \le \sigma", "50 per cent is at most sigma", "50%≤σ"),
        (r"[0, 1)", "[ 0, 1 )", "[0,1)"),
        (r"E[X] \not= 1,000", "E [ X ] does not equal 1,000", "E[X]≠1,000"),
        (r"\text{<b> \& \{x\}}", "<b> & {x}", "<b> & {x}"),
    ],
)
def test_a_formula_is_read_as_typed_and_said_in_words(magazine, latex, said, plain):
    printed = magazine.print(f"It is :math[{latex}] here.")
    assert printed.codes == [] and "It is here." in printed.text
    assert list(figures(printed)) == [said]
    assert plain_text(parse_inline(f":math[{latex}]", Place("a.md"), Report())) == plain


def test_a_letter_has_the_size_and_baseline_of_the_text(magazine):
    printed = magazine.print(r"Some words, x :math[\mathrm{x}] and more.")
    (box,), (_, word) = figures(printed).values(), printed.find("x")

    def edges(left, right):
        area = (left, word.baseline - 6, right, word.baseline + 2)
        return inks(printed, area).convert("L").point(lambda v: v < 128).getbbox()[1::2]

    assert edges(box[0], box[2]) == pytest.approx(edges(word.left, word.right), abs=2)


def test_a_binomial_has_no_bar(magazine):
    printed = magazine.print("$$\n\\binom{xxxx}{xxxx}\n$$")
    ink = inks(printed, *figures(printed).values()).convert("L").point(lambda v: v < 250)
    left, top, right, bottom = ink.getbbox()
    across, down = (left + right) // 2, (top + bottom) // 2
    assert ink.crop((across - 20, down - 8, across + 20, down + 8)).getbbox() is None


def test_lines_stay_on_the_grid_and_clear_of_formulae(magazine):
    tall = r":math[\begin{pmatrix} a \\ b \\ c \\ d \end{pmatrix}]"
    shown = "$$\n\\int_0^1 \\frac{x}{y}\n$$"
    words = [prose(25, seed).strip() for seed in range(4)]
    printed = magazine.print(
        f"{words[0]} {SIXTH} {words[1]} {tall} {words[2]}\n{shown}\n{words[3]}"
    )
    text, leading = printed.body(1), 11
    lines = {round((word.baseline - text[0].baseline) / leading, 2) for word in text}
    assert len(lines) > 5 and all(line.is_integer() for line in lines)
    boxes = figures(printed).values()
    assert len(boxes) == 3
    for left, top, right, bottom in boxes:
        level = [w for w in text if w.baseline + 1.5 > top and w.baseline - 6 < bottom]
        assert not [w.text for w in level if w.right > left + 0.5 and w.left < right - 0.5]


def test_it_takes_the_colour_and_weight_of_its_text(magazine):
    body = "A :math[x]{alt=plain} **b :math[x]{alt=bold}**.\n\n## Head :math[x]{alt=head}\n\nWords."
    printed = magazine.print(body + "\n\n| a |\n|---|\n| b |\n\nTable: On :math[x]{alt=dark}")
    found = {name: inks(printed, box) for name, box in figures(printed).items()}
    dark = {name: sum(image.convert("L").histogram()[:128]) for name, image in found.items()}
    assert dark["bold"] > 1.3 * dark["plain"]
    assert any(r > 150 and g < 70 for _, (r, g, _) in found["head"].getcolors(9999))
    assert found["dark"].convert("L").getextrema()[1] > 240 > found["dark"].getpixel((0, 0))[0]


@pytest.mark.parametrize("printer", ["x4", "x1a"])
def test_in_print_it_is_on_the_black_plate_alone(magazine, printer):
    printed = magazine.print(f"It is **{SIXTH}**.", purpose="print", printer=printer)
    forms = (each for each in printed.objects.objects if isinstance(each, pikepdf.Stream))
    steps = (pikepdf.parse_content_stream(f) for f in forms if f.get("/Subtype") == "/Form")
    (drawing,) = (
        ops
        for ops in steps
        if sum(str(op.operator) == "c" for op in ops) > 20
        and "B" in map(str, (op.operator for op in ops))
    )
    colours = {tuple(map(float, op.operands)) for op in drawing if str(op.operator) in "kKrgRG"}
    assert colours == {(0, 0, 0, 1)}


def test_it_may_stand_wherever_text_may(magazine):
    def math(name):
        return f":math[|x|]{{alt={name}}}"

    body = (
        f"Words.[^a]\n\n| {math('head')} | b |\n|---|---|\n| {math('cell')} | d |\n\n"
        f"::: sidebar\n{math('box')}\n$$\nz\n$$\n:::\n\n- Item\n  $$\n  y\n  $$\n\n"
        f"[^a]: {math('note')}"
    )
    printed = magazine.print(body, f"deck: A {math('deck')}")
    assert printed.codes == []
    assert set(figures(printed)) == {"head", "cell", "box", "z", "y", "note", "deck"}


@pytest.mark.parametrize(
    "typed",
    [
        "It costs $4, or $5 to $$6.",
        "$$",
        "$\n$$\n$$$",
        "$$\nCheap and cheerful\n$$",
        "$$\n\n20\n\n$$",
    ],
)
def test_dollars_are_still_dollars(magazine, typed):
    printed = magazine.print(f"Prices:\n\n{typed}\n\nThe end.")
    assert printed.codes == [] and " ".join(typed.split()) in printed.text


def test_a_long_formula_is_divided_and_a_wide_one_reduced_or_reported(magazine):
    terms = " + ".join(f"a_{n}" for n in range(20))
    for body in (f"So :math[y = {terms}] it is.", f"$$\ny = {terms}\n$$"):
        printed = magazine.print(body)
        lefts, _, rights, _ = zip(*figures(printed).values(), strict=True)
        assert printed.codes == [] and max(rights) - min(lefts) < 173
    for digits, codes in ((42, []), (70, ["tiny-type"]), (200, ["bad-formula"])):
        assert magazine.print(f"$$\n{'8' * digits}\n$$").codes == codes


@pytest.mark.parametrize(
    ("latex", "fault"),
    [
        (r"\frak{1}{6}", r"no command \frak"),
        (r"\frac{1}{6", '"{" is never closed'),
        (r"x}", "closes nothing"),
        (r"\left( x", r'"\left" is never closed'),
        (r"\frac{1}", "missing"),
        (r"x^", "missing"),
        (r"\sqrt", "missing"),
        (r"x^2^3", "two ^"),
        (r"a & b", "outside a matrix"),
        (r"\begin{tikzpicture}\end{tikzpicture}", "no environment"),
        (r"\def\a{\a\a}\a", "no command"),
        (r"\color{red} x", "no command"),
        (r"\text{a \alpha}", "cannot be read"),
        ("x + 漢", "U+6F22"),
        ("{" * 50 + "x" + "}" * 50, "12 deep"),
        (r"\sqrt{x+" * 11 + "x" + "}" * 11, "too many parts"),
        (r"\hat" * 300 + " x", "12 deep"),
        ("x+" * 2000, "longer than"),
        (r"\,", "empty"),
    ],
)
def test_a_bad_formula_is_an_error_at_its_line(magazine, latex, fault):
    text = article("Trial", f"One.\nTwo :math[{latex}] three.")
    printed = magazine.build(magazine.write("trial.md", text))
    error = printed.only("bad-formula")
    assert fault in error.message and printed.edition is None
    assert text.split("\n")[error.place.line - 1].startswith("Two")


@pytest.mark.parametrize(
    ("body", "line"),
    [
        ("$$\na = b\n+ \\nope\n$$", "+ \\nope"),
        ("$$\n\\frac12", "$$"),
        ("A\n:math[x[ b", ":math[x[ b"),
    ],
)
def test_a_fault_within_several_lines_is_at_its_own(magazine, body, line):
    text = article("Trial", body)
    printed = magazine.build(magazine.write("trial.md", text))
    assert text.split("\n")[printed.only("bad-formula").place.line - 1] == line


def test_a_template_that_loses_a_formula_is_caught(magazine):
    magazine.write("../../templates/styles/own.css", ".formula { display: none !important }")
    for body in (f"It is {SIXTH}.", "It is\n$$\nx\n$$"):
        assert magazine.print(body).edition is None
