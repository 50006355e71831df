import pytest

from pipeline.source import parse_inline
from pipeline.support.diagnostics import Place, Report

AS_TYPED = [
    "(c) (r) (tm) +-1 1..6",
    "1776. It was",
    ">6 is a miss",
    ">=6 is a miss",
    "-1 for woods",
    "[8.3]: Supply",
    "[8.3](a)",
    "Fire![8.3](a)",
    "[x](javascript:alert(1))",
    "2*3*4",
    "2**3**4",
    "(1+2)*3*(4+5)",
    "75* and 88*, or 37*/50*",
    "marked (*) or (*)",
    "$9.00 and $14.00",
    "{{ x }} {SAN: 3} [ELR: 4] <unit name> <EXC:crew>",
    "<script>x</script>",
    "EXC:see[8.3] and 3:1[a]",
    "a ---- b ..... c --> d",
    "http://example.org/a--b",
    "snake_case_name",
    ":: so to speak",
    "Table: a word that opens a sentence",
]


@pytest.mark.parametrize("text", AS_TYPED)
def test_prints_as_typed(reader, text):
    assert reader.show(reader.article(body=text).body) == f"p({text})"
    assert reader.problems == []


INLINE = {
    "In '44 give 'em a 5\" gun": "In ’44 give ’em a 5″ gun",
    "the '80s, rock 'n' roll": "the ’80s, rock ’n’ roll",
    "\"Hold,\" he said, 'it's ours.'": "“Hold,” he said, ‘it’s ours.’",
    '"Turn 5" and "a 5" gun"': "“Turn 5” and “a 5″ gun”",
    "a 6' by 2½\" map of 1944's front": "a 6′ by 2½″ map of 1944’s front",
    "the Russians' \"*Panzer*\" and *Tobruk*'s": "the Russians’ “em(Panzer)” and em(Tobruk)’s",
    "1--6 --- wait...": "1–6 — wait…",
    '\\"a\\" \\-\\- `"b" --`': '"a" -- code="b" --()',
    "*Gettysburg '88* and **1776**": "em(Gettysburg ’88) and strong(1776)",
    "*Panzer*s ~~gone~~": "em(Panzer)s strike(gone)",
    "one\ntwo  \nthree\\\nfour<br>five": "one twobreak()threebreak()fourbreak()five",
    "H<sub>2</sub> x<SUP>*n*</SUP> <u>u</u>": "Hsub(2) xsup(em(n)) underline(u)",
    "<b>b</b><i>i</i><del>d</del>": "strong(b)em(i)strike(d)",
    "a <!-- not\nthis --> b &amp; c": "a b & c",
    "Ko\u0308ln o&#x308;": "Köln ö",
    "[a](https://x.org) [b](#crt)": "link{href=https://x.org}(a) link{href=#crt}(b)",
    "[c](other.md) <a@x.org>": "link{href=other.md}(c) link{href=mailto:a@x.org}(a@x.org)",
    "[a][r]\n\n[r]: https://x.org": "link{href=https://x.org}(a)",
    "(:ref[crt])": "(inline_directive:ref=crt(crt))",
    ":nobreak[*a* [b]]": "inline_directive:nobreak=*a* [b](em(a) [b])",
    ':r[x]{e="A B" #n on}': "inline_directive:r=x{e=A B,id=n,on=true}(x)",
    ":r[x]{SAN: 3}": "inline_directive:r=x(x){SAN: 3}",
}


@pytest.mark.parametrize(("text", "tree"), INLINE.items())
def test_inline(reader, text, tree):
    assert reader.show(reader.article(body=text).body) == f"p({tree})"
    assert reader.problems == []


