"""Every example of a source, a template, a program or a message is built or reproduced.

Those that belong in an article are built together, as one issue. A fragment needs a line in
`SETTINGS` or `OUTPUTS`, and fails without one.
"""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from textwrap import indent

import pikepdf
import pytest

from pipeline import api
from pipeline.model.grid import Grid
from pipeline.model.printer import PRESS_PROFILE
from pipeline.model.rate_card import shapes
from pipeline.support.diagnostics import UNFINISHED
from tests.manual.examples import CHECKOUT, EXAMPLES, PAGES, of_kind
from tests.preflight.support import Proof, text
from tests.support import article, picture, prose, run
from tests.tools.corrections.marking import Pen
from tests.tools.importer.documents import docx, para, photo
from tests.tools.importer.documents import run as word_run
from tests.workbooks import xlsx

# What the examples name without describing.
SHARED = """
counters:
  panzer: {side: german, symbol: armor, id: 7 Pz, factors: 8-6}
  rifles: {side: russian, symbol: infantry, id: 45 Gd, factors: 5-4}
maps:
  crossing:
    grid: {numbering: XXYY, from: 0101, to: 0806}
    terrain: {town: 0503}
    units: {0303: panzer, 0503: rifles}
"""
CRT = """
tables:
  crt: {die: 1d6, columns: [Die, 1:2, 1:1], rows: [[1-4, AE, EX], [5-6, EX, DE]]}
"""
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0h9v9z"/></svg>'
FILES = {
    "../games.yaml": "ASL: Advanced Squad Leader",
    "../archive.csv": "volume,number,title,games\n0,1,An Early Look,ASL\n",
    "losses.csv": "Turn,German,Russian\n1,2,6\n2,5,8\n",
    "results.csv": "scenario,event,wins,losses\nDawn at the Bridge,Spring Open,17,16\n",
    "ratings.csv": "name,rating\nAnn Archer,2100\nBo Baker,1900\n",
    "games.csv": "date,winner,loser\n2026-04-11,Ann,Bo\n2026-05-02,Bo,Ann\n",
    "spring-open.csv": "Round,Scenario,German player,Russian player,Winner\n1,Night Ferry,A,B,A\n",
    "badge.svg": SVG,
    "convoy.svg": SVG.replace("0 0 9 9", "0 0 612 340"),
    "ad.svg": SVG.replace("0 0 9 9", "0 0 350 242"),
    "dusk.jpg": picture(kind="JPEG"),
}
SHOWN_BY = {"counters": "counter", "sheets": "sheet", "maps": "map", "tables": "table"}
SHOWN_BY |= {"charts": "chart", "figures": "figure", "scenarios": "scenario", "boards": "map"}
SHOWN_BY |= {"formations": "formation", "tracks": "track"}
GRID = "grid: {numbering: XXYY, from: 0101, to: 0806}\n"


def under(section, keys):
    return f"{section}:\n  example:\n{indent(keys, '    ')}"


def of_a_map(example):
    if "{of:" in example.text:
        return [f"maps:\n{indent(example.text, '  ')}"]
    return [under("maps", GRID + example.text)]


def of_a_chart(example):
    """Alternatives, each of which opens with one of these keys."""
    forms = re.split(r"(?m)^(?=data:|columns:|labels:)", example.text)[1:]
    return [under("charts", f"type: bar\n{form}") for form in forms]


def of_results(example):
    """YAML, or the heads of two kinds of CSV side by side."""
    if example.language == "yaml":
        return {"yaml": [example.text]}
    columns = zip(*(re.split("  +", line) for line in example.text.splitlines()), strict=True)
    return {"csv": ["\n".join(column) for column in columns]}


# The front matter in which a page's fragments of YAML belong.
SETTINGS = {
    "maps.md": of_a_map,
    "charts.md": of_a_chart,
    "tables.md": lambda example: [under("tables", example.text)],
}


def showing(front):
    """A directive for everything that front matter describes."""
    directives = []
    for section, described in re.findall(r"(?m)^(\w+):\n((?: .*\n)*)", front + "\n"):
        for name in re.findall(r"(?m)^  (\w+):", described) if section in SHOWN_BY else ():
            directives.append(f"::{SHOWN_BY[section]}[{name}]")
    return "\n\n".join(["As follows.", *directives])


