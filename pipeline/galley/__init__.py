"""Stage 3: WeasyPrint sets and paints each take once. The only package that imports it."""

from pipeline.galley.typesetter import Progress, Typesetter
from pipeline.galley.weasy.loader import NoPangoError, as_guest
from pipeline.galley.worker_pool import WorkerPool, early_pool

__all__ = ["NoPangoError", "Progress", "Typesetter", "WorkerPool", "as_guest", "early_pool"]
