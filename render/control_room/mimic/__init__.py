"""The mimic diagram and the annunciators, short of drawing them."""
