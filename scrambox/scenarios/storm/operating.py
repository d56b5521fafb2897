"""Moves that run a station, and the admin's that disturb one."""

from collections.abc import Iterator

from scrambox.scenarios.storm.rights import RIGHTS
from scrambox.scenarios.storm.stage import Stage
from world.space import spell


def commission(stage: Stage) -> Iterator[str]:
    station = stage.station()
    if stage.fittings(station) and stage.chance(0.6):  # Settling a network costs as much as dozens of other steps.
        return
    state = stage.one(("cold", "standby", "power", "power", f"power level={stage.one((1e-6, 0.05, 0.5, 1.05, 3))}"))
    yield f"{stage.speaker(station)} commission {station.name} {state}"


def drive_rods(stage: Stage) -> Iterator[str]:
    station = stage.station()
    speaker, bank = stage.speaker(station), stage.one(("", "", " bank=1", " bank=2"))
    if station.tags.get("trip.state") != "NORMAL" and stage.chance(0.6):
        yield f"{speaker} reset {station.name}"
    yield f"{speaker} rods {station.name} {stage.one((0, 1, round(stage.dice.random(), 2)))}{bank}"


def scram(stage: Stage) -> Iterator[str]:
    station = stage.station()
    yield from [f"{stage.speaker()} scram {station.name}"] * stage.one((1, 1, 2))


def reset(stage: Stage) -> Iterator[str]:
    station = stage.station()
    yield f"{stage.speaker(station)} reset {station.name}"


def set_property(stage: Stage) -> Iterator[str]:
    station = stage.station()
    cells = [stage.part(station, machine=True) for _ in range(3)]
    for cell in cells:
        block = stage.view.block(cell)
        if keys := [key for key, declared in block.type.properties.items() if declared.change != "never"]:
            key = stage.one(keys)
            yield f"{stage.speaker(station)} set {spell(cell)} {key} {stage.value(block, key)}"
            return


def appoint(stage: Stage) -> Iterator[str]:
    """Give a role, and have its new holder try something."""
    station = stage.station()
    name, mates = station.name, stage.members(station)[1:]
    target = stage.one(mates) if mates and stage.chance(0.9) else stage.player()
    yield f"{stage.speaker(station)} role {name} {target} {stage.one(list(RIGHTS))}"
    attempts = (
        f"rods {name} 0.5",
        f"reset {name}",
        f"permit {name} nothing",
        f"{stage.one(('bypass', 'test'))} {spell(stage.part(station, named=['flux_sensor']))}",
        f"commission {name} power",
        f"break {spell(stage.part(station))}",
        f"role {name} {stage.one(mates or [target])} {stage.one(('owner', 'operator'))}",
    )
    yield f"as {target} {stage.one(attempts)}"


def look(stage: Stage) -> Iterator[str]:
    name = stage.station().name
    tag = f"{name}.{stage.one(('core.power', 'model.k_eff', 'model.k_inf', 'model.coefficient.doppler'))}"
    yield f"{stage.speaker()} {stage.one((f'status {name}', f'get {tag}', f'forecast {name}'))}"


def check_design(stage: Stage) -> Iterator[str]:
    station = stage.station()
    build = stage.one((station.name, station.name, spell(stage.part(station, named=["reactor_controller"]))))
    yield f"{stage.speaker(station)} check {build}"


def age(stage: Stage) -> Iterator[str]:
    yield f"{stage.admin()} age {stage.station().name} {stage.one((0.5, 2, 10, 40))}"


def inject_reactivity(stage: Stage) -> Iterator[str]:
    pcm = stage.one((-3000, -300, 50, 300, 900, 3000, 15_000))
    yield f"{stage.admin()} inject reactivity {stage.station().name} {pcm}"


def inject_failure(stage: Stage) -> Iterator[str]:
    yield f"{stage.admin()} inject failure {spell(stage.part(stage.station(), machine=True))}"


def permit(stage: Stage) -> Iterator[str]:
    station = stage.station()
    yield f"{stage.speaker(station)} permit {station.name} {stage.one(('power', 'cooldown', 'nothing'))}"


def work_channel(stage: Stage) -> Iterator[str]:
    """Bypass and test trip channels, often two of a kind, which the voting may not be able to spare."""
    station = stage.station()
    cell = stage.part(station, named=[name for name in stage.view.catalogue.types if name.endswith("_sensor")])
    for each in (cell, stage.part(station, named=[stage.view.block(cell).name]))[: stage.one((1, 2))]:
        yield f"{stage.speaker(station)} {stage.one(('bypass {}', 'bypass {} off', 'test {}')).format(spell(each))}"


def black_out(stage: Stage) -> Iterator[str]:
    name = stage.station().name
    yield f"{stage.admin()} inject blackout {name}"
    yield f"wait {stage.one(('1t', '5s', '15s'))}"
    yield from [f"{stage.admin()} restore grid {name}"] * stage.chance(0.7)


def inject_upset(stage: Stage) -> Iterator[str]:
    name = stage.station().name
    upsets = (f"atws {name}", f"nan {name}", f"quake {name} {stage.one((0, 0.05, 0.4, 5))}")
    yield f"{stage.admin()} inject {stage.one(upsets)}"
