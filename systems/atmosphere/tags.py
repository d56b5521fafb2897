"""What can be read of a containment's atmosphere."""

from collections.abc import Callable
from dataclasses import replace

from blocks.values import Value
from components.atmosphere import Atmosphere
from components.containment import Containment
from components.stations import Station
from systems.atmosphere.leaks import hole_m2
from systems.physics.blast import heavy_radius_m, light_radius_m, tnt_kg
from world.stations import own_row
from world.tags import Tag, field_tag
from world.world import World

STATES = ("INTACT", "BREACHED")


def _computed(name: str, unit: str, summary: str, compute: Callable[[Atmosphere, Containment], Value]) -> Tag:
    def read(world: World, station: Station) -> Value:
        return compute(own_row(world, station.id, Atmosphere), own_row(world, station.id, Containment))

    return Tag("station", f"containment.{name}", unit, summary, read)


def _field(name: str, unit: str, summary: str, field: str) -> Tag:
    return field_tag(f"containment.{name}", unit, summary, Atmosphere, field)


def _of_blast(name: str, unit: str, summary: str, scale: Callable[[float], float]) -> Tag:
    return replace(_computed(name, unit, summary, lambda air, _: scale(float(air.blast_j))), steady=True)


TAGS = [
    replace(
        _computed("state", "", "The shell stays breached until it is repaired.", lambda air, _: STATES[air.breached]),
        steady=True,
        words=STATES,
    ),
    _field("pressure", "Pa", "Absolute. With no containment it is ambient.", "pressure_pa"),
    _field("peak_pressure", "Pa", "The highest that it has been.", "peak_pressure_pa"),
    _field("temperature", "K", "Of its gas.", "temperature_k"),
    _field("steam", "", "As a share of the gas, by volume.", "steam_share"),
    _field("hydrogen", "", "As a share of the gas, by volume.", "hydrogen_share"),
    _field("oxygen", "", "As a share of the gas, by volume.", "oxygen_share"),
    _field("hydrogen_mass", "kg", "In its gas.", "hydrogen_kg"),
    _field("burning", "kg", "The hydrogen that the present flame has yet to burn.", "burn.left_kg"),
    _field("sump_mass", "kg", "The water on its floor.", "sump_kg"),
    _field("sump_temperature", "K", "Ambient if there is none.", "sump_temperature_k"),
    _field("seal_wear", "", "Of its hatches, from 0 to 1.", "seal_wear"),
    _computed("hole_area", "m²", "Of all its ways out together.", lambda air, shell: float(hole_m2(air, shell))),
    _computed(
        "leak_rate",
        "1/day",
        "The share of its air that those would lose at the design pressure.",
        lambda air, shell: float(hole_m2(air, shell) / air.pinhole_m2) if air.volume_m3 else 0.0,
    ),
    _field("leak_tested", "", "Whether it has passed a leak test since its shell last changed.", "leak_tested"),
    _field("leak_test.ticks_left", "", "Until the present test ends.", "leak_test.ticks_left"),
    _field(
        "leak_test.lost", "", "The share of its air that the present or the last test lost.", "leak_test.lost_share"
    ),
    _field("breach.energy", "J", "The work in its gas when it burst, or last would have.", "breach_j"),
    _of_blast("breach.tnt", "kg", "The part of its breach's energy that became blast.", tnt_kg),
    _of_blast("breach.heavy_radius", "m", "Within this, that blast breaks walls.", heavy_radius_m),
    _of_blast("breach.light_radius", "m", "Within this, it breaks glass.", light_radius_m),
]
