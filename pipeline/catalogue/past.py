"""The catalogue as the issue being built knows it. Nothing is read until it is asked for."""

import posixpath
from functools import cached_property

from pipeline.catalogue import folders
from pipeline.catalogue.citing import Finder
from pipeline.catalogue.model import Catalogue, Issue
from pipeline.catalogue.reading import curl, gather
from pipeline.source import Job
from pipeline.source.assets import AssetFinder
from pipeline.support.diagnostics import Diagnostic, Report

_INDEXERS_OWN = ("near-match", "unknown-reference")


class Past:
    def __init__(self, job: Job) -> None:
        self.job, self._assets, self._report = job, AssetFinder(job.root), Report()
        file = job.issue.place.file if job.issue else next(iter(job.articles), "")
        self._folder = posixpath.dirname(file)

    @cached_property
    def latest(self) -> Issue | None:
        """The issue that is being built. An article of the pool has none."""
        if not self.job.issue and self._folder not in folders.issue_folders(self._assets):
            return None
        return folders.Unpublished(self._assets, self._folder, self.job.games).read(Report())

    @cached_property
    def catalogue(self) -> Catalogue:
        job = self.job
        catalogue = gather(self._assets, job.magazine, job.games, self._report, self.latest)
        curl(catalogue)
        return catalogue

    @cached_property
    def finder(self) -> Finder:
        return Finder(self.catalogue)

    def miscitings(self, file: str) -> list[Diagnostic]:
        """The warnings for what an article says that it corrects, but which cannot be found."""
        is_indexed = any(entry.file == file for entry in self.catalogue.entries)
        faults = (fault for fault in self.faults if is_indexed and fault.place.file == file)
        return [fault for fault in faults if fault.code == "unknown-reference"]

    @property
    def faults(self) -> list[Diagnostic]:
        """The faults in what has been read, less those that the build finds for itself."""
        return [
            fault
            for fault in self._report.diagnostics
            if fault.code in _INDEXERS_OWN or fault.place.file not in self.job.articles
        ]
