"""Keeping a long list short."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

Item = TypeVar("Item")


@dataclass(frozen=True)
class Excerpt(Generic[Item]):
    items: list[Item]
    total: int

    @property
    def left_out(self) -> int:
        return self.total - len(self.items)


def excerpt(items: Sequence[Item], most: int, rank: Callable[[Item], int] = lambda item: 0) -> Excerpt[Item]:
    """Keep the items of lowest rank, and of equals those nearest either end. Their order stays."""
    count = len(items)
    best = sorted(range(count), key=lambda index: (rank(items[index]), min(index, count - 1 - index)))
    return Excerpt([items[index] for index in sorted(best[:most])], count)
