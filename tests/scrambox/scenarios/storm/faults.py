"""Faults to plant in the simulation, each with a script that runs into it."""

import itertools
import math
from contextlib import nullcontext
from dataclasses import replace
from types import SimpleNamespace
from typing import NamedTuple

from components.clock import NEVER
from components.core import Core
from components.errors import BadInput, Refused
from components.fluid import FluidNode
from components.places import Carried, Claim, Stowed
from components.plant import Plant
from components.players import SPAWN
from components.rods import Rod
from components.stations import ChunkState, Permission, Residency, Role
from saves.recorder import Recorder
from saves.world_file import WorldFile
from scrambox.sandbox import Sandbox
from systems import gate
from systems.building import commands, edits, history, machines, parts, rules
from systems.chunks import offline, residency
from systems.computers import orders
from systems.console import COMMANDS
from systems.contamination import cleaning, drift, fallout
from systems.contamination.decay import books
from systems.damage import authors, queue, removal
from systems.damage.rules import Border
from systems.dose import death
from systems.handling import moves
from systems.handling import rules as handling_rules
from systems.players import system as players
from systems.protection import system as protection
from systems.rollback import system as rollback
from systems.structure import founding, matter
from systems.structure.commission import command as commissioning
from world import authority
from world.plants import Plants
from world.world import World

# The pile lies in four chunks. Its controller is at -4 65 0, a fan at -1 64 -4, and a rod channel at 0 70 0.
# The unit's origin is at 45 65 47.
PILE = (
    "join owner team=north",
    "join mate team=north",
    "join stranger team=south",
    "as owner paste t0_pile -4 64 -4 name=pile",
)
POWER = "as owner commission pile power"
UNIT = ("as owner tp 42 64 47", "as owner paste pr300 32 64 32 name=unit")
MELT = (POWER, "inject reactivity pile 15000", "wait 5s")
BLAST = ("inject blast 0 67 0 tnt=50 station=pile", "wait 1s")
DEATH = (
    POWER,
    "scram pile",
    "wait 10s",
    "as owner cask new",
    "as owner fuel take 0 66 0",
    "as owner tp 200 64 0",
    "wait 5s",
)
FRAIL = {"dose.cask_kg_m2": "0", "dose.lethal_sv": "0.001"}
TNT = ("as stranger setblock -1 64 -7 tnt", "as stranger trigger -1 64 -7 delay=1t", "wait 1s")
PLACER = ("as stranger setblock -1 64 -6 block_placer[facing=south]", "as stranger trigger -1 64 -6 block=brick")
RETRY = ("as owner break -1 64 -4", "wait 1t")
AWAY = tuple(f"as {name} tp 5000 64 5000" for name in ("owner", "mate", "stranger"))


class Fault(NamedTuple):
    invariant: str
    plant: object
    lines: tuple
    settings: dict = {}  # noqa: RUF012
    shows_in_a_scenario: bool = True


def nothing(*arguments, **keywords):
    return None


def blow_away(world, team, products_bq):
    books(world).off_map_bq += products_bq.sum()
    return 0.0


def without(module, name):
    return lambda patch: patch.setattr(module, name, nothing)


def after_handler(verb, extra):
    """Have a command do something more."""

    def plant(patch):
        perform = gate._perform

        def faulty(call, command, arguments):
            message = perform(call, command, arguments)
            if command is COMMANDS[verb]:
                extra(call.world)
            return message

        patch.setattr(gate, "_perform", faulty)

    return plant


def no_rollback(error):
    """Have `fill` fail after it has placed its blocks, with nothing to take them back."""

    def plant(patch):
        def describe(edit):
            raise error

        patch.setattr(commands, "describe", describe)
        patch.setattr(WorldFile, "tentatively", lambda file: nullcontext())
        patch.setattr(World, "transaction", lambda world: world.plants.transaction())

    return plant


def roles_with(permission, *roles):
    return lambda patch: patch.setitem(authority.ROLES_WITH, permission, roles)


def pull_rods(world):
    world.plants.live[Rod]["target"] = 0.0


