"""The guides work as they are written, and the manual's links lead somewhere."""

import re
import shlex
from pathlib import Path

import pytest
from typer.testing import CliRunner

from pipeline.cli import app

CHECKOUT = Path(__file__).parents[1]
PAGES = [CHECKOUT / "README.md", *sorted((CHECKOUT / "docs").glob("*.md"))]
FENCE = re.compile(r"^(`{3,})(\w*)\n(.*?)^\1$", re.DOTALL | re.MULTILINE)


def examples(page, language):
    text = (CHECKOUT / "docs" / page).read_text("utf-8")
    return [code for _, kind, code in FENCE.findall(text) if kind == language]


@pytest.mark.parametrize(
    ("guide", "made"),
    [("editors.md", "build/1-1-x4-p3.pdf"), ("authors.md", "build/the-last-ferry.pdf")],
)
def test_the_commands_of_a_guide_succeed(tmp_path, monkeypatch, guide, made):
    monkeypatch.chdir(tmp_path)
    for line in "".join(examples(guide, "sh")).splitlines():
        command, *arguments = shlex.split(line)
        if command == "cd":
            monkeypatch.chdir(*arguments)
        else:
            result = CliRunner().invoke(app, arguments, catch_exceptions=False)
            assert result.exit_code == 0, (line, result.stderr)
    assert Path(made).read_bytes().startswith(b"%PDF")


def test_the_authors_example_builds_without_a_warning(magazine):
    (example,) = examples("authors.md", "markdown")
    printed = magazine.build(magazine.write("ferry.md", example))
    assert printed.codes == [] and "Table 1 shows why" in printed.running_text


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_page_and_a_heading(page):
    prose = re.sub(r"`[^`\n]*`", "", FENCE.sub("", page.read_text("utf-8")))
    for file, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            slugs = [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings]
            assert anchor in slugs, f"{file}#{anchor}"
