"""`hexpress doctor`: checks the installation, and gives remedies for the user's own system.

It imports nothing that could be the fault. Libraries are tried in child processes.
"""

import os
import platform
import re
import subprocess
import sys
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from pipeline.model.printer import PRESS_PROFILE
from pipeline.support import resources
from pipeline.support.cores import cores
from pipeline.support.libraries import DLL_FOLDERS, conda_folder

# By the ID or ID_LIKE of /etc/os-release.
LINUX = {
    "debian": "apt-get install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0",
    "fedora": "dnf install pango",
    "arch": "pacman -S pango",
    "alpine": "apk add pango",
    "suse": "zypper install libpango-1_0-0",
}
MAC_FOLDERS = ("/opt/homebrew/lib", "/usr/local/lib", "/opt/local/lib")
MSYS2 = r"C:\msys64\ucrt64\bin"
CONDA = (
    "Install Miniforge, as docs/installing.md says, and in Hexpress's folder run:",
    "conda env create --file environment.yml",
    "conda activate hexpress",
)
AFRESH = ("Remove this environment:", "conda deactivate", "conda env remove --name hexpress")
TIMEOUT = 120  # seconds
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
    "python-barcode": "barcode",
    "pyyaml": "yaml",
}
_ASK_PANGO = resources.PACKAGE / "galley" / "weasy" / "pango_version.py"
_FONT_MARKS = (b"\0\1\0\0", b"OTTO", b"true")


@dataclass(frozen=True)
class System:
    """What a remedy depends on: the operating system, the Python, and where Pango is."""

    name: str  # Linux, macOS or Windows
    python: str
    families: tuple[str, ...] = ()  # of Linux
    machine: str = ""  # that this Python was built for
    pango_in: str = ""  # a folder that holds Pango, whether or not it is searched
    in_conda: bool = False  # whether Python and Pango are a conda environment's

    @classmethod
    def found(cls) -> "System":
        name = {"darwin": "macOS", "win32": "Windows"}.get(sys.platform, platform.system())
        release: Mapping[str, str] = {}
        with suppress(OSError):
            release = platform.freedesktop_os_release()
        families = f"{release.get('ID', '')} {release.get('ID_LIKE', '')}".split()
        folders = [*MAC_FOLDERS] if name == "macOS" else []
        if name == "Windows":
            folders = [*os.environ.get(DLL_FOLDERS, "").split(";"), MSYS2, *os.get_exec_path()]
        holding = (folder for folder in folders if folder and any(Path(folder).glob("*pangoft2*")))
        python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
        machine, in_conda = platform.machine(), bool(conda_folder())
        return cls(name, python, tuple(families), machine, next(holding, ""), in_conda)

    def pip(self, arguments: str) -> str:
        return f"{self.python} -m pip {arguments}"


def for_package(requirement: str, system: System, error: str = "") -> tuple[str, ...]:
    options = "--prefer-binary " + "--force-reinstall " * bool(error)
    steps = ("Run:", system.pip(f'install {options}"{requirement}"'))
    if system.name == "Windows" and "DLL load failed" in error:
        return (*steps, "If that fails too, install the Microsoft Visual C++ Redistributable.")
    return steps


def for_libraries(error: str, system: System) -> tuple[str, ...]:
    """The steps that mend Pango or a library that it needs, given the loader's `error`."""
    if system.in_conda:
        return (*AFRESH, *CONDA)
    if own := {"macOS": _on_macos, "Windows": _on_windows}.get(system.name):
        return (*CONDA, "Or, to keep this Python:", *own(error, system))
    if "undefined symbol" in error or "not found (required by" in error:
        return (
            "Libraries from two sources are mixed, as when Conda's hide the system's.",
            "Leave that environment, or run: unset LD_LIBRARY_PATH",
        )
    if command := next((LINUX[family] for family in system.families if family in LINUX), None):
        return ("Run:", f"sudo {command}")
    return ("Install Pango 1.44 or later, with PangoFT2, from your system's packages. Or:", *CONDA)


def _on_macos(error: str, system: System) -> tuple[str, ...]:
    on_rosetta = system.machine == "x86_64" and system.pango_in == MAC_FOLDERS[0]
    if on_rosetta or "incompatible architecture" in error:
        return (
            f"This Python is built for {system.machine}, and Pango for another processor.",
            "Take both from Homebrew, and install Hexpress with that Python:",
            "brew install python pango",
        )
    if system.pango_in and error:
        return (
            f"Pango is in {system.pango_in}, where this Python does not look. Add to ~/.zshrc:",
            f'export DYLD_FALLBACK_LIBRARY_PATH="{system.pango_in}:$DYLD_FALLBACK_LIBRARY_PATH"',
        )
    return ("With Homebrew, run:", "brew install pango")


