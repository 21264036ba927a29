"""ludosheet with no Python installed. `make pyodide` runs these."""

import io
import math
import random

from ludosheet.workbooks import options
from tests.pyodide import jobs
from tests.support.cases import CASES
from tests.support.large_calls import large_calls
from tests.support.paths import ROOT
from tests.support.pyodide import in_pyodide
from tests.support.workbooks import differences, stored_values


def test_it_is_the_wheel_with_32_bit_integers_and_numpy_alone():
    assert in_pyodide(jobs.host) == ("emscripten", 4, [], True)


def test_every_case_and_documented_example_holds():
    assert in_pyodide(jobs.failed_cases) == (len(CASES), [])


def test_every_example_of_every_kind_has_the_native_cells():
    wanted = [
        (kind, number, live)
        for kind in options.REPORTS
        for number in range(len(options.report(kind).examples))
        for live in [False, True][: 1 + (number == 0 and kind != "history")]
    ]
    for each, there in zip(wanted, in_pyodide(jobs.reports, wanted), strict=True):
        native = stored_values(io.BytesIO(jobs.report(*each)))
        assert len(native) > 20
        assert differences(native, stored_values(io.BytesIO(there))) == {}, each


def test_the_command_line_reads_a_file():
    status, printed = in_pyodide(
        jobs.command, "report", "dice", str(ROOT / "examples/two-dice.csv")
    )
    assert status == 0 and "5.92" in printed and "4.74" in printed


def test_large_arguments_give_the_native_results():
    def same(one, other):
        if isinstance(one, str) or isinstance(other, str):
            return one == other
        return math.isclose(one, other, rel_tol=1e-9, abs_tol=1e-290)

    shapes = [(2, 60), (7, 7), (9, 9), (30, 30), (600, 1)]
    calls = [call for call in large_calls(12, 1, shapes) if call[0] != "GAME_CORRELATED"]
    native, there = jobs.results(calls, 0.1), in_pyodide(jobs.results, calls, 0.1)
    assert sum(cells != ["#NUM!"] for cells in native) > len(calls) / 2
    wrong = [
        f"{call!r:.200}: {[pair for pair in zip(a, b, strict=False) if not same(*pair)]!r:.300}"
        for call, a, b in zip(calls, native, there, strict=True)
        if len(a) != len(b) or not all(map(same, a, b))
    ]
    assert not wrong, "\n".join(wrong)


def test_a_correlated_equilibrium_is_found_or_refused_with_the_reason():
    def total(size):
        draw = random.Random(size)
        first = [[draw.randrange(100) for _ in range(size)] for _ in range(size)]
        second = [[draw.randrange(20) - each for each in row] for row in first]
        games = (";".join(",".join(map(str, row)) for row in game) for game in (first, second))
        return "SUMPRODUCT(GAME_CORRELATED({{{0}}},{{{1}}})*({{{0}}}+{{{1}}}))".format(*games)

    small, large = in_pyodide(jobs.messages, [total(6), total(30)])
    assert math.isclose(float(small), float(*jobs.messages([total(6)])))
    assert "A browser lacks the solver" in large
