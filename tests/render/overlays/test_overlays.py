import pytest

from render.overlays.catalogue import OVERLAYS
from render.overlays.readers import LANDS
from render.play.controls import Controls
from tests.render.sites import PILE, PLANT, look, site
from world.space import spell


def tag_at(game, name, position):
    return game.box[f"{name}@{spell(position).replace(' ', ',')}"]


def test_the_key_goes_round_every_overlay():
    with site() as game:
        controls, seen = Controls(game), []
        for _ in range(len(OVERLAYS) + 1):
            controls.press_key("O")
            game.look()
            seen.append(game.lens.overlay)
        assert seen == [*OVERLAYS, None]
        controls.press_key("LSHIFT")
        controls.press_key("O")
        assert game.lens.overlay is OVERLAYS[-1]


def test_temperatures_are_those_of_the_tag():
    with site(*PLANT, "setblock 500 64 500 copper", "inject heat 500 64 500 kelvin=900") as game:
        game.box.run(seconds=1)
        lens, markers = look(game, "temperature").lens, game.box.view.markers()
        for position in (
            (500, 64, 500),
            markers["unit/hot_leg_a"],
            markers["unit/boiler_b"],
            markers["unit/pressurizer"],
        ):
            assert lens.reading.at(position) == pytest.approx(tag_at(game, "temperature", position))
        assert lens.reading.at((490, 63, 490)) is None
        assert [mark.position for mark in lens.reading.marks] == [(500, 64, 500)]


def test_contamination_is_that_of_the_tag():
    with site(*PILE, "inject release pile bq=1e13") as game:
        game.box.run(seconds=5)
        reading = look(game, "contamination").lens.reading
        assert reading.at((516, 70, 516)) == pytest.approx(game.box["contamination@516,64,516"])
        assert reading.at((470, 64, 470)) is None
        game.actor.stand_at((0, 66, 0))
        assert look(game, "contamination").lens.reading.remarks[0].endswith("none in sight.")


def test_territory_tells_each_kind_of_land_from_where_a_player_stands():
    rival = ("join rival team=south", "as rival tp 530 64 520", "as rival claim 33 32")
    with site(*rival, *PILE, "as owner claim 31 31", "zone add 480 480 481 481") as game:

        def lands():
            chunks = look(game, "territory").lens.reading.chunks
            return [
                LANDS.spell(chunks[each]) if each in chunks else None
                for each in ((31, 31), (33, 32), (31, 32), (30, 30), (27, 27))
            ]

        zone = "Protected zone or spawn"
        assert lands() == ["Your team's claim", "Another team's claim", "Your stations' territory", zone, None]
        game.actor.become("rival")
        assert lands()[:4] == ["Another team's claim", "Your team's claim", "Other stations' territory", zone]


def test_stress_is_at_design_pressure_until_there_is_some_and_peaks_in_a_brick_patch():
    with site(*PLANT, "as owner fill 524 70 542 526 72 542 brick") as game:
        box = game.box
        box.run(seconds=1)
        lens = look(game, "stress").lens
        [mark] = lens.reading.marks
        assert box.view.block(mark.position).name == "brick"
        assert lens.reading.at(mark.position) == pytest.approx(1 / 2.5)
        assert lens.reading.at((525, 75, 542)) < 0.2
        box.do("inject pressure unit 3e5")
        box.run(ticks=1)
        share = (box["unit.containment.pressure"] - 101_325) / box["unit.containment.failure_pressure"]
        assert look(game, "stress").lens.reading.at(mark.position) == pytest.approx(share)


def test_a_hole_is_always_pointed_out_and_the_weakest_place_only_on_inspection():
    with site(*PLANT) as game:
        scenery = look(game).scenery
        assert (scenery.marks(None), len(scenery.marks("unit"))) == ([], 1)
        game.box.do("setblock 525 72 542 air")
        game.box.run(ticks=1)
        assert [(mark.position, mark.is_alarm) for mark in look(game).scenery.marks(None)] == [((525, 72, 542), True)]


def test_an_overlay_with_nothing_to_show_says_why():
    with site() as game:
        readings = {overlay.name: look(game, overlay.name).lens.reading for overlay in OVERLAYS}
        assert [name for name, reading in readings.items() if not reading.is_empty] == ["chunks"]
        assert all(reading.remarks for reading in readings.values())


def test_every_overlay_can_be_read_of_a_wreck_an_isolated_station_and_a_ruin():
    with site(*PLANT, "as owner paste t0_pile 490 64 490 name=pile", "inject nan pile") as game:
        for line in ("inject break unit/cold_leg_a area=0.1", "fill 488 64 488 505 80 505 air"):
            game.box.do(line)
            game.box.run(seconds=1)
            for overlay in OVERLAYS:
                lens = look(game, overlay.name).lens
                said = [*lens.reading.remarks, str(lens.detail(game.box.view.markers()["unit/pump_a"]))]
                assert "nan" not in " ".join(said)
