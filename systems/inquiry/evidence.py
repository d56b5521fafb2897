"""What a world remembers of its past."""

from components.damage import Loss
from components.journal import Entry, Journal
from components.stations import Station
from world.world import World


class Evidence:
    """A world keeps only its latest entries and losses, so its earlier snapshots can add to them."""

    def __init__(self, world: World) -> None:
        self.station_names: dict[int, str] = {}
        self.entries: dict[tuple[int, int], Entry] = {}
        self.losses: dict[int, Loss] = {}
        self.is_whole = False
        self.add_earlier(world)

    def add_earlier(self, world: World) -> None:
        """What is known already stands, since an entry's count and a station's name can change."""
        entities = world.entities
        losses = {loss.sequence: loss for loss in entities.all(Loss)}
        self.station_names = {each.id: each.name for each in entities.all(Station)} | self.station_names
        self.entries = {entry.place: entry for entry in entities.all(Entry)} | self.entries
        self.losses = losses | self.losses
        self.is_whole = not (min(losses, default=0) or any(each.first_sequence for each in entities.all(Journal)))
