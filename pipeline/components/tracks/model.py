"""A track: its boxes, and what is printed in each."""

import re
from typing import Annotated

from pipeline.components.counters.model.counter import copies
from pipeline.components.cutouts.model import Size, phrase, size_of
from pipeline.source import readers
from pipeline.source.context import Source, excerpt
from pipeline.source.floats import Float
from pipeline.source.model import BadValueError, Key, ReportedError
from pipeline.source.prose import Node, Prose
from pipeline.source.yaml_tree import Scalar, Sequence, Value
from pipeline.support.diagnostics import did_you_mean

MOST_BOXES = 200
_NUMBER = r"([-+−]?[0-9]{1,6})"
_RUN = re.compile(rf"{_NUMBER} ?(?:-|–|\.\.|to) ?{_NUMBER}(?: by ([1-9][0-9]{{0,5}}))?")


def _key(label: str) -> str:
    return label.strip().casefold().replace("−", "-").removeprefix("+")


def _numbers(typed: str) -> range | None:
    """The numbers of `1-10`, `5 to -5` or `0-100 by 10`; None for other text."""
    if not (run := _RUN.fullmatch(typed.strip())):
        return None
    first, last = int(_key(run[1])), int(_key(run[2]))
    way = 1 if first <= last else -1
    return range(first, last + way, way * int(run[3] or 1))


def _boxes(value: Value, source: Source) -> list[Prose]:
    """A count, a run of numbers, or a list of labels, each of which is printed as it is typed."""
    numbers = None
    if isinstance(value, Scalar):
        typed = readers.word(value, source)
        numbers = _numbers(f"1-{typed}" if typed.isdigit() and typed.strip("0") else typed)
        if not numbers:
            hint = "Write 10, or 0-20, or 0-100 by 10, or a list such as [Spring, Summer]."
            raise BadValueError(f'cannot be "{excerpt(typed)}"', hint)
    listed = value.items if isinstance(value, Sequence) else [value]  # a blank is an empty box
    if len(numbers or listed) > MOST_BOXES:
        hint = "Make one track for the tens and another for the units."
        raise BadValueError(f"may be {MOST_BOXES} at most", hint)
    if not numbers:
        return [phrase(item, source) for item in listed]
    form = "{:+d}" if min(numbers) < 0 else "{:d}"
    labels = (form.format(number).replace("-", "−") if number else "0" for number in numbers)
    line = value.line
    return [Prose(label, source.at(line), [Node("text", line, text=label)]) for label in labels]


def _notes(value: Value, source: Source) -> list[tuple[Scalar, Prose]]:
    return [(key, phrase(item, source)) for key, item in readers.pairs(value, "3: Rain")]


def _colours(value: Value, source: Source) -> list[tuple[Scalar, str]]:
    return [(key, readers.colour(item, source)) for key, item in readers.pairs(value, "3: river")]


def _size(value: Value, source: Source) -> Size:
    return size_of(readers.word(value, source), 14, 216, "5mm to 3in", "0.75in or 20 x 25mm")


class Track(Float):
    title: Annotated[Prose | None, Key(phrase, "name")] = None
    boxes: Annotated[list[Prose], Key(_boxes, "spaces", "labels", "values")] = []
    notes: Annotated[list[tuple[Scalar, Prose]], Key(_notes)] = []
    colours: Annotated[list[tuple[Scalar, str]], Key(_colours, "colors")] = []
    colour: Annotated[str | None, Key(readers.colour, "color")] = None
    size: Annotated[Size, Key(_size)] = (48.0, 48.0)
    columns: Annotated[int | None, Key(readers.whole(1, MOST_BOXES), "across")] = None
    count: Annotated[int, Key(copies, "quantity", "qty", "copies")] = 1
    alt: Annotated[str, Key(readers.text)] = ""

    def boxes_called(self, name: str) -> list[int]:
        """The indexes of the boxes with this label, or else of those within a run such as `3-5`."""
        keys, run = [_key(box.plain) for box in self.boxes], _numbers(name) or ()
        if _key(name) in keys:
            return [n for n, key in enumerate(keys) if key == _key(name)]
        return [n for n, k in enumerate(keys) if re.fullmatch(_NUMBER, k) and int(k) in run]


def read_track(value: Value, source: Source) -> Track:
    track = Track.read(value, source)
    if not track.boxes:
        if not source.report.failed:
            source.error("missing-key", value.line, '"boxes" is needed', 'Add "boxes: 1-10".')
        raise ReportedError
    for name, _ in (*track.notes, *track.colours):
        if not track.boxes_called(name.text):
            labels = [box.plain for box in track.boxes]
            hint = did_you_mean(name.text, labels, f"They run from {labels[0]} to {labels[-1]}.")
            message = f'no box of the track is called "{excerpt(name.text)}"'
            source.error("unknown-name", name.line, message, hint)
    return track
