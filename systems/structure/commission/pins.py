"""Holding vessels at their levels and pressures, and handing what that takes over to their regulators."""

import math

import numpy as np

from components.commissioning import VesselPin
from components.declare import Rows
from components.drives import DriveKind, Regulator
from components.fluid import Contents, FlowLink, FluidNode
from components.sensors import Quantity
from systems.physics.fluids import fill_water, saturation
from systems.structure.commission.circuits import Circuit, steered
from world.kernel import kernel
from world.pools import Pools
from world.rows import new_rows

LEVEL_PULL = 0.1
"""The share of a level's error that a tick takes away."""
_CALM_PER_S = 1e-4
_GAIN = 0.7
_LARGEST_SHIFT = 0.3
_FILLING_S, _LARGEST_RISE = 500.0, 0.003


def make_pins(circuits: list[Circuit]) -> Rows[VesselPin]:
    pinned = [(circuit, node) for circuit in circuits if circuit.pressure_pa for node in circuit.levels]
    pins = new_rows(VesselPin, len(pinned))
    for pin, (circuit, node) in zip(pins, pinned, strict=True):
        pin.node, pin.level = node, circuit.levels[node]
        pin.pressure_pa = circuit.pressure_pa or 0.0 if node == circuit.pressurizer else 0.0
    return pins


@kernel
def hold_vessels(nodes: Rows[FluidNode], pins: Rows[VesselPin]) -> None:
    """Pull each vessel to its level, put a pressurizer back at saturation, and count what that adds."""
    for pin in pins:
        node = nodes[pin.node]
        if not node.split:
            continue
        water_kg, energy_j = node.lower.water_kg + node.upper.water_kg, node.lower.energy_j + node.upper.energy_j
        pool_m3 = pin.level * node.volume_m3
        if pin.pressure_pa > 0.0:
            node.pressure_pa, boiling = pin.pressure_pa, saturation(node.package, pin.pressure_pa)
            fill_water(node.lower, node.package, pool_m3, pin.pressure_pa, boiling.liquid_energy_j_kg, node.boron_ppm)
            fill_water(
                node.upper, node.package, node.volume_m3 - pool_m3, pin.pressure_pa, boiling.steam_energy_j_kg, 0.0
            )
        else:
            pool_m3 = node.pool_m3 + LEVEL_PULL * (pool_m3 - node.pool_m3)
            _scale(node.lower, pool_m3 / node.pool_m3)
            _scale(node.upper, (node.volume_m3 - pool_m3) / (node.volume_m3 - node.pool_m3))
        node.pool_m3 = pool_m3
        pin.lost_kg += pin.held_kg - water_kg
        pin.held_kg = node.lower.water_kg + node.upper.water_kg
        added_kg = pin.held_kg - water_kg
        pin.added_kg += added_kg
        pin.heat_j += node.lower.energy_j + node.upper.energy_j - energy_j - added_kg * node.enthalpy_j_kg


@kernel
def _scale(contents: Contents, factor: float) -> None:
    contents.water_kg *= factor
    contents.energy_j *= factor
    contents.air_kg *= factor
    contents.hydrogen_kg *= factor
    contents.boron_kg *= factor


def hand_over(pools: Pools, pins: Rows[VesselPin], span_s: float) -> None:
    """Move each regulator towards giving what its vessel lacks."""
    nodes, links = pools[FluidNode], pools[FlowLink]
    for pin in pins:
        # A surge brings cold water, which says nothing of what the heaters must give for good.
        is_calm = abs(pin.added_kg) < _CALM_PER_S * span_s * nodes[pin.node].lower.water_kg
        for regulator in (each for each in pools[Regulator] if each.running and each.direction > 0.0):
            if regulator.quantity == Quantity.LEVEL and regulator.node == pin.node:
                feeds = [
                    links[pump.through] for pump in steered(pools, regulator, DriveKind.FEED_PUMP) if pump.through >= 0
                ]
                if full_kg_s := sum(link.rated_flow_m3_s * nodes[link.source].density_kg_m3 for link in feeds):
                    loss_kg_s = _loss_kg_s(pools, pin, span_s)
                    rise = _shift(regulator, loss_kg_s / full_kg_s) + _overflow(regulator, pin, nodes, loss_kg_s)
                    pin.level = min(max(pin.level + rise, 0.05), 0.95)
            elif regulator.quantity == Quantity.PRESSURE and pin.pressure_pa:
                heaters = [heater for heater in steered(pools, regulator, DriveKind.HEATER) if heater.node == pin.node]
                if full_w := sum(heater.rating for heater in heaters):
                    pin.pressure_pa += _shift(regulator, is_calm * pin.heat_j / span_s / full_w)


def _loss_kg_s(pools: Pools, pin: VesselPin, span_s: float) -> float:
    """Return the net flow out of a boiler, or out of a pressurizer's circuit. Swell and surge are no part of it."""
    if not pin.pressure_pa:
        return float(pin.lost_kg / span_s)
    circuits, links = pools[FluidNode]["circuit"], pools[FlowLink]
    inside = circuits == circuits[pin.node]
    outwards = inside[links["source"]].astype(np.float64) - inside[links["target"]]
    return math.fsum((outwards * links["flow_kg_s"]).tolist())


def _overflow(regulator: Regulator, pin: VesselPin, nodes: Rows[FluidNode], loss_kg_s: float) -> float:
    """Return the rise of a boiler that fills with its feed shut off, as one does that shares a core with another."""
    if pin.pressure_pa or loss_kg_s >= 0.0 or regulator.output > 0.0:
        return 0.0
    rise = float(min(-loss_kg_s * _FILLING_S * pin.level / nodes[pin.node].lower.water_kg, _LARGEST_RISE))
    regulator.integral += rise / regulator.band  # So that it is ready to feed at the new level.
    return rise


def _shift(regulator: Regulator, lacking: float) -> float:
    """Ask a regulator for more output, and return how far its pin is from where an integral would hold it.

    One with no integral action keeps what it is given here as a bias, as if it had been trimmed by hand.
    """
    step = _GAIN * min(max(lacking, -_LARGEST_SHIFT), _LARGEST_SHIFT)
    regulator.integral += min(max(step, regulator.lowest - regulator.output), 1.0 - regulator.output)
    return float(regulator.setpoint - regulator.reading) if regulator.reset_time_s > 0.0 else 0.0
