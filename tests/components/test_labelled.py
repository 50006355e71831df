"""Rules, interviews, timelines, the styles of sidebar, and blank lines."""

import pytest

from pipeline.source import plain_text
from pipeline.source.context import Source
from pipeline.source.markdown import read_blocks
from pipeline.support.diagnostics import Report
from tests.support import picture, prose


def entries(container, text):
    """Each entry's kind and label, and the codes of what was reported."""
    (node,) = read_blocks(f"::: {container}\n{text}\n:::", 1, Source("a.md", report := Report()))
    found = [(n.name, plain_text(n.children[:1])) for n in node.children if n.kind == "item"]
    return found, [problem.code for problem in report.diagnostics]


@pytest.mark.parametrize(
    "number", ["4.1", "4.1.2", "[20.11]", "4.", "07.", "A12.3", "14.6E:", "IX.C.2.f", "37.1/43.5"]
)
@pytest.mark.parametrize("form", ["{} Go.", "**{}** Go.", "**{} HEAD:** Go.", "- {} Go.", "{}"])
def test_a_case_keeps_its_number_however_it_is_typed(number, form):
    assert entries("rules", form.format(number)) == ([("case", number)], [])


def test_cases_need_no_blank_lines_but_a_wrapped_sentence_is_not_cut():
    text = "4. MOVING\n4.1 Go as in rule\n5.2 Roads, or see.\n6.1 for more.\nEXC: Mud.\n9. Stop."
    wanted = [("title", "4."), ("case", "4.1"), ("aside", "EXC:"), ("case", "9.")]
    assert entries("rules", text) == (wanted, [])


@pytest.mark.parametrize(
    ("words", "kind"),
    [("Order of Battle", "title"), ("**Setting up.**", "title"), ("Units cannot stack", "case")],
)
def test_a_title_is_told_from_a_short_rule(words, kind):
    assert entries("rules", f"4.1 {words}")[0] == [(kind, "4.1")]


def test_numbers_hang_to_the_left_of_their_text(magazine):
    words = prose(60).replace("\n", " ")
    printed = magazine.print(f"::: rules\n7. Alpha {words}\n\n[20.11] Beta {words}\n:::")
    assert printed.codes == []
    short, long, alpha, beta = (printed.find(w)[1] for w in ("7.", "[20.11]", "Alpha", "Beta"))
    assert (short.baseline, long.baseline) == pytest.approx(
        (alpha.baseline, beta.baseline), abs=0.1
    )
    assert alpha.left - short.left == pytest.approx(beta.left - long.left, abs=0.1)
    second = [w for w in printed.words[0] if abs(w.baseline - alpha.baseline - 11) < 0.1]
    assert min(w.left for w in second) == pytest.approx(alpha.left, abs=0.1)
    assert long.right < beta.left


@pytest.mark.parametrize(
    ("option", "text", "kinds"),
    [
        ("", "Ann: Why?\nBo: So.\nAnn: And?", "qaq"),
        ("", "**Ann:** Why?\n\n**Bo**: So.\n\nRemember: it rained.\n\n*Ann:* And?", "qaq"),
        ("", "Ann Able: Why?\n\nBo Baker: So.\n\nAA: And?\n\nBaker: No.\n\nAnn: Oh.", "qaqaq"),
        ("", "Q. Why?\n\nA. So.", "qa"),
        ("", "Bo: Hello.\n\nQ: Why?", "aq"),
        ("", "Ann: Why?\n\nBo: So.\n\n**Cy:** No.\n\nDr. É. de Vos: Yes.", "qaaa"),
        ("{interviewer=Ann}", "Bo: Hello.\n\nAnn Able: Why?", "aq"),
    ],
)
def test_an_interview_knows_who_asks(option, text, kinds):
    found, codes = entries(f"interview {option}", text)
    assert ("".join(kind[0] for kind, _ in found), codes) == (kinds, [])


