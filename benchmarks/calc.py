"""Ten thousand different 2×2 games in a real Calc, beside as many of its own MDETERM."""

import random
import statistics
import tempfile
from pathlib import Path

import openpyxl

from benchmarks.measure import Result
from tests.support import calc

GAMES = 10_000


def _workbook(path, function):
    draw = random.Random(1).uniform
    book = openpyxl.Workbook()
    for row in range(1, 2 * GAMES, 2):
        top, bottom = [draw(1, 9), draw(-9, 0)], [draw(-9, 0), draw(1, 9)]  # no saddle point
        book.active.append([*(round(x, 2) for x in top), f"={function}(A{row}:B{row + 1})"])
        book.active.append([round(x, 2) for x in bottom])
    book.save(path)
    return str(path)


def cases():
    with tempfile.TemporaryDirectory() as folder:
        paths = [_workbook(Path(folder, f"{f}.xlsx"), f) for f in ("GAME2X2_VALUE", "MDETERM")]
        turns = [[calc.shared().ask("seconds", path) for path in paths] for _ in range(3)]
    ours, peer = map(statistics.median, zip(*turns, strict=True))
    yield Result("10,000 `GAME2X2_VALUE` in Calc", ours, "10,000 `MDETERM`", peer, goal=1 / 100)
