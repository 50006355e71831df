"""The magazine's settings and theme, for an index that is to look like the magazine."""

from pipeline.cache import Cache
from pipeline.components import Desk
from pipeline.components.views import offer_views
from pipeline.diagnostics import Report
from pipeline.indexes.order import Order
from pipeline.indexes.wording import pages_of, scope_of
from pipeline.source import Games, Job, Magazine
from pipeline.source.assets import Shelf
from pipeline.source.job import read_settings


def desk_for(order: Order, report: Report) -> Desk:
    """Faults in the settings were reported when the catalogue was read."""
    root, catalogue = order.root, order.catalogue
    magazine = read_settings(Shelf(root), Report()) or Magazine()
    desk = Desk(Job(root, "index", magazine, Games()), report, Cache(root / "build" / "cache"))
    offer_views(desk)
    desk.theme.offer(catalogue=catalogue, scope=scope_of(catalogue), pages_of=pages_of)
    return desk
