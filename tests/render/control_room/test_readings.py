"""What the pages show agrees with the tags, and with what then happens."""

import math

import numpy as np
import pytest

from components.journal import Severity
from render.control_room.columns import Figure, map_core
from render.control_room.journal import Sieve
from render.control_room.wording import BUDGET, TRIPS, restart_verdict
from systems.design.outlook import Outlook
from systems.protection.listing import LISTED
from tests.render.sites import PILE, PLANT, site


@pytest.fixture
def pile():
    with site(*PILE) as game:
        game.run_ticks(40)
        yield game


@pytest.fixture
def plant():
    with site(*PLANT) as game:
        game.run_ticks(40)
        yield game


def ballot(game, function, group=0):
    ballots = game.box.view.ballots(game.desk.station.name)
    return next(each for each in ballots if (each.function.name, each.group) == (function, group))


def test_looking_changes_nothing_and_the_budget_adds_up(plant):
    box, before = plant.box, plant.box.state_hash()
    for read in ("outlook", "core_slices", "ballots", "cabinets", "permit", "crew"):
        assert getattr(box.view, read)("unit")
    budget = box.view.reactivity_budget("unit")
    assert box.state_hash() == before
    budget["fuel"] = budget["static"] - budget["xenon"] - budget["samarium"]
    assert sum(budget[part] for part in BUDGET) == pytest.approx(box["unit.model.reactivity"], abs=1e-6)
    assert set(TRIPS) == set(LISTED)


def test_a_station_without_fuel_has_no_core_to_show(pile):
    pile.box.do("replace 512 64 512 522 74 522 fuel_channel air")
    pile.run_ticks(1)
    view = pile.box.view
    assert (view.outlook("pile"), view.core_slices("pile"), view.reactivity_budget("pile")) == (None, None, None)


def test_the_forecast_of_a_trip_comes_true(plant):
    box, outlook = plant.box, plant.box.view.outlook("unit")
    assert outlook.tripped_pcm.min() == box["unit.core.xenon.pit"]
    assert outlook.held_pcm == pytest.approx(box["unit.core.reactivity.xenon"], rel=0.01)
    box.do("scram unit")
    box.run(seconds=300)
    # With the rods in, the flux weighs the xenon otherwise, and the water settles a few kelvin below the old inlet.
    assert box["unit.core.reactivity.xenon"] == pytest.approx(
        np.interp(300, outlook.times_s, outlook.tripped_pcm), rel=0.07
    )
    assert box.view.outlook("unit").spare_pcm[0] == pytest.approx(
        np.interp(300, outlook.times_s, outlook.spare_pcm), abs=250
    )


def test_the_spare_reactivity_is_what_drawing_the_rods_out_gives(plant):
    box = plant.box
    for line in ("commission unit standby", "inject reactivity unit -1500", "rods unit 0"):
        box.do(line)
    outlook = box.view.outlook("unit")
    box.run(seconds=510)
    assert box["unit.rods"] == 0
    assert outlook.spare_pcm[0] == pytest.approx(box["unit.model.reactivity"], abs=150)
    assert restart_verdict(outlook, is_down=True) == (
        "As it stands, the rods could not restart it within 60 min. Diluting the boron would get round that.",
        False,
    )


@pytest.mark.parametrize(
    ("spare_pcm", "verdict"),
    [
        ([5, 3, 4, 6], "the rods could restart it at any time, with 3 pcm to spare."),
        ([5, 1, -4, 6], "restart within 1 min, or xenon holds it down until 3 min from now."),
        ([-5, -1, 4, 6], "xenon holds it down for 2 min."),
        ([5, 1, -4, -1], "the rods could not restart it after 1 min."),
    ],
)
def test_the_verdict_says_when_a_restart_is_possible(spare_pcm, verdict):
    outlook = Outlook(60.0 * np.arange(4), np.zeros(4), np.zeros(4), np.array(spare_pcm, float), 0.0)
    assert restart_verdict(outlook, is_down=False) == (f"After a trip now, {verdict}", "any time" in verdict)


