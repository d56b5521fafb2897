"""Protection's place in the schedule, the commands that act on a whole cabinet, and its tags."""

from dataclasses import replace
from typing import Annotated

from blocks.values import Choice, Number
from components.clock import TICKS_PER_SECOND
from components.errors import Refused
from components.journal import Action, Severity
from components.plant import Plant
from components.protection import INJECTION_BIT, Permissive, TripReason, TripSource, TripState, Voter
from components.rules import Rules
from components.stations import Permission, Station
from systems.physics.trips import clear_trip, has_fast_drive, is_latched, trip
from systems.protection.build import present_demands
from systems.protection.channels import bypass, try_channel
from systems.protection.kernels import AT_POWER_SHARE, first_reason, protect
from systems.protection.listing import LISTED, STATUSES, describe_trip
from systems.protection.settings import (
    CONTAINMENT_SHARE,
    DISABLED,
    INSERTION_RATE,
    LOW_FLUX,
    OUTSIDER_SCRAM_WAIT,
    SETPOINTS,
    STEPBACK_POWER,
    TURBINE_POWER,
)
from world import journal
from world.alarms import raise_alarm
from world.arguments import AnyStation
from world.authority import is_outsider
from world.commands import Call, command
from world.kernel import rows_in
from world.notices import tell_team
from world.stations import running_plant
from world.system import KernelSystem
from world.tags import Tag, field_tag
from world.words import nearest_tick
from world.world import World


@command("scram")
def scram(call: Call, station: AnyStation) -> str:
    """Drop the rods. Anyone may, though a player of another team must wait before doing it again."""
    world = call.world
    if is_outsider(station, call.player):
        _admit_outsider(call, station)
    source = TripSource.OPERATOR_PANEL if call.player else TripSource.ADMIN_COMMAND
    protection = running_plant(world, station).protection
    if protection.trip_state == TripState.FAILED_ARMED:
        journal.record(world, station.id, call.actor, Action.COMMAND, Severity.CRITICAL, "scram, which failed")
        return f"The cabinet of {station.name} does not answer. Stop the rods' motor, or break the cabinet."
    if not trip(protection, TripReason.MANUAL, source):
        journal.record(world, station.id, call.actor, Action.COMMAND, Severity.NOTICE, "scram, when already tripped")
        return f"{station.name} has already tripped."
    journal.record(world, station.id, call.actor, Action.TRIP, Severity.CRITICAL, f"MANUAL, by {source.name}")
    raise_alarm(world, station.id, Action.TRIP, 2, f"{call.actor} scrammed {station.name}.")
    return f"Scrammed {station.name}."


def _admit_outsider(call: Call, station: Station) -> None:
    world, last_ticks = call.world, dict(station.outsider_scrams)
    wait_ticks = nearest_tick(world.settings.number(OUTSIDER_SCRAM_WAIT) * 60 * TICKS_PER_SECOND)
    if call.actor in last_ticks and (left_ticks := last_ticks[call.actor] + wait_ticks - world.tick) > 0:
        message = f"{call.actor} can scram {station.name} again in {left_ticks / TICKS_PER_SECOND:.0f} s"
        raise Refused("RATE_LIMIT", message, station.id)
    last_ticks[call.actor] = world.tick
    world.entities.update(Station, station.id, outsider_scrams=tuple(sorted(last_ticks.items())))
    tell_team(world, station, f"{call.actor} scrammed {station.name}.")


@command("reset", needs=Permission.RESET, action=Action.TRIP_RESET)
def reset(call: Call, station: AnyStation, *, hold: Annotated[float, Number(0, 3600, "s")] = 0.0) -> str:
    """Clear a trip whose causes have all gone, at once or if they stay away for some seconds. The rods stay in."""
    plant, live = running_plant(call.world, station), call.world.plants.live
    protection = plant.protection
    if protection.trip_state == TripState.FAILED_ARMED:
        raise Refused("CABINET_JAMMED", f"the cabinet of {station.name} does not answer; replace it", station.id)
    demands = present_demands(live, plant, live)
    if (cause := TripReason(first_reason(demands))) or demands & INJECTION_BIT:
        message = f"{cause.name if cause else 'SAFETY_INJECTION'} is still active; see 'status {station.name}'"
        raise Refused("CAUSE_ACTIVE", message, station.id)
    if not is_latched(protection):
        clear_trip(protection)
        return f"{station.name} had not tripped."
    if (hold_ticks := nearest_tick(hold * TICKS_PER_SECOND)) and not protection.jammed:
        protection.trip_state, protection.hold_ticks = TripState.RESET_ARMED, hold_ticks
        return f"{station.name} resets in {hold:g} s, unless a cause comes back."
    clear_trip(protection)
    return f"Reset {station.name}. Its rods stay in."


