"""Every function, given every kind of cell in every argument, answers or says why not."""

import math
import random

import pytest

from ludosheet import LudoError
from ludosheet.udfs import runner
from ludosheet.udfs.cells import OMITTED, CellError
from ludosheet.udfs.registry import FORMULAS
from ludosheet.workbooks.engine import Engine

CELLS = [
    *(OMITTED, None, "", " ", "text", "12", "1/6", "=1+1", "χ²\n\0", "9" * 5000, True, False),
    *(0.0, 1.0, 2.0, 0.5, 2.5, -1.0, -0.5, 1 - 2**-53, 1e9, 2.0**53, 1e20, 1.7e308, -1.7e308),
    *(1e-20, 1e-300, 5e-324, math.inf, math.nan, CellError("#N/A"), CellError("#DIV/0!")),
]
SHAPES = [(1, 1), (1, 2), (2, 1), (2, 2), (1, 6), (6, 1), (6, 2), (3, 4), (25, 1)]
FILLS = [None, "text", 0.0, 1.0, 0.1, -1.0, 1.7e308, 5e-324]
CODES = {"#VALUE!", "#NUM!", "#N/A", "#DIV/0!"}


def good_calls(formula, monkeypatch):
    """The arguments of the function's own examples, so that each odd cell gets past the rest."""
    calls, evaluate = [], runner.evaluate

    def watched(called, arguments):
        if called is formula:
            calls.append([*arguments, *[OMITTED] * (len(formula.parameters) - len(arguments))])
        return evaluate(called, arguments)

    with monkeypatch.context() as patch:
        patch.setattr(runner, "evaluate", watched)
        for example in formula.examples:
            Engine().evaluate(example.formula)
    return calls


def spoiled(good, chance):
    """A range like the good one, with one odd cell in it."""
    rows = [list(row) for row in good] if isinstance(good, list) else [[good, good]]
    row = chance.choice(rows)
    row[chance.randrange(len(row))] = chance.choice(CELLS[1:])
    return [[None if cell is OMITTED else cell for cell in row] for row in rows]


def odd_calls(formula, goods, chance):
    for position, parameter in enumerate(formula.parameters):
        shapes = SHAPES if parameter.kind.takes_range else SHAPES[:3]
        ranges = [[[fill] * width] * height for height, width in shapes for fill in FILLS]
        good = chance.choice(goods)
        spoils = [spoiled(good[position], chance) for _ in range(12)]
        for odd in (*CELLS, *ranges, *spoils):
            yield [*good[:position], odd, *good[position + 1 :]]
    for _ in range(40):
        yield [chance.choice([each, each, chance.choice(CELLS)]) for each in chance.choice(goods)]


@pytest.mark.parametrize("formula", FORMULAS.values(), ids=FORMULAS)
@pytest.mark.filterwarnings("error")
def test_the_result_is_finite_or_an_error_with_a_message(formula, monkeypatch):
    goods = good_calls(formula, monkeypatch)
    for arguments in odd_calls(formula, goods, random.Random(formula.name)):
        result = runner.evaluate(formula, arguments)
        rows = result if isinstance(result, list) else [[result]]
        call = f"{formula.name}{arguments!r:.300} gave {result!r:.300}"
        assert rows[0] and len(set(map(len, rows))) == 1, call
        for cell in (cell for row in rows for cell in row):
            if isinstance(cell, LudoError):
                assert not isinstance(cell, runner.Fault), call
                assert cell.code in CODES and 20 < len(str(cell)) < 700, call
            else:
                assert isinstance(cell, str) or math.isfinite(cell), call
                assert "report this formula as a bug" not in str(cell), call
