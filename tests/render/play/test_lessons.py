"""Each lesson can be finished by doing what it says, and not by doing nothing."""

from contextlib import contextmanager

import pytest

from render.overlays.catalogue import find_overlay
from render.play.body import Intent
from render.play.controls import Controls
from render.play.preferences import Bookmark
from render.play.seat import Mode
from render.play.start import begin
from scrambox.scenarios.lessons.lesson import lessons


@contextmanager
def pupil(name):
    with lessons()[name].new_world() as box:
        game = begin(box)
        Controls(game)
        game.pace.paused = True
        game.tutor.resume(Bookmark(lesson=name))
        yield game


def do_step(game, title, act=None, *, within_s=5):
    """See the step wait for the player, and then do it: by default with its own commands and event."""
    attempt = game.tutor.attempt
    step = attempt.step
    game.run_ticks(20)
    assert attempt.step.title == title == step.title
    if act:
        act()
    else:
        assert all(
            game.actor.give(line if line.startswith("rollback") else game.actor.signed(line)) for line in step.commands
        )
        game.tutor.run_event()
    for _ in range(within_s // 5):
        game.run_ticks(100)
        if attempt.step is not step:
            return
    pytest.fail(f"{title} was not done; reached {attempt.reached}")


@pytest.mark.parametrize("name", lessons())
def test_every_condition_key_and_place_exists(name):
    lesson = lessons()[name]
    with pupil(name) as game:
        attempt = game.tutor.attempt
        for step in lesson.steps:
            advice = lesson.advice | step.advice
            for conditions in (*step.goals.values(), *advice):
                for condition in conditions.split(" and "):
                    assert attempt.check(condition).holds() in (True, False)
            assert "{" not in game.tutor.spell(" ".join([lesson.ending, step.text, *step.goals, *advice.values()]))
            assert set(step.places) <= set(game.box.view.markers())


def test_the_plant_is_started_with_no_trip():
    with pupil("start_up") as game:
        do_step(game, "Meet the plant", lambda: game.open_sheet(Mode.CONTROL_ROOM))
        do_step(game, "Warm it up")
        do_step(game, "Draw the rods right out", within_s=600)
        do_step(game, "Dilute, gently", within_s=1800)
        do_step(game, "Take load", within_s=4000)
        do_step(game, "Hold it there", within_s=30)
        assert (game.box["unit.trip.first_out"], game.preferences.lessons_done) == ("NONE", ["start_up"])
        assert game.box["unit.electric.output"] == pytest.approx(1e8, rel=0.05)


def test_a_hasty_dilution_trips_and_the_advice_leads_back():
    with pupil("start_up") as game:
        for line in ("commission unit standby", "rods unit 0", "set unit/dilution_pump running true"):
            game.actor.give(game.actor.signed(line))
        game.run_ticks(20 * 600)
        game.update(Intent(), 0.0)
        assert "has tripped" in game.tutor.advice
        for line in ("set unit/dilution_pump running false", "commission unit standby", "rods unit 0"):
            assert game.actor.give(game.actor.signed(line))
        game.update(Intent(), 0.0)
        assert (game.tutor.advice, game.box["unit.model.boron"] > 1500) == ("", True)


def test_the_mended_shell_holds_what_the_flat_roof_was_not_rated_for():
    with pupil("containment") as game:
        box = game.box

        def look_from_above():
            game.lens.overlay = find_overlay("stress")
            game.actor.do("tp", 21, 90, 25)

        do_step(
            game,
            "Close the gap",
            lambda: game.actor.do("setblock", *box["unit.containment.hole"].split(","), "containment_wall"),
        )
        flat_roof_pa = box["unit.containment.design_pressure"]
        do_step(game, "Find the weakest place", look_from_above)
        do_step(game, "Give it a dome")
        do_step(game, "Prove that it is tight", within_s=1300)
        do_step(game, "Start the plant")
        do_step(game, "Burst a main pipe", within_s=300)
        peak_pa = box["unit.containment.peak_pressure"] - 101_325
        assert (flat_roof_pa, peak_pa) == pytest.approx((70e3, 170e3), rel=0.05), "the figures in the lesson's text"


def test_the_station_is_proofed_against_each_attack():
    with pupil("griefing") as game:

        def read_journal():
            game.open_sheet(Mode.CONTROL_ROOM)
            game.room.open("Journal")

        def scram_and_reset():
            game.tutor.run_event()
            game.run_ticks(100)
            assert game.tutor.attempt.reached == {"See her second scram refused"}
            game.desk.reset()

        do_step(game, "An open door")
        do_step(game, "Who did that?", read_journal)
        do_step(game, "Take it back")
        game.tutor.run_event()
        game.update(Intent(), 0.0)
        assert "She got through" in game.tutor.advice
        game.actor.give("rollback eve")
        do_step(game, "Claim the land")
        do_step(game, "Dynamite at the border", within_s=10)
        do_step(game, "The friend within")
        do_step(game, "The one thing left to her", scram_and_reset)
        assert game.preferences.lessons_done == ["griefing"]


def test_the_pit_keeps_the_core_from_starting_until_it_passes():
    with pupil("xenon_pit") as game:

        def open_budget():
            game.open_sheet(Mode.CONTROL_ROOM)
            game.room.open("Reactivity")

        do_step(game, "Find the xenon", open_budget)
        do_step(game, "Scram", within_s=300)
        do_step(game, "Try to start", within_s=300)
        assert game.box["unit.model.reactivity"] < -1000, "the figure in the lesson's text"
        do_step(game, "Wait it out", within_s=900)
        do_step(game, "Stay ahead of it", within_s=250)
        assert (game.box["unit.trip.first_out"], game.preferences.lessons_done) == ("NONE", ["xenon_pit"])


def test_the_scram_adds_reactivity_after_the_lesson_has_skewed_the_flux():
    with pupil("positive_scram") as game:
        do_step(game, "Lift the power to the top", within_s=90)
        do_step(game, "Let the iodine gather", within_s=340)
        do_step(game, "Cut the power", within_s=120)
        do_step(game, "Push the power down the core", within_s=120)
        do_step(game, "Draw the reserve", within_s=900)
        do_step(game, "Scram", within_s=40)
        assert game.preferences.lessons_done == ["positive_scram"]


def test_a_lesson_outlives_its_station():
    with pupil("first_pile") as game:
        game.actor.give("fill 9 64 2 18 72 11 air")
        game.run_ticks(20)
        game.update(Intent(), 0.0)
        assert "Ctrl+Z puts back" in game.tutor.spell(game.tutor.advice)
