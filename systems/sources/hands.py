"""Naming an item that a player holds, and taking one into their hands."""

from collections.abc import Iterable
from typing import Annotated, get_args

from blocks.values import Whole
from components.errors import BadInput, Refused
from components.places import Stowed
from components.players import Player
from components.sources import Cask, Drum
from systems.handling.transport import (
    note_move,
    require_cask,
)
from systems.sources.registry import ItemId
from world.commands import Argument, Call
from world.items import (
    held_by,
    inventory_of,
    load_of,
    packed_in,
    relocate,
)
from world.settings import Setting
from world.world import World

MAX_DRUMS = Setting("transport.max_carried_drums", Whole(1, 64), 4, "The drums that a player or a cask holds.")
_KINDS: dict[str, type[Cask | Stowed | Drum]] = {"cask": Cask, "fuel": Stowed, "drum": Drum}


class _ItemArgument(Argument):
    placeholder = "cask|fuel|drum|ID"

    def read(self, call: Call, words: list[str]) -> str | int:
        if words[0].casefold() in _KINDS:
            return words[0].casefold()
        if not words[0][:1].isdigit():
            raise BadInput(f"an item is cask, fuel, drum or an id, not {words[0][:40]!r}")
        return int(get_args(ItemId)[1].parse(words[0], "an item's id"))

    def suggest(self, call: Call) -> Iterable[str]:
        return _KINDS


AnyItem = Annotated[str | int, _ItemArgument()]


def chosen(world: World, ids: list[int], item: str | int | None) -> int | None:
    if isinstance(item, str):
        return next((each for each in ids if world.entities.find(_KINDS[item], each)), None)
    return next((each for each in ids if item in (None, each)), None)


def held(call: Call, item: str | int) -> int:
    if (item_id := chosen(call.world, inventory_of(call.world, call.actor), item)) is None:
        raise Refused("HANDS_EMPTY", f"{call.actor} holds no {item if isinstance(item, str) else f'item {item}'}")
    return item_id


def pick_up(call: Call, player: Player, item_id: int) -> None:
    world = call.world
    after = [*held_by(world, player.id), item_id, *packed_in(world, item_id)]
    for word, most in (("cask", 1), ("fuel", 1), ("drum", world.settings.whole(MAX_DRUMS))):
        if sum(world.entities.find(_KINDS[word], each) is not None for each in after) > most:
            raise Refused("HANDS_FULL", f"{player.name} has no room for more {word} items than {most}")
    for each in relocate(world, item_id, player.id, player.position):
        require_cask(call, each)
    note_moves(call, load_of(world, player))


def note_moves(call: Call, item_ids: list[int]) -> None:
    for item_id in item_ids:
        note_move(call.world, item_id, call.actor)