def spill(world):
    world.plants.live[FluidNode]["lower"]["water_kg"] *= 0.999


def poison(world):
    world.plants.live[Core]["budget"]["poisoned"] = True


def lose_the_decay_heat(world):
    world.plants.live[Core]["decay_power_w"] = math.inf


def remember_badly(patch):
    def faulty(plants, station_id):
        pools = plants.copy_of(station_id)
        pools[Core]["decay_power_w"] = math.inf
        return pools

    patch.setattr(Plants, "as_remembered", faulty)


def poison_stays(patch):
    install = Plants.install

    def faulty(plants, station_id, pools):
        pools[Core]["budget"]["poisoned"] |= plants.__dict__.get("was_shelved", False)
        install(plants, station_id, pools)

    shelve = Plants.shelve
    patch.setattr(Plants, "install", faulty)
    patch.setattr(Plants, "shelve", lambda plants, *rest: (shelve(plants, *rest), setattr(plants, "was_shelved", True)))


def divide_by_zero(world):
    return 1 / 0


def reload_runs_a_tick(patch):
    reload = Sandbox.reload
    patch.setattr(Sandbox, "reload", lambda box: (reload(box), box.run(ticks=1)))


def around_review(change):
    def plant(patch):
        review = residency.review_stations

        def faulty(world, *arguments, **keywords):
            change(world, lambda: review(world, *arguments, **keywords))
            return NEVER

        patch.setattr("systems.chunks.system.review_stations", faulty)

    return plant


def call_everything_safe(world, review):
    world.plants.live[Plant]["safety"]["safe"] = True
    review()


def forget_the_tickets(world, review):
    review()
    for each in world.entities.all(Residency):
        world.entities.put(replace(each, state=ChunkState.ACTIVE, tickets=()))


def endless_tickets(patch):
    patch.setattr(residency, "_offer_tickets", lambda world, structure, allowance: structure.chunks)


def no_limit_for_owners(patch):
    take = residency._offer_tickets
    patch.setattr(residency, "_offer_tickets", lambda world, structure, allowance: take(world, structure, 1000))


def claims_follow_the_process(patch):
    numbers = itertools.count()
    after_handler("tp", lambda world: world.entities.put(Claim(world.entities.new_id(), (next(numbers), 99), "north")))(
        patch
    )


def undo_is_not_spent(patch):
    keep = history._keep
    patch.setattr(history, "_keep", lambda call, undo, redo: keep(call, undo or history._history(call).undo, redo))


def drop_carried_fuel(world):
    for carried in world.entities.all(Carried):
        world.entities.remove(Carried, carried.id)
        world.entities.remove(Stowed, carried.id)


def wrecks_return_as_fuel(patch):
    put = machines.put_machine
    patch.setattr(
        edits, "put_machine", lambda world, place, old: put(world, place, old and old._replace(wrecked=False))
    )


def fuel_falls_at_the_spawn(patch):
    drop = removal.drop_fuel
    patch.setattr(removal, "drop_fuel", lambda world, fuel, *rest: drop(world, fuel._replace(position=SPAWN), *rest))


def blast_at(place):
    return f"inject blast {place} tnt=50 station=pile", "wait 1s"


def no_pace(patch):
    budget = queue._Budget
    patch.setattr(queue, "_Budget", lambda blocks: budget(4096))


def no_summaries(patch):
    patch.setattr(queue, "journal", SimpleNamespace(record=nothing))


def no_border(patch):
    patch.setattr(Border, "admits", lambda border, position: True)


