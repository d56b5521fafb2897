"""The card that shows while the cutaway or the x-ray is on."""

from imgui_bundle import imgui

from render.panels.frame import Corner, Frame
from render.panels.theme import DIM, SMALL_SIZE, font
from render.panels.widgets import choice, text_at_right
from render.play.game import Game
from render.play.seat import Mode
from render.play.slicing import SIDES, Slice

_WIDTH = 280.0


def draw_cutaway(game: Game, frame: Frame) -> None:
    scenery = game.scenery
    with frame.card("cutaway", Corner.BOTTOM_RIGHT, _WIDTH, clickable=True):
        if scenery.xray:
            _heading("X-ray", game.keys.spell("xray"))
        if scenery.cutaway and scenery.slice:
            _heading("Cutaway", game.keys.spell("cutaway"))
            scenery.slice = _draw_slice(scenery.slice)
            hint = "{shallower} and {deeper}" + ", or {pointer} and drag" * (game.mode is Mode.LOOK)
            with font(size=SMALL_SIZE - 1):
                imgui.text(f"{scenery.slice.depth} of {scenery.slice.deepest + 1} layers off")
                text_at_right(hint.format_map(game.keys), DIM)


def _heading(title: str, key: str) -> None:
    with font("bold"):
        imgui.text(title)
    with font(size=SMALL_SIZE - 1):
        text_at_right(f"{key} to end", DIM)


def _draw_slice(chosen: Slice) -> Slice:
    width = imgui.get_content_region_avail().x
    imgui.push_style_var(imgui.StyleVar_.frame_padding, imgui.ImVec2(0, 4))
    with font(size=SMALL_SIZE - 1):
        for index, side in enumerate(SIDES):
            if index:
                imgui.same_line(0, 3)
            if choice(side.title(), side == chosen.side, (width + 3) / len(SIDES) - 3):
                chosen = chosen.from_side(side)
    imgui.pop_style_var()
    imgui.set_next_item_width(width)
    _, depth = imgui.slider_int("##depth", chosen.depth, 0, chosen.deepest, "", imgui.SliderFlags_.no_input)
    return chosen.at(depth)
