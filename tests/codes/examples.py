"""For each message code, a small input that raises it.

An example takes the `magazine` and `monkeypatch` fixtures, and returns all that was reported.
"""

import asyncio
import json
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pikepdf
import pytest

from pipeline import api, catalogue, makeup
from pipeline.support import reads
from pipeline.support.diagnostics import Report
from pipeline.support.resources import BUNDLED
from pipeline.tools.move import plan_move
from pipeline.tools.preview import builder, session
from tests.preflight.support import SQUARE, Proof, text
from tests.press.support import Advert
from tests.support import article, picture, prose, run
from tests.workbooks import xlsx

SETTINGS, GAMES, STYLE = "../magazine.yaml", "../games.yaml", "../../templates/styles/own.css"
FIGURE = "![A ford](p.png){span=1}"
PHOTO = {"p.jpg": picture(kind="JPEG")}
GRID = "grid: {from: 0101, to: 0806}"
UNIT = "counters: {u: {side: german, symbol: armor, factors: 8-6, points: 5}}\n"
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 90 60">%s</svg>'
FIGURE_TEMPLATE = (BUNDLED / "templates/components/figure.html").read_text("utf-8")


def listed(*arguments):
    return [SimpleNamespace(**found) for found in json.loads(run(*arguments, "--json").stdout)]


def check(magazine, _):
    return listed("check", magazine.folder)


def build(magazine, _=None, **edition):
    return magazine.build(**edition).report.diagnostics


def press(printer):
    return lambda magazine, _: build(magazine, purpose="print", printer=printer)


def index(magazine, _):
    catalogue.read(magazine.root, report := Report())
    return report.diagnostics


def given(body="Words.", front="", files=(), order="a.md", more="", then=check):
    """An issue of one article, a.md, with a picture beside it."""

    def example(magazine, monkeypatch):
        magazine.write("issue.yaml", f"running_order: [{order}]\n{more}\n")
        usual = {"a.md": article("A Trial", body, front), "p.png": picture()}
        for name, content in (usual | dict(files)).items():
            magazine.write(name, content)
        return then(magazine, monkeypatch)

    return example


def settings(yaml, body="Words.", front="", files=(), **more):
    return given(body, front, {SETTINGS: f"title: T\n{yaml}\n", **dict(files)}, **more)


def rule(yaml, *arguments):
    return settings(f"house_rules: {{{yaml}}}", *arguments)


def thing(kind, keys, front="", files=(), body=None):
    """One table, map or the like, described and shown."""
    return given(body or f"::{kind}[x]", f"{front}{kind}s:\n  x: {{{keys}}}", files)


def hexmap(keys):
    return thing("map", f"{GRID}, {keys}", UNIT)


def sheet(keys, csv="", body=None):
    return thing("sheet", keys, UNIT, {"d.csv": csv}, body)


def spreadsheet(content, name="d.csv", keys=""):
    return thing("table", f"data: {name}, {keys}", files={name: content})


def replay(turn="label: One", body=None):
    front = (
        f"{UNIT}maps: {{m: {{{GRID}, units: {{0303: [u]}}}}}}\n"
        "tables: {t: {die: 1d6, columns: [Die, 1:1, 2:1], rows: [[1-6, AE, DE]]}}\n"
    )
    keys = f"map: m, table: t, voices: {{german: Ann}}, turns: [{{{turn}}}]"
    return thing("replay", keys, front, body=body or "::replay[x]{turn=1}")


def results(csv, body="::table[x]", data="d.csv", files=()):
    front = f"data: {data}\ntables: {{x: {{type: win-loss}}}}"
    return given(body, front, {"d.csv": csv, **dict(files)})


def department(layout, data="d.csv", csv="", files=(), more=""):
    return given("", f"layout: {layout}\ndata: {data}", {"d.csv": csv, **dict(files)}, more=more)


def earlier(front):
    """The issue before."""
    return {"../0-1/issue.yaml": "running_order: [a.md]", "../0-1/a.md": article("Old", "X", front)}


def styled(css, body=FIGURE):
    return given(body, files={STYLE: css}, then=build)


