"""Which units stand where, as a game goes on."""

from collections.abc import Iterable, Iterator


class Position:
    """Stacks of named units by hex. Several units may have one name."""

    def __init__(self, units: Iterable[tuple[str, str]] = ()) -> None:
        self._stacks: dict[str, list[str]] = {}
        for name, at in units:
            self.put(name, at)

    def __iter__(self) -> Iterator[tuple[str, str]]:
        """Each unit with its hex."""
        return ((name, at) for at, stack in self._stacks.items() for name in stack)

    def hexes_of(self, name: str) -> list[str]:
        return [at for at, stack in self._stacks.items() if name in stack]

    def count(self, name: str, at: str) -> int:
        return self._stacks.get(at, []).count(name)

    def put(self, name: str, at: str, count: int = 1) -> None:
        self._stacks.setdefault(at, []).extend([name] * count)

    def take(self, name: str, at: str, count: int = 1) -> None:
        """As many of them as are there."""
        for _ in range(min(count, self.count(name, at))):
            self._stacks[at].remove(name)
