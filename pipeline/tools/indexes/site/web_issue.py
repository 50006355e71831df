"""A published issue, built again for the web."""

from dataclasses import dataclass

from pipeline import source
from pipeline.builder import build
from pipeline.catalogue import Entry, Issue, folders
from pipeline.render.template_variables import layout_of
from pipeline.source.assets import AssetFinder
from pipeline.support.diagnostics import Report
from pipeline.tools.indexes.request import IndexRequest
from pipeline.tools.indexes.site import privacy
from pipeline.tools.indexes.site.redacted_pdf import RedactedPdf, offprint


@dataclass(frozen=True)
class WebIssue:
    job: source.Job  # without its private words
    offprint: RedactedPdf
    readable: frozenset[str]  # the files of the articles whose text may be shown
    has_gaps: bool
    is_reset: bool  # its pages are no longer those of the index


def reissue(order: IndexRequest, issue: Issue) -> WebIssue | None:
    """None, with a warning, for one that no longer builds. Its own warnings are old news."""
    own = Report()
    # The whole record, since the catalogue may be narrowed.
    record = folders.published(AssetFinder(order.root), issue.folder, own)
    printed = [entry for entry in record.entries if entry.kind == "article"] if record else []
    made, withheld = None, set()
    if (job := source.read(order.root / issue.folder, own)) and not own.failed:
        withheld = {
            a.file for a in (*job.articles.values(), *job.fillers) if privacy.is_withheld(a)
        }
        stories = {file for file, a in job.articles.items() if layout_of(a) != "house-ad"}
        withheld |= stories - {entry.file for entry in printed}  # added since
        made = offprint(job, withheld, own, build.BuildOptions(order.jobs, progress=order.progress))
    if not (job and made):
        fault = next(found for found in own.diagnostics if found.severity == "error")
        message = f"{issue.name} no longer builds, so the site only lists it: {fault.message}"
        order.report.warning("index-only", fault.place, message, fault.hint)
        return None
    moved = next((entry for entry in printed if _has_moved(entry, made)), None)
    if moved:
        message = f'"{moved.title}" is no longer on the pages on which {issue.name} printed it'
        hint = "Undo the change, or let it be: the site says that the PDF's pages differ."
        order.report.warning("reset-issue", moved.place, message, hint)
    present = {article.file for article in (*job.articles.values(), *job.fillers)}
    has_gaps = bool(withheld & made.folios.keys())
    return WebIssue(
        privacy.for_pages(job, withheld), made, frozenset(present - withheld), has_gaps, bool(moved)
    )


def _has_moved(entry: Entry, made: RedactedPdf) -> bool:
    return not entry.ends <= made.folios.get(entry.file, set())
