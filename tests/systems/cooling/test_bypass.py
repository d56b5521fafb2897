import pytest

from blocks.materials import load_materials
from components.errors import BadInput
from components.fluid import FluidNode
from components.fuel import FuelSlice
from systems.physics.core_layout import FuelDesign
from systems.physics.lattice import block_geometry
from tests.systems.physics.lattice.test_media import edited


def test_the_water_between_boxes_takes_no_flow():
    block = block_geometry(load_materials(), FuelDesign("t2_boxed"))
    assert block.flow_area_m2 == pytest.approx(0.65 * block.coolant_m3)


def test_only_boxes_have_water_between_them():
    with pytest.raises(BadInput, match="only a boxed lattice"):
        edited(lambda tables: tables["lattices"]["t2_hex"].update(bypass_share=0.3))


def test_it_stays_liquid_while_the_boxes_boil_and_goes_when_they_dry(yard):
    yard.do("paste t2b_boiling 0 64 0 name=unit", "commission unit power")
    coolant = yard.rows(FuelSlice)["coolant"]
    nodes = yard.rows(FluidNode)[coolant["node"]]
    assert nodes["void"].max() > 0.6
    assert coolant["density_kg_m3"] == pytest.approx(0.65 * nodes["density_kg_m3"] + 0.35 * 755, rel=5e-3)
    yard.do("set unit/injection_pump on_injection nothing", "inject break unit/downcomer_a area=0.28")
    yard.do("set unit/feed_pump_a running false", "set unit/feed_pump_b running false")
    yard.run(40)
    assert yard.rows(FuelSlice)["coolant"]["density_kg_m3"].min() < 20
