"""Stage 3: WeasyPrint sets and paints each take once. The only package that imports it."""

from pipeline.galley.crew import Crew, NoPangoError, standing_by
from pipeline.galley.room import ComposingRoom, Progress

__all__ = ["ComposingRoom", "Crew", "NoPangoError", "Progress", "standing_by"]
