"""What a move will do: where each file goes, and how the paths that name it change."""

import filecmp
import os
import posixpath
import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from html import escape
from itertools import count
from pathlib import PurePosixPath
from unicodedata import normalize
from urllib.parse import quote, unquote

from pipeline.source.editing import EditableFile, RefusedError
from pipeline.source.editing.transaction import Changes, Transfer
from pipeline.support.diagnostics import Report
from pipeline.tools.move.dependencies import Dependencies, Mention

# Not part of a longer name, nor the words of a link or picture.
_BEFORE, _AFTER = r"(?<![\w./\\%-])", r"(?![\w/\\%-]|\.\w|\]\()"


@dataclass
class Plan(Changes):
    """All that a move will do. The article's transfer is the first."""

    is_dry_run: bool = False  # nothing will move, so the report names files and lines as they are
    remarks: list[str] = field(default_factory=list)
    report: Report = field(default_factory=Report)


class Destinations:
    """Plans the transfers. Files in the old issue's folder move; shared ones stay."""

    def __init__(
        self, plan: Plan, dependencies: Dependencies, home: str, article: Transfer
    ) -> None:
        self.plan, self.dependencies, self.home, self.article = plan, dependencies, home, article
        self._mentions: dict[str, list[Mention]] = defaultdict(list)
        self._targets = {article.origin: article.target}
        self._transfers: list[Transfer] = []

    def plan_transfers(self, folder: str) -> None:
        article = self.article
        for mention in self.dependencies.of(article.origin):
            self._mentions[mention.place.file].append(mention)
        named = [mention.file for mentions in self._mentions.values() for mention in mentions]
        moving = [file for file in dict.fromkeys(named) if file.startswith(f"{self.home}/")]
        for file in moving:
            self._choose_target(file, folder)
        content = self._with_new_paths(article.origin, article.target)
        users = self._users() if moving else {}
        self.plan.transfers.append(replace(article, content=content))
        for transfer in self._transfers:
            self.plan.transfers.append(replace(transfer, kept_for=users.get(transfer.origin, "")))

    def _users(self) -> dict[str, str]:
        users = self.dependencies.users(self.home, but=self.article.origin)
        for referrer, mentions in self._mentions.items():
            if referrer not in self._targets:
                users = {mention.file: referrer for mention in mentions} | users
        return users

    def _choose_target(self, file: str, folder: str) -> None:
        """Choose a free name for a file, or one that already holds the same content.

        The files that it names are placed first, because their new paths are part of its content.
        """
        if file in self._targets or not file.startswith(f"{self.home}/"):
            return
        old, new = posixpath.dirname(self.article.origin), posixpath.dirname(self.article.target)
        if not file.startswith(f"{old}/"):
            old, new = self.home, folder
        wanted = PurePosixPath(new, posixpath.relpath(file, old))
        self._targets[file] = str(wanted)
        for mention in self._mentions.get(file, ()):
            self._choose_target(mention.file, folder)
        content = self._with_new_paths(file, str(wanted))
        taken = {transfer.target.casefold() for transfer in self._transfers}
        for number in count(1):
            name = wanted.with_stem(f"{wanted.stem}-{number}") if number > 1 else wanted
            target, exists = self._on_disk(str(name))
            is_there = exists and self._is_same(file, content, target)
            if target.casefold() not in taken and (is_there or not exists):
                break
        self._targets[file] = target
        self._transfers.append(Transfer(file, target, content, is_there))

    def _on_disk(self, wanted: str) -> tuple[str, bool]:
        """The name as the disk spells it, and whether it is taken in any letter case."""
        finder, root = self.dependencies.finder, self.plan.root
        if not finder.holds((root / wanted).parent):
            message = f"{posixpath.dirname(wanted)} links outside the magazine"
            raise RefusedError(message, "Make it an ordinary folder.")
        found = finder.locate(wanted)
        return found or wanted, bool(found) or os.path.lexists(root / wanted)

    def _is_same(self, file: str, content: bytes | None, target: str) -> bool:
        there = self.plan.root / target
        if there.is_symlink() or not there.is_file():
            return False
        if content is None:
            return filecmp.cmp(self.plan.root / file, there, shallow=False)
        return there.stat().st_size == len(content) and there.read_bytes() == content

    def _with_new_paths(self, file: str, target: str) -> bytes | None:
        """The file's content with its paths corrected, or None if they are still right."""
        folder, wrong = posixpath.dirname(target), {}
        for mention in self._mentions.get(file, ()):
            named = self._targets.get(mention.file, mention.file)
            if not _leads_to(mention.typed, folder, named):
                wrong[mention] = posixpath.relpath(named, folder)
        if not wrong:
            return None
        editable = EditableFile.at(self.plan.root, file)
        lines, missed = _retyped(editable.lines if editable else [], wrong)
        if missed or not editable:
            message = f'in {file}, "{missed[0].typed}" would have to become "{wrong[missed[0]]}"'
            hint = "Rename that file and correct its name there, then move the article again."
            raise RefusedError(message, hint)
        for mention, path in wrong.items():
            where = f"{target}:{mention.place.line}" if mention.place.line else target
            self.plan.remarks.append(f'{where}: "{mention.typed}" becomes "{path}"')
        return editable.saying("".join(lines)).encoded()


def _leads_to(typed: str, folder: str, file: str) -> bool:
    spellings = (typed, unquote(typed))
    paths = (posixpath.join(folder, spelling.replace("\\", "/")) for spelling in spellings)
    wanted = normalize("NFC", file).casefold()
    return any(normalize("NFC", posixpath.normpath(path)).casefold() == wanted for path in paths)


def _spellings(mention: Mention, path: str) -> dict[str, str]:
    """Each way in which the old path may have been typed, and the new one in the same way."""
    typed = mention.typed
    is_escaped = unquote(typed) != typed and "%" not in path
    path = quote(path) if is_escaped else path
    return {
        quote(typed): quote(path),
        escape(typed, quote=False): escape(path, quote=False),
        typed.replace("'", "''"): path.replace("'", "''"),
        typed.replace("\\", "\\\\"): path,
        normalize("NFD", typed): path,
        typed: path,
    }


def _retyped(lines: list[str], wrong: dict[Mention, str]) -> tuple[list[str], list[Mention]]:
    """Replace the wrong paths. Returns the new lines, and the mentions that were not found.

    Each line is changed in one pass, since one file's new name may be another's old one.
    """
    changes: dict[int, dict[str, str]] = defaultdict(dict)
    missed = []
    for mention, path in wrong.items():
        spellings, own = _spellings(mention, path), mention.place.line - 1
        pattern = _any_of(spellings)
        found = [own] if 0 <= own < len(lines) and pattern.search(lines[own]) else []
        # A picture's path may be in a definition further down, or behind an alias.
        found = found or [index for index, line in enumerate(lines) if pattern.search(line)]
        missed += [] if found else [mention]
        for index in found:
            changes[index] |= spellings
    return [_changed(line, changes.get(index)) for index, line in enumerate(lines)], missed


def _changed(line: str, spellings: dict[str, str] | None) -> str:
    return _any_of(spellings).sub(lambda old: spellings[old[0]], line) if spellings else line


def _any_of(spellings: dict[str, str]) -> re.Pattern[str]:
    choices = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))
    return re.compile(f"{_BEFORE}(?:{choices}){_AFTER}")
