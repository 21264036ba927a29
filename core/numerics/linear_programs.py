"""Large linear programs, by HiGHS, which comes with scipy. numpy has nothing in its place."""

from collections.abc import Sequence
from typing import NamedTuple

from ludosheet.core.errors import OutOfRange
from ludosheet.core.numerics import HAS_SCIPY
from ludosheet.core.numerics.sparse import Floats, Matrix


class NoSolver(OutOfRange):
    """Its text can end a refusal."""


class Optimum(NamedTuple):
    """`prices` are the equations' marginal costs. Both lists are empty if it failed."""

    x: list[float]
    prices: list[float]
    pivots: int


def minimise(
    costs: Floats, equations: Matrix, sides: Sequence[float], least: Sequence[float], pivots: int
) -> Optimum:
    """costs · x, where equations @ x = sides and x ≥ least, within so many pivots."""
    if not HAS_SCIPY:
        raise NoSolver("A browser lacks the solver for large ones: the installed ludosheet has it.")
    from scipy.optimize import linprog

    found = linprog(
        costs,
        A_eq=equations,
        b_eq=sides,
        bounds=[(each, None) for each in least],
        method="highs-ds",
        options={"maxiter": pivots},
    )
    if found.x is None or not found.success:
        return Optimum([], [], found.nit)
    return Optimum(found.x.tolist(), found["eqlin"].marginals.tolist(), found.nit)
