"""Moves about who has a say at a station, and the work that each role is for."""

from collections.abc import Iterator

from scrambox.scenarios.storm.rights import RIGHTS
from scrambox.scenarios.storm.stage import Stage
from world.space import add, spell

_MECHANISMS = ("fan", "motor", "pump", "feed_pump", "valve", "control_valve", "regulator")
_ALARMS = ("TRIP", "UNAUTHORIZED_INTERFERENCE", "GRID_LOST", "BYPASS_KEY", "HOT")


def try_a_role(stage: Stage) -> Iterator[str]:
    """Give a role, and have its holder try the work of any."""
    station = stage.station()
    name, target = station.name, stage.one(stage.members(station)[1:] or [stage.player()])
    yield f"{stage.speaker(station)} role {name} {target} {stage.one(list(RIGHTS))}"
    sensor, machine = spell(stage.part(station, named=["flux_sensor"])), spell(stage.part(station, machine=True))
    attempts = (
        f"alarm ack {name}",
        f"alarm shelve {name} {stage.one(_ALARMS)} time={stage.one(('1t', '5s', '1h'))}",
        f"alarm unshelve {name} {stage.one(_ALARMS)}",
        f"panel {name} {stage.one(('main', 'backup'))}",
        f"key {name} {stage.one(('in', 'in', 'out'))}",
        f"bypass {sensor}",
        f"scramtest {name}",
        f"droptest {spell(stage.part(station, named=['control_rod_channel']))}",
        f"calibrate {sensor}",
        f"repair {machine}",
        f"regulate {name} {stage.one((0, 0.5, 1))}",
        f"set {spell(stage.part(station, named=['boron_injection_tank']))} boron 3000",
        f"card issue {name} {stage.player()}",
        f"journal show {name}",
        f"alarm list {name}",
        f"upkeep {name}",
    )
    yield from (f"as {target} {stage.one(attempts)}" for _ in range(3))


def furnish(stage: Stage) -> Iterator[str]:
    """Give a station a control room or a backup panel, and use it."""
    station = stage.station()
    speaker, name, place = stage.speaker(station), station.name, add(station.controller, (0, 14, 0))
    yield from stage.approach(speaker, place)
    is_room = stage.chance(0.6)
    yield f"{speaker} setblock {spell(place)} {'control_room_core' if is_room else 'backup_panel'}"
    yield f"{speaker} link {spell(place)} {spell(station.controller)}"
    if is_room:
        yield f"{speaker} alarm define {name} HOT core.power above={stage.one((0, 1e6))} priority={stage.one((1, 3))}"
        yield f"wait {stage.one(('1t', '2s'))}"
        yield from [f"{stage.speaker(station)} alarm remove {name} HOT"] * stage.chance(0.3)
    else:
        yield from (f"{speaker} panel {name} backup", f"{speaker} rods {name} {stage.one((0, 1))}")


def lock_out(stage: Stage) -> Iterator[str]:
    """Stop a machine, lock it, and have others try to start it, replace it or take the lock off."""
    station = stage.station()
    speaker, cell = stage.speaker(station), stage.part(station, named=_MECHANISMS)
    place = spell(cell)
    yield from (f"{speaker} set {place} running false", f"{speaker} lockout hang {place}")
    attempts = (
        *(f"set {place} running true", f"setblock {place} {stage.view.block(cell).name}"),
        *(f"lockout lift {place}", f"lockout cut {place}", f"repair {place}"),
        f"mode {place} {stage.one(('maintenance', 'local', 'remote'))}",
    )
    yield from (f"{stage.speaker(station)} {stage.one(attempts)}" for _ in range(2))


def change_team(stage: Stage) -> Iterator[str]:
    player, team = stage.player(), stage.one(("north", "south", "east"))
    if stage.chance(0.3):
        yield f"{stage.admin()} team set {player} {team}"
    else:
        yield from [f"as {stage.player()} team invite {player}"] * stage.one((0, 2))
        yield f"as {player} team join {team}"


def hand_over(stage: Stage) -> Iterator[str]:
    station, player = stage.station(), stage.player()
    yield f"{stage.speaker(station)} station transfer {station.name} {player}"
    yield f"as {player if stage.chance(0.8) else stage.player()} station accept {station.name}"


def disband(stage: Stage) -> Iterator[str]:
    """Give a station up, and have somebody assemble what is left."""
    station = stage.station()
    yield from [f"scram {station.name}", "wait 65s"] * (not station.tags.get("safe") and stage.chance(0.6))
    yield f"{stage.speaker(station)} station disband {station.name}"
    name = stage.one((station.name, stage.new_name()))
    yield from [f"{stage.speaker(station)} assemble {spell(station.controller)} name={name}"] * stage.chance(0.7)
