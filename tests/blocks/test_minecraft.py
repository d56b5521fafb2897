import pytest

from blocks.catalogue import load_catalogue
from blocks.minecraft.mapping import Translator, bundled_mapping_text, read_mapping
from blocks.minecraft.states import State
from blocks.minecraft.turning import turned_state
from components.errors import BadInput


def translator(text=None):
    catalogue = load_catalogue()
    own = read_mapping(catalogue, "mine.toml", text) if text is not None else None
    return Translator(catalogue, own, read_mapping(catalogue, "bundled", bundled_mapping_text()))


@pytest.mark.parametrize(
    ("state", "block"),
    [
        ("minecraft:lime_concrete", "concrete"),
        ("lime_concrete_powder", "sand"),
        ("brick_stairs[facing=east]", "brick"),
        ("stone_brick_stairs", "stone"),
        ("dark_oak_slab", "wood"),
        ("red_stained_glass_pane", "glass"),
        ("water[level=3]", "water"),
        ("waxed_cut_copper_slab", "copper"),
        ("oak_door[open=true,half=upper]", "thin_placeholder[name=minecraft:oak_door,state=half=upper;open=true]"),
        ("lava", "placeholder[name=minecraft:lava]"),
        ("mod:stone", "placeholder[name=mod:stone]"),
    ],
)
def test_the_bundled_mapping(state, block):
    assert translator().pasted(State.parse(state)).text == block


def test_the_narrowest_rule_wins_wherever_it_stands():
    rules = {"*": "dirt", "*_log": "sand", "oak_*_log": "glass", "a_log": "wool", "A_Log[ axis = x ]": "Iron"}
    for order in (rules, reversed(rules)):
        mine = translator("\n".join(["[paste]", *(f'"{key}" = "{rules[key]}"' for key in order)]))
        states = ("mod:x", "b_log", "oak_b_log", "a_log[axis=y]", "a_log[axis=x,wet=true]")
        assert [mine.pasted(State.parse(state)).name for state in states] == ["dirt", "sand", "glass", "wool", "iron"]


def test_an_export_rule_can_ask_for_a_default_and_spell_a_number_its_own_way():
    mine = translator('[export]\n"graphite[grade=nuclear]" = "a:b"\n"pipe[bore=0.10]" = "a:c[y=1,x=2]"')
    texts = ("graphite", "graphite[grade=technical]", "pipe[bore=0.1]", "placeholder[name=a=b]")
    states = [mine.exported(load_catalogue().parse(text)).text for text in texts]
    assert states == ["a:b", "minecraft:coal_block", "a:c[x=2,y=1]", "minecraft:purpur_block"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[paste]\nstone = "concret"', r"mine.toml, \[paste\] stone: unknown block 'concret'; did you mean 'concrete'"),
        ('[paste]\nminecraft:stone = "brick"', "line 2.*straight quotes"),
        ('stone = "brick"', r"needs a line \[paste\]"),
        ('[pastes]\nstone = "brick"', "did you mean 'paste'"),
        ('[paste]\nstone = ["brick"]', "needs one block"),
        ('[paste]\n"a, b" = "brick"', "write name or"),
        ('[paste]\nair = "brick"', "never mapped"),
        ('[paste]\nstone = "brick"\n"minecraft:stone" = "wool"', "stone and minecraft:stone"),
        ('[export]\ngrafite = "coal_block"', "did you mean 'graphite'"),
        ('[export]\ngraphite = "coal block"', "is no Minecraft block"),
        ("# nothing", "has no rule"),
        ("a = " + "[" * 5000, "nests"),
        ("#" * 300_000, "the limit for a mapping"),
    ],
    ids=lambda value: value[:30],
)
def test_a_wrong_mapping_names_its_fault(text, cause):
    with pytest.raises(BadInput, match=cause):
        translator(text)


@pytest.mark.parametrize(
    ("state", "turned"),
    [
        ("facing=north;half=top", "facing=east;half=top"),
        ("axis=x", "axis=z"),
        ("rotation=14", "rotation=2"),
        ("east=low;north=tall;south=none;up=true;west=none", "east=tall;north=none;south=low;up=true;west=none"),
        ("shape=north_east", "shape=south_east"),
        ("shape=east_west", "shape=north_south"),
        ("shape=ascending_west", "shape=ascending_north"),
        ("", ""),
    ],
)
def test_a_state_turns_clockwise(state, turned):
    assert (turned_state(state, 1), turned_state(turned, 3)) == (turned, state)
