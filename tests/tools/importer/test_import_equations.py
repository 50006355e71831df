"""Word's equations, and other tools' formulae, become formulae that build."""

import pytest

from tests.tools.importer.documents import cell, docx, para, table, take

TITLE = para("Trial", style="Title")


def m(tag, settings=None, *inner, **parts):
    """An element of an equation. A part that is not XML is a run's text."""
    values = "".join(f'<m:{key} m:val="{value}"/>' for key, value in (settings or {}).items())
    named = (f"<m:{name}>{r(part)}</m:{name}>" for name, part in parts.items())
    return f"<m:{tag}><m:{tag}Pr>{values}</m:{tag}Pr>{''.join((*inner, *named))}</m:{tag}>"


def r(text, **settings):
    return text if text.startswith("<") else m("r", settings, f"<m:t>{text}</m:t>")


def math(*inner):
    return f"<m:oMath>{''.join(inner)}</m:oMath>"


def rows(*lines):
    return ["".join(f"<m:e>{r(each)}</m:e>" for each in line) for line in lines]


HALF = m("f", num="1", den="2")
MATRIX = m("m", None, *(f"<m:mr>{row}</m:mr>" for row in rows("ab", "cd")))
SQUARE = {"begChr": "[", "endChr": "]"}


@pytest.mark.parametrize(
    ("equation", "latex"),
    [
        (m("d", e=m("f", {"type": "noBar"}, num="6", den="2")), r"\binom{6}{2}"),
        (r("1") + HALF, r"1\frac{1}{2}"),
        (m("f", {"type": "lin"}, num="a+b", den="2"), "{(a+b)/2}"),
        (m("sSup", e=HALF, sup="2"), r"\left(\frac{1}{2}\right)^{2}"),
        (m("sSup", e="2", sup=m("sSup", e="3", sup="2")), "2^{3^{2}}"),
        (m("sPre", sub="n", e="C"), "{}_{n}C"),
        (m("nary", {"chr": "∑"}, sub="i=1", sup="n", e="i"), r"\sum_{i=1}^{n} i"),
        (m("nary", {"subHide": 1}, sub="0", e="x"), r"\int x"),
        (m("rad", deg="3", e="𝑥"), r"\sqrt[3]{x}"),
        (m("d", SQUARE, e=MATRIX), r"\left[\begin{matrix} a & b \\ c & d \end{matrix}\right]"),
        (m("d", {"begChr": "["}, e="0,1"), r"\left[0,1\right)"),
        (
            m(
                "d",
                {"begChr": "{", "endChr": ""},
                e=m("eqArr", None, *rows(["1&amp;x", "0&amp;y"])),
            ),
            r"\begin{cases} 1&x \\ 0&y \end{cases}",
        ),
        (m("acc", {"chr": "\u0305"}, e="x") + m("acc", e="p"), r"\overline{x}\hat{p}"),
        (r("(0,1"), r"\lparen 0,1"),
        (m("func", fName=r("log", sty="p"), e="n"), r"\log n"),
        (r("a hit", nor=1) + r("=50%"), r"\text{a hit}=50\%"),
        (r("R", scr="double-struck") + r("]"), r"\mathbb{R}\rbrack"),
    ],
)
def test_an_equation_keeps_its_value_and_builds(tmp_path, magazine, equation, latex):
    taken = take(tmp_path, docx(TITLE, para("It is ", math(equation), " in all.")))
    assert taken.body == f"It is :math[{latex}] in all."
    assert taken.remarks("check").startswith("the byline") and not taken.remarks("left out")
    assert magazine.print(taken.body).codes == []


def test_a_displayed_equation_has_lines_of_its_own_except_in_a_table(tmp_path):
    shown = f"<m:oMathPara>{math(HALF)}</m:oMathPara>"
    grid = table([cell(para("Odds")), cell(para("Chance"))], [cell(para("1:1")), cell(para(shown))])
    taken = take(tmp_path, docx(TITLE, para("The chance is", shown, "in all."), grid))
    assert taken.body.startswith("The chance is\n\n$$\n\\frac{1}{2}\n$$\n\nin all.")
    assert r"| :math[\frac{1}{2}] |" in taken.body


@pytest.mark.parametrize(
    ("equation", "body", "remark"),
    [
        (r("x+₦"), "`x+₦`", "left as code"),
        (r("8" * 200), "`888", "too large"),
        (m("novel", e="x"), ":math[x]", "only the contents"),
    ],
)
def test_what_cannot_be_converted_is_reported(tmp_path, equation, body, remark):
    taken = take(tmp_path, docx(TITLE, para("It is ", math(equation), " in all.")))
    assert body in taken.body and remark in taken.remarks("check")


def test_formulae_in_another_tools_markdown(tmp_path, magazine):
    typed = "# Trial\n\nIt is $x^2$, for $4, or $\\nope{x}$ too.\n\n$$abc$$\n"
    taken = take(tmp_path, typed.encode(), "post.md")
    assert (
        taken.body == "It is :math[x^2], for $4, or `\\nope{x}` too.\n\n$$\n\\displaystyle abc\n$$"
    )
    assert magazine.print(taken.body).codes == []
