"""python -m tests.codes.write_docs writes docs/messages.md from pipeline/support/codes.py."""

from pathlib import Path

from pipeline.support.codes import TOPICS

PAGE = Path(__file__).resolve().parents[2] / "docs" / "messages.md"
INTRODUCTION = """# Message codes

Every [message](checking.md) has a code, which `--json` and the [Python API](api.md) give.
An error stops the output and a warning does not. "Either" depends on the case, or on the magazine's
[house rules](checking.md#house-rules). `--strict` makes every warning an error, and
[work in hand](drafts.md) is an error on the way to a printer or the archive.

`make messages` writes this page from `pipeline/support/codes.py`."""


def page():
    parts = [INTRODUCTION]
    for topic, codes in TOPICS.items():
        rows = (f"| `{code}` | {kind.title()} | {said} |" for code, (kind, said) in codes.items())
        parts += [f"## {topic}", "\n".join(["| Code | Is | Means |", "|---|---|---|", *rows])]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
