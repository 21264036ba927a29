"""What runs in Pyodide, and natively too for comparison. It returns plain values."""

import contextlib
import io
import sys
import tempfile
import time
from pathlib import Path

from ludosheet import LudoError, cli
from ludosheet.core import cache, work
from ludosheet.udfs import runner
from ludosheet.workbooks import options
from ludosheet.workbooks.build import build
from ludosheet.workbooks.definition.evaluator import evaluate
from ludosheet.workbooks.options.kinds import File
from tests.support.cases import CASES
from tests.support.large_calls import result_of
from tests.support.paths import ROOT


def host():
    import importlib.util

    import numpy

    libraries = [name for name in ("scipy", "formualizer") if importlib.util.find_spec(name)]
    return sys.platform, numpy.array(1).itemsize, libraries, "site-packages" in cli.__file__


def failed_cases():
    results = ((case, evaluate(case.formula)) for case in CASES)
    return len(CASES), [f"{case} gave {got!r}" for case, got in results if not case.holds_for(got)]


def messages(formulas):
    return [str(evaluate(formula)) for formula in formulas]


def results(calls, limit):
    """Under a small work limit, which refuses the same calls on every machine."""

    def plain(cell):
        is_usual = isinstance(cell, LudoError) and not isinstance(cell, runner.Fault)
        return cell.code if is_usual else str(cell) if isinstance(cell, Exception) else cell

    usual, work.LIMIT_SECONDS = work.LIMIT_SECONDS, limit
    try:
        cache.clear()
        found = (result_of(*call) for call in calls)
        tables = (each if isinstance(each, list) else [[each]] for each in found)
        ends = (rows[:40] + rows[40:][-5:] for rows in tables)
        return [[plain(cell) for row in rows for cell in row] for rows in ends]
    finally:
        work.LIMIT_SECONDS = usual
        cache.clear()


def report(kind, number, live):
    """One of a kind's examples, as the bytes of a workbook."""
    declared, typed = options.report(kind), {}
    kinds = {option.name: option.kind for option in declared.options}
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for name, value in declared.examples[number].typed.items():
            if isinstance(value, Path) or isinstance(kinds[name], File):
                text = (ROOT / value).read_text("utf-8") if isinstance(value, Path) else value
                Path(value := f"{name}.csv").write_text(text, "utf-8")
            typed[name] = value
        return build(options.book_for(kind, declared.read(typed), live), live).content


def reports(wanted):
    return [report(*each) for each in wanted]


def command(*words):
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        printed = io.TextIOWrapper(io.BytesIO(), "utf-8")
        with contextlib.redirect_stdout(printed):
            status = cli.main(list(words))
        printed.seek(0)
        return status, printed.read()


def seconds(formulas, kinds, turns):
    """The least time of each formula, and then of each kind's first example."""

    def least(job, *arguments):
        times = []
        for _ in range(turns):
            cache.clear()
            start = time.perf_counter()
            job(*arguments)
            times.append(time.perf_counter() - start)
        return min(times)

    return [least(evaluate, each) for each in formulas] + [
        least(report, kind, 0, False) for kind in kinds
    ]
