"""Separates PDFs into plates, with a Ghostscript that is kept running.

It takes ten times as long to start and link its colour profiles as to paint a small page.
"""

import atexit
import re
import subprocess
from contextlib import ExitStack
from functools import cache
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import pikepdf
from PIL import Image, ImageChops

INKS = ("Cyan", "Magenta", "Yellow", "Black")
_running = ExitStack()
atexit.register(_running.close)


@cache
def _started(dpi):
    folder = Path(_running.enter_context(TemporaryDirectory()))
    command = ["gs", "-q", "-dNOPAUSE", "-dNOPROMPT", "-sDEVICE=tiffsep", "-sCompression=none"]
    command += [f"-r{dpi}", "-dMaxStripSize=0", "-sOutputFile=%d.tif", "--permit-file-read=a.pdf"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    process = subprocess.Popen(command, cwd=folder, text=True, errors="replace", **pipes)
    return _running.enter_context(process), folder


def plates(pdf, dpi=72, pages=None):
    """The four plates of some or all pages. 255 is solid ink, and there must be no fifth."""
    process, folder = _started(dpi)
    (folder / "a.pdf").write_bytes(pdf)
    pages = pages or range(1, len(pikepdf.open(BytesIO(pdf)).pages) + 1)
    painting = " ".join(f"{page} {page} dopdfpages" for page in pages)
    job = f"(a.pdf) (r) file runpdfbegin {painting} runpdfend"
    print(f"{{{job}}} stopped (\\nstopped: ) print = flush", file=process.stdin, flush=True)
    said = ""
    for line in process.stdout:
        said += line
        if line.startswith("stopped: "):
            break
    made = _collected(folder)
    assert said.endswith("stopped: false\n"), said
    assert [set(page) for page in made] == [set(INKS)] * len(pages), (said, made)
    return [[page[ink] for ink in INKS] for page in made]


def _collected(folder):
    """Each page's plates by ink. The folder is left with none."""
    pages = {}
    for path in list(folder.glob("*.tif")):
        if named := re.fullmatch(r"(\d+)\((.*)\)", path.stem):
            with Image.open(path) as plate:
                pages.setdefault(int(named[1]), {})[named[2]] = ImageChops.invert(plate)
        path.unlink()
    return [pages[number] for number in sorted(pages)]
