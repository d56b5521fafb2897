"""The page that lists the keys, and changes them."""

from imgui_bundle import imgui

from render.panels.menu.forms import heading, remark
from render.panels.theme import SMALL_SIZE, font
from render.panels.widgets import choice, paragraph
from render.play.game import Game

_KEY_WIDTH = 92.0
_FIRST_GROUPS = ("Moving", "Building")
_MOUSE = (
    "Left click breaks. Right click uses a block or places one, and with Shift only places. Middle click picks, and "
    "the wheel goes along the hotbar. To change a key, click it and press another."
)


def draw_keys(game: Game) -> None:
    remark(_MOUSE, 0)
    if imgui.button("Put all keys back"):
        game.keys.reset()
    imgui.begin_child("groups")
    for group in dict.fromkeys((*_FIRST_GROUPS, *game.keys.groups)):
        heading(group)
        if imgui.begin_table(group, 2):
            for action in game.keys.groups[group]:
                imgui.table_next_column()
                with font(size=SMALL_SIZE):
                    waiting = game.rebinding == action.name
                    if choice(
                        f"{'Press a key' if waiting else game.keys[action.name]}###{action.name}", waiting, _KEY_WIDTH
                    ):
                        game.rebinding = None if waiting else action.name
                    imgui.same_line()
                    paragraph(action.label)
            imgui.end_table()
    imgui.end_child()
