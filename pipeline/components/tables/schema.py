"""The JSON Schema of a table, which has other keys if it is a win-loss table."""

from pipeline.components.tables.model.table import Table
from pipeline.components.winloss.model.results import WinLossTable
from pipeline.source.schema import Schema, SchemaDefinitions


def by_type(definitions: SchemaDefinitions) -> Schema:
    is_win_loss = {"anyOf": [{"required": ["type"]}, {"required": ["view"]}]}
    return {
        "if": is_win_loss,
        "then": definitions.of(WinLossTable),
        "else": definitions.keys_of(Table),
    }