def articles_of(example):
    if example.kind == "layout":
        front = f"layout: {example.name}\ndeck: A deck"
        rows = "\ndata: [{Game: Midway, List Price: $9}]" * ("rows" in example.text)
        return [article("A Layout", "Its text.", front + rows)]
    if example.language == "markdown":
        whole = example.text.startswith("---")
        texts = [example.text if whole else article("Text", example.text, "games: [ASL]")]
    else:
        fronts = [example.text] if example.kind == "article" else SETTINGS[example.page](example)
        texts = [article("Keys", showing(front), front) for front in fronts]
    return [t.replace("---", "---" + CRT.rstrip(), 1) if "table: crt" in t else t for t in texts]


PRINTED = of_kind("article", "layout") + [
    example for example in of_kind("fragment") if example.page in SETTINGS
]


def test_the_examples_for_articles_are_printed_without_a_warning(magazine):
    """A problem's file is named after the page and line of its example."""
    magazine.settings(SHARED)
    forces = [["side", "corps", "type", "t1", "t2"], ["Blue", "I", "Armor", "2", "3"]]
    photograph = picture((1600, 1450), kind="JPEG")
    supplied = {"forces.xlsx": xlsx({"1944": forces}), "bridge.jpg": photograph}
    others = {name: photograph for each in PRINTED for name in re.findall(r"\w+\.jpg", each.text)}
    for name, content in (others | FILES | supplied).items():
        magazine.write(name, content)
    names = []
    for example in PRINTED:
        if example.kind == "layout":
            magazine.write(f"../../templates/layouts/{example.name}.html", example.text)
        for number, source in enumerate(articles_of(example)):
            names.append(magazine.write(f"{example.name}_{number}.md", source).name)
    magazine.order(*names, "{ad: ad.svg, size: quarter, advertiser: Kestrel Games}")
    printed = magazine.build()
    # Whether a two-sided sheet must wait for a right-hand page depends on the examples before it.
    assert [found for found in printed.report.diagnostics if found.code != "blank-page"] == []
    assert "Table 1 shows why" in printed.running_text


def problems_in(magazine):
    done = run("check", magazine.root, "--json")
    return set(re.findall(r'"code": "([\w-]+)"', done.stdout)) - set(UNFINISHED), done.stdout


@pytest.mark.parametrize("example", of_kind("magazine"), ids=str)
def test_an_example_of_the_magazines_settings_is_accepted(magazine, example):
    magazine.settings(example.text)
    magazine.write("a.md", article("A", "Words.", "author: Ann Archer\ndeck: A deck"))
    magazine.write("../logo.svg", SVG)
    magazine.write("../people/ann.jpg", picture(kind="JPEG"))
    shutil.copy(PRESS_PROFILE, magazine.root / "issues" / "uncoated.icc")
    codes, said = problems_in(magazine)
    assert not codes, said


@pytest.mark.parametrize("example", of_kind("issue"), ids=str)
def test_an_example_of_an_issue_is_accepted(magazine, example):
    magazine.settings("issn: 0317-8471")
    magazine.write("issue.yaml", example.text)
    for name in re.findall(r"[\w-]+\.md", example.text):
        magazine.write(name, article("A", "Words."))
    for name, size, bleed in re.findall(
        r"ad: (\S+pdf)(?:, size: ([\w-]+))?(, bleed)?", example.text
    ):
        with pikepdf.new() as ad:
            ad.add_blank_page(page_size=shapes(Grid(), size or "full", {}, bool(bleed))[0].trim)
            ad.save(magazine.folder / name)
    codes, said = problems_in(magazine)
    assert not codes, said


