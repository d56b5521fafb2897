import pytest

from render.control_room.mimic.annunciators import Lamp
from render.control_room.mimic.mimic import Mimic
from render.control_room.mimic.readings import Mood
from render.play.start import begin
from tests.render.mimic.plants import LOOP, PILE, PR300, build

PAGE = (864, 512)


@pytest.fixture
def plant():
    with build(*PR300, "commission unit power") as box:
        yield begin(box)


@pytest.fixture
def pile():
    with build(*PILE, "commission unit power") as box:
        yield begin(box)


def statuses(game, truth=False, mimic=None):
    mimic, before = mimic or Mimic(), game.box.state_hash()
    mimic.refresh(game.box.view, game.desks["unit"], truth, PAGE)
    assert game.box.state_hash() == before
    return {unit.name or unit.kind.value: each for unit, each in zip(mimic.scheme.units, mimic.statuses, strict=True)}


def texts(notes):
    return [note.text for note in notes]


def lamps(game):
    return {tile.name: tile.lamp for tile in game.annunciators.board("unit").tiles() if tile.lamp is not Lamp.DARK}


def test_figures_come_from_the_sensors_until_the_truth_is_asked_for(plant):
    shown = statuses(plant)
    assert texts(shown["pressurizer"].notes)[0] == f"{plant.box['unit.core.pressure'] / 1e6:.2f} MPa"
    assert (shown["accumulator"].share, texts(shown["dilution pump"].notes)) == (None, ["stopped"])
    assert not any(status.truths for status in shown.values())
    assert statuses(plant, truth=True)["accumulator"].share == pytest.approx(0.7, abs=0.02)

    for number in "123":
        plant.box.do(f"inject failure unit/flow_sensor_a{number}")
    plant.run_ticks(2)
    assert statuses(plant)["cold leg a"].notes[1][1:] == ("no signal", Mood.FAULT)
    assert statuses(plant, truth=True)["cold leg a"].truths[0].mood is Mood.TRUTH


def test_it_is_laid_out_again_only_when_the_network_changes(plant):
    statuses(plant, mimic=(mimic := Mimic()))
    first = mimic.drawing
    for line in ("set unit/dilution_pump running true", "setblock 60 64 60 brick"):
        plant.box.do(line)
    plant.run_ticks(40)
    assert statuses(plant, True, mimic)["dilution pump"].mood is Mood.ON
    assert mimic.drawing is first

    plant.box.do("setblock unit/dilution_pump air")
    statuses(plant, True, mimic)  # The block is gone, and its rows are not yet.
    plant.run_ticks(1)
    assert "dilution pump" not in statuses(plant, True, mimic)
    assert mimic.drawing != first


def test_a_station_that_is_not_the_first_reads_its_own_rows():
    with build("paste pr300 40 64 0 name=other", *LOOP) as crowded, build(*LOOP) as alone:
        assert crowded.view.network("unit") == alone.view.network("unit")
        assert crowded.view.network_state("unit").flows_kg_s == alone.view.network_state("unit").flows_kg_s


def test_a_station_too_large_to_draw_is_left_undrawn(pile, monkeypatch):
    monkeypatch.setattr("render.control_room.mimic.mimic.MOST_UNITS", 5)
    (mimic := Mimic()).refresh(pile.box.view, pile.desk, False, PAGE)
    assert mimic.drawing is None


def test_the_first_out_is_marked_and_stays_lit_until_the_reset(pile):
    pile.run_ticks(20)
    assert lamps(pile) == {}
    pile.box.do("set unit/motor running false")
    pile.run_ticks(20)
    pile.box.do("set unit/motor running true")
    pile.box.do("inject failure unit/cabinet")
    pile.run_ticks(20)
    assert lamps(pile) == dict.fromkeys(("TRIP", "LOSS_OF_DRIVE_POWER", "CABINET_FAILURE"), Lamp.FLASHING)
    assert [tile.name for tile in pile.annunciators.board("unit").tiles() if tile.first_out] == ["LOSS_OF_DRIVE_POWER"]
    pile.annunciators.acknowledge("unit")
    assert set(lamps(pile).values()) == {Lamp.LIT}
    assert pile.box["unit.alarms.unacknowledged"] == 0


def test_a_cause_that_came_and_went_unseen_is_latched(pile):
    pile.box.do("scram unit")
    for running in ("false", "true"):
        pile.box.do(f"set unit/motor running {running}")
        pile.run_ticks(20)
    pile.run_ticks(200)
    pile.box.do("reset unit")
    assert lamps(pile) == dict.fromkeys(("TRIP", "MANUAL", "LOSS_OF_DRIVE_POWER"), Lamp.FLASHING)

    pile.actor.become("mallory", "south")
    pile.annunciators.acknowledge("unit")
    assert len(lamps(pile)) == 3
    pile.box.do("as owner alarm ack unit")
    assert lamps(pile) == {}


def test_renaming_a_station_between_frames_stops_nothing(pile):
    pile.run_ticks(1)
    pile.box.do("assemble unit/controller name=second")
    pile.run_ticks(1)
    pile.review_stations()
    pile.box.do("scram second")
    pile.run_ticks(1)
    assert any(tile.first_out for tile in pile.annunciators.board("second").tiles())
