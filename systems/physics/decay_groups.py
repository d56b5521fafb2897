"""The decay heat fit of ANS-5.1-1979: thermal fission of U-235, and the chain of U-239 and Np-239."""

import math

import numpy as np

from components.clock import TICK_S
from components.decay_heat import FAST_GROUPS, FISSION_PRODUCT_GROUPS, LOOK_AHEAD_S
from components.pace import LONG_STEP_TICKS
from world.exact import expm1

_FISSION_MEV = 200.0
_FISSION_PRODUCTS = (
    # α in MeV a fission a second, λ in 1/s
    (6.5057e-01, 2.2138e01),
    (5.1264e-01, 5.1587e-01),
    (2.4384e-01, 1.9594e-01),
    (1.3850e-01, 1.0314e-01),
    (5.5440e-02, 3.3656e-02),
    (2.2225e-02, 1.1681e-02),
    (3.3088e-03, 3.5870e-03),
    (9.3015e-04, 1.3930e-03),
    (8.0943e-04, 6.2630e-04),
    (1.9567e-04, 1.8906e-04),
    (3.2535e-05, 5.4988e-05),
    (7.5595e-06, 2.0958e-05),
    (2.5232e-06, 1.0010e-05),
    (4.9948e-07, 2.5438e-06),
    (1.8531e-07, 6.6361e-07),
    (2.6608e-08, 1.2290e-07),
    (2.2398e-09, 2.7213e-08),
    (8.1641e-12, 4.3714e-09),
    (8.7797e-11, 7.5780e-10),
    (2.5131e-14, 2.4786e-10),
    (3.2176e-16, 2.2384e-13),
    (4.5038e-17, 2.4600e-14),
    (7.4791e-17, 1.5699e-14),
)
_U239_MEV, _U239_PER_S = 0.474, 4.91e-4
_NP239_MEV, _NP239_PER_S = 0.419, 3.41e-6
# A chain of two is exactly two independent groups, with some energy moved from the parent's to the daughter's.
_MOVED_MEV = _NP239_MEV * _NP239_PER_S / (_U239_PER_S - _NP239_PER_S)
_GROUPS = (
    *((alpha / decay, decay) for alpha, decay in _FISSION_PRODUCTS),
    (_U239_MEV - _MOVED_MEV, _U239_PER_S),
    (_NP239_MEV + _MOVED_MEV, _NP239_PER_S),
)

YIELDS = np.array([energy_mev / _FISSION_MEV for energy_mev, _ in _GROUPS])
"""Each group's equilibrium share of fission power: for U-235, or for one capture a fission."""
PRODUCT_SHARE = math.fsum(YIELDS[:FISSION_PRODUCT_GROUPS])
CAPTURE_SHARE = math.fsum(YIELDS[FISSION_PRODUCT_GROUPS:])
DECAY_PER_S = np.array([decay for _, decay in _GROUPS])
APPROACH = np.array(
    [[-expm1(-decay * TICK_S * ticks) for decay in DECAY_PER_S[:FAST_GROUPS]] for ticks in range(LONG_STEP_TICKS + 1)]
)
"""How much of the way to its equilibrium a group goes in each number of ticks."""
LOOK_AHEAD_J_W = np.array([-expm1(-decay * LOOK_AHEAD_S) / decay for _, decay in _GROUPS])

NUCLIDE_FACTORS = {"U-238": 1.15, "Pu-239": 0.90}
"""Estimates of decay heat against that of U-235. Pu-241 and every other nuclide count as U-235."""
