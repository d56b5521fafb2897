"""The neutronic figures of a design."""

from dataclasses import dataclass
from typing import NamedTuple, get_args

from components.core import Core
from components.declare import Position
from components.plant import Plant
from components.reactivity import PCM
from components.rods import Rod
from components.rules import Rules
from components.stations import Station
from systems.design.peaking import Peaking, peaking_of
from systems.design.states import States, boron_in, find_states, without_xenon
from systems.design.trial import Bank, RodRange, Trial, reactivity_pcm
from systems.flux.budget_tags import OVERWHELMING_W
from systems.flux.static import Effect, coefficient_pcm, k_effective, settle_shape
from systems.physics.places import head_of
from world.pools import Pools
from world.world import World


class Boron(NamedTuple):
    cold_critical_ppm: float
    """With the rods out."""
    shutdown_ppm: float
    """For the server's margin, cold with the rods in."""


class AtPower(NamedTuple):
    """The steady state at rated power."""

    insertion: float
    boron_ppm: float
    k_eff: RodRange
    fuel_temperature_k: float
    mdnbr: float
    trips_on: str
    xenon_pcm: float


@dataclass(frozen=True)
class Figures:
    rated_power_w: float
    k_now: float
    boron_ppm: float | None
    """What `cold` and `hot` hold. None if no liquid cools the core."""
    cold: RodRange
    hot: RodRange
    best_k: float
    """The highest of all, with no rod that can come out and no boron."""
    margin_pcm: float
    stuck_margin_pcm: float
    strongest_rod: Position | None
    needed_margin_pcm: float
    insertion_rate_pcm_s: float
    insertion_rate_limit_pcm_s: float
    cold_banks: list[Bank]
    hot_banks: list[Bank]
    boron: Boron | None
    """None if the station has none."""
    at_power: AtPower | None
    no_steady_state: str
    even_temperature_k: float
    """What hot means if there is no steady state."""
    coefficients_pcm: dict[Effect, float]
    peaking: Peaking
    beta: float
    generation_time_s: float


def find_figures(world: World, station: Station) -> Figures:
    standing, states = world.plants.copy_of(station.id), find_states(world, station)
    # A dry core has no boron of its own, so it gets that of the water that would fill it.
    now_ppm, filled_ppm = boron_in(standing), boron_in(states.cold)
    boron_ppm = filled_ppm if now_ppm is None or filled_ppm is None else now_ppm
    clean = [without_xenon(state, standing) for state in (states.cold, states.hot)]
    cold, hot = (Trial(state, standing, boron_ppm) for state in clean)
    cold_range, hot_range = cold.rod_range(), hot.rod_range()
    stuck_k, strongest = max(cold.strongest_rod(), hot.strongest_rod(), key=lambda pair: pair[0])
    unborated = [Trial(state, standing, 0.0) for state in clean]
    needed_pcm, rods = float(world.plants.live.one(Rules).safe_margin_pcm), standing[Rod]
    working = _with_rods_out(hot) if states.no_steady_state else states.hot
    return Figures(
        rated_power_w=float(standing.one(Plant).rated_power_w),
        k_now=k_effective(standing),
        boron_ppm=boron_ppm,
        cold=cold_range,
        hot=hot_range,
        best_k=max(trial.k_without(trial.movable) for trial in unborated),
        margin_pcm=-reactivity_pcm(max(cold_range.inserted, hot_range.inserted)),
        stuck_margin_pcm=-reactivity_pcm(stuck_k),
        strongest_rod=None if strongest is None else head_of(rods[strongest]),
        needed_margin_pcm=needed_pcm,
        insertion_rate_pcm_s=float(standing.one(Plant).protection.insertion_rate_pcm_s),
        insertion_rate_limit_pcm_s=float(world.plants.live.one(Rules).insertion_rate_limit_pcm_s),
        cold_banks=cold.bank_worths(cold_range),
        hot_banks=hot.bank_worths(hot_range),
        boron=_boron_needs(cold, needed_pcm) if now_ppm or filled_ppm or boron_in(states.hot) else None,
        at_power=None if states.no_steady_state else _at_power(states, standing),
        no_steady_state=states.no_steady_state,
        even_temperature_k=float(standing.one(Plant).ratings.outlet_temperature_k),
        coefficients_pcm={effect: coefficient_pcm(working, effect) for effect in get_args(Effect)},
        peaking=peaking_of(working),
        beta=float(working.one(Core).kinetics.beta),
        generation_time_s=float(working.one(Core).kinetics.generation_time_s),
    )


def _boron_needs(cold: Trial, margin_pcm: float) -> Boron:
    return Boron(cold.boron_for(0.0, cold.movable), cold.boron_for(-margin_pcm, cold.movable[:0]))


def _with_rods_out(trial: Trial) -> Pools:
    trial.withdraw(trial.movable)
    pools = trial.pools.copy()
    pools.one(Core).kinetics.power_w = OVERWHELMING_W
    settle_shape(pools)
    return pools


def _at_power(states: States, standing: Pools) -> AtPower:
    heat, insertions = states.hot.one(Core).heat, states.hot[Rod]["insertion"]
    return AtPower(
        float(insertions.mean()) if len(insertions) else 0.0,
        boron_in(states.hot) or 0.0,
        Trial(states.hot, standing).rod_range(),
        float(heat.peak_fuel_temperature_k),
        float(heat.mdnbr),
        states.trips_on,
        float(states.hot.one(Core).budget.xenon) / PCM,
    )
