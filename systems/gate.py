"""The one way into a world: a command is read, checked, applied whole or not at all, and journalled."""

from typing import Any, NamedTuple

from components.errors import BadInput, Refused
from components.journal import Severity
from components.players import ADMIN
from components.stations import Stale, Station
from systems.console import COMMANDS
from systems.structure.rebuild import rebuild_stale
from world import journal
from world.arguments import find_player
from world.authority import require
from world.commands import Call, Command, Files, find_command
from world.exposure import review_doses
from world.refusals import enter_refusal
from world.words import join_words, split_words
from world.world import World


class Outcome(NamedTuple):
    message: str
    logged: str | None
    """The line that repeats the command without any file, or None if it leaves no trace in the world."""
    refusal: Refused | None = None


def apply(world: World, line: str, files: Files | None, *, only_reading: bool = False) -> Outcome:
    """Apply one line. `BadInput` leaves the world as it was, and a refusal changes only the journal."""
    if not isinstance(line, str):
        raise BadInput(f"a command is a string, not {repr(line)[:40]}")
    if not (words := split_words(line.strip().lstrip("/"))):
        return Outcome("", None)
    call = _read_speaker(world, words, files)
    command = find_command(COMMANDS, call.words)
    if only_reading and command.logged:
        raise BadInput(f"{command.verb} would change the world, and this is a recording; take it over first")
    arguments = command.parse(call)
    speaker = ["as", call.player.name] if call.player else []
    logged = join_words([*speaker, *call.words]) if command.logged else None
    try:
        with world.transaction():
            return Outcome(_perform(call, command, arguments), logged)
    except Refused as refusal:
        if command.logged:
            enter_refusal(call, refusal)
        return Outcome(str(refusal), logged, refusal)
    finally:
        world.instrument = None


def _read_speaker(world: World, words: list[str], files: Files | None) -> Call:
    if words[0].casefold() != "as":
        return Call(world, None, files, words)
    if len(words) < 3:
        raise BadInput("write 'as PLAYER' and then a command")
    return Call(world, None if words[1].casefold() == ADMIN else find_player(world, words[1]), files, words[2:])


def _perform(call: Call, command: Command, arguments: dict[str, Any]) -> str:
    world, player = call.world, call.player
    station = next((value for value in arguments.values() if isinstance(value, Station)), None)
    if player and not player.online:
        raise Refused("OFFLINE", f"{player.name} is offline")
    if player and command.admin_only:
        raise Refused("ADMIN_ONLY", f"only the admin may {command.verb}", station.id if station else None)
    if station and command.needs:
        require(world, station, player, command.needs)
    # One builder's burst of edits is assembled once. Anything else must meet the stations as they now stand.
    must_see = station is not None or command.sees_structure
    if command.logged and any(must_see or stale.actor != call.actor for stale in world.entities.all(Stale)):
        rebuild_stale(world)
    message = command.handler(call, **arguments)
    if command.logged:
        review_doses(world)
    if station and command.action:
        journal.record(world, station.id, call.actor, command.action, Severity.NOTICE, join_words(call.words))
    return message
