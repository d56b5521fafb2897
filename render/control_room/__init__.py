"""A station's control room, apart from how it is drawn."""
