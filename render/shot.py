"""The window's picture of a world, drawn without a display."""

import math
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path

from components.declare import Position
from components.errors import BadInput, unknown
from render.context import DEFAULT_SIZE, Size, open_window, save_picture
from render.overlays.catalogue import find_overlay
from render.play.controls import Controls
from render.play.game import Game
from render.play.overview import overview
from render.play.slicing import SIDES
from render.scene.camera import Point
from render.screen import Screen
from scrambox.recording import open_at
from systems.view import View
from world.space import WORLD_HEIGHT, Box

SIDE_LIMITS = (320, 8192)
_CLOSE_UP_RAD = math.radians(55)
_SETTLING_FRAMES = 3
"""Panels find their size from what they held in the frame before."""


def shot(
    world: Path,
    out: Path,
    size: Size = DEFAULT_SIZE,
    player: str | None = None,
    overlay: str | None = None,
    cutaway: bool | None = None,
    layers: int = 0,
    side: str | None = None,
    xray: bool = False,
    tick: int | None = None,
) -> None:
    """Write a PNG through a player's eyes, or else of the first station from above. The world is only read.

    From above, containments are cut open unless the overlay is of their stress, or it is an x-ray. `cutaway`
    overrules that. Some `layers` can be sliced off a `side`, which is by default the one that is seen.
    """
    chosen = None if overlay is None else find_overlay(overlay)
    if not all(SIDE_LIMITS[0] <= side <= SIDE_LIMITS[1] for side in size):
        raise BadInput(f"a picture's sides are {SIDE_LIMITS[0]} to {SIDE_LIMITS[1]} pixels, not {size[0]}x{size[1]}")
    if side is not None and side not in SIDES:
        raise unknown("side", side, SIDES)
    if layers < 0:
        raise BadInput(f"a slice takes off 0 layers or more, not {layers}")
    if layers and cutaway is False:
        raise BadInput("a picture cannot be both whole and sliced")
    if cutaway is None:
        cutaway = bool(layers) or not (player is not None or xray or (chosen and chosen.name == "stress"))
    with open_at(world, tick) as box:
        game = Game(box)
        Controls(game)  # Hints name the keys.
        game.lens.overlay, game.scenery.cutaway, game.scenery.xray = chosen, cutaway, xray
        _take_place(game, player, side)
        if cutaway:
            _slice(game, layers, side)
        game.show_panel, game.scenery.show_card = bool(game.desks), False
        _draw(game, size, out)


def shots_over_time(world: Path, outs: Mapping[Path, int], size: Size, station: str | None, harm: Box | None) -> None:
    """Write a PNG for each of some ticks, with no panels, all from the camera that suits the first.

    It looks at a station from the side of the harm, or at the harm alone. With no harm, the station is cut open.
    """
    place = cut = None
    for out, tick in outs.items():
        with open_at(world, tick) as box:
            game = Game(box)
            eye, centre = place = place or _vantage(box.view, station, harm)
            game.actor.stand_at(eye)
            game.actor.camera.look_at(centre)
            game.show_hud, game.scenery.cutaway = False, harm is None
            if harm:
                game.actor.camera.field_of_view_rad = _CLOSE_UP_RAD
            else:
                game.scenery.slice = cut = cut or game.scenery.chosen_slice()
            _draw(game, size, out)


def _vantage(view: View, name: str | None, harm: Box | None) -> tuple[Position, Point]:
    station = next((each for each in view.stations() if each.name == name), None)
    if harm is None:
        if station is None:
            raise unknown("station", name or "", (each.name for each in view.stations()))
        return overview(view, station, cutaway=True)
    x, y, z = ((low + high + 1) / 2 for low, high in zip(harm.low, harm.high, strict=True))
    if station is None:
        reach = round(6 + 0.6 * math.dist(harm.low, harm.high))
        return (round(x) + reach, min(round(y) + reach, WORLD_HEIGHT - 1), round(z) + reach), (x, y, z)
    _, centre = overview(view, station, cutaway=False)
    return overview(view, station, (round(x - centre[0]), 0, round(z - centre[2])), cutaway=False)


def _draw(game: Game, size: Size, out: Path) -> None:
    scale = min(have / usual for have, usual in zip(size, DEFAULT_SIZE, strict=True))
    with closing(open_window(size, headless=True)), closing(Screen(game)) as screen:
        for _ in range(_SETTLING_FRAMES):
            screen.draw(size, scale, 0.0)
        save_picture(size, out)


def _slice(game: Game, layers: int, side: str | None) -> None:
    chosen = game.scenery.chosen_slice()
    chosen = chosen.from_side(side or chosen.side)
    if layers > chosen.deepest:
        raise BadInput(f"a slice takes at most {chosen.deepest} layers off the {chosen.side} of this, not {layers}")
    game.scenery.slice = chosen.at(layers)


def _take_place(game: Game, name: str | None, side: str | None) -> None:
    actor, view = game.actor, game.box.view
    if name is not None:
        if (player := actor.find(name)) is None:
            raise unknown("player", name, (each.name for each in view.players()))
        actor.embody(player)
    elif stations := view.stations():
        game.open_panel(stations[0].name)
        eye, centre = overview(
            view, stations[0], SIDES[side] if side else None, cutaway=game.scenery.cutaway or game.scenery.xray
        )
        actor.stand_at(eye)
        actor.camera.look_at(centre)
    elif players := view.players():
        actor.embody(players[0])
