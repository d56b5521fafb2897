"""What each unit is called, and what it is for."""

from collections.abc import Mapping

from blocks.catalogue import Block
from components.declare import Position
from render.control_room.mimic.scheme import Kind, Unit
from systems.view.network import PieceInfo
from world.space import spell

_PURPOSES = {
    Kind.REACTOR: "Its fuel heats the coolant that rises through it. The white bars are its banks of rods.",
    Kind.BOILER: "Hot water in its tubes boils the separate water round them.",
    Kind.COOLER: "The water round its tubes takes their heat.",
    Kind.DRUM: "Steam parts from the coolant here, and the water goes round again.",
    Kind.PRESSURIZER: "The steam over its water sets the pressure of the loops. Heat raises that, and spray lowers it.",
    Kind.ACCUMULATOR: "Water under a cushion of gas, which drives it out when the pressure beyond falls.",
    Kind.TANK: "Holds water, and takes up what swells or shrinks.",
    Kind.HEADER: "Gathers several lines, and shares out what they bring.",
    Kind.PIPE: "Its figures are from the sensors on this stretch.",
    Kind.JUNCTION: "Pipes meet here.",
    Kind.INTAKE: "Air is drawn in here.",
    Kind.AIR: "This lets out into the air round it.",
    Kind.CAP: "This pipe leads nowhere, and is capped.",
    Kind.BREAK: "The line is holed or broken here. Shut the valves round it, and lay the block again.",
    Kind.GRID: "The power from outside. Main pumps, fans and rod motors stop without it.",
    Kind.CONTAINMENT: "The pressure of the air in the containment.",
    Kind.GROUND: "How hard the ground shakes.",
}
"""For the rest the catalogue speaks."""


def title_of(unit: Unit) -> str:
    return (unit.name or unit.kind.value) + f" ×{unit.count}" * (unit.count > 1)


def purpose_of(unit: Unit) -> str:
    return _PURPOSES.get(unit.kind) or unit.pieces[0].block.type.purpose


def controls_of(block: Block) -> list[str]:
    """List the properties that running a plant calls for. A switch comes last, to be thrown once the rest are set."""
    declared = block.type.properties
    keys = [key for key, each in declared.items() if each.change in ("operate", "chemistry") or key == "setpoint"]
    return sorted(keys, key=lambda key: isinstance(declared[key].default, bool))


def name_of(piece: PieceInfo, names: Mapping[Position, str]) -> str:
    return names.get(piece.position) or f"{piece.block.name.replace('_', ' ')} at {spell(piece.position)}"
