"""The page of the journal: who did what, newest first."""

from imgui_bundle import imgui

from components.journal import Action, Entry, Severity
from render.control_room.journal import MOST_ENTRIES, Sieve
from render.control_room.wording import spell_name
from render.panels.room.parts import bay
from render.panels.theme import AMBER, DIM, RED, TEXT
from render.panels.widgets import choice, explain, paragraph, pick
from render.play.desk import Desk
from render.play.figures import clock_time
from render.play.game import Game

_SEVERITIES = {
    Severity.INFO: "All",
    Severity.NOTICE: "Notices",
    Severity.WARNING: "Warnings",
    Severity.CRITICAL: "Critical",
}
_COLOURS = {Severity.INFO: DIM, Severity.NOTICE: TEXT, Severity.WARNING: AMBER, Severity.CRITICAL: RED}
_ACTIONS = {"": "Every action"} | {action.value: spell_name(action) for action in sorted(Action)}
_COLUMNS = {"Time": 56.0, "Who": 84.0, "Action": 140.0, "Detail": 0.0}


class JournalPage:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._sieve = Sieve()
        self._sifted: tuple[object, list[Entry]] = (None, [])

    def draw(self, desk: Desk) -> None:
        game = self._game
        with bay("Who did what, newest first"):
            self._draw_sieve()
            entries = game.room.recent(self._sift, desk.station.name, game.actor.name, self._sieve)
            if (player := game.actor.find(game.actor.title)) and player.team != desk.station.team:
                paragraph(f"You are not of team {desk.station.team}, so you see only your own entries.", AMBER)
            if len(entries) == MOST_ENTRIES:
                paragraph(f"These are the newest {MOST_ENTRIES:,}. Narrow the search to reach older ones.", DIM)
            if entries:
                _draw_entries(entries)
            else:
                paragraph("There are no such entries.", DIM)

    def _sift(self, station: str, player: str | None, sieve: Sieve) -> list[Entry]:
        """A search may pass over ten thousand entries, so it is repeated only when something has changed."""
        view = self._game.box.view
        if (key := (station, view.journal_version, sieve, player and self._game.actor.find(player))) != self._sifted[0]:
            self._sifted = key, sieve.sift(view.journal_for(station, player))
        return self._sifted[1]

    def _draw_sieve(self) -> None:
        text, least, action = self._sieve
        for severity, label in _SEVERITIES.items():
            if choice(label, severity is least, 72):
                least = severity
            imgui.same_line(0, 2)
        imgui.same_line(0, 10)
        if (picked := pick("action", _ACTIONS[action], _ACTIONS, 170)) is not None:
            action = picked
        imgui.same_line(0, 10)
        imgui.set_next_item_width(-1)
        text = imgui.input_text_with_hint("##search journal", "Search", text)[1]
        self._sieve = Sieve(text, least, action)


def _draw_entries(entries: list[Entry]) -> None:
    if not imgui.begin_table("entries", len(_COLUMNS), imgui.TableFlags_.row_bg | imgui.TableFlags_.scroll_y):
        return
    flags = imgui.TableColumnFlags_
    for title, width in _COLUMNS.items():
        imgui.table_setup_column(title, flags.width_fixed if width else flags.width_stretch, width)
    clipper = imgui.ListClipper()
    clipper.begin(len(entries))
    while clipper.step():
        for entry in entries[clipper.display_start : clipper.display_end]:
            colour, detail = _COLOURS[entry.severity], entry.detail + f", by the {entry.device}" * bool(entry.device)
            action = spell_name(entry.action) + f" ×{entry.count:,}" * (entry.count > 1)
            for text, ink in ((clock_time(entry.tick), DIM), (entry.actor, TEXT), (action, colour), (detail, colour)):
                imgui.table_next_column()
                is_cut = imgui.calc_text_size(text).x > imgui.get_content_region_avail().x
                imgui.text_colored(ink, text.replace("\n", " "))
                if is_cut:
                    explain(text)
    imgui.end_table()