@pytest.fixture
def starter(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("init", ".")
    return tmp_path


def test_the_examples_of_a_theme_restyle_a_new_magazine(starter):
    for example in of_kind("theme"):
        (starter / example.file).parent.mkdir(parents=True, exist_ok=True)
        (starter / example.file).write_text(example.text, "utf-8")
    assert of_kind("theme") and api.build(starter).problems == ()


@pytest.mark.parametrize("example", of_kind("program"), ids=str)
def test_a_program_runs_in_a_new_magazine(starter, example):
    Path("program.py").write_text(example.text, "utf-8")
    done = subprocess.run([sys.executable, "program.py"], capture_output=True, timeout=300)
    assert done.returncode == 0 and done.stdout, done.stderr


def misspelt(magazine, example):
    magazine.write("ferry.md", article("The Ferry", "Words.", "auther: Ann Archer"))
    return run("check").output


def imported(magazine, example):
    change = '<w:{0} w:author="Bo">{1}</w:{0}>'
    changes = (change.format(tag, word_run("")) for tag in ("ins", "ins", "ins", "del"))
    remark = '<w:r><w:commentReference w:id="1"/></w:r>'
    stray = f"<w:unheardOf>{para('lost at sea')}</w:unheardOf>" * ("lacks" in example.text)
    Path("The Bridge.docx").write_bytes(
        docx(
            para("The new plan was simple.", remark, *changes),
            para(photo()),
            stray,
            header=para("Archer, draft 2"),
            comments=f'<w:comment w:id="1" w:author="Bo">{para("Which plan?")}</w:comment>',
            media={"photo": picture(kind="JPEG")},
        )
    )
    return run("import", "The Bridge.docx", "-o", "issues/pool").output


def preflighted(magazine, example):
    proof = Proof().picture(b"\xd8" * 4 * 900 * 600, (900, 600), "/ColorSpace /DeviceCMYK")
    words = text(150, shown="(Order now) Tj")
    proof.paint(f"q 90 0 0 60 50 100 cm /P Do Q {words}").pdf.save("ad.pdf")
    return run("preflight", "ad.pdf", "--printer", "x1a").output


def overdemanded(magazine, example):
    magazine.write("a.md", article("A", prose(1500)))
    magazine.write("b.md", article("B", "Words.", "layout: feature"))
    magazine.order("{file: a.md, jump: never}", "{file: b.md, on_page: 2}")
    if "dawn.md" in example.text:
        magazine.write("dawn.md", article("Dawn", prose(2500)))
        magazine.order("{file: dawn.md, pages: 2}")
    return run("build", "-j1").output


def revised(magazine, example):
    """Builds the words of the example as they were, and then as they are."""
    passages = "\n\n".join(line.strip() for line in example.text.splitlines() if "[-" in line)
    for gone, colour in ((r"\{\+.*?\+\}|\[-|-\]", "navy"), (r"\[-.*?-\]|\{\+|\+\}", "red")):
        magazine.write("a.png", picture(colour=colour))
        words = re.sub(gone, "", passages)
        magazine.write("a.md", article("A", f"{words}\n\n![A picture](a.png)"))
        run("build", "issues/1-1/a.md", "-j1")
    return run("diff").output


def corrected(magazine, example):
    held = "The far bank of the river must be held. The Russian player has three turns to take it."
    more = "In the end the reinforcements arrive on turn four, from the east edge of the board."
    magazine.write("bridge.md", article("The Bridge", f"{held}\n\n{more}"))
    magazine.order("bridge.md")
    pen = Pen(magazine.build().pdf)
    pen.over("The [Russian] player", note="Soviet", T="Ann")
    pen.over("turn [four]", note="is this right?", T="Ann")
    return run("corrections", pen.save(magazine.root / "marked.pdf")).output


# What makes Hexpress say a page's examples of its output.
OUTPUTS = {
    "checking.md": misspelt,
    "corrections.md": corrected,
    "import.md": imported,
    "preflight.md": preflighted,
    "makeup.md": overdemanded,
    "revising.md": revised,
}


def without_figures(said):
    return re.sub(r"\d+(?:[,–]\d+)*", "0", " ".join(said.replace("\\", "/").split()))


@pytest.mark.parametrize("example", [e for e in of_kind("fragment") if e not in PRINTED], ids=str)
def test_any_other_example_is_reproduced(magazine, monkeypatch, example):
    monkeypatch.chdir(magazine.root)
    if example.page in OUTPUTS:
        said = without_figures(OUTPUTS[example.page](magazine, example))
        lines = [line for line in example.text.splitlines() if not line.startswith("$ ")]
        assert [line for line in lines if without_figures(line) not in said] == [], said
    elif example.page == "win-loss.md":
        for ending, texts in of_results(example).items():
            for content in texts:
                Path(name := f"results.{ending}").write_text(content, "utf-8")
                assert "Scenario" in run("stats", name, "--strict").stdout
    elif example.page == "indexes.md":
        magazine.write("../archive.txt", example.text)
        assert len(run("index", "--strict").stdout.splitlines()) == 3
    elif example.page == "sources.md":
        magazine.write("../games.yaml", example.text)
        magazine.write("a.md", article("A", " ".join(f":game[{key}]" for key in example.keys)))
        assert problems_in(magazine)[0] == set()
    elif example.page == "architecture.md":
        stages = re.findall(r"\w+", example.text.splitlines()[0])
        assert [name for name in stages if not (CHECKOUT / "pipeline" / name).is_dir()] == []
    else:
        pytest.fail(f"Nothing tests {example}. Add its page to SETTINGS or OUTPUTS.")


def test_no_fence_is_overlooked():
    for page in PAGES:
        found = [example for example in EXAMPLES if example.page == page.name]
        within = sum(len(re.findall("(?m)^ *```", example.text)) for example in found)
        assert len(re.findall("(?m)^ *```", page.read_text("utf-8"))) == 2 * len(found) + within
