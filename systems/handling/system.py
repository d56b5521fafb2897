"""What fuel handling adds to the game's vocabulary."""

from components.declare import Position
from components.places import Carried
from components.players import Player
from systems.handling import moves
from systems.handling.listing import Cooling, fuel_at, fuel_id_at, inspect, list_fuel
from systems.handling.rules import MAX_PRESSURE
from world.system import Feature
from world.tags import Tag
from world.world import World


def _lacks_fuel(world: World, position: Position) -> str | None:
    return None if fuel_id_at(world, position) else f"the {world.block(position).name} there holds no fuel"


def _figure(name: str, unit: str, summary: str, field: str) -> Tag:
    def read(world: World, position: Position) -> float:
        return float(getattr(fuel_at(world, position), field))

    return Tag("block", f"fuel.{name}", unit, summary, read, missing=_lacks_fuel)


def _cooling(world: World, position: Position) -> str:
    info = fuel_at(world, position)
    assert info is not None
    return info.cooling.value


def _carrying(world: World, player: Player) -> int:
    return world.entities.id_of(Carried, player.name) or 0


HANDLING = Feature(
    commands=[moves.take, moves.put, moves.move, moves.swap, inspect, list_fuel],
    settings=[MAX_PRESSURE],
    tags=[
        Tag("block", "fuel.id", "", "The assembly in a block, or dropped there, or 0.", fuel_id_at, steady=True),
        _figure("burnup", "MWd/kg", "The burnup of the assembly there.", "burnup_mwd_kg"),
        _figure("heavy_metal", "kg", "Its uranium and heavier elements.", "heavy_metal_kg"),
        _figure("decay_heat", "W", "Its decay heat.", "decay_heat_w"),
        _figure("temperature", "K", "The mean over the pellets of its hottest slice.", "temperature_k"),
        _figure("activity", "Bq", "The activity of the nuclides that are followed in it.", "activity_bq"),
        Tag(
            "block",
            "fuel.cooling",
            "",
            "What takes its heat: CORE, WATER or AIR.",
            _cooling,
            steady=True,
            missing=_lacks_fuel,
            words=tuple(Cooling.__members__),
        ),
        Tag("player", "carrying", "", "The id of the assembly in their hands, or 0.", _carrying, steady=True),
    ],
)
