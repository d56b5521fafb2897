"""Holding a core just critical: by boron if it has that, and by its rods for the rest."""

from collections.abc import Sequence

import numpy as np

from components.core import Core, Mass
from components.declare import Rows, Vector
from components.fluid import FluidNode
from components.fuel import FuelAssembly, FuelSlice
from components.kinetics import FISSION_GROUPS
from components.reactivity import PCM
from components.rods import Rod
from systems.chunks.boration import MOST_BORON_PPM
from systems.flux.static import resume_shape, settle_shape
from systems.kinetics.steady import set_steady_power
from systems.physics.masses import mass_shares, share_power
from systems.rods.build import trim_rods
from systems.structure.commission.refusal import NoSteadyState
from systems.structure.commission.zones import Zones
from world.pools import Pools

SETTLED = 1e-4 * PCM
_STEPS = 60
_FIRST_STEP = 0.02
_FINEST_STEP = 1e-10
_SWING = 0.5
_SLOWEST_PACE = 0.25


class Control:
    """One number, `hold`, runs from nothing in the core at 0 to everything at 1. Boron takes the first half."""

    def __init__(self, pools: Pools, borated_nodes: Sequence[int]) -> None:
        self.hold = 0.1 if borated_nodes else 0.5
        self.excess = 0.0
        self._pools = pools
        self._nodes = borated_nodes
        self._slices = np.isin(pools[FuelSlice]["coolant"]["node"], borated_nodes)
        self._worth: float | None = None
        self._shares = self._last_move = np.zeros(len(self._slices))
        self._pace = 1.0
        self.zones = Zones(pools)
        if not borated_nodes and not pools[Rod]["drive_speed_m_s"].any():
            raise NoSteadyState("no rod has a drive, so nothing can hold it at a power")

    @property
    def boron_ppm(self) -> float:
        return MOST_BORON_PPM * min(2.0 * self.hold, 1.0) if self._nodes else 0.0

    @property
    def insertion(self) -> float:
        return max(2.0 * self.hold - 1.0, 0.0) if self._nodes else self.hold

    def start(self, power_w: float) -> None:
        self._apply(self.hold, power_w)
        share_power(self._pools, self._pools[Mass]["assemblies"]["count"])
        settle_shape(self._pools)
        self._shares = self._pools[FuelSlice]["power_share"].copy()

    def balance(self, power_w: float) -> None:
        """Find the hold nearest to critical by bracketed secants, in the shape that the precursors sustain.

        An eigenshape would throw all the power from one end of a loosely coupled core to the other.
        """
        too_little, too_much, last = -1.0, 2.0, None
        for _ in range(_STEPS):
            hold, excess = self.hold, self._excess_at(self.hold, power_w)
            if last and excess != last[1] and abs(hold - last[0]) > _FINEST_STEP:
                self._worth = (excess - last[1]) / (hold - last[0])
            if abs(excess) <= SETTLED or hold == (1.0 if excess > 0.0 else 0.0):
                self.excess = excess
                set_boron(self._pools, self._nodes, self.boron_ppm)
                return
            too_little, too_much = (hold, too_much) if excess > 0.0 else (too_little, hold)
            if too_much - too_little < _FINEST_STEP:
                # The shape is still converging from one trial to the next, and has taken the root out of the bracket.
                too_little, too_much = -1.0, 2.0
            following = hold - excess / self._worth if self._worth else hold + np.copysign(_FIRST_STEP, excess)
            if not too_little < following < too_much:
                following = 0.5 * (too_little + too_much)
            self.hold, last = float(min(max(following, 0.0), 1.0)), (hold, excess)
        raise NoSteadyState("no setting of its rods holds it steady")

    def follow_shape(self, power_w: float) -> None:
        """Move the slices' shares of the power, and their precursors, towards the shape that was last found.

        Void can throw the shape from side to side. Each time that it swings back undiminished, the moves are halved.
        """
        core, slices = self._pools.one(Core), self._pools[FuelSlice]
        share_power(self._pools, _sustained_w(self._pools[Mass]))
        move = slices["power_share"] - self._shares
        if np.sum(move * self._last_move) < -_SWING * np.sum(self._last_move * self._last_move):
            self._pace = max(0.5 * self._pace, _SLOWEST_PACE)
        self._shares, self._last_move = self._shares + self._pace * move, move
        slices["power_share"] = self._shares
        self._pools[FuelAssembly]["power_share"] = np.bincount(slices["assembly"], self._shares)
        set_steady_power(core, power_w)
        share_power(self._pools, mass_shares(self._pools))
        slices["precursors_j"] = self._shares[:, None] * core.kinetics.precursors_j[:FISSION_GROUPS]

    def require_critical(self) -> None:
        if self.excess > SETTLED:
            everything = "every rod in" + f" and {MOST_BORON_PPM:.0f} ppm of boron" * bool(self._nodes)
            raise NoSteadyState(f"with {everything}, it is {self.excess / PCM:.0f} pcm above that power")
        if self.excess < -SETTLED:
            nothing = "every rod out" + " and no boron" * bool(self._nodes)
            raise NoSteadyState(f"the core is too weak: with {nothing}, it is {-self.excess / PCM:.0f} pcm short")

    def _apply(self, hold: float, power_w: float) -> None:
        self.hold = hold
        trim_rods(self._pools, self.insertion, self.zones.offsets)
        self._pools[FuelSlice]["coolant"]["boron_ppm"][self._slices] = self.boron_ppm
        set_steady_power(self._pools.one(Core), power_w)

    def _excess_at(self, hold: float, power_w: float) -> float:
        """Return the reactivity beyond that at which the source just sustains a power."""
        core = self._pools.one(Core)
        self._apply(hold, power_w)
        resume_shape(self._pools)
        return float(core.budget.total + core.kinetics.source_w / power_w)


def _sustained_w(masses: Rows[Mass]) -> Vector:
    """Return the power that each mass's precursors and source sustain. The most reactive counts as at most critical."""
    kinetics = masses["kinetics"]
    margins = kinetics["beta"] - (masses["budget"]["total"] - masses["budget"]["total"].max(initial=0.0))
    sustained_w: Vector = (kinetics["beta"] * kinetics["power_w"] + kinetics["source_w"]) / margins
    return sustained_w


def set_boron(pools: Pools, wetted: Sequence[int], boron_ppm: float) -> None:
    nodes, coolant = pools[FluidNode], pools[FuelSlice]["coolant"]
    for index in wetted:
        node = nodes[index]
        node.lower.boron_kg, node.upper.boron_kg, node.boron_ppm = (
            1e-6 * boron_ppm * node.lower.water_kg,
            0.0,
            boron_ppm,
        )
    coolant["boron_ppm"][np.isin(coolant["node"], wetted)] = boron_ppm
