from typing import Annotated, Literal

import numpy as np
import pytest

import ludosheet
from ludosheet import LudoError
from ludosheet.core import cache, work
from ludosheet.udfs import runner
from ludosheet.udfs.cells import OMITTED, CellError, Columns
from ludosheet.udfs.declaration import REQUIRED, Formula, Parameter, parameters_of
from ludosheet.udfs.kinds import Choice, Count, Flag, Line, Matrix, Number, Probability, Text


def formula_of(body):
    return Formula("PROBE", "Tests", tuple(parameters_of(body)), body)


def received(kind, given, default=REQUIRED):
    """What a body is handed for one argument, or the error's code."""
    seen = []
    formula = Formula(
        "PROBE", "Tests", (Parameter("x", kind, default),), lambda x: seen.append(x) or 0
    )
    result = runner.evaluate(formula, [given])
    assert not isinstance(result, runner.Fault)
    return result.code if isinstance(result, LudoError) else seen[0]


def choice():
    kind = Choice("")
    kind.learn(Literal["row", "column"])
    return kind


RATES = Line("", each=Probability(""), skip_blanks=True)


@pytest.mark.parametrize(
    ("kind", "given", "expected"),
    [
        (Number(""), OMITTED, "#VALUE!"),
        (Number(""), None, 0),
        (Number("", above=0), None, "#NUM!"),
        (Number(""), "12", 12),
        (Number(""), "0.6%", 0.006),
        (Number(""), " 1/6 ", 1 / 6),
        *(
            (Number(""), text, "#VALUE!")
            for text in ("", "1,5", "1/0", "nan", "1_0", "1/2/3", "1 2")
        ),
        (Number(""), True, 1),
        (Number(""), float("nan"), "#NUM!"),
        (Number(""), 10**400, "#NUM!"),
        (Number(""), np.float32(0.5), 0.5),
        (Number(""), [[0.25]], 0.25),
        (Number(""), {"a": 1}, "#VALUE!"),
        (Number(""), CellError("#REF!"), "#REF!"),
        (Count(""), 0.29 * 100, 29),
        (Count(""), 28.999, 28),
        (Count(""), -0.5, "#NUM!"),
        (Count("", most=9), 10, "#NUM!"),
        (Flag(""), 1.0, True),
        (Flag(""), " false", False),
        (Flag(""), 2.0, "#VALUE!"),
        (Flag(""), CellError("#N/A"), "#N/A"),
        (Text(""), 12.0, "12"),
        (Text(""), " ", "#VALUE!"),
        (Text(""), CellError("#N/A"), "#N/A"),
        (choice(), " Column ", "column"),
        (choice(), "col", "#VALUE!"),
        (Matrix(""), [[1, "2", None], [None, "", None]], [[1, 2]]),
        (Matrix(""), np.array([[1, 2], [3, 4]]), [[1, 2], [3, 4]]),
        (Matrix(""), 5, [[5]]),
        (Matrix(""), [[1, None], [3, 4]], "#VALUE!"),
        (Matrix(""), [[1, 2], [3]], "#VALUE!"),
        (Matrix(""), [[1.0, float("inf")]], "#NUM!"),
        (Matrix(""), [], "#VALUE!"),
        (Matrix(""), [["x", CellError("#DIV/0!")]], "#DIV/0!"),
        (RATES, [[0.5], [None], [""], [0.25], [None]], [0.5, 0.25]),
        (RATES, [[0.5], [CellError("#N/A")]], "#N/A"),
        (RATES, [[0.5, 0.5], [0.5, 0.5]], "#VALUE!"),
        (RATES, [0.5, 2], "#NUM!"),
    ],
)
def test_a_required_argument(kind, given, expected):
    assert received(kind, given) == expected


@pytest.mark.parametrize(
    ("kind", "given", "expected"),
    [
        (Count(""), OMITTED, 7),
        (Count(""), None, 0),
        (Count("", least=1), None, 7),
        (Count("", least=1), 0, "#NUM!"),
        (choice(), None, 7),
        (Text(""), "", 7),
        (Matrix(""), [[None], [""]], 7),
        (Matrix(""), [[None], [CellError("#N/A")]], "#N/A"),
    ],
)
def test_an_optional_argument_whose_default_is_7(kind, given, expected):
    assert received(kind, given, default=7) == expected


