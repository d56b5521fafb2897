"""Looking at a build once, and finding all its parts and all its faults."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace

from blocks.catalogue import Block
from blocks.values import Whole
from components.declare import Position
from components.places import Failed, Leak, Machine, Terminal, Wrecked
from components.stations import Station, Structure
from systems.assembly.flood import Flood, TooLarge
from systems.assembly.layout import lay_out
from systems.assembly.masses import part_masses
from systems.assembly.rods import find_rods
from systems.physics.fuel_design import design_of
from systems.physics.instruments import is_channel, mounting_of, quantity_of
from systems.physics.lattice.design import lattice_of
from systems.physics.site import Finding, Part, Site
from world.controls import locked_places, takes_lock
from world.settings import Setting
from world.space import Box, neighbours, positions_in
from world.stations import places_of
from world.wires import wired_to
from world.world import World

MAX_FUEL_BLOCKS = 4_096
MAX_FUEL_SPAN = 32
CONTROLLER_GONE = "the controller is gone"
MAX_SENSORS = Setting(
    "limits.max_sensors_per_station", Whole(1, 4096), 512, "A station with more sensors does not form."
)
MAX_FLUID_NODES = Setting(
    "limits.max_fluid_nodes_per_station",
    Whole(1, 4096),
    4096,
    "A station with more blocks that hold fluid does not form.",
)


def survey(world: World, station: Station, structure: Structure, held: Collection[Position]) -> Site:
    """Find a station's blocks from its controller, and from the fuel and fluid that it held, which need none."""
    if structure.disbanded:
        return Site(
            structure.controller, {}, set(), [Finding(True, structure.controller, "it is disbanded", "Assemble anew")]
        )
    flood = Flood(world, station)
    try:
        return _Survey(world, structure, flood).run(held)
    except TooLarge as error:
        if not structure.chunks:
            return Site(structure.controller, {}, set(), [error.finding])
        # What was there must go on running, so only the additions are left out.
        confined = Flood(world, station, within=set(positions_in(places_of(structure))))
        site = _Survey(world, structure, confined).run(held, with_limits=False)
        site.findings.insert(0, error.finding)
        site.overgrowth = flood.chunks
        return site


