"""Two solvers for the coarse equations of a core. Both start from `multiplier`, and leave their answer there."""

import math

import numpy as np

from components.declare import Rows
from components.flux import FluxCoupling, FluxEquation
from world.kernel import kernel

LEAST_STIFFNESS = 0.01
"""The share of its loss that the preconditioner grants a node, so that one without neighbours has some."""
DRIVEN_TOLERANCE = 1e-5


@kernel
def _respond(equations: Rows[FluxEquation], couplings: Rows[FluxCoupling], shift: float) -> float:
    """Set response = (K + loss − shift·production)·direction, and return direction·response."""
    curvature = 0.0
    start = np.uint64(0)  # Unsigned indexes need no test for counting from the end.
    for row in equations:
        response = (row.conductance + row.loss - shift * row.production) * row.direction
        end = np.uint64(row.couplings_end)
        for index in range(start, end):
            coupling = couplings[index]
            response -= coupling.conductance * equations[np.uint64(coupling.node)].direction
        start = end
        row.response = response
        curvature += response * row.direction
    return curvature


@kernel
def rayleigh_quotient(equations: Rows[FluxEquation], couplings: Rows[FluxCoupling]) -> float:
    """Return losses over production for the shape as it is: 1/k, with an error of second order and never too low."""
    production = 0.0
    for row in equations:
        row.direction = row.multiplier
        production += row.production * row.multiplier * row.multiplier
    return _respond(equations, couplings, 0.0) / production


@kernel
def _best_step(slope: float, curvature: float, overlap: float, size: float) -> float:
    """Return the t that minimises (2t·slope + t²·curvature) / (1 + 2t·overlap + t²·size)."""
    bend = curvature * overlap - slope * size
    root = math.sqrt(max(curvature * curvature - 4.0 * bend * slope, 0.0))
    return -2.0 * slope / (curvature + root) if curvature > 0.0 else (root - curvature) / (2.0 * bend)


@kernel
def find_eigenshape(
    equations: Rows[FluxEquation], couplings: Rows[FluxCoupling], most_steps: int, tolerance: float
) -> tuple[float, bool]:
    """Minimise the Rayleigh quotient by conjugate gradients. Return 1/k, and whether the residual met the tolerance."""
    eigenvalue = rayleigh_quotient(equations, couplings)
    norm = gradient = 0.0
    for row in equations:
        row.compliance = 1.0 / (
            row.conductance + max(row.loss - eigenvalue * row.production, LEAST_STIFFNESS * row.loss)
        )
        row.residual = row.response - eigenvalue * row.production * row.multiplier
        row.direction = -row.residual * row.compliance
        norm += row.production * row.multiplier * row.multiplier
        gradient -= row.residual * row.direction
    for _ in range(most_steps):
        if not gradient > tolerance * tolerance * norm:
            break
        curvature = _respond(equations, couplings, eigenvalue)
        slope = overlap = size = 0.0
        for row in equations:
            slope += row.direction * row.residual
            overlap += row.direction * row.production * row.multiplier
            size += row.direction * row.production * row.direction
        step = _best_step(slope / norm, curvature / norm, overlap / norm, size / norm)
        if not math.isfinite(step):
            break
        norm += step * (2.0 * overlap + step * size)
        change = step * (2.0 * slope + step * curvature) / norm
        eigenvalue += change
        last_gradient, gradient, turn = gradient, 0.0, 0.0
        for row in equations:
            row.multiplier += step * row.direction
            difference = step * row.response - change * row.production * row.multiplier
            row.residual += difference
            gradient += row.residual * row.compliance * row.residual
            turn += row.residual * row.compliance * difference
        memory = max(turn / last_gradient, 0.0)  # Polak and Ribière's choice, which restarts by itself.
        for row in equations:
            row.direction = memory * row.direction - row.residual * row.compliance
    for row in equations:
        row.multiplier = abs(row.multiplier)
    return eigenvalue, not gradient > tolerance * tolerance * norm


@kernel
def find_driven_shape(
    equations: Rows[FluxEquation], couplings: Rows[FluxCoupling], shift: float, most_steps: int
) -> bool:
    """Solve (K + loss − shift·production)·shape = drive by conjugate gradients.

    Return false if it has no positive answer: nothing drives the core, or part of it multiplies without a drive.
    """
    work = 0.0
    for row in equations:
        row.direction = row.multiplier
        work += row.drive * row.multiplier
    curvature = _respond(equations, couplings, shift)
    if not (curvature > 0.0 and 0.0 < work < math.inf):
        return False
    # Only the shape matters, so the drive is scaled to suit the starting guess.
    scale = curvature / work
    gradient = goal = 0.0
    for row in equations:
        row.compliance = 1.0 / (row.conductance + max(row.loss - shift * row.production, LEAST_STIFFNESS * row.loss))
        drive = scale * row.drive
        row.residual = drive - row.response
        row.direction = row.residual * row.compliance
        gradient += row.residual * row.direction
        goal += drive * row.compliance * drive
    for _ in range(most_steps):
        if not gradient > DRIVEN_TOLERANCE * DRIVEN_TOLERANCE * goal:
            break
        curvature = _respond(equations, couplings, shift)
        if not curvature > 0.0:
            return False
        step = gradient / curvature
        last_gradient, gradient = gradient, 0.0
        for row in equations:
            row.multiplier += step * row.direction
            row.residual -= step * row.response
            gradient += row.residual * row.compliance * row.residual
        memory = gradient / last_gradient
        for row in equations:
            row.direction = memory * row.direction + row.residual * row.compliance
    return True
