"""The first page of the control room: the mimic diagram and the annunciators."""
