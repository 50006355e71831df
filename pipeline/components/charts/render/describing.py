"""The words that stand for a chart where it cannot be seen."""

from pipeline.components.charts.model import Dataset
from pipeline.components.charts.render.numerals import spell

MOST_LISTED = 30


def listed(parts: list[str]) -> str:
    """Empty if they are too many to listen to."""
    return "; ".join(parts) + "." if len(parts) <= MOST_LISTED else ""


def extremes(data: Dataset) -> str:
    said = []
    for index, name in enumerate(data.names):
        known = [(number, e.label.plain) for e in data.entries if (number := e.numbers[index])]
        if known:
            low, high = (
                spell(number) + (f" ({label})" if label else "")
                for number, label in (min(known), max(known))
            )
            said.append(f"{name.plain or 'Values'} from {low} to {high}")
    return f"{len(data.entries)} rows. {'; '.join(said)}."
