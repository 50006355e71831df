"""Reads `archive.txt`: the printed back-issue list as it was pasted, slips and all."""

import re
from collections.abc import Iterator
from contextlib import suppress

from pipeline.catalogue.model import Entry, Issue
from pipeline.catalogue.numbering import DASHES, parted
from pipeline.catalogue.register import Register
from pipeline.source import parse_date
from pipeline.source.context import Source, excerpt
from pipeline.source.issue import STOCK
from pipeline.source.model import BadValueError, fold

LONGEST = 200  # characters between two separators
EXAMPLE = 'Write each issue as "17-4: FE - S, DN; MD - V".'

_DASH = f"[{DASHES}]"
_NUMBER = rf"\d{{1,3}}(?: ?[{DASHES}/&+] ?\d{{1,3}})?"
_NOTE = r"(?: ?\(([^()\n]{1,60})\))?"
# An issue's name. Within a line, or without its colon, only the plainest will pass for one.
_LABEL = re.compile(
    rf"(?:^|(?<=[\s;,.]))(\d{{1,4}} ?{_DASH} ?(?:{_NUMBER}|S\d{{1,2}}|Special(?: ?\d{{1,4}})?)"
    rf"|Vol(?:ume)?\.? ?\d{{1,4}},? ?(?:No|Number)s?\.? ?{_NUMBER}){_NOTE} ?:"
    rf"|^(\d{{1,3}}{_DASH}{_NUMBER}){_NOTE}[;.,]?(?= (?!{_DASH})|$)"
    rf"|^((?:No\.? ?|Issue |#)?\d{{1,4}}(?:[./]\d{{1,4}})?|\d{{1,4}}{_DASH}[^\W\d]\w{{0,20}}"
    rf"|[\w ']{{0,30}}\b(?:Special|Annual|Extra|Index|Best of)\b[\w '#.]{{0,30}}?)"
    rf"{_NOTE} ?:(?=\s|$)",
    re.IGNORECASE | re.MULTILINE,
)
_MARKUP = re.compile(
    r"[*\\\u200b\xad]|(?<!\w)_{1,3}|_{1,3}(?!\w)|</?(?:b|i|em|strong|p|br) ?/?>"
    r"|\(corrected in [^()\n]{1,200}\)|^#(?!\d).*",
    re.MULTILINE,
)
_TERM = re.compile(r"([;,]?)([^;,]*)")
_JOINT = re.compile(rf"\s?(?:{_DASH}{{1,3}}|:(?=\s))\s?")
_WORD = re.compile(r"[^\s./+]+")
_CODE = re.compile(r"[^\W\d_]{1,2}|[A-Z]{3}")


def read_notation(text: str, register: Register, source: Source) -> list[Issue]:
    """Read the issues: find each one's name, and parse the text from there to the next name."""
    text = re.sub(r"[^\S\n]+", " ", _MARKUP.sub("", text).replace("&amp;", "&"))
    text = re.sub(r"(?m)^ ?(?:[-•] (?=\d|Vol))?| $", "", text)
    labels = list(_LABEL.finditer(text))
    starts = [label.start() for label in labels] + [len(text)]
    if preamble := text[: starts[0]].strip():
        line = text.count("\n", 0, text.index(preamble)) + 1
        message = f'"{excerpt(preamble)}" is in no issue, and is left out'
        source.warning("archive", line, message, f"{EXAMPLE} Put # before a remark.")
    issues, line, read = [], 1, 0
    for label, end in zip(labels, starts[1:], strict=True):
        line, read = line + text.count("\n", read, label.start()), label.start()
        name, *note = filter(None, label.groups())
        issue = Issue(*parted(name), "archive", place=source.at(line))
        for remark in re.split("[,;]", "".join(note)):
            _remark(remark.strip(), issue)
        _Terms(issue, register, source).read(text[label.end() : end], line)
        issues.append(issue)
    return issues


def _remark(text: str, issue: Issue) -> None:
    """Apply what is in brackets after an issue's name: its stock, its date, or else its title."""
    if fold(text) in STOCK:
        issue.stock = STOCK[fold(text)]
    elif text:
        with suppress(BadValueError):
            issue.date = parse_date(text)
            return
        issue.title = ", ".join(filter(None, (issue.title, text)))


