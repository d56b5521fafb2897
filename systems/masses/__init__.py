"""Fuel of one station that lies too far apart to share its neutrons."""
