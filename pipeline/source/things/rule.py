from pipeline.source.context import Source
from pipeline.source.model import Model
from pipeline.source.yaml_tree import Value


class Rule(Model):
    pass


def read_rule(value: Value, source: Source) -> Rule:
    return Rule.read(value, source)
