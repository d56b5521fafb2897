"""Invariants about fuel: no assembly is copied, lost or taken from a running core."""

import math
from collections import Counter
from collections.abc import Iterator

from scrambox.scenarios.storm.account import lacks_margin
from scrambox.scenarios.storm.integrity import LEDGER_TOLERANCE
from scrambox.scenarios.storm.oracle import Oracle
from scrambox.scenarios.storm.turn import Outcome, Turn, Violation
from world.space import spell
from world.words import counted

_EDITS = (
    *("setblock", "break", "fill", "walls", "cylinder", "dome", "sphere", "replace", "stack", "move"),
    *("paste", "undo", "redo", "rollback"),
)


def assemblies_are_in_one_place(turn: Turn, oracle: Oracle) -> Iterator[Violation]:
    fuel = turn.after.fuel
    present = fuel.present
    if nameless := [cell for cell, fuel_id in fuel.standing.items() if not fuel_id]:
        expectation = f"expect block@{','.join(map(str, min(nameless)))} != fuel_channel"
        yield Violation(f"the fuel at {spell(min(nameless))} is no assembly", after=[expectation])
    for where, ids in (
        ("places", [*present, *fuel.recorded, *fuel.wrecks.values()]),
        ("cores or stores", [*fuel.in_cores, *fuel.stowed]),
    ):
        for fuel_id, count in Counter(ids).items():
            if count > 1:
                yield Violation(f"assembly {fuel_id} is in {count} {where}")
    if adrift := {*fuel.in_cores, *fuel.stowed}.difference(present):
        yield Violation(f"assembly {min(adrift)} has a state but no place")


def only_edits_make_or_end_fuel(turn: Turn, oracle: Oracle) -> Iterator[Violation]:
    """Fuel that goes while time passes has collapsed, which the next invariant holds to account."""
    if turn.went_back:
        return
    before, after = turn.before.fuel, turn.after.fuel
    if turn.step.verb not in _EDITS:
        placed = (after.standing[cell] for cell in turn.device_edits if cell in after.standing)
        if appeared := set(after.present).difference(before.present, placed, _placed_and_lost(turn)):
            yield Violation(f"assembly {min(appeared)} has appeared")
        if turn.step.verb != "wait" and (gone := set(before.present).difference(after.present, turn.burnt)):
            yield Violation(f"assembly {min(gone)} has gone")
    # While a station is stale, its rows are not counted.
    if not any(station.stale for station in turn.after.stations.values()):
        known = {*before.in_cores}.intersection(after.present)
        if forgotten := known.difference(after.in_cores, after.stowed):
            yield Violation(f"assembly {min(forgotten)} has lost its state")


def collapsed_fuel_is_in_a_melt(turn: Turn, oracle: Oracle) -> Iterator[Violation]:
    if turn.went_back:
        return
    before, after = turn.before.fuel, turn.after.fuel
    if returned := oracle.collapsed.intersection([*after.present, *after.recorded]):
        yield Violation(f"assembly {min(returned)} had collapsed, and is fuel again")
    gone = sorted(set(before.present).difference(after.present, turn.burnt)) if turn.step.verb == "wait" else []
    masses_kg = [before.mass_kg(fuel_id) for fuel_id in gone]
    known_kg = math.fsum(mass_kg for mass_kg in masses_kg if mass_kg is not None)
    old_kg, new_kg = (math.fsum(each.melted_kg for each in s.stations.values()) for s in (turn.before, turn.after))
    spare_kg, tolerance_kg = new_kg - old_kg - known_kg, LEDGER_TOLERANCE * max(old_kg, new_kg)
    if None in masses_kg:  # Fuel that had yet to be assembled has no rows to weigh.
        balances = spare_kg > tolerance_kg
    else:
        balances = abs(spare_kg) <= tolerance_kg or (turn.step.verb == "clean" and spare_kg < 0.0)
    if not balances:
        went = f"{counted(len(gone), 'block')} of fuel went, with {known_kg:.6g} kg"
        instead = f"deny {turn.step.line}" if turn.outcome is Outcome.ACCEPTED else None
        yield Violation(f"{went}, and the melts gained {new_kg - old_kg:.6g} kg", instead=instead)


def fuel_falls_only_with_its_holder(turn: Turn, oracle: Oracle) -> Iterator[Violation]:
    """It lies where its block was lost or its carrier died, until somebody takes it up."""
    if turn.went_back:
        return
    before, after = turn.before.fuel, turn.after.fuel
    falls = {(before.standing[cell], cell) for cell in turn.lost if cell in before.standing}
    falls |= {(before.carried.get(name, 0), turn.before.players[name].position) for name in turn.deaths}
    # What was in hands or a container also falls by a blast, by its holder's word, or when its container goes.
    spilt = {*before.kept, *(before.carried.values() if turn.blasts else ()), *_placed_and_lost(turn)}
    for fuel_id, cell in sorted(after.dropped.items() - before.dropped.items() - falls):
        if fuel_id not in spilt and turn.step.verb not in ("item", "sources"):
            yield Violation(f"assembly {fuel_id} lies at {spell(cell)}, where nothing dropped it")
    lifted = before.dropped.keys() - after.dropped.keys() - turn.burnt
    if lifted and turn.step.verb not in ("fuel", "item", "rollback"):
        yield Violation(f"assembly {min(lifted)} has left the ground, and nobody took it")


def fuel_stays_in_running_cores(turn: Turn, oracle: Oracle) -> Iterator[Violation]:
    for old in turn.before.stations.values():
        cells = {cell for cell in turn.handled & old.cells if turn.box.view.block(cell).type.part != "rack"}
        # An edit that was still to be assembled may have shut the core down.
        if cells and not old.stale and lacks_margin(old, turn.before):
            reactivity = f"{float(old.tags['model.reactivity']):.0f} pcm"
            detail = f"the fuel at {spell(min(cells))} of {old.name} was handled at {reactivity}"
            yield Violation(detail, instead=f"deny {turn.step.line}")


def _placed_and_lost(turn: Turn) -> list[int]:
    """List the assemblies that a placer made and damage threw down, both in one wait."""
    return [
        fuel_id for fuel_id, cell in turn.after.fuel.dropped.items() if cell in turn.device_edits and cell in turn.lost
    ]
