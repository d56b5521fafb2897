import esper
import pytest

from render.play.appraiser import QUIET_S
from world.space import Box


@pytest.fixture
def after(game, enter):
    """Type some lines, and return what is shown once the work is done. None of that work may change the world."""

    def after(*lines):
        for line in lines:
            enter(line)
        appraiser, before = game.inspector.appraiser, game.box.state_hash()
        appraiser.update(QUIET_S)
        while appraiser.is_busy:
            appraiser.update(QUIET_S)
        assert game.box.state_hash() == before
        return appraiser.appraisal

    return after


def test_k_eff_follows_the_fuel_and_is_that_of_the_station_once_assembled(game, after):
    assert after("fill 2 64 -7 6 66 -3 graphite") is None
    first = after("setblock 4 65 -5 fuel_channel")
    assert (first.fuel_blocks, first.findings[0][:3]) == (1, (True, (4, 65, -5), "it has no controller yet"))
    second = after("setblock 3 65 -5 fuel_channel")
    assert game.inspector.appraiser.change == second.k_eff.out - first.k_eff.out > 0.01
    assert after("setblock -2 64 0 regulator").anchor == second.anchor, "a loose part leaves the build in hand"
    drafted = after("setblock 1 64 -5 reactor_controller")
    assembled = after("assemble 1 64 -5 name=new")
    assert (drafted.station, assembled.station, drafted.findings) == (None, "new", assembled.findings)
    assert drafted.k_eff.out == pytest.approx(game.box["new.model.k_eff"], abs=1e-5)


def test_a_station_has_the_cold_figures_of_its_design_check_even_while_time_stands(game, after):
    shown = after("setblock 12 66 6 graphite")
    assert (shown.fuel_blocks, game.box.view.stations()[0].fuel_blocks) == (124, 125)
    assert shown.k_eff == pytest.approx(game.box.view.design("pile").figures.cold, abs=1e-4)


def test_faults_come_first_and_a_rule_comes_once_with_its_places(game, after):
    after("setblock 3 64 -5 fuel_channel", "setblock 4 64 -5 pipe", "fill 4 65 -5 4 67 -5 level_sensor")
    problems = game.inspector.appraiser.problems
    assert [each.is_fault for each in problems] == [True] + [False] * (len(problems) - 1)
    assert [len(each.places) for each in problems if "level_sensor" in each.rule] == [3]


def test_k_eff_is_withheld_from_other_teams_and_while_the_core_runs(game, controls, face, after):
    def ask():
        after("tp 5 64 6")
        face("pile/controller")
        controls.press_key("U")
        shown = after()
        return shown.k_eff is not None, shown.withheld

    assert ask() == (True, "")
    assert after("player eve") is None
    assert ask() == (False, "NOT_A_MEMBER")
    after("player builder")
    assert ask() == (True, "")
    assert after("commission pile power") is None
    assert ask() == (False, "NOT_SHUT_DOWN")


def test_a_build_on_another_teams_land_is_not_appraised(controls, face, after):
    assert after("setblock 3 64 3 fuel_channel", "claim 0 0")
    after("player eve", "tp 0 64 0")
    face((3, 64, 3))
    controls.press_key("U")
    assert after() is None


def test_work_that_is_dropped_frees_its_copy_and_disturbs_no_other_world(game, enter):
    enter("setblock 3 64 3 fuel_channel")
    worlds, steps = len(esper.list_worlds()), game.box.view.appraise(Box((3, 64, 3), (3, 64, 3)))
    while len(esper.list_worlds()) <= worlds:
        next(steps)
    enter("setblock 3 65 3 graphite")
    in_use = esper.current_world
    steps.close()
    assert (esper.current_world, len(esper.list_worlds()) <= worlds) == (in_use, True)


def test_a_large_core_is_solved_only_on_request(controls, after):
    shown = after("fill -14 64 -12 -4 73 -3 graphite", "fill -11 67 -9 -7 70 -6 fuel_channel")
    assert (shown.is_put_off, shown.k_eff, shown.findings[0].blocking) == (True, None, True)
    controls.press_key("U")
    assert 0.9 < after().k_eff.out < 1.1


def test_the_card_stays_away_once_hidden_and_ignores_the_edits_of_others(game, controls, after):
    assert after("join eve", "as eve setblock -9 64 -5 fuel_channel") is None
    assert after("setblock 3 64 -5 fuel_channel")
    controls.press_key("U")
    assert after("setblock 4 64 -5 fuel_channel") is None
