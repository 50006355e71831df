from pipeline.source.context import Source
from pipeline.source.model import Model
from pipeline.source.yaml_tree import Value


class Sheet(Model):
    pass


def read_sheet(value: Value, source: Source) -> Sheet:
    return Sheet.read(value, source)
