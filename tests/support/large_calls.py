"""Calls with large arguments, made by enlarging the arguments of the cases."""

import random
import re
from unittest import mock

from ludosheet.udfs import runner
from ludosheet.udfs.cells import OMITTED
from ludosheet.udfs.registry import FORMULAS
from ludosheet.workbooks.definition.evaluator import evaluate
from tests.support.cases import CASES

# Round the usual limits, and on both sides of what 32 bits hold.
SIZES = [12, 40, 100, 300, 1000, 4000, 20_000, 10**5, 10**6, 2**31 - 2, 2**32 + 5, 10**12]


def good_calls():
    """{name: [arguments, …]} of every call in the cases that has a result."""
    calls, real = {name: [] for name in FORMULAS}, runner.evaluate

    def watched(formula, arguments):
        result = real(formula, arguments)
        if not isinstance(result, Exception) and "Error" not in repr(arguments):
            calls[formula.name].append([None if each is OMITTED else each for each in arguments])
        return result

    with mock.patch.object(runner, "evaluate", watched):
        for case in CASES:
            evaluate(case.formula)
    return calls


def large_calls(each, seed, shapes):
    """(name, arguments), about `each` a formula. None is a skipped argument.

    Some have ranges of these `shapes`.
    """
    for name, goods in good_calls().items():
        draw = random.Random(f"{name} {seed}")
        for _ in range(each if any(goods) else 0):
            arguments = list(draw.choice(goods))
            for position in draw.sample(
                range(len(arguments)), min(len(arguments), draw.randint(1, 2))
            ):
                arguments[position] = _enlarged(arguments[position], draw)
            if draw.random() < 0.3:
                shape, seed_of_cells = draw.choice(shapes), draw.random()
                arguments = [
                    Filled(each, shape, seed_of_cells + at) if _is_numbers(each) else each
                    for at, each in enumerate(arguments)
                ]
            yield name, arguments


def result_of(name, arguments):
    given = [each.rows() if isinstance(each, Filled) else each for each in arguments]
    return runner.evaluate(FORMULAS[name], [OMITTED if each is None else each for each in given])


class Filled:
    """A large range, drawn from a small one's cells when it is needed."""

    def __init__(self, like, shape, seed):
        self.cells, self.shape, self.seed = [x for row in like for x in row], shape, seed

    def rows(self):
        draw, (height, width) = random.Random(str(self.seed)), self.shape  # as text, for 32 bits
        if self.seed % 1 < 0.2 and height == width:
            return [[float(r == c) for c in range(width)] for r in range(height)]
        spread = 100 if self.seed % 1 < 0.5 else 1
        cells = [each * draw.randint(1, spread) for each in self.cells for _ in range(spread)]
        return [draw.choices(cells, k=width) for _ in range(height)]

    def __repr__(self):
        return f"<{self.shape[0]}×{self.shape[1]}, seed {self.seed:.3f}>"


def _is_numbers(value):
    return isinstance(value, list) and all(type(x) is float for row in value for x in row)


def _enlarged(value, draw):
    size = draw.choice(SIZES)
    if isinstance(value, list):
        rows = [list(row) for row in value]
        row = draw.choice(rows)
        place = draw.randrange(len(row))
        row[place] = _enlarged(row[place], draw)
        return rows
    if isinstance(value, str) and (numbers := list(re.finditer("[0-9]+", value))):
        number = draw.choice(numbers)
        return f"{value[: number.start()]}{size}{value[number.end() :]}"
    if type(value) is float:
        return draw.choice([1 / size, 1 - 1 / size]) if 0 < value < 1 else float(size)
    return value
