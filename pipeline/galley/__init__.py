"""Stage 3: WeasyPrint sets and paints each take once. The only package that imports it."""

from pipeline.galley.room import ComposingRoom, NoPangoError, Progress

__all__ = ["ComposingRoom", "NoPangoError", "Progress"]
