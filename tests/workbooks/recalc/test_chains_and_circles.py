"""What only a run can put in order: cells found by other cells, and lookups in their own table."""

import random

import pytest

from tests.workbooks.recalc.files import workbook

FINDERS = ['=INDIRECT("B"&(A{0}+1))', "=OFFSET($B$1,A{0},0)"]


def chain(finder, steps):
    cells = {"A1": 1, "D1": f"=SUM(A1:B{steps + 1})"}
    for row in range(1, steps + 1):
        cells |= {f"A{row + 1}": finder.format(row), f"B{row + 1}": f"=A{row}+1"}
    return cells


@pytest.mark.parametrize("finder", FINDERS)
@pytest.mark.parametrize("steps", [12, 80])
def test_each_finds_its_cell_from_the_one_before(recalc, finder, steps):
    copy = recalc(workbook(chain(finder, steps)))
    assert (copy.status, copy.cells[f"A{steps + 1}"]) == (0, steps + 1)
    assert copy.cells["D1"] == (steps + 1) * (steps + 2) - 1


def test_too_long_a_chain_is_refused(recalc, monkeypatch):
    monkeypatch.setattr("ludosheet.workbooks.engine.workspace._MAX_RUNS", 2)
    copy = recalc(workbook(chain(FINDERS[0], 30)))
    assert copy.status and "each need the one before" in copy.err


@pytest.mark.parametrize(
    "lookup",
    [
        'VLOOKUP("x",A1:B2,2,FALSE)',
        'VLOOKUP("x",A:B,1+1,)',
        'VLOOKUP("xx",$A$1:$B$2,2)',
        'VLOOKUP("x",A1:C2,2,Z9)',
        'IFERROR(VLOOKUP("X",A1:B2,2.5,0),0)',
        "HLOOKUP(3,B1:C2,1,FALSE)",
        'HLOOKUP("z",B1:C2,2,0)',
        'LOOKUP("x",A1:A2,B1:B2)',
        'INDEX(B1:B2,MATCH("x",A1:A2,0))',
        'IFERROR(INDEX(B1:B2,MATCH("none",A1:A2,0)),3)',
        'IFERROR(VLOOKUP("none",A1:B2,2,0),3)',
        "SUM(INDEX(A1:C2,1,0))",
        'VLOOKUP("x",OFFSET(A1,0,0,COUNTA(A:A),2),2,0)',
        'VLOOKUP("xx",INDIRECT("A1:B2"),2)',
        'VLOOKUP("x",A1:INDEX(B:B,2),2,0)',
        'HLOOKUP("z",OFFSET(B1,0,0,2,2),2,0)',
        '_xlfn.XLOOKUP("x",A1:A2,B1:B2)',
        '_xlfn.XLOOKUP("none",A:A,B:B,3)',
        '_xlfn.XLOOKUP("z",A1:C1,A2:C2,,,-1)',
    ],
)
def test_a_lookup_reads_only_its_keys_and_its_result(recalc, lookup):
    table = {"A1": "x", "B1": 3, "C1": "z", "A2": "y", "B2": "=D1*2", "C2": 3}
    copy = recalc(workbook(table | {"D1": f"={lookup}", "E1": "=B2+1"}))
    assert (copy.status, copy.cells["B2"], copy.cells["E1"]) == (0, 6, 7)


@pytest.mark.parametrize(
    "lookup",
    [
        'VLOOKUP("x",A1:B2,2,FALSE)',
        'VLOOKUP("x",OFFSET(A1,0,0,2,2),2,FALSE)',
        '_xlfn.XLOOKUP("x",A1:A2,B1:B2)',
    ],
)
def test_a_lookup_of_its_own_result_is_still_a_circle(recalc, lookup):
    copy = recalc(workbook({"A1": "x", "B1": "=D1*2", "D1": f"={lookup}"}))
    assert (copy.status, copy.cells["B1"]) == (1, "#REF!")


def test_a_column_past_the_table_is_an_error_and_no_circle(recalc):
    cells = {"A1": "x", "A2": "y", "B2": "=D1*2", "D1": '=ERROR.TYPE(VLOOKUP("x",A1:B2,3,0))'}
    assert recalc(workbook(cells)).cells["B2"] == 8


def vlookup(draw, table="{0}1:{1}9"):
    mode = draw.choice(["", ",0", ",", ",TRUE", ",Z99", ",2"])
    return f"VLOOKUP({{key}},{table},{draw.choice('012222')}{mode})"


def vlookup_in_found_table(draw):
    return vlookup(draw, draw.choice(["OFFSET({0}1,0,0,9,2)", 'INDIRECT("{0}1:{1}9")']))


def xlookup(draw):
    rest = draw.choice(["", ',"none"', ",Z99", ",,-1", ",0,1", ",,2", ",,,-1"])
    return f"_xlfn.XLOOKUP({{key}},{{0}}1:{{0}}9,{{1}}1:{{1}}9{rest})"


@pytest.mark.parametrize("lookup", [vlookup, vlookup_in_found_table, xlookup])
def test_a_lookup_in_its_own_table_gives_what_one_in_a_copy_does(recalc, lookup):
    draw = random.Random(3)
    cells = {"A9": 99, "B9": "=COUNT(E1:E150)"}
    for row, key in enumerate([0.3, 1, 2, 5, None, "a", "B", True], 1):
        result = draw.choice([None, 4, "text", "=1/0", False, "7"])
        cells |= {f"A{row}": key, f"B{row}": result, f"H{row}": key, f"I{row}": result}
    for row in range(1, 151):
        key = draw.choice(["0", "0.1+0.2", "1", "3", '"b"', '"*"', "TRUE", "Z99", "NA()"])
        form = draw.choice(["={}", '={}&""', "={}+1", "=ISBLANK({})"]).format(lookup(draw))
        for column, table in {"E": "AB", "F": "HI"}.items():
            cells[f"{column}{row}"] = form.format(*table, key=key)
    found = recalc(workbook(cells | {"H9": 99})).cells
    assert found["B9"] > 10
    both = {cells[f"E{row}"]: [found.get(f"{x}{row}") for x in "EF"] for row in range(1, 151)}
    assert {formula: two for formula, two in both.items() if two[0] != two[1]} == {}
