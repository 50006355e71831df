"""What each department's `data` may hold. It takes so many shapes that editors only suggest."""

from pipeline.components.departments.model.registry import DEPARTMENTS
from pipeline.source.schema import Schema, SchemaDefinitions


def extend(definitions: SchemaDefinitions) -> None:
    for layout, load in DEPARTMENTS.items():
        shape = load().SHAPE
        columns = {name: {"description": f"A column of {layout}."} for name in shape.columns}
        rows = {"items": {"properties": columns}}
        keys: Schema = {name: {"description": f"A setting of {layout}."} for name in shape.settings}
        keys["file"] = {"description": "A spreadsheet or YAML file of rows, or a list of them."}
        keys |= {name: {"description": "The rows."} | rows for name in ("rows", *shape.lists)}
        condition = {
            "if": {"required": ["layout"], "properties": {"layout": {"const": layout}}},
            "then": {"properties": {"data": rows | {"properties": keys}}},
        }
        definitions.article_conditions.append(condition)
