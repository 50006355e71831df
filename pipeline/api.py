"""The public interface: see docs/api.md. Each function imports its work when it is called."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from threading import Lock
from typing import Literal, get_args

from pipeline.support.diagnostics import Report
from pipeline.tools.indexes import Format, IndexRequest

__all__ = ["InputError", "Output", "Problem", "UsageError", "build", "index", "write_site"]

AnyPath = str | os.PathLike[str]
Edition = Literal["screen", "proof", "print", "booklet"]
IndexFormat = Literal["text", "csv", "json", "pdf"]
Names = str | Iterable[str]

_busy = Lock()


@dataclass(frozen=True)
class Problem:
    """An error or a warning, with the fields of `hexpress check --json`."""

    severity: Literal["error", "warning"]
    code: str
    file: Path  # absolute
    line: int
    message: str
    hint: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.severity}: {self.message}\n  hint: {self.hint}"


class InputError(Exception):
    """The sources have errors, so nothing was made. `problems` has the warnings too."""

    def __init__(self, problems: tuple[Problem, ...]) -> None:
        super().__init__(problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class UsageError(ValueError):
    """An argument names what does not exist, or contradicts another."""


@dataclass(frozen=True)
class Output:
    """What was made. `files` has the names that the command would give them, the main one first."""

    files: dict[str, bytes] = field(repr=False)
    problems: tuple[Problem, ...]

    @property
    def data(self) -> bytes:
        """The main file. Only a separate cover makes a second."""
        return next(iter(self.files.values()))

    def write(self, folder: AnyPath) -> list[Path]:
        """Each file replaces any of its name in one step. The folder is made if need be."""
        from pipeline.support.files import write_atomically

        paths = [Path(folder, name) for name in self.files]
        for path in paths:
            write_atomically(path, self.files[path.name])
        return paths


def build(
    path: AnyPath | None = None,
    *,
    edition: Edition | None = None,
    printer: str | None = None,
    pages: str | None = None,
    only: AnyPath | None = None,
    strict: bool = False,
    draft: bool = False,
    jobs: int = 1,
    cache: bool = True,
) -> Output:
    """The PDF of an issue or an article, as `hexpress build` makes it. It is not written."""
    from pipeline.builder import build as stages
    from pipeline.builder.extract import Extract
    from pipeline.model.flatplan import NoSuchPageError
    from pipeline.model.printer import DEFAULT_PRINTER, UnknownPrinterError
    from pipeline.source import root_for

    edition = edition or ("print" if printer else "screen")
    _require(edition in get_args(Edition), f'there is no edition "{edition}"')
    _require(not printer or edition in ("print", "booklet"), f"a {edition} edition has no printer")
    _require(not draft or edition != "print", "a draft cannot go to the printer")
    options = stages.BuildOptions(
        _processes(jobs),
        cache,
        purpose=edition,
        printer=printer or DEFAULT_PRINTER,
        extract=Extract(pages, _path(only)),
    )
    report = Report(strict, draft=draft)
    with _as_guest(), _as_usage(UnknownPrinterError, NoSuchPageError):
        made = stages.build(_path(path), report, options)
    problems = _problems(report, root_for(_path(path)))
    if made is None:
        raise InputError(problems)
    return Output({f"{made.name}{end}.pdf": data for end, data in made.files.items()}, problems)


def index(
    path: AnyPath | None = None,
    *,
    format: IndexFormat = "text",
    games: Names = (),
    authors: Names = (),
    types: Names = (),
    volumes: str = "",
    strict: bool = False,
    jobs: int = 1,
) -> Output:
    """The index of the magazine that holds `path`, as `hexpress index` makes it."""
    from pipeline.tools.indexes import command

    with _as_usage(command.UnknownFormatError):
        form = command.format_named(format)
    _require(not form.is_folder, "the site is a folder of files: call write_site")
    with _index_request(path, form, (games, authors, types), volumes, strict, jobs) as request:
        data = command.make(form, request)
    return Output({command.file_name(format): data}, _problems(request.report, request.root))


def write_site(
    path: AnyPath | None,
    folder: AnyPath,
    *,
    games: Names = (),
    authors: Names = (),
    types: Names = (),
    volumes: str = "",
    strict: bool = False,
    jobs: int = 1,
) -> tuple[Problem, ...]:
    """Write the archive site, as `hexpress index --format html` does, and give its warnings.

    If only an issue's `pdf` is at fault, the site is written without it before this raises.
    """
    from pipeline.tools.indexes import command

    form = command.format_named("html")
    with _index_request(path, form, (games, authors, types), volumes, strict, jobs) as request:
        try:
            command.write_site(request, Path(folder))
        except command.NotOursError as error:
            raise FileExistsError(error.args[0]) from None
        if request.report.failed:
            raise command.FailedError
    return _problems(request.report, request.root)


@contextmanager
def _index_request(
    path: AnyPath | None,
    form: "Format",
    wanted: tuple[Names, Names, Names],
    volumes: str,
    strict: bool,
    jobs: int,
) -> Iterator["IndexRequest"]:
    from pipeline.catalogue import Narrowing, NarrowingError
    from pipeline.tools.indexes import command

    games, authors, types = ((n,) if isinstance(n, str) else tuple(n) for n in wanted)
    asked, report = Narrowing(games, authors, types, volumes), Report(strict)
    try:
        root = command.magazine_at(_path(path))
    except command.NoMagazineError as error:
        problem = Problem("error", "no-magazine", Path(path or "").absolute(), 1, *error.args)
        raise InputError((problem,)) from None
    try:
        with _as_usage(NarrowingError):
            request = command.request_for(root, form, asked, report, _processes(jobs))
        with _as_guest():
            yield request
    except command.FailedError:
        raise InputError(_problems(report, root)) from None


@contextmanager
def _as_guest() -> Iterator[None]:
    """Make calls take turns, since they share a `TakeSetter` and patch libraries while they run."""
    from pipeline.galley import as_guest

    with _busy, as_guest():
        yield


def _problems(report: Report, root: Path) -> tuple[Problem, ...]:
    return tuple(
        Problem(d.severity, d.code, root / d.place.file, d.place.line, d.message, d.hint)
        for d in report.diagnostics
    )


def _path(path: AnyPath | None) -> Path | None:
    return None if path is None else Path(path)


def _processes(jobs: int) -> int:
    _require(jobs >= 1, "jobs must be 1 or more")
    return jobs


def _require(condition: bool, message: str) -> None:
    if not condition:
        raise UsageError(message)


@contextmanager
def _as_usage(*kinds: type[Exception]) -> Iterator[None]:
    """Turn these errors, each of which has a message and perhaps a hint, into UsageError."""
    try:
        yield
    except kinds as error:
        raise UsageError(". ".join(error.args)) from None