HEAD = "row{header=true}(c(A)c(B))"
ROWS = f"{HEAD}row(c(1)c(2))"
TABLE = "| A | B |\n|---|---|\n| 1 | 2 |\n"
BLOCKS = {
    "## Head\n\n***\n\n> said": "heading{level=2}(Head)rule()quotation(p(said))",
    "    Indented\n\n\tand tabbed\n\n\xa0\xa0and pasted": "p(Indented)p(and tabbed)p(and pasted)",
    "```\n*a* -- b\n```": "listing=*a* -- b()",
    "1. a\n2. b\n2. c\n7. d": "ordered_list(item{marker=1.}(p(a))item{marker=2.}(p(b))"
    "item{marker=2.}(p(c))item{marker=7.}(p(d)))",
    "- a\n\n- b": "bullet_list{loose=true}(item{marker=-}(p(a))item{marker=-}(p(b)))",
    "1. a\n\n1776. It was": "ordered_list(item{marker=1.}(p(a)))p(1776. It was)",
    "1941. a\n1942. b": "ordered_list(item{marker=1941.}(p(a))item{marker=1942.}(p(b)))",
    "1.\ta\n2.\tb": "ordered_list(item{marker=1.}(p(a))item{marker=2.}(p(b)))",
    "a\n\n<!-- x\n\n# y\n--> b": "p(a)p(b)",
    "<!-- x -->\n# Head": "heading{level=1}(Head)",
    "a\n::map[x]{span=2}\nb": "p(a)block_directive:map=x{span=2}()p(b)",
    "a\n::: one {t=“A B”}\n:::two[T]\nb\n:::\nc\n:::\nd": "p(a)"
    "container:one{t=A B}(container:two=T(p(b))p(c))p(d)",
    "::: one A B\n- a\n  :::\nb": "container:one=A B(bullet_list(item{marker=-}(p(a))))p(b)",
    "::: one\n```\n:::\n```\n:::": "container:one(listing=:::())",
    f"::: one\n{TABLE}:::": f"container:one(table({ROWS}))",
    TABLE: f"table({ROWS})",
    "A | B\n:-|-:\n1": "table(row{header=true}(c{align=left}(A)c{align=right}(B))table_note(1))",
    TABLE + "| a \\| b |": f"table({ROWS}row{{lone=true}}(c(a | b)c()))",
    TABLE + "Allies\n| 3 | 4 |": f"table({ROWS}row{{lone=true}}(c(Allies)c())row(c(3)c(4)))",
    TABLE + "* In snow\nonly\n**Twice": f"table({ROWS}table_note(* In snow only)"
    "table_note(**Twice))",
    TABLE + "Table: *Odds* {#crt span=2}": f"table{{caption=*Odds*,id=crt,span=2}}({ROWS})",
    "a\nTable: Odds\n" + TABLE: f"p(a)table{{caption=Odds}}({ROWS})",
    TABLE + "\nTable: Odds\n\nb": f"table{{caption=Odds}}({ROWS})p(b)",
    f"{TABLE}\nTable: Two\n{TABLE}": f"table({ROWS})table{{caption=Two}}({ROWS})",
    "| 1 | 2 |\n| 3 | 4 |": "table(row(c(1)c(2))row(c(3)c(4)))",
    "Results:\nA\tB\n1\t2\t\n": f"p(Results:)table({ROWS})",
    "\tB\n1\t2": "table(row{header=true}(c()c(B))row(c(1)c(2)))",
    '![A *map*](my map.png "The (5") gun"){#m credit="X Y"}': "figure"
    "{alt=A map,credit=X Y,id=m,src=my map.png}(The (5″) gun)",
    "a\n![*Alt*](my%20map.png)\nb": "p(a)figure{alt=Alt,src=my map.png}(em(Alt))p(b)",
    "a ![i](<my map.png>) b": "p(a image{alt=i,src=my map.png}() b)",
    "![i][m]\n\n[m]: my%20map.png": "figure{alt=i,src=my map.png}(i)",
}


@pytest.mark.parametrize(("text", "tree"), BLOCKS.items())
def test_blocks(reader, text, tree):
    reader.write({"my map.png": ""})
    assert reader.show(reader.article(body=text).body) == tree
    assert reader.problems == []


