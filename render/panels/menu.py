"""The menu: saving, quitting, the players, and the keys."""

import itertools

from imgui_bundle import imgui

from components.players import ADMIN
from render.panels.theme import BLUE, DIM, SMALL_SIZE, TEXT, Pair, card, choice, font, paragraph
from render.play.game import Game
from render.play.seat import Mode

_WIDTH = 250.0


def draw_menu(game: Game, area: Pair) -> None:
    with card("menu", (area[0] / 2, 0.42 * area[1]), (0.5, 0.5), clickable=True):
        imgui.begin_group()
        with font("bold", 20):
            imgui.text("Scrambox")
        if imgui.button("Back to the world", (_WIDTH, 30)):
            game.mode = Mode.LOOK
        if imgui.button("Save", (_WIDTH, 30)):
            game.console.save()
        if imgui.button("Save and quit", (_WIDTH, 30)):
            game.ask_to_quit()
        _draw_players(game)
        imgui.end_group()
        imgui.same_line(0, 24)
        imgui.begin_group()
        for keys, meaning in ((game.keys.spell(each.name), each.label) for each in game.keys.groups["Window"]):
            imgui.text_colored(BLUE, keys)
            imgui.same_line(112)
            paragraph(meaning, width=_WIDTH + 30)
        imgui.end_group()


def _draw_players(game: Game) -> None:
    actor, players = game.actor, game.box.view.players()
    imgui.spacing()
    with font(size=SMALL_SIZE):
        imgui.text_colored(DIM, "ACT AS")
    imgui.begin_child("players", (_WIDTH, 160))
    rows = [(each.name, each.team + ", offline" * (not each.online)) for each in players]
    for index, (name, remark) in enumerate([*rows, (ADMIN, "all rights, no chunks")]):
        # The name is drawn apart from its button, since a label treats ## as markup.
        if choice(f"##{index}", name == actor.title, -1):
            actor.become(name)
        imgui.same_line(8)
        imgui.text(name)
        imgui.same_line()
        imgui.text_colored(TEXT if name == actor.title else DIM, f"({remark})")
    imgui.end_child()
    own = actor.find(actor.title)
    for stem, team in (("stranger", None), ("mate", own.team if own else None)):
        imgui.begin_disabled(stem == "mate" and own is None)
        if imgui.button(f"Add a {stem}", (_WIDTH / 2 - 3, 0)):
            actor.become(next(name for count in itertools.count(1) if not actor.find(name := f"{stem}{count}")), team)
        imgui.end_disabled()
        imgui.same_line()