def test_the_map_adds_up_to_the_core_and_leans_away_from_a_rod(plant):
    box = plant.box
    box.do("rods unit 0.2 bank=1")
    plant.run_ticks(20 * 110)
    slices = box.view.core_slices("unit")
    power, xenon = (map_core(plant.desk, slices, figure, truth=False) for figure in (Figure.POWER, Figure.XENON))
    assert power.by_column().sum() == pytest.approx(box["unit.core.power"])
    assert xenon.by_column().sum() == pytest.approx(-box["unit.core.reactivity.xenon"], rel=1e-3)
    rod = max(slices.rods, key=lambda rod: rod.insertion)
    weakest = power.columns[power.by_column().argmin()]
    assert (rod.bank, math.dist(weakest, (rod.x, rod.z))) == (1, 1)
    heights_m, watts_per_m = power.profile(None)
    offset = watts_per_m @ np.sign(heights_m - 0.5) / watts_per_m.sum()
    assert offset == pytest.approx(box["unit.model.flux.axial_offset"])
    assert power.profile(weakest)[1].mean() == pytest.approx(power.by_column().min())
    burnups = map_core(plant.desk, slices, Figure.BURNUP, truth=False).by_column()
    assert burnups.mean() == pytest.approx(box["unit.model.burnup"], rel=0.02)


def test_without_the_truth_the_map_has_only_what_is_measured(pile):
    slices = pile.box.view.core_slices("pile")
    measured, true = (map_core(pile.desk, slices, Figure.TEMPERATURE, truth).by_column() for truth in (False, True))
    assert (np.isfinite(measured).sum(), np.isfinite(true).sum()) == (3, 25)
    assert np.nanmedian(measured) == pytest.approx(pile.box["pile.core.fuel_temperature"])
    pile.box.do("commission pile cold")
    for number in "123":
        pile.box.do(f"break pile/flux_sensor_{number}")
        pile.box.do(f"unlink pile/flux_sensor_{number}")
    pile.run_ticks(1)
    slices = pile.box.view.core_slices("pile")
    assert np.isnan(map_core(pile.desk, slices, Figure.POWER, truth=False).by_column()).all()
    assert (map_core(pile.desk, slices, Figure.POWER, truth=True).by_column() > 0).all()


def test_a_ballot_follows_bypasses_faults_and_setpoints(pile):
    box, sound = pile.box, ballot(pile, "HIGH_FLUX")
    readings = [channel.value for channel in sound.channels]
    assert (sound.needed, sound.deciding, sound.setpoint) == (2, sorted(readings)[1], 1.07)
    assert box.view.cabinets("pile") == [box.view.markers()["pile/cabinet"]]
    box.do("set pile/cabinet high_flux 1.05")
    box.do("inject failure pile/flux_sensor_1")
    pile.run_ticks(1)
    faulty = ballot(pile, "HIGH_FLUX")
    assert (faulty.setpoint, faulty.limit, faulty.votes) == (1.05, sound.limit_at(1.05), 1)
    assert math.isnan(faulty.channels[0].value)
    assert faulty.deciding == max(channel.value for channel in faulty.channels[1:])
    box.do("bypass pile/flux_sensor_1")
    spared = ballot(pile, "HIGH_FLUX")
    assert (spared.votes, spared.deciding) == (0, min(channel.value for channel in spared.channels[1:]))


def test_each_loop_has_its_own_ballot_and_permits_show(plant):
    box = plant.box
    assert box.view.permit("unit") == "power"
    box.do("set unit/pump_a running false")
    plant.run_ticks(60)
    loops = [ballot(plant, "LOW_PUMP_SPEED", group) for group in (1, 2)]
    assert sorted((each.votes, each.deciding < each.limit) for each in loops) == [(0, False), (3, True)]
    plant.run_ticks(400)
    assert box.view.permit("unit") == "nothing"
    box.do("permit unit cooldown")
    assert box.view.permit("unit") == "cooldown"


def test_the_journal_is_sifted_and_hidden_from_other_teams(pile):
    box, version = pile.box, pile.box.view.journal_version
    for line in ("join eve team=south", "as owner rods pile 0.5", "as eve scram pile"):
        box.do(line)
    assert box.view.journal_version != version

    def actions(player, **sieve):
        return [(each.actor, each.action) for each in Sieve(**sieve).sift(box.view.journal_for("pile", player))]

    assert actions("owner", least_severity=Severity.CRITICAL) == actions("eve") == [("eve", "TRIP")]
    assert actions("owner", text="ROD_move Owner") == actions(None, action="ROD_MOVE") == [("owner", "ROD_MOVE")]
    assert actions("eve", action="ROD_MOVE") == []
    assert [(each.player.name, each.role) for each in box.view.crew("pile")] == [("owner", "OWNER"), ("eve", None)]


def test_a_slow_reading_is_kept_until_time_passes_or_something_is_said(pile):
    room, view = pile.room, pile.box.view
    first = room.recent(view.ballots, "pile")
    room.update(0.2)
    assert room.recent(view.ballots, "pile") is first
    room.update(0.1)
    assert room.recent(view.ballots, "pile") is not first
    pile.actor.do("bypass", "pile/flux_sensor_1")
    assert room.recent(view.ballots, "pile")[0].channels[0].state == "BYPASS"
