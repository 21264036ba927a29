"""Ranges that many formulas share. Handing one to Python takes far longer than using it."""

import functools
from collections.abc import Iterator
from typing import Any

from ludosheet.workbooks.built_ins.comparing import COMPARISONS, comparison
from ludosheet.workbooks.built_ins.values import CLOSE, error, is_number, rows_in, to_engine

_TICKET = "\ue000held"
_NOT_THIS_WAY = to_engine(error("#N/A"))


class HeldRange:
    def __init__(self, rows: list[list[Any]]) -> None:
        self.rows = rows

    @functools.cached_property
    def numbers(self) -> Any:
        """NaN where a cell holds anything else."""
        import numpy as np

        return np.array([[c if is_number(c) else np.nan for c in row] for row in self.rows], float)

    @functools.cached_property
    def others(self) -> tuple[Any, list[Any], Any]:
        """Where the cells that are no numbers stand, their distinct values, and which each has."""
        import numpy as np

        distinct: dict[str, tuple[int, Any]] = {}
        cells = (cell for row in self.rows for cell in row if not is_number(cell))
        which = [distinct.setdefault(repr(cell), (len(distinct), cell))[0] for cell in cells]
        return np.isnan(self.numbers), [cell for _, cell in distinct.values()], np.array(which, int)

    def compared(self, symbol: str, value: Any) -> Any:
        """1 or 0 for each cell, and NaN for an error."""
        import numpy as np

        compare, numbers = comparison(symbol), self.numbers
        if is_number(value) or value is None:
            number = value or 0.0
            result = COMPARISONS[symbol](numbers, number).astype(float)
            close = (abs(numbers - number) < abs(number) * CLOSE) & (numbers != number)
            result[close] = [compare(each, number) for each in numbers[close].tolist()]
        else:
            result = np.full(numbers.shape, _as_factor(compare(0.0, value)))
        return self._with_others(result, lambda cell: _as_factor(compare(cell, value)))

    def as_factors(self, alone: bool) -> Any:
        """As an argument of its own, text counts for 0; in a product it is not for us to read."""
        return self._with_others(
            self.numbers.copy(),
            lambda cell: 0.0 if alone and type(cell) is not dict else _as_factor(cell),
        )

    def _with_others(self, result: Any, number_for: Any) -> Any:
        import numpy as np

        places, distinct, which = self.others
        if distinct:
            result[places] = np.array([number_for(cell) for cell in distinct])[which]
        return result


class HeldRanges:
    def __init__(self) -> None:
        self._ranges: dict[str, HeldRange] = {}

    def hold(self, value: Any) -> str:
        """A ticket that stands for the range. A new one each time, so that its readers run anew."""
        ticket = f"{_TICKET}{len(self._ranges)}"
        self._ranges[ticket] = HeldRange(rows_in(value))
        return ticket

    def resolved(self, value: Any) -> Any:
        return self._ranges[value].rows if type(value) is str and value in self._ranges else value

    def sumproduct(self, *factors: Any) -> Any:
        """Each factor is a ticket, a comparison or "*" or ",", and a value.

        Whatever is out of the ordinary gives an error, and is left to the general SUMPRODUCT.
        """
        import numpy as np

        if not all(type(each) is str and each in self._ranges for each in factors[::3]):
            return _NOT_THIS_WAY
        with np.errstate(all="ignore"):
            arrays = list(self._arrays(factors))
            if len({array.shape for array in arrays}) > 1 or list in map(type, factors):
                return _NOT_THIS_WAY
            total = float(functools.reduce(np.multiply, arrays).sum())
        return total if np.isfinite(total) else _NOT_THIS_WAY

    def _arrays(self, factors: tuple[Any, ...]) -> Iterator[Any]:
        for ticket, symbol, value in zip(factors[::3], factors[1::3], factors[2::3], strict=True):
            held = self._ranges[ticket]
            if symbol in COMPARISONS and type(value) is not list:
                yield held.compared(symbol, value)
            else:
                yield held.as_factors(alone=symbol == ",")


def _as_factor(cell: Any) -> float:
    return float("nan") if type(cell) in (str, dict) else float(cell or 0)
