"""What the catalogue's TOML files can say about a kind of block."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

CorePart = Literal["moderator", "fuel", "rod_channel"]
FluidPart = Literal["pipe", "tubes", "vessel", "inlet", "outlet", "supply", "condenser"]
InlinePart = Literal["pump", "feed_pump", "valve", "check_valve", "relief", "turbine"]
ControlPart = Literal["controller", "cabinet", "button", "sensor", "regulator", "panel", "control_room", "computer"]
DrivePart = Literal["motor", "shaft", "fan", "heater", "cooler", "igniter", "battery", "generator"]
Part = Literal[
    CorePart, FluidPart, InlinePart, ControlPart, DrivePart, "source", "rack", "monitor", "mischief", "container"
]
CORE_PARTS: frozenset[Part] = frozenset({"moderator", "fuel", "rod_channel"})


class _Entry(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Property(_Entry):
    """Something that a builder chooses about a block. One with no range, choices or text is true or false."""

    summary: str
    default: bool | int | float | str | None = None
    range: tuple[int | float, int | float] | None = None
    whole: bool = False
    unit: str = ""
    choices: tuple[str, ...] | Literal["lattices", "absorbers", "directions"] | None = None
    """The allowed words, or the table of the material library that has them."""
    text: bool = False
    change: Literal["never", "shut_down", "set_up", "operate", "chemistry"] = "never"
    """When `set` may change it: never, on a shut-down core, by an engineer, by an operator, or by a chemist."""
    at_least: str | None = None
    at_most: str | None = None
    """The settings that `set` keeps it within."""


class Look(_Entry):
    """How the window draws a block: a pattern in two colours."""

    pattern: str
    colour: str
    accent: str
    clear: bool = False


class Instrument(_Entry):
    """A sensor's imperfections. Error and noise are shares of the reading."""

    error: float
    noise: float
    lag_s: float


class Power(_Entry):
    """How a block depends on electricity. Pumps and heaters draw what their work takes, on top of `load_w`."""

    bus: Literal["main", "essential", "control"]
    load_w: float = 0.0
    without: Literal[
        "stops", "coasts", "holds", "shuts", "trips", "drops its rods", "reads a fault", "loses its vacuum"
    ]


class Body(_Entry):
    """A block's cubic metre as heat, blast and radiation meet it. The defaults are for a machine of steel and air."""

    density_kg_m3: float = 1500.0
    heat_capacity_j_kg_k: float = 480.0
    conductivity_w_m_k: float = 8.0
    resilience_per_s: float = 0.0
    """How fast it returns to ambient by ways that are not modelled, such as a draught, in physical seconds."""
    melting_k: float = 1750.0
    """Where a melt begins to eat into it."""
    latent_heat_j_kg: float = 270e3
    water_share: float = 0.0
    """Of its mass, which a melt drives out."""
    blast_resistance: float = 6.0
    """On the scale of explosion power, where stone has 6."""
    burning_j_kg: float = 0.0
    """Its heat of combustion, if a fire can spread to it."""


class ShellMaterial(_Entry):
    """What a block gives to a containment."""

    membrane_pa: float
    bending_pa: float
    leak_percent_per_day: float
    """At design pressure, of a containment made wholly of it."""
    blast_share: float = 0.3
    """The part of the atmosphere's work that becomes blast when it fails. The default is for what is brittle."""
    limit_pa: float | None = None
    """The most that a containment with it can hold, whatever its shape."""
    seal_percent_per_day: float = 0.0
    """What each hatch or penetration adds to the leak."""


WEAK_SHELL = ShellMaterial(membrane_pa=3e6, bending_pa=3e6, leak_percent_per_day=5.0)
"""Of a block that has the tag containment_material_weak and no figures of its own."""


class BlockType(_Entry):
    purpose: str
    group: Literal["terrain", "building", "core", "plumbing", "control", "instruments"]
    look: Look | None = None
    part: Part | None = None
    """What it is to a station."""
    ports: Literal["all", "tubes", "inline"] | None = None
    """Where fluid can enter: on all faces; on all but those to a vessel; or at its back and its front."""
    material: str | None = None
    """What neutrons meet in it. `{key}` stands for a property's value."""
    solid: bool = True
    body: Body = Body()
    shell: ShellMaterial | None = None
    instrument: Instrument | None = None
    power: Power | None = None
    figures: dict[str, float] = {}
    """Fixed figures of the design, with their units in their names."""
    properties: dict[str, Property] = {}

    @property
    def is_machine(self) -> bool:
        """Whether each such block is an entity from the moment that it is placed."""
        return self.part not in (None, "moderator")

    @property
    def is_placeholder(self) -> bool:
        """Whether it keeps the name and state of a Minecraft block."""
        return "name" in self.properties and "state" in self.properties

    @property
    def is_hatch(self) -> bool:
        return self.shell is not None and "open" in self.properties

    @property
    def is_penetration(self) -> bool:
        return self.shell is not None and self.ports is not None


class BlockTag(_Entry):
    """A named set of blocks."""

    description: str
    blocks: tuple[str, ...] = ()
