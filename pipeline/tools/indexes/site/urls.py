"""The address of everything on the site, from its top, in names that any host or disk will take."""

import re
from collections.abc import Hashable
from pathlib import PurePosixPath
from unicodedata import normalize

from pipeline.catalogue import Catalogue, Entry, Heading, Issue, by_author, by_game
from pipeline.catalogue.numbering import volume_of
from pipeline.support.files import is_device
from pipeline.support.reads import lasting_digest

LONGEST = 60


def slug(text: str) -> str:
    plain = normalize("NFKD", re.sub("['’]", "", text.casefold())).encode("ascii", "ignore")
    words = re.sub("[^a-z0-9]+", "-", plain.decode())[:LONGEST].strip("-")
    return words or lasting_digest(text.encode())[:8]


class UrlNames:
    """Gives each thing one name in its folder, and no two things the same."""

    def __init__(self) -> None:
        self._given: dict[tuple[str, Hashable], str] = {}
        self._counts: dict[str, int] = {}

    def of(self, folder: str, thing: Hashable, name: str) -> str:
        if (folder, thing) not in self._given:
            stem = slug(name)
            stem += "-1" if stem == "index" or is_device(stem) else ""
            first = address = f"{folder}/{stem}"
            while address in self._counts:
                self._counts[first] += 1
                address = f"{first}-{self._counts[first]}"
            self._counts[address] = 1
            self._given[folder, thing] = address
        return self._given[folder, thing]


class SiteUrls:
    """The address of each issue, entry, game and author. Templates know it as `atlas`."""

    def __init__(self, catalogue: Catalogue) -> None:
        names = UrlNames()
        self.games, self.authors = by_game(catalogue), by_author(catalogue)
        self._games = {h.key: names.of("games", h.key, h.title) for h in self.games}
        self._authors = {h.key: names.of("authors", h.key, h.key) for h in self.authors}
        self._issues = {issue.name: issue for issue in catalogue.issues}
        self._folders = {name: names.of("issues", name, name) for name in self._issues}
        self._pages: dict[Entry, str] = {}
        self._parts: dict[Entry, list[Entry]] = {}
        for issue in catalogue.issues:
            self._add_issue(issue, names)

    def _add_issue(self, issue: Issue, names: UrlNames) -> None:
        """Give an issue's entries addresses. An item is on its article's page, if that has one."""
        folder = self._folders[issue.name]
        articles: dict[str, Entry] = {}
        for entry in issue.entries:
            if entry.kind == "listing":
                self._pages[entry] = self.issue(issue.name)
            elif entry.kind == "item" and entry.file in articles:
                self._within(articles[entry.file], entry)
            else:
                stem = PurePosixPath(entry.file).stem if entry.kind == "article" else ""
                self._pages[entry] = names.of(folder, entry, stem or entry.title) + ".html"
                self._parts[entry] = []
                articles |= {entry.file: entry} if stem else {}
                for scenario in entry.scenarios:
                    self._within(entry, scenario)

    def _within(self, article: Entry, part: Entry) -> None:
        self._pages[part] = f"{self._pages[article]}#at-{slug(part.name or part.title)}"
        self._parts[article].append(part)

    def entry(self, entry: Entry) -> str:
        """An entry's address. Empty for one that is cited, but is not on the site."""
        return self._pages.get(entry, "")

    def paged(self, issue: Issue) -> list[Entry]:
        """The entries of an issue that have a page to themselves."""
        return [entry for entry in issue.entries if entry in self._parts]

    def parts(self, entry: Entry) -> list[Entry]:
        return self._parts.get(entry, [])

    def folder(self, issue: str) -> str:
        return self._folders[issue]

    def issue(self, name: str) -> str:
        return f"{self._folders[name]}/index.html" if name in self._folders else ""

    def game(self, code: str) -> str:
        return f"{self._games[code]}.html" if code in self._games else ""

    def author(self, name: str) -> str:
        return f"{self._authors[name]}.html" if name in self._authors else ""

    def year(self, entry: Entry) -> str:
        issue = self._issues.get(entry.issue)
        return str(issue.date.year) if issue and issue.date else ""

    def volume(self, entry: Entry) -> str:
        issue = self._issues.get(entry.issue)
        return str(volume) if issue and (volume := volume_of(issue)) is not None else ""

    def headings(self) -> list[tuple[str, str, Heading]]:
        """Every game and author, with its kind and its page."""
        games = (("game", self.game(heading.key), heading) for heading in self.games)
        return [*games, *(("author", self.author(one.key), one) for one in self.authors)]
