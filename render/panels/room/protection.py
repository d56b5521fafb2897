"""The page of protection: every vote that the cabinet takes, and the channels and setpoint of the chosen one."""

import math

from imgui_bundle import imgui

from components.errors import BadInput
from components.protection import Function
from render.control_room.wording import FUNCTIONS, REMARKS, TRIPS
from render.panels.pages import STATUS_COLOURS
from render.panels.room.parts import bay
from render.panels.theme import AMBER, DIM, GREEN, RED, SMALL_SIZE, TEXT, Colour, font, packed
from render.panels.widgets import explain, paragraph, text_at_right
from render.play.desk import Desk
from render.play.figures import figure
from render.play.game import Game
from systems.protection.ballots import Ballot
from systems.protection.listing import TripInfo
from systems.protection.settings import SETPOINTS
from systems.sensors.panel import LONGEST_PERIOD_S
from world.space import spell

_DETAIL_WIDTH = 280.0
_LAMPS = {"OK": GREEN, "TRIP": RED, "FAULT": AMBER, "BYPASS": DIM}
_DRIVES = "LOSS_OF_DRIVE_POWER"
"""The one trip that has a switch as well as channels."""
_MOST_LAMPS = 6
_COLUMNS = {"Trip": 2.7, "Channels": 1.15, "Reads": 1.45, "Limit": 1.65, "State": 1.15}
_ACTS = {"SAFETY_INJECTION": "Floods the core", "ROD_BLOCK": "Keeps the rods from coming out"}


class ProtectionPage:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._chosen: tuple[Function, int] | None = None
        self._setpoint = ""

    def draw(self, desk: Desk) -> None:
        ballots = self._game.room.recent(self._game.box.view.ballots, desk.station.name)
        chosen = next((each for each in ballots if (each.function, each.group) == self._chosen), None)
        chosen = chosen or next(
            (each for each in ballots if each.trip == desk.first_out), ballots[0] if ballots else None
        )
        with bay("What drops the rods", (-min(_DETAIL_WIDTH, 0.35 * imgui.get_content_region_avail().x), 0)):
            self._draw_table(desk, ballots, chosen)
        imgui.same_line()
        with bay("Channels and setpoint"):
            if chosen:
                self._draw_channels(chosen)
                self._draw_setpoint(desk, chosen)
            else:
                paragraph("Nothing trips by itself without a protection cabinet and sensors for it to watch.", AMBER)
            self._draw_cabinet(desk)

    def _draw_table(self, desk: Desk, ballots: list[Ballot], chosen: Ballot | None) -> None:
        trips, first_out = {trip.reason: trip for trip in desk.trips()}, desk.first_out
        if imgui.begin_table("ballots", len(_COLUMNS), imgui.TableFlags_.row_bg):
            for title, share in _COLUMNS.items():
                imgui.table_setup_column(title, imgui.TableColumnFlags_.width_stretch, share)
            _draw_cells(*((title, DIM) for title in _COLUMNS))
            for ballot in ballots:
                imgui.table_next_column()
                imgui.push_style_color(imgui.Col_.text, RED if ballot.trip == first_out != _DRIVES else TEXT)
                if imgui.selectable(_title(ballot), ballot is chosen, imgui.SelectableFlags_.span_all_columns)[0]:
                    self._chosen, self._setpoint = (ballot.function, ballot.group), ""
                imgui.pop_style_color()
                imgui.table_next_column()
                _draw_lamps(ballot)
                limit = f"{'>' if ballot.trips_high else '<'} {_spell(ballot, ballot.limit)}"
                _draw_cells(
                    (_spell(ballot, ballot.deciding), TEXT), (limit, DIM), _state(ballot, trips[ballot.trip].status)
                )
            for name, trip in sorted(trips.items()):
                if trip.status == "active" or (trip.status != "missing" and (name == _DRIVES or not trip.channels)):
                    _draw_switch(trip, name == first_out)
            imgui.end_table()
        if missing := sorted(TRIPS[name].lower() for name, trip in trips.items() if trip.status == "missing"):
            paragraph(f"Not fitted: {', '.join(missing)}.", DIM)

    def _draw_channels(self, ballot: Ballot) -> None:
        with font("bold", SMALL_SIZE + 2):
            imgui.text(_title(ballot))
        serving = sum(channel.state != "BYPASS" for channel in ballot.channels)
        side, delay = "above" if ballot.trips_high else "below", f" for {ballot.delay_s:g} s" * (ballot.delay_s > 0)
        rule = f"{ballot.needed} of {serving} channels read {side} {_spell(ballot, ballot.limit)}{delay}"
        paragraph(f"{_ACTS.get(ballot.trip, 'Drops the rods')} when {rule}.", DIM)
        if remark := REMARKS.get(ballot.function):
            paragraph(remark, DIM)
        if ballot.blocked:
            paragraph("It is blocked while the plant starts up or cools down.", AMBER)
        for channel in ballot.channels:
            imgui.push_id(place := spell(channel.position))
            imgui.separator()
            imgui.text_colored(_LAMPS[channel.state], channel.state)
            imgui.same_line(62)
            imgui.text(_spell(ballot, channel.value))
            explain(f"The sensor at {place}")
            imgui.same_line(imgui.get_cursor_start_pos().x + imgui.get_content_region_avail().x - 104)
            if imgui.small_button("Test"):
                self._game.actor.do("test", *channel.position)
            explain("Make this one channel vote for three seconds.")
            imgui.same_line(0, 2)
            if imgui.small_button("Restore" if channel.state == "BYPASS" else "Bypass"):
                self._game.actor.do("bypass", *channel.position, *["off"] * (channel.state == "BYPASS"))
            explain("A bypassed channel is left out of every vote, as for a repair.")
            imgui.pop_id()
        imgui.separator()

    def _draw_setpoint(self, desk: Desk, ballot: Ballot) -> None:
        game, kind = self._game, SETPOINTS[ballot.function].kind
        imgui.text_colored(DIM, "Setpoint")
        text_at_right(f"{ballot.setpoint:.6g} {getattr(kind, 'unit', '')}")
        imgui.set_next_item_width(-48)
        flags = imgui.InputTextFlags_.enter_returns_true
        entered, self._setpoint = imgui.input_text_with_hint("##setpoint", "A new setpoint", self._setpoint, flags)
        explain("The cabinet's own. It can be stricter than the server's, but never looser.")
        imgui.same_line(0, 4)
        if imgui.button("Set", (-1, 0)) or entered:
            with game.messages.reporting():
                value, key = kind.parse(self._setpoint.strip(), "the setpoint"), ballot.function.name.lower()
                if all(game.actor.do("set", *place, key, value) for place in game.box.view.cabinets(desk.station.name)):
                    self._setpoint = ""
        if self._setpoint.strip():
            self._chosen = ballot.function, ballot.group  # Or a trip would turn the figure to another setpoint.
            try:
                limit = ballot.limit_at(float(kind.parse(self._setpoint.strip(), "the setpoint")))
                paragraph(f"That makes the limit {_spell(ballot, limit)}.", AMBER)
            except BadInput as error:
                paragraph(str(error), DIM)

    def _draw_cabinet(self, desk: Desk) -> None:
        actor, name = self._game.actor, desk.station.name
        imgui.separator()
        changed, is_in = imgui.checkbox("Bypass key in the cabinet", bool(desk.read("bypass_key")))
        explain("It lets engineers and maintenance staff bypass a channel too.")
        if changed:
            actor.do("key", name, "in" if is_in else "out")
        if imgui.button("Scram test"):
            actor.do("scramtest", name)
        explain("Trip the reactor through its cabinet, and time the rods.")
        if (result := str(desk.read("test.result"))) != "NONE":
            imgui.same_line()
            imgui.text_colored(
                RED if result == "FAILED" else GREEN, f"{result.lower()}, {figure(desk.read('test.time'), 's')}"
            )


