"""Running computers' scripts between ticks. They only read the world, and act through commands like any player."""

import itertools
from collections.abc import Callable
from functools import cache, cached_property
from typing import Any

from blocks.values import Value
from components.clock import NEVER, TICK_S
from components.computers import Program
from components.declare import Position
from components.errors import BadInput, Refused
from components.journal import Action, Entry
from components.places import Failed, Machine
from components.stations import Station
from systems.computers.lua import Interpreter, Step
from systems.computers.programs import is_in_range
from systems.readings import resolve
from world import journal
from world.cards import card_holder
from world.chance import Purpose, uniform
from world.log import SCRIPT_VERB
from world.memo import memo
from world.space import chunk_of, spell
from world.stations import station_at
from world.words import join_words
from world.world import World

READABLE = ("core.", "rods", "trip.", "electric.", "turbine.", "nominal_", "rated_power", "formed", "state", "panel")
"""What the tags of the instruments begin with."""
MAX_READS = 64
MAX_EVENTS = 32
_PUBLIC = (Action.TRIP, Action.TRIP_RESET, Action.SAFETY_INJECTION, Action.STEPBACK)
"""The events that show on the instruments. The rest of the journal is for a computer with a card."""


@memo(Program, size=1)
def _periods(world: World) -> set[int]:
    return {program.period_ticks for program in world.entities.all(Program) if not program.error}


class Scripts:
    def __init__(self, world: World) -> None:
        self._world = world

    def ticks_to_next(self, tick: int) -> int:
        """Each script runs after every tick that is a multiple of its period."""
        if not self._world.entities.checksum(Program):
            return NEVER
        return min((period - tick % period for period in _periods(self._world)), default=NEVER)

    def run(self, give: Callable[[str], Refused | None]) -> None:
        """Run those that are due. `give` applies and logs a command, and returns its refusal."""
        world = self._world
        for program_id in [each.id for each in world.entities.all(Program) if world.tick % each.period_ticks == 0]:
            program = world.entities.find(Program, program_id)
            if program and self._can_run(program, place := world.entities.get(Machine, program_id).position):
                self._carry_out(program, place, self._step(program, place), give)

    @cached_property
    def _interpreter(self) -> Interpreter:
        return Interpreter()

    def _can_run(self, program: Program, place: Position) -> bool:
        world = self._world
        if program.error or program.station_id not in world.plants.running or world.entities.find(Failed, program.id):
            return False
        if host := station_at(world, place):
            is_on = host.id in world.plants.running and world.plants.find(host.id)[1].electric.instruments_powered
        else:
            is_on = chunk_of(place) in world.chunks.loaded
        return bool(is_on) and is_in_range(world, program.station_id, place)

    def _step(self, program: Program, place: Position) -> Step:
        world, reads, draws = self._world, itertools.count(), itertools.count()
        station = world.entities.get(Station, program.station_id)

        @cache
        def read(name: str) -> Value | None:
            return _read(world, station, name) if next(reads) < MAX_READS else None

        def draw() -> float:
            return float(uniform(world.seed, program.id, (world.tick << 16) + next(draws), Purpose.LUA_RANDOM.value))

        given = {
            "time": world.tick * TICK_S,
            "period": program.period_ticks * TICK_S,
            "refused": program.refusal or None,
            "events": _events(world, station, program, card_holder(world, station, place) is not None),
        }
        source, memory = world.store.get(program.source), world.store.get(program.memory)
        return self._interpreter.step(program.name, source, memory, given, read, draw)

    def _carry_out(self, program: Program, place: Position, step: Step, give: Callable[[str], Refused | None]) -> None:
        world, at, error, refusals = self._world, spell(place).split(), step.error, []
        for verb, *words in step.orders:
            try:
                if refusal := give(join_words([SCRIPT_VERB, verb, *at, *_with_place(world, program, verb, words)])):
                    refusals.append(refusal.reason)
            except BadInput as bad:
                error = f"{verb}: {str(bad).partition('; usage')[0]}"[:200]
                break
        if error:
            give(join_words([SCRIPT_VERB, "halt", *at, error]))
            return
        printed = program.printed if step.printed is None else step.printed
        kept = [world.store.put(step.memory), next(iter(refusals), ""), printed]
        if kept != [program.memory, program.refusal, program.printed]:
            give(join_words([SCRIPT_VERB, "keep", *at, *kept]))


def _read(world: World, station: Station, name: str) -> Value | None:
    key, at, place = name.casefold().partition("@")
    try:
        if at and key in ("output", "vibration", "reading", "insertion"):
            tag, position = resolve(world, f"{key}@{place if ',' in place else f'{station.name}/{place}'}")
            return tag.read(world, position) if station_at(world, position) == station else None
        if not at and key.startswith(READABLE):
            tag, subject = resolve(world, f"{station.name}.{key}")
            return tag.read(world, subject) if subject == station else None
    except BadInput:  # There is no such tag, or no sensor for it.
        pass
    return None


def _with_place(world: World, program: Program, verb: str, words: list[str]) -> list[str]:
    """A script names a place as "X,Y,Z", or by its marker without the station's name."""
    if verb != "set" or not words:
        return words
    station = world.entities.get(Station, program.station_id)
    return [*(words[0].split(",") if "," in words[0] else [f"{station.name}/{words[0]}"]), *words[1:]]


def _events(world: World, station: Station, program: Program, has_card: bool) -> list[dict[str, Any]]:
    """List the entries from the tick of the last step up to this one, which may yet get more."""

    def is_recent(entry: Entry) -> bool:
        return entry.tick >= world.tick - program.period_ticks

    recent = itertools.takewhile(is_recent, journal.newest_first(world, station.id))
    entries = [each for each in recent if each.tick < world.tick and (has_card or each.action in _PUBLIC)]
    return [
        {"action": each.action.value, "time": each.tick * TICK_S}
        | ({"actor": each.actor, "detail": each.detail[:200]} if has_card else {})
        for each in reversed(entries[:MAX_EVENTS])
    ]
