"""The process that calculates for Calc, whose own Python has no numpy. It ends with its input."""

import os
import pickle
import sys
from collections.abc import Sequence
from typing import Any

from ludosheet.core.errors import LudoError
from ludosheet.udfs import runner
from ludosheet.udfs.calc import errors
from ludosheet.udfs.calc.link import PROTOCOL
from ludosheet.udfs.cells import OMITTED, CellError
from ludosheet.udfs.declaration import REQUIRED, Parameter
from ludosheet.udfs.kinds import Flag
from ludosheet.udfs.registry import FORMULAS


def answer(name: str, arguments: Sequence[Any]) -> Any:
    """A call's result as Calc takes it: a float or text, or rows of them."""
    formula = FORMULAS.get(name)
    if formula is None:
        return errors.as_nan("#NAME?")
    parameters = formula.parameters
    if name == "LUDO_WHY" and (asked := FORMULAS.get(str(arguments[0]).strip().upper())):
        parameters = (parameters[0], *asked.parameters, *parameters[1 + len(asked.parameters) :])
    result = runner.evaluate(formula, list(map(_from_calc, arguments, parameters)))
    if isinstance(result, list):
        return tuple(tuple(map(_to_calc, row)) for row in result)
    return _to_calc(result)


def _from_calc(value: Any, parameter: Parameter) -> Any:
    if value is None:
        return OMITTED
    if type(value) is tuple:
        return [[x if x == x else CellError(errors.code_of(x)) for x in row] for row in value]
    # Calc passes 0 for a blank cell, and also for FALSE.
    if value == 0 and parameter.default is not REQUIRED and not isinstance(parameter.kind, Flag):
        return None
    return value


def _to_calc(cell: Any) -> float | str:
    if isinstance(cell, LudoError):
        return errors.as_nan(cell.code)
    return cell if isinstance(cell, str) else float(cell)


def serve() -> None:
    # Whatever a library prints must not get among the answers.
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    while True:
        try:
            request = pickle.load(sys.stdin.buffer)
        except EOFError:
            return
        answers.write(pickle.dumps(answer(*request), PROTOCOL))
        answers.flush()


if __name__ == "__main__":
    serve()
