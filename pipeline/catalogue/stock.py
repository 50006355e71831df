"""Which issues can still be had, by the lists in magazine.yaml."""

import re

from pipeline.catalogue.model import Issue
from pipeline.catalogue.numbering import parted, rank
from pipeline.source import Magazine
from pipeline.source.stock import Stock
from pipeline.support.diagnostics import Report, did_you_mean

_HINT = 'Name an issue (17-4), a volume (17) or a run of either ("14-3 to 16-1").'
_LISTS: dict[str, Stock] = {"in_stock": "in", "reprints": "reprint", "out_of_stock": "out"}


def take_stock(issues: list[Issue], magazine: Magazine, report: Report) -> None:
    """The lists overrule what an issue says of itself, and a later list an earlier."""
    for issue in issues:
        issue.stock = issue.stock or ("out" if magazine.in_stock else "in")
    for key, stock in _LISTS.items():
        for name in getattr(magazine, key):
            if not (named := _named(name, issues)):
                hint = did_you_mean(name, (issue.name for issue in issues), _HINT)
                message = f'"{key}" names "{name}", and there is no such issue'
                report.warning("unknown-issue", magazine.place_of(key), message, hint)
            for issue in named:
                issue.stock = stock


def _named(name: str, issues: list[Issue]) -> list[Issue]:
    ends = [parted(end) for end in re.split(r" to | ?\.\. ?", name, maxsplit=1)]

    def position(issue: Issue, end: tuple[str, str]) -> int:
        """Before the end, at it or after it. A lone figure is a volume, where there are any."""
        is_volume = not end[0] and issue.volume and end[1].isdecimal()
        own = rank("", issue.volume) if is_volume else rank(issue.volume, issue.number)
        return (own > rank(*end)) - (own < rank(*end))

    return [i for i in issues if position(i, ends[0]) >= 0 >= position(i, ends[-1])]
