"""What is said about the block under the crosshair."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from blocks.catalogue import Block
from components.declare import Position
from render.play.figures import figure
from render.play.quantities import unit_of
from systems.handling.listing import Cooling, FuelInfo
from systems.physics.site import Finding
from systems.view import View
from world.space import chunk_of, spell

_JOINED_WORDS = re.compile("(?<=[a-z]{2})_(?=[a-z]{2})")


@dataclass(frozen=True)
class Tooltip:
    block: Block
    place: str
    rows: list[tuple[str, str]]
    findings: list[Finding]
    is_loaded: bool


def noun_of(block: Block) -> str:
    return block.name.replace("_", " ")


def title_of(block: Block) -> str:
    return noun_of(block).capitalize()


def sentence(text: str) -> str:
    """Make a rule, a remedy or a refusal stand by itself, with blocks under the names that the inventory has."""
    text = _JOINED_WORDS.sub(" ", text.removesuffix("."))
    return f"{text[:1].upper()}{text[1:]}."


def chosen_for(block: Block) -> str:
    """List the properties that differ from their defaults."""
    declared = block.type.properties
    chosen = ((key, value) for key, value in block.values.items() if value != declared[key].default or key == "facing")
    return ", ".join(f"{key} {figure(value, declared[key].unit)}".replace("_", " ") for key, value in chosen)


def fuel_rows(fuel: FuelInfo) -> list[tuple[str, str]]:
    rows = [
        ("assembly", str(fuel.id)),
        ("burnup", figure(fuel.burnup_mwd_kg, "MWd/kg")),
        ("decay heat", figure(fuel.decay_heat_w, "W")),
        ("fuel", figure(fuel.temperature_k, "K")),
        ("activity", figure(fuel.activity_bq, "Bq")),
    ]
    return rows + [("cooled by", fuel.cooling.lower())] * (fuel.cooling is not Cooling.CORE)


def describe(view: View, position: Position, in_detail: bool, drafted: Sequence[Finding] = ()) -> Tooltip:
    """Give a block's live readings and the properties that were chosen for it, or in detail all of them.

    `drafted` has the findings of a build that is no station yet.
    """
    block, station = view.block(position), view.station_at(position)
    rows = [(reading.name, figure(reading.value, reading.unit)) for reading in view.readings_at(position)]
    if fuel := view.fuel_at(position):
        rows += [row for row in fuel_rows(fuel) if row[0] not in dict(rows)]
    # A rack shows the design of what it holds.
    design = view.catalogue.parse(fuel.block) if fuel else block
    for key, value in design.values.items():
        declared, unit = design.type.properties[key], unit_of(view, design, position, key)
        if in_detail or value != declared.default or key == "facing":
            rows.append((f"set {key}" if key in dict(rows) else key.replace("_", " "), figure(value, unit)))
    findings = [finding for finding in (station.findings if station else drafted) if finding.position == position]
    place = f"{station.name}, {spell(position)}" if station else spell(position)
    return Tooltip(block, place, rows, findings, chunk_of(position) in view.loaded_chunks)
