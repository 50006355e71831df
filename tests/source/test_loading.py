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
    assert "things.table" in said and "Diagnostic" not in said
    others = ("chart", "counter", "hexmap", "replay", "results", "scenario", "sheet")
    assert [kind for kind in others if f"things.{kind}" in said] == []
    assert "calamine" not in said