def test_messages_name_the_argument_the_place_and_the_choices():
    assert "payoffs, row 2, column 1: the cell is blank" in ludosheet.ludo_why(
        "GAME2X2_VALUE", [[1, 2], [None, 4]]
    )
    assert '"exact", "fractional" or "continuous"' in ludosheet.ludo_why(
        "CUMPROB_ROLLS", 0.5, 0.5, None, "fast"
    )
    assert "Did you mean VENTURE_MEAN?" in ludosheet.ludo_why("VENTURE_MAEN")


def test_lifting_broadcasts_and_keeps_each_cells_error_to_itself():
    def add(a: Annotated[float, Number("", least=0)], b: Annotated[float, Number("")]):
        return a + b

    rows = runner.evaluate(formula_of(add), [[[1], [-1], [CellError("#REF!")], [None]], [10, 20]])
    shown = [[getattr(cell, "code", cell) for cell in row] for row in rows]
    assert shown == [[11, 21], ["#NUM!", "#NUM!"], ["#REF!", "#REF!"], [10, 20]]


def test_lifting_stops_at_the_end_of_a_whole_column_and_at_its_limit():
    def same(a: Annotated[float, Number("")]):
        return a

    formula, most = formula_of(same), runner.MAX_LIFTED_CELLS
    assert runner.call(formula, [[[1], [2]] + [[None]] * most]) == [[1], [2]]
    assert len(runner.call(formula, [[[1.0]] * most])) == most
    assert runner.evaluate(formula, [[[1.0]] * (most + 1)]).code == "#NUM!"


def test_lifted_work_adds_up_the_same_whatever_is_cached():
    @cache.cached
    def costly(number):
        work.spend_at_once(0.9 * work.LIMIT_SECONDS, "too much")
        return number

    def body(a: Annotated[float, Number("")]):
        return costly(a)

    for _ in ("cold", "warm"):
        assert runner.call(formula_of(body), [[1, 2] * 50]) == [[1, 2] * 50]
        assert runner.evaluate(formula_of(body), [[1, 2, 3]]).code == "#NUM!"


@pytest.mark.parametrize(
    "result", [np.inf, [[1.0, np.nan]], np.array([[np.inf]]), Columns(["x"], np.array([1, np.nan]))]
)
def test_no_result_is_infinite(result):
    assert runner.evaluate(formula_of(lambda: result), []).code == "#NUM!"


def test_a_fault_of_ours_is_an_error_and_not_an_exception():
    assert isinstance(runner.evaluate(formula_of(lambda: 1 / 0), []), runner.Fault)


def test_python_functions_take_keywords_and_raise():
    assert ludosheet.cumprob_rolls(1 / 6, method="exact", target=0.9) == 13
    assert ludosheet.cumprob_rolls(np.array([0.5, 0.25]), 0.9) == [[4, 9]]
    with pytest.raises(LudoError, match="rate: 6 is out of range") as raised:
        ludosheet.cumprob_rolls([0.5, 6], 0.9)
    assert raised.value.code == "#NUM!"


def test_a_caller_cannot_spoil_a_cached_table():
    formula = formula_of(cache.cached(lambda: [[1.0]]))
    runner.call(formula, [])[0][0] = 2.0
    assert runner.call(formula, []) == [[1.0]]


def test_the_cache_forgets_the_oldest_when_it_is_full():
    made = []

    @cache.cached
    def third_of_the_cache(keys):
        made.append(keys[0])
        return np.zeros(cache.LIMIT_BYTES // 3 - 4096, dtype=np.uint8)

    cache.clear()
    for key in (1, 2, 3, 1, 4, 1, 2):
        third_of_the_cache([key])
    cache.clear()
    assert made == [1, 2, 3, 4, 2]
