"""The tooltip on the block under the crosshair, and the hotbar."""

from collections.abc import Iterator

from imgui_bundle import imgui

from blocks.catalogue import Block
from components.declare import Position
from render.panels.frame import Corner, Frame
from render.panels.theme import AMBER, BLUE, DIM, MARGIN, RED, SMALL_SIZE, TEXT, WELL, font, packed
from render.panels.widgets import card, paragraph
from render.play.game import Game
from render.play.tooltip import chosen_for, describe, sentence, title_of
from scrambox.text import shortened
from systems.building.stowage import holds_fuel

_SLOT = 46.0
_CARD_WIDTH = 290.0
_CAPTION_CHARACTERS = 90
_WIRED = ("regulator", "sensor", "computer", "panel")


def draw_tooltip(game: Game, frame: Frame, target: Position) -> None:
    appraisal = game.inspector.appraiser.appraisal
    tooltip = describe(game.box.view, target, game.show_detail, appraisal.findings if appraisal else ())
    with frame.card("tooltip", Corner.TOP_RIGHT):
        corner = imgui.get_cursor_screen_pos()
        frame.icons.draw(tooltip.block, (corner.x, corner.y), 36)
        imgui.dummy((38, 36))
        imgui.same_line()
        imgui.begin_group()
        with font("bold"):
            imgui.text(title_of(tooltip.block))
        with font(size=SMALL_SIZE):
            imgui.text_colored(DIM, tooltip.place)
        imgui.end_group()
        column = max((imgui.calc_text_size(name).x for name, _ in tooltip.rows), default=0) + 2 * MARGIN
        for name, value in tooltip.rows:
            imgui.text_colored(DIM, name)
            imgui.same_line(column)
            imgui.text(value)
        # The build's own card has the same findings, and needs the room.
        listed = appraisal.findings if appraisal and not game.show_detail else []
        for finding in (each for each in tooltip.findings if each not in listed):
            text = f"{sentence(finding.rule)} {sentence(finding.remedy)}"
            paragraph(text, RED if finding.blocking else AMBER, _CARD_WIDTH)
        if not tooltip.is_loaded:
            imgui.text_colored(AMBER, "This chunk is not loaded.")
        if game.show_detail:
            paragraph(tooltip.block.type.purpose, DIM, _CARD_WIDTH)
        for hint in () if game.inspector.wiring.held else _hints(game, target, tooltip.block):
            imgui.text_colored(BLUE, hint)


def _hints(game: Game, target: Position, block: Block) -> Iterator[str]:
    keys = game.keys
    if use := game.hands.use_of(target):
        yield f"Right click to {use[0]}"
        if not game.hotbar.bare:
            yield "Shift + right click to build on it"
    elif holds_fuel(block) and not game.hotbar.bare:
        yield f"{keys['free_hands']} frees your hands to take the fuel"
    if game.inspector.has_sheet(target):
        yield f"{keys['properties']} for its properties" + f", {keys['wire']} for wires" * (block.type.part in _WIRED)


def _draw_caption(game: Game, frame: Frame) -> None:
    """Say what is in the hand."""
    if game.inspector.wiring.held:
        heading, detail = "Wiring", f"{game.inspector.wiring.advice(frame.target)}. Esc to stop"
    elif not game.hotbar.bare:
        heading, detail = title_of(block := game.hands.held()), chosen_for(block)
    elif fuel := game.hands.carried():
        heading, detail = f"Assembly {fuel.id}", chosen_for(game.box.view.catalogue.parse(fuel.block))
    else:
        heading, detail = "Free hands", ""
    imgui.text(heading)
    imgui.same_line(0, 10)
    imgui.text_colored(DIM, shortened(detail, _CAPTION_CHARACTERS))


def draw_hotbar(game: Game, frame: Frame) -> None:
    hotbar, area = game.hotbar, frame.area
    with card("hotbar", (area[0] / 2, area[1] - MARGIN), (0.5, 1), clickable=True), font(size=SMALL_SIZE):
        _draw_caption(game, frame)
        canvas = imgui.get_window_draw_list()
        for slot, block in enumerate(hotbar.slots):
            if slot:
                imgui.same_line(0, 3)
            x, y = imgui.get_cursor_screen_pos()
            if imgui.invisible_button(f"slot {slot}", (_SLOT, _SLOT)):
                hotbar.select(slot)
            canvas.add_rect_filled((x, y), (x + _SLOT, y + _SLOT), packed(WELL), 3)
            if slot == hotbar.selected and not (hotbar.bare or game.inspector.wiring.held):
                canvas.add_rect((x, y), (x + _SLOT, y + _SLOT), packed(TEXT), rounding=3, thickness=2)
            frame.icons.draw(block, (x + 6, y + 5), _SLOT - 10)
            canvas.add_text((x + 3, y + 1), packed(DIM), str(slot + 1))
