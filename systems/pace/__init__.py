"""Long steps for the heat and fluid of a station in which little is happening."""
