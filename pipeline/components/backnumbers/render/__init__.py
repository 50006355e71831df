"""What an issue prints from the catalogue, and the signed items that it adds to it."""

from pipeline.components.backnumbers.render.items import item
from pipeline.components.backnumbers.render.listings import compiled
from pipeline.components.backnumbers.render.previously import previously

__all__ = ["compiled", "item", "previously"]
