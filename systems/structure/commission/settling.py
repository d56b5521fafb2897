"""Running a rig until nothing moves, or until it is plain why something always will."""

import math

import numpy as np

from components.clock import AMBIENT_K, TICKS_PER_SECOND
from components.commissioning import VesselPin
from components.core import Core
from components.declare import Rows, Vector
from components.drives import Drive, DriveKind, Regulator
from components.fluid import FlowLink, FluidNode, NodeKind
from components.fuel import FuelSlice
from components.plant import Plant
from systems.structure.commission.circuits import Circuit
from systems.structure.commission.criticality import Control
from systems.structure.commission.pins import hand_over, make_pins
from systems.structure.commission.refusal import NoSteadyState, place_of
from systems.structure.commission.rig import Rig
from systems.structure.long_run import LongRun
from systems.structure.steady.solids import settle_solids
from world.pools import Pools

ROUND_S = 5
MOST_ROUNDS = 160
RAMP_ROUNDS = 4
PATIENT_ROUNDS = 14
"""Before this, a valve that lifts or a pump that is flat out may only be the start's doing."""

_STILL = 1e-5
_STILL_HEAT_SHARE = 2e-3
_STILL_WATER_PER_S = 2e-6
_BOILING_VOID = 0.3


def settle(rig: Rig, circuits: list[Circuit], control: Control, fuel: LongRun, power_w: float) -> None:
    pools, pins = rig.pools, make_pins(circuits)
    for circuit in circuits:
        if circuit.pressurizer is not None and not circuit.is_heated:
            raise NoSteadyState(
                f"the heaters that hold its pressure are off, at {place_of(pools, circuit.pressurizer)}"
            )
    rig.run(2 * TICKS_PER_SECOND, pins)
    control.start(power_w / RAMP_ROUNDS)
    before, was_still = _figures(pools, control), False
    for count in range(1, MOST_ROUNDS + 1):
        now_w = power_w * min(count / RAMP_ROUNDS, 1.0)
        control.balance(now_w)
        control.follow_shape(now_w)
        fuel.fill()
        is_cooled = settle_solids(pools)
        rig.run((ROUND_S - 1) * TICKS_PER_SECOND, pins)
        booked_j = _booked_j(pools)
        rig.run(TICKS_PER_SECOND, pins)
        gain_w = _booked_j(pools) - booked_j
        figures = _figures(pools, control)
        is_still = is_cooled and count > RAMP_ROUNDS and float(np.abs(figures - before).max()) < _STILL
        if is_still or count >= PATIENT_ROUNDS or _is_boiling(pools, circuits):
            _require_cool_moderator(pools, is_cooled)
            _require_heat_sink(pools, circuits, now_w, is_cooled)
            _require_supplies(pools, pins, is_still)
        if is_still and was_still and abs(gain_w) <= _STILL_HEAT_SHARE * power_w + _lagging_w(pools):
            control.balance(power_w)
            fuel.fill()
            control.balance(power_w)
            control.require_critical()
            return
        hand_over(pools, pins, 1.0)
        control.zones.follow()
        before, was_still = figures, is_still
    control.require_critical()
    if gain_w > _STILL_HEAT_SHARE * power_w:
        raise NoSteadyState(f"it has no heat sink for {gain_w:.3g} W of its {power_w:.3g} W, and goes on warming")
    raise NoSteadyState(f"it is still moving after {MOST_ROUNDS * ROUND_S} s; look at the tuning of its regulators")


def _figures(pools: Pools, control: Control) -> Vector:
    """Return all that must come to rest, each on a scale of about one. A dead leg may go on cooling."""
    cooling, nodes = pools.one(Core).cooling, pools[FluidNode]
    pressures_pa = nodes["pressure_pa"][nodes["kind"] == NodeKind.VESSEL]
    temperatures_k = cooling.inlet_temperature_k, cooling.outlet_temperature_k
    # The square root of a square root stands in for a logarithm.
    scaled = 0.05 * np.sqrt(np.sqrt([*pressures_pa, abs(cooling.flow_kg_s)]))
    controls = control.hold, *0.1 * pools[Regulator]["output"], *0.01 * control.zones.offsets
    return np.array([*scaled, *(each / AMBIENT_K for each in temperatures_k), *controls])


def _booked_j(pools: Pools) -> float:
    plant = pools.one(Plant)
    return float(plant.ledger.heat_net_j + plant.network.net_j)


def _lagging_w(pools: Pools) -> float:
    nodes = pools[FluidNode]
    return 1.0 + math.fsum((nodes["loss_w_k"] * np.abs(nodes["temperature_k"] - AMBIENT_K)).tolist())


def _is_boiling(pools: Pools, circuits: list[Circuit]) -> int | None:
    """Return one more than the index of a node that boils in a circuit that a pressurizer should keep liquid."""
    nodes = pools[FluidNode]
    held = (index for circuit in circuits if circuit.pressurizer is not None for index in circuit.wetted)
    return next(
        (index + 1 for index in held if nodes[index].kind != NodeKind.VESSEL and nodes[index].void > _BOILING_VOID),
        None,
    )


def _require_cool_moderator(pools: Pools, is_cooled: bool) -> None:
    heat, has_cooler = pools[FuelSlice]["heat"], pools.one(Core).heat.cooler.rate_per_s > 0.0
    liquid = heat[np.flatnonzero(heat["liquid_moderator"])]
    if (liquid["moderator_energy_j"] > liquid["moderator_limit_j"]).any() or (
        len(liquid) and not is_cooled and not has_cooler
    ):
        lack = "its moderator coolers are too small" if has_cooler else "no moderator_cooler is running"
        raise NoSteadyState(f"its moderator would boil, since {lack}")


def _require_heat_sink(pools: Pools, circuits: list[Circuit], power_w: float, is_cooled: bool) -> None:
    links = pools[FlowLink]
    for valve in pools[Drive]:
        if valve.kind == DriveKind.RELIEF and valve.position > 0.0 and valve.through >= 0:
            place = place_of(pools, links[valve.through].source)
            raise NoSteadyState(f"it has no heat sink for {power_w:.3g} W: the safety valves at {place} lift")
    if boiling := _is_boiling(pools, circuits):
        raise NoSteadyState(
            f"it has no heat sink for {power_w:.3g} W: the coolant boils at {place_of(pools, boiling - 1)}"
        )
    if not is_cooled:
        raise NoSteadyState(f"it has no heat sink: its cooling cannot carry {power_w:.3g} W away from the fuel")


def _require_supplies(pools: Pools, pins: Rows[VesselPin], is_still: bool) -> None:
    """Refuse if a pin is doing the work of a pump or a heater. While things move, only a large lack counts."""
    for pin in pins:
        node, place = pools[FluidNode][pin.node], place_of(pools, pin.node)
        if is_still and abs(pin.added_kg) > _STILL_WATER_PER_S * 10.0 * node.lower.water_kg:
            lack = "needs {:.3g} kg/s of feed that nothing supplies" if pin.added_kg > 0.0 else "gains {:.3g} kg/s"
            raise NoSteadyState(f"the vessel at {place} {lack.format(abs(pin.added_kg))}")
        if is_still and pin.pressure_pa and pin.heat_j > max(node.machine_heat_w, 1.0) * 0.05 + 0.1 * _lagging_w(pools):
            raise NoSteadyState(f"the vessel at {place} needs {pin.heat_j:.3g} W more than its heaters give")
