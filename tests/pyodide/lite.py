"""A stand-in for xlwings Lite, after `xlwings.pro.udfs_officejs`, which needs a licence key.

It runs in Pyodide, finds the plugin as Lite does, and sends it values as Excel's JavaScript does.
"""

import importlib.metadata
import inspect
import json
import sys
import types
from unittest import mock

from ludosheet import LudoError
from ludosheet.udfs.cells import OMITTED, CellError
from ludosheet.workbooks.definition import evaluator
from tests.support.cases import CASES

RETURNED_AS_ERRORS = ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"]


def func(function):
    if not hasattr(function, "__xlfunc__"):
        assert not function.__annotations__, "a type hint would choose a converter"
        parameters = inspect.signature(function).parameters
        arguments = {name: {"default": each.default} for name, each in parameters.items()}
        function.__xlfunc__ = {
            "name": function.__name__,
            "doc": function.__doc__,
            "args": arguments,
        }
    return function


def arg(name, **options):
    return lambda function: func(function).__xlfunc__["args"][name].update(options) or function


def plugin():
    sys.modules["xlwings"] = types.SimpleNamespace(func=func, arg=arg)
    (entry,) = importlib.metadata.entry_points(group="xlwings_lite")
    marked = (each for each in vars(entry.load()).values() if hasattr(each, "__xlfunc__"))
    return {each.__xlfunc__["name"].upper(): each for each in marked}


def call(function, sent):
    """Each argument is a matrix, or None if it was skipped. An error is {"error": its code}."""
    declared = list(function.__xlfunc__["args"].values())
    assert len(sent) <= len(declared)
    sent = json.loads(json.dumps(sent)) + [None] * (len(declared) - len(sent))
    rows = function(*map(_read, sent, declared))
    rows = [[{"error": x} if x in RETURNED_AS_ERRORS else x for x in row] for row in rows]
    return json.loads(json.dumps(rows, allow_nan=False))


def _read(matrix, options):
    if matrix is None or matrix == [[None]]:
        return None if options["default"] is inspect.Parameter.empty else options["default"]

    def cell(value):
        if isinstance(value, dict):
            return value["error"] if options.get("err_to_str") else None
        if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
            return int(value)  # JavaScript has one kind of number
        return None if value == "" else value

    rows = [list(map(cell, row)) for row in matrix]
    if options.get("ndim") == 2 or min(len(rows), len(rows[0])) > 1:
        return rows
    line = [each for row in rows for each in row]
    return line if len(line) > 1 else line[0]


def calls(wanted):
    functions = plugin()
    return [call(functions[name], sent) for name, *sent in wanted]


def described():
    """Each function's help, and each argument's name, help and whether it may be left out."""
    return {
        name: (
            function.__xlfunc__["doc"],
            [
                (key, each["doc"], each["default"] is not inspect.Parameter.empty)
                for key, each in function.__xlfunc__["args"].items()
            ],
        )
        for name, function in plugin().items()
    }


def failed_cases():
    functions = plugin()

    def through_lite(formula, arguments):
        if len(arguments) > len(formula.parameters):
            return CellError("#VALUE!")  # Excel would not let it be typed
        sent = [None if each is OMITTED else _matrix(each) for each in arguments]
        rows = call(functions[formula.name], sent)
        rows = [[CellError(x["error"]) if isinstance(x, dict) else x for x in row] for row in rows]
        return rows[0][0] if len(rows) == 1 == len(rows[0]) else rows

    with mock.patch.object(evaluator, "runner", types.SimpleNamespace(evaluate=through_lite)):
        results = [(case, evaluator.evaluate(case.formula)) for case in CASES]
    return len(CASES), [f"{case} gave {got!r}" for case, got in results if not case.holds_for(got)]


def _matrix(value):
    rows = value if isinstance(value, list) else [[value]]
    return [[{"error": x.code} if isinstance(x, LudoError) else x for x in row] for row in rows]
