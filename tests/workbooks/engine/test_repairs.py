"""Each repair of formualizer, with a formula that it still gets wrong by itself.

When a newer formualizer gets one right, its test fails: remove that repair, and its line here.
"""

import math

import pytest

from ludosheet import LudoError
from ludosheet.workbooks.built_ins.basics import TESTS
from ludosheet.workbooks.built_ins.values import as_result
from ludosheet.workbooks.engine import Engine
from ludosheet.workbooks.engine.compat.everyday import REPAIRED
from ludosheet.workbooks.engine.workspace import Workspace

# The repair, a formula that needs it, and the result by the function's definition.
REPAIRS = [
    ("+", "0.1+0.2+-0.3", 0),
    ("-", "0.3-0.1-0.2", 0),
    ("=", "0.1+0.2=0.3", True),
    ("<>", "0.1+0.2<>0.3", False),
    ("<", "0.3<0.1+0.2", False),
    ("<=", "0.1+0.2<=0.3", True),
    (">", "0.1+0.2>0.3", False),
    (">=", "0.3>=0.1+0.2", True),
    ("criterion", 'COUNTIF({0.30000000000000004,1},"<=0.3")', 1),
    ("is key", "MATCH(1E-14,{0,1E-14},0)", 2),
    ("ADDRESS", "ADDRESS(23,45,2,0)", "R23C[45]"),
    ("AVERAGEIF", 'AVERAGEIF({1,2,3},"<>2",{2,9,#N/A})', "#N/A"),
    ("AVERAGEIFS", 'AVERAGEIFS({2,4,9},{1000,2000,3},">$999")', 3),
    ("BETA.INV", "BETA.INV(0,1,2)", "#NUM!"),
    ("BETAINV", "BETAINV(1,1,2)", "#NUM!"),
    ("BINOM.INV", "BINOM.INV(10,0.7,1)", "#NUM!"),
    ("CHAR", "UNICODE(CHAR(129))", 129),
    ("COLUMNS", "COLUMNS(1/0)", "#DIV/0!"),
    ("COMBINA", "COMBINA(0,5)", "#NUM!"),
    ("COUNTIF", 'COUNTIF({0.05,0.1,0.2},">5%")', 2),
    ("COUNTIFS", 'COUNTIFS({23,"23",1},"<>23")', 2),
    ("CRITBINOM", "CRITBINOM(10,0.7,0)", "#NUM!"),
    ("GAMMA", "GAMMA(-0.5)", -2 * math.sqrt(math.pi)),
    ("HLOOKUP", "HLOOKUP(1E-14,{0,1E-14;1,2},2,FALSE)", 2),
    ("IF", "INDEX(IF({TRUE,FALSE},{1,2,3},{10,11,12}),2)", 11),
    ("IFERROR", "INDEX(IFERROR(1/{1,0,1},{5,6}),2)", 6),
    ("IFNA", "INDEX(IFNA({1,#N/A,1},{5,6}),2)", 6),
    ("LOG", "LOG(10,1)", "#DIV/0!"),
    ("LOOKUP", "LOOKUP(2,1/{1,0,0,1,0,0,0,0},{1,2,3,4,5,6,7,8})", 4),
    ("MAXIFS", 'MAXIFS({1,2},{5,1000},"<1,000")', 1),
    ("MINIFS", 'MINIFS({1,2},{5,1000},">=1,000")', 2),
    ("PMT", "PMT(-3,5,100)", "#NUM!"),
    ("POWER", "0^0", "#NUM!"),
    ("ROWS", "ROWS(1/0)", "#DIV/0!"),
    ("SUMIF", 'SUMIF({4,6},">$5")', 6),
    ("SUMIFS", "SUMIFS({1,2},{#N/A,3},NA())", 1),
    ("TIME", "TIME(0,0,-1)", "#NUM!"),
    ("VALUE", 'VALUE("1,234")', 1234),
    ("VLOOKUP", "VLOOKUP(B9,{0,1},2,FALSE)", "#N/A"),
    ("BINOM.DIST", "BINOM.DIST(3,3,1,FALSE)", 1),
    ("BINOMDIST", "BINOMDIST(3,3,1,FALSE)", 1),
    ("CEILING", "CEILING(2.5,-1)", "#NUM!"),
    ("CEILING.MATH", "CEILING.MATH(3,0)", 0),
    ("CHIDIST", "ROUND(CHIDIST(100000,100000),2)", 0.5),
    ("CHIINV", "CHIINV(EXP(-100),2)", 200),
    ("CHISQ.DIST", "ROUND(CHISQ.DIST(100000,100000,TRUE),2)", 0.5),
    ("CHISQ.DIST.RT", "CHISQ.DIST.RT(200,2)", math.exp(-100)),
    ("CHISQ.INV.RT", "CHISQ.INV.RT(EXP(-100),2)", 200),
    ("CHISQ.TEST", "CHISQ.TEST({300,0,0},{100,100,100})", math.exp(-300)),
    ("CHITEST", "CHITEST({300,0,0},{100,100,100})", math.exp(-300)),
    ("CONCAT", "CONCAT(0.1+0.2)", "0.3"),
    ("CONCATENATE", '""&(0.1+0.2)', "0.3"),
    ("EXPON.DIST", "EXPON.DIST(1E-20,1,TRUE)", 1e-20),
    ("EXPONDIST", "EXPONDIST(1E-20,1,TRUE)", 1e-20),
    ("FLOOR", "FLOOR(2.5,-1)", "#NUM!"),
    ("FLOOR.MATH", "FLOOR.MATH(3,0)", 0),
    ("FREQUENCY", "INDEX(FREQUENCY({1,2,3},{2,0}),1,1)", 2),
    ("GAMMA.DIST", "ROUND(GAMMA.DIST(100000,100000,1,TRUE),2)", 0.5),
    ("GCD", "GCD({12,18})", 6),
    ("ISBLANK", "SUMPRODUCT(--ISBLANK(A2:A4))", 3),
    ("ISERROR", "SUMPRODUCT(--ISERROR(1/{0,0,1}))", 2),
    ("ISNUMBER", 'SUMPRODUCT(--ISNUMBER({1,2,"a"}))', 2),
    ("ISTEXT", 'SUMPRODUCT(--ISTEXT({1,"b","a"}))', 2),
    ("LCM", "LCM({4,6})", 12),
    ("LOWER", 'LOWER("É")', "é"),
    ("MATCH", "MATCH(1E-14,{0,1E-14,2E-14},1)", 2),
    ("MDETERM", "MDETERM({1,2;3,4})", -2),
    ("MINVERSE", "SUM(MINVERSE({2,0;0,4}))", 0.75),
    ("MMULT", "SUM(MMULT({1,2},{3;4}))", 11),
    ("MODE", "MODE(3,3,1,1)", 3),
    ("MODE.SNGL", "MODE.SNGL(3,3,1,1)", 3),
    ("POISSON", "POISSON(0,0,FALSE)", 1),
    ("POISSON.DIST", "POISSON.DIST(0,0,FALSE)", 1),
    ("RAND", "RAND()-RAND()=0", False),
    ("RANDBETWEEN", "RANDBETWEEN(1,1E+15)-RANDBETWEEN(1,1E+15)=0", False),
    ("REPLACE", 'REPLACE("abc",5,1,"x")', "abcx"),
    ("SEARCH", 'SEARCH("é","aÉ")', 2),
    ("SUMPRODUCT", "SUMPRODUCT({1,2},{1;2})", "#VALUE!"),
    ("T.DIST", "T.DIST(-1E+20,1,TRUE)", 1e-20 / math.pi),
    ("T.DIST.2T", "T.DIST.2T(1E+20,1)", 2e-20 / math.pi),
    ("T.DIST.RT", "T.DIST.RT(1E+20,1)", 1e-20 / math.pi),
    ("TEXT", 'TEXT(12345,"0.00E+00")', "1.23E+04"),
    ("TEXTJOIN", 'TEXTJOIN(",",TRUE,0.1+0.2,1)', "0.3,1"),
    ("TRIM", 'LEN(TRIM("a"&CHAR(9)&CHAR(9)&"b"))', 4),
    ("TYPE", "TYPE(1/0)", 16),
    ("UPPER", 'UPPER("é")', "É"),
    ("a function over an array", 'SUM(LEN({"a","bc"}))', 3),
    ("a number in text", '"$1,200"/"(4)"+ABS("-1 1/2")', -298.5),
    ("a date in text", 'MONTH("2024-03-05")', 3),
    ("a flag in text", 'NORM.S.DIST(0,"true")', 0.5),
    ("text given straight to SUM's kin", 'AVERAGE(1,"x")', "#VALUE!"),
    ("text given straight to AND's kin", 'AND("TRUE","")', True),
    ("TRUE where only a number will do", "ISODD(TRUE)", "#VALUE!"),
    ("a date before the calendar starts", "EDATE(61,-7)", "#NUM!"),
    ("a skipped argument that is not 0", "CEILING.MATH(-2.5,,1)", -3),
    ("LARGE of a fraction", "LARGE({1,2,3},1.2)", 2),
    ("an error for a range", "COUNTIF(OFFSET(A1,-1,0),1)&ROW(OFFSET(A1,-1,0))", "#REF!"),
    ("INDIRECT of an error", "INDIRECT(1/0)", "#DIV/0!"),
    ("AGGREGATE with a k", "AGGREGATE(14,6,1/{0,1,2},2)", 0.5),
    ("an array with no cells", "ISERROR(DROP({1,2},1))", True),
    ("a count cut to a whole number", "T.INV(0.75,1.9)", 1),
    ("an error among the values chosen", 'SUMIF({1,2},">0",{1,#N/A})', "#N/A"),
    ("ranges of different sizes", 'COUNTIFS({1,2},">0",{1,2,3},">0")', "#VALUE!"),
    ("ROW of a range", "SUM(ROW(A2:A4)*1)", 9),
    ("ROWS of the formula's own cell", "ROWS(A1:A5)", 5),
    ("COUNT of an error", "COUNT(1/0,1)", 1),
    ("a long array constant", "SUM({" + ",".join("1" * 20_000) + "})", 20_000),
]


def is_right(result, right):
    if isinstance(result, LudoError):
        return result.code == right
    if isinstance(result, float) and not isinstance(right, str):
        return math.isclose(result, right, rel_tol=1e-11)
    return result == right


def unrepaired(formula):
    try:
        return as_result(Workspace().value_of(formula))
    except LudoError as failure:
        return failure


@pytest.mark.parametrize(("repair", "formula", "right"), REPAIRS, ids=[row[0] for row in REPAIRS])
def test_the_repair_works_and_is_still_needed(repair, formula, right):
    assert is_right(Engine().evaluate(formula), right)
    assert not is_right(unrepaired(formula), right), f"formualizer no longer needs “{repair}”."


def test_every_repaired_function_is_here():
    assert {*REPAIRED, *TESTS} - {row[0] for row in REPAIRS} == set()
