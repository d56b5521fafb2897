"""The state of a containment's gas: air, steam and hydrogen, well mixed in a rigid volume."""

import math

from components.atmosphere import Atmosphere
from components.clock import AMBIENT_K
from components.fluid import Package, Room
from systems.physics.fluids import AIR_J_KG_K, GAS_DATUM_K, GAS_HEAT_CAPACITY, HYDROGEN_J_KG_K, Mixture, mixture_state
from systems.physics.oxidation import OXYGEN_SHARE_OF_AIR
from world.exact import expm1
from world.kernel import fragment, kernel

WATER = Package.LIGHT_WATER.value
"""Heavy water is taken as light once it has been spilt."""
# The molar gas constant over 31.999 and 18.015 g/mol.
OXYGEN_J_KG_K = 259.83
STEAM_J_KG_K = 461.53
_INERT_J_KG_K = (AIR_J_KG_K - OXYGEN_SHARE_OF_AIR * OXYGEN_J_KG_K) / (1.0 - OXYGEN_SHARE_OF_AIR)
ADIABATIC_INDEX = 1.0 + 1.0 / GAS_HEAT_CAPACITY
AMBIENT_ENERGY_K = GAS_HEAT_CAPACITY * (AMBIENT_K - GAS_DATUM_K)
"""The energy of a gas at ambient temperature, over its mass and its gas constant."""

VIBRATION_K = 3100.0
"""Between nitrogen's 3350 K and oxygen's 2240 K. Without vibration a burn's pressure would be a tenth too high."""
_VOLUME_TOLERANCE, _TOLERANCE_K = 1e-10, 1e-4
_MOST_ITERATIONS = 60


@fragment
def gas_kg(air: Atmosphere) -> float:
    return air.air_kg + air.steam_kg + air.hydrogen_kg


@fragment
def air_j_k(air: Atmosphere) -> float:
    return _INERT_J_KG_K * (air.air_kg - air.oxygen_kg) + OXYGEN_J_KG_K * air.oxygen_kg


@fragment
def dry_j_k(air: Atmosphere) -> float:
    """Return the sum of mass times gas constant, which counts molecules, for all but the steam."""
    return air_j_k(air) + HYDROGEN_J_KG_K * air.hydrogen_kg


@kernel
def vibration_k(temperature_k: float) -> float:
    """Return the energy of air's vibration above that at ambient, over its mass and its gas constant, by Einstein."""
    return VIBRATION_K / expm1(VIBRATION_K / temperature_k) - VIBRATION_K / expm1(VIBRATION_K / AMBIENT_K)


@fragment
def steam_enthalpy_j_kg(air: Atmosphere) -> float:
    dry_j = GAS_HEAT_CAPACITY * dry_j_k(air) * (air.temperature_k - GAS_DATUM_K)
    steam_j = air.energy_j - dry_j - air_j_k(air) * vibration_k(air.temperature_k)
    return (steam_j + air.steam_pressure_pa * air.gas_m3) / air.steam_kg


@kernel
def book(air: Atmosphere, mass_kg: float, energy_j: float) -> None:
    air.net_kg += mass_kg
    air.gross_kg += abs(mass_kg)
    air.net_j += energy_j
    air.gross_j += abs(energy_j)


@kernel
def add_dry(air: Atmosphere, air_kg: float, hydrogen_kg: float, energy_k: float) -> None:
    """Bring in fresh air and hydrogen, with an energy that is given over their mass and their gas constant."""
    energy_j = (AIR_J_KG_K * air_kg + HYDROGEN_J_KG_K * hydrogen_kg) * energy_k
    air.air_kg += air_kg
    air.oxygen_kg += OXYGEN_SHARE_OF_AIR * air_kg
    air.hydrogen_kg += hydrogen_kg
    air.energy_j += energy_j
    book(air, air_kg + hydrogen_kg, energy_j)


@kernel
def let_out(air: Atmosphere, share: float, work_j: float) -> None:
    """Take away a share of the gas, and the work that the rest does in pushing it out."""
    book(air, -share * gas_kg(air), -share * air.energy_j - work_j)
    air.air_kg = _left_kg(air.air_kg, share)
    air.oxygen_kg = _left_kg(air.oxygen_kg, share)
    air.steam_kg = _left_kg(air.steam_kg, share)
    air.hydrogen_kg = _left_kg(air.hydrogen_kg, share)
    air.energy_j -= share * air.energy_j + work_j


@fragment
def _left_kg(mass_kg: float, share: float) -> float:
    # A trace that was washed out for ever would reach the slow, subnormal floats.
    return mass_kg - share * mass_kg if mass_kg > 1e-24 else 0.0


@kernel
def _fill_volume(air: Atmosphere, energy_j: float) -> Mixture:
    """Search for the pressure at which the gas just fills its volume, by the secant within a bracket."""
    low_pa, high_pa, last_pa, last_shortfall = 0.0, math.inf, 0.0, -1.0
    for _ in range(_MOST_ITERATIONS):
        pressure_pa = air.pressure_pa
        state = mixture_state(WATER, pressure_pa, air.steam_kg, energy_j, dry_j_k(air), air.steam_pressure_pa)
        air.steam_pressure_pa = state.steam_pressure_pa
        # For an ideal gas this is a straight line in the pressure, from −1 in a vacuum.
        shortfall = air.gas_m3 / state.gas_volume_m3 - 1.0
        if not abs(shortfall) > _VOLUME_TOLERANCE:
            break
        low_pa, high_pa = (low_pa, pressure_pa) if shortfall > 0.0 else (pressure_pa, high_pa)
        air.pressure_pa = pressure_pa - shortfall * (pressure_pa - last_pa) / (shortfall - last_shortfall)
        if not low_pa < air.pressure_pa < high_pa:
            air.pressure_pa = min(0.5 * (low_pa + high_pa), 2.0 * pressure_pa)
        last_pa, last_shortfall = pressure_pa, shortfall
    return state


@kernel
def settle(air: Atmosphere) -> None:
    """Find the gas's pressure and temperature, and let any fog or spray that is left fall to the sump."""
    for _ in range(_MOST_ITERATIONS):
        guess_k = air.temperature_k
        state = _fill_volume(air, air.energy_j - air_j_k(air) * vibration_k(guess_k))
        air.temperature_k = state.temperature_k
        if not abs(state.temperature_k - guess_k) > _TOLERANCE_K:
            break
    fog_kg = air.steam_kg - state.steam_kg
    air.steam_kg = state.steam_kg
    air.sump_kg += fog_kg
    air.energy_j -= fog_kg * state.liquid_energy_j_kg
    air.sump_j += fog_kg * state.liquid_energy_j_kg

    all_j_k = dry_j_k(air) + STEAM_J_KG_K * air.steam_kg
    air.hydrogen_share = HYDROGEN_J_KG_K * air.hydrogen_kg / all_j_k
    air.oxygen_share = OXYGEN_J_KG_K * air.oxygen_kg / all_j_k
    air.steam_share = STEAM_J_KG_K * air.steam_kg / all_j_k


@kernel
def sample(air: Atmosphere, room: Room) -> None:
    """Describe the gas to the network, whose air is always fresh and does not vibrate."""
    room.pressure_pa, room.whole_m3 = air.pressure_pa, air.gas_m3
    room.steam_kg, room.hydrogen_kg = air.steam_kg / air.gas_m3, air.hydrogen_kg / air.gas_m3
    room.air_kg = air_j_k(air) / (AIR_J_KG_K * air.gas_m3)
    room.energy_j = (air.energy_j - air_j_k(air) * vibration_k(air.temperature_k)) / air.gas_m3
