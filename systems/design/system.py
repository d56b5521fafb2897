"""The design check's command, tags and settings."""

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Annotated

from blocks.values import Value
from components.declare import Position
from components.places import Marker
from components.stations import Station
from systems.design import cost
from systems.design.check import DesignCheck, check_place, check_station, is_running
from systems.design.figures import Figures
from systems.design.hazards import HAZARDS
from systems.design.materials import ROLES
from systems.design.report import as_text
from systems.flux.static import Effect
from world.arguments import PositionArgument, find_station
from world.commands import Argument, Call, command
from world.system import Feature
from world.tags import Tag
from world.world import World


class _BuildArgument(Argument):
    placeholder = "STATION|POS"

    def width(self, first_word: str) -> int:
        return PositionArgument().width(first_word)

    def read(self, call: Call, words: list[str]) -> Station | Position:
        entities, name = call.world.entities, words[0]
        is_place = (
            len(words) > 1 or "/" in name or (entities.lookup(Marker, name) and not entities.lookup(Station, name))
        )
        return PositionArgument().read(call, words) if is_place else find_station(call.world, name)

    def suggest(self, call: Call) -> Iterable[str]:
        return (station.name for station in call.world.entities.all(Station))


@command("check", logged=False)
def check(call: Call, build: Annotated[Station | Position, _BuildArgument()]) -> str:
    """Work out what your team's core will do while it is not running, or before its controller is assembled."""
    if isinstance(build, Station):
        return as_text(check_station(call.world, build, call.player))
    return as_text(check_place(call.world, build, call.player))


def _tag(name: str, unit: str, summary: str, pick: Callable[[DesignCheck], Value]) -> Tag:
    def missing(world: World, station: Station) -> str | None:
        return f"{station.name} is running, and a design check needs it at rest" if is_running(world, station) else None

    def read(world: World, station: Station) -> Value:
        return pick(check_station(world, station))

    return Tag("station", f"design.{name}", unit, summary, read, missing=missing)


def _figure(name: str, unit: str, summary: str, pick: str | Callable[[Figures], float]) -> Tag:
    """Declare a figure by its path. One that a design does not have reads zero."""

    def read(check: DesignCheck) -> float:
        if callable(pick):
            return pick(check.figures) if check.figures else 0.0
        value: object = check.figures
        for field in pick.split("."):
            value = value and getattr(value, field)
        return value if isinstance(value, float) else 0.0

    return _tag(name, unit, summary, read)


def _coefficient(effect: Effect, unit: str) -> Tag:
    return _figure(f"coefficient.{effect}", unit, "Hot.", lambda figures: figures.coefficients_pcm[effect])


def _hazard(name: str) -> Tag:
    return _tag(f"warning.{name}", "", HAZARDS[name], lambda check: name in check.hazards)


def _mass(role: str) -> Tag:
    def weigh(check: DesignCheck) -> float:
        return sum((mass.mass_kg for mass in check.masses if mass.role == role), 0.0)

    return _tag(f"mass.{role}", "kg", f"All of its {role}, cold.", weigh)


DESIGN = Feature(
    commands=[check],
    settings=[cost.TAILS, cost.KWH_PER_SWU, cost.SWU_COST, cost.ORE_YIELD],
    tags=[
        _tag("faults", "", "How many faults stop it forming.", attrgetter("faults")),
        _tag("warnings", "", "How many warnings assembly and the design check give.", attrgetter("warnings")),
        *map(_hazard, HAZARDS),
        _figure("k_eff.cold.rods_out", "", "Filled, at ambient, and borated as it is now.", "cold.out"),
        _figure("k_eff.cold.rods_in", "", "Filled, at ambient, and borated as it is now.", "cold.inserted"),
        _figure("k_eff.hot.rods_out", "", "As hot as at rated power, and borated as it is now.", "hot.out"),
        _figure("k_eff.hot.rods_in", "", "As hot as at rated power, and borated as it is now.", "hot.inserted"),
        _figure("k_eff.scrammed", "", "At rated power and critical boron, rods in.", "at_power.k_eff.inserted"),
        _figure("shutdown_margin", "pcm", "With every rod in: the lesser of cold and hot.", "margin_pcm"),
        _figure("shutdown_margin.stuck_rod", "pcm", "With all but the strongest rod in.", "stuck_margin_pcm"),
        _figure("rod_worth.cold", "pcm", "Of all rods that can move.", "cold.worth_pcm"),
        _figure("rod_worth.hot", "pcm", "Of all rods that can move.", "hot.worth_pcm"),
        _figure("boron.cold", "ppm", "What makes it critical, cold with its rods out.", "boron.cold_critical_ppm"),
        _figure("boron.hot", "ppm", "What it holds at rated power.", "at_power.boron_ppm"),
        _figure("boron.shutdown", "ppm", "What gives it its margin, cold with its rods in.", "boron.shutdown_ppm"),
        _figure("rods", "", "The mean insertion at rated power.", "at_power.insertion"),
        _figure("xenon", "pcm", "In equilibrium at rated power.", "at_power.xenon_pcm"),
        _figure("fuel_temperature", "K", "The peak at rated power.", "at_power.fuel_temperature_k"),
        _figure("mdnbr", "", "The least DNBR at rated power.", "at_power.mdnbr"),
        _coefficient("doppler", "pcm/K"),
        _coefficient("moderator", "pcm/K"),
        _coefficient("void", "pcm/%"),
        _coefficient("boron", "pcm/ppm"),
        _figure("peaking", "", "The highest power density, hot, over the mean.", "peaking.total"),
        _figure("peaking.radial", "", "The highest power density of a column, over the mean.", "peaking.radial"),
        _figure("peaking.axial", "", "The highest power density of a level, over the mean.", "peaking.axial"),
        _figure("beta", "", "The delayed fraction, hot.", "beta"),
        _figure("generation_time", "s", "Hot.", "generation_time_s"),
        *map(_mass, ROLES),
        _tag("cost.uranium", "kg", "In a fresh load of its fuel.", attrgetter("cost.uranium_kg")),
        _tag("cost.plutonium", "kg", "In a fresh load of its fuel.", attrgetter("cost.plutonium_kg")),
        _tag("cost.feed", "kg", "The natural uranium that a fresh load takes.", attrgetter("cost.feed_kg")),
        _tag("cost.separative_work", "SWU", "What enriching it takes.", attrgetter("cost.separative_work_swu")),
        _tag("cost.energy", "J", "The electricity for that work.", attrgetter("cost.electricity_j")),
        _tag("heat_per_burnup", "J", "What the load gives for each MWd/kg.", attrgetter("cost.heat_per_burnup_j")),
    ],
)
