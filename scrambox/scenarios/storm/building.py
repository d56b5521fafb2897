"""Moves that place and break blocks and wires."""

from collections.abc import Iterator

from blocks.blueprints import bundled_blueprints
from blocks.catalogue import DIRECTIONS
from scrambox.scenarios.storm.stage import Stage
from world.space import add, spell

ANY_BLUEPRINT_SHARE = 0.5
"""The other pastes are of the pile, since a power plant takes far longer to commission and to run."""


def paste(stage: Stage) -> Iterator[str]:
    speaker, name = stage.speaker(), stage.new_name()
    corner = stage.spot(stage.station()) if stage.chance(0.2) else stage.plot()
    yield from stage.approach(speaker, corner)
    named = stage.chance(0.85)
    blueprint = stage.one(list(bundled_blueprints())) if stage.chance(ANY_BLUEPRINT_SHARE) else "t0_pile"
    design = f"{blueprint} {spell(corner)} rotate={stage.one((0, 90, 180, 270))}"
    yield f"{speaker} paste {design}" + f" name={name}" * named
    if named and stage.chance(0.6):
        yield f"{speaker} commission {name} power"


def build_core(stage: Stage) -> Iterator[str]:
    """Lay a few blocks of any lattice by hand, with some of the machines that a sound plant has."""
    speaker, corner, (width, height, depth) = stage.speaker(), stage.plot(), (stage.one((1, 2, 3)) for _ in "xyz")

    def at(x: int, y: int, z: int) -> str:
        return spell(add(corner, (x, y, z)))

    lattice = stage.one(list(stage.view.catalogue.library.lattices))
    fuel = f"fuel_channel[lattice={lattice}{stage.one(('', '', ',enrichment=1.2', ',enrichment=3', ',enrichment=20'))}]"
    reflector = stage.one(("graphite", "graphite[grade=technical]", "water", "heavy_water"))
    yield from stage.approach(speaker, corner)
    yield f"{speaker} fill {at(0, 0, 0)} {at(width + 1, height, depth + 1)} {reflector}"
    yield f"{speaker} fill {at(1, 1, 1)} {at(width, height, depth)} {fuel}"
    if stage.chance(0.8):
        rod = stage.one(("control_rod_channel[fingers=40]", stage.variant("control_rod_channel")))
        yield f"{speaker} fill {at(1, height + 1, 1)} {at(width, height + 1, depth)} {rod}"
        yield f"{speaker} fill {at(1, height + 2, 1)} {at(width, height + 2, depth)} {stage.variant('motor')}"
    for x, name in enumerate(("fan", "flux_sensor", "protection_cabinet")):
        if stage.chance(0.5):
            yield f"{speaker} setblock {at(x, 0, -1)} {name}"
    yield f"{speaker} setblock {at(-1, 0, 0)} {stage.variant('reactor_controller')}"
    yield f"{speaker} assemble {at(-1, 0, 0)} name={stage.new_name()}"


def assemble(stage: Stage) -> Iterator[str]:
    """Rename a station, or try to take it over with a controller of one's own."""
    station = stage.station()
    speaker, controller = stage.speaker(station), station.controller
    if stage.chance(0.5):
        controller = stage.spot(station)
        yield from stage.approach(speaker, controller)
        yield f"{speaker} setblock {spell(controller)} reactor_controller"
    yield f"{speaker} assemble {spell(controller)} name={stage.one((station.name, stage.new_name()))}"


def place(stage: Stage) -> Iterator[str]:
    station = stage.station()
    speaker, cell = stage.speaker(station), stage.spot(station)
    yield from stage.approach(speaker, cell)
    yield f"{speaker} setblock {spell(cell)} {stage.block()}"


def break_part(stage: Stage) -> Iterator[str]:
    station = stage.station()
    speaker, cell = stage.speaker(station), stage.part(station)
    yield from stage.approach(speaker, cell)
    yield f"{speaker} break {spell(cell)}"
    if stage.chance(0.4):
        yield from ["wait 1t"] * stage.chance(0.7)
        yield f"{speaker} undo"