def advert(pdf, then=build):
    return given(files={"ad.pdf": pdf}, order="a.md, {ad: ad.pdf, size: full}", then=then)


def two(order, words=20, more="", body=None):
    files = {"b.md": article("B", "Words.")}
    return given(body or prose(words), files=files, order=order, more=more, then=build)


def preflight(content="", printer="x4", proof=Proof, **saving):
    def example(magazine, _):
        path = magazine.write("ad.pdf", proof().paint(content).saved(**saving))
        return listed("preflight", path, "--printer", printer)

    return example


def page_with(**keys):
    proof = Proof()
    for key, value in keys.items():
        proof.page[f"/{key}"] = value
    return proof


def outgrown(**edition):
    def then(magazine, _):
        assert run("lock", magazine.folder).exit_code == 0
        magazine.write("a.md", article("A Trial", prose(1500)))
        return build(magazine, **edition)

    return given(prose(200), then=then)


def site(change):
    """Publishes the issue, makes a change, and writes the archive site."""

    def then(magazine, monkeypatch):
        assert run("publish", magazine.folder, "-j", 1).exit_code == 0
        change(magazine, monkeypatch)
        return written(magazine, monkeypatch)

    return given(FIGURE, more="date: May 2027", then=then)


def written(magazine, _):
    try:
        return api.write_site(magazine.root, magazine.root / "site")
    except api.InputError as error:
        return error.problems


def attached(pdf, withhold=""):
    """The archive site, of one old issue with its PDF."""
    files = {"../archive.csv": f"number,pdf,withhold\n0-1,a.pdf,{withhold}", "../a.pdf": pdf}
    return given(files=files, then=written)


def move(magazine, _):
    magazine.write("../1-2/issue.yaml", "running_order: []")
    return plan_move(magazine.folder / "a.md", "1-2", False).report.diagnostics


def failing(error):
    def fail(*_, **__):
        raise error

    return fail


def without_magazine(magazine, _):
    (elsewhere := magazine.root.parent / "elsewhere").mkdir()
    with pytest.raises(api.InputError) as caught:
        api.index(elsewhere)
    return caught.value.problems


def without_permission(magazine, monkeypatch):
    """File modes would not stop a test that is run as root."""
    read, refuse = reads.read_bytes, failing(PermissionError(13, "Permission denied"))
    monkeypatch.setattr(
        reads, "read_bytes", lambda p, *a: (refuse if Path(p).name == "a.md" else read)(p, *a)
    )
    return check(magazine, monkeypatch)


def without_pango(magazine, monkeypatch):
    monkeypatch.setattr(builder, "planned", failing(builder.NoPangoError()))
    return [p.found for p in builder.PreviewBuilder().build(magazine.folder, (), True).problems]


def with_a_dead_worker(magazine, monkeypatch):
    monkeypatch.setattr(session.Worker, "ask", failing(session.WorkerError("it died")))
    outcome = asyncio.run(session.Session(magazine.folder, print)._attempt(False))
    return [problem.found for problem in outcome.problems]


def with_a_frame_off_its_page(magazine, monkeypatch):
    prove = makeup.prove_layout

    def spoilt(flatplan, *more):
        frames = flatplan.pages[0].frames
        frames[:] = [frame._replace(box=frame.box._replace(x=-900)) for frame in frames]
        return prove(flatplan, *more)

    monkeypatch.setattr(makeup, "prove_layout", spoilt)
    return build(magazine)


BOMB = "".join(f"k{n}: &k{n} [{f'*k{n - 1}, ' * 9 if n else ''}x]\n" for n in range(9))
ROWS = [["Side", "Men"], ["Red", "1"], ["Blue", "2"]]
ATTACK = "attacks: [{attackers: u, defenders: u, factors: 8:4, odds: %s, roll: 1, result: AE}]"
SCAN = "image: {file: p.png, hexes: {0101: [9, 9], 0806: [%s]}}"
WIDE = "|" + (":nobreak[" + "wide " * 9 + "]|") * 30 + "\n|" + "-|" * 30 + "\n|" + "1|" * 30
EVENTS = "name,dates,site,contact\n"
WANTED = "text,name,state,zip\n"
CONTEST = "{solution: North.}"

