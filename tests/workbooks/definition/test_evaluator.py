"""The definitions' evaluator, beside the engine of users' formulas, which Calc checks."""

import math
import random

import pytest

from ludosheet import LudoError
from ludosheet.workbooks.build import build
from ludosheet.workbooks.built_ins.signatures import SIGNATURES
from ludosheet.workbooks.definition.evaluator import evaluate
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.functions import FUNCTIONS
from ludosheet.workbooks.definition.model import Book, Figure, Section, Sheet
from ludosheet.workbooks.engine import Engine
from tests.support.cases import CASES

ARGUMENTS = {
    "number": ["1", "2", "3", "0", "7", "2.675", "0.25", "-1.5", "1234.5", "1/0"],
    "text": ['"banana"', '"a"', '"AN"', '""', '" a  b "', "12.5", "TRUE"],
    "flag": ["TRUE", "FALSE", "2>1", "0"],
    "criterion": ['">1"', "2", '"b*"', '"<>2"'],
    "range": ["{1;2;5}", '{2;"banana";0.5}', "{3,1;2,4}", "{1;2;5}*2", "{1;2;5}>1"],
    "value": ["2", '"banana"', "TRUE", "NA()", "0.1+0.2"],
}
LIKE = {"strict": "number", "array": "range", "place": "range", "any": "value"}


def plain(result):
    rows = result if isinstance(result, list) else [[result]]
    return [cell.code if isinstance(cell, LudoError) else cell for row in rows for cell in row]


def agree(ours, theirs):
    """Of two faults in one call, either may be the one that shows."""

    def same(one, other):
        if type(one) is float is type(other):
            return math.isclose(one, other, rel_tol=1e-9, abs_tol=1e-14)
        return (type(one), one) == (type(other), other) or str(one)[:1] == "#" == str(other)[:1]

    return len(ours) == len(theirs) and all(map(same, ours, theirs))


@pytest.mark.parametrize("name", sorted(set(FUNCTIONS) & set(SIGNATURES) - {"NOW", "ROW"}))
def test_a_built_in_gives_what_the_engine_gives(name):
    draw, engine, compared = random.Random(name), Engine(), 0
    for _ in range(120):
        count = {"NA": 0, "INDEX": 3}.get(name, draw.randrange(1, 5))
        kinds = map(SIGNATURES[name].takes, range(count))
        formula = f"{name}({','.join(draw.choice(ARGUMENTS[LIKE.get(x, x)]) for x in kinds)})"
        ours, theirs = plain(evaluate(formula)), plain(engine.evaluate(formula))
        if "#VALUE!" not in (ours[0], theirs[0]):  # as for a wrong number of arguments
            compared += 1
            assert agree(ours, theirs), formula
    assert compared


@pytest.mark.parametrize("seed", range(5))
def test_operators_bind_as_in_the_engine(seed):
    draw, engine = random.Random(seed), Engine()
    operands = ["2", "3", "-2", "0.5", "50%", "0", '"4"', "TRUE", "{1,2}", "{3;4}", "(1-4)"]
    for _ in range(200):
        symbols = draw.choices(["+", "-", "*", "/", "^2*", "&", "=", "<", ">=", "<>"], k=3)
        formula = "".join(draw.choice(operands) + symbol for symbol in symbols) + "1"
        ours, theirs = plain(evaluate(formula)), plain(engine.evaluate(formula))
        assert agree(ours, theirs), formula


def test_the_cases_that_use_built_ins_hold():
    cases = [case for case in CASES if case.formula.count("(") > 1][::20]
    assert len(cases) > 10
    assert [case for case in cases if not case.holds_for(evaluate(case.formula))] == []


def test_a_cell_of_text_counts_for_nothing_but_written_text_is_read():
    assert evaluate("SUM($0,$1,1)", ["5", True]) == 1
    assert evaluate('SUM("5",2>1,1)') == 7


def test_an_error_of_ours_keeps_its_message():
    assert str(evaluate("=1+cumprob_rolls(6, 0.9)")).startswith("rate: 6 is out of range.")


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("CUMPROB(A1,2)", "There are no cells here"),
        ("CUMPROB(0.5;2)", 'cannot be read at ";"'),
        ("CUMPROB(0.5,2", "cannot be read at its end"),
        ("", "cannot be read at its end"),
        ("CUMPROBB(0.5,2)", "Did you mean CUMPROB?"),
        ("{1,2;3}", "differ in length"),
        ("(" * 5000, "nested too deeply"),
    ],
)
def test_what_cannot_be_read_says_why(formula, message):
    with pytest.raises(LudoError, match=message):
        evaluate(formula)


def test_an_unknown_function_fails_the_build_even_where_it_is_not_calculated():
    unused = Section("Later", [Figure("Figure", F("XLOOKUP(1,2,3)"))], unless=F('"not now"'))
    book = Book("odds", [Sheet("Odds", "Odds", [unused], guard=None)], method=[], limits=[])
    with pytest.raises(LudoError, match="no function XLOOKUP"):
        build(book, live=True)
