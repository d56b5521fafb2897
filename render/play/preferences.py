"""What a player has chosen for every world: keys, the mouse and the size of the panels."""

from pydantic import BaseModel, Field


class Preferences(BaseModel):
    keys: dict[str, str] = Field(default_factory=dict)
    sensitivity: float = 1.0
