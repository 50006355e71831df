"""The public Python interface, used as a stranger's program would use it."""

import json
import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from pipeline import api
from tests.catalogue.support import shelve
from tests.support import article, prose, run

ARCHIVE = """\
volume,number,title,author,games,types,pages
0,1,Opening Moves,Ann Able,RC,S,3-5
0,2,Carriers,Bo Baker,MD,H,4
"""
HOST = """
import multiprocessing, sys
from pipeline import api

if __name__ == "__mp_main__":
    sys.stdout.write("spawned ")  # in one piece, since workers share it
    sys.stdout.flush()
if __name__ == "__main__":
    assert not {"pydantic", "typer", "weasyprint", "pipeline.builder.build"} & set(sys.modules)
    alone = api.build(sys.argv[1], cache=False)
    # Once a process has set type, it spawns its workers on every system.
    assert api.build(sys.argv[1], cache=False, jobs=2) == alone
    assert not multiprocessing.active_children()
    import weasyprint
    assert weasyprint.HTML(string="<p>The host's own page").write_pdf()
    print("done")
"""


@pytest.fixture
def root(magazine):
    shelve(magazine, {"archive.csv": ARCHIVE})
    magazine.write("ferry.md", article("The Ferry", "Hold the bank.", "games: [RC]\ntypes: V"))
    magazine.order("ferry.md")
    return magazine.root


def test_build_gives_the_commands_file_and_writes_it_when_asked(root, tmp_path):
    made = api.build(str(root), pages="1")
    assert made.problems == () and not list(root.glob("build/*.pdf"))
    assert run("build", root, "--pages", "1", "-j1").exit_code == 0
    (written,) = made.write(tmp_path / "out")
    assert written.read_bytes() == made.data == (root / "build" / written.name).read_bytes()


def test_a_separate_cover_is_a_second_file(magazine, root):
    magazine.settings("printers: {shop: {like: rgb, separate_cover: yes}}")
    magazine.order("cover", "contents", "ferry.md")
    assert list(api.build(root, printer="shop").files) == ["1-1-shop.pdf", "1-1-shop-cover.pdf"]


def test_errors_are_raised_with_their_places_and_a_draft_only_lists_them(magazine, root):
    path = magazine.write("ferry.md", article("The Ferry", "See :ref[nothing]."))
    with pytest.raises(api.InputError) as raised:
        api.build(root)
    (problem,) = pickle.loads(pickle.dumps(raised.value)).problems
    assert (problem.severity, problem.file, problem.line) == ("error", path, 6)
    assert str(raised.value).startswith(f"{path}:6: error: {problem.message}\n  hint: ")
    draft = api.build(root, draft=True, only="ferry.md")
    assert (list(draft.files), draft.problems) == (["1-1-ferry-draft.pdf"], (problem,))


@pytest.mark.parametrize("make", [api.build, api.index])
def test_strict_makes_a_warning_an_error(magazine, root, make):
    magazine.write("ferry.md", article("The Ferry", "Text.", "games: [XX]"))
    assert [(p.severity, p.code) for p in make(root).problems] == [("warning", "unknown-game")]
    with pytest.raises(api.InputError, match="XX"):
        make(root, strict=True)


@pytest.mark.parametrize(
    ("make", "arguments", "said"),
    [
        (api.build, {"edition": "web"}, 'no edition "web"'),
        (api.build, {"printer": "x1b"}, 'Did you mean "x1a"'),
        (api.build, {"printer": "x4", "edition": "proof"}, "has no printer"),
        (api.build, {"printer": "x4", "draft": True}, "cannot go to the printer"),
        (api.build, {"pages": "9"}, "9"),
        (api.build, {"jobs": 0}, "1 or more"),
        (api.index, {"format": "jsn"}, 'Did you mean "json"'),
        (api.index, {"format": "html"}, "write_site"),
        (api.index, {"games": "Chess"}, "Chess"),
    ],
)
def test_a_wrong_argument_is_a_usage_error(root, make, arguments, said):
    with pytest.raises(api.UsageError, match=said):
        make(root, **arguments)


@pytest.mark.parametrize("make", [api.build, api.index])
def test_a_path_that_names_nothing_is_an_input_error(tmp_path, make):
    with pytest.raises(api.InputError) as raised:
        make(tmp_path / "gone")
    assert [problem.file for problem in raised.value.problems] == [tmp_path / "gone"]


def test_index_gives_what_the_command_prints(root):
    made = api.index(root, games=["RC", "Midway"], volumes="0")
    assert made.files == {"index.txt": b"0-1: RC - S\n0-2: MD - H\n"}
    assert made.data.decode() == run("index", root, "--volumes", "0").stdout
    (issue,) = json.loads(api.index(root, format="json", authors="Bo Baker").data)
    assert [entry["title"] for entry in issue["entries"]] == ["Carriers"]


def test_the_site_is_written_but_never_over_anothers_folder(magazine, root, tmp_path):
    magazine.settings("site: {index_only: yes}")
    assert api.write_site(root, tmp_path / "site", types="H") == ()
    listed = (tmp_path / "site" / "articles.html").read_text("utf-8")
    assert "Carriers" in listed and "Opening Moves" not in listed
    with pytest.raises(FileExistsError):
        api.write_site(root, magazine.folder)


def test_calls_from_threads_take_turns_and_leave_the_environment_as_it_was(root, monkeypatch):
    monkeypatch.setenv("FONTCONFIG_FILE", "the-callers.conf")
    before = dict(os.environ)
    with ThreadPoolExecutor(3) as threads:
        made = set(threads.map(lambda _: api.build(root, cache=False).data, range(3)))
    assert len(made) == 1 and dict(os.environ) == before


def test_a_program_may_spawn_workers_and_use_weasyprint_afterwards(magazine, tmp_path):
    magazine.write("a.md", article("A Feature", prose(50), "layout: feature"))
    magazine.order("cover", "contents", "a.md")  # their art is enough work to share
    (host := tmp_path / "host.py").write_text(HOST)
    env = {name: value for name, value in os.environ.items() if name != "FONTCONFIG_FILE"}
    command = [sys.executable, host, magazine.root]
    done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=300)
    assert (done.returncode, {*done.stdout.split()}) == (0, {"spawned", "done"}), done.stderr
