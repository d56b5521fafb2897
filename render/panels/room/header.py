"""The top of the control room: the station, the orders that concern all of it, and the tabs."""

from imgui_bundle import imgui

from render.control_room.room import PAGES
from render.control_room.wording import TRIPS
from render.panels.reactor import station_state
from render.panels.theme import AMBER, BLUE, CLEAR, DIM, RAISED, RED, SMALL_SIZE, TEXT, VIOLET, font, packed
from render.panels.widgets import choice, explain, paragraph, pick
from render.play.desk import Desk
from render.play.game import Game

_STATES = {
    "cold": "Skip to a plant that is cold, with its rods in.",
    "standby": "Skip the hours of warming up: the plant is hot and under pressure, with its rods in.",
    "power": "Skip the whole start-up: the plant is steady at its rated power.",
}
_PERMITS = {
    "nothing": "Permit nothing: no trip is held off",
    "power": "Permit power: pass the start-up limit on power",
    "cooldown": "Permit cooldown: ignore low pressure, flow and level",
}
_PERMIT_TIP = "Some trips would stop every start-up or cool-down. A permit holds them off while that is safe."
_LEVELS = {0.0: "Off", **{percent / 100: f"Hold {percent} %" for percent in (1, 5, 10, 25, 50, 75, 90, 100)}}
_REGULATOR_TIP = (
    "The regulator moves the rods to hold a share of rated power, until you move them or the reactor trips. "
    "Link a regulator block to flux sensors and to rods. At the training difficulty, the controller has one."
)
_RIGHT_WIDTH = 176.0
_NOTICE_WIDTH = 380.0


def draw_header(game: Game, desk: Desk) -> None:
    _draw_station(game, desk)
    imgui.same_line(imgui.get_window_width() - _RIGHT_WIDTH)
    imgui.push_style_color(imgui.Col_.text, VIOLET if game.room.show_truth else TEXT)
    game.room.show_truth = imgui.checkbox("Show truth", game.room.show_truth)[1]
    imgui.pop_style_color()
    explain("Show what the simulation knows and no instrument could, in violet.")
    imgui.same_line(0, 12)
    if imgui.button("Close", (-1, 0)):
        game.close_sheet()
    with font(size=SMALL_SIZE):
        _draw_orders(game, desk)


def draw_tabs(game: Game) -> None:
    (left, top), spare = imgui.get_cursor_screen_pos(), imgui.get_content_region_avail().x
    canvas, bottom = imgui.get_window_draw_list(), top + imgui.get_frame_height() + 2
    canvas.add_rect_filled((left, bottom - 1), (left + spare, bottom), packed(RAISED))
    spare -= sum(imgui.calc_text_size(page).x for page in PAGES)
    imgui.push_style_color(imgui.Col_.button, CLEAR)
    for index, page in enumerate(PAGES):
        if index:
            imgui.same_line(0, 0)
        imgui.push_style_color(imgui.Col_.text, TEXT if page == game.room.page else DIM)
        if imgui.button(page, (imgui.calc_text_size(page).x + spare // len(PAGES), 0)):
            game.room.open(page)
        imgui.pop_style_color()
        if page == game.room.page:
            ends = (imgui.get_item_rect_min().x, bottom - 3), (imgui.get_item_rect_max().x, bottom)
            canvas.add_rect_filled(*ends, packed(BLUE))
    imgui.pop_style_color()
    imgui.set_cursor_pos_y(imgui.get_cursor_pos_y() + 3)


def draw_no_station(game: Game) -> None:
    width, height = imgui.get_content_region_avail()
    imgui.set_cursor_pos(((width - _NOTICE_WIDTH) / 2, 0.35 * height))
    imgui.begin_group()
    with font("bold", 22):
        imgui.text("The control room is dark")
    paragraph(
        "It comes to life when there is a station: a core with a reactor controller, assembled.", DIM, _NOTICE_WIDTH
    )
    if choice("Choose a lesson", True):
        game.open_menu("Lessons")
    imgui.same_line()
    if imgui.button("Close"):
        game.close_sheet()
    imgui.end_group()


def _draw_station(game: Game, desk: Desk) -> None:
    with font("bold"):
        if name := pick("station", desk.station.name, {name: name for name in game.desks}, 150):
            game.choose_station(name)
        imgui.same_line(0, 12)
        text, colour = station_state(desk)
        (x, y), middle = imgui.get_cursor_screen_pos(), imgui.get_frame_height() / 2
        imgui.get_window_draw_list().add_circle_filled((x + 6, y + middle), 6, packed(colour))
        imgui.set_cursor_pos_x(imgui.get_cursor_pos_x() + 18)
        imgui.text_colored(colour, text)
    imgui.same_line(0, 12)
    reason, room = desk.first_out, imgui.get_content_region_avail().x - _RIGHT_WIDTH
    imgui.begin_child("cause", (max(room, 1), imgui.get_frame_height()))
    imgui.align_text_to_frame_padding()
    notes = [*([TRIPS.get(reason, reason)] if reason else []), *game.room.recent(desk.alarms)]
    imgui.text_colored(RED if reason else AMBER, ",  ".join(notes))
    imgui.end_child()


def _draw_orders(game: Game, desk: Desk) -> None:
    name = desk.station.name
    for state, meaning in _STATES.items():
        if imgui.button(f"Commission {state}"):
            game.actor.do("commission", name, state)
        explain(meaning)
        imgui.same_line(0, 4)
    width = min(imgui.get_content_region_avail().x / 2 - 4, 160)
    imgui.same_line(imgui.get_window_width() - 2 * width - 16)
    if permit := pick(
        "permit", f"Permit: {game.room.recent(game.box.view.permit, name)}", _PERMITS, width, _PERMIT_TIP
    ):
        game.actor.do("permit", name, permit)
    imgui.same_line(0, 4)
    held = f"{100 * float(level):.3g} %" if (level := desk.read("regulator")) else "off"
    if (wanted := pick("regulator", f"Regulator: {held}", _LEVELS, width, _REGULATOR_TIP)) is not None:
        game.actor.do("regulate", name, wanted)
