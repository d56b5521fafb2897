import numpy as np
import pytest

from scrambox import Sandbox
from world.space import FACES, add

EAST, WEST, UP, DOWN, SOUTH, NORTH = range(6)
CORE = (525, 65, 527)


@pytest.fixture
def box():
    with Sandbox.new(seed=1) as box:
        for line in (
            "join owner",
            "as owner tp 508 64 508",
            "paste pr300 512 64 512 name=unit",
            "commission unit power",
        ):
            box.do(line)
        box.run(seconds=1)
        yield box


def outflows(box, column="outflows_kg_s"):
    """By the places that the blueprint uses."""
    before, currents = box.state_hash(), box.view.currents("unit")
    assert box.state_hash() == before
    keys = zip(map(tuple, (currents.positions - CORE).tolist()), currents.faces.tolist(), strict=True)
    return dict(zip(keys, getattr(currents, column).tolist(), strict=True))


def test_water_goes_out_by_the_hot_legs_and_back_through_the_pumps_and_steam_goes_to_the_turbine(box):
    flows, [pumped] = (
        outflows(box),
        [each for each in box.view.readings_at(add(CORE, (7, 4, -2))) if each.name == "flow"],
    )
    way = [((3, 4, 0), EAST), ((6, 4, 0), UP), ((8, 5, 0), DOWN), ((7, 4, -2), WEST), ((4, 2, -2), DOWN)]
    assert [flows[each] for each in (*way, ((-5, 4, 0), WEST))] == pytest.approx([pumped.value] * 6, rel=0.01)
    assert pumped.value > 800
    assert flows[(7, 12, -5), NORTH] == pytest.approx(flows[(3, 0, -13), WEST], rel=0.05)
    assert flows[(7, 12, -5), NORTH] > 50
    assert outflows(box, "voids")[(7, 12, -5), NORTH] > 0.9 > 0.1 > outflows(box, "voids")[(3, 4, 0), EAST]
    hot_kg_m3 = (
        flows[way[0]] / outflows(box, "outward_m_s")[way[0]] / (np.pi / 4 * outflows(box, "bores_m")[way[0]] ** 2)
    )
    assert hot_kg_m3 == pytest.approx(680, rel=0.03), "as for water at 320 °C and 15.5 MPa"


def test_what_leaves_one_pipe_enters_the_next(box):
    flows = outflows(box)
    pairs = [(flow, flows.get((add(place, FACES[face]), face ^ 1))) for (place, face), flow in flows.items()]
    sums = [flow + other for flow, other in pairs if other is not None]
    assert len(sums) > 200
    assert sums == pytest.approx([0] * len(sums), abs=1e-6)


def test_water_runs_to_a_break_from_both_sides(box):
    assert outflows(box)[(4, 1, -2), UP] < 0
    box.do("break {} {} {}".format(*add(CORE, (4, 2, -2))))
    box.run(seconds=0.5)
    flows = outflows(box)
    assert flows[(4, 0, -2), UP] > 500
    assert flows[(4, 4, -2), DOWN] > 500
