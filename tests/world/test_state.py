import gc
import itertools
import weakref

import numpy as np
import pytest

from components.core import Core
from components.flux import FluxEquation
from components.fuel import FuelSlice
from components.places import Claim
from systems.heat_sections.workings import grid_of
from tests.systems.yard import Yard
from world.entities import Entities
from world.pools import PackedPools, Pools
from world.rows import new_rows
from world.space import Box
from world.terrain import GROUND_Y
from world.volume import Volume


def test_a_failed_transaction_leaves_no_trace():
    entities = Entities()
    kept = entities.put(Claim(entities.new_id(), (0, 0), "north"))
    before = entities.checksum(Claim), entities.next_id

    def fail():
        with entities.transaction():
            entities.remove(Claim, kept.id)
            entities.put(Claim(entities.new_id(), (0, 0), "south"))
            raise KeyError

    with pytest.raises(KeyError):
        fail()
    assert (entities.checksum(Claim), entities.next_id) == before
    assert entities.lookup(Claim, (0, 0)) == kept
    entities.close()


def test_a_row_writes_through_to_its_pool_and_refuses_a_misspelt_field():
    slices = new_rows(FuelSlice, 2)
    slices[1].coolant.temperature_k = 500.0
    assert slices["coolant"]["temperature_k"].tolist() == [0.0, 500.0]
    with pytest.raises(AttributeError):
        slices[1].coolant.temperature = 500.0


def test_a_station_runs_the_same_wherever_it_is_packed():
    rows = []
    for neighbour_leaves in (False, True):
        with Yard() as yard:
            yard.do("paste t0_pile 0 64 0 name=first", "paste t0_pile 50 64 0 name=second", "commission second power")
            yard.do("rods second 0.5", *["chunk load 0 0"] * (not neighbour_leaves))
            yard.run(70)
            assert len(yard.rows(Core)) == 2 - neighbour_leaves
            digests = PackedPools([yard.world.plants.copy_of(yard.world.plants.running[-1])]).digests()
            rows.append([digests[kind.pool] for kind in (Core, FuelSlice)])
    assert rows[0] == rows[1]


def test_splicing_gives_the_memory_of_packing_afresh():
    with Yard() as yard:
        yard.do("paste t0_pile 0 64 0 name=pile", "paste pr300 50 64 0 name=unit")
        shared, pile, unit = map(yard.world.plants.live.part, range(3))
    for stations in ([], [pile], [unit, pile], [pile, unit, pile]):
        parts = [shared, *stations]
        for start, stop in itertools.combinations_with_replacement(range(1, len(parts) + 1), 2):
            for new in ([], [pile], [unit]):
                spliced = PackedPools(parts).spliced(start, stop, new)
                assert np.array_equal(spliced.memory, PackedPools([*parts[:start], *new, *parts[stop:]]).memory)


def test_pools_and_layers_that_are_replaced_leave_memory():
    with Yard() as yard:
        yard.do("paste t0_pile 0 64 0 name=first", "commission first power")
        yard.do("paste t0_pile 50 64 0 name=second", "commission second power")
        yard.run(10)
        old = [weakref.ref(each) for each in (yard.world.plants.live.memory, grid_of(yard.world).rows)]
        yard.do("inject heat 20 63 20 kelvin=900")
        yard.run(1)
        assert old[1]() is None
        yard.do("commission first cold")
        yard.run(10)
        gc.collect()
        assert old[0]() is None


def test_a_hash_sees_each_saved_word_and_its_place_but_no_scratch():
    pools = Pools()
    pools[FluxEquation] = new_rows(FluxEquation, 3)
    packed = PackedPools([pools])
    rows, seen = packed[FluxEquation], [packed.digests()["flux_equations"]]
    rows["residual"] = 1.0
    assert packed.digests()["flux_equations"] == seen[0]
    for values in ([1.0, 0, 0], [0, 1.0, 0], [0, -1.0, 0], [0, -0.0, 0], [1.0, 2.0, 0], [2.0, 1.0, 0]):
        rows["conductance"] = values
        seen.append(packed.digests()["flux_equations"])
    assert len(set(seen)) == len(seen)


def test_equal_blocks_encode_alike_whatever_their_history():
    one, other = Volume.filled((2, 2, 2), "stone"), Volume.filled((2, 2, 2), "wool")
    other.paste((slice(None),), one)
    assert one.encode() == other.encode()
    assert Volume.decode(other.encode())[1, 1, 1] == "stone"


def heights(terrain, seed):
    with Yard(seed, {"terrain": terrain}) as yard:
        solid = yard.view.read(Box((-40, 0, -8), (200, 127, 8))).where(lambda block: block != "air")
    assert (solid[:, 1:] <= solid[:, :-1]).all()
    return solid.sum(axis=1) - 1


def test_terrain_follows_its_seed_and_has_no_cliffs():
    assert (heights("flat", 1) == GROUND_Y).all()
    hills = heights("hills", 1)
    assert (hills == heights("hills", 1)).all()
    assert (hills != heights("hills", 2)).any()
    assert hills[40, 8] == GROUND_Y
    assert np.ptp(hills) > 4
    assert np.abs(np.diff(hills, axis=0)).max() == 1


@pytest.mark.parametrize("seed", [-(2**63), 2**63 - 1])
def test_the_ends_of_the_range_of_seeds_are_kept_exactly(seed):
    with Yard(seed) as yard:
        assert yard.view.seed == seed
