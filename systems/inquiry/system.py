"""The `why` command."""

from collections.abc import Iterable
from typing import Annotated

from components.errors import BadInput, unknown
from components.journal import Action
from components.places import Marker
from components.stations import Station
from systems.inquiry.chains import Chain, trace_back
from systems.inquiry.events import list_events
from systems.inquiry.evidence import Evidence
from systems.inquiry.targets import Fallout, LostBlock, Mishap, Target
from world.arguments import CHUNK_COORDINATE, PositionArgument, find_station
from world.authority import is_outsider
from world.commands import Argument, Call, command
from world.space import chunk_of
from world.system import Feature

_PLACES = PositionArgument()


class TargetArgument(Argument):
    """A place, `chunk CX CZ`, `trip STATION` or a station, or the tag that shows one of these."""

    placeholder = "POS|chunk CX CZ|trip STATION|STATION"

    def width(self, first_word: str) -> int:
        return 1 if "," in first_word else {"chunk": 3, "trip": 2}.get(first_word.casefold(), _PLACES.width(first_word))

    def read(self, call: Call, words: list[str]) -> Target:
        tag, _, place = words[0].rpartition("@")
        kind, station = words[0].casefold(), call.world.entities.lookup(Station, words[0])
        if station and len(words) == 1:
            return Mishap(station.name)
        if kind == "trip" or (not tag and ".trip" in kind):
            name = words[-1] if kind == "trip" else words[0][: kind.index(".trip")]
            return Mishap(find_station(call.world, name).name, Action.TRIP.value)
        if "chunk" in (kind, tag.casefold()):
            if len(coordinates := words[1:] or place.split(",")) != 2:
                raise BadInput("a chunk is written chunk CX CZ")
            x, z = (int(CHUNK_COORDINATE.parse(each, "a chunk's coordinate")) for each in coordinates)
            return Fallout((x, z))
        if len(words) == 1 and not set(place) & set(",/") and not call.world.entities.lookup(Marker, place):
            raise unknown("station or marker", place, self.suggest(call))
        position = _PLACES.read(call, words if len(words) > 1 else place.split(","))
        return Fallout(chunk_of(position)) if tag.casefold() == "contamination" else LostBlock(position)

    def suggest(self, call: Call) -> Iterable[str]:
        return ("chunk", "trip", *(each.name for each in call.world.entities.all(Station)), *_PLACES.suggest(call))


@command("why", logged=False)
def why(call: Call, target: Annotated[Target | None, TargetArgument()] = None) -> str:
    """Trace a lost block, fallout, a trip, or else the worst that has happened, back to the commands before it."""
    world, target = call.world, target or Mishap()
    # A journal is its team's own. What happens to blocks and land is there for all to see.
    stations = world.entities.all(Station)
    closed = {each.name for each in stations if call.player and is_outsider(each, call.player)}
    events = list_events(Evidence(world), world.read_log())
    if call.player:
        events = [each for each in events if set(each.stations) - closed or each.actor == call.actor]
    if isinstance(target, Mishap) and target.station in closed:
        return f"Only its own team can trace what happened at {target.station}."
    if (finding := target.find(world, events)) is None:
        return target.absence
    return str(Chain(finding) if finding.station in closed else trace_back(world, events, finding))


INQUIRY = Feature(commands=[why])
