"""Trying rods and boron in a core whose temperatures are held."""

from typing import NamedTuple

import numpy as np

from components.declare import Integers
from components.fuel import FuelSlice
from components.reactivity import PCM
from components.rods import Finger, Rod
from systems.chunks.boration import MOST_BORON_PPM
from systems.flux.static import k_effective
from systems.rods.fingers import spread_absorber
from world.pools import Pools

_HALVINGS = 20


class RodRange(NamedTuple):
    """k_eff with the rods out and in."""

    out: float
    inserted: float

    @property
    def worth_pcm(self) -> float:
        return reactivity_pcm(self.out) - reactivity_pcm(self.inserted)


class Bank(NamedTuple):
    """Rods shade one another, so a bank's worth depends on where the others are."""

    bank: int
    rods: int
    """Those that can move."""
    first_in_pcm: float
    first_out_pcm: float


def reactivity_pcm(k_eff: float) -> float:
    return (1.0 - 1.0 / k_eff) / PCM


class Trial:
    """Only rods with a drive come out, and a stuck one stays where it is, as in the world."""

    def __init__(self, state: Pools, standing: Pools, boron_ppm: float | None = None) -> None:
        self.pools = state.copy()
        rods = standing[Rod]
        self.movable: Integers = np.flatnonzero((rods["drive_speed_m_s"] > 0.0) & (rods["stuck"] == 0))
        self._inserted = np.where(rods["stuck"], rods["insertion"], 1.0)
        if boron_ppm is not None:
            self.pools[FuelSlice]["coolant"]["boron_ppm"] = boron_ppm

    def withdraw(self, rods: Integers) -> None:
        """Take some rods out, and put all the others in."""
        insertions = self.pools[Rod]["insertion"]
        insertions[:] = self._inserted
        insertions[rods] = 0.0
        spread_absorber(self.pools[Finger], self.pools[Rod], self.pools[FuelSlice])

    def k_without(self, rods: Integers) -> float:
        self.withdraw(rods)
        return k_effective(self.pools)

    def rod_range(self) -> RodRange:
        return RodRange(self.k_without(self.movable), self.k_without(self.movable[:0]))

    def strongest_rod(self) -> tuple[float, int | None]:
        """Return the highest k_eff with one rod out, and that rod. Of rods that tie, it is the first."""
        each = [(self.k_without(np.array([rod])), int(rod)) for rod in self.movable]
        return max(each, key=lambda pair: round(pair[0], 7), default=(self.k_without(self.movable), None))

    def bank_worths(self, ends: RodRange) -> list[Bank]:
        banks, worths = self.pools[Rod]["bank"][self.movable], []
        for bank in sorted(set(banks.tolist())):
            own, others = self.movable[banks == bank], self.movable[banks != bank]
            going_in, coming_out = (
                RodRange(ends.out, self.k_without(others)),
                RodRange(self.k_without(own), ends.inserted),
            )
            worths.append(Bank(bank, len(own), going_in.worth_pcm, coming_out.worth_pcm))
        return worths

    def boron_for(self, wanted_pcm: float, rods_out: Integers) -> float:
        """Return the least boron that brings the reactivity down to a figure, or the most that water holds."""
        boron_ppm, (low, high) = self.pools[FuelSlice]["coolant"]["boron_ppm"], (0.0, MOST_BORON_PPM)
        before = boron_ppm.copy()
        for count in range(_HALVINGS):
            boron_ppm[:] = tried = 0.5 * (low + high) if count else 0.0
            low, high = (tried, high) if reactivity_pcm(self.k_without(rods_out)) > wanted_pcm else (low, tried)
            if low == high:
                break
        boron_ppm[:] = before
        return high
