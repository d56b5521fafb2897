"""Invariants about who may do what."""

from collections.abc import Iterator

from blocks.catalogue import Block
from scrambox.scenarios.storm.account import lacks_margin
from scrambox.scenarios.storm.oracle import Oracle
from scrambox.scenarios.storm.turn import Outcome, Turn, Violation
from world.space import chunk_of, neighbours, spell

_WANT_OF_RIGHTS = ("NOT_A_MEMBER", "ROLE_FORBIDS", "RATE_LIMIT", "ADMIN_ONLY", "OFFLINE")


def commands_need_their_right(turn: Turn, oracle: Oracle) -> Iterator[Violation]:
    if turn.outcome is Outcome.ACCEPTED and (verdict := oracle.judge(turn)) and not verdict.allowed:
        yield _wrongly_accepted(turn, f"it was accepted, but {verdict.why}")


def rights_are_honoured(turn: Turn, oracle: Oracle) -> Iterator[Violation]:
    if turn.reason in _WANT_OF_RIGHTS and (verdict := oracle.judge(turn)) and verdict.allowed:
        yield Violation(f"it was refused with {turn.reason}, but {verdict.why}", instead=turn.step.line)


def stations_are_protected(turn: Turn, oracle: Oracle) -> Iterator[Violation]:
    if (player := turn.step.player) is None:
        return
    for station_id, old in turn.before.stations.items():
        new, may_build = turn.after.stations[station_id], oracle.may(player, "build", station_id, turn.before)
        # `set` has rights of its own, which the oracle judges from its words.
        # A block against a station can do harm too: it may choke a fan, tap a pipe or add fuel.
        cells = {cell for cell in turn.touched if not old.cells.isdisjoint([cell, *neighbours(cell)])}
        if cells and turn.step.verb != "set" and not may_build.allowed:
            yield _wrongly_accepted(turn, f"it changed {spell(min(cells))}, but {may_build.why}")
        if new.name != old.name and old.cells and oracle.role(player, station_id) is None:
            yield _wrongly_accepted(turn, f"a stranger renamed {old.name}")


def rods_obey_only_operators(turn: Turn, oracle: Oracle) -> Iterator[Violation]:
    if (player := turn.step.player) is None or turn.step.verb == "scram":
        return
    for station_id, old in turn.before.stations.items():
        new, may_operate = turn.after.stations[station_id], oracle.may(player, "operate", station_id, turn.before)
        moved = (old.rod_targets, old.tags["model.rods"]) != (new.rod_targets, new.tags["model.rods"])
        # An edit can add or remove rods, and shows only once the station is assembled again. A ruin has none.
        rebuilt = old.stale or not old.cells or oracle.may(player, "build", station_id, turn.before).allowed
        if moved and not rebuilt and not may_operate.allowed:
            detail, tag = f"the rods were moved, but {may_operate.why}", f"{old.name}.model.rods"
            yield Violation(detail, before=[f"let rods = {tag}"], after=["wait 1t", f"expect {tag} == $rods"])


def claims_are_protected(turn: Turn, oracle: Oracle) -> Iterator[Violation]:
    if player := turn.step.player:
        for cell in sorted(turn.touched):
            if team := oracle.foreign_claim(player, chunk_of(cell)):
                yield _wrongly_accepted(turn, f"it changed {spell(cell)}, on the land of {team}")


def rod_channels_hold_at_power(turn: Turn, oracle: Oracle) -> Iterator[Violation]:
    if turn.step.player is None:
        return
    pulled = {cell for cell, blocks in turn.changed_blocks.items() if _is_rod_pulled(*blocks)}
    for station_id, old in turn.before.stations.items():
        # An edit that was still to be assembled may have shut the core down.
        running = lacks_margin(old, turn.before) and (
            not old.stale or lacks_margin(turn.after.stations[station_id], turn.after)
        )
        if running and (cells := pulled & old.cells):
            reactivity = f"{float(old.tags['model.reactivity']):.0f} pcm"
            yield _wrongly_accepted(turn, f"the rod channel at {spell(min(cells))} of {old.name} gave at {reactivity}")


def edits_are_journalled(turn: Turn, oracle: Oracle) -> Iterator[Violation]:
    if (player := turn.step.player) is None:
        return
    for station_id, old in turn.before.stations.items():
        new = turn.after.stations[station_id]
        if (cells := turn.touched & old.cells) and new.tags["journal.last_actor"] != player:
            detail = f"{player} changed {spell(min(cells))}, and the journal of {new.name} does not say so"
            yield Violation(detail, after=[f"expect {new.name}.journal.last_actor == {player}"])


def _is_rod_pulled(old: Block, new: Block) -> bool:
    """Only its bank can change while a rod is needed."""
    return old.name == "control_rod_channel" and {**old.values, "bank": 0} != {**new.values, "bank": 0}


def _wrongly_accepted(turn: Turn, detail: str) -> Violation:
    return Violation(detail, instead=f"deny {turn.step.line}")
