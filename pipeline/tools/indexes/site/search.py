"""The search index, which Pagefind makes from the finished pages."""

import os
import subprocess
from pathlib import Path

# Pagefind also writes search boxes of its own, which the site does not use.
UNUSED = ("pagefind-*ui.*", "pagefind-highlight.js")


class SearchError(Exception):
    """Its arguments are a message and a hint."""


def index_pages(site: Path, language: str) -> None:
    from pagefind_bin import get_executable

    settings = {name: value for name, value in os.environ.items() if "PAGEFIND" not in name}
    try:
        command = [str(get_executable()), "--site", ".", "--force-language", language]
        # Run from within the site, where no pagefind.yml of the magazine's can steer it.
        subprocess.run(command, cwd=site, env=settings, capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        said = getattr(error, "stderr", b"").decode(errors="replace").strip() or error
        hint = 'Install it again: pip install --force-reinstall "pagefind[bin]".'
        raise SearchError(f"Pagefind could not index the site: {said}", hint) from error
    for pattern in UNUSED:
        for path in (site / "pagefind").glob(pattern):
            path.unlink()
