"""The inventory and the properties sheet, in the real window."""

import pytest

from render.play.properties import properties_of
from render.play.seat import Mode

pytestmark = pytest.mark.graphics


def test_the_inventory_is_searched_by_typing_and_browsed_by_group(fly):
    pilot = fly()
    pilot.press("e")
    pilot.write("##%s engine")
    pilot.press("Return")
    pilot.frames(2)
    assert (pilot.game.mode, pilot.game.pace.speed, pilot.sees("No block has")) == (Mode.INVENTORY, 1, True)
    pilot.press("ctrl+a")
    pilot.write("containment")
    pilot.click("containment_wall")
    assert (pilot.game.hotbar.held.text, pilot.sees("Prestressed concrete")) == ("containment_wall", True)
    pilot.press("e", "e")
    pilot.click("Terrain")
    pilot.press("Down", "Return")
    assert (pilot.game.hotbar.held.text, pilot.game.in_world) == ("stone", True)


def test_every_kind_of_block_has_a_sheet_whose_widgets_give_commands(fly):
    pilot = fly()
    game, catalogue = pilot.game, pilot.box.view.catalogue
    for name, block_type in catalogue.types.items():
        if block_type.properties:
            pilot.box.do(f"setblock 2 64 0 {name}")
            game.inspector.open_properties((2, 64, 0))
            pilot.frames(3)
            for key in properties_of(catalogue.parse(name))[:5]:
                assert pilot.sees(key.replace("_", " ").capitalize()), (name, key)

    pilot.box.do("setblock 2 64 0 pump")
    game.inspector.open_properties((2, 64, 0))
    pilot.frames(3)
    for label in ("running", "speed slider", "up", "head"):
        pilot.click(label)
    pilot.write("9999")
    pilot.press("Return")
    assert pilot.sees("Head must be from 0.5 to 2000 m, not 9999.")
    pilot.click("head")
    pilot.write("30 m")
    pilot.press("Escape")
    assert pilot.box.view.block((2, 64, 0)).text == "pump[facing=up,head=30,running=false,speed=0.5]"
