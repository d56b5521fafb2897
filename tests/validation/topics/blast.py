"""Blasts and bursts.

The scaling of [blasts](physics/blast.md), and the creep of [walls](physics/ruptures.md).
"""

import math

from systems.physics import blast
from systems.ruptures.steel import creep_life_s
from tests.validation.rows import CLOSED_FORM, TARGET, Against


def rows():
    energy_j = 181.6 * blast.TNT_J_KG
    yield Against(TARGET, within=0.1)("Explosion power of 181.6 kg of TNT", 6.15, blast.explosion_power(energy_j, 50))
    radius = Against(TARGET, "", "m", percent=1)
    yield radius("Its radius of heavy damage", 7.93, blast.heavy_radius_m(energy_j))
    yield radius("Its radius of broken glass", 84.95, blast.light_radius_m(energy_j))
    hours = math.pow(10, (54_870 - 13_320 * math.log10(155 / 6.894757)) / 1800 - 20)
    creep = Against(CLOSED_FORM, "the Larson–Miller fit in its own units", "h", percent=0.1)
    yield creep("Creep life at 155 MPa and 1000 K", hours, creep_life_s(155e6, 1000.0) / 3600)
