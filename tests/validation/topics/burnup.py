"""Burnup.

An endless `t2_hex` lattice at 4 % and 24 kW/kg, hot, with its poisons and no boron. MOX has 8 % of plutonium. The
lumped product was fitted to the loss of k∞.
"""

from tests.systems.burnup.rig import Burning
from tests.systems.burnup.test_depletion import LIGHT_WATER, MOX, PLUTONIUM_VECTOR, slope_per_mwd_kg
from tests.systems.burnup.test_in_core import MEGACURIE_BQ
from tests.systems.yard import Yard
from tests.validation.rows import TARGET, Against


def rows():
    spent = Burning(LIGHT_WATER).burn_to(40)
    percent = spent.plutonium_percent
    yield Against(TARGET, percent=30)("Loss of k∞ for each MWd/kg, from 2 to 40", 0.009, slope_per_mwd_kg())
    yield Against(TARGET, unit="MWd/kg").between("Burnup at k∞ = 1", 40, 45, Burning(LIGHT_WATER).burnup_at_k_1())
    yield Against(TARGET, unit="%", percent=20)("Plutonium at 40 MWd/kg", 1, percent.sum())
    for mass, target, share in zip(range(238, 243), PLUTONIUM_VECTOR, percent / percent.sum(), strict=True):
        yield Against(TARGET, unit="%", within=7)(f"Pu-{mass} in it", target, 100 * share)
    yield Against(TARGET, unit="pcm", within=40)("β of MOX", 390, 1e5 * Burning(MOX).beta)
    with Yard() as yard:
        yard.do("join owner", "paste pr300 0 64 0 name=unit", "commission unit power")
        iodine = yard["unit.model.activity.i131"] / MEGACURIE_BQ
    yield Against(TARGET, unit="MCi", percent=2)("I-131 in PR-300 after a long run", 7.3, iodine)
