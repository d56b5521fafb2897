"""Loading, stopping and looking at a computer's script."""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import PurePath
from typing import Annotated, NamedTuple, get_args

from blocks.bundled import bundled_or_file
from blocks.scripts import bundled_scripts
from blocks.values import Flag, Number, Value, Whole
from components.clock import TICK_S, TICKS_PER_SECOND
from components.computers import Program
from components.declare import Position
from components.errors import BadInput, Refused
from components.journal import Action, Severity
from components.places import Machine
from components.players import Player
from components.stations import Permission, Station, Structure
from systems.computers.lua import Interpreter, pack_memory, require_memory
from systems.handling.rules import require_reach
from systems.physics.places import squared_distance_m2
from world import journal
from world.alarms import clear_alarm
from world.arguments import AnyStation, Place, Ticks
from world.authority import require, require_loaded
from world.cards import card_in, eject_foreign_card
from world.commands import Argument, Call, command
from world.settings import Setting
from world.space import chunk_of, spell
from world.stations import station_at
from world.world import World

MAX_SCRIPT_BYTES = 32 * 1024
MAX_PERIOD_TICKS = 3600 * TICKS_PER_SECOND
MAX_SCRIPTS = Setting(
    "limits.max_scripts_per_team", Whole(0, 256), 16, "The scripts that a team runs. The admin's do not count."
)
RANGE = Setting(
    "computer.range_m", Number(0, 4096, "m"), 128.0, "How far from a station's controller a computer reaches it."
)
_STORED = re.compile(r"([\w.-]+)@sha256:([0-9a-f]{64})")


class Script(NamedTuple):
    name: str
    source: str
    """The content hash of its text."""


class _ScriptArgument(Argument):
    """The text goes into the world's store, and the log names it by its hash, so a replay needs no file."""

    placeholder = "EXAMPLE_OR_FILE"

    def read(self, call: Call, words: list[str]) -> Script:
        name, bundled = words[0], bundled_scripts()
        if stored := _STORED.fullmatch(name):
            call.world.store.get(stored[2])
            return Script(stored[1], stored[2])
        text = bundled_or_file("example", name, bundled, call.read_text)
        if len(source := text.encode()) > MAX_SCRIPT_BYTES:
            raise BadInput(f"{name} has {len(source):,} bytes; the limit is {MAX_SCRIPT_BYTES:,}")
        short_name = re.sub(r"[^\w.-]", "_", PurePath(name).name)[:40]
        if complaint := Interpreter().complaint(short_name, source):
            raise BadInput(complaint)
        script = Script(short_name, call.world.store.put(source))
        words[0] = f"{script.name}@sha256:{script.source}"
        return script

    def suggest(self, call: Call) -> Iterable[str]:
        return bundled_scripts()


def program_at(world: World, position: Position) -> Program | None:
    return world.entities.find(Program, world.entities.id_of(Machine, position) or 0)


def require_program(world: World, position: Position) -> Program:
    if (program := program_at(world, position)) is None:
        raise Refused("NO_SCRIPT", f"no script runs at {spell(position)}")
    return program


def is_in_range(world: World, station_id: int, position: Position) -> bool:
    controller = world.entities.get(Structure, station_id).controller
    return squared_distance_m2(position, controller) <= world.settings.number(RANGE) ** 2


@command("script load", sees_structure=True)
def load_script(
    call: Call,
    position: Place,
    script: Annotated[Script, _ScriptArgument()],
    *,
    station: Annotated[Station | None, get_args(AnyStation)[1]] = None,
    period: Ticks = TICKS_PER_SECOND,
    **memory: str,
) -> str:
    """Have a computer run a Lua script once in each period. Any other key=value starts in its memory."""
    world, entities = call.world, call.world.entities
    if (block := world.block(position)).type.part != "computer":
        raise BadInput(f"{spell(position)} holds {block.name}, which runs no script")
    if not 0 < period <= MAX_PERIOD_TICKS:
        raise BadInput("a period is from a tick to an hour")
    host = _admit(call, position)
    if (station := station or host) is None:
        raise BadInput("that computer is part of no station; name the one that it is to read with station=")
    if not is_in_range(world, station.id, position):
        raise Refused("OUT_OF_RANGE", f"{station.name} is more than {world.settings.number(RANGE):g} m away")
    machine_id = world.entity_at(position)
    _require_allowance(call, machine_id)
    require_loaded(world, [chunk_of(position)], call.player)
    eject_foreign_card(world, position, call.actor)
    require_memory(packed := pack_memory({key: _typed(text) for key, text in memory.items()}))
    start = world.store.put(packed)
    entities.put(Program(machine_id, script.name, script.source, call.actor, station.id, period, start))
    if host:
        clear_alarm(world, host.id, "SCRIPT_HALTED")
        journal.record(
            world, host.id, call.actor, Action.SCRIPT, Severity.NOTICE, f"{script.name} at {spell(position)}"
        )
    return f"The computer at {spell(position)} runs {script.name} for {station.name}, every {period * TICK_S:g} s."


@command("script stop", sees_structure=True)
def stop_script(call: Call, position: Place) -> str:
    """Take the script out of a computer, with its memory."""
    world, program = call.world, require_program(call.world, position)
    if host := _admit(call, position):
        clear_alarm(world, host.id, "SCRIPT_HALTED")
        detail = f"stopped {program.name} at {spell(position)}"
        journal.record(world, host.id, call.actor, Action.SCRIPT, Severity.NOTICE, detail)
    world.entities.remove(Program, program.id)
    return f"The computer at {spell(position)} is idle."


@command("script status", logged=False)
def script_status(call: Call, position: Place) -> str:
    """Show what a computer runs, on whose card, and what it last printed or was refused."""
    world, program = call.world, require_program(call.world, position)
    card, station = card_in(world, position), world.entities.get(Station, program.station_id)
    lines = [f"{program.name} of {program.programmer}, for {station.name}, every {program.period_ticks * TICK_S:g} s"]
    lines.append(f"Card: {card.issue[1] if card else 'none'}")
    details = {"Printed": program.printed, "Refused": program.refusal, "Halted": program.error}
    return "\n".join([*lines, *(f"{label}: {text}" for label, text in details.items() if text)])


def _admit(call: Call, position: Position) -> Station | None:
    if host := station_at(call.world, position):
        require(call.world, host, call.player, Permission.SET_UP)
    else:
        require_reach(call, position)
    return host


def _require_allowance(call: Call, machine_id: int) -> None:
    entities, limit = call.world.entities, call.world.settings.whole(MAX_SCRIPTS)
    others = (entities.lookup(Player, each.programmer) for each in entities.all(Program) if each.id != machine_id)
    if call.player and sum(each is not None and each.team == call.team for each in others) >= limit:
        raise Refused("SCRIPT_LIMIT", f"{call.team} runs {limit} scripts, the most that a team may")


def _typed(text: str) -> Value:
    for kind in (Number(-1e300, 1e300), Flag()):
        with suppress(BadInput):
            return kind.parse(text, "a value")
    return text
