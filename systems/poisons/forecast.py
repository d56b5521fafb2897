"""Where xenon is going, with the flux held in its present shape."""

from typing import Annotated, NamedTuple

import numpy as np

from blocks.values import Number
from components.clock import SLOW_CLOCK_FACTOR, TICK_S
from components.core import Core
from components.errors import BadInput
from components.flux import FluxNode
from components.fuel import FuelSlice
from components.plant import Plant
from components.reactivity import PCM
from components.sensors import Signal
from systems.physics.masses import in_leading_mass
from systems.physics.nuclides.poisons import advance_poisons
from world.arguments import AnyStation
from world.commands import Call, command
from world.pools import Pools

STEP_S = 15.0
"""Of play: 18 physical minutes."""
STEPS = 240
_SHOWN_EVERY = 10


class Forecast(NamedTuple):
    xenon_pcm: list[float]
    """Now, and after each `STEP_S`."""

    @property
    def deepest(self) -> tuple[float, float]:
        """The seconds of play until xenon is at its deepest, and its reactivity then."""
        step = int(np.argmin(self.xenon_pcm))
        return step * STEP_S, self.xenon_pcm[step]

    @property
    def return_s(self) -> float | None:
        """The seconds of play until it is no deeper than now, if that comes within the forecast."""
        after = range(int(np.argmin(self.xenon_pcm)), len(self.xenon_pcm))
        return next((step * STEP_S for step in after if self.xenon_pcm[step] >= self.xenon_pcm[0]), None)


def forecast_xenon(pools: Pools, power_w: float, step_s: float = STEP_S, steps: int = STEPS) -> Forecast:
    """Follow a copy of one station's fuel at a steady fission power."""
    slices, worths = pools[FuelSlice].copy(), pools[FluxNode]["xenon_worth"] * in_leading_mass(pools) / PCM
    xenon_pcm = [float(np.sum(worths * slices["poisons"]["xenon"]))]
    for _ in range(steps):
        advance_poisons(slices, power_w, step_s * SLOW_CLOCK_FACTOR)
        xenon_pcm.append(float(np.sum(worths * slices["poisons"]["xenon"])))
    return Forecast(xenon_pcm)


def trend_pcm_s(pools: Pools) -> float:
    now_pcm, next_pcm = forecast_xenon(pools, float(pools.one(Core).kinetics.power_w), TICK_S, 1).xenon_pcm
    return (next_pcm - now_pcm) / TICK_S


@command("forecast", logged=False)
def forecast(
    call: Call, station: AnyStation, *, level: Annotated[float | None, Number(0, 10, "× rated")] = None
) -> str:
    """Show xenon over the next hour, if power stays as it is or goes to a level at once. level=0 is a scram."""
    pools = call.world.plants.copy_of(station.id)
    if not (len(pools[Core]) and pools.one(Plant).panel.present[Signal.POWER]):
        raise BadInput(f"{station.name} needs fuel and a flux sensor for a forecast")
    power_w = pools.one(Core).kinetics.power_w if level is None else level * pools.one(Plant).rated_power_w
    coming = forecast_xenon(pools, float(power_w))
    lines = [f"Xenon in {station.name}, at {power_w:.4g} W:"]
    lines += [
        f"{step * STEP_S / 60.0:6.1f} min {coming.xenon_pcm[step] + 0.0:8.0f} pcm"
        for step in range(0, STEPS + 1, _SHOWN_EVERY)
    ]
    deepest_s, deepest_pcm = coming.deepest
    if deepest_pcm < coming.xenon_pcm[0] - 1.0 and (return_s := coming.return_s):
        lines.append(
            f"It is deepest at {deepest_pcm:.0f} pcm in {deepest_s / 60.0:.1f} min, "
            f"and back to what it is now in {return_s / 60.0:.1f} min."
        )
    return "\n".join(lines)
