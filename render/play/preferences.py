"""What the window keeps for a player from one start to the next, beside the worlds themselves."""

from pathlib import Path

import platformdirs
from pydantic import BaseModel, Field, ValidationError

from components.errors import BadInput
from saves.disk import explained
from saves.user_files import UserFiles

SENSITIVITIES = (0.2, 4.0)
FIELDS_OF_VIEW_DEGREES = (40, 110)
SCALES = (0.75, 0.9, 1.0, 1.15, 1.25, 1.5, 2.0)


class Bookmark(BaseModel):
    lesson: str
    steps_done: int = Field(default=0, ge=0)


class Preferences(BaseModel):
    keys: dict[str, str] = {}
    """The chords that differ from the usual, by action."""
    sensitivity: float = Field(default=1.0, ge=SENSITIVITIES[0], le=SENSITIVITIES[1])
    invert_mouse: bool = False
    field_of_view_degrees: int = Field(default=70, ge=FIELDS_OF_VIEW_DEGREES[0], le=FIELDS_OF_VIEW_DEGREES[1])
    scale: float = Field(default=1.0, ge=SCALES[0], le=SCALES[-1])
    last_world: Path | None = None
    bookmarks: dict[Path, Bookmark] = {}
    """The lesson that is under way in each world."""
    markers: dict[Path, list[int]] = {}
    """The ticks that the player has marked in each world, whose file a replay never changes."""
    lessons_done: list[str] = []

    def markers_of(self, world: Path) -> list[int]:
        """Return a list that is kept as it changes."""
        self.markers = {path: ticks for path, ticks in self.markers.items() if ticks}
        return self.markers.setdefault(world, [])


class PreferencesFile:
    def __init__(self) -> None:
        self._path = platformdirs.user_config_path("scrambox", appauthor=False) / "preferences.json"
        self._files = UserFiles(Path())
        self.problem = ""
        """Why the file could not be used. It is then left as it is."""
        self.preferences = Preferences()
        try:
            if self._path.exists():
                self.preferences = Preferences.model_validate_json(self._files.read_text(str(self._path)))
        except ValidationError as error:
            first = error.errors()[0]
            self.problem = ": ".join([str(self._path), *map(str, first["loc"]), first["msg"]])
        except BadInput as error:
            self.problem = str(error)
        self._written = self.preferences.model_copy(deep=True)

    def write_changes(self) -> None:
        """Raises `BadInput`, once for each change that cannot be written."""
        if self.preferences == self._written or self.problem:
            return
        self._written = self.preferences.model_copy(deep=True)
        with explained(f"write {self._path}"):
            self._path.parent.mkdir(parents=True, exist_ok=True)
        self._files.write_text(str(self._path), self.preferences.model_dump_json(indent=2) + "\n")
