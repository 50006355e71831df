"""Stage 3: WeasyPrint sets and paints each take once. The only package that imports it."""

from pipeline.galley.loader import NoPangoError
from pipeline.galley.typesetter import ComposingRoom, Progress
from pipeline.galley.worker_pool import Crew, standing_by

__all__ = ["ComposingRoom", "Crew", "NoPangoError", "Progress", "standing_by"]
