"""Charts. Python works out where each mark goes, and templates/charts/ decides how it looks."""

from pipeline.components.charts.render.display import named

__all__ = ["named"]
