"""One figure of a core's fuel, gathered by column for a map and by height for a profile."""

from enum import Enum
from typing import NamedTuple, TypeAlias

import numpy as np

from components.declare import Integers, Vector
from render.play.desk import Desk
from systems.view.core import CoreSlices

Column: TypeAlias = tuple[int, int]
"""Its x and z."""


class Figure(Enum):
    POWER = "W", "Where the fissions are. They are fewer near a rod, and at edges from which neutrons leak."
    BURNUP = "MWd/kg", "The energy that each kilogram of fuel has given so far. Fuel weakens as this grows."
    TEMPERATURE = "K", "The hottest slice of fuel in each column."
    XENON = "pcm", "What xenon takes from the reactivity. It gathers where the power has lately been."

    def __init__(self, unit: str, meaning: str) -> None:
        self.unit = unit
        self.meaning = meaning

    @property
    def adds_up(self) -> bool:
        return self in (Figure.POWER, Figure.XENON)


class CoreMap(NamedTuple):
    figure: Figure
    columns: list[Column]
    column_of: Integers
    """For each slice, like the next three."""
    heights_m: Vector
    """Of its middle, above the core's bottom."""
    thicknesses_m: Vector
    values: Vector
    """NaN where it is not known."""

    def by_column(self) -> Vector:
        if self.figure is Figure.TEMPERATURE:
            np.fmax.at(hottest := np.full(len(self.columns), np.nan), self.column_of, self.values)
            return hottest
        if self.figure.adds_up:
            return np.bincount(self.column_of, self.values).astype(np.float64)
        return _means(self.column_of, self.values, self.thicknesses_m)

    def profile(self, column: Column | None) -> tuple[Vector, Vector]:
        """Return heights and the figure at each, in one column or on average. One that adds up is for a metre."""
        wanted = np.isfinite(self.values)
        if column in self.columns:
            wanted &= self.column_of == self.columns.index(column)
        values = self.values / self.thicknesses_m if self.figure.adds_up else self.values
        heights_m, levels = np.unique(self.heights_m[wanted].round(6), return_inverse=True)
        return heights_m, _means(levels, values[wanted], self.thicknesses_m[wanted])


def map_core(desk: Desk, slices: CoreSlices, figure: Figure, truth: bool) -> CoreMap:
    """Without the truth, temperatures are the thermocouples', and the rest needs the flux sensors' computer."""
    field, measured_w = slices.field, desk.read("core.power")
    power_w = float(desk.read("model.fission") or 0.0) * desk.station.rated_power_w if truth else measured_w
    if figure is Figure.TEMPERATURE:
        values = slices.temperatures_k if truth else slices.measured_k
    elif power_w is None:
        values = np.full(len(field.blocks), np.nan)
    elif figure is Figure.POWER:
        values = slices.power_shares * float(power_w)
    else:
        values = slices.burnups_mwd_kg if figure is Figure.BURNUP else -field.xenon_pcm
    columns, column_of = np.unique(field.cells[:, ::2], axis=0, return_inverse=True)
    return CoreMap(
        figure,
        [(x, z) for x, z in columns.tolist()],
        column_of.reshape(-1)[field.blocks],
        field.centres[:, 1] - field.cells[:, 1].min(),
        1.0 / np.bincount(field.blocks)[field.blocks],
        values,
    )


def _means(groups: Integers, values: Vector, weights: Vector) -> Vector:
    return np.asarray(np.bincount(groups, values * weights) / np.bincount(groups, weights))
