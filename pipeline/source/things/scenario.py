from pipeline.source.context import Source
from pipeline.source.model import Model
from pipeline.source.yaml_tree import Value


class Scenario(Model):
    pass


def read_scenario(value: Value, source: Source) -> Scenario:
    return Scenario.read(value, source)
