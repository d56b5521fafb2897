"""What roles, cards, locks and tests add to the game, and the tests' place in the schedule."""

from components.access import BypassKey, Control, DropTest, Mode, Offer, Verdict
from components.clock import TICK_S
from components.declare import Position
from components.stations import Station
from systems.access import cards, controls, drop_tests, ownership, panels, teams
from systems.access.kernels import drop_tests_are_due
from world.cards import card_in, cards_of
from world.controls import backup_panel, has_control_room
from world.system import PythonSystem
from world.tags import Tag, steady_tag
from world.world import World


def _control(world: World, position: Position) -> Control:
    return controls.control_at(world, position) or Control(0, (0, position))


def _test(world: World, station: Station) -> DropTest:
    return world.entities.find(DropTest, station.id) or DropTest(0, "", (), Verdict.NONE)


def _holder(world: World, position: Position) -> str:
    return card.issue[1] if (card := card_in(world, position)) else "NONE"


def _receiver(world: World, station: Station) -> str:
    return offer.receiver if (offer := world.entities.find(Offer, station.id)) else "NONE"


def _panel(world: World, station: Station) -> str:
    return "BACKUP" if backup_panel(world, station) else "MAIN"


def _has_key(world: World, station: Station) -> bool:
    return world.entities.find(BypassKey, station.id) is not None


ACCESS = PythonSystem(
    "access",
    drop_tests_are_due,
    drop_tests.follow_tests,
    commands=[
        *(cards.issue_card, cards.revoke_card, cards.insert_card, cards.eject_card, cards.list_cards),
        *(controls.set_mode, controls.hang_lock, controls.lift_lock, controls.cut_locks, controls.list_controls),
        *(panels.choose_panel, panels.turn_key, drop_tests.scram_test, drop_tests.drop_test),
        *(teams.invite, teams.join_team, teams.set_team, ownership.transfer, ownership.accept, ownership.disband),
    ],
    settings=[drop_tests.LIMIT],
    tags=[
        steady_tag("station", "control_room", "Whether it has a control_room_core that works.", has_control_room),
        steady_tag("station", "panel", "Which panel has control.", _panel, "MAIN", "BACKUP"),
        steady_tag("station", "bypass_key", "Whether the key is in.", _has_key),
        steady_tag("station", "cards", "Its key cards.", lambda world, station: len(cards_of(world, station.id))),
        steady_tag("station", "offered_to", "Who may take it over, or NONE.", _receiver),
        steady_tag(
            *("station", "test.result", "Of its last scram or rod-drop test."),
            lambda world, station: _test(world, station).verdict.value,
            *Verdict,
        ),
        Tag("station", "test.time", "s", "How long that took.", lambda *at: _test(*at).ticks * TICK_S, steady=True),
        steady_tag("block", "mode", "Who moves the mechanism there.", lambda *at: _control(*at).mode.value, *Mode),
        steady_tag("block", "locks", "The lock-out tags on it.", lambda *at: len(_control(*at).locks)),
        steady_tag("block", "card", "Whose key card is in the computer there, or NONE.", _holder),
    ],
)
