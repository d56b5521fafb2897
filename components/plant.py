"""The numbers that a station has one of."""

from components.declare import QUEUE, Row, Span, fixed, link, state
from components.drives import Machinery
from components.electric import Electric
from components.fluid import Network
from components.ledger import Ledger
from components.pace import Pace
from components.protection import Protection
from components.ratings import Ratings
from components.safety import Safety
from components.sensors import Panel


class Plant(Row, pool="plants"):
    """A station as kernels see it. One without a core has no rods or sensors either."""

    station_id: int = fixed()
    core: int = link("cores")
    rods: Span = link("rods")
    fingers: Span = link("fingers")
    rod_regulators: Span = link("rod_regulators")
    sensors: Span = link("sensors")
    tube_walls: Span = link("tube_walls")
    rated_power_w: float = fixed()
    ground_acceleration_m_s2: float = state(QUEUE)
    """The peak of the shaking. Any blast may raise it, and the sensors' system lets it die away."""
    pump_lost: bool = state("drives")
    """Within the last minute, primary pumps with over a tenth of the flow have stopped."""
    pump_left: bool = state("drives")
    """Some primary pump is still driven."""
    turbine_stopped: bool = state("drives")
    """It has turbines, and all their stop valves are shut."""

    electric: Electric
    machinery: Machinery
    network: Network
    pace: Pace
    ratings: Ratings
    panel: Panel
    protection: Protection
    safety: Safety
    ledger: Ledger
