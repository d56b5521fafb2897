"""A store for work that must leave no trace in a world."""

from world.store import SectionStore, content_digest


class ScratchStore:
    """Reads through to a world's store, and keeps what is added to itself."""

    def __init__(self, under: SectionStore) -> None:
        self._under = under
        self._added: dict[str, bytes] = {}

    def put(self, content: bytes) -> str:
        self._added[digest := content_digest(content)] = content
        return digest

    def get(self, digest: str) -> bytes:
        return self._added[digest] if digest in self._added else self._under.get(digest)
