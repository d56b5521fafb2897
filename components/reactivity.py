"""Where a core's reactivity comes from."""

from components.declare import Row, fixed, state

PCM = 1e-5


class Budget(Row):
    """Reactivity by component, in Δk/k. Feedback counts from a core at ambient temperature with its rods out."""

    total: float = state("reactivity")
    static: float = state("reactivity")
    rods: float = state("reactivity")
    doppler: float = state("reactivity")
    moderator: float = state("reactivity")
    coolant: float = state("reactivity")
    boron: float = state("reactivity")
    xenon: float = state("flux")
    """This and the next are parts of `static`."""
    samarium: float = state("flux")
    external: float = fixed()
    poisoned: bool = fixed()
    """The admin has asked for a total that is not a number, to test isolation."""

    rod_step: float = state("reactivity")
    """What rod travel added in this tick. Kinetics spreads it over the tick."""
    counted_rod_travel: float = state("reactivity")

    # Within a burst, energy E changes reactivity by doppler_per_root_k · (√(T + E · heating_k_per_j) − √T).
    doppler_per_root_k: float = state("flux")
    doppler_temperature_k: float = state("flux")
    heating_k_per_j: float = state("flux")


class Judged(Row):
    """How a core stood when the sign of its power coefficient was last looked at."""

    tick: int = state("alarms")
    power_w: float = state("alarms")
    flow_kg_s: float = state("alarms")
    pressure_pa: float = state("alarms")
    inlet_temperature_k: float = state("alarms")
    boron_ppm: float = state("alarms")
