"""The reactor panel's pages of text: trips, findings, and the truth behind the instruments."""

from imgui_bundle import imgui

from render.panels.theme import AMBER, DIM, GREEN, RED, SMALL_SIZE, TEXT, font
from render.panels.widgets import paragraph, text_at_right
from render.play.desk import Desk
from render.play.figures import spell_setpoints
from systems.protection.listing import TripInfo
from world.space import spell

STATUS_COLOURS = {"armed": GREEN, "active": RED, "failed": RED, "missing": DIM}


def draw_trips(desk: Desk, trips: list[TripInfo]) -> None:
    first_out = desk.first_out
    if not imgui.begin_table("trips", 3, imgui.TableFlags_.sizing_stretch_prop):
        return
    with font(size=SMALL_SIZE - 1):
        for trip in trips:
            status = STATUS_COLOURS.get(trip.status, AMBER), trip.status
            for colour, text in (
                (RED if trip.reason == first_out else DIM if trip.status == "missing" else TEXT, trip.reason),
                (DIM, spell_setpoints(trip.setpoint)),
                (RED, f"{trip.votes} voting") if trip.votes and trip.status == "armed" else status,
            ):
                imgui.table_next_column()
                imgui.text_colored(colour, text)
                if trip.voting and imgui.is_item_hovered():
                    _draw_channels(trip)
    imgui.end_table()


def _draw_channels(trip: TripInfo) -> None:
    delay = f", after {trip.delay_s:g} s" * (trip.delay_s > 0)
    channels = (f"{spell(channel.position)}: {channel.state}" for channel in trip.channels)
    imgui.set_tooltip("\n".join([f"Votes {trip.voting}{delay}", *channels]))


def draw_findings(desk: Desk) -> None:
    if not desk.station.findings:
        imgui.text_colored(DIM, "Assembly found nothing wrong.")
    with font(size=SMALL_SIZE):
        for finding in desk.station.findings:
            kind, colour = ("Fault", RED) if finding.blocking else ("Warning", AMBER)
            paragraph(f"{kind} at {spell(finding.position)}: {finding.rule}", colour)
            paragraph(finding.remedy)


def draw_truth(desk: Desk) -> None:
    with font(size=SMALL_SIZE - 1):
        for name, value in desk.truth():
            imgui.text_colored(DIM, name)
            text_at_right(value)
