import pytest

from render.play.messages import Tone
from world.space import Box

AREA = Box((-20, 55, -20), (20, 90, 20))


def count(game, block):
    return int(game.box.view.read(AREA).where(lambda text: text == block).sum())


def block(game, *position):
    return game.box.view.block(position).text


@pytest.fixture
def selected(enter):
    enter("/pos1 2,64,1")
    enter("/pos2 5 66 3")


def test_the_wand_takes_the_clicks_and_reaches_far(game, controls):
    controls.press_key("Q")
    for button, x in (("LEFT", 3), ("RIGHT", 30)):
        game.actor.camera.look_at((x + 0.5, 64, 0.5))
        controls.press_button(button)
    assert game.workshop.selection == Box((3, 63, 0), (30, 63, 0))
    assert (block(game, 3, 63, 0) != "air", block(game, 30, 64, 0)) == (True, "air")
    controls.press_key("ESCAPE")
    assert (game.workshop.wand.held, game.in_world) == (False, True)


@pytest.mark.parametrize(
    ("line", "blocks"),
    [
        ("/set glass", 36),
        ("set glass", 36),
        ("//WALLS glass", 30),
        ("/faces glass", 34),
        ("/replace air glass", 36),
        # WorldEdit's circle of radius 2 is 5 across with its corners off, and its ball of radius 1 a cube without them.
        ("/cyl glass 2", 21),
        ("/hcyl glass 2 3", 36),
        ("/cyl -h glass 2 -3", 36),
        ("/sphere glass 1", 19),
        ("/hsphere -r glass 1", 18),
    ],
)
def test_an_edit_is_one_step(game, enter, selected, line, blocks):
    enter(line)
    assert count(game, "glass") == blocks
    enter("/undo")
    assert count(game, "glass") == 0
    assert "nothing to undo" in enter("/undo")


def test_the_worlds_verbs_keep_their_reading(game, enter, selected):
    enter("/paste t0_pile 10 64 0 name=pile")
    assert "running false" in enter("/set pile/fan running false")
    enter("mark a 0 70 0")
    for line in ("walls a a glass", "stack a a 2 up", "move a a 1 down", "/replace a a air glass"):
        enter(line)
    enter("sphere a wool radius=0")
    assert [block(game, 0, y, 0) for y in range(69, 74)] == ["glass", "wool", "glass", "glass", "air"]


@pytest.mark.parametrize(
    ("line", "low", "high"),
    [
        ("/expand 2", (2, 64, 1), (7, 66, 3)),
        ("/expand 2 n", (2, 64, -1), (5, 66, 3)),
        ("/expand 2 1 down", (2, 62, 1), (5, 67, 3)),
        ("/expand 1 1", (1, 64, 1), (6, 66, 3)),
        ("/expand vert", (2, 0, 1), (5, 255, 3)),
        ("/contract 1 down", (2, 64, 1), (5, 65, 3)),
        ("/shift 3 left", (2, 64, -2), (5, 66, 0)),
        ("/stack -s 2 up", (2, 70, 1), (5, 72, 3)),
        ("/move -s back", (1, 64, 1), (4, 66, 3)),
        ("/pos1", (0, 64, 0), (5, 66, 3)),
    ],
)
def test_changing_the_selection(game, enter, selected, line, low, high):
    enter(line)
    assert game.workshop.selection == Box(low, high)


def test_stack_and_move_default_to_one_step_the_way_you_look(game, enter, selected):
    for line in ("/set glass", "/stack", "/move 2 up wool", "/replace brick"):
        enter(line)
    assert [block(game, *at) for at in ((9, 64, 1), (2, 64, 1), (2, 68, 1))] == ["glass", "brick", "glass"]
    enter("/undo 3")
    enter("/redo")
    assert count(game, "glass") == 72


@pytest.mark.parametrize(("flags", "in_the_gap"), [("", "air"), ("-a", "wool")])
def test_the_clipboard_turns_about_the_player_with_its_wires(game, enter, selected, flags, in_the_gap):
    for line in ("setblock 3 64 1 pump[facing=east]", "setblock 4 65 2 scram_button", "link 3 64 1 4 65 2", "/cut"):
        enter(line)
    assert block(game, 3, 64, 1) == "air"
    for line in ("tp 10 64 0", "setblock 8 64 3 wool", "/rotate 90", f"/paste {flags}"):
        reply = enter(line)
    assert "1 wire" in reply
    assert [block(game, *at) for at in ((9, 64, 3), (8, 65, 4))] == ["pump[facing=south]", "scram_button"]
    assert block(game, 8, 64, 3) == in_the_gap
    enter("/rotate -90")
    enter("/paste -os")
    assert (block(game, 4, 65, 2), game.workshop.selection) == ("scram_button", Box((2, 64, 1), (5, 66, 3)))


def test_a_paste_replays_without_the_clipboard(game, enter, selected):
    for line in ("/set glass", "/copy", "tp 0 70 0", "/paste"):
        enter(line)
    enter("/set wool")
    enter("/copy")
    after = game.box.state_hash()
    game.box.crash()
    assert (game.box.state_hash(), block(game, 2, 70, 1)) == (after, "glass")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("/set", "usage: //set BLOCK"),
        ("/set glas", "glass"),
        ("/cyl glass", "usage"),
        ("/cyl glass wide", "radius"),
        ("/hcyl -x glass 2", "usage"),
        ("/paste", "clipboard is empty"),
        ("/copy", "only air"),
        ("/expand 300 up", "outside the world"),
        ("/contract 9", "leave nothing"),
        ("/stack 2 sideways", "direction"),
        ("/pos1 1,2", "X,Y,Z"),
        ("/undo 0", "times"),
    ],
)
def test_bad_input_is_told_and_changes_nothing(game, enter, selected, line, cause):
    before = game.box.state_hash(), game.workshop.selection
    assert cause in enter(line)
    assert (game.messages.all[-1].tone, game.box.state_hash(), game.workshop.selection) == (Tone.PROBLEM, *before)


def test_edits_need_a_selection(game, enter, selected):
    enter("/desel")
    assert "wand with Q" in enter("/set glass")


@pytest.mark.parametrize(
    ("typed", "completed"),
    [
        ("/hsp", "/hsphere "),
        ("/set glas", "/set glass "),
        ("/stack -s 2 no", "/stack -s 2 north "),
        ("/paste pr3", "/paste pr300 "),
    ],
)
def test_completion(game, typed, completed):
    game.console.line.insert(typed)
    game.console.complete()
    assert game.console.line.text == completed


def test_the_hint_gives_each_reading_that_is_left(game, enter):
    game.console.line.insert("/set ")
    assert game.console.hint().startswith("//set BLOCK   or   set POS KEY VALUE\n")
    game.console.line.insert("1 2")
    assert game.console.hint().startswith("set POS KEY VALUE\n")
    game.console.line.clear()
    assert enter("help //hcyl").startswith("//hcyl BLOCK RADIUS [HEIGHT]")
