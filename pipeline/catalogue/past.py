"""The catalogue as the issue being built knows it. Nothing is read until it is asked for."""

import posixpath

from pipeline.catalogue import folders
from pipeline.catalogue.citing import Finder
from pipeline.catalogue.model import Catalogue, Issue
from pipeline.catalogue.reading import curl, gather
from pipeline.source import Job
from pipeline.source.assets import AssetFinder
from pipeline.support.diagnostics import Diagnostic, Report
from pipeline.support.reads import Memo

_INDEXERS_OWN = ("near-match", "unknown-reference")


class Past:
    def __init__(self, job: Job) -> None:
        self.job, self._assets = job, AssetFinder(job.root)
        file = job.issue.place.file if job.issue else next(iter(job.articles), "")
        self._folder = posixpath.dirname(file)
        # It is tracked, so that an index does not depend on the text of the articles beside it.
        self._unpublished = job.tracker.track("issue", self._read_unpublished)
        self._gathered: Memo[tuple[Catalogue, Report]] = Memo()
        self._finder: Memo[Finder] = Memo()

    def _read_unpublished(self, folder: str) -> Issue | None:
        if not self.job.issue and folder not in folders.issue_folders(self._assets):
            return None
        return folders.Unpublished(self._assets, folder, self.job.games).read(Report())

    def _gather(self) -> tuple[Catalogue, Report]:
        job, report = self.job, Report()
        catalogue = gather(self._assets, job.magazine, job.games, report, self.latest)
        curl(catalogue)
        return catalogue, report

    @property
    def latest(self) -> Issue | None:
        """The issue that is being built. An article of the pool has none."""
        return self._unpublished(self._folder)

    @property
    def catalogue(self) -> Catalogue:
        return self._gathered.get((), self._gather)[0]

    @property
    def finder(self) -> Finder:
        return self._finder.get((), lambda: Finder(self.catalogue))

    def miscitings(self, file: str) -> list[Diagnostic]:
        """The warnings for what an article says that it corrects, but which cannot be found."""
        is_indexed = any(entry.file == file for entry in self.catalogue.entries)
        faults = (fault for fault in self.faults if is_indexed and fault.place.file == file)
        return [fault for fault in faults if fault.code == "unknown-reference"]

    @property
    def faults(self) -> list[Diagnostic]:
        """The catalogue's faults, less those that the build finds for itself."""
        return [
            fault
            for fault in self._gathered.get((), self._gather)[1].diagnostics
            if fault.code in _INDEXERS_OWN or fault.place.file not in self.job.articles
        ]
