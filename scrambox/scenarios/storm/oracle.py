"""The rules of permission, stated a second time, and applied to the storm's own account of who has what."""

import math
from typing import NamedTuple

from components.clock import TICKS_PER_SECOND
from components.declare import ChunkKey, Position
from scrambox.scenarios.storm.account import Account, chunk_in
from scrambox.scenarios.storm.rights import ADMIN_VERBS, RIGHT_FOR_VERB, RIGHT_FOR_VERB_AT_A_PLACE, RIGHTS, right_to_set
from scrambox.scenarios.storm.scene import Scene, StationScene
from scrambox.scenarios.storm.turn import Turn
from world.space import SECTION_SIZE, chunk_of


class Verdict(NamedTuple):
    allowed: bool
    why: str


class Oracle(Account):
    def may(self, player: str, right: str, station_id: int, scene: Scene) -> Verdict:
        role, name = self.role(player, station_id), scene.stations[station_id].name
        allowed = right in RIGHTS[role] if role else right == "build" and self._strangers_may_build(scene)
        return Verdict(
            allowed, f"{player} is {role or 'a stranger'} at {name}, and may{' not' * (not allowed)} {right}"
        )

    def foreign_claim(self, player: str, chunk: ChunkKey) -> str | None:
        """Return the team that holds a chunk against a player, if one does."""
        team = self._claims.get(chunk)
        return None if team == self._teams[player] else team

    def spares(self, station_id: int, chunk: ChunkKey, turn: Turn) -> str | None:
        """Say why a station's accidents may not touch a chunk, if they may not."""
        settings = turn.before.settings
        if (mode := settings["server.mode"]) != "contained":
            return None if mode == "realistic" else f"the mode is {mode}"
        if team := self._claims.get(chunk):
            return None if team == self.deeds[station_id].team else f"that is the land of {team}"
        # A station grows and shrinks during a wait, and a ruin's land lies round the place of its controller.
        stations = [scene.stations[station_id] for scene in (turn.before, turn.after)]
        own = {each for station in stations for each in (*station.chunks, chunk_of(station.controller))}
        own |= set(map(chunk_of, stations[0].cells)) if stations[0].stale else set()
        return None if _in_reach(own, chunk, float(settings["contam.station_radius_m"])) else "that is beyond its reach"

    def judge(self, turn: Turn) -> Verdict | None:
        """Judge a well-formed command by its words alone. Edits are judged by the cells that they change instead."""
        step, scene = turn.step, turn.before
        player, verb, arguments = step.player, step.verb, step.arguments
        pair = " ".join([verb, *arguments[:1]])
        if pair in RIGHT_FOR_VERB or pair in ADMIN_VERBS or verb in ("card", "station"):
            verb, arguments = pair, arguments[1:]
        if player is None:
            # A computer's order is judged by its card, whoever passes it on.
            return Verdict(True, "the admin has every right") if verb in ADMIN_VERBS and verb != "computer" else None
        if player not in self._online:
            return Verdict(False, f"{player} is offline")
        reserved = verb == "commission" and scene.settings["server.commission_admin_only"]
        reserved = reserved or (verb == "zone" and arguments[0] != "list")
        if reserved or verb in ADMIN_VERBS or (verb == "leave" and arguments != [player]):
            return Verdict(False, "that is for the admin")
        if verb in ("claim", "unclaim"):
            return self._judge_land(player, verb, chunk_in(step), scene)
        if verb == "clean" and arguments[0] == "wreckage" and (cleaned_id := scene.station_id(arguments[1])):
            return self.may(player, "build", cleaned_id, scene)
        if verb == "set" or verb in RIGHT_FOR_VERB_AT_A_PLACE:
            cell = int(arguments[0]), int(arguments[1]), int(arguments[2])
            holder = next((key for key, station in scene.stations.items() if cell in station.cells), None)
            return None if holder is None else self._judge_at(turn, player, cell, holder)
        if not arguments or (station_id := scene.station_id(arguments[0].partition("/")[0])) is None:
            return None
        if verb == "scram":
            return self._judge_scram(player, station_id, scene)
        if verb == "check":
            return Verdict(self.role(player, station_id) is not None, "a design is for its own team to check")
        if verb in ("station transfer", "station disband"):
            return Verdict(
                player == self.deeds[station_id].owner and bool(self.role(player, station_id)),
                "only its owner parts with a station",
            )
        if verb in ("card issue", "card revoke"):
            return None if (verdict := self.may(player, "appoint", station_id, scene)).allowed else verdict
        if verb == "role":
            return self._judge_appointment(player, station_id, arguments[1], arguments[2], scene)
        if verb == "mark" and "/" in arguments[0]:
            return None if (verdict := self.may(player, "build", station_id, scene)).allowed else verdict
        return self.may(player, RIGHT_FOR_VERB[verb], station_id, scene) if verb in RIGHT_FOR_VERB else None

    def _judge_at(self, turn: Turn, player: str, cell: Position, station_id: int) -> Verdict:
        step, scene, box = turn.step, turn.before, turn.box
        right = RIGHT_FOR_VERB_AT_A_PLACE.get(step.verb) or right_to_set(box.view.block(cell).name, step.arguments[3])
        if (
            right == "operate"
            and self.role(player, station_id) is None
            and scene.settings["server.mode"] == "realistic"
        ):
            return Verdict(True, "in realistic, anybody can work a machine by hand")
        is_on_trial = right == "operate" and box[f"mode@{','.join(map(str, cell))}"] == "MAINTENANCE"
        has_key = right == "bypass" and box[f"{scene.stations[station_id].name}.bypass_key"]
        lent = "maintain" if is_on_trial else "build" if has_key and self.role(player, station_id) else right
        verdict = self.may(player, right, station_id, scene)
        return verdict if verdict.allowed else self.may(player, lent, station_id, scene)

    def _strangers_may_build(self, scene: Scene) -> bool:
        explicit = self._explicit.get("server.outsiders_may_build")
        return explicit == "true" if explicit else scene.settings["server.mode"] == "realistic"

    def _judge_land(self, player: str, verb: str, chunk: ChunkKey, scene: Scene) -> Verdict | None:
        if team := self.foreign_claim(player, chunk):
            return Verdict(False, f"the chunk is claimed by {team}")
        if verb == "claim" and chunk not in self._claims:
            radius_m = float(scene.settings["contam.station_radius_m"])
            for station_id, station in scene.stations.items():
                if self.role(player, station_id) is None and _is_territory(station, chunk, radius_m):
                    return Verdict(False, f"the chunk is territory of {station.name}")
        return None

    def _judge_scram(self, player: str, station_id: int, scene: Scene) -> Verdict:
        last_tick = self.deeds[station_id].scram_ticks.get(player)
        wait_ticks = float(scene.settings["protection.outsider_scram_minutes"]) * 60 * TICKS_PER_SECOND
        if self.role(player, station_id) is None and last_tick is not None and scene.tick - last_tick < wait_ticks:
            return Verdict(False, f"{player} is a stranger, and last scrammed it at tick {last_tick}")
        return Verdict(True, "anyone may scram")

    def _judge_appointment(self, player: str, station_id: int, target: str, role: str, scene: Scene) -> Verdict | None:
        if not (verdict := self.may(player, "appoint", station_id, scene)).allowed:
            return verdict
        present = self.role(target, station_id)
        if "owner" in (role, present) and self.role(player, station_id) != "owner":
            return Verdict(False, "only an owner makes or unmakes an owner")
        return None if present is None or target == self.deeds[station_id].owner else verdict


def _is_territory(station: StationScene, chunk: ChunkKey, radius_m: float) -> bool:
    return _in_reach(set(map(chunk_of, station.cells)).intersection(station.chunks), chunk, radius_m)


def _in_reach(chunks: set[ChunkKey], chunk: ChunkKey, radius_m: float) -> bool:
    gaps = ([max(abs(own - other) - 1, 0) for own, other in zip(each, chunk, strict=True)] for each in chunks)
    return chunk in chunks or any(SECTION_SIZE * math.hypot(*gap) < radius_m for gap in gaps)