def _title(ballot: Ballot) -> str:
    return FUNCTIONS.get(ballot.function, TRIPS[ballot.trip]) + f" {ballot.group}" * bool(ballot.group)


def _spell(ballot: Ballot, value: float) -> str:
    if math.isnan(value):
        return "no signal"
    if ballot.function in (Function.LOW_PUMP_SPEED, Function.LOW_LEVEL):
        return figure(100 * value, "%")
    return "steady" if ballot.unit == "s" and value > LONGEST_PERIOD_S else figure(value, ballot.unit)


def _state(ballot: Ballot, status: str) -> tuple[str, Colour]:
    if status not in ("disabled", "failed"):
        if ballot.votes:
            return f"{ballot.votes} vote" + "s" * (ballot.votes > 1), RED if ballot.votes >= ballot.needed else AMBER
        status = "bypassed" if not ballot.needed else "blocked" if ballot.blocked else "armed"
    return status, STATUS_COLOURS.get(status, AMBER)


def _draw_cells(*cells: tuple[str, Colour]) -> None:
    for text, colour in cells:
        imgui.table_next_column()
        imgui.text_colored(colour, text)


def _draw_switch(trip: TripInfo, is_first_out: bool) -> None:
    status = "voting" if trip.votes and trip.status == "armed" else trip.status
    name = TRIPS[trip.reason], RED if is_first_out else TEXT
    state = status, RED if status == "voting" else STATUS_COLOURS.get(status, AMBER)
    _draw_cells(name, ("switch" * (status != "active"), DIM), ("", DIM), ("", DIM), state)


def _draw_lamps(ballot: Ballot) -> None:
    """Where there are too many to show, those that are not well come first."""
    states = [channel.state for channel in ballot.channels]
    if len(states) > _MOST_LAMPS:
        states = sorted(states, key=lambda state: state == "OK")[:_MOST_LAMPS]
    (x, y), canvas = imgui.get_cursor_screen_pos(), imgui.get_window_draw_list()
    pitch = min(imgui.get_content_region_avail().x // len(states), 14)
    for index, state in enumerate(states):
        corners = (x + index * pitch, y + 3), (x + (index + 1) * pitch - 3, y + 13)
        canvas.add_rect_filled(*corners, packed(_LAMPS[state]))
