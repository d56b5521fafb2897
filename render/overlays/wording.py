"""Names and numbers as legends give them."""

from components.stations import ChunkState
from systems.view import StationInfo

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def title_of(station: StationInfo) -> str:
    """Name a station, and warn if its figures are those of when it stopped."""
    is_stopped = station.state in (ChunkState.FROZEN, ChunkState.ISOLATED)
    return f"{station.name} ({station.state.lower()})" if is_stopped else station.name


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def scientific(value: float) -> str:
    """Write a figure as 3.25×10¹²."""
    digits, _, exponent = f"{value:.2e}".partition("e")
    return f"{digits}×{power_of_ten(int(exponent))}" if exponent and abs(int(exponent)) > 2 else f"{value:.3g}"


def power_of_ten(exponent: int) -> str:
    return "10" + str(exponent).translate(_RAISED)
