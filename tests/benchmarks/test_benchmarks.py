"""The benchmark's inputs and arithmetic. Nothing here depends on how fast anything is."""

import runpy
import sys
from random import Random
from statistics import mean

import pytest

from pipeline import source
from pipeline.support.diagnostics import Report
from tests.benchmarks import components, generate, tables, workspace
from tests.benchmarks.timing import THIS, Bench, Case, CommandError, Timing, hexpress
from tests.measuring import measure_pdf


def files(root):
    return {p.relative_to(root): p.read_bytes() for p in root.rglob("*") if p.is_file()}


def cells(table):
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in table.splitlines()]


def script(code):
    return [sys.executable, "-S", "-c", code]


def test_the_seed_alone_decides_the_issue(tmp_path):
    first, again, other = (
        files(generate.magazine(tmp_path / name, 6, seed))
        for name, seed in (("first", 1), ("again", 1), ("other", 2))
    )
    assert first == again != other


def test_the_generated_issue_is_faultless_and_shaped_like_english(tmp_path):
    issue = generate.magazine(tmp_path, 20)
    assert source.read(issue, report := Report())
    assert not report.diagnostics
    text = "".join(path.read_text() for path in issue.glob("*.md"))
    words = [word for word in measure_pdf.tokens(text) if word.isalpha()]
    assert 4.3 < mean(map(len, words)) < 5.2
    assert len(set(words)) > len(words) / 10
    assert all(mark in text for mark in ("\n## ", "\n- ", "\n1. ", "\n| "))


def test_times_are_medians_and_ratios_are_of_medians():
    timings = {"Ours": Timing((9, 1, 2), 150_000_000), "Theirs": Timing((8, 7, 30), 40_400_000)}
    header, _, *rows = cells(tables.times(timings, against=["Theirs", "Failed"]))
    assert header == ["", "Median s", "Range s", "× Theirs", "× Failed", "Peak MB"]
    assert rows == [
        ["Ours", "2.00", "1.00–9.00", "0.25", "n/a", "150"],
        ["Theirs", "8.00", "7.00–30.00", "1.00", "n/a", "40"],
    ]


def test_another_commit_s_times_stand_beside_ours():
    timings = {f"Cold, {THIS}": Timing((1, 2, 6), 9e7), "Cold, v1": Timing((5,), 1e8)}
    header, _, row = cells(tables.compared(timings, "v1"))
    assert dict(zip(header, row, strict=True)) == {
        "": "Cold", "Median s": "2.00", "Range s": "1.00–6.00", "Peak MB": "90",
        "v1 s": "5.00", "× v1": "0.40",
    }  # fmt: skip
    assert cells(tables.compared(timings, ""))[2] == row[:4]


def test_a_case_runs_the_program_of_its_own_checkout(tmp_path):
    (tmp_path / "pipeline").mkdir()
    (tmp_path / "pipeline/__init__.py").write_text("raise SystemExit('the other one')")
    with pytest.raises(CommandError, match="the other one"):
        Bench(tmp_path, runs=1).time(Case("other", hexpress("--version"), checkout=tmp_path))


def test_the_generated_cards_are_faultless(tmp_path):
    issue = generate.write(tmp_path, {"cards.md": components.scenario_cards(Random(0), 2)})
    job = source.read(issue, report := Report())
    assert len(job.articles["issues/1-1/cards.md"].things("scenarios")) == 2
    assert not report.diagnostics


def test_cases_take_turns_and_the_warm_up_is_not_counted(tmp_path):
    order = []
    cases = (Case(name, script(""), lambda name=name: order.append(name)) for name in "ab")
    timings = Bench(tmp_path, runs=2).time(*cases)
    assert "".join(order) == "ababab"
    assert [len(timing.runs) for timing in timings.values()] == [2, 2]


def test_peak_memory_counts_a_worker_and_not_the_benchmark(tmp_path):
    worker = script("b'x' * 80_000_000")
    parent = script(f"import subprocess; subprocess.run({worker!r})")
    timings = Bench(tmp_path, runs=1).time(Case("parent", parent), Case("idle", script("")))
    assert timings["idle"].peak_bytes < 40e6 < 80e6 < timings["parent"].peak_bytes


def test_timed_processes_have_bytecode(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    Bench(tmp_path, runs=1).time(Case("import", script("import colorsys")))
    assert list(tmp_path.rglob("colorsys.*.pyc"))


def test_a_failure_is_never_timed(tmp_path):
    bench, failing = Bench(tmp_path, runs=1), script("raise SystemExit('no good')")
    assert bench.time(Case("peer", failing, optional=True)) == {}
    with pytest.raises(CommandError, match="no good"):
        bench.time(Case("ours", failing))


def test_the_copy_of_a_read_only_magazine_is_writable_and_has_no_cache(tmp_path):
    issue = generate.magazine(original := tmp_path / "original", 1)
    sources = files(original)
    (original / "build").mkdir()
    (original / "build" / "old.pdf").touch()
    for path in (*issue.iterdir(), issue):
        path.chmod(0o555)
    copy = workspace.copy_magazine(issue, tmp_path / "copy")
    assert files(tmp_path / "copy") == sources
    assert all(path.stat().st_mode & 0o200 for path in (copy, *copy.iterdir()))


def test_the_edit_changes_one_word_of_the_text():
    front = b"---\ntitle: a long title with many plain words in it\n---\n"
    edited = workspace.with_one_word_changed(front + b"We attack at dawn.")
    assert edited == front + b"We counterattack at dawn."
    assert workspace.with_one_word_changed(front + b"::table[crt]") is None


@pytest.mark.parametrize("probe", ["proving", "planning"])
def test_a_probe_still_finds_what_it_times(magazine, monkeypatch, capsys, probe):
    """They reach into the stages by name, so a rename would break them unseen."""
    path = magazine.write("a.md", "---\ntitle: A\n---\n\nSome words.\n")
    monkeypatch.setattr(sys, "argv", [probe, str(path)])
    undone = {"setattr": monkeypatch.setattr}  # so that its clocks are taken off afterwards
    runpy.run_module(f"tests.benchmarks.{probe}", undone, "__main__")
    figures = capsys.readouterr().out.split()
    assert all(float(figure) >= 0 for figure in figures) and figures
