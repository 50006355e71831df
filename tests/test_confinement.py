"""An article cannot read outside its magazine, or cause a network request."""

import os
from base64 import b64encode

import pytest

from pipeline import source
from pipeline.support.diagnostics import Report
from tests.markup import prepared
from tests.oversized import SVG
from tests.support import picture
from tests.test_trust import local_server  # noqa: F401 (a fixture)

NAMING = [
    ("png", "art: ?", ""),
    ("png", "", "![a](?) and ![b][c]\n\n[c]: a.png"),
    ("png", "figures: {f: {file: ?}}", ""),
    ("png", "counters: {c: {symbol: ?}}", ""),
    ("png", "sides: {s: {mark: ?}}", ""),
    ("png", "maps: {m: {grid: {to: 0202}, image: ?}}", ""),
    ("png", "scenarios: {s: {title: S, picture: ?}}", ""),
    ("png", "replays: {r: {turns: [{picture: ?}]}}", ""),
    ("csv", "counters: ?", ""),
    ("csv", "sheets: {s: {data: ?}}", ""),
    ("csv", "tables: {t: {data: ?}}", ""),
    ("csv", "tables: {t: {type: win-loss, data: ?}}", ""),
    ("csv", "charts: {c: {type: bar, data: ?}}", ""),
    ("csv", "scenarios: {s: {title: S, record: ?}}", ""),
    ("csv", "layout: news\ndata: ?", ""),
    ("yaml", "layout: news\ndata: ?", ""),
]


@pytest.fixture
def ways_out(magazine, tmp_path):
    """For each ending, the names that lead to a file of that kind beside the magazine."""

    def names(ending):
        (tmp_path / f"secret.{ending}").write_bytes(
            picture() if ending == "png" else b"text\nSecret"
        )
        found = [f"../../../secret.{ending}", f"{tmp_path.as_posix()}/secret.{ending}"]
        found += [f"%2e%2e/%2e%2e/%2e%2e/secret.{ending}", f"{tmp_path.as_uri()}/secret.{ending}"]
        if os.name == "posix":
            (magazine.folder / f"link.{ending}").symlink_to(tmp_path / f"secret.{ending}")
            (magazine.folder / "up").symlink_to(tmp_path)
            found += [f"link.{ending}", f"up/secret.{ending}"]
        return found

    return names


@pytest.mark.parametrize(("ending", "front", "body"), NAMING)
def test_no_key_names_a_file_outside(magazine, ways_out, ending, front, body):
    magazine.write("a.png", picture())
    for name in ways_out(ending):
        report = Report()
        text = f"---\ntitle: T\n{front}\n---\n{body}".replace("?", name)
        source.read(magazine.write("a.md", text), report)
        assert "outside" in [found.code for found in report.diagnostics], name
        assert "Secret" not in str(report.diagnostics)


def test_check_finds_a_drawing_that_reaches_outside(magazine, ways_out, tmp_path):
    def held(svg):
        return f'<image href="data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"/>'

    names = ways_out("png")
    drawings = [SVG.format(f'<image href="{name}"/>') for name in names]
    drawings += [SVG.format(held(drawings[1])), SVG.format('<image href="0.svg"/>')]
    drawings += [SVG.format(f'<use href="{names[0]}#a"/>')]
    drawings += [SVG.format(f'<style>@import "{names[3]}";</style>')]
    for declared in (f'a SYSTEM "{names[3]}">', f'% a SYSTEM "{names[3]}"> %a;'):
        drawings.append(f"<!DOCTYPE svg [<!ENTITY {declared}]>" + SVG.format("<text>&a;</text>"))
    for number, drawing in enumerate(drawings):
        magazine.write(f"{number}.svg", drawing)
    body = "".join(f"![a]({number}.svg)\n" for number in range(len(drawings)))
    _, errors = prepared(magazine.write("a.md", f"---\ntitle: T\n---\n{body}"))
    assert [(found.code, found.place.line) for found in errors] == [
        ("bad-picture", 4 + number) for number in range(len(drawings))
    ]


def test_what_may_name_an_address_does_not_call_it(magazine, local_server):  # noqa: F811
    address, requests = local_server
    content = f"""<style>@font-face {{ font-family: F; src: url({address}/f.ttf) }}</style>
        <a href="{address}/a"><rect width="9" height="9" fill="url({address}/p.svg#p)"/></a>
        <filter id="f"><feImage href="{address}/i.png"/></filter><script href="{address}/s.js"/>
        <rect width="9" height="9" filter="url(#f)" mask="url({address}/m.svg#m)"/>"""
    prologue = f'<?xml-stylesheet href="{address}/s.css"?><!DOCTYPE svg SYSTEM "{address}/d.dtd">'
    magazine.write("a.svg", prologue + SVG.format(content))
    html = f'<img src="{address}/h.png"> <link rel="attachment" href="{address}/l">'
    printed = magazine.print(f"[A link]({address}/l) <{address}/m> {html}\n\n![D](a.svg)")
    assert "<link rel=" in printed.text and requests == []
