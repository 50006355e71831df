from pipeline.source.context import Source
from pipeline.source.model import Model
from pipeline.source.yaml_tree import Value


class Replay(Model):
    pass


def read_replay(value: Value, source: Source) -> Replay:
    return Replay.read(value, source)
