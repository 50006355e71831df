"""Lends an article's `data` to the things in it that show results.

This is apart from the model, which an article whose data is a department's has no need to load.
"""

from pipeline.source import readers
from pipeline.source.model import fold, value_of
from pipeline.source.yaml_tree import Mapping, Scalar, Value

# What `player-ratings` may have beside its file of games, which holds for a chart of them too.
_RULE = ("start", "k", "where", "until", "distinct", "sides", "sheet", "min_games")
LOG_KEYS = ("file", "games", "log", "results", "rows")


def lend_data(front: Value, data: Value) -> None:
    """Give the data to each win-loss table or chart that has none of its own."""
    lent = {"data": data}
    if _word(front, "layout") == "player_ratings":
        lent = {key: value for key in _RULE if (value := value_of(data, key))}
        lent["data"] = next(filter(None, (value_of(data, key) for key in LOG_KEYS)), data)
    listed = filter(None, (value_of(front, key) for key in ("tables", "charts")))
    for group in (item for things in listed for item in readers.items(things)):
        for _, thing in group.pairs if isinstance(group, Mapping) else ():
            is_ours = _word(thing, "type") in ("win_loss", "funnel", "ratings", "elo")
            is_ours |= _word(thing, "view") in ("players", "standings")
            has_own = any(value_of(thing, key) for key in ("data", "rows", "results", "table"))
            if isinstance(thing, Mapping) and is_ours and not has_own:
                lacking = (key for key in lent if key == "data" or not value_of(thing, key))
                thing.pairs += [(Scalar(lent[key].line, key), lent[key]) for key in lacking]


def _word(mapping: Value, key: str) -> str:
    value = value_of(mapping, key)
    return fold(value.text) if isinstance(value, Scalar) else ""
