"""The numbers that a pack may give: wide enough for real things, and narrow enough for the models.

A stored pack must open in every later release, so a range may widen but never narrow.
"""

from blocks.values import Number

_TEMPERATURE = Number(300, 6000, "K")
_HEAT_CAPACITY = Number(50, 20_000, "J/kg·K")
_CONDUCTANCE = Number(10, 1e6, "W/m²K")
_CHANNEL_RADIUS = Number(1, 500, "mm")
_ROD_RADIUS = Number(1, 50, "mm")
_SCATTERING = Number(0, 200, "b")
_STRENGTH = Number(1e4, 2e9, "Pa")
_STROKE = Number(0.05, 600, "s")

RANGES: dict[str, dict[str, Number]] = {
    "elements": {
        "mass_u": Number(1, 300, "u"),
        "absorption_b": Number(0, 1e7, "b"),
        "resonance_integral_b": Number(0, 1e6, "b"),
        "shielding_b": Number(0, 1e7, "b"),
        "thermal_transport_b": _SCATTERING,
        "scattering_b": _SCATTERING,
        "lethargy_gain": Number(0, 1),
        "threshold_removal_b": Number(0, 10, "b"),
        "fast_transport_b": Number(0, 50, "b"),
        "fast_removal_b": Number(0, 5, "b"),
    },
    "absorbers": {"density_kg_m3": Number(10, 25_000, "kg/m³"), "atoms": Number(1e-12, 1e6)},
    "materials": {
        "density_kg_m3": Number(0.05, 25_000, "kg/m³"),
        "atoms": Number(1e-12, 1e6),
        "boron_ppm": Number(0, 50_000, "ppm"),
        "expansion_per_k": Number(0, 5e-3, "/K"),
        "expansion_per_k2": Number(0, 2e-5, "/K²"),
        "heat_capacity_j_kg_k": _HEAT_CAPACITY,
        "hot_heat_capacity_j_kg_k": _HEAT_CAPACITY,
        "heat_capacity_scale_k": Number(50, 1e5, "K"),
        "conductivity_w_m_k": Number(0.005, 2500, "W/m·K"),
        "limit_k": _TEMPERATURE,
        "boiling_k": _TEMPERATURE,
        "burst_k": _TEMPERATURE,
        "phase_change_k": _TEMPERATURE,
        "collapse_k": _TEMPERATURE,
        "hot_from_k": _TEMPERATURE,
        "factor": Number(1e-6, 1e8),
        "hot_factor": Number(0, 1e8),
        "activation_k": Number(2000, 1e5, "K"),
        "hot_activation_k": Number(0, 1e5, "K"),
        "heat_j_kg": Number(1e3, 5e7, "J/kg"),
        "oxygen_share": Number(0.01, 8),
        "volume_b": Number(0.5, 20, "b"),
        "surface_b": Number(5, 60, "b"),
        "doppler_per_root_k": Number(1e-4, 0.02, "/√K"),
        "temperature_k": _TEMPERATURE,
        "latent_heat_j_kg": Number(1e3, 5e6, "J/kg"),
        "liquid_heat_capacity_j_kg_k": _HEAT_CAPACITY,
    },
    "lattices": {
        "power_w": Number(1, 1e9, "W"),
        "pitch_mm": Number(2, 1000, "mm"),
        "rods": Number(1, 1000),
        "pellet_radius_mm": _ROD_RADIUS,
        "clad_inner_radius_mm": _ROD_RADIUS,
        "rod_radius_mm": _ROD_RADIUS,
        "rod_pitch_mm": Number(2, 1000, "mm"),
        "gap_w_m2_k": _CONDUCTANCE,
        "hot_rod_factor": Number(1, 5),
        "bypass_share": Number(0, 0.6),
        "radius_mm": _CHANNEL_RADIUS,
        "bundle_radius_mm": _CHANNEL_RADIUS,
        "carrier_radius_mm": Number(0, 500, "mm"),
        "outer_radius_mm": _CHANNEL_RADIUS,
        "contact_w_m2_k": _CONDUCTANCE,
    },
    "blocks": {
        "load_w": Number(0, 1e7, "W"),
        "error": Number(0, 0.2),
        "noise": Number(0, 0.2),
        "lag_s": Number(0.001, 600, "s"),
        "density_kg_m3": Number(0.05, 25_000, "kg/m³"),
        "heat_capacity_j_kg_k": _HEAT_CAPACITY,
        "conductivity_w_m_k": Number(0, 2500, "W/m·K"),
        "resilience_per_s": Number(0, 1, "/s"),
        "melting_k": _TEMPERATURE,
        "latent_heat_j_kg": Number(0, 1e8, "J/kg"),
        "water_share": Number(0, 1),
        "blast_resistance": Number(0, 1e7),
        "burning_j_kg": Number(0, 1.5e8, "J/kg"),
        "membrane_pa": _STRENGTH,
        "bending_pa": _STRENGTH,
        "limit_pa": _STRENGTH,
        "leak_percent_per_day": Number(0, 100, "%/day"),
        "seal_percent_per_day": Number(0, 100, "%/day"),
        "blast_share": Number(0, 1),
    },
    "tags": {},
}
"""For each table, by the last part of the key. Those of `atoms` are for each element."""

FIGURES = {
    "accumulation_share": Number(0.001, 0.5),
    "bend_loss": Number(0, 10),
    "blowdown_share": Number(0.001, 0.5),
    "charge_time_s": Number(1, 1e7, "s"),
    "closing_s": _STROKE,
    "diameter_m": Number(0.005, 0.02, "m"),
    "drag_area_m2": Number(1e-3, 100, "m²"),
    "efficiency": Number(0.05, 1),
    "friction_factor": Number(0.002, 0.2),
    "friction_share": Number(0, 0.9),
    "inertia_kg_m2_w": Number(1e-6, 0.1, "kg·m²/W"),
    "lagging_w_m2_k": Number(0, 100, "W/m²K"),
    "mass_kg": Number(1, 1e4, "kg"),
    "neutrons_per_s_ci": Number(1, 1e10, "/s·Ci"),
    "pressure_limit_pa": Number(100, 1e5, "Pa"),
    "speed_rpm": Number(100, 20_000, "rpm"),
    "spin_time_s": _STROKE,
    "stroke_s": _STROKE,
    "volume_m3": Number(1e-5, 0.5, "m³"),
    "wall_j_m2_k": Number(500, 1e5, "J/m²K"),
    "wall_m2_k_w": Number(1e-5, 0.1, "m²K/W"),
}
"""A block's figure that is not here cannot be changed."""
