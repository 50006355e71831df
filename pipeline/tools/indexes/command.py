"""From a path to an index: the steps that `hexpress index` and the API share."""

import os
from pathlib import Path

from pipeline import catalogue
from pipeline.source import find_root
from pipeline.support.diagnostics import Report, did_you_mean
from pipeline.tools.indexes.folder import replacing
from pipeline.tools.indexes.formats import FORMATS, Format
from pipeline.tools.indexes.request import IndexRequest

_ARCHIVES = (".txt", ".csv", ".xlsx", ".ods")


class UnknownFormatError(Exception):
    """Its arguments are a message and a hint."""


class NoMagazineError(Exception):
    """Its arguments are a message and a hint."""


class FailedError(Exception):
    """The report has errors, so there is no index."""


def format_named(name: str) -> Format:
    if not (found := FORMATS.get(name.lower())):
        hint = did_you_mean(name, FORMATS, f"The formats: {', '.join(FORMATS)}.")
        raise UnknownFormatError(f'there is no format "{name}"', hint)
    return found


def file_name(form: str) -> str:
    return format_named(form).name or f"index.{form.lower().replace('text', 'txt')}"


def magazine_at(path: Path | None) -> Path:
    if path and not os.path.lexists(path):
        hint = "Name the magazine's folder, or anything in it."
        raise NoMagazineError(f'there is no "{path}"', hint)
    if root := find_root(path or Path.cwd()):
        return root
    hint = "Run it in a folder that holds issues/magazine.yaml, or name one."
    if path and (ending := path.suffix.lower()) in _ARCHIVES:
        hint = (
            f"Copy the file to issues/archive{ending}, beside an issues/magazine.yaml that says"
            ' "title: Its Name". Then run: hexpress index'
        )
    raise NoMagazineError("there is no magazine here to index", hint)


def request_for(
    root: Path, form: Format, asked: catalogue.Narrowing, report: Report, jobs: int
) -> IndexRequest:
    if not (whole := catalogue.read(root, report, form.unpublished)):
        raise FailedError
    return IndexRequest(catalogue.narrow(whole, asked), root, report, jobs)


def make(form: Format, request: IndexRequest) -> bytes:
    assert form.make
    made = form.make(request)
    if made is None or request.report.failed:
        raise FailedError
    return made


def write_site(request: IndexRequest, folder: Path) -> None:
    """Write the site to `folder`. If that fails, the folder stays as it was."""
    from pipeline.tools.indexes import site

    with replacing(folder) as draft:
        site.write(request, draft)
        if request.report.failed:
            raise FailedError
