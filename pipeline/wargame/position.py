"""Which units stand where, as a game goes on."""

from collections.abc import Iterator
from typing import Generic, TypeVar

from pipeline.wargame.hexes import Hex

Piece = TypeVar("Piece")


class Position(Generic[Piece]):
    """Stacks of pieces by hex. Several pieces may have one name."""

    def __init__(self) -> None:
        self._stacks: dict[Hex, list[tuple[str, Piece]]] = {}

    def __iter__(self) -> Iterator[tuple[Hex, Piece]]:
        return ((at, piece) for at, stack in self._stacks.items() for _, piece in stack)

    def hexes_of(self, name: str) -> list[Hex]:
        return [at for at in self._stacks if self.count(name, at)]

    def count(self, name: str, at: Hex) -> int:
        return sum(name == own for own, _ in self._stacks.get(at, ()))

    def put(self, name: str, at: Hex, piece: Piece) -> None:
        self._stacks.setdefault(at, []).append((name, piece))

    def take(self, name: str, at: Hex, count: int = 1) -> list[Piece]:
        """Remove and return up to `count` pieces of this name, the earliest first."""
        taken: list[Piece] = []
        left = []
        for own, piece in self._stacks.get(at, ()):
            if own == name and len(taken) < count:
                taken.append(piece)
            else:
                left.append((own, piece))
        self._stacks[at] = left
        return taken
