import pytest

import ludosheet
from tests.support.capped import run_capped

GAMES = """
import numpy as np
def game(m, n):
    return np.random.default_rng(1).integers(-99, 99, (m, n)).astype(float)
"""


@pytest.mark.parametrize(
    ("function", "under", "over"),
    [
        ("game_value", "game(1000, 1000)", "game(1000, 1001)"),
        ("game_nash", "game(15, 15), game(15, 15).T", "*[np.ones((19, 19))] * 2"),
        ("game_nash", "*[np.ones((18, 18))] * 2", "game(18, 40), -game(18, 40)"),
        ("game_nash", "game(2, 3000), game(3000, 2).T", "*[np.eye(16)] * 2"),
        ("game_correlated", "game(20, 20), -game(20, 20)", "game(60, 60), -game(60, 60)"),
    ],
)
def test_limits(function, under, over):
    calls = f"outcome(ludosheet.{function}, {under}), outcome(ludosheet.{function}, {over})"
    assert run_capped(f"{GAMES}print({calls})", megabytes=1000) == "ok #NUM!"


@pytest.mark.parametrize(
    ("name", "arguments", "words"),
    [
        ("game_row", ([[1, 0], [0, 1]], 3), "there is no row 3"),
        ("game_value", ([[1, None], [0, 1]],), "row 1, column 2: the cell is blank"),
        ("game2x2_solve", ([[1, 2, 3]],), "use GAME_VALUE"),
        ("game_exploit", ([[1, 0], [0, 1]], [1, 1, 1]), "3 numbers for 2 rows"),
        ("game_exploit", ([[1, 0], [0, 1]], [0, 0]), "all zeros"),
        ("game_exploit", ([[1, 0], [0, 1]], [2, -1]), "-1 is out of range"),
        ("game_correlated", ([[1, 0]], [[1], [0]]), "it is 2×1 and row_payoffs is 1×2"),
        ("game_nash", ([[1, 0], [0, 1]], [[1, 0]]), "it is 1×2 and row_payoffs is 2×2"),
    ],
)
def test_bad_input_is_explained(name, arguments, words):
    with pytest.raises(ludosheet.LudoError, match=words):
        getattr(ludosheet, name)(*arguments)


@pytest.mark.parametrize("name", ["game_solve", "game_range", "game_dominance", "game_nash"])
def test_pivoting_stops_at_the_work_limit(monkeypatch, name):
    game = [[(7 * i + 3 * j) ** 3 % 101 for j in range(9)] for i in range(9)]
    arguments = {"game_solve": [True], "game_nash": [game]}.get(name, [])
    monkeypatch.setattr(ludosheet.core.work, "LIMIT_SECONDS", 1e-4)
    with pytest.raises(ludosheet.LudoError, match="too large") as refusal:
        getattr(ludosheet, name)(game, *arguments)
    assert refusal.value.code == "#NUM!"
