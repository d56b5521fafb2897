"""The pack commands, and the block tags at a place."""

import json
import re
from collections.abc import Iterable
from pathlib import PurePath
from typing import Annotated, Any

from blocks.bundled import bundled_or_file
from blocks.catalogue import Catalogue
from blocks.packs import bundled_packs
from blocks.packs.combining import TABLES, combine, complaint, entries_of, table_of
from blocks.packs.reading import Pack, Table, read_pack
from blocks.values import Choice
from components.declare import Position
from components.errors import BadInput, Refused, unknown
from components.journal import Action, Severity
from components.packs import StoredPack
from components.stations import Station
from systems.building.history import forget_steps
from systems.packs.trial import physics_faults
from systems.packs.usage import harm_done, holdings, steps_harmed
from world import journal
from world.arguments import Word
from world.commands import Argument, Call, command
from world.space import chunk_of
from world.system import Feature
from world.tags import Tag
from world.words import counted
from world.world import World

_STORED = re.compile(r"(.+)@sha256:([0-9a-f]{64})")
_HARMS_SHOWN = 5


class _FileArgument(Argument):
    """The text goes into the world's store, and the log names it by its hash, so a replay needs no file."""

    placeholder = "PACK_OR_FILE"

    def read(self, call: Call, words: list[str]) -> Pack | None:
        if call.player:  # A player is about to be refused, and must not make the server read a file first.
            return None
        word, bundled, store = words[0], bundled_packs(), call.world.store
        if stored := _STORED.fullmatch(word):
            return read_pack(stored[1], store.get(stored[2]).decode(errors="replace"))
        text = bundled_or_file("pack", word, bundled, call.read_text)
        if word.casefold() in bundled:
            pack = read_pack(word.casefold(), text)
        else:
            pack = read_pack(PurePath(word).stem, text, word)
        words[0] = f"{pack.name}@sha256:{store.put(pack.text.encode())}"
        return pack

    def suggest(self, call: Call) -> Iterable[str]:
        return bundled_packs()


class _NameArgument(Argument):
    def read(self, call: Call, words: list[str]) -> str:
        return words[0]

    def suggest(self, call: Call) -> Iterable[str]:
        return (each.name for each in call.world.entities.all(StoredPack))


@command("pack add", admin_only=True, sees_structure=True)
def add_pack(call: Call, pack: Annotated[Pack, _FileArgument()], *, forget_undo: bool = False) -> str:
    """Add a data pack, or replace the one of the same name. The world keeps its text."""
    world = call.world
    old = world.entities.lookup(StoredPack, pack.name)
    packs = [pack if old and each.name == old.name else each for each in world.packs] + [pack] * (old is None)
    combine(tuple(packs[: packs.index(pack) + 1]))
    catalogue = _with_later_packs(packs, pack.name)
    if faults := list(physics_faults(catalogue)):
        raise complaint(pack.source, faults)
    forgotten = _make_way(world, catalogue, forget_undo)
    content = world.store.put(pack.text.encode())
    world.entities.put(StoredPack(old.id if old else world.entities.new_id(), pack.name, content))
    return (
        _announce(call, f"{'Replaced' if old else 'Added'} the pack {pack.name}") + f": {_contents(pack)}.{forgotten}"
    )


@command("pack remove", admin_only=True, sees_structure=True)
def remove_pack(call: Call, name: Annotated[str, _NameArgument()], *, forget_undo: bool = False) -> str:
    """Take a data pack out of the world, unless something there depends on it."""
    world = call.world
    if (old := world.entities.lookup(StoredPack, name)) is None:
        raise unknown("pack", name, (each.name for each in world.packs))
    catalogue = _with_later_packs([each for each in world.packs if each.name != old.name], old.name)
    if faults := list(physics_faults(catalogue)):
        raise Refused("PACK_IN_USE", str(complaint(f"what is left without {old.name}", faults)))
    forgotten = _make_way(world, catalogue, forget_undo)
    world.entities.remove(StoredPack, old.id)
    return _announce(call, f"Removed the pack {old.name}") + f".{forgotten}"


@command("pack list", logged=False)
def list_packs(call: Call) -> str:
    """List the world's data packs, in the order in which they apply."""
    lines = [f"{pack.name}: {_contents(pack)}. {pack.description}".rstrip() for pack in call.world.packs]
    return "\n".join(lines) or f"This world has no packs. The bundled ones are {', '.join(bundled_packs())}."


@command("pack show", logged=False)
def show_entry(call: Call, table: Annotated[str, Choice.of(TABLES)], name: Word = "") -> str:
    """List a table of this world's catalogue, or show one entry as a pack would give it."""
    entries = entries_of(call.world.catalogue, table)
    if not name:
        return ", ".join(entries)
    name = Choice.of(entries).parse(name, TABLES[table].noun) if name not in entries else name
    return "\n".join([f"[{table}.{name}]", *_lines(table_of(entries[name]))])


def _with_later_packs(packs: list[Pack], changed: str) -> Catalogue:
    try:
        return combine(tuple(packs))
    except BadInput as error:
        raise Refused("PACK_IN_USE", f"a later pack needs {changed} as it is: {error}") from None


def _make_way(world: World, catalogue: Catalogue, forget_undo: bool) -> str:
    """Refuse a catalogue that would change what the world holds. Return a sentence about any steps forgotten."""
    harm = harm_done(world.catalogue, catalogue)
    harms: dict[str, str] = {}
    for block, where in holdings(world):
        if cause := harm(block):
            harms.setdefault(cause, f"{cause}, but there is {block} {where}")
    if harms:
        raise Refused("PACK_IN_USE", f"{'; '.join(list(harms.values())[:_HARMS_SHOWN])}. Remove such blocks first")
    steps = list(steps_harmed(world, harm))
    if steps and not forget_undo:
        history, _, block = steps[0]
        raise Refused(
            "PACK_IN_USE",
            f"{harm(block)}, but {history.actor} could bring back {block} with undo or redo. "
            f"Add forget_undo to give up {counted(len(steps), 'such step')}, and any fuel in them",
        )
    forget_steps(world, {step for _, step, _ in steps})
    return f" Forgot {counted(len(steps), 'step')} of undo." * bool(steps)


def _announce(call: Call, change: str) -> str:
    call.world.review_chunks()  # Containments are reviewed with them, and a tag can change what closes one.
    for station in call.world.entities.all(Station):
        journal.record(call.world, station.id, call.actor, Action.ADMIN, Severity.NOTICE, change)
    return change


def _contents(pack: Pack) -> str:
    return ", ".join(counted(len(pack.tables[key]), kind.noun) for key, kind in TABLES.items() if pack.tables.get(key))


def _lines(table: Table, prefix: str = "") -> Iterable[str]:
    for key, value in table.items():
        if key == "properties" and not prefix:
            yield from _lines(value, "properties.")
        else:
            yield f"{prefix}{key} = {_toml(value)}"


def _toml(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_toml(each)}" for key, each in value.items()) + " }"
    return f"[{', '.join(map(_toml, value))}]" if isinstance(value, list) else json.dumps(value, ensure_ascii=False)


def _block_tags(world: World, position: Position) -> str:
    if chunk_of(position) not in world.chunks.loaded:
        return "unloaded"
    return ",".join(world.catalogue.tags_of(world.block(position).name)) or "NONE"


PACKS = Feature(
    commands=[add_pack, remove_pack, list_packs, show_entry],
    tags=[
        Tag("block", "block_tags", "", "The block's tags, between commas; NONE; or unloaded.", _block_tags, steady=True)
    ],
)
