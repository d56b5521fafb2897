import itertools
from collections import Counter

import numpy as np
import pytest

from components.fluid import FlowLink, FluidNode
from components.fuel import FuelSlice
from components.heat import Passage
from systems.physics.column_groups import GROUP_COUNT, group_columns


def square(side, x=0, z=0):
    return [(x + across, z + along) for across, along in itertools.product(range(side), repeat=2)]


def test_nine_clusters_that_stand_apart_are_found():
    clusters = [square(3, 10 * across, 10 * along) for across, along in square(3)]
    numbers = group_columns([column for cluster in clusters for column in cluster])
    assert [{numbers[column] for column in cluster} for cluster in clusters] == [{number} for number in range(9)]


@pytest.mark.parametrize("side", [5, 11, 20])
def test_groups_are_even_and_the_same_wherever_the_core_stands(side):
    here, there = group_columns(square(side)), group_columns(square(side, -512, 77)[::-1])
    assert list(here.values()) == list(there.values())
    sizes = Counter(here.values())
    assert len(sizes) == GROUP_COUNT
    assert max(sizes.values()) <= 1.5 * side * side / GROUP_COUNT + 1


@pytest.mark.parametrize(("lattice", "side", "ways"), [("t1_cluster", 4, 16), ("t1_cluster", 5, 9), ("t2_hex", 2, 1)])
def test_walled_columns_have_a_way_each_up_to_sixteen_and_open_ones_share(yard, lattice, side, ways):
    yard.do(
        f"fill 0 65 0 {side - 1} 66 {side - 1} fuel_channel[lattice={lattice},enrichment=0.3]",
        "setblock 0 64 0 core_inlet[orifice=0.01]",
        "setblock 0 67 0 core_outlet",
        "setblock -1 65 0 reactor_controller",
        "assemble -1 65 0 name=unit",
    )
    feeds = yard.rows(FlowLink)[yard.rows(Passage)["through"][yard.rows(Passage)["counts_flow"] != 0]]
    assert len(feeds) == ways
    assert feeds["throat_m2"].sum() == pytest.approx(0.01)


def test_a_hotter_channel_voids_more_and_draws_less_flow(channel):
    slices, passages = channel.rows(FuelSlice), channel.rows(Passage)
    columns = slices.reshape(-1, 10)
    feet = passages[passages["counts_flow"] != 0]
    ways = [columns[columns["coolant"]["node"][:, 0] == node] for node in feet["node"]]
    powers = [way["power_share"].mean() for way in ways]
    flows = channel.rows(FlowLink)["flow_kg_s"][feet["through"]]
    voids = [channel.rows(FluidNode)["void"][way["coolant"]["node"][0, -1]] for way in ways]
    assert np.corrcoef(powers, voids)[0, 1] > 0.95
    assert np.corrcoef(powers, flows / [len(way) for way in ways])[0, 1] < -0.95
    assert channel["unit.model.core_flow"] == pytest.approx(flows.sum())
