"""How a command writes its files, and says that it did or could not."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pipeline.cli import messages

ELSEWHERE = "Close it if another program has it open, or name another with -o."
IN_PLACE = "Close it if another program has it open, and see that its folder can be written."


@contextmanager
def writing(target: Path, hint: str = ELSEWHERE) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        messages.fail(f"{messages.nearby(target)} cannot be written: {error.strerror}", hint)


def write(target: Path, data: bytes, remark: str = "", hint: str = ELSEWHERE) -> None:
    from pipeline.support.files import write_atomically

    with writing(target, hint):
        write_atomically(target, data)
    messages.say(f"Wrote {messages.nearby(target)}{remark}")
