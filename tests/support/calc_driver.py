"""Drives one Calc for calc.py, in a Python that has `uno`: one JSON request a line, one answer."""

import json
import re
import runpy
import sys
import time
import traceback
from pathlib import Path

import uno
from com.sun.star.beans import PropertyValue
from com.sun.star.connection import NoConnectException
from com.sun.star.lang import DisposedException
from com.sun.star.sheet.CellFlags import DATETIME, FORMULA, STRING, VALUE
from com.sun.star.sheet.FormulaResult import ERROR

CONTENTS = VALUE | DATETIME | STRING | FORMULA
FILTERS = {".pdf": "calc_pdf_Export", ".xlsx": "Calc MS Excel 2007 XML", ".ods": "calc8"}


def connect(pipe):
    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstance("com.sun.star.bridge.UnoUrlResolver")
    deadline = time.monotonic() + 180
    while True:
        try:
            return resolver.resolve(f"uno:pipe,name={pipe};urp;StarOffice.ServiceManager")
        except NoConnectException:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.1)


def properties(**values):
    return tuple(PropertyValue(Name=name, Value=value) for name, value in values.items())


def load(path):
    document = desktop.loadComponentFromURL(
        Path(path).as_uri(), "_blank", 0, properties(Hidden=True)
    )
    if document is None:
        raise OSError(f"Calc cannot open {path}")
    return document


def recalculate(path, changes, outputs, hard):
    document = load(path)
    try:
        modified = document.isModified()
        document.enableAutomaticCalculation(not hard)  # or each change would recalculate
        for place, value in changes.items():
            change(find(document, place), value)
        document.enableAutomaticCalculation(True)
        if hard:
            document.calculateAll()
        for output in map(Path, outputs):
            document.storeToURL(output.as_uri(), properties(FilterName=FILTERS[output.suffix]))
        sheets = {sheet.Name: read(sheet) for sheet in document.Sheets}
        return {"sheets": sheets, "names": names(document), "modified": modified}
    finally:
        document.close(True)


def refill(path, cases, wanted):
    """For each case's changes, undone afterwards: the `wanted` names' values, and any errors."""
    document = load(path)
    try:
        document.enableAutomaticCalculation(False)
        document.calculateAll()
        return [refilled(document, changes, wanted) for changes in cases]
    finally:
        document.close(True)


def refilled(document, changes, wanted):
    ranges = [find(document, place) for place in changes]
    before = [cells.getDataArray() for cells in ranges]
    for cells, value in zip(ranges, changes.values(), strict=True):
        change(cells, value)
    document.enableAutomaticCalculation(True)
    document.calculate()
    found = {name: find(document, name).getDataArray() for name in wanted}
    broken = (sheet.queryFormulaCells(ERROR) for sheet in document.Sheets if sheet.IsVisible)
    errors = [cells.RangeAddressesAsString for cells in broken if cells.Count]
    document.enableAutomaticCalculation(False)
    for cells, rows in zip(ranges, before, strict=True):
        cells.clearContents(CONTENTS)
        cells.setDataArray(rows)
    return {"errors": errors, **found}


def edits(path, place, values, log=None):
    """How long Calc takes to follow each of `values`, typed into one cell of a range.

    `place` is the range, and a row and a column in it from 0. Each edit first empties `log`.
    """
    document = load(path)
    try:
        document.calculateAll()
        name, row, column = place
        cell, times = find(document, name).getCellByPosition(column, row), []
        for value in values:
            if log:
                time.sleep(0.1)  # for what is still being copied to it
                Path(log).write_bytes(b"")
            start = time.perf_counter()
            cell.setFormula(str(value))
            document.calculate()
            times.append(time.perf_counter() - start)
        return times
    finally:
        document.close(True)


def script(path, function, *arguments):
    """Calls a function of another file, which can use what this one has."""
    return runpy.run_path(path, {"driver": sys.modules[__name__]})[function](*arguments)


def find(document, place):
    sheet, _, address = place.rpartition("!")
    if sheet:
        return document.Sheets[sheet.strip("'")].getCellRangeByName(address)
    return document.NamedRanges[place].getReferredCells()


def change(cells, value):
    cells.Spreadsheet.unprotect("")  # some tests type where a user could not
    cells.clearContents(CONTENTS)
    rows = value if isinstance(value, list) else [[value]]
    if not rows:
        return
    width, area = max(map(len, rows)), cells.RangeAddress
    right, bottom = area.StartColumn + width - 1, area.StartRow + len(rows) - 1
    single = (area.StartColumn, area.StartRow) == (area.EndColumn, area.EndRow)
    if not single and (right > area.EndColumn or bottom > area.EndRow):
        raise ValueError(f"{len(rows)}×{width} values do not fit in {cells.AbsoluteName}")
    target = cells.Spreadsheet.getCellRangeByPosition(
        area.StartColumn, area.StartRow, right, bottom
    )
    padded = [row + [None] * (width - len(row)) for row in rows]
    target.setDataArray([[as_data(cell) for cell in row] for row in padded])
    for r, row in enumerate(rows):
        for c, cell in enumerate(row):
            if isinstance(cell, str) and re.match(r"=[^=<>]", cell):
                target.getCellByPosition(c, r).setFormula(cell)


def as_data(cell):
    """Calc stores empty text as a blank."""
    return "" if cell is None else cell if isinstance(cell, str) else float(cell)


def read(sheet):
    """[row, column, value, whether it is an error] for each cell that holds anything."""
    filled = places(sheet.queryContentCells(CONTENTS))
    if not filled:
        return []
    bottom, right = map(max, zip(*filled, strict=True))
    values = sheet.getCellRangeByPosition(0, 0, right, bottom).getDataArray()
    broken = places(sheet.queryFormulaCells(ERROR))
    return [
        [r, c, sheet.getCellByPosition(c, r).String, True]
        if (r, c) in broken
        else [r, c, values[r][c], False]
        for r, c in sorted(filled)
    ]


def places(cells):
    return {
        (r, c)
        for left, top, right, bottom in map(corners, cells.RangeAddresses)
        for r in range(top, bottom + 1)
        for c in range(left, right + 1)
    }


def corners(area):
    return area.StartColumn, area.StartRow, area.EndColumn, area.EndRow


def names(document):
    ranges = {
        name: document.NamedRanges[name].ReferredCells for name in document.NamedRanges.ElementNames
    }
    return {
        name: [cells.Spreadsheet.Name, *corners(cells.RangeAddress)]
        for name, cells in ranges.items()
        if cells is not None
    }


def seconds(path):
    """How long one full recalculation takes."""
    document = load(path)
    try:
        document.calculateAll()
        if any(sheet.queryFormulaCells(ERROR).Count for sheet in document.Sheets):
            raise ValueError("Errors are not what is to be timed.")
        start = time.perf_counter()
        document.calculateAll()
        return time.perf_counter() - start
    finally:
        document.close(True)


def wizard(name):
    """What the function wizard shows."""
    descriptions = services.createInstance("com.sun.star.sheet.FunctionDescriptions")
    entry = {each.Name: each.Value for each in descriptions.getByName(name)}
    return [
        entry["Description"],
        [[each.Name, each.Description] for each in entry["Arguments"] or ()],
    ]


services = connect(sys.argv[1])
desktop = services.createInstance("com.sun.star.frame.Desktop")
for line in sys.stdin:
    action, arguments = json.loads(line)
    try:
        answer = {"result": globals()[action](*arguments)}
    except Exception:
        answer = {"failure": traceback.format_exc()}
    print(json.dumps(answer), flush=True)
try:
    desktop.terminate()
except DisposedException:
    sys.exit()
