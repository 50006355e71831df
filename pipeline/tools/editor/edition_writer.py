"""Writes an edition into `build/` as `hexpress build` does, in a worker process of its own."""

import os
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import msgspec

from pipeline.model.flatplan import NoSuchPageError
from pipeline.model.printer import DEFAULT_PRINTER, UnknownPrinterError
from pipeline.source import root_for
from pipeline.support import reads
from pipeline.support.diagnostics import Diagnostic, Report
from pipeline.support.files import keep_previous, write_atomically
from pipeline.support.interpreter import with_headroom
from pipeline.tools.preview.worker import tell

if TYPE_CHECKING:
    from pipeline.builder.build import Edition

PAGES_HINT = "Write 14-15, or a list such as 3, 6, I-1."
NICENESS = 5  # so that the pages in the window are remade first


class EditionRequest(msgspec.Struct, forbid_unknown_fields=True):
    """The options of `hexpress build`."""

    purpose: Literal["screen", "proof", "print", "booklet"] = "screen"
    printer: str = DEFAULT_PRINTER
    pages: str = ""
    only: str = ""  # an article's file
    draft: bool = False
    strict: bool = False
    flatplan: bool = False


@dataclass
class Written:
    """What came of a build. With no files, either `failure` or the findings say why."""

    findings: list[Diagnostic] = field(default_factory=list)
    files: list[Path] = field(default_factory=list)  # the one with the pages is first
    extent: str = ""
    failure: tuple[str, str] | None = None  # a message and a hint
    record: reads.Record = frozenset()


class EditionWriter:
    def __init__(self) -> None:
        if sys.platform != "win32":
            os.nice(NICENESS)

    @with_headroom
    def write(self, target: Path, wishes: EditionRequest) -> Written:
        """Tells its progress as a stage's name and the share of that which is done."""
        from pipeline.builder.build import BuildOptions, build
        from pipeline.builder.extract import Extract
        from pipeline.tools.preview.builder import CORES

        root, report = root_for(target), Report(wishes.strict, draft=wishes.draft)
        stages = ["type"]  # later stages set a little type too

        def on_stage(stage: str) -> None:
            stages.append(stage)
            tell((stage, 0))

        options = BuildOptions(
            CORES,
            progress=lambda done, total: None if stages[1:] else tell(("type", done / total)),
            on_stage=on_stage,
            purpose=wishes.purpose,
            printer=wishes.printer,
            extract=Extract(wishes.pages or None, root / wishes.only if wishes.only else None),
        )
        written = Written()
        try:
            with reads.recording() as record:
                edition = build(target, report, options)
            if edition:
                written.files, written.extent = _save(edition, root, wishes), edition.extent()
        except UnknownPrinterError as error:
            written.failure = error.args[0], error.args[1]
        except NoSuchPageError as error:
            written.failure = str(error), PAGES_HINT
        except OSError as error:
            hint = "Close the PDF if another program has it open, and see that there is room."
            written.failure = f"the folder build cannot be written: {error.strerror}", hint
        written.findings, written.record = report.diagnostics, reads.of_files(record)
        return written


def _save(edition: "Edition", root: Path, wishes: EditionRequest) -> list[Path]:
    from pipeline.render import flatplan_picture

    target = root / "build" / edition.file_name
    beside = edition.beside(target)
    if wishes.flatplan:
        drawing = flatplan_picture(edition.context, edition.flatplan)
        beside[target.with_suffix(".flatplan.svg")] = drawing.encode()
    keep_previous(target, edition.pdf)
    for path, data in (beside | {target: edition.pdf}).items():
        write_atomically(path, data)
    return [target, *beside]
