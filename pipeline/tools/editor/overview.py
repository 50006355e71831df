"""What the window's forms and menus need to know of the magazine. It is read with no build."""

import asyncio
import posixpath
from contextlib import suppress

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from pipeline.model.rate_card import size_names
from pipeline.pictures.vetting import MAX_BYTES
from pipeline.source import AdEntry, lock
from pipeline.source.assets import AssetFinder
from pipeline.source.editing import RefusedError
from pipeline.source.magazine import PAPERS
from pipeline.support import resources
from pipeline.support.diagnostics import Report
from pipeline.tools import scaffold
from pipeline.tools.editor.order_actions import Item, Order
from pipeline.tools.editor.settings import typed_settings
from pipeline.tools.editor.sources import Sources
from pipeline.tools.editor.starting import openable
from pipeline.tools.editor.web import answer, session_of

_OF_A_PRINTER = ("colour", "bleed", "marks", "ink_limit", "page_multiple", "separate_cover")


def overview(sources: Sources) -> dict[str, object]:
    root, settings, issue = sources.root, sources.settings(), sources.issue_folder
    lock_file = posixpath.join(issue or "", lock.NAME)
    held = None if issue is None else lock.read_lock(lock_file, AssetFinder(root), Report())
    following = ""
    with suppress(RefusedError):
        following = scaffold.next_issue(root)
    items: list[Item] = []
    with suppress(RefusedError):
        items = Order(sources).items
    layers = resources.layers(root, resources.DEFAULT_THEME)
    words = {name for base, at in layers for name, _ in resources.files_in(base, at / "words")}
    return openable(sources) | {
        "folder": str(root),
        "shown": sources.target.relative_to(root).as_posix() if issue is None else issue,
        "is_issue": issue is not None,
        "next_issue": following,
        "locked": held.pages if held else (),
        "has_lock": issue is not None and sources.exists(lock_file),
        "listed": [item.name for item in items if len(item.path) == 1],
        "ads": [
            {"key": item.key, "name": item.title, "size": ad.size, "is_due": ad.due}
            for item in items
            if isinstance(ad := item.entry, AdEntry)
        ],
        "typed": typed_settings(sources),
        "printers": {
            name: {key: getattr(printer, key) for key in _OF_A_PRINTER}
            for name, printer in settings.printers.items()
        },
        "papers": PAPERS,
        "themes": resources.themes(root),
        "languages": sorted(name[:-5] for name in words),
        "ad_sizes": size_names(settings.ad_sizes),
        "largest_upload": MAX_BYTES,
    }


async def _overview(request: Request) -> Response:
    return answer(await asyncio.to_thread(overview, session_of(request).sources))


ACTIONS = ()
ROUTES = (Route("/edit/overview", _overview),)