class _Terms:
    """Parses the terms of one issue, such as "FE - S, DN; MD - V", into listings.

    In a pasted list, commas, stops and semicolons stand for each other, so it is the dash that
    marks a game. The text is cut at commas and semicolons. Each term is then eaten from the left: a
    game or free text opens a listing, and a type joins the listing that is open. The register
    settles what the punctuation leaves in doubt.
    """

    def __init__(self, issue: Issue, register: Register, source: Source) -> None:
        self.entries, self.register, self.source = issue.entries, register, source
        self.line = 1

    def read(self, text: str, line: int) -> None:
        for separator, term in self._separated(text):
            self.line = line + term[: len(term) - len(term.lstrip())].count("\n")
            line += term.count("\n")
            if len(term := " ".join(term.split())) > LONGEST:
                message = f'"{excerpt(term)}" is too long for a game, and is kept as free text'
                self.source.warning("archive", self.line, message, EXAMPLE)
                self._add(title=term)
                continue
            while term:
                term, separator = self._take(term, separator), "-"

    def _separated(self, text: str) -> Iterator[tuple[str, str]]:
        """Cut the text into terms, each with its separator. A registered title keeps its commas."""
        for title in self.register.with_commas:
            if title in text:
                text = text.replace(title, title.replace(",", "\0"))
        return ((mark, term.replace("\0", ",")) for mark, term in _TERM.findall(text))

    def _take(self, term: str, after: str) -> str:
        """Enter the start of a term, and return the rest. `after` is the separator before it."""
        register = self.register
        if not (term := term.lstrip(f"{DASHES}.:/+ ")):
            return ""
        whole = term.rstrip(f"{DASHES}.: ")
        is_open = bool(self.entries and (self.entries[-1].games or after != ";"))
        game, rest = self._game_and_types(term)
        words = _WORD.findall(game or whole)
        # After a semicolon, SC is a game if there is one, and Sc is still a type.
        is_game = after == ";" and register.game(whole) and whole not in register.magazine.types
        if is_open and not game and not is_game:
            if register.type(whole):
                return self._type(whole, "")
            are_codes = after != ";" and not register.game(whole)
            if all(register.type(w) or (are_codes and _CODE.fullmatch(w)) for w in words):
                return self._type(words[0], term)
        if is_open and not register.game(game or whole) and self._runs_on(words, game, after):
            return self._type(words[0], term)
        if game or register.game(whole):
            self._add(games=(game or whole,))
        else:
            self._add(title=whole)
        return rest

    def _runs_on(self, words: list[str], game: str, after: str) -> bool:
        """Whether the first word is a type, with no separator between it and what follows."""
        if after == "-" and len(words) == 1:
            return not game
        if len(words) < 2 or not self.register.type(words[0]):
            return False
        others = (word for word in _WORD.finditer(game) if not self.register.type(word[0]))
        rest = game[other.start() :] if (other := next(others, None)) else ""
        return after == "-" or bool(game and (" " not in rest or self.register.game(rest)))

    def _game_and_types(self, term: str) -> tuple[str, str]:
        """Split a term at its dash, but not at one within a name such as B-17 or D-Day."""
        joints = [(term[: j.start()], j[0], term[j.end() :]) for j in _JOINT.finditer(term)]
        if self.register.game(term):
            return "", ""
        for game, joint, rest in joints:
            first = _WORD.match(rest)
            is_type = first and (self.register.type(first[0]) or _CODE.fullmatch(first[0]))
            is_spaced = joint != joint.strip() and ":" not in joint
            is_last = not first or not _JOINT.match(rest, first.end())
            if is_last and (is_type or is_spaced or (self.register.game(game) and not first)):
                return game, rest
        known = ((game, rest) for game, _, rest in joints[::-1] if self.register.game(game))
        if found := next(known, None):
            return found
        game, _, last = term.rstrip(".").rpartition(" ")  # the dash itself may be missing
        return (game, last) if self.register.game(game) and self.register.type(last) else ("", "")

    def _type(self, code: str, term: str) -> str:
        entry = self.entries[-1]
        if code not in entry.types:
            entry.types += (code,)
        return term.removeprefix(code)

    def _add(self, title: str = "", games: tuple[str, ...] = ()) -> None:
        self.entries.append(Entry("listing", title, games=games, place=self.source.at(self.line)))
