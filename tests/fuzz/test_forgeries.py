"""Each kind of forged world that the checks on a snapshot stand against, with its hashes made right."""

import random
import shutil
import sqlite3
import struct
from contextlib import closing

import msgpack
import pytest

from components.declare import Row
from components.sensors import Sensor
from components.stations import Shelved
from saves.soundness.stations import require_sound_station
from scrambox import BadInput, Sandbox
from tests.fuzz import forged
from tests.fuzz.forged import first_station, make_hashes_right, pieces_of, replace_content, shorten
from tests.fuzz.samples import Samples
from tests.saves.worlds import rewrite_snapshot
from world.rows import columns_of


@pytest.fixture(scope="module")
def valid(tmp_path_factory):
    samples = Samples.made(tmp_path_factory.mktemp("valid"), ["pile", "water", "masses"])
    return {path.stem: path for path in samples.worlds}


@pytest.fixture
def world(valid, tmp_path):
    return shutil.copy(valid["pile"], tmp_path / "a.world")


@pytest.mark.parametrize(
    ("sample", "pool", "field", "value", "complaint"),
    [
        ("pile", "flux_couplings", "node", 125, "flux_couplings.node leads outside its core"),
        ("masses", "flux_couplings", "node", 20, "flux_couplings.node leads outside its core"),
        ("pile", "flux_equations", "couplings_end", 601, "couplings_end leads outside its core"),
        ("masses", "flux_equations", "couplings_end", -1, "couplings_end leads outside its core"),
        ("masses", "masses", "assemblies.first", 0, "slices.assembly leads outside its core"),
        ("masses", "masses", "flux.nodes.count", 1, "a flux is not that of its slices"),
        ("pile", "cores", "history.next_slice", 125, "next_slice leads outside"),
        ("pile", "cores", "heat.stand_ins.active", 1000, "active is out of range"),
        ("pile", "fingers", "next_sharer", 0, "leads backwards"),
        ("pile", "sensors", "oldest", 20, "sensors.oldest is out of range"),
        ("pile", "gauges", "signal", 99, "gauges.signal is out of range"),
        ("pile", "plants", "pace.extra_ticks", 5, "extra_ticks is out of range"),
        ("pile", "channels", "slices.count", 0, "channels.slices.count is out of range"),
        ("pile", "channels", "flooded", 1, "pin_designs is empty"),
        ("water", "fluid_circuits", "vents", -1, "vents is out of range"),
        ("water", "fluid_circuits", "halvings", -(2**62), "halvings is out of range"),
    ],
)
def test_a_number_that_kernels_index_with_is_held_in_range(valid, sample, pool, field, value, complaint):
    station, kind = first_station(valid[sample])[1].copy(), Row.pooled[pool]
    require_sound_station(station)
    columns_of(kind)[field].of(station[kind])[:] = value
    with pytest.raises(BadInput, match=complaint):
        require_sound_station(station)


def test_the_fuzzer_runs_the_kernels_on_the_rows_that_it_spoils(valid, tmp_path, monkeypatch):
    monkeypatch.setattr(forged, "require_sound_station", lambda pools: None)
    monkeypatch.setattr(forged, "_spoil_pools", lambda chance, pools: pools[Sensor]["oldest"].fill(20) or "")
    with pytest.raises(IndexError, match="out of bounds"):
        forged.rows(random.Random(0), tmp_path, Samples(tmp_path, [valid["pile"]]))


@pytest.mark.parametrize(
    "pool", ["melts", "escapes", "flux_nodes", "cores", "fuel_models", "fluid_nodes", "pin_designs", "passages"]
)
def test_a_pool_that_kernels_count_on_cannot_be_dropped_with_its_links(valid, pool):
    station = first_station(valid["water"])[1].copy()
    shorten(station, Row.pooled[pool], 0)
    with pytest.raises(BadInput):
        require_sound_station(station)


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (lambda state: state["plants"][0]["chf"].update(count=10**7), "chf has the wrong number of rows"),
        (lambda state: state["plants"][0].pop("events") and None, "a shared pool is missing"),
        (lambda state: state["plants"][1].update(clock=state["plants"][0]["clock"]), "clock is in the wrong place"),
        (lambda state: state["plants"][0]["events"]["fields"].update(count=struct.pack("<q", -300)), "events.count"),
        (lambda state: state["plants"].append(state["plants"][1]), "do not pair off"),
        (lambda state: state["records"]["player"][0].update(position=[0, 1e9]), "player.position holds the wrong"),
        (lambda state: state["records"]["player"][0].update(name="BOB"), "player.name is the same in two"),
        (lambda state: state["heat_field"].update(awake=[[0, 4, 0], 1]), "is malformed"),
        (lambda state: state.update(next_id=2), "yet to be given"),
    ],
)
def test_a_forged_snapshot_is_refused_with_the_cause(world, change, complaint):
    rewrite_snapshot(world, -1, change)
    with pytest.raises(BadInput, match=f"a.world: it is damaged: .*{complaint}"):
        Sandbox.open(world)


def test_a_frozen_station_is_checked_before_it_can_thaw(world):
    with Sandbox.open(world, readonly=True) as box:
        [shelf] = box._simulation.world.entities.all(Shelved)
    with closing(sqlite3.connect(world)) as database, database:
        pools = msgpack.unpackb(pieces_of(database)[shelf.content])
        pools["plants"]["fields"]["core"] = struct.pack("<q", 10**9)
        replace_content(database, shelf.content, msgpack.packb(pools))
    with pytest.raises(BadInput, match=r"plants\.core leads outside its pool"):
        Sandbox.open(world)


def test_what_loading_cannot_see_is_bad_input_when_it_is_met(world):
    rewrite_snapshot(world, -1, lambda state: state["records"].pop("structure") and None)
    make_hashes_right(world)
    with Sandbox.open(world, readonly=True) as box:
        before = box.state_hash()
        with pytest.raises(BadInput, match=r"cannot go on with .*a\.world: KeyError.*has no structure"):
            box.do("status unit")
        assert box.state_hash() == before


def test_a_new_world_has_no_file_to_blame(monkeypatch):
    with Sandbox.new() as box:
        monkeypatch.setattr(box._simulation, "advance", lambda ticks, watches: {}["lost"])
        with pytest.raises(KeyError):
            box.run(ticks=1)
