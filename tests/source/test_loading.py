"""An article pays at start-up only for the kinds of thing that it has."""

import subprocess
import sys

from tests.support import article

CHECK = """
import sys
from pathlib import Path
from pipeline import render, source
from pipeline.support.diagnostics import Report
report = Report()
render.prepare(render.RenderContext.of(source.read(Path(sys.argv[1]), report), report))
print(*report.diagnostics, *sys.modules)
"""


def test_a_pipe_table_loads_no_other_kind(magazine):
    path = magazine.write("a.md", article("A", "| a | b |\n|---|---|\n| 1 | 2 |"))
    said = subprocess.check_output([sys.executable, "-c", CHECK, path], text=True)
    assert "components.tables.render" in said and "Diagnostic" not in said
    # A component's declaration is always loaded, but nothing within its folder need be.
    others = ("charts", "counters", "maps", "replays", "scenarios", "sheets")
    assert [kind for kind in others if f"components.{kind}." in said] == []
    assert "winloss.render" not in said and "calamine" not in said
