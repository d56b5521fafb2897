"""Whether an edit may touch the cells that it does, and what the stations there learn of it."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from blocks.catalogue import Block
from components.clock import TICKS_PER_SECOND
from components.declare import ChunkKey, Integers, Position
from components.errors import Refused
from components.journal import Action, Severity
from components.stations import Permission, Station, Structure
from systems.building.copies import chunks_under
from world import journal
from world.authority import foreign_claim, is_outsider, require, require_loaded, require_unclaimed
from world.commands import Call
from world.controls import controls_of, require_unlocked
from world.custody import require_unguarded
from world.interference import note_interference
from world.shells import ShellMap, note_rebuilding, shell_map
from world.space import AROUND, SECTION_SIZE, Box, chunk_of, positions_in
from world.stations import mark_stale, places_of, require_shut_down
from world.volume import Mask
from world.words import join_words
from world.world import World

_AROUND = np.array(AROUND)
_ITSELF = np.zeros((1, 3), np.int64)
EDIT_FOLD_TICKS = 10 * TICKS_PER_SECOND


@dataclass(frozen=True)
class Footprint:
    """The cells of an edit, as tables of x, y and z. One that is overwritten is both broken and placed."""

    broken: Integers
    placed: Integers
    wired: Integers
    rod_channels: Integers
    """Those among the broken."""
    chunks: list[ChunkKey]

    @classmethod
    def of_breaking(cls, blocks: Mapping[Position, Block]) -> "Footprint":
        channels = [cell for cell, block in blocks.items() if block.type.part == "rod_channel"]
        broken, nothing, rod_channels = (
            np.array(cells, np.int64).reshape(-1, 3) for cells in ([*blocks], [], channels)
        )
        return cls(broken, nothing, nothing, rod_channels, sorted(set(map(chunk_of, blocks))))


@dataclass(frozen=True)
class Contact:
    """How many of an edit's cells are in a station or next to it."""

    station: Station
    broken: int
    placed: int
    wired: int


def admit_edit(call: Call, footprint: Footprint) -> list[Contact]:
    """Refuse an edit that breaks any rule in any cell, or else list the stations that it touches."""
    contacts = require_rights(call, footprint)
    require_unguarded(call.world, call.player, footprint.broken)
    require_loaded(call.world, footprint.chunks, call.player)
    note_rebuilding(call.world, footprint.broken, footprint.placed)
    return contacts


def require_rights(call: Call, footprint: Footprint) -> list[Contact]:
    """Do the same, but leave it to the caller to see, last of all, that the chunks are loaded."""
    world, contacts = call.world, find_contacts(call, footprint)
    for station in (contact.station for contact in contacts):
        require(world, station, call.player, Permission.BUILD)
        if call.player:
            _require_loose(call, station, footprint)
    try:
        require_unclaimed(world, footprint.chunks, call.player)
    except Refused as refusal:
        raise Refused(refusal.reason, refusal.message, contacts[0].station.id if contacts else None) from None
    return contacts


def find_contacts(call: Call, footprint: Footprint) -> list[Contact]:
    world, contacts = call.world, []
    tables = footprint.broken, footprint.placed, footprint.wired
    spoken_for = [np.zeros(len(cells), np.bool_) for cells in tables]
    for structure in world.entities.all(Structure):
        if not structure.chunks:
            continue
        station, places = world.entities.get(Station, structure.id), places_of(structure)
        near = [_near(cells, places, _AROUND) for cells in tables]
        if shell := shell_map(world, station.id):
            for cells, own, taken in zip(tables, near, spoken_for, strict=True):
                # A shell that two stations share is guarded by the older, or neither team could mend it.
                own |= _guarded(world, station, shell, cells) & ~taken
                taken |= own
        if any(counts := [int(own.sum()) for own in near]):
            contacts.append(Contact(station, *counts))
        elif not set(structure.overgrowth).isdisjoint(footprint.chunks):
            mark_stale(world, station.id, call.actor)
    return contacts


def _require_loose(call: Call, station: Station, footprint: Footprint) -> None:
    """Refuse to break a rod channel that is needed, or a machine with a team-mate's lock on it."""
    world = call.world
    if _near(footprint.rod_channels, places_of(world.entities.get(Structure, station.id)), _ITSELF).any():
        require_shut_down(world, station, "a rod channel can be broken")
    for control in () if is_outsider(station, call.player) else controls_of(world, station.id):
        place = control.mechanism[1]
        if place and call.actor not in control.locks and (footprint.broken == place).all(axis=1).any():
            require_unlocked(world, station, place)


def report_edit(call: Call, contacts: list[Contact]) -> None:
    world, detail = call.world, join_words(call.words)[:200]
    for contact in contacts:
        station = contact.station
        mark_stale(world, station.id, call.actor)
        severity = Severity.WARNING if is_outsider(station, call.player) else Severity.INFO
        counts = {Action.BLOCK_BREAK: contact.broken, Action.BLOCK_PLACE: contact.placed, Action.COMMAND: contact.wired}
        for action, count in counts.items():
            if count and action is Action.COMMAND:
                journal.record(world, station.id, call.actor, action, severity, detail)
            elif count:
                journal.record(
                    world, station.id, call.actor, action, severity, detail, count=count, fold_ticks=EDIT_FOLD_TICKS
                )
        note_interference(world, station, call.player, "changing blocks")


def _guarded(world: World, station: Station, shell: ShellMap, cells: Integers) -> Mask:
    """Say which cells are in a station's shell or next to it, and not on another team's land."""
    guarded = shell.is_by_wall(cells)
    for chunk in chunks_under(shell.box) if guarded.any() else ():
        if foreign_claim(world, chunk, station.team):
            guarded &= (cells[:, ::2] // SECTION_SIZE != chunk).any(axis=1)
    return guarded


def _near(cells: Integers, places: Integers, steps: Integers) -> Mask:
    """Say which cells are within a step of one of the places."""
    box = Box.around(positions_in(np.array([places.min(axis=0), places.max(axis=0)]))).grown(2)
    near = box.grown(-1).holds(cells)
    if not near.any():
        return near

    def keys(table: Integers) -> Integers:
        return np.asarray(np.ravel_multi_index(tuple(np.moveaxis(table - box.low, -1, 0)), box.shape))

    candidates = cells[near]
    # Only the smaller table is multiplied by the steps.
    if len(candidates) < len(places):
        near[near] = np.isin(keys(candidates[:, None] + steps), keys(places)).any(axis=1)
    else:
        near[near] = np.isin(keys(candidates), keys(places[:, None] + steps))
    return near
