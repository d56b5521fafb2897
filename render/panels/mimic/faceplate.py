"""What a unit says of itself under the pointer, and the card with its controls."""

from imgui_bundle import imgui

from blocks.values import Flag, Number, show
from render.control_room.mimic.geometry import Rect, Symbol
from render.control_room.mimic.mimic import Mimic
from render.control_room.mimic.purposes import controls_of, name_of, purpose_of, title_of
from render.control_room.mimic.readings import Status
from render.control_room.mimic.scheme import Unit
from render.panels.mimic.palette import MOODS
from render.panels.properties import follow_edit
from render.panels.theme import BACKGROUND, BLUE, DIM, RED, SMALL_SIZE, TEXT, font
from render.panels.widgets import choice, paragraph, text_at_right
from render.play.properties import Properties
from render.play.quantities import written
from render.play.seat import Seat
from render.play.tooltip import sentence
from systems.view.network import PieceInfo

_WIDTH = 290.0
_LABEL_WIDTH = 96.0
_FIELD_WIDTH = 64.0
_GAP = 8.0
_SWITCHES = {"running": ("Start", "Stop"), "open": ("Open", "Shut")}
_REGULATOR_SWITCH = ("Auto", "Manual")


def workable(unit: Unit) -> list[PieceInfo]:
    return [piece for piece in unit.pieces if controls_of(piece.block)]


def draw_tip(unit: Unit, status: Status) -> None:
    imgui.set_next_window_size((_WIDTH, 0))
    if imgui.begin_tooltip():
        _draw_summary(unit, status)
        if workable(unit):
            with font(size=SMALL_SIZE):
                imgui.text_colored(BLUE, "Click for its controls")
        imgui.end_tooltip()


def _draw_summary(unit: Unit, status: Status) -> None:
    with font("bold"):
        paragraph(title_of(unit), TEXT, _WIDTH - 60)
    with font(size=SMALL_SIZE):
        paragraph(purpose_of(unit), DIM)
        for prefix, notes in (("", status.notes), ("true ", status.truths)):
            for name, text, mood in notes:
                imgui.text_colored(DIM, prefix + name)
                text_at_right(text, MOODS[mood])


class Faceplate:
    """The controls of one machine, and of the regulator that steers it."""

    def __init__(self, seat: Seat, piece: PieceInfo) -> None:
        self.position = piece.position
        self._seat = seat
        self._own = Properties(seat, piece.position)
        self._regulator = None if piece.regulator is None else Properties(seat, piece.regulator)
        self._height = 0.0

    def symbol_in(self, mimic: Mimic) -> Symbol | None:
        """Find its machine again, since any edit may have moved it or taken it away."""
        if mimic.drawing is None or self._own.is_gone:
            return None
        units, symbols = mimic.scheme.units, mimic.drawing.symbols
        return next(
            (each for each in symbols if any(piece.position == self.position for piece in units[each.unit].pieces)),
            None,
        )

    def draw(self, mimic: Mimic, symbol: Symbol, beside: Rect, area: Rect) -> "Faceplate | None":
        """Return the card for the next frame: this one, that of another machine of the unit, or none."""
        x = beside.right + _GAP if beside.right + _GAP + _WIDTH <= area.right else beside.left - _GAP - _WIDTH
        y = min(beside.top, area.bottom - self._height)
        imgui.set_cursor_screen_pos((min(max(x, area.left), area.right - _WIDTH), max(y, area.top)))
        imgui.set_next_window_size_constraints((_WIDTH, 0), (_WIDTH, area.height))
        imgui.push_style_color(imgui.Col_.child_bg, BACKGROUND)
        imgui.push_style_color(imgui.Col_.border, BLUE)
        imgui.begin_child("faceplate", (_WIDTH, 0), imgui.ChildFlags_.auto_resize_y | imgui.ChildFlags_.borders)
        imgui.push_id(str(self.position))
        following = self._draw_inside(mimic, symbol)
        imgui.pop_id()
        self._height = imgui.get_window_height()
        imgui.end_child()
        imgui.pop_style_color(2)
        return following

    def _draw_inside(self, mimic: Mimic, symbol: Symbol) -> "Faceplate | None":
        unit, start = mimic.scheme.units[symbol.unit], imgui.get_cursor_pos()
        imgui.set_cursor_pos_x(imgui.get_cursor_pos_x() + imgui.get_content_region_avail().x - 24)
        following = None if imgui.small_button("×##close") else self
        imgui.set_cursor_pos(start)
        _draw_summary(unit, mimic.statuses[symbol.unit])
        imgui.separator()
        if len(pieces := workable(unit)) > 1:
            imgui.set_next_item_width(-1)
            own = next(piece for piece in pieces if piece.position == self.position)
            if imgui.begin_combo("##which", name_of(own, mimic.names)):
                for piece in pieces:
                    if imgui.selectable(name_of(piece, mimic.names), piece is own)[0]:
                        following = Faceplate(self._seat, piece)
                imgui.end_combo()
        _draw_controls(self._own)
        if self._regulator and not self._regulator.is_gone:
            imgui.separator()
            with font(size=SMALL_SIZE):
                paragraph("While its regulator is on Auto, that decides how far it goes.", DIM)
            imgui.push_id("regulator")
            _draw_controls(self._regulator)
            imgui.pop_id()
        return following


def _draw_controls(sheet: Properties) -> None:
    block = sheet.standing
    for key in controls_of(block):
        if isinstance(sheet.kind(key), Flag):
            labels = _REGULATOR_SWITCH if block.type.part == "regulator" else _SWITCHES.get(key)
            width = (imgui.get_content_region_avail().x - 4) / 2
            for label, is_on in zip(labels or (f"{key} on", f"{key} off"), (True, False), strict=True):
                if not is_on:
                    imgui.same_line(0, 4)
                if choice(f"{label}##{key}", block.values.get(key) == is_on, width):
                    sheet.change(key, show(is_on))
        else:
            _draw_field(sheet, key)
        if key in sheet.refusals:
            with font(size=SMALL_SIZE):
                paragraph(sentence(sheet.refusals[key]), RED)


def _draw_field(sheet: Properties, key: str) -> None:
    """A value is taken when the field is left or the slider let go, so that each is one command."""
    kind, value = sheet.kind(key), sheet.standing.values.get(key)
    is_share = isinstance(kind, Number) and (kind.low, kind.high) == (0, 1)
    imgui.align_text_to_frame_padding()
    imgui.text(key.replace("_", " ").capitalize())
    imgui.set_item_tooltip(sheet.standing.type.properties[key].summary)
    imgui.same_line(_LABEL_WIDTH)
    imgui.set_next_item_width(_FIELD_WIDTH if is_share else -1)
    text = sheet.typed.get(key, "" if value is None else written(value, sheet.unit(key)))
    is_edited, text = imgui.input_text(f"##{key}", text, imgui.InputTextFlags_.auto_select_all)
    follow_edit(sheet, key, text if is_edited else None)
    if is_share:
        imgui.same_line()
        imgui.set_next_item_width(-1)
        is_edited, percent = imgui.slider_int(
            f"##{key} slider", round(100 * float(value or 0)), 0, 100, "", imgui.SliderFlags_.no_input
        )
        follow_edit(sheet, key, show(percent / 100) if is_edited else None)
