"""The real command, asked over HTTP."""

import shutil
import socket
from functools import partial
from io import BytesIO

import psutil
import pytest
from PIL import Image

from pipeline.support.resources import BUNDLED
from pipeline.tools.preview import server
from tests.support import Magazine, article, hexpress, picture, prose, run
from tests.tools.preview.driving import Preview, until

BODY = f"{prose(80)}\n\n![A blue field](art/field.png)\n\n::table[losses]\n"
FRONT = "tables:\n  losses: {caption: Losses, data: losses.csv}"
ENDLESS = "{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}"


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    magazine = Magazine(tmp_path_factory.mktemp("magazine"))
    magazine.write("art/field.png", picture())
    magazine.write("losses.csv", "Side,Steps\nRed,4\nBlue,7\n")
    path = magazine.write("piece.md", article("Piece", BODY, FRONT))
    with Preview(path, "--port", "0") as preview:
        assert not preview.state()["problems"]
        yield magazine, preview


def keys(state):
    return [page["key"] for page in state["outline"]["pages"]]


def codes(state):
    return [problem["found"]["code"] for problem in state["problems"]]


def worker_named(name, preview):
    workers = psutil.Process(preview.process.pid).children()
    commands = ((worker, worker.as_dict(["cmdline"])["cmdline"] or []) for worker in workers)
    return next((worker for worker, words in commands if name in "".join(words)), None)


builder = partial(worker_named, "new_builder")


def sound(preview):
    return preview.state(lambda state: not state["problems"])


def test_every_kind_of_file_is_followed_and_the_pdf_is_that_of_a_build(running):
    magazine, preview = running
    path, fonts = magazine.folder / "piece.md", magazine.root / "fonts"

    def save_by_rename():
        magazine.write(".piece.tmp", path.read_text() + "\nMore.\n").replace(path)

    def add_font():
        fonts.mkdir()
        regular = "SourceSerif4-Regular.ttf"
        shutil.copy(BUNDLED / "fonts/SourceSerif4-Semibold.ttf", fonts / regular)

    style = "../../templates/styles/99-own.css"
    for save in (
        save_by_rename,
        lambda: magazine.write("losses.csv", "Side,Steps\nRed,5\nBlue,7\n"),
        lambda: magazine.write("art/field.png", picture(colour="#c03030")),
        lambda: magazine.settings("text_size: 8.5pt"),
        lambda: magazine.write(style, "p { color: #080 }"),
        lambda: magazine.write(style, "p { color: #008 }"),
        add_font,
    ):
        before = keys(sound(preview))
        save()
        preview.state(lambda state, before=before: keys(state) != before)
    key, *_ = keys(sound(preview))
    page = Image.open(BytesIO(preview.get(f"/pages/{key}/306.jpg").body))
    assert page.size == (306, 396)
    red, green, _ = max(page.getcolors(2**24), key=lambda c: c[0] * (max(c[1]) - min(c[1])))[1]
    assert red > 3 * green
    assert preview.get("/pdf").body == magazine.build(path).pdf


def test_a_file_may_go_and_come_back_with_its_folder(running):
    magazine, preview = running
    good = keys(sound(preview))
    for name in ("piece.md", "art"):
        away = (magazine.folder / name).rename(magazine.root.parent / f"away-{name}")
        state = preview.state(lambda state: codes(state) == ["missing-file"])
        assert keys(state) == good
        assert preview.get(f"/pages/{good[0]}/100.jpg").status == 200
        away.rename(magazine.folder / name)
        assert keys(sound(preview)) == good


def test_the_search_for_a_cut_holds_up_nothing_and_ends_when_it_is_not_wanted(running):
    magazine, preview = running
    path = magazine.folder / "piece.md"
    original, asking = path.read_text(), "GET /cut?story=issues/1-1/piece.md HTTP/1.1\r\n"
    path.write_text(f"{original}\n{prose(1500)}")
    long = keys(preview.state(lambda state: len(keys(state)) > 1))
    for is_saved in (False, True):
        with socket.create_connection((server.HOST, preview.port)) as waiting:
            waiting.sendall(f"{asking}Host: localhost\r\n\r\n".encode())
            search = until(lambda: worker_named("SlowJobs", preview))
            search.suspend()  # so that it would never end of itself
            assert preview.json(f"/pages/{long[1]}/origin?x=100&y=100")["line"] > 1
            if is_saved:
                path.write_text(original)
                preview.state(lambda state: len(keys(state)) == 1)
                until(lambda search=search: not search.is_running())
        until(lambda search=search: not search.is_running())


