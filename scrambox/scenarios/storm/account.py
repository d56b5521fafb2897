"""What the oracle knows of a world. It learns from the commands given, and never asks the gate."""

from dataclasses import dataclass, field

from blocks.values import show
from components.declare import ChunkKey
from components.players import ADMIN
from components.stations import Station
from scrambox.scenarios.storm.scene import Register, Scene, StationScene
from scrambox.scenarios.storm.turn import Outcome, Step, Turn


@dataclass
class Deed:
    """Whose a station is. The admin's has neither owner nor team."""

    owner: str | None
    team: str | None
    roles: dict[str, str]
    scram_ticks: dict[str, int] = field(default_factory=dict)
    cards: set[str] = field(default_factory=set)


class Account:
    def __init__(self, register: Register) -> None:
        self.deeds = {station.id: _deed_of(station) for station in register.stations}
        for station_id, holder in (card.issue for card in register.cards):
            self.deeds[station_id].cards.add(holder)
        self.reactive_ticks: dict[int, int] = {}
        """When each station was last seen without its shutdown margin."""
        self.nan_ticks: dict[int, int] = {}
        """When each station was last given `inject nan`, which acts in the tick that follows."""
        self.collapsed: set[int] = set()
        """The assemblies that have gone into a melt."""
        self._explicit = {each.name: show(each.value) for each in register.overrides}
        self._teams = {player.name: player.team for player in register.players}
        self._online = {player.name for player in register.players if player.online}
        self._claims = {claim.chunk: claim.team for claim in register.claims}

    def role(self, player: str, station_id: int) -> str | None:
        """Return None for a stranger."""
        deed = self.deeds[station_id]
        return deed.roles.get(player, "visitor") if self._teams.get(player, player) == deed.team else None

    def learn(self, turn: Turn) -> None:
        scene = turn.after
        self.reactive_ticks = {key: tick for key, tick in self.reactive_ticks.items() if tick <= scene.tick}
        self.reactive_ticks |= {key: scene.tick for key, each in scene.stations.items() if lacks_margin(each, scene)}
        if turn.step.verb == "wait":
            self.collapsed.update(set(turn.before.fuel.present).difference(scene.fuel.present))
        elif turn.went_back:
            self.collapsed.difference_update(scene.fuel.present)
        elif turn.outcome is Outcome.ACCEPTED:
            self._learn_command(turn.step, turn.before, scene)

    def _learn_command(self, step: Step, before: Scene, after: Scene) -> None:
        player, arguments = step.player, step.arguments
        named_id = after.station_id(step.options.get("name") or next(iter(arguments), ""))
        match step.verb:
            case "config":
                self._explicit[arguments[0]] = arguments[1]
            case "join":
                self._teams.setdefault(arguments[0], step.options.get("team", f"team of {arguments[0]}"))
                self._online.add(arguments[0])
            case "leave":
                self._online.remove(arguments[0])
            case "claim" if player:
                self._claims[chunk_in(step)] = self._teams[player]
            case "unclaim":
                self._claims.pop(chunk_in(step), None)
            case "role" if named_id:
                self.deeds[named_id].roles[arguments[1]] = arguments[2]
            case "card" if arguments[0] in ("issue", "revoke") and (issuer_id := after.station_id(arguments[1])):
                self.deeds[issuer_id].cards ^= {arguments[2]}
            case "team" if arguments[0] != "invite":
                self._change_team(arguments[1] if arguments[0] == "set" else str(player), arguments[-1])
            case "station" if parted_id := after.station_id(arguments[1]):
                deed = self.deeds[parted_id]
                if arguments[0] == "disband":
                    deed.roles, deed.cards = {str(deed.owner): "owner"}, set()
                elif arguments[0] == "accept" or (player is None and arguments[2] != deed.owner):
                    self._hand_over(deed, player or arguments[2], after.stations[parted_id].chunks)
            case "scram" if named_id and player and self.role(player, named_id) is None:
                self.deeds[named_id].scram_ticks[player] = after.tick
            case "inject" if arguments[0] == "nan" and (poisoned_id := after.station_id(arguments[1])):
                self.nan_ticks[poisoned_id] = after.tick
            case "assemble" | "paste" if named_id and "name" in step.options:
                # A ruin's name can be built on, and the station is then the new assembler's.
                if named_id not in before.stations or not before.stations[named_id].cells:
                    deed = Deed(player, self._teams[player], {player: "owner"}) if player else Deed(None, None, {})
                    self.deeds[named_id] = deed

    def _change_team(self, player: str, team: str) -> None:
        old, self._teams[player] = self._teams[player], team
        for deed in self.deeds.values():
            deed.cards.discard(player)
            if player != deed.owner:
                deed.roles.pop(player, None)
        if old not in self._teams.values():
            self._claims = {chunk: holder for chunk, holder in self._claims.items() if holder != old}

    def _hand_over(self, deed: Deed, player: str, chunks: tuple[ChunkKey, ...]) -> None:
        if (team := self._teams[player]) == deed.team:
            deed.roles[str(deed.owner)] = "shift_supervisor"
        else:
            self._claims |= {chunk: team for chunk in chunks if deed.team and self._claims.get(chunk) == deed.team}
            deed.roles, deed.cards = {}, set()
        deed.owner, deed.team, deed.roles[player] = player, team, "owner"


def lacks_margin(station: StationScene, scene: Scene) -> bool:
    """Say whether a core is too near critical to count as shut down, by its reactivity and not by its own flag."""
    margin_pcm = float(scene.settings["safety.margin_pcm"])
    return station.has_fuel and not float(station.tags["model.reactivity"]) <= -margin_pcm


def _deed_of(station: Station) -> Deed:
    if station.owner == ADMIN:
        return Deed(None, None, {})
    roles = {player: role.lower() for player, role in station.roles}
    return Deed(station.owner, station.team, roles | {station.owner: "owner"}, dict(station.outsider_scrams))


def chunk_in(step: Step) -> ChunkKey:
    return int(step.arguments[0]), int(step.arguments[1])
