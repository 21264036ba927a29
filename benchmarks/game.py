"""The value and both mixes of random zero-sum games."""

import nashpy
import numpy as np
from scipy.optimize import linprog

import ludosheet
from benchmarks.measure import compare, memory

GOALS = {10: 15, 100: 4, 500: 2.5}


def _with_nashpy(game):
    return nashpy.Game(game).linear_program()


def _with_highs(game):
    """One linear program, whose dual solution is the other player's mix."""
    m, n = game.shape
    return linprog(
        c=np.append(np.zeros(m), -1),
        A_ub=np.column_stack([-game.T, np.ones(n)]),
        b_ub=np.zeros(n),
        A_eq=[np.append(np.ones(m), 0)],
        b_eq=[1],
        bounds=[(0, None)] * m + [(None, None)],
    )


def cases():
    for size, goal in GOALS.items():

        def game(seed, size=size):
            return np.random.default_rng(seed).uniform(-1, 1, (size, size))

        case = f"`GAME_SOLVE`, {size}×{size}"
        yield compare(
            case, ludosheet.game_solve, "nashpy `linear_program`", _with_nashpy, game, goal
        )
        yield compare(case, ludosheet.game_solve, "scipy `linprog` (HiGHS)", _with_highs, game, 1)
    yield memory(
        "`GAME_SOLVE`, 500×500",
        "import ludosheet, numpy;"
        "ludosheet.game_solve(numpy.random.default_rng(1).uniform(-1, 1, (500, 500)))",
        limit_mb=1000,
    )
