import numpy as np
import pytest

from render.play.seat import Mode
from render.workshop.preview import PAUSE_S
from world.space import Box, add

SHED = "fill 0 0 0 2 0 1 brick\nsetblock 0 1 0 pump[facing=north]\nsetblock 2 1 1 scram_button\nlink 0 1 0 2 1 1\n"


@pytest.fixture
def preview(game):
    """Type a line without giving it, and pause."""

    def preview(text):
        game.open_sheet(Mode.CONSOLE)
        game.console.line.clear()
        game.console.line.insert(text)
        for _ in range(2):
            game.workshop.update(PAUSE_S)
            game.workshop.preview.follow(game.console)
        return game.workshop.preview

    game.workshop.wand.select(Box((2, 63, 1), (5, 65, 3)))
    return preview


@pytest.fixture
def place(game, folder, library):
    """Take up a blueprint's ghost, aimed at the ground at 20 0."""

    def place(name="shed"):
        (folder / "shed.blueprint").write_text(SHED)
        game.actor.camera.look_at((20.5, 64, 0.5))
        game.workshop.place(library.find(name))
        return game.workshop.placement

    return place


def settled(game):
    game.workshop.update(1.0)
    return game.workshop.ghost


@pytest.mark.parametrize(
    "line",
    [
        *("/set glass", "/set air", "/walls brick", "/replace air wool", "/hcyl glass 3 2", "/hsphere glass 3"),
        *("/stack 2 up", "/move 2 up", "/paste", "/cut", "/undo", "paste t0_pile 4 64 4 rotate=90"),
    ],
)
def test_a_preview_changes_nothing_and_shows_what_enter_then_does(game, enter, preview, line):
    for before in ("setblock 3 64 2 wool", "/copy", "/rotate 90"):
        enter(before)
    area, view = Box((-16, 56, -16), (16, 80, 16)), game.box.view
    state, blocks = game.box.state_hash(), view.read(area)
    ghost = preview(line).ghost
    assert game.box.state_hash() == state
    game.console.submit()
    shown = ghost.difference.missing | ghost.difference.wrong | ghost.difference.surplus
    changed = np.argwhere(view.read(area).differs_from(blocks)) + area.low
    assert changed.tolist() == (np.argwhere(shown) + ghost.plan.box.low).tolist() != []
    game.workshop.preview.follow(game.console)
    assert game.workshop.ghost is None


@pytest.mark.parametrize(
    ("line", "remark"),
    [("/set glas", "unknown block"), ("/paste", "clipboard is empty"), ("/redo", "nothing to redo"), ("status", "")],
)
def test_a_line_with_no_ghost_says_why(preview, line, remark):
    found = preview(line)
    assert (found.ghost, remark in found.remark, bool(found.remark)) == (None, True, bool(remark))


def test_a_huge_edit_shows_only_its_box(preview):
    ghost = preview("fill 0 64 0 119 183 119 glass").ghost
    assert (ghost.plan.box.shape, ghost.difference, len(ghost.vertices)) == ((120, 120, 120), None, 0)


def test_a_ghost_has_only_outer_faces_but_a_fault_shows_from_within(enter, preview):
    def area_m2(vertices):
        one, two, three = vertices[:, :3].reshape(-1, 3, 3).transpose(1, 0, 2)
        return np.linalg.norm(np.cross(two - one, three - one), axis=1).sum() / 2

    enter("setblock 1 71 1 wool")
    ghost = preview("fill 0 70 0 2 72 2 glass").ghost
    faults, missing = np.split(ghost.vertices, [ghost.fault_count])
    assert (area_m2(missing), area_m2(faults)) == (54, 6)
    assert [set(each[:, 5:].argmax(axis=1)) for each in (faults, missing)] == [{0}, {2}]  # Red, and blue.


@pytest.mark.parametrize("turns", range(4))
def test_a_click_builds_what_the_ghost_showed_as_one_step(game, controls, enter, place, folder, turns):
    placement = place()
    (folder / "shed.blueprint").write_text("setblock 0 0 0 tnt")
    for _ in range(turns):
        controls.press_key("R")
    controls.press_key("UP")
    controls.turn_wheel(1)
    plan = settled(game).plan
    assert (plan.box.low[1], (21, 65, 0) in plan.box, placement.quarter_turns) == (65, True, turns)
    controls.press_button("RIGHT")
    assert (game.workshop.placement, game.messages.all[-1].text) == (None, "Pasted 8 blocks and 1 wire.")
    assert (game.box.view.difference(plan).counts, game.box.view.unlaid_wires(plan)) == ((0, 0, 0), [])
    enter("undo")
    assert game.box.view.difference(plan).counts == (8, 0, 0)