PROBLEMS = [
    ("- 1 for woods", "4 warning lost-sign", "bullet_list(item{marker=-}(p(1 for woods)))"),
    ("+ 1 to the die", "4 warning lost-sign", "bullet_list(item{marker=+}(p(1 to the die)))"),
    ("> 6 is a miss", "4 warning lost-sign", "quotation(p(6 is a miss))"),
    (
        "A|B\n-|-\n1|2|3",
        "6 warning table-cells",
        "table(row{header=true}(c(A)c(B)c())row(c(1)c(2)c(3)))",
    ),
    ("a\nb[^x]", "5 warning unknown-note", "p(a b[^x])"),
    ("a\n\n[^x]: Never", "6 warning unused-note", "p(a)"),
    ("a[^x]\n\n[^x]: One\n[^x]: Two", "7 error duplicate-note", "p(anote_call=x())"),
    ("a\n\n[r]: https://x.org", "6 warning unused-link", "p(a)"),
    ("*a <b>b* c", "4 warning unpaired-tag", "p(em(a <b>b) c)"),
    ("a</i> b", "4 warning unpaired-tag", "p(a</i> b)"),
    ("a <!-- b", "4 warning open-comment", "p(a <!-- b)"),
    ("```\na", "4 warning open-listing", "listing=a()"),
    ("a\n\n::: one\nb", "6 error open-container", "p(a)container:one(p(b))"),
    ("a\n:::", "5 error stray-container-end", "p(a)"),
    ("::table[x]{span=2", "4 error bad-directive", "p(::table[x]{span=2)"),
    ("See ::table[x]", "4 error bad-directive", "p(See ::table[x])"),
    ('::: one {t="a}\nb\n:::', "4 error bad-directive", "p(b)"),
    ("::a{x=1 x=2}", "4 error duplicate-option", "block_directive:a{x=1}()"),
    ("![a](gone.png)", "4 error missing-file", "figure{alt=a}(a)"),
    ("![a](https://example.org/a.png)", "4 error outside", "figure{alt=a}(a)"),
]


@pytest.mark.parametrize(("text", "problem", "tree"), PROBLEMS)
def test_problems(reader, text, problem, tree):
    assert reader.show(reader.article(body=text).body) == tree
    assert problem in reader.problems
    assert {found.split()[0] for found in reader.problems} == {problem.split()[0]}


def test_nodes_know_their_lines(reader):
    reader.write({"i.png": ""})
    body = (
        "a `b\nc` :ref[x]\n[l](#x)\nd[^n] ![i](i.png)\n\n> A | B\n> --|--\n> 1 | :ref[y]\n\n[^n]: N"
    )
    article = reader.article(body=body)
    lines = [(node.kind, node.line) for top in article.body for node in top.walk()]
    wanted = ("inline_directive", "link", "note_call", "image", "table")
    assert [line for kind, line in lines if kind in wanted] == [5, 6, 7, 7, 9, 11]
    assert article.notes["n"][0].line == 13


def test_footnotes_may_be_called_from_front_matter_and_captions(reader):
    body = f"{TABLE}Table: Odds[^b]\n\n[^a]: One\n\n    Two\n[^b]: Three"
    notes = reader.article("title: T[^a]", body).notes
    assert {label: reader.show(blocks) for label, blocks in notes.items()} == {
        "a": "p(One)p(Two)",
        "b": "p(Three)",
    }
    assert reader.problems == []


def test_a_footnote_cannot_call_itself(reader):
    assert reader.show(reader.article(body="a[^a]\n\n[^a]: b[^a]").notes["a"]) == "p(b[^a])"
    assert reader.problems == ["6 warning unknown-note"]


def test_option_values_are_inline_markdown(reader):
    nodes = parse_inline("Designer's *Note*[^a]", Place("a.md", 7), Report(), notes={"a"})
    assert reader.show(nodes) == "Designer’s em(Note)note_call=a()"
    assert {node.line for node in nodes} == {7}


@pytest.mark.parametrize(
    "body",
    [
        "> " * 1000 + "deep",
        "- " * 1000 + "deep",
        "::: a\n" * 1000 + "deep",
        "*a _b " * 500 + "deep" + " b_ a*" * 500,
    ],
    ids=["quotations", "lists", "containers", "emphasis"],
)
def test_deep_nesting_is_an_error_and_loses_nothing(reader, body):
    assert "deep" in reader.show(reader.article(body=body).body)
    assert any(problem.endswith("error too-deep") for problem in reader.problems)
