"""A link's momentum over one step, solved exactly for the pressures at its ends."""

import math

from components.fluid import FlowLink, FluidNode, LinkKind
from components.hydraulics import Branch, Cell, Port
from systems.hydraulics.choking import choked_flux_kg_m2_s, may_choke
from systems.hydraulics.parcels import NOTHING_KG
from systems.hydraulics.pumps import displace, displacement_work_j_kg, spin_impeller
from world.kernel import fragment, kernel

GAS_VISCOSITY_PA_S = 2e-5
"""Air at 60 °C, or steam at 290 °C. Gas is so seldom laminar that one figure serves."""
SHUT_M2 = 1e-12
VACUUM_PA = 611.0
"""The vapour pressure of the coldest water."""
_PRESSURE_NUDGE = 1e-6


@fragment
def open_area_m2(link: FlowLink) -> float:
    if link.throat_m2 > 0.0:
        area_m2 = min(link.area_m2, link.throat_m2 * link.opening)
        return 0.0 if area_m2 < SHUT_M2 else area_m2
    return 0.0 if link.opening <= 0.0 else link.area_m2


@fragment
def _set_losses(port: Port, cell: Cell, laminar_per_m3: float, resistance_per_m4: float) -> None:
    # The mixture's own density and viscosity make the homogeneous two-phase multiplier.
    viscosity_pa_s = cell.viscosity_pa_s + port.void * (GAS_VISCOSITY_PA_S - cell.viscosity_pa_s)
    port.linear_pa_s_kg = laminar_per_m3 * viscosity_pa_s * port.volume_m3_kg
    port.square_pa_s2_kg2 = 0.5 * resistance_per_m4 * port.volume_m3_kg


@fragment
def begin_branch(branch: Branch, link: FlowLink, source: Cell, target: Cell, step_s: float) -> None:
    """Fix all that a step holds constant in a branch whose ports are open."""
    if link.kind == LinkKind.DISPLACEMENT:
        branch.work_j_kg = displacement_work_j_kg(branch, source.pressure_pa, target.pressure_pa)
        return
    branch.work_j_kg = 0.0
    branch.inertia_pa_s_kg = link.inertia_per_m / step_s
    branch.drive_pa = branch.source.head_pa - branch.target.head_pa + branch.inertia_pa_s_kg * link.flow_kg_s
    resistance_per_m4 = link.resistance_per_m4
    if link.throat_m2 > 0.0:
        throat_m2 = link.throat_m2 * link.opening
        resistance_per_m4 += 1.0 / (throat_m2 * throat_m2)
    diameter_m = link.hydraulic_diameter_m
    # Poiseuille's law.
    laminar_per_m3 = (
        32.0 * link.inertia_per_m / (diameter_m * diameter_m if diameter_m > 0.0 else link.area_m2 * (4.0 / math.pi))
    )
    _set_losses(branch.source, source, laminar_per_m3, resistance_per_m4)
    _set_losses(branch.target, target, laminar_per_m3, resistance_per_m4)
    if link.kind == LinkKind.CENTRIFUGAL:
        wasted_j = spin_impeller(branch, link) * step_s
        if not source.boundary:
            source.lower.start.energy_j += wasted_j
            source.booked_j += wasted_j


@kernel
def _choke(branch: Branch, port: Port, donor: Cell, node: FluidNode) -> None:
    """Hold the flow to what its donor can feed. It then no longer feels the pressure downstream."""
    pressure_pa = donor.pressure_pa
    most_kg_s = branch.open_m2 * choked_flux_kg_m2_s(port, donor, node.package, pressure_pa, node.pressure_pa)
    if abs(branch.flow_kg_s) <= most_kg_s:
        return
    nudge_pa = _PRESSURE_NUDGE * pressure_pa
    nudged_kg_s = branch.open_m2 * choked_flux_kg_m2_s(
        port, donor, node.package, pressure_pa + nudge_pa, node.pressure_pa
    )
    slope_kg_s_pa = max(nudged_kg_s - most_kg_s, 0.0) / nudge_pa
    branch.choked = True
    if branch.flow_kg_s > 0.0:
        branch.flow_kg_s, branch.source_slope_kg_s_pa, branch.target_slope_kg_s_pa = most_kg_s, slope_kg_s_pa, 0.0
    else:
        branch.flow_kg_s, branch.source_slope_kg_s_pa, branch.target_slope_kg_s_pa = -most_kg_s, 0.0, -slope_kg_s_pa


@fragment
def try_flow(
    branch: Branch, link: FlowLink, source: Cell, target: Cell, source_node: FluidNode, target_node: FluidNode
) -> None:
    """Set a branch's flow at the trial pressures, and how it follows each of them."""
    branch.flow_kg_s = branch.source_slope_kg_s_pa = branch.target_slope_kg_s_pa = 0.0
    branch.choked = False
    if branch.open_m2 == 0.0:
        return
    if link.kind == LinkKind.DISPLACEMENT:
        displace(branch, link, source.pressure_pa, target.pressure_pa)
        return
    push_pa = source.pressure_pa - target.pressure_pa + branch.drive_pa
    forward = push_pa >= 0.0
    if link.one_way and push_pa < 0.0:
        return
    port, donor = (branch.source, source) if forward else (branch.target, target)
    inlet, receiver = (branch.target, target) if forward else (branch.source, source)
    # Fluid cannot pull, so a port high above the middle of a heavy node sucks no harder than a vacuum.
    tension_pa = max(VACUUM_PA - receiver.pressure_pa - inlet.head_pa, 0.0)
    if tension_pa > abs(push_pa):
        return
    push_pa -= tension_pa if forward else -tension_pa
    linear_pa_s_kg = branch.inertia_pa_s_kg + port.linear_pa_s_kg
    stiffness_pa_s_kg = math.sqrt(linear_pa_s_kg * linear_pa_s_kg + 4.0 * port.square_pa_s2_kg2 * abs(push_pa))
    flow_kg_s = 2.0 * push_pa / (linear_pa_s_kg + stiffness_pa_s_kg)
    branch.flow_kg_s = 0.0 if abs(flow_kg_s) < NOTHING_KG else flow_kg_s
    slope_kg_s_pa = 1.0 / stiffness_pa_s_kg
    branch.source_slope_kg_s_pa = slope_kg_s_pa if forward or tension_pa == 0.0 else 0.0
    branch.target_slope_kg_s_pa = -slope_kg_s_pa if not forward or tension_pa == 0.0 else 0.0
    if may_choke(port, donor.pressure_pa, flow_kg_s / branch.open_m2):
        _choke(branch, port, donor, source_node if forward else target_node)