FAULTS = {
    "a refused fill stays": Fault("refusal", no_rollback(Refused("NO", "no")), ("fill 9 64 9 9 65 9 brick",)),
    "a bad fill stays": Fault(
        "bad input", no_rollback(BadInput("no")), ("fill 9 64 9 9 65 9 brick",), shows_in_a_scenario=False
    ),
    "status pulls the rods": Fault(
        "reading", after_handler("status", pull_rods), ("status pile",), shows_in_a_scenario=False
    ),
    "a reload runs a tick": Fault("reload", reload_runs_a_tick, ("reload",)),
    "autosave does not save": Fault("crash", without(Recorder, "autosave"), ("wait 2s", "crash")),
    "lost fuel is not booked": Fault("ledgers", lambda patch: patch.setattr(matter, "book_fuel", nothing), ()),
    "a NaN comes unasked": Fault("isolation", after_handler("tp", poison), ("as stranger tp 0 64 9", "wait 1t")),
    "an injected NaN comes back": Fault("isolation", poison_stays, ("inject nan pile", "wait 1t", *RETRY)),
    "isolation keeps a bad state": Fault(
        "last good state",
        remember_badly,
        ("inject nan pile", "wait 1t"),
    ),
    "a tag is infinite": Fault("finite tags", after_handler("tp", lose_the_decay_heat), ("as stranger tp 0 64 9",)),
    "a scram spills water": Fault("ledgers", after_handler("scram", spill), (*UNIT, "scram unit")),
    "commission forgets the hatch": Fault(
        "start interlock",
        without(commissioning, "require_integrity"),
        (*UNIT, "as owner set 45 65 62 open true", "as owner commission unit cold"),
    ),
    "an operator bypasses": Fault(
        "permission",
        roles_with(Permission.BYPASS, *Role),
        (*UNIT, "as owner role unit mate operator", "as mate bypass 54 69 47"),
    ),
    "an operator tests a channel": Fault(
        "permission",
        roles_with(Permission.TEST, *Role),
        (*UNIT, "as owner role unit mate operator", "as mate test 54 69 47"),
    ),
    "an operator moves a relief valve's setpoint": Fault(
        "permission",
        roles_with(Permission.SET_UP, *Role),
        (*UNIT, "as owner role unit mate operator", "as mate set 45 79 52 setpoint 2e7"),
    ),
    "a visitor permits": Fault("permission", roles_with(Permission.OPERATE, *Role), ("as mate permit pile nothing",)),
    "an operator may not move a regulator's setpoint": Fault(
        "rights",
        roles_with(Permission.OPERATE, Role.OWNER),
        (*UNIT, "as owner role unit mate operator", "as mate set 47 76 52 setpoint 1e7"),
    ),
    "a stranger drives the rods": Fault("permission", without(gate, "require"), ("as stranger rods pile 0",)),
    "an engineer resets": Fault(
        "permission",
        roles_with(Permission.RESET, *Role),
        ("as owner role pile mate engineer", "as mate reset pile"),
    ),
    "an operator sets up": Fault(
        "permission",
        roles_with(Permission.SET_UP, *Role),
        ("as owner role pile mate operator", "as mate set 0 70 0 bank 3"),
    ),
    "a stranger scrams again": Fault(
        "permission",
        without(protection, "_admit_outsider"),
        ("as stranger scram pile", "wait 1s", "as stranger scram pile"),
    ),
    "a stranger claims territory": Fault("permission", without(players, "in_reach"), ("as stranger claim 4 0",)),
    "an operator may not operate": Fault(
        "rights",
        roles_with(Permission.OPERATE, Role.OWNER),
        ("as owner role pile mate operator", "as mate rods pile 0.9"),
    ),
    "a stranger breaks a fan": Fault("station blocks", without(rules, "require"), ("as stranger break -1 64 -4",)),
    "a visitor breaks a fan": Fault("station blocks", without(rules, "require"), ("as mate break -1 64 -4",)),
    "a stranger breaks what is not yet assembled": Fault(
        "station blocks",
        without(gate, "rebuild_stale"),
        ("as owner fill 0 71 -3 0 76 -3 graphite", "as stranger break 0 76 -3"),
    ),
    "a stranger lays a wire": Fault(
        "station blocks",
        without(rules, "require"),
        ("as stranger setblock 20 64 0 motor", "as stranger link 20 64 0 -1 64 -4"),
    ),
    "walking pulls the rods": Fault("rods", after_handler("tp", pull_rods), ("as stranger tp 0 64 9",)),
    "a fill runs into a claim": Fault(
        "claims",
        without(rules, "require_unclaimed"),
        ("as owner claim -3 0", "as stranger fill -49 64 0 -48 64 0 brick"),
    ),
    "a rod channel gives at power": Fault(
        "rod channels", without(rules, "require_shut_down"), (POWER, "as owner break 0 70 0")
    ),
    "a stranger leaves no trace": Fault(
        "journal",
        without(rules.journal, "record"),
        ("as stranger break -1 64 -4",),
        {"server.mode": "realistic"},
    ),
    "a stranger swaps fuel": Fault(
        "station blocks", without(rules, "require"), ("as stranger fuel swap 0 66 0 1 66 0",)
    ),
    "fuel leaves a running pile": Fault(
        "handling",
        without(handling_rules, "require_shut_down"),
        (POWER, "as owner cask new", "as owner fuel take 0 66 0"),
    ),
    "taken fuel stays in its block": Fault(
        "one place", without(moves, "rewrite_block"), ("setblock 9 64 9 fuel_channel", "fuel take 9 64 9")
    ),
    "fuel that is put down stays in the hands": Fault(
        "one place",
        after_handler("fuel move", lambda world: world.entities.put(Carried(world.entity_at((9, 64, 9)), "owner"))),
        ("fuel move 0 66 0 9 64 9",),
        shows_in_a_scenario=False,
    ),
    "an undo record is kept": Fault(
        "one place", undo_is_not_spent, ("break 0 66 0", "undo"), shows_in_a_scenario=False
    ),
    "carried fuel leaves with its player": Fault(
        "fuel kept",
        after_handler("leave", drop_carried_fuel),
        ("as owner fuel take 0 66 0", "leave owner"),
        shows_in_a_scenario=False,
    ),
    "moved fuel is as new": Fault(
        "fuel kept",
        after_handler("fuel move", lambda world: world.entities.remove(Stowed, world.entity_at((9, 64, 9)))),
        ("fuel move 0 66 0 9 64 9",),
        shows_in_a_scenario=False,
    ),
    "undo makes a wreck whole": Fault(
        "melt", wrecks_return_as_fuel, (*MELT, "break 0 67 0", "undo"), shows_in_a_scenario=False
    ),
    "a new station deletes its ruin's melt": Fault(
        "melt",
        without(founding, "_require_cleared"),
        (*MELT, "fill -4 64 -4 4 72 4 air", "wait 1t", "paste t0_pile 20 64 20 name=pile"),
    ),
    "blasted fuel vanishes": Fault("melt", without(removal, "drop_fuel"), BLAST, shows_in_a_scenario=False),
    "blasted fuel flies home": Fault("dropped fuel", fuel_falls_at_the_spawn, BLAST, shows_in_a_scenario=False),
    "a blast takes all at once": Fault(
        "damage pace",
        no_pace,
        ("fill 20 64 4 28 68 12 glass", *blast_at("24 66 8")),
        {"damage.max_blocks_per_tick": "1"},
        shows_in_a_scenario=False,
    ),
    "a blast leaves no trace": Fault("damage trace", without(removal, "note_loss"), blast_at("24 63 8")),
    "a blast is not summed up": Fault("damage journal", no_summaries, BLAST),
    "a blast crosses into a claim": Fault("territory", no_border, ("as stranger claim 5 0", *blast_at("88 63 8"))),
    "a blast reaches too far": Fault("territory", no_border, blast_at("88 63 8")),
    "a blast takes from a neighbour": Fault(
        "territory", no_border, ("as stranger paste t0_pile 28 64 28 name=other", *blast_at("32 70 32"))
    ),
    "the dead leave fuel on a claim": Fault(
        "death",
        lambda patch: patch.setattr(death, "_may_drop", lambda world, player: True),
        ("as stranger claim 12 0", *DEATH),
        FRAIL,
    ),
    "the dead come back anywhere": Fault(
        "death", lambda patch: patch.setattr(death, "SPAWN", (9, 64, 9)), DEATH, FRAIL, shows_in_a_scenario=False
    ),
    "a running pile freezes": Fault("freezing", around_review(call_everything_safe), (POWER, *AWAY, "wait 1t")),
    "a pile freezes just after its scram": Fault(
        "freezing", around_review(call_everything_safe), (POWER, "scram pile", "wait 10s", *AWAY, "wait 1t")
    ),
    "a station takes too many tickets": Fault(
        "tickets", endless_tickets, (POWER, *AWAY, "wait 1t"), {"chunkload.max_chunks_per_station": "3"}
    ),
    "an owner takes too many tickets": Fault(
        "tickets",
        no_limit_for_owners,
        (POWER, "as owner paste t0_pile 28 64 28 name=second", *AWAY, "wait 1t"),
        {"chunkload.max_chunks_per_owner": "6"},
    ),
    "a pile runs unloaded": Fault("whole station", around_review(forget_the_tickets), (POWER, *AWAY, "wait 1t")),
    "a degraded pile runs on": Fault(
        "whole station",
        lambda patch: [patch.setattr(module, "scram_by_server", nothing) for module in (residency, offline)],
        (POWER, "chunk unload 0 0 force", "wait 1t"),
    ),
    "the map grows past its limit": Fault(
        "map limit",
        lambda patch: [patch.setattr(module, "clear_weakest", lambda world: 0) for module in (drift, fallout)],
        ("inject release pile bq=1e12", "wait 1t"),
        {"contam.spawn_protected_radius": "0", "contam.max_chunks_total": "1"},
    ),
    "fallout ignores the border": Fault(
        "fallout",
        lambda patch: patch.setattr(fallout, "may_fall", lambda world, station_id, chunk: True),
        ("inject release pile bq=1e14", "wait 30s"),
        {"contam.spawn_protected_radius": "0", "contam.station_radius_m": "0"},
    ),
    "cleaning makes activity vanish": Fault(
        "cleaning",
        lambda patch: patch.setattr(cleaning, "store_waste", blow_away),
        ("inject release pile bq=1e12", "wait 1t", "clean land -1 0"),
        {"contam.spawn_protected_radius": "0"},
        shows_in_a_scenario=False,
    ),
    "a stranger chokes a fan": Fault(
        "station blocks", without(rules, "require"), ("as stranger setblock -1 64 -5 brick",)
    ),
    "TNT ignores a station": Fault("devices", without(authors, "require_rights"), TNT),
    "a placer has the admin's rights": Fault("devices", without(rules, "require"), (*PLACER, "wait 1s")),
    "lava runs into a claim": Fault(
        "devices",
        without(rules, "require_unclaimed"),
        ("as owner claim -3 0", "as stranger setblock -50 64 4 lava", "wait 5s"),
    ),
    "a placer leaves no trace": Fault(
        "device journal", without(edits, "report_edit"), (*PLACER, "wait 1s"), {"server.mode": "realistic"}
    ),
    "a lock is ignored": Fault(
        "locks",
        without(parts, "require_in_service"),
        ("set -1 64 -4 running false", "as owner lockout hang -1 64 -4", "as owner set -1 64 -4 running true"),
    ),
    "a computer needs no card": Fault(
        "computers",
        lambda patch: patch.setattr(orders, "_on_card", lambda call, place: orders._speak(call, place)[0]),
        (
            POWER,
            "as owner setblock -5 65 0 computer",
            "mode -4 65 0 remote",
            "as owner script load -5 65 0 power_regulator",
            "wait 3s",
        ),
    ),
    "used fuel needs no cask": Fault(
        "casks", without(moves, "require_cask"), (POWER, "scram pile", "wait 10s", "as owner fuel take 0 66 0")
    ),
    "a rollback leaves the fuel in the undo record": Fault(
        "one place",
        without(rollback, "forget_steps"),
        ("wait 1s", "as owner break 0 66 0", "rollback owner time=1t"),
        shows_in_a_scenario=False,
    ),
    "a chemist repairs": Fault(
        "permission",
        roles_with(Permission.MAINTAIN, *Role),
        ("as owner role pile mate chemist", "as mate calibrate -4 67 0"),
    ),
    "a command differs in replay": Fault("replay", claims_follow_the_process, ("as owner tp 0 64 9",)),
    "a command raises": Fault(
        "no exception (ZeroDivisionError)", after_handler("scram", divide_by_zero), ("scram pile",)
    ),
}
