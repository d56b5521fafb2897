"""The fission products that matter when they escape. Each is made at once, with its chain's cumulative yield."""

import numpy as np

from components.declare import Rows, Vector
from components.fuel import PRODUCT_COUNT, PRODUCTS, FuelAssembly
from components.kinetics import FISSION_ENERGY_J
from systems.physics.nuclides.clocks import DAY_S, HOUR_S, YEAR_S
from systems.physics.nuclides.volatility import GROUP_OF
from world.exact import LN_2, expm1
from world.kernel import kernel
from world.kernel_data import zeros_on_stack

_DATA = {
    # The half-life from ICRP 107, and ENDF/B-VIII.0's cumulative yields in per cent for each of FISSIONING.
    "Kr-85": (10.756 * YEAR_S, (0.283, 0.149, 0.123, 0.083)),
    "Kr-88": (2.84 * HOUR_S, (3.552, 2.026, 1.272, 0.976)),
    "Xe-133": (5.243 * DAY_S, (6.699, 6.761, 7.016, 6.729)),
    "I-131": (8.021 * DAY_S, (2.891, 3.291, 3.856, 3.101)),
    "I-133": (20.8 * HOUR_S, (6.697, 6.759, 6.973, 6.728)),
    "Cs-134": (2.065 * YEAR_S, (0.0, 0.0, 0.0, 0.0)),  # It comes from capture in Cs-133.
    "Cs-137": (30.17 * YEAR_S, (6.188, 6.053, 6.607, 6.651)),
    "Te-132": (3.204 * DAY_S, (4.295, 5.128, 5.139, 4.503)),
    "Sr-90": (28.79 * YEAR_S, (5.782, 3.247, 2.104, 1.536)),
    "Ba-140": (12.75 * DAY_S, (6.214, 5.815, 5.355, 5.766)),
    "Ru-106": (373.6 * DAY_S, (0.402, 2.490, 4.350, 6.104)),
    "Zr-95": (64.03 * DAY_S, (6.503, 5.140, 4.818, 3.926)),
    "Ce-144": (284.9 * DAY_S, (5.500, 4.548, 3.739, 4.227)),
    "H-3": (12.32 * YEAR_S, (0.01, 0.01, 0.01, 0.01)),  # An estimate.
}
_LONG_LIVED_S = 30.0 * DAY_S
TRACE_BQ = 1e-6

DECAY_PER_S = np.array([LN_2 / _DATA[product][0] for product in PRODUCTS])
YIELDS = np.array([_DATA[product][1] for product in PRODUCTS]) / 100.0
IS_LONG_LIVED = np.array([_DATA[product][0] > _LONG_LIVED_S for product in PRODUCTS])
"""These follow burnup, and so its clock. The rest follow power."""
CAESIUM_134, XENON_133 = PRODUCTS.index("Cs-134"), PRODUCTS.index("Xe-133")
_for_each_product = zeros_on_stack(PRODUCT_COUNT)


@kernel
def advance_products(
    assemblies: Rows[FuelAssembly], core_power_w: float, short_lived_s: float, long_lived_s: float
) -> tuple[float, float]:
    """Advance each assembly exactly, at its share of a steady power. Return the activity made, and that lost."""
    approaches, made_bq, lost_bq = _for_each_product(), _for_each_product(), _for_each_product()
    for product in range(PRODUCT_COUNT):
        approaches[product] = -expm1(
            -DECAY_PER_S[product] * (long_lived_s if IS_LONG_LIVED[product] else short_lived_s)
        )
    for assembly in assemblies:
        fissions_per_s = core_power_w / FISSION_ENERGY_J * assembly.power_share
        for product in range(PRODUCT_COUNT):
            gain_bq = approaches[product] * fissions_per_s * assembly.product_yields[product]
            loss_bq = approaches[product] * assembly.products_bq[product]
            assembly.products_bq[product] += gain_bq - loss_bq
            made_bq[product] += gain_bq
            lost_bq[product] += loss_bq
    all_made_bq = all_lost_bq = 0.0
    for product in range(PRODUCT_COUNT):
        all_made_bq, all_lost_bq = all_made_bq + made_bq[product], all_lost_bq + lost_bq[product]
    return all_made_bq, all_lost_bq


@kernel
def decay_products(products_bq: Vector, short_lived_s: float, long_lived_s: float) -> float:
    """Age products that are in no chain reaction, and return the activity that is lost."""
    lost_bq = 0.0
    for product in range(PRODUCT_COUNT):
        approach = -expm1(-DECAY_PER_S[product] * (long_lived_s if IS_LONG_LIVED[product] else short_lived_s))
        loss_bq = approach * products_bq[product]
        # A trace that decayed for ever would reach the slow, subnormal floats.
        loss_bq = products_bq[product] if products_bq[product] - loss_bq < TRACE_BQ else loss_bq
        products_bq[product] -= loss_bq
        lost_bq += loss_bq
    return lost_bq


@kernel
def free_products(assemblies: Rows[FuelAssembly], freed_bq: Vector) -> None:
    """Take from each assembly the shares that have been loosened, and sum them."""
    for product in range(PRODUCT_COUNT):
        freed_bq[product] = 0.0
    for assembly in assemblies:
        if assembly.loosened[0] > 0.0:
            for product in range(PRODUCT_COUNT):
                leaving_bq = min(assembly.loosened[GROUP_OF[product]], 1.0) * assembly.products_bq[product]
                assembly.products_bq[product] -= leaving_bq
                freed_bq[product] += leaving_bq
