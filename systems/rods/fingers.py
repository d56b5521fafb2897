"""What rods bring into the fuel, and what the fuel does to them."""

from components.core import Core
from components.declare import NO_ROW, Rows
from components.flux import FluxNode, FluxWeight
from components.fuel import FuelSlice
from components.kinetics import FISSION_ENERGY_J
from components.rods import Finger, Rod
from world.kernel import fragment, kernel

MOST_SPENT = 0.999


@fragment
def _above(finger: Finger, depth: float) -> float:
    """Return the share of a finger's slice that lies above a depth, which is a share of the stroke."""
    return min(max((depth - finger.enters_at) / (finger.fills_at - finger.enters_at), 0.0), 1.0)


@fragment
def _absorber_overlap(finger: Finger, rod: Rod, insertion: float) -> float:
    return _above(finger, insertion) - _above(finger, insertion - rod.absorber_share)


@fragment
def _absorber_per_cm(finger: Finger, overlap: float, spent: float) -> tuple[float, float]:
    thinning = spent / (1.0 - spent)
    return (
        overlap * finger.fast_absorption_per_cm / (1.0 + finger.fast_fading * thinning),
        overlap * finger.thermal_absorption_per_cm / (1.0 + finger.thermal_fading * thinning),
    )


@fragment
def absorption_per_cm(finger: Finger, rod: Rod, insertion: float, spent: float) -> tuple[float, float]:
    """Return the fast and the thermal absorption that a finger adds. Each segment counts by its overlap."""
    absorber, displacer_top = _absorber_overlap(finger, rod, insertion), insertion + rod.link_share
    displacer = _above(finger, displacer_top + rod.displacer_share) - _above(finger, displacer_top)
    water = 1.0 - absorber - displacer
    fast_per_cm, thermal_per_cm = _absorber_per_cm(finger, absorber, spent)
    return (
        fast_per_cm + water * finger.water_fast_per_cm + displacer * finger.displacer_fast_per_cm,
        thermal_per_cm + water * finger.water_thermal_per_cm + displacer * finger.displacer_thermal_per_cm,
    )


@fragment
def _fill_slice(finger: Finger, fingers: Rows[Finger], rods: Rows[Rod], slices: Rows[FuelSlice]) -> None:
    """Sum afresh, so that a slice's figures depend on where its rods are and not on how they got there."""
    fast_per_cm = thermal_per_cm = 0.0
    row = finger.first_sharer
    while row != NO_ROW:
        sharer = fingers[row]
        rod = rods[sharer.rod]
        fast, thermal = absorption_per_cm(sharer, rod, rod.insertion, rod.spent)
        fast_per_cm, thermal_per_cm, row = fast_per_cm + fast, thermal_per_cm + thermal, sharer.next_sharer
    slices[finger.slice].rod_fast_absorption_per_cm = fast_per_cm
    slices[finger.slice].rod_thermal_absorption_per_cm = thermal_per_cm


@kernel
def spread_rod(rod: Rod, fingers: Rows[Finger], rods: Rows[Rod], slices: Rows[FuelSlice]) -> None:
    """Bring the slices that one rod enters up to date."""
    for row in range(rod.fingers.first, rod.fingers.first + rod.fingers.count):
        _fill_slice(fingers[row], fingers, rods, slices)


@kernel
def effect_of(core: Core, rod: Rod, fingers: Rows[Finger], slices: Rows[FuelSlice], weights: Rows[FluxWeight]) -> float:
    """Return the reactivity of all that is in the slices of one rod, if stand-ins need it. They look at no slice."""
    total = 0.0
    for row in range(rod.fingers.first, rod.fingers.first + rod.fingers.count * core.heat.stand_ins.active):
        piece, weight = (
            slices[fingers[row].slice],
            weights[core.flux.weights.first + fingers[row].slice - core.slices.first],
        )
        total += weight.rod_fast_cm * piece.rod_fast_absorption_per_cm
        total += weight.rod_thermal_cm * piece.rod_thermal_absorption_per_cm
    return total


@kernel
def spread_absorber(fingers: Rows[Finger], rods: Rows[Rod], slices: Rows[FuelSlice]) -> None:
    """Give each slice the absorption of the fingers in it."""
    for rod in rods:
        spread_rod(rod, fingers, rods, slices)


@kernel
def wear_rods(core: Core, fingers: Rows[Finger], rods: Rows[Rod], nodes: Rows[FluxNode], physical_s: float) -> None:
    """Use up an atom of absorber for each neutron that a rod takes. Wear is spread over the rod's whole length."""
    born = core.history.mean_power_w * physical_s * core.flux.neutrons_per_fission / FISSION_ENERGY_J
    for finger in fingers:
        rod, node = rods[finger.rod], nodes[core.flux.nodes.first + finger.slice - core.slices.first]
        fast_per_cm, thermal_per_cm = _absorber_per_cm(finger, _absorber_overlap(finger, rod, rod.insertion), rod.spent)
        taken = born * (fast_per_cm * node.fast_path_cm + thermal_per_cm * node.thermal_path_cm)
        rod.spent = min(rod.spent + taken * rod.wear_per_neutron, MOST_SPENT)
