"""The catalogue of blocks, and the `name[key=value,...]` form in which a block is written."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib import resources
from typing import Any

from blocks.block_types import WEAK_SHELL, BlockTag, BlockType, ShellMaterial
from blocks.materials import MaterialLibrary, load_materials
from blocks.minecraft.turning import turned_state
from blocks.values import Choice, Flag, Kind, Number, Text, Value, Whole, show
from components.declare import Position
from components.errors import BadInput, unknown

DIRECTIONS: dict[str, Position] = {
    "east": (1, 0, 0),
    "south": (0, 0, 1),
    "west": (-1, 0, 0),
    "north": (0, 0, -1),
    "up": (0, 1, 0),
    "down": (0, -1, 0),
}
"""The first four run clockwise, seen from above."""

_FILES = (
    "blocks",
    "plumbing",
    "machines",
    "instruments",
    "containment",
    "control_room",
    "computers",
    "mischief",
    "sources",
)
_BLOCK = re.compile(r"([^\[\]]*)(?:\[([^\[\]]*)\])?")


@dataclass(frozen=True)
class Block:
    """A kind of block with its properties. `text` is its one canonical spelling, which leaves out defaults.

    Packs can give one text different meanings in two worlds, so equal blocks have equal types too.
    """

    text: str
    name: str = field(compare=False)
    type: BlockType = field(hash=False, repr=False)
    values: Mapping[str, Value] = field(compare=False, repr=False)
    """Every property that has a value, defaults included."""

    def number(self, key: str) -> float:
        return float(self.values[key])

    @property
    def material(self) -> str | None:
        """The material's name, unless there is none or it depends on a property that was left open."""
        try:
            return self.type.material and self.type.material.format_map(self.values)
        except KeyError:
            return None


class Catalogue:
    """Never changes. A world whose packs change gets another."""

    def __init__(self, types: Mapping[str, BlockType], library: MaterialLibrary, tags: Mapping[str, BlockTag]) -> None:
        self.types = types
        self.library = library
        self.tags = tags
        self._members = {name: frozenset(tag.blocks) for name, tag in tags.items()}
        self._blocks: dict[str, Block] = {}

    def tagged(self, tag: str) -> frozenset[str]:
        """Return the names of the blocks that have a tag."""
        if tag not in self._members:
            raise unknown("block tag", tag, self._members)
        return self._members[tag]

    def tags_of(self, name: str) -> list[str]:
        return sorted(tag for tag, members in self._members.items() if name in members)

    def parse(self, text: str) -> Block:
        """Read `name` or `name[key=value,...]`."""
        if known := self._blocks.get(text):
            return known
        if not (match := _BLOCK.fullmatch(text)):
            raise BadInput(f"{text[:80]!r} is no block; write name or name[key=value,...]")
        name = match[1].strip().casefold()
        if name not in self.types:
            raise unknown("block", match[1], self.types)
        given: dict[str, Value] = {}
        for pair in filter(str.strip, (match[2] or "").split(",")):
            key, equals, value = (piece.strip() for piece in pair.partition("="))
            if not equals:
                raise BadInput(f"{pair.strip()!r} in {text!r} needs the form key=value")
            if key.casefold() in given:
                raise BadInput(f"{key} is given twice in {text!r}")
            given[key.casefold()] = self.kind_of(name, key.casefold()).parse(value, key)
        return self._make(name, given)

    def changed(self, block: Block, key: str, text: str) -> Block:
        """Return a block with one property given a new value."""
        return self._make(block.name, {**block.values, key: self.kind_of(block.name, key).parse(text, key)})

    def turned(self, block: Block, quarter_turns: int) -> Block:
        """Return a block turned clockwise, seen from above."""
        if block.type.is_placeholder:
            return self.changed(block, "state", turned_state(str(block.values["state"]), quarter_turns))
        compass = list(DIRECTIONS)[:4]
        if (facing := block.values.get("facing")) not in compass:
            return block
        return self.changed(block, "facing", compass[(compass.index(str(facing)) + quarter_turns) % 4])

    def is_water(self, block: Block) -> bool:
        """Say whether a block is a tank of still liquid."""
        return block.type.part == "moderator" and self.library.materials[str(block.material)].phase == "liquid"

    def shell_of(self, block: Block) -> ShellMaterial | None:
        """Return what a block gives to a containment, or None if it lets the air by."""
        is_weak = block.type.solid and block.name in self._members["containment_material_weak"]
        return block.type.shell or (WEAK_SHELL if is_weak else None)

    def kind_of(self, name: str, key: str) -> Kind:
        """Return the kind of value that a block's property takes."""
        properties = self.types[name].properties
        if not properties:
            raise BadInput(f"{name} has no properties")
        if key not in properties:
            raise unknown(f"{name} property", key, properties)
        declared = properties[key]
        if declared.choices == "directions":
            return Choice.of(DIRECTIONS)
        if declared.choices is not None:
            choices = declared.choices
            return Choice.of(getattr(self.library, choices) if isinstance(choices, str) else choices)
        if declared.range is not None:
            return (Whole if declared.whole else Number)(*declared.range, declared.unit)
        return Text() if declared.text else Flag()

    def _make(self, name: str, given: Mapping[str, Value]) -> Block:
        block_type = self.types[name]
        defaults = {key: each.default for key, each in block_type.properties.items() if each.default is not None}
        chosen = ",".join(f"{key}={show(value)}" for key, value in sorted(given.items()) if value != defaults.get(key))
        block = Block(f"{name}[{chosen}]" if chosen else name, name, block_type, {**defaults, **given})
        if block_type.part == "fuel" and block.material:
            own = self.library.lattices[str(block.values["lattice"])].moderator
            if own is None or self.library.materials[own].phase != "solid":
                raise BadInput(f"the {block.values['lattice']} lattice has no graphite, so it takes no grade")
        return self._blocks.setdefault(block.text, block)


@cache
def load_catalogue() -> Catalogue:
    """Return the bundled catalogue. A world's own, with its packs, is `World.catalogue`."""
    types = {name: BlockType(**table) for file in _FILES for name, table in _read(file).items()}
    return Catalogue(types, load_materials(), {name: BlockTag(**table) for name, table in _read("tags").items()})


def _read(file: str) -> dict[str, Any]:
    return tomllib.loads(resources.files("blocks").joinpath(f"data/{file}.toml").read_text(encoding="utf-8"))
