"""What lies over the world in play: crosshair, status and titles."""

from imgui_bundle import imgui

from render.panels.frame import Corner, Frame
from render.panels.theme import AMBER, DIM, GREEN, RED, TEXT, Pair, font, packed
from render.panels.widgets import card, paragraph
from render.play.dosimeter import read_dosimeter
from render.play.figures import clock_time
from render.play.game import Game
from render.play.integrity import Concern
from render.play.pace import spell_speed
from render.play.titles import GRAVE_LEVEL, Title
from render.play.tooltip import fuel_rows

CONCERN_COLOURS = {Concern.NONE: TEXT, Concern.GOOD: GREEN, Concern.WATCH: AMBER, Concern.BAD: RED}
_CARD_WIDTH = 290.0


def draw_crosshair(area: Pair) -> None:
    x, y, canvas = area[0] // 2, area[1] // 2, imgui.get_background_draw_list()
    for reach, half, colour in ((9, 2, (0.0, 0.0, 0.0, 0.5)), (8, 1, TEXT)):
        canvas.add_rect_filled((x - reach, y - half), (x + reach, y + half), packed(colour))
        canvas.add_rect_filled((x - half, y - reach), (x + half, y + reach), packed(colour))


def draw_status(game: Game, frame: Frame) -> None:
    """Say who is acting and how time runs."""
    actor, pace = game.actor, game.pace
    speed = spell_speed(pace.speed) * (pace.speed != 1)
    with frame.card("status", Corner.TOP_LEFT):
        with font("bold"):
            imgui.text(actor.title if game.show is None else f"With {actor.name}" if actor.name else "Watching")
        player = actor.find(actor.title)
        for text, colour in (
            (player.team if player else "", DIM),
            ("flying" if actor.body.flying and not game.show else "", DIM),
            (clock_time(game.box.tick), TEXT),
            (f"paused at tick {game.box.tick}" if pace.paused else speed, AMBER),
            (game.overload.notice, AMBER),
        ):
            if text:
                imgui.same_line(0, 10)
                imgui.text_colored(colour, text)
        if not game.show_panel and game.desk and (reason := game.desk.first_out):
            imgui.text_colored(RED, f"{game.desk.station.name} has tripped: {reason}")
        # On the panel, a line that comes and goes would move the buttons under the pointer.
        if (desk := game.desk) and (alarms := desk.alarms()):
            imgui.text_colored(AMBER, f"{desk.station.name}: {', '.join(alarms)}")
        if player and (dose := read_dosimeter(game.box.view.exposure(player.name))):
            imgui.text_colored(CONCERN_COLOURS[dose[1]], dose[0])
        if fuel := game.hands.carried():
            rows = dict(fuel_rows(fuel))
            figures = ", ".join(rows[name] for name in ("burnup", "decay heat", "fuel"))
            imgui.text_colored(AMBER, f"Carrying assembly {fuel.id}: {figures}")


def draw_title(title: Title, area: Pair) -> None:
    size, colour = (34, RED) if title.level >= GRAVE_LEVEL else (20, AMBER)
    imgui.push_style_var(imgui.StyleVar_.alpha, title.opacity)
    with card("title", (area[0] / 2, 0.17 * area[1]), (0.5, 0)):
        with font("bold", size):
            imgui.text_colored(colour, title.heading)
            width = imgui.get_item_rect_size().x
        paragraph(title.text, TEXT, max(width, 1.5 * _CARD_WIDTH))
    imgui.pop_style_var()