def test_a_file_whose_name_no_command_could_spell_can_be_placed(game, controls, folder, place):
    (folder / "cafe\N{COMBINING ACUTE ACCENT}\t.blueprint").write_text(SHED)
    place("café?")
    controls.press_key("ENTER")
    assert game.messages.all[-1].text.startswith("Pasted 8 blocks")


def test_a_ghost_follows_the_aim_and_keeps_clear_of_the_player(game, place):
    place()
    game.actor.camera.look_at((0.5, 64, 15.5))
    assert (0, 64, 15) in settled(game).plan.box
    game.actor.camera.look_at((0.6, 64, 0.5))
    box = settled(game).plan.box
    assert (box.low[1], game.actor.body.position in box) == (64, False)


def test_a_reactor_is_assembled_and_a_mended_one_keeps_its_name(game, controls, enter, place):
    placement = place("t0_pile")
    assert placement.build()
    controls.press_key("J")
    enter("break unit1/fan")
    assert settled(game).difference.materials == {"fan": 1}
    controls.press_key("ENTER")
    assert (game.workshop.placement, [station.name for station in game.box.view.stations()]) == (None, ["unit1"])


def test_a_reactor_that_does_not_form_can_still_be_built(game, controls, folder, place):
    (folder / "half.blueprint").write_text("setblock 0 0 0 reactor_controller")
    place("half")
    controls.press_key("ENTER")
    assert "Shift+Enter builds it" in game.messages.all[-1].text
    controls.press_key("LSHIFT")
    controls.press_key("ENTER")
    assert game.box.view.block((20, 64, 0)).name == "reactor_controller"


def test_a_ghost_beyond_the_world_says_so_and_is_not_built(game, controls, place):
    placement = place()
    for _ in range(70):
        controls.turn_wheel(-1)
    controls.press_key("J")
    assert "outside the world" in settled(game).obstacle
    controls.press_key("ENTER")
    assert (game.workshop.placement, "outside the world" in game.messages.all[-1].text) == (placement, True)


def test_a_guide_counts_what_is_left_layer_by_layer(game, controls, enter, place):
    guide = place()
    controls.press_button("LEFT")
    low = guide.ghost.plan.box.low

    def at(*offset):
        return " ".join(map(str, add(low, offset)))

    game.actor.camera.look_at(add(low, (0.5, 1.5, 0.5)))
    enter(f"fill {at(0, 0, 0)} {at(2, 0, 0)} brick")
    enter(f"setblock {at(0, 0, 1)} wool")
    assert (settled(game).difference.counts, guide.ghost.plan.box.low) == ((4, 1, 0), low)
    controls.press_button("MIDDLE")
    assert game.hotbar.held.text == "pump[facing=north]"
    for materials in ({"brick": 3}, {"pump[facing=north]": 1, "scram_button": 1}):
        controls.press_key("PAGEUP")
        assert guide.ghost.difference.materials == materials
    assert (len(guide.unlaid_wires), guide.ready_wires) == (1, [])
    enter(f"setblock {at(0, 1, 0)} pump[facing=north]")
    enter(f"setblock {at(2, 1, 1)} scram_button")
    assert (settled(game).difference.counts, guide.ready_wires) == (
        (0, 0, 0),
        [(add(low, (0, 1, 0)), add(low, (2, 1, 1)))],
    )
    enter(f"link {at(0, 1, 0)} {at(2, 1, 1)}")
    settled(game)
    assert guide.unlaid_wires == []


@pytest.mark.parametrize("key", ["ESCAPE", "Q"])
@pytest.mark.parametrize("pinned", [False, True])
def test_only_a_loose_ghost_is_dropped(game, controls, place, key, pinned):
    place().pinned = pinned
    controls.press_key(key)
    assert (settled(game) is not None) == pinned
