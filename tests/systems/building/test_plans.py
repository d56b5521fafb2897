import pytest

from systems.building.plans import PLANNED_VERBS
from world.space import Box

AREA = Box((-40, 55, -40), (40, 100, 40))
LINES = (
    *("setblock 0 70 0 wool", "break 1 64 1", "fill -3 62 -3 3 66 3 graphite hollow", "walls 0 64 0 9 66 9 glass"),
    *("cylinder ~ ~ ~ air radius=4 height=2", "dome 0 64 0 glass radius=6", "sphere 0 64 0 wool radius=3"),
    *("replace 0 60 0 9 70 9 fuel_channel water", "stack 0 64 0 8 72 8 2 west", "move 0 64 0 8 72 8 3 north solid"),
    *("paste pr300 -30 63 -30 rotate=90 name=unit", "undo", "redo"),
)


def test_every_planned_verb_is_tried():
    assert {line.split()[0] for line in LINES} == set(PLANNED_VERBS)


@pytest.mark.parametrize("line", LINES)
def test_a_plan_changes_nothing_and_is_what_the_command_then_does(pile, line):
    pile.do("as owner fill 0 80 0 3 80 3 wool", "as owner undo")
    state, blocks = (pile.simulation.state_hash(), set(pile.world.store)), pile.view.read(AREA)
    plan = pile.view.plan(line.split(), "owner", pile.files)
    difference = pile.view.difference(plan)
    assert (pile.view.obstacle(plan, "owner"), pile.simulation.state_hash(), set(pile.world.store)) == ("", *state)

    pile.do(f"as owner {line}")
    changed = pile.view.read(AREA).differs_from(blocks)
    assert changed.sum() == sum(difference.counts) > 0
    assert (changed[plan.box.slices_in(AREA)] == difference.missing | difference.wrong | difference.surplus).all()
    assert pile.view.difference(plan).counts == (0, 0, 0)


def test_other_commands_have_no_plan_and_are_not_run(pile):
    before = pile.simulation.state_hash()
    assert [pile.view.plan(words) for words in (["scram", "pile"], ["join", "eve"], [])] == [None] * 3
    assert pile.simulation.state_hash() == before


def test_the_difference_tells_missing_from_wrong_and_surplus(yard):
    yard.do("setblock 0 64 0 glass", "setblock 1 64 0 wool")
    difference = yard.view.difference(yard.view.plan(["fill", "0", "64", "0", "3", "65", "0", "glass"]))
    assert (difference.counts, difference.materials) == ((6, 1, 0), {"glass": 7})
    assert difference.layer(0).counts == (2, 1, 0)
    assert yard.view.difference(yard.view.plan(["fill", "0", "64", "0", "3", "65", "0", "air"])).counts == (0, 0, 2)


@pytest.mark.parametrize("line", ["fill 0 64 0 999 64 999 glass", "replace 0 64 0 999 64 999 air glass"])
def test_of_a_huge_edit_only_the_box_is_found(yard, line):
    plan = yard.view.plan(line.split())
    assert (plan.box.shape, yard.view.difference(plan)) == ((1000, 1, 1000), None)


def test_obstacles(yard):
    yard.do("as stranger claim 1 0")
    plan = yard.view.plan(["fill", "0", "64", "0", "3", "65", "3", "glass"])
    for step, cause in (((14, 0, 0), "claimed by south"), ((500, 0, 0), "not loaded"), ((0, 191, 0), "outside")):
        assert cause in yard.view.obstacle(plan.shifted(step), "owner")
