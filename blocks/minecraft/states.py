"""Minecraft's block states, written `namespace:name[key=value,...]`."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from blocks.values import MAX_TEXT_CHARACTERS
from components.errors import BadInput

AIR_STATE = "minecraft:air"
AIR_NAMES = frozenset({AIR_STATE, "minecraft:cave_air", "minecraft:void_air"})
VOID_STATE = "minecraft:structure_void"
"""Stands for a cell that a build says nothing about."""

_WORD = r"[\w.+-]+"
_PAIR = rf"{_WORD}=[\w.+:/-]+"
_STATE = re.compile(rf"(?:({_WORD}):)?([\w./+-]+)(?:\[((?:{_PAIR}(?:,{_PAIR})*)?)\])?", re.ASCII)


class State(NamedTuple):
    name: str
    """With its namespace."""
    properties: Mapping[str, str]

    @classmethod
    def parse(cls, text: str) -> "State":
        """Read a state, which may leave out `minecraft:`."""
        if len(text) > MAX_TEXT_CHARACTERS:
            raise BadInput(f"a block state has {len(text):,} characters; the limit is {MAX_TEXT_CHARACTERS:,}")
        if not (match := _STATE.fullmatch(text.replace(" ", "") if "[" in text else text)):
            raise BadInput(f"{text[:80]!r} is no Minecraft block; they look like minecraft:oak_log[axis=y]")
        pairs = (pair.partition("=") for pair in (match[3] or "").split(",") if pair)
        return cls(f"{match[1] or 'minecraft'}:{match[2]}", {key: value for key, _, value in sorted(pairs)})

    @property
    def text(self) -> str:
        return f"{self.name}[{self.joined(',')}]" if self.properties else self.name

    def joined(self, separator: str) -> str:
        return separator.join(f"{key}={value}" for key, value in self.properties.items())