def _on_windows(error: str, system: System) -> tuple[str, ...]:
    def point_at(folder: str) -> tuple[str, ...]:
        return ("Run this, then open a new terminal:", f'setx {DLL_FOLDERS} "{folder}"')

    install = (
        "Install MSYS2 (msys2.org), and in its UCRT64 shell run:",
        "pacman -S mingw-w64-ucrt-x86_64-pango",
    )
    if "0xc1" in error:
        return ("One of Python and Pango is 32-bit. Use a 64-bit Python.", *install)
    if "0x7f" in error:
        return ("Another program's older GTK libraries are in the way.", *install, *point_at(MSYS2))
    if system.pango_in and error:
        return (
            f"Pango is in {system.pango_in}, where PATH does not help.",
            *point_at(system.pango_in),
        )
    return install


@dataclass(frozen=True)
class Finding:
    """The result of one check. It is a fault if it has a remedy."""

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
    """Run a child Python, which may crash or hang. Returns whether it ran, and its last line."""
    try:
        done = subprocess.run(
            [sys.executable, "-P", *arguments],  # -P: import nothing from the working folder
            capture_output=True,
            env=os.environ | {"PYTHONIOENCODING": "utf-8"},
            encoding="utf-8",
            errors="replace",
            timeout=TIMEOUT,
            check=False,
        )
    except subprocess.TimeoutExpired:
        return False, f"it gave no answer in {TIMEOUT} seconds"
    if not done.returncode:
        return True, done.stdout.strip().rpartition("\n")[2]
    output = [line for line in done.stderr.splitlines() if re.search(r"(?:Error|error): ", line)]
    return False, output[-1].strip() if output else f"it crashed, with status {done.returncode}"


def _packages(system: System) -> Iterator[Finding]:
    try:
        stated = [line.partition(";") for line in metadata.requires("hexpress") or ()]
    except metadata.PackageNotFoundError:
        remedy = ("In its folder, run:", system.pip("install ."))
        yield Finding("Packages", "Hexpress itself is not installed in this Python", remedy)
        return
    wanted = [requirement for requirement, _, marker in stated if _applies(marker)]
    # Only if they cannot all be loaded together is each tried in a process of its own.
    others = (name for name in map(_name_in, wanted) if name != "weasyprint")
    all_load, _ = _python("-c", _importing(*others))
    with ThreadPoolExecutor(cores()) as pool:
        findings = list(pool.map(lambda each: _package(each, system, all_load), wanted))
    faults = [finding for finding in findings if finding.remedy]
    if not any(fault.subject != "Pango" for fault in faults):
        yield Finding("Packages", f"all {len(wanted)} are installed")
    yield from (finding for finding in findings if finding.remedy or finding.subject == "Pango")


def _applies(marker: str) -> bool:
    """Whether a requirement's condition, if it has one, holds for this system and Python."""
    if not marker or "extra ==" in marker:
        return not marker
    code = f"from packaging.markers import Marker; print(Marker({marker!r}).evaluate())"
    return _python("-c", code) == (True, "True")


def _name_in(requirement: str) -> str:
    return re.split(r"[^\w.-]", requirement)[0]


def _importing(*packages: str) -> str:
    return "import " + ", ".join(MODULES.get(name, name.replace("-", "_")) for name in packages)


def _package(requirement: str, system: System, is_loadable: bool) -> Finding:
    name = _name_in(requirement)
    try:
        version = metadata.version(name)
    except metadata.PackageNotFoundError:
        return Finding(name, "it is not installed", for_package(requirement, system))
    if not satisfies(version, requirement):
        state = f"version {version} is installed, but Hexpress needs {requirement}"
        return Finding(name, state, for_package(requirement, system))
    if name == "weasyprint":
        return _pango(requirement, system)
    works, output = (True, "") if is_loadable else _python("-c", _importing(name))
    return Finding(name, version) if works else _unloadable(name, output, requirement, system)


def _unloadable(name: str, output: str, requirement: str, system: System) -> Finding:
    return Finding(name, f"it cannot be loaded: {output}", for_package(requirement, system, output))


def satisfies(version: str, requirement: str) -> bool:
    """Whether a version meets the plain bounds that Hexpress states: `==`, `>=` and `<`."""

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
    works, output = _python(str(_ASK_PANGO))
    if output.startswith(("ModuleNotFoundError", "ImportError")):
        return _unloadable("weasyprint", output, requirement, system)
    if not works:
        reason = output.partition("Additionally")[0].rstrip(". ")
        return Finding(
            "Pango", f"WeasyPrint cannot load it: {reason}", for_libraries(output, system)
        )
    version = f"{int(output) // 10000}.{int(output) // 100 % 100}.{int(output) % 100}"
    if int(output) < OLDEST_PANGO:
        state = f"version {version} is older than 1.44"
        return Finding("Pango", state, for_libraries("", system))
    return Finding("Pango", f"{version}, from {conda_folder()}" if system.in_conda else version)


def _bundle(system: System) -> Iterator[Finding]:
    """Check the bundled files by content: a copy unpacked as text has their names, but no fonts."""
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
        works, output = _python("-m", "pipeline", "build", str(article), "--strict", "-j", "1")
    if works:
        return Finding("Trial", "a page was set and printed")
    remedy = (*(AFRESH if system.in_conda else ()), *CONDA)
    return Finding("Trial", f"no page could be set: {output}", remedy)
