"""The mimic's colours."""

from render.control_room.mimic.readings import Mood
from render.control_room.mimic.scheme import Circuit
from render.panels.theme import DIM, GREEN, RED, TEXT, VIOLET, Colour

STEEL: Colour = (0.56, 0.62, 0.7, 1.0)
HOLLOW: Colour = (0.11, 0.13, 0.165, 1.0)
WATER: Colour = (0.13, 0.29, 0.47, 1.0)
GLOW: Colour = (1.0, 0.62, 0.2, 1.0)

CIRCUITS: dict[Circuit, Colour] = {
    Circuit.STEAM: (0.85, 0.87, 0.92, 1.0),
    Circuit.HOT: (0.96, 0.42, 0.28, 1.0),
    Circuit.COLD: (0.27, 0.58, 1.0, 1.0),
    Circuit.WATER: (0.2, 0.76, 0.72, 1.0),
    Circuit.AIR: (0.78, 0.76, 0.55, 1.0),
    Circuit.WIRE: (0.9, 0.75, 0.3, 1.0),
}
MOODS = {Mood.READING: TEXT, Mood.TRUTH: VIOLET, Mood.ON: GREEN, Mood.OFF: DIM, Mood.FAULT: RED}