def test_a_question_never_ends_a_column(magazine):
    turns = (
        f"Ann: Query {'why ' * (n % 5 * 6)}so?\n\nBo: {prose(9 + n * 7 % 40, n)}" for n in range(70)
    )
    printed = magazine.print("::: interview\n" + "\n\n".join(turns) + "\n:::")
    pages = range(1, len(printed.words) + 1)
    ends = [column[-1] for page in pages for column in printed.columns(page)]
    assert len(ends) > 5
    assert not [line for line in ends if {"why", "so?", "Query"} & {word.text for word in line}]


def test_a_date_may_hold_a_colon():
    text = "- 06:30: Go: now.\n- **6 June, 06:30:** Go.\n- **1941**: Go.\n- Noon:Go.\n- No date."
    found, codes = entries("timeline", text)
    assert [date for _, date in found] == ["06:30", "6 June, 06:30", "1941", "Noon", ""]
    assert codes == ["no-label"]
    assert entries("timeline", "- 1941: War.\n- 1945: Peace.")[1] == []


@pytest.mark.parametrize(("date", "drop"), [("06:30", 0), ("September 1941", 11)])
def test_a_short_date_stands_beside_its_event_and_a_long_one_over_it(magazine, date, drop):
    printed = magazine.print(f"::: timeline\n- {date}: Alpha.\n:::")
    (_, when), (_, what) = printed.find(date[:5]), printed.find("Alpha")
    assert what.baseline - when.baseline == pytest.approx(drop, abs=0.1)
    assert when.left <= what.left + 0.1


def test_space_leaves_so_many_lines(magazine):
    printed = magazine.print("Alpha.\n\n::space[3]\n\nBeta.", "columns: 1")
    assert printed.find("Beta")[1].baseline - printed.find("Alpha")[1].baseline == pytest.approx(
        44, abs=0.01
    )


@pytest.mark.parametrize(
    "text",
    [
        *(f"::space[{lines}]" for lines in ("0", "-1", "2.5", "500", "9" * 5000)),
        "::: sidebar {style=black}\nWords.\n:::",
        "::: interview {interviewer=Cy}\nAnn: Why?\n\nBo: So.\n:::",
    ],
)
def test_what_cannot_be_done_is_refused_at_its_line(magazine, text):
    assert magazine.print(text).only("bad-option").place.line == 6


EVERYTHING = """## Head
Text,[^n] `code`, x<sup>2</sup> and :smallcaps[small].

- A list

> Quoted

***

| Roll | Result |
|---|---|
| 1 | Miss |

![A ford](p.png){credit=Ann}

::: example
Worked.
:::

::: item {title=Signed by=Cy}
Words.
:::

::: rules
4.1 Go.

EX: So.
:::

::: timeline
- 1941: War.
:::"""


@pytest.mark.parametrize("theme", ["default", "seventies"])
def test_all_that_stands_in_a_dark_sidebar_can_be_read_and_printed(magazine, theme):
    magazine.settings(f"theme: {theme}")
    magazine.write("p.png", picture((1200, 300)))
    text = f"::: sidebar[Title]{{style=dark by=Bo}}\n{EVERYTHING}\n:::\n\n[^n]: Noted."
    printed = magazine.print(text)
    assert printed.report.diagnostics == []
    grey, reversed_words = printed.image(1, 4).convert("L"), []
    for word in printed.words[0]:
        box = (word.left, word.baseline - 0.7 * word.size, word.right, word.baseline)
        levels = sorted(grey.crop([round(4 * edge) for edge in box]).tobytes())
        assert levels[-1] - levels[0] > 110, word.text
        if grey.getpixel((round(4 * word.left) - 4, round(4 * word.baseline))) < 128:
            reversed_words.append(word)
    assert {"Quoted", "Worked.", "Noted."} <= {word.text for word in reversed_words}
    assert [word.text for word in reversed_words if word.size < 8] == []
