"""The design check, on a page beside the reactor panel."""

from imgui_bundle import imgui

from render.panels.frame import HOTBAR_HEIGHT
from render.panels.theme import AMBER, BLUE, DIM, GREEN, MARGIN, RED, SMALL_SIZE, TEXT, Pair, font
from render.panels.widgets import card, paragraph
from render.play.desk import Checked, Desk
from render.play.figures import clock_time
from render.play.game import Game
from systems.design.check import DesignCheck
from systems.design.report import Table, hot_means, physics_tables, problems, supply_tables, verdict

_WIDTH = 560.0
_COLUMN_GAP = 18.0


def draw_design(game: Game, desk: Desk, area: Pair) -> None:
    if (checked := desk.checked) is None or not game.in_world:
        return
    size = min(_WIDTH, area[0] - 2 * MARGIN), area[1] - HOTBAR_HEIGHT - 3 * MARGIN
    with card("design", (area[0] - MARGIN, MARGIN), (1, 0), size, clickable=True):
        _draw_heading(game, desk, checked)
        if imgui.begin_tab_bar("design pages"):
            for label, draw in (("Physics", _draw_physics), ("Materials and cost", _draw_supplies)):
                if imgui.begin_tab_item(label)[0]:
                    imgui.begin_child("page")
                    with font(size=SMALL_SIZE - 1):
                        draw(checked.design)
                    imgui.end_child()
                    imgui.end_tab_item()
            imgui.end_tab_bar()


def _draw_heading(game: Game, desk: Desk, checked: Checked) -> None:
    design = checked.design
    imgui.align_text_to_frame_padding()
    with font("bold", 19):
        imgui.text("Design check")
    imgui.same_line(0, 12)
    imgui.text_colored(RED if design.faults else AMBER if design.warnings else GREEN, verdict(design))
    imgui.same_line(0, 12)
    if checked.edits_version == game.box.view.edits_version:
        imgui.text_colored(DIM, f"at {clock_time(checked.tick)}")
    else:
        imgui.text_colored(AMBER, "out of date")
    imgui.same_line(imgui.get_window_width() - 130 - MARGIN)
    if imgui.button("Again", (62, 0)):
        desk.check_design()
    imgui.same_line()
    if imgui.button("Close", (62, 0)):
        desk.close_check()


def _draw_physics(design: DesignCheck) -> None:
    for problem in problems(design):
        paragraph(problem.text, RED if problem.is_fault else AMBER)
    if design.figures:
        paragraph(hot_means(design.figures), DIM)
        _draw_side_by_side(physics_tables(design.figures))


def _draw_supplies(design: DesignCheck) -> None:
    _draw_side_by_side(supply_tables(design))


def _draw_side_by_side(tables: list[Table]) -> None:
    """Fill two columns in order, as evenly as whole tables allow."""
    lines = [len(table.rows) + 1 for table in tables]
    split = min(range(len(tables), -1, -1), key=lambda count: abs(sum(lines[:count]) - sum(lines[count:])))
    width = (imgui.get_content_region_avail().x - _COLUMN_GAP) / 2
    for column, part in enumerate((tables[:split], tables[split:])):
        if column:
            imgui.same_line(0, _COLUMN_GAP)
        imgui.begin_group()
        for table in part:
            _draw_table(table, width)
        imgui.end_group()


def _draw_table(table: Table, width: float) -> None:
    if not imgui.begin_table(table.heads[0], len(table.heads), imgui.TableFlags_.sizing_fixed_fit, (width, 0)):
        return
    imgui.table_setup_column("name", imgui.TableColumnFlags_.width_stretch)
    for index, (name, *cells) in enumerate((table.heads, *table.rows)):
        imgui.table_next_column()
        paragraph(name, DIM if index else BLUE)
        for cell in cells:
            imgui.table_next_column()
            spare = imgui.get_content_region_avail().x - imgui.calc_text_size(cell).x
            imgui.set_cursor_pos_x(imgui.get_cursor_pos_x() + max(spare, 0))
            imgui.text_colored(TEXT if index else BLUE, cell)
    imgui.end_table()
