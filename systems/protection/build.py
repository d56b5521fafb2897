"""Wiring a station's cabinet."""

import math

from components.chf import ChfTable
from components.clock import GRAVITY_M_S2, TICKS_PER_SECOND, Clock
from components.containment import Containment
from components.core import Core
from components.fluid import FlowLink, LinkKind
from components.plant import Plant
from components.protection import Function, Permissive, TripReason, TripState, Voter
from components.rods import Rod
from components.rules import Rules
from components.sensors import Gauge, Sensor, Signal
from systems.physics.site import Finding, Site
from systems.physics.trips import clear_trip
from systems.protection.calculator import calculate
from systems.protection.functions import FUNCTIONS
from systems.protection.kernels import find_demands, first_reason
from world.pools import Pools
from world.words import nearest_tick

NARROW_RANGE = 0.4
"""A boiler's narrow range reaches this share of the nominal level to either side of it."""


def fit_protection(pools: Pools, site: Site, shared: Pools) -> None:
    """Give each function a voter for every gauge of its signal. Without a cabinet only the manual scram is left."""
    plant = pools.one(Plant)
    _fit_cabinet(pools, site)
    gauges, groups = pools[Gauge], pools[Sensor]["group"].tolist()
    spans = list(zip(gauges["signal"].tolist(), gauges["sensors"].tolist(), strict=True)) if site.cabinets else []
    has_calculator, scales = plant.protection.has_calculator, _scales(plant)
    wanted = [
        (function, span)
        for function, design in FUNCTIONS.items()
        for signal, span in spans
        if signal == design.signal and (function != Function.LOW_DNBR or has_calculator)
    ]
    carried = (pools[Voter][name].tolist() for name in ("function", "group", "scale", "permissive", "demanded_ticks"))
    old = {(function, group): rest for function, group, *rest in zip(*carried, strict=True)}
    rows = []
    for function, (first, count) in wanted:
        design, (offset, scale) = FUNCTIONS[function], scales.get(function, (0.0, 1.0))
        old_scale, permissive, demanded_ticks = old.get((function, groups[first]), (None, None, 0))
        rows.append(
            {
                "function": function,
                "reason": design.reason,
                "demand": design.action or 1 << design.reason,
                "sensors": (first, count),
                "group": groups[first],
                "trips_high": design.trips_high,
                "offset": offset,
                "scale": scale,
                "cabinet_setpoint": _cabinet_setpoint(site, function),
                "delay_ticks": nearest_tick(design.delay_s * TICKS_PER_SECOND),
                "has_permissive": design.has_permissive,
                # A new rating must not set off a trip or an injection in a plant that has yet to reach it.
                "permissive": permissive if scale == old_scale else Permissive.WAITING,
                "demanded_ticks": demanded_ticks,
            }
        )
    voters = pools.allot(Voter, len(rows), plant.protection.voters)
    for name in rows[0] if rows else ():
        voters[name] = [row[name] for row in rows]
    if plant.ratings.flow_kg_s == 0.0 and any(function == Function.LOW_FLOW for function, _ in wanted):
        rule = "no pump says what the flow should be, so no flow counts as low"
        site.findings.append(Finding(False, site.controller, rule, "Set nominal_flow on the controller"))
    _look_again(pools, shared)


def settle_protection(pools: Pools, shared: Pools) -> TripReason:
    """Put one station's cabinet as it would be after long steady running, and return any cause that is left."""
    plant = pools.one(Plant)
    protection = plant.protection
    clear_trip(protection)
    protection.release_due = protection.rod_block = protection.at_power = False
    protection.low_flux_blocked, protection.pump_was_lost = True, plant.pump_lost
    protection.stored_power_w = protection.peak_per_m2 = 0.0
    pools[Voter]["permissive"], pools[Voter]["demanded_ticks"] = Permissive.WAITING, 0
    return TripReason(first_reason(_look_again(pools, shared)))


