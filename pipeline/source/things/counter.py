from pipeline.source.context import Source
from pipeline.source.model import Model
from pipeline.source.yaml_tree import Value


class Counter(Model):
    pass


def read_counter(value: Value, source: Source) -> Counter:
    return Counter.read(value, source)
