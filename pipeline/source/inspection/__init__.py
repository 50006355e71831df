"""Holds a job's articles to the magazine's house rules."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from pipeline.source.assets import AssetFinder
from pipeline.source.house_rules import code_of
from pipeline.source.inspection.rules import RULES, Breaches, unlisted_articles
from pipeline.source.inspection.submission import Submission
from pipeline.support.diagnostics import UNFINISHED, Diagnostic, Report

if TYPE_CHECKING:
    from pipeline.source.job import Job


def inspect(job: "Job", finder: AssetFinder, report: Report, every_rule: bool) -> None:
    """Without `every_rule`, only those that the magazine has written down, and one other, apply.

    An article that is left out of the issue by oversight is worth a warning in any build.
    """
    rules = job.magazine.house_rules

    def apply(rule: str, find: Callable[[], Breaches]) -> None:
        applies = every_rule or rule in rules.places or rule == "unlisted_article"
        if applies and (severity := rules.severity(rule)):
            report.extend(Diagnostic(severity, code_of(rule), *breach) for breach in find())

    errors = (d for d in report.diagnostics if d.severity == "error" and d.code not in UNFINISHED)
    # An entry that could not be read may well name the article.
    if job.issue and all(found.place.file != job.issue.place.file for found in errors):
        apply("unlisted_article", partial(unlisted_articles, job, finder))
    for article in (*job.articles.values(), *job.fillers):
        submission = Submission(article, job)
        for rule, find in RULES.items():
            apply(rule, partial(find, submission))
