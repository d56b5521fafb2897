"""Fitting a station's regulators of flux, rating its drives, and switching the regulators on and off."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from components.declare import NO_ROW, Rows
from components.plant import Plant
from components.rods import Rod, RodRegulator
from components.sensors import Quantity, Sensor
from systems.physics.site import RodLoop, Site
from systems.rods.worth import slopes_pcm, steepest
from world.pools import Pools

RESPONSE_PCM_S = 700.0
"""For an error of the whole reading, where rods are steepest. An error then lasts a second or so."""
CONTROLLER_DEAD_BAND = 0.005
_LEAST_SLOPE_PCM = 1.0
_STATE = ("was_on", "level", "reference", "slow_weight", "error", "step")


def fit_rod_control(pools: Pools, site: Site) -> None:
    """A regulator that was there goes on holding its level. A new one is off."""
    if site.layout is None:
        return
    plant, rods, slopes = pools.one(Plant), pools[Rod], slopes_pcm(pools)
    rates_pcm_s = slopes * (rods["drive_speed_m_s"] / rods["stroke_m"])[:, None]
    banks = (steepest(rates_pcm_s[rods["bank"] == bank]) for bank in set(rods["bank"].tolist()))
    plant.protection.insertion_rate_pcm_s = max(banks, default=0.0)

    old = {int(regulator.id): regulator for regulator in pools[RodRegulator]}
    regulators = pools.allot(RodRegulator, max(len(site.rod_loops), 1), plant.rod_regulators)
    regulators["setpoint"], rods["regulator"] = plant.rated_power_w, NO_ROW
    if not site.rod_loops:
        _describe_controller(regulators[0], rods, slopes)
    # They all see a change of power at once, so it is their rods together that set the gain.
    usual_per_s = _usual_gain_per_s(slopes[[rod for loop in site.rod_loops for rod in loop.rods]])
    for row, loop in enumerate(site.rod_loops):
        rods["regulator"][loop.rods] = row
        if pools[Sensor][loop.sensors[0]].quantity == Quantity.LOCAL_POWER:
            regulators[row].setpoint = 1.0
        _describe(regulators[row], loop, rods[np.array(loop.rods)], usual_per_s)
    for regulator in regulators:
        if (before := old.get(int(regulator.id))) is not None:
            for name in _STATE:
                setattr(regulator, name, getattr(before, name))


def hold_level(regulators: Iterable[RodRegulator], level: float) -> None:
    """Have regulators make for a level from the present reading. At 0 they are off."""
    for regulator in regulators:
        regulator.level, regulator.was_on = level, level > 0.0
        regulator.reference = regulator.error = regulator.step = 0.0


def _describe_controller(regulator: RodRegulator, rods: Rows[Rod], slopes: NDArray[np.float64]) -> None:
    whole = rods["absorber_share"] == 1.0
    rods["regulator"][whole] = 0
    regulator.running, regulator.dead_band = True, CONTROLLER_DEAD_BAND
    regulator.gain_per_s = _usual_gain_per_s(slopes[whole])


def _describe(regulator: RodRegulator, loop: RodLoop, rods: Rows[Rod], usual_per_s: float) -> None:
    block = loop.part.block
    regulator.id, regulator.running = loop.part.id, loop.part.working and bool(block.values["running"])
    regulator.sensors[: len(loop.sensors)], regulator.detectors[: len(loop.detectors)] = loop.sensors, loop.detectors
    regulator.setpoint = float(block.values.get("setpoint", regulator.setpoint))
    regulator.dead_band, regulator.gain_per_s = block.number("dead_band"), usual_per_s
    if "band" in block.values:
        full_speed_per_s = float((rods["drive_speed_m_s"] / rods["stroke_m"]).max())
        regulator.gain_per_s = full_speed_per_s * regulator.setpoint / block.number("band")


def _usual_gain_per_s(slopes: NDArray[np.float64]) -> float:
    return RESPONSE_PCM_S / max(steepest(slopes), _LEAST_SLOPE_PCM)