def test_it_outlives_a_build_that_dies_or_never_ends(running):
    magazine, preview = running
    good = keys(sound(preview))
    pdf = preview.get("/pdf").body
    x, y, *_ = next(w for w in preview.json(f"/pages/{good[0]}/words") if w["text"] == "Blue")[
        "area"
    ]

    def still_serves():
        assert preview.get(f"/pages/{good[0]}/100.jpg").status == 200
        origin = preview.json(f"/pages/{good[0]}/origin?x={x + 3}&y={y + 5}")
        assert "losses.csv" in origin["quoted"]
        assert preview.get("/pdf").body == pdf

    def kill_the_builder():
        worker = until(lambda: builder(preview))
        worker.kill()
        psutil.wait_procs([worker])

    template = magazine.write("../../templates/layouts/department.html", ENDLESS)
    until(lambda: preview.json("/state")["building"])
    still_serves()
    kill_the_builder()
    kill_the_builder()  # it is given a second chance
    assert keys(preview.state(lambda state: codes(state) == ["crash"])) == good
    still_serves()

    template.write_text(ENDLESS + " ")
    until(lambda: preview.json("/state")["building"])
    until(lambda: builder(preview)).suspend()  # so that it spends nothing until it is overdue
    template.unlink()
    assert keys(sound(preview)) == good


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Host": "localhost:9", "Origin": "http://localhost:9"}, 200),  # a forwarded port
        ({"Host": "example.com"}, 403),
        ({"Host": "127.0.0.1.example.com"}, 403),
        ({"Origin": "http://example.com"}, 403),
        ({"Origin": "http://127.0.0.1:9"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec_Fetch_Site": "cross-site"}, 403),
    ],
)
def test_only_its_own_page_is_answered(running, headers, status):
    _, preview = running
    assert [preview.get(path, **headers).status for path in ("/state", "/pdf")] == [status] * 2


def test_it_serves_nothing_but_its_own_output(running):
    magazine, preview = running
    key, *_ = keys(sound(preview))
    files = ("piece.md", "issues/1-1/piece.md", "../magazine.yaml", "%2e%2e/pyproject.toml")
    for path in (*files, str(magazine.folder / "piece.md"), "pages/piece.md/100.jpg"):
        assert preview.get(f"/{path}").status == 404
    assert preview.get("/state", "POST").status == 405
    assert preview.get(f"/pages/{key}/0.jpg").status == 404
    assert preview.get(f"/pages/{key}/origin?x=nan&y=1").status == 400
    assert preview.json(f"/pages/{key}/origin?x=1e300&y=-5") is None
    assert preview.json("/cut?story=nothing") is None
    assert "default-src 'self'" in preview.get("/").getheader("Content-Security-Policy")
    open_ports = psutil.Process(preview.process.pid).net_connections()
    assert {connection.laddr.ip for connection in open_ports} == {"127.0.0.1"}


def test_a_busy_port_is_passed_over_unless_it_was_named(magazine, monkeypatch):
    path = magazine.write("piece.md", article("Piece", "Words."))
    with socket.create_server((server.HOST, 0)) as busy:
        port = busy.getsockname()[1]
        monkeypatch.setattr(server, "FIRST_PORT", port)
        with server.listen(None) as listener:
            assert port < listener.getsockname()[1] < port + server.PORTS_TRIED
        done = hexpress("preview", path, "--port", port, "--no-open")
    assert done.returncode == 1
    assert f"port {port} cannot be opened: it is in use" in done.stderr


def test_a_mistyped_path_is_refused_at_once(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with socket.create_server((server.HOST, 0)) as busy:  # or a fault would serve for ever
        options = ("--no-open", "--port", busy.getsockname()[1])
        done = run("preview", "nothing.md", *options)
        assert (done.exit_code, 'there is no "nothing.md"' in done.stderr) == (1, True)
        assert "in use" not in done.stderr
        (tmp_path / "Dawn.docx").touch()
        done = run("edit", "Dawn.docx", *options)
        assert (done.exit_code, 'hexpress import "Dawn.docx"' in done.stderr) == (1, True)
        assert "in use" not in done.stderr


def test_ctrl_c_in_the_middle_of_a_build_leaves_no_process(magazine):
    magazine.write("../../templates/layouts/department.html", ENDLESS)
    with Preview(magazine.write("piece.md", article("Piece", "Words.")), "--port", "0") as preview:
        workers = until(lambda: len(preview.workers) == 2 and preview.workers)
        with socket.create_connection((server.HOST, preview.port)) as waiting:
            version = preview.json("/state")["version"]
            waiting.sendall(
                f"GET /state?after={version} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()
            )
            assert preview.interrupt() == 0
        assert not any(worker.is_running() for worker in workers)
        assert preview.said.splitlines()[2:] == ["The preview has stopped."]
