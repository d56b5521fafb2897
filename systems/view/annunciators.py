"""What a station's annunciators are wired to."""

from collections.abc import Hashable
from typing import NamedTuple

from components.alarms import Alarm
from components.protection import ROD_BLOCK_BIT, TripReason, Voter
from components.rules import Rules
from systems.alarms.annunciator import hint_for
from systems.alarms.rules import rules_of
from systems.protection.listing import ACTIONS
from systems.view.base import Viewpoint
from world.alarms import alarms_of
from world.kernel import rows_in


class Causes(NamedTuple):
    standing: frozenset[str]
    """The trips that have the votes now, and the actions that are under way."""
    first_out: str | None


class AnnunciatorsView(Viewpoint):
    @property
    def alarms_version(self) -> Hashable:
        """Something that changes whenever any station's alarms do."""
        return self._world.entities.checksum(Alarm)

    def raised_alarms(self, station: str) -> list[tuple[Alarm, str]]:
        """List a station's alarms, the most urgent first, each with its hint if the difficulty gives them."""
        world = self._world
        return [(each, hint_for(world, each)) for each in alarms_of(world, self._station(station).id)]

    def defined_alarms(self, station: str) -> list[str]:
        return [rule.place[1] for rule in rules_of(self._world, self._station(station).id)]

    def trip_causes(self, station: str) -> Causes:
        """This is quick enough to ask after every few ticks."""
        pools, plant = self._plant(station)
        protection = plant.protection
        voters, bits = rows_in(pools[Voter], protection.voters), int(protection.open_contacts)
        bits = bits and bits & ~int(self._world.plants.live.one(Rules).disabled_trips)
        for demand in voters["demand"][voters["demanded_ticks"] > 0].tolist():
            bits |= demand
        names = [reason.name for reason in TripReason if bits >> reason & 1] if bits & ~ROD_BLOCK_BIT else []
        under_way = protection.injection, protection.rod_block, protection.stepback
        names += (name for name, holds in zip(ACTIONS, under_way, strict=True) if holds)
        return Causes(frozenset(names), TripReason(first).name if (first := protection.first_out) else None)
