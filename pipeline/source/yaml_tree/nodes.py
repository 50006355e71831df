"""The three shapes of YAML.

`typed` holds a collection's own characters where it may be prose that only looks like one,
such as `[8.3]` or `- Special: the Russian front`. The model knows which was wanted.
"""

from dataclasses import dataclass, field


@dataclass(slots=True)
class Scalar:
    line: int
    text: str  # keeps the line ends of the source, so that prose knows its lines
    comment: str = ""  # a comment so close behind the text that it may be part of it
    broken: bool = False  # stands for a value whose error has been reported
    tight: bool = False  # follows a comma with no space, as the 200 of [Armor, 1,200] does


@dataclass(slots=True)
class Sequence:
    line: int
    items: list["Value"] = field(default_factory=list)
    typed: str = ""


@dataclass(slots=True)
class Mapping:
    line: int
    pairs: list[tuple[Scalar, "Value"]] = field(default_factory=list)
    typed: str = ""


Value = Scalar | Sequence | Mapping