def pull_rod_channel(stage: Stage) -> Iterator[str]:
    station = stage.station()
    channels = [cell for cell in sorted(station.cells) if stage.view.block(cell).type.part == "rod_channel"]
    if channels:
        speaker, cell = stage.speaker(station), stage.one(channels)
        yield from stage.approach(speaker, cell)
        yield f"{speaker} setblock {spell(cell)} {stage.one(('air', 'graphite', stage.variant('control_rod_channel')))}"


def fill(stage: Stage) -> Iterator[str]:
    station = stage.station()
    speaker, cell, block = stage.speaker(station), stage.spot(station), stage.block()
    radius, hollow = stage.one((1, 1.5, 2)), " hollow" * stage.chance(0.2)
    shapes = (
        f"fill {spell(cell)} {spell(stage.near(cell, 3))} {block}",
        f"fill {spell(cell)} {spell(stage.near(cell, 3))} {block}",
        f"cylinder {spell(cell)} {block} radius={radius} height={stage.one((1, 3))}",
        f"dome {spell(cell)} {block} radius={radius}",
        f"sphere {spell(cell)} {block} radius={radius}",
    )
    yield from stage.approach(speaker, cell)
    yield f"{speaker} {stage.one(shapes)}{hollow}"


def rework(stage: Stage) -> Iterator[str]:
    """Wall in, replace, copy or move a piece of a station, and perhaps take that back."""
    station = stage.station()
    speaker, cell, block = stage.speaker(station), stage.part(station), stage.block()
    box, old = f"{spell(cell)} {spell(stage.near(cell, 2))}", stage.view.block(cell).name
    way = f"{stage.one((1, 1, 2, 6))} {stage.one(list(DIRECTIONS))}" + " solid" * stage.chance(0.3)
    edits = (
        f"walls {box} {block}",
        f"replace {box} {stage.one((old, f'!{old}', f'{old},air'))} {block}",
        f"stack {box} {way}",
        f"move {box} {way}" + f" leave={block}" * stage.chance(0.3),
    )
    yield from stage.approach(speaker, cell)
    yield f"{speaker} {stage.one(edits)}"
    yield from [f"{speaker} undo"] * stage.chance(0.3)


def raze(stage: Stage) -> Iterator[str]:
    """Clear away a whole station, which leaves a ruin."""
    station = stage.station()
    speaker, centre = stage.speaker(station), station.controller
    yield from stage.approach(speaker, centre)
    yield from [f"{speaker} scram {station.name}", "wait 5s"] * stage.chance(0.6)
    yield f"{speaker} fill {spell(add(centre, (-9, -1, -9)))} {spell(add(centre, (9, 9, 9)))} air"


def undo_and_redo(stage: Stage) -> Iterator[str]:
    speaker = stage.speaker(stage.station())
    for _ in range(stage.one((1, 2, 3))):
        yield f"{speaker} {stage.one(('undo', 'undo', 'redo'))}"


def link(stage: Stage) -> Iterator[str]:
    """Wire a station to another, or to a machine that stands apart."""
    station = stage.station()
    speaker, one = stage.speaker(station), stage.part(station, machine=True)
    yield from stage.approach(speaker, one)
    if stage.chance(0.3):
        other = stage.part(stage.station(), machine=True)
    else:
        other = add(one, (stage.dice.randint(-24, 24), 0, stage.dice.randint(-24, 24)))
        yield f"{speaker} setblock {spell(other)} {stage.one(('scram_button', 'protection_cabinet', 'motor'))}"
    yield f"{speaker} link {spell(one)} {spell(other)}"


def unlink(stage: Stage) -> Iterator[str]:
    station, wires = stage.station(), sorted(stage.scene.wires)
    ends = stage.one(wires) if wires and stage.chance(0.6) else (stage.part(station),)
    yield f"{stage.speaker(station)} unlink {' '.join(map(spell, ends))}"


def mark(stage: Stage) -> Iterator[str]:
    station = stage.station()
    name = stage.one(("home", f"{station.name}/controller", f"{station.name}/door"))
    yield f"{stage.speaker(station)} mark {name} {spell(stage.spot(station))}"
