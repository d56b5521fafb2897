"""Names and numbers as legends give them."""

from components.stations import ChunkState
from systems.view import StationInfo


def title_of(station: StationInfo) -> str:
    """Name a station, and warn if its figures are those of when it stopped."""
    is_stopped = station.state in (ChunkState.FROZEN, ChunkState.ISOLATED)
    return f"{station.name} ({station.state.lower()})" if is_stopped else station.name


def scientific(value: float) -> str:
    """Write a figure as 3.25e12. The font has too few raised digits for a power of ten."""
    digits, _, exponent = f"{value:.2e}".partition("e")
    return f"{digits}e{int(exponent)}" if exponent and abs(int(exponent)) > 2 else f"{value:.3g}"
