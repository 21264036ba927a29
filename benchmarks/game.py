"""Random games: zero-sum ones solved, all Nash equilibria, and the best correlated one."""

import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import nashpy
import numpy as np
from scipy.optimize import linprog

import ludosheet
from benchmarks.measure import Result, compare, memory
from ludosheet.core import cache
from tests.core.games.oracles import correlated_by_highs, lrsnash_input
from tests.support.programs import require

GOALS = {10: 25, 100: 4, 500: 2.5}
# Strategies a side, the largest payoff, games, and the goal. Few distinct payoffs make many ties.
# No largest payoff stands for fractions with all their digits.
NASH = [(10, 99, 21, 5), (10, None, 21, 5), (12, 99, 9, 2), (14, 99, 3, 2), (12, 1, 5, None)]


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


def _pair(seed, size, top):
    if top is None:
        return np.random.default_rng(seed).uniform(-1, 1, (2, size, size))
    return np.random.default_rng(seed).integers(-top, top + 1, (2, size, size))


def _in_words(top):
    return f"payoffs from −{top} to {top}" if top else "fractional payoffs"


def _beside_lrsnash(size, top, games, goal):
    """Both solve the same games, whose times differ widely. lrsnash starts in a millisecond."""
    ours, peer = [], []
    cache.clear()
    ludosheet.game_nash(*_pair(0, 7, 99))  # imports are not the subject
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.txt")
        for seed in range(games):
            pair = _pair(seed, size, top)
            path.write_text(lrsnash_input(*(pair if top else (pair * 1e16).astype(np.int64))))
            start = time.perf_counter()
            count = len(ludosheet.game_nash(*pair)) - 1
            between = time.perf_counter()
            printed = subprocess.check_output(
                [require("lrsnash"), path], text=True, stderr=subprocess.DEVNULL
            )
            peer.append(time.perf_counter() - between)
            ours.append(between - start)
            assert f"equilibria found: {count}\n" in printed
    kind = "degenerate, " if top == 1 else ""
    case = f"`GAME_NASH`, {size}×{size}, {kind}{_in_words(top)}"
    return Result(case, statistics.mean(ours), "`lrsnash`", statistics.mean(peer), goal)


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
        limit_mb=500,
    )
    for case in NASH:
        yield _beside_lrsnash(*case)
    for name, shape in {"14×14": (14, 14), "2×3,000": (2, 3000)}.items():
        yield memory(
            f"`GAME_NASH`, {name}",
            "import ludosheet, numpy;"
            f"ludosheet.game_nash(*numpy.random.default_rng(1).integers(-99, 100, (2, *{shape})))",
            limit_mb=500,
        )
    for top in (99, None):
        yield compare(
            f"`GAME_CORRELATED`, 12×12, {_in_words(top)}, refined and checked",
            lambda pair: ludosheet.game_correlated(*pair),
            "scipy `linprog` (HiGHS), unchecked",
            lambda pair: correlated_by_highs(*pair),
            lambda seed, top=top: _pair(seed, 12, top),
            goal=1 / 2,
        )
