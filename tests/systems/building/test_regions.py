import pytest

from components.fuel import FuelAssembly
from tests.systems.building.test_edits import AREA, count, heat_of
from world.wires import wired_to

WIRED = ("setblock 0 70 0 pump[facing=north]", "setblock 2 70 0 scram_button", "link 0 70 0 2 70 0")


@pytest.mark.parametrize(
    ("line", "blocks"),
    [
        ("walls -2 70 -2 2 72 3 glass", 3 * (5 * 6 - 3 * 4)),
        ("sphere 0 75 0 glass radius=5", 515),
        ("sphere 0 75 0 glass radius=1 hollow", 6),
        ("cylinder 0 70 0 glass radius=1 height=3 tube", 3 * 4),
    ],
)
def test_shapes(yard, line, blocks):
    yard.do(line)
    assert count(yard, "glass") == blocks


@pytest.mark.parametrize(
    ("old", "replaced"),
    [
        ("graphite", [0, 1]),
        ("graphite[grade=nuclear]", [0]),
        ("wool,graphite[GRADE=technical]", [1, 2]),
        ("pump[facing=north,running=true],wool", [2, 3]),
        ("!air", [0, 1, 2, 3]),
        ("!graphite,pump", [2, 4]),
    ],
)
def test_replace_matches_only_the_properties_that_are_spelt_out(yard, old, replaced):
    for x, block in enumerate(("graphite", "graphite[grade=technical]", "wool", "pump[facing=north]")):
        yard.do(f"setblock {x} 70 0 {block}")
    yard.do(f"replace 0 70 0 4 70 0 {old} glass")
    assert [x for x in range(6) if yard.block(x, 70, 0) == "glass"] == replaced


@pytest.mark.parametrize(("flag", "between"), [("", "air"), ("solid", "wool")])
def test_stack_repeats_blocks_and_wires(yard, flag, between):
    yard.do(*WIRED, "setblock -5 70 0 wool", f"stack 0 70 0 2 70 0 2 west {flag}")
    assert [yard.block(x, 70, 0) for x in range(-7, -3)] == ["air", "pump[facing=north]", between, "scram_button"]
    assert [wired_to(yard.world, (x, 70, 0)) for x in (-6, -3, 0)] == [((x, 70, 0),) for x in (-4, -1, 2)]


def test_move_may_overlap_itself_and_is_one_step(yard):
    yard.do(*WIRED)
    before = yard.view.read(AREA)
    yard.do("move 0 70 0 2 70 0 2 east leave=glass")
    assert [yard.block(x, 70, 0) for x in range(5)] == ["glass", "glass", "pump[facing=north]", "air", "scram_button"]
    assert (wired_to(yard.world, (0, 70, 0)), wired_to(yard.world, (2, 70, 0))) == ((), ((4, 70, 0),))
    yard.do("undo")
    assert not yard.view.read(AREA).differs_from(before).any()
    assert wired_to(yard.world, (2, 70, 0)) == ((0, 70, 0),)


@pytest.mark.parametrize(("verb", "fuel_blocks"), [("stack 4 69 4 4 69 4 1 up", 126), ("move 4 69 4 4 69 4 1 up", 125)])
def test_a_copy_of_hot_fuel_is_cold_and_the_books_close(hot_pile, verb, fuel_blocks):
    hot_pile.do("as owner scram pile")
    hot_pile.run(3)
    decay_w = heat_of(hot_pile, (4, 69, 4))[1]
    assert ("only undo" in hot_pile.do(f"as owner {verb}")) == verb.startswith("move")
    hot_pile.run()
    assert len(hot_pile.rows(FuelAssembly)) == fuel_blocks
    assert heat_of(hot_pile, (4, 70, 4))[1] < 0.01 * decay_w
    hot_pile.do("as owner undo")
    hot_pile.run()
    assert heat_of(hot_pile, (4, 69, 4))[1] == pytest.approx(decay_w, rel=0.05)
    assert max(hot_pile[f"world.balance.{book}"] for book in ("energy", "mass", "activity")) < 1e-9


def test_they_have_the_rights_of_their_speaker(pile):
    for line in ("move 1 64 1 1 64 1 20 west", "replace 0 64 0 8 70 8 graphite air", "stack -9 64 1 -9 64 1 12 east"):
        assert pile.refused(f"as stranger {line}").reason == "NOT_A_MEMBER"
    pile.do("setblock 500 64 0 wool")
    assert pile.refused("as owner replace 0 80 0 500 80 0 wool glass").reason == "CHUNK_UNLOADED"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("stack 0 64 0 99 99 99 4000 east", "limit"),
        ("stack 0 64 0 0 99 0 9 up", "outside the world"),
        ("move 0 64 0 0 64 0 65 down", "outside the world"),
        ("move 0 64 0 0 64 0 1 nort", "north"),
        ("replace 0 64 0 0 64 0 wool, glass", "block"),
        ("sphere 0 2 0 glass radius=5", "outside the world"),
    ],
)
def test_bad_input(yard, line, cause):
    assert cause in yard.bad(line)
