"""Choosing which slices each stand-in stands for."""

import itertools

import numpy as np

from components.core import Core
from components.declare import NO_ROW
from components.fuel import FuelAssembly, FuelSlice
from components.heat import Channel
from components.pins import PinDesign
from components.stand_ins import Group, Member, StandIn, StandInChannel
from systems.physics.column_groups import group_columns
from world.pools import Pools
from world.rows import new_rows, words_of

MOST_UNGROUPED_COLUMNS = 64


def fit_stand_ins(pools: Pools) -> None:
    """Lay out the stand-ins of a core whose slices hold their own heat. The next tick fills them."""
    core = pools.one(Core)
    grouped, channels = core.heat.stand_ins, [] if core.masses.count else _like_channels(pools)
    groups = [columns for channel in channels for columns in zip(*channel, strict=True)]
    own = pools.allot(StandInChannel, len(channels), grouped.channels)
    own["flooded"], own["slices"]["count"] = True, [len(channel[0]) for channel in channels]
    own["columns"] = [len(channel) for channel in channels]
    own["slices"]["first"] = np.cumsum(own["slices"]["count"]) - own["slices"]["count"]

    stand_ins, rows = (
        pools.allot(StandIn, len(groups), grouped.rows),
        [row for each in groups for run in each for row in run],
    )
    pools[Group], pools[Member] = new_rows(Group, len(groups)), new_rows(Member, len(rows))
    if not groups:
        return
    widths, depths = np.array([(len(columns), len(columns[0])) for columns in groups]).T
    counts = widths * depths
    pools[Member]["slice"], pools[Group]["depth"] = rows, depths
    pools[Group]["members"]["count"], pools[Group]["members"]["first"] = counts, np.cumsum(counts) - counts

    words_of(stand_ins)[:] = words_of(pools[FuelSlice])[[columns[0][0] for columns in groups]]
    coolant, heat = stand_ins["coolant"], stand_ins["heat"]
    for name in ("rod_surface_m2", "wall_surface_m2"):
        coolant[name] *= counts
    for name in ("flow_area_m2", "flow_share"):
        coolant[name] *= widths
    for name in ("cold_j_k", "hot_j_k"):
        heat["moderator"][name] *= counts
    coolant["height_m"] *= depths
    stand_ins["pins"]["length_m"] *= counts
    coolant["excess_k"] = heat["conducted_w"] = 0.0


def _like_channels(pools: Pools) -> list[list[list[list[int]]]]:
    """List the sets of channels that are in one group and built alike. A channel is its runs of like slices."""
    slices, assemblies = pools[FuelSlice], pools[FuelAssembly]
    spans = pools[Channel]["slices"].tolist()
    feet = assemblies[slices["assembly"][pools[Channel]["slices"]["first"]]]
    columns = list(zip(feet["x"].tolist(), feet["z"].tolist(), strict=True))
    if len(set(columns)) <= MOST_UNGROUPED_COLUMNS or (slices["coolant"]["passage"] == NO_ROW).any():
        return []
    # Fuel that differs only in its nuclides has the same pins.
    designs = [each.tobytes() for each in words_of(pools[PinDesign])]
    pins = [designs.index(designs[row]) for row in slices["pins"]["design"].tolist()]
    others = slices["coolant"]["passage"], slices["pins"]["length_m"], slices["heat"]["moderator"]["cold_j_k"]
    kinds = list(zip(pins, *(each.tolist() for each in others), strict=True))
    numbers, sets = group_columns(set(columns)), dict[object, list[list[list[int]]]]()
    for column, (first, count) in zip(columns, spans, strict=True):
        runs = [list(run) for _, run in itertools.groupby(range(first, first + count), kinds.__getitem__)]
        sets.setdefault((numbers[column], *kinds[first : first + count]), []).append(runs)
    return list(sets.values())
