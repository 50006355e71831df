"""Tables, from pipes in the text or from front matter."""

from pipeline.components.tables.render.display import in_text, named

__all__ = ["in_text", "named"]
