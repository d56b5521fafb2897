"""The page of roles: who has which, and what each allows."""

from imgui_bundle import imgui

from components.stations import Permission, Role
from render.control_room.wording import spell_name
from render.panels.room.parts import bay
from render.panels.theme import BLUE, DIM, GREEN, SMALL_SIZE, TEXT, faded, font, packed
from render.panels.widgets import explain, paragraph, pick, write
from render.play.desk import Desk
from render.play.game import Game
from systems.view.control import Member
from world.authority import ROLES_WITH

_NAMES = {role: spell_name(role) for role in Role}
_RIGHTS = {
    Permission.OPERATE: "Work rods and machines",
    Permission.ACKNOWLEDGE: "Acknowledge alarms",
    Permission.SHELVE: "Shelve alarms",
    Permission.RESET: "Reset a trip",
    Permission.BYPASS: "Bypass a channel",
    Permission.MOVE_CONTROL: "Use the backup panel",
    Permission.TEST: "Run tests",
    Permission.SET_UP: "Set up devices, scripts",
    Permission.CHEMISTRY: "Set boron",
    Permission.MONITOR: "Set radiation limits",
    Permission.MAINTAIN: "Repair, calibrate",
    Permission.BUILD: "Build and break",
    Permission.LOCK_OUT: "Lock machines out",
    Permission.CUT_LOCK: "Cut another's lock",
    Permission.APPOINT: "Give roles and cards",
    Permission.COMMISSION: "Commission",
    Permission.RENAME: "Rename the station",
}
_HEADINGS = {Role.SHIFT_SUPERVISOR: "Super.", Role.OPERATOR: "Oper.", Role.ENGINEER: "Eng.", Role.CHEMIST: "Chem."}
_HEADINGS |= {Role.HEALTH_PHYSICIST: "Health", Role.MAINTENANCE: "Maint."}
_RIGHT_WIDTH = 148.0


def draw_roles(game: Game, desk: Desk) -> None:
    crew = game.room.recent(game.box.view.crew, desk.station.name)
    with bay(f"Team {desk.station.team}", (0.36 * imgui.get_content_region_avail().x, 0)):
        for member in crew:
            imgui.push_id(member.player.name)
            _draw_member(game, desk, member)
            imgui.separator()
            imgui.pop_id()
        paragraph(
            "A team-mate is a visitor until given a role. Anyone at all may read the instruments, and scram.", DIM
        )
    imgui.same_line()
    with bay("What each role may do"):
        _draw_rights(next((member.role for member in crew if member.player.name == game.actor.name), None))


def _draw_member(game: Game, desk: Desk, member: Member) -> None:
    actor, station, player = game.actor, desk.station.name, member.player
    with font("bold", SMALL_SIZE + 1):
        imgui.text_colored(TEXT if player.online else DIM, player.name)
    notes = ["you"] * (player.name == actor.name) + ["away"] * (not player.online)
    imgui.same_line()
    imgui.text_colored(DIM, ", ".join(notes + [f"of team {player.team}"] * (member.role is None)))
    if member.role is None:
        if imgui.button(f"Invite to your team##invite {player.name}"):
            actor.do("team", "invite", player.name)
        return
    if role := pick(f"role of {player.name}", _NAMES[member.role], _NAMES, -98):
        actor.do("role", station, player.name, role)
    imgui.same_line(0, 4)
    if imgui.button(f"{'Revoke' if member.has_card else 'Issue'} card##card of {player.name}", (-1, 0)):
        actor.do("card", "revoke" if member.has_card else "issue", station, player.name)
    explain("A key card lends a computer the role of its holder.")


def _draw_rights(own: Role | None) -> None:
    (left, top), (width, height) = imgui.get_cursor_screen_pos(), imgui.get_content_region_avail()
    across, down = (width - _RIGHT_WIDTH) / len(Role), min(max(height // (len(Permission) + 1), 16), 28)
    canvas, bottom = imgui.get_window_draw_list(), top + down * (len(Permission) + 1)
    middles = {role: left + _RIGHT_WIDTH + (index + 0.5) * across for index, role in enumerate(Role)}
    if own:
        ends = (middles[own] - across / 2, top), (middles[own] + across / 2, bottom)
        canvas.add_rect_filled(*ends, packed(faded(BLUE, 0.14)))
    with font(size=SMALL_SIZE - (3 if across < 42 else 1)):
        for role, x in middles.items():
            write((x, top + down / 2), _HEADINGS.get(role, _NAMES[role]), BLUE if role is own else DIM)
        for row, (permission, text) in enumerate(_RIGHTS.items(), 1):
            y = top + (row + 0.5) * down
            canvas.add_rect_filled((left, y - down / 2), (left + width, y - down / 2 + 1), packed(faded(DIM, 0.12)))
            write((left, y), text, TEXT, (0, 0.5))
            for role in ROLES_WITH[permission]:
                canvas.add_rect_filled((middles[role] - 4, y - 4), (middles[role] + 4, y + 4), packed(GREEN))
    imgui.dummy((width, bottom - top))
