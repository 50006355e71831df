"""What every build promises: no lost text, the same bytes, and no harm done."""

from collections import Counter
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

from pipeline.galley import typesetter
from pipeline.makeup.proofs import layout_faults
from tests.support import article, hexpress, picture, prose, run

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 90 60">{}</svg>'


@pytest.fixture
def issue(magazine):
    magazine.write("a.png", picture())
    magazine.write("b.svg", SVG.format('<text x="5" y="30" font-size="9">Drawn</text>'))
    for n in range(3):
        body = f"{prose(1700, n)} See page :page[s{(n + 1) % 3}].\n\n![P](a.png)\n\n![D](b.svg)"
        magazine.write(f"s{n}.md", article(f"Story {n}", body))
    magazine.order("cover", "contents", "s0.md", "s1.md", "s2.md")
    return magazine


def test_serial_parallel_and_cached_builds_give_the_same_bytes(issue, tmp_path):
    built = [issue.build().pdf]
    for seed, options in enumerate((["-j2"], [])):
        done = hexpress(
            "build", issue.folder, "-o", tmp_path / "a.pdf", *options, PYTHONHASHSEED=seed
        )
        assert done.returncode == 0, done.stderr
        built.append((tmp_path / "a.pdf").read_bytes())
    moved = issue.root.rename(tmp_path / "elsewhere")
    spawned = issue.build(moved, jobs=2)
    assert built == [spawned.pdf] * 3
    faces = Counter(str(font.BaseFont).partition("+")[2] for font in spawned.fonts)
    assert set(faces.values()) == {1}
    forms = {
        form.objgen
        for page in spawned.objects.pages
        for form in page.Resources.get("/XObject", {}).values()
        if form.get("/Width") == 900
    }
    assert len(forms) == 1


def test_the_cache_sets_only_what_changed(magazine, monkeypatch):
    set_again = []
    compose = typesetter.Typesetter._typeset

    def watched(self, takes):
        set_again.extend(take.name.rpartition("/")[2] for take in takes)
        return compose(self, takes)

    def rebuild():
        set_again.clear()
        cached = magazine.build(cache=True)
        names = list(set_again)
        assert cached.pdf == magazine.build().pdf
        return names

    monkeypatch.setattr(typesetter.Typesetter, "_typeset", watched)
    magazine.write("a.png", picture())
    magazine.write("a.md", article("A", "First words.\n\n![P](a.png)"))
    magazine.write("b.md", article("B", "Other words."))
    magazine.order("a.md", "b.md")
    assert "a.md:text" in rebuild()
    assert rebuild() == []
    magazine.write("b.md", article("B", "Edited words."))
    assert rebuild() == ["b.md:text"]
    magazine.write("a.png", picture(colour="red"))
    assert rebuild() == ["a.md:float-1"]
    magazine.write("../../templates/styles/90-own.css", "p { color: navy }")
    assert "a.md:text" in rebuild()
    for entry in (magazine.root / "build" / "cache").iterdir():
        entry.write_bytes(entry.read_bytes()[:-9])
    assert "a.md:text" in rebuild()


@pytest.mark.parametrize(
    ("file", "content", "line"),
    [
        ("styles/90-own.css", "em { display: none }", 8),
        ("styles/90-own.css", "blockquote { visibility: hidden }", 10),
        ("styles/90-own.css", "blockquote { height: 0; overflow: hidden }", 10),
        ("styles/90-own.css", "em { position: relative; left: 900pt }", 8),
        ("styles/90-own.css", "em { font-size: 0 }", 8),
        ("styles/90-own.css", ".deck { display: none }", 3),
        ("components/sidebar.html", "<aside>{{ title }}</aside>", 13),
    ],
)
def test_text_that_does_not_reach_a_page_fails_the_build(magazine, file, content, line):
    body = "Plain.\n\nSome *stress*.\n\n> Quoted.\n\n::: sidebar\nBoxed.\n:::"
    magazine.write(f"../../templates/{file}", content)
    printed = magazine.print(body, "deck: A deck")
    assert printed.edition is None
    assert [found.place.line for found in printed.report.diagnostics] == [line]


def test_a_forced_break_in_a_stylesheet_is_an_error(magazine):
    magazine.write("../../templates/styles/90-own.css", "h2 { break-before: page }")
    printed = magazine.print("Before.\n\n## Subhead\n\nAfter.")
    assert "forces a page break" in printed.only("not-painted").message


