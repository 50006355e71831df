from pipeline.source.context import Source
from pipeline.source.model import Model
from pipeline.source.yaml_tree import Value


class Side(Model):
    pass


def read_side(value: Value, source: Source) -> Side:
    return Side.read(value, source)
