"""python -m tests.codes.write_docs writes docs/messages.md from pipeline/support/codes.py."""

from itertools import groupby
from pathlib import Path

from pipeline.support.codes import TOPICS

PAGE = Path(__file__).resolve().parents[2] / "docs" / "messages.md"
INTRODUCTION = """# Message codes

A [message](checking.md) says what is wrong and what to do. For programs it also has a code, which
`--json` and the [Python API](api.md) give. "Either" is an error or a warning, depending on the case
or on the magazine's [house rules](checking.md#house-rules).

`make messages` writes this page from `pipeline/support/codes.py`."""


def page():
    parts = [INTRODUCTION]
    for topic, codes in TOPICS.items():
        rows = (
            f"| `{'`, `'.join(alike)}` | {kind.title()} | {said} |"
            for (kind, said), alike in groupby(codes, codes.get)
        )
        parts += [f"## {topic}", "\n".join(["| Code | Is | Means |", "|---|---|---|", *rows])]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
