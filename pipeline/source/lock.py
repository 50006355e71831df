"""Reads and writes `issue.lock`: JSON with one frame to a line, so that it reads well in a diff."""

import json
import re
from contextlib import suppress

import msgspec

from pipeline.model.lock import FORMAT, Lock
from pipeline.source.assets import AssetFinder
from pipeline.source.context import Source
from pipeline.source.decoding import read_text
from pipeline.source.locate import exists
from pipeline.support.diagnostics import Place, Report

NAME = "issue.lock"
HINT = "Restore it from version control, or delete it to release every page."


def read_lock(file: str, finder: AssetFinder, report: Report) -> Lock | None:
    source = Source(file, report, finder)
    asset = source.find(NAME, 1) if exists(finder.root / file) else None
    if not asset or (text := read_text(asset.path, source)) is None:
        return None
    line, message = 1, ""
    try:
        stated = json.loads(text)
        with suppress(TypeError, KeyError):
            if stated["format"] > FORMAT:
                message = (
                    f"the lock is in format {stated['format']}, and this version reads {FORMAT}"
                )
                report.error("format", Place(file), message, "Install a newer Hexpress.")
                return None
        return msgspec.convert(stated, Lock)
    except json.JSONDecodeError as error:
        line, message = error.lineno, error.msg
    except (msgspec.ValidationError, RecursionError) as error:
        message = str(error)
    source.error("lock", line, f"the lock is damaged: {message}", HINT)
    return None


def lock_text(lock: Lock) -> str:
    spread_out = json.dumps(msgspec.to_builtins(lock), indent=1, ensure_ascii=False)

    def on_one_line(found: re.Match[str]) -> str:
        return json.dumps(json.loads(found[0]), ensure_ascii=False)

    # Frames and ads start with their page. Only they, and lists of plain values, are closed up.
    entries = re.compile(r'\{\n( +) "page".*?\n\1\}|\[\n[^{\[]*?\n +\]', re.DOTALL)
    return entries.sub(on_one_line, spread_out) + "\n"
