"""The top of the control room: the station, the orders that concern all of it, and the tabs."""

from imgui_bundle import imgui

from render.control_room.room import PAGES
from render.panels.reactor import station_state
from render.panels.theme import choice, font
from render.play.desk import Desk
from render.play.game import Game

_STATES = {
    "cold": "Skip to a plant that is cold, with its rods in",
    "standby": "Skip the hours of warming up: hot, with the rods in",
    "power": "Skip the whole start-up: steady at full power",
}


def draw_header(game: Game, desk: Desk) -> None:
    with font("bold", 20):
        imgui.set_next_item_width(200)
        if imgui.begin_combo("##station", desk.station.name):
            for name in game.desks:
                if imgui.selectable(name, name == desk.station.name)[0]:
                    game.choose_station(name)
            imgui.end_combo()
        imgui.same_line(0, 12)
        text, colour = station_state(desk)
        imgui.text_colored(colour, text)
    imgui.same_line(imgui.get_window_width() - 120)
    game.room.show_truth = imgui.checkbox("Show truth", game.room.show_truth)[1]
    for state, meaning in _STATES.items():
        if imgui.button(f"Commission {state}"):
            game.actor.do("commission", desk.station.name, state)
        imgui.set_item_tooltip(meaning)
        imgui.same_line()
    imgui.new_line()


def draw_tabs(game: Game) -> None:
    width = (imgui.get_content_region_avail().x + 2) / len(PAGES) - 2
    for index, page in enumerate(PAGES):
        if index:
            imgui.same_line(0, 2)
        if choice(page, page == game.room.page, width):
            game.room.open(page)
