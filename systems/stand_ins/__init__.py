"""A few large slices that take the ticks of a large core, while it is calm."""