EXAMPLES = {
    "missing-file": given("![A](gone.png)"),
    "not-a-file": given("![A](d.png)", files={"d.png/x": ""}),
    "unreadable": given(then=without_permission),
    "outside": given("![A](../../../p.png)"),
    "file-kind": thing("table", "data: p.png"),
    "misplaced-file": given('::: sidebar {title="![A](p.png)"}\nWords.\n:::'),
    "file-case": given("![A](P.png)"),
    "file-backslash": given("![A](art\\p.png)", files={"art/p.png": picture()}),
    "file-name": given(files={"issue.yml": ""}),
    "not-text": given(files={"a.md": picture()}),
    "control-character": given("A\x01B"),
    "mixed-encoding": given(files={"a.md": article("Café au lait").encode() + b"Caf\xe9 noir"}),
    "unclear-encoding": given(files={"a.md": article("Münora, Orléva").encode("mac_roman")}),
    "no-magazine": without_magazine,
    "no-issue": check,
    "format": settings("format: 99"),
    "too-large": thing("map", "grid: {to: 999999}"),
    "too-deep": given(front=f"deck: {'[' * 200}{']' * 200}"),
    "front-matter": given(files={"a.md": "Words."}),
    "yaml-syntax": given(front="games: [a"),
    "yaml-indent": given(files={"issue.yaml": "running_order:\n- a.md\n  start: right"}),
    "yaml-comma": given(front="art: {file: p.png, caption: One, and two}"),
    "yaml-comment": given(front="deck: The # of Turns"),
    "yaml-alias": given(front="deck: &a [*a]"),
    "yaml-aliases": given(front=BOMB),
    "unknown-key": given(front="auther: Ann"),
    "missing-key": thing("map", "grid: {from: 0101}"),
    "duplicate-key": given(front="title: Again"),
    "unused-key": sheet("counters: u, defaults: {side: us}"),
    "bad-value": given(front="columns: many"),
    "bad-date": given(more="date: 2027-02-31"),
    "not-honoured": given("A[^a]\n\n[^a]: B\n\n    ![C](p.png){span=2}"),
    "duplicate-game": given(files={GAMES: "A: One\nB: {title: Two, aliases: A}"}),
    "unknown-game": given(front="games: [B]", files={GAMES: "A: One"}),
    "unknown-type": given(front="types: [Zzz]"),
    "unknown-layout": given(front="layout: none-such"),
    "page-geometry": settings("text_size: 14pt\nleading: 9pt"),
    "bad-directive": given("See ::table[x] here."),
    "unknown-directive": given("::nonesuch[x]"),
    "bad-option": given("![A](p.png){span=lots}"),
    "unknown-option": given("![A](p.png){spin=1}"),
    "duplicate-option": given("![A](p.png){span=1 span=2}"),
    "open-container": given("::: sidebar\nWords."),
    "stray-container-end": given("Words.\n\n:::"),
    "open-comment": given("Words <!-- more"),
    "open-listing": given("```\nWords."),
    "bad-formula": given(r"It is :math[\frac{1}{6]."),
    "unpaired-tag": given("Some <b>words."),
    "no-label": given("::: rules\nWords.\n:::"),
    "lost-sign": given("- 1 for woods"),
    "unknown-note": given("Words.[^a]"),
    "unused-note": given("Words.\n\n[^a]: Note."),
    "duplicate-note": given("Words.[^a]\n\n[^a]: One.\n\n[^a]: Two."),
    "misplaced-note": thing("scenario", 'title: T, introduction: "A\\n\\n[^a]: B"'),
    "dead-link": given("[Here](#nowhere)"),
    "unused-link": given("Words.\n\n[a]: https://example.org"),
    "unknown-name": given("::table[x]"),
    "duplicate-name": given("::: sidebar {id=x}\nWords.\n:::\n\n" * 2),
    "unknown-reference": given("See :page[nothing]."),
    "unknown-page": given("See :page[0-1/a.md].", files=earlier("")),
    "never-shown": thing("table", "rows: [[a, b]]", body="Words."),
    "foreign-key": given(front="tags: [marsh]"),
    "foreign-markup": given("See [[Marsh Lore]]."),
    "missing-glyph": given("𓀀"),
    "no-hyphenation": given(front="language: tlh"),
    "narrow-text": given("![A ford](p.png){width=70% wrap=left}\n\nWords."),
    "tiny-type": thing("counter", "symbol: tank, name: Panzerkampfwagenabteilung, size: 0.5in"),
    "bad-picture": given(FIGURE, files={"p.png": "No picture."}),
    "unknown-figure": given(front="art: ford"),
    "not-a-figure": given("![[p.png]]"),
    "bad-gallery": given("::: gallery\n![A](p.png)\n:::"),
    "image-caption": given('Roll ![a die](p.png "A caption") now.'),
    "no-description": given("![](p.png)"),
    "span": given("![A](p.png){span=4}"),
    "svg-unpainted": given(
        "![A](p.svg)",
        files={"p.svg": SVG % '<rect width="90" height="60"/><foreignObject>Hi</foreignObject>'},
        then=build,
    ),
    "opener-size": given(
        front="opener: a.pdf", files={"a.pdf": Advert((306, 396)).drawn()}, then=build
    ),
    "ad-size": advert(Advert((306, 396)).drawn()),
    "ad-shape": advert(Advert((400, 300)).drawn()),
    "rasterised": settings(
        "printers: {x1a: {resolution: 72}}",
        files={"ad.pdf": Advert().add("ExtGState", "V", "<< /ca 0.5 >>").drawn(f"/V gs {SQUARE}")},
        order="a.md, ad.pdf",
        then=press("x1a"),
    ),
    "bad-spreadsheet": spreadsheet(""),
    "unknown-sheet": thing(
        "table", "data: {file: d.xlsx, sheet: Z}", files={"d.xlsx": xlsx({"S": ROWS})}
    ),
    "other-sheet": spreadsheet(xlsx({"Read me": [["Monday"], ["Ann"]], "S": ROWS}), "d.xlsx"),
    "hidden-cells": spreadsheet(xlsx({"S": ROWS}, hidden_rows=[2]), "d.xlsx"),
    "failed-formula": spreadsheet("Unit,Cost\nGuns,#REF!\n"),
    "spreadsheet-date": sheet("data: d.csv", "name,factors\nA,6-Aug\n"),
    "missing-column": department("buyers-guide", csv="game,map\nIce,2\n"),
    "unknown-column": department("player-ratings", csv="player,rating,shoe\nAnn,1500,9\n"),
    "duplicate-column": sheet("data: d.csv", "name,name\nA,B\n"),
    "no-rows": department("calendar", csv=EVENTS),
    "table-cells": given("| a | b |\n|---|---|\n| 1 | 2 | 3 |"),
    "table-total": spreadsheet("Unit,Men\nA,1\nB,2\nTotal,4\n", keys="totals: yes"),
    "unclear-number": spreadsheet("Unit;Men\nA;2.567\nB;850\nC;1.200\n", keys="totals: yes"),
    "dice-table": thing("table", "die: 1d6, columns: [Die, Result], rows: [[1-3, a], [3-6, b]]"),
    "unknown-result": thing("table", "tints: [AEE], rows: [[1, AE]]"),
    "unknown-side": thing("counter", "side: germann, name: A"),
    "unknown-mark": thing(
        "counter", "side: s, symbol: mark", "sides: {s: {colour: red, mark: z}}\n"
    ),
    "unknown-symbol": thing("counter", "symbol: zzz"),
    "unknown-colour": thing("counter", "name: A, colour: olve"),
    "low-contrast": thing("counter", "name: A, colour: yellow, ink: white"),
    "no-back": hexmap("units: {0303: {counter: u, flipped: yes}}"),
    "no-counters": sheet("data: d.csv", "name,count\n"),
    "cell-taken": sheet("data: d.csv", "row,col,name\n1,1,A\n1,1,B\n"),
    "sheet-columns": sheet("counters: {u: 30}, columns: 20"),
    "sheet-too-wide": sheet("data: d.csv", "row,col,name\n1,1,A\n1,30,B\n"),
    "misplaced-sheet": sheet("counters: u", body="::: sidebar\n::sheet[x]\n:::"),
    "bad-hex": hexmap("terrain: {woods: 203}"),
    "off-map": hexmap("terrain: {woods: 0909}"),
    "unknown-place": thing("map", "places: {Brenn: [20%, 30%]}, terrain: {woods: Bren}"),
    "bad-place": thing("map", "places: {Brenn: [120%, 30%]}"),
    "bad-route": hexmap("rivers: [0101/0301]"),
    "bad-facing": hexmap("units: {0303: {counter: u, facing: left}}"),
    "unknown-terrain": hexmap("terrain: {wods: 0203}"),
    "bad-detail": hexmap("from: 0202"),
    "map-cycle": thing("map", "of: x"),
    "bad-scan": hexmap(SCAN % "950, 590"),
    "stretched-scan": hexmap(SCAN % "800, 99"),
    "crowded-label": hexmap("units: {0303: u}, labels: {0303: {text: Orsha, position: centre}}"),
    "late-entry": thing("scenario", "title: T, turns: 6, forces: [{side: german, enters: 7}]"),
    "wrong-total": results("scenario,wins,losses,games\nA,1,2,4"),
    "unknown-rule": given("See :rule[fog]."),
    "unknown-turn": replay(body="::replay[x]{turn=9}"),
    "unknown-voice": replay(body="::replay[x]\n\n::: voice {who=nobody}\nWords.\n:::"),
    "not-there": replay("moves: [{counter: u, path: [0404, 0405]}]"),
    "wrong-odds": replay(ATTACK % "1:1"),
    "wrong-result": replay(ATTACK % "2:1"),
    "no-results": results("scenario,record\n"),
    "no-name": results("scenario,record\nA,1-0\n,1-0"),
    "bad-count": results("scenario,record\nA,lots"),
    "bad-sides": results("scenario,sides,record\nA,Red v red,1-0"),
    "sides-guessed": results(
        "scenario,record\nA,5-0", data="[d.csv, e.csv]", files={"e.csv": "scenario,winner\nA,Red"}
    ),
    "unknown-scenario": results("scenario,record\nA,1-0", ":record[Z]"),
    "ambiguous-scenario": results("id,scenario,record\n1,A,1-0\n2,A,1-0\n,A,1-0"),
    "undated-game": thing("table", 'view: players, data: "date,winner,loser\\n1992,A,B\\n,B,C"'),
    "two-titles": results("id,scenario,record\n1,Dawn,1-0\n1,Dusk,1-0"),
    "near-match": results("scenario,record\nThe Long Retreat,1-0\nThe Long Retraet,1-0"),
    "duplicate-file": results("scenario,record\nA,1-0", data="[d.csv, ./d.csv]"),
    "no-numbers": thing("chart", "type: scatter, rows: [[A], [B]]"),
    "bad-number": thing("chart", "type: bar, data: {A: 1, B: lots, C: 3}"),
    "duplicate-row": thing("chart", "type: line, rows: [[1, A, 2], [1, A, 3]], series: 2"),
    "no-header": thing("chart", "type: bar, data: d.csv", files={"d.csv": "Armor,4\nGuns,12\n"}),
    "left-out": thing("chart", "type: scatter, rows: [[A, 1, 2], [B, 3]]"),
    "not-a-dice-table": thing(
        "chart", "type: crt-odds, table: t", "tables: {t: {rows: [[a, b]]}}\n"
    ),
    "off-scale": department("buyers-guide", csv="game,overall\nIce,0\n"),
    "too-few": department(
        "buyers-guide", "{file: d.csv, minimum: 9}", "game,overall\nIce,2\nSalt,3"
    ),
    "too-many-choices": department("most-played", "[[A, B, C, D]]"),
    "voted-twice": department("most-played", "[[E, e]]"),
    "bad-total": department("article-ratings", "{ballots: 1, rows: [{article: A, points: 99}]}"),
    "listed-twice": department("player-ratings", csv="player,rating\nAnn,1500\nAnn,1400\n"),
    "stale-rank": department("player-ratings", csv="rank,player,rating\n2,Ann,1500\n1,Bob,1400\n"),
    "no-history": department(
        "player-ratings", csv="player,rating\nAnn,1500\n", files=earlier("layout: player-ratings")
    ),
    "contest-due": department(
        "contest", CONTEST, files=earlier("layout: contest\ndata: {prize: X}")
    ),
    "past-event": department(
        "calendar", csv=f"{EVENTS}Con,2020-05-01,Hall,Ann", more="date: May 2027"
    ),
    "word-limit": department("opponents-wanted", csv=f"{WANTED}{'word ' * 26},A,OH,44101"),
    "unknown-state": department("opponents-wanted", csv=f"{WANTED}Hi,A,Ohoi,44101"),
    "short-zip": department("opponents-wanted", csv=f"{WANTED}Hi,A,MA,2134"),
    "draft-status": given(front="status: draft"),
    "todo": given("Words. :todo[More]"),
    "placeholder": given(order="a.md, {placeholder: Soon, pages: 1}"),
    "ad-due": given(order="a.md, {ad: late.pdf, size: full, due: yes}"),
    "draft-plan": outgrown(draft=True),
    "running-order": given(order="a.md, a.md"),
    "impossible-plan": two("b.md, {file: a.md, on_page: 2, start: right}"),
    "over-extent": two("a.md, b.md", 7000, "extent: 4"),
    "under-extent": two("a.md, b.md", more="extent: 8"),
    "blank-page": two("a.md, {file: b.md, on_page: 3}"),
    "no-run-on": two("a.md, {file: b.md, start: run-on, on_page: 2}"),
    "coupons-back": two(
        "a.md, b.md, {ad: p.png, size: sixth, coupon: yes, on_page: 1}, "
        "{ad: p.png, size: sixth, coupon: yes, on_page: 2}"
    ),
    "ad-not-near": two("a.md, b.md, {ad: p.png, size: full, near: a.md, on_page: 4}"),
    "far-figure": given("![A](p.png){span=full-page}\n\n" * 6, then=build),
    "insert-in-spread": given(
        front="layout: art-led\nart: {file: p.png, alt: A, span: spread}",
        files={"b.md": article("B", "Words."), "c.md": article("C", "Words.")},
        order="c.md, {file: a.md, on_page: 2}, {insert: [b.md]}",
        more="extent: 4",
        then=build,
    ),
    "too-wide": given(WIDE, then=build),
    "lock": given(files={"issue.lock": "Not a lock."}, then=build),
    "overset": outgrown(),
    "locked": given(files={"issue.lock": "{}"}, then=move),
    "broken-reference": given(
        files={"b.md": article("B", "See :page[a].")}, order="a.md, b.md", then=move
    ),
    "unknown-theme": settings("theme: none-such"),
    "template": given(FIGURE, files={"../../templates/components/figure.html": "{% if %}"}),
    "palette": given(files={"../../templates/palette.yaml": "signal: ["}),
    "bad-font": given(files={"../../fonts/Broken.ttf": "Not a font."}),
    "unknown-font": styled('h2 { font-family: "None Such" }'),
    "style-ignored": styled("p { margin-top: red }", "Words."),
    "not-painted": styled("li { display: list-item } li::marker { content: '+' }", "- first"),
    "lost-text": styled("em { display: none }", "Some *hidden* words."),
    "lost-picture": styled("img { display: none }"),
    "doubled-picture": given(
        FIGURE,
        files={
            "../../templates/components/figure.html": FIGURE_TEMPLATE.replace(
                "</figure>", '<img src="{{ picture.url }}"></figure>'
            )
        },
        then=build,
    ),
    "stretched-picture": styled(".picture img { height: 60pt; object-fit: fill }"),
    "misplaced-picture": styled("img { transform: translateX(2000pt) }"),
    "parted-caption": styled("figcaption { margin-top: 150pt }"),
    "bad-layout": given(then=with_a_frame_off_its_page),
    "crash": given(then=with_a_dead_worker),
    "no-pango": given(then=without_pango),
    "archive": given(files={"../archive.txt": "Back issues\n0-1: RC - S"}, then=index),
    "bad-record": given(files={"published.json": "{"}, then=index),
    "duplicate-issue": given(files={"../archive.txt": "0-1: RC - S\n0-1: MD - A"}, then=index),
    "unknown-issue": settings("out_of_stock: [9-9]", then=index),
    "index-only": site(lambda magazine, _: (magazine.folder / "p.png").unlink()),
    "reset-issue": site(
        lambda magazine, _: magazine.order("contents", "a.md", more="date: May 2027")
    ),
    "scan": attached(b"Not a PDF"),
    "no-text": attached(picture(kind="PDF")),
    "withhold": attached(picture(kind="PDF"), "9"),
    "search": site(lambda _, patch: patch.setattr(subprocess, "run", failing(OSError("gone")))),
    "printer": settings("printers: {mine: {colour: rgb, standard: x1a}}"),
    "damaged": preflight("/Gone Do"),
    "encrypted": preflight(encryption=pikepdf.Encryption(owner="owner", user="")),
    "boxes": preflight(proof=lambda: page_with(BleedBox=[0, 0, 200, 300])),
    "annotation": preflight(
        proof=lambda: page_with(
            Annots=[pikepdf.Dictionary(Subtype=pikepdf.Name.Link, Rect=[50, 50, 70, 70])]
        )
    ),
    "font": preflight(
        text(), proof=lambda: Proof().add("Font", "F", "<< /Subtype /Type1 /BaseFont /Helvetica >>")
    ),
    "rgb": preflight(f"1 0 0 rg {SQUARE}"),
    "colour": preflight(f"1 0 0 0 k {SQUARE}", "grey"),
    "transparency": preflight(
        f"/V gs {SQUARE}", "x1a", lambda: Proof().add("ExtGState", "V", "<< /ca 0.5 >>")
    ),
    "total-ink": preflight(f"1 1 1 0.9 k {SQUARE}"),
    "not-pdfx": preflight(
        f"/V gs {SQUARE}", proof=lambda: Proof().add("ExtGState", "V", "<< /TR << /N 2 >> >>")
    ),
    "white-overprint": preflight(
        f"/V gs 0 0 0 0 k {SQUARE}",
        proof=lambda: Proof().add("ExtGState", "V", "<< /op true /OP true /OPM 1 >>"),
    ),
    "resolution": preflight(
        "50 0 0 50 50 50 cm /P Do",
        proof=lambda: Proof().picture(bytes(100), (10, 10), "/ColorSpace /DeviceGray"),
    ),
    "safe-margin": preflight(text(x=2)),
    "short-bleed": preflight("0 50 20 20 re f"),
    "hairline": preflight("0.1 w 50 50 m 90 50 l S"),
    "reversed-type": preflight(f"0 0 0 0 k {text(size=5)}"),
    "rich-black-text": preflight(f"0.5 0.5 0.5 1 k {text()}"),
    "spot-colour": preflight(
        f"/S cs 1 scn {SQUARE}",
        proof=lambda: Proof().add(
            "ColorSpace",
            "S",
            "[/Separation /Gold /DeviceGray << /FunctionType 2 /Domain [0 1] /N 1 >>]",
        ),
    ),
    "page-count": preflight(proof=lambda: Proof(3)),
    "standard": preflight(proof=Advert),
    "photo-caption": given("![](p.jpg)", files=PHOTO),
    "photo-credit": given("![A](p.jpg)", files=PHOTO),
    "min-photo-width": rule("min_photo_width: 2000", "![A](p.jpg)", "", PHOTO),
    "unlisted-article": given(files={"b.md": article("B")}),
    "skipped-subhead": rule("skipped_subhead: warning", "# A\n\nB\n\n### C\n\nD"),
    "min-words": rule("min_words: 9", "Words.", "layout: feature"),
    "max-words": rule("max_words: 1", "Two words."),
    "max-title-words": rule("max_title_words: 1"),
    "max-deck-words": rule("max_deck_words: 1", "Words.", "deck: Two words"),
    "max-caption-words": rule("max_caption_words: 1", FIGURE),
    "spellings": rule("spellings: {armour: armor}", "The armour."),
}
