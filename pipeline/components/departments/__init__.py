"""Departments: the regular columns that are made from rows of data.

Each is a layout, and `model/registry.py` lists them.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING

from pipeline.components.declaration import (
    Component,
    Drawn,
    ListingModel,
    Listings,
    RenderedListing,
)

if TYPE_CHECKING:
    from pipeline.render.context import RenderContext
    from pipeline.source import Article
    from pipeline.source.schema import SchemaDefinitions


def _model() -> ListingModel:
    from pipeline.components.departments import model

    return model


def _renderer() -> Callable[["RenderContext", "Article"], RenderedListing]:
    from pipeline.components.departments.render import Listing

    return Listing


def _schema(definitions: "SchemaDefinitions") -> None:
    from pipeline.components.departments.schema import extend

    extend(definitions)


DEPARTMENTS = Component(
    Listings(_model, _renderer),
    Drawn("departments/", ("text", "phone")),
    schema=_schema,
)
