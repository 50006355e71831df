"""Finds the builds to compare, when the command names only one or neither."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pipeline.tools.diff.document import ComparedPdf, UnreadableError
from pipeline.tools.diff.words import read_page_text


class Identity(NamedTuple):
    """The issue's title, and all that tells one edition from another."""

    title: str
    edition: tuple[object, ...]


def current_builds(old: ComparedPdf, path: Path, root: Path) -> list[Path]:
    """List the files in build/ that may be the latest build of `old`'s issue and edition."""
    wanted, found = _identity(old), []
    for candidate in sorted((root / "build").glob("*.pdf")):
        with suppress(UnreadableError, OSError):
            if candidate.samefile(path):
                continue
            identity = _identity(ComparedPdf(candidate, candidate.name))
            if candidate.name == path.name and identity.edition == wanted.edition:
                return [candidate]
            found += [candidate] * (identity == wanted)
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


def _identity(pdf: ComparedPdf) -> Identity:
    with pdf.page(0) as page:
        info, root = pdf.objects.docinfo, pdf.objects.Root
        edition = (
            pdf.is_tagged,
            bool(read_page_text(page, 0).stamps),
            str(info.get("/GTS_PDFXVersion", "")),
            "/Duplex" in root.get("/ViewerPreferences", {}),
            "/PageLabels" in root,
        )
        return Identity(str(info.get("/Title", "")), edition)


def is_stale(build: Path, root: Path) -> bool:
    """Whether any source was saved after `build` was written."""
    with suppress(OSError):
        built = build.stat().st_mtime
        sources = (path for path in (root / "issues").rglob("*") if path.is_file())
        return any(path.stat().st_mtime > built for path in sources)
    return False
