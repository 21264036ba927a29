"""The table of formulas and right results, in tests/cases/, that every host must reproduce.

A tolerance is relative, or absolute where the result is 0. Without one, the result is text or an
error and must match exactly. The `source` column names the tool or report behind each figure.
"""

import csv
from pathlib import Path
from typing import NamedTuple

from ludosheet import LudoError
from ludosheet.udfs.registry import FORMULAS


class Case(NamedTuple):
    formula: str
    expected: float | str
    within: float = 0.0

    def holds_for(self, result):
        """`result` is a cell's value; an error may be a LudoError or its code."""
        result = result.code if isinstance(result, LudoError) else result
        if isinstance(self.expected, str) or not isinstance(result, int | float):
            return result == self.expected
        return abs(result - self.expected) <= self.within


def _from_tables():
    for path in sorted((Path(__file__).parents[1] / "cases").glob("*.csv")):
        for row in csv.DictReader(path.read_text("utf-8").splitlines()):
            if row["tolerance"]:
                expected = float(row["expected"])
                yield Case(row["formula"], expected, float(row["tolerance"]) * (abs(expected) or 1))
            else:
                yield Case(row["formula"], row["expected"])


def _from_docstrings():
    for formula in FORMULAS.values():
        for example in formula.examples:
            yield Case(example.formula, example.expected, example.tolerance)


CASES = [*_from_tables(), *_from_docstrings()]
