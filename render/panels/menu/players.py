"""The page on which the window changes whom it acts as."""

import itertools

from imgui_bundle import imgui

from components.players import ADMIN
from render.panels.menu.forms import FIELD_WIDTH, heading, remark
from render.panels.theme import DIM, TEXT
from render.panels.widgets import choice
from render.play.game import Game


def draw_players(game: Game) -> None:
    if game.show:
        remark("Stand with a player, or as the admin fly freely.", 0)
    else:
        _draw_newcomers(game)
    _draw_list(game)


def _draw_newcomers(game: Game) -> None:
    actor = game.actor
    remark("Act as someone else, to see what the rules let them do to your station.", 0)
    own = actor.find(actor.title)
    for stem, team in (("stranger", None), ("mate", own.team if own else None)):
        imgui.begin_disabled(stem == "mate" and own is None)
        if imgui.button(f"Add a {stem}", (FIELD_WIDTH / 2 - 3, 0)):
            actor.become(next(name for count in itertools.count(1) if not actor.find(name := f"{stem}{count}")), team)
        imgui.end_disabled()
        imgui.same_line()
    imgui.new_line()


def _draw_list(game: Game) -> None:
    actor = game.actor
    heading("Stand with" if game.show else "Act as")
    rows = [(each.name, each.team + ", offline" * (not each.online)) for each in game.box.view.players()]
    for index, (name, about) in enumerate([*rows, (ADMIN, "all rights, no chunks")]):
        # The name is drawn apart from its button, since a label treats ## as markup.
        if choice(f"##player {index}", name == actor.title, FIELD_WIDTH):
            actor.become(name)
        imgui.same_line(8)
        imgui.text(name)
        imgui.same_line()
        imgui.text_colored(TEXT if name == actor.title else DIM, f"({about})")