def test_the_layout_proof_finds_what_is_dropped_doubled_or_overprinted(magazine):
    edition = magazine.print(prose(400)).edition
    frames = edition.flatplan.pages[0].frames
    sound = list(frames)
    first, second = [n for n, frame in enumerate(frames) if frame.role == "text"][:2]

    def faults(index, **changes):
        frames[:] = sound
        frames[index] = frames[index]._replace(**changes)
        return " ".join(layout_faults(edition.flatplan, edition.galleys))

    assert faults(first) == ""
    assert "exactly once" in faults(first, pastes=sound[first].pastes[1:])
    assert "exactly once" in faults(second, pastes=sound[first].pastes)
    assert "overlaps" in faults(second, box=sound[first].box)
    assert "overruns" in faults(first, box=sound[first].box._replace(height=20))


def test_slugs_carry_their_source_line_and_structure(magazine):
    edition = magazine.print("## Subhead\n\n- An item\n\nWords.").edition
    galley = edition.galleys["issues/1-1/trial.md:text"]
    slugs = [block.settings[0].slugs[0] for block in galley.blocks]

    def roles(tag):
        return [*roles(galley.tags[tag].parent), galley.tags[tag].role] if tag >= 0 else []

    assert [slug.line for slug in slugs] == [6, 8, 10]
    tagged = [[roles(mark.tag) for mark in slug.marks if mark.tag >= 0] for slug in slugs]
    assert tagged[0] == [["H2"]] and ["L", "LI", "LBody", "P"] in tagged[1] and ["P"] in tagged[2]


@pytest.mark.parametrize(
    ("file", "content"),
    [
        ("b.svg", SVG.format('<image href="{outside}/secret.png" width="9" height="9"/>')),
        ("b.svg", SVG.format('<image href="file://{outside}/secret.png" width="9" height="9"/>')),
        ("b.svg", SVG.format('<image href="../../../secret.png" width="9" height="9"/>')),
        ("b.svg", SVG.format('<image href="link.png" width="9" height="9"/>')),
        ("b.svg", SVG.format('<use href="file://{outside}/secret.svg#a"/>')),
        ("../../templates/styles/90-own.css", "p { background: url(file://{outside}/secret.png) }"),
        ("../../templates/styles/90-own.css", "@import url(file://{outside}/secret.css);"),
    ],
)
def test_nothing_outside_the_magazine_is_read(magazine, tmp_path, file, content):
    (tmp_path / "secret.png").write_bytes(picture())
    (tmp_path / "secret.css").write_text("p { color: red }")
    (tmp_path / "secret.svg").write_text(SVG.format('<text id="a" y="9">Secret</text>'))
    (magazine.folder / "link.png").symlink_to(tmp_path / "secret.png")
    magazine.write("b.svg", SVG.format(""))
    magazine.write(file, content.replace("{outside}", str(tmp_path)))
    printed = magazine.print("Words.\n\n![D](b.svg)")
    assert printed.edition is None and {"not-painted", "bad-picture"} & set(printed.codes)


def test_nothing_is_fetched_from_the_network(magazine, local_server):
    address, requests = local_server
    magazine.write("b.svg", SVG.format(f'<image href="{address}/a.png" width="9" height="9"/>'))
    css = f"@import url({address}/a.css); p {{ background: url({address}/b.png) }}"
    magazine.write("../../templates/styles/90-own.css", css)
    printed = magazine.print("Words.\n\n![D](b.svg)")
    assert printed.edition is None and requests == []


def test_a_failed_build_leaves_the_previous_pdf(magazine):
    path = magazine.write("a.md", article("A", "Words."))
    assert run("build", path).exit_code == 0
    before = (output := magazine.root / "build" / "a.pdf").read_bytes()
    magazine.write("a.md", article("A", "See :ref[nothing].\n\n![x](gone.png)"))
    done = hexpress("build", path, "-j1")
    assert done.returncode == 1 and output.read_bytes() == before
    assert "a.md:6: error:" in done.stderr and "a.md:8: error:" in done.stderr
    assert "Traceback" not in done.stderr and done.stdout == ""


@pytest.fixture
def local_server():
    """The address of a server on this machine, and the requests that it has had."""
    requests = []

    class Recorder(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Recorder) as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", requests
        server.shutdown()
