"""Finds the files that a Markdown text names, in its folder or elsewhere in its site or vault."""

import os
import posixpath
import re
from functools import cached_property
from itertools import islice
from pathlib import Path
from urllib.parse import unquote

from pipeline.pictures import PictureError
from pipeline.source.assets import DATA, PICTURES, Asset
from pipeline.source.context import Source
from pipeline.support.diagnostics import Place, Report
from pipeline.support.resources import MAGAZINE
from pipeline.tools.importer import limits
from pipeline.tools.importer.document import ImportedDocument
from pipeline.tools.importer.web.images import PageImages

MOST_FOLDERS = 2000  # that are searched for a picture by its name

_VAULT = ".obsidian"
# One of these marks the top of a vault, a site, a repository or a magazine.
_TOPS = (
    *(_VAULT, ".git", MAGAZINE, "_config.yml", "hugo.toml", "hugo.yaml", "config.toml"),
    *(".eleventy.js", "eleventy.config.js", "eleventy.config.mjs", "mkdocs.yml"),
)
_SERVED = ("", "static", "public", "assets", "src", "content", "source", "docs")  # as a site's "/"


class SiteFiles(PageImages):
    """A text's pictures and data. Nothing is read outside `root`."""

    embedded = re.compile(rb"""(?<=["'(<\s])data:image/[\w+.-]+;base64,([\w+/=]++)(?=["')>\s]|$)""")

    def __init__(self, folder: Path, document: ImportedDocument) -> None:
        folder = folder.resolve()
        above = (at for at in (folder, *folder.parents[:-1]) if at != Path.home())
        tops = (at for at in above if any(os.path.lexists(at / name) for name in _TOPS))
        self.root = next(tops, folder)
        super().__init__(self.root, document)
        self.folder = folder.relative_to(self.root).as_posix()
        self.is_vault = os.path.lexists(self.root / _VAULT)

    def source(self) -> Source:
        """A file in the text's folder, on which to try the house's readers."""
        return Source(f"{self.folder}/a.md", Report(), self._finder)

    def _beside(self, name: str) -> Asset | None:
        """The file that a build would find by this name."""
        return self._finder.find(name, [self.folder], Place(""), Report())

    def carry(self, name: str) -> None:
        """Have a file that verbatim text names copied with the article, if there is such a file."""
        if not name.lower().endswith((*PICTURES, *DATA)) or not (asset := self._beside(name)):
            return
        within = posixpath.relpath(asset.file, self.folder)
        if within.startswith("../"):
            self._document.check(f'the path "{name}", which leads out of the article\'s folder')
        else:
            self._document.files[within] = self._bytes(asset.path)
            limits.at_most(len(self._document.files), limits.ENTRIES, "files that it names")

    def _path(self, src: str) -> Path:
        name = self._file_name(src).replace("\\", "/")
        asset = self._beside(name)
        for folder in _SERVED:
            asset = asset or self._finder.find(name.lstrip("/"), [folder], Place(""), Report())
        if asset:
            return asset.path
        # Obsidian names a picture without its folder, and Typora by a path on the author's disk.
        alike = self._by_name.get(posixpath.basename(unquote(name)).casefold(), [])
        alike = [file for file in alike if file.endswith(unquote(name).lstrip("./"))] or alike
        if not (alike and (asset := self._finder.find(alike[0], [""], Place(""), Report()))):
            raise PictureError("is not in the file's folder, or in its site or vault")
        if not self.is_vault or alike[1:]:
            self._document.check(f'the picture "{name}", which was taken from {asset.file}')
        return asset.path

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        """The paths of the pictures under `root`, by name. Those nearest the text are first."""
        found: dict[str, list[str]] = {}
        for folder, inner, names in islice(os.walk(self.root), MOST_FOLDERS):
            inner[:] = sorted(name for name in inner if name[0] != "." and name != "node_modules")
            for name in (name for name in names if name.lower().endswith(PICTURES)):
                file = Path(folder, name).relative_to(self.root).as_posix()
                found.setdefault(name.casefold(), []).append(file)
        for files in found.values():
            files.sort(key=lambda file: posixpath.relpath(file, self.folder).count("../"))
        return found
