"""The cards of the wand and of a ghost, and the outlines that go with them."""

from collections import Counter
from collections.abc import Iterable

import numpy as np
from imgui_bundle import imgui

from render.panels.frame import Corner, Frame
from render.panels.sketch import Sketch
from render.panels.theme import AMBER, BLUE, DIM, GREEN, RED, SMALL_SIZE, TEXT, font
from render.panels.widgets import clipped, paragraph, text_at_right
from render.play.game import Game
from render.play.seat import Mode
from render.workshop.ghost import Ghost
from render.workshop.materials import by_kind, title_of
from render.workshop.placement import Placement
from render.workshop.wand import size_of
from world.space import Box
from world.words import counted

_WIDTH = 310.0
_KEY_COLUMN = 128.0
_ICON = 18.0
_COUNT_WIDTH = 60.0
_MOST_MATERIALS = 4
_MOST_WIRES = 50
_IN_AN_EDIT = ("new", "replaced", "removed", "No block would differ")
_IN_A_GUIDE = ("missing", "wrong", "in the way", "Every block is in place")


def draw_outlines(game: Game, sketch: Sketch) -> None:
    """They show through the ground, where a ghost's faces do not."""
    workshop = game.workshop
    if ghost := workshop.ghost:
        sketch.box(ghost.plan.box, RED if ghost.obstacle else BLUE, 1.5)
    if (box := workshop.selection) and (workshop.wand.shown or (game.mode is Mode.CONSOLE and game.console.line.text)):
        sketch.box(box, GREEN)
        x, y, z = np.add(box.low, np.divide(box.shape, 2))
        in_sight = [point for point in ((x, box.high[1] + 1, z), (x, y, z)) if sketch.point(point)]
        if in_sight:
            sketch.label(in_sight[0], size_of(box), GREEN)
    if workshop.placement and (wires := workshop.placement.ready_wires[:_MOST_WIRES]):
        sketch.lines(np.add(wires, 0.5), BLUE)
    if workshop.wand.held:
        for corner, colour in zip((*workshop.wand.corners, workshop.wand.target()), (AMBER, BLUE, TEXT), strict=True):
            if corner:
                sketch.box(Box(corner, corner), colour, 1.5)


def draw_counts(ghost: Ghost, words: tuple[str, str, str, str] = _IN_AN_EDIT) -> None:
    """Count the blue, red and amber blocks on one line. The last words are for when there are none."""
    if ghost.difference is None:
        imgui.text_colored(BLUE, f"Up to {counted(ghost.plan.box.cell_count, 'block')}, too many to show")
    elif not any(ghost.difference.counts):
        imgui.text_colored(GREEN, words[-1])
    else:
        counts = zip(ghost.difference.counts, words, (BLUE, RED, AMBER), strict=False)
        for index, (count, word, colour) in enumerate(each for each in counts if each[0]):
            if index:
                imgui.same_line(0, 12)
            imgui.text_colored(colour, f"{count:,} {word}")


def draw_materials(game: Game, frame: Frame, materials: Counter[str], most: int, hint: str = "") -> None:
    listed = by_kind(game.box.view.catalogue, tuple(materials.items()))
    for name, block, count in listed[:most]:
        x, y = imgui.get_cursor_screen_pos()
        imgui.dummy((_ICON, _ICON))
        if imgui.is_item_visible():
            frame.icons.draw(block, (x, y), _ICON)
            imgui.same_line()
            imgui.text(clipped(name, _COUNT_WIDTH))
            text_at_right(f"{count:,}  ", DIM)
    if len(listed) > most:
        imgui.text_colored(DIM, f"and {counted(len(listed) - most, 'other kind')}{hint}")


def draw_card(game: Game, frame: Frame) -> None:
    workshop = game.workshop
    if workshop.placement or workshop.wand.held:
        with frame.card("workshop", Corner.BOTTOM_LEFT, _WIDTH), font(size=SMALL_SIZE):
            if workshop.wand.held:
                _draw_wand(game)
            elif workshop.placement:
                (_draw_guide if workshop.placement.pinned else _draw_placing)(game, frame, workshop.placement)


def _draw_wand(game: Game) -> None:
    wand, box = game.workshop.wand, game.workshop.selection
    _heading("Wand", f"{size_of(box)} = {counted(box.cell_count, 'block')}" if box else "Click two corners")
    for button, corner, colour in zip(("Left", "Right"), wand.corners, (AMBER, BLUE), strict=True):
        imgui.text_colored(colour, f"{button} click")
        imgui.same_line(_KEY_COLUMN)
        imgui.text(" ".join(map(str, corner)) if corner else "Set a corner")
    spell = game.keys.spell
    next_steps = (("//set stone", "Fill it; help lists more"), (spell("blueprints"), "Save it as a blueprint"))
    _draw_keys([*next_steps * bool(box), (spell("wand"), "Put the wand away")])


def _draw_placing(game: Game, frame: Frame, placement: Placement) -> None:
    spell, ghost = game.keys.spell, placement.ghost
    _heading(placement.entry.name, size_of(ghost.plan.box))
    draw_counts(ghost)
    if ghost.obstacle:
        paragraph(ghost.obstacle, RED)
    arrows = [spell(f"ghost_{way}") for way in ("forward", "back", "left", "right")]
    _draw_keys(
        (
            (f"Right click, {spell('ghost_build')}", "Build and assemble" if placement.has_controller else "Build"),
            *[(spell("ghost_paste"), "Only build")] * placement.has_controller,
            (spell("ghost_rotate"), "Turn"),
            ("Wheel", "Raise or lower"),
            ("Arrows" if arrows == ["Up", "Down", "Left", "Right"] else " ".join(arrows), "Nudge"),
            (f"Left click, {spell('ghost_pin')}", "Pin as a guide"),
            ("Esc", "Drop"),
        )
    )


def _draw_guide(game: Game, frame: Frame, placement: Placement) -> None:
    spell, ghost = game.keys.spell, placement.ghost
    _heading(placement.entry.name, placement.extent.capitalize())
    draw_counts(ghost, _IN_A_GUIDE)
    if ghost.obstacle:
        paragraph(ghost.obstacle, RED)
    if ghost.difference:
        draw_materials(game, frame, ghost.difference.materials, _MOST_MATERIALS, f"; {spell('blueprints')} lists them")
    if wires := placement.unlaid_wires:
        imgui.text_colored(BLUE, f"{counted(len(wires), 'wire')} to lay, with {spell('wire')} at each end")
    if aimed := placement.aimed_block():
        facing = f", facing {aimed.values['facing']}" if "facing" in aimed.values else ""
        imgui.text(clipped(f"Wanted: {title_of(aimed)}{facing}"))
    else:
        imgui.text_colored(DIM, "Aim at a ghost block to see what it is")
    _draw_keys(
        (
            ("Middle click", "Pick the wanted block"),
            (f"{spell('ghost_higher')}, {spell('ghost_lower').removeprefix('Page ')}", "Layer by layer"),
            (spell("ghost_build"), "Build it all"),
            (spell("ghost_pin"), "Unpin, to move or drop it"),
        )
    )


def _heading(title: str, detail: str) -> None:
    spare = imgui.calc_text_size(detail).x + 12
    with font("bold"):
        imgui.text(clipped(title, spare))
    text_at_right(detail, DIM)


def _draw_keys(keys: Iterable[tuple[str, str]]) -> None:
    imgui.separator()
    for key, meaning in keys:
        imgui.text(key)
        imgui.same_line(max(_KEY_COLUMN, imgui.get_item_rect_size().x + 20))
        imgui.text_colored(DIM, meaning)