@command("permit", needs=Permission.OPERATE, action=Action.COMMAND)
def permit(call: Call, station: AnyStation, what: Annotated[str, Choice(("power", "cooldown", "nothing"))]) -> str:
    """Block the low flux setpoint above 10 % power, or below it the trips that a cool-down meets, or take both back."""
    plant, live = running_plant(call.world, station), call.world.plants.live
    protection = plant.protection
    if what != "nothing" and (what == "power") != bool(protection.at_power):
        side = "above" if what == "power" else "below"
        message = f"{what} is permitted only while {station.name} reads {side} {AT_POWER_SHARE:.0%} of its rating"
        raise Refused("NOT_PERMITTED", message, station.id)
    protection.low_flux_blocked = what == "power"
    for voter in rows_in(live[Voter], protection.voters):
        if what == "cooldown" and voter.permissive == Permissive.ARMED:
            voter.permissive = Permissive.HELD
        elif what == "nothing" and voter.permissive == Permissive.HELD:
            voter.permissive = Permissive.WAITING
    present_demands(live, plant, live)
    return {
        "power": f"{station.name} may pass its low flux setpoint.",
        "cooldown": f"{station.name} ignores low pressure, flow, speed and level, and does not inject.",
        "nothing": f"{station.name} has no trip blocked by an operator.",
    }[what]


@command("inject atws", admin_only=True, action=Action.ADMIN)
def inject_atws(call: Call, station: AnyStation) -> str:
    """Jam the cabinet until it is replaced, so that no trip, scram, stepback or injection comes from it."""
    protection = running_plant(call.world, station).protection
    protection.jammed = True
    protection.trip_state = TripState.TRIPPED if is_latched(protection) else TripState.FAILED_ARMED
    protection.hold_ticks, protection.rod_block = 0, protection.start_interlock
    protection.stepback = protection.stepback_release = False
    return f"The cabinet of {station.name} is jammed."


def _status_tag(name: str) -> Tag:
    def read(world: World, station: Station) -> str:
        return describe_trip(world, station, name).status

    return Tag("station", f"trip.status.{name}", "", "Whether this can act.", read, words=STATUSES)


def _lacks_calculator(world: World, station: Station) -> str | None:
    if world.plants.find(station.id)[1].protection.has_calculator:
        return None
    return f"{station.name} needs a cabinet and sensors of flux, pressure, loop flow and leg temperature for that"


def _is_flagged(world: World, station: Station) -> bool:
    return bool(has_fast_drive(world.plants.find(station.id)[1].protection, world.plants.live.one(Rules)))


_DNBR = field_tag("core.dnbr", "", "The cabinet's cautious estimate.", Plant, "protection.dnbr")

PROTECTION = KernelSystem(
    "protection",
    protect,
    commands=[scram, reset, permit, bypass, try_channel, inject_atws],
    settings=[
        DISABLED,
        *SETPOINTS.values(),
        LOW_FLUX,
        TURBINE_POWER,
        STEPBACK_POWER,
        CONTAINMENT_SHARE,
        INSERTION_RATE,
        OUTSIDER_SCRAM_WAIT,
    ],
    tags=[
        field_tag("trip.state", "", "A trip latches until it is reset.", Plant, "protection.trip_state"),
        field_tag("trip.first_out", "", "The first cause of the present trip.", Plant, "protection.first_out"),
        field_tag("trip.source", "", "Who or what gave it.", Plant, "protection.source"),
        field_tag("trip.injection", "", "The safety injection signal.", Plant, "protection.injection"),
        field_tag("trip.rod_block", "", "Whether rods are kept from withdrawing.", Plant, "protection.rod_block"),
        field_tag("trip.stepback", "", "Whether a lost pump holds the power down.", Plant, "protection.stepback"),
        field_tag(
            "model.insertion_rate",
            "pcm/s",
            "The most that one bank of rods can add.",
            Plant,
            "protection.insertion_rate_pcm_s",
        ),
        Tag(
            "station",
            "trip.fast_drive",
            "",
            "Whether that is over the limit, so that rods are blocked sooner.",
            _is_flagged,
            steady=True,
        ),
        replace(_DNBR, missing=_lacks_calculator),
        *map(_status_tag, LISTED),
    ],
)
