from pipeline.source.context import Source
from pipeline.source.model import Model
from pipeline.source.yaml_tree import Value


class HexMap(Model):
    pass


def read_hexmap(value: Value, source: Source) -> HexMap:
    return HexMap.read(value, source)
