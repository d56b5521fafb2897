"""The commands that a world has been given, as its log has them."""

from dataclasses import dataclass
from functools import cached_property

from components.players import ADMIN
from world.words import split_words

SCRIPT_VERB = "computer"
"""What a script does is logged under this verb. A replay applies those lines, and runs no Lua."""


@dataclass(frozen=True)
class Given:
    number: int
    """The first is 1."""
    tick: int
    line: str
    refusal: str | None

    @property
    def actor(self) -> str:
        return self._all_words[1] if self.line.startswith("as ") else ADMIN

    @property
    def words(self) -> list[str]:
        """The verb and its arguments."""
        return (self._all_words[2:] if self.line.startswith("as ") else self._all_words) or [""]

    @property
    def is_script_order(self) -> bool:
        return self.line.startswith(f"{SCRIPT_VERB} ")

    @cached_property
    def _all_words(self) -> list[str]:
        # A log may have a million lines, and few of them quote anything.
        return split_words(self.line) if "'" in self.line else self.line.split(" ")
