"""An input past each limit, for the tests and the benchmark: a.md and the files that it names."""

import struct
import zlib
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from tests.workbooks import ods, xlsx

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 90 60">{}</svg>'


def text(body="", front="", **files):
    return {"a.md": f"---\ntitle: T\n{front}\n---\n{body}\n", **files}


def shown(name, content):
    return text(f"![A picture]({name})", **{name: content})


def drawing(content, doctype=""):
    return shown("a.svg", doctype + SVG.format(content))


def tabled(name, content):
    return text("::table[t]", f"tables: {{t: {{data: {name}}}}}", **{name: content})


def tenfold(first, following, steps=9):
    """Each step holds the one before it ten times."""
    return first + "".join(following(n + 1, n) for n in range(steps))


def png(width, height):
    """Its header claims the pixels, which are not there."""

    def chunk(data):
        return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))

    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, (header, b"IDAT", b"IEND")))


def zipped(name, *pieces):
    archive = ZipFile(data := BytesIO(), "w", ZIP_DEFLATED, compresslevel=1)
    with archive, archive.open(name, "w") as part:
        part.writelines(pieces)
    return data.getvalue()


def entities():
    declared = tenfold('<!ENTITY e0 "ha">', lambda n, m: f'<!ENTITY e{n} "{f"&e{m};" * 10}">')
    return f"<!DOCTYPE svg [{declared}]>"


def uses():
    def group(n, m):
        return f'<g id="u{n}">' + f'<use href="#u{m}"/>' * 10 + "</g>"

    return tenfold('<rect id="u0" width="9" height="9"/>', group)


def patterns(paint):
    def pattern(n, m):
        return f'<pattern id="p{n}">' + f"<rect {paint.format(m)}/>" * 10 + "</pattern>"

    rules = "".join(f".c{n} {{ fill: url('#p{n}') }}" for n in range(9))
    return tenfold(f'<style>{rules}</style><pattern id="p0"/>', pattern)


def aliases():
    return tenfold("a0: &a0 [x]\n", lambda n, m: f"a{n}: &a{n} [{f'*a{m}, ' * 10}]\n")


FAR_CELL = '<row r="999999"><c r="XFD999999"><v>1</v></c></row>'
COUNTER = "counters: {a: {factors: 1-1}, b: {factors: 2-2}}\n"

# What makes the files, and words of the error.
OVERSIZED = {
    "source file": (lambda: text("word " * 1_000_000), "4 MB at most"),
    "lines of text": (lambda: text("::: keep\n" * 400_000), "50,000 lines"),
    "paragraph": (lambda: text("*a _b " * 600_000), "200,000 characters"),
    "paragraph of many lines": (lambda: text("*a _b c d\n" * 25_000), "200,000 characters"),
    "YAML values": (lambda: text(front="games:\n" + " - [a,b,c]\n" * 300_000), "150,000 lines"),
    "YAML nesting": (lambda: text(front="deck: " + "[" * 10_000 + "]" * 10_000), "40 deep"),
    "YAML aliases": (lambda: text(front=aliases()), "200,000 values"),
    "quotations": (lambda: text("> " * 10_000 + "deep"), "nest too deeply"),
    "lists": (lambda: text("- " * 10_000 + "deep"), "nest too deeply"),
    "containers": (lambda: text("::: keep\n" * 10_000), "nest too deeply"),
    "emphasis": (lambda: text("*a _b " * 5000 + "deep" + " b_ a*" * 5000), "20 deep"),
    "table in the text": (lambda: text("|a|b|c|d|\n" * 26_000), "100,000 cells"),
    "table in front matter": (
        lambda: text(front="tables:\n t:\n  rows: |\n" + ("   " + "a|" * 20 + "a\n") * 20_000),
        "100,000 cells",
    ),
    "table columns": (lambda: text(("|a" * 2000 + "|\n") * 2), "120 columns"),
    "table from a file": (lambda: tabled("t.csv", "a,b,c,d\n" * 700_000), "100,000 cells"),
    "CSV cells": (
        lambda: text(front="counters: t.csv", **{"t.csv": "1,2,3,4\n" * 10**6}),
        "3,000,000 cells",
    ),
    "XLSX cells": (lambda: tabled("t.xlsx", xlsx({"S": [["a"]]}, FAR_CELL)), "3,000,000 cells"),
    "ODS cells": (lambda: tabled("t.ods", ods({"S": [["a"]]}, 10**9)), "3,000,000 cells"),
    "workbook unzipped": (
        lambda: tabled("t.ods", zipped("content.xml", *[b" " * 10**6] * 201)),
        "200 MB at most",
    ),
    "workbook entities": (
        lambda: tabled("t.ods", zipped("content.xml", f"{entities()}<a>&e9;</a>".encode())),
        "declares entities",
    ),
    "map hexes": (lambda: text(front="maps: {m: {grid: {to: 999999}}}"), "12,000 at most"),
    "counter quantity": (
        lambda: text("::sheet[s]", COUNTER + "sheets: {s: {counters: {a: 999999999}}}"),
        "0 to 2000",
    ),
    "counters on a sheet": (
        lambda: text("::sheet[s]", COUNTER + "sheets: {s: {counters: {a: 2000, b: 2000}}}"),
        "2000 counters at most",
    ),
    "dice": (lambda: text(front="charts: {c: {type: dice, dice: 99d9999}}"), "99d9999"),
    "pixels": (lambda: shown("a.png", png(12_000, 12_000)), "120 million pixels"),
    "pixels, far past": (lambda: shown("a.png", png(60_000, 60_000)), "120 million pixels"),
    "pixels a side": (lambda: shown("a.png", png(70_000, 10)), "65,000 a side"),
    "pixels within SVG": (
        lambda: drawing('<image href="b.png"/>') | {"b.png": png(12_000, 12_000)},
        "120 million pixels",
    ),
    "SVG file": (lambda: drawing(" " * 30_000_000), "30 MB at most"),
    "SVG elements": (lambda: drawing("<g/>" * 5_000_000), "100,000 shapes"),
    "SVG nesting": (lambda: drawing("<g>" * 100_000 + "</g>" * 100_000), "100 deep"),
    "SVG use": (lambda: drawing(uses()), "100,000 shapes"),
    "SVG use of itself": (lambda: drawing('<g id="a"><use href="#a"/></g>'), "made of itself"),
    "SVG patterns": (lambda: drawing(patterns('fill="url(#p{})"')), "100,000 shapes"),
    "SVG patterns by class": (lambda: drawing(patterns('class="c{}"')), "100,000 shapes"),
    "SVG gradient": (
        lambda: drawing('<linearGradient x2="1e-9" spreadMethod="repeat"/>'),
        "100,000 shapes",
    ),
    "SVG within itself": (lambda: drawing('<image href="a.svg"/>'), "4 deep"),
    "SVG nested entities": (lambda: drawing("&e9;", entities()), "made of other entities"),
    "SVG long entities": (
        lambda: drawing("&a;" * 50_000, f'<!DOCTYPE svg [<!ENTITY a "{"a" * 50_000}">]>'),
        "stand for 30 MB",
    ),
}


def write(files, folder):
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder / "a.md"
