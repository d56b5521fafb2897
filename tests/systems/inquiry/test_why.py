import pytest

from scrambox import BadInput
from tests.scrambox.pasts import PILE, go_on, play

BOMB = ("as eve setblock 511 64 515 tnt", "as eve trigger 511 64 515", 6)


def test_each_block_that_an_explosion_took_traces_to_its_author_and_her_commands():
    with play(*PILE, "as ada fill 508 64 512 510 66 518 glass", 1, *BOMB) as box:
        lost = [(x, y, z) for x in (508, 509, 510) for y in (64, 65, 66) for z in range(512, 519)]
        lost = [each for each in lost if box["block@{},{},{}".format(*each)] == "air"]
        assert len(lost) > 10
        before = box.state_hash()
        for x, y, z in lost:
            chain = box.do(f"why {x} {y} {z}")
            assert chain.startswith(f"The glass at {x} {y} {z} was lost at 0:00:05")
            assert "eve, command 8: setblock 511 64 515 tnt" in chain
            assert "eve, command 9: trigger 511 64 515" in chain
        assert box.state_hash() == before


def test_a_trip_traces_to_the_break_even_where_the_journal_folded_it_into_another():
    with play(*PILE, 1, "as eve break 512 64 512", "as eve break pile/counter", 2) as box:
        x, y, z = box.view.markers()["pile/rod_shaft"]
        go_on(box, f"as eve break {x} {y} {z}", 1, "as ada key pile in")
        chain = box.do("why trip pile")
        assert "LOSS_OF_DRIVE_POWER" in chain.splitlines()[0]
        assert f"break {x} {y} {z}" in chain.splitlines()[2]
        assert "key pile" not in chain
        assert "eve, an outsider of team south; ada, the owner" in chain
        assert chain == box.do("why pile") == box.do("why") == box.do("why PILE.trip.first_out")


def test_nobody_s_commands_bury_another_s_and_those_after_the_start_do_not_bury_those_before():
    noise = ["as ada key pile in", "as ada key pile out"] * 10
    with play(*PILE, "as eve break pile/fan", *noise, 1, "as ada scram pile", 1, *noise) as box:
        go_on(box, "inject release pile bq=1e13", 90)
        chain = box.do("why pile")
        assert "break pile/fan" in chain
        assert "ada: TRIP: MANUAL" in chain
        assert "more commands at this station" in chain


def test_fallout_traces_to_its_release():
    with play(*PILE, 1, "inject release pile bq=1e14", 120) as box:
        x, z = next(iter(box.view.contamination_bq_m2()))
        chain = box.do(f"why chunk {x} {z}")
        assert "last from pile" in chain
        assert "admin, command 7: inject release pile bq=1e14" in chain
        assert chain == box.do(f"why chunk@{x},{z}") == box.do(f"why contamination@{16 * x},64,{16 * z}")
        assert box.do("why chunk -99 5") == "Chunk -99 5 has no fallout."


def test_a_block_that_was_broken_by_hand_names_the_hand():
    with play(*PILE, 1, "as eve break pile/fan", "as ada setblock pile/fan brick") as box:
        assert "The fan at" in (chain := box.do("why pile/fan"))
        assert "removed at 0:00:01.00 by eve" in chain
        assert box.do("why 0,70,0") == "No block is remembered to have been lost at 0 70 0."


def test_a_trip_by_the_server_s_policy_names_who_left():
    with play(*PILE, "leave eve", 1, "leave ada", settings={"server.mode": "contained"}) as box:
        while box["pile.trip.first_out"] == "NONE":
            box.run(60)
            assert box.tick < 72_000
        assert "leave ada" in box.do("why trip pile")


def test_another_team_s_journal_stays_its_own():
    with play(*PILE, "as ada key pile in", "inject blast 511 65 516 tnt=20 station=pile", 2) as box:
        lost = next(each for each in ("pile/controller", "pile/cabinet") if box[f"block@{each}"] == "air")
        assert "key pile in" in box.do(f"as ada why {lost}")
        assert len(box.do(f"as eve why {lost}").splitlines()) == 1
        assert box.do("as eve why trip pile") == "Only its own team can trace what happened at pile."
        assert box.do("as eve why").startswith("Nothing is remembered")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("why pil", "pile"),
        ("why chunk 1", "CX CZ"),
        ("why 1 2", "X Y Z"),
        ("why trip", "station"),
        ("why 1,2", "X Y Z"),
    ],
)
def test_a_bad_target_is_explained(line, message):
    with play(*PILE) as box, pytest.raises(BadInput, match=message):
        box.do(line)
