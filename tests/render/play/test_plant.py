import pytest

from render.play.axes import limits
from render.play.figures import spell_setpoints
from render.play.meters import PLANT


def right_click(controls):
    controls.press_button("RIGHT")
    controls.release_button()


@pytest.fixture
def desk(game):
    game.box.do("as builder paste pr300 30 80 0 name=unit")
    game.box.do("commission unit power")
    game.open_panel("unit")
    return game.desk


@pytest.mark.parametrize(("x", "z", "facing"), [(2, 0, "east"), (-2, 1, "west"), (1, 3, "south"), (0, -2, "north")])
def test_a_machine_faces_the_way_that_the_player_looks(game, controls, x, z, facing):
    game.hotbar.select(-1)
    game.actor.camera.look_at((x + 0.5, 64, z + 0.5))
    right_click(controls)
    assert game.box.view.block((x, 64, z)).values["facing"] == facing
    game.hotbar.select(0)
    controls.press_button("MIDDLE")
    assert (game.hotbar.selected, game.hotbar.held.text) == (8, "pump")


def test_a_steep_look_turns_a_machine_up_or_down(game):
    game.hotbar.select(-1)
    for y, facing in ((99, "up"), (0, "down")):
        game.actor.camera.look_at((3, y, 0))
        assert game.hands.held().values["facing"] == facing


@pytest.mark.parametrize(
    ("block", "key", "values"),
    [
        ("valve", "open", [True, False]),
        ("pump", "running", [False, True]),
        ("control_valve[opening=0.4]", "opening", [0.5, 0.75, 1, 0]),
    ],
)
def test_right_click_works_a_machine(game, controls, face, enter, block, key, values):
    enter(f"setblock 2 64 0 {block}")
    position = face((2, 64, 0))
    for value in values:
        right_click(controls)
        assert game.box.view.block(position).values[key] == value


def test_only_a_water_plant_has_the_plant_page(game, desk):
    assert [meter for meter, _ in desk.plant_readings()] == list(PLANT)
    assert game.desks["pile"].plant_readings() == []
    shown = {meter.name: meter.show(value).split() for meter, value in desk.plant_readings()}
    assert (float(shown["PRESSURE"][0]), shown["PRESSURE"][1]) == (pytest.approx(15.5, abs=0.1), "MPa")
    assert (float(shown["BOILER LEVEL"][0]), shown["BOILER LEVEL"][1]) == (pytest.approx(70, abs=2), "%")


def test_a_blackout_shows_in_the_trend_the_alarms_and_the_first_trip(game, desk):
    flow = next(meter for meter in PLANT if meter.name == "FLOW")
    assert desk.alarms() == []
    for second in range(30):
        game.box.run(seconds=1)
        desk.sample()
        if second == 5:
            game.box.do("inject blackout unit")
    _, flows_kg_s = desk.trend.series(flow, game.box.tick)
    low, high = limits(flow, flows_kg_s)
    assert low < flows_kg_s[-1] < 0.5 * flows_kg_s[2] < flows_kg_s[2] < high
    assert "ON GENERATOR" in desk.alarms()
    assert desk.trips()[0].reason == desk.first_out
    assert all(bool(spell_setpoints(trip.setpoint)) == bool(trip.setpoint) for trip in desk.trips())


def test_each_of_a_trips_setpoints_is_given_as_the_meters_give_it():
    assert spell_setpoints("603.15 K, 1.66e+07 Pa, 1.45") == "330.0 °C, 16.60 MPa, 1.45"
