"""What each department's `data` may hold. It takes so many shapes that editors only suggest."""

from collections.abc import Iterator

from pipeline.components.departments.model import DEPARTMENTS
from pipeline.source.schema.shapes import Schema


def by_layout() -> Iterator[Schema]:
    for layout, department in DEPARTMENTS.items():
        shape = department.SHAPE
        columns = {name: {"description": f"A column of {layout}."} for name in shape.columns}
        rows = {"items": {"properties": columns}}
        keys: Schema = {name: {"description": f"A setting of {layout}."} for name in shape.settings}
        keys["file"] = {"description": "A spreadsheet or YAML file of rows, or a list of them."}
        keys |= {name: {"description": "The rows."} | rows for name in ("rows", *shape.lists)}
        yield {
            "if": {"required": ["layout"], "properties": {"layout": {"const": layout}}},
            "then": {"properties": {"data": rows | {"properties": keys}}},
        }
