"""What each department's `data` may hold. It takes so many shapes that editors only suggest."""

from pipeline.components.departments.model.registry import DEPARTMENTS
from pipeline.source.schema import Schema, SchemaDefinitions

LOG_SETTINGS = {
    "games": "A log of games, from which Elo ratings are worked out.",
    "start": "Every player's first rating. By default, 1500.",
    "k": "The most that one game moves a rating. By default, 32.",
    "min_games": "Leaves out players with fewer games.",
    "until": "The last day, month or year whose games are rated.",
    "previous": "The date as of which the previous ranks are worked out.",
    "where": "Columns of the log, each with the names to keep.",
}


def extend(definitions: SchemaDefinitions) -> None:
    for layout, load in DEPARTMENTS.items():
        shape = load().SHAPE
        columns = {name: {"description": f"A column of {layout}."} for name in shape.columns}
        rows = {"items": {"properties": columns}}
        keys: Schema = {name: {"description": f"A setting of {layout}."} for name in shape.settings}
        if shape.raw:
            keys |= {name: {"description": text} for name, text in LOG_SETTINGS.items()}
        keys["file"] = {"description": "A spreadsheet or YAML file of rows, or a list of them."}
        keys |= {name: {"description": "The rows."} | rows for name in ("rows", *shape.lists)}
        condition = {
            "if": {"required": ["layout"], "properties": {"layout": {"const": layout}}},
            "then": {"properties": {"data": rows | {"properties": keys}}},
        }
        definitions.article_conditions.append(condition)
