"""One scenario over many seeds and values."""
