"""The engine behind `eval`, on what no workbook would ask of it."""

import json
import random
import signal

import pytest

from ludosheet import LudoError
from ludosheet.cli.output import as_json
from ludosheet.workbooks.built_ins.signatures import SIGNATURES
from ludosheet.workbooks.engine import Engine
from ludosheet.workbooks.engine.workspace import EngineFailure


@pytest.mark.parametrize(
    ("formula", "text", "value"),
    [
        ('=LEN("ab")', "2", 2),
        ("=2^40", "1099511627776", 2**40),
        ("=-0", "0", 0),
        ("=DATE(2020,1,1)+TIME(12,0,0)", "43831.5", 43831.5),
        ("=XFD1", "0", 0),
        ("=A1:B1", "0  0", [[0, 0]]),
        ("=SUM(A:A)", "0", 0),
        ("=ROW(1:2)", "1\n2", [[1], [2]]),
        ('=LEN({"a","bc"})', "1  2", [[1, 2]]),
        ("=1<2", "TRUE", True),
    ],
)
def test_results_print_as_a_cell_shows_them(cli, formula, text, value):
    assert cli("eval", formula) == (0, f"{text}\n", "")
    assert cli("eval", formula, "--json").out == json.dumps(value) + "\n"


@pytest.mark.parametrize(
    "formula",
    [
        "+".join(["1"] * 100_000),
        "(" * 5000 + "1" + ")" * 5000,
        "ABS(" * 71 + "1" + ")" * 71,
        "-" * 100_000 + "1",
        "1e999",
        "A1:XFD1048576",
        "SUM(ROW(1:100000)&COLUMN(A:ZZ))",
        'REPT("x",30000)&REPT("x",30000)',
        'SEARCH(REPT("*a",50)&"b",REPT("a",9000))',
        "1),LUDO.TAKE(2",
        "LUDO.OURS(0)",
        "(A1,B1):2",
        '"\ud800"',
    ],
    ids=lambda formula: ascii(formula[:20]),
)
def test_an_extreme_formula_is_an_error_and_the_next_still_works(formula):
    engine = Engine()
    assert isinstance(engine.evaluate(formula), LudoError)
    assert engine.evaluate("CUMPROB_ROLLS(1/6,0.9)") == 13


@pytest.mark.parametrize(
    "formula",
    [
        'TEXT(0.5,"# ?/?")',
        'TEXT(12,"00-00")',
        'TEXT(-1,"0_);(0)")',
        '"3/4"+1',
        "INDEX({1,2},1,1,2)",
        "OFFSET(A5,0,0,-2)",
        "OFFSET(A5,SEQUENCE(2),0)",
        'INDIRECT("R1C1",FALSE)',
        'REGEXTEST("a","a")',
    ],
)
@pytest.mark.parametrize("around", ["{}", "IFERROR({},0)", "COUNT({})", "ROWS({})", "ISERROR({})"])
def test_nothing_swallows_what_the_engine_cannot_calculate(around, formula):
    assert "The embedded engine" in str(Engine().evaluate(around.format(formula)))


def test_an_error_that_excel_has_too_can_be_caught():
    assert Engine().evaluate('IFERROR(luck,1)+IFERROR(Gone!A1,2)+IFERROR("x"+1,4)') == 7


def test_games_of_different_sizes_do_not_count_as_having_no_equilibria():
    result = Engine().evaluate("ROWS(GAME_NASH({1,2;3,4},{1,2,3;4,5,6}))-1")
    assert isinstance(result, LudoError)
    assert str(result) == str(Engine().evaluate("GAME_NASH({1,2;3,4},{1,2,3;4,5,6})"))


def test_a_long_array_constant():
    rows = ";".join(['1.5, -2E0,"a;""}",true,#N/A'] * 20_000)
    assert (
        Engine().evaluate(f'COUNTIF({{{rows}}},"a;""}}")+SUMIF({{{rows[:1007]}}},"<0")') == 19_928
    )
    assert isinstance(Engine().evaluate(f"ROWS({{{rows};1}})"), LudoError)


def test_excels_deepest_nesting_works():
    assert Engine().evaluate("IF(1=2,0," * 64 + "7" + ")" * 64) == 7


@pytest.mark.filterwarnings("error")
def test_no_arguments_upset_a_built_in():
    arguments = ["", "1e308", "-1e18", "0", "2", "0.5", '"é"', '""', "TRUE", "1/0", "A1", "A:A"]
    arguments += ["A1:B2", "{1,2;3,4}", '{"a",TRUE,#N/A}', "(A1,B1)"]
    engine, draw = Engine(), random.Random(1)
    for name in [*SIGNATURES] * 12:
        formula = f"{name}({','.join(draw.choices(arguments, k=draw.randrange(5)))})"
        result = engine.evaluate(formula)
        assert not isinstance(result, EngineFailure), formula
        as_json(result)  # refuses what is not finite


def test_a_fault_in_python_is_not_passed_off_as_a_cell_error():
    engine = Engine()
    engine._workspace.book.unregister_function("LUDO.ARRAY")
    engine._workspace.define("LUDO.ARRAY", lambda: {}["key"])
    with pytest.raises(KeyError):
        engine.evaluate("IFERROR(LUDO.ARRAY(),1)")
    assert engine.evaluate("1+1") == 2


def test_a_sum_near_pythons_own_limit_on_depth_is_right_or_refused():
    result = Engine().evaluate("+".join(["1"] * 255))
    assert result == 255 or "too long" in str(result)


def test_nor_is_an_interruption(request):
    # A job started in the background ignores the signal.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, inherited))
    engine = Engine()
    engine._workspace.book.unregister_function("LUDO.ARRAY")
    engine._workspace.define("LUDO.ARRAY", lambda: signal.raise_signal(signal.SIGINT))
    with pytest.raises(KeyboardInterrupt):
        engine.evaluate("IFERROR(LUDO.ARRAY(),1)")
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    assert engine.evaluate("1+1") == 2
