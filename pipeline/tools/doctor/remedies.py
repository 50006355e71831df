"""What to do about a fault, in the words of the user's own system."""

import os
import platform
import sys
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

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
DLL_FOLDERS = "WEASYPRINT_DLL_DIRECTORIES"


@dataclass(frozen=True)
class System:
    name: str  # Linux, macOS or Windows
    python: str
    families: tuple[str, ...] = ()  # of Linux
    machine: str = ""  # that this Python was built for
    pango_in: str = ""  # a folder that holds Pango, whether or not it is searched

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
        return cls(name, python, tuple(families), platform.machine(), next(holding, ""))

    def pip(self, arguments: str) -> str:
        return f"{self.python} -m pip {arguments}"


def for_package(requirement: str, system: System, error: str = "") -> tuple[str, ...]:
    steps = ("Run:", system.pip(f'install {"--force-reinstall " * bool(error)}"{requirement}"'))
    if system.name == "Windows" and "DLL load failed" in error:
        return (*steps, "If that fails too, install the Microsoft Visual C++ Redistributable.")
    return steps


def for_libraries(error: str, system: System) -> tuple[str, ...]:
    """`error` is what the loader said of Pango, or of a library that it needs."""
    if system.name == "macOS":
        return _on_macos(error, system)
    if system.name == "Windows":
        return _on_windows(error, system)
    if "undefined symbol" in error or "not found (required by" in error:
        return (
            "Libraries from two sources are mixed, as when Conda's hide the system's.",
            "Leave that environment, or run: unset LD_LIBRARY_PATH",
        )
    if command := next((LINUX[family] for family in system.families if family in LINUX), None):
        return ("Run:", f"sudo {command}")
    return ("Install Pango 1.44 or later, with PangoFT2, from your system's packages.",)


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
