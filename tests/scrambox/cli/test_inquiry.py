"""`log`, `why`, `diff`, and the what-ifs of `replay`."""

import json

import pytest

from scrambox import Sandbox
from tests.scrambox.pasts import PILE, saved


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    steps = (1, "as eve rods pile 0", "as eve setblock -3 64 -3 brick", 1, "as eve break pile/rod_shaft", 10)
    return saved(tmp_path_factory.mktemp("worlds") / "pile.world", *PILE, *steps, "break -3 63 -3")


@pytest.mark.parametrize(
    ("filters", "texts"),
    [
        (["--kind", "Refusals", "--station", "PILE"], ["rods pile 0 (refused: NOT_A_MEMBER)"]),
        (["--kind", "trip,alarm", "--grep", "drive_power"], ["LOSS_OF_DRIVE_POWER, by AUTOMATIC"]),
        (["--player", "eve", "--from", "0:02", "--until", "2s"], ["break pile/rod_shaft"]),
        (["--kind", "move"], ["tp 500 64 500", "tp 505 64 505"]),
        (["--grep", "tp 5"], []),
    ],
)
def test_log_filters(cli, world, filters, texts):
    assert [each["text"] for each in json.loads(cli("log", world, "--json", *filters).out)] == texts
    assert len(cli("log", world, *filters).out.splitlines()) == len(texts) + 1


def test_why_takes_a_place_however_it_is_typed(cli, world):
    answers = {cli("why", world, *target).out for target in (["-3", "63", "-3"], ["-3 63 -3"], ["-3,63,-3"])}
    assert [each.splitlines()[0] for each in answers] == ["The grass at -3 63 -3 was removed at 0:00:12.00 by admin."]
    assert cli("why", world, "trip", "pile", "--at", "1s").status == 1


def test_prove_finds_two_commands_that_were_each_enough(cli, tmp_path):
    steps = ("as ada key pile in", 1, "as eve break pile/rod_shaft", "as eve break pile/motor", 2)
    out = cli("why", saved(tmp_path / "twice.world", *PILE, *steps), "--prove", "--jobs", 1).out
    needed = [line for line in out.splitlines() if line.startswith("  NEEDED")]
    assert [line.split(":")[0] for line in needed if "eve" in line] == ["  NEEDED  eve's 2 commands together"]
    assert not any("key pile" in line for line in needed)


def test_inspect_at_a_time(cli, world):
    states = [cli("inspect", world, "--at", at, "--tags", "block@pile/rod_shaft").out for at in ("1.95s", "0:00:02")]
    assert ["shaft " in each.split("rod_shaft")[1] for each in states] == [True, False]


def test_a_meltdown_can_be_tried_and_taken_back_and_the_original_is_untouched(cli, tmp_path):
    world = saved(
        tmp_path / "site.world", "join ada", "as ada paste pr300 8 64 8 name=unit", "commission unit power", 5
    )
    before = world.read_bytes()
    tried = cli(
        "replay", world, "--do", "inject reactivity unit 3000", "--from", "5s", "--until", "20s", "--fork", "try.world"
    )
    assert (tried.status, cli("replay", "try.world", "--until", "4s", "--fork", "back.world").status) == (0, 0)
    with Sandbox.open("try.world") as melted, Sandbox.open("back.world") as back:
        assert (melted.tick, melted["unit.model.clad_failed"] > 0.1, back["unit.model.clad_failed"]) == (400, True, 0)
    assert cli("replay", "try.world").status == 0
    assert cli("diff", world, "back.world", "--at", "4s").status == 0
    assert world.read_bytes() == before


def test_diff_tells_the_same_from_the_shorter_and_from_another_start(cli, world):
    assert cli("diff", world, world).status == 0
    cli("replay", world, "--until", "1s", "--fork", "short.world")
    shorter = cli("diff", world, "short.world")
    assert (shorter.status, "different times" in shorter.out, "bit for bit" in shorter.out) == (1, True, True)
    cli("replay", world, "--set", "seed=5", "--fork", "lucky.world")
    other = cli("diff", world, "lucky.world", "--tags", "pile.core.*")
    assert (other.status, "from the start" in other.out, "pile.core.power" in other.out) == (1, True, True)


def test_a_what_if_stops_at_a_condition_and_keeps_that_moment(cli, world):
    done = cli(
        "replay", world, "--without", "EVE", "--from", "1s", "--until", "world.tick >= 70", "--fork", "new.world"
    )
    assert "3 commands went otherwise" in done.out
    with Sandbox.open("new.world") as box:
        assert (box.tick, box["pile.trip.state"]) == (70, "NORMAL")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["log", "--kind", "trap"], "'trip'"),
        (["log", "--player", "eva"], "'eve'"),
        (["log", "--from", "1:99"], "--from: '1:99' is no time"),
        (["inspect", "--at", "13s"], "has no 0:00:13.00"),
        (["inspect", "--at", "13"], "--at: "),
        (["why", "pile", "extra"], "more than one target"),
        (["why", "--prov"], "--prov"),
        (["replay", "--from", "1s"], "give --set"),
        (["replay", "--do", "scram pile"], "needs --from"),
        (["replay", "--without", "9-4"], "from 1 to 10"),
        (["replay", "--without", "eva"], "'eve'"),
        (["replay", "--without", "9", "--until", "1s"], "before the fork begins"),
        (["replay", "--fork", "WORLD"], "also an input"),
        (["diff", "WORLD", "--tags", "pile.model.powr"], "pile.model.power"),
    ],
)
def test_bad_requests(cli, world, arguments, message):
    done = cli(arguments[0], world, *(world if each == "WORLD" else each for each in arguments[1:]))
    assert (done.status, message in done.err) == (2, True), done.err
