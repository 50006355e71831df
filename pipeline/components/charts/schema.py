"""The JSON Schema of a chart, whose keys depend on its `type`."""

from pipeline.components.charts.model import MODELS, Chart
from pipeline.source.model import fold
from pipeline.source.schema import Schema, SchemaDefinitions, choice, describe, has_any, spelt


def by_type(definitions: SchemaDefinitions) -> Schema:
    kinds = choice(MODELS, map(fold, MODELS))
    cases = []
    for family in dict.fromkeys(MODELS.values()):
        words = (fold(kind) for kind in MODELS if MODELS[kind] is family)
        named = {"pattern": spelt(words)}
        cases += [
            {"if": {"required": [key], "properties": {key: named}}, "then": definitions.of(family)}
            for key in ("type", "kind")
        ]
    typed = {"type": {"description": describe(Chart, "type")} | kinds}
    return {"type": "object", "properties": typed, "allOf": [has_any(Chart, "type"), *cases]}
