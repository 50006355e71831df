"""Lends an article's `data` to the things in it that show results.

This is apart from the model, which an article whose data is a department's has no need to load.
"""

from pipeline.source import readers
from pipeline.source.model import fold, value_of
from pipeline.source.yaml_tree import Mapping, Scalar, Value


def lend_data(front: Value, data: Value) -> None:
    """Give the data to each win-loss table or chart that has none of its own."""
    listed = filter(None, (value_of(front, key) for key in ("tables", "charts")))
    for group in (item for things in listed for item in readers.items(things)):
        for _, thing in group.pairs if isinstance(group, Mapping) else ():
            kind = value_of(thing, "type")
            is_ours = isinstance(kind, Scalar) and fold(kind.text) in ("win_loss", "funnel")
            has_own = any(value_of(thing, key) for key in ("data", "rows", "results", "table"))
            if isinstance(thing, Mapping) and is_ours and not has_own:
                thing.pairs.append((Scalar(data.line, "data"), data))
