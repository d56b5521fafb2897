"""The sheet on which a block's properties are read and changed."""

from imgui_bundle import imgui

from blocks.block_types import CORE_PARTS
from blocks.catalogue import Block
from blocks.values import Choice, Flag, Kind, Number, Whole, show
from render.panels.frame import HOTBAR_HEIGHT, Frame
from render.panels.theme import AMBER, BLUE, DIM, MARGIN, RED, SMALL_SIZE, TEXT, font
from render.panels.widgets import card, choice, paragraph, text_at_right
from render.play.figures import figure
from render.play.game import Game
from render.play.inventory import purpose_of
from render.play.properties import Properties
from render.play.quantities import written, written_range
from render.play.tooltip import sentence, title_of
from world.space import spell

_WIDTH = 660.0
_LABEL_WIDTH = 205.0
_FIELD_WIDTH = 195.0
_HEAD_AND_FOOT = 215.0
_MOST_BUTTONS = 6
_WHO = {
    "operate": "An operator may change these at any time",
    "chemistry": "A chemist may change these",
    "set_up": "An engineer may change these",
    "shut_down": "These change only while the core is shut down",
    "never": "Built in: changing one places the block anew",
}


def draw_properties(game: Game, sheet: Properties, frame: Frame) -> None:
    (width, height), block = frame.area, sheet.block
    size = min(_WIDTH, width - 2 * MARGIN), 0.0
    # It hangs from its top, so that a refusal moves no field from under the pointer.
    with card("properties", (width / 2, 4 * MARGIN), (0.5, 0), size, clickable=True):
        _draw_heading(game, sheet, block, frame)
        imgui.set_next_window_size_constraints((0, 0), (width, max(height - HOTBAR_HEIGHT - _HEAD_AND_FOOT, 60)))
        imgui.begin_child(f"rows of {block.name}", (0, 0), imgui.ChildFlags_.auto_resize_y)
        for change, heading in _WHO.items():
            keys = [key for key in sheet.keys if block.type.properties[key].change == change]
            if keys and sheet.position:
                _draw_section(heading)
            for key in keys:
                _draw_row(game, sheet, block, key)
        if not sheet.keys:
            paragraph("It has nothing to set.", DIM)
        _draw_wires(game, sheet)
        imgui.end_child()
        _draw_foot(game, sheet)
        _draw_effects(game, sheet)  # It comes and goes by itself, so no button lies beneath it.


def _draw_heading(game: Game, sheet: Properties, block: Block, frame: Frame) -> None:
    x, y = imgui.get_cursor_screen_pos()
    frame.icons.draw(sheet.standing, (x, y), 42)
    imgui.dummy((44, 42))
    imgui.same_line()
    imgui.begin_group()
    with font("bold", 20):
        imgui.text(title_of(block))
    where = f"at {spell(sheet.position)}" if sheet.position else "in your hand, for each one that you place"
    text_at_right(where, DIM if sheet.position else BLUE)
    with font(size=SMALL_SIZE):
        paragraph(block.type.purpose, DIM)
    imgui.end_group()


def _draw_section(heading: str) -> None:
    imgui.separator()
    with font(size=SMALL_SIZE - 1):
        imgui.text_colored(BLUE, heading)


def _draw_row(game: Game, sheet: Properties, block: Block, key: str) -> None:
    kind, declared = sheet.kind(key), block.type.properties[key]
    imgui.push_id(key)
    imgui.align_text_to_frame_padding()
    label = key.replace("_", " ").capitalize()
    imgui.text_colored(AMBER if key in sheet.pending else TEXT, label)
    imgui.same_line(_LABEL_WIDTH)
    if isinstance(kind, Flag):
        is_changed, is_on = imgui.checkbox(f"##{key}", bool(block.values.get(key)))
        if is_changed:
            sheet.change(key, show(is_on))
    elif isinstance(kind, Choice):
        _draw_choice(sheet, block, key, ("", *kind.options) if declared.default is None else kind.options)
    else:
        _draw_field(sheet, block, key, kind)
    with font(size=SMALL_SIZE - 1):
        imgui.set_cursor_pos_x(_LABEL_WIDTH)
        if key in sheet.refusals:
            paragraph(sentence(sheet.refusals[key]), RED)
        else:
            is_lattice = declared.choices == "lattices"
            paragraph(purpose_of(game.box.view.catalogue, block) if is_lattice else declared.summary, DIM)
    imgui.pop_id()


