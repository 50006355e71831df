"""Finds the builds to compare, when the editor names only one or neither."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pipeline.tools.diff.document import ComparedPdf, UnreadableError
from pipeline.tools.diff.words import read_lettering


class Imprint(NamedTuple):
    """The issue's title, and all that tells one edition from another."""

    title: str
    edition: tuple[object, ...]


def current_builds(old: ComparedPdf, path: Path, root: Path) -> list[Path]:
    """The files in build/ that may be the latest of `old`. There is no doubt if there is one."""
    wanted, found = _imprint(old), []
    for candidate in sorted((root / "build").glob("*.pdf")):
        with suppress(UnreadableError, OSError):
            if candidate.samefile(path):
                continue
            imprint = _imprint(ComparedPdf(candidate, candidate.name))
            if candidate.name == path.name and imprint.edition == wanted.edition:
                return [candidate]
            found += [candidate] * (imprint == wanted)
    # A build is named after its issue's folder, and an extract or a copy adds to that name.
    folders = tuple(folder.name for folder in (root / "issues").glob("*/"))
    found = [build for build in found if build.name.startswith(folders)] or found
    found = [build for build in found if path.stem.startswith(build.stem)] or found
    stems = [build.stem for build in found]
    return [
        build
        for build in found
        if not any(build.stem.startswith(stem) for stem in stems if stem != build.stem)
    ]


def _imprint(copy: ComparedPdf) -> Imprint:
    with copy.page(0) as page:
        info, root = copy.objects.docinfo, copy.objects.Root
        edition = (
            copy.is_tagged,
            bool(read_lettering(page, 0).stamps),
            str(info.get("/GTS_PDFXVersion", "")),
            "/Duplex" in root.get("/ViewerPreferences", {}),
            "/PageLabels" in root,
        )
        return Imprint(str(info.get("/Title", "")), edition)


def is_stale(build: Path, root: Path) -> bool:
    """Whether a source has been saved since."""
    with suppress(OSError):
        built = build.stat().st_mtime
        sources = (path for path in (root / "issues").rglob("*") if path.is_file())
        return any(path.stat().st_mtime > built for path in sources)
    return False