class _Survey:
    def __init__(self, world: World, structure: Structure, flood: Flood) -> None:
        self._world = world
        self._flood = flood
        self._station_id = structure.id
        self._bound = [(position, world.catalogue.parse(text)) for position, text in structure.bound]
        self._site = Site(structure.controller, {}, set(), [])
        self._core: dict[Position, Block] = {}
        self._wrecks: list[Position] = []
        self._by_part: dict[str | None, list[Position]] = defaultdict(list)
        machines = (world.entities.find(Machine, failed.id) for failed in world.entities.all(Failed))
        self._failed = {machine.position for machine in machines if machine}
        self._locked = {place for place in locked_places(world, structure.id) if takes_lock(flood.block(place))}

    def run(self, held: Collection[Position], with_limits: bool = True) -> Site:
        site, flood = self._site, self._flood
        has_controller = flood.block(site.controller).type.part == "controller"
        self._core = core = flood.core([*held, *neighbours(site.controller) * has_controller])
        self._empty_wrecks()
        fuel = sorted((place for place in core if core[place].type.part == "fuel"), key=lambda p: (p[0], p[2], p[1]))
        if not fuel and not has_controller and not self._wrecks:
            self._fault(site.controller, "neither controller nor fuel is left", "Build anew and assemble again")
            return site
        site.blocks = core | flood.machines([*[site.controller] * has_controller, *held], core)
        for position, block in site.blocks.items():
            self._by_part[block.type.part].append(position)
        if with_limits:
            self._require_in_limits(fuel)
        self._check_controller(has_controller)
        site.fuel = [self._part(position) for position in fuel]
        site.machines = [self._part(position) for position in site.blocks if position not in core]
        terminals = self._world.entities.keys(Terminal)
        site.wires = {position: wired_to(self._world, position) for position in site.blocks if position in terminals}
        self._find_openings()
        self._check_pools()
        site.cabinets = self._bind("cabinet", self._of("cabinet"))
        site.sensors = self._bind("sensor", [position for position in self._of("sensor") if self._is_mounted(position)])
        if fuel:
            self._find_core_parts(fuel)
        elif core:
            self._fault(next(iter(core)), "the core has no fuel", "Place a fuel_channel in it")
        site.places = {*site.blocks, *(part.position for part in (*site.sensors, *site.cabinets))}
        site.findings += flood.findings.values()
        return site

    def _empty_wrecks(self) -> None:
        """Have each block whose fuel has collapsed count as what is left of it: its moderator, or nothing."""
        entities, catalogue = self._world.entities, self._world.catalogue
        places = (entities.get(Machine, wrecked.id).position for wrecked in entities.all(Wrecked))
        self._wrecks = wrecks = sorted(place for place in places if place in self._core)
        if wrecks:
            self._warn(wrecks[0], f"the fuel has collapsed in {len(wrecks)} of the core's blocks", "Replace them")
        for place in wrecks:
            left = lattice_of(catalogue.library, design_of(self._core[place])).moderator or "air"
            empty = catalogue.parse("empty_channel")
            self._core[place] = replace(empty, text=f"empty_channel[coolant={left}]", values={"coolant": left})

    def _find_core_parts(self, fuel: list[Position]) -> None:
        site = self._site
        sources = {position: site.blocks[position] for position in self._beside_core("source")}
        library = self._world.catalogue.library
        site.layout = part_masses(library, site, lay_out(library, self._core | sources, fuel))
        failed = {place for place in self._failed if place in site.blocks and site.blocks[place].type.is_machine}
        for position in sorted(failed):
            self._warn(position, f"this {site.blocks[position].name} has failed", "Repair or replace it")
        find_rods(site, failed | self._locked)
        site.fans = [self._fan(position) for position in self._beside_core("fan")]
        site.coolers = [self._part(position) for position in self._beside_core("cooler")]
        has_flux_sensor = any(part.block.values["measures"] == "flux" for part in site.sensors)
        for present, rule, remedy in (
            (site.rods, "no rod can shut the core down", "Place a control_rod_channel beside or above fuel"),
            (
                site.fans or site.parts("inlet"),
                "nothing drives coolant through the core",
                "Give it a fan or a core_inlet",
            ),
            (has_flux_sensor, "nothing measures the power", "Place a flux_sensor against the core"),
            (site.cabinets, "no trip is automatic", "Place a protection_cabinet against the controller"),
        ):
            if not present:
                self._warn(site.controller, rule, remedy)

    def _find_openings(self) -> None:
        site, fluid = self._site, [part for part in self._site.machines if part.block.type.ports]
        around = {place for part in fluid for place in neighbours(part.position)}.difference(site.blocks)
        site.air = {place for place in around if not self._flood.block(place).type.solid}
        site.leaks = {
            part.position: leak.area_m2 for part in fluid if (leak := self._world.entities.find(Leak, part.id))
        }

    def _check_pools(self) -> None:
        is_water, block = self._world.catalogue.is_water, self._flood.block
        around = {place for cell, each in self._core.items() if is_water(each) for place in neighbours(cell)}
        if racks := sorted(place for place in around.difference(self._core) if block(place).type.part == "rack"):
            rule = "the water against this rack is joined to the core, so the whole pool counts as its reflector"
            self._warn(racks[0], rule, "Part the pool from the core with a wall or a gap")

    def _require_in_limits(self, fuel: list[Position]) -> None:
        if len(fuel) > MAX_FUEL_BLOCKS:
            raise TooLarge(fuel[-1], f"a core has at most {MAX_FUEL_BLOCKS:,} fuel blocks, not {len(fuel):,}")
        if fuel and (span := max(Box.around(fuel).shape)) > MAX_FUEL_SPAN:
            raise TooLarge(fuel[-1], f"fuel spans at most {MAX_FUEL_SPAN} blocks, not {span}")
        if len(sensors := self._of("sensor")) > (limit := self._world.settings.whole(MAX_SENSORS)):
            raise TooLarge(sensors[-1], f"a station has at most {limit:,} sensors, not {len(sensors):,}")
        fluid = [position for position, block in self._site.blocks.items() if block.type.ports]
        if len(fluid) > (limit := self._world.settings.whole(MAX_FLUID_NODES)):
            raise TooLarge(fluid[-1], f"a station has at most {limit:,} blocks that hold fluid, not {len(fluid):,}")

    def _check_controller(self, in_place: bool) -> None:
        site, controllers = self._site, self._of("controller")
        touching = [position for position in controllers if self._touches_core(position)]
        if touching and site.controller not in touching:
            site.controller = touching[0]
        elif not in_place:
            self._fault(site.controller, CONTROLLER_GONE, "Place a reactor_controller against the core")
        elif not touching:
            remedy = "Place it with one face against moderator, fuel or a rod channel"
            self._fault(site.controller, "the controller touches no core", remedy)
        for position in controllers:
            if position != site.controller:
                self._warn(position, "a station uses one controller, so this one is a spare", "Remove it, or leave it")

    def _bind(self, part: str, positions: list[Position]) -> list[Part]:
        """List the parts of a kind that are present, and those that protection counted on and has lost."""
        parts = {position: self._part(position) for position in positions}
        for position, block in self._bound:
            if block.type.part == part and (position not in parts or self._is_supplanted(block, parts[position].block)):
                parts[position] = Part(0, position, block, False)
                votes = part != "sensor" or is_channel(block)
                remedy = f"Replace it, or {'shut down and ' * votes}unlink its place"
                outcome = "votes to trip" if votes else "reads as a fault"
                self._warn(position, f"the {block.name} here is lost, and {outcome}", remedy)
        return [parts[position] for position in sorted(parts)]

    def _is_supplanted(self, old: Block, new: Block) -> bool:
        """While the core runs, a channel is lost to a sensor of another quantity as it is to any other block."""
        is_other = old.type.part == "sensor" and is_channel(old) and quantity_of(old) != quantity_of(new)
        return is_other and not self._world.plants.find(self._station_id)[1].safety.shut_down

    def _fan(self, position: Position) -> Part:
        part = self._part(position)
        if not (is_open := any(not self._flood.block(place).type.solid for place in neighbours(position))):
            self._warn(position, "this fan has no air to draw", "Clear one of its faces")
        return Part(part.id, position, part.block, part.working and is_open and bool(part.block.values["running"]))

    def _beside_core(self, part: str) -> list[Position]:
        for position in self._of(part):
            if not self._touches_core(position):
                name = self._site.blocks[position].name
                self._warn(position, f"this {name} does not touch the core, so it does nothing", "Move it")
        return [position for position in self._of(part) if self._touches_core(position)]

    def _is_mounted(self, sensor: Position) -> bool:
        blocks = self._site.blocks
        parts, described = mounting_of(blocks[sensor])
        if not parts or any(place in blocks and blocks[place].type.part in parts for place in neighbours(sensor)):
            return True
        self._warn(sensor, f"this {blocks[sensor].name} does not touch {described}, so it does nothing", "Move it")
        return False

    def _touches_core(self, position: Position) -> bool:
        return not self._core.keys().isdisjoint(neighbours(position))

    def _of(self, part: str) -> list[Position]:
        return self._by_part[part]

    def _part(self, position: Position) -> Part:
        works = position not in self._failed and position not in self._locked
        return Part(self._world.entity_at(position), position, self._site.blocks[position], works)

    def _fault(self, position: Position, rule: str, remedy: str) -> None:
        self._site.findings.append(Finding(True, position, rule, remedy))

    def _warn(self, position: Position, rule: str, remedy: str) -> None:
        self._site.findings.append(Finding(False, position, rule, remedy))
