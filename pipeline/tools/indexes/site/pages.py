"""Writes the site's pages, from templates/web/site/."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pipeline.catalogue import Issue
from pipeline.render import RenderContext
from pipeline.tools.indexes.site.article_html import ArticleRenderer, Rewriter
from pipeline.tools.indexes.site.images import WebImages, photograph
from pipeline.tools.indexes.site.urls import SiteUrls, slug
from pipeline.tools.indexes.site.web_issue import WebIssue

COVER_WIDTH = 720  # pixels
# XML allows none of these, even escaped.
UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Download:
    """What the site has of an issue besides its list of contents."""

    cover: str
    pdf: str
    size: int  # in bytes
    has_gaps: bool
    is_reset: bool


class PageWriter:
    def __init__(
        self, folder: Path, context: RenderContext, urls: SiteUrls, images: WebImages
    ) -> None:
        self.folder, self.context, self.urls, self.images = folder, context, urls, images
        self.downloads: dict[str, Download] = {}  # by the issue's name
        self.readable: set[str] = set()  # the pages that have their article's text
        self.characters: set[str] = set()
        context.theme.offer(
            atlas=urls, offers=self.downloads, readable=self.readable, art=images.file
        )

    def render(self, template: str, address: str, /, **values: Any) -> str:
        root = "../" * address.count("/")
        return self.context.theme.render(f"web/site/{template}", root=root, here=address, **values)

    def page(self, template: str, address: str, /, **values: Any) -> None:
        self.text(address, self.render(template, address, **values).lstrip())

    def text(self, address: str, text: str) -> None:
        self.characters.update(text)
        self.file(address, UNPRINTABLE.sub("", text).encode())

    def file(self, address: str, data: bytes) -> None:
        (self.folder / address).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / address).write_bytes(data)

    def issue(self, issue: Issue, rebuilt: WebIssue | None) -> None:
        """Write an issue's articles, its PDF and its cover."""
        entries = self.urls.paged(issue)
        pages = {e.file: self.urls.entry(e) for e in entries if e.kind == "article"}
        if rebuilt:
            self._write_download(issue, rebuilt)
            renderer = ArticleRenderer(rebuilt.job, self.context.cache)
        for number, entry in enumerate(entries):
            address, copy, web = self.urls.entry(entry), None, None
            if rebuilt and entry.kind == "article" and entry.file in rebuilt.readable:
                numbers, root = rebuilt.redacted.numbers, "../" * address.count("/")
                web = Rewriter(entry.file, root, pages, rebuilt.readable, numbers, self.images.file)
                copy = renderer.render(entry.file)
                self.readable.add(address)
            around = {"before": entries[:number][-1:], "after": entries[number + 1 :][:1]}
            self.page(
                "article.html", address, entry=entry, number=issue, copy=copy, web=web, **around
            )

    def _write_download(self, issue: Issue, rebuilt: WebIssue) -> None:
        pdf, title = rebuilt.redacted.pdf, self.context.job.magazine.title.plain
        address = f"{self.urls.folder(issue.name)}/{slug(f'{title} {issue.name}')}.pdf"
        self.file(address, pdf)
        cover = self.images.keep(photograph(pdf, COVER_WIDTH))
        self.downloads[issue.name] = Download(
            cover, address, len(pdf), rebuilt.has_gaps, rebuilt.is_reset
        )