def _draw_choice(sheet: Properties, block: Block, key: str, options: tuple[str, ...]) -> None:
    """Draw buttons if they fit on the line, and otherwise a list that drops down."""
    now, names = block.values.get(key, ""), {option: option.replace("_", " ") or "not set" for option in options}
    needed = sum(imgui.calc_text_size(name).x + 2 * imgui.get_style().frame_padding.x + 3 for name in names.values())
    if len(options) <= _MOST_BUTTONS and needed <= imgui.get_content_region_avail().x:
        for index, (option, name) in enumerate(names.items()):
            if index:
                imgui.same_line(0, 3)
            if choice(name, option == now):
                sheet.change(key, option)
        return
    imgui.set_next_item_width(_FIELD_WIDTH)
    if imgui.begin_combo(f"##{key}", names[str(now)]):
        for option, name in names.items():
            if imgui.selectable(name, option == now)[0]:
                sheet.change(key, option)
        imgui.end_combo()


def _draw_field(sheet: Properties, block: Block, key: str, kind: Kind) -> None:
    """A value is taken when the field is left or the slider let go, so that each is one command."""
    unit, value = sheet.unit(key), block.values.get(key)
    imgui.set_next_item_width(_FIELD_WIDTH if isinstance(kind, Number) else -1)
    text = sheet.typed.get(key, "" if value is None else written(value, unit))
    is_edited, text = imgui.input_text_with_hint(
        f"##{key}", sheet.unset(key), text, imgui.InputTextFlags_.auto_select_all
    )
    follow_edit(sheet, key, text if is_edited else None)
    if not isinstance(kind, Number):
        return
    imgui.same_line(0, 10)
    if (kind.low, kind.high) == (0, 1) and not isinstance(kind, Whole):
        imgui.text_colored(DIM, "0")
        imgui.same_line()
        imgui.set_next_item_width(_FIELD_WIDTH)
        percent = round(100 * float(text if _is_share(text) else value or 0))
        is_edited, percent = imgui.slider_int(f"##{key} slider", percent, 0, 100, "", imgui.SliderFlags_.no_input)
        follow_edit(sheet, key, show(percent / 100) if is_edited else None)
        imgui.same_line()
        imgui.text_colored(DIM, "1")
    else:
        celsius = f"{figure(value, unit)};  " if unit == "K" and value else ""
        imgui.text_colored(DIM, f"{celsius}{written_range(kind, unit)}")


def _is_share(text: str) -> bool:
    return text.isascii() and text.replace(".", "", 1).isdigit() and float(text) <= 1


def follow_edit(sheet: Properties, key: str, text: str | None) -> None:
    if text is not None:
        sheet.typed[key] = text
        sheet.refusals.pop(key, None)
    if imgui.is_item_deactivated_after_edit() and key in sheet.typed:
        sheet.change(key, sheet.typed[key])


def _draw_wires(game: Game, sheet: Properties) -> None:
    view = game.box.view
    if ends := view.wired_to(sheet.position) if sheet.position else ():
        _draw_section("Wired to")
    for end in ends:
        imgui.align_text_to_frame_padding()
        imgui.text(title_of(view.block(end)))
        imgui.same_line(_LABEL_WIDTH)
        if imgui.button(f"Cut##{spell(end)}"):
            sheet.cut(end)
        imgui.same_line(0, 10)
        imgui.text_colored(DIM, f"at {spell(end)}")


def _draw_effects(game: Game, sheet: Properties) -> None:
    """The build's card is hidden by the sheet, so what it says of this block is given here."""
    appraiser = game.inspector.appraiser
    if (appraisal := appraiser.appraisal) is None or sheet.position is None or sheet.position not in appraisal.box:
        return
    with font(size=SMALL_SIZE):
        if problem := next((each for each in appraiser.problems if sheet.position in each.places), None):
            paragraph(f"{sentence(problem.rule)} {sentence(problem.remedy)}", RED if problem.is_fault else AMBER)
        if sheet.standing.type.part in CORE_PARTS and (k_eff := appraisal.k_eff):
            imgui.text(f"k_eff is {k_eff.out:.4f} with the rods out, and {k_eff.inserted:.4f} with them in.")


def _draw_foot(game: Game, sheet: Properties) -> None:
    imgui.separator()
    if "" in sheet.refusals:
        paragraph(sentence(sheet.refusals[""]), RED)
    if imgui.button("Done", (70, 0)):
        game.close_sheet()
    imgui.same_line()
    if sheet.pending:
        if choice("Rebuild", True):
            sheet.rebuild()
        imgui.same_line(0, 10)
        imgui.text_colored(AMBER, "This breaks the block out of its station, and places a new one.")
    else:
        with font(size=SMALL_SIZE - 1):
            imgui.text_colored(DIM, "Enter takes a value, such as 7 MPa or 180 C. An empty field is the default.")
