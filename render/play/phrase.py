"""A word of the console in WorldEdit's manner: arguments in order, and flags of one letter."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from components.errors import BadInput
from render.play.tool import Word

_FLAGS = re.compile(r"-[A-Za-z]+")


def plain(arguments: Iterable[str]) -> list[str]:
    """Leave out the flags."""
    return [argument for argument in arguments if not _FLAGS.fullmatch(argument)]


@dataclass(frozen=True)
class Phrase(Word):
    """Where the world has the same verb, its command takes more arguments than `counts` allows."""

    flags: Mapping[str, str] = field(default_factory=dict)
    """For each letter, the keyword that it sets."""
    offers: Sequence[Callable[[], Iterable[str]]] = ()
    """What Tab suggests for each argument."""
    edit: Callable[..., Sequence[object]] | None = None
    """Given the same arguments as `act`, it returns the world's command that `act` would give."""

    def read(self, arguments: Sequence[str]) -> tuple[list[str], dict[str, bool]]:
        letters = "".join(argument[1:] for argument in arguments if _FLAGS.fullmatch(argument)).casefold()
        if len(plain(arguments)) not in self.counts or not self.flags.keys() >= set(letters):
            raise BadInput(f"usage: {self.usage}")
        return plain(arguments), {self.flags[letter]: True for letter in letters}

    def offered(self, arguments: Sequence[str], unfinished: str) -> Iterable[str]:
        if unfinished.startswith("-"):
            return (f"-{letter}" for letter in self.flags)
        index = len(plain(arguments))
        return self.offers[index]() if index < len(self.offers) else ()
