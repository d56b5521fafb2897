import numpy as np
import pytest

from blocks.catalogue import DIRECTIONS, load_catalogue
from render.scene.devices import device, is_device, mount_of
from render.scene.fittings import joins, pipework
from render.scene.solids import DOWN, EAST, NORTH, UP, WEST, Skin
from world.space import FACES

SKIN = Skin(side=1, top=2, plain=3)
block = load_catalogue().parse


@pytest.mark.parametrize(
    ("own", "face", "other", "joined"),
    [
        ("pipe", UP, "vessel", True),
        ("pipe", EAST, "exchanger", True),
        ("pipe", EAST, "pump", True),
        ("pipe", UP, "pump", False),
        ("pump", UP, "pipe", False),
        ("pump", EAST, "valve[facing=west]", False),
        ("pump", WEST, "valve[facing=west]", True),
        ("pipe", EAST, "flow_sensor", False),
        ("pipe", EAST, "brick", False),
    ],
)
def test_arms_follow_the_joining_rules(own, face, other, joined):
    assert joins(block(own), face, block(other)) == joined


@pytest.mark.parametrize("bore", [0.1, 0.5, 1.0])
def test_a_straight_pipe_is_a_closed_outward_octagon_of_its_bore(bore):
    corners = pipework(block(f"pipe[bore={bore}]"), SKIN, (EAST, WEST))[:, :3].reshape(-1, 3, 3)
    assert np.linalg.det(corners).sum() / 6 == pytest.approx(2 * (2**0.5 - 1) * bore**2, rel=1e-5)


def test_an_elbow_reaches_only_the_faces_that_it_joins():
    corners = pipework(block("pipe"), SKIN, (EAST, UP))[:, :3]
    assert ((corners @ np.transpose(FACES)).max(axis=0) > 0.499).tolist() == [True, False, True, False, False, False]


@pytest.mark.parametrize("facing", DIRECTIONS)
@pytest.mark.parametrize("name", ["pump", "valve", "turbine"])
def test_the_top_of_the_arrow_tile_is_at_a_machines_front(name, facing):
    vertices = pipework(block(f"{name}[facing={facing}]"), SKIN, ())
    arrows = vertices[vertices[:, 6] == SKIN.side]
    assert np.array_equal(arrows[:, :3] @ DIRECTIONS[facing] > 0, arrows[:, 4] == 0)
    assert len(arrows) == 4 * 6
    assert abs(vertices[:, :3] @ DIRECTIONS[facing]).max() < 0.5


@pytest.mark.parametrize(
    ("name", "beside", "face", "on_bracket"),
    [
        ("flow_sensor", {DOWN: "concrete", NORTH: "pipe"}, NORTH, True),
        ("flux_sensor", {DOWN: "concrete", EAST: "graphite"}, EAST, False),
        ("fan", {DOWN: "grass", WEST: "graphite"}, WEST, False),
        ("battery", {DOWN: "concrete", EAST: "brick"}, DOWN, False),
        ("scram_button", {WEST: "brick"}, WEST, False),
    ],
)
def test_a_device_is_fixed_to_what_it_works_on_or_else_to_floor_or_wall(name, beside, face, on_bracket):
    mount = mount_of(block(name), [block(beside.get(each, "air")) for each in range(6)])
    assert mount[:2] == (face, on_bracket)


def test_a_device_that_stands_alone_keeps_to_its_own_block():
    devices = [each for each in map(block, load_catalogue().types) if is_device(each)]
    assert {"flux_sensor", "thin_placeholder"} < {each.name for each in devices}
    for each in devices:
        corners = device(each.type.part, SKIN, mount_of(each, [block("air")] * 6))[:, :3]
        assert 0.3 < abs(corners).max() < 0.501, each.name