def present_demands(pools: Pools, plant: Plant, shared: Pools) -> int:
    """Count the votes again with no time passing, and return a bit for each trip or action that has enough."""
    tick, rules = shared.one(Clock).tick, shared.one(Rules)
    return find_demands(tick, rules, plant, pools[Voter], pools[Sensor], pools[Rod], 0)[0]


def _look_again(pools: Pools, shared: Pools) -> int:
    plant = pools.one(Plant)
    if plant.protection.has_calculator:
        calculate(shared.one(ChfTable), pools.one(Core).heat.hot_channel, plant, pools[Sensor])
    return present_demands(pools, plant, shared)


def _fit_cabinet(pools: Pools, site: Site) -> None:
    plant, wired = pools.one(Plant), bool(site.cabinets)
    protection, present = plant.protection, plant.panel.present
    protection.cabinets, protection.lost_cabinets = len(site.cabinets), sum(not each.working for each in site.cabinets)
    newest_id = max((cabinet.id for cabinet in site.cabinets), default=0)
    if newest_id != protection.newest_cabinet_id or protection.lost_cabinets:
        protection.newest_cabinet_id, protection.jammed = newest_id, False
        if protection.trip_state == TripState.FAILED_ARMED:
            protection.trip_state = TripState.NORMAL

    sees_power = wired and present[Signal.POWER] > 0
    protection.contacts[:] = 0
    protection.contacts[TripReason.MANUAL] = 1
    protection.contacts[TripReason.CABINET_FAILURE] = wired
    protection.contacts[TripReason.LOSS_OF_DRIVE_POWER] = wired and pools[Rod]["ever_driven"].any()
    protection.contacts[TripReason.TURBINE_TRIP] = 2 * (sees_power and bool(site.parts("turbine")))
    protection.contacts[TripReason.LUA_REQUEST] = bool(site.parts("computer"))
    shell = pools.one(Containment)
    protection.containment_design_pa = shell.design_pa if shell.formed else 0.0
    protection.rod_block = protection.rod_block or protection.start_interlock
    protection.has_low_flux_trip = any(cabinet.block.values["low_flux_trip"] for cabinet in site.cabinets)
    protection.has_stepback = sees_power and bool((pools[FlowLink]["kind"] == LinkKind.CENTRIFUGAL).any())
    temperatures = present[Signal.INLET_TEMPERATURE] + present[Signal.OUTLET_TEMPERATURE]
    inputs = min(present[Signal.PRESSURE], present[Signal.FLOW], temperatures)
    protection.has_calculator = sees_power and inputs > 0 and bool(site.fuel)


def _scales(plant: Plant) -> dict[Function, tuple[float, float]]:
    """Give the limit at a setpoint of zero, and what each unit of the setpoint adds, unless they are 0 and 1."""
    ratings = plant.ratings
    power, pressure = (0.0, float(plant.rated_power_w)), (0.0, float(ratings.pressure_pa))
    return {
        Function.HIGH_FLUX: power,
        Function.ROD_BLOCK_FLUX: power,
        Function.HIGH_PRESSURE: pressure,
        Function.LOW_PRESSURE: pressure,
        Function.INJECTION_PRESSURE: pressure,
        Function.LOW_FLOW: (0.0, ratings.flow_kg_s),
        Function.HIGH_OUTLET_TEMPERATURE: (ratings.outlet_temperature_k, 1.0),
        Function.LOW_LEVEL: ((1.0 - NARROW_RANGE) * ratings.level, 2.0 * NARROW_RANGE * ratings.level),
        Function.SEISMIC: (0.0, GRAVITY_M_S2),
    }


def _cabinet_setpoint(site: Site, function: Function) -> float:
    key = function.name.lower()
    own = [cabinet.block.number(key) for cabinet in site.cabinets if key in cabinet.block.values]
    return min(own, default=math.inf) if FUNCTIONS[function].trips_high else max(own, default=-math.inf)
