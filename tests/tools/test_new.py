"""`hexpress new` and shell completion."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from typer.main import get_command
from typer.testing import CliRunner

from pipeline import source
from pipeline.cli import app
from pipeline.support.diagnostics import Report
from tests import support
from tests.support import CHECKOUT, article, picture


@pytest.fixture
def run(magazine, monkeypatch):
    magazine.write("a.md", article("A", "Words."))
    magazine.order("a.md")
    monkeypatch.chdir(magazine.root)
    return support.run


def files(root):
    return {path: path.read_bytes() for path in root.rglob("*") if path.is_file()}


def test_doing_as_it_says_gives_an_issue_that_builds_strictly(magazine, run):
    assert "hexpress build issues/1-2" in run("new", "issue").stderr.replace(os.sep, "/")
    order = magazine.root / "issues/1-2/issue.yaml"
    for kind, title in (("article", "G.I.: Anvil of Victory"), ("scenario", "The Last Ferry")):
        entry = re.search(r'add "(- \S+)" to running_order', run("new", kind, title).stderr)[1]
        order.write_text(f"{order.read_text()}  {entry}\n")
    assert run("check", "--strict").exit_code == 0
    printed = magazine.build(order.parent)
    assert printed.codes == []
    assert all(map(printed.pages_with, ("In This Issue", "Anvil of Victory", "The Last Ferry")))
    assert "Table 1 stays right" in printed.text and "does not print" not in printed.text


@pytest.mark.parametrize("kind", ["article", "scenario"])
def test_an_author_needs_no_magazine(run, tmp_path, monkeypatch, kind):
    monkeypatch.chdir(tmp_path)
    assert run("new", kind).exit_code == 0
    assert run("build", f"new-{kind}.md", "--strict", "-j1").exit_code == 0


def test_the_keys_that_are_commented_out_are_right(magazine, run):
    run("init", "fresh")
    os.chdir("fresh")
    for kind in ("issue", "article", "scenario"):
        run("new", kind)
    folder = Path("issues/1-2")
    for path in (Path("issues/magazine.yaml"), *folder.iterdir()):
        path.write_text(re.sub(r"(?m)^( *)# (?= *(- |[a-z_]+:))", r"\1", path.read_text()))
    for name in ("cover.jpg", "opening.jpg", "shop.pdf"):
        (folder / name).write_bytes(picture())
    for name in ("letters.md", "lead.md", "cards.md"):
        (folder / name).write_text(article("T", front="author: A\ndeck: D"))
    report = Report()
    assert source.read(folder, report).issue.extent == 48
    assert source.read(folder / "new-article.md", report).magazine.house_rules.max_words
    assert source.read(folder / "new-scenario.md", report)
    assert {found.code for found in report.diagnostics} == {"unlisted-article"}


@pytest.mark.parametrize(
    ("arguments", "file", "title"),
    [
        (["the-bridge"], "1-1/the-bridge.md", "The Bridge"),
        (["Köln '44: #1 of 2"], "1-1/koln-44-1-of-2.md", "Köln ’44: #1 of 2"),
        (['The "Big" Push, 50/50'], "1-1/the-big-push-50-50.md", "The “Big” Push, 50/50"),
        (["$name {{ x }}"], "1-1/name-x.md", "$name {{ x }}"),
        (["Con"], "1-1/con-1.md", "Con"),
        (["dawn.md", "--issue", "pool"], "pool/dawn.md", "Dawn"),
        (["issues/pool/Dusk Raid.md"], "pool/Dusk Raid.md", "Dusk Raid"),
    ],
)
def test_a_title_names_its_file(magazine, run, arguments, file, title):
    assert run("new", "article", *arguments).exit_code == 0
    (read,) = source.read(magazine.root / "issues" / file, Report()).articles.values()
    assert read.title.plain == title


@pytest.mark.parametrize(
    ("folders", "following"),
    [(["9-6", "10-1"], "10-2"), (["2027-09"], "2027-10"), (["099"], "100")],
)
def test_the_next_issue_follows_the_newest(magazine, run, folders, following):
    shutil.rmtree(magazine.folder)
    for name in folders:
        (magazine.root / "issues" / name).mkdir()
        (magazine.root / "issues" / name / "issue.yaml").touch()
    run("new", "issue")
    assert source.read(magazine.root, Report()).name == following


def test_an_article_goes_to_the_issue_in_hand(magazine, run):
    magazine.settings("current: 1-1")
    assert '"current: 1-2"' in run("new", "issue").stderr
    run("new", "article", "one")
    os.chdir("issues/1-2")
    run("new", "article", "two")
    assert (magazine.folder / "one.md").exists() and Path("two.md").exists()


def test_a_magazine_may_have_its_own_starting_file(magazine, run):
    magazine.write("../../templates/new/article.md", "---\ntitle: $title\n---\nFees are $5.\n")
    run("new", "article", "Ours")
    assert (magazine.folder / "ours.md").read_text() == "---\ntitle: Ours\n---\nFees are $5.\n"


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["article", "a"], "already exists"),
        (["scenario", "A.md"], "already exists"),
        (["issue", "1-1"], "already exists"),
        (["issue", "pool"], "cannot be called"),
        (["issue", "../out"], "cannot be called"),
        (["article", "???"], "no file can be named"),
        (["article", "b", "--issue", "1-11"], 'Did you mean "1-1"?'),
        (["article", "issues/1-1/a.md/b.md"], "cannot be written"),
    ],
)
def test_a_refusal_changes_nothing(magazine, run, arguments, said):
    before = files(magazine.root.parent)
    result = run("new", *arguments)
    assert result.exit_code == 1 and said in result.stderr
    assert files(magazine.root.parent) == before


@pytest.mark.skipif(not shutil.which("bash") or os.name != "posix", reason="needs bash")
def test_bash_completes_commands_options_and_values(magazine, run, tmp_path):
    typed = {
        "sch": ["schema"],
        "new ''": ["issue", "article", "scenario"],
        "check --s": ["--strict"],
        "build --for bo": ["booklet"],
        "new article --issue ''": ["1-1", "pool"],
    }
    script = ["hexpress --install-completion >&2", "source ~/.bashrc"]
    for words in typed:
        script.append(f"COMP_WORDS=(hexpress {words}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))")
        script.append('_hexpress_completion hexpress; echo "${COMPREPLY[@]}"')
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    env = os.environ | {"PATH": path, "HOME": str(tmp_path)}
    done = subprocess.run(
        ["bash", "-c", "\n".join(script)], env=env, capture_output=True, text=True, check=True
    )
    assert [line.split() for line in done.stdout.splitlines()] == list(typed.values())


@pytest.mark.parametrize("shell", ["zsh", "fish", "powershell"])
def test_other_shells_are_answered(run, shell):
    asked = {"_TYPER_COMPLETE_ARGS": "hexpress doc", "_TYPER_COMPLETE_WORD_TO_COMPLETE": "doc"}
    asked |= {"_HEXPRESS_COMPLETE": f"complete_{shell}", "_TYPER_COMPLETE_FISH_ACTION": "get-args"}
    answer = CliRunner().invoke(app, env=asked, prog_name="hexpress").stdout
    assert "doctor" in answer and "build" not in answer


def test_every_command_is_in_the_manual():
    manual = (CHECKOUT / "docs" / "commands.md").read_text("utf-8")
    assert [name for name in get_command(app).commands if f"| `{name}" not in manual] == []
