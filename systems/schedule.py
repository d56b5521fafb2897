"""What happens in a tick, in order. Systems share only data, so this list is all that joins them."""

from systems.access.system import ACCESS
from systems.accidents.system import ACCIDENTS
from systems.alarms.system import ALARMS
from systems.atmosphere.system import ATMOSPHERE, BREACH
from systems.building.system import BUILDING
from systems.burnup.system import BURNUP
from systems.chunks.system import CHUNKS
from systems.clock.system import CLOCK
from systems.computers.system import COMPUTERS
from systems.containment.system import CONTAINMENT
from systems.contamination.system import CONTAMINATION
from systems.contraction.system import CONTRACTION
from systems.cooling.system import COOLING
from systems.corium.system import CORIUM
from systems.damage.system import DAMAGE
from systems.decay_heat.system import DECAY_HEAT
from systems.design.system import DESIGN
from systems.dose.system import DOSE
from systems.drives.system import DRIVES
from systems.flux.system import FLUX
from systems.fuel_damage.system import FUEL_DAMAGE
from systems.handling.system import HANDLING
from systems.heat_sections.system import HEAT_SECTIONS
from systems.heat_structures.system import HEAT_STRUCTURES
from systems.hydraulics.system import HYDRAULICS
from systems.inquiry.system import INQUIRY
from systems.journal.system import JOURNAL
from systems.kinetics.system import KINETICS
from systems.masses.system import MASS_TOTALS, MASSES
from systems.mischief.system import MISCHIEF
from systems.pace.system import PACE
from systems.packs.system import PACKS
from systems.players.system import PLAYERS
from systems.poisons.system import POISONS
from systems.protection.system import PROTECTION
from systems.reactivity.system import REACTIVITY
from systems.rods.system import RODS
from systems.rollback.system import ROLLBACK
from systems.ruptures.system import RUPTURES, STRAIN
from systems.safety.system import ISOLATION, SAFETY, WATCHDOG
from systems.sensors.system import SENSORS
from systems.server.system import SERVER
from systems.source_term.system import SOURCE_TERM
from systems.sources.system import SOURCES
from systems.stand_ins.system import STAND_IN_WORTH, STAND_INS
from systems.structure.system import STRUCTURE
from systems.upkeep.system import UPKEEP
from world.system import Feature, KernelSystem, PythonSystem

SCHEDULE: tuple[KernelSystem | PythonSystem, ...] = (
    CLOCK,
    STRUCTURE,
    # Drive
    DRIVES,
    RODS,
    # Fast physics
    PACE,
    STAND_INS,
    HEAT_STRUCTURES,
    HYDRAULICS,
    COOLING,
    STAND_IN_WORTH,
    MASSES,
    FLUX,
    REACTIVITY,
    KINETICS,
    MASS_TOTALS,
    DECAY_HEAT,
    # Instruments
    SENSORS,
    PROTECTION,
    # Slow physics
    POISONS,
    BURNUP,
    # Past the limits
    FUEL_DAMAGE,
    CORIUM,
    STRAIN,
    ATMOSPHERE,
    SOURCE_TERM,
    # A station that has met a NaN is taken out here, before any block or other station can catch it.
    SAFETY,
    ISOLATION,
    WATCHDOG,
    # Consequences
    HEAT_SECTIONS,
    CONTAINMENT,
    ACCIDENTS,
    RUPTURES,
    BREACH,
    MISCHIEF,
    DAMAGE,
    CONTAMINATION,
    SOURCES,
    DOSE,
    # Server
    UPKEEP,
    ACCESS,
    ALARMS,
    JOURNAL,
    CHUNKS,
)

FEATURES: tuple[Feature, ...] = (
    SERVER,
    PACKS,
    PLAYERS,
    BUILDING,
    CONTRACTION,
    DESIGN,
    HANDLING,
    ROLLBACK,
    INQUIRY,
    COMPUTERS,
    *SCHEDULE,
)
"""Everything that declares commands, tags or settings. Those before the schedule act only through commands."""
