from blocks.catalogue import load_catalogue
from blocks.packs.block_rules import patterns
from render.play.hotbar import Hotbar, stock
from render.scene.appearances import Appearances
from tests.blocks.packs.test_combining import catalogue
from tests.systems.yard import Yard


def test_every_pattern_can_be_painted_on_a_plain_block():
    own = catalogue(
        "".join(f'blocks.a_{name} = {{ like = "stone", look.pattern = "{name}" }}\n' for name in patterns())
    )
    appearances = Appearances(own)
    assert len({appearances.number(f"a_{name}") for name in patterns()} - {0}) == len(patterns())


def test_the_stock_leaves_out_variants_that_a_pack_rules_out():
    own = catalogue(
        "blocks.pipe.properties.bore.range = [0.2, 1]\nblocks.fuel_channel.properties.grade.default = 'nuclear'"
    )
    offered, bundled = ({block.text for block in stock(each)} for each in (own, load_catalogue()))
    assert {"pipe[bore=0.1]", "fuel_channel[lattice=t2_hex]"} <= bundled - offered
    assert {"pipe[bore=0.25]", "fuel_channel[lattice=t1_cluster]"} <= offered


def test_the_hotbar_lets_go_of_a_block_that_has_gone_with_its_pack():
    with Yard() as yard:
        hotbar = Hotbar(yard.view)
        yard.do("pack add steel_reflector", "pack add square_pwr")
        hotbar.put(yard.view.catalogue.parse("steel_reflector"))
        yard.do("pack remove square_pwr")
        assert hotbar.held.text == "steel_reflector"
        yard.do("pack remove steel_reflector")
        assert hotbar.held.text == "graphite"
