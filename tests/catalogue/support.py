"""Writes a magazine's past, and indexes it in this process."""

import textwrap

from pipeline import catalogue
from pipeline.support.diagnostics import Report

GAMES = """\
RC: River Crossing
TLD: The Longest Day
MD: Midway
B-17: B-17, Queen of the Skies
WS&IM: {title: Wooden Ships & Iron Men, aliases: [WSIM]}
"""


def shelve(magazine, files):
    """Names are relative to issues/."""
    for name, content in ({"games.yaml": GAMES} | files).items():
        is_text = isinstance(content, str)
        magazine.write(f"../{name}", textwrap.dedent(content).lstrip("\n") if is_text else content)


def read(magazine, files):
    """The catalogue, and each problem as "warning unknown-game archive.txt:2"."""
    shelve(magazine, files)
    found = catalogue.read(magazine.root, report := Report())
    places = (str(fault.place).removeprefix("issues/") for fault in report.diagnostics)
    faults = zip(report.diagnostics, places, strict=True)
    return found, [f"{fault.severity} {fault.code} {place}" for fault, place in faults]


def lines(found):
    return [catalogue.notation(found, issue) for issue in found.issues]
