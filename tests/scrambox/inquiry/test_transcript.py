import pytest

from scrambox import BadInput, Recording, Sandbox
from scrambox.inquiry.transcript import write_scenario
from tests.scrambox.pasts import COMPUTER, PILE, go_on, play, saved


def test_the_scenario_of_a_world_makes_the_same_world_without_the_files_that_it_read(cli, tmp_path):
    (sources := tmp_path / "sources").mkdir()
    with Sandbox.new() as other:
        go_on(other, "fill 0 64 0 2 66 2 brick", "export 0 64 0 2 66 2 hut.nbt", folder=sources)
    (sources / "wall.txt").write_text("fill ~ ~ ~ ~3 ~2 ~ loud")
    (sources / "loud.toml").write_text('[blocks.loud]\nlike = "brick"')
    (sources / "map.toml").write_text('[paste]\n"bricks" = "glass"')
    (sources / "stop.lua").write_text("if time > 3 then request_trip() end")
    steps = (
        *("pack add loud.toml", "paste wall.txt 480 64 480", 0.05, "paste hut.nbt 470 64 480 mapping=map.toml"),
        *("join '$<b>' team=south", "as '$<b>' rods pile 0", "as ada script load 512 64 516 stop.lua", 10),
    )
    with play(*PILE, *COMPUTER, *steps, folder=sources) as box:
        box.save(tmp_path / "played.world")
    for file in sources.iterdir():
        file.unlink()

    assert "5 files" in cli("log", "played.world", "--scenario", "my game").out
    text = (tmp_path / "my game.scn").read_text()
    assert "paste t0_pile 512" in text
    assert "deny reason=NOT_A_MEMBER as $$<b> rods pile 0" in text
    assert "expect pile.trip.first_out == LUA_REQUEST" in text
    assert cli("run", "my game.scn", "--save", "again.world").status == 0
    with Sandbox.open("played.world") as played, Sandbox.open("again.world") as again:
        assert again["block@470,64,480"] == "glass"
        assert (again.tick, again["pile.model.power"]) == (played.tick, played["pile.model.power"])


def test_a_scenario_that_reads_only_bundled_things_is_one_file_and_gives_the_same_bits(cli, tmp_path):
    steps = (*COMPUTER, "as ada script load 512 64 516 power_regulator level=0.6", 1.35, "as eve break pile/fan", 20)
    world = saved(tmp_path / "played.world", *PILE, *steps)
    cli("log", world, "--scenario", "game.scn")
    assert cli("run", "game.scn", "--save", "again.world").status == 0
    assert cli("diff", world, "again.world").status == 0
    assert not (tmp_path / "game-files").exists()


def test_nothing_is_overwritten(tmp_path):
    (file := tmp_path / "game.scn").write_text("mine")
    with play("join ada") as box, Recording.of(box) as recording, pytest.raises(BadInput, match="exists already"):
        write_scenario(recording, file)
    assert file.read_text() == "mine"
