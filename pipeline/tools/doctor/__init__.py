"""Examines the installation. It imports nothing that could be the fault."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from pipeline.model.printer import PRESS_PROFILE
from pipeline.support import resources
from pipeline.support.cores import cores
from pipeline.tools.doctor.remedies import System, for_libraries, for_package

PATIENCE = 120  # seconds
OLDEST_PANGO = 14400
TRIAL = """---
title: Trial
tables: {odds: {caption: "Odds", columns: [Die, 1:1], rows: [[1-6, EX]]}}
---

The guns were *across* by dawn, as :ref[odds] shows.

::table[odds]{span=1}
"""
# Where a package is not imported by its own name, or loads its compiled part late.
MODULES = {
    "lxml": "lxml.etree",
    "markdown-it-py": "markdown_it",
    "fonttools": "fontTools",
    "pillow": "PIL.Image, PIL.ImageCms",
    "pydantic": "pydantic.main",
    "pyyaml": "yaml",
}
_ASK_PANGO = "from weasyprint.text.ffi import pango; print(pango.pango_version())"
_FONT_MARKS = (b"\0\1\0\0", b"OTTO", b"true")


@dataclass(frozen=True)
class Finding:
    """It is a fault if it has a remedy."""

    subject: str
    state: str
    remedy: tuple[str, ...] = ()


def examine(here: Path) -> Iterator[Finding]:
    system = System.found()
    yield Finding("Python", f"{sys.version.split()[0]} on {system.name}, {sys.executable}")
    found = []
    for examination in (_packages(system), _bundle(system), _output_folder(here)):
        for finding in examination:
            found.append(finding)
            yield finding
    if not any(finding.remedy for finding in found):
        yield _trial(system)


def _python(*arguments: str) -> tuple[bool, str]:
    """Whether it ran, and its last words. A broken library may crash or hang its process."""
    try:
        done = subprocess.run(
            [sys.executable, "-P", *arguments],  # -P: import nothing from the working folder
            capture_output=True,
            text=True,
            errors="replace",
            timeout=PATIENCE,
            check=False,
        )
    except subprocess.TimeoutExpired:
        return False, f"it gave no answer in {PATIENCE} seconds"
    if not done.returncode:
        return True, done.stdout.strip().rpartition("\n")[2]
    said = [line for line in done.stderr.splitlines() if re.search(r"(?:Error|error): ", line)]
    return False, said[-1].strip() if said else f"it crashed, with status {done.returncode}"


def _packages(system: System) -> Iterator[Finding]:
    try:
        wanted = [line for line in metadata.requires("hexpress") or () if "extra ==" not in line]
    except metadata.PackageNotFoundError:
        remedy = ("In its folder, run:", system.pip("install ."))
        yield Finding("Packages", "Hexpress itself is not installed in this Python", remedy)
        return
    with ThreadPoolExecutor(cores()) as pool:
        findings = list(pool.map(lambda requirement: _package(requirement, system), wanted))
    faults = [finding for finding in findings if finding.remedy]
    if not any(fault.subject != "Pango" for fault in faults):
        yield Finding("Packages", f"all {len(wanted)} are installed")
    yield from (finding for finding in findings if finding.remedy or finding.subject == "Pango")


def _package(requirement: str, system: System) -> Finding:
    name, *_ = re.split(r"[^\w.-]", requirement)
    try:
        version = metadata.version(name)
    except metadata.PackageNotFoundError:
        return Finding(name, "it is not installed", for_package(requirement, system))
    if not satisfies(version, requirement):
        state = f"version {version} is installed, but Hexpress needs {requirement}"
        return Finding(name, state, for_package(requirement, system))
    if name == "weasyprint":
        return _pango(requirement, system)
    works, said = _python("-c", f"import {MODULES.get(name, name.replace('-', '_'))}")
    return Finding(name, version) if works else _unloadable(name, said, requirement, system)


def _unloadable(name: str, said: str, requirement: str, system: System) -> Finding:
    return Finding(name, f"it cannot be loaded: {said}", for_package(requirement, system, said))


def satisfies(version: str, requirement: str) -> bool:
    """For the plain bounds that Hexpress states: `==`, `>=` and `<`."""

    def figures(text: str) -> list[int]:
        release = re.split(r"[^\d.]", text)[0]
        return ([int(part) for part in release.split(".") if part] + [0] * 4)[:4]

    have = figures(version)
    return all(
        {"==": have == bound, ">=": have >= bound, "<": have < bound}[sign]
        for sign, stated in re.findall(r"(==|>=|<) ?([\d.]+)", requirement)
        for bound in [figures(stated)]
    )


def _pango(requirement: str, system: System) -> Finding:
    works, said = _python("-c", _ASK_PANGO)
    if said.startswith(("ModuleNotFoundError", "ImportError")):
        return _unloadable("weasyprint", said, requirement, system)
    if not works:
        reason = said.partition("Additionally")[0].rstrip(". ")
        return Finding("Pango", f"WeasyPrint cannot load it: {reason}", for_libraries(said, system))
    version = f"{int(said) // 10000}.{int(said) // 100 % 100}.{int(said) % 100}"
    if int(said) < OLDEST_PANGO:
        state = f"version {version} is older than 1.44"
        return Finding("Pango", state, for_libraries("", system))
    return Finding("Pango", version)


def _bundle(system: System) -> Iterator[Finding]:
    """A copy made without its large files, or unpacked as text, has names but no fonts."""
    fonts = resources.fonts(resources.BUNDLED)
    base = resources.BUNDLED / "templates" / "layouts" / "_base.html"
    faults = [path.name for path in fonts if not _head(path).startswith(_FONT_MARKS)]
    faults += ["fonts/"] * (not fonts) + ["templates/"] * (not _head(base))
    faults += [PRESS_PROFILE.name] * (_head(PRESS_PROFILE)[36:] != b"acsp")
    if faults:
        remedy = (
            "Fetch Hexpress again, and in its folder run:",
            system.pip("install --force-reinstall ."),
        )
        yield Finding("Files", f"missing or damaged: {', '.join(faults)}", remedy)
    else:
        yield Finding("Files", f"the templates and {len(fonts)} fonts are in {resources.BUNDLED}")


def _head(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(40)
    except OSError:
        return b""


def _output_folder(here: Path) -> Iterator[Finding]:
    folder = (resources.magazine_above(here) or here) / "build"
    try:
        TemporaryFile(dir=folder if os.path.lexists(folder) else folder.parent).close()
    except OSError as error:
        remedy = ("Make it a folder that you may write to, or build with --no-cache and -o FILE.",)
        yield Finding("Output", f"{folder} cannot be written: {error.strerror}", remedy)
    else:
        yield Finding("Output", f"{folder} can be written")


def _trial(system: System) -> Finding:
    with TemporaryDirectory() as folder:
        (article := Path(folder) / "trial.md").write_text(TRIAL, "utf-8")
        works, said = _python("-m", "pipeline", "build", str(article), "--strict", "-j", "1")
    if works:
        return Finding("Trial", "a page was set and printed")
    remedy = ("Install Hexpress in a fresh virtual environment, and run this there:",)
    return Finding(
        "Trial", f"no page could be set: {said}", (*remedy, f"{system.python} -m venv fresh")
    )
